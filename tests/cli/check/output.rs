use std::fmt::Write;
use std::path::Path;

use serde_json::json;
use shardwright::content::{Doubt, codes};

use super::one_a_line;
use crate::support::Scratch;

const TOWN: &str = "Data/Decoration/Felucca/town.cfg";
const DOUBLED: &str = "Static 0x20\n1 1 0\n1 1 0";
/// Two teleporters on one point, of which the second is lost.
const AT_ODDS: &str = "Teleporter 0x1BC3 (PointDest=(50, 1, 0))\n1 1 0\n\n\
                       Teleporter 0x1BC3 (PointDest=(900, 1, 0))\n1 1 0";

#[test]
fn the_sample_is_clean() {
    assert!(
        Scratch::with(&[])
            .ok(&["check", "--sample", "--strict"])
            .out
            .contains("0 errors, 0 warnings")
    );
}

#[test]
fn errors_fail_and_warnings_only_when_strict() {
    let scratch = Scratch::with(&[(TOWN, AT_ODDS)]);
    let code = |flags: &[&str]| scratch.run(&[&["check", "Data"], flags].concat()).code;
    assert_eq!(
        [
            code(&[]),
            code(&["--strict"]),
            code(&["--strict", "--allow", "decoration-duplicate"])
        ],
        [0, 1, 0]
    );
    scratch.write(TOWN, "Static 0x20\n\n1 1 0");
    assert_eq!(
        [
            code(&[]),
            code(&["--only", "door-overlap"]),
            code(&["--allow", "bad-lnie"])
        ],
        [1, 0, 2]
    );
    scratch.write("shard.toml", "allow = [\"bad-line\"]");
    assert_eq!(code(&[]), 0);
}

#[test]
fn a_fault_shows_its_line_and_the_other_place() {
    let out = Scratch::with(&[(TOWN, &AT_ODDS.replace('\n', "\r\n"))])
        .ok(&["check", "."])
        .out;
    for part in [
        "warning[decoration-duplicate]: ",
        "town.cfg:5:1\n",
        "5 | 1 1 0\n",
        "| ^^^^^\n",
        "town.cfg:2:1\n",
        "help: ",
    ] {
        assert!(out.contains(part), "{part} is not in {out}");
    }
}

#[test]
fn a_record_has_every_key() {
    let record = Scratch::with(&[(TOWN, DOUBLED)])
        .records(&["check", "."])
        .remove(0);
    let keys: Vec<&String> = record.as_object().unwrap().keys().collect();
    assert_eq!(
        keys,
        [
            "severity", "code", "message", "file", "line", "column", "hint", "related", "count",
            "places", "fix"
        ]
    );
}

#[test]
fn a_long_line_is_clipped_around_the_fault() {
    let sound = super::spawner("Héron", json!({}));
    let spawners = std::iter::repeat_n(sound, 300)
        .chain([super::spawner("Héron", json!({ "minDelay": "soon" }))]);
    let scratch = Scratch::with(&[(
        "Data/Spawns/a.json",
        &one_a_line(spawners).replace('\n', ""),
    )]);
    let out = scratch
        .run(&["check", ".", "--allow", "names-unchecked"])
        .out;
    let source = out
        .lines()
        .position(|line| line.starts_with("1 | …"))
        .unwrap_or_else(|| panic!("{out}"));
    let [source, marks] = [source, source + 1].map(|at| out.lines().nth(at).unwrap());
    let marked: String = source
        .chars()
        .zip(marks.chars())
        .filter(|pair| pair.1 == '^')
        .map(|pair| pair.0)
        .collect();
    assert!(
        source.len() < 200 && marked.contains("soon") && marked.len() < 20,
        "{out}"
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let scratch = Scratch::with(&[(TOWN, "Static 0x20\n1 \u{1b}]0;x\u{7}\u{202E} 0")]);
    for format in ["table", "tsv", "github"] {
        let out = scratch.run(&["check", ".", "--format", format]).out;
        assert!(
            out.contains(r"\u{1b}") && !out.contains(['\u{1b}', '\u{7}', '\u{202E}']),
            "{out}"
        );
    }
}

#[test]
fn github_gets_one_annotation_a_fault() {
    let scratch = Scratch::with(&[("Data/Decoration/Felucca/a, 100%.cfg", AT_ODDS)]);
    let out = scratch.ok(&["check", ".", "--format", "github"]).out;
    let start = "::warning file=Data/Decoration/Felucca/a%2C 100%25.cfg,line=5,col=1,title=decoration-duplicate::";
    assert!(out.starts_with(start) && out.lines().count() == 3, "{out}");
}

#[test]
fn a_code_is_explained_without_any_source() {
    let scratch = Scratch::with(&[]);
    assert!(
        scratch
            .ok(&["check", "--explain", "door-overlap"])
            .out
            .contains(codes::DOOR_OVERLAP.explanation)
    );
    assert_eq!(
        scratch.records(&["check", "--explain"]).len(),
        codes::all().count()
    );
    let ran = scratch.run(&["check", "--explain", "door-overlp"]);
    assert!(
        ran.code == 2 && ran.err.contains("did you mean `door-overlap`?"),
        "{}",
        ran.err
    );
}

#[test]
fn the_reference_of_diagnostics_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference/diagnostics.md");
    let page = std::fs::read_to_string(&path)
        .unwrap()
        .replace("\r\n", "\n");
    let mut current = page.split_inclusive("-->\n").next().unwrap().to_owned();
    for (family, codes) in codes::FAMILIES {
        writeln!(
            current,
            "\n## {family}\n\n| Code | Severity | Casts doubt | Meaning | What to do |\n|---|---|---|---|---|"
        )
        .unwrap();
        for code in *codes {
            let [explanation, hint] =
                [code.explanation, code.hint].map(|text| text.replace('|', r"\|"));
            let doubt = match code.doubt {
                Doubt::Never => "",
                Doubt::IfSlip => "if a slip",
                Doubt::Always => "yes",
            };
            writeln!(
                current,
                "| `{}` | {} | {doubt} | {explanation} | {hint} |",
                code.name,
                code.severity.name()
            )
            .unwrap();
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(
            page == current,
            "run `UPDATE_DOCS=1 cargo test --test cli reference_of_diagnostics`"
        );
    }
}
