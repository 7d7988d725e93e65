//! A world's settings as its file holds them. This JSON is part of the world's format.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use shardwright_content::Era;
use shardwright_world::Header;

use super::sketch::Sketch;
use crate::Error;

/// An unknown key is refused, as ignoring a setting can remove what it had placed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StoredSettings {
    /// The folder that the world's file was in.
    pub home: StoredPath,
    pub sample: bool,
    pub sources: Vec<StoredSource>,
    pub client: Option<StoredPath>,
    pub era: Option<Era>,
    /// The era that the server's own settings gave the last run, which named none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub era_of_server: Option<Era>,
    pub sets: BTreeSet<String>,
    pub unset: BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub exclude: BTreeSet<String>,
    pub encoding: Option<String>,
    pub aliases: BTreeMap<String, String>,
    /// Differs when a file of the sources does, which tells other processes to read them again.
    pub stamp: String,
    /// Whether `shard.toml` listed the sets that are on.
    pub sets_are_listed: bool,
    /// Whether `shard.toml` listed the sets that are off.
    pub unset_is_listed: bool,
    /// Whether `shard.toml` listed the patterns to exclude.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub exclude_is_listed: bool,
    /// Sources that were dropped, and whose objects a run has yet to remove.
    pub dropped: Vec<StoredPath>,
    /// Whether the era or the sets have changed since the last whole run.
    pub options_changed: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredSource {
    /// Where it is, with links resolved.
    pub path: StoredPath,
    /// The path that it was named by, if that leads through a link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<StoredPath>,
    #[serde(default)]
    pub sketch: Sketch,
    /// Whether no run has read it yet.
    #[serde(default)]
    pub is_new: bool,
    /// Format 1 kept some file names here.
    #[serde(default, skip_serializing, rename = "landmarks")]
    pub _file_names: IgnoredAny,
}

impl StoredSettings {
    /// The settings of a world; the defaults for a world that has none yet.
    pub fn of(header: &Header) -> Result<StoredSettings, Error> {
        match &header.settings {
            Some(json) => serde_json::from_str(json).map_err(Error::StoredSettings),
            None => Ok(StoredSettings::default()),
        }
    }
}

/// An absolute path of the system that wrote it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum StoredPath {
    Text(String),
    /// A Unix path that is not valid UTF-8.
    Bytes(Vec<u8>),
}

impl Default for StoredPath {
    fn default() -> StoredPath {
        StoredPath::Text(String::new())
    }
}

impl StoredPath {
    pub fn new(path: &Path) -> StoredPath {
        match path.to_str() {
            Some(text) => StoredPath::Text(text.to_owned()),
            None => StoredPath::Bytes(path.as_os_str().as_encoded_bytes().to_vec()),
        }
    }

    /// The path as a world's files name their source.
    pub fn as_text(&self) -> String {
        match self {
            StoredPath::Text(text) => text.clone(),
            StoredPath::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        }
    }

    /// The path, in a form whose folders this system can tell apart.
    pub fn to_path(&self) -> PathBuf {
        match self {
            // Every absolute Unix path starts with a slash, so this one is from Windows.
            StoredPath::Text(text) if cfg!(unix) && !text.starts_with('/') => {
                text.replace('\\', "/").into()
            }
            #[cfg(unix)]
            StoredPath::Bytes(bytes) => {
                <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
            }
            _ => self.as_text().into(),
        }
    }
}
