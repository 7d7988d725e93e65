use serde_json::json;

use super::{faults, faults_with, one_a_line, places, spawner, text};
use crate::support::Scratch;

#[test]
fn the_numbers_of_a_spawner_must_add_up() {
    let flock = |count: u32, range: u32| json!({ "location": [10 + range, 900, 0], "count": count, "homeRange": range, "entries": [{ "name": "Hen", "maxCount": count }] });
    let changes = [
        flock(20, 0),
        flock(900, 30),
        flock(900, 1),
        json!({ "count": 0 }),
        json!({ "location": [3, 3, 0], "entries": [] }),
        json!({ "location": [4, 4, 0], "count": 3 }),
        json!({ "location": [5, 5, 0], "entries": [{ "name": "Hen" }, { "name": "Fox", "probability": 0 }] }),
        json!({ "location": [7, 7, 0], "minDelay": "00:10:00", "maxDelay": "00:05:00" }),
    ];
    let found = faults(&[(
        "Data/Spawns/a.json",
        &one_a_line(changes.map(|change| spawner("Hen", change))),
    )]);
    let expected = [
        "a.json:3 spawner-crowded",
        "a.json:4 spawner-never-spawns",
        "a.json:5 spawner-never-spawns",
        "a.json:6 spawner-cannot-fill",
        "a.json:7 zero-weight",
        "a.json:8 reversed-range",
    ];
    assert_eq!(places(&found), expected);
    assert!(text(&found[0], "message").ends_with("a count of 900 for an area of 9 tiles"));
    assert!(text(&found[0], "hint").starts_with("the y coordinate"));
}

#[test]
fn a_repeated_guid_names_both_spawners() {
    let at = |x| {
        spawner(
            "Hen",
            json!({ "guid": "00000000-0000-4000-8000-000000000001", "location": [x, 1, 0] }),
        )
    };
    let found = faults(&[("Data/Spawns/a.json", &one_a_line([1, 2].map(at)))]);
    assert_eq!(places(&found), ["a.json:2 spawner-duplicate-guid"]);
    assert_eq!(found[0]["related"][0]["line"], 1);
}

#[test]
fn tables_need_entries_with_weight() {
    let items = "[pot]\n{\nid=1\nlodamage=9\nhidamage=2\n}\n[LOOTLIST none]\n{\n}\n[LOOTLIST some]\n{\n0|pot\n1|blank\n}";
    let found = faults(&[("dfndata/items/i.dfn", items)]);
    assert_eq!(
        places(&found),
        [
            "i.dfn:5 reversed-range",
            "i.dfn:7 empty-table",
            "i.dfn:12 zero-weight"
        ]
    );
}

#[test]
fn what_is_spawned_needs_a_body_in_the_era() {
    let npcs =
        "[stoat]\n{\nGETAOS=stoat_aos\n}\n[stoat_aos]\n{\nID=9\n}\n[only_a_base]\n{\nSTR=5\n}";
    let region = "[REGIONSPAWN 1]\n{\nNPC=stoat\nMAXNPCS=1\nX1=1\nY1=1\nX2=2\nY2=2\n}";
    let scratch = Scratch::with(&[("dfndata/npc/n.dfn", npcs), ("dfndata/spawn/s.dfn", region)]);
    assert!(faults_with(&scratch, &["--era", "aos"]).is_empty());
    let found = faults_with(&scratch, &["--era", "t2a"]);
    assert_eq!(places(&found), ["n.dfn:1 missing-graphic"]);
    assert!(text(&found[0], "message").contains("no body in era t2a"));
    assert_eq!(found[0]["related"][0]["line"], 3);
}
