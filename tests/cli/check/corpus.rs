//! The known defects of real shards, and the faults that their owners have reported.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{places, text};
use crate::server_counts::server_counts;
use crate::support::{Scratch, corpus, expected};

/// What `check` finds, with a record for each place of a finding.
fn check(source: &str, flags: &[&str]) -> Vec<Value> {
    let ran =
        Scratch::with(&[]).run(&[&["check", &corpus(source), "--format", "json"], flags].concat());
    assert!(ran.code < 2, "{}", ran.err);
    let mut faults = Vec::new();
    for finding in ran.records() {
        for place in finding["places"].as_array().unwrap() {
            let place = place.as_str().unwrap();
            let (file, line) = place.rsplit_once(':').unwrap_or((place, "0"));
            let mut fault = finding.clone();
            fault["file"] = file.into();
            fault["line"] = line.parse::<u64>().unwrap_or(0).into();
            faults.push(fault);
        }
    }
    faults
}

fn counts(name: &str) -> Value {
    serde_json::from_str(&expected(name)).unwrap()
}

/// Where faults of a code are, as `path:line` below the folder `root`.
fn lines(faults: &[Value], code: &str, root: &str) -> BTreeSet<String> {
    let line = |it: &Value| {
        format!(
            "{}:{}",
            text(it, "file")
                .replace('\\', "/")
                .rsplit(root)
                .next()
                .unwrap(),
            it["line"]
        )
    };
    faults
        .iter()
        .filter(|fault| fault["code"] == code)
        .map(line)
        .collect()
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_defects_of_the_runuo_family_are_found_and_no_others_of_their_kinds() {
    for server in ["modernuo", "servuo"] {
        let root = format!("/{server}/");
        let mut faults = check(server, &[]);
        if server == "servuo" {
            // The table of doors also covers this set, which is off by default and repeats doors
            // that are not.
            let wrong = check(
                "servuo/Data/Decoration/Wrong",
                &["--set", "wrong", "--only", "door-graphic-mismatch"],
            );
            faults.extend(wrong);
        }
        for (kind, defect) in server_counts(server)["defects"].as_object().unwrap() {
            let code = if kind.ends_with("out-of-bounds") {
                "out-of-bounds"
            } else {
                kind
            };
            let at: BTreeSet<String> = serde_json::from_value(defect["at"].clone()).unwrap();
            assert_eq!(lines(&faults, code, &root), at, "{server} {kind}");
        }
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_defects_of_uox3_are_found() {
    let faults = check("uox3", &[]);
    for (kind, findings) in counts("uox3-counts.json")["findings"].as_object().unwrap() {
        let code = match kind.as_str() {
            "dangling-get" | "dangling-get-other-era" => "unknown-base",
            "duplicate-in-file" | "duplicate-across-files" => "duplicate-definition",
            "empty-loot-table" => "empty-table",
            "get-cycle" => "inheritance-cycle",
            "header-bracket" => "repaired",
            kind if kind.starts_with("dangling-spawn") => "spawn-name-unknown",
            kind if kind.starts_with("dangling") => "unknown-name",
            kind => kind,
        };
        let found = lines(&faults, code, "/dfndata/");
        for finding in findings.as_array().unwrap() {
            assert!(
                found.contains(finding.as_str().unwrap().split(' ').next().unwrap()),
                "{kind} {finding}"
            );
        }
    }
    let is_dangling = |it: &&Value| {
        matches!(
            text(it, "code"),
            "unknown-base" | "unknown-name" | "spawn-name-unknown"
        )
    };
    // The table lists 179, and does not look at an item's `spawnobj=firele`.
    assert_eq!(faults.iter().filter(is_dangling).count(), 180);
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_defects_of_origins_bank_are_found_and_no_others() {
    let faults = check("origin/original", &[]);
    let mut found: Vec<u64> = faults
        .iter()
        .map(|fault| fault["line"].as_u64().unwrap())
        .collect();
    let findings = counts("origin-counts.json")["findings"].take();
    let lines = findings
        .as_object()
        .unwrap()
        .values()
        .flat_map(|lines| lines.as_array().unwrap());
    let mut known: Vec<u64> = lines.map(|line| line.as_u64().unwrap()).collect();
    found.sort_unstable();
    known.sort_unstable();
    assert_eq!(found, known);
    assert!(faults.iter().all(|fault| fault["severity"] != "error"));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn each_reported_case_gives_its_fault_and_no_other() {
    let ocllo = corpus("client/ocllo");
    let cases: [(&str, &[&str], &[&str]); 12] = [
        ("decoration-unknown-type", &[], &["quay.cfg:7 unknown-type"]),
        ("door-listed-and-found", &["--client", &ocllo], &[]),
        ("era-without-definition", &["--era", "aos"], &[]),
        (
            "era-without-definition",
            &["--era", "t2a"],
            &["herons.dfn:1 missing-graphic"],
        ),
        ("spawn-entry-random-arguments", &[], &[]),
        ("spawn-on-own-floor", &["--client", &ocllo], &[]),
        (
            "spawn-region-id-repeated",
            &[],
            &["marsh.dfn:17 duplicate-definition"],
        ),
        (
            "spawner-count-huge",
            &[],
            &["Market.json:18 spawner-crowded"],
        ),
        (
            "spawner-id-repeated",
            &[],
            &["felucca.xml:46 spawner-duplicate-guid"],
        ),
        (
            "teleporter-buried",
            &["--client", &ocllo],
            &["teleporters.csv:3 teleporter-unreachable"],
        ),
        (
            "teleporter-into-wall",
            &["--client", &ocllo],
            &["cellar.cfg:7 no-footing"],
        ),
        ("teleporter-into-wall", &[], &[]),
    ];
    for (case, flags, expected) in cases {
        let faults = check(
            &format!("../cases/{case}"),
            &[flags, &["--allow", "names-unchecked"]].concat(),
        );
        assert_eq!(places(&faults), expected, "{case} {flags:?}");
    }
}
