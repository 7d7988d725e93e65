// What the placing command has a server read and build.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Server.Commands
{
    public class DecorationList
    {
        private string[] m_Header;

        public static DecorationList Read(StreamReader reader)
        {
            return new DecorationList { m_Header = reader.ReadLine().Split(' ') };
        }

        public Item Construct()
        {
            Item item = (Item)Activator.CreateInstance(Type.GetType("Server.Items." + m_Header[0], true));
            item.ItemID = Utility.ToInt32(m_Header[1]);
            return item;
        }
    }

    public class DecorationEntry
    {
        public readonly Point3D Location;
        public readonly string Extra = "";

        public DecorationEntry(string line)
        {
            int[] numbers = line.Split(' ').Select(int.Parse).ToArray();
            Location = new Point3D(numbers[0], numbers[1], numbers[2]);
        }
    }
}

#if RUNUO
namespace Server.Mobiles
{
    public class Spawner : Item
    {
        public Spawner() : base(0x1F13) { }
        public Spawner(Serial serial) : base(serial) { }
        public readonly List<string> SpawnNames = new List<string>();
        public readonly List<object> Spawned = new List<object>();
        public int Count, Team, HomeRange, WalkingRange;
        public bool Group, Running, UsesSpawnerHome;
        public TimeSpan MinDelay, MaxDelay;
        public Rectangle2D SpawnArea;
        public static string ParseType(string entry) { return entry.Split(' ')[0]; }
        public void Defrag() { }
        public bool CheckSpawnerFull() { return Spawned.Count >= Count; }
        public Point3D GetSpawnPosition(Mobile mobile) { return Location; }
        public void Respawn() { Spawn(); }
        public virtual void Spawn() { }
        public void Spawn(string entry) { Spawned.Add(entry); }
    }
}
#elif SERVUO
namespace Server.Mobiles
{
    public class XmlSpawner : Item
    {
        public XmlSpawner() : base(0x1F13) { }
        public bool Running;
        public bool Respawn() { return true; }

        public static void XmlLoadFromFile(string path, string prefix, bool asNew, out int maps, out int spawners)
        {
            maps = 1;
            spawners = File.ReadLines(path).Count(line => line.Contains("<Points>"));
            Enumerable.Range(0, spawners).ToList().ForEach(each => new XmlSpawner().MoveToWorld(Point3D.Zero, Map.Felucca));
        }
    }
}
#else
namespace ModernUO.Serialization
{
    public class SerializationGeneratorAttribute(int version, bool isEncoded) : Attribute
    {
        public object Settings => (version, isEncoded);
    }
}

namespace Server.Engines.Spawners
{
    public class BaseSpawner() : Item(0x1F13)
    {
        public Guid Guid { get; } = Guid.NewGuid();
        public void Respawn() { }
    }

    public class SpawnerDto
    {
        public Guid Guid => Guid.Empty;
        public Map Map => Map.Felucca;
        public Point3D Location => Point3D.Zero;
        public BaseSpawner ToSpawner() => new();
    }

    public static class SpawnerJsonSerializer
    {
        public static System.Text.Json.JsonSerializerOptions Options => null;
    }
}

namespace Server
{
    using System.Text.Json.Serialization;

    public class WorldLocation
    {
        [JsonPropertyName("map")] public string Facet { get; set; }
        [JsonPropertyName("loc")] public int[] Point { get; set; }
        [JsonIgnore] public Map Map => Map.AllMaps.First(map => map.Name == Facet);
        public static implicit operator Point3D(WorldLocation place) => new(place.Point[0], place.Point[1], place.Point[2]);
    }

    public class TeleporterDefinition
    {
        [JsonPropertyName("src")] public WorldLocation Source { get; set; }
        [JsonPropertyName("dst")] public WorldLocation Destination { get; set; }
        [JsonPropertyName("back")] public bool Back { get; set; }
    }

    public static class RegionJsonSerializer
    {
        public static System.Text.Json.Serialization.Metadata.IJsonTypeInfoResolver RegionJsonTypeInfoResolver => null;
    }
}

namespace Server.Json
{
    using System.Text.Json;

    public static class JsonConfig
    {
        public static readonly JsonSerializerOptions DefaultOptions = new();

        public static T Deserialize<T>(string path, JsonSerializerOptions options = null) =>
            JsonSerializer.Deserialize<T>(File.ReadAllText(path));
    }
}
#endif
