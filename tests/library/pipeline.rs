//! Start-up, steps of a host's own, and saving at the host's pace.

use proptest::prelude::*;
use shardwright::world::{Entity, EntityKind, Pipeline, Planned, Refusal, Step, StepContext};
use shardwright::{Generate, Shard};

use crate::support::{Fixture, felucca, seeded};

struct Torches(&'static str, &'static [&'static str], i32);

impl Step for Torches {
    fn name(&self) -> &str {
        self.0
    }

    fn after(&self) -> &[&str] {
        self.1
    }

    fn run(&self, context: &mut StepContext) {
        context.place((0..self.2).map(|n| {
            Planned::new(
                &n.to_string(),
                Entity::new(EntityKind::Item, felucca(n, self.2), 0xA12),
            )
        }));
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
    let run = |torches| {
        let pipeline = Pipeline::standard()
            .step(Torches("torches", &["doors"], torches))
            .build()
            .unwrap();
        let report = Shard::new(fixture.settings.clone())
            .with_pipeline(pipeline)
            .generate(&Generate::default())
            .unwrap();
        report
            .steps
            .last()
            .map(|step| [step.added, step.changed, step.removed, step.kept])
            .unwrap()
    };
    assert_eq!(
        [run(3), run(3), run(2)],
        [[3, 0, 0, 0], [0, 0, 0, 3], [0, 2, 1, 0]]
    );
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
    let build = |steps: [Torches; 2]| {
        let built = steps
            .into_iter()
            .fold(Pipeline::builder(), |builder, step| builder.step(step))
            .build();
        built.map_or_else(
            |error| error.to_string(),
            |pipeline| pipeline.names().collect(),
        )
    };
    assert_eq!(build([Torches("a", &["b"], 0), Torches("b", &[], 0)]), "ba");
    assert!(
        build([Torches("a", &["b"], 0), Torches("b", &["a"], 0)]).contains("`a` comes after `b`")
    );
    assert!(build([Torches("a", &[], 0), Torches("a", &[], 0)]).contains("two steps"));
}

#[test]
fn nothing_is_on_disk_before_a_save_or_after_a_refusal() {
    let mut fixture = Fixture::with(&[]);
    let settings = fixture.settings.clone();
    let stored = || Shard::open(settings.clone()).unwrap().world().len();
    fixture
        .shard
        .simulate()
        .unwrap()
        .add_player("Ada", felucca(1, 1))
        .unwrap();
    assert_eq!(stored(), 0);
    fixture.shard.save().unwrap();
    let refused = fixture.shard.transact(|world| {
        world
            .add_player("Bo", felucca(1, 1))
            .and(Err::<(), _>(Refusal("no".into())))
    });
    assert!(refused.is_err());
    fixture.wait(1);
    assert_eq!((stored(), fixture.shard.world().len()), (1, 1));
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

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_regenerated_world_equals_a_fresh_one(
        editions in prop::collection::vec(prop::collection::vec((0..3usize, 0..4, 0..3), 0..10), 1..5),
    ) {
        const FILE: &str = "data/decoration/Felucca/a.cfg";
        const HEADERS: [&str; 3] = ["Static 0x1", "Static 0x2 (Hue=5)", "MetalDoor 0x675"];
        let text = |lines: &[(usize, i32, i32)]| lines.iter().map(|(kind, x, y)| format!("{}\n{x} {y} 0\n\n", HEADERS[*kind])).collect::<String>();
        let looks = |fixture: &Fixture| {
            let look = |it: &Entity| (it.provenance.unwrap().line, it.kind, it.place, it.graphic, it.hue);
            fixture.shard.world().entities().map(look).collect::<std::collections::BTreeSet<_>>()
        };
        let mut fixture = Fixture::with(&[]);
        for edition in &editions {
            fixture.write(FILE, &text(edition));
            fixture.regenerate();
            let fresh = Fixture::with(&[(FILE, &text(edition))]);
            prop_assert_eq!((looks(&fixture), fixture.shard.world().len()), (looks(&fresh), fresh.shard.world().len()));
            prop_assert_eq!(fixture.regenerate(), 0);
        }
    }
}
