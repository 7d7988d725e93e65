//! `check --fix`. What each fix does is tested with the workspace.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use shardwright::content::{Graphic, Hue, Rect};
use shardwright::terrain::{ClientBuilder, Land, Static, TileFlags};

use super::{faults_with, places};
use crate::support::{Scratch, corpus, files_under};

const SIGNS: &str = "Data/signs.cfg";
const SIGN: &str = "1 2979 10 20 0 The Mill\n";
const HALL: &str = "Data/Decoration/Felucca/hall.cfg";
const DOOR: &str = "MetalDoor 0x0677 (Facing=WestCW)\n10 20 0\n";
const ORIGINALS: &str = ".shardwright-originals";

fn shard() -> Scratch {
    Scratch::with(&[(SIGNS, &SIGN.repeat(2)), (HALL, DOOR)])
}

fn read(scratch: &Scratch, path: &str) -> String {
    fs::read_to_string(scratch.path(path)).unwrap()
}

fn git(folder: &Path, arguments: &[&str]) {
    let settings = [
        "user.name=x",
        "user.email=x@example.com",
        "core.autocrlf=false",
    ];
    let status = Command::new("git")
        .args(settings.iter().flat_map(|setting| ["-c", setting]))
        .args(arguments)
        .current_dir(folder)
        .stdout(Stdio::null())
        .status();
    assert!(status.unwrap().success(), "git {arguments:?}");
}

fn commit_all(scratch: &Scratch) {
    for arguments in [&["init", "-q"][..], &["add", "."], &["commit", "-qm", "x"]] {
        git(&scratch.path(""), arguments);
    }
}

/// Has git apply the patch that a dry run in a folder prints.
fn apply_dry_run(scratch: &Scratch, folder: &str, arguments: &[&str]) {
    let mut command = scratch.command(&[&["check", "--fix", "--dry-run"], arguments].concat());
    let output = command.current_dir(scratch.path(folder)).output().unwrap();
    let patch = tempfile::NamedTempFile::new().unwrap();
    fs::write(&patch, output.stdout).unwrap();
    let patch = patch.path().to_str().unwrap();
    git(
        &scratch.path(folder),
        &["apply", "--whitespace=nowarn", patch],
    );
}

#[test]
fn a_report_says_what_can_be_fixed_and_a_guess_is_not_that() {
    let scratch = shard();
    scratch.write(
        "Data/Monsters/fen.map",
        "overridmap 1\n*|Newt||||||10|10|0|1|5|10|3|2|1|1|0|0|0|0|0\n",
    );
    assert!(
        scratch
            .ok(&["check", "."])
            .out
            .contains("`--fix` would mend 2 of them.")
    );
    let found = faults_with(&scratch, &[]);
    let keys = found
        .iter()
        .map(|fault| (fault["fix"].as_str(), fault["guess"].as_str()));
    assert_eq!(
        keys.collect::<Vec<_>>(),
        [
            (
                Some("Give the door the facing of its graphic, EastCCW"),
                None
            ),
            (None, Some("Write `overridemap`")),
            (Some("Remove the copy"), None),
        ]
    );

    let ran = scratch.ok(&["check", ".", "--fix"]);
    let made = "Made 2 fixes in 2 files: 1 door-graphic-mismatch, 1 sign-duplicate.";
    assert!(ran.out.starts_with(made), "{ran:?}");
    assert!(ran.out.contains("overridmap") && !ran.out.contains("would mend"));
    assert_eq!(read(&scratch, SIGNS), SIGN);
    assert!(
        scratch
            .ok(&["check", ".", "--fix"])
            .out
            .starts_with("Nothing to fix.")
    );
}

#[test]
fn only_what_a_run_would_report_is_fixed() {
    for flags in [
        &["--only", "sign-duplicate"][..],
        &["--allow", "door-graphic-mismatch"],
        &["--baseline", "known"],
    ] {
        let scratch = Scratch::with(&[(HALL, DOOR)]);
        scratch.ok(&["check", ".", "--write-baseline", "known"]);
        scratch.write(SIGNS, SIGN.repeat(2));
        let left = scratch.records(&[&["check", ".", "--fix"], flags].concat());
        assert_eq!(places(&left), [] as [&str; 0]);
        assert_eq!([read(&scratch, SIGNS), read(&scratch, HALL)], [SIGN, DOOR]);
    }
}

#[test]
fn a_run_fails_for_what_is_left_and_a_dry_run_for_what_is_there() {
    let scratch = Scratch::with(&[(SIGNS, &format!("{SIGN}\n"))]);
    assert_eq!(scratch.run(&["check", ".", "--dry-run"]).code, 2);
    let dry = scratch.run(&["check", ".", "--fix", "--dry-run"]);
    let patch = format!("--- a/{SIGNS}\n+++ b/{SIGNS}\n@@ -1,2 +1,1 @@\n {SIGN}-\n");
    assert_eq!((dry.code, dry.out), (1, patch));
    assert_eq!(files_under(&scratch.path("")).len(), 1);
    scratch.ok(&["check", ".", "--fix"]);
}

#[test]
fn outside_git_each_run_keeps_its_originals_where_nothing_reads_them() {
    let scratch = shard();
    for (run, copies) in [(1, 2), (2, 3)] {
        scratch.write(SIGNS, SIGN.repeat(copies));
        let ran = scratch.ok(&["check", ".", "--fix"]);
        assert!(
            ran.out
                .replace('\\', "/")
                .contains(&format!("{ORIGINALS}/{run}"))
        );
        assert!(ran.out.contains("Checked 2 files"), "{ran:?}");
        let kept = format!("{ORIGINALS}/{run}/{SIGNS}.orig");
        assert_eq!(read(&scratch, &kept), SIGN.repeat(copies));
    }
    assert_eq!(read(&scratch, &format!("{ORIGINALS}/1/{HALL}.orig")), DOOR);
}

#[test]
fn in_git_only_the_originals_that_git_lacks_are_kept() {
    let scratch = shard();
    commit_all(&scratch);
    assert!(
        scratch
            .ok(&["check", ".", "--fix"])
            .out
            .contains("git has the originals")
    );
    assert!(!scratch.path(ORIGINALS).exists());

    git(&scratch.path(""), &["checkout", "-q", "."]);
    git(
        &scratch.path(""),
        &["update-index", "--assume-unchanged", SIGNS],
    );
    scratch.write(SIGNS, SIGN.repeat(3));
    scratch.ok(&["check", ".", "--fix"]);
    let mut kept = files_under(&scratch.path(ORIGINALS));
    kept.retain(|path| !path.ends_with(".gitignore"));
    assert_eq!(kept, [scratch.path(&format!("{ORIGINALS}/1/{SIGNS}.orig"))]);
}

#[test]
fn git_takes_the_patch_in_any_folder_and_for_any_name() {
    let mut names = vec!["two words", "château", "-x"];
    if cfg!(unix) {
        names.extend(["a \"b\" \\c", "tab\there"]);
    }
    let scratch = Scratch::with(&[]);
    let path = |name| format!("shard/Data/Decoration/Felucca/{name}.cfg");
    for (x, name) in names.iter().enumerate() {
        scratch.write(&path(name), format!("\u{FEFF}Static 9\r\n{x} 5 0s"));
    }
    commit_all(&scratch);
    apply_dry_run(&scratch, "shard", &["."]);
    for (x, name) in names.iter().enumerate() {
        assert_eq!(
            read(&scratch, &path(name)),
            format!("\u{FEFF}Static 9\r\n{x} 5 0")
        );
    }
}

#[test]
fn a_patch_for_files_outside_the_current_folder_says_where_it_applies() {
    let scratch = shard();
    let source = scratch.path("");
    let ran = Scratch::with(&[]).ok(&["check", source.to_str().unwrap(), "--fix", "--dry-run"]);
    assert!(ran.out.contains("--- a/signs.cfg\n"), "{ran:?}");
    assert!(ran.err.contains("Apply the patch in ") && ran.err.ends_with("Data.\n"));
}

#[test]
fn only_the_flag_has_files_saved_as_utf_8() {
    let legacy = b"1 2979 10 20 0 Caf\xE9\n";
    let scratch = Scratch::with(&[("shard.toml", "encoding = 'windows-1252'")]);
    scratch.write(SIGNS, legacy.repeat(2));
    scratch.ok(&["check", ".", "--fix"]);
    assert_eq!(fs::read(scratch.path(SIGNS)).unwrap(), legacy);
    apply_dry_run(&scratch, "", &[".", "--encoding", "windows-1252"]);
    assert_eq!(read(&scratch, SIGNS), "1 2979 10 20 0 Café\n");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_private_file_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::with(&[("store/signs", &SIGN.repeat(2)), (HALL, DOOR)]);
    symlink("../store/signs", scratch.path(SIGNS)).unwrap();
    fs::set_permissions(scratch.path(HALL), fs::Permissions::from_mode(0o600)).unwrap();
    scratch.ok(&["check", "Data", "--fix"]);
    assert!(scratch.path(SIGNS).is_symlink());
    assert_eq!(read(&scratch, "store/signs"), SIGN);
    let kept = format!("Data/{ORIGINALS}/1/Decoration/Felucca/hall.cfg.orig");
    for path in [HALL, &kept] {
        let mode = fs::metadata(scratch.path(path))
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

/// A level field on two facets. On Trammel the ground around 3, 3 is higher, and at 20, 20 both
/// have a second floor.
fn write_client(scratch: &Scratch) {
    let mut client = ClientBuilder::new(Rect::between(0, 0, 63, 63));
    client.define_item(Graphic(0x11), "plank", TileFlags::SURFACE, 0);
    for facet in [0, 1] {
        client.map(facet).add_static(Static {
            graphic: Graphic(0x11),
            x: 20,
            y: 20,
            z: 40,
            hue: Hue(0),
        });
    }
    for (x, y) in (2..6).flat_map(|x| (2..6).map(move |y| (x, y))) {
        client.map(1).set_land(x, y, Land { id: 3, z: 4 });
    }
    client.write(&scratch.path("client")).unwrap();
}

#[test]
fn a_pad_goes_onto_its_floor_only_if_that_is_right_for_all_that_its_line_places() {
    let pads = |low: i32| {
        let lines = [
            format!("10|10|{low}|50|50|0|0|0|f"),
            format!("12|50|0|12|10|{low}|0|0|t"),
            // The two facets differ, there are two floors, and it is a storey off.
            "3|3|-6|50|40|0|0|0|f".to_owned(),
            "20|20|-6|50|30|0|0|0|f".to_owned(),
            "30|30|-25|50|20|0|0|0|f".to_owned(),
        ];
        lines.join("\n")
    };
    let path = "shard/Data/Teleporters/Fords.cfg";
    let scratch = Scratch::with(&[(path, &pads(-6))]);
    write_client(&scratch);
    let left = scratch.records(&["check", "shard", "--client", "client", "--fix"]);
    assert_eq!(read(&scratch, path), pads(0));
    assert!(left.len() >= 3, "{left:?}");
    for fault in left {
        assert!(
            fault["line"].as_u64() > Some(2) && fault["guess"].is_string(),
            "{fault}"
        );
    }
}

#[test]
fn a_killed_run_leaves_every_file_whole_and_its_original_at_hand() {
    const FILES: usize = 120;
    let path = |number: usize| format!("Data/Decoration/Felucca/{number:03}.cfg");
    let fixed = |number: usize| format!("Static 9\n{number} 5 0\n");
    let faulty = |number: usize| format!("{}{number} 5 0\n", fixed(number));
    let kept = |number: usize| format!("{ORIGINALS}/1/{}.orig", path(number));
    let moments: [&dyn Fn(&Scratch) -> bool; 4] = [
        &|scratch| scratch.path(ORIGINALS).exists(),
        &|scratch| scratch.path(&kept(FILES - 1)).exists(),
        &|scratch| read(scratch, &path(0)) == fixed(0),
        &|scratch| read(scratch, &path(FILES / 2)) == fixed(FILES / 2),
    ];
    for has_come in moments {
        let scratch = Scratch::with(&[]);
        for number in 0..FILES {
            scratch.write(&path(number), faulty(number));
        }
        let mut command = scratch.command(&["check", ".", "--fix"]);
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while !has_come(&scratch) && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        for number in 0..FILES {
            let now = read(&scratch, &path(number));
            if now != faulty(number) {
                assert_eq!(now, fixed(number));
                assert_eq!(read(&scratch, &kept(number)), faulty(number));
            }
        }
        scratch.ok(&["check", ".", "--fix"]);
        assert!((0..FILES).all(|number| read(&scratch, &path(number)) == fixed(number)));
    }
}

fn copy_of(source: &str) -> Scratch {
    let scratch = Scratch::with(&[]);
    let root = PathBuf::from(corpus(source));
    for path in files_under(&root) {
        let relative = path.strip_prefix(&root).unwrap().to_str().unwrap();
        scratch.write(relative, fs::read(&path).unwrap());
    }
    scratch
}

/// The code and the file of each place of some findings, in order.
fn kinds(findings: &[serde_json::Value]) -> Vec<(&str, &str)> {
    let mut kinds = Vec::new();
    for finding in findings {
        for place in finding["places"].as_array().unwrap() {
            let file = place.as_str().unwrap().split(':').next().unwrap();
            kinds.push((finding["code"].as_str().unwrap(), file));
        }
    }
    kinds.sort_unstable();
    kinds
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn each_corpus_is_left_with_nothing_to_fix_and_nothing_new() {
    let client = corpus("client/ocllo");
    let with_client = ["--client", &client];
    for source in ["modernuo", "servuo", "uox3", "premium", "origin/original"] {
        let [fixed, patched] = [source; 2].map(copy_of);
        let before = faults_with(&fixed, &with_client);
        assert!(
            before.iter().any(|fault| fault["fix"].is_string()),
            "{source}"
        );
        let after = faults_with(&fixed, &[&with_client[..], &["--fix"]].concat());
        assert!(after.iter().all(|fault| fault["fix"].is_null()), "{source}");
        let mut known = kinds(&before).into_iter();
        for kind in kinds(&after) {
            assert!(known.any(|earlier| earlier == kind), "{source}: {kind:?}");
        }
        let again = fixed.run(&[&["check", ".", "--fix", "--dry-run"], &with_client[..]].concat());
        assert_eq!(again.out, "", "{source}");

        apply_dry_run(&patched, "", &[&["."], &with_client[..]].concat());
        for path in files_under(&patched.path("")) {
            let relative = path
                .strip_prefix(patched.path(""))
                .unwrap()
                .to_str()
                .unwrap();
            assert!(
                fs::read(&path).unwrap() == fs::read(fixed.path(relative)).unwrap(),
                "{relative}"
            );
        }
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn a_shard_of_mixed_encodings_then_needs_no_option() {
    let scratch = copy_of("../cases/reading/mixed-encodings");
    let in_utf_8 = read(&scratch, "Scripts/B.cs");
    scratch.ok(&["check", ".", "--fix", "--encoding", "windows-1252"]);
    assert_eq!(read(&scratch, "Scripts/B.cs"), in_utf_8);
    let mobiles = scratch.ok(&["list", "mobiles", "."]).out;
    assert!(mobiles.contains("un héron cendré") && mobiles.contains("un crabe géant"));
}
