use super::{faults, places, text};

const DECORATION: &str = "Data/Decoration/Felucca/town.cfg";

#[test]
fn a_door_has_the_graphic_of_its_facing() {
    let blocks =
        "MetalDoor 0x677 (Facing=EastCCW)\n1 1 0\n\nMetalDoor 0x677 (Facing=SouthCW)\n5 1 0\n7 1 0";
    let found = faults(&[("Data/Decoration/Britannia/town.cfg", blocks)]);
    assert_eq!(places(&found), ["town.cfg:4 door-graphic-mismatch"]);
    assert_eq!(
        text(&found[0], "hint"),
        "write graphic 0x067D, or `MetalDoor 0x0677 (Facing=EastCCW)`"
    );
}

#[test]
fn doors_on_one_tile_overlap_unless_on_two_floors() {
    let found = faults(&[(
        DECORATION,
        "MetalDoor 0x675\n1 1 7\n1 1 20\n\nRattanDoor 0x695\n1 1 0",
    )]);
    assert_eq!(places(&found), ["town.cfg:6 door-overlap"]);
    assert_eq!(found[0]["related"][0]["line"], 2);
}

#[test]
fn a_teleporter_may_land_only_on_its_way_back() {
    let pads = "1,1,0,Felucca,500,1,0,Felucca,True\n\
                2,2,0,Felucca,600,2,0,Felucca,False\n\
                600,2,0,Felucca,3,2,0,Felucca,False\n\
                100,3,0,Felucca,600,2,0,Felucca,False\n\
                4,4,0,Felucca,4,4,0,Felucca,False\n\
                5,5,0,Felucca,5,5,20,Felucca,False";
    let found = faults(&[("Data/teleporters.csv", pads)]);
    assert_eq!(
        places(&found),
        [
            "teleporters.csv:4 teleporter-chain",
            "teleporters.csv:5 teleporter-loop"
        ]
    );
}

#[test]
fn teleporters_among_the_decorations_are_checked_too() {
    let blocks = "Teleporter 0x1BC3 (PointDest=(9000, 1, 0))\n1 1 0\n\n\
                  Teleporter 0x1BC3 (PointDest=(50, 1, 0))\n2 2 0\n\n\
                  Teleporter 0x1BC3 (PointDest=(60, 1, 0))\n2 2 5\n2 2 40";
    let found = faults(&[
        (DECORATION, blocks),
        (
            "Data/teleporters.csv",
            "2,2,40,Felucca,70,1,0,Felucca,False",
        ),
    ]);
    assert_eq!(
        places(&found),
        ["town.cfg:2 out-of-bounds", "town.cfg:8 teleporter-conflict"]
    );
}

#[test]
fn a_header_is_checked_even_if_all_its_doors_are_duplicates() {
    let blocks =
        "MetalDoor 0x677 (Facing=EastCCW)\n1 1 0\n\nMetalDoor 0x677 (Facing=SouthCW)\n1 1 0";
    let expected = ["4 door-graphic-mismatch", "5 decoration-duplicate"];
    assert_eq!(
        places(&faults(&[(DECORATION, blocks)])),
        expected.map(|at| format!("town.cfg:{at}"))
    );
}

#[test]
fn one_entry_far_from_a_towns_file_is_noted() {
    let town: String = (0..120)
        .map(|step| format!("{} 900 0\n", 1400 + step))
        .collect();
    let with = |others: &str| faults(&[(DECORATION, &format!("Static 0x20\n{others}{town}"))]);
    assert_eq!(
        places(&with("140 900 0\n")),
        ["town.cfg:2 far-from-the-rest"]
    );
    assert!(with("140 900 0\n141 900 0\n").is_empty());
    assert!(with("140 900 0\n3000 900 0\n4000 900 0\n").is_empty());
}
