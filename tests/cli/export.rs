//! `export`: the folder, the selection, the loss report, and real shards through every target.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use shardwright::content::{Graphic, Hue, Rect};
use shardwright::terrain::{ClientBuilder, Static, TileFlags};

use crate::support::{Scratch, corpus};

const SIGNS: &str = "1 2979 10 20 0 Bakery\n2 2979 30 40 0 Bank\n";

fn shard() -> Scratch {
    Scratch::with(&[
        ("shard/Data/signs.cfg", SIGNS),
        (
            "shard/Data/Decoration/Felucca/inn.cfg",
            "Static 1\n10 20 0\n",
        ),
    ])
}

fn export<'a>(target: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["export", "shard", "--to", target, "--out", "out"], more].concat()
}

/// Every file and folder below a folder, hidden ones too, with each file's text.
fn tree(root: &Path) -> BTreeMap<String, Option<String>> {
    let mut found = BTreeMap::new();
    for entry in root.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(
                tree(&entry.path())
                    .into_iter()
                    .map(|(path, text)| (format!("{name}/{path}"), text)),
            );
        }
        found.insert(name, fs::read_to_string(entry.path()).ok());
    }
    found
}

fn of_kind(records: &[Value], kind: &str) -> Vec<Value> {
    records
        .iter()
        .filter(|record| record["kind"] == kind)
        .cloned()
        .collect()
}

#[test]
fn an_export_replaces_and_removes_only_its_own_files() {
    let scratch = shard();
    scratch.write("out/notes.txt", "mine");
    scratch.ok(&export("modernuo", &[]));
    let first = tree(&scratch.path("out"));
    assert_eq!(first["Data/signs.cfg"].as_deref(), Some(SIGNS));
    scratch.ok(&export("modernuo", &[]));
    assert_eq!(tree(&scratch.path("out")), first);

    scratch.write("out/Data/signs.cfg", SIGNS.replace('\n', "\r\n"));
    scratch.write("shard/Data/signs.cfg", "1 2979 10 20 0 Inn\n");
    fs::remove_dir_all(scratch.path("shard/Data/Decoration")).unwrap();
    assert!(
        scratch
            .ok(&export("modernuo", &[]))
            .out
            .contains("Removed 1 file")
    );
    let second = tree(&scratch.path("out"));
    assert_eq!(
        Vec::from_iter(second.keys().filter(|path| !path.starts_with("Scripts"))),
        [
            ".shardwright-export",
            "Data",
            "Data/doorways.txt",
            "Data/signs.cfg",
            "export-report.txt",
            "notes.txt"
        ]
    );
    assert_eq!(
        second["Data/signs.cfg"].as_deref(),
        Some("1 2979 10 20 0 Inn\n")
    );
}

#[test]
fn a_foreign_or_edited_file_needs_force() {
    let scratch = shard();
    for _ in ["foreign", "edited"] {
        scratch.write("out/Data/signs.cfg", "1 1 1 1 1 Mine\n");
        let before = tree(&scratch.path("out"));
        let refused = scratch.run(&export("servuo", &[]));
        assert!(
            refused.code == 2
                && refused.err.contains("signs.cfg")
                && refused.err.contains("--force"),
            "{refused:?}"
        );
        assert_eq!(tree(&scratch.path("out")), before);
        scratch.ok(&export("servuo", &["--force"]));
        assert_eq!(
            fs::read_to_string(scratch.path("out/Data/signs.cfg")).unwrap(),
            SIGNS
        );
    }
}

#[test]
fn nothing_is_written_into_a_source_even_by_force() {
    let scratch = shard();
    let before = tree(&scratch.path(""));
    for (source, out) in [
        ("shard", "shard"),
        ("shard", "new/../shard/deep/out"),
        ("shard/Data", "shard"),
    ] {
        let refused = scratch.run(&[
            "export", source, "--to", "modernuo", "--out", out, "--force",
        ]);
        assert!(
            refused.code == 2 && refused.err.contains("lies in the source"),
            "{refused:?}"
        );
        assert_eq!(tree(&scratch.path("")), before);
    }
}

#[test]
fn a_failed_export_leaves_the_folder_as_it_was() {
    let scratch = shard();
    scratch.ok(&export("modernuo", &["--only", "decorations"]));
    scratch.write(
        "shard/Data/Decoration/Felucca/inn.cfg",
        "Static 2\n10 20 0\n",
    );
    scratch.write("out/Data/signs.cfg/in the way", "");
    let before = tree(&scratch.path("out"));
    let failed = scratch.run(&export("modernuo", &["--force"]));
    assert!(
        failed.code == 1 && failed.err.contains("signs.cfg"),
        "{failed:?}"
    );
    assert_eq!(tree(&scratch.path("out")), before);
}

#[test]
fn a_manifest_cannot_name_a_file_outside_the_folder() {
    let scratch = shard();
    scratch.ok(&export("modernuo", &[]));
    scratch.write("signs.cfg", SIGNS);
    let manifest = fs::read_to_string(scratch.path("out/.shardwright-export")).unwrap();
    scratch.write(
        "out/.shardwright-export",
        manifest.replace("Data/signs.cfg", "../signs.cfg"),
    );
    scratch.ok(&export("modernuo", &[]));
    assert!(scratch.path("signs.cfg").exists());
}

#[test]
fn facet_area_and_only_select_a_part() {
    let counts = |more: &[&str]| {
        let verified = of_kind(&shard().records(&export("moongate-json", more)), "verified");
        verified
            .iter()
            .map(|line| format!("{} {}", line["count"], line["subject"].as_str().unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(counts(&["--facet", "trammel"]), ["1 signs"]);
    assert_eq!(
        counts(&["--area", "0,0,10,20"]),
        ["1 decorations", "1 signs"]
    );
    assert_eq!(counts(&["--only", "signs,spawners"]), ["2 signs"]);
    assert_eq!(
        shard().run(&export("modernuo", &["--facet", "Mars"])).code,
        2
    );
}

#[test]
fn random_arguments_are_kept_for_servuo_and_named_for_modernuo() {
    let spawns = "<Spawns><Points><Map>Felucca</Map><CentreX>9</CentreX><CentreY>9</CentreY><CentreZ>0</CentreZ>
        <IsRunning>True</IsRunning>
        <Objects2>Wisp,{RND,1,5}:MX=1:OBJ=Wisp,2,{RND,3,4}:MX=1</Objects2></Points></Spawns>";
    let scratch = Scratch::with(&[("shard/Spawns/a.xml", spawns)]);
    assert!(
        scratch
            .ok(&export("servuo", &[]))
            .out
            .contains("nothing is lost")
    );
    let written = fs::read_to_string(scratch.path("out/Spawns/felucca.xml")).unwrap();
    assert!(
        written.contains("<Objects2>Wisp,{RND,1,5}:MX=1:OBJ=Wisp,2,{RND,3,4}:MX=1</Objects2>"),
        "{written}"
    );

    let losses = of_kind(&scratch.records(&export("modernuo", &[])), "loss");
    assert_eq!(
        (losses.len(), &losses[0]["count"], &losses[0]["line"]),
        (1, &json!(2), &json!(3))
    );
    assert!(losses[0]["what"].as_str().unwrap().contains("{RND"));
}

#[test]
fn the_report_names_what_never_reached_the_export_and_its_file_says_where() {
    let scratch = shard();
    scratch.write(
        "shard/Data/signs.cfg",
        b"1 2979 1 1 0 M\xfchle\n1 2979 1x 2 0 Inn\n",
    );
    scratch.write(
        "shard/Data/Decoration/RuinedMaginciaFel/a.cfg",
        "Static 5\n1 1 0\n",
    );
    let summary = scratch.run(&export("servuo", &[])).out;
    let details = fs::read_to_string(scratch.path("out/export-report.txt")).unwrap();
    for named in ["2  signs: left out", "1  texts: garbled", "`ruins` is off"] {
        assert!(
            summary.contains(named) && details.contains(named),
            "{summary}{details}"
        );
    }
    assert!(!summary.contains("nothing is lost") && details.contains("signs.cfg:2"));

    // The file is that of the last export, even of a part, and is no content.
    scratch.run(&export("servuo", &["--only", "decorations"]));
    let details = fs::read_to_string(scratch.path("out/export-report.txt")).unwrap();
    assert!(details.contains("  1  decorations\n\n"), "{details}");
    assert!(
        !scratch
            .run(&["check", "out", "--all"])
            .out
            .contains("export-report")
    );
}

#[test]
fn modernuo_spawns_on_the_lowest_floor_and_an_export_keeps_creatures_upstairs() {
    let loft = "<Spawns><Points><Map>Felucca</Map><X>19</X><Y>19</Y><Width>2</Width><Height>2</Height>
        <CentreX>20</CentreX><CentreY>20</CentreY><CentreZ>20</CentreZ><Range>1</Range><MaxCount>2</MaxCount>
        <IsRunning>True</IsRunning><Objects2>Weaver:MX=2</Objects2></Points></Spawns>";
    let scratch = Scratch::with(&[("shard/Spawns/loft.xml", loft)]);
    let mut client = ClientBuilder::new(Rect::between(0, 0, 63, 63));
    let boards = Graphic(0x500);
    client.define_item(boards, "boards", TileFlags::SURFACE, 0);
    for x in 15..25 {
        for y in 15..25 {
            client.map(0).add_static(Static {
                graphic: boards,
                x,
                y,
                z: 20,
                hue: Hue::NONE,
            });
        }
    }
    client.write(&scratch.path("client")).unwrap();
    let heights = |world: &str| {
        scratch.ok(&["generate", "out", "--client", "client", "--world", world]);
        let entities = scratch.records(&["query", "--world", world]);
        let mobiles = of_kind(&entities, "mobile");
        Value::from_iter(mobiles.iter().map(|mobile| mobile["z"].clone()))
    };
    scratch.ok(&export("modernuo", &[]));
    assert_eq!(heights("guessed.db"), json!([0, 0]));
    scratch.ok(&export("modernuo", &["--client", "client"]));
    assert_eq!(heights("known.db"), json!([20, 20]));
}

#[test]
fn the_sample_rolls_the_same_after_moongate_json() {
    let scratch = Scratch::with(&[]);
    assert!(
        scratch
            .ok(&[
                "export",
                "--sample",
                "--to",
                "moongate-json",
                "--out",
                "out"
            ])
            .out
            .contains("nothing is lost")
    );
    for mobile in scratch.records(&["list", "mobiles", "--sample"]) {
        let roll = |source| {
            let arguments = [
                "roll",
                mobile["id"].as_str().unwrap(),
                source,
                "--kind",
                "mobile",
                "--seed",
                "7",
            ];
            scratch.records(&arguments)
        };
        assert_eq!(roll("out"), roll("--sample"));
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn every_corpus_exports_to_every_target_and_verifies() {
    for source in [
        "modernuo",
        "servuo",
        "moongate",
        "uox3",
        "origin/original",
        "origin/corrected",
        "premium",
    ] {
        for target in ["moongate", "moongate-json", "modernuo", "servuo"] {
            let report = Scratch::with(&[]).records(&[
                "export",
                &corpus(source),
                "--to",
                target,
                "--out",
                "out",
            ]);
            assert!(!report.is_empty(), "{source} {target}");
            assert!(
                target != "moongate-json" || of_kind(&report, "loss").is_empty(),
                "{source}"
            );
        }
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn modernuo_through_moongate_json_and_back_generates_the_same_world() {
    let scratch = Scratch::with(&[]);
    let original = corpus("modernuo/Data");
    scratch.ok(&[
        "export",
        &original,
        "--to",
        "moongate-json",
        "--out",
        "json",
    ]);
    scratch.ok(&["export", "json", "--to", "modernuo", "--out", "back"]);
    scratch.ok(&["export", &original, "--to", "modernuo", "--out", "direct"]);
    let world = |source: &str, file: &str| {
        scratch.ok(&["generate", source, "--world", file, "--seed", "1"]);
        let entities = scratch.records(&["query", "--world", file]);
        // Serials follow the order of the files, so an entity is named by its place instead.
        let place = |entity: &Value| {
            (
                entity["serial"].to_string(),
                json!([entity["facet"], entity["x"], entity["y"], entity["z"]]),
            )
        };
        let places: BTreeMap<String, Value> = entities.iter().map(place).collect();
        let described = entities.into_iter().map(|mut entity| {
            for link in ["/parent", "/spawner", "/props/door_link"] {
                if let Some(serial) = entity.pointer_mut(link) {
                    *serial = places[&serial.to_string()].clone();
                }
            }
            entity
                .as_object_mut()
                .unwrap()
                .retain(|key, _| !matches!(key.as_str(), "serial" | "source" | "file" | "line"));
            entity.to_string()
        });
        let mut described: Vec<String> = described.collect();
        described.sort();
        described
    };
    let before = world("direct", "direct.db");
    let after = world("back", "back.db");

    // Any export for ModernUO moves the spawners that share a tile, and nothing else.
    let stock = world(&original, "original.db");
    assert_eq!(stock.len(), after.len());
    let changed = stock
        .iter()
        .filter(|entity| after.binary_search(entity).is_err());
    let changed = changed.map(|entity| serde_json::from_str::<Value>(entity).unwrap());
    let moved = Vec::from_iter(changed.filter(|entity| entity["step"] != "spawn"));
    assert!(moved.iter().all(|entity| entity["kind"] == "spawner"));
    assert!((300..400).contains(&moved.len()), "{}", moved.len());
    assert!(
        before.len() > 100_000 && before.len() == after.len(),
        "{} {}",
        before.len(),
        after.len()
    );
    assert_eq!(
        before
            .iter()
            .zip(&after)
            .find(|(before, after)| before != after),
        None
    );
}
