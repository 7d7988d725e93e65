//! What a format says of an entry, so that it can be edited.

use shardwright_content::{SourceFile, Span, Subject};

use super::WrittenId;
use crate::reader_of;

/// An entry, for its format to parse again.
pub(crate) struct EntryText<'a> {
    pub file: &'a SourceFile,
    /// The text of the whole file.
    pub text: &'a str,
    pub extent: Span,
    /// What it places. A definition places nothing.
    pub subject: Option<Subject>,
}

/// The parts of an entry that an edit touches.
pub(crate) struct Anatomy {
    /// Each number that changes when it moves.
    pub coordinates: Vec<(Axis, Span)>,
    pub listing: Listing,
    /// The z of the place that a teleporter leads to.
    pub destination_z: Option<Span>,
    pub id: Option<WrittenId>,
    /// An element of another list that belongs to it by position, and is copied and deleted with
    /// it.
    pub companion: Option<(Span, Listing)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
    Z,
}

/// How an entry is set off from its neighbours.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Listing {
    /// It is a line.
    Line,
    /// It is several lines, with a blank one before the next entry.
    Block,
    /// It ends itself, as an XML element does.
    Element,
    /// It is in a list with commas, after the element that ends at this offset.
    Commas { previous_end: Option<usize> },
    /// It stands where a list could, without the brackets.
    Alone,
}

impl Axis {
    pub const ALL: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];

    /// The axis of a key such as `x`, `Y1` or `x2`.
    pub fn of_key(key: &str) -> Option<Axis> {
        match key.strip_suffix(['1', '2']).unwrap_or(key) {
            "x" | "X" => Some(Axis::X),
            "y" | "Y" => Some(Axis::Y),
            "z" | "Z" => Some(Axis::Z),
            _ => None,
        }
    }
}

impl Anatomy {
    /// The anatomy of each of some entries of one file, which are in order. The file is parsed once
    /// for all of them.
    pub fn of_each(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
        let format = entries.first().and_then(|entry| entry.file.format);
        let reader = format.and_then(reader_of);
        let mut anatomies = reader.map_or_else(Vec::new, |reader| reader.anatomies(entries));
        anatomies.resize_with(entries.len(), || None);
        anatomies
    }

    pub fn new(listing: Listing) -> Anatomy {
        Anatomy {
            coordinates: Vec::new(),
            listing,
            destination_z: None,
            id: None,
            companion: None,
        }
    }

    /// Notes x, y and z, which are the first three of some numbers.
    pub fn add_point(&mut self, numbers: impl Iterator<Item = Span>) {
        self.coordinates.extend(Axis::ALL.into_iter().zip(numbers));
    }

    /// The anatomy of a line, of whose `fields` the first three are x, y and z.
    pub fn of_line<'t>(entry: &EntryText<'t>, fields: impl Iterator<Item = &'t str>) -> Anatomy {
        let mut anatomy = Anatomy::new(Listing::Line);
        anatomy.add_point(fields.map(|field| entry.span_of(field)));
        anatomy
    }

    /// As [`Anatomy::of_line`], for a teleporter whose destination has its z in one of the fields.
    pub fn of_route<'t>(
        entry: &EntryText<'t>,
        mut fields: impl Iterator<Item = &'t str> + Clone,
        destination_z: usize,
    ) -> Anatomy {
        let mut anatomy = Anatomy::of_line(entry, fields.clone());
        anatomy.destination_z = fields.nth(destination_z).map(|z| entry.span_of(z));
        anatomy
    }
}

impl<'a> EntryText<'a> {
    /// The entry with an extent, if its file was read.
    pub fn new(file: &'a SourceFile, extent: Span, subject: Option<Subject>) -> Option<Self> {
        Some(EntryText {
            file,
            text: file.text.as_deref()?.as_str(),
            extent,
            subject,
        })
    }

    /// The entry's own text.
    pub fn written(&self) -> &'a str {
        &self.text[self.extent.range()]
    }

    /// Where a slice of the file's text is.
    pub fn span_of(&self, part: &str) -> Span {
        Span::file(self.file.id).narrow(self.text, part)
    }

    /// Whether its file has an extension, in any case.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.file
            .path
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }
}
