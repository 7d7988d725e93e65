//! The servers' own scripts.

use shardwright_content::{Content, Field, Kind, Resolved, Target, Value, codes};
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
    match column {
        "sound" => named(creature, "base_sound"),
        "stam" => named(creature, "stamina"),
        "tame_skill" => points(&named(creature, column)),
        "damage" => {
            let mut ends = vec![named(creature, "min_damage"), named(creature, "max_damage")];
            ends.dedup();
            ends.join("..")
        }
        "loot" => loot(creature),
        "skills" | "resistances" | "damage_types" => group(creature, column, expected),
        _ => named(creature, column),
    }
}

fn value(creature: &Resolved, field: &Field) -> String {
    written(creature.get(field).unwrap_or(&Value::Unset))
}

fn named(creature: &Resolved, name: &str) -> String {
    value(creature, &Field::named(name).unwrap())
}

/// `42..60` as `4.2..6.0`.
fn points(tenths: &str) -> String {
    let ends = tenths.split("..").map(|end| match end.parse::<f64>() {
        Ok(tenths) => format!("{:.1}", tenths / 10.0),
        Err(_) => "-".to_owned(),
    });
    ends.collect::<Vec<_>>().join("..")
}

fn joined(entries: &[String]) -> String {
    if entries.is_empty() {
        return "-".to_owned();
    }
    entries.join(";")
}

fn loot(creature: &Resolved) -> String {
    let parts = creature.parts.iter().map(|resolved| resolved.part);
    let packs: Vec<String> = parts
        .filter(|part| matches!(&part.target, Target::Reference(pack) if pack.kind == Kind::Loot))
        .map(|pack| match &pack.amount {
            Some(amount) => format!("{}*{}", pack.target, amount.bounds().0),
            None => pack.target.to_string(),
        })
        .collect();
    joined(&packs)
}

/// The fields of a group, in the order of the expected cell, which must name them all.
fn group(creature: &Resolved, group: &str, expected: &str) -> String {
    let mut entries = Vec::new();
    for (key, _) in expected.split(';').filter_map(|pair| pair.split_once('=')) {
        let found = match Field::skill(key).filter(|_| group == "skills") {
            Some(skill) => points(&value(creature, &skill)),
            None => named(creature, &format!("{group}.{}", key.to_lowercase())),
        };
        entries.push(format!("{key}={found}"));
    }
    let fields = creature.fields.iter();
    let in_group = fields.filter(|resolved| resolved.field.name().0 == group);
    assert_eq!(in_group.count(), entries.len());
    joined(&entries)
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS and SHARDWRIGHT_MODERNUO_SCRIPTS"]
fn modernuo_creatures_have_their_values() {
    let content = scripts("SHARDWRIGHT_MODERNUO_SCRIPTS");
    let table = corpus_text("../expected/modernuo-creatures.tsv");
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 16);
    for row in &rows[1..] {
        let creature = content.resolve(content.spawnable(row[1]).unwrap());
        for (&column, &in_table) in rows[0].iter().zip(row).skip(2) {
            // The table overlooks that Gnaw is a paragon, to which `BaseCreature` adds a pack.
            let expected = match (row[1], column) {
                ("Gnaw", "loot") => "FilthyRich*2;UltraRich at death",
                _ => in_table,
            };
            assert_eq!(
                cell(&creature, column, expected),
                expected,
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
        let misread: Vec<_> = content
            .diagnostics
            .iter()
            .filter(|diagnostic| is_misread(diagnostic.code))
            .collect();
        assert!(misread.is_empty(), "{server}: {misread:?}");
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
