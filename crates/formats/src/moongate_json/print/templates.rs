//! Templates: as many statements as possible under the layout's own keys, and the rest under
//! `shardwright`.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json, json};
use shardwright_content::{
    Action, Field, Kind, Part, Reference, Roll, Statement, Template, Text, Value, snake_case,
};

use super::values::{equipment, map_member, plain_member, referred};
use crate::moongate_json::extension::{KEY, TemplateExtension, VERSION};
use crate::moongate_json::keys;
use crate::moongate_json::parts::List;
use crate::moongate_json::templates::base_key;
use crate::print::JsonEntry;

/// Whether the layout has a file for this template at all.
pub fn has_template_file(template: &Template) -> bool {
    matches!(template.kind, Kind::Item | Kind::Mobile) && !template.id.trim().is_empty()
}

/// A template as an entry of its file.
pub struct PrintedTemplate {
    /// The entry.
    pub entry: JsonEntry,
    /// The template's statements, in the order in which the entry is read back. They give the same
    /// rolls as in their old order.
    pub statements: Vec<Statement>,
}

/// An entry of an item or mobile file.
pub fn template(template: &Template) -> PrintedTemplate {
    let kind = template.kind;
    let base = plain_base(template);
    let (inheritance, own) = template.statements.split_at(usize::from(base.is_some()));
    let mut members = Members::new(kind, base.is_some());
    for (position, statement) in own.iter().enumerate() {
        members.take(statement, own.get(position + 1));
    }

    let mut object = Map::new();
    object.insert("type".into(), kind.noun().into());
    object.insert("id".into(), template.key.as_str().into());
    if let Some(base) = base {
        object.insert(base_key(kind).into(), base.name.as_str().into());
    }
    let mut statements = inheritance.to_vec();
    for member in members.written {
        object.insert(member.key.into(), member.value);
        statements.extend(member.statements);
    }
    statements.extend_from_slice(&members.rest);

    // A template with the extension gets none of the layout's defaults.
    let would_get_defaults = base.is_none()
        && keys::defaults(kind)
            .iter()
            .any(|(field, _)| !members.touched.contains(field));
    let literal_base = base.is_some_and(|base| base.literal);
    let has_plain_names = template.aliases.is_empty() && template.id == snake_case(&template.key);
    if !members.rest.is_empty() || !has_plain_names || literal_base || would_get_defaults {
        let extension = TemplateExtension {
            version: VERSION,
            key: (template.key != template.id).then(|| template.key.clone()),
            aliases: template.aliases.clone(),
            literal_base,
            statements: members.rest,
        };
        object["id"] = template.id.as_str().into();
        object.insert(KEY.into(), json!(extension));
    }
    PrintedTemplate {
        entry: JsonEntry(Json::Object(object)),
        statements,
    }
}

/// The base that the layout's own key can name: one of the same kind, in the first statement.
fn plain_base(template: &Template) -> Option<&Reference> {
    match &template.statements.first()?.action {
        Action::Inherit(base) if base.kind == template.kind && !base.name.is_empty() => Some(base),
        _ => None,
    }
}

/// One of the layout's keys, and the statements that reading it gives.
struct Member {
    key: &'static str,
    value: Json,
    statements: Vec<Statement>,
}

/// Whether a statement may be read before those that came before it. One that rolls dice may not,
/// since the same seed would then give other creatures.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Free,
    Fixed,
}

/// Sorts a template's statements into the layout's keys and the rest.
struct Members {
    kind: Kind,
    has_base: bool,
    written: Vec<Member>,
    /// The statements that are read after all of `written`.
    rest: Vec<Statement>,
    /// The fields that a statement has set. Only the first for a field can go under its key.
    touched: FxHashSet<Field>,
    /// Whether a statement in `rest` can set any field, so that none may move before it.
    is_sealed: bool,
}

impl Members {
    fn new(kind: Kind, has_base: bool) -> Members {
        Members {
            kind,
            has_base,
            written: Vec::new(),
            rest: Vec::new(),
            touched: FxHashSet::default(),
            is_sealed: false,
        }
    }

    fn take(&mut self, statement: &Statement, next: Option<&Statement>) {
        let position = match &statement.action {
            Action::Set(field, value) => self.set(field, value),
            Action::Add(part) => self.add(part),
            Action::ClearLabelled(label) => self.replace_list(label, next),
            Action::Append(field, _) => {
                self.touched.insert(field.clone());
                None
            }
            Action::NotUnderstood(_) | Action::TintLastWorn(_) | Action::Clear(_) => None,
            _ => {
                self.is_sealed = true;
                None
            }
        };
        match position {
            Some(position) => self.written[position].statements.push(statement.clone()),
            None => self.rest.push(statement.clone()),
        }
    }

    fn position_of(&self, key: &str) -> Option<usize> {
        self.written.iter().position(|member| member.key == key)
    }

    /// The position of a key, which starts as `initial` if it is new. There is none if a statement
    /// under that key would be read earlier than it may.
    fn member(&mut self, key: &'static str, order: Order, initial: Json) -> Option<usize> {
        let position = self.position_of(key).unwrap_or(self.written.len());
        let is_last = self.rest.is_empty() && position + 1 >= self.written.len();
        if !is_last && (self.is_sealed || order == Order::Fixed) {
            return None;
        }
        if position == self.written.len() {
            self.written.push(Member {
                key,
                value: initial,
                statements: Vec::new(),
            });
        }
        Some(position)
    }

    fn set(&mut self, field: &Field, value: &Value) -> Option<usize> {
        if !self.touched.insert(field.clone()) {
            return None;
        }
        let order = match value {
            Value::Number(Roll::Fixed(_)) => Order::Free,
            Value::Number(_) => Order::Fixed,
            _ => Order::Free,
        };
        if let Some((key, json)) = plain_member(self.kind, field, value) {
            return self.member(key, order, json);
        }
        let member = map_member(self.kind, field, value)?;
        let position = self.member(member.map, order, json!({}))?;
        self.written[position].value[member.name] = member.value;
        Some(position)
    }

    /// The key of the list that can hold a part, and the part as an element of it.
    fn list_element(&self, part: &Part) -> Option<(&'static str, Json)> {
        let label = part.label.as_ref()?;
        let list = List::named(label, self.kind)?;
        let is_plain = label == list.key()
            && part.slot == list.slot(self.kind)
            && part.amount.is_none()
            && !part.required;
        if !is_plain {
            return None;
        }
        let is_bare = part.chance.is_none() && part.fields.is_empty();
        let element = match list {
            List::VariantEquipment => None,
            List::Container => referred(&part.target, Kind::Item).filter(|_| is_bare),
            List::LootTables => referred(&part.target, Kind::Loot).filter(|_| is_bare),
            _ => equipment(part),
        };
        Some((list.key(), element?))
    }

    /// Starts a list that replaces the base's. It takes the clearing, and a first element after it.
    fn replace_list(&mut self, label: &Text, next: Option<&Statement>) -> Option<usize> {
        let Action::Add(first) = &next?.action else {
            return None;
        };
        let (key, _) = self.list_element(first)?;
        if key != label || !self.has_base || self.position_of(key).is_some() {
            return None;
        }
        self.member(key, Order::Fixed, json!([]))
    }

    fn add(&mut self, part: &Part) -> Option<usize> {
        let (key, element) = self.list_element(part)?;
        // Under a base a list always replaces the base's, so only `replace_list` may start one.
        if self.has_base && self.position_of(key).is_none() {
            return None;
        }
        let position = self.member(key, Order::Fixed, json!([]))?;
        self.written[position].value.as_array_mut()?.push(element);
        Some(position)
    }
}
