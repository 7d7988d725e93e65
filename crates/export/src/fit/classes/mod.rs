//! Which classes a C# server has, and under which names.
//!
//! With the server's scripts that is known. Without them, a class is taken to be there unless the
//! server's table says otherwise.

mod members;
mod naming;
mod stock;

use shardwright_content::classes::{Class, Constructor, Declaration, last_name};
use shardwright_content::{Content, Format, Kind, Template, Text, same_key};
use shardwright_formats::print::runuo::is_stock_door;
use shardwright_servers::{Classes, Loaders, Server};

pub(crate) use self::members::PropertyType;
pub(crate) use self::naming::Naming;
use crate::ExportContext;

/// The namespaces that every written file uses.
const USED_NAMESPACES: [&str; 3] = ["Server", "Server.Items", "Server.Mobiles"];

pub(crate) struct ServerClasses<'a> {
    table: &'a Classes,
    loaders: Option<&'static Loaders>,
    source: &'a Content,
    scripts: Option<&'a Content>,
    prefers_stock: bool,
}

/// What a server has for a class of the sources.
#[derive(PartialEq)]
pub(crate) enum Counterpart {
    Same,
    Renamed(Text),
    Lacking,
}

impl<'a> ServerClasses<'a> {
    /// None for a server that has no classes.
    pub fn of(server: &'a Server, source: &'a Content, context: ExportContext<'a>) -> Option<Self> {
        Some(ServerClasses {
            table: server.classes.as_ref()?,
            loaders: server.name.parse().ok().map(Loaders::of),
            source,
            scripts: context.server_scripts,
            prefers_stock: context.prefers_stock,
        })
    }

    /// Whether the server's scripts are at hand.
    pub fn are_known(&self) -> bool {
        self.scripts.is_some()
    }

    pub fn surely_has(&self, class: &str) -> bool {
        self.declared(class, None).is_some()
    }

    /// `kind` is that of the source's class, where that is known.
    pub fn counterpart(&self, class: &str, kind: Option<Kind>) -> Counterpart {
        let usual_name = self.table.renaming(class).map(|(_, own)| own);
        let Some(scripts) = self.scripts else {
            return match usual_name {
                Some(own) => Counterpart::Renamed(own.into()),
                None if self.table.lacks(class) => Counterpart::Lacking,
                None => Counterpart::Same,
            };
        };
        if self.declared(class, kind).is_some() || self.goes_without_saying(class, scripts) {
            return Counterpart::Same;
        }
        // A server that renames a class keeps the old name as an alias, to load its old saves.
        let newer = scripts.classes().aliased(class);
        let newer = newer.iter().map(|class| class.name().as_str());
        let in_source = self.source.classes().named(class);
        let older = in_source.iter().flat_map(|class| &class.heading().aliases);
        let older = older.map(|alias| last_name(alias));
        let mut names = usual_name.into_iter().chain(newer).chain(older);
        match names.find_map(|name| self.declared(name, kind)) {
            Some(own) => Counterpart::Renamed(own.name().clone()),
            None => Counterpart::Lacking,
        }
    }

    /// Whether a template of the sources needs a class to be written for it.
    pub fn needs_class(&self, template: &Template) -> bool {
        !is_script(template, self.source)
            || (self.are_known()
                && self.counterpart(class_of(template), Some(template.kind))
                    == Counterpart::Lacking)
    }

    /// The code for the server's class of an item of C# sources, if `new` can make one of it
    /// without arguments.
    pub fn constructible(&self, item: &Template) -> Option<Text> {
        let name = match self.counterpart(class_of(item), Some(Kind::Item)) {
            Counterpart::Same => class_of(item).into(),
            Counterpart::Renamed(own) => own,
            Counterpart::Lacking => return None,
        };
        if !self.are_known() {
            return Some(name);
        }
        self.code_for(&self.declared(&name, Some(Kind::Item))?)
    }

    fn code_for(&self, class: &Class) -> Option<Text> {
        if !class.constructors().any(needs_no_argument) {
            return None;
        }
        let Declaration {
            name, namespace, ..
        } = class.heading();
        let is_unique = self.scripts?.classes().named_exactly(name).len() == 1;
        let is_in_sight = namespace.is_empty() || USED_NAMESPACES.contains(&namespace.as_str());
        Some(if namespace.is_empty() || (is_unique && is_in_sight) {
            name.clone()
        } else {
            format!("{namespace}.{name}").into()
        })
    }

    /// The server's class of a name, in any case, unless it is another kind of thing.
    fn declared(&self, name: &str, kind: Option<Kind>) -> Option<Class<'a>> {
        let scripts = self.scripts?;
        let has_template = |kind| {
            let found = scripts.find(name, &[kind]);
            found.is_ok_and(|own| own.key().eq_ignore_ascii_case(name))
        };
        let is_of_kind = match kind {
            Some(Kind::Mobile) => has_template(Kind::Mobile),
            // An item may have no template, if all its constructors take arguments.
            Some(_) => has_template(Kind::Item) || !has_template(Kind::Mobile),
            None => true,
        };
        let mut namesakes = scripts.classes().named(name);
        namesakes.retain(|class| {
            let heading = class.heading();
            let can_be_made = !class.any_part(|part| part.is_abstract) && !heading.is_generic;
            is_of_kind && can_be_made && heading.outer.is_none() && heading.enum_values.is_none()
        });
        namesakes.into_iter().min_by_key(|class| !class.is_marked())
    }

    /// Whether every server has a class, although a folder with only some scripts does not show it.
    fn goes_without_saying(&self, class: &str, scripts: &Content) -> bool {
        let stock = self.loaders.and_then(|loaders| loaders.naming);
        let mut bases = stock.iter().flat_map(|naming| naming.stock.bases);
        let is_basic = is_stock_door(class) || bases.any(|(own, _)| same_key(own, class));
        let is_of_core = stock.is_some_and(|naming| naming.stock.of_core.contains(&class));
        is_of_core || (is_basic && !scripts.has_whole_server() && !self.table.lacks(class))
    }

    /// The methods of a class of the sources, and of those of its bases that the server lacks too.
    pub fn methods_of(&self, template: &Template) -> Vec<&'a Text> {
        let own_classes = self.scripts.map(Content::classes);
        let mut methods = Vec::new();
        for (depth, class) in self.lineage_of(template).enumerate() {
            if depth > 0 && own_classes.is_some_and(|own| !own.named(class.name()).is_empty()) {
                break;
            }
            methods.extend(class.overridden_methods());
        }
        methods
    }

    /// Whether a template is a class of the sources that derives from another.
    pub fn derives_from(&self, template: &Template, base: &str) -> bool {
        self.lineage_of(template)
            .any(|class| class.base_name().is_some_and(|name| name == base))
    }

    fn lineage_of(&self, template: &Template) -> impl Iterator<Item = Class<'a>> {
        let source = self.source;
        let own = is_script(template, source)
            .then(|| source.classes().named_exactly(class_of(template)))
            .and_then(|namesakes| namesakes.into_iter().min_by_key(|class| !class.is_marked()));
        own.into_iter()
            .flat_map(move |class| source.classes().with_bases(class))
    }

    /// What the owner's `[aliases]` say that a name stands for.
    fn alias_of(&self, name: &str) -> Option<&'a str> {
        let mut aliases = self.source.settings().aliases.iter();
        let (_, meant) = aliases.find(|(alias, _)| same_key(alias, name))?;
        Some(meant)
    }
}

pub(crate) fn is_script(template: &Template, content: &Content) -> bool {
    content.format_of(template.span) == Some(Format::CSharp)
}

/// The class of a template of C#. A form of it has a key such as `Cannon(CannonDirection=North)`.
fn class_of(template: &Template) -> &str {
    template.key.split('(').next().unwrap_or_default()
}

fn needs_no_argument(constructor: &Constructor) -> bool {
    let mut parameters = constructor.parameters.iter();
    parameters.all(|parameter| parameter.is_optional)
}
