//! Moongate's loot table: one weighted pick.

use shardwright_content::{Span, Text};

use super::sheet::{Cell, Sheet};
use crate::export::file_name;

pub(super) struct LootTable {
    pub id: Text,
    pub comment: Option<Text>,
    pub entries: Vec<LootEntry>,
    pub span: Span,
}

pub(super) struct LootEntry {
    pub weight: u32,
    pub gives: Gives,
    pub comment: Option<Text>,
    pub amount: (i64, i64),
}

#[derive(Clone)]
pub(super) enum Gives {
    Nothing,
    Item(Text),
    Table(Text),
}

impl LootTable {
    /// The name of its file, which no id can lead out of the folder.
    pub fn file_name(&self) -> String {
        let plain = |c: char| {
            if c.is_ascii_lowercase() || c.is_ascii_digit() {
                c
            } else {
                '_'
            }
        };
        let name: String = self.id.chars().take(200).map(plain).collect();
        // Only short names can be those of Windows's devices.
        format!(
            "{}.toml",
            if name.len() <= 4 {
                file_name(&name)
            } else {
                name
            }
        )
    }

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
