//! Faults in the client's own files, and the reach of a teleporter region.

use shardwright::content::Rect;
use shardwright::terrain::ClientBuilder;

use super::{faults_with, places, text};
use crate::support::Scratch;

const CLIENT: [&str; 2] = ["--client", "client"];

/// A shard beside a client with a level field on Felucca and on Tokuno.
fn shard(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with(files);
    let mut client = ClientBuilder::new(Rect::between(0, 0, 31, 31));
    client.map(0);
    client.map(4);
    client.write(&scratch.path("client")).unwrap();
    scratch
}

fn pad_on(facet: &str) -> Scratch {
    let pad = format!("1,1,0,{facet},9,9,0,{facet},True");
    shard(&[("Data/teleporters.csv", &pad)])
}

#[test]
fn a_broken_facet_refuses_only_a_shard_that_uses_it() {
    let unused = pad_on("Felucca");
    unused.write("client/map4.mul", [0; 196]);
    let found = faults_with(&unused, &CLIENT);
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(text(&found[0], "severity"), "note");
    assert!(text(&found[0], "message").contains("map4.mul has 196 bytes"));
    unused.ok(&["generate", ".", "--client", "client"]);

    let used = pad_on("Tokuno");
    used.write("client/map4.mul", [0; 196]);
    let ran = used.run(&["check", ".", "--client", "client"]);
    assert!(
        ran.code != 0 && ran.err.contains("map4.mul has 196 bytes"),
        "{ran:?}"
    );
}

#[test]
fn a_map_that_is_too_long_for_its_facet_is_named_by_check_and_generate() {
    const LONGER: &str = "map0.mul is 50% longer";
    let scratch = pad_on("Felucca");
    scratch.write("client/map0.mul", [0; 24 * 196]);
    let found = faults_with(&scratch, &CLIENT);
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(text(&found[0], "severity"), "warning");
    assert!(text(&found[0], "message").contains(LONGER));
    let ran = scratch.ok(&["generate", ".", "--client", "client"]);
    assert!(ran.err.contains(LONGER), "{ran:?}");
}

#[test]
fn a_tile_of_a_region_reaches_a_little_way_up_and_down() {
    let tiles: String = [-4, 5, -6, 9]
        .into_iter()
        .zip(1..)
        .map(|(z, x)| {
            format!("<tiles from='({x}, 1, {z})' frommap='0' to='(9, 9, 0)' tomap='0'/>\n")
        })
        .collect();
    let regions =
        format!("<TeleporterRegions><Teleporter>{tiles}</Teleporter></TeleporterRegions>");
    let scratch = shard(&[("Data/TeleporterRegions.xml", &regions)]);
    let only = [&CLIENT[..], &["--only", "teleporter-unreachable"]].concat();
    assert_eq!(
        places(&faults_with(&scratch, &only)),
        [3, 4].map(|line| format!("TeleporterRegions.xml:{line} teleporter-unreachable"))
    );
}
