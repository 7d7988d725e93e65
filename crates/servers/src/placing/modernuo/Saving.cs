using System.Collections.Generic;

namespace Server.Items
{
    public partial class Imported_Ledger
    {
        public override void Serialize(IGenericWriter writer)
        {
            base.Serialize(writer);
            writer.Write(0); // version

            writer.Write(m_Placed.Count);
            foreach (KeyValuePair<Item, Point3D> entry in m_Placed)
            {
                writer.Write(entry.Key);
                writer.Write(entry.Value);
            }
        }

        public override void Deserialize(IGenericReader reader)
        {
            base.Deserialize(reader);
            reader.ReadInt(); // version

            for (int left = reader.ReadInt(); left > 0; left--)
            {
                Item item = reader.ReadEntity<Item>();
                Point3D point = reader.ReadPoint3D();
                if (item != null)
                {
                    m_Placed[item] = point;
                }
            }
        }
    }
}
