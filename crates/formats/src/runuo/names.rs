//! `names.json` and `names.xml`: the lists that creatures draw their names from.

use shardwright_content::{Kind, ListedValue, Records, Span, Text, Value, ValueList, snake_case};

use crate::diagnostics::Recover;
use crate::file::check_decoded;
use crate::syntax::json::Json;
use crate::syntax::xml::Xml;

pub(super) fn read_json(root: Json, records: &mut Records) {
    for entry in root.elements() {
        entry.report_unknown_keys(&["type", "names"], records);
        let key = entry.require("type").and_then(Json::str);
        let Some(key) = key.or_bad_line(records) else {
            continue;
        };
        let mut names = Vec::new();
        for name in entry.list("names") {
            names.extend(name.text(records).or_report(records));
        }
        records
            .value_lists
            .push(name_list(key, names, entry.span()));
    }
}

pub(super) fn read_xml(root: Xml, records: &mut Records) {
    root.report_unknown_children(&["namelist"], records);
    for entry in root.children_named("namelist") {
        let Some(key) = entry.require("type").or_bad_line(records) else {
            continue;
        };
        let span = entry.span();
        let mut names = Vec::new();
        for name in entry.content().split(',').map(str::trim) {
            if !name.is_empty() {
                check_decoded(name, span, records);
                names.push(name.into());
            }
        }
        records
            .value_lists
            .push(name_list(key.content(), names, span));
    }
}

fn name_list(key: &str, names: Vec<Text>, span: Span) -> ValueList {
    let values = names.into_iter().map(|name| ListedValue {
        value: Value::Text(name),
        sex: None,
    });
    ValueList {
        kind: Kind::Names,
        id: snake_case(key),
        key: key.into(),
        values: values.collect(),
        span,
    }
}
