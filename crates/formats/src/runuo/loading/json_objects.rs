//! The keys of ModernUO's objects, and the `$type` that says which class one is.

use shardwright_content::{Cure, Remedy, same_key};
use shardwright_servers::{JsonKey, JsonType, Lack, TypedObject};

use super::json::Walk;
use crate::dialects::loading::Fault;
use crate::syntax::Shape;
use crate::syntax::json::Json;

const TYPE_KEY: &str = "$type";

impl Walk<'_, '_> {
    /// An object with these `keys`, and `more`.
    pub fn object(&mut self, object: Json, keys: &[JsonKey], more: &[JsonKey]) {
        self.members(object, keys, more);
        for key in keys {
            self.check_present(object, key);
        }
    }

    fn members(&mut self, object: Json, keys: &[JsonKey], more: &[JsonKey]) {
        let known = keys.iter().chain(more);
        for member in object.members_and_nulls() {
            if let Some(key) = known.clone().find(|key| key.name == member.key) {
                self.member(member, key, keys);
            } else if let Some(key) = known.clone().find(|key| same_key(key.name, member.key)) {
                let mut fault = Fault::misspelt(member.key, key.name, member.key_span());
                if object.members().any(|other| other.key == key.name) {
                    // Which of the two values is meant is for their author to say.
                    fault = fault.with_remedy(None);
                }
                self.loading.lacks(fault, key.if_absent, "ignores it");
            }
        }
    }

    fn member(&mut self, member: Json, key: &JsonKey, siblings: &[JsonKey]) {
        match (member.shape(), &key.value) {
            (Shape::Null, wanted) if may_be_null(wanted) => {
                if key.if_absent != Lack::Harmless {
                    let problem = format!("`{}` is null", key.name);
                    let fault = Fault::new(member.span(), problem, "give it a value");
                    self.loading.lacks(fault, key.if_absent, "ignores it");
                }
            }
            (Shape::List, JsonType::ListOfItsLike) => {
                for element in member.elements() {
                    match element.shape() {
                        Shape::Table => self.object(element, siblings, &[]),
                        _ => self.refuse_type(element, "an object"),
                    }
                }
            }
            (_, wanted) => self.value(member, wanted),
        }
    }

    fn check_present(&mut self, object: Json, key: &JsonKey) {
        let has = |is_same: fn(&str, &str) -> bool| {
            let mut members = object.members_and_nulls();
            members.any(|member| is_same(member.key, key.name))
        };
        // A key in another spelling has been reported as that.
        if key.if_absent != Lack::Harmless && !has(str::eq) && !has(same_key) {
            let fault = Fault::absent(key.name, object.span());
            self.loading.lacks(fault, key.if_absent, "ignores it");
        }
    }

    pub fn typed_object(&mut self, object: Json, typed: &TypedObject) {
        let class = self.class_of(object, typed);
        let mut classes = typed.classes.iter();
        if let Some((name, own_keys)) = classes.find(|(name, _)| Some(*name) == class) {
            self.object(object, typed.keys, own_keys);
            return self.report_keys_of_others(object, typed, name, own_keys);
        }
        // Any other class may have delays of its own.
        self.members(object, typed.keys, &[]);
        for key in typed.keys {
            if !matches!(key.value, JsonType::TimeSpan) {
                self.check_present(object, key);
            }
        }
    }

    /// What its `$type` says, if the server gets that far.
    fn class_of<'j>(&mut self, object: Json<'j>, typed: &TypedObject) -> Option<&'j str> {
        let failure = self.file.on_bad_json;
        let first = object.members_and_nulls().next();
        let first = first.filter(|first| first.key == TYPE_KEY);
        let mut others = object
            .members_and_nulls()
            .skip(usize::from(first.is_some()));
        if let Some(late) = others.find(|member| member.key.starts_with('$')) {
            let problem = match late.key {
                TYPE_KEY => format!("`{TYPE_KEY}` is not the first key"),
                key => format!("the key `{key}` starts with `$`"),
            };
            let hint = "only `$type` may start with `$`, and it must come first";
            let fault = Fault::new(late.key_span(), problem, hint);
            self.loading
                .fails(fault.with_remedy(type_first(object, late)), failure);
            return None;
        }
        let Some(written) = first else {
            let hint = "start the entry with `\"$type\"` and the name of its class";
            let fault = match object
                .members()
                .find(|member| same_key(member.key, TYPE_KEY))
            {
                Some(other) => Fault::misspelt(other.key, TYPE_KEY, other.key_span()),
                None => Fault::absent(TYPE_KEY, object.span()),
            };
            self.loading
                .lacks(fault.with_hint(hint), typed.if_untyped, "ignores it");
            return None;
        };
        let Some(class) = written.as_str() else {
            self.refuse_type(written, "a text in quotes");
            return None;
        };
        let mut names = typed.classes.iter().map(|(name, _)| *name);
        if let Some(meant) = names.find(|name| *name != class && same_key(name, class)) {
            self.loading
                .fails(Fault::misspelt(class, meant, written.span()), failure);
        }
        Some(class)
    }

    /// Warns of keys that have a meaning, but not for this class.
    fn report_keys_of_others(
        &mut self,
        object: Json,
        typed: &TypedObject,
        class: &str,
        own_keys: &[JsonKey],
    ) {
        let of_classes = typed.classes.iter().flat_map(|(_, keys)| *keys);
        let names = of_classes.map(|key| &key.name).chain(typed.foreign_keys);
        for member in object.members() {
            let is_unset = matches!(member.markup(), "false" | "0" | "-1" | "\"\"");
            if !is_unset
                && names.clone().any(|name| *name == member.key)
                && !own_keys.iter().any(|key| key.name == member.key)
            {
                let problem = format!("a `{class}` has no `{}`", member.key);
                let hint = "remove the key, or give a `$type` that has it";
                let fault = Fault::new(member.key_span(), problem, hint);
                self.loading.misreads(fault, "ignores it");
            }
        }
    }
}

/// Has a `$type` change places with the first key, if that is no `$type` too.
fn type_first(object: Json, late: Json) -> Option<Remedy> {
    let first = object.members_and_nulls().next()?;
    let [one, other] = [first, late].map(|member| member.key_span().to(member.span()));
    let swap = Cure::Swap {
        title: "Put `$type` first",
        spans: [one, other],
    };
    (late.key == TYPE_KEY && first.key != TYPE_KEY).then(|| swap.surely())
}

/// Whether a type is a class in C#, and not a struct.
fn may_be_null(wanted: &JsonType) -> bool {
    matches!(
        wanted,
        JsonType::Text
            | JsonType::TextOrNumber
            | JsonType::Facet
            | JsonType::RegionName
            | JsonType::List(_)
            | JsonType::ListOfItsLike
    )
}
