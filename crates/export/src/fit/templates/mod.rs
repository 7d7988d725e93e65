//! Flat templates in Moongate's TOML: each value as its key can spell it, and each template as its
//! difference from one base.

mod bases;
mod respell;

use shardwright_content::{
    Field, Kind, Part, Records, Reference, Slot, Target, Template, Text, Value,
};
use shardwright_formats::print::moongate_toml::{TemplateKey, VENDOR};

pub(crate) use self::respell::respell;
use crate::aspect::Aspect;
use crate::flatten::{Catalog, FlatTemplate, RESTOCK, Setting, Values};

/// A template with all its values, as Moongate holds them.
struct Spelt<'c> {
    source: &'c Template,
    id: Text,
    /// In the order of their keys.
    fields: Vec<(Field, Value)>,
    loot: Vec<Target>,
    equipment: Vec<Part>,
}

pub(super) fn fit(selected: &Records, catalog: &mut Catalog) {
    let flat = catalog.flatten(selected);
    let spelt: Vec<Spelt> = flat.into_iter().map(|flat| spell(flat, catalog)).collect();
    bases::write(&spelt, catalog);
}

fn spell<'c>(flat: FlatTemplate<'c>, catalog: &mut Catalog) -> Spelt<'c> {
    let FlatTemplate {
        source,
        id,
        mut values,
        equipment,
        loot,
        shop,
    } = flat;
    // In Moongate it is the shop that names its vendors.
    if let Some(shop) = shop {
        catalog.records.tables[shop]
            .properties
            .push((VENDOR.into(), id.clone()));
    }
    for (field, displaced) in respell(source.kind, &mut values, catalog.limits) {
        let what = format!(
            "`{field}` of a new object is left out; it starts with the most that it can have"
        );
        catalog
            .fitting(source, displaced.span)
            .lose(Aspect::Statements, what);
    }
    let mut fields = Vec::new();
    if let Some(item) = catalog.item(source) {
        let graphic = Setting::new(Value::number(item.graphic.0), source.span);
        values.entry(Field::Graphic).or_insert(graphic);
    } else if let Some(list) = catalog.names_of(&id, &values) {
        values.remove(&Field::Name);
        fields.push((Field::Name, Value::Draw(Reference::new(Kind::Names, list))));
    }
    fields.extend(spell_values(source, values, catalog));
    leave_out_reversed_damage(source, &mut fields, catalog);

    let mut parts = Vec::new();
    for worn in equipment {
        let mut part = Part::new(Slot::Worn, worn.target);
        if let Some(hue) = worn
            .hue
            .and_then(|hue| spell_worn_hue(source, &hue, catalog))
        {
            part.fields.push((Field::Hue, hue));
        }
        parts.push(part);
    }
    Spelt {
        source,
        id,
        fields,
        loot,
        equipment: parts,
    }
}

/// The values that have a key, in the order of the keys.
fn spell_values(source: &Template, values: Values, catalog: &mut Catalog) -> Vec<(Field, Value)> {
    let mut spelt = Vec::new();
    for (field, Setting { value, span }) in values {
        let key = TemplateKey::of(source.kind, &field);
        let nearest = key.and_then(|key| key.nearest(&value, catalog.content));
        let Some((key, nearest)) = key.zip(nearest) else {
            let what = match &field {
                Field::Raw(name) if name == RESTOCK => {
                    format!("`{field}` is kept only as the stock of the shops that sell the item")
                }
                _ => format!("`{field}` is left out"),
            };
            catalog
                .fitting(source, span)
                .lose(Aspect::Field(field), what);
            continue;
        };
        if !nearest.is_exact {
            let (name, _) = field.name();
            let what = format!("`{name}` becomes the nearest value that the server holds");
            catalog
                .fitting(source, span)
                .lose(Aspect::Field(field.clone()), what);
        }
        spelt.push((key.position, (field, nearest.value)));
    }
    spelt.sort_by_key(|(position, _)| *position);
    spelt.into_iter().map(|(_, field)| field).collect()
}

fn spell_worn_hue(source: &Template, hue: &Setting, catalog: &mut Catalog) -> Option<Value> {
    let nearest = TemplateKey::of(Kind::Item, &Field::Hue)?.nearest(&hue.value, catalog.content);
    if nearest.as_ref().is_none_or(|nearest| !nearest.is_exact) {
        let what = "the hue of equipment becomes the nearest value that the server holds";
        catalog.fitting(source, hue.span).lose(Aspect::Parts, what);
    }
    Some(nearest?.value)
}

/// The loader refuses a least damage that is above the most.
fn leave_out_reversed_damage(
    source: &Template,
    fields: &mut Vec<(Field, Value)>,
    catalog: &mut Catalog,
) {
    if let Some(least) = integer(fields, &Field::MinDamage)
        && let Some(most) = integer(fields, &Field::MaxDamage)
        && least > most
    {
        fields.retain(|(field, _)| *field != Field::MinDamage);
        let what = "a least damage that is above the most is left out";
        catalog
            .fitting(source, source.span)
            .lose(Aspect::Field(Field::MinDamage), what);
    }
}

fn integer(fields: &[(Field, Value)], wanted: &Field) -> Option<i64> {
    let (_, value) = fields.iter().find(|(field, _)| field == wanted)?;
    value.as_integer()
}
