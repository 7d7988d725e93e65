//! How a server holds templates, loot and lists.

use shardwright_content::Field;

use crate::{DfnFiles, ScriptFiles};

/// Where a server has its templates, loot and lists.
#[derive(Debug)]
pub enum Definitions {
    /// In C# classes.
    Scripts(ScriptFiles),
    /// In Moongate's TOML, under `templates/` and in `data/names.toml`.
    Toml(FlatDefinitions),
    /// In UOX3's DFN files.
    Dfn(DfnFiles),
    /// In Moongate's JSON, with Lua scripts beside it.
    Json {
        /// The folder that holds `templates/` and `scripts/`.
        root: &'static str,
    },
}

/// The limits of a server whose templates have no variants, and whose tables are each one weighted
/// pick.
#[derive(Debug)]
pub struct FlatDefinitions {
    /// A mobile becomes a template for each variant, up to this many. Further choices stay within
    /// them.
    pub most_variants: usize,
    /// The greatest weight or price.
    pub largest_number: u32,
    /// The most of an item that one entry of a loot table gives.
    pub largest_amount: i64,
    /// How deep loot tables may nest before a roll fails.
    pub deepest_loot: usize,
    /// The stock of a shop's line whose source gives none.
    pub usual_stock: i64,
    /// The greatest stock of a shop's line.
    pub largest_stock: i64,
    /// The server's own scripts. A mobile without one does nothing.
    pub brains: Brains,
    /// A field that the server lacks, and the one that it has in its place.
    pub renamed_fields: &'static [(Field, Field)],
    /// The same for values that another server's items start with, which give way to a value that
    /// is set.
    pub default_fields: &'static [(&'static str, Field)],
}

/// The script for each way to behave.
#[derive(Debug)]
pub struct Brains {
    /// Attacks whom it sees.
    pub hostile: &'static str,
    /// Strolls, and fights back.
    pub peaceful: &'static str,
    /// Strolls, and runs from a blow.
    pub timid: &'static str,
    /// Goes for criminals.
    pub guard: &'static str,
    /// Keeps a shop.
    pub vendor: &'static str,
    /// Opens the bank.
    pub banker: &'static str,
    /// Resurrects.
    pub healer: &'static str,
    /// Stables pets.
    pub stablemaster: &'static str,
}
