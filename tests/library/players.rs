//! Teleporters and doors.

use shardwright::content::{FacetId, Place};
use shardwright::world::{EntityKind, Event, Serial};

use crate::support::{Fixture, felucca};

const TELEPORTERS: &str = r#"[
    {"src": {"map": "Felucca", "loc": [10, 10, 0]}, "dst": {"map": "Malas", "loc": [20, 20, 5]}, "back": true},
    {"src": {"map": "Felucca", "loc": [11, 10, -1]}, "dst": {"map": "Felucca", "loc": [50, 50, 0]}},
    {"src": {"map": "Felucca", "loc": [12, 10, 14]}, "dst": {"map": "Felucca", "loc": [50, 50, 0]}}]"#;
const DECORATION: &str = "\
Teleporter 0x1BC3 (PointDest=(60, 60, 0))
10 10 0

KeywordTeleporter 0x1BC3 (PointDest=(61, 61, 0); Range=2; Substring=cross)
30 10 0

InteractionTeleporter 0x1BC3 (PointDest=(62, 62, 0))
40 10 0

SkillTeleporter 0x1BC3 (PointDest=(63, 63, 0); Skill=Magery; RequiredFixedPoint=715)
45 10 0

MetalDoor 0x675 (Facing=WestCW)
70 70 0

MetalDoor 0x677 (Facing=EastCCW)
71 70 0
";

fn shard() -> Fixture {
    Fixture::with(&[
        ("data/teleporters/teleporters.json", TELEPORTERS),
        ("data/decoration/Felucca/a.cfg", DECORATION),
    ])
}

/// Has a player speak, and gives where it is afterwards.
fn say(fixture: &mut Fixture, player: Serial, text: &str) -> Place {
    fixture.act(|world| world.say(player, text));
    fixture.shard.world().get(player).unwrap().place
}

/// The graphic, x and y of each door.
fn leaves(fixture: &Fixture) -> Vec<(u16, i32, i32)> {
    let doors = fixture.all(EntityKind::Door);
    doors
        .iter()
        .map(|door| (door.graphic, door.place.x, door.place.y))
        .collect()
}

#[test]
fn a_pad_leads_across_facets_and_back_without_bouncing() {
    let mut fixture = shard();
    let there = Place::new(FacetId::MALAS, 20, 20, 5);
    let player = fixture.player(9, 10);
    assert_eq!(
        fixture.walk(player, 10, 10),
        there,
        "the pad governs over the decoration under it"
    );
    assert!(fixture.wait(5).is_empty());
    fixture.act(|world| world.move_player(player, Place { x: 21, ..there }));
    assert_eq!(
        fixture.act(|world| world.move_player(player, there)).0,
        felucca(10, 10)
    );
    assert_eq!(
        [fixture.walk(player, 11, 10), fixture.walk(player, 12, 10)],
        [felucca(11, 10), felucca(50, 50)]
    );
}

#[test]
fn other_teleporters_need_a_word_a_use_or_a_skill() {
    let mut fixture = shard();
    let player = fixture.player(33, 10);
    assert_eq!(say(&mut fixture, player, "cross"), felucca(33, 10));
    assert_eq!(fixture.walk(player, 30, 10), felucca(30, 10));
    assert_eq!(say(&mut fixture, player, "no"), felucca(30, 10));
    assert_eq!(say(&mut fixture, player, "I CROSS"), felucca(61, 61));

    assert_eq!(fixture.walk(player, 40, 10), felucca(40, 10));
    let pad = fixture.shard.world().near(felucca(40, 10), 0)[1].serial;
    let ((), events) = fixture.act(|world| world.use_entity(player, pad));
    assert!(matches!(events[..], [Event::Teleported { to, .. }] if to == felucca(62, 62)));

    assert_eq!(fixture.walk(player, 45, 10), felucca(45, 10));
    fixture.act(|world| world.set_skill(player, "magery", 715));
    assert_eq!(fixture.walk(player, 45, 10), felucca(63, 63));
}

#[test]
fn a_locked_door_opens_only_with_its_key_and_closes_again() {
    let mut fixture = shard();
    let player = fixture.player(70, 72);
    let door = fixture.all(EntityKind::Door)[0].serial;
    let closed = [(0x675, 70, 70), (0x677, 71, 70)];
    let open = [(0x676, 69, 71), (0x678, 72, 71)];
    let key = fixture.act(|world| world.lock_door(door)).0;
    assert!(matches!(
        fixture.act(|world| world.use_entity(player, door)).1[..],
        [Event::Told { .. }]
    ));
    assert_eq!(leaves(&fixture), closed);

    fixture.act(|world| world.give(player, key).and(world.use_entity(player, door)));
    fixture.walk(player, 70, 70);
    fixture.wait(19);
    fixture.restart();
    assert_eq!(leaves(&fixture), open);
    fixture.wait(1);
    assert_eq!(
        leaves(&fixture),
        [open[0], closed[1]],
        "someone is in the way of one leaf"
    );
    fixture.walk(player, 70, 69);
    fixture.wait(10);
    assert_eq!(leaves(&fixture), closed);
    assert!(
        fixture
            .all(EntityKind::Door)
            .iter()
            .all(|door| door.state.flag("door_locked"))
    );
    assert_eq!(
        fixture.all(EntityKind::Key)[0].place,
        felucca(70, 69),
        "the key goes with its holder"
    );
    assert!(
        fixture
            .shard
            .transact(|world| world.give(player, door))
            .is_err()
    );
}
