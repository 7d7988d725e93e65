//! Templates, loot, lists and shops as the classes of a C# server.
//!
//! Every creature becomes a class, and so does each item that a creature, a shop or a spawner
//! leads to. What is C# already is left to the server's own scripts.

mod belongings;
mod creatures;
mod items;
mod names;
mod picks;
mod shops;
mod stats;
mod temper;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Definition, Format, Graphic, Kind, Records, Span, Subject, Target, Template, Text,
    limits,
};
use shardwright_formats::print::csharp::{Class, Method, Shop};

use self::items::ItemClass;
use self::names::Identifiers;
use crate::aspect::{DefinitionId, RecordId};
use crate::flatten::{definition, is_only_a_pick};
use crate::losses::{Fitting, Losses, subject_of};

/// The class that makes each template.
pub(crate) type ClassesOfTemplates = FxHashMap<DefinitionId, Text>;

/// The C# that is written.
#[derive(Default)]
pub(crate) struct Scripts {
    /// Each with the span of its template.
    pub classes: Vec<(Class, Span)>,
    pub shops: Vec<Shop>,
    pub loot: Vec<Method>,
    pub lists: Vec<Method>,
    /// An item's class may be one of the server's own.
    pub of_templates: ClassesOfTemplates,
    /// The tables, lists and picks that something has taken up.
    pub used: FxHashSet<DefinitionId>,
}

/// The scripts so far.
struct Scribe<'c> {
    content: &'c Content,
    losses: &'c mut Losses,
    scripts: Scripts,
    identifiers: Identifiers,
    /// The name that is set aside for each template, whether it is written or not.
    reserved: ClassesOfTemplates,
    /// An item that is being worked on has no class yet, so that it cannot contain itself.
    items: FxHashMap<DefinitionId, Option<ItemClass>>,
    graphics: FxHashMap<Graphic, ItemClass>,
    /// The method that rolls each table or pick, or fills each container. It too is none meanwhile.
    methods: FxHashMap<DefinitionId, Option<Text>>,
    /// The method of each list of values, by the sex that draws from it.
    lists: FxHashMap<(DefinitionId, Option<&'static str>), Option<Text>>,
    /// The method for each long choice of hues, by its code.
    hues: FxHashMap<String, Text>,
    /// The class of each shop, by the way that its list trades and the places of its lines.
    shops: FxHashMap<(&'static str, Vec<Span>), Option<Text>>,
    /// How many methods are being worked on, one within another.
    depth: usize,
}

/// The scripts only compile together, so selecting any template brings them all. Otherwise only
/// the names are kept, for the spawners.
pub(super) fn fit(selected: &Records, content: &Content, losses: &mut Losses) -> Scripts {
    let scripts = if selected.templates.is_empty() {
        Scripts {
            of_templates: write(content, &mut Losses::default()).of_templates,
            ..Scripts::default()
        }
    } else {
        write(content, losses)
    };
    name_what_is_left_out(selected, content, &scripts, losses);
    scripts
}

fn write<'c>(content: &'c Content, losses: &'c mut Losses) -> Scripts {
    let mut scribe = Scribe {
        content,
        losses,
        scripts: Scripts::default(),
        identifiers: Identifiers::default(),
        reserved: FxHashMap::default(),
        items: FxHashMap::default(),
        graphics: FxHashMap::default(),
        methods: FxHashMap::default(),
        lists: FxHashMap::default(),
        shops: FxHashMap::default(),
        hues: FxHashMap::default(),
        depth: 0,
    };
    let written = |kind| {
        let templates = content.templates_of(kind);
        templates.filter(|template| !is_script(template.span, content))
    };
    // Saved worlds know a class by its name, so a name must not depend on what uses the template.
    for template in written(Kind::Mobile).chain(written(Kind::Item)) {
        let name = scribe.identifiers.class(&template.id);
        scribe.reserved.insert(template.into(), name);
    }
    for mobile in written(Kind::Mobile) {
        scribe.write_creature(mobile);
    }
    let mut seen = FxHashSet::default();
    for spawner in &content.spawners {
        for entry in spawner.rule.entries() {
            scribe.write_spawned(&entry.target, 0, &mut seen);
        }
    }
    scribe.scripts
}

fn is_script(span: Span, content: &Content) -> bool {
    content.format_of(span) == Some(Format::CSharp)
}

/// What a template picks between, if it is given no class for that reason.
pub(super) fn pick_of(template: &Template, content: &Content) -> Option<Target> {
    let is_pick = template.kind == Kind::Item || is_only_a_pick(template, content);
    content
        .pick_of(template)
        .filter(|_| is_pick && !is_script(template.span, content))
}

impl Scribe<'_> {
    fn fitting(&mut self, owner: Definition, span: Span) -> Fitting<'_> {
        self.losses
            .of_record(RecordId::of(owner), subject_of(owner.kind()), span)
    }

    /// Gives a class to each item that a spawner's entry leads to.
    fn write_spawned(&mut self, target: &Target, depth: usize, seen: &mut FxHashSet<DefinitionId>) {
        let content = self.content;
        target.for_each_leaf(&mut |leaf| {
            let Some(named) = definition(leaf, content) else {
                return;
            };
            if depth > limits::NESTING || !seen.insert(named.into()) {
                return;
            }
            match named {
                Definition::Template(template) => match pick_of(template, content) {
                    Some(pick) => {
                        self.take_up_pick(template);
                        self.write_spawned(&pick, depth + 1, seen);
                    }
                    None => drop(self.item_class(template)),
                },
                Definition::Table(table) => {
                    self.scripts.used.insert(table.into());
                    for entry in &table.entries {
                        self.write_spawned(&entry.target, depth + 1, seen);
                    }
                }
                Definition::Values(_) => {}
            }
        });
    }
}

impl Scripts {
    /// Whether a definition has a class, or is a part of the code of one.
    pub fn has(&self, definition: &DefinitionId) -> bool {
        self.of_templates.contains_key(definition) || self.used.contains(definition)
    }
}

fn name_what_is_left_out(
    selected: &Records,
    content: &Content,
    scripts: &Scripts,
    losses: &mut Losses,
) {
    let templates = selected.templates.iter().map(Definition::Template);
    let tables = selected.tables.iter().map(Definition::Table);
    let lists = selected.value_lists.iter().map(Definition::Values);
    for definition in templates.chain(tables).chain(lists) {
        if scripts.has(&definition.into()) {
            continue;
        }
        let span = definition.span();
        let what = match definition.kind() {
            _ if is_script(span, content) => {
                "a definition in C# is left out; the server needs a script of its own for it"
            }
            Kind::Mobile => "a base without a body, or a pick that nothing spawns, gets no class",
            Kind::Overlay => "an overlay gets no class; each class that uses it has its values",
            Kind::Item => "an item that nothing spawns, carries, drops or trades gets no class",
            _ => "a list that no class or spawner uses is left out",
        };
        let subject = Subject::of(definition.kind()).name();
        losses
            .of_record(RecordId::of(definition), subject, span)
            .leave_out(what);
    }
}
