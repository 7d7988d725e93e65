using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Nodes;
using Server.Json;

namespace Server.Commands
{
    // Teleporters, regions and named places, in the files of ModernUO.
    public partial class Imported_Placing
    {
        private const string LocationFiles = "*.json";
        private const string RegionFile = "Data/ToMerge/regions.json";

        private void PlaceTeleporters()
        {
            var path = Own("Data/teleporters.json");
            if (!File.Exists(path))
            {
                return;
            }

            Attempt(Within(path), () =>
            {
                foreach (var pad in JsonConfig.Deserialize<List<TeleporterDefinition>>(path))
                {
                    PlacePad(pad.Source, pad.Source.Map, pad.Destination, pad.Destination.Map);
                    if (pad.Back)
                    {
                        PlacePad(pad.Destination, pad.Destination.Map, pad.Source, pad.Source.Map);
                    }
                }
            });
        }

        private void ReadRegions(string path, List<Region> stock)
        {
            var options = new JsonSerializerOptions(JsonConfig.DefaultOptions)
            {
                TypeInfoResolver = RegionJsonSerializer.RegionJsonTypeInfoResolver
            };
            foreach (var region in Load(path).AsArray())
            {
                Attempt("the region '" + region["Name"] + "'", () => AddRegion(region, stock, options));
            }
        }

        private static void AddRegion(JsonNode json, List<Region> stock, JsonSerializerOptions options)
        {
            var map = FacetNamed((string)json["Map"]);
            var name = (string)json["Name"];
            var hasClass = (string)json["$type"] != "BaseRegion";
            var tiles = json["Area"].AsArray().Sum(rect => ((long)rect["x2"] - (long)rect["x1"]) * ((long)rect["y2"] - (long)rect["y1"]));
            if (HasRegionNamed(stock, name, map) || !IsWorthAdding(name, hasClass, tiles))
            {
                return;
            }

            // The server warns of a second region of one name.
            if (HasRegionNamed(Region.Regions, name, map))
            {
                json.AsObject().Remove("Name");
            }

            // A region that is only a name must not take the guards from a town of the server's own.
            if (!hasClass)
            {
                json["Priority"] = 0;
            }

            // A region registers itself as it is read.
            var region = json.Deserialize<Region>(options);
            if (HasNamelessTwin(stock, region))
            {
                region.Unregister();
            }
        }

        private static void ReadPlaces(string path, Map map, List<NamedPlace> places) => ReadCategory(Load(path), "", map, places);

        private static void ReadCategory(JsonNode category, string within, Map map, List<NamedPlace> places)
        {
            foreach (var place in category["locations"]?.AsArray() ?? new JsonArray())
            {
                var point = place["location"];
                places.Add(new NamedPlace
                {
                    Name = within + (string)place["name"],
                    Point = new Point3D((int)point[0], (int)point[1], (int)point[2]),
                    Map = map
                });
            }

            foreach (var inner in category["categories"]?.AsArray() ?? new JsonArray())
            {
                ReadCategory(inner, within + (string)inner["name"] + " / ", map, places);
            }
        }

        private static JsonNode Load(string path) => JsonNode.Parse(File.ReadAllText(path));
    }
}
