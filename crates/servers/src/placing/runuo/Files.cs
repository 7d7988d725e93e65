using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Xml;

namespace Server.Commands
{
    // Teleporters, regions and named places, in the files of RunUO and ServUO.
    public partial class Imported_Placing
    {
        private const string LocationFiles = "*.xml";
        private const string RegionFile = "Data/ToMerge/Regions.xml";

        // Where the export's folder may be.
        private static readonly string[] Homes = { "Scripts" };

        // Each line is "X,Y,Z,FACET", the same for the destination, and whether it leads back.
        private void PlaceTeleporters()
        {
            ForEachLine(Own("Data/teleporters.csv"), line =>
            {
                if (line.Trim().Length == 0)
                {
                    return;
                }

                string[] words = line.Split(',');
                PlacePad(PointIn(words, 0), FacetNamed(words[3]), PointIn(words, 4), FacetNamed(words[7]));
                if (bool.Parse(words[8]))
                {
                    PlacePad(PointIn(words, 4), FacetNamed(words[7]), PointIn(words, 0), FacetNamed(words[3]));
                }
            });
        }

        private void ReadRegions(string path, List<Region> stock)
        {
            foreach (XmlElement region in Load(path).SelectNodes("Facet/region"))
            {
                XmlElement added = region;
                Attempt("the region '" + added.GetAttribute("name") + "'", () => AddRegion(added, stock));
            }
        }

        private static void AddRegion(XmlElement xml, List<Region> stock)
        {
            Map map = FacetNamed(((XmlElement)xml.ParentNode).GetAttribute("name"));
            string name = xml.GetAttribute("name");
            var rects = xml.SelectNodes("rect").Cast<XmlElement>();
            long tiles = rects.Sum(rect => long.Parse(rect.GetAttribute("width")) * long.Parse(rect.GetAttribute("height")));
            if (HasRegionNamed(stock, name, map) || !IsWorthAdding(name, xml.HasAttribute("type"), tiles))
            {
                return;
            }

            // The server warns of a second region of one name.
            if (HasRegionNamed(Region.Regions, name, map))
            {
                xml.RemoveAttribute("name");
            }

            // A region that is only a name must not take the guards from a town of the server's own.
            Type type = xml.HasAttribute("type") ? ScriptCompiler.FindTypeByName(xml.GetAttribute("type")) : null;
            if (type == null)
            {
                xml.SetAttribute("priority", "0");
            }

            Region region = (Region)Activator.CreateInstance(type ?? typeof(Regions.BaseRegion), xml, map, null);
            if (!HasNamelessTwin(stock, region))
            {
                region.Register();
            }
        }

        private static void ReadPlaces(string path, Map map, List<NamedPlace> places)
        {
            foreach (XmlElement place in Load(path).SelectNodes("//child"))
            {
                // The outermost category is the facet.
                var names = place.SelectNodes("ancestor-or-self::*[@name]").Cast<XmlElement>().Skip(1);
                string[] point = { place.GetAttribute("x"), place.GetAttribute("y"), place.GetAttribute("z") };
                string name = string.Join(" / ", names.Select(element => element.GetAttribute("name")));
                places.Add(new NamedPlace { Name = name, Point = PointIn(point, 0), Map = map });
            }
        }

        private static XmlElement Load(string path)
        {
            XmlDocument document = new XmlDocument();
            document.Load(path);
            return document.DocumentElement;
        }

        private static List<Item> ItemsNear(Point3D point, Map map, int range)
        {
            var found = map.GetItemsInRange(point, range);
            List<Item> items = found.ToList();
            found.Free();
            return items;
        }
    }
}
