//! `namestable.dat`: numbered lists of names, each name for one sex.

use std::collections::{BTreeMap, BTreeSet};

use shardwright_content::{
    Diagnostic, Kind, ListedValue, Records, Sex, Span, Text, Value, ValueList, codes,
};

use super::blocks;
use crate::file::check_decoded;

/// What templates need to know of each list, by its number.
pub(super) type NameLists = BTreeMap<u32, NameList>;

#[derive(Clone)]
pub(super) struct NameList {
    /// The sexes that it has a name for.
    pub sexes: BTreeSet<Sex>,
    /// Its name, if it has exactly one.
    pub only_name: Option<Value>,
}

/// The key of a list in the model. It has a prefix, because other formats number their lists too.
pub(super) fn list_key(number: u32) -> Text {
    format!("origin_names_{number}").into()
}

/// Adds the lists to the records.
pub(super) fn parse<'t>(
    lines: impl Iterator<Item = (Span, &'t str)>,
    records: &mut Records,
) -> NameLists {
    let mut blocks = blocks::read(lines, "name list", records);
    blocks.sort_by_key(|block| block.number);
    let mut lists = NameLists::new();
    for block in blocks {
        let mut values = Vec::with_capacity(block.elements.len());
        let mut sexes = BTreeSet::new();
        for element in &block.elements {
            let name = element.arguments;
            let sex = Sex::ALL.iter().find(|sex| element.is(sex.name()));
            let Some(&sex) = sex.filter(|_| !name.is_empty()) else {
                let message = "expected MALE, FEMALE or OTHER and a name";
                records.report(Diagnostic::new(codes::BAD_LINE, element.span, message));
                continue;
            };
            check_decoded(name, element.span, records);
            sexes.insert(sex);
            values.push(ListedValue {
                value: Value::text(name),
                sex: Some(sex.into()),
            });
        }
        let only_name = match values.as_slice() {
            [only] => Some(only.value.clone()),
            _ => None,
        };
        lists.insert(block.number, NameList { sexes, only_name });
        records.value_lists.push(ValueList {
            kind: Kind::Names,
            id: list_key(block.number),
            key: list_key(block.number),
            values,
            span: block.span,
        });
    }
    lists
}
