//! The files of a RunUO, ServUO or ModernUO `Data` folder, and which of several records counts.

use proptest::prelude::*;
use shardwright_content::{
    Activation, Bounds, Content, FacetId, Facing, Graphic, Hue, Place, Rect, Role,
};
use shardwright_formats::{ReadOptions, Source};

use crate::support::{lines_and_codes, read, read_with, seeded};

const CFG: &str = "Data/Decoration/Felucca/town.cfg";
const SPAWNS: &str = "Data/Spawns/shared/felucca/Town.json";

fn points(content: &Content) -> Vec<(u8, i32, i32, i32)> {
    content
        .decorations
        .iter()
        .map(|placement| {
            (
                placement.place.facet.0,
                placement.place.x,
                placement.place.y,
                placement.place.z,
            )
        })
        .collect()
}

fn left_out(content: &Content) -> Vec<(u32, &str)> {
    content
        .left_out
        .iter()
        .map(|entry| (content.line_of(entry.span), entry.reason))
        .collect()
}

fn read_two(first: &[(&str, &str)], second: &[(&str, &str)]) -> Content {
    let sources = [
        Source::embedded("stock", first.iter().copied()),
        Source::embedded("own", second.iter().copied()),
    ];
    shardwright_formats::read(&sources, &ReadOptions::default()).unwrap()
}

#[test]
fn a_header_gives_the_object_and_each_line_a_place() {
    let text = "# a note\nLamp 2578 (hue=0x10; Name=a (dim) lamp; Unlit; Light=A; light=B)\n1 2 -3 // by the inn\n# b\n4\t5 6\n";
    let content = read(&[("Data/Decoration/Britannia/town.cfg", text)]);
    assert_eq!(
        points(&content),
        [(0, 1, 2, -3), (1, 1, 2, -3), (0, 4, 5, 6), (1, 4, 5, 6)]
    );
    let object = &content.decorations[0].object;
    assert_eq!(
        (object.graphic, object.hue, object.name.as_deref()),
        (Graphic(2578), Some(Hue(16)), Some("a (dim) lamp"))
    );
    assert_eq!(
        object.properties,
        [("Unlit".into(), "".into()), ("light".into(), "B".into())]
    );
    assert_eq!(
        content.decorations[0].rest.as_deref(),
        Some("// by the inn")
    );
    assert_eq!(lines_and_codes(&content), []);
}

#[test]
fn types_and_parameters_give_roles() {
    let role = |header: &str| {
        read(&[(CFG, &format!("{header}\n1 1 0"))]).decorations[0]
            .object
            .role
            .clone()
    };
    let link = |header| match role(header) {
        Role::Teleporter(link) => (link.point.x, link.facet, link.activation),
        other => panic!("{other:?}"),
    };
    assert_eq!(role("metaldoor 0x675"), Role::Door { facing: None });
    assert_eq!(
        role("CastleDoor 0x1 (Facing=eastccw)"),
        Role::Door {
            facing: Some(Facing::EastCCW)
        }
    );
    assert_eq!(role("Static 0x67B (Facing=EastCW)"), Role::Item);
    assert_eq!(
        link("Teleporter 1 (PointDest=7, 8, 9); MapDestination=Ter Mur)"),
        (7, Some(FacetId(5)), Activation::Enter)
    );
    let speech = Activation::Speech {
        substring: Some("om om".into()),
        range: 3,
    };
    assert_eq!(
        link("KeywordTeleporter 1 (PointDest=(7, 8, 9); Substring=om om; Range=3)").2,
        speech
    );
    let skill = Activation::Skill {
        skill: "Magery".into(),
        tenths: 715,
    };
    assert_eq!(
        link("SkillTeleporter 1 (PointDest=(7, 8, 9); Skill=Magery; Required=71.5)").2,
        skill
    );
    let Role::Spawner(rule) =
        role("Spawner 1 (Spawn=Orc; Spawn=Rat; Count=3; MinDelay=0:0:1; Running=false)")
    else {
        panic!("no spawner")
    };
    assert_eq!(
        (
            rule.entries().count(),
            rule.fillable(),
            rule.min_delay,
            rule.stopped
        ),
        (2, 3, 1, true)
    );
}

#[test]
fn a_bad_line_costs_that_line_and_a_bad_header_its_block() {
    let text =
        "Static 1\nl 1 0\n2\n3 3 0\nStatic 2 (Hue=red)\n4 4 0\n\nStatic 0xG\n5 5 0\n\n6 6 0\n";
    let content = read(&[(CFG, text)]);
    assert_eq!(points(&content), [(0, 3, 3, 0), (0, 4, 4, 0)]);
    let expected = [
        (2, "bad-line"),
        (3, "bad-line"),
        (5, "repaired"),
        (5, "bad-value"),
        (8, "bad-line"),
        (11, "bad-line"),
    ];
    assert_eq!(lines_and_codes(&content), expected);
    assert_eq!(
        left_out(&content)
            .iter()
            .map(|entry| entry.0)
            .collect::<Vec<_>>(),
        [2, 3, 9, 11]
    );
}

#[test]
fn folders_give_facets_and_sets() {
    let files = [
        (
            "DATA/DECORATION/Stygian Abyss/Ter Mur/a.CFG",
            "Static 1\n1 1 0",
        ),
        ("Data/Decoration/BountyBoards/a.cfg", "Static 1\n2 2 0"),
        ("Data/Decoration/Feluca/a.cfg", "Static 1\n3 3 0"),
        ("Data/Decoration/Old/Malas/signs.cfg", "Static 1\n4 4 0"),
        ("Data/bodyTable.cfg", "1 Monster"),
    ];
    let content = read(&files);
    assert_eq!(points(&content), [(5, 1, 1, 0)]);
    assert_eq!(content.sets_off, ["bounty", "old"]);
    assert_eq!(lines_and_codes(&content), [(0, "unknown-folder")]);
    assert_eq!(content.diagnostics[0].hint(), "did you mean `Felucca`?");
    let options = ReadOptions {
        sets_on: ["Old".into()].into(),
        sets_off: ["sa".into()].into(),
        ..Default::default()
    };
    assert_eq!(points(&read_with(&files, &options)), [(3, 4, 4, 0)]);
}

#[test]
fn doubled_and_misplaced_decorations_are_left_out() {
    let text = "Static 1\n1 1 0\n7168 1 0\n1 1 128\n\nLamp 1\n1 1 0\n\nAnkh\n1 1 0\n\nAnvil\n1 1 0\n\nANKH 0\n1 1 0";
    let content = read(&[(CFG, text)]);
    assert_eq!(
        content
            .decorations
            .iter()
            .map(|placement| content.line_of(placement.span))
            .collect::<Vec<_>>(),
        [2, 10, 13]
    );
    assert_eq!(
        left_out(&content),
        [
            (3, "out of bounds"),
            (4, "out of bounds"),
            (7, "duplicate"),
            (16, "duplicate")
        ]
    );
    assert_eq!(content.line_of(content.diagnostics[2].related[0].span), 2);
}

#[test]
fn a_later_source_overrides_without_a_diagnostic() {
    let shard = |name: &str, x: i32| {
        [
            (CFG, format!("Static 1 (Name={name})\n1 1 0")),
            ("Data/signs.cfg", format!("1 2 3 4 5 {name}")),
            (
                "Data/teleporters.csv",
                format!("1,1,{x},Felucca,{x},9,0,Felucca,False"),
            ),
            (
                SPAWNS,
                format!(r#"{{"guid": "a", "name": "{name}", "location": [{x}, 1, 0]}}"#),
            ),
            (
                "Data/Locations/felucca.json",
                format!(r#"{{"locations": [{{"name": "Inn", "location": [{x}, 1, 0]}}]}}"#),
            ),
        ]
    };
    let old = shard("old", 1);
    let new = shard("new", 2);
    let [old, new] = [&old, &new].map(|files| {
        files
            .iter()
            .map(|(path, text)| (*path, text.as_str()))
            .collect::<Vec<_>>()
    });
    let content = read_two(&old, &new);
    assert_eq!(lines_and_codes(&content), []);
    assert_eq!(
        left_out(&content)
            .iter()
            .map(|entry| entry.1)
            .collect::<Vec<_>>(),
        ["overridden"; 5]
    );
    let names = [
        content.decorations[0].object.name.as_ref().unwrap(),
        &content.signs[0].text,
        &content.spawners[0].rule.name,
    ];
    assert_eq!(names, ["new"; 3]);
    assert_eq!(
        (
            content.teleporters[0].destination.x,
            content.locations[0].place.x
        ),
        (2, 2)
    );
}

#[test]
fn signs_have_facet_codes_and_the_hues_of_their_towns() {
    let text = "# note\n0 3032 1 2 -1 #1016093\n4 3032 970 510 0 The  Inn\n9 1 1 1 1 x\n1 3032 1 2 -1 Bank\n1 2 3\n";
    let content = read(&[("Data/signs.cfg", text)]);
    let signs: Vec<_> = content
        .signs
        .iter()
        .map(|sign| (sign.place.facet.0, sign.hue.0, sign.text.as_str()))
        .collect();
    assert_eq!(
        signs,
        [(1, 0, "#1016093"), (3, 0x47E, "The  Inn"), (0, 0, "Bank")]
    );
    assert_eq!(
        lines_and_codes(&content),
        [(4, "unknown-facet"), (5, "sign-duplicate"), (6, "bad-line")]
    );
}

#[test]
fn a_pad_replaces_those_near_its_height_unless_it_is_out_of_bounds() {
    let text = "1,1,0,Felucca,5,5,0,Malas,True\n1,1,12,Felucca,6,6,0,Felucca,False\n1,1,25,Felucca,7,7,0,Felucca,False\n\
                1,1,25,Felucca,9000,7,0,Felucca,True\n1,1,25,felucca,7,7,0,Felucca,false\n1;2\n";
    let content = read(&[("Data/teleporters.csv", text)]);
    let pads: Vec<_> = content
        .teleporters
        .iter()
        .map(|pad| (content.line_of(pad.span), pad.is_return, pad.destination.x))
        .collect();
    assert_eq!(pads, [(1, true, 1), (2, false, 6), (5, false, 7)]);
    let expected = [
        (2, "teleporter-conflict"),
        (4, "out-of-bounds"),
        (5, "teleporter-duplicate"),
        (6, "bad-line"),
    ];
    assert_eq!(lines_and_codes(&content), expected);
}

#[test]
fn locations_are_flattened_from_json_and_xml_alike() {
    let json = r#"{"name": "Malas", "categories": [{"name": "Towns", "locations": [{"name": "Luna", "location": [1, 2, 0]}]}],
        "locations": [{"name": "Top", "location": {"x": 3, "y": 4, "z": 5}}]}"#;
    let xml = r#"<places><parent name="Malas"><parent name="Towns"><child name="Luna" x="1" y=" 2"/></parent>
        <child name="Top" x="3" y="4" z="5"/></parent></places>"#;
    for file in [
        ("Locations/malas.json", json),
        ("Locations/Malas.xml", xml),
        ("places.json", json),
    ] {
        let content = read(&[file]);
        let found: Vec<_> = content
            .locations
            .iter()
            .map(|location| {
                (
                    location.name.as_str(),
                    location.category_path(),
                    location.place,
                )
            })
            .collect();
        let at = |x, y, z| Place::new(FacetId::MALAS, x, y, z);
        assert_eq!(
            found,
            [
                ("Top", String::new(), at(3, 4, 5)),
                ("Luna", "Towns".into(), at(1, 2, 0))
            ]
        );
    }
}

#[test]
fn regions_end_before_their_far_corner() {
    let json = r#"[{"Map": "Felucca", "Name": "Field", "Area": [{"x1": 1, "y1": 2, "z1": -4, "x2": 4, "y2": 6}]}]"#;
    let xml = r#"<ServerRegions><Facet name="Felucca"><region name="Farm"><region name="Field">
        <rect x="1" y="2" width="3" height="4"/><zrange min="-4"/></region></region></Facet></ServerRegions>"#;
    for file in [("Data/regions.json", json), ("Data/Regions.xml", xml)] {
        let bounds = Bounds {
            rect: Rect::between(1, 2, 3, 5),
            heights: Some((-4, 127)),
        };
        assert_eq!(
            read(&[file])
                .region(FacetId::FELUCCA, "field")
                .unwrap()
                .areas,
            [bounds]
        );
    }
}

#[test]
fn a_shard_adds_facets_names_and_kinds_of_door() {
    let content = read(&[
        (
            "Data/Components/doors.txt",
            "int\tint\nCategory\tPiece1\n7\t14\t16\t10\t12\t0\t0\t0\t0\t0\tOak Door\n",
        ),
        ("Data/Decoration/Sosaria/a.cfg", "Static 1\n99 1 0\n100 1 0"),
        (
            "Data/map-definitions.json",
            r#"[{"id": 32, "name": "Sosaria", "width": 100, "height": 50}]"#,
        ),
        (
            "Data/names.json",
            r#"[{"type": "evil mage", "names": ["Ag", "Bo"]}]"#,
        ),
        (
            "Data/names.xml",
            r#"<names><namelist type="orc">Ugh, <!-- x --> Grr,</namelist></names>"#,
        ),
    ]);
    assert_eq!(
        (points(&content), lines_and_codes(&content)),
        (vec![(32, 99, 1, 0)], vec![(3, "out-of-bounds")])
    );
    let lists: Vec<_> = content
        .value_lists
        .iter()
        .map(|list| (list.key.as_str(), list.values.len()))
        .collect();
    assert_eq!(lists, [("evil mage", 2), ("orc", 2)]);
    assert_eq!(
        content.door_kind("OakDoor").unwrap().closed,
        [10, 12, 14, 16, 0, 0, 0, 0].map(Graphic)
    );
}

#[test]
fn json_nested_past_the_limit_is_refused() {
    for (depth, expected) in [(64, "bad-line"), (100, "bad-file"), (100_000, "bad-file")] {
        let content = read(&[(
            "Data/teleporters.json",
            &format!("{}{}", "[".repeat(depth), "]".repeat(depth)),
        )]);
        assert_eq!(lines_and_codes(&content), [(1, expected)]);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn line_ends_tabs_and_a_byte_order_mark_change_nothing(end in "\r{0,2}\n", gap in "[ \t]{1,3}", mark in "\u{FEFF}?") {
        let text = "Lamp 0x1 (Name=x)\n1 2 3\n\nStatic 2\n4 5 6\n";
        let saved = format!("{mark}{}", text.replace(' ', &gap).replace('\n', &end));
        let json = |text: &str| serde_json::to_value(&read(&[(CFG, text)]).decorations).unwrap();
        prop_assert_eq!(json(&saved), json(text));
    }

    #[test]
    fn no_line_is_dropped_in_silence(line in "[0-9 ,(=;)/-][0-9 ,(=;)xé/-]{0,20}".prop_filter("a header", |line| !line.trim().starts_with(char::is_alphabetic))) {
        let content = read(&[(CFG, &format!("Static 1\n{line}")), ("signs.cfg", &line), ("teleporters.csv", &line)]);
        let accounted = content.decorations.len() + content.signs.len() + content.left_out.len();
        prop_assert!(accounted >= 3 || line.trim_matches([' ', ',']).is_empty());
    }

    #[test]
    fn no_two_pads_stay_within_reach(heights in prop::collection::vec(-128..128, 1..40)) {
        let text: String = heights.iter().map(|z| format!("1,1,{z},Felucca,2,2,0,Felucca,False\n")).collect();
        let content = read(&[("teleporters.csv", &text)]);
        let mut kept: Vec<i32> = content.teleporters.iter().map(|pad| pad.place.z).collect();
        prop_assert_eq!((kept.last(), kept.len() + content.left_out.len()), (heights.last(), heights.len()));
        kept.sort();
        prop_assert!(kept.windows(2).all(|pair| pair[1] - pair[0] > 12));
    }
}
