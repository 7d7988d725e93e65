//! One seeded sequence: rounds of console work, edits, a run and sometimes an undo.

use std::collections::BTreeSet;
use std::fmt;

use shardwright::content::Rng;

use super::edits;
use super::invariants::{self, Invariant, Run, Verdict, Violation};
use super::locks::{self, Locks};
use super::program::Program;
use super::project::Project;
use crate::safety::world::World;
use crate::support::{Ran, Scratch};

const ROUNDS: usize = 5;

const STEP_COMMANDS: [&str; 6] = [
    "spawn_decorations",
    "spawn_doors",
    "spawn_signs",
    "spawn_teleporters",
    "create_spawners",
    "initial_spawn",
];

/// The first violation in a sequence, with all that led to it.
pub struct Failure {
    pub seed: u64,
    pub violation: Violation,
    pub log: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Violation { invariant, detail } = &self.violation;
        writeln!(
            f,
            "==== SHARDWRIGHT_MODEL_SEED={} SHARDWRIGHT_MODEL_RUNS=1",
            self.seed
        )?;
        writeln!(f, "{}", self.log.join("\n"))?;
        writeln!(f, "violated {invariant:?}:\n{detail}")
    }
}

pub fn run(program: &Program, seed: u64) -> Result<(), Failure> {
    let mut rng = Rng::new(seed);
    let mut sequence = Sequence {
        program,
        scratch: Scratch::with(&[]),
        project: edits::starting_project(seed, &mut rng),
        rng,
        world: World::default(),
        locks: Locks::default(),
        killed: BTreeSet::new(),
        undoable: Vec::new(),
        log: Vec::new(),
    };
    sequence.play().map_err(|violation| Failure {
        seed,
        violation,
        log: sequence.log,
    })
}

/// A run that `undo` can take back.
struct Undoable {
    before: World,
    has_console_work_since: bool,
}

struct Sequence<'a> {
    program: &'a Program,
    scratch: Scratch,
    project: Project,
    rng: Rng,
    /// The world as the last command left it.
    world: World,
    locks: Locks,
    killed: BTreeSet<u64>,
    /// The latest runs, oldest first.
    undoable: Vec<Undoable>,
    log: Vec<String>,
}

impl Sequence<'_> {
    fn play(&mut self) -> Verdict {
        for file in &self.project.files {
            let source = &self.project.sources[file.source].name;
            self.log.push(format!("{source}/{} has", file.path()));
            for object in &file.objects {
                self.log.push(format!("  {object:?}"));
            }
        }
        self.project.write(&self.scratch);
        self.generate()?;
        // The first run stays, since the console needs a world that remembers its sources.
        self.undoable.clear();
        self.work_at_the_console(0.7)?;

        for _ in 0..ROUNDS {
            self.edit();
            if self.rng.chance(0.1) {
                self.run_one_step()?;
            }
            self.generate()?;
            if self.rng.chance(0.5) {
                self.work_at_the_console(0.3)?;
            }
            // The dice are thrown for every build, so that a seed makes much the same edits.
            while self.rng.chance(0.3) {
                self.undo()?;
            }
        }
        Ok(())
    }

    fn edit(&mut self) {
        let mended = edits::mend_some(&mut self.project, &mut self.rng);
        self.log.extend(mended);
        for _ in 0..self.rng.between(1, 5) {
            let edit = edits::make_one(&mut self.project, &mut self.rng);
            self.log.push(edit);
        }
        self.project.write(&self.scratch);
    }

    /// Runs a command, which may end with at most this exit code.
    fn command(&self, arguments: &[&str], input: &str, worst_code: i32) -> Verdict<Ran> {
        let ran = self.program.run(&self.scratch, arguments, input);
        if !(0..=worst_code).contains(&ran.code) {
            return Invariant::CommandsSucceed.violated(format!(
                "{arguments:?} ended with {}\n{}{}",
                ran.code, ran.out, ran.err
            ));
        }
        Ok(ran)
    }

    fn query(&self, file: &str) -> Verdict<World> {
        let ran = self.command(&["query", "--world", file, "--format", "json"], "", 0)?;
        Ok(World::of(ran.records()))
    }

    /// Reads the world anew, and returns what it was.
    fn refresh(&mut self) -> Verdict<World> {
        let now = self.query("world.db")?;
        Ok(std::mem::replace(&mut self.world, now))
    }

    fn generate_with(&self, flags: &[&str]) -> Verdict<Ran> {
        let settings = self.project.arguments();
        let mut arguments = vec!["generate", "--format", "json"];
        arguments.extend(settings.iter().map(String::as_str));
        arguments.extend(flags);
        self.command(&arguments, "", i32::from(!self.project.is_sound()))
    }

    /// A dry run, the run and a second run, with every check.
    fn generate(&mut self) -> Verdict {
        let arguments = self.project.arguments().join(" ");
        self.log.push(format!("$ generate {arguments}"));
        let dry = self.generate_with(&["--dry-run"])?.records();
        let real = self.generate_with(&[])?;
        for line in real.err.lines().filter(|line| line.contains("]: ")) {
            self.log.push(format!("  {line}"));
        }
        let before = self.refresh()?;
        let run = Run {
            project: &self.project,
            before: &before,
            after: &self.world,
        };
        self.locks.check_doorways(&self.world)?;
        self.locks.observe(&self.world);
        run.spawners_keep_their_creatures()?;
        run.what_is_still_declared_stays()?;
        run.doubt_holds()?;
        invariants::what_people_made_stays(&before, &self.world)?;
        if self.project.is_sound() {
            locks::check_moved_doors(&self.project, &before, &self.world)?;
            let fresh = format!("fresh{}.db", self.log.len());
            self.generate_with(&["--world", &fresh])?;
            invariants::world_equals_a_fresh_one(&self.world, &self.query(&fresh)?)?;
            invariants::world_has_what_the_model_has(&self.world, &self.project)?;
        }
        run.dry_run_told_the_truth(&dry, &real.records())?;

        self.generate_with(&[])?;
        Invariant::SecondRunChangesNothing.requires_equal(&self.world, &self.query("world.db")?)?;

        for source in &mut self.project.sources {
            source.is_known = true;
        }
        self.project.age_slips(&real.out);
        if dry.iter().any(|record| record["change"].is_string()) {
            self.undoable.push(Undoable {
                before,
                has_console_work_since: false,
            });
        } else {
            // It is in the history only if it changed a setting, which the model cannot see.
            self.undoable.clear();
        }
        Ok(())
    }

    /// Locks, unlocks and kills, each with this chance for every door or creature.
    fn work_at_the_console(&mut self, chance: f64) -> Verdict {
        let mut commands = vec![
            format!("player Wren Felucca {} 20", self.rng.between(1, 50)),
            "add generic_npc Felucca 30 30".to_owned(),
        ];
        let mut newly_locked = Locks::default();
        for entity in self.world.entities() {
            if entity.is("item") || !self.rng.chance(chance) {
                continue;
            }
            let serial = entity.serial();
            // One lock for each plot, as the manual does not say which of two would win.
            let is_free = !self.locks.has_one_near(entity.tile())
                && !newly_locked.has_one_near(entity.tile());
            if entity.is("door") && is_free {
                commands.push(format!("lock_door {serial}"));
                newly_locked.note(&serial.to_string(), entity.tile());
            } else if let Some(lock) = entity.lock()
                && self.rng.chance(0.3)
            {
                commands.push(format!("unlock_door {serial}"));
                self.locks.forget(lock);
            } else if entity.is("key") && entity.0["parent"].is_null() {
                commands.push(format!("give Wren {serial}"));
            } else if entity.text("step") == "spawn" && self.rng.chance(0.3) {
                commands.push(format!("kill {serial}"));
                self.killed.insert(serial);
            }
        }
        self.log.push(format!("$ console: {}", commands.join("; ")));
        self.command(&["console", "--no-generate"], &commands.join("\n"), 0)?;
        self.refresh()?;
        self.locks.observe(&self.world);
        for run in &mut self.undoable {
            run.has_console_work_since = true;
        }
        Ok(())
    }

    /// One step from the console, which leaves the world half way to the files.
    fn run_one_step(&mut self) -> Verdict {
        let step = STEP_COMMANDS[edits::index_below(&mut self.rng, STEP_COMMANDS.len())];
        self.log.push(format!("$ console: {step}"));
        let worst_code = i32::from(!self.project.is_sound());
        self.command(&["console", "--no-generate"], step, worst_code)?;
        let before = self.refresh()?;
        self.locks.check_doorways(&self.world)?;
        self.locks.observe(&self.world);
        self.undoable.clear();
        invariants::what_people_made_stays(&before, &self.world)
    }

    fn undo(&mut self) -> Verdict {
        // An undo may bring back a source's old place, and an empty folder cannot be known again.
        let has_empty_source = self.project.sources.iter().any(|source| source.is_emptied);
        if !self.program.has_undo || has_empty_source {
            return Ok(());
        }
        let Some(run) = self.undoable.pop() else {
            return Ok(());
        };
        self.log.push("$ undo".to_owned());
        self.command(&["undo"], "", 0)?;
        let before_undo = self.refresh()?;
        for source in &mut self.project.sources {
            source.is_known = false;
        }
        self.locks.check_doorways(&self.world)?;
        self.locks.observe(&self.world);
        invariants::what_people_made_stays(&before_undo, &self.world)?;
        if run.has_console_work_since {
            invariants::undo_restores_around_people(&run.before, &self.world, &self.killed)
        } else {
            Invariant::UndoRestores.requires_equal(
                &run.before.without(&["line"]),
                &self.world.without(&["line"]),
            )
        }
    }
}
