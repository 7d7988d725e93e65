//! The files of a shard that its server does not load with the rest: examples, backups, optional
//! towns, and second copies of the world. Each is put in a set that is off.
//!
//! The servers load only what a command names, so a tree shows this by little more than its names
//! and by what repeats. A wrong guess would hide content, so a file is only ever an alternative to
//! something that is read, and every set is reported.

mod named;
mod repeated;

use std::collections::BTreeMap;
use std::sync::Arc;

use shardwright_content::{Diagnostic, FileId, Format, Records, Span, Text, codes, same_key};

use super::inventory::Inventory;
use crate::file::FoundFile;
use crate::reader::{Context, Linked};

/// What one file of a C# server's data gives.
struct Piece<'a> {
    /// Its position among the linked records.
    position: usize,
    file: &'a FoundFile,
    format: Format,
    records: &'a Records,
    /// The set that it is found to be in.
    set: Option<Text>,
    /// Whether its source is this file alone, which is then surely wanted.
    is_a_source: bool,
    /// The file that has most of its spawners too.
    repeats: Option<Repeats>,
}

#[derive(Clone, Copy)]
struct Repeats {
    file: FileId,
    /// How many spawners the two share.
    count: usize,
}

/// Replaces the records of each file that is in a set that is off with those that say so.
pub(super) fn switch_off(linked: &mut [Linked], inventory: &Inventory, context: &Context) {
    let mut pieces = pieces_of(linked, inventory);
    let mut files = inventory.files.iter();
    let has_scripts = files.any(|file| file.verdict.format() == Some(Format::CSharp));
    named::find_sets(&mut pieces, context.facets, has_scripts);
    repeated::find_sets(&mut pieces);

    let mut sizes: BTreeMap<&Text, usize> = BTreeMap::new();
    for set in pieces.iter().filter_map(|piece| piece.set.as_ref()) {
        *sizes.entry(set).or_default() += 1;
    }
    let mut replacements = Vec::new();
    for piece in &pieces {
        let Some(set) = &piece.set else { continue };
        let mut records = Records::default();
        if context.wants_file(piece.file.id, set, false, &mut records) {
            records.extend_from(piece.records);
        } else if !context
            .options
            .sets_off
            .iter()
            .any(|off| same_key(off, set))
        {
            // Only the first file of a set finds its size.
            records
                .diagnostics
                .extend(explain(piece, set, sizes.remove(set)));
        }
        replacements.push((piece.position, records));
    }
    for (position, records) in replacements {
        linked[position].records = Arc::new(records);
    }
}

fn pieces_of<'a>(linked: &'a [Linked], inventory: &'a Inventory) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for (position, piece) in linked.iter().enumerate() {
        // The other servers load every file of their folders.
        if let Some(file) = piece.file.and_then(|id| inventory.file(id))
            && let Some(format @ (Format::RunUo | Format::XmlSpawner | Format::Premium)) =
                file.verdict.format()
        {
            pieces.push(Piece {
                position,
                file: &file.found,
                format,
                records: &piece.records,
                set: None,
                is_a_source: inventory.roots[piece.source].path == file.found.path,
                repeats: None,
            });
        }
    }
    pieces
}

/// Why a file is not read. A repeated one is a warning, as the owner alone knows which of the two
/// the server loads.
fn explain(piece: &Piece, set: &str, size_of_set: Option<usize>) -> Option<Diagnostic> {
    let span = Span::file(piece.file.id);
    if let Some(Repeats { file, count }) = piece.repeats {
        let message = format!(
            "other files have the same spawners, so the set `{set}` is left out of the world"
        );
        let hint = format!(
            "if the server does not load it, `--unset {set}` ends this warning; if it does, `--set {set}` and `--exclude` the others"
        );
        let diagnostic = Diagnostic::new(codes::WORLD_REPEATED, span, message).with_hint(hint);
        return Some(
            diagnostic.with_related(Span::file(file), format!("this has {count} of them")),
        );
    }
    let files = match size_of_set? {
        1 => "this file is".to_owned(),
        size => format!("this file and {} more are", size - 1),
    };
    let message = format!("{files} in the set `{set}`, which is off");
    let hint = format!("if the server loads it, turn it on with `--set {set}`");
    Some(Diagnostic::new(codes::SET_OFF, span, message).with_hint(hint))
}
