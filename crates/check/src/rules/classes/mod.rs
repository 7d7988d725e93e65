//! What ServUO, ModernUO and RunUO make of the classes that data files name.
//!
//! The rules follow the servers' reflection over [`Content::classes`]. They work out a [`Verdict`] once for
//! each distinct entry, and report it wherever that entry is written.

mod aliases;
mod constructors;
mod decorations;
mod kinds;
mod lineage;
mod parameters;
mod properties;
mod recipe;
mod server;
mod spawns;
mod values;
mod verdict;
mod xml_entry;
mod xml_text;

use std::collections::BTreeMap;

use shardwright_content::{
    Content, Diagnostic, Format, Kind, Mention, Mentioned, Properties, Span,
};
use shardwright_servers::Loaders;

use self::server::Server;
use self::verdict::Findings;
use super::Survey;

/// The formats whose names are classes.
const FORMATS: [Format; 3] = [Format::RunUo, Format::XmlSpawner, Format::Premium];

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let servers = Servers::new(survey);
    let mut findings = Findings::default();
    spawns::check(content, &servers, &mut findings);
    decorations::check(content, &servers, &mut findings);
    kinds::check(content, &servers, &mut findings);
    let mut diagnostics = findings.into_diagnostics(content.classes());
    diagnostics.extend(aliases::check(content.classes()));
    diagnostics
}

/// Whether the names of spawners and decorations are meant for C# classes. They are not where the
/// sources have templates in another format, and no scripts.
pub(super) fn names_are_classes(content: &Content) -> bool {
    let mut templates = content.templates.iter();
    !content.classes().is_empty()
        || !templates.any(|template| matches!(template.kind, Kind::Item | Kind::Mobile))
}

/// Whether a name is judged here, and not as that of a template.
pub(super) fn judges(survey: &Survey, mention: Mention) -> bool {
    let content = survey.content;
    survey.names_are_classes
        && matches!(mention.name, Mentioned::Spawn(_) | Mentioned::Type(_))
        && content
            .format_of(mention.span)
            .is_some_and(|format| FORMATS.contains(&format))
        && content
            .engine_of(mention.span)
            .is_some_and(|engine| Loaders::of(engine).naming.is_some())
}

/// The server that judges each format.
struct Servers<'a> {
    content: &'a Content,
    by_format: BTreeMap<Format, Server<'a>>,
}

/// A file that names classes.
#[derive(Clone, Copy)]
struct DataFile<'s, 'a> {
    server: &'s Server<'a>,
    format: Format,
    path: &'a str,
}

impl<'a> Servers<'a> {
    fn new(survey: &'a Survey<'a>) -> Servers<'a> {
        let servers = FORMATS
            .into_iter()
            .filter_map(|format| Some((format, Server::new(survey, format)?)));
        Servers {
            content: survey.content,
            by_format: servers.collect(),
        }
    }

    /// The file that a span is in, if a C# server loads it.
    fn file_of(&self, span: Span) -> Option<DataFile<'_, 'a>> {
        let file = self.content.file(span.file)?;
        let format = file.format?;
        Some(DataFile {
            server: self.by_format.get(&format)?,
            format,
            path: &file.relative,
        })
    }
}

impl DataFile<'_, '_> {
    fn has_extension(&self, extension: &str) -> bool {
        let own = self.path.rsplit('.').next();
        own.is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }
}

/// The value of a key among the properties that a reader has kept as written.
fn kept<'p>(properties: &'p Properties, key: &str) -> Option<&'p str> {
    let found = properties.iter().find(|(own, _)| own == key);
    found.map(|(_, value)| value.as_str())
}
