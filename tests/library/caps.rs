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

/// Checks that the creatures are within the caps of a rule, and that each has a spawner.
fn assert_within_caps(fixture: &Fixture, rule: Option<Rule>) {
    let mobiles = fixture.all(EntityKind::Mobile);
    let Some(rule) = rule else {
        assert_eq!(mobiles, []);
        return;
    };
    let wolves = mobiles.iter().filter(|mobile| mobile.graphic == 25).count();
    assert!(mobiles.len() <= rule.count);
    assert!(wolves <= rule.wolves);
    assert!(mobiles.len() - wolves <= rule.rats);
    assert!(mobiles.iter().all(|mobile| mobile.spawner.is_some()));
}

fn assert_no_orphans(fixture: &Fixture) {
    let world = fixture.shard.world();
    for entity in world.entities() {
        for owner in [entity.parent, entity.spawner].into_iter().flatten() {
            assert!(world.get(owner).is_some(), "{entity} has lost {owner}");
        }
    }
}

fn live_through(first: Rule, history: Vec<Happening>) {
    let mut fixture = Fixture::with(&[(SPAWNS, &first.json())]);
    let mut rule = Some(first);
    let player = fixture.player(100, 110);
    for happening in history {
        match happening {
            Happening::Wait(seconds) => {
                fixture.wait(seconds);
            }
            Happening::Kill(count) => fixture.kill(count),
            Happening::Walk(y) => {
                fixture.walk(player, 100, y);
            }
            Happening::Restart => {
                let before: Vec<_> = fixture.shard.world().entities().cloned().collect();
                fixture.restart();
                assert!(fixture.shard.world().entities().eq(&before));
            }
            Happening::Regenerate => {
                fixture.regenerate();
            }
            Happening::Edit(edited) => {
                rule = edited;
                fixture.write(SPAWNS, &rule.map_or("[]".to_owned(), Rule::json));
                fixture.regenerate();
                let full = rule.map_or(0, |rule| rule.count.min(rule.wolves + rule.rats));
                assert_eq!(fixture.alive(), full);
            }
        }
        assert_within_caps(&fixture, rule);
        assert_no_orphans(&fixture);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn caps_hold_and_nobody_is_orphaned(
        first in rule(),
        history in prop::collection::vec(happening(), 1..25),
    ) {
        live_through(first, history);
    }
}
