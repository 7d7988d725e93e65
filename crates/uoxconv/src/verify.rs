//! Reading the output back from disk, as a loader would.

use std::fs;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use shardwright_content::Text;

use super::{Conversion, ConversionError, failed};
use shardwright_formats::{FileOnDisk, decode, list_files};

/// What the destinations hold.
#[derive(Debug)]
pub struct Verification {
    /// The items read back.
    pub items: usize,
    /// The loot tables read back.
    pub loot_tables: usize,
    /// Every fault that would stop a loader.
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
    /// Reads every TOML file under the destinations, those of earlier runs included, and checks ids and references.
    pub fn verify(&self) -> Result<Verification, ConversionError> {
        let mut problems = Vec::new();
        let items = read(&self.destination, &mut problems)?.item;
        let tables = self
            .loot_destination
            .as_ref()
            .map(|folder| read(folder, &mut problems))
            .transpose()?;
        let tables = tables.unwrap_or_default().loot;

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
    problems.extend(
        ids.filter(|id| !seen.insert(*id))
            .map(|id| format!("{noun} '{id}' is defined more than once")),
    );
    seen
}

/// All that the files under a folder hold. One that is no valid TOML is a problem.
fn read(folder: &Path, problems: &mut Vec<String>) -> Result<File, ConversionError> {
    let parse = |file: &FileOnDisk| {
        let bytes = fs::read(file.shown()).map_err(failed(file.shown()))?;
        let text = decode(&bytes, encoding_rs::UTF_8);
        Ok(toml::from_str::<File>(&text).map_err(|error| {
            let before = text
                .get(..error.span().map_or(0, |span| span.start))
                .unwrap_or_default();
            format!(
                "{}:{}: {}",
                file.shown().display(),
                before.matches('\n').count() + 1,
                error.message()
            )
        }))
    };
    let mut all = File::default();
    for parsed in list_files(folder, "toml")?
        .par_iter()
        .map(parse)
        .collect::<Vec<Result<_, ConversionError>>>()
    {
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
