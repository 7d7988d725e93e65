//! The exports of `cases/export`, beside the corpus. Those of Moongate's `z` are in `moongate`.

use std::fs;

use serde_json::Value;
use shardwright::content::{Graphic, Hue, Rect};
use shardwright::terrain::{ClientBuilder, Land, Static, TileFlags};

use crate::support::{Scratch, corpus, files_under};

fn case(name: &str) -> String {
    corpus(&format!("../cases/export/{name}"))
}

/// Exports a source into `out`, and gives the report.
fn export(scratch: &Scratch, source: &str, target: &str, more: &[&str]) -> String {
    let _ = fs::remove_dir_all(scratch.path("out"));
    let command = [&["export", source, "--to", target, "--out", "out"], more].concat();
    scratch.ok(&command).out
}

/// The text of all files of an export that are under a path.
fn text_under(scratch: &Scratch, path: &str) -> String {
    let files = files_under(&scratch.path("out").join(path)).into_iter();
    files
        .map(|file| fs::read_to_string(file).unwrap())
        .collect()
}

/// A folder with a client around 1000, 1000, whose land is at one height and may have a floor.
fn with_client(land: i8, floor: Option<i8>) -> Scratch {
    let area = Rect::between(992, 992, 1015, 1015);
    let mut client = ClientBuilder::new(area);
    client.define_item(Graphic(0x500), "boards", TileFlags::SURFACE, 0);
    for x in area.x1..=area.x2 {
        for y in area.y1..=area.y2 {
            client.map(0).set_land(x, y, Land { id: 3, z: land });
            if let Some(z) = floor {
                let graphic = Graphic(0x500);
                client.map(0).add_static(Static {
                    graphic,
                    x,
                    y,
                    z,
                    hue: Hue(0),
                });
            }
        }
    }
    let scratch = Scratch::with(&[]);
    client.write(&scratch.path("client")).unwrap();
    scratch
}

fn heights(scratch: &Scratch, source: &str, kind: &str) -> Vec<Value> {
    let _ = fs::remove_file(scratch.path("world.db"));
    scratch.ok(&["generate", source, "--client", "client"]);
    let mut entities = scratch.records(&["query", "--kind", kind]);
    entities.dedup_by_key(|entity| entity["z"].clone());
    entities.iter().map(|entity| entity["z"].clone()).collect()
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn alias_not_exported() {
    let settings = fs::read_to_string(case("alias-not-exported/shard.toml")).unwrap();
    let scratch = Scratch::with(&[("shard.toml", &settings)]);
    export(&scratch, &case("alias-not-exported"), "servuo", &[]);
    assert!(text_under(&scratch, "Spawns").contains("<Objects2>MarshWolf:MX=1</Objects2>"));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn any_height_pad() {
    let scratch = with_client(30, None);
    let source = case("any-height-pad/data");
    for target in ["modernuo", "servuo", "runuo", "moongate"] {
        export(&scratch, &source, target, &["--client", "client"]);
        assert_eq!(heights(&scratch, "out", "teleporter"), [30], "{target}");
        assert!(export(&scratch, &source, target, &[]).contains("the height is a guess"));
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn containers_static() {
    let scratch = Scratch::with(&[]);
    export(&scratch, &case("containers-static/data"), "servuo", &[]);
    assert!(text_under(&scratch, "Data/Decoration").starts_with("Armoire 0x0A4F"));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn custom_creature() {
    let scratch = Scratch::with(&[]);
    export(&scratch, &case("custom-creature"), "modernuo", &[]);
    let class = text_under(&scratch, "Scripts/Imported/Mobiles");
    assert!(class.contains("class ImportedSmugglerBoss") && class.contains("\"Black Agnes\""));
    assert!(text_under(&scratch, "Data/Spawns").contains("\"ImportedSmugglerBoss\""));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn export_says_nothing_is_lost() {
    let scratch = Scratch::with(&[]);
    let said = export(
        &scratch,
        &case("export-says-nothing-is-lost/input/s"),
        "servuo",
        &[],
    );
    assert!(
        !said.contains("nothing is lost") && said.contains("`ruins` is off"),
        "{said}"
    );
    let report = text_under(&scratch, "export-report.txt");
    assert!(
        report.contains("signs.cfg:1") && report.contains("signs.cfg:2"),
        "{report}"
    );
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn runuo_classes() {
    let scratch = Scratch::with(&[]);
    export(&scratch, &case("runuo-classes/Data"), "runuo", &[]);
    let text = text_under(&scratch, "Data/Decoration");
    assert!(text.contains("Dressform 0x0EC6") && text.contains("TallMusicStand 0x0EBB"));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn upper_floor() {
    let scratch = with_client(0, Some(20));
    export(
        &scratch,
        &case("upper-floor/servuo"),
        "modernuo",
        &["--client", "client"],
    );
    assert!(text_under(&scratch, "Data/Spawns").contains("spawnBounds"));
    assert_eq!(heights(&scratch, "out", "mobile"), [20]);
    assert_eq!(
        heights(&scratch, &case("upper-floor/modernuo"), "mobile"),
        [0]
    );
    export(
        &scratch,
        &case("upper-floor/modernuo"),
        "servuo",
        &["--client", "client"],
    );
    assert_eq!(heights(&scratch, "out", "mobile"), [0]);
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn xml_properties() {
    let scratch = Scratch::with(&[]);
    export(&scratch, &case("xml-properties"), "modernuo", &[]);
    let text = text_under(&scratch, "Data/Spawns");
    assert!(
        ["Orc", "Katana", "Ettin", "\"Name Grub\""]
            .iter()
            .all(|kept| text.contains(kept))
    );
    assert_eq!(text.matches("\"properties\"").count(), 1, "{text}");
}
