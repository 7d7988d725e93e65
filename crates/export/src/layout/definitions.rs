//! The files of templates, loot and lists in Moongate's TOML.

use std::collections::BTreeMap;

use rayon::prelude::*;
use shardwright_content::{Kind, Records, Table};
use shardwright_formats::print::moongate_toml::{self, LootTable};

use super::Writer;
use super::names::{FileOf, by_source_file, loot_file_name};

impl Writer<'_> {
    pub(super) fn toml_definitions(&mut self, records: &Records) {
        // Two loot tables share a file if their ids differ only in what a file's name cannot hold.
        let mut entries: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let templates = by_source_file(self.content, &records.templates, |template| {
            (folder(template.kind), template.span)
        });
        entries.par_extend(templates.into_par_iter().map(|FileOf { path, records }| {
            (
                path + ".toml",
                records.into_iter().map(moongate_toml::template).collect(),
            )
        }));
        let (loot, lists): (Vec<_>, Vec<_>) = records
            .tables
            .iter()
            .partition(|table| table.kind == Kind::Loot);
        for table in loot {
            let path = format!("{}/{}", folder(Kind::Loot), loot_file_name(&table.id));
            entries
                .entry(path)
                .or_default()
                .push(LootTable::of(table).text());
        }
        for FileOf { path, records } in
            by_source_file(self.content, lists, |list| (folder(list.kind), list.span))
        {
            entries.insert(
                path + ".toml",
                records.into_iter().map(list_entry).collect(),
            );
        }
        if !records.value_lists.is_empty() {
            let lists = records.value_lists.iter().map(moongate_toml::name_list);
            entries.insert("data/names.toml".to_owned(), lists.collect());
        }
        for (path, entries) in entries {
            self.file(path, moongate_toml::file(entries));
        }
    }
}

fn folder(kind: Kind) -> &'static str {
    match kind {
        Kind::Item => "templates/items",
        Kind::Mobile => "templates/mobiles",
        Kind::Loot => "templates/loots",
        Kind::MobileList => "templates/npc_lists",
        _ => "templates/shops",
    }
}

fn list_entry(list: &Table) -> String {
    match list.kind {
        Kind::Shop => moongate_toml::shop(list),
        _ => moongate_toml::npc_list(list),
    }
}
