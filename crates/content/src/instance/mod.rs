//! One rolled item or mobile, with all that comes with it.

mod draft;
mod maker;
mod picks;
mod values;

use crate::{Field, Graphic, Kind, Layer, Part, Slot, Template, Text, Value};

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
    /// Whether the roll was stopped at [`limits::COUNT`](crate::limits::COUNT) objects, or at a
    /// thousand dice for each.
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

    /// The layer that it is worn on, if it has one of its own.
    pub fn layer(&self) -> Option<Layer> {
        Layer::of(self.get(&Field::Layer)?)
    }

    /// Gives worn items without a layer the one that the client's tile data has for their graphic.
    /// Those that are not wearable, or whose layer is taken, go into the pack.
    pub fn dress(&mut self, layer_of: &impl Fn(Graphic) -> Option<u8>) {
        let mut taken: Vec<Layer> = Vec::new();
        for (slot, part) in &mut self.parts {
            part.dress(layer_of);
            if *slot != Slot::Worn {
                continue;
            }
            if let Some(own) = part.layer() {
                if !taken.contains(&own) {
                    taken.push(own);
                }
            } else if let Some(graphic) = part.look().map(Graphic) {
                match layer_of(graphic).and_then(|number| Layer::numbered(number.into())) {
                    Some(layer) if !taken.contains(&layer) => {
                        part.set(Field::Layer, layer.into());
                        taken.push(layer);
                    }
                    _ => *slot = Slot::Pack,
                }
            }
        }
        self.stow();
    }

    /// Moves what belongs in the pack into the worn backpack or, without one, inside the instance
    /// itself.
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
        self.look().map(Graphic) == Some(Instance::BACKPACK)
            || self.layer() == Some(Layer::Backpack)
    }

    fn is_hair(&self) -> bool {
        is_hair(self.look().map(Graphic), self.layer())
    }

    fn hair_hue(&self) -> Option<&Value> {
        match self.parts.iter().find(|(_, part)| part.is_hair()) {
            Some((_, hair)) => hair.get(&Field::Hue),
            None => self.get(&Field::HairHue),
        }
    }
}

/// Whether an item is hair or a beard. Without client files a layer is often unknown, so the
/// classic styles are known by graphic.
fn is_hair(graphic: Option<Graphic>, layer: Option<Layer>) -> bool {
    matches!(graphic, Some(Graphic(0x203B..=0x2041 | 0x2044..=0x204D)))
        || matches!(layer, Some(Layer::Hair | Layer::FacialHair))
}

/// Whether something that is worn is left on its wearer's corpse. Hair and mounts are not.
pub fn is_left_on_corpse(graphic: Option<Graphic>, layer: Option<Layer>) -> bool {
    !is_hair(graphic, layer) && layer != Some(Layer::Mount)
}
