//! The entries of the sources: what is written once, however many records it gives.
//!
//! A record's span is the whole of its entry, and the records of one entry have equal spans. So a
//! line under `Britannia` is one entry with a decoration on each of two facets, and a teleporter
//! that leads both ways is one entry with two pads.

use crate::{
    Content, FileId, Format, Location, Place, Placement, Records, Region, Sign, Span, Spawner,
    Subject, Teleporter,
};

/// Which entry of which file one is. It holds until that file is edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId {
    /// The file.
    pub file: FileId,
    /// Its place among the file's entries, from 0. Those that are left out count too.
    pub ordinal: u32,
}

/// An entry that puts something on the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrittenEntry {
    /// Which one it is.
    pub id: EntryId,
    /// All of its text.
    pub extent: Span,
}

/// A record that has a place or an area.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "each is a record of that list")]
pub enum PlacedRecord<'a> {
    Decoration(&'a Placement),
    Door(&'a Placement),
    Sign(&'a Sign),
    Teleporter(&'a Teleporter),
    Spawner(&'a Spawner),
    Location(&'a Location),
    Region(&'a Region),
}

impl PlacedRecord<'_> {
    /// What kind of content it is.
    pub fn subject(self) -> Subject {
        match self {
            PlacedRecord::Decoration(_) => Subject::Decorations,
            PlacedRecord::Door(_) => Subject::Doors,
            PlacedRecord::Sign(_) => Subject::Signs,
            PlacedRecord::Teleporter(_) => Subject::Teleporters,
            PlacedRecord::Spawner(_) => Subject::Spawners,
            PlacedRecord::Location(_) => Subject::Locations,
            PlacedRecord::Region(_) => Subject::Regions,
        }
    }

    /// The extent of its entry.
    pub fn span(self) -> Span {
        match self {
            PlacedRecord::Decoration(placement) | PlacedRecord::Door(placement) => placement.span,
            PlacedRecord::Sign(sign) => sign.span,
            PlacedRecord::Teleporter(pad) => pad.span,
            PlacedRecord::Spawner(spawner) => spawner.span,
            PlacedRecord::Location(location) => location.span,
            PlacedRecord::Region(region) => region.span,
        }
    }

    /// Where it is. A region has only areas.
    pub fn place(self) -> Option<Place> {
        match self {
            PlacedRecord::Decoration(placement) | PlacedRecord::Door(placement) => {
                Some(placement.place)
            }
            PlacedRecord::Sign(sign) => Some(sign.place),
            PlacedRecord::Teleporter(pad) => Some(pad.place),
            PlacedRecord::Spawner(spawner) => Some(spawner.place),
            PlacedRecord::Location(location) => Some(location.place),
            PlacedRecord::Region(_) => None,
        }
    }

    /// All that it puts in the world, as a text that is equal for records that put the same there,
    /// however and wherever they are written.
    pub fn meaning(self) -> String {
        let json = match self {
            PlacedRecord::Decoration(placement) | PlacedRecord::Door(placement) => {
                serde_json::to_string(placement)
            }
            PlacedRecord::Sign(sign) => serde_json::to_string(sign),
            PlacedRecord::Teleporter(pad) => serde_json::to_string(&Teleporter {
                is_return: false,
                ..pad.clone()
            }),
            // Without its guid, which may be derived from its rank among those on its tile.
            PlacedRecord::Spawner(spawner) => {
                serde_json::to_string(&(spawner.place, &spawner.rule))
            }
            PlacedRecord::Location(location) => serde_json::to_string(location),
            PlacedRecord::Region(region) => serde_json::to_string(region),
        };
        json.unwrap_or_default()
    }
}

impl Records {
    /// Every record that has a place or an area, list by list.
    pub fn placed(&self) -> impl Iterator<Item = PlacedRecord<'_>> {
        let decorations = self.decorations.iter().map(PlacedRecord::Decoration);
        decorations
            .chain(self.doors.iter().map(PlacedRecord::Door))
            .chain(self.signs.iter().map(PlacedRecord::Sign))
            .chain(self.teleporters.iter().map(PlacedRecord::Teleporter))
            .chain(self.spawners.iter().map(PlacedRecord::Spawner))
            .chain(self.locations.iter().map(PlacedRecord::Location))
            .chain(self.regions.iter().map(PlacedRecord::Region))
    }
}

impl Content {
    /// Every record that has a place or an area, whether it counts or is set aside.
    pub fn all_placed(&self) -> impl Iterator<Item = PlacedRecord<'_>> {
        self.placed().chain(self.set_aside().placed())
    }

    /// The entries of a file, in order.
    pub fn entries_of(&self, file: FileId) -> impl Iterator<Item = WrittenEntry> {
        let extents = self.extents_in(file).iter();
        (0..)
            .zip(extents)
            .map(move |(ordinal, &extent)| WrittenEntry {
                id: EntryId { file, ordinal },
                extent,
            })
    }

    /// The entry with an id.
    pub fn entry(&self, id: EntryId) -> Option<WrittenEntry> {
        let extent = *self.extents_in(id.file).get(id.ordinal as usize)?;
        Some(WrittenEntry { id, extent })
    }

    /// The entry that a span is, or lies in. Of entries within each other, as regions can be, it
    /// finds only the last that starts before the span.
    pub fn entry_of(&self, span: Span) -> Option<WrittenEntry> {
        let extents = self.extents_in(span.file);
        let ordinal = extents
            .partition_point(|extent| *extent <= span)
            .checked_sub(1)?;
        let entry = self.entry(EntryId {
            file: span.file,
            ordinal: ordinal as u32,
        });
        entry.filter(|entry| entry.extent.contains(span))
    }

    /// The records that an entry gives, whether they count or are set aside.
    pub fn records_of(&self, entry: WrittenEntry) -> Vec<PlacedRecord<'_>> {
        self.all_placed()
            .filter(|record| record.span() == entry.extent)
            .collect()
    }

    /// Whether a record is worked out from several files, so that no edit of its entry alone gives
    /// a wanted change. Origin's spawners are: its templates say in which regions they live.
    pub fn is_derived(&self, record: PlacedRecord) -> bool {
        record.subject() == Subject::Spawners
            && self.format_of(record.span()) == Some(Format::Origin)
    }

    fn extents_in(&self, file: FileId) -> &[Span] {
        let by_file = self.extents.get_or_init(|| self.index_extents());
        self.settings()
            .file_index(file)
            .map_or(&[], |index| &by_file[index])
    }

    /// For each file, the extents of its entries, in order.
    fn index_extents(&self) -> Vec<Vec<Span>> {
        let unreadable = self.left_out.iter().map(|entry| entry.span);
        let mut extents: Vec<Span> = self
            .all_placed()
            .map(PlacedRecord::span)
            .chain(unreadable)
            .collect();
        // The lists are nearly in order already, which the stable sort makes use of.
        extents.sort();
        extents.dedup();
        extents.retain(|extent| !extent.is_whole_file());

        let mut by_file = vec![Vec::new(); self.files().len()];
        for of_file in extents.chunk_by(|one, next| one.file == next.file) {
            if let Some(index) = self.settings().file_index(of_file[0].file) {
                by_file[index] = of_file.to_vec();
            }
        }
        by_file
    }
}
