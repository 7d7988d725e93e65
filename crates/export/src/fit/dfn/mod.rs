//! Everything, for a server with DFN files and world templates.
//!
//! The blocks stand alone. Each has all that its template inherits, and names no block of the
//! server's own, so it makes the same thing whatever the owner has done to those.

mod belongings;
mod conduct;
mod draws;
mod item_fields;
mod items;
mod library;
mod npcs;
mod objects;
mod picks;
mod rolls;
mod sheet;
mod shops;
mod spawn_settings;
mod spawners;
mod teleporters;
mod variants;

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Definition, Facets, Format, Graphic, Kind, Location, Placement, Records, Span,
    Subject, Text, limits,
};
use shardwright_formats::print::uox3::{Block, nearest_text};
use shardwright_servers::{Definitions, DfnFiles, Server};

use self::items::Item;
use self::library::Library;
use self::picks::Single;
pub(crate) use self::picks::shares;
pub(crate) use self::spawners::spawned_mobiles;
use super::{Fitted, Ground, leave_out_the_rest, places, regions, text};
use crate::aspect::{Aspect, DefinitionId, RecordId};
use crate::losses::{Fitting, Losses, subject_of};

/// The blocks and the objects that are written.
#[derive(Default)]
pub(crate) struct Dfn {
    pub blocks: Vec<Block>,
    /// The block that each template and table has become.
    pub names: FxHashMap<DefinitionId, Text>,
    /// The definitions that have no block, but are a part of others.
    pub used: FxHashSet<DefinitionId>,
    /// The objects of the world templates, as they are read back. An add-on is several.
    pub decorations: Vec<Placement>,
    pub signs: Vec<Placement>,
    pub pads: Vec<Placement>,
}

impl Fitted {
    /// The records as reading gives them. In a world template, a sign and a pad are objects too.
    pub(crate) fn as_read(&self, server: &Server) -> Cow<'_, Records> {
        let Definitions::Dfn(_) = server.definitions else {
            return Cow::Borrowed(&self.records);
        };
        let Dfn {
            decorations,
            signs,
            pads,
            ..
        } = &self.dfn;
        Cow::Owned(Records {
            decorations: [&decorations[..], signs, pads].concat(),
            spawners: self.records.spawners.clone(),
            locations: self.records.locations.clone(),
            ..Records::default()
        })
    }
}

/// What is worked out once, and whether a loss has changed what it gives.
#[derive(Clone)]
struct Known<T> {
    value: T,
    is_changed: bool,
}

/// The record that losses are named for.
#[derive(Clone)]
struct Owner {
    record: RecordId,
    subject: &'static str,
    span: Span,
    /// What its helper blocks are named after.
    name: Text,
    /// The field of it that a change to what it makes or holds falls under.
    contents: Aspect,
}

/// The blocks so far.
struct Drafter<'c> {
    content: &'c Content,
    files: &'c DfnFiles,
    losses: Losses,
    library: Library,
    dfn: Dfn,
    owner: Owner,
    /// How many losses have changed what something gives. Whatever uses that thing changes too.
    changes: usize,
    /// How many definitions are being worked on, one within another.
    depth: usize,
    /// Each is none while it is worked on, so that nothing can contain itself.
    items: FxHashMap<DefinitionId, Option<Known<Option<Item>>>>,
    singles: FxHashMap<(DefinitionId, String), Option<Known<Option<Single>>>>,
    rolls: FxHashMap<(DefinitionId, String), Option<Known<Vec<String>>>>,
    graphics: FxHashMap<Graphic, Item>,
}

pub(super) fn fit(
    selected: &Records,
    server: &Server,
    files: &DfnFiles,
    content: &Content,
    ground: Ground,
) -> Fitted {
    let mut drafter = Drafter::new(content, files);
    drafter.write_definitions();
    // The blocks only work together, so selecting any definition brings them all. Otherwise only
    // their names are kept.
    let has_definitions = !(selected.templates.is_empty()
        && selected.tables.is_empty()
        && selected.value_lists.is_empty());
    if !has_definitions {
        drafter.losses = Losses::default();
    }
    let mut fitted = Fitted::default();
    drafter.fit_spawners(selected, server, ground, &mut fitted);
    drafter.fit_objects(selected, server, ground, &mut fitted);
    drafter.name_what_is_left_out(selected);

    fitted.losses = drafter.losses;
    fitted.dfn = drafter.dfn;
    if has_definitions || content.definitions().next().is_none() {
        fitted.dfn.blocks = drafter.library.into_blocks();
    }
    let losses = &mut fitted.losses;
    let locations = &mut fitted.records.locations;
    locations.clone_from(&selected.locations);
    let mut numbers = files.first_number..=u16::MAX.into();
    locations.retain(|location| {
        let fitting = &mut losses.of(Subject::Locations, location.span);
        is_on_a_map(location.place, fitting) && has_a_number(numbers.next(), fitting)
    });
    places::fit_locations(locations, server, losses);
    regions::fit(&mut selected.regions.clone(), server, losses);
    leave_out_the_rest(selected, losses);
    fitted
}

/// Whether the server's own maps have a place. If not, the record that is there is left out.
fn is_on_a_map(place: shardwright_content::Place, fitting: &mut Fitting) -> bool {
    static STOCK: std::sync::LazyLock<Facets> = std::sync::LazyLock::new(Facets::default);
    let is_on_a_map = STOCK.contains(place);
    if !is_on_a_map {
        fitting.leave_out("what lies beyond the server's own maps is left out");
    }
    is_on_a_map
}

fn has_a_number(number: Option<u32>, fitting: &mut Fitting) -> bool {
    if number.is_none() {
        fitting.leave_out("what comes after the server's last number, 65535, is left out");
    }
    number.is_some()
}

pub(super) fn fit_location(location: &mut Location, fitting: &mut Fitting) {
    let what = "a location has a number for `'go place`, and no categories";
    fitting.clear(Aspect::Categories, &mut location.categories, what);
    fit_name(&mut location.name, "Location", fitting);
}

/// Makes a name one that the files can hold, and never empty.
fn fit_name(name: &mut Text, if_empty: &str, fitting: &mut Fitting) {
    let nearest = Some(nearest_text(name)).filter(|nearest| !nearest.is_empty());
    fitting.set(
        Aspect::Name,
        name,
        nearest.unwrap_or(if_empty.into()),
        text::CLEANED,
    );
}

impl<'c> Drafter<'c> {
    fn new(content: &'c Content, files: &'c DfnFiles) -> Self {
        Drafter {
            content,
            files,
            losses: Losses::default(),
            library: Library::new(content),
            dfn: Dfn::default(),
            owner: Owner::placed(Subject::Items, Span::BUILT_IN),
            changes: 0,
            depth: 0,
            items: FxHashMap::default(),
            singles: FxHashMap::default(),
            rolls: FxHashMap::default(),
            graphics: FxHashMap::default(),
        }
    }

    fn write_definitions(&mut self) {
        let content = self.content;
        for template in &content.templates {
            match template.kind {
                Kind::Item => self.write_item_or_pick(template),
                Kind::Mobile => self.write_npc(template),
                _ => {}
            }
        }
        // Lists of NPCs name only those that were written.
        for template in content.templates_of(Kind::Mobile) {
            self.write_npc_pick(template);
        }
        for table in &content.tables {
            match table.kind {
                Kind::MobileList => self.write_npc_list(table),
                Kind::Loot | Kind::ItemList => self.write_item_list(table),
                _ => {}
            }
        }
    }

    /// Does some work on behalf of a definition.
    fn on_behalf_of<T>(
        &mut self,
        definition: Definition,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Known<T> {
        /// Lists add levels of their own, and the reader follows only so many.
        const SURELY_FOLLOWED: usize = limits::ROLL_DEPTH / 3;
        let kind = definition.kind();
        let owner = Owner {
            record: RecordId::of(definition),
            subject: subject_of(kind),
            span: definition.span(),
            name: self.library.name_of(definition),
            contents: if kind.is_table() {
                Aspect::Entries
            } else {
                Aspect::Loot
            },
        };
        let outer = std::mem::replace(&mut self.owner, owner);
        let changes = self.changes;
        self.depth += 1;
        self.changes += usize::from(self.depth > SURELY_FOLLOWED);
        let value = work(self);
        self.depth -= 1;
        let is_changed = self.changes > changes;
        if is_changed {
            let contents = self.owner.contents.clone();
            self.fitting(definition.span()).follows(contents);
        }
        self.owner = outer;
        Known { value, is_changed }
    }

    /// Takes up what was worked out before. There is nothing if that is still being worked on.
    fn recall<T>(&mut self, known: Option<Known<T>>) -> Option<T> {
        let Some(known) = known else {
            self.change("what contains itself, or lies too deep, is left out");
            return None;
        };
        self.changes += usize::from(known.is_changed);
        Some(known.value)
    }

    fn is_too_deep(&self) -> bool {
        self.depth > limits::ROLL_DEPTH
    }

    /// The losses of the owner, which the report shows at `span`.
    fn fitting(&mut self, span: Span) -> Fitting<'_> {
        self.losses
            .of_record(self.owner.record.clone(), self.owner.subject, span)
    }

    fn lose(&mut self, aspect: Aspect, what: impl Into<Cow<'static, str>>) {
        self.fitting(self.owner.span).lose(aspect, what);
    }

    /// Names a change to what the owner makes or holds.
    fn change(&mut self, what: &'static str) {
        self.changes += 1;
        self.lose(self.owner.contents.clone(), what);
    }

    /// Whether something was written for this kind of server, and so says all that it needs.
    fn is_native(&self, span: Span) -> bool {
        self.content.format_of(span) == Some(Format::Uox3)
    }

    fn name_what_is_left_out(&mut self, selected: &Records) {
        let templates = selected.templates.iter().map(Definition::Template);
        let tables = selected.tables.iter().map(Definition::Table);
        let lists = selected.value_lists.iter().map(Definition::Values);
        for definition in templates.chain(tables).chain(lists) {
            let id = definition.into();
            if self.dfn.names.contains_key(&id) || self.dfn.used.contains(&id) {
                continue;
            }
            let kind = definition.kind();
            let what = match kind {
                Kind::Item | Kind::Mobile => {
                    "a base without a graphic or a body gets no block; what is based on it has its values"
                }
                Kind::Overlay => "an overlay gets no block; what uses it has its values",
                _ => "a list that is empty, or that nothing uses, gets no block",
            };
            let subject = Subject::of(kind).name();
            let mut fitting =
                self.losses
                    .of_record(RecordId::Defined(id), subject, definition.span());
            fitting.adapt(&[Aspect::Record], what);
        }
    }
}

impl Owner {
    fn placed(subject: Subject, span: Span) -> Owner {
        Owner {
            record: RecordId::Written(subject, span),
            subject: subject.name(),
            span,
            name: Text::new_static("spawned"),
            contents: Aspect::Entries,
        }
    }
}
