//! The arguments that every command which reads content has.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use shardwright::Settings;
use shardwright::content::{Content, Era, Subject};

use crate::failure::Failure;
use crate::output::printable;
use crate::{diagnostics, progress};

/// What to read, and how.
#[derive(Args)]
pub struct SourceArgs {
    /// A server's root, its data folder, or any folder or file in it. A later source overrides an
    /// earlier one
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Read the built-in sample shard
    #[arg(long, help_heading = "Content")]
    sample: bool,
    /// The folder of the client's map and tile files
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Content")]
    client: Option<PathBuf>,
    /// The expansion: uo, t2a, uor, td, lbr, aos, se, ml, sa, hs, tol or ej [default: the server's
    /// own setting]
    #[arg(long, value_name = "NAME", help_heading = "Content")]
    era: Option<Era>,
    /// Turn on content that is off by default; `list sets` names it
    #[arg(
        long = "set",
        value_name = "NAME",
        value_delimiter = ',',
        help_heading = "Content"
    )]
    sets: Vec<String>,
    /// Turn off a set, or drop the setting `era`, `client`, `encoding`, `exclude` or `aliases`
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        help_heading = "Content"
    )]
    unset: Vec<String>,
    /// Leave out the files and folders whose paths end like this, as in `Data/Monsters` or
    /// `'*-old.xml'`
    #[arg(long, value_name = "GLOB", help_heading = "Content")]
    exclude: Vec<String>,
    /// The encoding of the files that are not UTF-8, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL", help_heading = "Content")]
    encoding: Option<String>,
}

impl SourceArgs {
    /// Whether the command line names a source.
    pub fn names_sources(&self) -> bool {
        !self.sources.is_empty()
    }

    /// Whether the command line names an encoding.
    pub fn names_encoding(&self) -> bool {
        self.encoding.is_some()
    }

    /// These flags, with `shard.toml` filling in what they leave unset.
    pub fn settings(self) -> Result<Settings, Failure> {
        with_shard_file(self.flags())
    }

    /// These flags alone.
    pub fn flags(self) -> Settings {
        Settings {
            sources: self.sources,
            sample: self.sample,
            client: self.client,
            era: self.era,
            sets: self.sets.into_iter().collect(),
            unset: self.unset.into_iter().collect(),
            exclude: self.exclude.into_iter().collect(),
            encoding: self.encoding,
            ..Settings::default()
        }
    }

    /// Reads the sources, and says briefly on standard error what is wrong with them.
    pub fn read(self) -> Result<(Settings, Content), Failure> {
        let settings = self.settings()?;
        let content = read_content(&settings)?;
        diagnostics::print_brief(&content, &content.diagnostics, &settings);
        Ok((settings, content))
    }
}

/// The world to work on.
#[derive(Args)]
pub struct WorldArgs {
    /// The world's file [default: world.db, or sample.db for the sample]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    world: Option<PathBuf>,
}

impl WorldArgs {
    /// Whether the command line names a world.
    pub fn names_world(&self) -> bool {
        self.world.is_some()
    }

    /// The settings with this world.
    pub fn applied_to(self, settings: Settings) -> Settings {
        Settings {
            world: self.world.or(settings.world.clone()),
            ..settings
        }
    }
}

/// A world that is opened without its sources.
#[derive(Args)]
pub struct StoredWorldArgs {
    #[command(flatten)]
    world: WorldArgs,
    /// Use the sample shard's world
    #[arg(long)]
    sample: bool,
}

impl StoredWorldArgs {
    /// Settings whose world is the one that these flags or `shard.toml` name.
    pub fn settings(self) -> Result<Settings, Failure> {
        let flags = Settings {
            sample: self.sample,
            ..Settings::default()
        };
        Ok(self.world.applied_to(with_shard_file(flags)?))
    }
}

/// The parser of `--only`, for a command that takes kinds of content.
pub fn subjects() -> impl TypedValueParser<Value = Subject> {
    PossibleValuesParser::new(Subject::ALL.map(Subject::name)).try_map(|name| {
        Subject::ALL
            .into_iter()
            .find(|subject| subject.name().eq_ignore_ascii_case(&name))
            .ok_or("no such kind")
    })
}

/// Fills in what flags leave unset from the current folder's `shard.toml`, if there is one.
pub fn with_shard_file(flags: Settings) -> Result<Settings, Failure> {
    let file = Settings::from_file(Path::new("shard.toml"))?;
    for name in &file.allow {
        diagnostics::code_named(name)
            .map_err(|cause| Failure::Usage(format!("shard.toml: in `allow`, {cause}")))?;
    }
    // The file describes a real shard, whose world and client files the sample must not take.
    Ok(if flags.sample && !file.sample {
        flags
    } else {
        flags.or(file)
    })
}

/// Reads the sources, leaving their diagnostics to the caller.
pub fn read_content(settings: &Settings) -> Result<Content, Failure> {
    let spinner = progress::spinner("Reading");
    let content = settings.read_content()?;
    drop(spinner);
    warn_of_idle_names(settings, &content);
    Ok(content)
}

/// Says which of the sets and patterns that the settings name match nothing.
pub fn warn_of_idle_names(settings: &Settings, content: &Content) {
    for warning in settings.idle_names(content) {
        anstream::eprintln!("warning: {}", printable(&warning));
    }
}
