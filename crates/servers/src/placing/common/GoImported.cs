using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Server.Commands
{
    // The menu of [Go reads only the server's own files, so the imported places have a command of their own.
    public partial class Imported_Placing
    {
        private const int ShownPlaces = 20;

        private class NamedPlace
        {
            // With the categories that it is in.
            public string Name;
            public Point3D Point;
            public Map Map;
        }

        [Usage("GoImported <words>")]
        [Description("Takes you to the imported place whose name has these words, or lists those that have.")]
        private static void GoImported_OnCommand(CommandEventArgs e)
        {
            Mobile staff = e.Mobile;
            List<NamedPlace> places = AllPlaces().Where(place => e.Arguments.All(word => HasWord(place, word))).ToList();
            List<NamedPlace> here = places.Where(place => place.Map == staff.Map).ToList();
            places = here.Count > 0 ? here : places;
            NamedPlace wanted = places.Count == 1 ? places[0] : places.FirstOrDefault(place => IsCalled(place, e.ArgString));
            if (wanted != null)
            {
                staff.MoveToWorld(wanted.Point, wanted.Map);
                return;
            }

            staff.SendMessage(places.Count + " imported places have these words.");
            foreach (NamedPlace place in places.Take(ShownPlaces))
            {
                staff.SendMessage(place.Name);
            }
        }

        private static bool HasWord(NamedPlace place, string word)
        {
            return place.Name.IndexOf(word, StringComparison.OrdinalIgnoreCase) >= 0;
        }

        private static bool IsCalled(NamedPlace place, string name)
        {
            return (" / " + place.Name).EndsWith(" / " + name.Trim(), StringComparison.OrdinalIgnoreCase);
        }

        private static List<NamedPlace> AllPlaces()
        {
            List<NamedPlace> places = new List<NamedPlace>();
            string folder = FindFolder();
            if (folder == null)
            {
                return places;
            }

            Imported_Placing reading = new Imported_Placing(folder, null);
            foreach (string path in FilesIn(reading.Own("Data/Locations"), LocationFiles, SearchOption.TopDirectoryOnly))
            {
                string file = path;
                reading.Attempt(file, () => ReadPlaces(file, FacetNamed(Path.GetFileNameWithoutExtension(file)), places));
            }

            reading.m_Problems.ForEach(problem => Console.WriteLine(problem));
            return places;
        }
    }
}
