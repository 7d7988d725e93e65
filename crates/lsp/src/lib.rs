//! The language server.
//!
//! [`serve`] speaks the Language Server Protocol for one shard. It keeps the editor's documents
//! and answers requests, while another thread keeps a workspace up to date with them and with the
//! disk. So completion never waits for a check.

mod analysis;
mod document;
mod features;
mod positions;
mod problems;
mod requests;
mod server;
mod transport;
mod uris;
mod view;

use std::path::{Path, PathBuf};

use shardwright_content::{Content, Diagnostic};
use shardwright_formats::{ReadOptions, Source};
use shardwright_terrain::Terrain;

pub use self::server::{Ending, serve};

/// What the server needs to be told by the program that runs it.
#[derive(Clone, Copy)]
pub struct Options {
    /// Reads the settings file at a path, which need not exist.
    pub read_settings: fn(&Path) -> Result<Box<dyn ShardSettings>, SettingsFault>,
    /// The port of 127.0.0.1 that links to the map lead to.
    pub map_port: u16,
}

/// The name of the settings file in a shard's root.
const SETTINGS_FILE: &str = "shard.toml";

/// A shard's settings, as far as an editor needs them.
pub trait ShardSettings: Send {
    /// What to read, and how.
    fn reading(&self) -> (Vec<Source>, ReadOptions);
    /// The folder of the client's files, if one is named.
    fn client_folder(&self) -> Option<PathBuf>;
    /// Opens the client's files. The error is a message.
    fn open_terrain(&self, content: &Content) -> Result<Option<Terrain>, String>;
    /// Whether the owner has asked not to hear of a diagnostic.
    fn allows(&self, diagnostic: &Diagnostic) -> bool;
    /// What is amiss with the settings, though they can be used.
    fn warnings(&self, content: &Content) -> Vec<String>;
}

/// Why settings cannot be used.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SettingsFault {
    /// The line of the file, from 1, if the fault is on one.
    pub line: Option<u32>,
    /// What is wrong.
    pub message: String,
}

impl From<String> for SettingsFault {
    fn from(message: String) -> SettingsFault {
        SettingsFault {
            line: None,
            message,
        }
    }
}
