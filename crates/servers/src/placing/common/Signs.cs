using System;
using System.Linq;
using Server.Items;

namespace Server.Commands
{
    public partial class Imported_Placing
    {
        // Each line is "FACET GRAPHIC X Y Z TEXT". Facet 0 is Felucca and Trammel, and the others count from 1.
        private void PlaceSigns()
        {
            ForEachLine(Own("Data/signs.cfg"), line =>
            {
                if (line.Trim().Length == 0)
                {
                    return;
                }

                string[] words = line.Split(new[] { ' ' }, 6);
                int facet = int.Parse(words[0]);
                foreach (Map map in facet == 0 ? new[] { Map.Felucca, Map.Trammel } : new[] { Map.Maps[facet - 1] })
                {
                    PlaceSign(Utility.ToInt32(words[1]), PointIn(words, 2), map, words[5]);
                }
            });
        }

        private void PlaceSign(int graphic, Point3D point, Map map, string text)
        {
            if (!TryReplace(ItemsAt(point, map).Where(item => item is Sign && item.Z == point.Z && item.ItemID == graphic)))
            {
                return;
            }

            bool isLocalized = text.StartsWith("#", StringComparison.Ordinal);
            Sign sign = isLocalized ? new LocalizedSign(graphic, Utility.ToInt32(text.Substring(1))) : new Sign(graphic) { Name = text };
            sign.Hue = map == Map.Malas ? HueOfMalasSign(point) : 0;
            Put(sign, point, map);
        }

        // The file has no hues. The signs of Luna and Umbra get those that [SignGen gives them.
        private static int HueOfMalasSign(Point3D point)
        {
            if (new Rectangle2D(965, 502, 48, 36).Contains(point))
            {
                return 0x47E;
            }

            return new Rectangle2D(1960, 1278, 146, 135).Contains(point) ? 0x44E : 0;
        }
    }
}
