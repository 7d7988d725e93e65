//! The values of fields, as the values of tags.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use shardwright_content::{Field, Format, Resolved, Roll, Span, Text, Value};
use shardwright_formats::print::uox3::{self};

use super::Drafter;
use crate::aspect::Aspect;
use crate::flatten::{Setting, Values, own_values};

/// The server keeps most numbers in 16 bits, with a sign.
pub(super) const SIGNED: RangeInclusive<i64> = -32_768..=32_767;
pub(super) const COUNTS: RangeInclusive<i64> = 0..=32_767;
pub(super) const POSITIVE: RangeInclusive<i64> = 1..=32_767;

pub(super) const NEAREST: &str = "becomes the nearest value that the server holds";

/// The fields that have found no line yet.
#[derive(Default)]
pub(super) struct Sheet {
    pub values: Values<'static>,
    /// The fields that repeat the roll of another, each with that other.
    pub copies: BTreeMap<Field, Field>,
}

impl Sheet {
    pub fn of(resolved: &Resolved) -> Sheet {
        let mut sheet = Sheet::default();
        for (field, Setting { value, span }) in own_values(resolved) {
            sheet
                .values
                .insert(field, Setting::new(value.into_owned(), span));
        }
        for own in &resolved.fields {
            if let Value::Same(other) = &*own.value {
                sheet.copies.insert(own.field.clone(), Field::clone(other));
            }
        }
        sheet
    }

    pub fn get(&self, field: &Field) -> Option<&Value> {
        self.values.get(field).map(|setting| &*setting.value)
    }

    /// Takes a field, if `convert` makes something of its value.
    pub fn take<T>(
        &mut self,
        field: &Field,
        convert: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        let converted = convert(self.get(field)?)?;
        self.values.remove(field);
        Some(converted)
    }

    pub fn take_flag(&mut self, field: &Field) -> Option<bool> {
        self.take(field, |value| match value {
            Value::Flag(flag) => Some(*flag),
            _ => None,
        })
    }

    pub fn take_text(&mut self, field: &Field) -> Option<Text> {
        self.take(field, |value| value.as_text().cloned())
    }

    /// Gives a field the value of another, unless it has one.
    pub fn fall_back(&mut self, field: Field, other: &Field) {
        if !self.values.contains_key(&field)
            && let Some(setting) = self.values.remove(other)
        {
            self.values.insert(field, setting);
        }
    }
}

pub(super) fn raw(name: &str) -> Field {
    Field::Raw(name.into())
}

/// `a`, or `a b`.
pub(super) fn span_text((least, most): (i64, i64)) -> String {
    if least == most {
        least.to_string()
    } else {
        format!("{least} {most}")
    }
}

impl Drafter<'_> {
    pub(super) fn change_field(&mut self, field: &Field, span: Span, what: &str) {
        self.fitting(span)
            .lose(Aspect::Field(field.clone()), format!("`{field}` {what}"));
    }

    /// Takes the ends of a field, for a tag that has a range.
    pub(super) fn ends(
        &mut self,
        sheet: &mut Sheet,
        field: &Field,
        limits: RangeInclusive<i64>,
    ) -> Option<(i64, i64)> {
        let span = sheet.values.get(field)?.span;
        let roll = sheet.take(field, Value::as_roll)?;
        let (least, most) = roll.bounds();
        let [low, high] = [least, most].map(|end| end.clamp(*limits.start(), *limits.end()));
        if (low, high) != (least, most) {
            self.change_field(field, span, NEAREST);
        } else if roll != Roll::range(least, most) {
            let what = "dice or a pick between numbers become the range that they span";
            self.fitting(span).lose(Aspect::Statements, what);
        }
        if sheet.copies.contains_key(field) && least != most {
            let what = "a value that repeats the roll of another is rolled by itself";
            self.fitting(span).lose(Aspect::Statements, what);
        }
        Some((low, high))
    }

    /// Takes a field for a tag that has one number.
    pub(super) fn number(
        &mut self,
        sheet: &mut Sheet,
        field: &Field,
        limits: RangeInclusive<i64>,
    ) -> Option<i64> {
        let span = sheet.values.get(field)?.span;
        let (least, most) = sheet.take(field, Value::as_roll)?.bounds();
        let number = least.midpoint(most).clamp(*limits.start(), *limits.end());
        if (number, number) != (least, most) {
            self.change_field(field, span, NEAREST);
        }
        Some(number)
    }

    /// The lines of tags that have a range.
    pub(super) fn ranges(
        &mut self,
        sheet: &mut Sheet,
        tags: &[(&str, Field, RangeInclusive<i64>)],
    ) -> Vec<String> {
        let mut lines = Vec::new();
        for (tag, field, limits) in tags {
            let ends = self.ends(sheet, field, limits.clone());
            lines.extend(ends.map(|ends| format!("{tag}={}", span_text(ends))));
        }
        lines
    }

    /// The lines of tags that have one number.
    pub(super) fn numbers(
        &mut self,
        sheet: &mut Sheet,
        tags: &[(&str, Field, RangeInclusive<i64>)],
    ) -> Vec<String> {
        let mut lines = Vec::new();
        for (tag, field, limits) in tags {
            let number = self.number(sheet, field, limits.clone());
            lines.extend(number.map(|number| format!("{tag}={number}")));
        }
        lines
    }

    /// Damage, armour and resistances, which items and NPCs have alike.
    pub(super) fn combat(&mut self, sheet: &mut Sheet) -> Vec<String> {
        let dice = self.ends(sheet, &Field::Damage, COUNTS);
        let least = self
            .number(sheet, &Field::MinDamage, COUNTS)
            .or(dice.map(|ends| ends.0));
        let most = self
            .number(sheet, &Field::MaxDamage, COUNTS)
            .or(dice.map(|ends| ends.1));
        let mut lines = Vec::new();
        match (least, most) {
            (Some(least), Some(most)) if least <= most => {
                lines.push(format!("damage={least} {most}"))
            }
            _ => {
                lines.extend(least.map(|least| format!("lodamage={least}")));
                lines.extend(most.map(|most| format!("hidamage={most}")));
            }
        }
        let resistance = |element: &str| Field::Resistance(element.into());
        // The server has one number for the two.
        sheet.fall_back(Field::Armor, &resistance("physical"));
        let tags = [
            ("def", Field::Armor, COUNTS),
            ("resistfire", resistance("fire"), COUNTS),
            ("resistcold", resistance("cold"), COUNTS),
            ("resistlightning", resistance("energy"), COUNTS),
            ("resistpoison", resistance("poison"), COUNTS),
        ];
        lines.extend(self.ranges(sheet, &tags));
        lines
    }

    /// Takes a text. Of several, the tag can have only the first.
    pub(super) fn text(&mut self, sheet: &mut Sheet, field: &Field) -> Option<Text> {
        let Setting { value, span } = sheet.values.get(field)?.clone();
        let first = value
            .alternatives()
            .into_iter()
            .find_map(|option| option.as_text().cloned())?;
        let text = uox3::nearest_text(&first);
        if !uox3::is_plain_name(&text) {
            return None;
        }
        sheet.values.remove(field);
        if *value != Value::Text(text.clone()) {
            self.change_field(field, span, NEAREST);
        }
        Some(text)
    }

    /// The variables for scripts, and the tags of the server's own that the model has no place for.
    /// All else that is still on the sheet is named as lost.
    pub(super) fn remaining_lines(&mut self, sheet: Sheet) -> Vec<String> {
        let mut lines = Vec::new();
        for (field, Setting { value, span }) in sheet.values {
            let is_native = self.content.format_of(span) == Some(Format::Uox3);
            let written = match &field {
                // A `flag` is kept as written only if the server does not know its value.
                Field::Raw(tag) if is_native && uox3::is_tag(tag) && tag != "flag" => {
                    native_lines(tag, &value)
                }
                Field::Param(name) => variable(name, &value).map(|line| vec![line]),
                _ => None,
            };
            match (written, &field) {
                (Some(written), _) => lines.extend(written),
                (None, Field::Category | Field::Description | Field::Tags) => {
                    let what = "notes for builders are left out";
                    self.fitting(span).adapt(&[Aspect::Field(field)], what);
                }
                (None, _) => self.change_field(&field, span, "is left out"),
            }
        }
        lines
    }
}

fn native_lines(tag: &str, value: &Value) -> Option<Vec<String>> {
    let values = match value {
        Value::List(values) => values.clone(),
        single => vec![single.clone()],
    };
    let line = |value: &Value| match value.as_text()?.as_str() {
        "" => Some(tag.to_owned()),
        text => Some(format!("{tag}={}", uox3::nearest_text(text))),
    };
    values.iter().map(line).collect()
}

fn variable(name: &str, value: &Value) -> Option<String> {
    let is_whole = |text: &str| !text.is_empty() && uox3::nearest_text(text) == text;
    if !is_whole(name) || name.contains(|letter: char| letter.is_whitespace() || letter == ',') {
        return None;
    }
    match value {
        Value::Text(text) if is_whole(text) => Some(format!("customstringtag={name} {text}")),
        Value::Flag(flag) => Some(format!("custominttag={name} {}", u8::from(*flag))),
        _ => Some(format!(
            "custominttag={name} {}",
            i32::try_from(value.as_integer()?).ok()?
        )),
    }
}
