//! The few operations that `engine.cs` is written in, as methods of its class `Builtin`.

use std::rc::Rc;

use shardwright_content::{Era, Field, Kind, Offset, Roll, Slot};

use super::overloads::Passed;
use super::{Added, Evaluator};
use crate::syntax::Operator;
use crate::value::{ObjectId, Value, apply, tenths};

impl Evaluator<'_> {
    /// None if the arguments are not known well enough.
    pub(super) fn builtin(&mut self, name: &str, passed: &[Passed]) -> Option<Value> {
        let arguments: Vec<&Value> = passed.iter().map(|argument| &argument.value).collect();
        let owner = self.frame.this;
        Some(match (name, arguments.as_slice()) {
            ("Since", [Value::Text(era)]) => Value::Flag(self.era >= era.parse::<Era>().ok()?),
            ("Between", [min, max]) => min.zip(max, &mut |min, max| {
                self.between(min, max).unwrap_or(Value::Unknown)
            }),
            ("Fraction", []) => Value::Fraction(self.new_draw()),
            ("Dice", [count, sides]) => count.zip(sides, &mut |count, sides| {
                dice(count, sides).unwrap_or(Value::Unknown)
            }),
            ("NameFrom", [list]) => list.map(&mut |list| match list {
                Value::Text(list) => Value::NameFrom(list.clone()),
                _ => Value::Unknown,
            }),
            ("Format", [Value::Text(format), Value::Array(values)]) => {
                fill_in(format, &values.elements)?
            }
            ("FromClient", []) => Value::FromClient,
            ("Tenths", [points]) => tenths(points),
            ("Set", [Value::Text(group), keys, value]) => self.set(owner?, group, keys, value),
            ("Add", [Value::Text(slot), item]) => {
                self.add(owner?, slot_named(slot)?, item, Value::Null)
            }
            ("AddLoot", [pack, amount]) => self.add(owner?, Slot::Loot, pack, Value::clone(amount)),
            ("AddComponent", [item, x, y, z]) => {
                self.add(owner?, Slot::Component(offset(x, y, z)?), item, Value::Null)
            }
            ("TintComponents", [hue]) => self.tint_components(owner?, hue),
            _ => return None,
        })
    }

    /// A new draw from `min` to `max`, both included.
    fn between(&mut self, min: &Value, max: &Value) -> Option<Value> {
        let min = min.as_integer()?;
        let count = max.as_integer()?.checked_sub(min)?.checked_add(1)?;
        let count = u32::try_from(count.max(1)).ok()?;
        Some(Value::drawn(self.new_draw(), 0..count, min))
    }

    /// Sets a field of a group, such as one of the `skills`.
    fn set(&mut self, owner: ObjectId, group: &str, keys: &Value, value: &Value) -> Value {
        self.for_each_leaf(keys, |evaluator, key| {
            match field_in_group(group, key) {
                Some(field) => evaluator.store(owner, field, value),
                None => evaluator.note_not_understood(),
            }
            Value::Unset
        })
    }

    /// Gives an object a part, where the current statement is reached.
    fn add(&mut self, owner: ObjectId, slot: Slot, what: &Value, amount: Value) -> Value {
        let where_reached = self.reached().select(what, &Value::Unset);
        let what = where_reached.map(&mut |leaf| match leaf {
            Value::Unset | Value::Null => Value::Unset,
            _ if self.suits(leaf, &slot) => leaf.clone(),
            _ => Value::Unknown,
        });
        if what.can_be_unknown() || amount.can_be_unknown() {
            self.note_not_understood();
        }
        let owner = &mut self.objects[owner];
        owner.parts.push(Added {
            slot,
            what,
            amount,
            span: self.blamed,
            is_later: owner.is_constructed,
        });
        Value::Unset
    }

    /// Loot is the name of a pack, stock is a list, and any other part is an item.
    fn suits(&self, leaf: &Value, slot: &Slot) -> bool {
        match (slot, leaf) {
            (Slot::Loot, _) => matches!(leaf, Value::Symbol(_)),
            (Slot::Sells, Value::Object(_)) => true,
            (_, Value::Object(object)) => self.objects[*object].kind == Some(Kind::Item),
            _ => false,
        }
    }

    /// Takes `list.Add(new SBBaker())` as a vendor's stock list. False for any other call.
    pub(super) fn add_stock(&mut self, method: &str, passed: &[Passed]) -> bool {
        let (Some(vendor), "Add", [list]) = (self.frame.this, method, passed) else {
            return false;
        };
        if !list.value.can_be(&|leaf| self.is_stock_list(leaf)) {
            return false;
        }
        // A constructor may call `InitSBInfo` itself, before the engine does.
        let is_the_same = |known: &Added| known.slot == Slot::Sells && known.span == self.blamed;
        if !self.objects[vendor].parts.iter().any(is_the_same) {
            self.add(vendor, Slot::Sells, &list.value, Value::Null);
            self.unconditionally(|evaluator| evaluator.store(vendor, Field::Vendor, &Value::TRUE));
        }
        true
    }

    /// It goes by names, as `SBInfo` and the list's own class may both be in no source.
    fn is_stock_list(&self, leaf: &Value) -> bool {
        let Some(object) = leaf.as_object().map(|object| &self.objects[object]) else {
            return false;
        };
        let chain = object
            .class
            .into_iter()
            .flat_map(|id| self.lookup.chain(id));
        let mut bases = chain.filter_map(|id| self.lookup.class(id).base_name());
        object.type_name.starts_with("SB") || bases.any(|name| name == "SBInfo")
    }

    fn tint_components(&mut self, addon: ObjectId, hue: &Value) -> Value {
        let components: Vec<ObjectId> = self.objects[addon]
            .parts
            .iter()
            .filter(|part| matches!(part.slot, Slot::Component(_)))
            .flat_map(|part| part.what.leaves())
            .filter_map(Value::as_object)
            .collect();
        for component in components {
            if self.is_exhausted() {
                break;
            }
            self.construct(component);
            self.store(component, Field::Hue, hue);
        }
        Value::Unset
    }
}

fn dice(count: &Value, sides: &Value) -> Option<Value> {
    let count = count.as_integer()?.try_into().ok()?;
    let sides = sides.as_integer()?.try_into().ok()?;
    Some(Value::Rolled(Rc::new(Roll::dice(count, sides).ok()?)))
}

/// `String.Format`, for holes that are a bare number.
fn fill_in(format: &str, values: &[Value]) -> Option<Value> {
    let mut pieces = format.split('{');
    let mut filled = Value::Text(pieces.next()?.into());
    for piece in pieces {
        let (position, after) = piece.split_once('}')?;
        let value = values.get(position.parse::<usize>().ok()?)?;
        filled = apply(Operator::Add, &filled, value);
        filled = apply(Operator::Add, &filled, &Value::Text(after.into()));
    }
    Some(filled)
}

fn field_in_group(group: &str, key: &Value) -> Option<Field> {
    match key {
        Value::Symbol(skill) if group == "skills" => Field::skill(&skill.name),
        Value::Symbol(symbol) => Field::named(&format!("{group}.{}", symbol.name.to_lowercase())),
        Value::Text(key) => Field::named(&format!("{group}.{key}")),
        _ => None,
    }
}

fn slot_named(name: &str) -> Option<Slot> {
    match name {
        "worn" => Some(Slot::Worn),
        "pack" => Some(Slot::Pack),
        "inside" => Some(Slot::Inside),
        _ => None,
    }
}

/// None unless all three are plain numbers.
pub fn offset(x: &Value, y: &Value, z: &Value) -> Option<Offset> {
    Some(Offset::new(
        x.as_integer()?.try_into().ok()?,
        y.as_integer()?.try_into().ok()?,
        z.as_integer()?.try_into().ok()?,
    ))
}
