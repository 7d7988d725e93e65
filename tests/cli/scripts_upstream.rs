//! Worlds built with the servers' own scripts.

use std::collections::HashMap;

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

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS, SHARDWRIGHT_MODERNUO_SCRIPTS and SHARDWRIGHT_RUNUO_SCRIPTS"]
fn addons_have_the_parts_that_runuo_gives_them() {
    let is_of_addon = |row: &Vec<String>| !row[7].is_empty() && !row[7].starts_with("Ankh");
    let rows = expected_rows("runuo-decorations.tsv")
        .into_iter()
        .filter(is_of_addon);
    let mut expected: Vec<String> = rows
        .map(|row| [0, 1, 2, 3, 5, 6].map(|at| row[at].as_str()).join(" "))
        .collect();
    expected.sort();
    assert_eq!(expected.len(), 1266);
    for server in ["MODERNUO", "RUNUO"] {
        let scratch = Scratch::with(&[]);
        scratch.ok(&[
            "generate",
            &corpus("modernuo"),
            &scripts(server),
            "--only",
            "decorations",
        ]);
        let entities = scratch.records(&["query"]);
        let graphics: HashMap<_, _> = entities
            .iter()
            .map(|it| (it["serial"].as_u64(), &it["graphic"]))
            .collect();
        let is_part = |it: &&Value| {
            graphics
                .get(&it["parent"].as_u64())
                .is_some_and(|graphic| **graphic == 1)
        };
        let row = |it: &Value| {
            let numbers = ["x", "y", "z", "graphic", "hue"]
                .map(|key| it[key].as_i64().unwrap_or(0).to_string());
            format!("{} {}", it["facet"].as_str().unwrap(), numbers.join(" "))
        };
        let mut parts: Vec<String> = entities.iter().filter(is_part).map(row).collect();
        parts.sort();
        let apart = |one: &[String], other: &[String]| {
            one.iter()
                .filter(|it| !other.contains(it))
                .cloned()
                .collect()
        };
        let (missing, extra): (Vec<_>, Vec<_>) =
            (apart(&expected, &parts), apart(&parts, &expected));
        assert_eq!(
            (missing, extra, parts.len()),
            (vec![], vec![], 1266),
            "{server}"
        );
    }
}
