//! The C# scripts of RunUO, ServUO and ModernUO.

pub(crate) mod grammar;
pub mod print;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use shardwright_content::{Action, Era, Format, Records, Value};
use shardwright_csharp::{Catalog, Script, Settings};

use crate::file::{FoundFile, check_decoded};
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader, by_source};

#[derive(Default)]
pub(crate) struct CSharp {
    catalog: Catalog,
}

pub(crate) enum ParsedScript {
    Script(Arc<Script>),
    /// Why the file cannot be read.
    Unreadable(Box<Records>),
    PassedOver,
}

impl Reader for CSharp {
    const FORMAT: Format = Format::CSharp;
    const LOOKS_FOR: &str = "C# scripts of RunUO, ServUO or ModernUO (*.cs)";

    type Kind = ();
    type Parsed = ParsedScript;

    fn classify(file: &FoundFile) -> Option<Claim<()>> {
        (file.extension == "cs").then(|| Claim::new((), Evidence::Path))
    }

    fn parse(file: &ClaimedFile<()>, _: &Context) -> ParsedScript {
        if is_passed_over(file) {
            return ParsedScript::PassedOver;
        }
        let mut records = Records::default();
        match file.source_text(&mut records) {
            // It declares no content, and its text is only searched for the command's name.
            Some(_) if print::is_of_command(&file.relative) => ParsedScript::PassedOver,
            Some(text) => ParsedScript::Script(Arc::new(Script::new(file.id, Arc::clone(text)))),
            None => ParsedScript::Unreadable(Box::new(records)),
        }
    }

    fn link(&mut self, files: &[ParsedFile<(), ParsedScript>], context: &Context) -> Vec<Linked> {
        let sources: Vec<_> = by_source(files).map(scripts_among).collect();
        let settings = Settings {
            era: context.options.era.unwrap_or(Era::Ej),
            config: context.config.clone(),
        };
        let mut linked = Vec::new();
        for (mut records, files) in self
            .catalog
            .update(&sources, settings)
            .into_iter()
            .zip(by_source(files))
        {
            for file in files {
                if let ParsedScript::Unreadable(why) = &*file.parsed {
                    records.append(Records::clone(why));
                }
            }
            records.append(undecoded_texts(&records));
            linked.push(Linked::new(files[0].file.source, records));
        }
        linked
    }
}

/// Whether a file is the compiler's output or belongs to a test project.
fn is_passed_over(file: &FoundFile) -> bool {
    let mut folders = file
        .relative
        .rsplit('/')
        .skip(1)
        .map(str::to_ascii_lowercase);
    folders.any(|folder| folder == "bin" || folder == "obj" || folder.ends_with(".tests"))
}

fn scripts_among(files: &[ParsedFile<(), ParsedScript>]) -> Vec<Arc<Script>> {
    let scripts = files.iter().filter_map(|file| match &*file.parsed {
        ParsedScript::Script(script) => Some(Arc::clone(script)),
        _ => None,
    });
    scripts.collect()
}

/// Reports the texts of templates in which bytes could not be decoded.
fn undecoded_texts(read: &Records) -> Records {
    let mut records = Records::default();
    // A base's line is in the template of each of its subclasses.
    let mut seen = FxHashSet::default();
    for template in &read.templates {
        template.for_each_statement(&mut |statement| {
            if let Action::Set(_, value) = &statement.action
                && is_garbled(value)
                && seen.insert(statement.span)
            {
                for text in value.alternatives().iter().filter_map(Value::as_text) {
                    check_decoded(text, statement.span, &mut records);
                }
            }
        });
    }
    records
}

/// A quick test, as it is made of every statement after each edit.
fn is_garbled(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.contains(char::REPLACEMENT_CHARACTER),
        Value::Choice(options) => options.iter().any(|option| is_garbled(&option.value)),
        _ => false,
    }
}
