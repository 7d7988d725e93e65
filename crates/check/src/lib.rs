//! Rules that find the faults in a shard's content.

use shardwright_content::{Content, Diagnostic};
use shardwright_terrain::Terrain;

/// Every fault of the content, the readers' included, in file order.
pub fn check(content: &Content, _terrain: Option<&Terrain>) -> Vec<Diagnostic> {
    content.diagnostics.clone()
}
