//! No history exceeds a cap or orphans a creature.

use proptest::prelude::*;
use shardwright::world::EntityKind;

use crate::support::{Fixture, SPAWNS, seeded, spawner};

#[derive(Debug, Clone)]
enum Happening {
    Wait(u64),
    Kill(usize),
    Walk(i32),
    Restart,
    Regenerate,
    Edit(Option<Rule>),
}

#[derive(Debug, Clone, Copy)]
struct Rule {
    count: usize,
    wolves: usize,
    rats: usize,
    rats_first: bool,
    kind: &'static str,
}

impl Rule {
    fn json(self) -> String {
        let mut entries = [("Wolf", self.wolves), ("Rat", self.rats)]
            .map(|(name, cap)| format!(r#"{{"name": "{name}", "maxCount": {cap}}}"#));
        entries.rotate_left(self.rats_first.into());
        spawner(&format!(
            r#""count": {}, "entries": [{}], {}"#,
            self.count,
            entries.join(","),
            self.kind
        ))
    }
}

fn rule() -> impl Strategy<Value = Rule> {
    let kind = prop::sample::select(
        &[
            r#""team": 0"#,
            r#""group": true"#,
            r#""type": "ProximitySpawner""#,
        ][..],
    );
    (1..6usize, 0..4usize, 0..4usize, any::<bool>(), kind).prop_map(
        |(count, wolves, rats, rats_first, kind)| Rule {
            count,
            wolves,
            rats,
            rats_first,
            kind,
        },
    )
}

fn happening() -> impl Strategy<Value = Happening> {
    prop_oneof![
        (1..200u64).prop_map(Happening::Wait),
        (1..4usize).prop_map(Happening::Kill),
        (100..112).prop_map(Happening::Walk),
        Just(Happening::Restart),
        Just(Happening::Regenerate),
        prop::option::weighted(0.8, rule()).prop_map(Happening::Edit),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn caps_hold_and_nobody_is_orphaned(first in rule(), history in prop::collection::vec(happening(), 1..25)) {
        let (mut fixture, mut rule) = (Fixture::with(&[(SPAWNS, &first.json())]), Some(first));
        let player = fixture.player(100, 110);
        for happening in history {
            match happening {
                Happening::Wait(seconds) => _ = fixture.wait(seconds),
                Happening::Kill(count) => fixture.kill(count),
                Happening::Walk(y) => _ = fixture.walk(player, 100, y),
                Happening::Restart => {
                    let before: Vec<_> = fixture.shard.world().entities().cloned().collect();
                    fixture.restart();
                    prop_assert!(fixture.shard.world().entities().eq(&before));
                }
                Happening::Regenerate => _ = fixture.regenerate(),
                Happening::Edit(edited) => {
                    rule = edited;
                    fixture.write(SPAWNS, &rule.map_or("[]".to_owned(), Rule::json));
                    fixture.regenerate();
                    prop_assert_eq!(fixture.alive(), rule.map_or(0, |rule| rule.count.min(rule.wolves + rule.rats)));
                }
            }
            let (world, mobiles) = (fixture.shard.world(), fixture.all(EntityKind::Mobile));
            let wolves = mobiles.iter().filter(|mobile| mobile.graphic == 25).count();
            let caps = rule.map_or([0; 3], |rule| [rule.count, rule.wolves, rule.rats]);
            prop_assert!(mobiles.len() <= caps[0] && wolves <= caps[1] && mobiles.len() - wolves <= caps[2]);
            prop_assert!(mobiles.iter().all(|mobile| mobile.spawner.and_then(|it| world.get(it)).is_some()));
            prop_assert!(world.entities().filter_map(|entity| entity.parent).all(|parent| world.get(parent).is_some()));
        }
    }
}
