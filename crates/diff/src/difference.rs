//! One record that was added, changed or removed.

use std::fmt;

use shardwright_content::{Kind, Place, Rect, Span, Subject, Text, Value};

/// What became of a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the three things that can happen")]
pub enum ChangeKind {
    Add,
    Change,
    Remove,
}

impl ChangeKind {
    /// Its name in records.
    pub fn name(self) -> &'static str {
        match self {
            ChangeKind::Add => "add",
            ChangeKind::Change => "change",
            ChangeKind::Remove => "remove",
        }
    }
}

/// What a record is to a player. A door is a door whether or not it is written among decorations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the kinds of record")]
pub enum RecordKind {
    /// A template, a table or a list.
    Defined(Kind),
    Spawner,
    Teleporter,
    Door,
    Sign,
    Decoration,
    Region,
    Location,
    DoorKind,
    DoorSearch,
    Facet,
    /// A Lua script, or another file that is carried as it is.
    Script,
}

impl RecordKind {
    /// Its name in records.
    pub fn name(self) -> &'static str {
        match self {
            RecordKind::Defined(kind) => kind.name(),
            RecordKind::Spawner => "spawner",
            RecordKind::Teleporter => "teleporter",
            RecordKind::Door => "door",
            RecordKind::Sign => "sign",
            RecordKind::Decoration => "decoration",
            RecordKind::Region => "region",
            RecordKind::Location => "location",
            RecordKind::DoorKind => "door_kind",
            RecordKind::DoorSearch => "door_search",
            RecordKind::Facet => "facet",
            RecordKind::Script => "script",
        }
    }

    /// What it counts under, for `--only`.
    pub fn subject(self) -> Subject {
        match self {
            RecordKind::Defined(kind) => Subject::of(kind),
            RecordKind::Spawner => Subject::Spawners,
            RecordKind::Teleporter => Subject::Teleporters,
            RecordKind::Door | RecordKind::DoorKind | RecordKind::DoorSearch => Subject::Doors,
            RecordKind::Sign => Subject::Signs,
            RecordKind::Decoration => Subject::Decorations,
            RecordKind::Region | RecordKind::Facet => Subject::Regions,
            RecordKind::Location => Subject::Locations,
            RecordKind::Script => Subject::Scripts,
        }
    }
}

/// A record in one of the two contents.
#[derive(Debug, Clone, PartialEq)]
pub struct Site {
    /// Where it is written.
    pub span: Span,
    /// Where it stands. A region has the middle of its area.
    pub place: Option<Place>,
    /// The rectangles of a region or a spawner, if they are among what differs.
    pub areas: Vec<Rect>,
}

impl Site {
    pub(crate) fn written_at(span: Span) -> Site {
        Site {
            span,
            place: None,
            areas: Vec::new(),
        }
    }
}

/// One record that differs.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// What it is.
    pub kind: RecordKind,
    /// A definition's id, a spawner's own guid, or the name of what else has one.
    pub id: Option<Text>,
    /// What people call it.
    pub name: Text,
    /// The record as it was; none if it was added.
    pub old: Option<Site>,
    /// The record as it is; none if it was removed.
    pub new: Option<Site>,
    /// What differs. A record that was added or removed has none.
    pub fields: Vec<FieldChange>,
    /// The smallest named region that it stands in.
    pub region: Option<Text>,
    /// For a table or a list, the names of the definitions that use it.
    pub used_by: Vec<Text>,
}

impl Difference {
    pub(crate) fn new(kind: RecordKind, id: Option<Text>, name: Text) -> Difference {
        Difference {
            kind,
            id,
            name,
            old: None,
            new: None,
            fields: Vec::new(),
            region: None,
            used_by: Vec::new(),
        }
    }

    /// What became of the record.
    pub fn change(&self) -> ChangeKind {
        match (&self.old, &self.new) {
            (None, _) => ChangeKind::Add,
            (_, None) => ChangeKind::Remove,
            _ => ChangeKind::Change,
        }
    }

    /// Where it stands now or, if it was removed, where it stood.
    pub fn place(&self) -> Option<Place> {
        self.new.as_ref().or(self.old.as_ref())?.place
    }

    /// Whether its place is all that differs.
    pub fn is_move(&self) -> bool {
        matches!(&self.fields[..], [only] if only.field == FieldChange::PLACE)
    }

    pub(crate) fn order(&self) -> impl Ord {
        (self.kind, self.place(), &self.id, &self.name, self.change())
    }
}

/// One field of a record, before and after.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FieldChange {
    /// Its name, such as `hits`, `skills.magery` or `spawns.orc`.
    pub field: Text,
    /// What it was; none if it was not set. Of a list, this has only what has gone.
    pub old: Option<Reading>,
    /// What it is; none if it is not set. Of a list, this has only what has come.
    pub new: Option<Reading>,
    /// The name of the base, the script or the table whose change this follows from.
    pub via: Option<Text>,
    /// Whether it is worked out from other fields, as the mean gold is.
    pub is_derived: bool,
}

impl FieldChange {
    /// The field of a record that has moved.
    pub const PLACE: &str = "place";
    /// The field with the mean gold of a mobile's death.
    pub const MEAN_GOLD: &str = "mean_gold";
    /// What the field with the odds of one dropped item starts with.
    pub const DROPS: &str = "drops.";

    pub(crate) fn new(field: impl Into<Text>, old: Option<Reading>, new: Option<Reading>) -> Self {
        FieldChange {
            field: field.into(),
            old,
            new,
            via: None,
            is_derived: false,
        }
    }
}

/// As in `hits 478..495 → 900`, `worn + boots`, `title − "the brave"` or `now sells cap (price 5)`.
impl fmt::Display for FieldChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match &*self.field {
            FieldChange::MEAN_GOLD => "mean gold",
            name => name,
        };
        let entry = name.split_once('.');
        let entry =
            entry.filter(|(verb, _)| ["spawns", "drops", "sells", "buys", "gives"].contains(verb));
        match (entry, &self.old, &self.new) {
            (Some((verb, what)), Some(old), Some(new)) => write!(f, "{verb} {what}: {old} → {new}"),
            (Some((verb, what)), Some(old), None) => write!(f, "no longer {verb} {what} ({old})"),
            (Some((verb, what)), None, Some(new)) => write!(f, "now {verb} {what} ({new})"),
            (None, Some(old), Some(new)) => write!(f, "{name} {old} → {new}"),
            (None, Some(old), None) => write!(f, "{name} − {old}"),
            (None, None, Some(new)) => write!(f, "{name} + {new}"),
            (_, None, None) => f.write_str(name),
        }
    }
}

/// What a field has in one of the two contents.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// It in words, such as `478..495` or `2 × purse`.
    pub words: String,
    /// It as a value, if it is one.
    pub value: Option<Value>,
    /// Where it is written.
    pub span: Span,
}

impl Reading {
    pub(crate) fn new(words: impl Into<String>, span: Span) -> Reading {
        Reading {
            words: words.into(),
            value: None,
            span,
        }
    }
}

/// Its words, in quotes if they are someone's text of more or less than one word.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_text = matches!(self.value, Some(Value::Text(_)));
        if is_text && (self.words.is_empty() || self.words.contains(' ')) {
            write!(f, "\"{}\"", self.words)
        } else {
            f.write_str(&self.words)
        }
    }
}
