//! `[[loot]]`, `[[npc_list]]`, `[[shop]]` and `[[names]]`.

use shardwright_content::{Entry, Kind, Properties, Roll, Slot, Table, Target, Text, ValueList};

use super::sheet::{Cell, Sheet};

/// A `[[loot]]`, which is one weighted pick.
#[derive(Debug, Clone)]
pub struct LootTable {
    /// Its id.
    pub id: Text,
    /// A note for builders.
    pub comment: Option<Text>,
    /// What it picks from.
    pub entries: Vec<LootEntry>,
}

/// One of the things that a [`LootTable`] picks from.
#[derive(Debug, Clone)]
pub struct LootEntry {
    /// How often it is picked.
    pub weight: u32,
    /// What it gives.
    pub gives: Gives,
    /// A note for builders.
    pub comment: Option<Text>,
    /// The least and the most that it gives.
    pub amount: (i64, i64),
}

/// What a [`LootEntry`] gives.
#[derive(Debug, Clone)]
pub enum Gives {
    /// Nothing.
    Nothing,
    /// The item with this id.
    Item(Text),
    /// A roll on the table with this id.
    Table(Text),
}

impl LootTable {
    /// A table of the model that is one pick between references, whose names are ids.
    pub fn of(table: &Table) -> LootTable {
        LootTable {
            id: table.id.clone(),
            comment: comment(&table.properties),
            entries: table.entries.iter().map(LootEntry::of).collect(),
        }
    }

    /// The table as an entry of a file.
    pub fn text(&self) -> String {
        let mut sheet = Sheet::of_entry("loot");
        sheet.key("id", Cell::Text(self.id.clone()));
        sheet.optional("comment", self.comment.clone().map(Cell::Text));
        if self.entries.is_empty() {
            sheet.key("entries", Cell::Array(Vec::new()));
        }
        for (index, entry) in self.entries.iter().enumerate() {
            if index > 0 {
                sheet.blank_line();
            }
            sheet.entry("loot.entries");
            sheet.key("weight", Cell::integer(entry.weight));
            match &entry.gives {
                Gives::Nothing => {}
                Gives::Item(id) => sheet.key("item_id", Cell::Text(id.clone())),
                Gives::Table(id) => sheet.key("loot_template_id", Cell::Text(id.clone())),
            }
            sheet.optional("comment", entry.comment.clone().map(Cell::Text));
            sheet.key("amount", Cell::range(entry.amount));
        }
        sheet.into_text()
    }
}

impl LootEntry {
    fn of(entry: &Entry) -> LootEntry {
        LootEntry {
            weight: entry.weight.unwrap_or(1),
            gives: match &entry.target {
                Target::Reference(item) if item.kind == Kind::Item => {
                    Gives::Item(item.name.clone())
                }
                Target::Reference(table) => Gives::Table(table.name.clone()),
                _ => Gives::Nothing,
            },
            comment: comment(&entry.properties),
            amount: entry.amount.as_ref().map_or((1, 1), Roll::bounds),
        }
    }
}

fn comment(properties: &Properties) -> Option<Text> {
    let (_, comment) = properties.iter().find(|(name, _)| name == "comment")?;
    Some(comment.clone())
}

/// An `[[npc_list]]`, of a table whose entries are references to ids.
pub fn npc_list(list: &Table) -> String {
    let mut sheet = Sheet::of_entry("npc_list");
    sheet.key("id", Cell::Text(list.id.clone()));
    sheet.optional("comment", comment(&list.properties).map(Cell::Text));
    sheet.key(
        "entries",
        Cell::Rows(list.entries.iter().map(npc_entry).collect()),
    );
    sheet.into_text()
}

fn npc_entry(entry: &Entry) -> Cell {
    let key = match &entry.target {
        Target::Reference(inner) if inner.kind.is_table() => "npc_list_id",
        _ => "mobile_id",
    };
    let mut pairs = vec![(key, Cell::text(entry.target.to_string()))];
    if let Some(weight) = entry.weight {
        pairs.push(("weight", Cell::integer(weight)));
    }
    if let Some(comment) = comment(&entry.properties) {
        pairs.push(("comment", Cell::Text(comment)));
    }
    Cell::inline(pairs)
}

/// A `[[shop]]`. The table's properties are its [vendors](super::VENDOR), and each entry's are its
/// price, amount and hue.
pub fn shop(shop: &Table) -> String {
    let mut sheet = Sheet::of_entry("shop");
    sheet.key("id", Cell::Text(shop.id.clone()));
    let vendors = shop
        .properties
        .iter()
        .map(|(_, vendor)| Cell::Text(vendor.clone()));
    sheet.key("vendors", Cell::Array(vendors.collect()));
    for line in &shop.entries {
        sheet.blank_line();
        // The keys speak for the player, who sells what the vendor buys.
        sheet.entry(if line.trade == Some(Slot::Buys) {
            "shop.sell"
        } else {
            "shop.buy"
        });
        sheet.key("item", Cell::text(line.target.to_string()));
        for (key, value) in &line.properties {
            sheet.key(key, Cell::typed(value));
        }
    }
    sheet.into_text()
}

/// A `[[names]]`. It does not say which sex draws a name.
pub fn name_list(list: &ValueList) -> String {
    let names = list
        .values
        .iter()
        .filter_map(|listed| listed.value.as_text());
    let mut sheet = Sheet::of_entry("names");
    sheet.key("id", Cell::Text(list.id.clone()));
    sheet.key(
        "names",
        Cell::Rows(names.cloned().map(Cell::Text).collect()),
    );
    sheet.into_text()
}
