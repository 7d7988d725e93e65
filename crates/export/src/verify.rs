//! Reads an export back, and compares it twice.
//!
//! The files must give exactly the records that the target says it holds. And each record with a place must mean
//! what it meant in the source, unless the loss report names it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use shardwright_content::{Content, Damage, FileId, Object, Placement, Records, Span, Teleporter};
use xxhash_rust::xxh3::xxh3_128;

use super::{ExportError, Losses, Output, meaning};
use shardwright_formats::{ReadOptions, Source};

/// A record without its place in a file, which serde leaves out; and that place.
type Digest = (u128, Span);

/// The model has no map with keys other than text, so it always serialises.
fn hash(record: &impl Serialize) -> u128 {
    xxh3_128(&serde_json::to_vec(record).unwrap_or_default())
}

fn digests<T: Sync>(records: &[T], digest: impl Fn(&T) -> Digest + Send + Sync) -> Vec<Digest> {
    records.par_iter().map(digest).collect()
}

/// An object that placements share is hashed once.
fn placement_digests(placements: &[Placement], of_object: impl Fn(&Object) -> u128) -> Vec<Digest> {
    let mut digests = Vec::with_capacity(placements.len());
    let (mut bytes, mut known) = (Vec::new(), FxHashMap::default());
    for block in placements.chunk_by(|one, next| Arc::ptr_eq(&one.object, &next.object)) {
        let object = &block[0].object;
        let object = known
            .entry(Arc::as_ptr(object))
            .or_insert_with(|| of_object(object))
            .to_le_bytes();
        for Placement {
            place, rest, span, ..
        } in block
        {
            bytes.clear();
            bytes.extend(object);
            bytes.extend(
                [place.facet.0.into(), place.x, place.y, place.z]
                    .map(i32::to_le_bytes)
                    .as_flattened(),
            );
            bytes.extend(rest.as_deref().unwrap_or_default().bytes());
            digests.push((xxh3_128(&bytes), *span));
        }
    }
    digests
}

type Lists = Vec<(&'static str, Vec<Digest>)>;

fn exact(records: &Records) -> Lists {
    // Whether two pads are written as one entry is a matter of spelling.
    let pad = |pad: &Teleporter| {
        (
            hash(&Teleporter {
                is_return: false,
                ..pad.clone()
            }),
            pad.span,
        )
    };
    vec![
        (
            "templates",
            digests(&records.templates, |it| (hash(it), it.span)),
        ),
        ("tables", digests(&records.tables, |it| (hash(it), it.span))),
        (
            "lists",
            digests(&records.value_lists, |it| (hash(it), it.span)),
        ),
        ("decorations", placement_digests(&records.decorations, hash)),
        ("doors", placement_digests(&records.doors, hash)),
        (
            "door kinds",
            digests(&records.door_kinds, |it| (hash(it), Span::BUILT_IN)),
        ),
        (
            "door searches",
            digests(&records.door_searches, |it| (hash(it), it.span)),
        ),
        ("signs", digests(&records.signs, |it| (hash(it), it.span))),
        ("teleporters", digests(&records.teleporters, pad)),
        (
            "spawners",
            digests(&records.spawners, |it| (hash(it), it.span)),
        ),
        (
            "locations",
            digests(&records.locations, |it| (hash(it), it.span)),
        ),
        (
            "regions",
            digests(&records.regions, |it| (hash(it), it.span)),
        ),
        (
            "carried files",
            digests(&records.assets, |it| {
                (hash(&(&it.path, xxh3_128(&it.bytes))), Span::file(it.file))
            }),
        ),
    ]
}

fn meanings(records: &Records) -> Vec<Digest> {
    let object = |object: &Object| hash(&meaning::object(object));
    [
        placement_digests(&records.decorations, object),
        placement_digests(&records.doors, object),
        digests(&records.signs, |it| (hash(it), it.span)),
        digests(&records.teleporters, |it| {
            (hash(&meaning::teleporter(it)), it.span)
        }),
        digests(&records.spawners, |it| {
            (hash(&meaning::spawner(it)), it.span)
        }),
        digests(&records.locations, |it| (hash(it), it.span)),
        digests(&records.regions, |it| (hash(&meaning::region(it)), it.span)),
    ]
    .concat()
}

/// What the selected records that have a place mean.
pub(super) struct Meant<'a> {
    records: &'a Records,
    digests: Vec<Digest>,
}

impl<'a> Meant<'a> {
    pub fn of(records: &'a Records) -> Self {
        Meant {
            records,
            digests: meanings(records),
        }
    }

    /// The records that have a loss, at their own line or at that of one of their entries.
    fn named_by(&self, losses: &Losses) -> FxHashSet<Span> {
        let mut named: FxHashSet<Span> = losses.spans().collect();
        for spawner in &self.records.spawners {
            if spawner
                .rule
                .entries()
                .any(|entry| named.contains(&entry.span))
            {
                named.insert(spawner.span);
            }
        }
        named
    }
}

/// The places of the `wanted` records that are not `found`.
fn missing<'a>(wanted: &'a [Digest], found: &[Digest]) -> impl Iterator<Item = Span> + use<'a> {
    let mut counts: FxHashMap<u128, usize> =
        FxHashMap::with_capacity_and_hasher(found.len(), Default::default());
    found
        .iter()
        .for_each(|(hash, _)| *counts.entry(*hash).or_default() += 1);
    wanted
        .iter()
        .filter_map(move |(hash, span)| match counts.get_mut(hash) {
            Some(count @ 1..) => {
                *count -= 1;
                None
            }
            _ => Some(*span),
        })
}

/// What reading an export back showed.
pub(super) struct Verified {
    /// How many records of each kind it has.
    pub counts: Vec<(&'static str, usize)>,
    /// For each of its files, the source files of the records in it.
    pub made_from: BTreeMap<String, BTreeSet<FileId>>,
}

/// Traces each record that was read back to its source. One that two source files have is traced to neither, but to
/// the built-in file, which stands for an unknown one.
fn made_from(held: &Lists, found: &Lists, read: &Content) -> BTreeMap<String, BTreeSet<FileId>> {
    let unknown = Span::BUILT_IN.file;
    let mut made_from: BTreeMap<String, BTreeSet<FileId>> = BTreeMap::new();
    for ((_, held), (_, found)) in held.iter().zip(found) {
        let mut source_of = FxHashMap::with_capacity_and_hasher(held.len(), Default::default());
        for (hash, span) in held {
            let source = source_of.entry(*hash).or_insert(span.file);
            if *source != span.file {
                *source = unknown;
            }
        }
        for of_file in found.chunk_by(|(_, one), (_, next)| one.file == next.file) {
            let (_, first) = of_file[0];
            if let Some(file) = read.file(first.file) {
                let sources = made_from.entry(file.relative.to_string()).or_default();
                for (hash, _) in of_file {
                    sources.insert(source_of.get(hash).copied().unwrap_or(unknown));
                }
            }
        }
    }
    made_from
}

/// Verifies an export's files, before any of them is on the disk.
pub(super) fn verify(
    output: &Output,
    meant: &Meant,
    held: &Records,
    content: &Content,
) -> Result<Verified, ExportError> {
    let files = output
        .files
        .iter()
        .map(|(path, bytes)| (path.as_str(), bytes));
    let source = Source::embedded("export", files);
    let options = ReadOptions {
        era: content.settings().era,
        ..ReadOptions::default()
    };
    let (read, held) = rayon::join(
        || shardwright_formats::read(&[source], &options),
        || exact(held),
    );
    let read = read.map_err(|error| ExportError::Unverified(error.to_string()))?;
    let in_export = |span: Span| {
        format!(
            "{}:{}",
            read.file(span.file).map_or("", |file| &file.relative),
            read.line_of(span)
        )
    };
    let unverified = |message: String| {
        let cause = read
            .diagnostics
            .iter()
            .find(|fault| fault.code.damage != Damage::None);
        let cause = cause.map(|fault| format!(" ({}: {})", in_export(fault.span), fault.message));
        Err(ExportError::Unverified(
            message + &cause.unwrap_or_default(),
        ))
    };

    let (found, found_meanings) = rayon::join(|| exact(&read), || meanings(&read));
    for ((kind, held), (_, found)) in held.iter().zip(&found) {
        if let Some(span) = missing(held, found).next() {
            return unverified(format!(
                "one of the {kind}, from {}, is missing or changed",
                content.locate(span)
            ));
        }
        if let Some(span) = (found.len() > held.len())
            .then(|| missing(found, held).next())
            .flatten()
        {
            return unverified(format!(
                "one of the {kind}, at {}, was not exported",
                in_export(span)
            ));
        }
    }
    let named = meant.named_by(&output.losses);
    if let Some(span) = missing(&meant.digests, &found_meanings).find(|span| !named.contains(span))
    {
        return unverified(format!(
            "{} is changed, and the loss report does not say so",
            content.locate(span)
        ));
    }
    let made_from = made_from(&held, &found, &read);
    super::free_aside(read);
    let counts = found
        .into_iter()
        .map(|(kind, found)| (kind, found.len()))
        .filter(|(_, count)| *count > 0)
        .collect();
    Ok(Verified { counts, made_from })
}

#[cfg(test)]
mod tests {
    use shardwright_content::Content;

    use crate::Output;
    use crate::{ExportError, ExportOptions, ExportTarget, Selection};
    use shardwright_formats::{ReadOptions, Source};

    /// Exports one sign with a faulty target, and gives the error.
    fn error_of(write: fn(super::Records, &Content, &mut Output) -> super::Records) -> String {
        let source = Source::embedded("shard", [("Data/signs.cfg", "1 2979 10 20 0 Bakery")]);
        let content = shardwright_formats::read(&[source], &ReadOptions::default()).unwrap();
        let scratch = tempfile::tempdir().unwrap();
        let (target, out) = (
            ExportTarget {
                name: "",
                about: "",
                write,
            },
            scratch.path().join("new/out"),
        );
        let options = ExportOptions {
            target,
            out,
            selection: Selection::default(),
            force: false,
        };
        let Err(ExportError::Unverified(message)) = crate::export(&content, &options) else {
            panic!("it verified")
        };
        assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
        message
    }

    #[test]
    fn a_writer_that_changes_a_record_is_caught() {
        let message = error_of(|records, _, output| {
            output.file("Data/signs.cfg", "1 2979 10 20 0 Bakers");
            records
        });
        assert_eq!(
            message,
            "one of the signs, from shard/Data/signs.cfg:1, is missing or changed"
        );
    }

    #[test]
    fn a_writer_that_adds_a_record_is_caught() {
        let message = error_of(|records, _, output| {
            output.file(
                "Data/signs.cfg",
                "1 2979 10 20 0 Bakery\n1 2979 11 20 0 Bank",
            );
            records
        });
        assert_eq!(
            message,
            "one of the signs, at Data/signs.cfg:2, was not exported"
        );
    }

    #[test]
    fn a_target_that_drops_a_record_in_silence_is_caught() {
        let message = error_of(|_, _, _| super::Records::default());
        assert_eq!(
            message,
            "shard/Data/signs.cfg:1 is changed, and the loss report does not say so"
        );
    }
}
