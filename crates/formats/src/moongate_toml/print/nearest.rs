//! Which values each key of a template can spell.

use shardwright_content::{
    Content, Definition, Field, FieldType, Kind, Roll, Sex, Value, parse_integer,
};

use crate::moongate_toml::dice;
use crate::moongate_toml::keys::{self, Form, MOST, Notation};

/// The key under which an item or a mobile has a field.
#[derive(Clone, Copy)]
pub struct TemplateKey {
    /// Keys are read in this order. Those of one sub-table share a position.
    pub position: usize,
    form: Form,
}

/// A value that a key can spell.
pub struct Nearest<T = Value> {
    /// The value.
    pub value: T,
    /// Whether it means the same as the one that was asked for.
    pub is_exact: bool,
}

impl TemplateKey {
    /// The key for a field, if templates of this kind have one.
    pub fn of(kind: Kind, field: &Field) -> Option<TemplateKey> {
        let (keys, groups) = keys::of(kind);
        if let Some(position) = keys.iter().position(|key| key.field == *field) {
            let form = keys[position].form;
            return Some(TemplateKey { position, form });
        }
        let (_, name) = field.name();
        let name = name.filter(|name| !name.trim().is_empty())?;
        let index = groups.iter().position(|group| {
            (group.field)(name.into()) == *field
                && (group.keys().is_empty() || group.keys().contains(&name))
        })?;
        Some(TemplateKey {
            position: keys.len() + index,
            form: groups[index].form,
        })
    }

    /// The value nearest to `value` that this key can spell; none if it has nothing like it.
    pub fn nearest(self, value: &Value, content: &Content) -> Option<Nearest> {
        let options: Vec<Value> = match value {
            Value::Draw(list) => match content.follow(list).ok()? {
                Definition::Values(list) => list
                    .values
                    .iter()
                    .map(|listed| listed.value.clone())
                    .collect(),
                _ => return None,
            },
            Value::Choice(_) | Value::Number(Roll::Choice(_)) => value.alternatives(),
            _ => return nearest_plain(value, self.form),
        };
        if let Some(all) = all_options(&options, self.form) {
            return Some(all.exact_if(is_even(value)));
        }
        let first = options
            .iter()
            .find_map(|option| nearest_plain(option, self.form))?;
        Some(first.exact_if(options.len() == 1))
    }
}

impl<T> Nearest<T> {
    fn exact(value: T) -> Nearest<T> {
        Nearest {
            value,
            is_exact: true,
        }
    }

    fn exact_if(self, condition: bool) -> Nearest<T> {
        Nearest {
            is_exact: self.is_exact && condition,
            ..self
        }
    }
}

/// One value that is any of some options, evenly, if a form has such a value.
fn all_options(options: &[Value], form: Form) -> Option<Nearest> {
    if form.notation == Notation::Gender {
        let has_both = options.contains(&Sex::Male.into()) && options.contains(&Sex::Female.into());
        return has_both.then(|| Nearest::exact(Sex::random()).exact_if(options.len() == 2));
    }
    let mut numbers: Vec<i64> = options
        .iter()
        .map(Value::as_integer)
        .collect::<Option<_>>()?;
    match form.notation {
        Notation::OneOf => {
            let choice = Value::one_of(numbers.into_iter().map(Value::number));
            form.accepts.admits(&choice).then(|| Nearest::exact(choice))
        }
        Notation::Range | Notation::Dice => {
            numbers.sort_unstable();
            if numbers
                .windows(2)
                .any(|pair| pair[0].checked_add(1) != Some(pair[1]))
            {
                return None;
            }
            nearest_plain(
                &Roll::range(*numbers.first()?, *numbers.last()?).into(),
                form,
            )
        }
        _ => None,
    }
}

fn is_even(value: &Value) -> bool {
    match value {
        Value::Choice(options) => options
            .iter()
            .all(|option| option.weight == options[0].weight),
        Value::Number(Roll::Choice(options)) => options
            .iter()
            .all(|option| option.weight == options[0].weight),
        _ => true,
    }
}

/// For a value that is no choice.
fn nearest_plain(value: &Value, form: Form) -> Option<Nearest> {
    match value {
        Value::Text(text) => match form.accepts {
            FieldType::Text => Some(Nearest::exact(value.clone())),
            FieldType::Script if is_identifier(text) => Some(Nearest::exact(value.clone())),
            FieldType::Word(_) => Some(Nearest::exact(Value::text(form.accepts.word(text)?))),
            _ if form.is_integer() => nearest_plain(&Value::number(parse_integer(text)?), form),
            _ => None,
        },
        Value::Flag(flag) => match form.accepts {
            FieldType::Flag => Some(Nearest::exact(value.clone())),
            FieldType::Text => Some(Nearest::exact(Value::text(flag.to_string()))),
            _ => None,
        },
        Value::Decimal(number) => nearest_to_decimal(*number, form),
        Value::Number(roll) => {
            let (least, _) = roll.bounds();
            let of_least = match form.accepts {
                FieldType::Text => Nearest::exact(Value::text(least.to_string())),
                FieldType::Decimal => nearest_to_decimal(least as f64, form)?,
                _ => {
                    let Nearest { value, is_exact } = nearest_roll(roll, form)?;
                    return Some(Nearest {
                        value: value.into(),
                        is_exact,
                    });
                }
            };
            Some(of_least.exact_if(roll.fixed().is_some()))
        }
        _ => None,
    }
}

fn nearest_to_decimal(number: f64, form: Form) -> Option<Nearest> {
    // `abs` turns -0 into 0.
    let stones = match form.accepts {
        FieldType::Text => return Some(Nearest::exact(Value::text(number.to_string()))),
        _ if !(0.0..=MOST as f64).contains(&number) => return None,
        _ if form.is_integer() => {
            let rounded = nearest_plain(&Value::number(number.round() as i64), form)?;
            return Some(rounded.exact_if(number.fract() == 0.0));
        }
        FieldType::Decimal if form.notation == Notation::Plain => {
            (number.abs() * 100.0).round() / 100.0
        }
        FieldType::Decimal => number.abs().ceil(),
        _ => return None,
    };
    Some(Nearest {
        value: Value::Decimal(stones),
        is_exact: stones == number,
    })
}

fn nearest_roll(roll: &Roll, form: Form) -> Option<Nearest<Roll>> {
    let (min, max) = form.limits()?;
    let (least, most) = roll.bounds();
    let range = Roll::range(least, most);
    let is_fixed = least == most;
    let (value, is_exact) = match form.notation {
        Notation::Plain if (min..=max).contains(&most) => (Roll::Fixed(most), is_fixed),
        Notation::OneOf if (min..=max).contains(&least) => (Roll::Fixed(least), is_fixed),
        Notation::Range if min <= least && most <= max => (range, is_even_range(roll)),
        Notation::Dice => match as_dice(roll) {
            Some(dice) if min <= least && most <= max => (dice, true),
            _ => (
                Roll::range(least.clamp(min, max), most.clamp(min, max)),
                false,
            ),
        },
        Notation::Points => {
            let as_dice = Form {
                notation: Notation::Dice,
                ..form
            };
            let points = nearest_roll(&dice::in_points(roll), as_dice)?;
            let tenths = dice::in_tenths(points.value);
            let is_exact = tenths == *roll || (tenths == range && is_even_range(roll));
            (tenths, is_exact)
        }
        _ => return None,
    };
    Some(Nearest { value, is_exact })
}

/// What a roll is read as once it is written as dice; none if it cannot be.
fn as_dice(roll: &Roll) -> Option<Roll> {
    match roll {
        Roll::Fixed(_) => Some(roll.clone()),
        _ => dice::parse(&dice::text(roll)?),
    }
}

/// Whether a roll gives each number between its bounds equally often.
fn is_even_range(roll: &Roll) -> bool {
    let (least, most) = roll.bounds();
    least == most || as_dice(roll) == Some(Roll::range(least, most))
}

fn is_identifier(name: &str) -> bool {
    let mut bytes = name.bytes();
    name.starts_with(|first: char| first.is_ascii_lowercase() || first == '_')
        && bytes.all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
}
