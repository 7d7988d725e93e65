//! Decides which classes are templates, evaluates them, and keeps the results for the next update.

mod evaluation;
mod gold;
mod parts;
mod records;

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shardwright_content::{Kind, Records};

use crate::program::{Changes, ClassId, Lookup, Program};
use crate::{Script, Settings};
use evaluation::{Evaluation, Job, Purpose};

/// The templates of some scripts, kept up to date as the scripts change.
#[derive(Default)]
pub struct Catalog {
    last: Option<Evaluated>,
    evaluation_count: usize,
}

/// A program, and the result of every job that it called for.
struct Evaluated {
    program: Program,
    evaluations: Evaluations,
}

type Evaluations = BTreeMap<Job, Evaluation>;

impl Catalog {
    /// The item and mobile templates of each source, and what is wrong with its scripts.
    ///
    /// Sources and their scripts are in load order, and so are the scripts' [`Script::file`]s, each
    /// of which occurs once. The result does not depend on earlier updates. They only save time,
    /// and most when a file that has not changed is given as the same `Arc`.
    pub fn update(&mut self, sources: &[Vec<Arc<Script>>], settings: Settings) -> Vec<Records> {
        let program = Program::new(sources, settings);
        let last = self
            .last
            .take()
            .filter(|last| last.program.settings == program.settings);
        let mut evaluating = Evaluating {
            program: &program,
            kept: last.map_or_else(Evaluations::new, |last| last.carry_over(&program)),
            done: Vec::new(),
            evaluation_count: 0,
        };
        evaluating.run();
        self.evaluation_count = evaluating.evaluation_count;
        let evaluations = evaluating.done.into_iter().collect();
        let records = records::of_each_source(&program, sources, &evaluations);
        self.last = Some(Evaluated {
            program,
            evaluations,
        });
        records
    }

    /// How many classes the last update had to evaluate.
    pub fn evaluation_count(&self) -> usize {
        self.evaluation_count
    }
}

impl Evaluated {
    /// The evaluations that still hold, restated for the new program.
    fn carry_over(self, new: &Program) -> Evaluations {
        let changes = Changes::between(&self.program, new);
        let carry_over = |(job, evaluation): (Job, Evaluation)| {
            let class = changes.successor(job.class)?;
            Some((Job { class, ..job }, evaluation.carry_over(&changes)?))
        };
        self.evaluations
            .into_iter()
            .filter_map(carry_over)
            .collect()
    }
}

/// One update's work.
struct Evaluating<'p> {
    program: &'p Program,
    /// Earlier results. Those that no job asks for are dropped.
    kept: Evaluations,
    done: Vec<(Job, Evaluation)>,
    evaluation_count: usize,
}

impl Evaluating<'_> {
    /// Evaluates the classes that can stand alone, then the classes and tables that those name, and so on.
    fn run(&mut self) {
        let program = self.program;
        let candidates = program.ids().filter(|&id| may_stand_alone(program, id));
        let mut jobs: Vec<Job> = candidates
            .map(|class| Job {
                class,
                purpose: Purpose::Alone,
            })
            .collect();
        let mut with_template: FxHashSet<ClassId> = FxHashSet::default();
        let mut with_table = FxHashSet::default();
        while !jobs.is_empty() {
            let first = self.done.len();
            self.run_round(std::mem::take(&mut jobs));
            let round = &self.done[first..];
            let fruitful = round.iter().filter(|(_, result)| result.has_template());
            with_template.extend(fruitful.map(|(job, _)| job.class));
            for needs in round.iter().map(|(_, result)| &result.made.needs) {
                for &class in &needs.classes {
                    if with_template.insert(class) {
                        let purpose = Purpose::Part;
                        jobs.push(Job { class, purpose });
                    }
                }
                for (class, recipe) in needs.tables.iter().cloned() {
                    if with_table.insert((class, recipe.clone())) {
                        let purpose = Purpose::Table(recipe);
                        jobs.push(Job { class, purpose });
                    }
                }
            }
        }
    }

    fn run_round(&mut self, jobs: Vec<Job>) {
        let mut fresh = Vec::new();
        self.done.reserve_exact(jobs.len());
        for job in jobs {
            match self.kept.remove(&job) {
                Some(evaluation) => self.done.push((job, evaluation)),
                None => fresh.push(job),
            }
        }
        self.evaluation_count += fresh.len();
        let evaluate = |job| {
            let evaluation = Evaluation::new(self.program, &job);
            (job, evaluation)
        };
        // A few classes take a hundred times as long as the rest, and they tend to be neighbours.
        let one_by_one = fresh.into_par_iter().with_max_len(1);
        self.done.par_extend(one_by_one.map(evaluate));
    }
}

/// Whether a class's heading allows it to be a template that no other needs. An item needs no
/// mark, since a decoration can name any.
fn may_stand_alone(program: &Program, id: ClassId) -> bool {
    let class = program.class(id);
    if class.is_abstract || !class.is_nameable() {
        return false;
    }
    match Lookup::new(program, id).kind(id) {
        Some(Kind::Item) => true,
        Some(_) => class.is_marked,
        None => false,
    }
}
