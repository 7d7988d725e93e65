//! Rules that find the faults in a shard's content.
//!
//! Readers report what only they can see. The rules here look at the model, so each serves every format. A
//! [`Baseline`] hides the faults that a shard is already known to have.

mod baseline;
mod rules;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shardwright_content::{Content, Diagnostic};
use shardwright_terrain::Terrain;

pub use baseline::{Baseline, BaselineError};

/// Every fault of the content, the readers' included, in file order. Rules about the ground need `terrain`.
pub fn check(content: &Content, terrain: Option<&Terrain>) -> Vec<Diagnostic> {
    let over_content = rules::OVER_CONTENT
        .par_iter()
        .flat_map_iter(|rule| rule(content));
    let over_terrain = rules::OVER_TERRAIN
        .par_iter()
        .flat_map_iter(|rule| match terrain {
            Some(terrain) => rule(content, terrain),
            None => Vec::new(),
        });
    let mut found: Vec<Diagnostic> = over_content.chain(over_terrain).collect();
    // One line can give a record on two facets, or a statement in several variants.
    found.sort_by(|one, other| (one.span, &one.message).cmp(&(other.span, &other.message)));
    found.dedup_by(|one, other| (one.span, &one.message) == (other.span, &other.message));
    // A reader that saw the same fault knows more of its cause.
    let at = |fault: &Diagnostic| {
        (
            fault.code.name,
            fault.span.file,
            content.line_of(fault.span),
        )
    };
    let reported: FxHashSet<_> = content.diagnostics.iter().map(at).collect();
    found.retain(|fault| !reported.contains(&at(fault)));
    found.splice(..0, content.diagnostics.iter().cloned());
    found.sort_by_key(|diagnostic| diagnostic.span);
    found
}
