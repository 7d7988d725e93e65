using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Server.Commands
{
    // At each start, the server is given the imported regions that it lacks. Its own stay as they are.
    public partial class Imported_Placing
    {
        private static void AddRegions()
        {
            string folder = FindFolder();
            if (folder == null)
            {
                return;
            }

            Imported_Placing reading = new Imported_Placing(folder, null);
            string path = reading.Own(RegionFile);
            if (File.Exists(path))
            {
                reading.Attempt(path, () => reading.ReadRegions(path, Region.Regions.ToList()));
            }

            reading.m_Problems.ForEach(problem => Console.WriteLine(problem));
        }

        // The time that a server takes to register a region grows with the square of its area.
        private static bool IsWorthAdding(string name, bool hasClass, long tiles)
        {
            const long MostTiles = 4000000;
            if (string.IsNullOrEmpty(name) && !hasClass)
            {
                return false;
            }

            if (tiles > MostTiles)
            {
                throw new InvalidDataException("it is left out, since one so large would delay each start by minutes");
            }

            return tiles > 0;
        }

        private static bool HasRegionNamed(List<Region> regions, string name, Map map)
        {
            return !string.IsNullOrEmpty(name)
                && regions.Any(own => own.Map == map && string.Equals(own.Name, name, StringComparison.OrdinalIgnoreCase));
        }

        private static bool HasNamelessTwin(List<Region> regions, Region region)
        {
            return string.IsNullOrEmpty(region.Name)
                && regions.Any(own => own.Map == region.Map && own.Area.Length > 0 && CornerOf(own) == CornerOf(region));
        }

        private static Point2D CornerOf(Region region)
        {
            return new Point2D(region.Area[0].Start.X, region.Area[0].Start.Y);
        }
    }
}
