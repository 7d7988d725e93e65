//! `--exclude`, and `exclude` in `shard.toml`.

use super::{BENCH, count, in_world};
use crate::support::Scratch;

fn shard() -> Scratch {
    Scratch::with(&[
        ("work/shard/Data/Decoration/Felucca/park.cfg", BENCH),
        ("work/shard/Data/Decoration/Trammel/park.cfg", BENCH),
        ("work/shard/Data/Decoration/Malas/fair-old.cfg", BENCH),
    ])
}

#[test]
fn a_pattern_matches_the_end_of_a_path_within_its_source() {
    let scratch = shard();
    for (pattern, left) in [
        ("park.cfg", 1),
        ("*-OLD.cfg", 2),
        ("Trammel/", 2),
        ("Decoration/{Malas,Felucca}", 1),
        (r"Data\Decoration\Malas", 2),
        ("/Data/**/park.cfg", 1),
        ("./work/shard/Data/Decoration/Malas", 2),
        ("/Decoration", 3),
        ("Data/*.cfg", 3),
        ("work", 3),
    ] {
        let arguments = ["work/shard", "--exclude", pattern];
        assert_eq!(
            count(&scratch, "decorations", &arguments),
            left,
            "{pattern}"
        );
    }
}

#[test]
fn what_is_excluded_is_counted_and_a_pattern_that_is_of_no_use_is_told() {
    let scratch = shard();
    let check = |pattern| scratch.run(&["check", "work/shard", "--exclude", pattern]);
    assert!(check("park.cfg").out.contains("Excluded 2 files."));
    assert!(
        check("prak.cfg")
            .err
            .contains("`prak.cfg` excludes nothing")
    );
    for (pattern, cause) in [("[park", "cannot exclude `[park`"), ("*", "is excluded")] {
        let ran = check(pattern);
        assert_eq!(ran.code, 2);
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn excluding_a_file_does_not_bring_in_its_backup() {
    let scratch = shard();
    scratch.write(
        "work/shard/Data/Decoration/Malas/fair-old - Copy.cfg",
        BENCH,
    );
    let arguments = ["work/shard", "--exclude", "fair-old.cfg"];
    assert_eq!(count(&scratch, "decorations", &arguments), 2);
}

#[test]
fn a_world_remembers_what_is_excluded() {
    let scratch = shard();
    scratch.ok(&["generate", "work/shard"]);
    let excluding = [
        "generate",
        "work/shard",
        "--exclude",
        "work/shard/Data/Decoration/Malas",
    ];
    let out = scratch.ok(&excluding).out;
    assert!(
        out.contains("excluded `shard/Data/Decoration/Malas`"),
        "{out}"
    );
    scratch.ok(&["generate", "--exclude", "Trammel"]);
    scratch.ok(&["generate"]);
    assert_eq!(in_world(&scratch, "item"), 1);
    scratch.ok(&["undo"]);
    scratch.ok(&["generate"]);
    assert_eq!(in_world(&scratch, "item"), 2);
    scratch.ok(&["generate", "--unset", "exclude"]);
    assert_eq!(in_world(&scratch, "item"), 3);
}

#[test]
fn the_list_in_shard_toml_is_the_whole_list() {
    let scratch = shard();
    for (line, left) in [
        ("exclude = ['park.cfg']", 1),
        ("exclude = ['Malas']", 2),
        ("", 3),
    ] {
        scratch.write("shard.toml", format!("sources = ['work/shard']\n{line}"));
        scratch.ok(&["generate"]);
        assert_eq!(in_world(&scratch, "item"), left, "{line}");
    }
}

#[test]
fn excluding_a_whole_source_by_mistake_removes_nothing() {
    let scratch = shard();
    scratch.ok(&["generate", "work/shard"]);
    let ran = scratch.run(&["generate", "--exclude", "*.cfg"]);
    assert!(
        ran.err.contains("wholly excluded, so what it placed stays"),
        "{}",
        ran.err
    );
    assert_eq!(in_world(&scratch, "item"), 3);
}
