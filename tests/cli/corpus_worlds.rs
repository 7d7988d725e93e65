//! Worlds generated from real shards, against what their own servers placed.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use shardwright::content::{FacetId, Facets, SpawnRule};
use shardwright::terrain::{Movement, Terrain};

use crate::server_counts::server_counts;
use crate::support::{Scratch, corpus, expected_rows};

/// Some values of each record as text, sorted.
fn rows<'a>(records: impl IntoIterator<Item = &'a Value>, pointers: &[&str]) -> Vec<Vec<String>> {
    let cell = |value: Option<&Value>| {
        value.map_or(String::new(), |value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_lowercase)
        })
    };
    sorted(records.into_iter().map(|record| {
        pointers
            .iter()
            .map(|pointer| cell(record.pointer(pointer)))
            .collect()
    }))
}

fn columns(table: impl IntoIterator<Item = Vec<String>>, indexes: &[usize]) -> Vec<Vec<String>> {
    sorted(table.into_iter().map(|row| {
        indexes
            .iter()
            .map(|&index| row[index].to_lowercase())
            .collect()
    }))
}

fn sorted(rows: impl Iterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    let mut rows: Vec<_> = rows.collect();
    rows.sort();
    rows
}

fn per_facet(records: &[Value]) -> Value {
    let mut counts = BTreeMap::new();
    for record in records {
        *counts.entry(record["facet"].as_str().unwrap()).or_insert(0) += 1;
    }
    serde_json::json!(counts)
}

fn assert_counts(scratch: &Scratch, counts: &Value) {
    let step = |name| scratch.records(&["query", "--step", name]);
    let decorations = step("decorations");
    let spawners = &counts["spawners"][counts["default_era"].as_str().unwrap()];
    assert_eq!(
        per_facet(&decorations),
        counts["decoration"]["distinct_per_facet"]
    );
    for kind in ["door", "teleporter"] {
        assert_eq!(
            counts["decoration"]["distinct_per_kind"][kind],
            decorations
                .iter()
                .filter(|record| record["kind"] == kind)
                .count()
        );
    }
    assert_eq!(
        per_facet(&step("signs")),
        counts["signs"]["distinct_per_facet"]
    );
    assert_eq!(
        per_facet(&step("teleporters")),
        counts["teleporters"]["pads_in_bounds_per_facet"]
    );
    assert_eq!(per_facet(&step("spawners")), spawners["per_facet"]);
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn modernuo_gives_its_counts_and_what_runuo_placed() {
    let scratch = Scratch::with(&[]);
    scratch.ok(&["generate", &corpus("modernuo")]);
    assert_counts(&scratch, &server_counts("modernuo"));
    assert_eq!(
        scratch.ok(&["query", "--kind", "mobile", "--count"]).out,
        format!("{}\n", 57_724 + 79)
    );

    // Without the C# there are no add-on parts to collide with, and no type is unknown.
    let placed = expected_rows("runuo-decorations.tsv")
        .into_iter()
        .filter(|row| row[7].is_empty());
    let skipped = expected_rows("runuo-decorations-skipped.tsv")
        .into_iter()
        .filter(|row| row[6] != "duplicate");
    let theirs: Vec<Vec<String>> = placed.chain(skipped).collect();
    let ours = scratch.records(&["query", "--step", "decorations"]);
    assert_eq!(
        rows(&ours, &["/facet", "/x", "/y", "/z", "/props/type"]),
        columns(theirs.clone(), &[0, 1, 2, 3, 4])
    );
    let their_graphics: BTreeSet<_> = columns(theirs.clone(), &[0, 1, 2, 3, 4, 5])
        .into_iter()
        .collect();
    let add_ons: BTreeSet<String> = theirs
        .iter()
        .filter(|row| row[5] == "1")
        .map(|row| row[4].to_lowercase())
        .collect();
    for row in rows(
        &ours,
        &["/facet", "/x", "/y", "/z", "/props/type", "/graphic"],
    ) {
        assert!(
            their_graphics.contains(&row) || add_ons.contains(&row[4]) || row[5] == "0",
            "{row:?}"
        );
    }
    let signs = rows(
        &scratch.records(&["query", "--step", "signs"]),
        &["/facet", "/x", "/y", "/z", "/graphic", "/hue", "/name"],
    );
    assert_eq!(
        signs,
        columns(expected_rows("runuo-signs.tsv"), &[0, 1, 2, 3, 5, 6, 7])
    );
    assert!(scratch.ok(&["generate"]).out.contains("is up to date"));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn servuo_gives_its_counts() {
    let scratch = Scratch::with(&[]);
    scratch.ok(&["generate", &corpus("servuo")]);
    assert_counts(&scratch, &server_counts("servuo"));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn xml_and_premium_spawners_fill_to_their_capacity() {
    for source in ["servuo/Spawns", "premium"] {
        let scratch = Scratch::with(&[]);
        let steps = scratch.records(&["generate", &corpus(source)]);
        let spawners = scratch.records(&["query", "--kind", "spawner"]);
        let rules = spawners
            .iter()
            .map(|record| serde_json::from_value::<SpawnRule>(record["props"].clone()).unwrap());
        let fillable: u64 = rules
            .filter(|rule| !rule.stopped)
            .map(|rule| rule.fillable())
            .sum();
        let [added, left_out] = ["added", "left_out"].map(|key| steps[5][key].as_u64().unwrap());
        // One of ServUO's entries is a script action, which makes nothing.
        assert!(
            added > 20_000 && added + left_out == fillable && left_out <= 1,
            "{source}: {}",
            steps[5]
        );
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn ocllo_gets_the_doors_of_runuo_and_with_decoration_those_of_origin() {
    let scratch = Scratch::with(&[("empty/notes.txt", "")]);
    let client = corpus("client/ocllo");
    let doors_of = |source: &str, world: &str| {
        scratch.ok(&[
            "generate", source, "--client", &client, "--only", "doors", "--facet", "Felucca",
            "--world", world,
        ]);
        scratch.records(&["query", "--world", world])
    };
    let mut doors = doors_of("empty", "bare.db");
    let by_serial: BTreeMap<u64, Value> = doors
        .iter()
        .map(|door| (door["serial"].as_u64().unwrap(), door.clone()))
        .collect();
    for door in &mut doors {
        door["link"] = door["props"]["door_link"]
            .as_u64()
            .map(|serial| by_serial[&serial].clone())
            .into();
    }
    let pointers = [
        "/x",
        "/y",
        "/z",
        "/props/type",
        "/graphic",
        "/props/door_facing",
        "/link/x",
        "/link/y",
    ];
    assert_eq!(
        rows(&doors, &pointers),
        columns(
            expected_rows("runuo-ocllo-doors.tsv"),
            &[0, 1, 2, 3, 4, 5, 6, 7]
        )
    );
    let decorated = doors_of(&corpus("modernuo"), "decorated.db");
    assert_eq!(
        rows(&decorated, &["/x", "/y", "/z"]),
        columns(expected_rows("ocllo-origin-doors.tsv"), &[0, 1, 2])
    );
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn everyone_spawned_in_ocllo_can_stand_there_and_the_seed_decides_the_world() {
    let scratch = Scratch::with(&[]);
    let client = corpus("client/ocllo");
    let world = |file: &str, seed: &str| {
        scratch.ok(&[
            "generate",
            &corpus("modernuo"),
            "--client",
            &client,
            "--facet",
            "Felucca",
            "--world",
            file,
            "--seed",
            seed,
        ]);
        scratch.records(&["query", "--world", file, "--kind", "mobile"])
    };
    let mobiles = world("one.db", "7");
    assert_eq!(mobiles, world("two.db", "7"));
    assert_ne!(mobiles, world("three.db", "8"));

    let terrain = Terrain::open(client.as_ref(), &Facets::default()).unwrap();
    let ocllo = terrain.facet(FacetId::FELUCCA).unwrap();
    let mut inside = 0;
    for mobile in &mobiles {
        let [x, y, z] = ["x", "y", "z"].map(|axis| mobile[axis].as_i64().unwrap() as i32);
        if let Some(heights) = ocllo.footings(x, y, Movement::Land, &[]) {
            assert!(
                heights.contains(&z) && z <= ocllo.ground(x, y).unwrap().max(0) + 10,
                "{mobile}"
            );
            inside += 1;
        }
    }
    assert!(inside > 100, "{inside}");
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn uox3_fills_with_its_own_creatures_equipped() {
    let scratch = Scratch::with(&[]);
    scratch.ok(&[
        "generate",
        &corpus("uox3"),
        "--facet",
        "Felucca",
        "--area",
        "1400,1500,1700,1750",
    ]);
    let entities = scratch.records(&["query", "--step", "spawn"]);
    let wearers: BTreeSet<u64> = entities
        .iter()
        .filter(|record| record["props"]["worn"] == true)
        .map(|record| record["parent"].as_u64().unwrap())
        .collect();
    let humans: Vec<&Value> = entities
        .iter()
        .filter(|record| record["body"] == 400 && record["template"] != "generic_npc")
        .collect();
    assert!(
        humans.len() > 20
            && humans
                .iter()
                .all(|record| wearers.contains(&record["serial"].as_u64().unwrap()))
    );
}
