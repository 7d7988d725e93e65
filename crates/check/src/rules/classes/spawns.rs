//! The entries of spawners: each kind of spawner has its own way to name a class, its arguments
//! and its properties.

use rustc_hash::FxHashMap;
use shardwright_content::classes::Access;
use shardwright_content::{Content, Format, Severity, SpawnEntry, Target, codes};

use super::constructors::{Call, SPAWNABLE};
use super::properties::Setting;
use super::server::{Server, Usage};
use super::verdict::{Findings, Verdict};
use super::{DataFile, Servers, kept, xml_entry};
use crate::rules::all_spawners;

/// An entry, as its spawner sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Written<'a> {
    /// `Class,argument/Property/value`.
    Xml(&'a str),
    /// An entry of a spawner among the decorations.
    Own(&'a str),
    Premium(&'a str),
    Json {
        name: &'a str,
        parameters: &'a str,
        properties: &'a str,
    },
}

pub(super) fn check(content: &Content, servers: &Servers, findings: &mut Findings) {
    let mut judged: FxHashMap<Written, Vec<Verdict>> = FxHashMap::default();
    for (rule, _, span) in all_spawners(content) {
        let Some(file) = servers.file_of(span) else {
            continue;
        };
        for entry in rule.entries() {
            if let Some(written) = Written::of(content, entry, file) {
                let verdicts = judged
                    .entry(written)
                    .or_insert_with(|| written.judge(file.server));
                findings.add(verdicts, entry.span);
            }
        }
    }
}

impl<'a> Written<'a> {
    fn of(content: &'a Content, entry: &'a SpawnEntry, file: DataFile) -> Option<Written<'a>> {
        let (Target::Named(name) | Target::Opaque(name)) = &entry.target else {
            return None;
        };
        let kept = |key| kept(&entry.properties, key);
        Some(match file.format {
            Format::XmlSpawner => Written::Xml(kept("spec").unwrap_or(name)),
            _ if matches!(entry.target, Target::Opaque(_)) => return None,
            Format::Premium => Written::Premium(name),
            _ if file.has_extension("json") => Written::Json {
                name,
                parameters: kept("parameters").unwrap_or_default(),
                properties: kept("properties").unwrap_or_default(),
            },
            _ => Written::Own(untrimmed(content, entry).unwrap_or(name)),
        })
    }

    fn judge(self, server: &Server) -> Vec<Verdict> {
        let naming = server.naming;
        match self {
            Written::Xml(text) => xml_entry::judge(server, text),
            Written::Own(text) => Order::of_line(server, text).judge(server, naming.spawner_access),
            Written::Premium(text) => {
                let mut renames = naming.premium_renames.iter();
                let renamed = renames.find(|(old, _)| old.eq_ignore_ascii_case(text));
                let text = renamed.map_or(text, |(_, new)| new);
                Order::of_line(server, text).judge(server, naming.premium_access)
            }
            Written::Json {
                name,
                parameters,
                properties,
            } => {
                let order = Order {
                    name,
                    arguments: match parameters {
                        "" => Vec::new(),
                        _ => parameters.trim().split(' ').collect(),
                    },
                    settings: command_words(properties),
                    needs_its_settings: true,
                };
                order.judge(server, Access::Developer)
            }
        }
    }
}

/// What follows `Spawn=` in a header. The server keeps a space after the `=`, and the reader does
/// not.
fn untrimmed<'a>(content: &'a Content, entry: &SpawnEntry) -> Option<&'a str> {
    let text = content.text_around(entry.span)?.as_str();
    let (name, value) = text.get(entry.span.range())?.split_once('=')?;
    (name.trim() == "Spawn").then_some(value)
}

pub fn spawns_nothing(server: &Server) -> String {
    format!("{} spawns nothing for this entry", server.engine)
}

pub fn spawning(outcome: &str) -> Usage<'_> {
    Usage {
        code: codes::SPAWN_NAME_UNKNOWN,
        outcome,
    }
}

/// What an entry asks a server's own spawner to make.
#[derive(Default)]
struct Order<'t> {
    name: &'t str,
    arguments: Vec<&'t str>,
    /// Names of properties and their values, in turn.
    settings: Vec<&'t str>,
    /// Whether nothing is made if a property cannot be set.
    needs_its_settings: bool,
}

impl<'t> Order<'t> {
    fn of_line(server: &Server, line: &'t str) -> Order<'t> {
        if !server.naming.entry_is_command {
            return Order {
                name: line,
                ..Order::default()
            };
        }
        let mut arguments: Vec<&str> = command_words(line).into_iter().skip(1).collect();
        // A `set` without a pair after it stays an argument.
        let set = arguments
            .iter()
            .position(|word| word.eq_ignore_ascii_case("set"))
            .filter(|&set| set + 2 < arguments.len());
        let settings = set.map(|set| arguments.drain(set..).skip(1).collect());
        Order {
            name: match line.split(char::is_whitespace).next() {
                Some(name) if !name.is_empty() => name,
                _ => line,
            },
            arguments,
            settings: settings.unwrap_or_default(),
            needs_its_settings: false,
        }
    }

    fn judge(&self, server: &Server, access: Access) -> Vec<Verdict> {
        let nothing = spawns_nothing(server);
        let (outcome, severity) = if self.needs_its_settings {
            (nothing.clone(), Severity::Error)
        } else {
            (
                format!("{} leaves it unset", server.engine),
                Severity::Warning,
            )
        };
        let call = Call {
            arguments: &self.arguments,
            access,
            makes: SPAWNABLE,
            outcome: &nothing,
        };
        server.judge(self.name, spawning(&nothing), |lineage| {
            let settings = self.settings.chunks_exact(2).map(|pair| Setting {
                name: pair[0],
                value: Some(pair[1]),
                access: Some(access),
                outcome: &outcome,
            });
            let unset = settings.filter_map(|setting| server.set(lineage, setting));
            let unmade = server.construct(lineage, call).into_iter();
            unmade
                .chain(unset.map(|verdict| verdict.with_severity(severity)))
                .collect()
        })
    }
}

/// The words of a command. Quotes hold a word with spaces together.
fn command_words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = line.trim();
    while !rest.is_empty() {
        let (text, end) = match rest.strip_prefix('"') {
            Some(quoted) => {
                let mut quotes = quoted.match_indices('"').map(|(at, _)| at);
                (quoted, quotes.find(|&at| !quoted[..at].ends_with('\\')))
            }
            None => (rest, rest.find(' ')),
        };
        words.push(&text[..end.unwrap_or(text.len())]);
        rest = end.map_or("", |end| text[end + 1..].trim_start_matches(' '));
    }
    words
}
