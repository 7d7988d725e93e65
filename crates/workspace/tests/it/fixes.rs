//! The fixes that a workspace offers for one diagnostic.

use std::fs;

use shardwright_formats::{ReadOptions, Source};
use shardwright_workspace::{Certainty, Workspace};

/// The first fix of the one diagnostic about a base, and the file after it.
fn after_fix_of_base(base: &str) -> (String, Certainty, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("templates/items/mats.toml");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, mats(base)).unwrap();
    let sources = vec![Source::Path(folder.path().into())];
    let mut workspace = Workspace::new(sources, ReadOptions::default());

    let diagnostics = workspace.diagnostics(None).unwrap();
    assert_eq!(diagnostics.len(), 1, "{diagnostics:?}");
    let fix = workspace.fixes(&diagnostics[0]).unwrap().remove(0);
    let edits = workspace.plan_fix(&fix).unwrap();
    workspace.save(&edits).unwrap();
    assert_eq!(workspace.diagnostics(None).unwrap(), []);
    (fix.title, fix.certainty, fs::read_to_string(path).unwrap())
}

fn mats(base: &str) -> String {
    format!(
        "[[item]]\r\nid = \"reed_mat\"\r\nitem_id = 0x0A9F\r\n\r\n\
         [[item]]\r\nid = \"old_mat\"\r\nbase_id = \"{base}\" # worn\r\n"
    )
}

#[test]
fn another_letter_case_is_a_sure_fix() {
    assert_eq!(
        after_fix_of_base("Reed_Mat"),
        ("Write `reed_mat`".into(), Certainty::Sure, mats("reed_mat"))
    );
}

#[test]
fn the_nearest_name_is_a_guess() {
    assert_eq!(
        after_fix_of_base("read_mat"),
        (
            "Write `reed_mat`".into(),
            Certainty::Guess,
            mats("reed_mat")
        )
    );
}
