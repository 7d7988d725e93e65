//! The values of fields, as expressions.

use std::collections::BTreeMap;

use shardwright_content::{
    Definition, Field, FieldType, Kind, Operator, Reference, Resolved, Roll, Sex, Span, Template,
    Text, Value, ValueList, Weighted,
};
use shardwright_formats::print::csharp::{Expression, LISTS, Method, Statement};

use super::Scribe;
use crate::aspect::Aspect;
use crate::flatten::{Values, own_values};

/// The fields of a template that have found no place in its class yet.
pub(super) struct Sheet<'c> {
    pub owner: Definition<'c>,
    pub values: Values<'c>,
    /// The fields that repeat the roll of another, each with that other.
    pub copies: BTreeMap<Field, Field>,
    /// Which names it draws.
    pub sex: Drawer,
}

/// Who draws from a list of names.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drawer {
    Always(Sex),
    /// A creature whose sex is rolled.
    Either,
}

impl<'c> Sheet<'c> {
    pub fn new(template: &'c Template, resolved: &Resolved<'c>) -> Sheet<'c> {
        let sex = match resolved.get(&Field::Sex).map(Sex::of) {
            Some(Some(sex)) => Drawer::Always(sex),
            Some(None) => Drawer::Either,
            None => Drawer::Always(Sex::Other),
        };
        let mut copies = BTreeMap::new();
        for field in &resolved.fields {
            if let Value::Same(other) = &*field.value
                && resolved.get(other).is_some()
            {
                copies.insert(field.field.clone(), Field::clone(other));
            }
        }
        Sheet {
            owner: Definition::Template(template),
            copies,
            values: own_values(resolved),
            sex,
        }
    }

    /// Takes a field, if `convert` makes something of its value.
    pub fn take<T>(
        &mut self,
        field: &Field,
        convert: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        let converted = convert(&self.values.get(field)?.value)?;
        self.values.remove(field);
        Some(converted)
    }

    pub fn take_roll(&mut self, field: &Field) -> Option<Roll> {
        self.take(field, |value| value.as_roll().filter(fits_an_int))
    }

    pub fn take_integer(&mut self, field: &Field) -> Option<i64> {
        self.take(field, |value| value.as_roll().filter(fits_an_int)?.fixed())
    }

    pub fn take_text(&mut self, field: &Field) -> Option<Text> {
        self.take(field, |value| value.as_text().cloned())
    }

    pub fn take_flag(&mut self, field: &Field) -> Option<bool> {
        self.take(field, |value| match value {
            Value::Flag(flag) => Some(*flag),
            _ => None,
        })
    }
}

/// Whether C# can work a roll out in `int`s, without overflowing or dividing by 0.
pub(super) fn fits_an_int(roll: &Roll) -> bool {
    const LARGEST: i64 = 1 << 29;
    let (least, most) = roll.bounds();
    let parts_fit = match roll {
        Roll::Choice(options) => options.iter().all(|option| fits_an_int(&option.value)),
        Roll::Math(operator, sides) => {
            let (low, high) = sides.1.bounds();
            let may_divide_by_0 = *operator == Operator::Divide && (low..=high).contains(&0);
            !may_divide_by_0 && fits_an_int(&sides.0) && fits_an_int(&sides.1)
        }
        _ => true,
    };
    parts_fit && least >= -LARGEST && most <= LARGEST
}

/// The arguments of a method that takes either a number or the two ends of a range.
pub(super) fn number_or_ends(roll: Roll, spell: fn(Roll) -> Expression) -> Vec<Expression> {
    match roll {
        Roll::Range(min, max) => vec![spell(min.into()), spell(max.into())],
        other => vec![spell(other)],
    }
}

impl<'c> Scribe<'c> {
    /// Sets the property of each of some fields that the sheet has.
    pub(super) fn assign(
        &mut self,
        properties: &[(Field, &'static str)],
        sheet: &mut Sheet<'c>,
        code: &mut Vec<Statement>,
    ) {
        let sex = sheet.sex;
        for (field, property) in properties {
            if let Some(value) = sheet.take(field, |value| self.expression(field, value, sex)) {
                code.push(Statement::Assign(property, value));
            }
        }
    }

    /// Names all that is still on a sheet, and all of its source that was not understood.
    pub(super) fn leave_out_the_rest(&mut self, sheet: Sheet<'c>, resolved: &Resolved) {
        for (field, setting) in sheet.values {
            let what = format!("`{field}` is left out");
            self.fitting(sheet.owner, setting.span)
                .lose(Aspect::Field(field), what);
        }
        for (_, span) in &resolved.not_understood {
            let what = "source text that is not understood is left out";
            self.fitting(sheet.owner, *span)
                .lose(Aspect::Statements, what);
        }
        for field in sheet
            .copies
            .keys()
            .filter_map(|field| resolved.field(field))
        {
            let what = "is rolled by itself, rather than copied from another field";
            self.change(sheet.owner, field.field, field.span, what);
        }
    }

    /// Names a change to a field, in a sentence that starts with the field.
    pub(super) fn change(&mut self, owner: Definition, field: &Field, span: Span, what: &str) {
        self.fitting(owner, span)
            .lose(Aspect::Field(field.clone()), format!("`{field}` {what}"));
    }

    /// None for a value that the field's property cannot take. A long choice of hues becomes a list.
    pub(super) fn expression(
        &mut self,
        field: &Field,
        value: &Value,
        sex: Drawer,
    ) -> Option<Expression> {
        const LONGEST_IN_LINE: usize = 100;
        let expression = self.in_line(field, value, sex)?;
        let code = expression.to_string();
        if field.value_type() != FieldType::Hue || code.len() <= LONGEST_IN_LINE {
            return Some(expression);
        }
        if !self.hues.contains_key(&code) {
            let method = self.add_list("int", "Hue", expression);
            self.hues.insert(code.clone(), method);
        }
        Some(Expression::Call(self.hues[&code].clone(), Vec::new()))
    }

    fn in_line(&mut self, field: &Field, value: &Value, sex: Drawer) -> Option<Expression> {
        Some(match (field.value_type(), value) {
            (_, Value::Choice(options)) => {
                let mut picked = Vec::new();
                for option in Weighted::possible(options) {
                    picked.push(Weighted {
                        weight: option.weight,
                        value: self.in_line(field, &option.value, sex)?,
                    });
                }
                (!picked.is_empty()).then_some(Expression::Pick(picked))?
            }
            (_, Value::Number(roll)) if !fits_an_int(roll) => return None,
            (FieldType::Text, Value::Text(text)) => Expression::Text(text.clone()),
            (FieldType::Text, Value::Draw(list)) if list.kind == Kind::Names => {
                self.draw(field, list, sex)?
            }
            (FieldType::Hue, Value::Draw(list)) if list.kind == Kind::Hues => {
                self.draw(field, list, Drawer::Always(Sex::Other))?
            }
            (_, Value::Unset) if matches!(field, Field::HairStyle | Field::BeardStyle) => {
                Expression::Hex(0.into())
            }
            (FieldType::Hue, Value::Unset | Value::Client) => Expression::Hex(0.into()),
            (FieldType::Hue | FieldType::Graphic, Value::Number(roll)) => {
                Expression::Hex(roll.clone())
            }
            (FieldType::Flag, Value::Flag(flag)) => Expression::flag(*flag),
            (FieldType::Decimal, Value::Decimal(number)) if number.is_finite() => {
                Expression::Decimal(*number)
            }
            (FieldType::Decimal, Value::Number(roll)) => Expression::Decimal(roll.fixed()? as f64),
            (FieldType::Text | FieldType::Flag, _) => return None,
            (_, Value::Number(roll)) => Expression::Number(roll.clone()),
            _ => return None,
        })
    }

    fn draw(&mut self, field: &Field, list: &Reference, sex: Drawer) -> Option<Expression> {
        let Ok(Definition::Values(list)) = self.content.follow(list) else {
            return None;
        };
        let goes_by_sex = list.values.iter().any(|listed| listed.sex.is_some());
        match sex {
            _ if !goes_by_sex => self.list_call(field, list, None),
            Drawer::Always(sex) => self.list_call(field, list, Some(sex.name())),
            Drawer::Either => Some(Expression::If(Box::new([
                Expression::code("Female"),
                self.list_call(field, list, Some(Sex::Female.name()))?,
                self.list_call(field, list, Some(Sex::Male.name()))?,
            ]))),
        }
    }

    fn list_call(
        &mut self,
        field: &Field,
        list: &ValueList,
        sex: Option<&'static str>,
    ) -> Option<Expression> {
        let key = (Definition::Values(list).into(), sex);
        if !self.lists.contains_key(&key) {
            // The mark stops a list that draws from itself.
            self.lists.insert(key.clone(), None);
            let method = self.write_list(field, list, sex);
            self.lists.insert(key.clone(), method);
        }
        Some(Expression::Call(self.lists[&key].clone()?, Vec::new()))
    }

    fn write_list(&mut self, field: &Field, list: &ValueList, sex: Option<&str>) -> Option<Text> {
        let mut options = Vec::new();
        for listed in &list.values {
            if listed.sex.is_none() || listed.sex.as_deref() == sex {
                let value = self.in_line(field, &listed.value, Drawer::Always(Sex::Other));
                options.extend(value.map(Weighted::even));
            }
        }
        if options.is_empty() {
            return None;
        }
        let id = format!("{}_{}", list.id, sex.unwrap_or_default());
        let result = if list.kind == Kind::Names {
            "string"
        } else {
            "int"
        };
        self.scripts.used.insert(Definition::Values(list).into());
        Some(self.add_list(result, &id, Expression::Pick(options)))
    }

    fn add_list(&mut self, result: &str, id: &str, value: Expression) -> Text {
        let name = self.identifiers.claim("Draw", id);
        self.scripts.lists.push(Method {
            signature: format!("{result} {name}()"),
            body: vec![Statement::Return(value)],
        });
        format!("{LISTS}.{name}").into()
    }
}
