//! The stock shards, each checked as a whole: every listed defect is found, and what stands in
//! Ocllo raises no false alarm.

use serde_json::Value;

use super::text;
use crate::server_counts::server_counts;
use crate::support::{Scratch, corpus};

fn check(source: &str, flags: &[&str]) -> Vec<Value> {
    let arguments = [&["check", source, "--format", "json"], flags].concat();
    let ran = Scratch::with(&[]).run(&arguments);
    assert!(ran.code < 2, "{}", ran.err);
    ran.records()
}

fn is_at(finding: &Value, line: &str) -> bool {
    let mut places = finding["places"].as_array().unwrap().iter();
    places.any(|place| place.as_str().unwrap().replace('\\', "/").ends_with(line))
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn every_listed_defect_is_found_with_the_optional_sets_on() {
    for (server, sets) in [
        ("servuo", ["wrong", "exodus"]),
        ("modernuo", ["ruins", "bounty"]),
    ] {
        let found = check(&corpus(server), &["--set", sets[0], "--set", sets[1]]);
        let counts = server_counts(server);
        for (kind, defect) in counts["defects"].as_object().unwrap() {
            for line in defect["at"].as_array().unwrap() {
                let is_it = |finding: &Value| {
                    kind.ends_with(text(finding, "code")) && is_at(finding, line.as_str().unwrap())
                };
                assert!(found.iter().any(is_it), "{server} {kind} {line}");
            }
        }
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn of_all_that_stands_in_ocllo_one_sign_is_misplaced() {
    const CODES: [&str; 6] = [
        "at-sea",
        "buried",
        "door-in-wall",
        "in-the-air",
        "no-footing",
        "no-wall",
    ];
    let mut misplaced = Vec::new();
    for server in ["servuo", "modernuo", "uox3", "premium"] {
        for finding in check(&corpus(server), &["--client", &corpus("client/ocllo")]) {
            if finding["severity"] != "note" && CODES.contains(&text(&finding, "code")) {
                misplaced.push(format!(
                    "{server} {} {}",
                    finding["line"],
                    text(&finding, "code")
                ));
            }
        }
    }
    // It names a mine that only Trammel has.
    assert_eq!(misplaced, ["servuo 451 at-sea"]);
}
