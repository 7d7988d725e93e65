//! The two mappings from a DFN block to an `[[item]]`.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{Action, Content, Field, Resolved, Template, Text, Value, snake_case};

use shardwright_formats::print::moongate_toml::{Cell, Sheet};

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

impl Item<'_> {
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
}

/// The value that a template's own lines give a field.
pub(super) fn own<'t>(template: &'t Template, field: &Field) -> Option<&'t Value> {
    template
        .statements
        .iter()
        .rev()
        .find_map(|statement| match &statement.action {
            Action::Set(set, value) if set == field => Some(value),
            _ => None,
        })
}

/// Where a value is left to chance, its first option.
fn first(value: Option<&Value>) -> Option<Value> {
    match value? {
        Value::Choice(options) => first(options.first().map(|option| &option.value)),
        Value::Number(roll) => roll.alternatives().first().map(|&roll| roll.clone().into()),
        other => Some(other.clone()),
    }
}

fn hundredths(stones: Option<Value>) -> Option<i64> {
    if let Some(Value::Decimal(stones)) = stones {
        Some((stones * 100.0).round() as i64)
    } else {
        None
    }
}

fn lost(resolved: &Resolved) -> Vec<&'static str> {
    let of_field = |field: &Field, value: &Value| {
        let is_random = matches!(value, Value::Choice(_) | Value::Draw(_))
            || matches!(value, Value::Number(roll) if roll.fixed().is_none());
        match field {
            Field::Graphic => is_random.then_some("random graphic"),
            Field::Hue => is_random.then_some("random hue"),
            Field::Name => is_random.then_some("random name"),
            Field::Movable | Field::MaxWeight => None,
            Field::Raw(_) => Some("other tags"),
            other => Some(other.name().0),
        }
    };
    let mut lost: Vec<_> = resolved
        .fields
        .iter()
        .filter_map(|it| of_field(it.field, &it.value))
        .collect();
    lost.extend((!resolved.parts.is_empty()).then_some("contents"));
    lost.sort_unstable();
    lost.dedup();
    lost
}

/// Every block that resolves to a graphic, with what it inherits.
pub(super) fn resolved<'c>(content: &'c Content) -> Vec<Item<'c>> {
    let whole: Vec<Item> = content
        .templates
        .par_iter()
        .filter_map(|template| with_inherited(template, content))
        .collect();
    let by_key = by_key(&whole);
    let against_base = |item: &Item| {
        let base = by_key.get(&content.base_of(item.template)?.key)?;
        let is_repeated = |field, is_same: bool| is_same && own(item.template, field).is_none();
        Some((
            base.id.clone(),
            is_repeated(&Field::Name, base.name == item.name),
            is_repeated(&Field::MaxWeight, base.max_weight == item.max_weight),
            base.movable == Some(false),
        ))
    };
    let bases: Vec<_> = whole.par_iter().map(against_base).collect();
    let relative = |(mut item, base): (Item<'c>, Option<(Text, bool, bool, bool)>)| {
        if let Some((id, repeats_name, repeats_max_weight, base_is_fixed)) = base {
            item.base_id = Some(id);
            item.name.take_if(|_| repeats_name);
            item.max_weight.take_if(|_| repeats_max_weight);
            // Without a key of its own it would take the base's `false`.
            item.movable = item.movable.or(base_is_fixed.then_some(true));
        }
        item
    };
    whole.into_iter().zip(bases).map(relative).collect()
}

pub(super) fn by_key<'i, 'c>(items: &'i [Item<'c>]) -> FxHashMap<&'c Text, &'i Item<'c>> {
    items
        .iter()
        .map(|item| (&item.template.key, item))
        .collect()
}

fn with_inherited<'c>(template: &'c Template, content: &'c Content) -> Option<Item<'c>> {
    if content.pick_of(template).is_some() {
        return None;
    }
    let resolved = content.resolve(template);
    let value = |field| first(resolved.get(field));
    Some(Item {
        template,
        id: template.id.clone(),
        base_id: None,
        graphic: resolved
            .get(&Field::Graphic)?
            .alternatives()
            .iter()
            .find_map(Value::as_integer)?,
        name: value(&Field::Name).and_then(|name| name.as_text().cloned()),
        movable: if let Some(Value::Flag(movable)) = value(&Field::Movable) {
            Some(movable)
        } else {
            None
        },
        hue: value(&Field::Hue)
            .and_then(|hue| hue.as_integer())
            .unwrap_or(0),
        max_weight: hundredths(value(&Field::MaxWeight))
            .map(|hundredths| (hundredths + 99).div_euclid(100)),
        lost: lost(&resolved),
    })
}

/// Only the blocks with an `id=` of their own, and only their own lines.
pub(super) fn literal(content: &Content) -> Vec<Item<'_>> {
    let mut items: Vec<Item> = content
        .templates
        .par_iter()
        .filter_map(|it| with_own_lines(it, content))
        .collect();
    let mut uses: FxHashMap<Text, usize> = FxHashMap::default();
    items
        .iter()
        .for_each(|item| *uses.entry(item.id.clone()).or_default() += 1);
    items
        .iter_mut()
        .filter(|item| uses[&item.id] > 1)
        .for_each(|item| item.id = item.template.id.clone());

    let ids: FxHashMap<&Text, Text> = items
        .iter()
        .map(|item| (&item.template.key, item.id.clone()))
        .collect();
    for item in &mut items {
        item.base_id = item.template.statements.iter().rev().find_map(|statement| {
            let Action::Inherit(base) = &statement.action else {
                return None;
            };
            let base = content
                .template(base)
                .filter(|base| !content.inherits_from(base, item.template))?;
            ids.get(&base.key).cloned()
        });
    }
    items
}

fn with_own_lines<'c>(template: &'c Template, content: &'c Content) -> Option<Item<'c>> {
    let value = |field| first(own(template, field));
    let graphic = value(&Field::Graphic)?.as_integer()?;
    let name = match value(&Field::Name) {
        Some(Value::Text(name)) => Some(name),
        Some(Value::Client) => Some(Text::new_static("#")),
        _ => None,
    };
    let is_named_after_line = template.id != snake_case(&template.key);
    Some(Item {
        template,
        id: name
            .as_ref()
            .filter(|_| is_named_after_line)
            .map_or_else(|| template.id.clone(), |name| snake_case(name)),
        base_id: None,
        graphic,
        name,
        movable: Some(value(&Field::Movable) == Some(Value::Flag(true))),
        hue: value(&Field::Hue)
            .and_then(|hue| hue.as_integer())
            .unwrap_or(0),
        max_weight: hundredths(value(&Field::MaxWeight)),
        lost: lost(&content.resolve(template)),
    })
}
