//! Ids that must differ, and the lists that mobiles draw their names from.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Definition, Field, Kind, ListedValue, Sex, Span, Text, Value, ValueList,
};

use super::{Catalog, Values};

/// Names that are each given out once, each with the last number that was put after it.
#[derive(Default)]
pub(crate) struct UniqueNames(FxHashMap<Text, u32>);

impl UniqueNames {
    /// `wanted` or, if that is taken, `wanted` with a number after it.
    pub fn claim(&mut self, wanted: &str) -> Text {
        let wanted = if wanted.trim().is_empty() {
            "unnamed"
        } else {
            wanted
        };
        let mut name = Text::new(wanted);
        while self.0.contains_key(&name) {
            let last = self.0.entry(wanted.into()).or_default();
            *last += 1;
            name = format!("{wanted}_{last}").into();
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

impl Catalog<'_> {
    /// The id of the list that a mobile draws its name from, if its name is left to chance.
    pub fn names_of(&mut self, mobile_id: &str, values: &Values) -> Option<Text> {
        let name = values.get(&Field::Name)?;
        match &*name.value {
            Value::Draw(list) => {
                let Definition::Values(list) = self.content.follow(list).ok()? else {
                    return None;
                };
                let sex = match values.get(&Field::Sex) {
                    Some(sex) => sex.value.as_text().cloned(),
                    None => Some(Sex::Other.into()),
                };
                self.name_list(list, sex)
            }
            Value::Choice(options)
                if options
                    .iter()
                    .all(|option| option.value.as_text().is_some()) =>
            {
                self.add_names(
                    mobile_id,
                    options.iter().map(|option| &option.value),
                    name.span,
                )
            }
            _ => None,
        }
    }

    /// The id of a list of names, or of the part of it that one sex draws from.
    pub(super) fn name_list(&mut self, list: &ValueList, sex: Option<Text>) -> Option<Text> {
        let sex = sex.filter(|_| list.values.iter().any(|listed| listed.sex.is_some()));
        let key = (list.key.clone(), sex.clone());
        if let Some(id) = self.name_lists.get(&key) {
            return id.clone();
        }
        let wanted = match &sex {
            Some(sex) => format!("{}_{sex}", list.id),
            None => list.id.to_string(),
        };
        let drawn = list
            .values
            .iter()
            .filter(|listed| sex.is_none() || listed.sex.is_none() || listed.sex == sex);
        let id = self.add_names(&wanted, drawn.map(|listed| &listed.value), list.span);
        self.name_lists.insert(key, id.clone());
        id
    }

    /// Adds a list of names, unless it would be empty.
    fn add_names<'v>(
        &mut self,
        id: &str,
        names: impl Iterator<Item = &'v Value>,
        span: Span,
    ) -> Option<Text> {
        let values: Vec<ListedValue> = names
            .filter_map(Value::as_text)
            .map(|name| name.trim())
            .filter(|name| !name.is_empty())
            .map(|name| ListedValue {
                value: Value::text(name),
                sex: None,
            })
            .collect();
        if values.is_empty() {
            return None;
        }
        // A server may ignore the case of these ids, or take `{…}` in one for a placeholder.
        let id = self.claim(Kind::Names, &id.trim().to_lowercase().replace('{', "_"));
        self.records.value_lists.push(ValueList {
            kind: Kind::Names,
            id: id.clone(),
            key: id.clone(),
            values,
            span,
        });
        Some(id)
    }
}
