using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Xml;
using Server.Mobiles;

namespace Server.Commands
{
    // RunUO has no file of spawners, so this reads XmlSpawner's, and makes spawners of RunUO's own kind.
    public partial class Imported_Placing
    {
        private List<Item> LoadSpawners()
        {
            List<Item> spawners = new List<Item>();
            foreach (string path in FilesIn(Own("Spawns"), "*.xml", SearchOption.TopDirectoryOnly))
            {
                string file = path;
                Attempt(Within(file), () =>
                {
                    foreach (XmlElement points in Load(file).SelectNodes("Points"))
                    {
                        XmlElement xml = points;
                        Attempt(Within(file) + ", '" + TextOf(xml, "Name") + "'", () => spawners.Add(ReadSpawner(xml)));
                    }
                });
            }

            return spawners;
        }

        private static Item ReadSpawner(XmlElement xml)
        {
            Func<string, int> number = name => int.Parse(TextOf(xml, name));
            Func<string, bool> flag = name => bool.Parse(TextOf(xml, name));
            int secondsInAUnit = flag("DelayInSec") ? 1 : 60;
            Map map = FacetNamed(TextOf(xml, "Map"));
            Point3D point = new Point3D(number("CentreX"), number("CentreY"), number("CentreZ"));
            if (point.Z == short.MinValue)
            {
                point.Z = map.GetAverageZ(point.X, point.Y);
            }

            Imported_Spawner spawner = new Imported_Spawner(TextOf(xml, "RegionName"));
            try
            {
                spawner.Name = TextOf(xml, "Name");
                spawner.Count = number("MaxCount");
                spawner.MinDelay = TimeSpan.FromSeconds(number("MinDelay") * secondsInAUnit);
                spawner.MaxDelay = TimeSpan.FromSeconds(number("MaxDelay") * secondsInAUnit);
                spawner.Team = number("Team");
                spawner.Group = flag("IsGroup");
                spawner.WalkingRange = number("Range");
                spawner.UsesSpawnerHome = !flag("IsHomeRangeRelative");
                spawner.SetArea(number("X"), number("Y"), number("Width"), number("Height"));
                foreach (string entry in TextOf(xml, "Objects2").Split(new[] { ":OBJ=" }, StringSplitOptions.RemoveEmptyEntries))
                {
                    string[] halves = entry.Split(new[] { ":MX=" }, StringSplitOptions.None);
                    spawner.AddEntry(CommandOf(halves[0]), int.Parse(halves[1].Split(':')[0]));
                }

                spawner.Running = flag("IsRunning");
            }
            catch
            {
                spawner.Delete();
                throw;
            }

            spawner.MoveToWorld(point, map);
            return spawner;
        }

        // "Class,argument/Property/value" is "Class argument set Property value" to RunUO.
        private static string CommandOf(string entry)
        {
            string[] parts = entry.Split('/');
            var words = parts[0].Split(',').Concat(parts.Length > 1 ? new[] { "set" }.Concat(parts.Skip(1)) : new string[0]);
            return string.Join(" ", words.Select(word => word.Contains(" ") ? "\"" + word + "\"" : word));
        }

        private static string TextOf(XmlElement xml, string name)
        {
            return xml[name] == null ? string.Empty : xml[name].InnerText;
        }

        private static void Fill(Item item)
        {
            Spawner spawner = (Spawner)item;
            if (spawner.Running)
            {
                spawner.Respawn();
            }
        }
    }
}
