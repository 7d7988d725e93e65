//! Start-up, steps of a host's own, and saving at the host's pace.

use std::collections::BTreeSet;

use proptest::prelude::*;
use shardwright::content::Place;
use shardwright::world::{Entity, EntityKind, Pipeline, Planned, Refusal, Step, StepContext};
use shardwright::{Generate, Shard};

use crate::support::{Fixture, felucca, seeded};

/// A step that places a row of torches.
struct Torches {
    name: &'static str,
    after: &'static [&'static str],
    count: i32,
}

impl Step for Torches {
    fn name(&self) -> &str {
        self.name
    }

    fn after(&self) -> &[&str] {
        self.after
    }

    fn run(&self, context: &mut StepContext) {
        context.place((0..self.count).map(|n| {
            let torch = Entity::new(EntityKind::Item, felucca(n, self.count), 0xA12);
            Planned::new(&n.to_string(), torch)
        }));
    }
}

/// A step that places nothing.
fn step(name: &'static str, after: &'static [&'static str]) -> Torches {
    Torches {
        name,
        after,
        count: 0,
    }
}

/// Generates with some torches, and gives how many were added, changed, removed and kept.
fn generate_torches(fixture: &Fixture, count: i32) -> [usize; 4] {
    let torches = Torches {
        name: "torches",
        after: &["doors"],
        count,
    };
    let pipeline = Pipeline::standard().step(torches).build().unwrap();
    let mut shard = Shard::new(fixture.settings.clone()).with_pipeline(pipeline);
    let report = shard.generate(&Generate::default()).unwrap();
    let step = report.steps.last().unwrap();
    [step.added, step.changed, step.removed, step.kept]
}

/// The names of a pipeline of two steps in order, or why there is none.
fn order_of(first: Torches, second: Torches) -> String {
    match Pipeline::builder().step(first).step(second).build() {
        Ok(pipeline) => pipeline.names().collect(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn the_first_start_populates_and_the_second_changes_nothing() {
    let fixture = Fixture::with(&[("data/decoration/Britannia/a.cfg", "Static 0x1\n1 1 0\n")]);
    let (shard, report) = Shard::start(fixture.settings.clone()).unwrap();
    assert_eq!(
        (
            fixture.shard.world().len(),
            report.differences(),
            report.steps[0].kept
        ),
        (2, 0, 2)
    );
    assert!(
        shard
            .world()
            .entities()
            .eq(fixture.shard.world().entities())
    );
}

#[test]
fn a_hosts_step_is_reconciled_like_any_other() {
    let fixture = Fixture::with(&[]);
    assert_eq!(generate_torches(&fixture, 3), [3, 0, 0, 0]);
    assert_eq!(generate_torches(&fixture, 3), [0, 0, 0, 3]);
    assert_eq!(generate_torches(&fixture, 2), [0, 2, 1, 0]);
    assert_eq!(
        Shard::start(fixture.settings.clone())
            .unwrap()
            .0
            .world()
            .len(),
        2,
        "a run without the step leaves its objects"
    );
}

#[test]
fn steps_run_after_those_that_they_name() {
    assert_eq!(order_of(step("a", &["b"]), step("b", &[])), "ba");
    assert!(order_of(step("a", &["b"]), step("b", &["a"])).contains("`a` comes after `b`"));
    assert!(order_of(step("a", &[]), step("a", &[])).contains("two steps"));
}

/// How many entities another process would find in the world's file.
fn stored_count(fixture: &Fixture) -> usize {
    Shard::open(fixture.settings.clone()).unwrap().world().len()
}

#[test]
fn nothing_is_on_disk_before_a_save_or_after_a_refusal() {
    let mut fixture = Fixture::with(&[]);

    fixture
        .shard
        .simulate()
        .unwrap()
        .add_player("Ada", felucca(1, 1))
        .unwrap();
    assert_eq!(stored_count(&fixture), 0);
    fixture.shard.save().unwrap();
    let refused = fixture.shard.transact(|world| {
        world
            .add_player("Bo", felucca(1, 1))
            .and(Err::<(), _>(Refusal("no".into())))
    });
    assert!(refused.is_err());
    fixture.wait(1);
    assert_eq!(
        (stored_count(&fixture), fixture.shard.world().len()),
        (1, 1)
    );
}

#[cfg(unix)]
#[test]
fn a_world_that_is_deleted_and_generated_anew_is_followed() {
    let mut fixture = Fixture::with(&[]);
    fixture.player(1, 1);
    std::fs::remove_file(fixture.settings.world_file()).unwrap();
    fixture.write(
        "data/decoration/Felucca/a.cfg",
        "Static 0x1\n1 1 0\n2 2 0\n",
    );
    Shard::start(fixture.settings.clone()).unwrap();
    fixture.player(2, 2);
    fixture.restart();
    assert_eq!(
        (
            fixture.shard.world().len(),
            fixture.all(EntityKind::Player)[0].place
        ),
        (3, felucca(2, 2))
    );
}

#[test]
fn an_open_shard_gets_the_templates_that_another_generated_with() {
    let mut fixture = Fixture::with(&[]);
    fixture.write(
        "templates/items/more.json",
        r#"{"type": "item", "id": "jug", "itemId": 9}"#,
    );
    Shard::start(fixture.settings.clone()).unwrap();
    let (jug, _) = fixture.act(|world| world.add("jug", felucca(1, 1), None));
    assert_eq!(fixture.shard.world().get(jug).unwrap().graphic, 9);
}

#[test]
fn a_hue_or_graphic_that_is_out_of_range_is_reported() {
    let jug = r#"{"type": "item", "id": "jug", "itemId": "0x1FFFF", "hue": 99999}"#;
    let fixture = Fixture::with(&[("templates/items/more.json", jug)]);
    let diagnostics = &fixture.shard.content().diagnostics;
    for field in ["graphic", "hue"] {
        let is_reported = diagnostics
            .iter()
            .any(|found| found.message.contains(field));
        assert!(is_reported, "{field}: {diagnostics:?}");
    }
}

const DECORATIONS: &str = "data/decoration/Felucca/a.cfg";
const HEADERS: [&str; 3] = ["Static 0x1", "Static 0x2 (Hue=5)", "MetalDoor 0x675"];

/// The text of a file with up to ten blocks, on so few tiles that they often meet.
fn decoration_file() -> impl Strategy<Value = String> {
    let block = (0..HEADERS.len(), 0..4, 0..3)
        .prop_map(|(kind, x, y)| format!("{}\n{x} {y} 0\n\n", HEADERS[kind]));
    prop::collection::vec(block, 0..10).prop_map(|blocks| blocks.concat())
}

/// The line, kind, place, graphic and hue of each entity, whatever its serial.
fn looks(fixture: &Fixture) -> BTreeSet<(u32, EntityKind, Place, u16, u16)> {
    let mut looks = BTreeSet::new();
    for entity in fixture.shard.world().entities() {
        let line = entity.provenance.unwrap().line;
        looks.insert((line, entity.kind, entity.place, entity.graphic, entity.hue));
    }
    looks
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_regenerated_world_equals_a_fresh_one(
        editions in prop::collection::vec(decoration_file(), 1..5),
    ) {
        let mut fixture = Fixture::with(&[]);
        for edition in &editions {
            fixture.write(DECORATIONS, edition);
            fixture.regenerate();
            let fresh = Fixture::with(&[(DECORATIONS, edition)]);
            prop_assert_eq!(looks(&fixture), looks(&fresh));
            prop_assert_eq!(fixture.shard.world().len(), fresh.shard.world().len());
            prop_assert_eq!(fixture.regenerate(), 0);
        }
    }
}
