//! Exports for Moongate, from `cases/` beside the corpus.

use std::fs;

use shardwright::content::Rect;
use shardwright::terrain::{ClientBuilder, Land};

use crate::support::{Scratch, corpus};

/// Moongate takes `z` for a ceiling, and would find no ground under the spawner's 0.
#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn a_spawner_on_a_hill_gets_no_ceiling() {
    let scratch = Scratch::with(&[]);
    let mut client = ClientBuilder::new(Rect::between(984, 984, 1015, 1015));
    for x in 994..=1006 {
        for y in 994..=1006 {
            client.map(0).set_land(x, y, Land { id: 3, z: 30 });
        }
    }
    client.write(&scratch.path("hill")).unwrap();
    let source = corpus("../cases/export/moongate-z-ceiling");
    for (out, client) in [("known", &["--client", "hill"][..]), ("unknown", &[])] {
        scratch.ok(&[
            &["export", &source, "--to", "moongate", "--out", out],
            client,
        ]
        .concat());
        let path = format!("{out}/templates/spawns/felucca/meadow.toml");
        let spawns = fs::read_to_string(scratch.path(&path)).unwrap();
        assert!(spawns.contains("mobile_ids = [\"hare\"]"), "{spawns}");
        assert!(!spawns.contains("z ="), "{spawns}");
    }
}
