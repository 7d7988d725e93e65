//! The calls and assignments by which C# scripts set their server up.

use std::sync::Arc;

use memchr::memmem;
use shardwright_content::{Diagnostic, Era, Facet, FacetId, Records, Text, codes, loose_key};
use shardwright_csharp::{Constant, Effect, EffectKind, Script};

use super::era_files::expansion_named;
use super::{Authority, FileSetup};
use crate::dialects::decoration_folders::DecoratedPath;
use crate::file::FoundFile;

const REGISTER_MAP: &str = "RegisterMap";
/// The start of the names of the methods that place a folder or a file of decorations.
const GENERATE: &str = "Generate";
const SWITCHES: [&str; 3] = ["AOS", "SE", "ML"];
/// The map on which the servers keep what is in no world.
const INTERNAL: i64 = 127;

/// What a script says; none if it says nothing.
pub(super) fn read(file: &FoundFile) -> Option<FileSetup> {
    if is_no_part_of_the_server(file) {
        return None;
    }
    // The reader of scripts reports a file that cannot be read.
    let text = file.source_text(&mut Records::default())?;
    if !may_set_up(text.as_str()) {
        return None;
    }
    let mut setup = FileSetup::default();
    let mut switched = None;
    for effect in Script::new(file.id, Arc::clone(text)).effects_of_methods(may_set_up) {
        match &effect.kind {
            EffectKind::Call(name, arguments) if name == REGISTER_MAP => {
                register_map(arguments, &effect, &mut setup);
            }
            EffectKind::Call(name, arguments) if name.starts_with(GENERATE) => {
                setup.decorated.extend(decorated_path(arguments));
            }
            // The server calls every `Configure` as it starts. Any other method may never run.
            EffectKind::Assign(Constant::Member(owner, name), value)
                if owner == "Core" && effect.method == "Configure" =>
            {
                if name == "Expansion" {
                    setup.era = era_of(value);
                } else {
                    switched = switched.max(era_of_switch(name, value));
                }
            }
            _ => {}
        }
    }
    setup.era = setup.era.or(switched.map(|era| (era, Authority::Switch)));
    Some(setup)
}

/// RunUO 1 has no era, but `Core.AOS` and its like. With all of them off it plays the era before.
fn era_of_switch(name: &str, value: &Constant) -> Option<Era> {
    match value {
        Constant::Flag(true) if SWITCHES.contains(&name) => expansion_named(name),
        Constant::Flag(false) if name == SWITCHES[0] => Some(Era::Lbr),
        _ => None,
    }
}

/// Tests set an era and maps of their own.
fn is_no_part_of_the_server(file: &FoundFile) -> bool {
    let mut folders = file.folders_in_source().iter();
    folders.any(|folder| folder == "bin" || folder == "obj" || folder.ends_with("tests"))
}

/// A quick test, as it is made of every script. It passes all code that sets anything up.
fn may_set_up(code: &str) -> bool {
    let after_each = |word: &'static str| {
        memmem::find_iter(code.as_bytes(), word).map(move |start| &code[start + word.len()..])
    };
    let is_assigned = |rest: &str| {
        let rest = rest.trim_start();
        rest.starts_with('=') && !rest.starts_with("==")
    };
    let sets_era = |rest: &str| {
        let mut names = SWITCHES.iter().chain(&["Expansion"]);
        names.any(|name| rest.strip_prefix(name).is_some_and(is_assigned))
    };
    let is_called_with_text = |rest: &str| {
        const LONGEST_ENDING: usize = 32;
        let ending = rest.bytes().take(LONGEST_ENDING);
        let ending = ending.take_while(u8::is_ascii_alphabetic).count();
        let arguments = rest[ending..].trim_start().strip_prefix('(');
        arguments.is_some_and(|arguments| arguments.trim_start().starts_with(['"', '@']))
    };
    after_each(REGISTER_MAP).next().is_some()
        || after_each("Core.").any(sets_era)
        || after_each(GENERATE).any(is_called_with_text)
}

fn era_of(value: &Constant) -> Option<(Era, Authority)> {
    match value {
        Constant::Member(owner, name) if owner == "Expansion" => {
            Some((expansion_named(name)?, Authority::Script))
        }
        Constant::CallWith(default) => Some((era_of(default)?.0, Authority::Default)),
        _ => None,
    }
}

fn register_map(arguments: &[Constant], effect: &Effect, setup: &mut FileSetup) {
    // Other methods have this name too, and take a map that exists.
    let [index, _, file_index, width, height, _, name, ..] = arguments else {
        return;
    };
    if *index == Constant::Integer(INTERNAL) {
        return;
    }
    let facet = || {
        Some(Facet {
            id: FacetId(number(index)?),
            name: text(name).filter(|name| !name.is_empty())?.clone(),
            width: number(width).filter(|&tiles| tiles > 0)?,
            height: number(height).filter(|&tiles| tiles > 0)?,
            file_index: number(file_index)?,
        })
    };
    match facet() {
        Some(facet) => setup.facets.push(facet),
        None => {
            let message = "this file does not tell the number, size and name of this facet";
            let diagnostic = Diagnostic::new(codes::UNREAD_FACET, effect.span, message);
            // A loop makes the same call again and again.
            if setup.diagnostics.last() != Some(&diagnostic) {
                setup.diagnostics.push(diagnostic);
            }
        }
    }
}

/// A call such as `Generate("Data/Decoration/Isles", Map.Tokuno)`. A file's name may follow the
/// folder, and a label may come before it.
fn decorated_path(arguments: &[Constant]) -> Option<DecoratedPath> {
    let is_separator = |character| character == '/' || character == '\\';
    let texts = arguments.iter().filter_map(text);
    let names = texts
        .skip_while(|text| !text.contains(is_separator))
        .flat_map(|text| text.split(is_separator));
    let mut keys: Vec<Text> = names.map(loose_key).collect();
    keys.retain(|key| !key.is_empty());
    let facets = arguments.iter().filter_map(|argument| match argument {
        Constant::Member(owner, name) if owner == "Map" => Some(name.clone()),
        _ => None,
    });
    let facets: Vec<Text> = facets.collect();
    (!keys.is_empty() && !facets.is_empty()).then_some(DecoratedPath { keys, facets })
}

fn number<T: TryFrom<i64>>(constant: &Constant) -> Option<T> {
    match constant {
        Constant::Integer(number) => T::try_from(*number).ok(),
        _ => None,
    }
}

fn text(constant: &Constant) -> Option<&Text> {
    match constant {
        Constant::Text(text) => Some(text),
        _ => None,
    }
}
