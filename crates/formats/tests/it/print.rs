//! One entry of each kind is printed as it was written, and can be put into a file by hand.

use shardwright_formats::print::{moongate_toml, runuo, xml_spawner};

use crate::support::read;

#[test]
fn a_decoration_is_its_header_and_its_line() {
    let header = "MetalDoor 0x0675 (Facing=WestCW; Hue=0x21; Name=the vault; Locked)";
    let line = "1 2 -3 // by the bank";
    let content = read(&[(
        "Data/Decoration/Felucca/a.cfg",
        &format!("{header}\n{line}"),
    )]);
    let placed = &content.decorations[0];
    assert_eq!(
        runuo::decoration_header(&placed.object, content.facets()),
        header
    );
    assert_eq!(
        runuo::decoration_line(placed.place.point(), placed.rest.as_deref()),
        line
    );

    let block = moongate_toml::DecorationBlock::of_object(&placed.object, content.facets());
    let entry = block.at([placed.place.point()]);
    let back = read(&[("templates/decorations/felucca/a.toml", &entry)]);
    assert_eq!(back.decorations[0].place, placed.place);
    assert_eq!(back.decorations[0].object.role, placed.object.role);
}

#[test]
fn a_sign_is_one_line_for_one_facet_or_both() {
    let content = read(&[("Data/signs.cfg", "2 2979 10 20 0 The Bakery")]);
    assert_eq!(
        runuo::sign_line(&content.signs[0], false),
        "2 2979 10 20 0 The Bakery"
    );
    assert_eq!(
        runuo::sign_line(&content.signs[0], true),
        "0 2979 10 20 0 The Bakery"
    );
}

#[test]
fn a_teleporter_is_the_same_in_both_spellings() {
    let line = "1,2,3,Felucca,4,5,6,Malas,True";
    let content = read(&[("Data/teleporters.csv", line)]);
    let pad = &content.teleporters[0];
    assert_eq!(runuo::teleporter_csv(pad, true, content.facets()), line);

    let entry = runuo::teleporter_json(pad, true, content.facets());
    let back = read(&[("Data/teleporters.json", &format!("[{entry}]"))]);
    assert_eq!(back.teleporters.len(), 2);
    assert_eq!(
        runuo::teleporter_csv(&back.teleporters[0], true, back.facets()),
        line
    );
}

#[test]
fn a_spawner_is_the_same_in_both_spellings() {
    let file = r#"[{ "$type": "Spawner", "map": "Malas", "location": [9, 9, 0], "count": 2,
        "homeRange": 3, "walkingRange": 6, "minDelay": "00:01:00", "maxDelay": "00:02:30",
        "entries": [{ "name": "Orc", "maxCount": 2, "probability": 2 }] }]"#;
    let content = read(&[("Data/Spawns/a.json", file)]);
    let spawner = &content.spawners[0];
    let entry = runuo::spawner_json(spawner, "$type", content.facets());
    let points = xml_spawner::points(spawner, "Malas");
    for (path, text) in [
        ("Data/Spawns/a.json", format!("[{entry}]")),
        ("Spawns/a.xml", format!("<Spawns>{points}</Spawns>")),
    ] {
        let back = read(&[(path, &text)]);
        assert_eq!(
            runuo::spawner_json(&back.spawners[0], "$type", back.facets()),
            entry
        );
    }
}

#[test]
fn a_location_has_its_name_escaped_in_each_spelling() {
    let entry =
        "[[location]]\nmap = \"malas\"\nname = \"\\\"A\\\" & B\"\nlocation = \"(1, 2, 3)\"\n";
    let content = read(&[("data/locations.toml", entry)]);
    let location = &content.locations[0];
    assert_eq!(moongate_toml::location(location), entry);
    assert_eq!(
        runuo::location_json(location).to_string(),
        r#"{"name": "\"A\" & B", "location": [1, 2, 3]}"#
    );
    assert_eq!(
        runuo::location_xml(location),
        r#"<child name="&quot;A&quot; &amp; B" x="1" y="2" z="3" />"#
    );
}
