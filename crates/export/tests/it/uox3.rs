//! The `uox3` target. Several of these are what the server itself showed.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use shardwright_content::{
    Content, DropOdds, FacetId, Field, Kind, Reference, Rng, Role, Severity, Slot,
};
use shardwright_export::{Selection, Subject};

use crate::support::{Exported, count, dfn, read};

const NPCS: &str = "dfndata/npc/imported/npcs.dfn";
const ITEMS: &str = "dfndata/items/imported/items.dfn";
const LOOT: &str = "dfndata/items/imported/lootlists.dfn";
const SHOPS: &str = "dfndata/items/imported/shoplists.dfn";
const SPAWN: &str = "dfndata/spawn/imported/spawn.dfn";
const OBJECTS: &str = "js/jsdata/worldtemplates/imported_misc.jsdata";

const SCRIPTS: &str = "
    class Gold : Item { public Gold(int amount) : base(0xEED) { Stackable = true; Amount = amount; } }
    class Bow : Item { public Bow() : base(0x13B2) { } }
    class Ladle : Item { public Ladle() : base(0x1234) { Name = \"a = b // c\"; } }
    class Raider : BaseCreature {
        [Constructable] public Raider() : base(AIType.AI_Mage, FightMode.Closest) {
            if (Female = Utility.RandomBool()) { Body = 0x191; Name = \"Ada\"; } else { Body = 0x190; Name = \"Bert\"; }
            SetStr(50, 60); SetDex(30); SetInt(20, 25); SetHits(70, 80); SetDamage(3, 9);
            SetSkill(SkillName.Magery, 50.0, 75.0);
            AddItem(new Bow());
            PackItem(new Gold(Utility.RandomMinMax(10, 20)));
            if (Utility.RandomDouble() < 0.25) PackItem(new Ladle());
        }
    }
    class Hen : BaseCreature {
        [Constructable] public Hen() : base(AIType.AI_Animal, FightMode.Aggressor) { Body = 0xD0; Name = \"a hen\"; }
    }";

fn exported(files: &[(&str, &str)]) -> Exported {
    let exported = Exported::whole(&read(files), "uox3");
    let found = shardwright_check::check(&exported.back, None).into_iter();
    let errors = found.filter(|found| found.severity == Severity::Error);
    assert_eq!(
        Vec::from_iter(errors.map(|error| error.message.clone())),
        [""; 0]
    );
    exported
}

fn of_json(mut shard: Json) -> Exported {
    shard["shardwright"] = 1.into();
    exported(&[("shard.json", &shard.to_string())])
}

/// The lines of a block.
fn block<'e>(exported: &'e Exported, path: &str, header: &str) -> Vec<&'e str> {
    let text = &exported.files[path];
    let (_, rest) = text
        .split_once(&format!("[{header}]\n{{\n"))
        .unwrap_or_else(|| panic!("no {header} in {text}"));
    rest.lines().take_while(|line| *line != "}").collect()
}

#[track_caller]
fn assert_has(lines: &[&str], wanted: &str) {
    for line in wanted.split("; ") {
        assert!(lines.contains(&line), "no {line} in {lines:?}");
    }
}

/// The mean amount of a graphic that an NPC leaves.
fn mean_drop(content: &Content, npc: &str, graphic: i64) -> f64 {
    let npc = content
        .template(&Reference::literal(Kind::Mobile, npc))
        .unwrap();
    let drops = DropOdds::new(content)
        .of_death(npc)
        .unwrap()
        .drops
        .into_iter();
    let alike = drops.filter(|drop| {
        drop.graphic
            .as_ref()
            .and_then(|graphic| graphic.as_integer())
            == Some(graphic)
    });
    alike.map(|drop| drop.mean).sum()
}

fn mobile(id: &str, parts: Vec<Json>) -> Json {
    let mut statements = vec![json!({ "set": ["body", { "number": 400 }] })];
    statements.extend(parts.into_iter().map(|part| json!({ "add": part })));
    json!({ "kind": "mobile", "id": id, "key": id, "statements": statements })
}

fn one_of(weights: &[u32]) -> Json {
    let options = (101..)
        .zip(weights)
        .map(|(graphic, weight)| json!({ "weight": weight, "value": { "graphic": graphic } }));
    json!({ "one_of": Vec::from_iter(options) })
}

#[test]
fn a_class_becomes_an_npc_with_its_variants_gear_and_loot() {
    let exported = exported(&[("Scripts/All.cs", SCRIPTS)]);
    let raider = block(&exported, NPCS, "imported_raider");
    assert_has(
        &raider,
        "str=50 60; dex=30; damage=3 9; magery=500 750; npcai=11; spattack=6; gold=10 20",
    );
    assert_has(
        &block(&exported, NPCS, "imported_hen"),
        "id=0x00d0; npcai=6; flag=neutral",
    );
    let back = &exported.back;
    assert!((mean_drop(back, "imported_raider", 0x1234) - 0.25).abs() < 1e-6);

    let template = back
        .template(&Reference::literal(Kind::Mobile, "imported_raider"))
        .unwrap();
    let mut looks = BTreeSet::new();
    for seed in 0..20 {
        let made = back
            .instantiate(template, &mut Rng::new(seed))
            .instances
            .remove(0);
        looks.insert((
            made.look().unwrap(),
            made.text(&Field::Name).unwrap().to_string(),
        ));
        assert!(
            made.parts
                .iter()
                .any(|(slot, part)| *slot == Slot::Worn && part.look() == Some(0x13B2))
        );
    }
    assert_eq!(
        Vec::from_iter(looks),
        [(0x190, "Bert".into()), (0x191, "Ada".into())]
    );
}

#[test]
fn an_item_gets_the_tags_that_make_it_work_and_a_name_that_is_not_cut() {
    let exported = exported(&[("Scripts/All.cs", SCRIPTS)]);
    assert_has(
        &block(&exported, ITEMS, "imported_bow"),
        "layer=2; ammo=0x0f3f; maxrange=10",
    );
    assert!(
        block(&exported, ITEMS, "imported_bow")
            .iter()
            .any(|line| line.starts_with("damage="))
    );
    assert_has(
        &block(&exported, ITEMS, "imported_gold"),
        "pileable=1; sectionid=0x0eed",
    );
    assert_has(&block(&exported, ITEMS, "imported_ladle"), "name=a   b / c");
    assert_eq!(
        count(&exported.report.losses, "`name` becomes the nearest"),
        1
    );
}

#[test]
fn an_npc_has_its_backpack_before_two_items_can_want_one_layer() {
    let shirt = |graphic| json!({ "slot": "worn", "target": { "graphic": graphic } });
    let exported =
        of_json(json!({ "templates": [mobile("fop", vec![shirt(0x1517), shirt(0x1EFD)])] }));
    let lines = block(&exported, NPCS, "imported_fop");
    let position = |start| {
        lines
            .iter()
            .position(|line| line.starts_with(start))
            .unwrap()
    };
    assert!(position("backpack") < position("equipitem"));
}

#[test]
fn no_list_has_two_equal_weights_and_the_odds_stay() {
    let part = json!({ "slot": "pack", "target": one_of(&[2, 2, 3, 7]) });
    let exported = of_json(json!({ "templates": [mobile("miser", vec![part])] }));
    let weights = exported.files[LOOT]
        .lines()
        .filter_map(|line| Some(line.split_once('|')?.0));
    assert_eq!(Vec::from_iter(weights), ["7", "4", "3"]);
    for (graphic, weight) in (101..).zip([2.0, 2.0, 3.0, 7.0]) {
        assert!(
            (mean_drop(&exported.back, "imported_miser", graphic) - weight / 14.0).abs() < 1e-6
        );
    }
}

#[test]
fn uneven_choices_between_several_things_keep_their_odds() {
    let weights = [1, 2, 3, 5, 8, 13, 21, 34, 55];
    let add = |graphic| json!({ "add": { "slot": "pack", "target": { "graphic": graphic } } });
    let arms = (101..)
        .zip(weights)
        .map(|(graphic, weight)| json!({ "weight": weight, "value": [add(graphic), add(7)] }));
    let mut npc = mobile("pedlar", vec![]);
    let choice = json!({ "choose": Vec::from_iter(arms) });
    npc["statements"]
        .as_array_mut()
        .unwrap()
        .extend(vec![choice; 100]);
    let exported = of_json(json!({ "templates": [npc] }));
    for (graphic, weight) in (101..).zip(weights) {
        let mean = mean_drop(&exported.back, "imported_pedlar", graphic);
        assert!(
            (mean / 100.0 - f64::from(weight) / 142.0).abs() < 1e-3,
            "{graphic}: {mean}"
        );
    }
}

#[test]
fn a_list_that_can_be_blank_is_rolled_by_a_line_each_time() {
    let items = dfn(&[
        "gem; id=0x0f10",
        "LOOTLIST maybe; blank; gem",
        "LOOTLIST surely; gem; 2|gem,2",
    ]);
    let npcs = dfn(&["orc; id=17; name=orc; backpack; loot=maybe,3; loot=surely,3"]);
    let exported = exported(&[
        ("dfndata/items/a.dfn", &items),
        ("dfndata/npc/a.dfn", &npcs),
    ]);
    let lines = block(&exported, NPCS, "imported_orc");
    assert_eq!(
        lines
            .iter()
            .filter(|line| **line == "loot=imported_maybe")
            .count(),
        3
    );
    assert_has(&lines, "loot=imported_surely,3");
}

#[test]
fn an_amount_that_can_be_none_or_is_too_many_to_copy_stays_what_it_is() {
    let part = |graphic, amount| json!({ "slot": "pack", "target": { "graphic": graphic }, "amount": amount });
    let parts = vec![part(101, "range(0:3)"), part(102, "range(300:400)")];
    let exported = of_json(json!({ "templates": [mobile("mule", parts)] }));
    assert!((mean_drop(&exported.back, "imported_mule", 101) - 1.5).abs() < 1e-6);
    assert_has(
        &block(&exported, ITEMS, "imported_graphic_0x0066_2"),
        "pileable=1",
    );
}

#[test]
fn gold_in_dice_is_a_line_for_each_die() {
    let gold = json!({ "slot": "pack", "target": { "graphic": 0xEED }, "amount": "dice(3d10+50)" });
    let exported = of_json(json!({ "templates": [mobile("lord", vec![gold])] }));
    let lines = block(&exported, NPCS, "imported_lord");
    assert!(
        lines.ends_with(&["gold=51 60", "gold=1 10", "gold=1 10"]),
        "{lines:?}"
    );
}

#[test]
fn blocks_of_uox3_keep_their_tags_and_need_no_base() {
    let items = dfn(&[
        "base_potion; type=19; script=5003; weight=100",
        "0x0f0c; get=base_potion; id=0x0f0c; morey=4; value=30 15",
        "SHOPLIST brews; sellitem=0x0f0c; rshopitem=0x0f0c; value=20",
    ]);
    let npcs = dfn(&["brewer; id=400; name=Bo; shopkeeper; shoplist=brews; carve=3"]);
    let exported = exported(&[
        ("dfndata/items/a.dfn", &items),
        ("dfndata/npc/a.dfn", &npcs),
    ]);
    let potion = block(&exported, ITEMS, "imported_0x0f0c");
    assert_has(
        &potion,
        "type=19; script=5003; weight=100; morey=4; value=30 15; sectionid=0x0f0c",
    );
    assert_has(
        &block(&exported, NPCS, "imported_brewer"),
        "shopkeeper; carve=3; shoplist=imported_brews",
    );
    let shop = block(&exported, SHOPS, "SHOPLIST imported_brews");
    assert_eq!(
        shop,
        [
            "sellitem=imported_0x0f0c",
            "rshopitem=imported_0x0f0c",
            "value=20"
        ]
    );
    let paths = exported.files.keys();
    assert!(paths.into_iter().all(|path| path.contains("/imported")));
}

fn with_spawner(rule: Json) -> Exported {
    let place = json!({ "facet": 1, "x": 50, "y": 60, "z": 0 });
    of_json(json!({
        "templates": [mobile("orc", vec![]), mobile("rat", vec![])],
        "spawners": [{ "guid": "", "place": place, "rule": rule }],
    }))
}

fn entry(name: &str, cap: Option<u32>) -> Json {
    json!({ "target": { "named": name }, "cap": cap })
}

#[test]
fn a_spawner_becomes_a_region_that_fills_at_once() {
    let entries = [
        entry("orc", None),
        entry("rat", None),
        entry("nobody", None),
    ];
    let exported =
        with_spawner(json!({ "pools": [{ "cap": 5, "entries": entries }], "max_delay": 90_000 }));
    let lines = block(&exported, SPAWN, "REGIONSPAWN 30000");
    assert_has(
        &lines,
        "world=1; x1=46; y2=64; maxnpcs=5; call=5; mintime=5; maxtime=255",
    );
    assert_has(&lines, "npc=10000|imported_orc; npc=10001|imported_rat");
    assert_eq!(count(&exported.report.losses, "no source defines"), 1);
}

#[test]
fn entries_whose_caps_fill_a_spawner_each_get_a_region() {
    let entries = [entry("orc", Some(1)), entry("rat", Some(3))];
    let exported = with_spawner(json!({ "pools": [{ "cap": 4, "entries": entries }] }));
    assert_has(
        &block(&exported, SPAWN, "REGIONSPAWN 30000"),
        "npc=imported_orc; maxnpcs=1",
    );
    assert_has(
        &block(&exported, SPAWN, "REGIONSPAWN 30001"),
        "npc=imported_rat; maxnpcs=3",
    );
}

#[test]
fn objects_get_the_types_that_make_them_work() {
    let decorations = "MetalChest 0x9AB (Hue=0x21)\n1 1 0\n\nStatic 0x9AB\n2 1 0\n\nMetalDoor 0x677 (Facing=EastCCW)\n3 1 0\n\n\
        LampPost1 0xB20 (Light=Circle300)\n4 1 0\n\nTeleporter 0x1BC3 (PointDest=(7, 8, -5); MapDest=Malas)\n5 1 0\n";
    let exported = exported(&[
        ("Data/Decoration/Felucca/town.cfg", decorations),
        (
            "Data/signs.cfg",
            "1 2979 6 1 0 #1016093\n1 2979 7 1 0 Mill|Inn\n",
        ),
    ]);
    let starts = exported.files[OBJECTS]
        .lines()
        .map(|line| Vec::from_iter(line.split('|').take(12)).join("|"));
    assert_eq!(
        Vec::from_iter(starts),
        [
            "3",
            "2475|#|33|1|1|1|0|0|0|2|0|0",
            "2475|#|0|0|2|1|0|0|0|2|0|0",
            "1655|#|0|12|3|1|0|0|0|2|0|0",
            "2848|#|0|0|4|1|0|0|0|2|0|29",
            "7107|#|0|89|5|1|0|0|0|2|3|0",
        ]
    );
    let Role::Teleporter(link) = &exported.back.decorations[4].object.role else {
        panic!("no teleporter")
    };
    assert_eq!((link.facet, link.point.z), (Some(FacetId(3)), -5));
    let signs = &exported.files["js/jsdata/worldtemplates/imported_signs.jsdata"];
    assert!(
        signs.contains("|1499@importedLabel$Int$1016093\n2979|Mill Inn|"),
        "{signs}"
    );
}

#[test]
fn an_add_on_becomes_its_pieces_and_itself_if_it_is_seen() {
    let add_on = |id, graphic| {
        let piece = json!({ "slot": { "component": { "x": 0, "y": 1, "z": 0 } }, "target": { "graphic": 2 } });
        let statements = [
            json!({ "set": ["graphic", { "number": graphic }] }),
            json!({ "add": piece }),
        ];
        json!({ "kind": "item", "id": id, "key": id, "statements": statements })
    };
    let placed = |id, x| json!({ "object": { "type_name": id }, "places": [[0, x, 5, 0]] });
    let exported = of_json(json!({
        "templates": [add_on("ankh", 3), add_on("oven", 1)],
        "decorations": [placed("ankh", 10), placed("oven", 20)],
    }));
    let objects = exported.back.decorations.iter();
    let objects = objects.map(|placed| (placed.object.graphic.0, placed.place.x, placed.place.y));
    assert_eq!(
        Vec::from_iter(objects),
        [(3, 10, 5), (2, 10, 6), (2, 20, 6)]
    );
}

#[test]
fn the_script_and_the_report_agree_with_the_files() {
    let exported =
        with_spawner(json!({ "pools": [{ "cap": 1, "entries": [entry("orc", None)] }] }));
    let script = &exported.files["js/commands/custom/imported.js"];
    let line = "1499=commands/custom/imported.js";
    assert!(script.contains(line) && script.contains("FIRST_REGION = 30000;"));
    assert_eq!(count(&exported.report.cautions, line), 1);
}

#[test]
fn spawners_alone_name_the_blocks_of_the_whole_export() {
    let spawn = dfn(&["REGIONSPAWN 1; npc=orc; maxnpcs=1; x1=1; y1=1; x2=5; y2=5"]);
    let npcs = dfn(&["orc; id=17; name=orc"]);
    let content = read(&[
        ("dfndata/spawn/a.dfn", &spawn),
        ("dfndata/npc/a.dfn", &npcs),
    ]);
    let only = Selection {
        only: vec![Subject::Spawners],
        ..Selection::default()
    };
    let part = Exported::part(&content, "uox3", &only);
    assert!(!part.files.contains_key(NPCS));
    assert_eq!(
        part.files[SPAWN],
        Exported::whole(&content, "uox3").files[SPAWN]
    );
}
