//! Runs constructors symbolically.
//!
//! Both arms of a random branch are run once, each under its condition, and a write keeps the old
//! value wherever the condition is false. The condition is itself a [`Value`], so under an unknown
//! one what is written becomes unknown.
//!
//! Evaluation never fails. What it cannot follow gives [`Value::Unknown`], and the statement is
//! listed as not understood.

mod assignment;
mod builtin;
mod calls;
mod companions;
mod constructors;
mod expressions;
mod frame;
mod life;
mod lists;
mod main_object;
mod object;
mod overloads;
mod packs;
mod picks;
mod properties;
mod scope;
mod statements;
mod trade;

use rustc_hash::FxHashMap;
use shardwright_content::Span;

use crate::program::{ClassId, Lookup};
use crate::value::{Draw, ObjectId, Value};
use frame::Frame;
pub use life::Moment;
pub use object::{Added, Object, Objects, Property};
pub use packs::PackEntry;
pub use picks::{Odds, Outcome, Pick};
pub use trade::Ware;

/// The work that one class may take, in statements and leaves of values.
pub const MOST_STEPS: usize = 1_000_000;
/// How deep statements, expressions and calls may lie within each other, all told.
const MOST_DEPTH: usize = 160;
/// The object that the template is of.
pub const MAIN: ObjectId = ObjectId(0);

pub struct Evaluator<'p> {
    pub lookup: &'p Lookup<'p>,
    pub objects: Objects,
    /// The statements that were not understood, some of them more than once.
    pub not_understood: Vec<Span>,
    main_class: ClassId,
    /// Where the main object is in its life.
    moment: Moment,
    /// Whether a loot pack in a static member is evaluated, rather than only named.
    opens_packs: bool,
    frame: Frame<'p>,
    /// The statement of the main class or its bases that what happens now is put down to.
    blamed: Span,
    /// Whether what is not understood goes unlisted. Another object's constructor runs quietly,
    /// because its own template lists that.
    is_quiet: bool,
    /// The static fields that have been read, so that a random one is drawn once.
    statics: FxHashMap<(ClassId, &'p str), Value>,
    /// The classes whose startup methods have been run, and the one whose are running.
    started: Vec<ClassId>,
    starting: Option<ClassId>,
    /// The members that are running.
    calls: Vec<Span>,
    last_draw: Draw,
    steps_left: usize,
    depth: usize,
}

impl<'p> Evaluator<'p> {
    /// An evaluator whose main object is of `class`, and is not constructed yet.
    pub fn new(lookup: &'p Lookup<'p>, class: ClassId) -> Self {
        let root = lookup.program.engine_class("EngineObject");
        let mut evaluator = Evaluator {
            lookup,
            objects: Objects::default(),
            not_understood: Vec::new(),
            main_class: class,
            moment: Moment::Made,
            opens_packs: false,
            frame: Frame::new(root, lookup.program.engine(), Some(MAIN), Value::TRUE),
            blamed: lookup.class(class).span(),
            is_quiet: false,
            statics: FxHashMap::default(),
            started: Vec::new(),
            starting: None,
            calls: Vec::new(),
            last_draw: 0,
            steps_left: MOST_STEPS,
            depth: 0,
        };
        evaluator.allocate(Some(class), &lookup.class(class).name, None);
        evaluator
    }

    /// Whether the evaluation was cut short.
    pub fn is_exhausted(&self) -> bool {
        self.steps_left == 0
    }

    fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// Runs something on a budget of its own. False if that was not enough.
    fn within_steps(&mut self, most: usize, run: impl FnOnce(&mut Self)) -> bool {
        let held_back = self.steps_left.saturating_sub(most);
        self.steps_left -= held_back;
        run(self);
        let is_complete = !self.is_exhausted();
        self.steps_left += held_back;
        is_complete
    }

    /// Goes one level down, if the limits allow.
    fn deeper(&mut self, run: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.is_exhausted() || self.depth >= MOST_DEPTH {
            self.note_not_understood();
            return Value::Unknown;
        }
        self.depth += 1;
        let value = run(self);
        self.depth -= 1;
        // Everything is dearer under a condition with many leaves. A plain one adds nothing.
        let Frame { entered, live, .. } = &self.frame;
        let conditions = (live.cost() * entered.leaf_count() - 1) + (entered.cost() - 1);
        self.spend(value.cost() + conditions);
        value
    }

    /// The condition under which the current statement is reached.
    fn reached(&self) -> Value {
        self.frame.entered.and(&self.frame.live)
    }

    /// Runs something where a condition holds too, unless it never does.
    fn under(&mut self, condition: &Value, run: impl FnOnce(&mut Self) -> Value) -> Value {
        let live = self.frame.live.and(condition);
        if self.frame.entered.and(&live) == Value::FALSE {
            return Value::Unset;
        }
        let before = std::mem::replace(&mut self.frame.live, live);
        let value = run(self);
        self.frame.live = before;
        value
    }

    /// Runs something that happens whatever the current statement's condition.
    fn unconditionally<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let entered = std::mem::replace(&mut self.frame.entered, Value::TRUE);
        let live = std::mem::replace(&mut self.frame.live, Value::TRUE);
        let result = run(self);
        self.frame.entered = entered;
        self.frame.live = live;
        result
    }

    /// Runs something without listing what is not understood in it.
    fn quietly<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let was_quiet = std::mem::replace(&mut self.is_quiet, true);
        let result = run(self);
        self.is_quiet = was_quiet;
        result
    }

    /// Runs something once for each leaf of a value, under the condition that it is that leaf.
    fn for_each_leaf(
        &mut self,
        value: &Value,
        mut run: impl FnMut(&mut Self, &Value) -> Value,
    ) -> Value {
        if value.leaf_count() == 1 {
            return run(self, value);
        }
        let leaves = value.leaves();
        self.spend(leaves.len() * value.leaf_count());
        let mut results = Vec::new();
        for leaf in leaves {
            let result = self.under(&value.is(leaf), |evaluator| run(evaluator, leaf));
            results.push((leaf, result));
        }
        value.map(&mut |wanted| {
            let found = results.iter().find(|(leaf, _)| *leaf == wanted);
            found.map_or(Value::Unknown, |(_, result)| result.clone())
        })
    }

    /// Lists the current statement as not understood.
    fn note_not_understood(&mut self) {
        // Most of what a death does is no drop, and no part of a template.
        if self.moment < Moment::Dying {
            self.list_statement();
        }
    }

    fn list_statement(&mut self) {
        let is_listed = self.not_understood.last() == Some(&self.blamed);
        if !self.is_quiet && !is_listed && self.reached() != Value::FALSE {
            self.not_understood.push(self.blamed);
        }
    }

    fn new_draw(&mut self) -> Draw {
        self.last_draw += 1;
        self.last_draw
    }
}
