//! The first comparison: whether the files give exactly the fitted records, in any order.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use shardwright_content::{Asset, Content, FileId, Placement, Records, Span, Teleporter};
use xxhash_rust::xxh3::xxh3_128;

use super::{Counts, locate_in_export};
use crate::objects::ObjectKey;

/// A record's hash, which leaves out where it is written, and that place.
#[derive(Clone, Copy)]
struct Digest {
    hash: u128,
    span: Span,
}

/// The digests of each kind of record, under the kind's name.
pub(super) struct Digests(Vec<(&'static str, Vec<Digest>)>);

impl Digests {
    pub fn of(records: &Records) -> Digests {
        Digests(vec![
            (
                "templates",
                digests(&records.templates, |template| template.span),
            ),
            ("tables", digests(&records.tables, |table| table.span)),
            ("lists", digests(&records.value_lists, |list| list.span)),
            ("decorations", placement_digests(&records.decorations)),
            ("doors", placement_digests(&records.doors)),
            (
                "door kinds",
                digests(&records.door_kinds, |_| Span::BUILT_IN),
            ),
            (
                "door searches",
                digests(&records.door_searches, |search| search.span),
            ),
            ("signs", digests(&records.signs, |sign| sign.span)),
            (
                "teleporters",
                records.teleporters.iter().map(pad_digest).collect(),
            ),
            (
                "spawners",
                digests(&records.spawners, |spawner| spawner.span),
            ),
            (
                "locations",
                digests(&records.locations, |location| location.span),
            ),
            ("regions", digests(&records.regions, |region| region.span)),
            (
                "carried files",
                records.assets.iter().map(asset_digest).collect(),
            ),
        ])
    }

    pub fn without_definitions_if(mut self, is_so: bool) -> Digests {
        for (kind, digests) in &mut self.0 {
            if is_so && ["templates", "tables", "lists"].contains(kind) {
                digests.clear();
            }
        }
        self
    }

    pub fn counts(&self) -> Counts {
        let counts = self.0.iter().map(|(kind, digests)| (*kind, digests.len()));
        counts.filter(|(_, count)| *count > 0).collect()
    }

    /// A sentence on the first of these records that was not `found`, or on one too many.
    pub fn first_difference(
        &self,
        found: &Digests,
        content: &Content,
        read: &Content,
    ) -> Option<String> {
        for ((kind, wanted), (_, found)) in self.0.iter().zip(&found.0) {
            if let Some(span) = first_missing(wanted, found) {
                let place = content.locate(span);
                return Some(format!(
                    "one of the {kind}, from {place}, is missing or changed"
                ));
            }
            if found.len() > wanted.len() {
                let place = locate_in_export(first_missing(found, wanted)?, read);
                return Some(format!("one of the {kind}, at {place}, was not exported"));
            }
        }
        None
    }

    /// Where each of the records that were `found` is written, with where its source is.
    pub fn origins(&self, found: &Digests) -> Vec<(Span, Span)> {
        let mut origins = Vec::new();
        for ((_, wanted), (_, found)) in self.0.iter().zip(&found.0) {
            let sources = wanted.iter().map(|digest| (digest.hash, digest.span));
            let source_of: FxHashMap<u128, Span> = sources.collect();
            for Digest { hash, span } in found {
                origins.extend(source_of.get(hash).map(|source| (*span, *source)));
            }
        }
        origins
    }

    /// The source files behind each file of the export. A record that two source files have is
    /// traced to the built-in file, which stands for an unknown one.
    pub fn trace(&self, found: &Digests, read: &Content) -> BTreeMap<String, BTreeSet<FileId>> {
        let unknown = Span::BUILT_IN.file;
        let mut made_from: BTreeMap<String, BTreeSet<FileId>> = BTreeMap::new();
        for ((_, wanted), (_, found)) in self.0.iter().zip(&found.0) {
            let mut source_of =
                FxHashMap::with_capacity_and_hasher(wanted.len(), Default::default());
            for Digest { hash, span } in wanted {
                let source = source_of.entry(*hash).or_insert(span.file);
                if *source != span.file {
                    *source = unknown;
                }
            }
            for of_file in found.chunk_by(|one, next| one.span.file == next.span.file) {
                let Some(file) = read.file(of_file[0].span.file) else {
                    continue;
                };
                let sources = made_from.entry(file.relative.to_string()).or_default();
                for digest in of_file {
                    sources.insert(source_of.get(&digest.hash).copied().unwrap_or(unknown));
                }
            }
        }
        made_from
    }
}

/// The place of the first of the `wanted` records that is not `found` as often.
fn first_missing(wanted: &[Digest], found: &[Digest]) -> Option<Span> {
    let mut counts: FxHashMap<u128, usize> =
        FxHashMap::with_capacity_and_hasher(found.len(), Default::default());
    for digest in found {
        *counts.entry(digest.hash).or_default() += 1;
    }
    for digest in wanted {
        match counts.get_mut(&digest.hash) {
            Some(count @ 1..) => *count -= 1,
            _ => return Some(digest.span),
        }
    }
    None
}

/// Serde leaves spans out. The model has no map with keys other than text, so it always serialises.
fn hash(record: &impl Serialize) -> u128 {
    xxh3_128(&serde_json::to_vec(record).unwrap_or_default())
}

fn digests<T: Serialize + Sync>(records: &[T], span_of: fn(&T) -> Span) -> Vec<Digest> {
    records
        .par_iter()
        .map(|record| Digest {
            hash: hash(record),
            span: span_of(record),
        })
        .collect()
}

/// Whether two pads are written as one entry is a matter of spelling.
fn pad_digest(pad: &Teleporter) -> Digest {
    let one_way = Teleporter {
        is_return: false,
        ..pad.clone()
    };
    Digest {
        hash: hash(&one_way),
        span: pad.span,
    }
}

fn asset_digest(asset: &Asset) -> Digest {
    Digest {
        hash: hash(&(&asset.path, xxh3_128(&asset.bytes))),
        span: Span::file(asset.file),
    }
}

/// An object that placements share is serialised once.
fn placement_digests(placements: &[Placement]) -> Vec<Digest> {
    let mut digests = Vec::with_capacity(placements.len());
    let mut object_hashes = FxHashMap::default();
    let mut bytes = Vec::new();
    for Placement {
        object,
        place,
        rest,
        span,
    } in placements
    {
        let object_hash = object_hashes
            .entry(ObjectKey(object))
            .or_insert_with(|| hash(object));
        bytes.clear();
        bytes.extend(object_hash.to_le_bytes());
        for number in [place.facet.0.into(), place.x, place.y, place.z] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(rest.as_deref().unwrap_or_default().bytes());
        digests.push(Digest {
            hash: xxh3_128(&bytes),
            span: *span,
        });
    }
    digests
}
