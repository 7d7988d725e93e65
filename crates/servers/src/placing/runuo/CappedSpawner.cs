using System;
using System.Collections.Generic;
using System.Linq;

namespace Server.Mobiles
{
    // A spawner that keeps no more of each entry than that entry's cap, and that can fill a region.
    public class Imported_Spawner : Spawner
    {
        private readonly Dictionary<string, int> m_Caps = new Dictionary<string, int>();
        private string m_RegionName;

        public Imported_Spawner(string regionName)
        {
            m_RegionName = regionName;
            HomeRange = 0;
        }

        public Imported_Spawner(Serial serial) : base(serial)
        {
        }

        public void AddEntry(string entry, int cap)
        {
            if (!m_Caps.ContainsKey(entry))
            {
                SpawnNames.Add(entry);
                m_Caps[entry] = 0;
            }

            m_Caps[entry] += cap;
        }

        // To the base class, a coordinate of 0 is that of the spawner itself.
        public void SetArea(int x, int y, int width, int height)
        {
            SpawnArea = new Rectangle2D(Math.Max(x, 1), Math.Max(y, 1), width, height);
        }

        public override void Spawn()
        {
            Defrag();
            if (CheckSpawnerFull())
            {
                return;
            }

            List<string> open = EntriesWithRoom();
            if (open.Count == 0)
            {
                return;
            }

            TakeAreaFromRegion();
            int before = Spawned.Count;
            Spawn(Pick(open, CapOf));

            // The base class puts every vendor on the spawner's own tile.
            BaseVendor vendor = Spawned.Skip(before).OfType<BaseVendor>().FirstOrDefault();
            if (vendor != null)
            {
                vendor.MoveToWorld(GetSpawnPosition(vendor), Map);
                vendor.Home = UsesSpawnerHome ? Location : vendor.Location;
            }
        }

        // An entry that staff have added has no cap of its own.
        private int CapOf(string entry)
        {
            int cap;
            return m_Caps.TryGetValue(entry, out cap) ? cap : Count;
        }

        // Only the class of a creature is known, so the entries of one class share their caps.
        private List<string> EntriesWithRoom()
        {
            var alive = Spawned.ToLookup(spawned => spawned.GetType().Name, StringComparer.OrdinalIgnoreCase);
            var byClass = SpawnNames.Where(entry => CapOf(entry) > 0).GroupBy(entry => ParseType(entry), StringComparer.OrdinalIgnoreCase);
            return byClass.Where(same => alive[same.Key].Count() < same.Sum(entry => CapOf(entry))).SelectMany(same => same).ToList();
        }

        private void TakeAreaFromRegion()
        {
            Region region;
            if (Map.Regions.TryGetValue(m_RegionName, out region) && region.Area.Length > 0)
            {
                Rectangle3D area = Pick(region.Area, part => part.Width * part.Height);
                SetArea(area.Start.X, area.Start.Y, area.Width - 1, area.Height - 1);
            }
        }

        private static T Pick<T>(IList<T> options, Func<T, int> weigh)
        {
            double roll = Utility.RandomDouble() * options.Sum(option => (double)weigh(option));
            foreach (T option in options)
            {
                roll -= weigh(option);
                if (roll < 0)
                {
                    return option;
                }
            }

            return options[options.Count - 1];
        }

        public override void Serialize(GenericWriter writer)
        {
            base.Serialize(writer);
            writer.Write(0); // version

            writer.Write(m_RegionName);
            writer.Write(m_Caps.Count);
            foreach (KeyValuePair<string, int> entry in m_Caps)
            {
                writer.Write(entry.Key);
                writer.Write(entry.Value);
            }
        }

        public override void Deserialize(GenericReader reader)
        {
            base.Deserialize(reader);
            reader.ReadInt(); // version

            m_RegionName = reader.ReadString();
            for (int left = reader.ReadInt(); left > 0; left--)
            {
                string entry = reader.ReadString();
                m_Caps[entry] = reader.ReadInt();
            }
        }
    }
}
