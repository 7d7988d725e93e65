//! The few operations that `engine.cs` is written in, as methods of its class `Builtin`.

use std::rc::Rc;

use shardwright_content::{Era, Field, Kind, Offset, Roll, Slot};

use super::overloads::Passed;
use super::{Added, Evaluator};
use crate::script::outline::MemberKind;
use crate::syntax::Operator;
use crate::value::{ObjectId, RandomReal, Value, apply, tenths};

impl Evaluator<'_> {
    /// None if the arguments are not known well enough.
    pub(super) fn builtin(&mut self, name: &str, passed: &[Passed]) -> Option<Value> {
        let arguments: Vec<&Value> = passed.iter().map(|argument| &argument.value).collect();
        let owner = self.frame.this;
        let settings = &self.lookup.program.settings;
        Some(match (name, arguments.as_slice()) {
            ("Since", [Value::Text(era)]) => Value::Flag(settings.era >= era.parse::<Era>().ok()?),
            ("Setting", [Value::Text(key), fallback]) => settings.get(key, fallback),
            ("Between", [min, max]) => min
                .spread_if_few()
                .zip(&max.spread_if_few(), &mut |min, max| {
                    self.between(min, max).unwrap_or(Value::Unknown)
                }),
            ("Math", [Value::Text(function), x, y]) => x.spread_if_few().zip(y, &mut |x, y| {
                calculate(function, x, y).map_or(Value::Unknown, Value::Real)
            }),
            ("Elements", [list]) => self.elements_of(list),
            ("ValuesOf", [Value::Type(name)]) => {
                let class = name.class?;
                let values = self.lookup.enum_values(class)?.iter();
                Value::list(values.map(|value| Value::symbol(class, value)).collect())
            }
            ("NameOf", [value]) => value.map(&mut |leaf| match leaf {
                Value::Symbol(symbol) => Value::Text(symbol.name.clone()),
                Value::Object(object) => Value::Text(self.objects[*object].type_name.clone()),
                _ => Value::Null,
            }),
            ("Get", [Value::Text(group), key]) => {
                let written = self.objects[owner?].property(&field_in_group(group, key)?);
                written.map_or(Value::Null, |written| written.value.or_else(&Value::Null))
            }
            ("Fraction", []) => RandomReal::fraction(self.new_draw()).into(),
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
            ("AddLoot", [pack, amount, is_spawning]) => {
                self.add_pack(owner?, pack, amount, **is_spawning == Value::TRUE)
            }
            ("Drop", [item]) => self.drop_on_corpse(item),
            ("Construct", [Value::Array(lists)]) => self.make_from_lists(&lists.elements),
            ("New", [class, Value::Array(values)]) => {
                let passed = values.elements.iter().cloned().map(Passed::by_position);
                self.make_one_of(class, passed.collect())
            }
            ("Declares", [Value::Text(method)]) => {
                let class = self.objects[owner?].class?;
                let mut methods = self.lookup.inherited(class, MemberKind::Method, method);
                Value::Flag(methods.next().is_some())
            }
            // Only some servers have such a method, and what it does is no line of the template's.
            ("IfDeclared", [Value::Text(method)]) => {
                self.quietly(|evaluator| evaluator.call_by_bare_name(method, &[]));
                Value::Unset
            }
            ("AsInScripts", _) => {
                let constructors = self.lookup.hidden_constructors(self.frame.class);
                let result =
                    self.quietly(|evaluator| evaluator.invoke(&constructors, owner, passed));
                Value::Flag(result.is_some())
            }
            ("EmptyPack", [Value::Object(mobile)]) if self.reached() == Value::TRUE => {
                let parts = &mut self.objects[*mobile].parts;
                parts.retain(|part| part.slot != Slot::Pack);
                Value::Unset
            }
            ("Unread", []) => return None,
            ("Known", [value]) => value.map(&mut |leaf| match leaf {
                Value::Unknown => Value::Null,
                _ => leaf.clone(),
            }),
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
    pub(super) fn add(
        &mut self,
        owner: ObjectId,
        slot: Slot,
        what: &Value,
        amount: Value,
    ) -> Value {
        match self.slot_at_this_moment(owner, slot) {
            Some(slot) => self.add_to_slot(owner, slot, what, amount),
            None => Value::Unset,
        }
    }

    pub(super) fn add_to_slot(
        &mut self,
        owner: ObjectId,
        slot: Slot,
        what: &Value,
        amount: Value,
    ) -> Value {
        let where_reached = self.reached().select(what, &Value::Unset);
        let what = where_reached.map(&mut |leaf| match leaf {
            Value::Unset | Value::Null => Value::Unset,
            _ if self.suits(leaf, &slot) => leaf.clone(),
            _ => Value::Unknown,
        });
        if what.can_be_unknown() || amount.can_be_unknown() {
            self.list_statement();
        }
        let owner = &mut self.objects[owner];
        owner.parts.push(Added {
            slot,
            what,
            amount,
            span: self.blamed,
            is_later: owner.is_constructed,
            moment: self.moment,
        });
        Value::Unset
    }

    /// Loot can be a pack, stock is a list, and any other part is an item.
    fn suits(&self, leaf: &Value, slot: &Slot) -> bool {
        match (slot, leaf) {
            (Slot::Loot, _) if self.is_loot_pack(leaf) => true,
            (Slot::Buys, Value::Type(_)) => true,
            (Slot::Sells, Value::Object(_)) => true,
            (_, Value::Object(object)) => self.objects[*object].kind == Some(Kind::Item),
            _ => false,
        }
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

pub(super) fn dice(count: &Value, sides: &Value) -> Option<Value> {
    let count = count.as_integer()?.try_into().ok()?;
    let sides = sides.as_integer()?.try_into().ok()?;
    Some(Value::Rolled(Rc::new(Roll::dice(count, sides).ok()?)))
}

/// A function of `Math`. Only `Pow` has a use for `y`.
fn calculate(function: &str, x: &Value, y: &Value) -> Option<f64> {
    let x = x.as_real()?;
    Some(match function {
        "Pow" => x.powf(y.as_real()?),
        "Floor" => x.floor(),
        "Ceiling" => x.ceil(),
        "Round" => x.round_ties_even(),
        _ => return None,
    })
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
