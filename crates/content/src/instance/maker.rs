//! The one way to instantiate a template or roll a table.
//!
//! Worlds depend on the order in which numbers are drawn here: any change to it rolls different
//! objects from the same seed. `odds` works out the same rolls, and has to change with this.

use rustc_hash::FxHashMap;

use super::draft::{Draft, DraftPart};
use super::values::Roller;
use super::{Instance, Made};
use crate::{
    Content, Definition, Entry, Field, Graphic, Kind, Part, Rng, Roll, Slot, Table, TableMode,
    Target, Template, Text, Value, limits,
};

/// The most effort that one roll takes, in dice thrown and options weighed. The other limits are
/// not enough, since they multiply: each of many objects can throw many dice.
const MOST_EFFORT: u64 = 1000 * limits::COUNT as u64;

impl Content {
    /// Rolls one instance of a template. There is none if it lacks a required part or becomes
    /// nothing.
    pub fn instantiate<'a>(&'a self, template: &'a Template, rng: &mut Rng) -> Made<'a> {
        Maker::run(self, rng, |maker, made| {
            maker.make_template(template, None, 1, made);
        })
    }

    /// Rolls a table once.
    pub fn roll_table<'a>(&'a self, table: &'a Table, rng: &mut Rng) -> Made<'a> {
        Maker::run(self, rng, |maker, made| maker.roll_table(table, 1, made))
    }

    /// Makes whatever a target names.
    pub fn make<'a>(&'a self, target: &Target, rng: &mut Rng) -> Made<'a> {
        Maker::run(self, rng, |maker, made| {
            maker.make_target(target, None, 1, made);
        })
    }

    /// Makes a deferred part, such as a mobile's loot.
    pub fn make_part<'a>(&'a self, part: &Part, rng: &mut Rng) -> Made<'a> {
        let no_owner = Instance::of_graphic(Graphic::OF_TYPE);
        Maker::run(self, rng, |maker, made| {
            *made = maker.make_part(part, None, &no_owner, 1);
        })
    }
}

/// One roll. Its methods add what they make to `made`, and `level` is how many templates and tables
/// they are within.
struct Maker<'a, 'r> {
    content: &'a Content,
    rng: &'r mut Rng,
    objects_left: u32,
    /// Blanks make no object, so tables of tables of blanks need a limit of their own.
    rolls_left: u32,
    /// The generator's count of effort at which the roll is stopped.
    last_effort: u64,
    past_limit: bool,
}

impl<'a, 'r> Maker<'a, 'r> {
    fn run(
        content: &'a Content,
        rng: &'r mut Rng,
        make: impl FnOnce(&mut Self, &mut Vec<Instance<'a>>),
    ) -> Made<'a> {
        let mut maker = Maker {
            content,
            last_effort: rng.effort + MOST_EFFORT,
            rng,
            objects_left: limits::COUNT,
            rolls_left: 10 * limits::COUNT,
            past_limit: false,
        };
        let mut instances = Vec::new();
        make(&mut maker, &mut instances);
        Made {
            instances,
            past_limit: maker.past_limit,
        }
    }

    /// Counts one more roll. False once any limit is passed.
    fn count_roll(&mut self) -> bool {
        self.past_limit |= self.rolls_left == 0 || self.rng.effort > self.last_effort;
        self.rolls_left = self.rolls_left.saturating_sub(1);
        !self.past_limit
    }

    /// Counts one more object. False once any limit is passed.
    fn count_object(&mut self) -> bool {
        self.past_limit |= self.objects_left == 0;
        self.objects_left = self.objects_left.saturating_sub(1);
        !self.past_limit
    }

    fn roller(&mut self) -> Roller<'_> {
        Roller {
            content: self.content,
            rng: self.rng,
        }
    }

    fn make_target(
        &mut self,
        target: &Target,
        amount: Option<&Roll>,
        level: usize,
        made: &mut Vec<Instance<'a>>,
    ) {
        if level > limits::ROLL_DEPTH || !self.count_roll() {
            return;
        }
        let content = self.content;
        match target {
            Target::Nothing | Target::Opaque(_) | Target::Graphic(Graphic::OF_TYPE) => {}
            Target::Graphic(graphic) => self.finish(Instance::of_graphic(*graphic), amount, made),
            Target::Multi(multi) => {
                let mut instance = Instance::of_graphic(Graphic::of_multi(*multi));
                instance.set(Field::Raw(Text::new_static("multi")), Value::number(*multi));
                self.finish(instance, None, made);
            }
            Target::OneOf(options) => {
                if let Some(option) = self.rng.weighted(options) {
                    self.make_target(option, amount, level, made);
                }
            }
            Target::Reference(reference) => {
                if let Ok(definition) = content.follow(reference) {
                    self.make_definition(definition, amount, level, made);
                }
            }
            Target::Named(name) => {
                if let Ok(template) = content.spawnable(name) {
                    self.make_definition(Definition::Template(template), amount, level, made);
                }
            }
            Target::Tagged(tag) => {
                if let Some(item) = self.rng.pick(content.tagged(tag), |_| 1) {
                    self.make_template(item, amount, level, made);
                }
            }
        }
    }

    /// An amount is the size of an item's stack, a number of mobiles, or a number of rolls.
    fn make_definition(
        &mut self,
        definition: Definition<'a>,
        amount: Option<&Roll>,
        level: usize,
        made: &mut Vec<Instance<'a>>,
    ) {
        match definition {
            Definition::Template(item) if item.kind == Kind::Item => {
                self.make_template(item, amount, level, made);
            }
            Definition::Template(mobile) => {
                self.repeat(amount, |maker| {
                    maker.make_template(mobile, None, level, made)
                });
            }
            Definition::Table(table) => {
                self.repeat(amount, |maker| maker.roll_table(table, level, made));
            }
            Definition::Values(_) => {}
        }
    }

    fn repeat(&mut self, times: Option<&Roll>, mut make: impl FnMut(&mut Self)) {
        for _ in 0..times.map_or(1, |times| times.roll(self.rng)) {
            if !self.count_roll() {
                break;
            }
            make(self);
        }
    }

    fn roll_table(&mut self, table: &'a Table, level: usize, made: &mut Vec<Instance<'a>>) {
        match table.mode {
            TableMode::Each => {
                for entry in &table.entries {
                    self.make_entry(entry, level, made);
                }
            }
            TableMode::Pick(picks) => self.repeat(Some(&Roll::Fixed(picks.into())), |maker| {
                if let Some(entry) = maker.content.pick_entry(table, maker.rng) {
                    maker.make_entry(entry, level, made);
                }
            }),
        }
    }

    fn make_entry(&mut self, entry: &Entry, level: usize, made: &mut Vec<Instance<'a>>) {
        if entry.chance.is_none_or(|chance| self.rng.chance(chance)) {
            self.make_target(&entry.target, entry.amount.as_ref(), level + 1, made);
        }
    }

    fn make_template(
        &mut self,
        template: &'a Template,
        amount: Option<&Roll>,
        level: usize,
        made: &mut Vec<Instance<'a>>,
    ) {
        if template.kind == Kind::Overlay {
            return;
        }
        let mut draft = Draft::default();
        draft.fill(self.content, template, level, self.rng);
        if let Some(target) = draft.becomes {
            return self.make_target(target, amount, level + 1, made);
        }
        let mut instance = Instance {
            kind: template.kind,
            template: Some(template),
            fields: Vec::with_capacity(draft.fields.len()),
            parts: Vec::new(),
            deferred: Vec::new(),
        };
        self.roller().roll_fields(&draft.fields, &mut instance);
        if self.add_parts(&draft.parts, &mut instance) {
            self.finish(instance, amount, made);
        }
    }

    /// Adds a finished instance, as a stack if an amount is given.
    fn finish(
        &mut self,
        mut instance: Instance<'a>,
        amount: Option<&Roll>,
        made: &mut Vec<Instance<'a>>,
    ) {
        match amount.map(|amount| amount.roll(self.rng)) {
            // A stack of none is nothing.
            Some(..=0) => return,
            // One of something is no stack, unless its template makes it one.
            Some(1) if instance.get(&Field::Amount).is_none() => {}
            Some(amount) => instance.set(Field::Amount, Value::number(amount)),
            None => {}
        }
        if self.count_object() {
            made.push(instance);
        }
    }

    /// Gives an instance its parts. False if a required one made nothing.
    fn add_parts(&mut self, parts: &[DraftPart<'a>], owner: &mut Instance<'a>) -> bool {
        // The position among the owner's parts of each that has a label, for others to go into.
        let mut labelled: FxHashMap<&Text, usize> = FxHashMap::default();
        for &DraftPart { part, tint, level } in parts {
            if part.slot.is_deferred() {
                owner.deferred.push(part);
                continue;
            }
            let made = self.make_part(part, tint, owner, level + 1);
            if made.is_empty() {
                if part.required {
                    return false;
                }
                continue;
            }
            let (container, slot) = match &part.slot {
                Slot::In(label) => (labelled.get(label).copied(), Slot::Inside),
                Slot::Worn if owner.kind == Kind::Item => (None, Slot::Inside),
                other => (None, other.clone()),
            };
            let placed = made.into_iter().map(|instance| (slot.clone(), instance));
            if let Some(position) = container {
                let (_, container) = &mut owner.parts[position];
                container.parts.extend(placed);
            } else {
                if let Some(label) = &part.label {
                    labelled.insert(label, owner.parts.len());
                }
                owner.parts.extend(placed);
            }
        }
        owner.stow();
        true
    }

    fn make_part(
        &mut self,
        part: &Part,
        tint: Option<&Value>,
        owner: &Instance,
        level: usize,
    ) -> Vec<Instance<'a>> {
        let mut made = Vec::new();
        if part.chance.is_none_or(|chance| self.rng.chance(chance)) {
            self.make_target(&part.target, part.amount.as_ref(), level, &mut made);
        }
        for instance in &mut made {
            let fields = part.fields.iter().map(|(field, value)| (field, value));
            for (field, value) in fields.chain(tint.map(|hue| (&Field::Hue, hue))) {
                if let Some(value) = self.roller().roll(value, owner) {
                    instance.set(field.clone(), value);
                }
            }
        }
        made
    }
}
