//! A template's parts: equipment, hair, gold and loot.

use std::borrow::Cow;

use shardwright_content::{
    Definition, Entry, Field, Graphic, Instance, Kind, Operator, Part, Reference, ResolvedPart,
    Roll, Slot, Target, Value, Weighted,
};

use super::templates::Worn;
use super::{Catalog, FlatTemplate, Item, Owner, Setting, definition, reference};
use crate::aspect::{Aspect, RecordId};

/// Hair or a beard, which some sources wear as an item, and a flat template has as two fields.
struct Hair {
    graphics: &'static [u16],
    style: Field,
    hue: Field,
}

static HAIR: [Hair; 2] = [
    Hair {
        graphics: &[
            0x203B, 0x203C, 0x203D, 0x2044, 0x2045, 0x2046, 0x2047, 0x2048, 0x2049, 0x204A,
        ],
        style: Field::HairStyle,
        hue: Field::HairHue,
    },
    Hair {
        graphics: &[0x203E, 0x203F, 0x2040, 0x2041, 0x204B, 0x204C, 0x204D],
        style: Field::BeardStyle,
        hue: Field::BeardHue,
    },
];

/// Whether a part of this graphic may become a field, or go without saying, rather than be listed.
pub(crate) fn is_held_as_a_field(graphic: Graphic) -> bool {
    [Instance::GOLD, Instance::BACKPACK].contains(&graphic) || hair_field(graphic).is_some()
}

/// The field for a graphic that is hair or a beard.
pub(crate) fn hair_field(graphic: Graphic) -> Option<&'static Field> {
    let hair = HAIR.iter().find(|hair| hair.graphics.contains(&graphic.0));
    hair.map(|hair| &hair.style)
}

impl<'c> Catalog<'c> {
    pub(super) fn flatten_parts(
        &mut self,
        parts: &[ResolvedPart<'c>],
        flat: &mut FlatTemplate<'c>,
    ) {
        let is_mobile = flat.source.kind == Kind::Mobile;
        let mut stock = Vec::new();
        for resolved in parts {
            let ResolvedPart { part, span, .. } = resolved;
            let what = match &part.slot {
                _ if resolved.varies => {
                    "a part that only some variants have is left out".to_owned()
                }
                _ if matches!(part.target, Target::Opaque(_)) => {
                    "a part that only the source's server can make is left out".to_owned()
                }
                Slot::Worn if is_mobile => {
                    self.wear(resolved, flat);
                    continue;
                }
                Slot::Sells | Slot::Buys if is_mobile => {
                    stock.push(resolved);
                    continue;
                }
                Slot::Worn | Slot::Pack | Slot::Inside | Slot::In(_) | Slot::Loot => {
                    self.pack(resolved, flat);
                    continue;
                }
                slot => format!("a part in the slot `{}` is left out", slot.name()),
            };
            self.fitting(flat.source, *span).lose(Aspect::Parts, what);
        }
        flat.shop = self.open_shop(flat, &stock);
        let vendor = flat.values.remove(&Field::Vendor);
        let is_vendor =
            flat.shop.is_some() || vendor.is_some_and(|vendor| *vendor.value == Value::Flag(true));
        if is_vendor && is_mobile {
            let brain = Setting::new(Value::text(self.limits.vendor_brain), flat.source.span);
            flat.values.entry(Field::Brain).or_insert(brain);
        }
    }

    fn pack(&mut self, ResolvedPart { part, span, .. }: &ResolvedPart, flat: &mut FlatTemplate) {
        for (field, _) in &part.fields {
            let what = format!("`{field}` of a packed item is left out");
            self.fitting(flat.source, *span).lose(Aspect::Parts, what);
        }
        if let Some(gold) = self.gold_with(part, flat) {
            flat.values.insert(Field::Gold, Setting::new(gold, *span));
            return;
        }
        let entry = Entry {
            amount: part.amount.clone(),
            chance: part.chance,
            ..Entry::new(part.target.clone(), *span)
        };
        let owner = Owner {
            record: RecordId::of(flat.source),
            aspect: Aspect::Loot,
        };
        flat.loot.extend(self.rolls(&entry, &owner));
    }

    /// A template's gold with a part added to it, if the part is gold that is always there.
    fn gold_with(&self, part: &Part, flat: &FlatTemplate) -> Option<Roll> {
        let graphic = match (&part.target, definition(&part.target, self.content)) {
            (Target::Graphic(graphic), _) => *graphic,
            (_, Some(Definition::Template(template))) => self.item(template)?.graphic,
            _ => return None,
        };
        if graphic != Instance::GOLD || part.chance.is_some() {
            return None;
        }
        let amount = part.amount.clone()?;
        match flat.values.get(&Field::Gold).map(|gold| &*gold.value) {
            None => Some(amount),
            Some(Value::Number(so_far)) => Some(so_far.clone().combine(Operator::Add, amount)),
            Some(_) => None,
        }
    }

    fn wear(&mut self, resolved: &ResolvedPart<'c>, flat: &mut FlatTemplate<'c>) {
        let ResolvedPart { part, span, .. } = *resolved;
        // The server gives every mobile a backpack.
        if part.target == Target::Graphic(Instance::BACKPACK) {
            return;
        }
        let options = self.options(&part.target);
        let list = options.plain_list();
        let fitting = &mut self.fitting(flat.source, span);
        if options.has_other_outcomes {
            fitting.follows(Aspect::Equipment);
        }
        if list.items.is_empty() {
            fitting.lose(
                Aspect::Equipment,
                "equipment that the server cannot make is left out",
            );
            return;
        }
        if list
            .items
            .iter()
            .all(|item| item.graphic == Instance::BACKPACK)
        {
            let what = "a mobile's own backpack is left out; what it holds goes into the usual one";
            fitting.lose(Aspect::Loot, what);
            self.unpack(list.items[0], flat);
            return;
        }
        if !list.is_exact || part.chance.is_some() || part.amount.is_some() {
            let what = "equipment is always one item, at the nearest odds that a plain list gives";
            fitting.lose(Aspect::Parts, what);
        }
        let hue = self.worn_hue(resolved, flat);
        for hair in &HAIR {
            if list
                .items
                .iter()
                .all(|item| hair.graphics.contains(&item.graphic.0))
            {
                let styles =
                    Value::one_of(list.items.iter().map(|item| Value::number(item.graphic.0)));
                flat.values
                    .insert(hair.style.clone(), Setting::new(styles, span));
                if let Some(hue) = hue {
                    flat.values.insert(hair.hue.clone(), hue);
                }
                return;
            }
        }
        flat.equipment.push(Worn {
            target: one_of(&list.items),
            hue,
        });
    }

    /// The hue of a worn part, which is the only one of its fields that is kept.
    fn worn_hue(
        &mut self,
        resolved: &ResolvedPart<'c>,
        flat: &FlatTemplate<'c>,
    ) -> Option<Setting<'c>> {
        let fitting = &mut self.fitting(flat.source, resolved.span);
        let mut hue = resolved.tint;
        for (field, value) in &resolved.part.fields {
            match field {
                Field::Hue => hue = hue.or(Some(value)),
                _ => fitting.lose(
                    Aspect::Parts,
                    format!("`{field}` of worn equipment is left out"),
                ),
            }
        }
        let value = match hue? {
            Value::MatchHair => {
                fitting.lose(
                    Aspect::Parts,
                    "a hue that matches the hair is rolled by itself",
                );
                flat.values.get(&Field::HairHue)?.value.clone()
            }
            hue => Cow::Borrowed(hue),
        };
        Some(Setting {
            value,
            span: resolved.span,
        })
    }

    /// Packs what the first variant of a backpack holds.
    fn unpack(&mut self, backpack: &Item, flat: &mut FlatTemplate) {
        let content = self.content;
        let Some(key) = &backpack.key else {
            return;
        };
        let Some(template) = content.template(&Reference::new(Kind::Item, key.clone())) else {
            return;
        };
        let (_, first) = content
            .variants(template, self.limits.most_variants)
            .swap_remove(0);
        for part in first.parts.iter().filter(|part| !part.varies) {
            self.pack(part, flat);
        }
    }
}

fn one_of(items: &[&Item]) -> Target {
    match items {
        [only] => reference(Kind::Item, &only.id),
        _ => Target::OneOf(
            items
                .iter()
                .map(|item| Weighted::even(reference(Kind::Item, &item.id)))
                .collect(),
        ),
    }
}
