//! `[[loot]]`, `[[npc_list]]`, `[[shop]]` and `[[names]]`.

use shardwright_content::{
    Diagnostic, Entry, Kind, ListedValue, Records, Roll, Slot, Table, TableMode, Target, Text,
    Value, ValueList, codes,
};

use super::values::{optional, properties, range, target};
use crate::diagnostics::{Parsed, Recover};
use crate::moongate_toml::keys::VENDOR;
use crate::syntax::toml::Toml;

/// Reads a loot table or a list of mobiles. Either is one weighted pick.
pub(super) fn read_table(kind: Kind, id: Text, node: Toml, records: &mut Records) {
    let entries = node
        .list("entries")
        .filter_map(|entry| table_entry(kind, entry, records).or_bad_line(records))
        .collect();
    let properties = properties(node, &["id", "entries"], &["comment"], records);
    records.tables.push(Table {
        kind,
        key: id.clone(),
        id,
        mode: TableMode::Pick(1),
        entries,
        properties,
        span: node.span(),
    });
}

fn table_entry(table_kind: Kind, node: Toml, records: &mut Records) -> Parsed<Entry> {
    let (template_kind, template_key, table_key) = match table_kind {
        Kind::Loot => (Kind::Item, "item_id", "loot_template_id"),
        _ => (Kind::Mobile, "mobile_id", "npc_list_id"),
    };
    let mut entry = match (node.table()?.get(template_key), node.get(table_key)) {
        (Some(name), None) => Entry::new(target(template_kind, name)?, name.span()),
        (None, Some(name)) => Entry::new(target(table_kind, name)?, name.span()),
        (None, None) if table_kind == Kind::Loot => Entry::new(Target::Nothing, node.span()),
        _ => {
            let message = format!("an entry takes either `{template_key}` or `{table_key}`");
            return Err(Diagnostic::new(codes::BAD_VALUE, node.span(), message));
        }
    };
    entry.weight = optional(node, "weight", Toml::integer, records).or(Some(1));
    let amount = optional(node, "amount", range, records).unwrap_or(Roll::Fixed(1));
    // Moongate's loot has one of an item unless the entry says more, whatever the item's own amount.
    let is_item = matches!(&entry.target, Target::Reference(item) if item.kind == Kind::Item);
    entry.amount = (is_item || amount.fixed() != Some(1)).then_some(amount);
    let taken = [template_key, table_key, "weight", "amount"];
    entry.properties = properties(node, &taken, &["comment"], records);
    Ok(entry)
}

pub(super) fn read_shop(id: Text, node: Toml, records: &mut Records) {
    let mut entries = Vec::new();
    // The keys say what the player does, and the model what the vendor does.
    for (key, trade) in [("buy", Slot::Sells), ("sell", Slot::Buys)] {
        for line in node.list(key) {
            entries.extend(shop_entry(line, trade.clone(), records).or_bad_line(records));
        }
    }
    let mut properties = properties(node, &["id", "vendors", "buy", "sell"], &[], records);
    for vendor in node.list("vendors") {
        properties.push((VENDOR.into(), vendor.as_written()));
    }
    records.tables.push(Table {
        kind: Kind::Shop,
        key: id.clone(),
        id,
        mode: TableMode::Each,
        entries,
        properties,
        span: node.span(),
    });
}

fn shop_entry(line: Toml, trade: Slot, records: &mut Records) -> Parsed<Entry> {
    let properties = properties(
        line,
        &["item"],
        &["price", "amount", "hue", "name"],
        records,
    );
    let item = target(Kind::Item, line.require("item")?)?;
    Ok(Entry {
        trade: Some(trade),
        properties,
        ..Entry::new(item, line.span())
    })
}

pub(super) fn read_names(id: Text, node: Toml, records: &mut Records) {
    node.report_unknown_keys(&["id", "names"], records);
    let Some(names) = node.require("names").or_bad_line(records) else {
        return;
    };
    let values = names
        .elements()
        .filter_map(|name| name.text(records).or_report(records))
        .map(|name| ListedValue {
            value: Value::text(name.trim()),
            sex: None,
        })
        .collect();
    records.value_lists.push(ValueList {
        kind: Kind::Names,
        key: id.clone(),
        id,
        values,
        span: node.span(),
    });
}
