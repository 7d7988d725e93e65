//! Templates from C# scripts.

use std::collections::BTreeSet;

use shardwright_content::{Content, Era, Field, Instance, Rng, Slot, Template, Value};
use shardwright_formats::ReadOptions;

use crate::support::{lines_and_codes, read, read_with};

pub const CLOTHES: &str = "
    public abstract class Garment : Item {
        public Garment(int itemID, Layer layer, int hue = 0) : base(itemID) { Layer = layer; Hue = hue; }
    }
    public class Smock : Garment { [Constructable] public Smock(int hue = 0) : base(0x1517, Layer.Shirt, hue) { } }
    public class Waders : Garment { public Waders(int hue) : base(0x1711, Layer.Shoes, hue) { } }
    public class Gold : Item { [Constructable] public Gold(int amount = 1) : base(0xEED) { Amount = amount; } }
    public class Creel : Container { [Constructable] public Creel() : base(0xE7A) { } }";

pub fn creature(body: &str, members: &str) -> String {
    format!(
        "namespace Fen;\npublic class Heron : BaseCreature {{\n[Constructible] public Heron() : base(AIType.AI_Animal) \
         {{\n{body}\n}}\n{members}\n}}"
    )
}

pub fn heron(body: &str, members: &str) -> Content {
    read(&[
        ("Heron.cs", &creature(body, members)),
        ("Clothes.cs", CLOTHES),
    ])
}

pub fn template<'a>(content: &'a Content, key: &str) -> &'a Template {
    content
        .templates
        .iter()
        .find(|template| template.key == key)
        .unwrap_or_else(|| panic!("no `{key}` among the templates"))
}

/// A value's distinct options in order, as `12|59`, `5..7` or `@orc`.
pub fn written(value: &Value) -> String {
    let options: BTreeSet<_> = value
        .alternatives()
        .into_iter()
        .map(written_option)
        .collect();
    Vec::from_iter(options).join("|")
}

fn written_option(value: Value) -> String {
    match value {
        Value::Number(roll) if roll.fixed().is_some() => roll.bounds().0.to_string(),
        Value::Number(roll) => format!("{}..{}", roll.bounds().0, roll.bounds().1),
        Value::Text(text) => text.to_string(),
        Value::Draw(list) => format!("@{}", list.name),
        Value::Flag(flag) => flag.to_string(),
        Value::Decimal(number) => number.to_string(),
        Value::List(values) => values.iter().map(written).collect::<Vec<_>>().join(","),
        Value::Unset => "-".to_owned(),
        other => format!("{other:?}"),
    }
}

#[track_caller]
pub fn assert_fields(content: &Content, key: &str, expected: &[(&str, &str)]) {
    let resolved = content.resolve(template(content, key));
    for (name, value) in expected {
        let found = resolved.get(&Field::named(name).unwrap());
        assert_eq!(
            written(found.unwrap_or(&Value::Unset)),
            *value,
            "the {name} of {key}"
        );
    }
}

pub fn rolls<'a>(content: &'a Content, key: &str, count: usize) -> Vec<Instance<'a>> {
    let mut rng = Rng::new(1);
    (0..count)
        .flat_map(|_| {
            content
                .instantiate(template(content, key), &mut rng)
                .instances
        })
        .collect()
}

pub fn not_understood(content: &Content, key: &str) -> Vec<(u32, String)> {
    let resolved = content.resolve(template(content, key));
    resolved
        .not_understood
        .iter()
        .map(|(text, span)| (content.line_of(*span), text.to_string()))
        .collect()
}

#[test]
fn hundredths_of_a_skill_are_cut_off() {
    let content = heron("SetSkill(SkillName.Tactics, 60.15, 70.99);", "");
    assert_fields(&content, "Heron", &[("skills.tactics", "601..709")]);
}

#[test]
fn the_index_of_a_written_element_is_run_once() {
    let content = heron(
        "int[] eggs = new int[4]; int count = 0;
         eggs[count++] = 5; eggs[count++] += 6; eggs[count++]++; Fame = count;",
        "",
    );
    assert_fields(&content, "Heron", &[("fame", "3")]);
}

#[test]
fn a_creature_has_its_stats_looks_and_loot() {
    let content = heron(
        "Body = Utility.RandomList(0xFE, 6); this.Hue = Utility.RandomBirdHue(); Name = NameList.RandomName(\"bird\");
         SetStr(20, 30); SetHits(12); SetDamage(2, 5); SetSkill(SkillName.MagicResist, 4.2, 6); Karma = -Fame - 5;
         SetResistance(ResistanceType.Cold, 10); Skills[SkillName.Hiding].Base = 50; MinTameSkill = -6.9;
         CanSwim = true; VirtualArmor = Utility.Dice(2, 4, 1); Title = string.Format(\"the {0}\", $\"wader {1 + 1}\");",
        "public override string CorpseName => \"a heron corpse\";
         public override int Feathers { get { return 25; } }
         public override int GetIdleSound() { return Controlled ? 1 : 0x4D; }
         public override void GenerateLoot() { AddLoot(LootPack.Meager); AddLoot(LootPack.Gems, 2); }",
    );
    #[rustfmt::skip]
    assert_fields(&content, "Heron", &[
        ("body", "254|6"), ("hue", "2101..2130"), ("name", "@bird"), ("str", "20..30"), ("hits", "12"), ("dex", "-"),
        ("min_damage", "2"), ("max_damage", "5"), ("skills.resisting_spells", "42..60"), ("skills.hiding", "500"),
        ("karma", "-5"), ("resistances.cold", "10"), ("tame_skill", "-69"), ("movement", "both"), ("armor", "3..9"),
        ("title", "the wader 2"), ("corpse_name", "a heron corpse"), ("yields.feathers", "25"), ("sounds.idle", "77"),
        ("ai", "Animal"), ("fight_mode", "Closest"),
    ]);
    let loot = &rolls(&content, "Heron", 1)[0].deferred;
    let loot: Vec<_> = loot
        .iter()
        .map(|part| (part.target.to_string(), part.amount.clone()))
        .collect();
    assert_eq!(
        loot,
        [
            ("Meager".to_owned(), None),
            ("Gems".to_owned(), Some(2.into()))
        ]
    );
    assert_eq!(
        (lines_and_codes(&content), not_understood(&content, "Heron")),
        (vec![], vec![])
    );
}

#[test]
fn what_one_draw_decides_stays_together() {
    let content = heron(
        "Female = Utility.RandomBool(); var coat = Utility.Random(3); Hue = Coats[coat, 0]; Dress(); Fame = Coats[coat, 1];
         if (Female) Body = 401; else Body = 400;
         var hair = Utility.RandomHairHue(); HairHue = hair; FacialHairHue = hair;",
        "static readonly int[,] Coats = { { 1, 10 }, { 2, 20 }, { 3, 30 } };
         void Dress() { if (!Female) return; AddItem(new Smock(Utility.RandomRedHue())); }",
    );
    let mut seen = BTreeSet::new();
    for heron in rolls(&content, "Heron", 200) {
        let is_female = heron.text(&Field::Sex).unwrap() == "female";
        assert_eq!(
            (heron.look(), heron.parts.len()),
            (Some(400 + u16::from(is_female)), usize::from(is_female))
        );
        assert_eq!(
            heron.integer(&Field::Hue).map(|hue| hue * 10),
            heron.integer(&Field::Fame)
        );
        assert_eq!(
            heron.integer(&Field::HairHue).unwrap(),
            heron.integer(&Field::BeardHue).unwrap()
        );
        seen.insert((is_female, heron.integer(&Field::Hue)));
    }
    assert_eq!(seen.len(), 6);
}

#[test]
fn chances_keep_their_odds() {
    let content = heron(
        "double luck = Utility.RandomDouble();
         if (0.1 > luck) Body = 1; else if (luck < 0.4) Body = 2; else Body = 3;
         switch (Utility.Random(8)) { default: Hue = 3; break; case 0: case 1: Hue = 1; break; case > 6: Hue = 2; break; }
         if (Utility.Random(4) == 0) PackGold(5, 9);",
        "",
    );
    let herons = rolls(&content, "Heron", 4000);
    let assert_share = |wanted: f64, test: &dyn Fn(&Instance) -> bool| {
        let found = herons.iter().filter(|heron| test(heron)).count() as f64 / 40.0;
        assert!((found - wanted).abs() < 2.5, "{found}% is not {wanted}%");
    };
    assert_share(10.0, &|heron| heron.integer(&Field::Body) == Some(1));
    assert_share(30.0, &|heron| heron.integer(&Field::Body) == Some(2));
    assert_share(25.0, &|heron| heron.integer(&Field::Hue) == Some(1));
    assert_share(12.5, &|heron| heron.integer(&Field::Hue) == Some(2));
    assert_share(25.0, &|heron| !heron.parts.is_empty());
    let amounts = herons
        .iter()
        .flat_map(|heron| &heron.parts)
        .filter_map(|(_, gold)| gold.integer(&Field::Amount));
    assert_eq!(amounts.collect::<BTreeSet<_>>(), (5..=9).collect());
}

#[test]
fn constructors_run_base_first_with_overloads_defaults_and_overrides() {
    let content = read(&[
        (
            "a.cs",
            "using Root = Fen.Wader; namespace Fen { [TypeAlias(\"Fen.Egret\"), CorpseNameAttribute(\"feathers\")]
             public partial class Crane : Root {
                 [Constructable] public Crane(string name) : base(name, body: 6) { Fame = Fame + 1; }
                 [Constructable] public Crane() : this(\"a crane\") { Karma = 7; }
                 public Crane(int wrong) : base(null) { Karma = 0; }
                 public Crane(Serial serial) : base(serial) { } } }",
        ),
        ("b.cs", "namespace Fen { partial class Crane { public override int Tint() => base.Tint() | 0x8000; } }"),
        (
            "c.cs",
            "namespace Fen { public abstract class Wader : BaseCreature { const int Known = 9, Famed = Known * 2;
                 protected Wader(string name, int fame = Famed, int body = 1) : base(AIType.AI_Melee, FightMode.None, 10, 1, 0.2, 0.4)
                 { Name = name; Body = body; Fame = fame; Karma = 1; Hue = Tint(); }
                 public virtual int Tint() { return Utility.Random(1002, 57); } } }",
        ),
    ]);
    let fields = [
        ("name", "a crane"),
        ("body", "6"),
        ("fame", "19"),
        ("karma", "7"),
        ("hue", "33770..33826"),
    ];
    assert_fields(&content, "Crane", &fields);
    assert_fields(
        &content,
        "Crane",
        &[("corpse_name", "feathers"), ("fight_mode", "None")],
    );
    assert_eq!(
        (
            content.templates.len(),
            content.spawnable("egret").unwrap().id.as_str()
        ),
        (1, "crane")
    );
}

#[test]
fn equipment_has_its_hue_and_containers_their_contents() {
    let content = heron(
        "AddItem(new Waders(33)); var smock = new Smock { Hue = 5 }; EquipItem(smock); smock.Name = \"rags\";
         Container creel = new Creel(); creel.DropItem(new Gold(40)); PackItem(creel);
         AddItem(new Creel { Layer = Layer.ShopBuy });",
        "public override void InitSBInfo() { m_Lists.Add(new SBFisher()); }",
    );
    let heron = &rolls(&content, "Heron", 1)[0];
    let parts: Vec<_> = heron
        .parts
        .iter()
        .map(|(slot, item)| (slot.name(), item.look(), item.integer(&Field::Hue)))
        .collect();
    assert_eq!(
        parts,
        [
            ("worn", Some(0x1711), Some(33)),
            ("worn", Some(0x1517), Some(5)),
            ("inside", Some(0xE7A), None)
        ]
    );
    assert_eq!(heron.parts[1].1.text(&Field::Name).unwrap(), "rags");
    assert_eq!(
        heron.parts[2].1.parts[0].1.integer(&Field::Amount),
        Some(40)
    );
    assert_eq!(
        (
            &heron.deferred[0].slot,
            heron.deferred[0].target.to_string()
        ),
        (&Slot::Sells, "SBFisher".to_owned())
    );
    assert_fields(
        &content,
        "Waders",
        &[("graphic", "5905"), ("layer", "shoes"), ("hue", "-")],
    );
}

#[test]
fn an_item_has_its_graphic_and_properties() {
    let content = read(&[(
        "Items.cs",
        "[Flippable(0xA22, 0xA25)] public class Lamp : Item {
             [SerializableField(0)] private int _wick;
             [Constructible] public Lamp() : base(0xA22) { LootType = LootType.Blessed; Wick = 2; Attributes.Luck = 40; }
             public override double DefaultWeight => 2;
             public override int LabelNumber => 1000 + _wick;
             public override string DefaultName { get; } = @\"a \"\"lamp\"\"\" + \"\\u00e9\"; }
         public class Embers : Item { public Embers() : base(0xDE3) => Movable = false; }
         public class Remains : Item { public Remains(Mobile owner) : base(0x2006) { } }",
    )]);
    #[rustfmt::skip]
    assert_fields(&content, "Lamp", &[
        ("graphic", "2594"), ("flippable", "2594,2597"), ("loot_type", "blessed"), ("weight", "2"), ("movable", "true"),
        ("label_number", "1002"), ("name", "a \"lamp\"é"), ("raw.Attributes.Luck", "40"),
    ]);
    assert_fields(
        &content,
        "Embers",
        &[("graphic", "3555"), ("movable", "false")],
    );
    assert_eq!(content.templates.len(), 2);
}

#[test]
fn what_cannot_be_known_is_left_unset_and_listed() {
    let body = "Body = 6; Fame = 3; Karma = 4;\nif (World.IsNight) { Body = 7; Karma = 4; }\nPackReg(3);\n\
                while (Tide.Rises()) Fame++;\nHue = 9;";
    let content = heron(body, "");
    assert_fields(
        &content,
        "Heron",
        &[("body", "-"), ("fame", "-"), ("karma", "4"), ("hue", "9")],
    );
    assert_eq!(lines_and_codes(&content), [(5, "script-value-unknown")]);
    let listed = not_understood(&content, "Heron");
    assert!(
        [(5, "Body = 7;"), (6, "PackReg(3);")]
            .iter()
            .all(|&(line, text)| listed.contains(&(line, text.into())))
    );
}

#[test]
fn the_era_and_directives_choose_one_arm() {
    let body = "Body = Core.SA ? 1 : Core.AOS ? 2 : 3; SetHits(60);\n#if DEBUG\nHue = 1; }}\"\n#elif !(A || B)\nHue = 2;\n#else\nHue = 3;\n#endif";
    for (era, body_id, hits) in [
        (None, "1", "60"),
        (Some(Era::Ml), "2", "60"),
        (Some(Era::T2a), "3", "100"),
    ] {
        let content = read_with(
            &[("Heron.cs", &creature(body, ""))],
            &ReadOptions {
                era,
                ..ReadOptions::default()
            },
        );
        assert_fields(
            &content,
            "Heron",
            &[("body", body_id), ("hits", hits), ("hue", "2")],
        );
        assert_eq!(lines_and_codes(&content), []);
    }
}
