//! The game's expansions.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

/// An expansion of the game, oldest first. One list serves every format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the game's own abbreviations")]
pub enum Era {
    Uo,
    T2a,
    Uor,
    Td,
    Lbr,
    Aos,
    Se,
    Ml,
    Sa,
    Hs,
    Tol,
    Ej,
}

impl Era {
    /// Every era, oldest first.
    pub const ALL: [Era; 12] = {
        use Era::*;
        [Uo, T2a, Uor, Td, Lbr, Aos, Se, Ml, Sa, Hs, Tol, Ej]
    };

    /// The name that `--era` takes.
    pub fn name(self) -> &'static str {
        match self {
            Era::Uo => "uo",
            Era::T2a => "t2a",
            Era::Uor => "uor",
            Era::Td => "td",
            Era::Lbr => "lbr",
            Era::Aos => "aos",
            Era::Se => "se",
            Era::Ml => "ml",
            Era::Sa => "sa",
            Era::Hs => "hs",
            Era::Tol => "tol",
            Era::Ej => "ej",
        }
    }
}

impl fmt::Display for Era {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Files spell an era as freely as `--era` does.
impl<'de> Deserialize<'de> for Era {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Era, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}

impl FromStr for Era {
    type Err = String;

    fn from_str(name: &str) -> Result<Era, String> {
        match name.trim().to_ascii_lowercase().as_str() {
            "uotd" => Ok(Era::Td),
            "uoml" => Ok(Era::Ml),
            lower => Era::ALL
                .into_iter()
                .find(|era| era.name() == lower)
                .ok_or_else(|| {
                    format!(
                        "`{name}` is no era; the eras are {}",
                        Era::ALL.map(Era::name).join(", ")
                    )
                }),
        }
    }
}
