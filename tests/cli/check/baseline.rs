use std::fs;

use super::places;
use crate::support::Scratch;

const TOWN: &str = "old/Data/Decoration/Felucca/town.cfg";
const FAULTY: &str = "Static 0x20\n1 1 0\n1 1 0\n2 two 0\n";

fn adopted() -> Scratch {
    let scratch = Scratch::with(&[(TOWN, FAULTY)]);
    assert!(
        scratch
            .ok(&["check", "old", "--write-baseline", "known.jsonl"])
            .out
            .contains("2 diagnostics")
    );
    scratch
}

#[test]
fn known_faults_stay_hidden_when_lines_and_folders_move() {
    let scratch = adopted();
    scratch.write(
        TOWN,
        format!(
            "# a note\n\n{}",
            FAULTY.replace("two 0", "two 5").replace('\n', "\r\n")
        ),
    );
    fs::rename(scratch.path("old"), scratch.path("new")).unwrap();
    let out = scratch
        .ok(&["check", "new", "--strict", "--baseline", "known.jsonl"])
        .out;
    assert!(out.contains("hides 2 known diagnostics"), "{out}");
}

#[test]
fn one_more_fault_like_a_known_one_is_new() {
    let scratch = adopted();
    scratch.write(TOWN, FAULTY.replace("0x20\n", "0x20\n9 two 0\n"));
    let ran = scratch.run(&[
        "check",
        "old",
        "--strict",
        "--baseline",
        "known.jsonl",
        "--format",
        "json",
    ]);
    assert_eq!(
        (ran.code, places(&ran.records())),
        (1, vec!["town.cfg:2 bad-line".to_owned()])
    );
}

#[test]
fn mended_faults_are_counted() {
    let scratch = adopted();
    scratch.write(TOWN, FAULTY.replace("two", "2"));
    assert!(
        scratch
            .ok(&["check", "old", "--baseline", "known.jsonl"])
            .out
            .contains("1 mended diagnostic")
    );
}

#[test]
fn a_missing_or_broken_baseline_is_wrong_usage() {
    let scratch = adopted();
    scratch.write("broken.jsonl", "\n<<<<<<< ours\n");
    for (name, cause) in [("absent.jsonl", "absent.jsonl"), ("broken.jsonl", "line 2")] {
        let ran = scratch.run(&["check", "old", "--baseline", name]);
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}
