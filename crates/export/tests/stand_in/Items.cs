// The bases of items. The test adds a class for each stock item.

namespace Server.Items
{
    public class Worn : Item
    {
        public Worn(int graphic) : base(graphic) { }
        public Worn(Serial serial) : base(serial) { }
        public int StrRequirement, HitPoints, MaxHitPoints;
    }

    public class BaseWeapon : Worn
    {
        public BaseWeapon(int graphic) : base(graphic) { }
        public BaseWeapon(Serial serial) : base(serial) { }
        public int MinDamage, MaxDamage;
        public virtual int OldSpeed { get { return 0; } }
        public virtual int AosSpeed { get { return 0; } }
    }

    public class BaseArmor : Worn
    {
        public BaseArmor(int graphic) : base(graphic) { }
        public BaseArmor(Serial serial) : base(serial) { }
        public int BaseArmorRating;
    }

    public class BaseClothing : Worn
    {
        public BaseClothing(int graphic) : base(graphic) { }
        public BaseClothing(Serial serial) : base(serial) { }
    }

    public class Container : Item
    {
        public Container(int graphic) : base(graphic) { }
        public Container(Serial serial) : base(serial) { }
        public void DropItem(Item item) { item.Parent = this; }
    }

    public class BaseAddon : Item
    {
        public BaseAddon() : base(1) { }
        public BaseAddon(Serial serial) : base(serial) { }
        public void AddComponent(AddonComponent piece, int x, int y, int z) { piece.Addon = this; }
    }

    public class BaseDoor : Item
    {
        public BaseDoor() : base(0) { }
        public BaseDoor Link;
        public Point3D Offset;
        public uint KeyValue;
        public bool Open, Locked;
    }

    public enum KeyType { Iron }
    public class Key : Item { public Key(KeyType type, uint number) : base(0x1010) { } }
    public class Static : Item { public Static() : base(0) { } }
    public class MetalDoor : BaseDoor { }
    public class AddonComponent : Item { public BaseAddon Addon; public AddonComponent(int graphic) : base(graphic) { } }
    public class MarkContainer : Item { public Point3D Target; public MarkContainer() : base(0) { } }
    public class Sign : Item { public Sign(int graphic) : base(graphic) { } }
    public class LocalizedSign : Sign { public LocalizedSign(int graphic, int label) : base(graphic) { } }
    public class Teleporter : Item { public Teleporter(Point3D point, Map map) : base(0x1BC3) { } }
    public class KeywordTeleporter : Teleporter { public KeywordTeleporter() : base(Point3D.Zero, null) { } }
    public class SkillTeleporter : Teleporter { public SkillTeleporter() : base(Point3D.Zero, null) { } }
#if SERVUO
    public class SecretWall : Item { public SecretWall() : base(0) { } }
    public class SecretSwitch : Item { public SecretWall Wall; public SecretSwitch() : base(0) { } }
#endif
}
