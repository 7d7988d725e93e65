//! The servers that load content, and which of them judges a shard.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

use crate::{Format, Text};

/// A server's program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "each is the server of that name")]
pub enum Engine {
    ServUo,
    ModernUo,
    RunUo,
    Uox3,
    Moongate,
}

impl Engine {
    /// Every server, the most used first.
    pub const ALL: [Engine; 5] = [
        Engine::ServUo,
        Engine::ModernUo,
        Engine::RunUo,
        Engine::Uox3,
        Engine::Moongate,
    ];

    /// Its name, as its makers write it.
    pub fn name(self) -> &'static str {
        match self {
            Engine::ServUo => "ServUO",
            Engine::ModernUo => "ModernUO",
            Engine::RunUo => "RunUO",
            Engine::Uox3 => "UOX3",
            Engine::Moongate => "Moongate",
        }
    }

    /// The servers that load at least some files of a format, the most used first.
    pub fn loading(format: Format) -> &'static [Engine] {
        use Engine::*;
        match format {
            Format::CSharp | Format::XmlSpawner => &[ServUo, ModernUo, RunUo],
            Format::Premium => &[RunUo, ModernUo, ServUo],
            Format::RunUo => &[ServUo, ModernUo, RunUo, Moongate],
            Format::Uox3 => &[Uox3],
            Format::MoongateJson | Format::MoongateToml => &[Moongate],
            Format::Origin => &[],
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Engine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Engine, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}

impl FromStr for Engine {
    type Err = String;

    fn from_str(name: &str) -> Result<Engine, String> {
        let mut engines = Engine::ALL.into_iter();
        let found = engines.find(|engine| engine.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            let names = Engine::ALL.map(|engine| engine.name().to_lowercase());
            format!(
                "`{name}` is no server; the servers are {}",
                names.join(", ")
            )
        })
    }
}

/// The servers whose rules a shard's content is checked by, the likeliest first. Sources from
/// several servers can be read together, and each format then has its own.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Judges(pub Vec<Judge>);

/// A server that content is checked for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Judge {
    /// Which.
    pub engine: Engine,
    /// Why that one.
    pub ground: Ground,
    /// Whether the user named it or the sources have its program. Data alone may be borrowed.
    pub is_sure: bool,
}

/// Why a server is taken for a shard's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ground {
    /// The user named it.
    Named,
    /// The sources have this file, which marks the server's tree.
    File(Text),
    /// Nothing tells it from its relatives, and it is the most used.
    Assumed,
}

impl Judges {
    /// The server that judges the files of a format; none if no server loads such files.
    pub fn of(&self, format: Format) -> Option<Judge> {
        let engine = self.engine_for(format)?;
        let known = self.0.iter().find(|judge| judge.engine == engine);
        Some(known.cloned().unwrap_or(Judge {
            engine,
            ground: Ground::Assumed,
            is_sure: false,
        }))
    }

    /// As [`Judges::of`], without the reason.
    pub fn engine_for(&self, format: Format) -> Option<Engine> {
        let loading = Engine::loading(format);
        let mut known = self.0.iter().map(|judge| judge.engine);
        known
            .find(|engine| loading.contains(engine))
            .or(loading.first().copied())
    }

    /// The server that the user named, or else those whose programs are among the sources.
    pub fn sure(&self) -> impl Iterator<Item = Engine> {
        let sure = self.0.iter().filter(|judge| judge.is_sure);
        let most = self.named().map_or(usize::MAX, |_| 1);
        sure.map(|judge| judge.engine).take(most)
    }

    /// The server that the user named.
    pub fn named(&self) -> Option<Engine> {
        let first = self.0.first()?;
        (first.ground == Ground::Named).then_some(first.engine)
    }
}
