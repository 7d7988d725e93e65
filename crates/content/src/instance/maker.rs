//! The one way to instantiate a template or roll a table.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Instance, Made};
use crate::inherit::{Visitor, Walk};
use crate::positions::Positions;
use crate::{
    Action, Content, Definition, Entry, Field, Graphic, Kind, Part, Rng, Roll, Slot, Statement,
    Table, TableMode, Target, Template, Text, Value, Weighted, limits, loose_key,
};

/// The most effort that one roll takes, in dice thrown and options weighed. Without it, limits that each hold multiply.
const EFFORT: u64 = 1000 * limits::COUNT as u64;

/// The effort of applying one statement, in dice.
const STATEMENT_EFFORT: u64 = 8;

impl Content {
    /// Rolls one instance of a template. There is none if it lacks a required part or becomes nothing.
    pub fn instantiate<'a>(&'a self, template: &'a Template, rng: &mut Rng) -> Made<'a> {
        Maker::run(self, rng, |maker, made| {
            maker.template(template, None, 1, made)
        })
    }

    /// Rolls a table once.
    pub fn roll_table<'a>(&'a self, table: &'a Table, rng: &mut Rng) -> Made<'a> {
        Maker::run(self, rng, |maker, made| maker.table(table, 1, made))
    }

    /// Makes whatever a target names.
    pub fn make<'a>(&'a self, target: &Target, rng: &mut Rng) -> Made<'a> {
        Maker::run(self, rng, |maker, made| maker.target(target, None, 1, made))
    }

    /// Makes a deferred part, such as a mobile's loot.
    pub fn make_part<'a>(&'a self, part: &Part, rng: &mut Rng) -> Made<'a> {
        Maker::run(self, rng, |maker, made| {
            made.extend(maker.part(part, None, &Instance::of_graphic(Graphic(0)), 1))
        })
    }

    /// The weight of an entry in a pick: its own or, for a table that is spliced in, the sum of that table's.
    pub fn weight_of(&self, weight: Option<u32>, target: &Target) -> u64 {
        let spliced = self.spliced_weights.get_or_init(|| {
            let mut known = FxHashMap::default();
            self.tables
                .iter()
                .for_each(|table| _ = self.total_weight(table, 0, &mut known));
            known
        });
        let of_table = |table: &Table| spliced.get(&(table.kind, table.key.clone())).copied();
        weight.map_or_else(
            || self.spliced(target).and_then(of_table).unwrap_or(1),
            u64::from,
        )
    }

    /// One of a table's entries, by weight.
    fn pick_entry<'t>(&self, table: &'t Table, rng: &mut Rng) -> Option<&'t Entry> {
        let weight = |entry: &Entry| self.weight_of(entry.weight, &entry.target);
        // A caller can roll a table that is not the content's own.
        let Some(position) = self.tables.element_offset(table) else {
            return rng.pick(table.entries.iter(), |entry| weight(entry));
        };
        let weights =
            self.table_weights[position].get_or_init(|| table.entries.iter().map(weight).collect());
        table.entries.get(weights.pick(rng)?)
    }

    fn spliced(&self, target: &Target) -> Option<&Table> {
        if let Target::Reference(reference) = target {
            self.table(reference)
        } else {
            None
        }
    }

    fn total_weight(
        &self,
        table: &Table,
        depth: usize,
        known: &mut FxHashMap<(Kind, Text), u64>,
    ) -> u64 {
        let name = (table.kind, table.key.clone());
        if let Some(&total) = known.get(&name) {
            return total;
        }
        // A table that splices itself in adds nothing by it.
        known.insert(name.clone(), 0);
        let weights =
            table
                .entries
                .iter()
                .map(|entry| match (entry.weight, self.spliced(&entry.target)) {
                    (None, Some(inner)) if depth < limits::NESTING => {
                        self.total_weight(inner, depth + 1, known)
                    }
                    (weight, _) => weight.unwrap_or(1).into(),
                });
        let total = weights.fold(0, u64::saturating_add);
        known.insert(name, total);
        total
    }

    /// The item templates with this tag.
    pub fn tagged(&self, tag: &str) -> impl ExactSizeIterator<Item = &Template> + Clone {
        let index = self.tagged.get_or_init(|| {
            let mut index: FxHashMap<Text, Vec<usize>> = FxHashMap::default();
            for (position, template) in self
                .templates
                .iter()
                .enumerate()
                .filter(|(_, it)| it.kind == Kind::Item)
            {
                if let Some(Value::List(tags)) = self.resolve(template).get(&Field::Tags) {
                    tags.iter()
                        .filter_map(Value::as_text)
                        .for_each(|tag| index.entry(loose_key(tag)).or_default().push(position));
                }
            }
            index
        });
        index
            .get(&loose_key(tag))
            .map_or(&[][..], Vec::as_slice)
            .iter()
            .map(|&position| &self.templates[position])
    }
}

/// The statements that count for one instance, once its choices between variants are made.
struct Draft<'a, 'r> {
    rng: &'r mut Rng,
    fields: SmallVec<[(&'a Field, Drafted<'a>); 32]>,
    positions: Positions,
    parts: SmallVec<[DraftPart<'a>; 8]>,
    becomes: Option<&'a Target>,
}

enum Drafted<'a> {
    One(&'a Value),
    /// A list that was set, and the values appended to it since.
    Many(&'a [Value], Vec<&'a Value>),
}

struct DraftPart<'a> {
    part: &'a Part,
    tint: Option<&'a Value>,
    level: usize,
}

impl<'a> Draft<'a, '_> {
    fn field_mut(&mut self, field: &Field) -> Option<&mut (&'a Field, Drafted<'a>)> {
        self.positions
            .update(&self.fields, |it| it.0, field)
            .map(|at| &mut self.fields[at])
    }
}

impl<'a> Visitor<'a> for Draft<'a, '_> {
    fn apply(&mut self, statement: &'a Statement, walk: &Walk<'a>) {
        match &statement.action {
            Action::Set(field, value) => match self.field_mut(field) {
                Some((_, known)) => *known = Drafted::One(value),
                None => self.fields.push((field, Drafted::One(value))),
            },
            Action::Append(field, value) => match self.field_mut(field) {
                Some((_, Drafted::Many(_, appended))) => appended.push(value),
                Some((_, known)) => {
                    let earlier = if let Drafted::One(Value::List(list)) = known {
                        list.as_slice()
                    } else {
                        &[]
                    };
                    *known = Drafted::Many(earlier, vec![value]);
                }
                None => self.fields.push((field, Drafted::Many(&[], vec![value]))),
            },
            Action::Add(part) => self.parts.push(DraftPart {
                part,
                tint: None,
                level: walk.level,
            }),
            Action::Clear(slot) => self.parts.retain(|known| known.part.slot != *slot),
            Action::ClearLabelled(label) => self
                .parts
                .retain(|known| known.part.label.as_ref() != Some(label)),
            Action::TintLastWorn(hue) => {
                if let Some(last) = self
                    .parts
                    .iter_mut()
                    .rfind(|known| known.part.slot == Slot::Worn)
                {
                    last.tint = Some(hue);
                }
            }
            Action::Become(target) => self.becomes = Some(target),
            _ => {}
        }
    }

    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>) {
        if let Some(arm) = self.rng.weighted(arms) {
            walk.run(arm, self);
        }
    }
}

struct Maker<'a, 'r> {
    content: &'a Content,
    rng: &'r mut Rng,
    objects_left: u32,
    /// Blanks make no object, so tables of tables of blanks need a bound of their own.
    rolls_left: u32,
    last_effort: u64,
    past_limit: bool,
}

impl<'a, 'r> Maker<'a, 'r> {
    fn run(
        content: &'a Content,
        rng: &'r mut Rng,
        make: impl FnOnce(&mut Self, &mut Vec<Instance<'a>>),
    ) -> Made<'a> {
        let last_effort = rng.effort + EFFORT;
        let mut maker = Maker {
            content,
            rng,
            last_effort,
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

    fn spend(left: &mut u32, past_limit: &mut bool) -> bool {
        *past_limit |= *left == 0;
        *left = left.saturating_sub(1);
        !*past_limit
    }

    fn may_roll(&mut self) -> bool {
        self.past_limit |= self.rng.effort > self.last_effort;
        Self::spend(&mut self.rolls_left, &mut self.past_limit)
    }

    fn target(
        &mut self,
        target: &Target,
        amount: Option<&Roll>,
        level: usize,
        made: &mut Vec<Instance<'a>>,
    ) {
        if level > limits::ROLL_DEPTH || !self.may_roll() {
            return;
        }
        let content = self.content;
        let definition = match target {
            Target::Nothing | Target::Opaque(_) | Target::Graphic(Graphic(0)) => None,
            Target::Graphic(graphic) => {
                return self.plain(Instance::of_graphic(*graphic), amount, made);
            }
            Target::Multi(multi) => {
                let mut instance = Instance::of_graphic(Graphic(0x4000 | multi));
                instance.set(Field::Raw(Text::new_static("multi")), Value::number(*multi));
                return self.plain(instance, None, made);
            }
            Target::OneOf(options) => {
                return self
                    .rng
                    .weighted(options)
                    .map_or((), |option| self.target(option, amount, level, made));
            }
            Target::Reference(reference) => content.follow(reference).ok(),
            Target::Named(name) => content.spawnable(name).ok().map(Definition::Template),
            Target::Tagged(tag) => self
                .rng
                .pick(content.tagged(tag), |_| 1)
                .map(Definition::Template),
        };
        match definition {
            Some(Definition::Template(item)) if item.kind == Kind::Item => {
                self.template(item, amount, level, made)
            }
            Some(Definition::Template(mobile)) => {
                self.repeat(amount, |maker| maker.template(mobile, None, level, made))
            }
            Some(Definition::Table(table)) => {
                self.repeat(amount, |maker| maker.table(table, level, made))
            }
            Some(Definition::Values(_)) | None => {}
        }
    }

    fn repeat(&mut self, times: Option<&Roll>, mut make: impl FnMut(&mut Self)) {
        for _ in 0..times.map_or(1, |times| times.roll(self.rng)) {
            if !self.may_roll() {
                break;
            }
            make(self);
        }
    }

    /// Adds a finished instance, as a stack if an amount is given. A stack of none is nothing.
    fn plain(
        &mut self,
        mut instance: Instance<'a>,
        amount: Option<&Roll>,
        made: &mut Vec<Instance<'a>>,
    ) {
        match amount.map(|amount| amount.roll(self.rng)) {
            Some(..=0) => return,
            Some(1) if instance.get(&Field::Amount).is_none() => {}
            Some(amount) => instance.set(Field::Amount, Value::number(amount)),
            None => {}
        }
        if Self::spend(&mut self.objects_left, &mut self.past_limit) {
            made.push(instance);
        }
    }

    fn table(&mut self, table: &'a Table, level: usize, made: &mut Vec<Instance<'a>>) {
        let content = self.content;
        let mut give = |maker: &mut Self, entry: &Entry| {
            if entry.chance.is_none_or(|chance| maker.rng.chance(chance)) {
                maker.target(&entry.target, entry.amount.as_ref(), level + 1, made);
            }
        };
        match table.mode {
            TableMode::Each => table.entries.iter().for_each(|entry| give(self, entry)),
            TableMode::Pick(picks) => self.repeat(Some(&Roll::Fixed(picks.into())), |maker| {
                if let Some(entry) = content.pick_entry(table, maker.rng) {
                    give(maker, entry);
                }
            }),
        }
    }

    fn template(
        &mut self,
        template: &'a Template,
        amount: Option<&Roll>,
        level: usize,
        made: &mut Vec<Instance<'a>>,
    ) {
        if template.kind == Kind::Overlay {
            return;
        }
        let mut draft = Draft {
            rng: self.rng,
            fields: SmallVec::new(),
            positions: Positions::default(),
            parts: SmallVec::new(),
            becomes: None,
        };
        let statements = Walk::over(self.content, template, level, &mut draft);
        let Draft {
            fields,
            parts,
            becomes,
            ..
        } = draft;
        self.rng.effort += u64::from(statements) * STATEMENT_EFFORT;
        if let Some(target) = becomes {
            return self.target(target, amount, level + 1, made);
        }
        let mut instance = Instance {
            kind: template.kind,
            template: Some(template),
            fields: Vec::with_capacity(fields.len()),
            parts: Vec::new(),
            deferred: Vec::new(),
        };
        self.roll_fields(&fields, &mut instance);
        if self.add_parts(&parts, &mut instance) {
            self.plain(instance, amount, made);
        }
    }

    fn roll_fields(&mut self, fields: &[(&'a Field, Drafted<'a>)], instance: &mut Instance<'a>) {
        // Names depend on the sex, and `Same` on any field, so those come in later turns.
        let turn_of = |field: &Field, drafted: &Drafted| match drafted {
            Drafted::One(Value::Same(_)) => 2,
            Drafted::One(Value::Draw(_) | Value::MatchHair | Value::Choice(_))
                if *field != Field::Sex =>
            {
                1
            }
            _ => 0,
        };
        let in_turn = |turn| {
            fields
                .iter()
                .filter(move |(field, drafted)| turn_of(field, drafted) == turn)
        };
        for &(field, ref drafted) in (0..3).flat_map(in_turn) {
            let value = match drafted {
                Drafted::One(dice @ Value::Number(_)) if *field == Field::Damage => {
                    Some((*dice).clone())
                }
                Drafted::One(value) => self.value(value, instance),
                Drafted::Many(earlier, appended) => {
                    let values = earlier.iter().chain(appended.iter().copied());
                    Some(Value::List(
                        values
                            .filter_map(|value| self.value(value, instance))
                            .collect(),
                    ))
                }
            };
            instance
                .fields
                .extend(value.map(|value| (field.clone(), value)));
        }
    }

    fn value(&mut self, value: &Value, owner: &Instance) -> Option<Value> {
        match value {
            Value::Number(roll) => Some(Value::number(roll.roll(self.rng))),
            Value::Decimal(_) | Value::Text(_) | Value::Flag(_) => Some(value.clone()),
            Value::List(values) => Some(Value::List(
                values
                    .iter()
                    .filter_map(|it| self.value(it, owner))
                    .collect(),
            )),
            Value::Choice(options) => self
                .rng
                .weighted(options)
                .and_then(|option| self.value(option, owner)),
            Value::Draw(list) => {
                let Ok(Definition::Values(list)) = self.content.follow(list) else {
                    return None;
                };
                let sex = owner.text(&Field::Sex).map_or("other", Text::as_str);
                let fits = |listed: &&crate::ListedValue| {
                    listed.sex.as_ref().is_none_or(|only| only == sex)
                };
                // Name lists are long, and a few blind draws nearly always find a name that fits.
                let blind = (0..8).find_map(|_| self.rng.one_of(&list.values).filter(fits));
                match &blind
                    .or_else(|| self.rng.pick(list.values.iter().filter(fits), |_| 1))?
                    .value
                {
                    Value::Number(roll) => Some(Value::number(roll.roll(self.rng))),
                    text @ Value::Text(_) => Some(text.clone()),
                    _ => None,
                }
            }
            Value::Same(field) => owner.get(field).cloned(),
            Value::MatchHair => {
                self.rng.effort += owner.parts.len() as u64;
                owner.hair_hue().cloned()
            }
            Value::Client | Value::Unset => None,
        }
    }

    /// Gives the instance its parts. False if a required one made nothing.
    fn add_parts(&mut self, parts: &[DraftPart<'a>], instance: &mut Instance<'a>) -> bool {
        let mut labels: FxHashMap<&Text, usize> = FxHashMap::default();
        for &DraftPart { part, tint, level } in parts {
            if part.slot.is_deferred() {
                instance.deferred.push(part);
                continue;
            }
            let made = self.part(part, tint, instance, level + 1);
            if made.is_empty() && part.required {
                return false;
            }
            let container = if let Slot::In(label) = &part.slot {
                labels.get(label).copied()
            } else {
                None
            };
            if let (Some(label), None, false) = (&part.label, container, made.is_empty()) {
                labels.insert(label, instance.parts.len());
            }
            let slot = match &part.slot {
                Slot::In(_) => Slot::Inside,
                Slot::Worn if instance.kind == Kind::Item => Slot::Inside,
                other => other.clone(),
            };
            let holder = match container {
                Some(index) => &mut instance.parts[index].1,
                None => &mut *instance,
            };
            holder
                .parts
                .extend(made.into_iter().map(|made| (slot.clone(), made)));
        }
        instance.stow();
        true
    }

    fn part(
        &mut self,
        part: &Part,
        tint: Option<&Value>,
        owner: &Instance,
        level: usize,
    ) -> Vec<Instance<'a>> {
        let mut made = Vec::new();
        if part.chance.is_none_or(|chance| self.rng.chance(chance)) {
            self.target(&part.target, part.amount.as_ref(), level, &mut made);
        }
        for instance in &mut made {
            let fields = part.fields.iter().map(|(field, value)| (field, value));
            for (field, value) in fields.chain(tint.map(|hue| (&Field::Hue, hue))) {
                if let Some(value) = self.value(value, owner) {
                    instance.set(field.clone(), value);
                }
            }
        }
        made
    }
}
