//! The servers' own scripts.

use std::collections::BTreeSet;

use shardwright_content::{Content, Field, Kind, Resolved, Slot, Value, codes};
use shardwright_formats::{ReadOptions, Source};

use crate::csharp::written;
use crate::support::corpus_text;

fn scripts(variable: &str) -> Content {
    let folder =
        std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} names the scripts folder"));
    shardwright_formats::read(&[Source::Path(folder.into())], &ReadOptions::default()).unwrap()
}

/// A cell of the expected table, in its notation.
fn cell(creature: &Resolved, column: &str, expected: &str) -> String {
    let get = |field: Field| written(creature.get(&field).unwrap_or(&Value::Unset));
    let named = |name: &str| get(Field::named(name).unwrap());
    let points = |tenths: String| {
        let ends = tenths.split("..").map(|end| {
            end.parse()
                .map_or("-".into(), |it: f64| format!("{:.1}", it / 10.0))
        });
        ends.collect::<Vec<_>>().join("..")
    };
    let joined = |cells: Vec<String>| {
        if cells.is_empty() {
            "-".to_owned()
        } else {
            cells.join(";")
        }
    };
    match column {
        "sound" => named("base_sound"),
        "stam" => named("stamina"),
        "tame_skill" => points(named(column)),
        "damage" => {
            BTreeSet::from([named("min_damage"), named("max_damage")].map(|it| (it.len(), it)))
                .into_iter()
                .map(|(_, end)| end)
                .collect::<Vec<_>>()
                .join("..")
        }
        "loot" => {
            let packs = creature
                .parts
                .iter()
                .map(|it| it.part)
                .filter(|part| part.slot == Slot::Loot);
            let times = |amount: &shardwright_content::Roll| format!("*{}", amount.bounds().0);
            joined(
                packs
                    .map(|it| {
                        it.target.to_string() + &it.amount.as_ref().map(times).unwrap_or_default()
                    })
                    .collect(),
            )
        }
        "skills" | "resistances" | "damage_types" => {
            let keys: Vec<&str> = expected
                .split(';')
                .filter_map(|pair| Some(pair.split_once('=')?.0))
                .collect();
            assert_eq!(
                creature
                    .fields
                    .iter()
                    .filter(|it| it.field.name().0 == column)
                    .count(),
                keys.len()
            );
            let value = |key: &str| match Field::skill(key).filter(|_| column == "skills") {
                Some(skill) => points(get(skill)),
                None => named(&format!("{column}.{}", key.to_lowercase())),
            };
            joined(
                keys.iter()
                    .map(|key| format!("{key}={}", value(key)))
                    .collect(),
            )
        }
        _ => named(column),
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS and SHARDWRIGHT_MODERNUO_SCRIPTS"]
fn modernuo_creatures_have_their_values() {
    let (content, table) = (
        scripts("SHARDWRIGHT_MODERNUO_SCRIPTS"),
        corpus_text("../expected/modernuo-creatures.tsv"),
    );
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 16);
    for row in &rows[1..] {
        let creature = content.resolve(content.spawnable(row[1]).unwrap());
        for (column, expected) in rows[0].iter().zip(row).skip(2) {
            assert_eq!(
                cell(&creature, column, expected),
                *expected,
                "the {column} of {}",
                row[1]
            );
        }
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_MODERNUO_SCRIPTS, SHARDWRIGHT_SERVUO_SCRIPTS and SHARDWRIGHT_RUNUO_SCRIPTS"]
fn every_server_reads_cleanly_and_its_creatures_have_bodies() {
    for (server, least) in [("MODERNUO", 680), ("SERVUO", 1200), ("RUNUO", 680)] {
        let content = scripts(&format!("SHARDWRIGHT_{server}_SCRIPTS"));
        let is_misread = |code| [codes::SCRIPT_SYNTAX, codes::SCRIPT_BASE_UNKNOWN].contains(&code);
        let faults: Vec<_> = content
            .diagnostics
            .iter()
            .filter(|fault| is_misread(fault.code))
            .collect();
        assert!(faults.is_empty(), "{server}: {faults:?}");
        let mobiles = content
            .templates
            .iter()
            .filter(|template| template.kind == Kind::Mobile);
        let with_body = mobiles
            .filter(|mobile| content.resolve(mobile).get(&Field::Body).is_some())
            .count();
        assert!(
            with_body >= least,
            "{server} has {with_body} creatures with a body"
        );
    }
}
