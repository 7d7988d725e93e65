//! What the sources have that never reached the export, because it was not read or not understood.

use rustc_hash::FxHashSet;
use shardwright_content::{Code, Content, Damage, codes};

use crate::losses::Tally;
use crate::{Impact, Loss};

/// A selection does not narrow these: what was not understood has no kind or place to go by.
pub(super) fn unread(content: &Content) -> Vec<Loss> {
    let mut losses = Tally::default();
    let mut counted_lines = FxHashSet::default();
    for entry in &content.left_out {
        losses.add(
            entry.subject.name(),
            format!("left out ({})", entry.reason),
            entry.span,
        );
        counted_lines.insert((entry.span.file, content.line_of(entry.span)));
    }
    for diagnostic in &content.diagnostics {
        let code = diagnostic.code;
        let span = diagnostic.span;
        let (subject, what) = if code.damage == Damage::Whole || code == codes::UNREAD_FILE {
            ("files", "not read")
        } else if code == codes::BAD_ENCODING {
            ("texts", "garbled")
        } else if counted_lines.contains(&(span.file, content.line_of(span))) {
            continue;
        } else if diagnostic.casts_doubt() || LEAVES_OUT.contains(&code) {
            ("entries", "not read in full")
        } else {
            continue;
        };
        losses.add(subject, format!("{what} ({})", code.name), span);
    }
    let mut report = losses.into_report();
    for loss in &mut report {
        loss.impact = match loss.subject {
            "entries" | "texts" => Impact::Changed,
            _ if NOT_IN_THE_SOURCES_WORLD
                .iter()
                .any(|reason| loss.what.contains(reason)) =>
            {
                Impact::Unseen
            }
            _ => Impact::Missing,
        };
    }
    report
}

/// The reasons for leaving out an entry that its own server does not place either.
const NOT_IN_THE_SOURCES_WORLD: [&str; 4] =
    ["duplicate", "other era", "overridden", "out of bounds"];

/// Diagnostics that leave something out of the content, whether or not they put the rest of their
/// file in doubt.
const LEAVES_OUT: [Code; 6] = [
    codes::BAD_VALUE,
    codes::DUPLICATE_DEFINITION,
    codes::OUT_OF_BOUNDS,
    codes::STRAY_TEXT,
    codes::UNKNOWN_FIELD,
    codes::UNREAD_BLOCK,
];
