//! What each server's loaders accept.
//!
//! Each aspect is a file, with every server's facts side by side.

mod marks;
mod places;

use shardwright_content::Engine;

pub use self::marks::{Mark, Marks};
pub use self::places::Places;

/// What is known of how one server loads content.
#[derive(Debug)]
pub struct Loaders {
    /// The server.
    pub engine: Engine,
    /// What its tree is recognised by.
    pub marks: &'static Marks,
    /// What it makes of things whose place is wrong.
    pub places: &'static Places,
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
};

static MODERNUO: Loaders = Loaders {
    engine: Engine::ModernUo,
    marks: &marks::MODERNUO,
    places: &places::RUNUO_FAMILY,
};

static RUNUO: Loaders = Loaders {
    engine: Engine::RunUo,
    marks: &marks::RUNUO,
    places: &places::RUNUO_FAMILY,
};

static UOX3: Loaders = Loaders {
    engine: Engine::Uox3,
    marks: &marks::UOX3,
    places: &places::UOX3,
};

static MOONGATE: Loaders = Loaders {
    engine: Engine::Moongate,
    marks: &marks::MOONGATE,
    places: &places::MOONGATE,
};
