//! Blocks that are lists: of loot, items, NPCs, shop stock, names and hues.

use shardwright_content::{
    Entry, Kind, ListedValue, Records, Reference, Roll, Slot, Table, TableMode, Target, Text,
    Value, ValueList, codes, snake_case,
};

use super::dfn::{Block, Line, Tag};
use super::tags;
use super::template::named;
use crate::file::check_decoded;

/// The sets of numbered lists. Each has keys of its own, since `items` and `npc` reuse each other's numbers.
#[derive(Clone, Copy)]
pub(super) enum ValueLists {
    ItemNames,
    NpcNames,
    Colors,
}

impl ValueLists {
    fn reference(self, name: &str) -> Reference {
        let (kind, prefix) = match self {
            ValueLists::ItemNames => (Kind::Names, "item_randomname_"),
            ValueLists::NpcNames => (Kind::Names, "npc_randomname_"),
            ValueLists::Colors => (Kind::Hues, "randomcolor_"),
        };
        Reference::literal(kind, [prefix, name].into_iter().collect::<Text>())
    }

    pub fn draw(self, name: &str) -> Value {
        Value::Draw(self.reference(name))
    }

    pub fn read(
        self,
        name: &str,
        block: &Block,
        records: &mut Records,
        value: impl Fn(&Line, &mut Records) -> Option<Value>,
    ) {
        let listed = |line: Line| {
            check_decoded(line.text, line.span, records);
            Some(ListedValue {
                value: value(&line, records)?,
                sex: None,
            })
        };
        let values = block.lines().filter_map(listed).collect();
        let Reference {
            kind, name: key, ..
        } = self.reference(name);
        records.value_lists.push(ValueList {
            kind,
            id: snake_case(&key),
            key,
            values,
            span: block.span,
        });
    }
}

pub(super) fn read_colors(block: &Block, records: &mut Records) -> bool {
    let hue = |line: &Line, records: &mut Records| {
        line.bounded::<u16>(line.text, records).map(Value::number)
    };
    block
        .named("RANDOMCOLOR")
        .map(|name| ValueLists::Colors.read(name, block, records, hue))
        .is_some()
}

/// Splits `name[,amount]`.
pub(super) fn with_amount<'t>(
    line: &Line,
    text: &'t str,
    records: &mut Records,
) -> (&'t str, Option<Roll>) {
    let (name, amount) = text.split_once(',').unwrap_or((text, ""));
    let amount = amount.trim().trim_end_matches(',');
    (
        name.trim(),
        if amount.is_empty() {
            None
        } else {
            line.range(amount, records)
        },
    )
}

/// Reads a `LOOTLIST`, `ITEMLIST` or `NPCLIST`.
pub(super) fn read_table(kind: Kind, name: &str, block: &Block, records: &mut Records) {
    let entries = block
        .lines()
        .filter_map(|line| entry(kind, &line, records))
        .collect();
    records
        .tables
        .push(table(kind, name, block, TableMode::Pick(1), entries));
}

fn table(kind: Kind, name: &str, block: &Block, mode: TableMode, entries: Vec<Entry>) -> Table {
    Table {
        kind,
        id: snake_case(name),
        key: name.into(),
        mode,
        entries,
        properties: Vec::new(),
        span: block.span,
    }
}

/// Reads `[weight|]target[,amount]`.
fn entry(table: Kind, line: &Line, records: &mut Records) -> Option<Entry> {
    let (weight, text) = match line.text.split_once('|') {
        Some((weight, rest)) => (Some(line.number(weight.trim(), records)?), rest),
        None => (None, line.text),
    };
    let lists = [
        ("LOOTLIST", Kind::Loot),
        ("ITEMLIST", Kind::ItemList),
        ("NPCLIST", Kind::MobileList),
    ];
    let nested = text.split_once('=').and_then(|(keyword, rest)| {
        lists
            .iter()
            .find(|list| list.0.eq_ignore_ascii_case(keyword.trim()))
            .map(|list| (list.1, rest))
    });
    let (kind, text) = nested.unwrap_or((
        if table == Kind::MobileList {
            Kind::Mobile
        } else {
            Kind::Item
        },
        text,
    ));
    let (name, amount) = with_amount(line, text, records);
    if (table, kind) == (Kind::Loot, Kind::Loot) {
        let message = format!(
            "UOX3 looks for `{name}` among the item lists when one loot list names another"
        );
        records.report(
            line.fault(codes::SERVER_DIFFERS, name, message)
                .with_hint("UOX3 nests only `ITEMLIST=`"),
        );
    }
    let is_blank = nested.is_none() && name.eq_ignore_ascii_case("blank");
    let target = if is_blank {
        Target::Nothing
    } else {
        named(kind, name)
    };
    let is_spliced = weight.is_none() && kind == Kind::MobileList;
    let weight = (!is_spliced).then(|| weight.map_or(1, |weight| weight.try_into().unwrap_or(0)));
    Some(Entry {
        weight,
        amount,
        ..Entry::new(target, line.at(name))
    })
}

/// Which way a shop's tag trades.
pub(super) fn trade(tag: &Tag) -> Option<Slot> {
    match &*tag.name {
        "sellitem" | "shopitem" => Some(Slot::Sells),
        "rshopitem" => Some(Slot::Buys),
        _ => None,
    }
}

pub(super) fn read_shop(name: &str, block: &Block, records: &mut Records) {
    let stock = |tag: Tag| {
        let trade = tags::SHOP.admits(&tag, records).then(|| trade(&tag))??;
        let properties = (tag.name == "shopitem")
            .then(|| ("restock".into(), "false".into()))
            .into_iter()
            .collect();
        Some(Entry {
            trade: Some(trade),
            properties,
            ..Entry::new(named(Kind::Item, tag.value), tag.span())
        })
    };
    let entries = block.tags().filter_map(stock).collect();
    records
        .tables
        .push(table(Kind::Shop, name, block, TableMode::Each, entries));
}
