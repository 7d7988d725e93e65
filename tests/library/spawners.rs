//! The rules of spawners at run time.

use std::collections::BTreeSet;

use shardwright::content::{FacetId, Graphic, Hue, Rect};
use shardwright::terrain::{ClientBuilder, Land, Static, TileFlags};
use shardwright::world::EntityKind;

use crate::support::{Fixture, SPAWNS, felucca, spawner};

fn shard(fields: &str) -> Fixture {
    Fixture::with(&[(SPAWNS, &spawner(fields))])
}

fn wolves(more: &str) -> Fixture {
    shard(&format!(
        r#""count": 3, "entries": [{{"name": "Wolf", "maxCount": 3}}]{more}"#
    ))
}

fn count(fixture: &Fixture, template: &str) -> usize {
    fixture
        .shard
        .world()
        .entities()
        .filter(|entity| entity.template.as_deref() == Some(template))
        .count()
}

#[test]
fn a_fill_stops_at_the_caps_and_stays_in_range() {
    let mut fixture = shard(
        r#""count": 9, "entries": [{"name": "WOLF", "maxCount": 2}, {"name": "Baker", "maxCount": 1},
           {"name": "Bone", "maxCount": 2}, {"name": "Wisp", "maxCount": 1}, {"name": "Rat", "probability": 0}]"#,
    );
    assert_eq!(
        ["wolf", "baker_npc", "bone", "generic_npc", "rat"].map(|id| count(&fixture, id)),
        [2, 1, 2, 1, 0]
    );
    assert!(
        fixture
            .all(EntityKind::Mobile)
            .iter()
            .all(|mobile| mobile.place.is_within(5, felucca(100, 100)))
    );
    assert_eq!(fixture.regenerate(), 0);
}

#[test]
fn entries_are_picked_by_weight() {
    let fixture = shard(
        r#""count": 2000, "entries": [{"name": "Wolf", "maxCount": 2000, "probability": 10},
           {"name": "Rat", "maxCount": 2000, "probability": 30}]"#,
    );
    assert!(
        (440..=560).contains(&count(&fixture, "wolf")),
        "{}",
        count(&fixture, "wolf")
    );
}

#[test]
fn a_spawner_refills_one_at_a_time_and_only_with_a_player_near() {
    let mut fixture = wolves("");
    fixture.kill(3);
    let player = fixture.player(100, 138);
    fixture.wait(600);
    assert_eq!(fixture.alive(), 0);
    fixture.walk(player, 100, 137);
    let after = [59, 1, 60, 6000].map(|seconds| {
        fixture.wait(seconds);
        fixture.alive()
    });
    assert_eq!(after, [0, 1, 2, 3]);
}

#[test]
fn delays_lie_between_the_least_and_the_most() {
    let mut fixture = wolves(r#", "minDelay": "00:00:05", "maxDelay": "00:00:08""#);
    fixture.player(100, 100);
    let mut delays = BTreeSet::new();
    for _ in 0..30 {
        fixture.kill(1);
        delays.insert((1..).find(|_| !fixture.wait(1).is_empty()).unwrap());
    }
    assert_eq!(delays, BTreeSet::from([5, 6, 7, 8]));
}

#[test]
fn a_restart_in_the_middle_of_a_delay_keeps_the_rest_of_it() {
    let mut fixture = wolves("");
    fixture.player(100, 100);
    fixture.kill(1);
    fixture.wait(40);
    fixture.restart();
    fixture.wait(19);
    assert_eq!(fixture.alive(), 2);
    fixture.restart();
    fixture.wait(1);
    assert_eq!(fixture.alive(), 3);
}

#[test]
fn a_group_waits_until_none_is_alive() {
    let mut fixture = wolves(r#", "group": true"#);
    fixture.player(100, 100);
    fixture.kill(2);
    fixture.wait(600);
    assert_eq!(fixture.alive(), 1);
    fixture.kill(1);
    fixture.wait(60);
    assert_eq!(fixture.alive(), 3);
}

#[test]
fn a_proximity_spawner_fires_on_entering_and_not_while_one_stays() {
    let mut fixture = wolves(r#", "type": "ProximitySpawner""#);
    assert_eq!(fixture.alive(), 3, "the first fill is forced");
    fixture.kill(3);
    let player = fixture.player(100, 106);
    fixture.wait(600);
    let mut alive_after = |x, y, seconds| {
        fixture.walk(player, x, y);
        fixture.wait(seconds);
        fixture.alive()
    };
    assert_eq!(alive_after(100, 105, 600), 1);
    assert_eq!(alive_after(100, 100, 600), 1);
    assert_eq!(
        [alive_after(100, 106, 0), alive_after(105, 105, 30)],
        [1, 2]
    );
    assert_eq!(
        [alive_after(100, 106, 0), alive_after(100, 105, 30)],
        [2, 2],
        "its delay was still running"
    );
    assert_eq!([alive_after(100, 106, 0), alive_after(100, 105, 0)], [2, 3]);
}

#[test]
fn a_death_leaves_rolled_loot_for_an_hour() {
    let mut fixture = wolves("");
    fixture.kill(1);
    let items = fixture.all(EntityKind::Item);
    let [corpse, bone, gold] = items.as_slice() else {
        panic!("{items:?}")
    };
    assert_eq!(
        (corpse.graphic, bone.template.as_deref(), bone.parent),
        (0x2006, Some("bone"), Some(corpse.serial))
    );
    assert!((11..=14).contains(&gold.props.get::<i64>("amount").unwrap()));
    let player = fixture.player(1, 1);
    fixture.act(|world| world.give(player, bone.serial));
    fixture.wait(3600);
    assert_eq!(
        fixture
            .all(EntityKind::Item)
            .iter()
            .map(|item| item.serial)
            .collect::<Vec<_>>(),
        [bone.serial]
    );
}

#[test]
fn picking_up_a_spawned_item_frees_its_slot() {
    let mut fixture = shard(r#""entries": [{"name": "Bone"}]"#);
    let player = fixture.player(100, 100);
    let bone = fixture.all(EntityKind::Item)[0].serial;
    fixture.act(|world| world.give(player, bone));
    fixture.wait(600);
    assert_eq!(count(&fixture, "bone"), 2);
}

#[test]
fn creatures_stand_on_their_spawners_floor_and_never_in_a_wall() {
    let mut client = ClientBuilder::new(Rect::between(96, 96, 111, 111));
    client.define_land(3, "grass", TileFlags::default());
    client
        .define_item(Graphic(1), "wall", TileFlags::IMPASSABLE, 40)
        .define_item(Graphic(2), "floor", TileFlags::SURFACE, 0);
    for (x, y) in (96..112).flat_map(|x| (96..112).map(move |y| (x, y))) {
        let (graphic, z) = if x == 101 { (1, 0) } else { (2, 20) };
        client
            .map(0)
            .set_land(x, y, Land { id: 3, z: 0 })
            .add_static(Static {
                graphic: Graphic(graphic),
                x,
                y,
                z,
                hue: Hue::NONE,
            });
    }
    let folder = tempfile::tempdir().unwrap();
    client.write(folder.path()).unwrap();

    for (z, range) in [(0, 3), (20, 3), (0, 0)] {
        let fields = format!(r#", "count": 20, "location": [101, 101, {z}], "homeRange": {range}"#);
        let mut fixture = shard(&format!(
            r#""entries": [{{"name": "Rat", "maxCount": 20}}]{fields}"#
        ));
        fixture.settings.client = Some(folder.path().to_owned());
        fixture.restart();
        assert!(
            fixture.regenerate() > 0,
            "those placed blindly in the wall are moved out"
        );
        fixture.kill(10);
        fixture.regenerate();
        let places: Vec<_> = fixture
            .all(EntityKind::Mobile)
            .iter()
            .map(|rat| rat.place)
            .collect();
        assert_eq!(places.len(), 20);
        for place in places {
            assert_ne!(place.x, 101, "that is in the wall");
            assert_eq!((place.facet, place.z), (FacetId::FELUCCA, z));
        }
        assert_eq!(fixture.regenerate(), 0);
    }
}
