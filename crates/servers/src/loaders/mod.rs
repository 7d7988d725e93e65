//! What each server's loaders accept.
//!
//! Each aspect is a file, with every server's facts side by side.

mod definitions;
mod dfn;
mod marks;
mod names;
mod places;
mod premium;
mod stock_classes;
mod stock_decorating;
mod syntax;
mod toml_values;

use shardwright_content::Engine;

pub use self::definitions::{DefinitionFiles, Outcome};
pub use self::dfn::{DfnValues, NumberedBlock};
pub use self::marks::{Mark, Marks};
pub use self::names::{KeywordList, Naming, XmlKeywords};
pub use self::places::Places;
pub use self::premium::PremiumForms;
pub use self::stock_classes::StockClasses;
pub use self::stock_decorating::StockDecorating;
pub use self::syntax::*;
pub use self::toml_values::{TomlTable, TomlValue};

/// What is known of how one server loads content.
#[derive(Debug)]
pub struct Loaders {
    /// The server.
    pub engine: Engine,
    /// What its tree is recognised by.
    pub marks: &'static Marks,
    /// What it makes of things whose place is wrong.
    pub places: &'static Places,
    /// Its way with items and mobiles that are defined in data files.
    pub definition_files: &'static [DefinitionFiles],
    /// How it reads DFN files, if it does.
    pub dfn_values: Option<&'static DfnValues>,
    /// What it accepts in PremiumSpawner's files, if it loads them.
    pub premium: Option<&'static PremiumForms>,
    /// What it wants of the values in its TOML.
    pub toml_tables: &'static [TomlTable],
    /// The syntax of its world data, if it is one of the C# servers.
    pub syntax: Option<&'static Syntax>,
    /// How it gets from a name to an object, if names are C# classes.
    pub naming: Option<&'static Naming>,
}

impl Loaders {
    /// The table of a server.
    pub fn of(engine: Engine) -> &'static Loaders {
        match engine {
            Engine::ServUo => &SERVUO,
            Engine::ModernUo => &MODERNUO,
            Engine::RunUo => &RUNUO,
            Engine::Uox3 => &UOX3,
            Engine::Moongate => &MOONGATE,
        }
    }
}

static SERVUO: Loaders = Loaders {
    engine: Engine::ServUo,
    marks: &marks::SERVUO,
    places: &places::RUNUO_FAMILY,
    premium: Some(&premium::SPAWN_GEN),
    definition_files: &[],
    dfn_values: None,
    toml_tables: &[],
    syntax: Some(&syntax::SERVUO),
    naming: Some(&names::SERVUO),
};

static MODERNUO: Loaders = Loaders {
    engine: Engine::ModernUo,
    marks: &marks::MODERNUO,
    places: &places::RUNUO_FAMILY,
    premium: Some(&premium::MODERNUO),
    definition_files: &[],
    dfn_values: None,
    toml_tables: &[],
    syntax: Some(&syntax::MODERNUO),
    naming: Some(&names::MODERNUO),
};

static RUNUO: Loaders = Loaders {
    engine: Engine::RunUo,
    marks: &marks::RUNUO,
    places: &places::RUNUO_FAMILY,
    premium: Some(&premium::SPAWN_GEN),
    definition_files: &[],
    dfn_values: None,
    toml_tables: &[],
    syntax: Some(&syntax::RUNUO),
    naming: Some(&names::RUNUO),
};

static UOX3: Loaders = Loaders {
    engine: Engine::Uox3,
    marks: &marks::UOX3,
    places: &places::UOX3,
    premium: None,
    definition_files: definitions::UOX3,
    dfn_values: Some(&dfn::UOX3),
    toml_tables: &[],
    syntax: None,
    naming: None,
};

static MOONGATE: Loaders = Loaders {
    engine: Engine::Moongate,
    marks: &marks::MOONGATE,
    places: &places::MOONGATE,
    premium: None,
    definition_files: definitions::MOONGATE,
    dfn_values: None,
    toml_tables: toml_values::MOONGATE,
    syntax: None,
    naming: None,
};
