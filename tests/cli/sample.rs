//! The sample shard, which is also the first thing that people copy from.

use crate::support::Scratch;

#[test]
fn it_has_no_fault() {
    assert!(
        Scratch::with(&[])
            .ok(&["check", "--sample", "--strict"])
            .out
            .contains("0 errors, 0 warnings")
    );
}

#[test]
fn its_doorways_get_single_and_double_doors_unless_declared_or_excluded() {
    let scratch = Scratch::with(&[]);
    scratch.ok(&["generate", "--sample"]);
    let doors = scratch.records(&["query", "--world", "sample.db", "--step", "doors"]);
    let tiles = |linked: bool| {
        let of_kind = doors
            .iter()
            .filter(|door| door["props"]["door_link"].is_number() == linked);
        let mut tiles: Vec<_> = of_kind
            .map(|door| format!("{},{}", door["x"], door["y"]))
            .collect();
        tiles.sort();
        tiles.join(" ")
    };
    assert_eq!(tiles(true), "447,957 448,957 480,960 481,960");
    assert_eq!(
        tiles(false),
        "444,968 454,952 454,982 462,982 470,950 472,968 485,969 500,936 507,936"
    );
}
