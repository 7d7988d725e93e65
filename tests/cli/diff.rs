//! `diff`: its reports, git, its picture, and the corpus.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Scratch, corpus};

const TOWN: &str = "Data/Decoration/Felucca/town.cfg";
const REGIONS: &str = "[[region]]\nname = 'Despise'\nareas = ['(0, 0)..(200, 200)']";

fn npcs(hits: &str, gold: u32) -> String {
    format!(
        "[dragon]\n{{\nid=12\nhp={hits}\nbackpack\ngold={gold}\n}}\n[wyrm]\n{{\nget=dragon\n}}\n"
    )
}

fn two_trees() -> Scratch {
    Scratch::with(&[
        ("old/dfndata/npc/a.dfn", &npcs("478 495", 1090)),
        ("new/dfndata/npc/a.dfn", &npcs("900", 2400)),
        (
            &format!("old/{TOWN}"),
            "Static 0x0E77\n10 10 0\n40 40 0\n90 10 0\n900 900 0\n",
        ),
        (
            &format!("new/{TOWN}"),
            "Static 0x0E77\n12 10 0\n40 43 0\n900 900 0\n10 90 0\n",
        ),
        ("old/data/regions/felucca.toml", REGIONS),
        ("new/data/regions/felucca.toml", REGIONS),
    ])
}

fn keys(records: &[Value], keys: &[&str]) -> Value {
    let of_record = |record: &Value| {
        keys.iter()
            .map(|key| record[key].clone())
            .collect::<Value>()
    };
    records.iter().map(of_record).collect()
}

#[test]
fn the_report_is_in_the_shards_terms() {
    let out = two_trees().ok(&["diff", "old", "new"]).out;
    for line in [
        "  dragon: hits 478..495 → 900; ",
        "; mean gold 1,090 → 2,400  [",
        "    and so wyrm: hits 478..495 → 900; ",
        "  2 decorations moved in Despise (Felucca)\n    Static 0x0E77: 10, 10, 0 → 12, 10, 0  [",
        "  1 decoration removed in Despise (Felucca)\n",
        "\n4 changed, 1 added, 1 removed.\n",
    ] {
        assert!(out.contains(line), "{line}\n{out}");
    }
}

#[test]
fn records_have_a_field_each_with_its_line() {
    let scratch = two_trees();
    let records = scratch.records(&["diff", "old", "new", "--only", "mobiles"]);
    let hits: Vec<_> = records
        .into_iter()
        .filter(|record| record["field"] == "hits")
        .collect();
    let range = json!({"min": 478, "max": 495});
    assert_eq!(
        keys(
            &hits,
            &["change", "kind", "id", "old", "new", "via", "line"]
        ),
        json!([
            ["change", "mobile", "dragon", range, 900, null, 4],
            ["change", "mobile", "wyrm", range, 900, "dragon", 4],
        ])
    );
    let tsv = scratch
        .ok(&[
            "diff",
            "old",
            "new",
            "--area",
            "90,10,90,10",
            "--format",
            "tsv",
        ])
        .out;
    let row = "remove\tdecoration\t\tStatic 0x0E77\tFelucca\t90\t10\t0\tDespise\t\t\t\t\told/Data/Decoration/Felucca/town.cfg\t4";
    assert_eq!(
        tsv.replace("\\\\", "/").lines().skip(1).collect::<Vec<_>>(),
        [row]
    );
}

#[test]
fn the_exit_code_tells_of_differences_only_if_asked() {
    let scratch = two_trees();
    let code = |arguments: &[&str]| scratch.run(&[&["diff"], arguments].concat()).code;
    assert_eq!(code(&["old", "new", "--exit-code"]), 1);
    assert_eq!(code(&["old", "new", "--exit-code", "--facet", "Malas"]), 0);
    assert_eq!(
        scratch.ok(&["diff", "old", "old", "--exit-code"]).out,
        "Nothing changed.\n"
    );
    for wrong in [
        &["old"][..],
        &["old", "absent"],
        &["old", "new", "--region", "Despite"],
    ] {
        assert_eq!(code(wrong), 2);
    }
}

#[test]
fn what_has_become_unreadable_is_not_passed_off_as_removed() {
    let scratch = Scratch::with(&[
        (
            "old/Data/signs.cfg",
            "1 3032 1 1 0 The Mill\n1 x\n1 3032 5 5 0 The Inn\n",
        ),
        (
            "new/Data/signs.cfg",
            "1 3032 1 1 0 The Mill\n1 x\n1 3032 5 five 0 The Inn\n",
        ),
    ]);
    let ran = scratch.ok(&["diff", "old", "new", "--format", "markdown"]);
    assert!(
        ran.out.contains("> Only the new files have 1 fault"),
        "{ran:?}"
    );
    assert!(
        ran.err.lines().count() == 1 && ran.err.contains("signs.cfg:3: error"),
        "{ran:?}"
    );
    scratch.write("new/Data/teleporters.json", "[{");
    assert_eq!(scratch.run(&["diff", "old", "new"]).code, 1);
}

#[test]
fn other_peoples_text_stays_text() {
    let text = "@all `x` <img src=a> [b](http://c) #1 \u{1b}[2J";
    let scratch = Scratch::with(&[
        ("old/Data/signs.cfg", "1 3032 1 1 0 The Mill\n"),
        ("new/Data/signs.cfg", &format!("1 3032 1 1 0 {text}\n")),
    ]);
    let page = scratch
        .ok(&["diff", "old", "new", "--format", "markdown"])
        .out;
    let outside_code: String = page.split("``").step_by(2).collect();
    assert!(
        page.contains("<img") && !outside_code.contains(['@', '[', '\u{1b}']),
        "{page}"
    );
    assert!(
        !outside_code.contains("<img") && !outside_code.contains("#1"),
        "{page}"
    );
    assert!(!scratch.ok(&["diff", "old", "new"]).out.contains('\u{1b}'));
}

#[test]
fn a_large_change_fits_in_a_comment() {
    let shard = |fame: usize| -> String {
        let name = "x".repeat(2000);
        (0..500)
            .map(|number| format!("[{name}{number}]\n{{\nid=1\nfame={}\n}}\n", number + fame))
            .collect()
    };
    let scratch = Scratch::with(&[("old/npc/a.dfn", &shard(0)), ("new/npc/a.dfn", &shard(1))]);
    let page = scratch
        .ok(&["diff", "old", "new", "--format", "markdown"])
        .out;
    assert!(page.len() < 65_536 && page.starts_with("**500 changed**") && page.contains("`--all`"));
    let all = scratch.ok(&["diff", "old", "new", "--all"]).out;
    assert_eq!(all.matches(": fame ").count(), 500);
}

#[test]
fn each_tree_is_read_as_its_own_settings_say() {
    let scratch = Scratch::with(&[
        ("old/a/signs.cfg", "1 3032 1 1 0 The Mill\n"),
        ("new/shard.toml", "sources = ['b']"),
        ("new/a/signs.cfg", "1 3032 9 9 0 Unused\n"),
        ("new/b/signs.cfg", "1 3032 1 1 0 The Mill\n"),
    ]);
    assert_eq!(scratch.records(&["diff", "old", "new"]), [] as [Value; 0]);
}

#[test]
fn the_picture_marks_each_change_on_its_tile() {
    let scratch = two_trees();
    let ran = scratch.ok(&[
        "diff",
        "old",
        "new",
        "--png",
        "a.png",
        "--area",
        "0,0,99,99",
        "--scale",
        "8",
    ]);
    assert!(
        ran.err.contains("with 4 changes at Felucca 0,0,99,99"),
        "{ran:?}"
    );
    let file = std::io::BufReader::new(fs::File::open(scratch.path("a.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let is_bright = |x: usize, y: usize| {
        let start = 4 * (800 * (8 * y + 4) + 8 * x + 4);
        [0, 1].map(|channel| pixels[start + channel] > 180)
    };
    assert_eq!(is_bright(10, 90), [false, true], "added");
    assert_eq!(is_bright(90, 10), [true, false], "removed");
    assert_eq!(is_bright(10, 10), [true, true], "moved");
    assert_eq!(is_bright(70, 70), [false, false]);

    let ran = scratch.ok(&["diff", "old", "new", "--png", "b.png", "--only", "mobiles"]);
    assert!(ran.err.contains("no picture") && !scratch.path("b.png").exists());
}

fn git(scratch: &Scratch, line: &str) {
    let mut git = Command::new("git");
    git.current_dir(scratch.path(""));
    git.args([
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@example.org",
        "-c",
        "commit.gpgsign=false",
    ]);
    let output = git.args(line.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn barrel(x: u32) -> String {
    format!("Static 0x0E77\n{x} 5 0\n")
}

#[test]
fn a_revision_is_compared_with_the_working_files_or_with_another() {
    let path = |name: &str| format!("Data/Decoration/Felucca/{name}.cfg");
    let scratch = Scratch::with(&[
        (&path("edited é"), &barrel(100)),
        (&path("deleted"), &barrel(200)),
        (&path("renamed"), &barrel(300)),
        (&path("ignored"), &barrel(400)),
        (".gitignore", "ignored.cfg\n"),
    ]);
    for line in [
        "init -q -b main",
        "add .",
        "commit -q -m first",
        "checkout -q -b work",
    ] {
        git(&scratch, line);
    }
    let changes = |arguments: &[&str]| {
        let ran = scratch.ok(&[&["diff", "--format", "json", "--git"], arguments].concat());
        assert_eq!(ran.err, "");
        keys(&ran.records(), &["change", "x"])
    };
    assert_eq!(changes(&["HEAD"]), json!([]));

    scratch.write(&path("edited é"), barrel(101));
    scratch.write(&path("untracked"), barrel(500));
    fs::remove_file(scratch.path(&path("deleted"))).unwrap();
    fs::rename(scratch.path(&path("renamed")), scratch.path(&path("other"))).unwrap();
    // An empty file of this name could not be read, so the old side must do without it.
    scratch.write("Data/teleporters.json", "[]");
    let all = json!([["change", 101], ["remove", 200], ["add", 500]]);
    assert_eq!(changes(&["HEAD"]), all);
    assert_eq!(changes(&["HEAD", "Data/Decoration"]), all);
    assert_eq!(
        changes(&["HEAD", &path("edited é")]),
        json!([["change", 101]])
    );

    for line in ["add .", "commit -q -m second", "checkout -q main"] {
        git(&scratch, line);
    }
    scratch.write(&path("later"), barrel(600));
    git(&scratch, "add .");
    git(&scratch, "commit -q -m third");
    scratch.write(&path("unsaved"), barrel(700));
    assert_eq!(changes(&["main...work"]), all);
    assert_eq!(changes(&["main..work"])[3], json!(["remove", 600]));

    for wrong in ["--git=nowhere", "--git=--output=x"] {
        let ran = scratch.run(&["diff", wrong]);
        assert!(
            ran.code == 2 && ran.err.contains("git knows no revision"),
            "{ran:?}"
        );
    }
}

#[test]
fn the_sample_equals_its_export() {
    let scratch = Scratch::with(&[]);
    scratch.ok(&[
        "export",
        "--sample",
        "--to",
        "moongate-json",
        "--out",
        "out",
    ]);
    assert_eq!(
        scratch.ok(&["diff", "--sample", "out"]).out,
        "Nothing changed.\n"
    );
}

fn assert_equals_itself_and_its_export(source: &str) {
    let scratch = Scratch::with(&[]);
    scratch.ok(&["export", source, "--to", "moongate-json", "--out", "out"]);
    for [old, new] in [[source, source], [source, "out"], ["out", source]] {
        let ran = scratch.ok(&["diff", old, new]);
        assert!(
            ran.out.ends_with("Nothing changed.\n"),
            "{old} {new}\n{}",
            ran.out
        );
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn every_corpus_equals_itself_and_its_export() {
    for name in [
        "modernuo",
        "servuo",
        "uox3",
        "premium",
        "origin/original",
        "origin/corrected",
        "moongate",
    ] {
        assert_equals_itself_and_its_export(&corpus(name));
    }
}

#[test]
#[ignore = "needs the servers' scripts"]
fn upstream_scripts_equal_themselves_and_their_export() {
    for server in ["MODERNUO", "SERVUO", "RUNUO"] {
        let scripts = std::env::var(format!("SHARDWRIGHT_{server}_SCRIPTS")).unwrap();
        assert_equals_itself_and_its_export(&scripts);
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_bog_wyrm_has_fewer_hits_and_more_loot() {
    let [old, new] =
        ["old", "new"].map(|side| corpus(&format!("../cases/loot/loot-and-diff/{side}")));
    let records = Scratch::with(&[]).records(&["diff", &old, &new]);
    assert_eq!(
        keys(&records, &["id", "field", "old", "new"]),
        json!([
            ["bog_wyrm", "hits", 400, 40],
            ["bog_wyrm", "loot", "2 × purse", "9 × hoard"],
            ["bog_wyrm", "mean_gold", 62, 49_545],
        ])
    );
}
