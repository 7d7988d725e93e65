//! The report as a whole: its server, its findings and its length.

use serde_json::{Value, json};

use crate::support::Scratch;

const SIGNS: (&str, &str) = ("Data/signs.cfg", "1 2979 10 10 0 The Mill");

fn summary(files: &[(&str, &str)], flags: &[&str]) -> String {
    let scratch = Scratch::with(files);
    let out = scratch.run(&[&["check", "."], flags].concat()).out;
    let line = out.lines().find(|line| line.starts_with("Server: "));
    line.unwrap_or_else(|| panic!("{out}")).to_owned()
}

#[test]
fn the_summary_names_the_server_and_the_file_that_gave_it_away() {
    for (file, server) in [
        ("servuo.SLN", "ServUO"),
        ("RunUO.exe.config", "RunUO"),
        ("Projects/UOContent/UOContent.csproj", "ModernUO"),
        ("Data/teleporters.json", "ModernUO"),
        ("moongate_data/templates/items/none.json", "Moongate"),
    ] {
        let line = summary(&[SIGNS, (file, "[]")], &[]);
        let start = format!("Server: {server} (recognised by {file}).");
        assert!(line.replace('\\', "/").starts_with(&start), "{line}");
    }
    assert!(summary(&[SIGNS], &[]).starts_with("Server: ServUO (assumed;"));
}

#[test]
fn a_servers_program_outweighs_data_that_was_copied_from_another() {
    let files = [
        SIGNS,
        ("RunUO.sln", ""),
        ("Data/teleporters.json", "[]"),
        ("Data/Spawns/marsh.json", "[]"),
    ];
    assert!(summary(&files, &[]).starts_with("Server: RunUO "));
}

#[test]
fn sources_of_two_servers_are_each_judged_by_their_own() {
    let files = [SIGNS, ("dfndata/items/a.dfn", "[cup]\n{\nid=0x0995\n}")];
    let line = summary(&files, &[]);
    assert!(
        line.contains("UOX3 (") && line.contains("ServUO ("),
        "{line}"
    );
}

#[test]
fn the_server_and_the_era_can_be_named() {
    let files = [SIGNS, ("ServUO.sln", "")];
    assert_eq!(
        summary(&files, &["--for", "ModernUO", "--era", "ml"]),
        "Server: ModernUO (as you named it). Era: ml (as you named it)."
    );
    let with_setting = [SIGNS, ("shard.toml", "for = \"runuo\"")];
    assert!(summary(&with_setting, &[]).starts_with("Server: RunUO (as you named it)."));

    let ran = Scratch::with(&files).run(&["check", ".", "--for", "sphere"]);
    assert_eq!(ran.code, 2);
    assert!(ran.err.contains("servuo, modernuo, runuo, uox3, moongate"));
}

#[test]
fn files_that_the_named_server_cannot_load_are_one_error() {
    let scratch = Scratch::with(&[
        SIGNS,
        ("Data/Decoration/Felucca/a.cfg", "Static 0x20\n1 1 0"),
    ]);
    let ran = scratch.run(&["check", ".", "--for", "uox3", "--format", "json"]);
    let mut records = ran.records();
    records.retain(|record| record["severity"] == "error");
    assert_eq!((ran.code, records.len()), (1, 1));
    assert_eq!(records[0]["code"], "other-servers-format");
    assert_eq!(records[0]["count"], 2);
}

/// UOX3 items, each with a misspelt tag of this name.
fn items_with_tags<'a>(tags: impl IntoIterator<Item = &'a str>) -> Scratch {
    let mut text = String::new();
    for (number, tag) in tags.into_iter().enumerate() {
        text += &format!("[cup{number}]\n{{\nid=0x0995\n{tag}=1\n}}\n");
    }
    Scratch::with(&[("dfndata/items/cups.dfn", &text)])
}

#[test]
fn one_cause_is_one_finding_with_all_its_places() {
    let scratch = items_with_tags(["wieght", "colur", "wieght", "wieght"]);
    let records = scratch.run(&["check", ".", "--format", "json"]).records();
    let counts: Vec<&Value> = records.iter().map(|record| &record["count"]).collect();
    assert_eq!(counts, [3, 1]);
    let related = records[0]["related"].as_array().unwrap();
    let lines: Vec<&Value> = related.iter().map(|place| &place["line"]).collect();
    assert_eq!(
        (&records[0]["line"], lines),
        (&json!(4), vec![&json!(14), &json!(19)])
    );
    assert_eq!(records[0]["places"].as_array().unwrap().len(), 3);

    let out = scratch.run(&["check", "."]).out;
    assert!(
        out.contains("3 places") && out.contains("cups.dfn:19"),
        "{out}"
    );
    let annotations = scratch.run(&["check", ".", "--format", "github"]).out;
    assert_eq!(annotations.matches("title=unknown-field").count(), 4);
}

#[test]
fn a_baseline_does_not_hide_a_new_place_of_a_known_finding() {
    let scratch = items_with_tags(["wieght"]);
    scratch.ok(&["check", ".", "--write-baseline", "known.jsonl"]);
    scratch.write("dfndata/items/more.dfn", "[mug]\n{\nid=0x0995\nwieght=1\n}");
    let flags = [
        "check",
        ".",
        "--baseline",
        "known.jsonl",
        "--format",
        "json",
    ];
    let records = scratch.run(&flags).records();
    assert_eq!(records.len(), 1);
    assert!(records[0]["file"].as_str().unwrap().ends_with("more.dfn"));
}

#[test]
fn many_findings_fit_a_screen_with_the_worst_first() {
    let tags: Vec<String> = (0..500).map(|number| format!("wieght{number}")).collect();
    let scratch = items_with_tags(tags.iter().map(String::as_str));
    scratch.write("Data/Decoration/Felucca/last.cfg", "Static 0x20\n\n1 1 0");
    let out = scratch.run(&["check", "."]).out;
    assert!(out.lines().count() <= 36, "{out}");
    assert!(out.starts_with("1 error[bad-line]"), "{out}");
    assert!(
        out.contains("500 warning[unknown-field] (473 not shown)"),
        "{out}"
    );

    let all = scratch.run(&["check", ".", "--all"]).out;
    assert_eq!(all.matches("warning[unknown-field]").count(), 500);
}
