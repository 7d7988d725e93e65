//! Knowing a source again, in another place, by what it holds.

use serde::{Deserialize, Serialize};
use shardwright_content::{Content, Place, Span};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// How many of a source's entries stand for it.
const SAMPLE_SIZE: usize = 64;

/// A sample of what a source places and defines: the smallest hashes of its entries. Taking the
/// smallest gives a fair sample that is the same from run to run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sketch(Vec<u32>);

impl Sketch {
    /// A sketch of each of the content's sources.
    pub fn of_each_source(content: &Content) -> Vec<Sketch> {
        let mut sketches = vec![Sketch::default(); content.settings().sources.len()];
        for_each_entry(content, |span, hash| {
            if let Some(file) = content.file(span.file) {
                sketches[file.source].offer(hash);
            }
        });
        sketches
    }

    fn offer(&mut self, hash: u32) {
        let is_too_large = self
            .0
            .get(SAMPLE_SIZE - 1)
            .is_some_and(|&largest| hash >= largest);
        if !is_too_large && let Err(position) = self.0.binary_search(&hash) {
            self.0.insert(position, hash);
            self.0.truncate(SAMPLE_SIZE);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The share of its entries, from 0 to 1, that some content has too.
    pub fn share_in(&self, content: &Content) -> f64 {
        let mut is_found = vec![false; self.0.len()];
        for_each_entry(content, |_, hash| {
            if let Ok(position) = self.0.binary_search(&hash) {
                is_found[position] = true;
            }
        });
        let found = is_found.iter().filter(|&&is_found| is_found).count();
        found as f64 / self.0.len().max(1) as f64
    }
}

/// Visits each entry with a hash of its place or, for a definition, of its name.
fn for_each_entry(content: &Content, mut visit: impl FnMut(Span, u32)) {
    let of_place = |purpose: u64, place: Place| {
        let numbers = [place.facet.0.into(), place.x, place.y].map(i32::to_le_bytes);
        xxh3_64_with_seed(numbers.as_flattened(), purpose) as u32
    };
    let of_name = |name: &str| xxh3_64(name.as_bytes()) as u32;

    for placement in content.decorations.iter().chain(&content.doors) {
        visit(placement.span, of_place(1, placement.place));
    }
    for sign in &content.signs {
        visit(sign.span, of_place(2, sign.place));
    }
    for pad in &content.teleporters {
        visit(pad.span, of_place(3, pad.place));
    }
    for spawner in &content.spawners {
        visit(spawner.span, of_place(4, spawner.place));
    }
    for location in &content.locations {
        visit(location.span, of_place(5, location.place));
    }
    for region in &content.regions {
        visit(
            region.span,
            of_name(region.name.as_deref().unwrap_or_default()),
        );
    }
    for template in &content.templates {
        visit(template.span, of_name(&template.id));
    }
    for table in &content.tables {
        visit(table.span, of_name(&table.id));
    }
    for list in &content.value_lists {
        visit(list.span, of_name(&list.id));
    }
}
