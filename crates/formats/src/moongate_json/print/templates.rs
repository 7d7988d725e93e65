//! Templates: as many statements as possible under the layout's own keys, and the rest under `shardwright`.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json, json};
use shardwright_content::{
    Action, Field, Kind, Part, Reference, Roll, Statement, Target, Template, Text, Value, same_key,
    snake_case,
};

use crate::moongate_json::extension::{KEY, TemplateExtension, VERSION};
use crate::moongate_json::keys::{self, Shape};
use crate::moongate_json::parts::{self, List};
use crate::moongate_json::templates::base_key;

/// Whether the layout has a file for this template at all.
pub fn has_layout(template: &Template) -> bool {
    matches!(template.kind, Kind::Item | Kind::Mobile) && !template.id.trim().is_empty()
}

/// The template as JSON. Its statements are put in the order in which they are read back, which gives the same rolls.
pub fn json(template: &mut Template) -> Json {
    let kind = template.kind;
    let mut statements = std::mem::take(&mut template.statements)
        .into_iter()
        .peekable();
    let is_base = |it: &Statement| matches!(&it.action, Action::Inherit(base) if base.kind == kind && !base.name.is_empty());
    let base = statements.next_if(is_base);
    let mut members = Members::new(kind, base.is_some());
    while let Some(statement) = statements.next() {
        members.take(statement, statements.peek());
    }
    let Members {
        written,
        rest,
        touched,
        ..
    } = members;

    let mut object = Map::new();
    object.insert("type".into(), kind.noun().into());
    object.insert("id".into(), template.key.as_str().into());
    let mut literal_base = false;
    if let Some(Statement {
        action: Action::Inherit(base),
        ..
    }) = &base
    {
        object.insert(base_key(kind).into(), base.name.as_str().into());
        literal_base = base.literal;
    }
    let needs_no_defaults = base.is_some()
        || keys::defaults(kind)
            .iter()
            .all(|(field, _)| touched.contains(field));
    template.statements.extend(base);
    for Member {
        key,
        value,
        statements,
    } in written
    {
        object.insert(key.into(), value);
        template.statements.extend(statements);
    }
    template.statements.extend(rest.iter().cloned());
    let is_plain =
        rest.is_empty() && template.aliases.is_empty() && template.id == snake_case(&template.key);
    if !is_plain || literal_base || !needs_no_defaults {
        let (key, aliases) = (
            (template.key != template.id).then(|| template.key.clone()),
            template.aliases.clone(),
        );
        object["id"] = template.id.as_str().into();
        let extension = TemplateExtension {
            version: VERSION,
            key,
            aliases,
            literal_base,
            statements: rest,
        };
        object.insert(KEY.into(), json!(extension));
    }
    Json::Object(object)
}

/// One of the layout's keys, and the statements that reading it gives.
struct Member {
    key: &'static str,
    value: Json,
    statements: Vec<Statement>,
}

struct Members {
    kind: Kind,
    has_base: bool,
    written: Vec<Member>,
    /// The statements that follow all that are written.
    rest: Vec<Statement>,
    touched: FxHashSet<Field>,
    /// Whether a statement in `rest` can set any field, so that none may move before it.
    is_sealed: bool,
}

impl Members {
    fn new(kind: Kind, has_base: bool) -> Members {
        let (written, rest, touched) = Default::default();
        Members {
            kind,
            has_base,
            written,
            rest,
            touched,
            is_sealed: false,
        }
    }

    fn take(&mut self, statement: Statement, next: Option<&Statement>) {
        let position = match &statement.action {
            Action::Set(field, value) => self
                .touched
                .insert(field.clone())
                .then(|| self.set(field, value))
                .flatten(),
            Action::Add(part) => self.add(part),
            Action::ClearLabelled(label) => self.replace_list(label, next),
            Action::Append(field, _) => {
                self.touched.insert(field.clone());
                None
            }
            other => {
                self.is_sealed |= !matches!(
                    other,
                    Action::NotUnderstood(_) | Action::TintLastWorn(_) | Action::Clear(_)
                );
                None
            }
        };
        match position {
            Some(position) => self.written[position].statements.push(statement),
            None => self.rest.push(statement),
        }
    }

    /// The position of a key, which is added if it is new. Only what rolls nothing `may_move` before other statements.
    fn member(&mut self, key: &'static str, may_move: bool, empty: Json) -> Option<usize> {
        let position = self
            .written
            .iter()
            .position(|member| member.key == key)
            .unwrap_or(self.written.len());
        let is_in_order = self.rest.is_empty() && position + 1 >= self.written.len();
        if !is_in_order && (self.is_sealed || !may_move) {
            return None;
        }
        if position == self.written.len() {
            self.written.push(Member {
                key,
                value: empty,
                statements: Vec::new(),
            });
        }
        Some(position)
    }

    fn set(&mut self, field: &Field, value: &Value) -> Option<usize> {
        let may_move = !matches!(value, Value::Number(roll) if !matches!(roll, Roll::Fixed(_)));
        if let Some((key, json)) = plain_key(self.kind, field, value) {
            return self.member(key, may_move, json);
        }
        let (key, name, json) = map_key(self.kind, field, value)?;
        let position = self.member(key, may_move, json!({}))?;
        self.written[position].value[name] = json;
        Some(position)
    }

    fn list_element(&self, part: &Part) -> Option<(&'static str, Json)> {
        let list = List::named(part.label.as_ref()?, self.kind)
            .filter(|list| *list != List::VariantEquipment)?;
        let is_plain = part.slot == list.slot(self.kind) && part.amount.is_none() && !part.required;
        let is_bare = part.chance.is_none() && part.fields.is_empty();
        let element = match list {
            _ if !is_plain || part.label.as_deref() != Some(list.key()) => None,
            List::Container => referred(&part.target, Kind::Item).filter(|_| is_bare),
            List::LootTables => referred(&part.target, Kind::Loot).filter(|_| is_bare),
            _ => equipment(part),
        };
        Some((list.key(), element?))
    }

    /// A list under a base always replaces the base's, so it is written only where the template says so.
    fn replace_list(&mut self, label: &Text, next: Option<&Statement>) -> Option<usize> {
        let Action::Add(first) = &next?.action else {
            return None;
        };
        let (key, _) = self
            .list_element(first)
            .filter(|(key, _)| key == label && self.has_base)?;
        self.written
            .iter()
            .all(|member| member.key != key)
            .then(|| self.member(key, false, json!([])))?
    }

    fn add(&mut self, part: &Part) -> Option<usize> {
        let (key, element) = self.list_element(part)?;
        let may_start = !self.has_base || self.written.iter().any(|member| member.key == key);
        let position = may_start.then(|| self.member(key, false, json!([])))??;
        self.written[position].value.as_array_mut()?.push(element);
        Some(position)
    }
}

/// The name in a plain reference of this kind.
pub(super) fn referred(target: &Target, wanted: Kind) -> Option<Json> {
    match target {
        Target::Reference(Reference {
            kind,
            name,
            literal: false,
        }) if *kind == wanted && !name.is_empty() => Some(name.as_str().into()),
        _ => None,
    }
}

fn equipment(part: &Part) -> Option<Json> {
    let mut object = match &part.target {
        Target::OneOf(options) if !options.is_empty() => {
            let option = |it: &shardwright_content::Weighted<Target>| {
                Some(
                    json!({ "itemTemplateId": referred(&it.value, Kind::Item)?, "weight": it.weight }),
                )
            };
            json!({ "items": options.iter().map(option).collect::<Option<Json>>()? })
        }
        other => json!({ "itemTemplateId": referred(other, Kind::Item)? }),
    };
    if let Some(chance) = part.chance {
        object["spawnChance"] = (0.0..1.0).contains(&chance).then(|| chance.into())?;
    }
    let mut keys = parts::equipment_keys().into_iter();
    for (field, value) in &part.fields {
        let (key, _, shape) = keys.find(|(_, known, _)| known == field)?;
        object[key] = shaped(shape, value)?;
    }
    Some(object)
}

fn plain_key(kind: Kind, field: &Field, value: &Value) -> Option<(&'static str, Json)> {
    let Field::Raw(name) = field else {
        let (key, _, shape) = keys::of(kind).find(|(_, known, _)| known == field)?;
        return Some((key, shaped(*shape, value)?));
    };
    let key = keys::kept(kind).iter().find(|key| *key == name)?;
    Some((
        key,
        [Shape::Text, Shape::Flag, Shape::Number]
            .into_iter()
            .find_map(|shape| shaped(shape, value))?,
    ))
}

/// The map that holds a keyed field, its name there, and its value.
fn map_key(kind: Kind, field: &Field, value: &Value) -> Option<(&'static str, String, Json)> {
    let (map, name) = match field {
        Field::Param(name) => {
            let types = [
                ("string", Shape::Text),
                ("serial", Shape::Number),
                ("hue", Shape::Hue),
            ];
            let (kind, value) = types
                .into_iter()
                .find_map(|(kind, shape)| Some((kind, shaped(shape, value)?)))?;
            let text = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            return Some((
                "params",
                name.to_string(),
                json!({ "type": kind, "value": text }),
            ));
        }
        _ if kind != Kind::Mobile => return None,
        Field::Skill(name) if Field::SKILLS.contains(&name.as_str()) => {
            ("skills", pascal_case(name))
        }
        Field::Resistance(name) if snake_case(name) == *name => ("resistances", name.to_string()),
        Field::DamageType(name) if snake_case(name) == *name => ("damageTypes", name.to_string()),
        Field::Sound(name) => (
            "sounds",
            keys::SOUNDS
                .iter()
                .find(|(_, sound)| sound == name)?
                .0
                .to_owned(),
        ),
        _ => return None,
    };
    Some((map, name, shaped(Shape::Number, value)?))
}

/// A value in a key's shape, if Moongate itself can read it there.
fn shaped(shape: Shape, value: &Value) -> Option<Json> {
    let each = |shape, values: &[Value]| values.iter().map(|value| shaped(shape, value)).collect();
    match (shape, value) {
        (_, Value::Text(text)) if text.is_empty() => None,
        (_, Value::List(values)) if values.is_empty() => None,
        (Shape::Script, Value::Unset) => Some("none".into()),
        (Shape::Script, Value::Text(name)) if name.eq_ignore_ascii_case("none") => None,
        (Shape::Text | Shape::Script, Value::Text(text)) => Some(text.as_str().into()),
        (Shape::Word(words), Value::Text(word)) => {
            let written = pascal_case(word);
            let is_known = words.contains(&word.as_str());
            let is_free = || {
                snake_case(&written) == *word && !words.iter().any(|known| same_key(known, word))
            };
            (is_known || is_free()).then(|| written.as_str().into())
        }
        (Shape::Flag, Value::Flag(flag)) => Some((*flag).into()),
        (Shape::Graphic, Value::Number(Roll::Fixed(graphic @ 0..))) => {
            Some(format!("0x{graphic:04X}").into())
        }
        (Shape::Number | Shape::Hue | Shape::Dice, Value::Number(Roll::Fixed(number))) => {
            Some((*number).into())
        }
        (Shape::Hue, Value::Number(Roll::Range(min, max))) => {
            Some(format!("hue({min}:{max})").into())
        }
        (Shape::Dice, Value::Number(roll @ (Roll::Dice(_) | Roll::Math(..)))) => {
            Some(roll.to_string().into())
        }
        (Shape::Decimal, Value::Decimal(number)) => Some((*number).into()),
        (Shape::Texts, Value::List(values)) => each(Shape::Text, values),
        (Shape::Graphics, Value::List(values)) => each(Shape::Graphic, values),
        _ => None,
    }
}

fn pascal_case(snake: &str) -> String {
    let word = |word: &str| -> String {
        word.chars()
            .enumerate()
            .map(|(at, letter)| {
                if at == 0 {
                    letter.to_ascii_uppercase()
                } else {
                    letter
                }
            })
            .collect()
    };
    snake.split('_').map(word).collect()
}
