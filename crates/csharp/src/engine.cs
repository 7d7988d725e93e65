// What the servers' own classes mean for a template. These declarations hide those of the same name
// in the scripts. They are evaluated like any script and never compiled, so they take liberties:
//
// - `Builtin` is in eval/builtin.rs.
// - An enum without values has any value that a script names.
// - A property need not be declared to be written. fields.rs says which ones are fields of a
//   template, and any other is kept under its own name.
// - A script's method replaces ours even without `override`, unless ours is `sealed`.
// - A `partial` class takes the methods and static members that it lacks from the scripts' class of
//   its name, and can read that class's other fields.
// - `X = X` asks a script's getter, and writes what it gives.

enum AccessLevel { }
enum AIType { }
enum Direction { }
enum FightMode { }
enum Layer { }
enum LightType { }
enum LootType { }
enum Map { }
enum ResistanceType { }
enum SkillName { }
// Stands for `LootPack` where the scripts lack it. Its packs are then only named.
enum UnreadLootPack { }

class Core
{
    static bool T2A => Builtin.Since("t2a");
    static bool UOR => Builtin.Since("uor");
    static bool UOTD => Builtin.Since("td");
    static bool LBR => Builtin.Since("lbr");
    static bool AOS => Builtin.Since("aos");
    static bool SE => Builtin.Since("se");
    static bool ML => Builtin.Since("ml");
    static bool SA => Builtin.Since("sa");
    static bool HS => Builtin.Since("hs");
    static bool TOL => Builtin.Since("tol");
    static bool EJ => Builtin.Since("ej");
}

class Math
{
    static object Min(object a, object b) => a < b ? a : b;
    static object Max(object a, object b) => a > b ? a : b;
    static object Clamp(object value, object min, object max) => Min(Max(value, min), max);
    static object Abs(object value) => value < 0 ? -value : value;
    static double Pow(object x, object y) => Builtin.Math("Pow", x, y);
    static double Sqrt(object x) => Pow(x, 0.5);
    static double Floor(object x) => Builtin.Math("Floor", x, 0);
    static double Ceiling(object x) => Builtin.Math("Ceiling", x, 0);
    static double Round(object x) => Builtin.Math("Round", x, 0);
}

class Enum
{
    static object[] GetValues(Type type) => Builtin.ValuesOf(type);
}

class String
{
    static string Format(string format, params object[] values) => Builtin.Format(format, values);
}

class Activator
{
    static object CreateInstance(Type type, params object[] arguments) => Builtin.New(type, arguments);
}

partial class Config
{
    static object Get(string key, object fallback) => Builtin.Setting(key, fallback);
    static object GetEnum(string key, object fallback) => Builtin.Setting(key, fallback);
}

// Nothing is in any region.
class Region
{
    static Region Find(params object[] place) => new Region();
    bool IsPartOf(params object[] which) => false;
}

partial class Loot
{
    static Item Construct(params object[] lists) => Builtin.Construct(lists);
}

// The base of the scripts' `LootPack`.
class EngineLootPack
{
    static LootPackItem[] Gold = new[] { new LootPackItem(typeof(Gold), 1) };
}

// Its `Add` has to be one that cannot be followed: see eval/trade.rs.
class GenericSellInfo { }

class NameList
{
    static string RandomName(string type) => Builtin.NameFrom(type);
}

partial class Utility
{
    static int Random(int count) => Random(0, count);
    static int Random(int from, int count) =>
        count < 0 ? Builtin.Between(from + count + 1, from) : Builtin.Between(from, from + count - 1);
    static int RandomMinMax(int min, int max) =>
        min <= max ? Builtin.Between(min, max) : Builtin.Between(max, min);
    static double RandomMinMax(double min, double max) => min + RandomDouble() * (max - min);
    static bool RandomBool() => Random(2) == 0;
    static double RandomDouble() => Builtin.Fraction();
    static object RandomList(params object[] list) => list[Random(list.Length)];
    static object RandomElement(object[] list) => RandomList(Builtin.Elements(list));
    static int Dice(int count, int sides, int bonus) => Builtin.Dice(count, sides) + bonus;

    static int RandomPinkHue() => RandomMinMax(1201, 1254);
    static int RandomBlueHue() => RandomMinMax(1301, 1354);
    static int RandomGreenHue() => RandomMinMax(1401, 1454);
    static int RandomOrangeHue() => RandomMinMax(1501, 1554);
    static int RandomRedHue() => RandomMinMax(1601, 1654);
    static int RandomYellowHue() => RandomMinMax(1701, 1754);
    static int RandomNeutralHue() => RandomMinMax(1801, 1908);
    static int RandomSnakeHue() => RandomMinMax(2001, 2018);
    static int RandomBirdHue() => RandomMinMax(2101, 2130);
    static int RandomSlimeHue() => RandomMinMax(2201, 2224);
    static int RandomAnimalHue() => RandomMinMax(2301, 2318);
    static int RandomMetalHue() => RandomMinMax(2401, 2430);
    static int RandomDyedHue() => RandomMinMax(2, 1001);
    static int RandomHairHue() => RandomMinMax(1102, 1149);
    static int RandomSkinHue() => RandomMinMax(0x83EA, 0x8422);
    static int RandomNondyedHue() => RandomList(
        RandomPinkHue(), RandomBlueHue(), RandomGreenHue(),
        RandomOrangeHue(), RandomRedHue(), RandomYellowHue());
    static int RandomBrightHue() => Random(10) == 0
        ? RandomList(0x62, 0x71)
        : RandomList(0x03, 0x0D, 0x13, 0x1C, 0x21, 0x30, 0x37, 0x3A, 0x44, 0x59);

    static void AssignRandomHair(Mobile m, int hue)
    {
        m.HairItemID = m.Race.RandomHair(m);
        m.HairHue = hue;
    }
    static void AssignRandomHair(Mobile m, bool randomHue = true)
    {
        m.HairItemID = m.Race.RandomHair(m);
        if (randomHue) m.HairHue = m.Race.RandomHairHue();
    }
    static void AssignRandomFacialHair(Mobile m, int hue)
    {
        m.FacialHairItemID = m.Race.RandomFacialHair(m);
        m.FacialHairHue = hue;
    }
    static void AssignRandomFacialHair(Mobile m, bool randomHue = true)
    {
        m.FacialHairItemID = m.Race.RandomFacialHair(m);
        if (randomHue) m.FacialHairHue = m.Race.RandomHairHue();
    }
}

class Point3D
{
    static Point3D Zero => new Point3D(0, 0, 0);
    int X, Y, Z;

    Point3D(int x = 0, int y = 0, int z = 0) { X = x; Y = y; Z = z; }
    Point3D(Point3D p) : this(p.X, p.Y, p.Z) { }
    Point3D(Point3D p, int z) : this(p.X, p.Y, z) { }
}

class Race
{
    static Race Human = new EngineHuman();
    static Race Elf = new EngineElf();
    static Race Gargoyle = new EngineGargoyle();
    static Race DefaultRace => Human;

    int RandomHair(Mobile m) => RandomHair(m.Female);
    int RandomFacialHair(Mobile m) => RandomFacialHair(m.Female);
}

class EngineHuman : Race
{
    string Name = "Human";
    int MaleBody = 400;

    override int RandomSkinHue() => Utility.RandomSkinHue();
    override int RandomHairHue() => Utility.RandomHairHue();
    override int RandomHair(bool female) => Utility.RandomList(
        0x203B, 0x203C, 0x203D, 0x2044, 0x2045, 0x2047, 0x2049, 0x204A, female ? 0x2046 : 0x2048);
    override int RandomFacialHair(bool female) =>
        female ? 0 : Utility.RandomList(0x203E, 0x203F, 0x2040, 0x2041, 0x204B, 0x204C, 0x204D);
}

class EngineElf : Race
{
    string Name = "Elf";
    int MaleBody = 605;

    // The scripts list the hues, in a class of the race's name.
    override int RandomSkinHue() => new Elf().RandomSkinHue();
    override int RandomHairHue() => new Elf().RandomHairHue();
    override int RandomHair(bool female) => Utility.RandomList(
        0x2FC0, 0x2FC1, 0x2FC2, 0x2FCE, 0x2FCF, 0x2FD1,
        female ? 0x2FCC : 0x2FBF, female ? 0x2FD0 : 0x2FCD);
    override int RandomFacialHair(bool female) => 0;
}

class EngineGargoyle : Race
{
    string Name = "Gargoyle";
    int MaleBody = 666;

    override int RandomSkinHue() => Utility.RandomMinMax(0x86DB, 0x86F3);
}

// What items and mobiles share. `Describe` runs after the constructors, and fills what only a
// property gives.
class EngineObject
{
    int Hue;
    string Name;
    string DefaultName;
    bool Deleted;
    // An object is on no facet while it is constructed.
    Map Map = Map.Internal;

    void InvalidateProperties() { }
    void MarkDirty() { }
    void Describe() { if (Name == null) Name = DefaultName; }
}

class Item : EngineObject
{
    int ItemID, Amount = 1;
    bool Stackable;
    object Weight, DefaultWeight, LabelNumber, Parent;
    object ItemData => new EngineTile();

    Item() { Movable = true; }
    Item(int itemID) { ItemID = itemID; Movable = true; }

    void AddItem(Item item) => Builtin.Add("inside", item);
    override void Describe()
    {
        base.Describe();
        if (Weight == null) Weight = DefaultWeight;
        LabelNumber = LabelNumber;
    }

    // eval/companions.rs runs this, to see where the item puts those that go with it.
    void MoveToOrigin()
    {
        X = Y = Z = 0;
        Location = new Point3D(0, 0, 0);
        OnLocationChange(Location);
    }
}

class EngineTile
{
    object Quality => Builtin.FromClient();
}

class Container : Item
{
    Container(int itemID) : base(itemID) { }

    void DropItem(Item dropped) => AddItem(dropped);
}

class BaseMulti : Item
{
    BaseMulti(int itemID) : base(itemID) { Movable = false; }
}

class EngineAddon : Item
{
    bool ShareHue = true;
    override int Hue { set { base.Hue = value; if (ShareHue) Builtin.TintComponents(value); } }

    EngineAddon(int itemID) : base(itemID) { }

    void AddComponent(object c, int x, int y, int z) => Builtin.AddComponent(c, x, y, z);
}

class BaseAddon : EngineAddon
{
    BaseAddon() : base(1) { Movable = false; Visible = false; }
}

class BaseAddonContainer : EngineAddon
{
    // The servers differ in whether it can be moved.
    BaseAddonContainer(int itemID) : base(itemID) { if (!Builtin.AsInScripts(itemID)) Movable = false; }

    void DropItem(Item dropped) => AddItem(dropped);
}

// Stands for any `…Component` class that the scripts lack.
class EngineComponent : Item
{
    EngineComponent(int itemID, params object[] rest) : base(itemID) { Movable = false; }
}

class Mobile : EngineObject
{
    bool Female, CanSwim, CantWalk, Blessed, Player;
    int HairItemID, HairHue, FacialHairItemID, FacialHairHue, BaseSoundID, Fame, Karma, VirtualArmor;
    string Title, CorpseName;
    object RawStr, HitsMaxSeed;
    object Region => new Region();
    object Backpack => new EnginePack { Owner = this };

    Race _race = Race.Human;
    Race Race
    {
        get => _race;
        set
        {
            _race = value;
            Builtin.Set("raw", "Race", value.Name);
            Body = value.MaleBody + (Female ? 1 : 0);
        }
    }

    void InitStats(int str, int dex, int intel) { RawStr = str; RawDex = dex; RawInt = intel; }
    void AddItem(Item item) => Builtin.Add("worn", item);
    bool EquipItem(Item item) { AddItem(item); return true; }
    bool AddToBackpack(Item item) { Builtin.Add("pack", item); return true; }

    bool OnBeforeDeath() => true;
    void OnDeath(Container corpse) { }

    object GetAngerSound() => null;
    object GetIdleSound() => null;
    object GetAttackSound() => null;
    object GetHurtSound() => null;
    object GetDeathSound() => null;

    override void Describe()
    {
        base.Describe();
        CorpseName = CorpseName;
        if (CanSwim) Movement = CantWalk ? "water" : "both";
        Builtin.Set("sounds", "start_attack", GetAngerSound());
        Builtin.Set("sounds", "idle", GetIdleSound());
        Builtin.Set("sounds", "attack", GetAttackSound());
        Builtin.Set("sounds", "hurt", GetHurtSound());
        Builtin.Set("sounds", "death", GetDeathSound());
    }
}

class EnginePack
{
    void DropItem(Item dropped) => Owner.AddToBackpack(dropped);
    void AddItem(Item item) => DropItem(item);
    bool TryDropItem(Mobile from, Item item, bool sendsMessage) => Owner.AddToBackpack(item);
    void Delete() => Builtin.EmptyPack(Owner);
}

class EngineCorpse : Container
{
    EngineCorpse() : base(0x2006) { }

    override void AddItem(Item item) => Builtin.Drop(item);
    bool TryDropItem(Mobile from, Item item, bool sendsMessage) { AddItem(item); return true; }
}

partial class BaseCreature : Mobile
{
    bool Controlled, Summoned, IsParagon, Tamable, AlwaysMurderer, AlwaysAttackable;
    bool IsBonded, NoKillAwards, NoLootOnDeath, m_Spawning, _spawning;
    int Meat, Hides, Feathers, Wool, Scales, Fur, DragonBlood, TreasureMapLevel = -1;

    BaseCreature(AIType ai, FightMode mode = FightMode.Closest, params object[] rangesAndSpeeds)
    {
        AI = ai;
        FightMode = mode;
        Builtin.IfDeclared("InitializeAbilities");
    }

    // The AI is made only for a script that asks what kind it is.
    bool _isMakingAI;
    object AIObject
    {
        get
        {
            if (_isMakingAI) return null;
            _isMakingAI = true;
            ChangeAIType(AI);
            _isMakingAI = false;
            return m_AI;
        }
    }

    // Abilities are behaviour, except that ServUO's pet training raises the skills that they need.
    // Its own code looks these up in a list that takes far longer to fill than a creature to make.
    void SetMagicalAbility(object ability) { RaiseSkillsFor(ability); Builtin.Unread(); }
    void SetWeaponAbility(object ability) { RaiseSkillsFor(ability); Builtin.Unread(); }
    void SetSpecialAbility(object ability) => Builtin.Unread();
    void SetAreaEffect(object effect) => Builtin.Unread();
    void RaiseSkillsFor(object ability)
    {
        switch (Builtin.NameOf(ability))
        {
            case "Bushido": case "Slashing": case "Bladeweave": case "Block": case "Feint": case "NerveStrike":
                Raise(SkillName.Bushido, 400); break;
            case "Ninjitsu": Raise(SkillName.Ninjitsu, 400); Raise(SkillName.Hiding, 1000); break;
            case "FrenziedWhirlwind": case "TalonStrike": Raise(SkillName.Ninjitsu, 400); break;
            case "Chivalry": Raise(SkillName.Chivalry, 400); break;
            case "Discordance": Raise(SkillName.Discordance, 400); break;
            case "Mysticism": Raise(SkillName.Mysticism, 400); break;
            case "Spellweaving": Raise(SkillName.Spellweaving, 400); break;
            case "Poisoning": Raise(SkillName.Poisoning, 200); break;
            case "MageryMastery": Raise(SkillName.Magery, 200); Raise(SkillName.EvalInt, 400); break;
            case "Necromancy": Raise(SkillName.Necromancy, 200); Raise(SkillName.SpiritSpeak, 200); break;
            case "Necromage":
                RaiseSkillsFor(MagicalAbility.Necromancy);
                Raise(SkillName.Magery, 200);
                Raise(SkillName.EvalInt, 200);
                break;
        }
    }
    void Raise(SkillName name, int tenths)
    {
        if ((Builtin.Get("skills", name) ?? 0) < tenths) Builtin.Set("skills", name, tenths);
    }

    static int Roll(int min, int max) => max == null ? min : Utility.RandomMinMax(min, max);
    void SetStr(int min, int max = null) => RawStr = Roll(min, max);
    void SetDex(int min, int max = null) => RawDex = Roll(min, max);
    void SetInt(int min, int max = null) => RawInt = Roll(min, max);
    void SetStam(int min, int max = null) => StamMaxSeed = Roll(min, max);
    void SetMana(int min, int max = null) => ManaMaxSeed = Roll(min, max);
    void SetHits(int min, int max = null) => HitsMaxSeed = Core.AOS || min >= 1000
        ? Roll(min, max)
        : Roll(min * 100 / 60, max == null ? null : max * 100 / 60);
    void SetDamage(int min, int max = null) { DamageMin = min; DamageMax = max ?? min; }
    void SetSkill(SkillName name, object min, object max = null)
    {
        var tenths = Roll(Builtin.Tenths(min), Builtin.Tenths(max));
        Builtin.Set("skills", name, tenths);
        // On ServUO, any skill in poisoning is an ability too.
        if (name == SkillName.Poisoning && Builtin.Declares("InitializeAbilities") && tenths > 0)
            Raise(name, 200);
    }
    void SetResistance(ResistanceType type, int min, int max = null) =>
        Builtin.Set("resistances", type, Roll(min, max));
    void SetDamageType(ResistanceType type, int min, int max = null) =>
        Builtin.Set("damage_types", type, Roll(min, max));
    void SetSpeed(double active, double passive) { ActiveSpeed = active; PassiveSpeed = passive; }

    void PackItem(Item item) => AddToBackpack(item);
    void PackGold(int min, int max = null) => PackItem(new Gold { Amount = Roll(min, max) });
    void SetWearable(Item item, int hue = -1, double dropChance = 0.0)
    {
        if (hue != -1) item.Hue = hue;
        item.Movable = Utility.RandomDouble() < dropChance;
        AddItem(item);
    }

    void AddLoot(LootPack pack, int amount = null) => Builtin.AddLoot(pack, amount, m_Spawning);
    void AddLoot(LootPack pack, int min, int max) => AddLoot(pack, Roll(min, max));
    void AddLoot(LootPack pack, double percent) => AddLoot(pack, null, percent);
    void AddLoot(LootPack pack, int amount, double percent)
    {
        if (Utility.RandomDouble() < percent / 100) Builtin.AddLoot(pack, amount, m_Spawning);
    }
    void GenerateLoot() { }
    void GenerateLoot(bool spawning)
    {
        m_Spawning = _spawning = spawning;
        if (!NoLootOnDeath) GenerateLoot();
        if (!NoLootOnDeath && IsParagon && !spawning)
        {
            AddLoot(Fame < 1250 ? LootPack.Meager : Fame < 2500 ? LootPack.Average
                : Fame < 5000 ? LootPack.Rich : Fame < 10000 ? LootPack.FilthyRich : LootPack.UltraRich);
        }
        m_Spawning = _spawning = false;
    }

    // eval/life.rs runs these, in this order.
    void LootAtSpawn() => GenerateLoot(true);
    void LootAtDeath() { if (!NoKillAwards) GenerateLoot(false); }
    void BeginToDie() => OnBeforeDeath();
    void LeaveCorpse() => OnDeath(new EngineCorpse());
    override bool OnBeforeDeath()
    {
        var level = Builtin.Known(TreasureMapLevel);
        var chance = Builtin.Known(TreasureMapChance) ?? Builtin.Known(TreasureMap.LootChance);
        if (level == null || chance == null || NoKillAwards || NoLootOnDeath) return true;
        if (level >= 0 && Utility.RandomDouble() < chance) PackItem(new TreasureMap { Level = level });
        return true;
    }

    // A vendor's own version keeps books that no template needs.
    sealed void LoadSBInfo() { }
    void InitSBInfo() { }

    override void Describe()
    {
        base.Describe();
        if (AlwaysMurderer) Notoriety = "murderer";
        else if (AlwaysAttackable) Notoriety = "attackable";
        InitSBInfo();
        Yield("meat", Meat);
        Yield("hides", Hides);
        Yield("feathers", Feathers);
        Yield("wool", Wool);
        Yield("scales", Scales);
        Yield("fur", Fur);
        Yield("blood", DragonBlood);
    }

    void Yield(string what, int amount) => Builtin.Set("yields", what, amount == 0 ? null : amount);
}
