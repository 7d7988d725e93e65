//! Moongate's loot table: one weighted pick.

use shardwright_content::{Span, Text};

use super::sheet::{Cell, Sheet};

pub(super) struct LootTable {
    pub id: Text,
    pub entries: Vec<LootEntry>,
    pub span: Span,
}

pub(super) struct LootEntry {
    pub weight: u32,
    pub gives: Gives,
    pub amount: (i64, i64),
}

#[derive(Clone)]
pub(super) enum Gives {
    Nothing,
    Item { id: Text, comment: Option<Text> },
    Table(Text),
}

impl LootTable {
    /// The name of its file, which no id can lead out of the folder.
    pub fn file_name(&self) -> String {
        format!("{}.toml", plain_name(&self.id))
    }

    pub fn write(&self, sheet: &mut Sheet) {
        sheet.entry("loot").key("id", &Cell::Text(self.id.clone()));
        sheet.optional("entries", self.entries.is_empty().then(|| Cell::Array(Vec::new())));
        for (index, entry) in self.entries.iter().enumerate() {
            if index == 0 {
                sheet.first_entry("loot.entries")
            } else {
                sheet.entry("loot.entries")
            };
            sheet.key("weight", &Cell::integer(entry.weight));
            match entry.gives.clone() {
                Gives::Nothing => {}
                Gives::Item { id, comment } => {
                    sheet.key("item_id", &Cell::Text(id)).optional("comment", comment.map(Cell::Text));
                }
                Gives::Table(id) => _ = sheet.key("loot_template_id", &Cell::Text(id)),
            }
            sheet.key("amount", &Cell::range(entry.amount));
        }
    }
}

/// A name that every file system takes, of `a-z`, `0-9` and `_`.
pub(super) fn plain_name(name: &str) -> String {
    let plain = |c: char| if c.is_ascii_lowercase() || c.is_ascii_digit() { c } else { '_' };
    let name: String = name.chars().take(200).map(plain).collect();
    let is_device = matches!(name.as_str(), "con" | "prn" | "aux" | "nul")
        || matches!(name.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    if is_device || name.is_empty() { name + "_" } else { name }
}
