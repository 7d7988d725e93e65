//! One rolled item or mobile, with all that comes with it.

mod maker;

use crate::{Field, Graphic, Kind, Part, Slot, Template, Text, Value};

/// An item or a mobile, with every choice made.
#[derive(Debug, Clone, PartialEq)]
pub struct Instance<'a> {
    /// [`Kind::Item`] or [`Kind::Mobile`].
    pub kind: Kind,
    /// Its template; none for a bare graphic.
    pub template: Option<&'a Template>,
    /// Its fields, in the order in which they were first set.
    pub fields: Vec<(Field, Value)>,
    /// What it wears, holds, leads or consists of. No slot here is deferred or [`Slot::In`].
    pub parts: Vec<(Slot, Instance<'a>)>,
    /// Its shop lists, and the loot to roll when it dies.
    pub deferred: Vec<&'a Part>,
}

/// What one roll made.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Made<'a> {
    /// The objects: none for a blank, one for a template, any number for a table.
    pub instances: Vec<Instance<'a>>,
    /// Whether the roll was stopped at [`limits::COUNT`](crate::limits::COUNT) objects, or at a thousand dice for each.
    pub past_limit: bool,
}

impl<'a> Instance<'a> {
    /// The graphic of a backpack.
    pub const BACKPACK: Graphic = Graphic(0x0E75);
    /// The graphic of gold coins.
    pub const GOLD: Graphic = Graphic(0x0EED);

    /// A plain item.
    pub fn of_graphic(graphic: Graphic) -> Instance<'a> {
        let fields = vec![(Field::Graphic, Value::number(graphic))];
        Instance {
            kind: Kind::Item,
            template: None,
            fields,
            parts: Vec::new(),
            deferred: Vec::new(),
        }
    }

    /// A field's value.
    pub fn get(&self, field: &Field) -> Option<&Value> {
        self.fields
            .iter()
            .find(|(known, _)| known == field)
            .map(|(_, value)| value)
    }

    /// A field that is an integer.
    pub fn integer(&self, field: &Field) -> Option<i64> {
        self.get(field)?.as_integer()
    }

    /// A field that is a text.
    pub fn text(&self, field: &Field) -> Option<&Text> {
        self.get(field)?.as_text()
    }

    /// Sets a field.
    pub fn set(&mut self, field: Field, value: Value) {
        match self.fields.iter_mut().find(|(known, _)| *known == field) {
            Some((_, known)) => *known = value,
            None => self.fields.push((field, value)),
        }
    }

    /// An item's graphic or a mobile's body.
    pub fn look(&self) -> Option<u16> {
        let field = if self.kind == Kind::Mobile {
            Field::Body
        } else {
            Field::Graphic
        };
        u16::try_from(self.integer(&field)?).ok()
    }

    /// Gives worn items without a layer the one that the client's tile data has for their graphic. Those that
    /// are not wearable, or whose layer is taken, go into the pack.
    pub fn dress(&mut self, layer_of: &impl Fn(Graphic) -> Option<u8>) {
        let mut taken: Vec<Text> = Vec::new();
        for (slot, part) in &mut self.parts {
            part.dress(layer_of);
            if *slot != Slot::Worn {
                continue;
            }
            let from_client =
                || Field::layer_name(layer_of(Graphic(part.look()?))?.into()).map(Text::new_static);
            match part.text(&Field::Layer).cloned().or_else(from_client) {
                Some(layer) if !taken.contains(&layer) => {
                    part.set(Field::Layer, Value::Text(layer.clone()));
                    taken.push(layer);
                }
                _ if part.look().is_some() && part.get(&Field::Layer).is_none() => {
                    *slot = Slot::Pack
                }
                _ => {}
            }
        }
        self.stow();
    }

    /// Moves what belongs in the pack into the worn backpack or, without one, inside the instance itself.
    fn stow(&mut self) {
        if !self.parts.iter().any(|(slot, _)| *slot == Slot::Pack) {
            return;
        }
        let packed: Vec<_> = self
            .parts
            .extract_if(.., |(slot, _)| *slot == Slot::Pack)
            .collect();
        let backpack = self
            .parts
            .iter()
            .position(|(slot, part)| *slot == Slot::Worn && part.is_backpack());
        let holder = match backpack {
            Some(index) => &mut self.parts[index].1,
            None => self,
        };
        holder
            .parts
            .extend(packed.into_iter().map(|(_, part)| (Slot::Inside, part)));
    }

    fn is_backpack(&self) -> bool {
        self.look() == Some(Instance::BACKPACK.0)
            || self
                .text(&Field::Layer)
                .is_some_and(|layer| layer == "backpack")
    }

    fn is_hair(&self) -> bool {
        matches!(self.look(), Some(8251..=8257 | 8260..=8269))
            || self
                .text(&Field::Layer)
                .is_some_and(|layer| layer == "hair" || layer == "facial_hair")
    }

    fn hair_hue(&self) -> Option<&Value> {
        let hair = self.parts.iter().find(|(_, part)| part.is_hair());
        hair.map_or_else(
            || self.get(&Field::HairHue),
            |(_, hair)| hair.get(&Field::Hue),
        )
    }
}
