//! A lock belongs to its doorway.

use super::shard::{KEEP, YARD, assert_says, doors, inhabited};
use super::world::{Entity, Tile, World};
use crate::support::Scratch;

const GATES: &str = "shard/data/doors/gates.json";
const GATE_LIST: &str = r#"{"map": "Felucca",
    "doors": [{"location": [310, 420, 0], "type": "MetalDoor", "facing": "WestCW"}]}"#;

#[track_caller]
fn assert_same_door(now: &Entity, then: &Entity) {
    assert!(then.lock().is_some());
    assert_eq!(now.serial(), then.serial(), "{now}");
    assert_eq!(now.lock(), then.lock(), "{now}");
}

fn locked_tiles(scratch: &Scratch) -> Vec<Tile> {
    let world = scratch.world();
    let locked = world.entities().filter(|door| door.lock().is_some());
    locked.map(Entity::tile).collect()
}

/// A doorway that the door search finds in the sample's terrain.
const FOUND: Tile = Tile { x: 472, y: 968 };

fn found_door(scratch: &Scratch) -> Entity {
    let world = World::of(scratch.records(&["query", "--sample", "--kind", "door"]));
    world.at("door", FOUND).unwrap().clone()
}

fn lock_found_door(scratch: &Scratch) -> Entity {
    let command = format!("lock_door Felucca {} {}", FOUND.x, FOUND.y);
    let ran = scratch.pipe(&["console", "--sample", "--no-generate"], &command);
    assert_eq!(ran.code, 0, "{ran:?}");
    found_door(scratch)
}

#[test]
fn a_door_keeps_its_lock_from_decorations_to_a_door_list_and_back() {
    let scratch = inhabited();
    let locked = scratch.door(310, 420);
    scratch.write(KEEP, doors(&["900 420 0"]));
    scratch.write(GATES, GATE_LIST);
    scratch.ok(&["generate"]);
    assert_eq!(scratch.door(310, 420).text("step"), "doors");
    assert_same_door(&scratch.door(310, 420), &locked);

    scratch.write(KEEP, doors(&["900 420 0", "310 420 0"]));
    scratch.delete(GATES);
    scratch.ok(&["generate"]);
    assert_eq!(scratch.door(310, 420).text("step"), "decorations");
    assert_same_door(&scratch.door(310, 420), &locked);
}

#[test]
fn a_found_door_takes_over_the_lock_of_a_deleted_one() {
    let scratch = Scratch::with(&[(KEEP, &doors(&["472 968 0", "900 420 0"]))]);
    scratch.ok(&["generate", "--sample", "shard"]);
    let locked = lock_found_door(&scratch);
    assert_eq!(locked.text("step"), "decorations");
    scratch.write(KEEP, doors(&["900 420 0"]));
    scratch.ok(&["generate", "--sample", "shard"]);
    assert_eq!(found_door(&scratch).text("step"), "doors");
    assert_same_door(&found_door(&scratch), &locked);
}

#[test]
fn a_source_that_is_added_by_mistake_and_forgotten_leaves_the_lock() {
    let scratch = Scratch::with(&[("stray/Decoration/Felucca/inn.cfg", &doors(&["472 968 0"]))]);
    scratch.ok(&["generate", "--sample"]);
    let locked = lock_found_door(&scratch);
    scratch.ok(&["generate", "--sample", "stray"]);
    assert_eq!(found_door(&scratch).text("step"), "decorations");
    assert_same_door(&found_door(&scratch), &locked);
    scratch.ok(&["generate", "--sample", "--forget", "stray"]);
    assert_eq!(found_door(&scratch).text("step"), "doors");
    assert_same_door(&found_door(&scratch), &locked);
}

#[test]
fn a_forgotten_source_finds_its_locks_when_it_is_named_again() {
    let scratch = inhabited();
    let locked = scratch.door(310, 420);
    scratch.write("other/Decoration/Felucca/well.cfg", "Static 7\n5 5 0\n");
    scratch.ok(&["generate", "other"]);
    assert_says(&scratch.ok(&["generate", "--forget", "shard"]).out, "lock");
    assert!(scratch.world().all("door").is_empty());
    scratch.ok(&["generate", "shard"]);
    assert_eq!(scratch.door(310, 420).lock(), locked.lock());
}

#[test]
fn sorted_and_raised_doors_do_not_swap_locks() {
    let scratch = inhabited();
    let locked = scratch.door(310, 420);
    scratch.write(KEEP, doors(&["900 420 7", "310 420 7"]));
    scratch.ok(&["generate"]);
    assert_same_door(&scratch.door(310, 420), &locked);
    assert_eq!(scratch.door(900, 420).lock(), None);
}

#[test]
fn a_nudged_door_is_not_taken_for_a_deleted_one_whose_line_it_got() {
    let scratch = inhabited();
    scratch.write(KEEP, doors(&["900 420 0", "600 420 0", "310 420 0"]));
    scratch.ok(&["generate"]);
    let locked = scratch.door(310, 420);
    scratch.write(KEEP, doors(&["314 420 0", "600 420 0"]));
    scratch.ok(&["generate"]);
    assert_same_door(&scratch.door(314, 420), &locked);
}

#[test]
fn a_door_of_another_kind_in_another_file_is_still_that_door() {
    let scratch = inhabited();
    let locked = scratch.door(310, 420);
    scratch.write(KEEP, doors(&["900 420 0"]));
    scratch.write(YARD, "DarkWoodDoor 0x06A5 (Facing=WestCW)\n310 420 15\n");
    scratch.ok(&["generate"]);
    assert_same_door(&scratch.door(310, 420), &locked);
}

#[test]
fn a_new_door_on_another_floor_gets_no_lock() {
    let scratch = inhabited();
    let locked = scratch.door(310, 420);
    scratch.write(KEEP, doors(&["900 420 0"]));
    scratch.write(YARD, doors(&["310 420 16"]));
    scratch.ok(&["generate"]);
    assert_eq!(scratch.door(310, 420).lock(), None);
    assert_ne!(scratch.door(310, 420).serial(), locked.serial());
}

#[test]
fn a_door_takes_its_lock_along_for_64_tiles_and_no_further() {
    let scratch = inhabited();
    let locked = scratch.door(310, 420);
    scratch.replace(KEEP, "310 420", "374 420");
    scratch.ok(&["generate"]);
    assert_same_door(&scratch.door(374, 420), &locked);

    scratch.replace(KEEP, "374 420", "439 420");
    assert_says(&scratch.ok(&["generate"]).out, "lock");
    assert_eq!(locked_tiles(&scratch), []);

    // The lock stayed in the doorway that it was last in, and in no earlier one.
    scratch.write(YARD, doors(&["310 420 0", "374 420 0"]));
    scratch.ok(&["generate"]);
    assert_eq!(locked_tiles(&scratch), [Tile { x: 374, y: 420 }]);
    assert_eq!(scratch.door(374, 420).lock(), locked.lock());
}

#[test]
fn a_lock_follows_neither_of_two_doors_that_could_be_its_own() {
    let scratch = inhabited();
    scratch.write(KEEP, doors(&["305 420 0", "315 420 0", "900 420 0"]));
    assert_says(&scratch.ok(&["generate"]).out, "lock");
    assert_eq!(locked_tiles(&scratch), []);
}

#[test]
fn a_lock_waits_in_its_doorway_and_the_old_key_still_opens_it() {
    let scratch = inhabited();
    let locked = scratch.door(310, 420);
    let key = scratch.world().all("key")[0].serial();
    scratch.console(&format!("player Wren Felucca 310 425\ngive Wren {key}"));
    scratch.write(KEEP, doors(&["900 420 0"]));
    assert_says(&scratch.ok(&["generate"]).out, "lock");
    scratch.ok(&["generate"]);
    assert_eq!(scratch.world().all("door").len(), 1);

    scratch.write(GATES, GATE_LIST);
    scratch.ok(&["generate"]);
    assert_eq!(scratch.door(310, 420).lock(), locked.lock());
    assert_says(&scratch.console("use Wren Felucca 310 420").out, "opens");
}

#[test]
fn a_lock_that_was_taken_off_does_not_come_back() {
    let scratch = inhabited();
    let without = doors(&["900 420 0"]);
    let with = doors(&["310 420 0", "900 420 0"]);
    for text in [&without, &with] {
        scratch.write(KEEP, text);
        scratch.ok(&["generate"]);
    }
    assert!(scratch.door(310, 420).lock().is_some());
    scratch.console("unlock_door Felucca 310 420");
    for text in [&without, &with] {
        scratch.write(KEEP, text);
        scratch.ok(&["generate"]);
    }
    assert_eq!(locked_tiles(&scratch), []);
}

#[test]
fn a_new_leaf_beside_a_locked_door_shares_its_lock() {
    let scratch = inhabited();
    let locked = scratch.door(310, 420);
    scratch.write(YARD, "MetalDoor 0x0677 (Facing=EastCCW)\n311 420 0\n");
    scratch.ok(&["generate"]);
    assert_same_door(&scratch.door(310, 420), &locked);
    assert_eq!(scratch.door(311, 420).lock(), locked.lock());
}
