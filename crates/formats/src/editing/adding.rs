//! Adding an entry beside one that a file has, in that one's manner.

use std::cell::RefCell;

use shardwright_content::{
    Content, Graphic, Hue, Kind, Location, Object, Place, PlacedRecord, Pool, Reference, Sign,
    SourceText, Span, SpawnArea, SpawnEntry, SpawnRule, Spawner, Target, Teleporter, Text,
    TextEdit, WrittenEntry,
};

use super::{Anatomy, EditRefusal, Edited, EntryText, NewIds, Parsed, lists};

/// Something to put on the map.
#[derive(Debug, Clone, PartialEq)]
pub enum NewEntry {
    /// A decoration or, with that role, a door.
    Decoration(Object, Place),
    /// A sign.
    Sign {
        /// Where.
        place: Place,
        /// Its graphic.
        graphic: Graphic,
        /// Its text.
        text: Text,
    },
    /// A named place. It joins the category of the entry beside it.
    Location(Text, Place),
    /// A teleporter.
    Teleporter {
        /// Where its pad is.
        from: Place,
        /// Where it leads.
        to: Place,
        /// Whether a second pad leads back.
        leads_back: bool,
    },
    /// A spawner, or a spawn region in a format that has only those.
    Spawner(NewSpawner),
}

/// A spawner that is to be added.
#[derive(Debug, Clone, PartialEq)]
pub struct NewSpawner {
    /// Its name, for the formats that have names.
    pub name: Text,
    /// Where it stands. A spawn region has only its area, on this facet.
    pub place: Place,
    /// A range, or one rectangle.
    pub area: SpawnArea,
    /// How many it keeps alive.
    pub count: u32,
    /// The shortest and the longest wait, in seconds.
    pub delays: [u32; 2],
    /// What it picks among.
    pub creatures: Vec<Text>,
}

impl NewEntry {
    /// Where it is.
    pub fn place(&self) -> Place {
        match *self {
            NewEntry::Decoration(_, place)
            | NewEntry::Sign { place, .. }
            | NewEntry::Location(_, place)
            | NewEntry::Teleporter { from: place, .. }
            | NewEntry::Spawner(NewSpawner { place, .. }) => place,
        }
    }

    /// Its pads, if it is a teleporter.
    pub fn pads(&self) -> Vec<Teleporter> {
        let NewEntry::Teleporter {
            from,
            to,
            leads_back,
        } = *self
        else {
            return Vec::new();
        };
        let mut pads = vec![Teleporter::new(from, to, Span::BUILT_IN)];
        pads.extend(leads_back.then(|| Teleporter::new(to, from, Span::BUILT_IN)));
        pads
    }
}

/// A new entry, for a format to write.
pub(crate) struct Addition<'a> {
    pub new: &'a NewEntry,
    pub content: &'a Content,
    /// The entry that it is to follow, with that one's first record.
    pub beside: EntryText<'a>,
    pub neighbour: PlacedRecord<'a>,
    pub source: &'a SourceText,
    anatomy: Anatomy,
    ids: RefCell<NewIds<'a>>,
}

/// The changes to an entry's file that add a new one after it.
pub fn add_entry(content: &Content, new: &NewEntry, beside: WrittenEntry) -> Edited {
    let parsed = Parsed::of(content, beside)?;
    parsed.reader.add(&Addition {
        new,
        content,
        ids: NewIds::new(content, parsed.entry.file.format).into(),
        beside: parsed.entry,
        neighbour: parsed.record,
        source: parsed.source,
        anatomy: parsed.anatomy,
    })
}

impl<'a> Addition<'a> {
    /// Puts the text of an entry after the neighbour.
    pub fn after_neighbour(&self, text: &str) -> Edited {
        let listing = self.anatomy.listing;
        Ok(lists::insert_after(
            self.beside.extent,
            text,
            listing,
            self.source,
        ))
    }

    /// Puts the text of a point after the last of the file's that places the same object on the
    /// same facets, if there is one.
    pub fn among_its_like(&self, object: &Object, point: &str) -> Option<Vec<TextEdit>> {
        let file = self.beside.file;
        let is_alike = |other: &Object| {
            let span = other.span;
            span.file == file.id
                && *other
                    == Object {
                        span,
                        ..object.clone()
                    }
        };
        let mut placements = self.content.decorations.iter();
        let last = placements.rfind(|placement| is_alike(&placement.object))?;
        let entry = EntryText::new(file, last.span, self.beside.subject)?;
        let anatomy = Anatomy::of_each(&[entry]).pop()??;
        // A list that goes with the points by position would fall out of step.
        let is_plain = anatomy.companion.is_none();
        is_plain.then(|| lists::insert_after(last.span, point, anatomy.listing, self.source))
    }

    /// An id like the neighbour's, that no entry has.
    pub fn id_like_neighbours(&self) -> Result<String, EditRefusal> {
        let id = self.anatomy.id.ok_or(EditRefusal::Unusual)?;
        let renewed = self.ids.borrow_mut().renew(id, self.beside.text);
        Ok(renewed.ok_or(EditRefusal::Unusual)?.replacement)
    }

    /// This id, or a numbered one if an entry has it.
    pub fn id_like(&self, name: &str) -> String {
        self.ids.borrow_mut().name_like(name)
    }

    /// The record of a new sign.
    pub fn sign(place: Place, graphic: Graphic, text: &Text) -> Sign {
        Sign {
            place,
            graphic,
            hue: Hue::NONE,
            text: text.clone(),
            span: Span::BUILT_IN,
        }
    }

    /// The record of a new location.
    pub fn location(&self, name: &Text, place: Place) -> Location {
        let categories = match self.neighbour {
            PlacedRecord::Location(neighbour) => neighbour.categories.clone(),
            _ => Vec::new(),
        };
        Location {
            name: name.clone(),
            categories,
            place,
            span: Span::BUILT_IN,
        }
    }

    /// The record of a new spawner. Any of its creatures may take up the whole count, and they walk
    /// as far as its area reaches.
    pub fn spawner(&self, new: &NewSpawner, target: impl Fn(&Text) -> Target) -> Spawner {
        let entries = new.creatures.iter().map(|name| SpawnEntry {
            target: target(name),
            weight: Some(100),
            cap: Some(new.count),
            properties: Vec::new(),
            span: Span::BUILT_IN,
        });
        let rects = new.area.bounds(new.place).into_iter().map(|area| area.rect);
        let sides = rects.map(|rect| rect.x1.abs_diff(rect.x2).max(rect.y1.abs_diff(rect.y2)));
        let [min_delay, max_delay] = new.delays;
        let mut rule = SpawnRule {
            name: new.name.clone(),
            area: new.area.clone(),
            pools: vec![Pool {
                cap: new.count,
                entries: entries.collect(),
            }],
            min_delay,
            max_delay,
            walking_range: sides.max().map(|side| side.div_ceil(2)),
            ..SpawnRule::default()
        };
        if let PlacedRecord::Spawner(neighbour) = self.neighbour {
            rule.home_is_spawn_point = neighbour.rule.home_is_spawn_point;
        }
        Spawner {
            guid: self
                .ids
                .borrow_mut()
                .guid_like(&Spawner::guid_at(new.place, 0))
                .into(),
            place: new.place,
            rule,
            span: Span::BUILT_IN,
        }
    }
}

/// The first of some kinds that has a definition of this name; failing that, a mobile.
pub(crate) fn kind_named(content: &Content, name: &Text, kinds: &[Kind]) -> Kind {
    let mut kinds = kinds.iter().copied();
    let found = kinds.find(|&kind| content.follow(&Reference::new(kind, name.clone())).is_ok());
    found.unwrap_or(Kind::Mobile)
}
