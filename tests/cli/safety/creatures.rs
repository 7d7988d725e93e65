//! A creature that nobody has touched follows its template, and any other stays as it is.

use std::collections::BTreeSet;

use serde_json::json;

use super::shard::{DENS, assert_same, assert_says, den, format_1};
use super::world::{Entity, World};
use crate::support::Scratch;

const BEASTS: &str = "lore/templates/mobiles/beasts.json";
const BOARS: &str = "lore/templates/mobiles/boars.json";
const GEAR: &str = "lore/templates/items/gear.json";
const BOAR: &str = r#"[{"type": "mobile", "id": "boar", "base_mobile": "beast", "body": 290,
  "lootTables": ["remains"], "fixedEquipment": [{"itemTemplateId": "collar", "layer": "Neck"}]}]"#;

/// Four boars with collars, which have the serials 1 to 4. Their templates are a source of their
/// own.
fn sty() -> Scratch {
    let scratch = Scratch::with(&[
        (DENS, &den(700, 4)),
        (BOARS, BOAR),
        (
            BEASTS,
            r#"[{"type": "mobile", "id": "beast", "body": 1, "strength": 61}]"#,
        ),
        (
            GEAR,
            r#"[{"type": "item", "id": "collar", "itemId": 4231},
                {"type": "item", "id": "tusk", "itemId": 3966}]"#,
        ),
        (
            "lore/templates/loot/remains.json",
            r#"[{"type": "loot", "id": "remains", "entries": [{"itemTemplateId": "tusk"}]}]"#,
        ),
    ]);
    scratch.ok(&["generate", "shard", "lore"]);
    scratch
}

/// The serials of the mobiles that have this body.
fn with_body(world: &World, body: u64) -> Vec<u64> {
    let mobiles = world.all("mobile").into_iter();
    let matching = mobiles.filter(|mobile| mobile.0["body"] == body);
    matching.map(Entity::serial).collect()
}

fn belongings(world: &World, owner: u64) -> Vec<&Entity> {
    let entities = world.entities();
    entities.filter(|item| item.0["parent"] == owner).collect()
}

/// Regenerates. A dry run before it must name just the mobiles that change, and a run after it must
/// find nothing to do.
#[track_caller]
fn regenerate(scratch: &Scratch) -> World {
    let before = scratch.world();
    let foretold = scratch.records(&["generate", "--dry-run"]);
    assert_eq!(scratch.world(), before);
    scratch.ok(&["generate"]);
    let after = scratch.world();

    let named: BTreeSet<u64> = foretold
        .iter()
        .filter(|change| change["kind"] == "mobile")
        .filter_map(|change| change["serial"].as_u64())
        .collect();
    let changed: BTreeSet<u64> = after
        .all("mobile")
        .into_iter()
        .map(Entity::serial)
        .filter(|&serial| {
            before.get(serial) != after.get(serial)
                || belongings(&before, serial) != belongings(&after, serial)
        })
        .collect();
    assert_eq!(named, changed, "{foretold:#?}");

    assert_says(&scratch.ok(&["generate"]).out, "is up to date");
    assert_eq!(scratch.world(), after);
    after
}

#[test]
fn an_untouched_creature_follows_its_template_under_its_serial_and_in_its_place() {
    let scratch = sty();
    let before = scratch.world();
    scratch.replace(BOARS, "290", "291");
    let after = regenerate(&scratch);
    assert_eq!(with_body(&after, 291), [1, 2, 3, 4]);
    assert_same(&before.without(&["body"]), &after.without(&["body"]));
}

#[test]
fn it_follows_its_base_and_the_templates_of_its_gear() {
    let scratch = sty();
    scratch.replace(BEASTS, "61", "75");
    let world = regenerate(&scratch);
    assert_eq!(world.get(3).unwrap().0["props"]["str"], 75);

    scratch.replace(GEAR, "4231", "4232");
    let world = regenerate(&scratch);
    assert_eq!(belongings(&world, 3)[0].0["graphic"], 4232);
}

#[test]
fn an_edit_that_means_nothing_to_it_changes_nothing() {
    let scratch = sty();
    let before = scratch.world();
    scratch.write(BOARS, format!("// Pigs\n\n{BOAR}"));
    scratch.rename(BOARS, "lore/templates/mobiles/pigs.json");
    scratch.replace(BEASTS, "}]", r#"}, {"type": "mobile", "id": "elk"}]"#);
    assert_eq!(regenerate(&scratch), before);
}

#[test]
fn it_follows_a_list_that_its_template_uses_and_stays_what_a_list_picked() {
    const NPCS: &str = "shard/dfndata/npc/geese.dfn";
    let scratch = Scratch::with(&[
        (
            NPCS,
            "[goose]\n{\nid=6\nnamelist=1\n}\n[duck]\n{\nid=7\n}\n\
             [RANDOMNAME 1]\n{\nGerda\n}\n[NPCLIST pond]\n{\ngoose\n}\n",
        ),
        (
            "shard/dfndata/spawn/pond.dfn",
            "[REGIONSPAWN 1]\n{\nnpclist=pond\nmaxnpcs=2\nx1=10\ny1=10\nx2=20\ny2=20\nworld=0\n}\n",
        ),
    ]);
    scratch.ok(&["generate", "shard"]);
    scratch.replace(NPCS, "Gerda", "Greta");
    let renamed = regenerate(&scratch);
    assert_eq!(renamed.get(2).unwrap().text("name"), "Greta");

    scratch.replace(NPCS, "{\ngoose\n", "{\nduck\ngoose\n");
    assert_same(&renamed, &regenerate(&scratch));
}

#[test]
fn a_stand_in_becomes_the_real_creature_unless_it_was_touched() {
    let scratch = Scratch::with(&[(DENS, &den(700, 3))]);
    scratch.ok(&["generate", "shard"]);
    scratch.console("lua mobile.get(2):move(0) or mobile.get(2):move(4)");
    let before = scratch.world();
    scratch.write(
        "shard/templates/mobiles/boar.json",
        r#"[{"type": "mobile", "id": "boar", "body": 290}]"#,
    );
    let after = regenerate(&scratch);
    assert_eq!(with_body(&after, 290), [1, 3]);
    assert_eq!(after.get(2), before.get(2));

    scratch.ok(&["undo"]);
    assert_same(&before, &scratch.world());
    scratch.replace("shard/templates/mobiles/boar.json", "290", "291");
    assert_eq!(with_body(&regenerate(&scratch), 291), [1, 3]);
}

#[test]
fn one_that_was_moved_robbed_hurt_or_given_something_stays() {
    let scratch = sty();
    scratch.write(DENS, den(700, 5));
    scratch.ok(&["generate"]);
    let collar = belongings(&scratch.world(), 2)[0].serial();
    scratch.console(&format!(
        "lua mobile.get(1):move(0) or mobile.get(1):move(4)\n\
         player Bo Felucca 9 9\ngive Bo {collar}\nadd tusk Felucca 9 9"
    ));
    // The console can neither wound nor make a gift, so this does what a server would.
    scratch.sql(
        "UPDATE entities SET props = json_set(props, '$.hits', 3) WHERE serial = 3;
         UPDATE entities SET parent = 4, held = 1 WHERE template = 'tusk'",
    );
    let before = scratch.world();
    scratch.replace(BOARS, "290", "291");
    let after = regenerate(&scratch);
    assert_eq!(with_body(&after, 291), [5]);
    assert_same(&before.without(&["body"]), &after.without(&["body"]));
}

#[test]
fn a_walk_of_its_own_is_no_touch() {
    let scratch = sty();
    scratch.write(
        "lore/scripts/ai/rooting.lua",
        "rooting = {}\nfunction rooting.brain_loop(id) mobile.get(id):move(0) end",
    );
    scratch.replace(BOARS, "290", r#"290, "brain": "rooting""#);
    let before = regenerate(&scratch);
    scratch.console("player Bo Felucca 700 810\nwait 3s");
    let tiles = |world: &World| Vec::from_iter(world.all("mobile").into_iter().map(Entity::tile));
    let walked = tiles(&scratch.world());
    assert_ne!(walked, tiles(&before));

    scratch.replace(BOARS, "290", "291");
    let after = regenerate(&scratch);
    assert_eq!(with_body(&after, 291), [1, 2, 3, 4]);
    assert_eq!(tiles(&after), walked);
}

#[test]
fn one_that_was_added_by_hand_follows_too() {
    let scratch = sty();
    scratch.console("add boar Felucca 9 9");
    scratch.replace(BOARS, "290", "291");
    assert_eq!(with_body(&regenerate(&scratch), 291), [1, 2, 3, 4, 5]);
}

#[test]
fn a_broken_template_file_holds_every_creature_until_it_is_mended() {
    for (file, whole, broken) in [
        (BEASTS, "}]", ""),
        (BEASTS, "61", "\"6l\""),
        (BEASTS, "strength", "strenght"),
        (GEAR, "4231}", "4231"),
        (BOARS, "\"beast\"", "\"baest\""),
    ] {
        let scratch = sty();
        let before = scratch.world();
        scratch.replace(BOARS, "290", "291");
        let mended = std::fs::read(scratch.path(file)).unwrap();
        scratch.replace(file, whole, broken);
        let ran = scratch.run(&["generate"]);
        assert_eq!(before.differences(&scratch.world()), "", "{broken} {ran:?}");
        assert_says(&(ran.out + &ran.err), "4 ");

        scratch.write(file, mended);
        assert_eq!(with_body(&regenerate(&scratch), 291), [1, 2, 3, 4]);
    }
}

#[test]
fn a_missing_source_holds_every_creature() {
    let scratch = sty();
    scratch.write(
        "patch/templates/mobiles/boars.json",
        BOAR.replace("290", "291"),
    );
    scratch.ok(&["generate", "shard", "lore", "patch"]);
    let before = scratch.world();
    assert_eq!(with_body(&before, 291), [1, 2, 3, 4]);
    scratch.rename("patch", "unmounted");
    assert_says(&scratch.run(&["generate"]).err, "patch is missing");
    assert_same(&before, &scratch.world());
}

#[test]
fn a_creature_outlives_its_template() {
    let scratch = sty();
    let before = scratch.world();
    scratch.delete(BOARS);
    assert_same(&before, &regenerate(&scratch));
}

#[test]
fn undo_restores_a_creature_with_its_belongings_and_it_follows_again() {
    let scratch = sty();
    let before = scratch.world();
    scratch.write(BOARS, r#"[{"type": "mobile", "id": "boar", "body": 291}]"#);
    let after = regenerate(&scratch);
    assert!(belongings(&after, 1).is_empty());
    scratch.ok(&["undo"]);
    assert_same(&before, &scratch.world());
    assert_same(&after, &regenerate(&scratch));
}

#[test]
fn its_loot_and_gear_can_be_given_to_a_player_who_keeps_them() {
    let scratch = sty();
    scratch.replace(BOARS, "290", "291");
    regenerate(&scratch);
    scratch.console("kill 1\nplayer Bo Felucca 9 9");
    let world = scratch.world();
    let corpse = world
        .entities()
        .find(|item| item.0["props"]["corpse_of"] == 1);
    for item in belongings(&world, corpse.unwrap().serial()) {
        scratch.console(&format!("give Bo {}", item.serial()));
    }
    scratch.delete(DENS);
    scratch.ok(&["generate"]);
    let world = scratch.world();
    let carried = belongings(&world, world.all("player")[0].serial());
    let templates: Vec<&str> = carried.iter().map(|item| item.text("template")).collect();
    assert_eq!(templates, ["collar", "tusk"]);
}

#[test]
fn creatures_of_format_1_stay_as_they_are_until_their_template_is_edited() {
    let scratch = format_1();
    let before = scratch.world();
    scratch.ok(&["generate"]);
    let migrated = scratch.world();
    for mobile in before.all("mobile") {
        let serial = mobile.serial();
        assert_eq!(migrated.get(serial), Some(mobile));
        assert_eq!(belongings(&migrated, serial), belongings(&before, serial));
    }
    assert_eq!(regenerate(&scratch), migrated);

    scratch.replace("moongate_data/templates/mobiles/guard.json", "400", "401");
    let after = regenerate(&scratch);
    assert_eq!(with_body(&after, 401), [1, 3, 6]);
    assert_eq!(after.get(4), before.get(4));
}

/// The bytes of a world with a region of this many rectangles, and a tenth as many spawners in it.
fn size_with_region(rectangles: u64) -> u64 {
    let area: Vec<_> = (0..rectangles)
        .map(|x| json!({"x1": x, "y1": 40, "x2": x + 1, "y2": 42}))
        .collect();
    let regions = json!([{"Map": "Felucca", "Name": "Hedge", "Area": area}]);
    let spawners = (0..rectangles / 10).map(|x| {
        json!({"map": "Felucca", "location": [x, 0, 0], "region": "Hedge",
            "entries": [{"name": "boar"}]})
    });
    let scratch = Scratch::with(&[
        ("shard/Data/regions.json", &regions.to_string()),
        (DENS, &serde_json::Value::from_iter(spawners).to_string()),
    ]);
    scratch.ok(&["generate", "shard"]);
    let size = scratch.path("world.db").metadata().unwrap().len();

    let boars = scratch.records(&["query", "--kind", "mobile"]);
    assert_eq!(boars.len() as u64, rectangles / 10);
    assert!(boars.iter().all(|boar| boar["y"] == 40 || boar["y"] == 41));
    size
}

#[test]
fn ten_times_the_region_and_its_spawners_take_no_more_than_ten_times_the_disk() {
    assert!(size_with_region(4000) <= 10 * size_with_region(400));
}
