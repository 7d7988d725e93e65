//! `[[loot]]`, `[[npc_list]]`, `[[shop]]` and `[[names]]`.

use shardwright_content::{
    Diagnostic, Entry, Kind, ListedValue, Records, Slot, Table, TableMode, Target, Value,
    ValueList, codes,
};

use super::node::Node;
use super::templates::{range, target};
use crate::diagnostics::{Parsed, Recover};
use crate::moongate_toml::keys::VENDOR;

pub(super) fn read_table(kind: Kind, node: Node, records: &mut Records) -> Parsed<()> {
    let id = node.id()?;
    let entries = node
        .list("entries")
        .filter_map(|it| entry(kind, it, records).or_bad_line(records))
        .collect();
    let properties = node.other_members(&["id", "entries"], &["comment"], records);
    let mode = TableMode::Pick(1);
    records.tables.push(Table {
        kind,
        key: id.clone(),
        id,
        mode,
        entries,
        properties,
        span: node.span(),
    });
    Ok(())
}

fn entry(table: Kind, node: Node, records: &mut Records) -> Parsed<Entry> {
    let (single, kind, nested) = match table {
        Kind::Loot => ("item_id", Kind::Item, "loot_template_id"),
        _ => ("mobile_id", Kind::Mobile, "npc_list_id"),
    };
    let (target, at) = match (node.table()?.get(single), node.get(nested)) {
        (Some(name), None) => (target(kind, name)?, name),
        (None, Some(name)) => (target(table, name)?, name),
        (None, None) if table == Kind::Loot => (Target::Nothing, node),
        _ => {
            let message = format!("an entry takes either `{single}` or `{nested}`");
            return Err(Diagnostic::new(codes::BAD_VALUE, node.span(), message));
        }
    };
    Ok(Entry {
        weight: node.optional("weight", Node::integer)?.or(Some(1)),
        amount: node
            .optional("amount", range)?
            .filter(|amount| amount.fixed() != Some(1)),
        properties: node.other_members(
            &[single, nested, "weight", "amount"],
            &["comment"],
            records,
        ),
        ..Entry::new(target, at.span())
    })
}

pub(super) fn read_shop(node: Node, records: &mut Records) -> Parsed<()> {
    let id = node.id()?;
    let mut entries = Vec::new();
    // The keys speak for the player, and the model for the vendor.
    for (key, trade) in [("buy", Slot::Sells), ("sell", Slot::Buys)] {
        for line in node.list(key) {
            let properties =
                line.other_members(&["item"], &["price", "amount", "hue", "name"], records);
            let item = line
                .require("item")
                .and_then(|item| target(Kind::Item, item))
                .or_bad_line(records);
            entries.extend(item.map(|item| Entry {
                trade: Some(trade.clone()),
                properties,
                ..Entry::new(item, line.span())
            }));
        }
    }
    let mut properties = node.other_members(&["id", "vendors", "buy", "sell"], &[], records);
    properties.extend(
        node.list("vendors")
            .map(|vendor| (VENDOR.into(), vendor.as_written())),
    );
    let (kind, mode) = (Kind::Shop, TableMode::Each);
    records.tables.push(Table {
        kind,
        key: id.clone(),
        id,
        mode,
        entries,
        properties,
        span: node.span(),
    });
    Ok(())
}

pub(super) fn read_names(node: Node, records: &mut Records) -> Parsed<()> {
    let id = node.id()?;
    node.other_members(&["id", "names"], &[], records);
    let name = |name: Node| {
        name.text(records)
            .or_report(records)
            .map(|name| ListedValue {
                value: Value::text(name.trim()),
                sex: None,
            })
    };
    let values = node.require("names")?.elements().filter_map(name).collect();
    records.value_lists.push(ValueList {
        kind: Kind::Names,
        key: id.clone(),
        id,
        values,
        span: node.span(),
    });
    Ok(())
}
