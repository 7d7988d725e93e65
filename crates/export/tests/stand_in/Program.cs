// Gives the staff commands, makes one of each written class, and says what came of it.
using System;
using System.Collections.Generic;
using System.Linq;
using Server.Items;
using Server.Mobiles;

namespace Server
{
    public class CommandEventArgs
    {
        public readonly Mobile Mobile = new Mobile();
        public readonly string[] Arguments = new string[0];
        public readonly string ArgString = "";
    }

    public static class CommandSystem
    {
        public static readonly Dictionary<string, Action<CommandEventArgs>> Commands = new Dictionary<string, Action<CommandEventArgs>>();

        public static void Register(string name, AccessLevel access, Action<CommandEventArgs> handler)
        {
            Commands.Add(name, handler);
        }
    }

    public static class Program
    {
        public static void Main()
        {
            Commands.Imported_Placing.Configure();
            EventSink.InvokeWorldLoad();
            new Static { ItemID = 0x0B20 }.MoveToWorld(new Point3D(50, 100, 0), Map.Felucca);
            new Static { ItemID = 0x0B21 }.MoveToWorld(new Point3D(51, 100, 0), Map.Felucca);
            Say("PlaceImported");
            Say("PlaceImported");
            World.Items.Values.OfType<Key>().ToList().ForEach(key => key.Parent = new Mobile());
            Say("RemoveImported");

            var types = typeof(Program).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(Entity)));
            foreach (Type type in types.Where(type => type.Name.StartsWith("Imported") && !type.Name.StartsWith("Imported_")))
            {
                Entity made = (Entity)Activator.CreateInstance(type);
                if (made is BaseCreature)
                {
                    ((BaseCreature)made).GenerateLoot();
                }

                Console.WriteLine("made " + type.Name + string.Concat((made.Name ?? "").Select(unit => " " + ((int)unit).ToString("X4"))));
            }
        }

        private static void Say(string command)
        {
            CommandSystem.Commands[command](new CommandEventArgs());
            var kinds = World.Items.Values.Where(item => item.Map != null).Select(KindOf).OrderBy(kind => kind).GroupBy(kind => kind);
            Console.WriteLine(string.Join(", ", kinds.Select(same => same.Count() + " " + same.Key)));
        }

        private static string KindOf(Item item)
        {
            string name = item.GetType().Name;
            BaseDoor door = item as BaseDoor;
            return name.EndsWith("Spawner") ? "Spawner" : door != null && door.Locked ? name + " locked by " + door.KeyValue : name;
        }
    }
}
