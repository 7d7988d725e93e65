//! One server with its scripts, and how it looks a class up by name.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use shardwright_content::classes::{Class, Classes, Declaration, last_name};
use shardwright_content::{
    Code, Content, Cure, Diagnostic, DoorKind, Engine, Format, Ground, Severity, Text, codes,
    same_key,
};
use shardwright_servers::{Loaders, Naming};

use super::lineage::Lineage;
use super::verdict::{Verdict, unplaced};
use crate::rules::Survey;
use crate::rules::suggestions::KnownNames;

pub struct Server<'a> {
    pub content: &'a Content,
    pub classes: &'a Classes,
    pub engine: Engine,
    pub naming: &'static Naming,
    /// Whether the sources have all its scripts, so that a class which they lack does not exist.
    pub is_whole: bool,
    /// Whether the user named it or its tree was recognised.
    is_certain: bool,
    survey: &'a Survey<'a>,
    suggestible: RefCell<FxHashMap<&'static str, KnownNames<'a>>>,
}

/// How a loader uses a name, for the messages about it.
#[derive(Clone, Copy)]
pub struct Usage<'t> {
    /// The code for a name that is no class.
    pub code: Code,
    /// What comes of a fault, as the end of a sentence after "so".
    pub outcome: &'t str,
}

impl<'a> Server<'a> {
    pub fn new(survey: &'a Survey<'a>, format: Format) -> Option<Server<'a>> {
        let content = survey.content;
        let judge = content.settings().judges.of(format)?;
        let naming = Loaders::of(judge.engine).naming?;
        let classes = content.classes();
        Some(Server {
            content,
            classes,
            engine: judge.engine,
            naming,
            is_whole: content.has_whole_server(),
            is_certain: judge.ground != Ground::Assumed,
            survey,
            suggestible: RefCell::default(),
        })
    }

    /// The classes that the server may take for a name, the likeliest first.
    pub fn find(&self, name: &str) -> Vec<Lineage<'a>> {
        let mut classes = self.classes.named(name);
        if self.naming.alias_is_name {
            classes.extend(self.classes.aliased(name));
        }
        classes.retain(|class| !class.heading().is_generic);
        if self.naming.prefers_marked && classes.iter().any(Class::is_marked) {
            classes.retain(Class::is_marked);
        }
        classes.sort_by_key(|class| !class.is_marked());
        let declared = classes.into_iter().map(|class| Lineage::of(self, class));
        declared.chain(self.stock_class(name)).collect()
    }

    /// A class that the server has, though no script among the sources declares it.
    fn stock_class(&self, name: &str) -> Option<Lineage<'a>> {
        let stock = self.naming.stock;
        let is_named = |own: &str| own.eq_ignore_ascii_case(name);
        if self.is_whole && !stock.of_core.iter().any(|own| is_named(own)) {
            return None;
        }
        let is_declared = |class: &Class| class.heading().outer.is_none();
        if self.classes.named(name).iter().any(is_declared) || self.is_known_to_lack(name) {
            return None;
        }
        if let Some((own, _)) = stock.bases.iter().find(|(own, _)| is_named(own)) {
            return Some(Lineage::of_stock(self, Text::new_static(own)));
        }
        let door = DoorKind::stock().find(|door| is_named(&door.name))?;
        Some(Lineage::of_stock_door(self, door.name))
    }

    /// Whether a name is a stock class of a related server, and not of this one.
    fn is_known_to_lack(&self, name: &str) -> bool {
        let table = shardwright_servers::Server::named(self.engine.name());
        let differences = table.and_then(|table| table.classes.as_ref());
        self.is_certain
            && differences.is_some_and(|known| known.lacks(name) || known.renaming(name).is_some())
    }

    /// Judges the class of a name. Which of several namesakes a server takes depends on the order
    /// of compiling, so one that passes is enough.
    pub fn judge(
        &self,
        name: &str,
        usage: Usage,
        judge: impl Fn(&Lineage<'a>) -> Vec<Verdict>,
    ) -> Vec<Verdict> {
        let mut first = None;
        for lineage in self.find(name) {
            let verdicts = judge(&lineage);
            if !verdicts.iter().any(Verdict::is_fault) {
                return verdicts;
            }
            first = first.or(Some(verdicts));
        }
        first.unwrap_or_else(|| self.unknown(name, usage).into_iter().collect())
    }

    /// What to say of a name that [`Server::find`] finds no class for.
    pub fn unknown(&self, name: &str, usage: Usage) -> Option<Verdict> {
        if !self.survey.names_are_classes || self.is_users_own(name) {
            return None;
        }
        let Usage { code, outcome } = usage;
        let about = |message| unplaced(code, message).with_cause(name.to_ascii_lowercase());
        if let Some(class) = self.classes.aliased(name).first() {
            let message = format!(
                "`{name}` is only a `[TypeAlias]`, which serves to load old saves, so {outcome}"
            );
            // The alias says which class has taken the place of the old one.
            let successor = Cure::Respell {
                within: None,
                written: name.into(),
                meant: class.name().clone(),
            };
            let is_only = self.classes.aliased(name).len() == 1;
            let fault = about(message).with_suggestion(name, Some(class.name()));
            return Some(Verdict::Fault(
                fault.with_remedy(successor.sure_if(is_only)),
            ));
        }
        let near = self.nearest(name, "");
        let is_respelt = near.as_ref().is_some_and(|near| same_key(near, name));
        if self.is_whole || is_respelt || !is_identifier(name) {
            let message = format!("no class is called `{name}`, so {outcome}");
            return Some(Verdict::Fault(with_cure(about(message), name, near)));
        }
        let message = if self.is_known_to_lack(name) {
            format!(
                "{} comes with no class `{name}`; unless the shard adds one, {outcome}",
                self.engine
            )
        } else if self.classes.is_empty() {
            return Some(Verdict::Unchecked(name.to_ascii_lowercase().into()));
        } else {
            format!(
                "the scripts among the sources have no class `{name}`; unless the server has one, {outcome}"
            )
        };
        let doubt = about(message).with_suggestion(name, near.as_deref());
        // One wrong header costs a whole file, so a likely slip there is not played down.
        Some(Verdict::Unsure(match near {
            Some(_) if code == codes::UNKNOWN_TYPE => doubt,
            _ => doubt.with_severity(Severity::Warning),
        }))
    }

    /// Whether the user has given a name a meaning without a script: by an alias in the settings,
    /// or by a template in another format.
    fn is_users_own(&self, name: &str) -> bool {
        let content = self.content;
        let Ok(template) = content.spawnable(name) else {
            return false;
        };
        let mut aliases = content.settings().aliases.keys();

        content.format_of(template.span) != Some(Format::CSharp)
            || aliases.any(|alias| same_key(alias, name))
    }

    /// The class that an unknown name is most likely meant to be, among those whose names have an
    /// ending. Without one, it is among those that a spawner or a header can make.
    pub fn nearest(&self, name: &str, ending: &'static str) -> Option<Text> {
        let is_candidate = |class: &&Declaration| {
            let mut constructors = class.constructors.iter();
            match ending {
                "" => constructors.any(|own| own.mark.is_some() || own.parameters.is_empty()),
                _ => class.name.ends_with(ending),
            }
        };
        let mut by_ending = self.suggestible.borrow_mut();
        let known = by_ending.entry(ending).or_insert_with(|| {
            let classes = self.classes.declarations().filter(is_candidate);
            let names = classes.map(|class| class.name.as_str());
            self.survey.suggestions.among(names)
        });
        known.nearest(last_name(name))
    }
}

fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|own| own.is_alphanumeric() || own == '_')
}

fn with_cure(diagnostic: Diagnostic, name: &str, near: Option<Text>) -> Diagnostic {
    if near.is_none() && !is_identifier(name) {
        return diagnostic
            .with_hint("write the name of the class alone, without spaces or namespace");
    }
    diagnostic.with_suggestion(name, near.as_deref())
}
