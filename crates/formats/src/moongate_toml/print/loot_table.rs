//! Moongate's loot table: one weighted pick.

use shardwright_content::{Span, Text};

use super::sheet::{Cell, Sheet};

pub struct LootTable {
    pub id: Text,
    pub comment: Option<Text>,
    pub entries: Vec<LootEntry>,
    pub span: Span,
}

pub struct LootEntry {
    pub weight: u32,
    pub gives: Gives,
    pub comment: Option<Text>,
    pub amount: (i64, i64),
}

#[derive(Clone)]
pub enum Gives {
    Nothing,
    Item(Text),
    Table(Text),
}

impl LootTable {
    pub fn write(&self, sheet: &mut Sheet) {
        sheet
            .entry("loot")
            .key("id", &Cell::Text(self.id.clone()))
            .optional("comment", self.comment.clone().map(Cell::Text));
        sheet.optional(
            "entries",
            self.entries.is_empty().then(|| Cell::Array(Vec::new())),
        );
        for (index, entry) in self.entries.iter().enumerate() {
            if index == 0 {
                sheet.first_entry("loot.entries")
            } else {
                sheet.entry("loot.entries")
            };
            sheet.key("weight", &Cell::integer(entry.weight));
            match entry.gives.clone() {
                Gives::Nothing => {}
                Gives::Item(id) => _ = sheet.key("item_id", &Cell::Text(id)),
                Gives::Table(id) => _ = sheet.key("loot_template_id", &Cell::Text(id)),
            }
            sheet
                .optional("comment", entry.comment.clone().map(Cell::Text))
                .key("amount", &Cell::range(entry.amount));
        }
    }
}
