//! Batches of files, and where paths lead.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use shardwright_text::{Batch, ReplaceError, read_if_present};

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_batch_writes_keeps_and_removes() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for name in ["edited", "gone", "theirs", "theirs.kept"] {
        fs::write(folder.join(name), name).unwrap();
    }
    let mut batch = Batch::default();
    batch.replace(&folder.join("deep/er/new"), None, b"1");
    batch.replace(&folder.join("edited"), Some("edited".into()), b"2");
    batch.replace_and_keep(&folder.join("theirs"), b"3");
    batch.remove(&folder.join("gone"), "gone".into());
    let kept = batch.commit().unwrap();

    assert_eq!(
        names(folder),
        ["deep", "edited", "theirs", "theirs.kept", "theirs.kept-2"]
    );
    let texts =
        ["deep/er/new", "edited", "theirs", "theirs.kept"].map(|name| text(folder.join(name)));
    assert_eq!(texts, ["1", "2", "3", "theirs.kept"]);
    assert_eq!(text(&kept[0].kept_as), "theirs");
}

#[test]
fn one_file_that_changed_since_it_was_read_stops_them_all() {
    for read in [None, Some("as it was read".into())] {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        fs::write(folder.join("first"), "old").unwrap();
        fs::write(folder.join("last"), "saved meanwhile").unwrap();
        let mut batch = Batch::default();
        batch.replace(&folder.join("first"), Some("old".into()), b"new");
        batch.replace(&folder.join("new/file"), None, b"new");
        batch.replace(&folder.join("last"), read, b"new");
        assert!(matches!(batch.commit(), Err(ReplaceError::Changed(_))));
        assert_eq!(names(folder), ["first", "last"]);
        assert_eq!(text(folder.join("first")), "old");
        assert_eq!(text(folder.join("last")), "saved meanwhile");
    }
}

#[test]
fn a_failure_half_way_puts_everything_back() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for name in ["edited", "theirs", "untouched"] {
        fs::write(folder.join(name), name).unwrap();
    }
    let mut batch = Batch::default();
    batch.replace(&folder.join("edited"), Some("edited".into()), b"new");
    batch.replace(&folder.join("added"), None, b"new");
    batch.replace_and_keep(&folder.join("theirs"), b"new");
    // This name is free until the batch itself keeps a file under it.
    batch.replace(&folder.join("theirs.kept"), None, b"new");
    batch.replace_and_keep(&folder.join("untouched"), b"new");
    assert!(matches!(batch.commit(), Err(ReplaceError::Changed(_))));
    assert_eq!(names(folder), ["edited", "theirs", "untouched"]);
    for name in names(folder) {
        assert_eq!(text(folder.join(&name)), name);
    }
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use shardwright_text::{FileIdentity, resolve_path};

    use super::*;

    #[test]
    fn a_link_stays_a_link_and_permissions_and_other_hard_links_stay() {
        let scratch = tempfile::tempdir().unwrap();
        let [file, link, backup] = ["file", "link", "backup"].map(|name| scratch.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o750)).unwrap();
        symlink("file", &link).unwrap();
        fs::hard_link(&file, &backup).unwrap();
        assert_eq!(FileIdentity::of(&link), FileIdentity::of(&backup));

        let mut twice = Batch::default();
        twice.replace(&link, Some("old".into()), b"one");
        twice.replace(&file, Some("old".into()), b"two");
        assert!(matches!(twice.commit(), Err(ReplaceError::Twice(_))));

        let mut batch = Batch::default();
        batch.replace(&link, Some("old".into()), b"new");
        batch.commit().unwrap();
        assert!(link.is_symlink());
        assert_eq!([text(&file), text(&backup)], ["new", "old"]);
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o750);
    }

    #[test]
    fn a_path_is_resolved_as_far_as_it_exists() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        fs::create_dir_all(root.join("real/deep")).unwrap();
        symlink("real/deep", root.join("link")).unwrap();
        symlink("link/later", root.join("dangling")).unwrap();
        symlink("loop", root.join("loop")).unwrap();
        for (spelt, resolved) in [
            ("link/new/file", "real/deep/new/file"),
            ("new/../link/../file", "real/file"),
            ("dangling/file", "real/deep/later/file"),
            ("loop/file", "loop/file"),
        ] {
            assert_eq!(resolve_path(&root.join(spelt)), root.join(resolved));
        }
    }
}

const FILES: usize = 24;
const FILE_SIZE: usize = 20_000;

/// Gives every file the next value of a byte, again and again.
fn replace_until_killed(folder: &Path) -> ! {
    let mut value = 0u8;
    loop {
        value = value.wrapping_add(1);
        let bytes = vec![value; FILE_SIZE];
        let mut batch = Batch::default();
        for number in 0..FILES {
            let path = folder.join(number.to_string());
            batch.replace(&path, read_if_present(&path).unwrap(), &bytes);
        }
        batch.commit().unwrap();
        println!("replaced");
    }
}

/// The test starts itself as the process to kill.
#[test]
fn a_killed_batch_leaves_every_file_whole() {
    const FOLDER: &str = "SHARDWRIGHT_FOLDER_TO_REPLACE";
    if let Some(folder) = std::env::var_os(FOLDER) {
        replace_until_killed(folder.as_ref());
    }
    let kills = std::env::var("SHARDWRIGHT_KILLS").map_or(20, |kills| kills.parse().unwrap());
    let scratch = tempfile::tempdir().unwrap();
    for kill in 0..kills {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args(["a_killed_batch_leaves_every_file_whole", "--nocapture"])
            .env(FOLDER, scratch.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("replaced")));
        std::thread::sleep(Duration::from_micros(kill * 7919 % 20_000));
        child.kill().unwrap();
        child.wait().unwrap();
        for number in 0..FILES {
            let bytes = fs::read(scratch.path().join(number.to_string())).unwrap();
            assert!(bytes == [bytes[0]; FILE_SIZE], "file {number}, kill {kill}");
        }
    }
}
