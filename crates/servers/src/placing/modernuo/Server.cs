using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Server.Engines.Spawners;
using Server.Json;

namespace Server.Commands
{
    // ModernUO's spawners, and its map.
    public partial class Imported_Placing
    {
        // Where the export's folder may be: among the sources, or on a machine that has none, in Data.
        private static readonly string[] Homes = { "../Projects/UOContent", "Data" };

        private List<Item> LoadSpawners()
        {
            var spawners = new List<Item>();
            var older = World.Items.Values.OfType<BaseSpawner>().ToLookup(spawner => spawner.Guid);
            foreach (var path in FilesIn(Own("Data/Spawns"), "*.json", SearchOption.AllDirectories))
            {
                Attempt(Within(path), () =>
                {
                    foreach (var written in JsonConfig.Deserialize<List<SpawnerDto>>(path, SpawnerJsonSerializer.Options))
                    {
                        Attempt(Within(path) + ", " + written.Guid, () => spawners.Add(PlaceSpawner(written, older)));
                    }
                });
            }

            return spawners;
        }

        private static BaseSpawner PlaceSpawner(SpawnerDto written, ILookup<Guid, BaseSpawner> older)
        {
            if (written.Map == null || written.Map == Map.Internal)
            {
                throw new InvalidDataException("the server does not have its facet");
            }

            var spawner = written.ToSpawner();
            spawner.MoveToWorld(written.Location, written.Map);

            // As for [ImportSpawners, one with the same guid is an older copy.
            foreach (var copy in older[spawner.Guid])
            {
                copy.Delete();
            }

            return spawner;
        }

        private static void Fill(Item item) => ((BaseSpawner)item).Respawn();

        private static List<Item> ItemsNear(Point3D point, Map map, int range)
        {
            var items = new List<Item>();
            foreach (var item in map.GetItemsInRange(point, range))
            {
                items.Add(item);
            }

            return items;
        }
    }
}
