//! Reading the output back from disk, as a loader would.

use std::fs;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use shardwright_content::Text;

use super::{Conversion, ConversionError, failed};
use shardwright_formats::{decode, list_files};

/// What the destinations hold.
#[derive(Debug)]
pub struct Verification {
    /// The items read back.
    pub items: usize,
    /// The loot tables read back.
    pub loot_tables: usize,
    /// Everything that would stop a loader.
    pub problems: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    item: Vec<Item>,
    loot: Vec<Table>,
}

#[derive(Deserialize)]
struct Item {
    id: Text,
    base_id: Option<Text>,
}

#[derive(Deserialize)]
struct Table {
    id: Text,
    #[serde(default)]
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    item_id: Option<Text>,
    loot_template_id: Option<Text>,
}

impl Conversion {
    /// Reads every TOML file under the destinations, those of earlier runs included, and checks ids
    /// and references.
    pub fn verify(&self) -> Result<Verification, ConversionError> {
        let mut problems = Vec::new();
        let items = read(&self.destination, &mut problems)?.item;
        let tables = match &self.loot_destination {
            Some(folder) => read(folder, &mut problems)?.loot,
            None => Vec::new(),
        };

        let item_ids = distinct("item", items.iter().map(|item| &item.id), &mut problems);
        for Item { id, base_id } in &items {
            if let Some(base) = base_id.as_ref().filter(|base| !item_ids.contains(base)) {
                problems.push(format!(
                    "item '{id}' has BaseId '{base}', which does not exist"
                ));
            }
        }
        let table_ids = distinct(
            "loot table",
            tables.iter().map(|table| &table.id),
            &mut problems,
        );
        for Table { id, entries } in &tables {
            for Entry {
                item_id,
                loot_template_id,
            } in entries
            {
                for (key, name, ids) in [
                    ("ItemId", item_id, &item_ids),
                    ("LootTemplateId", loot_template_id, &table_ids),
                ] {
                    if let Some(name) = name.as_ref().filter(|name| !ids.contains(name)) {
                        problems
                            .push(format!("loot table '{id}' has an entry with {key} '{name}', which does not exist"));
                    }
                }
            }
        }
        Ok(Verification {
            items: items.len(),
            loot_tables: tables.len(),
            problems,
        })
    }
}

fn distinct<'f>(
    noun: &str,
    ids: impl Iterator<Item = &'f Text>,
    problems: &mut Vec<String>,
) -> FxHashSet<&'f Text> {
    let mut seen = FxHashSet::default();
    for id in ids {
        if !seen.insert(id) {
            problems.push(format!("{noun} '{id}' is defined more than once"));
        }
    }
    seen
}

/// All that the files under a folder hold. One that is no valid TOML is a problem.
fn read(folder: &Path, problems: &mut Vec<String>) -> Result<File, ConversionError> {
    let files = list_files(folder, "toml")?;
    let all_parsed: Vec<_> = files.par_iter().map(|file| parse(file.shown())).collect();
    let mut all = File::default();
    for parsed in all_parsed {
        match parsed? {
            Ok(file) => {
                all.item.extend(file.item);
                all.loot.extend(file.loot);
            }
            Err(problem) if problems.contains(&problem) => {}
            Err(problem) => problems.push(problem),
        }
    }
    Ok(all)
}

/// The inner error is the problem of a file that could be read, but is no valid TOML.
fn parse(path: &Path) -> Result<Result<File, String>, ConversionError> {
    let bytes = fs::read(path).map_err(failed(path))?;
    let text = decode(&bytes, encoding_rs::UTF_8);
    Ok(toml::from_str(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.get(..offset).unwrap_or_default().matches('\n').count() + 1;
        format!("{}:{line}: {}", path.display(), error.message())
    }))
}
