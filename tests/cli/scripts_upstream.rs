//! Worlds built with the servers' own scripts.

use serde_json::Value;
use shardwright::formats::{ReadOptions, Source, read};

use crate::support::{Scratch, corpus, expected_rows};

fn scripts(server: &str) -> String {
    let variable = format!("SHARDWRIGHT_{server}_SCRIPTS");
    std::env::var(&variable).unwrap_or_else(|_| panic!("{variable} names the scripts folder"))
}

/// The percentage of spawn entries that name a template.
fn resolved_share(sources: [String; 2]) -> f64 {
    let content = read(
        &sources.map(|path| Source::Path(path.into())),
        &ReadOptions::default(),
    )
    .unwrap();
    let entries: Vec<_> = content
        .spawners
        .iter()
        .flat_map(|spawner| spawner.rule.entries())
        .collect();
    let names = entries
        .iter()
        .filter(|entry| content.spawnable(&entry.target.to_string()).is_ok());
    100.0 * names.count() as f64 / entries.len() as f64
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS, SHARDWRIGHT_MODERNUO_SCRIPTS and SHARDWRIGHT_SERVUO_SCRIPTS"]
fn nearly_every_spawn_entry_names_a_class() {
    for (data, server) in [("modernuo", "MODERNUO"), ("servuo", "SERVUO")] {
        let share = resolved_share([corpus(data), scripts(server)]);
        assert!(share >= 99.0, "{share}% of {data}");
    }
}

/// The facet, x, y, z, graphic and hue of each part that RunUO's decorations create.
fn expected_parts() -> Vec<String> {
    let mut parts = Vec::new();
    for row in expected_rows("runuo-decorations.tsv") {
        if let [facet, x, y, z, _type, graphic, hue, owner] = &row[..]
            && !owner.is_empty()
        {
            parts.push(format!("{facet} {x} {y} {z} {graphic} {hue}"));
        }
    }
    parts.sort();
    parts
}

/// The same of a world that is generated with a server's scripts.
fn generated_parts(server: &str) -> Vec<String> {
    let scratch = Scratch::with(&[]);
    let data = corpus("modernuo");
    scratch.ok(&["generate", &data, &scripts(server), "--only", "decorations"]);
    let entities = scratch.records(&["query"]);
    let is_part = |entity: &&Value| entity["parent"].is_u64() && entity["held"] != true;
    let row = |part: &Value| {
        let keys = ["x", "y", "z", "graphic", "hue"];
        let numbers = keys.map(|key| part[key].as_i64().unwrap_or(0).to_string());
        format!("{} {}", part["facet"].as_str().unwrap(), numbers.join(" "))
    };
    let mut parts: Vec<String> = entities.iter().filter(is_part).map(row).collect();
    parts.sort();
    parts
}

#[track_caller]
fn assert_runuo_parts(server: &str) {
    let expected = expected_parts();
    assert_eq!(expected.len(), 1305);
    let generated = generated_parts(server);
    let missing: Vec<_> = expected
        .iter()
        .filter(|row| !generated.contains(row))
        .collect();
    let extra: Vec<_> = generated
        .iter()
        .filter(|row| !expected.contains(row))
        .collect();
    assert!(
        missing.is_empty() && extra.is_empty(),
        "missing {missing:?}, extra {extra:?}"
    );
    assert_eq!(generated.len(), expected.len());
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS and SHARDWRIGHT_MODERNUO_SCRIPTS"]
fn modernuo_scripts_give_decorations_the_parts_that_runuo_gives_them() {
    assert_runuo_parts("MODERNUO");
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS and SHARDWRIGHT_RUNUO_SCRIPTS"]
fn runuo_scripts_give_decorations_the_parts_that_runuo_gives_them() {
    assert_runuo_parts("RUNUO");
}
