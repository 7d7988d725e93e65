//! Slips in names, settings and saving, and mistakes that a shard has lived with.

use super::shard::{DENS, KEEP, YARD, assert_same, assert_says, den, inhabited};
use crate::support::Scratch;

#[track_caller]
fn assert_holds(scratch: &Scratch, slip: impl FnOnce()) {
    let before = scratch.world();
    slip();
    for _ in 0..2 {
        assert_says(&scratch.ok(&["generate"]).out, "held back");
        assert_same(&before, &scratch.world());
    }
}

#[test]
fn a_slip_in_a_files_name_is_named_and_holds_what_it_placed() {
    let slips = [
        (KEEP, KEEP.replace(".cfg", ".cgf"), "`keep.cfg`?"),
        (YARD, format!("{YARD}.txt"), "`yard.cfg`?"),
        (DENS, DENS.replace(".json", ".jsn"), "`dens.json`?"),
    ];
    for (right, wrong, suggestion) in slips {
        let scratch = inhabited();
        assert_holds(&scratch, || scratch.rename(right, &wrong));
        assert_says(&scratch.run(&["check", "shard"]).out, suggestion);
    }
}

#[test]
fn a_file_that_is_renamed_to_switch_it_off_is_off() {
    let scratch = inhabited();
    scratch.rename(YARD, &format!("{YARD}.off"));
    scratch.ok(&["generate"]);
    assert_eq!(scratch.world().all("item").len(), 0);
}

#[test]
fn a_save_that_leaves_no_byte_holds_what_the_file_placed() {
    let scratch = inhabited();
    assert_holds(&scratch, || scratch.write(DENS, ""));

    let scratch = inhabited();
    let rows: String = (0..12).map(|row| format!("20 {row} 0\n")).collect();
    scratch.write(YARD, format!("Static 0x0B2C\n{rows}"));
    scratch.ok(&["generate"]);
    assert_holds(&scratch, || scratch.write(YARD, ""));
    scratch.write(YARD, "# Nothing for now\n");
    scratch.ok(&["generate"]);
    assert_eq!(scratch.world().all("item").len(), 0);
}

#[test]
fn a_paste_without_its_header_and_a_coordinate_off_the_map_remove_nothing() {
    let scratch = inhabited();
    assert_holds(&scratch, || {
        scratch.replace(YARD, "22 30 0\n", "");
        scratch.write(&YARD.replace("yard", "barn"), "22 30 0\n");
    });

    let scratch = inhabited();
    let before = scratch.world().all("item").len();
    scratch.write(YARD, "Static 0x0B2C\n20 30 0\n22000 30 0\n");
    assert_says(&scratch.ok(&["generate"]).out, "held back");
    assert_eq!(scratch.world().all("item").len(), before);
}

#[test]
fn an_old_mistake_does_not_hold_edits_elsewhere_in_its_file() {
    let yard = "Static 0x0B2C\n20 30 0\n2Z 30 0\n24 30 0\n26 30 0\n\nStatic 0xZZ\n40 30 0\n";
    let scratch = Scratch::with(&[(YARD, yard)]);
    scratch.ok(&["generate", "shard"]);
    scratch.replace(YARD, "20 30 0\n", "");
    scratch.ok(&["generate"]);
    assert_eq!(scratch.world().all("item").len(), 2);

    // Under the broken header a line is as unreadable as if it were broken itself.
    assert_holds(&scratch, || {
        scratch.replace(YARD, "24 30 0\n", "");
        scratch.replace(YARD, "40 30 0\n", "40 30 0\n24 30 0\n");
    });
}

#[test]
fn a_mistyped_set_in_shard_toml_stops_the_run() {
    let scratch = Scratch::with(&[
        (
            "shard/Data/Decoration/harvest/Felucca/fair.cfg",
            "Static 0x0B2C\n20 30 0\n",
        ),
        (
            "shard.toml",
            "sources = [\"shard\"]\nsets = [\"harvest\"]\n",
        ),
    ]);
    scratch.ok(&["generate"]);
    let before = scratch.world();
    scratch.replace("shard.toml", "harvest", "harvset");
    let ran = scratch.run(&["generate"]);
    assert_eq!(ran.code, 2);
    assert_says(&ran.err, "did you mean `harvest`?");
    assert_same(&before, &scratch.world());
}

#[test]
fn a_copy_with_the_same_guid_does_not_take_the_originals_creatures() {
    let scratch = Scratch::with(&[(DENS, &den(700, 3))]);
    scratch.ok(&["generate", "shard"]);
    let original = scratch.world().all("spawner")[0].serial();
    scratch.write(&DENS.replace("dens", "a_copy"), den(1500, 3));
    scratch.ok(&["generate"]);
    assert_eq!(scratch.world().get(original).unwrap().tile().x, 700);
}
