// As little of a server as written code needs. RUNUO, SERVUO or MODERNUO says whose names it has.
using System;
using System.Collections.Generic;
using System.Linq;
using Server.Items;

namespace Server
{
    public struct Serial { }
    public enum AccessLevel { Counselor, Administrator }
    public enum Layer { Invalid, OneHanded, TwoHanded, Helm, Hair }
    public enum TileFlag { Wearable = 1 }
    public enum SkillName { Tactics }
    public struct ItemData { public TileFlag Flags { get; set; } public int Quality { get; set; } }

#if MODERNUO
    public class ConstructibleAttribute : Attribute { }
    public class IGenericWriter { public void Write(object value) { } }
    public class IGenericReader : Reader { public T ReadEntity<T>() { return default(T); } }
#else
    public class ConstructableAttribute : Attribute { }
    public class CorpseNameAttribute : Attribute { public CorpseNameAttribute(string name) { } }
    public class GenericWriter { public void Write(object value) { } }
    public class GenericReader : Reader { public Item ReadItem() { return null; } }
#endif
    public class UsageAttribute : Attribute { public UsageAttribute(string text) { } }
    public class DescriptionAttribute : Attribute { public DescriptionAttribute(string text) { } }

    public class Reader
    {
        public int ReadInt() { return 0; }
        public string ReadString() { return ""; }
        public Point3D ReadPoint3D() { return Point3D.Zero; }
    }

    public struct Point2D
    {
        private readonly long m_Both;
        public Point2D(int x, int y) { m_Both = (long)x << 32 | (uint)y; }
        public static bool operator ==(Point2D one, Point2D other) { return one.Equals(other); }
        public static bool operator !=(Point2D one, Point2D other) { return !one.Equals(other); }
        public override bool Equals(object other) { return other is Point2D && ((Point2D)other).m_Both == m_Both; }
        public override int GetHashCode() { return m_Both.GetHashCode(); }
    }

    public struct Point3D
    {
        public static readonly Point3D Zero = new Point3D(0, 0, 0);
        public int X, Y, Z;
        public Point3D(int x, int y, int z) { X = x; Y = y; Z = z; }
        public static Point3D Parse(string text) { return Zero; }
        public static bool operator ==(Point3D one, Point3D other) { return one.Equals(other); }
        public static bool operator !=(Point3D one, Point3D other) { return !one.Equals(other); }
        public override bool Equals(object other) { return base.Equals(other); }
        public override int GetHashCode() { return base.GetHashCode(); }
    }

    public struct Rectangle2D
    {
        public Rectangle2D(int x, int y, int width, int height) { }
        public bool Contains(Point3D point) { return false; }
    }

    public struct Rectangle3D
    {
        public Point3D Start { get; set; }
        public int Width { get; set; }
        public int Height { get; set; }
    }

    public class Found : List<Item> { public void Free() { } }

    public class Map
    {
        public static readonly Map[] Maps = new[] { "Felucca", "Trammel", "Ilshenar", "Malas", "Internal" }
            .Select(name => new Map { Name = name }).ToArray();
        public static readonly Map Felucca = Maps[0], Trammel = Maps[1], Malas = Maps[3], Internal = Maps[4];
        public static readonly List<Map> AllMaps = Maps.ToList();
        public readonly Dictionary<string, Region> Regions = new Dictionary<string, Region>();
        public string Name;

        public int GetAverageZ(int x, int y) { return 0; }

        public Found GetItemsInRange(Point3D point, int range)
        {
            Found found = new Found();
            found.AddRange(World.Items.Values.Where(item => item.Map == this && item.Parent == null
                && Math.Abs(item.X - point.X) <= range && Math.Abs(item.Y - point.Y) <= range));
            return found;
        }
    }

    public class Region
    {
        public static readonly List<Region> Regions = new List<Region>();
        public string Name { get; set; }
        public Map Map { get; set; }
        public Rectangle3D[] Area { get; set; }
        public void Register() { }
        public void Unregister() { }
    }

    public class Entity
    {
        public string Name { get; set; }
        public int Hue { get; set; }
        public Map Map { get; private set; }
        public Point3D Location { get; private set; }
        public int X { get { return Location.X; } }
        public int Y { get { return Location.Y; } }
        public int Z { get { return Location.Z; } }
        public void MoveToWorld(Point3D point, Map map) { Location = point; Map = map; }
#if MODERNUO
        public virtual void Serialize(IGenericWriter writer) { }
        public virtual void Deserialize(IGenericReader reader) { }
#else
        public virtual void Serialize(GenericWriter writer) { }
        public virtual void Deserialize(GenericReader reader) { }
#endif
    }

    public class Item : Entity
    {
        public Item(int graphic) { ItemID = graphic; World.Items[this] = this; }
        public Item(Serial serial) { }
        public int ItemID { get; set; }
        public int Amount { get; set; }
        public bool Movable { get; set; }
        public bool Stackable { get; set; }
        public bool Visible { get; set; }
        public double Weight { get; set; }
        public Layer Layer { get; set; }
        public object Parent { get; set; }
        public ItemData ItemData { get; set; }
        public bool Deleted { get { return !World.Items.ContainsKey(this); } }
        public virtual bool Decays { get { return true; } }
        public virtual int LabelNumber { get { return 0; } }
        public void Delete() { World.Items.Remove(this); }
    }

    public class Mobile : Entity
    {
        public Container Backpack { get; private set; }
        public string Title { get; set; }
        public bool Female { get; set; }
        public int Body, BaseSoundID, HairItemID, HairHue, FacialHairItemID, FacialHairHue, SpeechHue;
        public int Fame, Karma, VirtualArmor, Hits, HitsMax;
        public void AddItem(Item item) { Backpack = item as Backpack ?? Backpack; }
        public bool EquipItem(Item item) { return true; }
        public Item FindItemOnLayer(Layer layer) { return null; }
        public void SendMessage(string text) { }
    }

    public static class World { public static readonly Dictionary<object, Item> Items = new Dictionary<object, Item>(); }
    public static class Core { public static readonly string BaseDirectory = AppContext.BaseDirectory; }
    public static class DoorGenerator { public static void Generate() { } }
    public static class ScriptCompiler { public static Type FindTypeByName(string name) { return null; } }

    public static class EventSink
    {
        public static event Action WorldLoad;
        public static void InvokeWorldLoad() { WorldLoad(); }
    }

    public static class Utility
    {
        public static int Random(int count) { return System.Random.Shared.Next(count); }
        public static int RandomMinMax(int least, int most) { return least + Random(most - least + 1); }
        public static bool RandomBool() { return Random(2) == 0; }
        public static double RandomDouble() { return System.Random.Shared.NextDouble(); }
        public static int RandomList(params int[] options) { return options[Random(options.Length)]; }
        public static int Dice(int count, int sides, int bonus) { return count + bonus; }
        public static int ToInt32(string text) { return Convert.ToInt32(text, text.StartsWith("0x") ? 16 : 10); }
    }

    public static class Loot
    {
        public static Item Construct(Type[] types) { return (Item)Activator.CreateInstance(types[Utility.Random(types.Length)]); }
    }

    public class LootPack { public static readonly LootPack Rich = new LootPack(); }
}

namespace Server.Regions { public class BaseRegion : Region { } }
