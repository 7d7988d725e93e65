//! The outcome of a target, a table or a part. Each method mirrors one of the roller's `Maker`.

use std::ptr;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::amounts::{Spread, Stack};
use super::outcome::Outcome;
use super::{TooManySteps, probabilities};
use crate::{
    Content, Definition, Entry, Field, Graphic, Kind, Part, Roll, Slot, Table, TableMode, Target,
    Template, Text, Thing, Value, limits,
};

/// Which objects are counted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Counting {
    /// Items, and what is in them.
    Belongings,
    /// What stands on the map, and what stands beside that.
    Spawns,
}

/// Which of those matter. Leaving the others out keeps a question about one thing linear.
#[derive(Debug, Clone, Copy)]
pub(super) enum Focus<'a> {
    Everything,
    Only(Thing<'a>),
    /// All mobiles, counted as this one thing.
    MobilesAs(Thing<'a>),
}

/// A roll whose outcome is remembered. The same table gives less at a deeper level, where the
/// roller stops sooner, and that is also what ends a cycle.
#[derive(PartialEq, Eq, Hash)]
enum Known<'a> {
    Table(*const Table, usize),
    Template(*const Template, Option<&'a Roll>, usize),
    Tagged(&'a Text, Option<&'a Roll>, usize),
}

/// Works out outcomes, and remembers them. `level` is how many templates and tables a roll is
/// within.
pub(super) struct Calculator<'a> {
    pub content: &'a Content,
    counting: Counting,
    focus: Focus<'a>,
    known: FxHashMap<Known<'a>, Rc<Outcome<'a>>>,
    spreads: FxHashMap<&'a Roll, Rc<Spread>>,
    /// The shares and results that are remembered.
    size_of_known: usize,
    /// The steps taken for the current question.
    steps: usize,
}

impl<'a> Calculator<'a> {
    pub fn new(content: &'a Content, counting: Counting, focus: Focus<'a>) -> Calculator<'a> {
        Calculator {
            content,
            counting,
            focus,
            known: FxHashMap::default(),
            spreads: FxHashMap::default(),
            size_of_known: 0,
            steps: 0,
        }
    }

    /// Answers one question about `name`, within the limit.
    pub fn answer<T>(
        &mut self,
        name: &Text,
        work_out: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, TooManySteps> {
        // What was worked out past the limit is incomplete.
        if self.is_past_limit() || self.size_of_known > limits::ODDS_STEPS {
            *self = Calculator::new(self.content, self.counting, self.focus);
        }
        self.steps = 0;
        let answer = work_out(self);
        if self.is_past_limit() {
            return Err(TooManySteps { name: name.clone() });
        }
        Ok(answer)
    }

    /// Counts some steps. False once the limit is passed.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_add(steps);
        !self.is_past_limit()
    }

    fn is_past_limit(&self) -> bool {
        self.steps > limits::ODDS_STEPS
    }

    /// Whether the parts in a slot are counted with an owner of some kind, unless it is dying.
    pub fn counts_parts(&self, slot: &Slot, owner: Kind) -> bool {
        match self.counting {
            Counting::Belongings => owner == Kind::Item && slot.is_held(),
            Counting::Spawns => matches!(slot, Slot::Beside(_)),
        }
    }

    /// Counts one stack of a thing, if that matters.
    pub fn count(&self, thing: Thing<'a>, size: f64, outcome: &mut Outcome<'a>) {
        let is_mobile = matches!(thing, Thing::Template(template) if template.kind == Kind::Mobile);
        let counted_as = match self.focus {
            _ if is_mobile && self.counting == Counting::Belongings => None,
            Focus::Everything => Some(thing),
            Focus::Only(wanted) => Some(thing).filter(|thing| *thing == wanted),
            Focus::MobilesAs(creature) => is_mobile.then_some(creature),
        };
        if let Some(thing) = counted_as {
            outcome.count(thing, size);
        }
    }

    pub fn target(
        &mut self,
        target: &'a Target,
        amount: Option<&'a Roll>,
        level: usize,
    ) -> Rc<Outcome<'a>> {
        if level > limits::ROLL_DEPTH || !self.spend(1) {
            return Rc::default();
        }
        let content = self.content;
        let outcome = match target {
            Target::Nothing | Target::Graphic(Graphic::OF_TYPE) => Rc::default(),
            Target::Opaque(name) => {
                let mut outcome = Outcome::default();
                self.count(Thing::Opaque(name), 1.0, &mut outcome);
                Rc::new(self.repeat(&outcome, amount))
            }
            Target::Graphic(graphic) => Rc::new(self.plain_item(*graphic, amount)),
            Target::Multi(multi) => Rc::new(self.plain_item(Graphic::of_multi(*multi), None)),
            Target::OneOf(options) => {
                let mut outcome = Outcome::default();
                for (probability, option) in probabilities(options) {
                    outcome.add_alternative(&self.target(option, amount, level), probability);
                }
                Rc::new(outcome)
            }
            Target::Reference(reference) => match content.follow(reference) {
                Ok(definition) => self.definition(definition, amount, level),
                Err(_) => Rc::default(),
            },
            Target::Named(name) => match content.spawnable(name) {
                Ok(template) => self.definition(Definition::Template(template), amount, level),
                Err(_) => Rc::default(),
            },
            Target::Tagged(tag) => self.tagged(tag, amount, level),
        };
        self.spend(outcome.shares.len());
        outcome
    }

    pub fn plain_item(&mut self, graphic: Graphic, amount: Option<&'a Roll>) -> Outcome<'a> {
        let mut outcome = Outcome::certain();
        self.count(Thing::Graphic(graphic), 1.0, &mut outcome);
        self.stacked(outcome, amount)
    }

    fn tagged(&mut self, tag: &'a Text, amount: Option<&'a Roll>, level: usize) -> Rc<Outcome<'a>> {
        self.remembered(Known::Tagged(tag, amount, level), |calculator| {
            let items = calculator.content.tagged(tag);
            let probability = 1.0 / items.len() as f64;
            let mut outcome = Outcome::default();
            for item in items {
                let of_item = calculator.template(item, amount, level);
                calculator.spend(1 + of_item.shares.len());
                outcome.add_alternative(&of_item, probability);
            }
            outcome
        })
    }

    /// An amount is the size of an item's stack, a number of mobiles, or a number of rolls.
    fn definition(
        &mut self,
        definition: Definition<'a>,
        amount: Option<&'a Roll>,
        level: usize,
    ) -> Rc<Outcome<'a>> {
        let once = match definition {
            Definition::Template(item) if item.kind == Kind::Item => {
                return self.template(item, amount, level);
            }
            Definition::Template(mobile) => self.template(mobile, None, level),
            Definition::Table(table) => self.table(table, level),
            Definition::Values(_) => Rc::default(),
        };
        match amount {
            None => once,
            Some(_) => Rc::new(self.repeat(&once, amount)),
        }
    }

    fn repeat(&mut self, once: &Outcome<'a>, times: Option<&'a Roll>) -> Outcome<'a> {
        let Some(times) = times else {
            return once.clone();
        };
        let times = self.spread(times);
        if !self.spend(times.size().saturating_mul(1 + once.shares.len())) {
            return Outcome::default();
        }
        once.repeated(&times)
    }

    pub fn table(&mut self, table: &'a Table, level: usize) -> Rc<Outcome<'a>> {
        let known = Known::Table(ptr::from_ref(table), level);
        self.remembered(known, |calculator| match table.mode {
            TableMode::Each => calculator.every_entry(table, level),
            TableMode::Pick(1) => calculator.one_entry(table, level),
            TableMode::Pick(picks) => {
                let picks = Spread::of(&Roll::Fixed(picks.into()));
                calculator.one_entry(table, level).repeated(&picks)
            }
        })
    }

    fn every_entry(&mut self, table: &'a Table, level: usize) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        for entry in &table.entries {
            outcome.add_independent(&self.entry(entry, level), probability(entry.chance));
        }
        outcome
    }

    fn one_entry(&mut self, table: &'a Table, level: usize) -> Outcome<'a> {
        let percentages = self.content.odds_in_percent(table);
        let mut outcome = Outcome::default();
        for (entry, percent) in table.entries.iter().zip(percentages) {
            if percent > 0.0 {
                outcome.add_alternative(&self.entry(entry, level), percent / 100.0);
            }
        }
        outcome
    }

    fn entry(&mut self, entry: &'a Entry, level: usize) -> Rc<Outcome<'a>> {
        self.target(&entry.target, entry.amount.as_ref(), level + 1)
    }

    fn template(
        &mut self,
        template: &'a Template,
        amount: Option<&'a Roll>,
        level: usize,
    ) -> Rc<Outcome<'a>> {
        if template.kind == Kind::Overlay {
            return Rc::default();
        }
        let known = Known::Template(ptr::from_ref(template), amount, level);
        self.remembered(known, |calculator| {
            let made = calculator.apply_statements(template, level, None);
            let mut itself = made.parts;
            itself.turn_into_parts();
            itself.any = 1.0;
            calculator.count(Thing::Template(template), made.size, &mut itself);
            let itself = calculator.stacked(itself, amount);
            let mut outcome = itself.with_probability(made.probability);
            for (probability, target) in made.instead {
                let instead = calculator.target(target, amount, level + 1);
                outcome.add_alternative(&instead, probability);
            }
            outcome
        })
    }

    pub fn part(&mut self, part: &'a Part, level: usize) -> Outcome<'a> {
        let made = self.target(&part.target, part.amount.as_ref(), level);
        let mut outcome = made.with_probability(probability(part.chance));
        for (field, value) in &part.fields {
            if *field == Field::Amount {
                outcome.resize(self.size(value));
            }
        }
        outcome
    }

    fn stacked(&mut self, outcome: Outcome<'a>, amount: Option<&'a Roll>) -> Outcome<'a> {
        match amount {
            Some(amount) => outcome.stacked(self.stack(amount)),
            None => outcome,
        }
    }

    /// The size of the stack that a field's value gives.
    pub fn size(&mut self, value: &'a Value) -> Stack {
        Stack::of_value(value, &mut |roll| self.stack(roll))
    }

    fn stack(&mut self, roll: &'a Roll) -> Stack {
        Stack::by_formula(roll).unwrap_or_else(|| {
            let spread = self.spread(roll);
            self.spend(spread.size());
            spread.stack()
        })
    }

    fn spread(&mut self, roll: &'a Roll) -> Rc<Spread> {
        if let Some(spread) = self.spreads.get(roll) {
            return spread.clone();
        }
        let spread = Rc::new(Spread::of(roll));
        self.spend(spread.steps as usize);
        self.size_of_known += spread.size();
        self.spreads.insert(roll, spread.clone());
        spread
    }

    fn remembered(
        &mut self,
        roll: Known<'a>,
        work_out: impl FnOnce(&mut Self) -> Outcome<'a>,
    ) -> Rc<Outcome<'a>> {
        if self.is_past_limit() {
            return Rc::default();
        }
        if let Some(outcome) = self.known.get(&roll) {
            return outcome.clone();
        }
        let outcome = Rc::new(work_out(self));
        self.size_of_known += outcome.shares.len();
        self.known.insert(roll, outcome.clone());
        outcome
    }
}

/// An entry's or a part's chance.
fn probability(chance: Option<f64>) -> f64 {
    chance.map_or(1.0, |chance| chance.clamp(0.0, 1.0))
}
