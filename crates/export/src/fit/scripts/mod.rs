//! Templates, loot, lists and shops as the classes of a C# server.
//!
//! Every creature becomes a class, and so does each item that a creature, a shop, a spawner or a
//! decoration leads to. What is C# already gets one only if the server is known to lack it.

mod add_ons;
mod bases;
mod belongings;
mod creatures;
mod items;
mod loot;
mod names;
mod picks;
mod shops;
mod stats;
mod temper;
mod traits;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Action, Content, Definition, Field, Format, Graphic, Kind, Records, Resolved, Role, Span,
    Statement, Subject, Target, Template, Text, Weighted, limits,
};
use shardwright_formats::print::csharp::{Class, Method, Shop};

use self::items::ItemClass;
use self::names::Identifiers;
use super::classes::{ServerClasses, is_script};
use crate::Porting;
use crate::aspect::{Aspect, DefinitionId, RecordId};
use crate::flatten::{definition, is_only_a_pick};
use crate::losses::{Fitting, Losses, subject_of};

/// Choices that would make more variants than this are rolled for each field by itself.
const MOST_VARIANTS: usize = 32;

/// The class that makes each template.
type ClassesOfTemplates = FxHashMap<DefinitionId, Text>;

/// The C# that is written.
#[derive(Default)]
pub(crate) struct Scripts {
    /// Whether the classes are a part of this export. If not, only their names are known.
    pub are_written: bool,
    /// Each with the span of its template.
    pub classes: Vec<(Class, Span)>,
    pub shops: Vec<Shop>,
    pub loot: Vec<Method>,
    pub lists: Vec<Method>,
    /// An item's class may be one of the server's own.
    pub of_templates: ClassesOfTemplates,
    /// The tables, lists and picks that something has taken up.
    pub used: FxHashSet<DefinitionId>,
    pub to_port: Vec<Porting>,
}

/// The scripts so far.
struct Scribe<'c> {
    content: &'c Content,
    server: &'c ServerClasses<'c>,
    losses: &'c mut Losses,
    scripts: Scripts,
    identifiers: Identifiers,
    /// The name that is set aside for each template, whether it is written or not.
    reserved: ClassesOfTemplates,
    items: FxHashMap<DefinitionId, Option<ItemClass>>,
    /// The items that are being worked on. They have no class yet, so none can contain itself.
    open_items: FxHashSet<DefinitionId>,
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
pub(super) fn fit(
    selected: &Records,
    content: &Content,
    server: &ServerClasses,
    losses: &mut Losses,
) -> Scripts {
    let scripts = if selected.templates.is_empty() {
        Scripts {
            of_templates: write(content, server, &mut Losses::default()).of_templates,
            ..Scripts::default()
        }
    } else {
        Scripts {
            are_written: true,
            ..write(content, server, losses)
        }
    };
    name_what_is_left_out(selected, content, server, &scripts, losses);
    scripts
}

fn write<'c>(
    content: &'c Content,
    server: &'c ServerClasses<'c>,
    losses: &'c mut Losses,
) -> Scripts {
    let mut scribe = Scribe {
        content,
        server,
        losses,
        scripts: Scripts::default(),
        identifiers: Identifiers::default(),
        reserved: FxHashMap::default(),
        items: FxHashMap::default(),
        open_items: FxHashSet::default(),
        graphics: FxHashMap::default(),
        methods: FxHashMap::default(),
        lists: FxHashMap::default(),
        shops: FxHashMap::default(),
        hues: FxHashMap::default(),
        depth: 0,
    };
    let written = |kind| {
        let templates = content.templates_of(kind);
        templates.filter(|template| server.needs_class(template))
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
    let mut rules = Vec::from_iter(content.spawners.iter().map(|spawner| &spawner.rule));
    for object in content.objects() {
        match (&object.role, content.decoration_template(object)) {
            (Role::Spawner(rule), _) => rules.push(rule),
            (Role::Item, Some(item)) if pick_of(item, content).is_none() => {
                scribe.item_class(item);
            }
            _ => {}
        }
    }
    for entry in rules.into_iter().flat_map(|rule| rule.entries()) {
        scribe.write_spawned(&entry.target, 0, &mut seen);
    }
    scribe.scripts
}

/// What a template picks between, if it is given no class for that reason.
pub(super) fn pick_of(template: &Template, content: &Content) -> Option<Target> {
    let is_pick = template.kind == Kind::Item || is_only_a_pick(template, content);
    content
        .pick_of(template)
        .filter(|_| is_pick && !is_script(template, content))
}

/// Whether a choice is between creatures whose other values go with the one that is chosen.
fn changes_build(arms: &[Weighted<Vec<Statement>>]) -> bool {
    let mut statements = arms.iter().flat_map(|arm| &arm.value);
    statements.any(|statement| match &statement.action {
        Action::Set(field, _) => matches!(field, Field::Sex | Field::Body | Field::Strength),
        Action::Choose(inner) => changes_build(inner),
        _ => false,
    })
}

impl<'c> Scribe<'c> {
    /// The variants that become branches. A class in C# makes so many small choices, such as of a
    /// hat or a hue, that only those of its build can be.
    fn variants_of(&self, template: &'c Template) -> Vec<(f64, Resolved<'c>)> {
        if is_script(template, self.content) {
            self.content
                .variants_where(template, MOST_VARIANTS, changes_build)
        } else {
            self.content.variants(template, MOST_VARIANTS)
        }
    }

    /// Adds the class of a template. That of a class in C# says which methods it lacks.
    fn add_class(&mut self, template: &Template, mut class: Class) {
        for method in self.server.methods_of(template) {
            if !is_read_as_data(method) && !class.methods_to_port.contains(method) {
                class.methods_to_port.push(method.clone());
            }
        }
        if !class.methods_to_port.is_empty() {
            self.scripts.to_port.push(Porting {
                class: template.key.clone(),
                written_as: class.name.clone(),
                methods: class.methods_to_port.clone(),
                span: template.span,
            });
        }
        let name = class.name.clone();
        self.scripts.of_templates.insert(template.into(), name);
        self.scripts.classes.push((class, template.span));
    }

    /// Has one of the server's own classes stand for a template.
    fn use_stock(&mut self, template: &Template, class: &Text, what: &'static str) {
        self.fitting(Definition::Template(template), template.span)
            .lose(Aspect::Type, what);
        self.scripts
            .of_templates
            .insert(template.into(), class.clone());
    }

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

/// Whether all that a method does is in the template, and so in the written class.
fn is_read_as_data(method: &str) -> bool {
    let is_sound = method.starts_with("Get") && method.ends_with("Sound");
    is_sound
        || matches!(
            method,
            "GenerateLoot" | "InitBody" | "InitOutfit" | "InitSBInfo"
        )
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
    server: &ServerClasses,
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
        let subject = Subject::of(definition.kind()).name();
        let mut fitting = losses.of_record(RecordId::of(definition), subject, span);
        let is_left_to_server = match definition {
            Definition::Template(template) => !server.needs_class(template),
            _ => content.format_of(span) == Some(Format::CSharp),
        };
        if is_left_to_server && server.are_known() {
            let what = "what the server's own scripts have too is taken from those";
            fitting.adapt(&[Aspect::Record], what);
            continue;
        }
        let what = match definition.kind() {
            _ if is_left_to_server => {
                fitting.leave_out(
                    "a definition in C# is left out; with `--server DIR` it is written if the server lacks it",
                );
                continue;
            }
            Kind::Mobile => "a base without a body, or a pick that nothing spawns, gets no class",
            Kind::Overlay => "an overlay gets no class; each class that uses it has its values",
            Kind::Item => {
                "an item that nothing places, spawns, carries, drops or trades gets no class"
            }
            _ => "a list that no class or spawner uses is left out",
        };
        // No player can come across any of these.
        fitting.adapt(&[Aspect::Record], what);
    }
}
