//! Item and mobile templates.

use shardwright_content::{
    Action, Diagnostic, Facets, Field, Kind, Records, Reference, Statement, Template, Text, Value,
    Weighted, codes, loose_key, nearest, same_key, snake_case,
};

use super::parts::List;
use super::{extension, keys, values};
use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

/// The keys that are more than one field.
#[rustfmt::skip]
pub(super) const STRUCTURED: [&str; 16] = [
    "base_item", "base_mobile", "params", "skills", "resistances", "damageTypes", "sounds", "ai",
    "variants", "container", "lootTables", "fixedEquipment", "randomEquipment", "appearance",
    "equipment", extension::KEY,
];

/// The loose keys of the members that are read before or after all the others.
const READ_APART: [&str; 5] = ["type", "id", "baseitem", "basemobile", extension::KEY];

pub(super) fn base_key(kind: Kind) -> &'static str {
    match kind {
        Kind::Item => "base_item",
        _ => "base_mobile",
    }
}

pub(super) fn read(
    json: Json,
    kind: Kind,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Template> {
    let mut template = Template::new(kind, values::id_of(json)?, json.span());
    let base = json
        .members()
        .rfind(|member| same_key(member.key, base_key(kind)) && !is_empty(*member));
    let mut reader = TemplateReader::new(kind, base.is_some(), records);
    if let Some(base) = base {
        reader.push(Action::Inherit(Reference::new(kind, base.str()?)), base);
    }
    reader.read_members(json, &READ_APART);
    template.statements = reader.statements.into();
    if let Some(extension) = json.get(extension::KEY) {
        extension::extend(&mut template, extension, facets, records)?;
    } else if base.is_none() {
        add_defaults(&mut template);
    }
    Ok(template)
}

/// The defaults go first, so that a variant can still set their fields.
fn add_defaults(template: &mut Template) {
    let defaults: Vec<Statement> = keys::defaults(template.kind)
        .into_iter()
        .filter(|(field, _)| template.own_field(field).is_none())
        .map(|(field, value)| Statement {
            action: Action::Set(field, value),
            span: template.span,
        })
        .collect();
    template.statements.splice(..0, defaults);
}

/// An empty text or list inherits, as an absent one does.
fn is_empty(json: Json) -> bool {
    json.as_str() == Some("") || json.elements().len() == 0
}

/// Gathers the statements of a template, or of one of its variants.
struct TemplateReader<'r> {
    kind: Kind,
    /// If so, each list starts by taking away the base's.
    has_base: bool,
    statements: Vec<Statement>,
    records: &'r mut Records,
}

impl<'r> TemplateReader<'r> {
    fn new(kind: Kind, has_base: bool, records: &'r mut Records) -> Self {
        TemplateReader {
            kind,
            has_base,
            statements: Vec::new(),
            records,
        }
    }

    fn push(&mut self, action: Action, json: Json) {
        let span = json.span();
        self.statements.push(Statement { action, span });
    }

    /// Reads an object's members, except for those whose loose keys are `skipped`.
    fn read_members(&mut self, object: Json, skipped: &[&str]) {
        for member in values::members(object, self.records) {
            let key = loose_key(member.key);
            if !skipped.contains(&key.as_str()) && !is_empty(member) {
                self.read_member(&key, member);
            }
        }
    }

    fn read_member(&mut self, loose_key: &str, json: Json) {
        match (loose_key, self.kind) {
            ("params", _) => self.read_map(json, |member, _| values::parameter(member)),
            ("skills", Kind::Mobile) => self.read_map(json, skill),
            ("resistances", Kind::Mobile) => self.read_elements(json, Field::Resistance),
            ("damagetypes", Kind::Mobile) => self.read_elements(json, Field::DamageType),
            ("sounds", Kind::Mobile) => {
                json.report_slips(&keys::SOUNDS.map(|(written, _)| written), self.records);
                self.read_map(json, |member, _| sound(member));
            }
            // These only group keys that a mobile can also have by themselves.
            ("ai" | "appearance", Kind::Mobile) => self.read_members(json, &[]),
            ("variants", Kind::Mobile) => {
                self.read_variants(json).or_report(self.records);
            }
            _ => match List::named(loose_key, self.kind) {
                Some(list) => self.read_parts(list, json),
                None => self.read_field(json),
            },
        }
    }

    fn read_field(&mut self, json: Json) {
        let Some(key) = keys::of(self.kind).find(|key| same_key(key.name, json.key)) else {
            return self.keep_raw(json);
        };
        if let Some(value) = values::field_value(json, key, self.records).or_report(self.records) {
            self.push(Action::Set(key.field.clone(), value), json);
        }
    }

    /// Keeps a key that has no field. Unless the layout has it, it is reported too.
    fn keep_raw(&mut self, json: Json) {
        let kept = keys::kept(self.kind).iter().copied();
        let spelling = kept.clone().find(|key| same_key(key, json.key));
        let field = Field::Raw(spelling.unwrap_or(json.key).into());
        self.push(Action::Set(field, values::raw(json)), json);
        if spelling.is_none() {
            // An item's `skills` is unknown, and must not be suggested in place of itself.
            let known = keys::of(self.kind)
                .map(|key| key.name)
                .chain(kept)
                .chain(STRUCTURED)
                .filter(|key| !same_key(key, json.key));
            self.records.report(json.unknown_key(known));
        }
    }

    /// A map merges with its base's by key, so each member is a field of its own.
    fn read_map(
        &mut self,
        json: Json,
        read: impl Fn(Json, &mut Records) -> Parsed<(Field, Value)>,
    ) {
        for member in values::members(json, self.records) {
            if let Some((field, value)) = read(member, self.records).or_report(self.records) {
                self.push(Action::Set(field, value), member);
            }
        }
    }

    /// A shard may have elements of its own, so only a slip for a usual one is reported.
    fn read_elements(&mut self, json: Json, field: fn(Text) -> Field) {
        json.report_slips(&Field::ELEMENTS, self.records);
        self.read_map(json, |member, _| {
            values::keyed_number(member, field(snake_case(member.key)))
        });
    }

    fn read_parts(&mut self, list: List, json: Json) {
        self.clear_inherited(list, json);
        for element in json.elements() {
            let part = list.read(element, self.kind, self.records);
            if let Some(part) = part.or_report(self.records) {
                self.push(Action::Add(Box::new(part)), element);
            }
        }
    }

    fn clear_inherited(&mut self, list: List, json: Json) {
        if self.has_base {
            self.push(Action::ClearLabelled(list.key().into()), json);
        }
    }

    fn read_variants(&mut self, json: Json) -> Parsed<()> {
        let mut arms = Vec::new();
        for variant in json.elements() {
            arms.push(self.variant(variant)?);
        }
        self.clear_inherited(List::VariantEquipment, json);
        self.push(Action::Choose(arms), json);
        Ok(())
    }

    fn variant(&mut self, json: Json) -> Parsed<Weighted<Vec<Statement>>> {
        // `height` and `fame` are listed so that they are not taken for slips of the other two.
        json.report_slips(&["weight", "height", "name", "fame"], self.records);
        let weight = values::weight(json)?;
        let mut arm = TemplateReader::new(self.kind, false, self.records);
        // A variant's name tells builders which one it is, and is not the mobile's.
        if let Some(name) = json.get("name") {
            let name = Value::Text(name.text(arm.records)?);
            arm.push(Action::Set(Field::Raw("variant".into()), name), json);
        }
        arm.read_members(json, &["weight", "name"]);
        Ok(Weighted {
            weight,
            value: arm.statements,
        })
    }
}

fn sound(json: Json) -> Parsed<(Field, Value)> {
    let name = match keys::SOUNDS
        .iter()
        .find(|(written, _)| json.has_key(written))
    {
        Some((_, sound)) => Text::new_static(sound),
        None => snake_case(json.key),
    };
    values::keyed_number(json, Field::Sound(name))
}

/// An unknown skill is reported, and kept as a raw field.
fn skill(json: Json, records: &mut Records) -> Parsed<(Field, Value)> {
    if let Some(skill) = Field::skill(json.key) {
        return values::keyed_number(json, skill);
    }
    let message = format!("there is no skill `{}`", json.key);
    let unknown = Diagnostic::new(codes::UNKNOWN_FIELD, json.key_span(), message);
    records.report(unknown.with_suggestion(json.key, nearest(json.key, Field::SKILLS)));
    values::keyed_number(json, Field::Raw(format!("skills.{}", json.key).into()))
}
