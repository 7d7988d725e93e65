//! A template's parts: equipment, hair, gold and loot.

use std::borrow::Cow;

use shardwright_content::{
    Definition, Entry, Field, Graphic, Instance, Kind, Operator, Part, Reference, ResolvedPart,
    Slot, Target, Value, Weighted, limits,
};

use super::catalog::{Catalog, Item, MOST_VARIANTS, reference, subject};
use super::templates::{Fitted, Values};
use shardwright_formats::print::moongate_toml::{Key, graphics as one_of_graphics};

impl<'c> Catalog<'c> {
    pub fn fit_parts(
        &mut self,
        parts: &[ResolvedPart<'c>],
        values: &mut Values<'c>,
        fitted: &mut Fitted<'c>,
    ) {
        let (kind, subject) = (fitted.source.kind, subject(fitted.source.kind));
        let mut stock = Vec::new();
        for resolved @ ResolvedPart { part, span, .. } in parts {
            match (&part.slot, kind) {
                _ if resolved.varies => self.losses.add(
                    subject,
                    "a part that only some variants have is left out",
                    *span,
                ),
                _ if matches!(part.target, Target::Opaque(_)) => {
                    self.losses.add(
                        subject,
                        "a part that only the source's server can make is left out",
                        *span,
                    );
                }
                (Slot::Worn, Kind::Mobile) => self.wear(resolved, values, fitted),
                (Slot::Sells | Slot::Buys, Kind::Mobile) => stock.push(resolved),
                (Slot::Worn | Slot::Pack | Slot::Inside | Slot::In(_) | Slot::Loot, _) => {
                    self.pack(resolved, values, fitted)
                }
                (slot, _) => self.losses.add(
                    subject,
                    format!("a part in the slot `{}` is left out", slot.name()),
                    *span,
                ),
            }
        }
        let is_vendor = values
            .remove(&Field::Vendor)
            .is_some_and(|vendor| *vendor.0 == Value::Flag(true));
        if (self.open_shop(&fitted.id, &stock) || is_vendor) && kind == Kind::Mobile {
            let script = (Cow::Owned(Value::text("shopkeeper")), fitted.source.span);
            values.entry(Cow::Borrowed(&Field::Brain)).or_insert(script);
        }
    }

    fn pack(
        &mut self,
        ResolvedPart { part, span, .. }: &ResolvedPart,
        values: &mut Values<'c>,
        fitted: &mut Fitted,
    ) {
        for (field, _) in &part.fields {
            self.losses.add(
                subject(fitted.source.kind),
                format!("`{field}` of a packed item is left out"),
                *span,
            );
        }
        let so_far = match values.get(&Field::Gold).map(|gold| &*gold.0) {
            None => Some(None),
            Some(Value::Number(roll)) => Some(Some(roll.clone())),
            Some(_) => None,
        };
        match (
            self.is_bare(&part.target, Instance::GOLD.0),
            &part.amount,
            part.chance,
            so_far,
        ) {
            (true, Some(amount), None, Some(so_far)) => {
                let gold = so_far.map_or(amount.clone(), |so_far| {
                    so_far.combine(Operator::Add, amount.clone())
                });
                values.insert(
                    Cow::Borrowed(&Field::Gold),
                    (Cow::Owned(gold.into()), *span),
                );
            }
            _ => {
                let entry = Entry {
                    amount: part.amount.clone(),
                    chance: part.chance,
                    ..Entry::new(part.target.clone(), *span)
                };
                self.add_rolls(&entry, 0, &mut { limits::COUNT }, &mut fitted.loot);
            }
        }
    }

    fn unpack(&mut self, backpack: &Item, values: &mut Values<'c>, fitted: &mut Fitted) {
        let content = self.content;
        if let Some(template) = backpack
            .key
            .as_ref()
            .and_then(|key| content.template(&Reference::new(Kind::Item, key.clone())))
        {
            let (_, first) = content.variants(template, MOST_VARIANTS).swap_remove(0);
            first
                .parts
                .iter()
                .filter(|part| !part.varies)
                .for_each(|part| self.pack(part, values, fitted));
        }
    }

    /// Whether a target is this graphic, by itself or as an item template.
    fn is_bare(&self, target: &Target, graphic: u16) -> bool {
        let item = |definition| match definition {
            Definition::Template(template) => self.items.get(&std::ptr::from_ref(template)),
            _ => None,
        };
        *target == Target::Graphic(Graphic(graphic))
            || self
                .definition(target)
                .and_then(item)
                .is_some_and(|it| it.graphic == graphic)
    }

    fn wear(
        &mut self,
        ResolvedPart {
            part, tint, span, ..
        }: &ResolvedPart<'c>,
        values: &mut Values<'c>,
        fitted: &mut Fitted,
    ) {
        let span = *span;
        // Moongate gives every mobile a backpack.
        if part.target == Target::Graphic(Instance::BACKPACK) {
            return;
        }
        let options = self.options(&part.target);
        let (items, is_exact) = options.repeated();
        let fitting = &mut self.losses.of("mobiles", span);
        if items.is_empty() {
            return fitting.lose("equipment that Moongate cannot make is left out");
        } else if items
            .iter()
            .all(|item| item.graphic == Instance::BACKPACK.0)
        {
            fitting.lose("a backpack of its own is left out; what the first holds is packed");
            return self.unpack(items[0], values, fitted);
        } else if !is_exact || part.chance.is_some() || part.amount.is_some() {
            fitting
                .lose("equipment is always one item, at the nearest odds that a plain list gives");
        }
        let mut hue = *tint;
        for (field, value) in &part.fields {
            match field {
                Field::Hue => hue = hue.or(Some(value)),
                _ => fitting.lose(format!("`{field}` of worn equipment is left out")),
            }
        }
        let hue = match hue {
            Some(Value::MatchHair) => {
                fitting.lose("a hue that matches the hair is rolled by itself");
                values.get(&Field::HairHue).map(|hair| hair.0.clone())
            }
            hue => hue.map(Cow::Borrowed),
        };

        let all_among =
            |graphics: &[u16]| items.iter().all(|item| graphics.contains(&item.graphic));
        for (graphics, style, style_hue) in [
            (&HAIR[..], &Field::HairStyle, &Field::HairHue),
            (&BEARDS, &Field::BeardStyle, &Field::BeardHue),
        ] {
            if all_among(graphics) {
                let styles = one_of_graphics(items.iter().map(|item| item.graphic.into()));
                values.insert(Cow::Borrowed(style), (Cow::Owned(styles), span));
                return values.extend(hue.map(|hue| (Cow::Borrowed(style_hue), (hue, span))));
            }
        }
        let fitted_hue = hue
            .as_ref()
            .and_then(|hue| Key::of(Kind::Mobile, &Field::Hue)?.nearest(hue, self.content));
        if hue.is_some() && fitted_hue.as_ref().is_none_or(|(_, is_exact)| !is_exact) {
            fitting.lose("the hue of equipment becomes the nearest value that Moongate holds");
        }
        let fields = fitted_hue
            .map(|(hue, _)| (Field::Hue, hue))
            .into_iter()
            .collect();
        fitted.equipment.push(Part {
            fields,
            ..Part::new(Slot::Worn, one_of(&items))
        });
    }
}

const HAIR: [u16; 10] = [
    0x203B, 0x203C, 0x203D, 0x2044, 0x2045, 0x2046, 0x2047, 0x2048, 0x2049, 0x204A,
];
const BEARDS: [u16; 7] = [0x203E, 0x203F, 0x2040, 0x2041, 0x204B, 0x204C, 0x204D];

fn one_of(items: &[&Item]) -> Target {
    match items {
        [only] => reference(Kind::Item, &only.id),
        _ => Target::OneOf(
            items
                .iter()
                .map(|item| Weighted {
                    weight: 1,
                    value: reference(Kind::Item, &item.id),
                })
                .collect(),
        ),
    }
}
