//! The fixes that a workspace offers for one diagnostic.

use shardwright_workspace::Certainty::{self, Guess, Sure};

use crate::shards::Folder;

/// Each fix of the one diagnostic of a code, with the file that it gives.
fn offered(path: &str, text: &str, code: &str) -> Vec<(Certainty, String, String)> {
    let folder = Folder::with(&[(path, text)]);
    let mut workspace = folder.workspace();
    let mut diagnostics = workspace.diagnostics(None).unwrap();
    diagnostics.retain(|diagnostic| diagnostic.code.name == code);
    assert_eq!(diagnostics.len(), 1, "{diagnostics:?}");
    let mut offered = Vec::new();
    for fix in workspace.fixes(&diagnostics[0]).unwrap() {
        let bytes = workspace.plan_fix(&fix).unwrap().remove(0).bytes;
        offered.push((fix.certainty, fix.title, String::from_utf8(bytes).unwrap()));
    }
    let is_made_in_bulk = folder
        .plan()
        .applied
        .iter()
        .any(|fix| fix.code.name == code);
    assert_eq!(is_made_in_bulk, offered[0].0 == Sure);
    offered
}

fn mats(base: &str) -> String {
    format!(
        "[[item]]\r\nid = \"reed_mat\"\r\nitem_id = 0x0A9F\r\n\r\n\
         [[item]]\r\nid = \"old_mat\"\r\nbase_id = \"{base}\" # worn\r\n"
    )
}

#[test]
fn another_letter_case_is_sure_and_the_nearest_name_is_a_guess() {
    let path = "templates/items/mats.toml";
    assert_eq!(
        offered(path, &mats("Reed_Mat"), "unknown-name"),
        [(Sure, "Write `reed_mat`".into(), mats("reed_mat"))]
    );
    assert_eq!(
        offered(path, &mats("read_mat"), "unknown-base"),
        [(Guess, "Write `reed_mat`".into(), mats("reed_mat"))]
    );
}

#[test]
fn a_door_keeps_its_graphic_unless_a_person_says_otherwise() {
    let door = |graphic, facing| format!("MetalDoor {graphic} (Facing={facing})\n10 20 0\n");
    let path = "Data/Decoration/Felucca/hall.cfg";
    let fixes = offered(path, &door("0x0677", "WestCW"), "door-graphic-mismatch");
    let results: Vec<_> = fixes.into_iter().map(|fix| (fix.0, fix.2)).collect();
    assert_eq!(
        results,
        [
            (Sure, door("0x0677", "EastCCW")),
            (Guess, door("0x0675", "WestCW"))
        ]
    );
}

#[test]
fn a_misspelt_element_is_respelt_in_both_its_tags() {
    let spawner = |name: &str| {
        format!(
            "<Spawns><Points><Map>Felucca</Map><CentreX>7</CentreX><CentreY>7</CentreY><CentreZ>0</CentreZ>\
             <{name}>2</{name}><Objects2>Newt:MX=1</Objects2></Points></Spawns>"
        )
    };
    let fixes = offered("Spawns/fen.xml", &spawner("MaxCuont"), "unknown-field");
    assert_eq!(
        fixes,
        [(Guess, "Write `MaxCount`".into(), spawner("MaxCount"))]
    );
}

#[test]
fn what_may_be_meant_in_several_ways_is_only_offered() {
    let mat = |hue| format!("[mat]\n{{\nid=0x11D8\ncolor={hue}\n}}\n");
    let fixes = offered("dfndata/items/mats.dfn", &mat("0455"), "octal-number");
    let results: Vec<_> = fixes.into_iter().map(|fix| (fix.0, fix.2)).collect();
    assert_eq!(results, [(Guess, mat("0x0455")), (Guess, mat("455"))]);

    let region = |x1, x2| {
        format!("[REGION 1]\n{{\nX1=1\nY1=1\nX2=5\nY2=5\nX1={x1}\nY1=1\nX2={x2}\nY2=5\n}}\n")
    };
    let fixes = offered(
        "dfndata/regions/regions.dfn",
        &region(90, 10),
        "reversed-range",
    );
    assert_eq!((fixes[0].0, &fixes[0].2), (Guess, &region(10, 90)));

    let spawn =
        |world| format!("[REGIONSPAWN 1]\n{{\nNPC=newt\nX1=1\nY1=1\nX2=5\nY2=5\n{world}}}\n");
    let path = "dfndata/spawn/trammel/spawn_trammel_fen.dfn";
    for written in ["", "WORLD=0\n"] {
        let fixes = offered(path, &spawn(written), "facet-mismatch");
        assert_eq!((fixes[0].0, &fixes[0].2), (Guess, &spawn("WORLD=1\n")));
    }
}
