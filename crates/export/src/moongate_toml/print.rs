//! Fitted templates, tables and lists as files.

use std::collections::BTreeMap;

use shardwright_content::{Content, Kind, Records};
use shardwright_formats::print::moongate_toml::{
    Cell, Sheet, loot_table, npc_list, shop, template,
};

use crate::{Output, by_source_file, loot_file_name};

pub(super) fn definitions(held: &Records, content: &Content, output: &mut Output) {
    let mut sheets: BTreeMap<String, Sheet> = BTreeMap::new();
    let folder = |kind| match kind {
        Kind::Item => "templates/items",
        Kind::Mobile => "templates/mobiles",
        Kind::MobileList => "templates/npc_lists",
        _ => "templates/shops",
    };
    for (path, templates) in
        by_source_file(content, &held.templates, |it| (folder(it.kind), it.span))
    {
        let sheet = sheets.entry(path + ".toml").or_default();
        templates.into_iter().for_each(|it| template(it, sheet));
    }
    let (loot, lists): (Vec<_>, Vec<_>) = held
        .tables
        .iter()
        .partition(|table| table.kind == Kind::Loot);
    for table in loot.into_iter().map(loot_table) {
        table.write(
            sheets
                .entry(format!("templates/loots/{}", loot_file_name(&table.id)))
                .or_default(),
        );
    }
    for (path, lists) in by_source_file(content, lists, |it| (folder(it.kind), it.span)) {
        let sheet = sheets.entry(path + ".toml").or_default();
        lists.into_iter().for_each(|it| {
            if it.kind == Kind::Shop {
                shop(it, sheet)
            } else {
                npc_list(it, sheet)
            }
        });
    }
    for list in &held.value_lists {
        let names = list
            .values
            .iter()
            .filter_map(|listed| listed.value.as_text().cloned())
            .map(Cell::Text)
            .collect();
        let sheet = sheets.entry("data/names.toml".to_owned()).or_default();
        sheet
            .entry("names")
            .key("id", &Cell::Text(list.id.clone()))
            .key("names", &Cell::Rows(names));
    }
    sheets
        .into_iter()
        .for_each(|(path, sheet)| output.file(path, sheet.into_text()));
}
