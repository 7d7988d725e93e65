//! `check`: its rules, its output and its baselines.

mod baseline;
mod client;
mod corpus;
mod fix;
mod known_defects;
mod names;
mod output;
mod places;
mod report;
mod setting;
mod terrain;
mod values;

use serde_json::{Value, json};

use crate::support::Scratch;

/// What `check .` reports with these flags, but for the warning that names cannot be checked.
fn faults_with(scratch: &Scratch, flags: &[&str]) -> Vec<Value> {
    let ran = scratch.run(
        &[
            &[
                "check",
                ".",
                "--format",
                "json",
                "--allow",
                "names-unchecked",
            ],
            flags,
        ]
        .concat(),
    );
    assert!(ran.code < 2, "{}", ran.err);
    ran.records()
}

fn faults(files: &[(&str, &str)]) -> Vec<Value> {
    faults_with(&Scratch::with(files), &[])
}

/// Each fault as `name:line code`, with its file's name alone.
fn places(faults: &[Value]) -> Vec<String> {
    let place = |fault: &Value| {
        let name = text(fault, "file").rsplit(['/', '\\']).next().unwrap();
        format!("{name}:{} {}", fault["line"], text(fault, "code"))
    };
    faults.iter().map(place).collect()
}

fn text<'a>(fault: &'a Value, key: &str) -> &'a str {
    fault[key]
        .as_str()
        .unwrap_or_else(|| panic!("no {key} in {fault}"))
}

/// A JSON array with one element a line, the first on line 1.
fn one_a_line(elements: impl IntoIterator<Item = Value>) -> String {
    format!(
        "[{}]",
        elements
            .into_iter()
            .map(|record| record.to_string())
            .collect::<Vec<_>>()
            .join(",\n")
    )
}

/// A spawner on Felucca with one entry, and these fields changed.
fn spawner(name: &str, changes: Value) -> Value {
    let mut spawner = json!({
        "$type": "Spawner", "map": "Felucca", "location": [10, 10, 0], "count": 1,
        "minDelay": "00:05:00", "maxDelay": "00:10:00", "entries": [{ "name": name }],
    });
    spawner
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    spawner
}
