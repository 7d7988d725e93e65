//! How a server holds templates, loot and lists.

use shardwright_content::Field;

use crate::ScriptFiles;

/// Where a server has its templates, loot and lists.
#[derive(Debug)]
pub enum Definitions {
    /// In C# classes.
    Scripts(ScriptFiles),
    /// In Moongate's TOML, under `templates/` and in `data/names.toml`.
    Toml(FlatDefinitions),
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
    /// The script that makes a mobile keep its shop.
    pub vendor_brain: &'static str,
    /// A field that the server lacks, and the one that it has in its place.
    pub renamed_fields: &'static [(Field, Field)],
}
