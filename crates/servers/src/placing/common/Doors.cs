using System;
using System.Collections.Generic;
using System.Linq;
using Server.Items;

namespace Server.Commands
{
    public partial class Imported_Placing
    {
        // Doors that are less than this apart in height hang in one doorway.
        private const int DoorwayReach = 8;

        // Each line is "search,FACET", "lock,X,Y,Z,FACET,NUMBER" or "key,X,Y,Z,FACET,NUMBER".
        private void FinishDoors()
        {
            string path = Own("Data/doorways.txt");
            List<Map> searched = new List<Map>();
            ForEachLine(path, line =>
            {
                string[] words = line.Split(',');
                if (words[0] == "search")
                {
                    searched.Add(FacetNamed(words[1]));
                }
            });
            if (searched.Count > 0)
            {
                Attempt("the search for doorways", () => HangMissingDoors(searched));
            }

            ForEachLine(path, line =>
            {
                string[] words = line.Split(',');
                if (words[0] == "lock")
                {
                    Lock(PointIn(words, 1), FacetNamed(words[4]), uint.Parse(words[5]));
                }
                else if (words[0] == "key")
                {
                    Put(new Key(KeyType.Iron, uint.Parse(words[5])), PointIn(words, 1), FacetNamed(words[4]));
                }
            });
        }

        // The server's search covers all facets, and takes the doorway of an open door for empty.
        private void HangMissingDoors(List<Map> maps)
        {
            HashSet<BaseDoor> older = new HashSet<BaseDoor>(World.Items.Values.OfType<BaseDoor>());
            DoorGenerator.Generate();
            foreach (BaseDoor door in World.Items.Values.OfType<BaseDoor>().Where(door => !older.Contains(door)).ToList())
            {
                if (maps.Contains(door.Map) && !DoorsIn(door.Location, door.Map).Any(other => older.Contains(other)))
                {
                    m_Ledger.Enter(door);
                }
                else
                {
                    door.Delete();
                }
            }
        }

        private void Lock(Point3D doorway, Map map, uint number)
        {
            BaseDoor door = DoorsIn(doorway, map).FirstOrDefault(m_Ledger.Has);
            if (door == null)
            {
                throw new InvalidOperationException("no imported door hangs there, so nothing is locked");
            }

            door.KeyValue = number;
            door.Locked = true;
        }

        private void LinkLeaves(BaseDoor door)
        {
            var near = DoorsAround(door.Location, door.Map).Where(other => other != door && m_Ledger.Has(other));
            BaseDoor leaf = near.FirstOrDefault(other => other.Z == door.Z && other.GetType() == door.GetType());
            if (leaf != null)
            {
                door.Link = leaf;
                leaf.Link = door;
            }
        }

        // An open door stands beside its doorway.
        private static IEnumerable<BaseDoor> DoorsIn(Point3D doorway, Map map)
        {
            return DoorsAround(doorway, map).Where(door =>
            {
                Point3D swing = door.Open ? door.Offset : Point3D.Zero;
                return door.X - swing.X == doorway.X
                    && door.Y - swing.Y == doorway.Y
                    && Math.Abs(door.Z - swing.Z - doorway.Z) < DoorwayReach;
            });
        }

        private static IEnumerable<BaseDoor> DoorsAround(Point3D point, Map map)
        {
            return ItemsNear(point, map, 1).OfType<BaseDoor>();
        }

        private static IEnumerable<Item> ItemsAt(Point3D point, Map map)
        {
            return ItemsNear(point, map, 0);
        }
    }
}
