//! What an export may know besides the content.

use shardwright_content::{Content, Place};
use shardwright_terrain::Terrain;

/// What an export may know besides the content. The default is nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct ExportContext<'a> {
    /// The client's files, which show which floor a pad or a spawner is on.
    pub terrain: Option<&'a Terrain>,
    /// The scripts of the C# server that will load the export. What it has is used, and what it
    /// lacks is written.
    pub server_scripts: Option<&'a Content>,
    /// Whether a creature of those scripts is taken for any of the same name.
    pub prefers_stock: bool,
    /// The doors to lock, each by its doorway.
    pub locks: &'a [Keyed],
    /// The keys of those doors, each where it is to lie.
    pub keys: &'a [Keyed],
}

/// A lock or a key at its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Keyed {
    /// Where it is.
    pub place: Place,
    /// A key opens the locks of its number. No key opens a lock of the number 0.
    pub number: u32,
}
