//! `names.json` and `names.xml`: the lists that creatures draw their names from.

use roxmltree::Node;
use shardwright_content::{Kind, ListedValue, Records, Span, Text, Value, ValueList, snake_case};

use crate::diagnostics::Recover;
use crate::file::check_decoded;
use crate::syntax::json::Json;
use crate::syntax::xml::{self, Xml};

fn list(key: &str, names: Vec<Text>, span: Span) -> ValueList {
    let values = names
        .into_iter()
        .map(|name| ListedValue {
            value: Value::Text(name),
            sex: None,
        })
        .collect();
    ValueList {
        kind: Kind::Names,
        id: snake_case(key),
        key: key.into(),
        values,
        span,
    }
}

pub(super) fn read_json(root: Json, records: &mut Records) {
    for entry in root.elements() {
        entry.report_unknown_keys(&["type", "names"], records);
        if let Some(key) = entry
            .require("type")
            .and_then(Json::str)
            .or_bad_line(records)
        {
            let names = entry
                .list("names")
                .filter_map(|name| name.text(records).or_report(records))
                .collect();
            records.value_lists.push(list(key, names, entry.span()));
        }
    }
}

pub(super) fn read_xml(xml: &Xml, records: &mut Records) {
    xml.report_unknown_children(xml.root(), &["namelist"], records);
    for node in xml::children(xml.root(), "namelist") {
        if let Some(key) = xml.require(node, "type").or_bad_line(records) {
            let text: String = node
                .children()
                .filter(Node::is_text)
                .filter_map(|text| text.text())
                .collect();
            let names: Vec<Text> = text
                .split(',')
                .map(str::trim)
                .filter(|it| !it.is_empty())
                .map(Text::from)
                .collect();
            let span = xml.span(node);
            names
                .iter()
                .for_each(|name| check_decoded(name, span, records));
            records.value_lists.push(list(key, names, span));
        }
    }
}
