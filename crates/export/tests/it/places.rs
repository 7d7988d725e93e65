//! Places mean the same on the server that they move to.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::{Value, json};
use shardwright_content::{
    Content, FacetId, Facing, Floor, Graphic, Hue, Place, Rect, Role, SpawnArea, Spawner,
};
use shardwright_export::Selection;
use shardwright_terrain::{ClientBuilder, Land, Static, Terrain, TileFlags};

use crate::support::{Exported, count, dfn, exported, read, seeded};

const HILL: i32 = 30;
const LOFT: i32 = 20;

/// Flat land, with a hill around 10, 10 and a house of two floors around 40, 40.
fn village() -> Terrain {
    const BOARDS: Graphic = Graphic(0x500);
    let mut client = ClientBuilder::new(Rect::between(0, 0, 63, 63));
    client.define_item(BOARDS, "boards", TileFlags::SURFACE, 0);
    let map = client.map(0);
    for x in -5..=5 {
        for y in -5..=5 {
            map.set_land(
                10 + x,
                10 + y,
                Land {
                    id: 3,
                    z: HILL as i8,
                },
            );
            map.add_static(Static {
                graphic: BOARDS,
                x: 40 + x,
                y: 40 + y,
                z: LOFT as i8,
                hue: Hue::NONE,
            });
        }
    }
    client.build().unwrap()
}

fn in_village(server: &str, files: &[(&str, &str)]) -> Exported {
    Exported::on(
        &read(files),
        Some(&village()),
        server,
        &Selection::default(),
    )
}

/// An XmlSpawner point in the middle of a square.
fn point((x, y, z): (i32, i32, i32), range: i32, objects: &str) -> String {
    let (left, top, side) = (x - range, y - range, 2 * range);
    format!(
        "<Points><Map>Felucca</Map><X>{left}</X><Y>{top}</Y><Width>{side}</Width><Height>{side}</Height>
        <CentreX>{x}</CentreX><CentreY>{y}</CentreY><CentreZ>{z}</CentreZ><Range>{range}</Range>
        <MaxCount>4</MaxCount><IsRunning>True</IsRunning><Objects2>{objects}</Objects2></Points>"
    )
}

fn points(points: &[String]) -> String {
    format!("<Spawns>{}</Spawns>", points.concat())
}

fn modernuo_spawner(location: [i32; 3], range: u32, name: &str) -> Value {
    json!({ "$type": "Spawner", "location": location, "map": "Felucca", "count": 2, "minDelay": "00:05:00",
        "maxDelay": "00:10:00", "homeRange": range, "entries": [{ "name": name, "maxCount": 2, "probability": 100 }] })
}

fn area_of(spawner: &Spawner) -> Rect {
    spawner.rule.area.bounds(spawner.place)[0].rect
}

fn pad_heights(content: &Content) -> Vec<(i32, i32)> {
    let pads = content.teleporters.iter();
    pads.map(|pad| (pad.place.x, pad.place.z)).collect()
}

#[test]
fn a_pad_for_any_height_lies_on_every_floor_of_its_tile() {
    let pads =
        dfn(&["TELEPORT 0; ENTRY=10,10,All, 900,900,0, 0,0; ENTRY=40,40,All, 900,900,0, 0,0"]);
    let files = [("teleport.scp", pads.as_str())];
    for server in ["modernuo", "servuo"] {
        let Exported { report, back, .. } = in_village(server, &files);
        assert_eq!(pad_heights(&back), [(10, HILL), (40, LOFT), (40, 0)]);
        assert_eq!(report.cautions, []);

        let (report, back) = exported(server, &files);
        assert_eq!(pad_heights(&back), [(10, 0), (40, 0)]);
        assert_eq!(count(&report.losses, "made-up z of 0"), 2);
        assert_eq!(count(&report.cautions, "--client"), 2);
    }
    let back = in_village("moongate", &files).back;
    assert_eq!(pad_heights(&back), [(10, HILL), (40, LOFT), (40, 0)]);
}

#[test]
fn creatures_upstairs_stay_there_on_modernuo() {
    let spawns = points(&[
        point((40, 40, LOFT), 2, "Weaver:MX=4"),
        point((42, 42, 0), 2, "Cook:MX=4"),
        point((10, 10, HILL), 9, "Goat:MX=4"),
    ]);
    let files = [("Spawns/inn.xml", spawns.as_str())];
    let Exported { report, back, .. } = in_village("modernuo", &files);
    let [loft, kitchen, hill] = &back.spawners[..] else {
        panic!("{:?}", back.spawners)
    };
    let bounds = loft.rule.area.bounds(loft.place)[0];
    assert_eq!(bounds.rect, Rect::around(40, 40, 2));
    assert_eq!(
        [0, LOFT, 2 * LOFT].map(|z| bounds.allows(z)),
        [false, true, false]
    );
    assert_eq!(kitchen.rule.area, SpawnArea::Around(2));
    assert_eq!(hill.rule.area, SpawnArea::Around(9));
    assert_eq!(count(&report.cautions, "--client"), 0);

    // Without the maps, a hill cannot be told from a loft.
    let (report, _) = exported("modernuo", &files);
    assert_eq!(count(&report.losses, "appear on the lowest"), 2);
    assert_eq!(count(&report.cautions, "--client"), 2);
}

#[test]
fn modernuos_creatures_stay_downstairs_on_servuo() {
    let spawns = json!([
        modernuo_spawner([40, 40, LOFT], 2, "Cook"),
        modernuo_spawner([41, 41, LOFT], 0, "Weaver"),
    ])
    .to_string();
    let files = [("Spawns/inn.json", spawns.as_str())];
    let back = in_village("servuo", &files).back;
    let heights = back.spawners.iter().map(|spawner| spawner.place.z);
    assert_eq!(Vec::from_iter(heights), [0, LOFT]);
    let (report, _) = exported("servuo", &files);
    assert_eq!(count(&report.losses, "not the lowest"), 1);
}

#[test]
fn moongates_z_is_a_ceiling_that_only_a_floor_off_the_ground_needs() {
    let hare = "[[mobile]]\nid = 'hare'\nbody = 205";
    let spawns = points(&[
        point((10, 10, 0), 4, "hare:MX=4"),
        point((11, 11, HILL), 4, "hare:MX=4"),
        point((40, 40, LOFT), 2, "hare:MX=4"),
    ]);
    let files = [
        ("Spawns/a.xml", spawns.as_str()),
        ("templates/mobiles/a.toml", hare),
    ];
    let ceilings = |content: &Content| -> Vec<Option<i32>> {
        let spawners = content.spawners.iter();
        spawners
            .map(|spawner| (spawner.rule.floor == Floor::Own).then_some(spawner.place.z))
            .collect()
    };
    let export = in_village("moongate", &files);
    assert_eq!(ceilings(&export.back), [None, None, Some(LOFT + 9)]);
    assert!(export.files.values().all(|text| !text.contains("pref_z")));
    assert_eq!(
        ceilings(&Exported::whole(&export.back, "moongate").back),
        ceilings(&export.back)
    );

    let (report, back) = exported("moongate", &files);
    assert_eq!(ceilings(&back), [None, Some(HILL + 9), Some(LOFT + 9)]);
    assert_eq!(count(&report.cautions, "--client"), 2);
}

#[test]
fn a_point_that_says_it_lies_on_the_ground_is_left_so() {
    let spawns = points(&[point((10, 10, -32768), 2, "Goat:MX=4")]);
    let export = in_village("servuo", &[("Spawns/a.xml", &spawns)]);
    assert!(export.files["Spawns/felucca.xml"].contains("<CentreZ>-32768<"));
    assert_eq!(export.report.losses, []);
}

#[test]
fn a_shopkeeper_whose_spawner_moves_keeps_the_spot() {
    let spawns = json!([
        modernuo_spawner([40, 40, LOFT], 3, "Cat"),
        modernuo_spawner([40, 40, LOFT], 0, "Weaver"),
    ]);
    let (_, back) = exported("modernuo", &[("Spawns/inn.json", &spawns.to_string())]);
    let weaver = &back.spawners[1];
    assert_eq!(weaver.place.distance(back.spawners[0].place), Some(1));
    let bounds = weaver.rule.area.bounds(weaver.place)[0];
    assert_eq!(
        (bounds.rect, bounds.heights),
        (Rect::around(40, 40, 0), Some((LOFT, LOFT)))
    );
    assert!(weaver.rule.home_is_spawn_point);
}

#[test]
fn a_walking_range_of_0_moves_with_its_spawner() {
    let spawns = points(&[
        point((5, 5, 0), 2, "Cat:MX=4"),
        point((5, 5, 0), 0, "Guard:MX=4"),
    ]);
    let (_, back) = exported("modernuo", &[("Spawns/a.xml", &spawns)]);
    let guard = &back.spawners[1];
    // The server's range is then the way to the area's nearest edge, which is 0 in a straight line.
    assert_eq!(guard.rule.walking_range, None);
    assert!((guard.place.x == 5) != (guard.place.y == 5));
}

#[test]
fn a_spawner_gives_way_to_one_among_the_decorations() {
    let spawns = points(&[point((5, 5, 0), 2, "Cat:MX=4")]);
    let cfg = "Spawner 0x1F13 (Spawn=Rat; Count=1; HomeRange=4)\n5 5 0";
    let files = [
        ("Spawns/a.xml", spawns.as_str()),
        ("Data/Decoration/Felucca/a.cfg", cfg),
    ];
    let (_, back) = exported("modernuo", &files);
    assert_eq!(
        back.spawners[0].place.distance(back.decorations[0].place),
        Some(1)
    );
}

#[test]
fn a_gate_that_players_see_keeps_its_picture_and_leads_on() {
    let gate = |x: i32, visible: u8| {
        format!("3948|#|0|60|{x}|20|5|0|0|2|{visible}|0|0|400000|125|0|0|0|0|0|0|700|800|10\n")
    };
    let template = format!("3\n{}{}", gate(10, 0), gate(12, 3));
    let files = [(
        "js/jsdata/worldtemplates/felucca_moongates.jsdata",
        template.as_str(),
    )];
    for server in ["modernuo", "servuo"] {
        let (_, back) = exported(server, &files);
        let objects = back.decorations.iter();
        let objects = objects.map(|placed| {
            (
                placed.object.type_name.as_str(),
                placed.object.graphic.0,
                placed.place.x,
            )
        });
        assert_eq!(
            Vec::from_iter(objects),
            [("Static", 3948, 10), ("Teleporter", 3948, 12)]
        );
        let [pad] = &back.teleporters[..] else {
            panic!("{:?}", back.teleporters)
        };
        assert_eq!(pad.destination, Place::new(FacetId::FELUCCA, 700, 800, 10));
        assert_eq!((pad.place.x, pad.place.y), (10, 20));
        assert!(shardwright_content::Teleporter::reaches(5, pad.place.z));
    }
}

#[test]
fn an_entry_keeps_only_the_properties_that_modernuo_can_set() {
    let entries = [
        (
            "Ogre/Skills.Magery.Base/90/Hue/7",
            json!([["properties", "Hue 7"]]),
        ),
        ("Imp/Hue/MY,Hue", json!([])),
        (
            "Troll/Name/@Old Grub",
            json!([["properties", "Name \"Old Grub\""]]),
        ),
        (
            "Troll/Name/@Up/Down",
            json!([["properties", "Name Up/Down"]]),
        ),
        ("Herald,hear ye", json!([])),
    ];
    for (spec, properties) in entries {
        let spawns = points(&[point((5, 5, 0), 2, &format!("{spec}:MX=4"))]);
        let (_, back) = exported("modernuo", &[("Spawns/a.xml", &spawns)]);
        let entry = back.spawners[0].rule.entries().next().unwrap();
        assert_eq!(json!(entry.properties), properties, "{spec}");
    }
}

#[test]
fn a_sliding_facing_is_kept_where_the_server_has_one() {
    let files = [(
        "Data/Decoration/Felucca/a.cfg",
        "MetalDoor 0x685 (Facing=WestSN)\n1 1 0",
    )];
    for (server, facing) in [
        ("servuo", Facing::WestSN),
        ("modernuo", Facing::WestSN),
        ("moongate", Facing::SouthCW),
    ] {
        let (report, back) = exported(server, &files);
        let door = &back.decorations[0].object;
        assert_eq!(
            door.role,
            Role::Door {
                facing: Some(facing)
            }
        );
        assert_eq!(back.hang_door(door).1.slides(), facing.slides());
        assert_eq!(
            count(&report.losses, "swings"),
            usize::from(!facing.slides())
        );
    }
}

fn rect() -> impl Strategy<Value = Rect> {
    (0..12, 0..12, 0..12, 0..12).prop_map(|(x1, y1, x2, y2)| Rect::between(x1, y1, x2, y2))
}

fn tiles(rects: impl IntoIterator<Item = Rect>) -> BTreeSet<(i32, i32)> {
    let of_rect = |rect: Rect| {
        (rect.x1..=rect.x2).flat_map(move |x| (rect.y1..=rect.y2).map(move |y| (x, y)))
    };
    rects.into_iter().flat_map(of_rect).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn stacked_spawners_get_a_tile_each_and_keep_their_areas(
        stacked in prop::collection::vec((0..3, 0..2, 0..3u32), 1..30),
    ) {
        let spawners = stacked.iter().enumerate();
        let spawners = spawners.map(|(index, &(x, y, range))| modernuo_spawner([x, y, 0], range, &format!("Beast{index}")));
        let content = read(&[("Spawns/a.json", &Value::from_iter(spawners).to_string())]);
        let Exported { report, back, .. } = Exported::whole(&content, "modernuo");
        let taken: BTreeSet<_> = back.spawners.iter().map(|spawner| (spawner.place.x, spawner.place.y)).collect();
        prop_assert_eq!(taken.len(), stacked.len());
        for (before, after) in content.spawners.iter().zip(&back.spawners) {
            prop_assert_eq!(area_of(before), area_of(after));
        }
        prop_assert_eq!(count(&report.cautions, "`check` finds"), 0);
    }

    #[test]
    fn spawners_of_one_rectangle_cover_what_a_region_of_several_did(
        areas in prop::collection::vec(rect(), 1..4),
        holes in prop::collection::vec(rect(), 0..3),
        cap in prop_oneof![1..5u64, Just(1000)],
    ) {
        let open = &tiles(areas.clone()) - &tiles(holes.clone());
        prop_assume!(!open.is_empty());
        let list = |rects: &[Rect]| toml::Value::try_from(rects).unwrap();
        let spawn = format!(
            "[[spawn]]\nid = 'a'\nmobile_ids = ['Orc']\nmax = {cap}\nareas = {}\nexclude = {}",
            list(&areas), list(&holes),
        );
        for server in ["servuo", "modernuo"] {
            let (_, back) = exported(server, &[("templates/spawns/felucca/a.toml", &spawn)]);
            let covered = tiles(back.spawners.iter().map(area_of));
            prop_assert!(covered.is_subset(&open));
            prop_assert!(cap < 1000 || covered == open);
            prop_assert_eq!(back.spawners.iter().map(|spawner| spawner.rule.fillable()).sum::<u64>(), cap);
        }
    }
}
