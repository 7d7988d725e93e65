//! Item and mobile templates.

use shardwright_content::{
    Action, Diagnostic, Field, Kind, Records, Reference, Statement, Template, Text, Value,
    Weighted, codes, loose_key, nearest, snake_case,
};

use super::keys::{self, Shape};
use super::{extension, parts};
use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

/// The keys that are more than one field.
#[rustfmt::skip]
const STRUCTURED: [&str; 16] = [
    "base_item", "base_mobile", "params", "skills", "resistances", "damageTypes", "sounds", "ai", "variants",
    "container", "lootTables", "fixedEquipment", "randomEquipment", "appearance", "equipment", extension::KEY,
];

/// The usual keys of `resistances` and `damageTypes`.
const ELEMENTS: [&str; 5] = ["physical", "fire", "cold", "poison", "energy"];

pub(super) fn base_key(kind: Kind) -> &'static str {
    if kind == Kind::Item {
        "base_item"
    } else {
        "base_mobile"
    }
}

/// A definition's `id`, which must say something.
pub(super) fn id(json: Json<'_>) -> Parsed<&str> {
    let id = json.require("id")?;
    id.as_str()
        .filter(|name| !name.trim().is_empty())
        .ok_or_else(|| id.expected("a name in quotes"))
}

pub(super) fn read(json: Json, kind: Kind, records: &mut Records) -> Parsed<Template> {
    let mut template = Template::new(kind, id(json)?, json.span());
    let base = json
        .table()?
        .members()
        .rfind(|it| loose_key(it.key) == loose_key(base_key(kind)) && !is_empty(*it));
    let mut reader = Reader {
        kind,
        has_base: base.is_some(),
        statements: Vec::new(),
        records,
    };
    if let Some(base) = base {
        reader.push(Action::Inherit(Reference::new(kind, base.str()?)), base);
    }
    reader.members(
        json,
        &["type", "id", "baseitem", "basemobile", extension::KEY],
    );
    template.statements = reader.statements.into();
    if let Some(extension) = json.get(extension::KEY) {
        template.id = template.key.clone();
        extension::extend(&mut template, extension, records)?;
    } else if base.is_none() {
        let is_set = |field: &Field| {
            template
                .statements
                .iter()
                .any(|it| matches!(&it.action, Action::Set(written, _) if written == field))
        };
        let unset = keys::defaults(kind)
            .into_iter()
            .filter(|(field, _)| !is_set(field));
        let span = template.span;
        let defaults: Vec<_> = unset
            .map(|(field, value)| Statement {
                action: Action::Set(field, value),
                span,
            })
            .collect();
        template.statements.splice(..0, defaults);
    }
    Ok(template)
}

/// An empty text or list inherits, as an absent one does.
fn is_empty(json: Json) -> bool {
    json.as_str() == Some("") || json.elements().len() == 0
}

struct Reader<'r> {
    kind: Kind,
    has_base: bool,
    statements: Vec<Statement>,
    records: &'r mut Records,
}

impl Reader<'_> {
    fn push(&mut self, action: Action, json: Json) {
        self.statements.push(Statement {
            action,
            span: json.span(),
        });
    }

    /// Reads an object's members, but for those whose loose keys are `done`.
    fn members(&mut self, object: Json, done: &[&str]) {
        for member in object
            .table()
            .map(Json::members)
            .or_report(self.records)
            .into_iter()
            .flatten()
        {
            let key = loose_key(member.key);
            if !done.contains(&key.as_str()) && !is_empty(member) {
                self.member(&key, member).or_report(self.records);
            }
        }
    }

    fn member(&mut self, key: &str, json: Json) -> Parsed<()> {
        match key {
            "resistances" | "damagetypes" => json.report_slips(&ELEMENTS, self.records),
            "sounds" => json.report_slips(&keys::SOUNDS.map(|(written, _)| written), self.records),
            _ => {}
        }
        match (key, self.kind) {
            ("params", _) => self.map(json, |member, _| parts::parameter(member)),
            ("skills", Kind::Mobile) => self.map(json, skill),
            ("resistances", Kind::Mobile) => self.map(json, |it, _| {
                number(Field::Resistance(snake_case(it.key)), it)
            }),
            ("damagetypes", Kind::Mobile) => self.map(json, |it, _| {
                number(Field::DamageType(snake_case(it.key)), it)
            }),
            ("sounds", Kind::Mobile) => {
                self.map(json, |it, _| number(Field::Sound(sound(it.key)), it))
            }
            ("ai" | "appearance", Kind::Mobile) => json.table().map(|_| self.members(json, &[])),
            ("variants", Kind::Mobile) => self.variants(json),
            _ => match parts::List::named(key, self.kind) {
                Some(list) => self.parts(list, json),
                None => self.field(json),
            },
        }
    }

    fn field(&mut self, json: Json) -> Parsed<()> {
        let is_it = |key: &str| shardwright_content::same_key(key, json.key);
        if let Some((_, field, shape)) = keys::of(self.kind).find(|(key, ..)| is_it(key)) {
            let value = shape.read(json, self.records)?;
            self.push(Action::Set(field.clone(), value), json);
            return Ok(());
        }
        let kept = keys::kept(self.kind).iter().copied();
        let spelling = kept.clone().find(|key| is_it(key));
        self.push(
            Action::Set(
                Field::Raw(spelling.unwrap_or(json.key).into()),
                keys::raw(json),
            ),
            json,
        );
        let known = keys::of(self.kind)
            .map(|key| key.0)
            .chain(kept)
            .chain(STRUCTURED)
            .filter(|key| !is_it(key));
        spelling.map(drop).ok_or_else(|| json.unknown_key(known))
    }

    /// A map merges with its base's by key, so each member is a field of its own.
    fn map(
        &mut self,
        json: Json,
        read: impl Fn(Json, &mut Records) -> Parsed<(Field, Value)>,
    ) -> Parsed<()> {
        for member in json.table()?.members() {
            if let Some((field, value)) = read(member, self.records).or_report(self.records) {
                self.push(Action::Set(field, value), member);
            }
        }
        Ok(())
    }

    fn parts(&mut self, list: parts::List, json: Json) -> Parsed<()> {
        if self.has_base {
            self.push(Action::ClearLabelled(list.key().into()), json);
        }
        for element in json.elements() {
            if let Some(part) = list
                .read(element, self.kind, self.records)
                .or_report(self.records)
            {
                self.push(Action::Add(Box::new(part)), element);
            }
        }
        Ok(())
    }

    fn variants(&mut self, json: Json) -> Parsed<()> {
        let mut arms = Vec::new();
        for variant in json.elements() {
            variant.report_slips(&["weight", "height", "name", "fame"], self.records);
            let weight = variant.get("weight").map_or(Ok(1), Json::integer)?;
            let mut arm = Reader {
                kind: self.kind,
                has_base: false,
                statements: Vec::new(),
                records: self.records,
            };
            // A variant's name tells builders which one it is, and is not the mobile's.
            if let Some(name) = variant.get("name") {
                let name = Shape::Text.read(name, arm.records)?;
                arm.push(Action::Set(Field::Raw("variant".into()), name), variant);
            }
            arm.members(variant, &["weight", "name"]);
            arms.push(Weighted {
                weight,
                value: arm.statements,
            });
        }
        if self.has_base {
            self.push(
                Action::ClearLabelled(parts::List::VariantEquipment.key().into()),
                json,
            );
        }
        self.push(Action::Choose(arms), json);
        Ok(())
    }
}

fn number(field: Field, json: Json) -> Parsed<(Field, Value)> {
    Ok((field, keys::roll(json)?.into()))
}

fn sound(name: &str) -> Text {
    let known = keys::SOUNDS
        .into_iter()
        .find(|(written, _)| written.eq_ignore_ascii_case(name));
    known.map_or_else(|| snake_case(name), |(_, sound)| Text::new_static(sound))
}

fn skill(json: Json, records: &mut Records) -> Parsed<(Field, Value)> {
    let field = Field::skill(json.key).unwrap_or_else(|| {
        let fault = Diagnostic::new(
            codes::UNKNOWN_FIELD,
            json.span(),
            format!("there is no skill `{}`", json.key),
        );
        records.report(fault.with_suggestion(nearest(json.key, Field::SKILLS)));
        Field::Raw(format!("skills.{}", json.key).into())
    });
    number(field, json)
}
