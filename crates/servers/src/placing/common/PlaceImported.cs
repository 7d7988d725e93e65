using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Server.Items;

namespace Server.Commands
{
    // [PlaceImported removes what it placed before, and places the export anew.
    // [RemoveImported only removes. Neither touches anything that they did not make.
    public partial class Imported_Placing
    {
        // The export's folder may have any name, so it is known by this file.
        private const string Landmark = "PlaceImported.cs";
        private const int ShownProblems = 10;

        private readonly string m_Folder;
        private readonly Imported_Ledger m_Ledger;
        private readonly List<string> m_Problems = new List<string>();
        private int m_InTheWay;

        private Imported_Placing(string folder, Imported_Ledger ledger)
        {
            m_Folder = folder;
            m_Ledger = ledger;
        }

        public static void Configure()
        {
            CommandSystem.Register("PlaceImported", AccessLevel.Administrator, PlaceImported_OnCommand);
            CommandSystem.Register("RemoveImported", AccessLevel.Administrator, RemoveImported_OnCommand);
            CommandSystem.Register("GoImported", AccessLevel.Counselor, GoImported_OnCommand);

            // By then the server has its own regions, and no spawner has looked for one yet.
            EventSink.WorldLoad += AddRegions;
        }

        [Usage("PlaceImported")]
        [Description("Places the imported world, in place of what this command placed before.")]
        private static void PlaceImported_OnCommand(CommandEventArgs e)
        {
            string folder = FindFolder();
            if (folder == null)
            {
                Tell(e.Mobile, "Nothing was changed, since the export's folder is not in " + string.Join(" or ", Homes) + ".");
                return;
            }

            Imported_Ledger ledger = Imported_Ledger.Open();
            int removed = ledger.RemoveAll();
            Imported_Placing placing = new Imported_Placing(folder, ledger);
            placing.PlaceAll();
            Tell(e.Mobile, "Placed " + ledger.Count + " objects, in place of " + removed + ".");
            placing.TellProblems(e.Mobile);
        }

        [Usage("RemoveImported")]
        [Description("Removes what PlaceImported placed.")]
        private static void RemoveImported_OnCommand(CommandEventArgs e)
        {
            Imported_Ledger ledger = Imported_Ledger.Open();
            Tell(e.Mobile, "Removed " + ledger.RemoveAll() + " objects.");
            ledger.Delete();
        }

        private void PlaceAll()
        {
            // Spawners load fastest into an empty world, and fill best once the furniture stands.
            List<Item> spawners = LoadSpawners();
            foreach (Item spawner in spawners)
            {
                m_Ledger.Enter(spawner);
            }

            PlaceDecorations();
            PlaceSigns();
            PlaceTeleporters();
            FinishDoors();
            foreach (Item spawner in spawners)
            {
                Item filled = spawner;
                Attempt("the spawner at " + filled.Location, () => Fill(filled));
            }
        }

        private void Put(Item item, Point3D point, Map map)
        {
            item.MoveToWorld(point, map);
            m_Ledger.Enter(item);
        }

        // Makes room for an object, unless one of those in its way is someone else's.
        private bool TryReplace(IEnumerable<Item> inTheWay)
        {
            List<Item> items = inTheWay.ToList();
            if (!items.All(m_Ledger.Has))
            {
                m_InTheWay++;
                return false;
            }

            items.ForEach(m_Ledger.Remove);
            return true;
        }

        private void PlacePad(Point3D point, Map map, Point3D destination, Map destinationMap)
        {
            const int Reach = 12;
            var pads = ItemsAt(point, map).Where(item => item is Teleporter && Math.Abs(item.Z - point.Z) <= Reach);
            if (TryReplace(pads.Where(pad => !(pad is KeywordTeleporter || pad is SkillTeleporter))))
            {
                Put(new Teleporter(destination, destinationMap), point, map);
            }
        }

        // One bad entry costs only itself.
        private void Attempt(string where, Action action)
        {
            try
            {
                action();
            }
            catch (Exception problem)
            {
                m_Problems.Add(where + ": " + problem.GetBaseException().Message);
            }
        }

        private void ForEachLine(string path, Action<string> read)
        {
            string[] lines = File.Exists(path) ? File.ReadAllLines(path) : new string[0];
            for (int index = 0; index < lines.Length; index++)
            {
                string line = lines[index];
                if (!line.TrimStart().StartsWith("#", StringComparison.Ordinal))
                {
                    Attempt(Within(path) + ":" + (index + 1), () => read(line));
                }
            }
        }

        private void TellProblems(Mobile staff)
        {
            if (m_InTheWay > 0)
            {
                Tell(staff, m_InTheWay + " more were left out, since the world has such an object there already.");
            }

            if (m_Problems.Count > 0)
            {
                Tell(staff, m_Problems.Count + " entries failed. The server's console names them all.");
                m_Problems.Take(ShownProblems).ToList().ForEach(problem => staff.SendMessage(problem));
                m_Problems.ForEach(problem => Console.WriteLine(problem));
            }
        }

        private static void Tell(Mobile staff, string message)
        {
            staff.SendMessage(message);
            Console.WriteLine(message);
        }

        private static string FindFolder()
        {
            var homes = Homes.Select(home => Path.Combine(Core.BaseDirectory, home)).Where(Directory.Exists);
            var landmarks = homes.SelectMany(home => Directory.GetFiles(home, Landmark, SearchOption.AllDirectories));
            string landmark = landmarks.FirstOrDefault();

            // The landmark is in Scripts/Imported/Placing.
            return landmark == null ? null : new FileInfo(landmark).Directory.Parent.Parent.Parent.FullName;
        }

        private string Own(string path)
        {
            return Path.Combine(m_Folder, path);
        }

        private string Within(string path)
        {
            return path.Substring(m_Folder.Length + 1);
        }

        // The order is the same on every file system.
        private static IEnumerable<string> FilesIn(string folder, string pattern, SearchOption depth)
        {
            string[] paths = Directory.Exists(folder) ? Directory.GetFiles(folder, pattern, depth) : new string[0];
            return paths.OrderBy(path => path, StringComparer.Ordinal);
        }

        // Folders and files have a facet's name in any case, and with or without its spaces.
        private static Map FacetNamed(string name)
        {
            Func<string, string> key = text => new string(text.Where(char.IsLetterOrDigit).ToArray()).ToLowerInvariant();
            Map facet = Map.AllMaps.FirstOrDefault(map => map != Map.Internal && key(map.Name) == key(name));
            if (facet == null)
            {
                throw new ArgumentException("the server has no facet '" + name + "'");
            }

            return facet;
        }

        private static Point3D PointIn(string[] words, int first)
        {
            return new Point3D(int.Parse(words[first]), int.Parse(words[first + 1]), int.Parse(words[first + 2]));
        }
    }
}
