//! What NPCs take from outside their folder: texts, and each body's movement and sounds.

use shardwright_content::{Action, Field, Records, Span, Statement, Value, Weighted};

use crate::diagnostics::Recover;
use crate::file::check_decoded;
use crate::uox3::creatures::Creatures;
use crate::uox3::dictionary::Dictionary;

/// The dictionary has the name of body 0 under this number, and the other bodies' after it.
const FIRST_BODY_NAME: u32 = 3000;

pub(super) struct Lookups<'a> {
    pub dictionary: &'a Dictionary<'a>,
    pub creatures: &'a Creatures,
}

impl Lookups<'_> {
    /// A copy of some statements, with texts in the place of their numbers, and with each body
    /// followed by the fields that come with it.
    pub fn complete(&self, statements: &[Statement], records: &mut Records) -> Vec<Statement> {
        let mut completed = Vec::with_capacity(statements.len());
        for statement in statements {
            let span = statement.span;
            let action = match &statement.action {
                Action::Set(field @ (Field::Name | Field::Title), written) => {
                    Action::Set(field.clone(), self.text(written, span, records))
                }
                Action::Choose(arms) => {
                    let arms = arms.iter().map(|arm| Weighted {
                        weight: arm.weight,
                        value: self.complete(&arm.value, records),
                    });
                    Action::Choose(arms.collect())
                }
                action => action.clone(),
            };
            if let Action::Set(Field::Body, body) = &action
                && let Some(body) = as_body(body)
            {
                completed.extend(self.set_body(body, span));
            } else {
                completed.push(Statement { action, span });
            }
        }
        completed
    }

    /// The statements that set a body and the fields that come with it.
    pub fn set_body(&self, body: u16, span: Span) -> impl Iterator<Item = Statement> + use<> {
        std::iter::once((Field::Body, Value::number(body)))
            .chain(self.creatures.fields_of(body))
            .map(move |(field, value)| Statement {
                action: Action::Set(field, value),
                span,
            })
    }

    /// A name or title. A number stands for that entry of the dictionary, if there is one.
    pub fn text(&self, written: &Value, span: Span, records: &mut Records) -> Value {
        written
            .as_text()
            .filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()))
            .and_then(|digits| self.entry(digits.parse().ok()?, span, records))
            .unwrap_or_else(|| written.clone())
    }

    /// What `name=#` stands for.
    pub fn name_of_body(&self, body: u16, span: Span, records: &mut Records) -> Value {
        self.entry(FIRST_BODY_NAME + u32::from(body), span, records)
            .unwrap_or_else(|| Value::text("#"))
    }

    fn entry(&self, number: u32, span: Span, records: &mut Records) -> Option<Value> {
        let text = self.dictionary.entry(number, span).or_report(records)?;
        check_decoded(text, span, records);
        Some(Value::Text(text.clone()))
    }
}

pub(super) fn as_body(value: &Value) -> Option<u16> {
    value.as_integer()?.try_into().ok()
}
