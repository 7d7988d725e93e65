//! Templates from C# scripts.

use std::collections::BTreeSet;

use proptest::prelude::*;
use shardwright_content::{Content, Era, Field, Instance, Object, Rng, Slot, Template, Value};
use shardwright_formats::{ReadOptions, Source};

use crate::support::{faults, read, read_with, seeded};

const CLOTHES: &str = "
    public abstract class Garment : Item {
        public Garment(int itemID, Layer layer, int hue = 0) : base(itemID) { Layer = layer; Hue = hue; }
    }
    public class Smock : Garment { [Constructable] public Smock(int hue = 0) : base(0x1517, Layer.Shirt, hue) { } }
    public class Waders : Garment { public Waders(int hue) : base(0x1711, Layer.Shoes, hue) { } }
    public class Gold : Item { [Constructable] public Gold(int amount = 1) : base(0xEED) { Amount = amount; } }
    public class Creel : Container { [Constructable] public Creel() : base(0xE7A) { } }";

fn creature(body: &str, members: &str) -> String {
    format!(
        "namespace Fen;\npublic class Heron : BaseCreature {{\n[Constructible] public Heron() : base(AIType.AI_Animal) \
         {{\n{body}\n}}\n{members}\n}}"
    )
}

fn heron(body: &str, members: &str) -> Content {
    read(&[
        ("Heron.cs", &creature(body, members)),
        ("Clothes.cs", CLOTHES),
    ])
}

fn template<'a>(content: &'a Content, key: &str) -> &'a Template {
    content
        .templates
        .iter()
        .find(|it| it.key == key)
        .unwrap_or_else(|| panic!("no `{key}` among the templates"))
}

/// A value's distinct options in order, as `12|59`, `5..7` or `@orc`.
pub fn written(value: &Value) -> String {
    let one = |value: Value| match value {
        Value::Number(roll) if roll.fixed().is_some() => roll.bounds().0.to_string(),
        Value::Number(roll) => format!("{}..{}", roll.bounds().0, roll.bounds().1),
        Value::Text(text) => text.to_string(),
        Value::Draw(list) => format!("@{}", list.name),
        Value::Flag(flag) => flag.to_string(),
        Value::Decimal(number) => number.to_string(),
        Value::List(values) => values.iter().map(written).collect::<Vec<_>>().join(","),
        Value::Unset => "-".to_owned(),
        other => format!("{other:?}"),
    };
    value
        .alternatives()
        .into_iter()
        .map(one)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect::<Vec<_>>()
        .join("|")
}

#[track_caller]
fn assert_fields(content: &Content, key: &str, expected: &[(&str, &str)]) {
    let resolved = content.resolve(template(content, key));
    let get = |name| {
        written(
            resolved
                .get(&Field::named(name).unwrap())
                .unwrap_or(&Value::Unset),
        )
    };
    let found: Vec<_> = expected
        .iter()
        .map(|(name, _)| (*name, get(name)))
        .collect();
    assert_eq!(
        found
            .iter()
            .map(|(name, value)| (*name, value.as_str()))
            .collect::<Vec<_>>(),
        expected
    );
}

fn rolls<'a>(content: &'a Content, key: &str, count: usize) -> Vec<Instance<'a>> {
    let mut rng = Rng::new(1);
    (0..count)
        .flat_map(|_| {
            content
                .instantiate(template(content, key), &mut rng)
                .instances
        })
        .collect()
}

fn unclear(content: &Content, key: &str) -> Vec<(u32, String)> {
    let resolved = content.resolve(template(content, key));
    resolved
        .not_understood
        .iter()
        .map(|(text, span)| (content.line_of(*span), text.to_string()))
        .collect()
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
        ("title", "the wader 2"), ("corpse_name", "a heron corpse"), ("raw.Feathers", "25"), ("sounds.idle", "77"),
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
        (faults(&content), unclear(&content, "Heron")),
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
    let percent = |test: &dyn Fn(&Instance) -> bool| {
        herons.iter().filter(|it| test(it)).count() as f64 / 40.0
    };
    let with = |field: Field, value| percent(&|it| it.integer(&field) == Some(value));
    let found = [
        with(Field::Body, 1),
        with(Field::Body, 2),
        with(Field::Hue, 1),
        with(Field::Hue, 2),
    ];
    for (found, wanted) in found
        .into_iter()
        .chain([percent(&|it| !it.parts.is_empty())])
        .zip([10., 30., 25., 12.5, 25.])
    {
        assert!((found - wanted).abs() < 2.5, "{found}% is not {wanted}%");
    }
    let amounts = herons
        .iter()
        .flat_map(|it| &it.parts)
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
        .map(|(slot, it)| (slot.name(), it.look(), it.integer(&Field::Hue)))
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

fn components(content: &Content, template: &Template) -> Vec<(i32, i32, u16, i64)> {
    let addon = content
        .instantiate(template, &mut Rng::new(1))
        .instances
        .remove(0);
    assert_eq!(addon.look(), Some(1));
    let component = |(slot, part): &(Slot, Instance)| match slot {
        Slot::Component(at) => (
            at.x,
            at.z,
            part.look().unwrap(),
            part.integer(&Field::Hue).unwrap_or(0),
        ),
        other => panic!("{other:?} is no component"),
    };
    addon.parts.iter().map(component).collect()
}

#[test]
fn an_addon_has_its_components_in_order() {
    let content = read(&[(
        "Jetty.cs",
        "public class Jetty : BaseAddon {
             private static int[,] m_Planks = new int[,] { { 10, -1 }, { 11, 0 } };
             [ Constructable ] public Jetty() {
                 for (int i = 0; i < m_Planks.Length / 2; i++) AddComponent(new AddonComponent(m_Planks[i, 0]), m_Planks[i, 1], 0, 0);
                 Hue = 7;
                 foreach (var z in new[] { 1, 2, 3 }) { if (z == 2) continue; Post(this, z); } }
             static void Post(BaseAddon addon, int z) { var post = Plain(); post.Hue = z; addon.AddComponent(post, 0, 0, z); }
             static Pile Plain() => new();
             class Pile : Item { public Pile() : base(12) { } } }
         public enum CannonDirection { North, East }
         public class Gun : BaseAddon { [Constructable] public Gun(CannonDirection way) {
             AddComponent(new GunComponent(way switch { CannonDirection.North => 20, _ => 21 }), (int)way, 0, 0); } }",
    )]);
    let jetty = [(-1, 0, 10, 7), (0, 0, 11, 7), (0, 1, 12, 1), (0, 3, 12, 3)];
    assert_eq!(components(&content, template(&content, "Jetty")), jetty);
    let properties = vec![("CannonDirection".into(), "East".into())];
    let gun = content.decoration_template(&Object {
        type_name: "gun".into(),
        properties,
        ..Object::default()
    });
    assert_eq!(components(&content, gun.unwrap()), [(1, 0, 21, 0)]);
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
    assert_eq!(faults(&content), [(5, "script-value-unknown")]);
    let listed = unclear(&content, "Heron");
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
        assert_eq!(faults(&content), []);
    }
}

#[test]
fn a_broken_class_costs_only_itself() {
    let sound = "\npublic class Reed : Item { [Constructable] public Reed() : base(5) { } }";
    for broken in [
        "public class Bad : Item { [Constructable] public Bad() : base(1) { Hue = ; } }",
        "public class Bad : Item { void Use() { if (x) { } }",
        "public class Bad : Item { void Use() { Say(\"open); } }",
        "public class Bad : Item { int Count }",
        "this is no C#",
        "} }",
    ] {
        let content = read(&[("Reed.cs", &format!("{broken}{sound}"))]);
        assert_fields(&content, "Reed", &[("graphic", "5")]);
        assert_eq!(
            faults(&content).first(),
            Some(&(1, "script-syntax")),
            "{broken}"
        );
    }
}

#[test]
fn faults_of_classes_are_named() {
    let marked = |name: &str, base: &str| {
        format!("class {name} : {base} {{ [Constructable] public {name}() {{ }} }}\n")
    };
    let text = marked("Orphan", "Missing")
        + &marked("Hen", "Egg")
        + "class Egg : Hen { }\n"
        + &marked("Twin", "Item");
    let twin = format!("namespace Other {{\n{} }}", marked("Twin", "Item"));
    let content = read(&[
        ("a.cs", &text),
        ("b.CS", &twin),
        ("obj/c.cs", "}"),
        ("Shard.Tests/d.cs", "}"),
    ]);
    assert_eq!(
        faults(&content),
        [
            (1, "script-base-unknown"),
            (2, "inheritance-cycle"),
            (2, "duplicate-definition")
        ]
    );
    assert_eq!(
        content.locate(template(&content, "Twin").span),
        "shard/a.cs:4"
    );
}

#[test]
fn a_base_may_lie_in_another_source() {
    let custom = "public class Oilskin : Smock { [Constructable] public Oilskin() : base(44) { } }";
    let sources = [
        Source::embedded("stock", [("a.cs", CLOTHES)]),
        Source::embedded("custom", [("b.cs", custom)]),
    ];
    let content = shardwright_formats::read(&sources, &ReadOptions::default()).unwrap();
    assert_fields(&content, "Oilskin", &[("graphic", "5399"), ("hue", "44")]);
    assert_eq!(faults(&content), []);
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let clean = creature(
        "Name = \"a // heron }\"; /* } */ Body = 6; // \"",
        "string Cry => $\"{(true ? \"}\" : \"\")}\";",
    );
    let with_stray_bytes = [b"// caf\xE9\n", clean.as_bytes(), b"\xFF"].concat();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r\r\n"),
        format!("\u{FEFF}{clean}"),
    ];
    let pasted = clean.replace("public ", "public\u{A0}").into_bytes();
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([with_stray_bytes, pasted])
    {
        let source = Source::embedded("shard", [("Heron.cs", bytes)]);
        let content = shardwright_formats::read(&[source], &ReadOptions::default()).unwrap();
        assert_fields(
            &content,
            "Heron",
            &[("name", "a // heron }"), ("body", "6")],
        );
        assert_eq!(faults(&content), []);
    }
    assert_eq!(
        faults(&heron("Name = \"h\u{FFFD}ron\";", "")),
        [(4, "bad-encoding")]
    );
}

#[test]
fn endless_or_deep_code_is_cut_short() {
    assert_eq!(
        faults(&heron("for (;;) Fame = 1;", "")),
        [(2, "limit-exceeded")]
    );
    let deep = format!("Fame = {}1{};", "(".repeat(5000), ")".repeat(5000));
    let doubling = "var name = \"ab\"; for (int i = 0; i < 99; i++) name += name; Title = name;";
    let draws = "for (int i = 0; i < 40; i++) if (Utility.RandomBool()) Fame = Fame * 2 + 1;";
    for body in [&deep, doubling, draws, "Fame = Again();"] {
        let content = heron(&format!("Body = 6; {body}"), "int Again() => 1 + Again();");
        assert_fields(&content, "Heron", &[("body", "6"), ("title", "-")]);
        assert!(!unclear(&content, "Heron").is_empty(), "{body}");
    }
}

/// An expression over the draws `a` and `b`, with its value for each pair of their outcomes.
fn arithmetic() -> impl Strategy<Value = (String, Vec<i64>)> {
    let of = |text: &str, value: &dyn Fn(i64) -> i64| {
        (text.to_owned(), (0..12).map(value).collect::<Vec<_>>())
    };
    let leaf = prop_oneof![
        Just(of("a", &|pair| pair / 4)),
        Just(of("b", &|pair| pair % 4)),
        (0..5_i64).prop_map(move |number| of(&number.to_string(), &|_| number)),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        (inner.clone(), inner.clone(), inner, 0..4_i64, 0..3).prop_map(
            |((x, xs), (y, ys), (z, zs), edge, form)| {
                let each = |value: &dyn Fn(usize) -> i64| (0..12).map(value).collect();
                match form {
                    0 => (
                        format!("({x} < {edge} ? {y} : {z})"),
                        each(&|at| if xs[at] < edge { ys[at] } else { zs[at] }),
                    ),
                    1 => (format!("({x} * 2 + {edge})"), each(&|at| xs[at] * 2 + edge)),
                    _ => (
                        format!("({x} switch {{ {edge} or 7 => {y}, _ => {z} }})"),
                        each(&|at| {
                            if [edge, 7].contains(&xs[at]) {
                                ys[at]
                            } else {
                                zs[at]
                            }
                        }),
                    ),
                }
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rolls_give_exactly_what_the_code_can((fame, fames) in arithmetic(), (karma, karmas) in arithmetic()) {
        let body = format!("int a = Utility.Random(3), b = Utility.Random(4); Fame = {fame}; Karma = {karma};");
        let content = heron(&body, "");
        let pair = |it: &Instance| (it.integer(&Field::Fame).unwrap(), it.integer(&Field::Karma).unwrap());
        let rolled: BTreeSet<_> = rolls(&content, "Heron", 300).iter().map(pair).collect();
        prop_assert_eq!(rolled, fames.into_iter().zip(karmas).collect::<BTreeSet<_>>());
    }

    #[test]
    fn damage_anywhere_spares_the_other_files(at in 0..400_usize, cut in 0..9_usize, junk in "[]\\[{}()\"'@$#/*=<>;,é\n a]{0,6}") {
        let mut text = creature("if (Female = Utility.RandomBool()) AddItem(new Smock(3) { Hue = 'x' }); Name = $\"a {1}\";", "enum E { A = 1 } int[] a = { 1 }, b;");
        let at = at % text.len();
        text.replace_range(at..(at + cut).min(text.len()), &junk);
        assert_fields(&read(&[("a.cs", &text), ("b.cs", CLOTHES)]), "Smock", &[("graphic", "5399")]);
    }
}
