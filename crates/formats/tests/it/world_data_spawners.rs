//! The spawners of a ModernUO `Data` folder.

use shardwright_content::{Bounds, Era, FacetId, Rect, SpawnArea, SpawnRule, Trigger};
use shardwright_formats::ReadOptions;

use crate::support::{lines_and_codes, read, read_with};

const SPAWNS: &str = "Data/Spawns/shared/felucca/Town.json";

fn rule(fields: &str) -> SpawnRule {
    let content = read(&[(
        SPAWNS,
        &format!(r#"[{{"location": [100, 200, 0], {fields}}}]"#),
    )]);
    assert_eq!(lines_and_codes(&content), []);
    content.spawners[0].rule.clone()
}

#[test]
fn every_spelling_of_spawn_bounds_is_the_same_area() {
    for bounds in [
        r#"{"start": {"x": 1, "y": 2, "z": 3}, "end": {"x": 5, "y": 7, "z": 9}}"#,
        r#"{"x1": 1, "y1": 2, "z1": 3, "x2": 5, "y2": 7, "z2": 9}"#,
        r#"{"x": 1, "y": 2, "z": 3, "w": 4, "height": 5, "d": 6}"#,
        "[1, 2, 3, 4, 5, 6]",
    ] {
        let area = SpawnArea::within(Bounds {
            rect: Rect::between(1, 2, 4, 6),
            heights: Some((3, 8)),
        });
        assert_eq!(
            rule(&format!(r#""homeRange": 9, "spawnBounds": {bounds}"#)).area,
            area
        );
    }
    assert_eq!(
        rule(r#""spawnBounds": {"x": 1, "y": 2, "w": 1, "h": 1}"#).area,
        SpawnArea::within(Rect::around(1, 2, 0))
    );
}

#[test]
fn spawner_fields_have_the_servers_meanings() {
    let read = rule(
        r#""type": "ProximitySpawner", "homeRange": 7, "minDelay": "05:00", "maxDelay": "1.00:00:00.5",
        "walkingRange": -1, "count": "0x10", /* note */ "entries": [{"name": "Orc",},]"#,
    );
    assert_eq!(
        (read.trigger, read.min_delay, read.max_delay),
        (Trigger::Proximity(7), 18_000, 86_401)
    );
    assert_eq!(
        (read.walking_range, read.capacity(), read.fillable()),
        (None, 16, 1)
    );
    assert_eq!(
        rule(r#""$type": "RegionSpawner", "region": "Farm""#).area,
        SpawnArea::Region("Farm".into())
    );
}

#[test]
fn every_spawner_ends_up_with_a_guid_of_its_own() {
    let text = r#"[
        {"guid": "AA", "name": "first", "location": [1, 1, 0]},
        {"guid": "aa", "name": "copy", "location": [1, 1, 0]},
        {"guid": "aa", "name": "moved", "location": [2, 1, 0]},
        {"name": "bare", "location": [3, 1, 0]},
        {"name": "twin", "location": [3, 1, 0]}
    ]"#;
    let content = read(&[(SPAWNS, text)]);
    let names: Vec<_> = content
        .spawners
        .iter()
        .map(|spawner| spawner.rule.name.as_str())
        .collect();
    assert_eq!(names, ["copy", "moved", "bare", "twin"]);
    let guids: std::collections::BTreeSet<_> = content
        .spawners
        .iter()
        .map(|spawner| &spawner.guid)
        .collect();
    assert_eq!((guids.len(), content.spawners[0].guid.as_str()), (4, "aa"));
    assert_eq!(
        lines_and_codes(&content),
        [(3, "spawner-duplicate-guid"), (4, "spawner-duplicate-guid")]
    );
}

#[test]
fn one_era_loads_after_the_shared_spawners() {
    let spawner = |name| format!(r#"[{{"guid": "a", "name": "{name}", "location": [1, 1, 0]}}]"#);
    let texts = ["post-uoml", "shared", "uoml"]
        .map(|era| (format!("Spawns/{era}/malas/a.json"), spawner(era)));
    let files: Vec<_> = texts
        .iter()
        .map(|(path, text)| (path.as_str(), text.as_str()))
        .collect();
    for (era, name) in [
        (None, "post-uoml"),
        (Some(Era::Ml), "uoml"),
        (Some(Era::Sa), "post-uoml"),
    ] {
        let content = read_with(
            &files,
            &ReadOptions {
                era,
                ..ReadOptions::default()
            },
        );
        let spawners: Vec<_> = content
            .spawners
            .iter()
            .map(|spawner| (spawner.rule.name.as_str(), spawner.place.facet))
            .collect();
        assert_eq!(spawners, [(name, FacetId::MALAS)]);
    }
}
