using System.IO;
using System.Linq;
using System.Text;
using Server.Items;

namespace Server.Commands
{
    public partial class Imported_Placing
    {
        // Lets a server finish an object in a way of its own.
        partial void OnConstructed(Item item, string header);

        private void PlaceDecorations()
        {
            foreach (string path in FilesIn(Own("Data/Decoration"), "*.cfg", SearchOption.AllDirectories))
            {
                string file = path;
                Attempt(Within(file), () => PlaceDecorationFile(file));
            }
        }

        private void PlaceDecorationFile(string path)
        {
            string folder = new FileInfo(path).Directory.Name;
            Map[] maps = folder == "Britannia" ? new[] { Map.Trammel, Map.Felucca } : new[] { FacetNamed(folder) };
            string header = null;
            DecorationList block = null;
            ForEachLine(path, written =>
            {
                string line = written.Trim();
                if (line.Length == 0)
                {
                    header = null;
                    block = null;
                }
                else if (header == null)
                {
                    // If the server refuses the header, its block is passed over.
                    header = line;
                    block = DecorationList.Read(new StreamReader(new MemoryStream(Encoding.UTF8.GetBytes(line))));
                }
                else if (block != null)
                {
                    DecorationEntry entry = new DecorationEntry(line);
                    foreach (Map map in maps)
                    {
                        Item item = block.Construct();
                        OnConstructed(item, header);
                        PlaceDecoration(item, entry, map);
                    }
                }
            });
        }

        private void PlaceDecoration(Item item, DecorationEntry entry, Map map)
        {
            Point3D point = entry.Location;
            BaseDoor door = item as BaseDoor;
            if (door != null ? !TryReplace(DoorsIn(point, map)) : IsThereAlready(item, point, map))
            {
                item.Delete();
                return;
            }

            Put(item, point, map);
            if (door != null)
            {
                LinkLeaves(door);
            }

            MarkContainer marker = item as MarkContainer;
            if (marker != null && entry.Extra.Length > 0)
            {
                marker.Target = Point3D.Parse(entry.Extra);
            }
        }

        private bool IsThereAlready(Item item, Point3D point, Map map)
        {
            Item twin = ItemsAt(point, map).FirstOrDefault(other => other.Z == point.Z && other.ItemID == item.ItemID);
            AddonComponent part = twin as AddonComponent;
            if (twin != null && !m_Ledger.Has(part != null && part.Addon != null ? part.Addon : twin))
            {
                m_InTheWay++;
            }

            return twin != null;
        }
    }
}
