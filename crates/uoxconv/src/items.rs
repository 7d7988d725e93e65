//! The two mappings from a DFN block to an `[[item]]`.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{Action, Content, Field, Resolved, Template, Text, Value, snake_case};
use shardwright_formats::print::moongate_toml::{Cell, Sheet};

#[derive(Clone)]
pub(super) struct Item<'c> {
    pub template: &'c Template,
    pub id: Text,
    base_id: Option<Text>,
    graphic: i64,
    name: Option<Text>,
    movable: Option<bool>,
    hue: i64,
    max_weight: Option<i64>,
    /// What it has and the shape cannot carry.
    pub lost: Vec<&'static str>,
}

/// Items by the keys of their templates.
pub(super) type ItemsByKey<'i, 'c> = FxHashMap<&'c Text, &'i Item<'c>>;

pub(super) fn by_key<'i, 'c>(items: &'i [Item<'c>]) -> ItemsByKey<'i, 'c> {
    items
        .iter()
        .map(|item| (&item.template.key, item))
        .collect()
}

impl<'c> Item<'c> {
    /// The item as an entry of its file.
    pub fn text(&self) -> String {
        let mut sheet = Sheet::of_entry("item");
        sheet.key("id", Cell::Text(self.id.clone()));
        sheet.optional("base_id", self.base_id.clone().map(Cell::Text));
        sheet.key("item_id", Cell::Integer(self.graphic));
        sheet.optional("name", self.name.clone().map(Cell::Text));
        sheet.key("rarity", Cell::text("common"));
        sheet.optional("movable", self.movable.map(Cell::Flag));
        sheet.key("hue", Cell::Integer(self.hue));
        sheet.optional("max_weight", self.max_weight.map(Cell::Integer));
        sheet.into_text()
    }

    /// Names a base, and leaves out what only repeats the base.
    fn inherit_from(&mut self, base: &Item) {
        self.base_id = Some(base.id.clone());
        if self.name == base.name && self.template.own_value(&Field::Name).is_none() {
            self.name = None;
        }
        if self.max_weight == base.max_weight
            && self.template.own_value(&Field::MaxWeight).is_none()
        {
            self.max_weight = None;
        }
        // Without a key of its own it would take the base's `false`.
        if self.movable.is_none() && base.movable == Some(false) {
            self.movable = Some(true);
        }
    }
}

/// The usual mapping: every block that resolves to a graphic, with what it inherits.
pub(super) fn resolved(content: &Content) -> Vec<Item<'_>> {
    let templates = content.templates.par_iter();
    let in_full: Vec<Item> = templates
        .filter_map(|template| with_inherited(template, content))
        .collect();
    let by_key = by_key(&in_full);
    let items = in_full.par_iter().cloned().map(|mut item| {
        if let Some(base) = content.base_of(item.template)
            && let Some(base) = by_key.get(&base.key)
        {
            item.inherit_from(base);
        }
        item
    });
    items.collect()
}

fn with_inherited<'c>(template: &'c Template, content: &'c Content) -> Option<Item<'c>> {
    if content.pick_of(template).is_some() {
        return None;
    }
    let resolved = content.resolve(template);
    let graphics = resolved.get(&Field::Graphic)?.alternatives();
    let name = first_option(resolved.get(&Field::Name));
    let max_weight = hundredths(resolved.get(&Field::MaxWeight));
    Some(Item {
        template,
        id: template.id.clone(),
        base_id: None,
        graphic: graphics.iter().find_map(Value::as_integer)?,
        name: name.and_then(|name| name.as_text().cloned()),
        movable: flag(resolved.get(&Field::Movable)),
        hue: integer(resolved.get(&Field::Hue)).unwrap_or(0),
        // In whole stones, rounded up.
        max_weight: max_weight.map(|hundredths| (hundredths + 99).div_euclid(100)),
        lost: lost(&resolved),
    })
}

/// Moongate's published mapping: only the blocks with an `id=` of their own, and only their own
/// lines.
pub(super) fn literal(content: &Content) -> Vec<Item<'_>> {
    let templates = content.templates.par_iter();
    let mut items: Vec<Item> = templates
        .filter_map(|template| with_own_lines(template, content))
        .collect();

    // Items that would get the same id from their names keep that of their block.
    let mut uses: FxHashMap<Text, usize> = FxHashMap::default();
    for item in &items {
        *uses.entry(item.id.clone()).or_default() += 1;
    }
    let mut ids = FxHashMap::default();
    for item in &mut items {
        if uses[&item.id] > 1 {
            item.id = item.template.id.clone();
        }
        ids.insert(&item.template.key, item.id.clone());
    }
    for item in &mut items {
        item.base_id = last_base_id(item.template, &ids, content);
    }
    items
}

/// The id of the last of a block's bases that is converted, and does not lead back to it.
fn last_base_id(
    template: &Template,
    ids: &FxHashMap<&Text, Text>,
    content: &Content,
) -> Option<Text> {
    for statement in template.statements.iter().rev() {
        if let Action::Inherit(base) = &statement.action
            && let Some(base) = content.template(base)
            && !content.inherits_from(base, template)
            && let Some(id) = ids.get(&base.key)
        {
            return Some(id.clone());
        }
    }
    None
}

fn with_own_lines<'c>(template: &'c Template, content: &'c Content) -> Option<Item<'c>> {
    let graphic = integer(template.own_value(&Field::Graphic))?;
    let name = match first_option(template.own_value(&Field::Name)) {
        Some(Value::Text(name)) => Some(name),
        Some(Value::Client) => Some(Text::new_static("#")),
        _ => None,
    };
    // A block whose header is only a number is called after its name.
    let id = match &name {
        Some(name) if template.id != snake_case(&template.key) => snake_case(name),
        _ => template.id.clone(),
    };
    Some(Item {
        template,
        id,
        base_id: None,
        graphic,
        name,
        movable: Some(flag(template.own_value(&Field::Movable)) == Some(true)),
        hue: integer(template.own_value(&Field::Hue)).unwrap_or(0),
        max_weight: hundredths(template.own_value(&Field::MaxWeight)),
        lost: lost(&content.resolve(template)),
    })
}

/// A value or, where it is left to chance, its first option.
fn first_option(value: Option<&Value>) -> Option<Value> {
    match value? {
        Value::Choice(options) => first_option(options.first().map(|option| &option.value)),
        Value::Number(roll) => roll.alternatives().first().map(|&roll| roll.clone().into()),
        other => Some(other.clone()),
    }
}

fn integer(value: Option<&Value>) -> Option<i64> {
    first_option(value)?.as_integer()
}

fn flag(value: Option<&Value>) -> Option<bool> {
    match first_option(value)? {
        Value::Flag(flag) => Some(flag),
        _ => None,
    }
}

fn hundredths(stones: Option<&Value>) -> Option<i64> {
    match first_option(stones)? {
        Value::Decimal(stones) => Some((stones * 100.0).round() as i64),
        _ => None,
    }
}

/// What an item has that the shape has no place for, each named once.
fn lost(resolved: &Resolved) -> Vec<&'static str> {
    let fields = resolved.fields.iter();
    let mut lost: Vec<_> = fields
        .filter_map(|resolved| lost_of_field(resolved.field, &resolved.value))
        .collect();
    if !resolved.parts.is_empty() {
        lost.push("contents");
    }
    lost.sort_unstable();
    lost.dedup();
    lost
}

fn lost_of_field(field: &Field, value: &Value) -> Option<&'static str> {
    let is_random = match value {
        Value::Choice(_) | Value::Draw(_) => true,
        Value::Number(roll) => roll.fixed().is_none(),
        _ => false,
    };
    match field {
        Field::Graphic => is_random.then_some("random graphic"),
        Field::Hue => is_random.then_some("random hue"),
        Field::Name => is_random.then_some("random name"),
        Field::Movable | Field::MaxWeight => None,
        Field::Raw(_) => Some("other tags"),
        other => Some(other.name().0),
    }
}
