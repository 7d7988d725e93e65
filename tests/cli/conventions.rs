//! What all commands have in common: settings, exit codes and the two streams.

use std::process::{Command, Stdio};

use crate::support::Scratch;

const SIGNS: &str = "1 3032 1 1 0 The Mill";

#[test]
fn wrong_usage_and_missing_paths_exit_with_2() {
    let scratch = Scratch::with(&[("empty/notes.txt", "")]);
    let requests: [(&[&str], &str); 5] = [
        (&[], "name a source"),
        (&["absent"], "cannot open absent"),
        (&["empty"], "found no content"),
        (&["--sample", "--era", "bronze"], "the eras are"),
        (&["--sample", "--encoding", "runes"], "no encoding"),
    ];
    for (flags, cause) in requests {
        let ran = scratch.run(&[&["list", "items"], flags].concat());
        assert!(
            ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
fn an_unreadable_file_fails_the_command_and_the_rest_is_still_done() {
    let scratch = Scratch::with(&[("Data/signs.cfg", SIGNS), ("Data/teleporters.json", "[{")]);
    let ran = scratch.run(&["list", "signs", "Data", "--format", "json"]);
    assert_eq!((ran.code, ran.records().len()), (1, 1));
    assert!(
        ran.err.contains("teleporters.json:1: error[bad-file]"),
        "{}",
        ran.err
    );
}

#[test]
fn many_faults_take_few_lines_and_allowed_ones_none() {
    let signs: String = (0..100)
        .map(|number| format!("1 2979 5 5 0 Inn {number}\n1 x\n"))
        .collect();
    let scratch = Scratch::with(&[("Data/signs.cfg", &signs)]);
    let err = scratch.ok(&["list", "signs", "Data"]).err;
    assert!(
        err.lines().count() == 7
            && err.contains("95 errors not shown")
            && err.contains("99 sign-duplicate"),
        "{err}"
    );
    scratch.write("shard.toml", "allow = ['bad-line', 'sign-duplicate']");
    assert_eq!(scratch.ok(&["list", "signs", "Data"]).err, "");
    scratch.write("shard.toml", "allow = ['bad-lien']");
    assert!(
        scratch
            .run(&["list", "signs", "Data"])
            .err
            .contains("did you mean `bad-line`?")
    );
}

#[test]
fn flags_beat_the_settings_file() {
    let scratch = Scratch::with(&[
        ("a/signs.cfg", SIGNS),
        ("b/signs.cfg", "1 3032 1 1 0 The Inn"),
    ]);
    scratch.write("a/signs.cfg", b"1 3032 1 1 0 Caf\xE9");
    scratch.write(
        "shard.toml",
        "sources = ['a']\nera = 'AOS'\nencoding = 'windows-1252'",
    );
    let text =
        |flags: &[&str]| scratch.records(&[&["list", "signs"], flags].concat())[0]["text"].clone();
    assert_eq!(
        [
            text(&[]),
            text(&["b"]),
            text(&["--encoding", "windows-1251"])
        ],
        ["Café", "The Inn", "Cafй"]
    );
}

#[test]
fn a_set_that_no_source_has_is_pointed_out() {
    assert!(
        Scratch::with(&[])
            .ok(&["list", "items", "--sample", "--set", "ruins"])
            .err
            .contains("no set `ruins`")
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shardwright"));
    command.args([
        "roll", "villager", "--sample", "--seed", "1", "--count", "1000000", "--format", "json",
    ]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
fn completions_know_the_flags() {
    assert!(
        Scratch::with(&[])
            .ok(&["completions", "bash"])
            .out
            .contains("--write-baseline")
    );
}
