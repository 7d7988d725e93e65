using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Server.Items;
using Server.Mobiles;

namespace Server.Commands
{
    // What only ServUO has.
    public partial class Imported_Placing
    {
        private readonly Dictionary<string, SecretWall> m_SecretWalls = new Dictionary<string, SecretWall>();

        // XmlSpawner takes a spawner with the same UniqueId for an older copy, and replaces it.
        private List<Item> LoadSpawners()
        {
            HashSet<XmlSpawner> older = new HashSet<XmlSpawner>(World.Items.Values.OfType<XmlSpawner>());
            foreach (string path in FilesIn(Own("Spawns"), "*.xml", SearchOption.TopDirectoryOnly))
            {
                string file = path;
                Attempt(Within(file), () =>
                {
                    int written = Load(file).SelectNodes("Points").Count;
                    int maps;
                    int loaded;
                    XmlSpawner.XmlLoadFromFile(file, string.Empty, false, out maps, out loaded);
                    if (loaded < written)
                    {
                        throw new InvalidDataException((written - loaded) + " spawners were refused; see badxml.log");
                    }
                });
            }

            return World.Items.Values.OfType<XmlSpawner>().Where(spawner => !older.Contains(spawner)).ToList<Item>();
        }

        private static void Fill(Item item)
        {
            XmlSpawner spawner = (XmlSpawner)item;
            if (spawner.Running)
            {
                spawner.Respawn();
            }
        }

        // A switch names its wall by the ID of that wall's header.
        partial void OnConstructed(Item item, string header)
        {
            SecretSwitch lever = item as SecretSwitch;
            SecretWall wall = item as SecretWall;
            if (wall != null)
            {
                m_SecretWalls[Regex.Match(header, @"\bID=(\w+)").Groups[1].Value] = wall;
            }
            else if (lever != null && m_SecretWalls.TryGetValue(Regex.Match(header, @"\bSecretWall=(\w+)").Groups[1].Value, out wall))
            {
                lever.Wall = wall;
            }
        }
    }
}
