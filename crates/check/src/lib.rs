//! Rules that find what is wrong with a shard's content.
//!
//! Readers report what only they can see. The rules here look at the model, so each serves every
//! format. A [`Baseline`] hides the diagnostics that a shard is already known to have.

mod baseline;
mod excerpt;
mod findings;
mod rules;
mod script_search;
mod verdicts;

use rustc_hash::FxHashSet;
use shardwright_content::{Content, Diagnostic};
use shardwright_terrain::Terrain;

pub use baseline::{Baseline, BaselineError, Hidden};
pub use excerpt::Excerpt;
pub use findings::{Finding, findings};
pub use rules::Suggestions;

/// Every diagnostic of the content, the readers' included, in file order. Rules about the ground
/// need `terrain`.
pub fn check(content: &Content, terrain: Option<&Terrain>) -> Vec<Diagnostic> {
    check_again(content, terrain, &mut Suggestions::default())
}

/// As [`check`], for content that is checked after each edit. `suggestions` keeps what takes
/// longest to work out, and never changes the result.
pub fn check_again(
    content: &Content,
    terrain: Option<&Terrain>,
    suggestions: &mut Suggestions,
) -> Vec<Diagnostic> {
    let mut found = rules::apply(content, terrain, suggestions);
    // One entry can give a record on two facets, or a statement in several variants.
    found.sort_by(|one, other| (one.span, &one.message).cmp(&(other.span, &other.message)));
    found.dedup_by(|one, other| one.span == other.span && one.message == other.message);

    // A reader that saw the same thing on the same line knows more of its cause.
    let key = |diagnostic: &Diagnostic| {
        (
            diagnostic.code.name,
            diagnostic.span.file,
            content.line_of(diagnostic.span),
        )
    };
    let mut all = verdicts::of_readers(content, &mut suggestions.script_search);
    let from_readers: FxHashSet<_> = all.iter().map(key).collect();
    found.retain(|diagnostic| !from_readers.contains(&key(diagnostic)));

    all.append(&mut found);
    rules::weigh(content, &mut all);
    all.sort_by_key(|diagnostic| diagnostic.span);
    all
}
