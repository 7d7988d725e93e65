//! The `moongate` target.

use proptest::prelude::*;
use shardwright_content::{Content, Field, Kind, Rng, Spawner, Target, User, Value};
use shardwright_export::{Selection, Subject};
use shardwright_formats::ReadOptions;

use crate::support::{Exported, count, dfn, read, read_corpus, resolve, seeded};

impl Exported {
    /// A whole export, which must load, and in which every name must be defined.
    fn of(content: &Content) -> Exported {
        let exported = Exported::whole(content, "moongate");
        let back = &exported.back;
        assert_eq!(back.diagnostics, []);
        back.for_each_mention(|mention| {
            let is_class = matches!(mention.user, User::Decoration(_));
            assert!(
                is_class || back.mentioned(mention.name).is_ok(),
                "{}",
                back.locate(mention.span)
            );
        });
        exported
    }

    fn lost(&self, what: &str) -> usize {
        count(&self.report.losses, what)
    }

    fn count(&self, text: &str) -> usize {
        self.files
            .values()
            .map(|file| file.matches(text).count())
            .sum()
    }
}

fn shard(items: &[&str], npcs: &[&str], spawns: &[&str]) -> Content {
    read(&[
        ("items/things.dfn", &dfn(items)),
        ("npc/folk.dfn", &dfn(npcs)),
        ("spawn/wilds.dfn", &dfn(spawns)),
    ])
}

#[test]
fn an_heir_is_its_difference_from_a_base_that_it_can_have() {
    let items = [
        "base; id=1; weight=250; movable=2",
        "heir; get=base; color=5; spd=900",
        "loose; get=base; movable=0",
    ];
    let exported = Exported::of(&shard(&items, &[], &[]));
    assert_eq!(
        exported.files["templates/items/things.toml"],
        "[[item]]\nid = \"base\"\nitem_id = 1\nmovable = false\nweight = 2.5\n\n\
         [[item]]\nid = \"heir\"\nbase_id = \"base\"\nitem_id = 1\nhue = 5\n\n\
         [[item]]\nid = \"loose\"\nitem_id = 1\nweight = 2.5\n"
    );
    assert_eq!(
        (
            exported.lost("`speed` is left out"),
            exported.lost("a base"),
            exported.lost("")
        ),
        (1, 1, 2)
    );
}

#[test]
fn a_mobile_has_dice_equipment_gold_loot_and_a_shop() {
    let items = [
        "cap; id=1; value=9 4",
        "hat; id=2",
        "bun; id=0x2046",
        "any; get=cap hat",
        "LOOTLIST hats; any",
        "SHOPLIST wares; sellitem=cap; rshopitem=cap; sellitem=hat",
    ];
    let npc = "hatter; id=0x191; str=96 120; karma=-9 -5; damage=2 5; magery=1500; equipitem=any; color=7; \
        equipitem=bun; backpack; gold=1 6; gold=10; loot=hats,2; packitem=hat,3; shoplist=wares";
    let exported = Exported::of(&shard(&items, &[npc], &[]));
    assert_eq!(
        exported.files["templates/mobiles/folk.toml"]
            .replace('"', "'")
            .lines()
            .collect::<Vec<_>>(),
        [
            "[[mobile]]",
            "id = 'hatter'",
            "body = 401",
            "gender = 'female'",
            "hair = [8262]",
            "strength = '1d25+95'",
            "damage = '1d4+1'",
            "karma = '1d5-10'",
            "gold = '1d6+10'",
            "script_id = 'shopkeeper'",
            "loot = ['hats', 'hats', 'pack_hat']",
            "[mobile.skills]",
            "magery = 120",
            "[[mobile.equipment]]",
            "items = ['cap', 'hat']",
            "hue = 7",
        ]
    );
    let shop = &exported.files["templates/shops/things.toml"];
    assert!(
        shop.contains("vendors = [\"hatter\"]")
            && shop.contains("price = 9\n")
            && shop.contains("price = 4\n")
    );
    assert_eq!(
        (
            exported.lost("`skills` becomes"),
            exported.lost("without an item or a price")
        ),
        (1, 1)
    );
}

#[test]
fn picks_keep_their_odds() {
    let npcs = [
        "a; id=1",
        "b; id=2",
        "c; id=3",
        "ab; get=a b",
        "NPCLIST inner; 3|c; a",
        "NPCLIST outer; NPCLIST=inner; 4|ab",
    ];
    let region = "REGIONSPAWN 1; npclist=outer; npc=ab; maxnpcs=2; x2=9; y2=9";
    let back = Exported::of(&shard(&[], &npcs, &[region])).back;
    let [entry] = &back.spawners[0].rule.pools[0].entries[..] else {
        panic!()
    };
    let mut rng = Rng::new(1);
    let mut counts = [0u32; 4];
    for _ in 0..18_000 {
        counts[usize::from(
            back.make(&entry.target, &mut rng).instances[0]
                .look()
                .unwrap(),
        )] += 1;
    }
    assert!(
        counts
            .into_iter()
            .zip([0, 7_000, 5_000, 6_000])
            .all(|(count, due)| count.abs_diff(due) < 250),
        "{counts:?}"
    );
}

#[test]
fn nothing_that_would_stop_the_server_is_written() {
    let items = [
        "Gem-A; id=1; damage=9; hidamage=2",
        "gem_a; id=2",
        "LOOTLIST x; LOOTLIST=y; gem_a,0 3",
        "LOOTLIST y; LOOTLIST=x; gone",
    ];
    let npcs = [
        "rat; id=1; get=mouse",
        "mouse; get=rat",
        "NPCLIST none; gone",
        "NPCLIST own; 2|NPCLIST=own; rat",
    ];
    let regions = [
        "REGIONSPAWN 1; npc=rat; item=gem_a; maxnpcs=1; maxitems=2; call=0",
        "REGIONSPAWN 2; npclist=none; maxnpcs=1",
        "REGIONSPAWN 3; npc=rat",
    ];
    let exported = Exported::of(&shard(&items, &npcs, &regions));
    assert_eq!(
        resolve(&exported.back, Kind::Item, "gem_a_2").get(&Field::Graphic),
        Some(&Value::number(2))
    );
    let spawns = exported
        .back
        .spawners
        .iter()
        .map(|spawn| (spawn.rule.properties[0].1.as_str(), spawn.rule.capacity()));
    assert_eq!(
        spawns.collect::<Vec<_>>(),
        [("felucca_1", 1), ("felucca_1_items", 2)]
    );
    let y = exported
        .back
        .tables
        .iter()
        .find(|table| table.id == "y")
        .unwrap();
    assert!(
        y.entries
            .iter()
            .all(|entry| entry.target == Target::Nothing)
    );
    let counts = [
        "damage_min",
        "base_id",
        "npc_list_id",
        "id = \"none\"",
        "call = 0",
        "\"0-3\"",
    ]
    .map(|text| exported.count(text));
    assert_eq!(counts, [0; 6]);
}

#[test]
fn a_part_has_the_ids_of_the_whole() {
    let content = shard(
        &["gem; id=1"],
        &["rat; id=1"],
        &["REGIONSPAWN 1; npc=rat; maxnpcs=1"],
    );
    let part = Exported::part(
        &content,
        "moongate",
        &Selection {
            only: vec![Subject::Spawners],
            ..Selection::default()
        },
    );
    let path = "templates/spawns/felucca/wilds.toml";
    assert_eq!(
        (&part.report.files[..], &part.files[path]),
        (&[path.to_owned()][..], &Exported::of(&content).files[path])
    );
}

#[test]
fn a_pad_for_any_height_takes_the_floor_of_its_way_back() {
    let entries = dfn(&[
        "TELEPORT ENTRIES; ENTRY=10,10,All, 50,50,-20, 0,0; ENTRY=50,51,All, 11,10,30, 0,0; ENTRY=90,9,A,1,1,1,0,0",
    ]);
    let back = Exported::of(&read(&[("teleport.scp", &entries)])).back;
    assert_eq!(
        back.teleporters
            .iter()
            .map(|pad| pad.place.z)
            .collect::<Vec<_>>(),
        [30, -20, 0]
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn awkward_names_and_numbers_survive(
        names in prop::collection::vec("[aB\"'\\\\<&;,=#.é中/ \n\r\t\u{1}{}-]{1,8}", 6),
        numbers in prop::collection::vec(prop_oneof![0..130i64, -5..70_000i64], 6),
    ) {
        let [a, b, c, d, e, f] = &names.iter().map(|name| toml::Value::from(name.as_str())).collect::<Vec<_>>()[..] else { unreachable!() };
        let [m, n, o, p, q, r] = numbers[..] else { unreachable!() };
        let toml = format!(
            "[[item]]\nid = {a}\nitem_id = 1\nname = {b}\ntags = {{ {c} = {d} }}\n\
             [[mobile]]\nid = {b}\nbody = 1\ntitle = {c}\nname_list = {d}\nloot = [{e}]\nequipment = [{{ items = [{a}, {f}] }}]\n\
             [[names]]\nid = {d}\nnames = [{e}, {f}]\n[[loot]]\nid = {e}\nentries = [{{ item_id = {a}, comment = {f} }}]\n\
             [[spawn]]\nid = {c}\nname = {d}\nmobile_ids = [{b}]\nareas = [{{ x1 = 1, y1 = 1, x2 = {m}, y2 = 5 }}]\n\
             [[decoration]]\ntype = {a}\nitem_id = 1\nprops = {{ name = {e}, {f} = {b} }}\nlocations = [[1, 2, 3]]\n\
             [[location]]\nmap = 'malas'\nname = {a}\ncategory = {b}\nlocation = [1, 1, 1]\n\
             [[region]]\nname = {a}\nparent = {a}\nrune_name = {c}\nareas = ['(1, 1)..(2, 2)']"
        );
        let items = dfn(&[&format!("x; id=1; weight={m}; weightmax={n}; amount={o} {p}; damage={q} {r}; spd={m}; def={n}")]);
        let npcs = dfn(&[&format!("y; id=1; str={m} {n}; karma={o}; magery={p} {q}; resistfire={r}; backpack; gold={m} {n}; gold={o} {p}; packitem=x,{q} {r}")]);
        let content = read(&[("felucca/felucca.toml", &toml), ("items/x.dfn", &items), ("npc/y.dfn", &npcs)]);
        let once = Exported::of(&content);
        let twice = Exported::of(&once.back);
        prop_assert_eq!(twice.report.verified, once.report.verified);
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn every_corpus_exports_and_exports_again_unchanged() {
    for name in [
        "modernuo",
        "servuo",
        "premium",
        "moongate",
        "origin/original",
        "origin/corrected",
    ] {
        let once = Exported::of(&read_corpus(name, &ReadOptions::default()));
        assert_eq!(
            Exported::of(&once.back).report.verified,
            once.report.verified,
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn all_of_uox3_exports() {
    let content = read_corpus("uox3", &ReadOptions::default());
    let exported = Exported::of(&content);
    assert_eq!(
        (exported.count("[[item]]"), exported.count("[[mobile]]")),
        (9_665, 674)
    );
    let own_lists = content
        .tables
        .iter()
        .filter(|table| table.kind == Kind::MobileList);
    assert_eq!(
        own_lists
            .filter(|list| exported.back.find(&list.id, &[list.kind]).is_ok())
            .count(),
        446
    );
    let regions = exported
        .back
        .spawners
        .iter()
        .filter(|spawn| !spawn.rule.properties[0].1.contains('-'));
    let (of_items, of_npcs): (Vec<_>, Vec<_>) = regions.partition(|spawn| makes_items(spawn));
    assert_eq!((of_npcs.len(), of_items.len()), (2_772, 731));
}

fn makes_items(spawn: &Spawner) -> bool {
    let first = &spawn.rule.pools[0].entries[0].target;
    matches!(first, Target::Reference(reference) if reference.kind == Kind::Item)
}
