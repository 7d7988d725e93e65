//! The counts that were made independently of a server's stock data.

use serde_json::Value;

/// ServUO's table calls two lines bad that the server places: one on both facets, one on Trammel.
pub fn server_counts(server: &str) -> Value {
    let corpus = std::env::var("SHARDWRIGHT_CORPUS").expect("SHARDWRIGHT_CORPUS names the corpus");
    let table = std::fs::read(format!("{corpus}/../expected/{server}-counts.json")).unwrap();
    let mut counts: Value = serde_json::from_slice(&table).unwrap();
    if server != "servuo" {
        return counts;
    }
    for (pointer, more) in [
        ("/decoration/placements_per_set/base", 3),
        ("/decoration/distinct_per_kind/other", 3),
        ("/decoration/distinct_per_facet/Felucca", 1),
        ("/decoration/distinct_per_facet/Trammel", 2),
    ] {
        let count = counts.pointer_mut(pointer).unwrap();
        *count = (count.as_u64().unwrap() + more).into();
    }
    let defects = counts["defects"].as_object_mut().unwrap();
    let lines = defects.remove("bad-line").unwrap();
    defects.insert("repaired".into(), lines);
    counts
}
