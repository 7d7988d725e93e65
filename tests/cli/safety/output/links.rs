//! Links in and around an output folder. They also stand in for a file system that ignores case.

use std::fs;
use std::os::unix::fs::symlink;

use super::{MILL, SIGNS, export, out, shard, text};

#[test]
fn a_name_that_changes_case_keeps_its_file() {
    let renamed = MILL.replace("Mill", "mill");
    for is_hard_link in [false, true] {
        for is_edited in [false, true] {
            let scratch = shard();
            export(&scratch, "servuo", &[]);
            let source = scratch.path("shard");
            fs::rename(source.join(MILL), source.join(&renamed)).unwrap();
            if is_edited {
                fs::write(source.join(&renamed), "Static 1\n77 88 0\n").unwrap();
            }
            let folder = scratch.path("out");
            if is_hard_link {
                fs::hard_link(folder.join(MILL), folder.join(&renamed)).unwrap();
            } else {
                symlink("Mill.cfg", folder.join(&renamed)).unwrap();
            }
            for _ in 0..2 {
                let ran = export(&scratch, "servuo", &[]);
                assert_eq!(ran.code, 0, "{ran:?}");
                let point = if is_edited { "77 88 0" } else { "50 60 0" };
                assert!(out(&scratch, &renamed).contains(point));
            }
        }
    }
}

#[test]
fn a_source_that_links_into_the_folder_is_neither_replaced_nor_removed() {
    for (link, target) in [
        ("signs.cfg", "../out/Data/signs.cfg"),
        ("Data", "../out/Data"),
    ] {
        let scratch = shard();
        export(&scratch, "servuo", &[]);
        fs::create_dir(scratch.path("view")).unwrap();
        symlink(target, scratch.path("view").join(link)).unwrap();
        for more in [["--facet", "Trammel"], ["--only", "spawners"]] {
            let arguments = [
                "export", "view", "--to", "servuo", "--out", "out", "--force",
            ];
            scratch.run(&[&arguments[..], &more].concat());
            assert_eq!(out(&scratch, "Data/signs.cfg"), SIGNS);
        }
        let ran = scratch.run(&["export", "view", "--to", "servuo", "--out", "out"]);
        assert!(
            ran.code == 2 && ran.err.contains("lies in the source"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_link_into_a_source_is_refused_even_by_force() {
    for (link, target) in [("out", "shard/new"), ("out/Data", "../shard/Data")] {
        let scratch = shard();
        fs::create_dir_all(scratch.path(link).parent().unwrap()).unwrap();
        symlink(target, scratch.path(link)).unwrap();
        let ran = export(&scratch, "modernuo", &["--force"]);
        assert!(
            ran.code == 2 && ran.err.contains("lies in the source"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_link_out_of_the_folder_needs_force_and_nothing_is_removed_through_it() {
    let scratch = shard();
    scratch.write("live/notes.txt", "");
    fs::create_dir(scratch.path("out")).unwrap();
    symlink("../live", scratch.path("out/Data")).unwrap();
    assert_eq!(export(&scratch, "servuo", &[]).code, 2);
    assert_eq!(fs::read_dir(scratch.path("live")).unwrap().count(), 1);
    assert_eq!(export(&scratch, "servuo", &["--force"]).code, 0);
    fs::remove_file(scratch.path("shard/Data/signs.cfg")).unwrap();
    assert!(
        export(&scratch, "servuo", &["--force"])
            .out
            .contains("Held 1 file")
    );
    assert_eq!(text(&scratch, "live/signs.cfg"), SIGNS);
}

#[test]
fn a_picture_is_not_written_through_a_link_to_another_kind_of_file() {
    let scratch = shard();
    symlink("shard/Data/signs.cfg", scratch.path("soft.png")).unwrap();
    fs::hard_link(
        scratch.path("shard/Data/signs.cfg"),
        scratch.path("hard.png"),
    )
    .unwrap();
    for (picture, code) in [("soft.png", 2), ("hard.png", 0)] {
        let ran = scratch.run(&["map", "shard", "--png", picture, "--area", "0,0,20,20"]);
        assert_eq!(ran.code, code, "{ran:?}");
        assert_eq!(text(&scratch, "shard/Data/signs.cfg"), SIGNS);
    }
}
