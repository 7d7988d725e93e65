//! What UOX3 puts on the map: spawn regions, regions, locations, teleports and world templates.

use shardwright_content::{Content, FacetId, Floor, Place, Rect, Role, Span, SpawnArea};
use shardwright_formats::ReadOptions;

use crate::support::{lines_and_codes, read, read_with};
use crate::uox3::dfn;

fn left_out(content: &Content) -> Vec<(u32, &str)> {
    content
        .left_out
        .iter()
        .map(|entry| (content.line_of(entry.span), entry.reason))
        .collect()
}

fn text_of(content: &Content, span: Span) -> &str {
    &content.text_around(span).unwrap().as_str()[span.range()]
}

#[test]
fn spawn_regions_inherit_all_but_pools_and_eras() {
    let felucca = dfn(&[
        "REGIONSPAWN 1; npc=rat; item=cheese; maxnpcs=3; maxitems=2; x1=20; y1=10; x2=10; y2=30; world=0; mintime=2; \
         maxtime=300; call=2; excludearea=11,11,12,12",
        "REGIONSPAWN 2; eras=AOS,SE; npc=rat",
    ]);
    let trammel = dfn(&[
        "REGIONSPAWN 3; get=1; npclist=birds; defz=20",
        "REGIONSPAWN 1; npc=cat",
    ]);
    let content = read(&[
        ("spawn/felucca/a.dfn", &felucca),
        ("spawn/spawn_trammel.dfn", &trammel),
    ]);
    let [parent, heir] = &content.spawners[..] else {
        panic!()
    };
    let caps = |rule: &shardwright_content::SpawnRule| {
        rule.pools.iter().map(|pool| pool.cap).collect::<Vec<_>>()
    };
    assert_eq!(
        (caps(&parent.rule), caps(&heir.rule)),
        (vec![3, 2], vec![3])
    );
    assert_eq!(
        (parent.rule.floor, heir.rule.floor),
        (Floor::NearGround(18), Floor::Own)
    );
    assert_eq!(heir.place, Place::new(FacetId::TRAMMEL, 15, 20, 20));
    assert_eq!(
        (
            heir.rule.min_delay,
            heir.rule.max_delay,
            heir.rule.per_refill
        ),
        (120, 18_000, Some(2))
    );
    let SpawnArea::Within {
        bounds, exclude, ..
    } = &heir.rule.area
    else {
        panic!()
    };
    assert_eq!(
        (bounds[0].rect, exclude[0]),
        (Rect::between(10, 10, 20, 30), Rect::between(11, 11, 12, 12))
    );
    assert_eq!(left_out(&content), [(7, "duplicate"), (17, "other era")]);
    let codes: Vec<_> = lines_and_codes(&content)
        .into_iter()
        .map(|fault| fault.1)
        .collect();
    assert_eq!(
        codes,
        [
            "reversed-range",
            "server-differs",
            "facet-mismatch",
            "reversed-range",
            "duplicate-definition"
        ]
    );
}

#[test]
fn regions_locations_and_a_map_of_the_shards_own() {
    let regions =
        dfn(&["REGION 7; name=Dock; world=6; guarded=1; x1=1; y1=1; x2=5; y2=5; y1=7; y2=9; y2=2"]);
    let locations = dfn(&[
        "LOCATION 1; // Quay; x=5; y=6; z=235",
        "LOCATION 2; location=7,8,9,6",
        "LOCATION 3; x=1",
    ]);
    let content = read(&[
        (
            "dfndata/maps/maps.dfn",
            &dfn(&["MAP 6; MAP=map32.mul; X=512; Y=256"]),
        ),
        ("dfndata/regions/a.dfn", &regions),
        ("dfndata/location/a.dfn", &locations),
    ]);
    let facet = content.facets().get(FacetId(6)).unwrap();
    assert_eq!(
        (facet.name.as_str(), facet.width, facet.file_index),
        ("Map6", 512, 32)
    );
    let areas: Vec<Rect> = content
        .region(FacetId(6), "dock")
        .unwrap()
        .areas
        .iter()
        .map(|area| area.rect)
        .collect();
    assert_eq!(
        areas,
        [Rect::between(1, 1, 5, 5), Rect::between(1, 7, 5, 9)]
    );
    assert_eq!(
        content.location("Quay").unwrap().place,
        Place::new(FacetId::FELUCCA, 5, 6, -21)
    );
    assert_eq!(
        content.location("Location 2").unwrap().place,
        Place::new(FacetId(6), 7, 8, 9)
    );
    assert_eq!(
        lines_and_codes(&content),
        [(6, "repaired"), (12, "bad-line"), (12, "reversed-range")]
    );
}

#[test]
fn teleports_by_world_and_era() {
    let entries = "TELEPORT ENTRIES; ENTRY=1,2,All, 3,4,5; Entry=6,7 8, 9,10,11, 2,3; ENTRY=1,1,1,2,2,2,0,0,6,-1; ENTRY=1,2";
    let content = read(&[("js/teleport.scp", &dfn(&[entries]))]);
    let pads = content
        .teleporters
        .iter()
        .map(|pad| (pad.place.facet.0, pad.destination.facet.0, pad.any_height));
    assert_eq!(
        pads.collect::<Vec<_>>(),
        [(0, 0, true), (1, 1, true), (2, 3, false)]
    );
    assert_eq!(left_out(&content), [(5, "other era"), (6, "unreadable")]);
    assert_eq!(
        lines_and_codes(&content),
        [(4, "repaired"), (6, "bad-line")]
    );
}

#[test]
fn world_templates_give_objects_their_roles() {
    let line = |start: &str, end: &str| format!("{start}|10|20|0|0|0|2|0|0|0|400000|125|{end}\r\n");
    let plain = "0|0|0|0|0|0|0|0|0";
    let misc = [
        "3\r\n".to_owned(),
        line("1709|#|0|13", plain),
        line("6099|pad|0|60", "0|0|0|0|0|0|30|40|-5"),
        line(
            "7956|hens|0|69",
            "4|fowl|1|1|2|515|0|0|0|2205@mood$String$calm",
        ),
        line("3000|#|33|0", plain),
        line("3000|#|34|0", plain),
        line("3000|#|34|0", plain),
        line("lamp|#|0|0", plain),
    ];
    let sign = format!("2\n{}", line("2996|The Anchor|0|0", plain));
    let files = [
        ("felucca_misc.jsdata", &*misc.concat()),
        ("felucca_signs.jsdata", &sign),
        ("event_fair.jsdata", &sign),
    ];
    let content = read(&files);
    let roles: Vec<&Role> = content
        .decorations
        .iter()
        .map(|placed| &placed.object.role)
        .collect();
    let [
        Role::Door { .. },
        Role::Teleporter(link),
        Role::Spawner(rule),
        Role::Item,
        Role::Item,
        Role::Sign,
    ] = roles[..]
    else {
        panic!("{roles:?}")
    };
    assert_eq!(
        (link.point.x, link.point.z, rule.capacity(), &rule.area),
        (30, -5, 4, &SpawnArea::Around(3))
    );
    assert!(
        content.decorations[2]
            .object
            .properties
            .contains(&("tag.mood".into(), "calm".into()))
    );
    assert_eq!(
        lines_and_codes(&content),
        [(7, "decoration-duplicate"), (8, "bad-line")]
    );
    assert_eq!(content.sets_off, ["event_fair"]);
    let with_set = read_with(
        &files[2..],
        &ReadOptions {
            sets_on: ["event_fair".into()].into(),
            ..Default::default()
        },
    );
    assert_eq!(with_set.decorations.len(), 1);
}

#[test]
fn the_span_of_a_block_runs_from_its_bracket_through_its_brace() {
    let spawn = "[REGIONSPAWN 1] // rats\r\n{ cellar\r\nnpc=rat\r\n// more\r\n}";
    let duplicate = "[REGIONSPAWN 1]\n{\n}";
    let unclosed = "[REGION 2]\n{\nname=Dock";
    let location = "[LOCATION 3]\n{\nx=1\ny=1\n}";
    let unreadable = "[LOCATION 4]\n{\nx=1\n}";
    let content = read(&[
        ("spawn/a.dfn", &format!("// é\n  {spawn} // end\r\n")),
        ("spawn/b.dfn", &format!("\n{duplicate}\n")),
        ("regions/a.dfn", &format!("{unclosed}\n\n// end\nEOF\n")),
        ("location/a.dfn", &format!("{location}\n\n{unreadable}\n")),
    ]);
    assert_eq!(text_of(&content, content.spawners[0].span), spawn);
    assert_eq!(text_of(&content, content.regions[0].span), unclosed);
    assert_eq!(text_of(&content, content.locations[0].span), location);
    let left_out: Vec<&str> = content
        .left_out
        .iter()
        .map(|entry| text_of(&content, entry.span))
        .collect();
    assert_eq!(left_out, [duplicate, unreadable]);
}

#[test]
fn the_span_of_a_teleport_or_an_object_is_its_line() {
    let teleport = "ENTRY=1,2,3,4,5,6 // both facets";
    let object = "3000|#|0|0|10|20|0|0|0|2|0|0|0|400000|125|0|0|0|0|0";
    let content = read(&[
        ("teleport.scp", &dfn(&[&format!("TELEPORT 1; {teleport}")])),
        ("felucca_misc.jsdata", &format!("0\r\n{object}\r\n")),
    ]);
    let [felucca, trammel] = &content.teleporters[..] else {
        panic!("{:?}", content.teleporters)
    };
    assert_eq!(felucca.span, trammel.span);
    assert_eq!(text_of(&content, felucca.span), teleport);
    let placed = &content.decorations[0];
    assert_eq!(text_of(&content, placed.span), object);
    assert_eq!(placed.object.span, placed.span);
}

#[test]
fn a_set_that_is_off_is_not_loaded() {
    let content = read(&[("event_fair.jsdata", "not even an object")]);
    assert_eq!(lines_and_codes(&content), []);
    assert_eq!(content.files()[0].text, None);
}
