// Creatures, vendors and their shops.
using System;
using System.Collections.Generic;

namespace Server.Mobiles
{
    public enum AIType { AI_Melee, AI_Mage, AI_Animal }
    public enum FightMode { Aggressor, Closest }

    public class BaseCreature : Mobile
    {
        protected bool m_Spawning;
#if MODERNUO
        public BaseCreature(AIType ai, FightMode mode) { }
        public virtual string CorpseName { get { return null; } }
#else
        public BaseCreature(AIType ai, FightMode mode, int sight, int reach, double active, double passive) { }
#endif
        public BaseCreature(Serial serial) { }
        public Point3D Home;
        public bool Tamable;
        public double MinTameSkill;
        public int HitsMaxSeed, ControlSlots;
        public virtual bool AlwaysAttackable { get { return false; } }
        public virtual bool AlwaysMurderer { get { return false; } }
        public virtual bool InitialInnocent { get { return false; } }
        public virtual int TreasureMapLevel { get { return -1; } }
        public void SetStr(int least, int most = 0) { }
        public void SetDex(int least, int most = 0) { }
        public void SetInt(int least, int most = 0) { }
        public void SetStam(int least, int most = 0) { }
        public void SetMana(int least, int most = 0) { }
        public void SetDamage(int least, int most) { }
        public void SetSkill(SkillName skill, double least, double most = 0) { }
        public void PackGold(int least, int most = 0) { }
        public void AddLoot(LootPack pack, int times = 1) { }
        public virtual void GenerateLoot() { }
    }

    public abstract class BaseVendor : BaseCreature
    {
        public BaseVendor(string title) : base(new Serial()) { InitSBInfo(); }
        public BaseVendor(Serial serial) : base(serial) { }
        protected abstract List<SBInfo> SBInfos { get; }
        public abstract void InitSBInfo();
        public virtual void InitBody() { }
        public virtual void InitOutfit() { }
    }

    public class Banker : BaseVendor
    {
        private readonly List<SBInfo> m_Shops = new List<SBInfo>();
        public Banker() : base(null) { }
        public Banker(Serial serial) : base(serial) { }
        protected override List<SBInfo> SBInfos { get { return m_Shops; } }
        public override void InitSBInfo() { }
    }

    public interface IShopSellInfo { }
    public class GenericSellInfo : IShopSellInfo { public void Add(Type type, int price) { } }

    public class GenericBuyInfo
    {
        public GenericBuyInfo(Type type, int price, int stock, int graphic, int hue) { }
        public GenericBuyInfo(string name, Type type, int price, int stock, int graphic, int hue) { }
    }

    public abstract class SBInfo
    {
        public abstract List<GenericBuyInfo> BuyInfo { get; }
        public abstract IShopSellInfo SellInfo { get; }
    }
}
