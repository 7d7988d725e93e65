//! The few operations that `engine.cs` is written in.

use std::rc::Rc;

use shardwright_content::{Era, Field, Kind, Offset, Roll, Slot};

use super::{Added, Evaluator, Passed};
use crate::operators::{apply, tenths};
use crate::source::syntax::Operator;
use crate::value::Value;

impl Evaluator<'_> {
    pub(super) fn builtin(&mut self, name: &str, passed: &[Passed]) -> Option<Value> {
        let arguments: Vec<&Value> = passed.iter().map(|argument| &argument.value).collect();
        Some(match (name, arguments.as_slice()) {
            ("Since", [Value::Text(era)]) => Value::Flag(self.era >= era.parse::<Era>().ok()?),
            ("Between", [min, max]) => min.zip(max, &mut |min, max| {
                self.between(min, max).unwrap_or(Value::Unknown)
            }),
            ("Fraction", []) => Value::Fraction(self.draw()),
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
            ("Set", [Value::Text(group), key, value]) => self.for_each_case(key, |it, key| {
                match (keyed_field(group, key), it.frame.this) {
                    (Some(field), Some(this)) => it.store(this, field, value),
                    _ => it.not_understood(),
                }
                Value::Unset
            }),
            ("Add", [Value::Text(slot), what, details @ ..]) => {
                let amount = details
                    .first()
                    .filter(|_| slot == "loot")
                    .map_or(Value::Null, |&amount| amount.clone());
                self.add(slot_named(slot, details)?, what, amount)?
            }
            ("TintComponents", [hue]) => self.tint_components(hue)?,
            _ => return None,
        })
    }

    fn between(&mut self, min: &Value, max: &Value) -> Option<Value> {
        let (&Value::Integer(min), &Value::Integer(max)) = (min, max) else {
            return None;
        };
        let count = u32::try_from(max.checked_sub(min)?.checked_add(1)?.max(1)).ok()?;
        Some(Value::drawn(self.draw(), 0..count, min))
    }

    fn add(&mut self, slot: Slot, what: &Value, amount: Value) -> Option<Value> {
        let owner = self.frame.this?;
        let what = self
            .reached()
            .select(what, &Value::Unset)
            .map(&mut |leaf| match *leaf {
                Value::Unset | Value::Null => Value::Unset,
                Value::Symbol(_) if slot == Slot::Loot => leaf.clone(),
                Value::Object(_) if slot == Slot::Sells => leaf.clone(),
                Value::Object(object)
                    if slot != Slot::Loot && self.objects[object].kind == Some(Kind::Item) =>
                {
                    leaf.clone()
                }
                _ => Value::Unknown,
            });
        if what.can_be_unknown() || amount.can_be_unknown() {
            self.not_understood();
        }
        let (site, owner) = (self.site, &mut self.objects[owner]);
        owner.parts.push(Added {
            slot,
            what,
            amount,
            site,
            is_later: owner.is_constructed,
        });
        Some(Value::Unset)
    }

    /// Takes `list.Add(new SBBaker())` as a vendor's stock list. False for any other call.
    pub(super) fn add_stock(&mut self, method: &str, passed: &[Passed]) -> bool {
        let is_stock = |leaf: &Value| {
            let &Value::Object(object) = leaf else {
                return false;
            };
            let bases = self.objects[object]
                .class
                .into_iter()
                .flat_map(|class| self.program.chain(class));
            let mut bases = bases.filter_map(|class| self.program.class(class).base_name);
            self.objects[object].type_name.starts_with("SB")
                || bases.any(|(name, _)| name == "SBInfo")
        };
        let (Some(vendor), "Add", [list]) = (self.frame.this, method, passed) else {
            return false;
        };
        if !list.value.can_be(&is_stock) {
            return false;
        }
        // A constructor may call `InitSBInfo` itself, before the engine does.
        let is_again = |known: &Added| known.slot == Slot::Sells && known.site == self.site;
        if !self.objects[vendor].parts.iter().any(is_again) {
            self.add(Slot::Sells, &list.value, Value::Null);
            self.unconditionally(|it| it.store(vendor, Field::Vendor, &Value::TRUE));
        }
        true
    }

    fn tint_components(&mut self, hue: &Value) -> Option<Value> {
        let parts = self.objects[self.frame.this?]
            .parts
            .iter()
            .filter(|it| matches!(it.slot, Slot::Component(_)));
        let components: Vec<Value> = parts.flat_map(|part| part.what.leaves()).cloned().collect();
        for component in components {
            if let (Value::Object(component), false) = (component, self.is_exhausted()) {
                self.construct(component);
                self.store(component, Field::Hue, hue);
            }
        }
        Some(Value::Unset)
    }
}

fn dice(count: &Value, sides: &Value) -> Option<Value> {
    let (&Value::Integer(count), &Value::Integer(sides)) = (count, sides) else {
        return None;
    };
    Some(Value::Rolled(Rc::new(
        Roll::dice(count.try_into().ok()?, sides.try_into().ok()?).ok()?,
    )))
}

/// `String.Format`, for holes that are a bare number.
fn fill_in(format: &str, values: &[Value]) -> Option<Value> {
    let mut pieces = format.split('{');
    let start = Value::Text(pieces.next()?.into());
    pieces.try_fold(start, |filled, piece| {
        let (position, after) = piece.split_once('}')?;
        let filled = apply(
            Operator::Add,
            &filled,
            values.get(position.parse::<usize>().ok()?)?,
        );
        Some(apply(Operator::Add, &filled, &Value::Text(after.into())))
    })
}

fn keyed_field(group: &str, key: &Value) -> Option<Field> {
    match key {
        Value::Symbol(skill) if group == "skills" => Field::skill(&skill.name),
        Value::Symbol(symbol) => Field::named(&format!("{group}.{}", symbol.name.to_lowercase())),
        Value::Text(key) => Field::named(&format!("{group}.{key}")),
        _ => None,
    }
}

fn slot_named(name: &str, details: &[&Value]) -> Option<Slot> {
    Some(match (name, details) {
        ("worn", _) => Slot::Worn,
        ("pack", _) => Slot::Pack,
        ("inside", _) => Slot::Inside,
        ("loot", _) => Slot::Loot,
        ("component", &[&Value::Integer(x), &Value::Integer(y), &Value::Integer(z)]) => {
            Slot::Component(Offset::new(
                x.try_into().ok()?,
                y.try_into().ok()?,
                z.try_into().ok()?,
            ))
        }
        _ => return None,
    })
}
