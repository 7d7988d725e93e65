//! XmlSpawner's files: `<Spawns>`, with one `<Points>` a spawner.
//!
//! What the model has no place for stays in `properties` under the format's own names, unless it is
//! at its default: a spawner's elements, an entry's keys, and the entry's `spec` when that is more
//! than a name.

mod edit;
mod entries;
mod fields;
pub(crate) mod grammar;
mod loading;
mod points;
pub mod print;
mod reread;
mod spec;
mod writing;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use shardwright_content::{
    Diagnostic, Facets, FileId, Format, Records, Span, Subject, codes, same_key,
};

use self::reread::Reading;
use crate::diagnostics::Recover;
use crate::editing::adding::Addition;
use crate::editing::spawners::SpawnerChange;
use crate::editing::{Anatomy, Edited, EntryText};
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader};
use crate::syntax::xml::{self, Xml, root_name};

/// ServUO's folders that its world generation does not load.
const OPTIONAL_SETS: [&str; 2] = ["RevampedSpawns", "SpawnsOld"];

#[derive(Default)]
pub(crate) struct XmlSpawner {
    /// For each file of the last linking, what can be used again after an edit.
    readings: BTreeMap<FileId, Option<Reading>>,
}

impl Reader for XmlSpawner {
    const FORMAT: Format = Format::XmlSpawner;
    const LOOKS_FOR: &str = "XmlSpawner files (Spawns/*.xml)";

    /// The optional set that the file is in, if any.
    type Kind = Option<&'static str>;
    /// A file is read when it is first linked, since only then is its last reading at hand.
    type Parsed = OnceLock<Arc<Records>>;

    fn classify(file: &FoundFile) -> Option<Claim<Self::Kind>> {
        if file.extension != "xml" || !root_name(file.head())?.eq_ignore_ascii_case("Spawns") {
            return None;
        }
        let folders = file.folders_in_source();
        let set = OPTIONAL_SETS
            .into_iter()
            .find(|set| folders.iter().any(|folder| same_key(folder, set)));
        Some(Claim::new(set, Evidence::Content))
    }

    fn parse(_: &ClaimedFile<Self::Kind>, _: &Context) -> Self::Parsed {
        OnceLock::new()
    }

    fn link(
        &mut self,
        files: &[ParsedFile<Self::Kind, Self::Parsed>],
        context: &Context,
    ) -> Vec<Linked> {
        let mut earlier = std::mem::take(&mut self.readings);
        let readings: Vec<_> = files
            .iter()
            .map(|parsed| earlier.remove(&parsed.file.id))
            .collect();
        let read = files
            .par_iter()
            .zip(readings)
            .map(|(ParsedFile { file, parsed }, reading)| {
                // Keeping track of rows pays only for a file that is being edited.
                let is_edited = reading.is_some() || (file.bytes.is_some() && !file.is_embedded);
                let mut reading = reading.flatten();
                let records = parsed
                    .get_or_init(|| read_file(file, context, is_edited.then_some(&mut reading)));
                let linked = Linked {
                    source: file.source,
                    file: Some(file.id),
                    records: records.clone(),
                };
                (linked, (file.id, reading))
            });
        let linked;
        (linked, self.readings) = read.unzip();
        linked
    }

    fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
        edit::anatomies(entries)
    }

    fn add(addition: &Addition) -> Edited {
        writing::add(addition)
    }

    fn change_spawner(change: &SpawnerChange) -> Edited {
        writing::change_spawner(change)
    }
}

/// Reads a file, with the help of its `last` reading if it is being edited.
fn read_file(
    file: &ClaimedFile<Option<&'static str>>,
    context: &Context,
    last: Option<&mut Option<Reading>>,
) -> Arc<Records> {
    let mut records = Records::default();
    let is_wanted = file
        .kind
        .is_none_or(|set| context.wants_set(set, false, &mut records));
    if is_wanted && let Some(text) = file.source_text(&mut records) {
        match last {
            Some(last) => return reread::read(file, text, context, records, last),
            None => read_text(file, text.as_str(), context, &mut records, |_| {}),
        }
    }
    Arc::new(records)
}

/// Reads a file's text. Unless that is broken, `inspect` is shown its root.
fn read_text(
    file: &FoundFile,
    text: &str,
    context: &Context,
    records: &mut Records,
    inspect: impl FnOnce(Xml),
) {
    let mut has_root = false;
    xml::parse(file.id, text, records, |root, records| {
        has_root = true;
        inspect(root);
        read_spawners(root, context.facets, records);
        loading::load(file, text, Some(root), context, records);
    });
    if !has_root {
        loading::load(file, text, None, context, records);
    }
}

/// The elements that stand where spawners do. The server also finds those that another element
/// groups.
fn rows_in(parent: Xml) -> Vec<Xml> {
    let mut rows = Vec::new();
    // .NET may write the table's schema before its rows.
    for child in parent.children().filter(|child| child.key != "schema") {
        if !child.has_key("Points") && child.children_named("Points").next().is_some() {
            rows.extend(rows_in(child));
        } else {
            rows.push(child);
        }
    }
    rows
}

fn read_spawners(root: Xml, facets: &Facets, records: &mut Records) {
    let rows = rows_in(root);
    if !rows.is_empty() && !rows.iter().any(|row| row.has_key("Points")) {
        let message = "this file has no `<Points>`, so it is not XmlSpawner's";
        let file = Span::file(root.span().file);
        return records.report(Diagnostic::new(codes::UNREAD_FILE, file, message));
    }
    for row in rows {
        if row.has_key("Points") {
            let spawner = points::read(row, facets, records).or_leave_out(
                Subject::Spawners,
                row.span(),
                records,
            );
            records.spawners.extend(spawner);
        } else {
            let message = format!("`<{}>` is no spawner", row.key);
            let stranger = Diagnostic::new(codes::BAD_LINE, row.key_span(), message);
            records.report(stranger.with_hint("a spawner is `<Points>`"));
        }
    }
}
