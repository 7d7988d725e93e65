//! Placed objects on the C# servers, and the files of the command that places them.

use serde_json::json;
use shardwright_content::{Content, FacetId, Point, Rect, Role};
use shardwright_export::{ExportContext, Keyed, Selection, Subject};

use crate::scripts::{SERVERS, code};
use crate::support::{Exported, count, dfn, read};

const DOORWAYS: &str = "Data/doorways.txt";

/// A world template of UOX3. Each object is its graphic, type, x, `dir` and `more`.
pub fn world_template(objects: &[(u16, u16, i32, u8, u32)]) -> String {
    let line = |&(graphic, item_type, x, dir, more): &(u16, u16, i32, u8, u32)| {
        format!(
            "{graphic}|#|0|{item_type}|{x}|100|0|0|0|2|0|{dir}|0|400000|125|0|0|0|0|0|{more}|0|0|0\n"
        )
    };
    format!("3\n{}", objects.iter().map(line).collect::<String>())
}

fn uox3(objects: &[(u16, u16, i32, u8, u32)]) -> Content {
    let path = "js/jsdata/worldtemplates/felucca_misc.jsdata";
    read(&[(path, &world_template(objects))])
}

fn types(export: &Exported) -> Vec<&str> {
    let placed = export.back.decorations.iter();
    placed.map(|own| own.object.type_name.as_str()).collect()
}

fn doorways(export: &Exported) -> Vec<&str> {
    let lines = export
        .files
        .get(DOORWAYS)
        .into_iter()
        .flat_map(|text| text.lines());
    lines.filter(|line| !line.starts_with('#')).collect()
}

#[test]
fn what_opens_in_uox3_is_a_container_of_its_graphic() {
    let source = uox3(&[
        (0x0A4F, 1, 10, 0, 0),
        (0x0A9B, 1, 11, 0, 0),
        (0x3000, 1, 12, 0, 0),
        (0x0E77, 87, 13, 0, 0),
        (0x0E40, 8, 14, 0, 0),
        (0x0E40, 0, 15, 0, 0),
    ]);
    for server in SERVERS {
        let export = Exported::whole(&source, server);
        let expected = "Armoire FullBookcase WoodenBox TrashBarrel MetalGoldenChest Static";
        assert_eq!(types(&export).join(" "), expected);
        assert_eq!(export.back.decorations[2].object.graphic.0, 0x3000);
        let lost = ["`type`", "a container's lock"].map(|what| count(&export.report.losses, what));
        assert_eq!((lost, export.report.cautions), ([0, 1], Vec::new()));
    }
}

#[test]
fn a_lamp_keeps_the_shape_of_its_light() {
    let export = Exported::whole(&uox3(&[(0x0B20, 0, 10, 29, 0)]), "servuo");
    let lamp = &export.back.decorations[0].object;
    assert_eq!(lamp.properties, [("Light".into(), "Circle300".into())]);
}

#[test]
fn a_locked_door_of_uox3_is_locked_with_its_number() {
    let source = uox3(&[(0x0675, 13, 10, 0, 77), (0x0675, 12, 20, 0, 0)]);
    let export = Exported::whole(&source, "runuo");
    assert_eq!(
        doorways(&export),
        ["search,Felucca", "lock,10,100,0,Felucca,77"]
    );
    assert_eq!(count(&export.report.losses, "is left out"), 0);
}

#[test]
fn the_locks_of_a_world_go_with_their_doors() {
    let cfg = "MetalDoor 0x675 (Facing=WestCW)\n10 10 0\n90 10 0";
    let source = read(&[("Data/Decoration/Felucca/keep.cfg", cfg)]);
    let keyed = |x, number| Keyed {
        place: Point::new(x, 10, 0).on(FacetId::FELUCCA),
        number,
    };
    let context = ExportContext {
        locks: &[keyed(10, 5), keyed(90, 6)],
        keys: &[keyed(11, 5), keyed(12, 6), keyed(13, 7)],
        ..ExportContext::default()
    };
    let west = Selection {
        area: Some(Rect::between(0, 0, 50, 50)),
        ..Selection::default()
    };
    // A part of a facet is not searched for doorways.
    let export = Exported::knowing(&source, context, "modernuo", &west);
    assert_eq!(
        doorways(&export),
        ["lock,10,10,0,Felucca,5", "key,11,10,0,Felucca,5"]
    );

    let export = Exported::knowing(&source, context, "moongate", &Selection::default());
    assert_eq!(count(&export.report.losses, "a lock of the world"), 2);
}

#[test]
fn a_placed_template_has_its_class() {
    let items = r#"[{"type":"item","id":"reading_lamp","itemId":"0x0A25","name":"reading lamp"}]"#;
    let source = read(&[
        ("moongate_data/templates/items/lamps.json", items),
        (
            "moongate_data/data/decoration/Felucca/a.cfg",
            "reading_lamp 0x0A25\n5 5 0",
        ),
    ]);
    let export = Exported::whole(&source, "servuo");
    assert_eq!(types(&export), ["ImportedReadingLamp"]);
    assert!(code(&export).contains("class ImportedReadingLamp : Lantern"));
    assert_eq!(export.report.cautions, []);
}

#[test]
fn a_spawner_among_uox3s_objects_names_a_class() {
    let line = "7956|Carrots|0|61|50|50|0|0|0|2|1|0|0|400000|125|1|carrot|0|1|5|0|0|0|0";
    let source = read(&[
        (
            "js/jsdata/worldtemplates/felucca_spawners.jsdata",
            &format!("3\n{line}"),
        ),
        ("dfndata/items/food.dfn", &dfn(&["carrot; id=0x3005"])),
    ]);
    for server in SERVERS {
        let export = Exported::whole(&source, server);
        let entries = export.back.spawners[0].rule.entries();
        let names: Vec<_> = entries.map(|entry| entry.target.to_string()).collect();
        assert_eq!(
            (names, export.report.cautions),
            (vec!["ImportedCarrot".into()], Vec::new())
        );
    }
}

#[test]
fn nothing_has_to_be_merged_or_added_by_hand() {
    let regions = r#"[{"$type":"TownRegion","Map":"Felucca","Name":"Saltmarsh","Priority":50,
        "Area":[{"x1":1,"y1":1,"x2":9,"y2":9}]}]"#;
    let source = read(&[
        ("Data/Decoration/TerMur/a.cfg", "Static 1\n1 1 0"),
        ("Data/teleporters.csv", "1,1,0,Felucca,9,9,0,Felucca,False"),
        ("Data/regions.json", regions),
    ]);
    for server in SERVERS {
        let export = Exported::whole(&source, server);
        assert_eq!(export.report.cautions, [], "{server}");
        assert!(export.report.summary().concat().contains("[PlaceImported"));
        let mut kept = export.back.regions[0].properties.iter();
        assert!(kept.any(|(_, class)| class == "TownRegion"), "{server}");
    }
}

#[test]
fn only_an_export_with_places_has_the_command() {
    let creatures = Selection {
        only: vec![Subject::Mobiles],
        ..Selection::default()
    };
    let has_command = |selection: &Selection| {
        let export = Exported::part(&crate::scripts::shard(), "servuo", selection);
        export
            .files
            .contains_key("Scripts/Imported/Placing/PlaceImported.cs")
    };
    assert!(has_command(&Selection::default()) && !has_command(&creatures));
}

#[test]
fn runuo_gets_only_what_its_own_spawner_can_do() {
    let spawns = "<Spawns><Points><Map>Felucca</Map><CentreX>9</CentreX><CentreY>9</CentreY>
        <CentreZ>0</CentreZ><ProximityRange>5</ProximityRange><SpeechTrigger>hail</SpeechTrigger>
        <Objects2>Orc/Hue/33/ADD/&lt;Katana&gt;:MX=1:SB=2:OBJ=SETONTHIS/Name/x:MX=1</Objects2></Points></Spawns>";
    let header = "Spawner 0x1F13 (Spawn=Rat; Count=1; HomeRange=4)\n2 1 0";
    let source = read(&[
        ("Spawns/a.xml", spawns),
        ("Data/Decoration/Felucca/a.cfg", header),
    ]);
    let export = Exported::whole(&source, "runuo");
    let text = &export.files["Spawns/felucca.xml"];
    assert!(
        text.contains("<Objects2>Orc/Hue/33:MX=1</Objects2>"),
        "{text}"
    );
    assert!(text.contains("<Objects2>Rat:MX=1</Objects2>") && !text.contains("hail"));
    let mut placed = export.back.decorations.iter();
    assert!(placed.all(|own| !matches!(own.object.role, Role::Spawner(_))));
}

#[test]
fn a_rare_creature_stays_rare_in_an_xml_spawner() {
    let spawner = |most_rats: u32| {
        let entry =
            |name, weight, most| json!({ "name": name, "probability": weight, "maxCount": most });
        let entries = [entry("Rat", 90, most_rats), entry("Dragon", 10, 4)];
        json!([{ "location": [5, 5, 0], "map": "Felucca", "count": 4, "homeRange": 3, "entries": entries }])
    };
    let written = |most_rats| {
        let source = read(&[("Data/Spawns/a.json", &spawner(most_rats).to_string())]);
        let export = Exported::whole(&source, "servuo");
        let lost = count(&export.report.losses, "lose their weights");
        (export.files["Spawns/felucca.xml"].clone(), lost)
    };
    assert!(matches!(written(4), (text, 0) if text.contains("Rat:MX=36:OBJ=Dragon:MX=4<")));
    assert!(matches!(written(2), (text, 1) if text.contains("Rat:MX=2:OBJ=Dragon:MX=4<")));
}
