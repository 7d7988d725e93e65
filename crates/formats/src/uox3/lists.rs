//! Blocks that are lists: of loot, items, NPCs, shop stock, names and hues.

use shardwright_content::{
    Cure, Entry, Kind, ListedValue, Records, Reference, Roll, Slot, Table, TableMode, Target, Text,
    Value, ValueList, codes, snake_case,
};

use super::dfn::Block;
use super::line::{Line, Tag};
use super::template::named;
use super::{tags, verdicts};
use crate::diagnostics::{Parsed, Recover};
use crate::file::check_decoded;

/// The sets of numbered lists. Each has keys of its own, since they reuse each other's numbers.
#[derive(Clone, Copy)]
pub(super) enum ValueLists {
    ItemNames,
    NpcNames,
    Colors,
}

impl ValueLists {
    pub(super) fn reference(self, name: &str) -> Reference {
        let (kind, prefix) = match self {
            ValueLists::ItemNames => (Kind::Names, "item_randomname_"),
            ValueLists::NpcNames => (Kind::Names, "npc_randomname_"),
            ValueLists::Colors => (Kind::Hues, "randomcolor_"),
        };
        Reference::literal(kind, [prefix, name].into_iter().collect::<Text>())
    }

    /// A value that is drawn from the list of this name.
    pub fn draw(self, name: &str) -> Value {
        Value::Draw(self.reference(name))
    }

    /// Reads a block as the list of this name, with a value on each line.
    pub fn read(self, name: &str, block: &Block, records: &mut Records) {
        let mut values = Vec::new();
        for line in block.lines() {
            check_decoded(line.text, line.span, records);
            if let Some(value) = self.value_on(&line, records).or_report(records) {
                values.push(ListedValue { value, sex: None });
            }
        }
        let reference = self.reference(name);
        records.value_lists.push(ValueList {
            kind: reference.kind,
            id: snake_case(&reference.name),
            key: reference.name,
            values,
            span: block.header.span,
        });
    }

    fn value_on(self, line: &Line, records: &mut Records) -> Parsed<Value> {
        match self {
            ValueLists::ItemNames | ValueLists::NpcNames => Ok(Value::text(line.text)),
            ValueLists::Colors => {
                line.require_number(line.text, verdicts::WHEN_PICKED, records);
                line.number::<u16>(line.text, records).map(Value::number)
            }
        }
    }
}

/// Reads a block of the `colors` folder, if it is a list of hues.
pub(super) fn read_color_block(block: &Block, records: &mut Records) -> Option<()> {
    let name = block.header.name_after("RANDOMCOLOR")?;
    ValueLists::Colors.read(name, block, records);
    Some(())
}

/// Splits `name[,amount]`. An amount that cannot be read is reported, and is as good as none.
pub(super) fn name_and_amount<'t>(
    line: &Line,
    text: &'t str,
    records: &mut Records,
) -> (&'t str, Option<Roll>) {
    let (name, amount) = text.split_once(',').unwrap_or((text, ""));
    let amount = match amount.trim().trim_end_matches(',') {
        "" => None,
        amount => line.range_either_way(amount, records).or_report(records),
    };
    (name.trim(), amount)
}

/// Reads a `LOOTLIST`, `ITEMLIST` or `NPCLIST`.
pub(super) fn read_table(kind: Kind, name: &str, block: &Block, records: &mut Records) {
    let entries = block
        .lines()
        .filter_map(|line| entry(kind, &line, records).or_report(records))
        .collect();
    let table = table(kind, name, block, TableMode::Pick(1), entries);
    records.tables.push(table);
}

fn table(kind: Kind, name: &str, block: &Block, mode: TableMode, entries: Vec<Entry>) -> Table {
    Table {
        kind,
        id: snake_case(name),
        key: name.into(),
        mode,
        entries,
        properties: Vec::new(),
        span: block.header.span,
    }
}

/// Reads `[weight|]target[,amount]`.
fn entry(table_kind: Kind, line: &Line, records: &mut Records) -> Parsed<Entry> {
    let (written_weight, text) = split_weight(line, line.text, records)?;
    let (kind, text) = match nested_list(text) {
        Some(list) => list,
        None if table_kind == Kind::MobileList => (Kind::Mobile, text),
        None => (Kind::Item, text),
    };
    let (name, amount) = name_and_amount(line, text, records);
    judge_entry(kind, line, text, records);
    if table_kind == Kind::Loot && kind == Kind::Loot {
        let message = format!(
            "UOX3 looks for `{name}` among the item lists when one loot list names another"
        );
        let diagnostic = line.diagnostic(codes::SERVER_DIFFERS, name, message);
        verdicts::report_lost(diagnostic.with_hint("UOX3 nests only `ITEMLIST=`"), records);
    }

    let target = if !kind.is_table() && name.eq_ignore_ascii_case("blank") {
        Target::Nothing
    } else {
        named(kind, name)
    };
    let weight = match written_weight {
        Some(weight) => Some(weight),
        // The entries of such a list are spliced in, each with its own weight.
        None if kind == Kind::MobileList => None,
        None => Some(1),
    };
    Ok(Entry {
        weight,
        amount,
        ..Entry::new(target, line.span_of(name))
    })
}

/// Splits `[weight|]rest`.
pub(super) fn split_weight<'t>(
    line: &Line,
    text: &'t str,
    records: &mut Records,
) -> Parsed<(Option<u32>, &'t str)> {
    let Some((weight, rest)) = text.split_once('|') else {
        return Ok((None, text));
    };
    line.require_number(weight.trim(), verdicts::WHEN_PICKED, records);
    let weight: i64 = line.number(weight.trim(), records)?;
    Ok((Some(weight.try_into().unwrap_or(0)), rest))
}

/// Judges an entry that makes something of a `kind`. `text` is its name and amount.
fn judge_entry(kind: Kind, line: &Line, text: &str, records: &mut Records) {
    let (fault, hint, cure) = match (kind, text.split(',').nth(1)) {
        (Kind::Mobile | Kind::MobileList, Some(_)) => (
            "UOX3 takes the amount for a part of the name, and spawns nothing",
            "remove the comma and what follows; `2|name` gives a weight",
            None,
        ),
        (Kind::Item, Some(amount)) => {
            return line.require_numbers(amount.trim(), verdicts::WHEN_PICKED, records);
        }
        _ if tags::TEMPLATE.has(line.text) => (
            "UOX3 takes this name for the tag that is spelt the same, and leaves it off the list",
            "write a weight before it, as in `1|name`",
            Some(Cure::write(
                line.span_of(line.text),
                format!("1|{}", line.text),
            )),
        ),
        _ => return,
    };
    let diagnostic = line.diagnostic(codes::SERVER_REFUSES, line.text, fault);
    // A weight on one line can change how the server picks among the others.
    let diagnostic = diagnostic.with_remedy(cure.map(Cure::perhaps));
    verdicts::refuse(diagnostic.with_hint(hint), records);
}

/// The kind of list that a target such as `ITEMLIST=gems` names, and what follows the `=`.
pub(super) fn nested_list(target: &str) -> Option<(Kind, &str)> {
    let (keyword, rest) = target.split_once('=')?;
    let kind = match keyword.trim().to_ascii_uppercase().as_str() {
        "LOOTLIST" => Kind::Loot,
        "ITEMLIST" => Kind::ItemList,
        "NPCLIST" => Kind::MobileList,
        _ => return None,
    };
    Some((kind, rest))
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
    let mut entries = Vec::new();
    for tag in block.tags() {
        if !tags::SHOP.admits(&tag, records) {
            continue;
        }
        if tag.name == "value" {
            set_price(&tag, entries.last_mut(), records).or_report(records);
        } else if let Some(trade) = trade(&tag) {
            let mut entry = Entry::new(named(Kind::Item, tag.value), tag.value_span());
            entry.trade = Some(trade);
            if tag.name == "shopitem" {
                entry.properties = vec![("restock".into(), "false".into())];
            }
            entries.push(entry);
        }
    }
    let shop = table(Kind::Shop, name, block, TableMode::Each, entries);
    records.tables.push(shop);
}

/// A `value` gives the line above it a price of its own. The vendor buys at half of that.
fn set_price(tag: &Tag, line_above: Option<&mut Entry>, records: &mut Records) -> Parsed<()> {
    let [value, second] = tag.line.pair(tag.value, records)?;
    let Some(entry) = line_above else {
        let message = "`value` is the price of the line above it, and there is none";
        return Err(tag.diagnostic(codes::STRAY_TEXT, message));
    };
    let mut price = value;
    if entry.trade == Some(Slot::Buys) {
        price /= 2;
        if second != value && second != price {
            let message = format!("UOX3 ignores the second value, and pays {price}");
            records.report(tag.diagnostic(codes::SERVER_DIFFERS, message));
        }
    }
    entry.properties.retain(|(name, _)| name != "price");
    entry
        .properties
        .push(("price".into(), price.to_string().into()));
    Ok(())
}
