// An invented server, with just enough of each idiom that the tests read.
namespace Server;

public class Stack : Item
{
    public Stack(int itemID, int amount) : base(itemID) { Stackable = true; Amount = amount; }
}
public class Gold : Stack { [Constructable] public Gold(int amount = 1) : base(0xEED, amount) { } }
public class Reed : Stack { [Constructable] public Reed(int amount = 1) : base(0xC94, amount) { } }
public class Moss : Stack { [Constructable] public Moss(int amount = 1) : base(0xF7B, amount) { } }
public abstract class BaseWeapon : Item { public BaseWeapon(int itemID) : base(itemID) { } }
public class Gaff : BaseWeapon { [Constructable] public Gaff() : base(0xE87) { } }
public class Oar : BaseWeapon { [Constructable] public Oar() : base(0xE89) { } }
public class Trident : BaseWeapon { [Constructable] public Trident() : base(0xF62) { } }
public class TreasureMap : Item
{
    public static double LootChance = 0.25;
    public int Level { get; set; }
    [Constructable] public TreasureMap() : base(0x14EC) { }
}

public class Loot
{
    static Type[] Herbs = { typeof(Reed), typeof(Moss) };
    static Type[] OldArms = { typeof(Gaff) };
    static Type[] NewArms = { typeof(Oar), typeof(Trident) };

    public static Item RandomHerb() => Construct(Herbs);
    public static BaseWeapon RandomWeapon() =>
        (Core.AOS ? Construct(OldArms, NewArms) : Construct(OldArms)) as BaseWeapon;
}

public class LootPackItem
{
    Type _kind;
    public LootPackItem(Type kind, int weight) { _kind = kind; }
    public Item Construct() =>
        _kind == typeof(BaseWeapon) ? Loot.RandomWeapon() : Activator.CreateInstance(_kind) as Item;
}

public class LootPack
{
    public static readonly LootPackItem[] Coins = { new LootPackItem(typeof(Gold), 1) };
    public static readonly LootPackItem[] Finds =
    {
        new LootPackItem(typeof(BaseWeapon), 3),
        new LootPackItem(typeof(Moss), 1),
    };

    public static readonly LootPack OldMuddy = new LootPack(new[] { new LootPackEntry(true, Coins, 100.00, "1d4-1") });
    public static readonly LootPack NewMuddy = new(
    [
        new LootPackEntry(true, Coins, 100.00, "2d10+40"),
        new LootPackEntry(false, Finds, 50.00, 1, 3, 10, 60),
    ]);
    public static LootPack Muddy => Core.AOS ? NewMuddy : OldMuddy;
    public static readonly LootPack Meager =
        new LootPack(new[] { new LootPackEntry(false, Coins, 100, new LootPackDice(0, 0, 1000)) });
}

public class BaseCreature : Mobile
{
    BaseAI m_AI;

    public void PackHerbs(int least, int most)
    {
        var count = Utility.RandomMinMax(least, most);
        for (var i = 0; i < count; i++) PackItem(Loot.RandomHerb());
    }

    public void PackHerbStack(int amount)
    {
        Item herb = Loot.RandomHerb();
        herb.Amount = amount;
        PackItem(herb);
    }

    public void PackNew<T>() where T : Item, new() => PackItem(new T());

    public void ChangeAIType(AIType kind) =>
        m_AI = kind == AIType.AI_Mage ? new MageAI() : new BaseAI();

    public virtual void InitializeAbilities()
    {
        if (Config.Get("Training.Enabled", true) && Skills[SkillName.Focus].Value == 0)
            SetSkill(SkillName.Focus, 2, 20);
    }
}

public class BaseAI { }
public class MageAI : BaseAI { }
public enum MagicalAbility { Chivalry, Magery }

public class MountItem : Item { public MountItem(int itemID) : base(itemID) { Layer = Layer.Mount; } }
public class Punt : BaseCreature
{
    public Item InternalItem { get; set; }
    public Mobile Rider { get; set; }
    [Constructable] public Punt() : base(AIType.AI_Animal) { Body = 0xC8; Hue = 44; InternalItem = new MountItem(0x3E9F); }
}

public abstract class SBInfo { }
public class GenericBuyInfo
{
    public Type Type { get; }
    public int Price { get; }
    public int MaxAmount { get; }
    public bool EconomyItem => Type == typeof(Reed);
    public GenericBuyInfo(Type type, int price, int amount) { Type = type; Price = price; MaxAmount = amount; }
    public GenericBuyInfo(string name, Type type, int price, int amount) : this(type, price, amount) { }
}

public class SBReedCutter : SBInfo
{
    public List<GenericBuyInfo> BuyInfo { get; } = new Sold();
    public GenericSellInfo SellInfo { get; } = new Bought();

    class Sold : List<GenericBuyInfo>
    {
        public Sold()
        {
            Add(new GenericBuyInfo(typeof(Reed), 4, 20));
            if (Core.AOS) Add(new GenericBuyInfo("an oar", typeof(Oar), 30 + 1, 5));
            if (Utility.RandomBool()) Add(new GenericBuyInfo(typeof(Punt), 500, 1));
        }
    }

    class Bought : GenericSellInfo
    {
        public Bought() { Add(typeof(Reed), 2); }
    }
}
