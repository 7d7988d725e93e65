//! Writing each template as its difference from a base, where Moongate's inheritance allows that.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{
    Action, Content, Definition, Field, Kind, Part, Reference, Target, Template, Text, Value,
    limits,
};
use shardwright_formats::print::moongate_toml::{EQUIPMENT, LOOT, is_inherited, loot_part};

use super::Spelt;
use crate::aspect::{Aspect, DefinitionId};
use crate::flatten::{Catalog, definition};

pub(super) fn write(all: &[Spelt], catalog: &mut Catalog) {
    let content = catalog.content;
    let bases = choose_bases(all, content);
    for (spelt, base) in all.iter().zip(&bases) {
        let source = spelt.source;
        if let Some(wanted) = content.base_of(source)
            && base.map(|base| DefinitionId::from(base.source)) != Some(wanted.into())
        {
            let what =
                "a base that the server cannot follow is left out; its values are written in full";
            catalog
                .fitting(source, source.span)
                .lose(Aspect::Base, what);
        }
    }
    let templates = all
        .par_iter()
        .zip(bases)
        .map(|(spelt, base)| difference(spelt, base));
    catalog.records.templates.par_extend(templates);
}

/// For each template, the one that it is written as an heir of.
fn choose_bases<'a, 'c>(all: &'a [Spelt<'c>], content: &Content) -> Vec<Option<&'a Spelt<'c>>> {
    // A template with variants is a base by its first.
    let mut positions: FxHashMap<DefinitionId, usize> = FxHashMap::default();
    for (position, spelt) in all.iter().enumerate() {
        positions.entry(spelt.source.into()).or_insert(position);
    }
    let mut bases: Vec<Option<usize>> = (all.par_iter())
        .map(|heir| {
            possible_bases(heir.source, content)
                .filter_map(|base| positions.get(&base.into()).copied())
                .find(|&base| can_inherit(heir, &all[base]))
        })
        .collect();
    // Cutting the chains that are too long also cuts any circle.
    for position in 0..bases.len() {
        let mut ancestors = std::iter::successors(bases[position], |&base| bases[base]);
        if ancestors.nth(limits::NESTING - 1).is_some() {
            bases[position] = None;
        }
    }
    bases.into_iter().map(|base| Some(&all[base?])).collect()
}

/// The likeliest first. A pick between templates is written as its first option, so that comes
/// first.
fn possible_bases<'c>(
    template: &'c Template,
    content: &'c Content,
) -> impl Iterator<Item = &'c Template> {
    (first_option(template, content).into_iter())
        .chain(content.base_of(template))
        .chain(content.bases_of(template))
        .filter(move |base| !content.inherits_from(base, template))
}

fn first_option<'c>(template: &Template, content: &'c Content) -> Option<&'c Template> {
    let Target::OneOf(options) = content.pick_of(template)? else {
        return None;
    };
    match definition(&options.first()?.value, content)? {
        Definition::Template(option) => Some(option),
        _ => None,
    }
}

fn by_field<'s>(spelt: &'s Spelt) -> FxHashMap<&'s Field, &'s Value> {
    spelt
        .fields
        .iter()
        .map(|(field, value)| (field, value))
        .collect()
}

fn can_inherit(heir: &Spelt, base: &Spelt) -> bool {
    let own = by_field(heir);
    base.fields
        .iter()
        .all(|(field, inherited)| match (field, own.get(field)) {
            // An heir cannot unset what its base sets.
            (_, None) => !is_inherited(field),
            // A base's fixed name wins over an heir's list.
            (Field::Name, Some(Value::Draw(_))) => matches!(inherited, Value::Draw(_)),
            // An heir's graphic 0 stands for the base's.
            (Field::Graphic, Some(&graphic)) => {
                graphic == inherited || graphic.as_integer() != Some(0)
            }
            _ => true,
        })
}

/// The template as it is written: what its base does not give it.
fn difference(spelt: &Spelt, base: Option<&Spelt>) -> Template {
    let Template { kind, span, .. } = *spelt.source;
    let mut template = Template {
        id: spelt.id.clone(),
        ..Template::new(kind, &spelt.id, span)
    };
    if let Some(base) = base {
        template.push(Action::Inherit(Reference::new(kind, base.id.clone())), span);
    }
    let inherited = base.map(by_field).unwrap_or_default();
    let is_own: Vec<bool> = (spelt.fields.iter())
        .map(|(field, value)| inherited.get(field) != Some(&value) || !is_inherited(field))
        .collect();
    // An item's tags replace its base's as a whole, so one of its own means writing them all.
    let fields = spelt.fields.iter().zip(is_own);
    let writes_tags = kind == Kind::Item
        && fields
            .clone()
            .any(|((field, _), is_own)| is_own && is_tag(field));
    for ((field, value), is_own) in fields {
        if is_own || *field == Field::Graphic || (writes_tags && is_tag(field)) {
            template.push(Action::Set(field.clone(), value.clone()), span);
        }
    }
    if spelt.loot != base.map_or(&[][..], |base| &base.loot) {
        let parts = spelt
            .loot
            .iter()
            .map(|table| loot_part(table.clone(), kind));
        replace_list(&mut template, LOOT, parts);
    }
    if spelt.equipment != base.map_or(&[][..], |base| &base.equipment) {
        replace_list(&mut template, EQUIPMENT, spelt.equipment.iter().cloned());
    }
    template
}

fn is_tag(field: &Field) -> bool {
    matches!(field, Field::Param(_))
}

fn replace_list(template: &mut Template, label: &'static str, parts: impl Iterator<Item = Part>) {
    let label = Text::new_static(label);
    template.push(Action::ClearLabelled(label.clone()), template.span);
    for mut part in parts {
        part.label = Some(label.clone());
        template.push(Action::Add(Box::new(part)), template.span);
    }
}
