//! Runs constructors symbolically.
//!
//! Both arms of a random branch are run once, each under its condition, and a write keeps the old value wherever the
//! condition is false. The condition is itself a [`Value`], so under an unknown one what is written becomes unknown.

mod builtin;
mod calls;
mod expressions;
mod members;
mod statements;

use rustc_hash::FxHashMap;
use shardwright_content::{Era, Field, Kind, Slot, Text};

use crate::fields::is_shown;
use crate::program::{ClassId, Program, Site};
use crate::value::{Draw, Value};

/// The work that one class may take, in statements and leaves of values.
pub const MOST_STEPS: usize = 1_000_000;
/// The work that a call into another class may take. One that needs more is unknown, and its caller goes on.
const MOST_FOREIGN_STEPS: usize = 20_000;
/// How deep statements, expressions and calls may lie within each other, all told.
const MOST_DEPTH: usize = 160;
/// The object that the template is of.
pub const MAIN: usize = 0;

/// What `new` made.
#[derive(Default)]
pub struct Object {
    /// None for a class that the scripts lack.
    pub class: Option<ClassId>,
    pub type_name: Text,
    pub kind: Option<Kind>,
    pub properties: Vec<Property>,
    pub parts: Vec<Added>,
    pub has_arguments: bool,
    /// Most objects are never looked at, so a constructor waits until its object is.
    pending: Option<Vec<Passed>>,
    is_constructed: bool,
}

pub struct Property {
    pub field: Field,
    pub value: Value,
    /// Where each of its values was written.
    pub sites: Value,
    pub last_site: Site,
    /// Whether it was written after the constructor.
    pub is_later: bool,
}

/// Something that an object wears, holds or consists of.
pub struct Added {
    pub slot: Slot,
    /// An object or a symbol, and unset where it is not added.
    pub what: Value,
    pub amount: Value,
    pub site: Site,
    pub is_later: bool,
}

/// An argument.
#[derive(Clone)]
pub struct Passed {
    pub name: Option<Text>,
    pub value: Value,
}

impl From<Value> for Passed {
    fn from(value: Value) -> Passed {
        Passed { name: None, value }
    }
}

/// One call.
struct Frame<'p> {
    class: ClassId,
    script: u32,
    this: Option<usize>,
    locals: Vec<(&'p str, Value)>,
    /// When the call is made at all.
    entered: Value,
    /// When, within the call, the current statement is reached.
    live: Value,
    /// When a `break`, a `continue` and a `return` have been taken.
    jumped: [Value; 3],
    result: Value,
    subject: Value,
    /// Whether this is the main object's own code. What any other code does is put down to the statement that called it.
    is_own: bool,
}

impl Frame<'_> {
    fn new(class: ClassId, script: u32, this: Option<usize>, entered: Value) -> Self {
        let (locals, result, subject, is_own) = Default::default();
        let jumped = [Value::FALSE; 3];
        Frame {
            class,
            script,
            this,
            locals,
            entered,
            live: Value::TRUE,
            jumped,
            result,
            subject,
            is_own,
        }
    }
}

pub struct Evaluator<'p> {
    pub program: &'p Program<'p>,
    pub objects: Vec<Object>,
    /// The statements that were not understood.
    pub unclear: Vec<Site>,
    era: Era,
    frame: Frame<'p>,
    /// The statement that is to blame for what happens now.
    site: Site,
    /// Whether another object is being constructed. Its own template lists what is unclear about it.
    is_quiet: bool,
    statics: FxHashMap<(ClassId, &'p str), Value>,
    /// The members that are running.
    calls: Vec<Site>,
    draws: Draw,
    steps_left: usize,
    depth: usize,
}

impl<'p> Evaluator<'p> {
    /// An evaluator whose main object is of `class`, and is not constructed yet.
    pub fn new(program: &'p Program<'p>, era: Era, class: ClassId) -> Self {
        let site = program.class(class).site;
        let frame = Frame::new(program.builtin("EngineObject"), 0, Some(MAIN), Value::TRUE);
        let (objects, unclear, statics, calls, is_quiet, draws, depth) = Default::default();
        let mut evaluator = Evaluator {
            program,
            objects,
            unclear,
            era,
            frame,
            site,
            is_quiet,
            statics,
            calls,
            draws,
            steps_left: MOST_STEPS,
            depth,
        };
        evaluator.allocate(Some(class), program.class(class).name.clone(), None);
        evaluator
    }

    /// Whether the evaluation was cut short.
    pub fn is_exhausted(&self) -> bool {
        self.steps_left == 0
    }

    fn allocate(
        &mut self,
        class: Option<ClassId>,
        type_name: Text,
        pending: Option<Vec<Passed>>,
    ) -> usize {
        // What scripts make of a class that they lack and then hand to a mobile can only be an item.
        let kind = class.map_or(Some(Kind::Item), |class| self.program.class(class).kind);
        let has_arguments = pending
            .as_ref()
            .is_some_and(|arguments| !arguments.is_empty());
        self.objects.push(Object {
            class,
            type_name,
            kind,
            has_arguments,
            pending,
            ..Object::default()
        });
        self.objects.len() - 1
    }

    fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// Goes one level down, if the limits allow.
    fn deeper(&mut self, run: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.is_exhausted() || self.depth >= MOST_DEPTH {
            self.not_understood();
            return Value::Unknown;
        }
        self.depth += 1;
        let value = run(self);
        self.depth -= 1;
        self.spend(
            value.cost()
                + self.frame.live.cost() * self.frame.entered.leaf_count()
                + self.frame.entered.cost()
                - 2,
        );
        value
    }

    /// When the current statement is reached.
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

    /// Runs something once for each leaf of a value, under the condition that it is that leaf.
    fn for_each_case(
        &mut self,
        value: &Value,
        mut run: impl FnMut(&mut Self, &Value) -> Value,
    ) -> Value {
        if value.leaf_count() == 1 {
            return run(self, value);
        }
        let leaves = value.leaves();
        self.spend(leaves.len() * value.leaf_count());
        let results: Vec<Value> = leaves
            .iter()
            .map(|leaf| self.under(&value.is(leaf), |it| run(it, leaf)))
            .collect();
        value.map(&mut |leaf| {
            leaves
                .iter()
                .position(|it| *it == leaf)
                .map_or(Value::Unknown, |at| results[at].clone())
        })
    }

    /// Lists the current statement as not understood.
    fn not_understood(&mut self) {
        if !self.is_quiet
            && self.unclear.last() != Some(&self.site)
            && self.reached() != Value::FALSE
        {
            self.unclear.push(self.site);
        }
    }

    /// Writes a property where the current statement is reached.
    fn store(&mut self, object: usize, field: Field, value: &Value) {
        let (reached, site) = (self.reached(), self.site);
        let is_of_entity = self.objects[object].kind.is_some();
        if is_of_entity && is_shown(&field) && reached.select(value, &Value::Unset).can_be_unknown()
        {
            self.not_understood();
        }
        self.spend(self.objects[object].properties.len() / 16);
        let Object {
            properties,
            is_constructed,
            ..
        } = &mut self.objects[object];
        let position = properties
            .iter()
            .position(|known| known.field == field)
            .unwrap_or_else(|| {
                let (value, sites, is_later) = Default::default();
                properties.push(Property {
                    field,
                    value,
                    sites,
                    last_site: site,
                    is_later,
                });
                properties.len() - 1
            });
        let property = &mut properties[position];
        property.value = reached.select(value, &property.value);
        property.sites = reached.select(&Value::Site(site), &property.sites);
        (property.last_site, property.is_later) = (site, *is_constructed);
        let cost = property.value.cost() + property.sites.cost();
        self.spend(cost);
    }

    fn draw(&mut self) -> Draw {
        self.draws += 1;
        self.draws
    }
}
