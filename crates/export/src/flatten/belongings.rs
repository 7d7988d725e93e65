//! A template's parts: equipment, hair, gold and loot.

use std::borrow::Cow;

use shardwright_content::{
    Field, Graphic, Instance, Kind, ResolvedPart, Slot, Target, Value, Weighted,
};

use super::lots::alternatives;
use super::odds::Options;
use super::templates::Worn;
use super::{Catalog, FlatTemplate, Item, Setting, reference};
use crate::aspect::Aspect;

/// Equipment is always worn. What fewer mobiles than this wear is carried instead, at its odds.
const LEAST_WORN_SHARE: f64 = 0.499;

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
        for group in alternatives(parts) {
            let (opaque, group): (Vec<_>, Vec<_>) = group
                .into_iter()
                .partition(|resolved| matches!(resolved.part.target, Target::Opaque(_)));
            for resolved in opaque {
                let what = "a part that only the source's server can make is left out";
                self.fitting(flat.source, resolved.span)
                    .lose(Aspect::Parts, what);
            }
            match group.first().map(|first| &first.part.slot) {
                None => {}
                Some(Slot::Worn) if is_mobile => self.wear(&group, flat),
                // A vendor has one shop, with all that it may trade.
                Some(Slot::Sells | Slot::Buys) if is_mobile => stock.extend(group),
                Some(Slot::Worn | Slot::Pack | Slot::Inside | Slot::In(_) | Slot::Loot) => {
                    self.pack(&group, flat);
                }
                Some(slot) => {
                    for resolved in &group {
                        let what = format!("a part in the slot `{}` is left out", slot.name());
                        self.fitting(flat.source, resolved.span)
                            .lose(Aspect::Parts, what);
                    }
                }
            }
        }
        flat.shop = self.open_shop(flat, &stock);
    }

    /// Takes parts of which a mobile has at most one.
    fn wear(&mut self, group: &[&ResolvedPart<'c>], flat: &mut FlatTemplate<'c>) {
        let resolved = group[0];
        let span = resolved.span;
        // The server gives every mobile a backpack.
        if group.len() == 1 && resolved.part.target == Target::Graphic(Instance::BACKPACK) {
            return;
        }
        let mut options = Options::default();
        for ResolvedPart { part, share, .. } in group {
            let share = share * part.chance.unwrap_or(1.0).min(1.0);
            if share > 0.0 {
                self.add_options(&part.target, share, 0, &mut options);
            }
        }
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
        const MOVED: &[Aspect] = &[Aspect::Equipment, Aspect::Loot];
        let items = &options.items;
        if items.iter().all(|item| item.graphic == Instance::BACKPACK) {
            let what = "a mobile's own backpack is left out; what it holds goes into the usual one";
            fitting.adapt(MOVED, what);
            if items.iter().any(|item| item.is_filled) {
                self.pack(group, flat);
            }
            return;
        }
        let is_hair = items.iter().any(|item| hair_field(item.graphic).is_some());
        if options.total_share() < LEAST_WORN_SHARE && !is_hair {
            fitting.lose_all(
                MOVED,
                "what fewer than half of them wear is carried instead",
            );
            return self.pack(group, flat);
        }
        let is_uniform = group
            .iter()
            .all(|other| other.part.amount.is_none() && other.part.fields == resolved.part.fields);
        if !list.is_exact || !is_uniform || options.total_share() < 0.999 {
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
