//! Which of two entries that say the same can go.

use std::path::Path;

use shardwright_content::{Format, PlacedRecord, SourceFile, Span, Subject};

use super::entries::{Entries, tile_of};
use super::{Fix, is_garbled};
use crate::editing::{self, Listing};

const REMOVE_COPY: &str = "Remove the copy";
/// More records than these that do not count on one tile are not compared, so that time stays
/// linear.
const FULLEST_TILE: usize = 64;

impl Entries<'_> {
    /// Removes the copy, or else the original if the copy gives more, as a line for both facets
    /// does. If each gives something of its own, removing the copy is a guess.
    pub fn remove_copy(&self, copy: Span, original: Span) -> Option<Fix> {
        // The two pads of one entry can clash with each other.
        if copy == original {
            return None;
        }
        if self.is_redundant(copy, original) {
            self.remove(copy, REMOVE_COPY)
        } else if self.is_redundant(original, copy) {
            self.remove(original, "Remove the other entry, which this one includes")
        } else {
            Some(self.remove(copy, "Remove this entry")?.sure_if(false))
        }
    }

    pub fn remove_definition(&self, copy: Span, original: Span) -> Option<Fix> {
        let lines = |span| {
            let text = self.source(span)?.as_str().get(span.range())?;
            Some(text.lines().map(str::trim))
        };
        let is_exact = lines(copy)?.eq(lines(original)?);
        let title = if is_exact {
            REMOVE_COPY
        } else {
            "Remove this definition"
        };
        Some(self.remove(copy, title)?.sure_if(is_exact))
    }

    fn remove(&self, extent: Span, title: &str) -> Option<Fix> {
        let anatomy = self.get(extent).anatomy.as_ref()?;
        if let Listing::Alone = anatomy.listing {
            // A file that is one definition would be left empty, and so broken.
            return None;
        }
        let edits = editing::remove(extent, anatomy, self.source(extent)?);
        Some(Fix::new(title, extent.file, edits))
    }

    /// Whether the world stays as it is without one entry, thanks to another.
    fn is_redundant(&self, removed: Span, kept: Span) -> bool {
        let entry = self.get(removed);
        let Some(subject) = entry.records().next().map(PlacedRecord::subject) else {
            return false;
        };
        let kept_records = self.get(kept).records();
        let kept_meanings: Vec<String> = kept_records.map(PlacedRecord::meaning).collect();
        let is_kept = |record: PlacedRecord| {
            kept_meanings.contains(&record.meaning()) && !self.has_garbled_header(record)
        };
        entry.records().all(is_kept)
            && !entry.counting.iter().any(|&own| self.hides_another(own))
            && self.is_loaded_with(kept, removed, subject)
    }

    /// Texts that could not be decoded are left out of a record, so two may differ unseen.
    fn has_garbled_header(&self, record: PlacedRecord) -> bool {
        let PlacedRecord::Decoration(placement) = record else {
            return false;
        };
        let header = placement.object.span;
        let source = self.source(header);
        source.is_some_and(|source| is_garbled(&source.as_str()[header.range()]))
    }

    /// Whether a record that counts may have replaced a different one, which would come back.
    fn hides_another(&self, record: PlacedRecord) -> bool {
        let Some(on_tile) = tile_of(record).and_then(|tile| self.set_aside.get(&tile)) else {
            return false;
        };
        let meaning = record.meaning();
        let is_rival = |other: &&PlacedRecord| match (record, **other) {
            (PlacedRecord::Decoration(own), PlacedRecord::Decoration(other)) => {
                own.place == other.place && own.object.graphic == other.object.graphic
            }
            _ => true,
        };
        let mut rivals = on_tile.iter().filter(is_rival);
        on_tile.len() > FULLEST_TILE || rivals.any(|other| other.meaning() != meaning)
    }

    /// Whether a server that loads the file of one entry loads that of the `kept` one too. Files in
    /// different folders may be for different eras, or each be loaded by a command of its own.
    fn is_loaded_with(&self, kept: Span, removed: Span, subject: Subject) -> bool {
        let (Some(kept), Some(removed)) = (
            self.content.file(kept.file),
            self.content.file(removed.file),
        ) else {
            return false;
        };
        let is_loaded_by_folder = match kept.format {
            Some(Format::MoongateToml | Format::MoongateJson | Format::XmlSpawner) => true,
            Some(Format::RunUo) => matches!(subject, Subject::Decorations | Subject::Spawners),
            _ => false,
        };
        let [kept_folder, removed_folder] = [kept, removed].map(folder_of);
        let are_facets_of_one_set = subject == Subject::Decorations
            && kept_folder.parent() == removed_folder.parent()
            && self.is_named_after_facet(kept_folder)
            && self.is_named_after_facet(removed_folder);
        kept.id == removed.id
            || (is_loaded_by_folder
                && kept.format == removed.format
                && (kept_folder == removed_folder || are_facets_of_one_set))
    }

    fn is_named_after_facet(&self, folder: &Path) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let mut facets = self.content.facets().iter();
        name.eq_ignore_ascii_case("Britannia")
            || facets.any(|facet| facet.name.eq_ignore_ascii_case(&name))
    }
}

fn folder_of(file: &SourceFile) -> &Path {
    file.path.parent().unwrap_or(&file.path)
}
