using System.Collections.Generic;
using System.Linq;

namespace Server.Items
{
    // Remembers what [PlaceImported placed. It is on no map, and is saved with the world.
    public partial class Imported_Ledger : Item
    {
        // Each object, with the point at which it was put.
        private readonly Dictionary<Item, Point3D> m_Placed = new Dictionary<Item, Point3D>();

        private Imported_Ledger() : base(0xFF1)
        {
            Name = "the ledger of the imported world";
            Movable = false;
        }

        public Imported_Ledger(Serial serial) : base(serial)
        {
        }

        public int Count
        {
            get { return m_Placed.Count; }
        }

        public static Imported_Ledger Open()
        {
            return World.Items.Values.OfType<Imported_Ledger>().FirstOrDefault() ?? new Imported_Ledger();
        }

        public bool Has(Item item)
        {
            return m_Placed.ContainsKey(item);
        }

        public void Enter(Item item)
        {
            m_Placed[item] = item.Location;
        }

        public void Remove(Item item)
        {
            m_Placed.Remove(item);
            item.Delete();
        }

        public int RemoveAll()
        {
            // A key that a player has taken is that player's.
            List<Item> own = m_Placed.Keys.Where(item => !item.Deleted && !IsTaken(item)).ToList();
            own.ForEach(item => item.Delete());
            m_Placed.Clear();
            return own.Count;
        }

        private bool IsTaken(Item item)
        {
            return item.Parent != null || (item is Key && item.Location != m_Placed[item]);
        }
    }
}
