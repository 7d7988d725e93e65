//! The map's layers, and the symbols that each is drawn with.

use serde::de::value::StrDeserializer;
use serde::{Deserialize, Serialize};

/// What the page can switch on and off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Layer {
    Decorations,
    Doors,
    Signs,
    Teleporters,
    Spawners,
    Mobiles,
    Locations,
    Problems,
    Roofs,
}

impl Layer {
    fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// The layers that are switched off, as a bit for each.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Hidden(u16);

impl Hidden {
    pub fn only(layer: Layer) -> Hidden {
        Hidden(layer.bit())
    }

    pub fn shows(self, layer: Layer) -> bool {
        self.0 & layer.bit() == 0
    }
}

impl TryFrom<String> for Hidden {
    type Error = serde::de::value::Error;

    /// Reads names with commas between.
    fn try_from(names: String) -> Result<Hidden, Self::Error> {
        let mut bits = 0;
        for name in names.split(',').filter(|name| !name.is_empty()) {
            bits |= Layer::deserialize(StrDeserializer::new(name))?.bit();
        }
        Ok(Hidden(bits))
    }
}

/// What a mark stands for. A later one is drawn over an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Symbol {
    Decoration,
    Location,
    Mobile,
    Sign,
    Door,
    LockedDoor,
    Spawner,
    Teleporter,
    Gate,
    Player,
    Warning,
    Error,
}

impl Symbol {
    /// Every symbol in the order of the legend, with its caption. The first of a layer stands for
    /// the layer.
    pub const LEGEND: [(Symbol, &str); 12] = [
        (Symbol::Decoration, "Decorations"),
        (Symbol::Door, "Doors"),
        (Symbol::LockedDoor, "locked"),
        (Symbol::Sign, "Signs"),
        (Symbol::Teleporter, "Teleporters"),
        (Symbol::Gate, "to another facet"),
        (Symbol::Spawner, "Spawners"),
        (Symbol::Mobile, "Mobiles"),
        (Symbol::Player, "players"),
        (Symbol::Location, "Locations"),
        (Symbol::Warning, "Problems"),
        (Symbol::Error, "errors"),
    ];

    pub fn layer(self) -> Layer {
        match self {
            Symbol::Decoration => Layer::Decorations,
            Symbol::Door | Symbol::LockedDoor => Layer::Doors,
            Symbol::Sign => Layer::Signs,
            Symbol::Teleporter | Symbol::Gate => Layer::Teleporters,
            Symbol::Spawner => Layer::Spawners,
            Symbol::Mobile | Symbol::Player => Layer::Mobiles,
            Symbol::Location => Layer::Locations,
            Symbol::Warning | Symbol::Error => Layer::Problems,
        }
    }
}
