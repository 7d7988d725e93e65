//! Loot, shops and what base classes give, on an invented server.

use std::collections::BTreeMap;

use shardwright_content::{Content, Definition, Era, Field, Kind, Reference, Rng, Rolled, Slot};
use shardwright_formats::ReadOptions;

use crate::csharp::{assert_fields, creature, not_understood, rolls, template};
use crate::support::{lines_and_codes, read_with};

const DEATHS: u32 = 4000;

fn heron_in(era: Era, body: &str, members: &str) -> Content {
    let options = ReadOptions {
        era: Some(era),
        ..ReadOptions::default()
    };
    let files = [
        ("Heron.cs", &*creature(body, members)),
        ("Server.cs", include_str!("fen/Server.cs")),
    ];
    let content = read_with(&files, &options);
    assert_eq!(lines_and_codes(&content), []);
    content
}

fn heron(body: &str, members: &str) -> Content {
    heron_in(Era::Ej, body, members)
}

fn looted(lines: &str) -> String {
    format!("public override void GenerateLoot() {{ {lines} }}")
}

fn add_amounts(owner: &Rolled, means: &mut BTreeMap<String, f64>) {
    for (_, item) in &owner.parts {
        let amount = item.instance.integer(&Field::Amount).unwrap_or(1);
        *means.entry(item.label()).or_default() += amount as f64 / f64::from(DEATHS);
        add_amounts(item, means);
    }
}

/// Checks the mean amount of everything that the heron has when it is dead.
#[track_caller]
fn assert_means(content: &Content, expected: &[(&str, f64)]) {
    let heron = Definition::Template(template(content, "Heron"));
    let mut rng = Rng::new(3);
    let mut means = BTreeMap::new();
    for _ in 0..DEATHS {
        add_amounts(
            &content.roll_with_loot(heron, None, &mut rng).unwrap()[0],
            &mut means,
        );
    }
    assert_eq!(means.len(), expected.len(), "{means:?}");
    for (item, mean) in expected {
        let found = means.get(*item).copied().unwrap_or(0.0);
        assert!(
            (found - mean).abs() < 0.02 + 0.05 * mean,
            "{item} in {means:?}"
        );
    }
}

#[test]
fn a_pack_is_a_table_of_its_era() {
    let members = looted("AddLoot(LootPack.Muddy, 2);");
    #[rustfmt::skip]
    assert_means(&heron("", &members), &[
        ("gold", 102.0), ("gaff", 0.25), ("oar", 0.25), ("trident", 0.25), ("moss", 0.25),
    ]);
    assert_means(&heron_in(Era::Uor, "", &members), &[("gold", 3.0)]);
}

#[test]
fn magic_properties_are_named_and_not_rolled() {
    let content = heron("", &looted("AddLoot(LootPack.Muddy);"));
    let pack = content.table(&Reference::new(Kind::Loot, "Muddy")).unwrap();
    let properties: Vec<String> = pack
        .entries
        .iter()
        .flat_map(|entry| &entry.properties)
        .map(|(name, value)| format!("{name}: {value}"))
        .collect();
    let magic = "magic: up to 3 properties, of intensity 10 to 60";
    assert_eq!(properties, ["at_spawn: true", magic]);
}

#[test]
fn a_pack_gives_some_entries_at_spawn_and_the_others_at_death() {
    let at_spawn = looted("if (m_Spawning) AddLoot(LootPack.Muddy);");
    assert_means(&heron("", &at_spawn), &[("gold", 51.0)]);

    let finds = [
        ("gaff", 0.125),
        ("oar", 0.125),
        ("trident", 0.125),
        ("moss", 0.125),
    ];
    let at_death = looted("if (!m_Spawning) AddLoot(LootPack.Muddy);");
    assert_means(&heron("", &at_death), &finds);

    let both_at_death = looted("AddLoot(LootPack.Muddy);")
        + "public override void GenerateLoot(bool spawning) {
               if (!spawning) { base.GenerateLoot(true); base.GenerateLoot(false); }
           }";
    let all = [&finds[..], &[("gold", 51.0)]].concat();
    assert_means(&heron("", &both_at_death), &all);
}

#[test]
fn what_generate_loot_packs_is_packed_both_times() {
    assert_means(&heron("", &looted("PackGold(10);")), &[("gold", 20.0)]);
}

#[test]
fn a_pack_can_be_made_on_the_spot_or_given_by_chance() {
    let members = looted(
        "AddLoot(new LootPack(new[] { new LootPackEntry(false, LootPack.Coins, 50.0, 8) }));
         if (Utility.RandomDouble() * 100 < 10) AddLoot(LootPack.OldMuddy);",
    );
    assert_means(&heron("", &members), &[("gold", 4.15)]);
}

#[test]
fn a_paragon_has_a_further_pack() {
    assert_means(&heron("IsParagon = true;", ""), &[("gold", 1000.0)]);
}

#[test]
fn the_servers_helpers_pack_items_from_their_lists() {
    assert_means(
        &heron("PackHerbs(30, 270);", ""),
        &[("reed", 75.0), ("moss", 75.0)],
    );
    assert_means(
        &heron("PackHerbStack(6);", ""),
        &[("reed", 3.0), ("moss", 3.0)],
    );
    assert_means(&heron("PackNew<Oar>();", ""), &[("oar", 1.0)]);
    assert_means(
        &heron("PackNew<Oar>(); Backpack.Delete(); PackGold(2);", ""),
        &[("gold", 2.0)],
    );
}

#[test]
fn a_script_can_ask_which_item_it_drew() {
    let body = "var arm = Loot.RandomWeapon(); if (arm is Oar) PackGold(30); else PackItem(arm);";
    let third = 1.0 / 3.0;
    assert_means(
        &heron(body, ""),
        &[("gold", 10.0), ("gaff", third), ("trident", third)],
    );
}

#[test]
fn a_death_adds_its_drops() {
    let members = "public override int TreasureMapLevel => 2;
        public override bool OnBeforeDeath() { PackItem(new Reed(3)); return base.OnBeforeDeath(); }
        public override void OnDeath(Container c) {
            base.OnDeath(c);
            if (0.2 > Utility.RandomDouble()) c.DropItem(new Gaff());
            if (Region.IsPartOf(\"Doom\")) c.DropItem(new Oar());
            PackItem(new Moss());
        }";
    let expected = [("reed", 3.0), ("gaff", 0.2), ("treasure_map", 0.25)];
    assert_means(&heron("", members), &expected);
}

#[test]
fn a_drop_that_only_the_server_can_decide_is_listed() {
    let members = "public override void OnDeath(Container c) {
        Effects.PlaySound(1);
        if (Weather.IsWet) c.DropItem(new Gaff()); }";
    let content = heron("", members);
    assert_means(&content, &[]);
    let listed = not_understood(&content, "Heron");
    assert_eq!(listed, [(8, "c.DropItem(new Gaff());".to_owned())]);
}

#[test]
fn a_vendor_has_its_lists_with_prices_and_stock() {
    let members = "List<SBInfo> _lists = new List<SBInfo>();
        public override void InitSBInfo() { _lists.Add(new SBReedCutter()); }";
    let wares = |era| {
        let content = heron_in(era, "", members);
        let heron = &rolls(&content, "Heron", 1)[0];
        let lists: Vec<_> = heron
            .deferred
            .iter()
            .map(|list| list.target.to_string())
            .collect();
        assert_eq!(lists, ["SBReedCutter"]);
        let shop = content.table(&Reference::new(Kind::Shop, "SBReedCutter"));
        let mut wares = Vec::new();
        for ware in &shop.unwrap().entries {
            let stock = ware.amount.as_ref().and_then(|stock| stock.fixed());
            let values = ware.properties.iter().map(|(_, value)| value.as_str());
            let price = Vec::from_iter(values).join(", in the economy: ");
            let verb = if ware.trade == Some(Slot::Sells) {
                "sells"
            } else {
                "buys"
            };
            wares.push(format!(
                "{verb} {} for {price} {stock:?} {:?}",
                ware.target, ware.chance
            ));
        }
        wares
    };
    let mut expected = vec![
        "sells Reed for 4, in the economy: true Some(20) None",
        "sells Oar for 31 Some(5) None",
        "sells Punt for 500 Some(1) Some(0.5)",
        "buys Reed for 2 None None",
    ];
    assert_eq!(wares(Era::Ej), expected);
    expected.remove(1);
    assert_eq!(wares(Era::Uor), expected);
}

#[test]
fn the_base_class_gives_skills_and_abilities_raise_them() {
    let content = heron(
        "SetSkill(SkillName.Poisoning, 5); SetMagicalAbility(MagicalAbility.Chivalry);
         SetInt(AIObject is MageAI ? 90 : 9);",
        "public override int Meat => 2; public override int Hides { get { return 0; } }",
    );
    #[rustfmt::skip]
    assert_fields(&content, "Heron", &[
        ("skills.focus", "20..200"), ("skills.poisoning", "200"), ("skills.chivalry", "400"), ("int", "9"),
        ("yields.meat", "2"), ("yields.hides", "-"),
    ]);
}

#[test]
fn a_rider_wears_its_mount() {
    let content = heron("new Punt().Rider = this;", "");
    let (slot, mount) = &rolls(&content, "Heron", 1)[0].parts[0];
    let hue = mount.integer(&Field::Hue);
    assert_eq!(
        (slot, mount.look(), hue),
        (&Slot::Worn, Some(0x3E9F), Some(44))
    );
}

#[test]
fn random_fractions_are_followed_until_they_are_cut_off() {
    let content = heron(
        "SetSkill(SkillName.Tactics, Utility.RandomMinMax(80.0, 130.0));
         Skills[SkillName.Hiding].Base = 25.0 + Utility.RandomDouble() * 5.0;
         SetHits((int)(Utility.RandomMinMax(100, 200) * (Utility.RandomMinMax(50, 150) / 100.0)));
         SetStr(1, 5); SetMana(1, Str); Fame = Utility.Random(10, -3); Karma = (int)Math.Sqrt(50);",
        "",
    );
    #[rustfmt::skip]
    assert_fields(&content, "Heron", &[
        ("skills.tactics", "800..1299"), ("skills.hiding", "250..299"), ("hits", "50..300"), ("fame", "8..10"),
        ("karma", "7"),
    ]);
    for heron in rolls(&content, "Heron", 100) {
        assert!(heron.integer(&Field::Mana) <= heron.integer(&Field::Strength));
    }
}

#[test]
fn lists_enums_and_written_parameters_are_followed() {
    let content = heron(
        "var hues = new List<int>(); hues.Add(5); hues.AddRange(new[] { 6, 7 }); Hue = hues[hues.Count - 1];
         foreach (var entry in Bodies) if (entry.Class == GetType()) Body = entry.Body;
         Name = Ranks[Utility.Random(Ranks.Length)].ToString();
         int doubled = 4; Split(9, out var half, ref doubled); Fame = half; Karma = doubled;
         VirtualArmor = Living.Count;",
        "enum Rank { Egg, Elder }
         static Rank[] Ranks = Enum.GetValues(typeof(Rank)).Cast<Rank>().ToArray();
         class Entry { public Type Class; public int Body; }
         static List<Entry> Bodies = new List<Entry>();
         static List<Heron> Living = new List<Heron>();
         public static void Configure() {
             Bodies.Add(new Entry { Class = typeof(Heron), Body = 6 });
             Bodies.Add(new Entry { Class = typeof(Punt), Body = 7 });
         }
         static void Split(int whole, out int half, ref int doubled) { half = whole / 2; doubled *= 2; }",
    );
    #[rustfmt::skip]
    assert_fields(&content, "Heron", &[
        ("hue", "7"), ("body", "6"), ("name", "Egg|Elder"), ("fame", "4"), ("karma", "8"), ("armor", "-"),
    ]);
}

#[test]
fn an_item_wins_over_its_namesake_in_another_namespace() {
    let files = [
        ("A.cs", "namespace Server.Powers; public class Blight { }"),
        (
            "B.cs",
            "namespace Server.Items; public class Blight : Item { public Blight() : base(0x3183) { } }",
        ),
        ("Heron.cs", &creature("PackItem(new Blight());", "")),
    ];
    assert_means(&crate::support::read(&files), &[("blight", 1.0)]);
}

#[test]
fn scripts_are_told_their_servers_settings() {
    let body = r#"Fame = Config.Get("Birds.Fame", 1); Karma = Config.Get("birds.karma", 2);
        VirtualArmor = Config.Get("Birds.Armor", 3); SetStr(Config.Get("Birds.Large", false) ? 40 : 4);"#;
    let config = "# Herons\r\nFame = 700\r\n@Karma=9\r\nArmor=thick\r\nLarge=TRUE\r\n";
    let content = crate::support::read(&[
        ("Config/Birds.cfg", config),
        ("Scripts/Heron.cs", &creature(body, "")),
    ]);
    let expected = [
        ("fame", "700"),
        ("karma", "2"),
        ("armor", "3"),
        ("str", "40"),
    ];
    assert_fields(&content, "Heron", &expected);
}

#[test]
fn a_constructor_hands_on_to_another_than_itself() {
    let script = "public class Bobber : Item {
        [Constructable] public Bobber() : this(TimeSpan.FromHours(1)) { }
        public Bobber(int seconds) : this(TimeSpan.FromSeconds(seconds)) { }
        public Bobber(TimeSpan life) : base(0x3155) { } }";
    let content = crate::support::read(&[("Bobber.cs", script)]);
    assert_fields(&content, "Bobber", &[("graphic", "12629")]);
}
