//! What a format says of an entry, so that it can be edited.

use shardwright_content::{Content, PlacedRecord, SourceFile, Span, Spawner, TextEdit};

/// An entry, for its format to parse again.
pub(crate) struct EntryText<'a> {
    pub content: &'a Content,
    pub file: &'a SourceFile,
    /// The text of the whole file.
    pub text: &'a str,
    /// The first record that it gives, of those that are not derived.
    pub record: PlacedRecord<'a>,
}

/// The parts of an entry that an edit touches.
pub(crate) struct Anatomy {
    /// Each number that changes when it moves.
    pub coordinates: Vec<(Axis, Span)>,
    pub listing: Listing,
    /// What gives a copy an id of its own, if the entry has one.
    pub new_id: Option<TextEdit>,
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
    pub fn new(listing: Listing) -> Anatomy {
        Anatomy {
            coordinates: Vec::new(),
            listing,
            new_id: None,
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
}

impl<'a> EntryText<'a> {
    /// The entry's own text.
    pub fn written(&self) -> &'a str {
        &self.text[self.record.span().range()]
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

    /// Replaces the guid at a span, inside any quotes, by one that no spawner has.
    pub fn new_guid(&self, span: Span) -> TextEdit {
        let old = self.text[span.range()].trim_matches('"');
        let guids = (1..).map(|attempt| Spawner::guid_of(&format!("{old}:{attempt}")));
        TextEdit::replace(
            self.span_of(old).range(),
            self.first_unused(guids.map(String::from)),
        )
    }

    /// The first of some ids that is nowhere in the sources' data.
    pub fn first_unused(&self, mut ids: impl Iterator<Item = String>) -> String {
        let files = self.content.files().iter();
        let texts: Vec<&str> = files
            .filter(|file| file.format != Some(shardwright_content::Format::CSharp))
            .filter_map(|file| Some(file.text.as_deref()?.as_str()))
            .collect();
        ids.find(|id| !texts.iter().any(|text| text.contains(id)))
            .unwrap_or_default()
    }
}
