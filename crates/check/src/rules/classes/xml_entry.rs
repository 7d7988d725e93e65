//! An XmlSpawner entry: `#DIRECTIVE;*Class,argument/Property/value/ADD/<Class/Property/value>`.
//!
//! Only the class and its arguments decide whether anything is made. What follows is tried piece by
//! piece, and a piece that fails is passed over.

use shardwright_content::classes::{Access, Declaration};
use shardwright_content::{Severity, codes, nearest};
use shardwright_servers::KeywordList;

use super::constructors::{Call, SPAWNABLE};
use super::lineage::Lineage;
use super::properties::Setting;
use super::server::{Server, Usage};
use super::spawns::{spawning, spawns_nothing};
use super::values::UNKNOWABLE;
use super::verdict::{Verdict, fault, unplaced};
use super::xml_text::{
    lacks_options, options, split_added, split_at_slash, split_head, substitutions,
};

const UNSET: &str = "XmlSpawner leaves it unset";
const NOT_ADDED: &str = "XmlSpawner does not add it";
/// How deep `ADD`s within `ADD`s, and the dots of a property, are followed.
const DEEPEST: usize = 8;

pub fn judge(server: &Server, text: &str) -> Vec<Verdict> {
    let keywords = server.naming.keywords;
    let entries = substitutions(text, |word| is_keyword(server, &keywords.values, word));
    let judged = entries.iter().map(|entry| judge_substituted(server, entry));
    judged.flatten().collect()
}

fn is_keyword(server: &Server, list: &KeywordList, word: &str) -> bool {
    // Most words are classes, and this spares looking for the enum.
    if word.bytes().any(|byte| byte.is_ascii_lowercase()) {
        return false;
    }
    let declared = server.classes.named_exactly(list.declared_by);
    match declared
        .last()
        .and_then(|class| class.heading().enum_values.as_ref())
    {
        Some(values) => values.iter().any(|value| value == word),
        None => list.stock.contains(&word),
    }
}

fn judge_substituted(server: &Server, mut entry: &str) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    while let Some(directed) = entry.strip_prefix('#') {
        let (directive, rest) = directed.split_once(';').unwrap_or((directed, ""));
        verdicts.extend(unknown_directive(server, directive));
        entry = rest.trim();
    }
    let entry = entry.trim_start_matches('*');
    let (name, arguments) = split_head(split_at_slash(entry).0);
    let outcome = spawns_nothing(server);
    if name.is_empty() {
        let message = format!("the entry names no class, so {outcome}");
        verdicts.push(fault(codes::SPAWN_NAME_UNKNOWN, message));
    } else if !is_keyword(server, &server.naming.keywords.actions, name) {
        let making = Making {
            server,
            usage: spawning(&outcome),
            makes: SPAWNABLE,
            depth: 0,
        };
        verdicts.extend(making.judge(entry));
    } else if name == "SET" && arguments.first().is_some_and(|own| own.starts_with("0x")) {
        let message = "`SET` names its item by a serial, which holds only in the world that the \
                       spawner was saved from";
        let diagnostic = unplaced(codes::BAD_PROPERTY, message.to_owned());
        verdicts.push(Verdict::Fault(
            diagnostic.with_hint("give the item a name, and write `SET,name`"),
        ));
    }
    verdicts
}

fn unknown_directive(server: &Server, directive: &str) -> Option<Verdict> {
    let known = server.naming.keywords.directives;
    let name = directive.trim_end().split(',').next()?;
    if known.contains(&name) || name.contains(UNKNOWABLE) {
        return None;
    }
    let message = format!("`#{name}` is no directive, so XmlSpawner passes it over");
    let diagnostic = unplaced(codes::BAD_PROPERTY, message);
    let near = nearest(name, known.iter().copied());
    Some(Verdict::Fault(diagnostic.with_suggestion(name, near)))
}

fn is_serial(text: &str) -> bool {
    let digits = text.strip_prefix("0x").unwrap_or(text);
    text.contains(UNKNOWABLE) || u32::from_str_radix(digits, 16).is_ok()
}

/// The making of one object: the entry's own, or one that is added to it.
#[derive(Clone, Copy)]
struct Making<'s, 'a> {
    server: &'s Server<'a>,
    usage: Usage<'s>,
    makes: &'static [&'static str],
    /// How many `ADD`s it is within.
    depth: usize,
}

impl Making<'_, '_> {
    fn judge(self, entry: &str) -> Vec<Verdict> {
        let server = self.server;
        let (head, settings) = split_at_slash(entry);
        let (name, arguments) = split_head(head);
        if name.contains(UNKNOWABLE) || self.depth > DEEPEST {
            return Vec::new();
        }
        if is_keyword(server, &server.naming.keywords.makers, name) {
            return Vec::from_iter(self.misused_maker(name, &arguments));
        }
        let call = Call {
            arguments: &arguments,
            access: Access::Owner,
            makes: self.makes,
            outcome: self.usage.outcome,
        };
        // Only the class and its constructor are judged for each namesake, or each level of `ADD`
        // would multiply the work.
        let mut verdicts = server.judge(name, self.usage, |lineage| {
            Vec::from_iter(server.construct(lineage, call))
        });
        if let Some(settings) = settings
            && let Some(lineage) = server.find(name).first()
        {
            verdicts.extend(self.settings(lineage, settings));
        }
        verdicts
    }

    fn misused_maker(self, maker: &str, arguments: &[&str]) -> Option<Verdict> {
        let keywords = self.server.naming.keywords;
        let mut makers = keywords.maker_arguments.iter();
        let other_count = makers.find(|(own, needed)| *own == maker && *needed != arguments.len());
        let is_number = |argument: &str| {
            argument.contains(UNKNOWABLE) || argument.trim().parse::<i32>().is_ok()
        };
        let reason = if self.depth == 0 && keywords.makers_only_added.contains(&maker) {
            "works only after `ADD`".to_owned()
        } else if self.depth > 0 && keywords.makers_never_added.contains(&maker) {
            "does not work after `ADD`".to_owned()
        } else if let Some((_, needed)) = other_count {
            match needed {
                1 => "takes one argument".to_owned(),
                _ => format!("takes {needed} arguments"),
            }
        } else if keywords.makers_from_numbers.contains(&maker) {
            let misfit = arguments.iter().find(|argument| !is_number(argument))?;
            format!("is given `{misfit}`, but takes whole numbers in decimal")
        } else if maker == "ITEM" {
            let serial = arguments.first().filter(|serial| !is_serial(serial))?;
            format!("is given `{serial}`, but takes a serial in hexadecimal")
        } else if maker == "LOOT" {
            let method = arguments.first()?;
            self.lacks_loot_method(method)
                .then(|| format!("is given `{method}`, which is no method of the class `Loot`"))?
        } else {
            return None;
        };
        let message = format!("`{maker}` {reason}, so {}", self.usage.outcome);
        Some(fault(codes::NOT_CONSTRUCTIBLE, message))
    }

    /// Whether the scripts have the class `Loot`, and it surely has no such method.
    fn lacks_loot_method(self, method: &str) -> bool {
        let content = self.server.content;
        let classes = self.server.classes.named_exactly("Loot");
        let may_have_it = |part: &Declaration| {
            let script = content.text_around(part.span);
            script.is_none_or(|script| script.as_str().contains(&format!(" {method}(")))
        };
        !method.contains(UNKNOWABLE)
            && !classes.is_empty()
            && !classes.iter().any(|class| class.any_part(may_have_it))
    }

    /// Judges all that follows the class and its arguments.
    fn settings(self, lineage: &Lineage, text: &str) -> Vec<Verdict> {
        let server = self.server;
        let keywords = server.naming.keywords;
        let mut verdicts = Vec::new();
        let mut rest = Some(text);
        while let Some(text) = rest.filter(|text| !text.trim().is_empty()) {
            let (name, after_name) = split_at_slash(text);
            let after_name = after_name.unwrap_or_default();
            let keyword = name.trim().split(',').next().unwrap_or_default();
            if !is_keyword(server, &keywords.modifiers, keyword) {
                // After `@`, slashes belong to the value, up to a `§`.
                let (value, after) = match after_name.strip_prefix('@') {
                    Some(literal) => literal.split_once('§').unwrap_or((literal, "")),
                    None => {
                        let (value, after) = split_at_slash(after_name);
                        (value, after.unwrap_or_default())
                    }
                };
                verdicts.extend(self.set(lineage, name.trim(), value));
                rest = Some(after);
            } else if matches!(keyword, "ADD" | "EQUIP" | "ATTACH") {
                let (added, after) = split_added(after_name);
                verdicts.extend(self.add(lineage, keyword, added));
                rest = after;
            } else if keywords.modifiers_with_value.contains(&keyword) {
                rest = split_at_slash(after_name).1;
            } else {
                rest = Some(after_name);
            }
        }
        verdicts
    }

    fn add(self, owner: &Lineage, keyword: &str, added: &str) -> Vec<Verdict> {
        let usage = Usage {
            code: codes::BAD_PROPERTY,
            outcome: NOT_ADDED,
        };
        let verdicts = if keyword == "ATTACH" {
            let (name, _) = split_head(split_at_slash(added).0);
            if name.contains(UNKNOWABLE) {
                return Vec::new();
            }
            self.server.judge(name, usage, |_| Vec::new())
        } else if owner.is_none_of(&["Mobile", "Container"]) {
            let message = format!(
                "`{}` is no mobile or container, so `{keyword}` adds nothing to it",
                owner.name()
            );
            vec![fault(codes::BAD_PROPERTY, message)]
        } else {
            let making = Making {
                server: self.server,
                usage,
                makes: &["Item"],
                depth: self.depth + 1,
            };
            making.judge(added)
        };
        let lowered = |verdict: Verdict| verdict.with_severity(Severity::Warning);
        verdicts.into_iter().map(lowered).collect()
    }

    /// Sets a property to each value that it can be given.
    fn set(self, lineage: &Lineage, path: &str, value: &str) -> Option<Verdict> {
        let server = self.server;
        let keyword = value.trim().split([',', '[']).next().unwrap_or_default();
        if !is_keyword(server, &server.naming.keywords.values, keyword) || lacks_options(value) {
            return self.set_path(lineage, path, Some(value));
        }
        match options(value) {
            Some(options) => options
                .into_iter()
                .find_map(|option| self.set_path(lineage, path, Some(option))),
            None => self.set_path(lineage, path, None),
        }
    }

    /// Sets `Property`, or `Property.Inner.Innermost`.
    fn set_path(self, lineage: &Lineage, path: &str, value: Option<&str>) -> Option<Verdict> {
        let server = self.server;
        let (name, inner_path) = path.split_once('.').unzip();
        let name = name.unwrap_or(path);
        let is_special = ["ATTACHMENT", "SKILL", "STEALABLE"].contains(&name.split(',').next()?);
        if is_special || name.contains('[') || path.split('.').nth(DEEPEST).is_some() {
            return None;
        }
        if name.eq_ignore_ascii_case("AccessLevel") && lineage.is_one_of(&["Mobile"]) {
            let message = format!("`AccessLevel` is protected, so {UNSET}");
            return Some(fault(codes::BAD_PROPERTY, message));
        }
        let (Some(inner_path), Some(found)) = (inner_path, lineage.property(name)) else {
            // The table of stock classes lists only what can be set, and `Skills.Magery` only reads.
            if inner_path.is_some() && !lineage.undeclared.is_empty() {
                return None;
            }
            let setting = Setting {
                name,
                value,
                access: None,
                outcome: UNSET,
            };
            return server.set(lineage, setting);
        };
        let class = server
            .classes
            .seen_from(found.declared_in, &found.property.type_name)?;
        let may_be_subclass = class.any_part(|part| part.is_abstract);
        let inner = Lineage::of(server, class);
        // What the property holds may be of a subclass, which has more properties.
        if may_be_subclass || inner.is_one_of(SPAWNABLE) {
            return None;
        }
        self.set_path(&inner, inner_path, value)
    }
}
