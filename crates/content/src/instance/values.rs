//! Rolling the values of an instance's fields.

use super::Instance;
use super::draft::{DraftField, DraftValue};
use crate::{Content, Definition, Field, ListedValue, Reference, Rng, Sex, Text, Value};

/// When a field is rolled. Some values read others, which have to be there first.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    First,
    /// A name is drawn by the sex, and a choice can hold such a draw.
    AfterSex,
    /// A copy can be of any other field.
    Last,
}

impl Turn {
    fn of(drafted: &DraftField) -> Turn {
        match drafted.value {
            DraftValue::Set(Value::Same(_)) => Turn::Last,
            DraftValue::Set(Value::Draw(_) | Value::MatchHair | Value::Choice(_))
                if *drafted.field != Field::Sex =>
            {
                Turn::AfterSex
            }
            _ => Turn::First,
        }
    }
}

/// What values are rolled with.
pub(super) struct Roller<'r> {
    pub content: &'r Content,
    pub rng: &'r mut Rng,
}

impl Roller<'_> {
    /// Gives an instance the fields of its draft.
    pub fn roll_fields(&mut self, fields: &[DraftField], instance: &mut Instance) {
        for turn in [Turn::First, Turn::AfterSex, Turn::Last] {
            for drafted in fields.iter().filter(|drafted| Turn::of(drafted) == turn) {
                if let Some(value) = self.roll_field(drafted, instance) {
                    instance.fields.push((drafted.field.clone(), value));
                }
            }
        }
    }

    fn roll_field(&mut self, drafted: &DraftField, owner: &Instance) -> Option<Value> {
        match &drafted.value {
            // These dice are thrown for each blow, so the instance keeps them as they are.
            &DraftValue::Set(dice @ Value::Number(_)) if *drafted.field == Field::Damage => {
                Some(dice.clone())
            }
            DraftValue::Set(value) => self.roll(value, owner),
            DraftValue::Appended(earlier, appended) => {
                let values = earlier.iter().chain(appended.iter().copied());
                Some(self.roll_each(values, owner))
            }
        }
    }

    /// What a value turns out to be for `owner`; none if it leaves its field unset.
    pub fn roll(&mut self, value: &Value, owner: &Instance) -> Option<Value> {
        match value {
            Value::Number(roll) => Some(Value::number(roll.roll(self.rng))),
            Value::Decimal(_) | Value::Text(_) | Value::Flag(_) => Some(value.clone()),
            Value::List(values) => Some(self.roll_each(values.iter(), owner)),
            Value::Choice(options) => {
                let option = self.rng.weighted(options)?;
                self.roll(option, owner)
            }
            Value::Draw(list) => self.draw(list, owner),
            Value::Same(field) => owner.get(field).cloned(),
            Value::MatchHair => {
                self.rng.effort += owner.parts.len() as u64;
                owner.hair_hue().cloned()
            }
            Value::Client | Value::Unset => None,
        }
    }

    fn roll_each<'v>(
        &mut self,
        values: impl Iterator<Item = &'v Value>,
        owner: &Instance,
    ) -> Value {
        Value::List(values.filter_map(|value| self.roll(value, owner)).collect())
    }

    /// A name or a hue from a list, among those for the owner's sex.
    fn draw(&mut self, list: &Reference, owner: &Instance) -> Option<Value> {
        /// Lists of names are long, and a few blind draws nearly always find one that fits.
        const BLIND_DRAWS: usize = 8;

        let Ok(Definition::Values(list)) = self.content.follow(list) else {
            return None;
        };
        let sex = owner
            .text(&Field::Sex)
            .map_or(Sex::Other.name(), Text::as_str);
        let fits = |listed: &&ListedValue| listed.sex.as_ref().is_none_or(|only| only == sex);
        let drawn = (0..BLIND_DRAWS)
            .find_map(|_| self.rng.one_of(&list.values).filter(fits))
            .or_else(|| self.rng.pick(list.values.iter().filter(fits), |_| 1))?;
        match &drawn.value {
            Value::Number(roll) => Some(Value::number(roll.roll(self.rng))),
            Value::Text(text) => Some(Value::Text(text.clone())),
            _ => None,
        }
    }
}
