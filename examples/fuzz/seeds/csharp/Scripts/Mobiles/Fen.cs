using System;
namespace Server.Mobiles
{
    [CorpseName("a wader corpse"), TypeAlias("Server.Mobiles.Stilt")]
    public class Wader : BaseCreature
    {
        private const int Plumes = 3 * 4 - 2;
        private static readonly int[] Looks = new int[] { 6, 0xD0, 5, 0x6E };

        [Constructable]
        public Wader() : this("a wader", hue: 0) { }

        public Wader(string name, int hue = 5) : base(AIType.AI_Animal, FightMode.Aggressor, 10, 1, 0.2, 0.4)
        {
            int look = Utility.Random(2);
            Name = name + " " + 2;
            Body = Looks[look * 2];
            BaseSoundID = Looks[look * 2 + 1] % 7 << 1;
            Hue = Core.AOS ? Utility.RandomBirdHue() | 0x8000 : (int)(hue / 2.5);
            SetStr(Plumes, 20 / 2);
            SetHits(Utility.Dice(2, 6, -1));
            SetSkill(SkillName.Fishing, 10.5, 40.0);
            SetResistance(ResistanceType.Cold, Utility.RandomMinMax(5, 10));
            if (Female = Utility.RandomBool()) { Name = NameList.RandomName("female"); } else Fame = -Plumes;
            switch (Utility.Random(1, 3)) { case 1: PackItem(new Eel(4)); break; default: PackGold(5, 9); break; }
            for (int i = 0; i < 3; i++) if (0.25 > Utility.RandomDouble()) AddItem(new Eel { Hue = i });
            Karma = Utility.RandomList(1, 2, 3) switch { 1 => 100, _ => 0 };
            Dress(2);
        }

        public virtual void Dress(int times) { var eel = new Eel(); eel.Hue = times; AddItem(eel); }
        public override void GenerateLoot() => AddLoot(LootPack.Poor, 2);
    }

    public partial class Egret : Wader
    {
        [Constructible] public Egret() : base("an egret") { }
        public override string DefaultName => $"an egret {1}";
        public override void Dress(int times) { base.Dress(times - 1); }
    }
}
