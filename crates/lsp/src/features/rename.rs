//! Giving something another name in all data files. Whatever would leave a shard broken is refused.

use std::path::Path;

use lsp_types::{PrepareRenameResponse, RenameParams, TextDocumentPositionParams, WorkspaceEdit};
use rayon::prelude::*;
use shardwright_content::{
    Content, Damage, Definition, Format, Span, TextEdit, loose_key, same_key,
};
use shardwright_formats::Sort;

use super::edits::Edits;
use super::names::{self, InFile, Named, Occurrence};
use crate::SETTINGS_FILE;
use crate::view::View;

const LONGEST_NAME: usize = 200;

pub(crate) fn prepare(
    view: &View,
    place: &TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>, String> {
    let Some(cursor) = view.cursor(place) else {
        return Ok(None);
    };
    let Some(occurrence) = names::at_cursor(view, &cursor) else {
        return Ok(None);
    };
    check_can_be_renamed(view.content(), &occurrence)?;
    Ok(Some(PrepareRenameResponse::Range(
        cursor.positions.range(occurrence.range),
    )))
}

pub(crate) fn rename(view: &View, params: &RenameParams) -> Result<Option<WorkspaceEdit>, String> {
    let cursor = view.cursor(&params.text_document_position);
    let occurrence = cursor.and_then(|cursor| names::at_cursor(view, &cursor));
    let occurrence = occurrence.ok_or("There is no name here to rename.")?;
    let named = &occurrence.named;
    let new_name = params.new_name.trim();
    check_can_be_renamed(view.content(), &occurrence)?;
    check_spelling(named, new_name)?;
    check_is_free(view, named, new_name)?;
    let found = names::everywhere(view, named);
    check_is_complete(view, named, &found)?;

    let mut edits = Edits::new(view);
    for in_file in &found {
        let ranges = in_file
            .occurrences
            .iter()
            .map(|occurrence| occurrence.range.clone());
        let replacements: Vec<_> = ranges
            .map(|range| TextEdit::replace(range, new_name))
            .collect();
        edits.add(in_file.path, &in_file.file, &replacements)?;
    }
    Ok(Some(edits.finish()))
}

fn check_can_be_renamed(content: &Content, occurrence: &Occurrence) -> Result<(), String> {
    let class = match occurrence.named {
        Named::Definition(definition) if names::is_in_csharp(content, definition) => {
            definition.key()
        }
        Named::Class(class) => &class.name,
        Named::Definition(definition) => {
            return check_definition(content, definition, occurrence.sort);
        }
        Named::Script(_) => return Err("A script has the name of its file; rename that.".into()),
        Named::Location(_) => {
            return Err("Locations share names, so change this one by hand.".into());
        }
        Named::Region(_) | Named::Symbol(_) | Named::Unknown(..) => return Ok(()),
    };
    Err(format!(
        "`{class}` is defined in C#, which shardwright never rewrites. Rename it there first; \
         renaming the old name here then brings all data files along."
    ))
}

fn check_definition(content: &Content, definition: Definition, sort: Sort) -> Result<(), String> {
    let key = definition.key();
    if matches!(sort, Sort::Numbered(_))
        || content.format_of(definition.span()) == Some(Format::Origin)
    {
        return Err(format!(
            "This {} is known by its number, and has no name to change.",
            definition.kind().noun()
        ));
    }
    for (alias, template) in &content.settings().aliases {
        let meant = content.find(template, &[definition.kind()]);
        if meant.is_ok_and(|meant| meant.key() == key) {
            return Err(format!(
                "The alias `{alias}` in {SETTINGS_FILE} stands for `{key}`; take it out first."
            ));
        }
    }
    Ok(())
}

/// A name goes into any format as it is, so it has nothing that one of them would have to escape.
fn check_spelling(named: &Named, name: &str) -> Result<(), String> {
    if matches!(named, Named::Symbol(_)) && !name.is_ascii() {
        return Err("A symbol has only the letters A to Z, digits and `_`.".into());
    }
    let (others, described) = match named {
        Named::Region(_) => ("_-. ", "`_`, `-`, `.` and spaces"),
        _ => ("_", "`_`"),
    };
    let is_plain = name
        .chars()
        .all(|own| own.is_alphanumeric() || others.contains(own));
    if !is_plain || !name.starts_with(char::is_alphabetic) || name.len() > LONGEST_NAME {
        return Err(format!(
            "A name starts with a letter, and has at most {LONGEST_NAME} letters, digits and {described}."
        ));
    }
    Ok(())
}

/// An unknown name may well be changed to a known one.
fn check_is_free(view: &View, named: &Named, name: &str) -> Result<(), String> {
    let content = view.content();
    let rival = match named {
        Named::Definition(definition) => {
            // A spawner's bare name can be either, so the two must not take each other's.
            let kind = [definition.kind()];
            let kinds = if names::SPAWNABLE.contains(&kind[0]) {
                names::SPAWNABLE
            } else {
                &kind
            };
            let mut namesakes = kinds
                .iter()
                .filter_map(|kind| content.find(name, &[*kind]).ok());
            let is_other = |other: &Definition| Named::Definition(*other) != *named;
            namesakes.find(is_other).map(|other| other.kind().noun())
        }
        Named::Region(key) if *key != loose_key(name) => {
            let mut names = content
                .regions
                .iter()
                .filter_map(|region| region.name.as_ref());
            names.any(|own| same_key(own, name)).then_some("region")
        }
        Named::Symbol(key) if !key.eq_ignore_ascii_case(name) => {
            let other = Named::Symbol(name.to_ascii_lowercase().into());
            (!names::everywhere(view, &other).is_empty()).then_some("symbol or word")
        }
        _ => None,
    };
    match rival {
        Some(noun) => Err(format!("Another {noun} is called `{name}` already.")),
        None => Ok(()),
    }
}

/// Fails unless the data files' occurrences are all that has to change.
fn check_is_complete(view: &View, named: &Named, found: &[InFile]) -> Result<(), String> {
    let content = view.content();
    let needed_by = |place: String| {
        format!("The name is also used in C#, at {place}, which shardwright never rewrites.")
    };
    if let Some(script) = found.iter().find(|in_file| in_file.is_csharp) {
        let line = script
            .file
            .positions
            .source
            .line_at(script.occurrences[0].range.start);
        return Err(needed_by(format!(
            "{}:{line}",
            view.root.shown(script.path)
        )));
    }
    let mut occurrences = found.iter().flat_map(|in_file| &in_file.occurrences);
    let is_defined = occurrences.any(|occurrence| occurrence.is_definition);
    match named {
        Named::Definition(_) | Named::Symbol(_) if !is_defined => {
            Err("The name is not defined in a file that can be changed.".into())
        }
        Named::Unknown(..) if hides_definitions(content) => {
            Err("A file cannot be read, and may be what defines this name; mend that first.".into())
        }
        Named::Definition(definition) => {
            // The readers have the last word on what is a use.
            let mut uses = content.uses_of(*definition).into_iter();
            match uses.find(|used| is_missed(content, used.span, *definition, found)) {
                Some(missed) if content.format_of(missed.span) == Some(Format::CSharp) => {
                    Err(needed_by(place_of(view, missed.span)))
                }
                Some(missed) => Err(format!(
                    "The name is used at {} in a way that only a person can change.",
                    place_of(view, missed.span)
                )),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

fn hides_definitions(content: &Content) -> bool {
    let mut unreadable = content
        .diagnostics
        .iter()
        .filter(|found| found.code.damage == Damage::Whole);
    unreadable.any(|found| content.format_of(found.span).is_some())
}

/// Whether a use has the definition's name in it, and none of the occurrences. One without the name
/// goes by a tag.
fn is_missed(content: &Content, used: Span, definition: Definition, found: &[InFile]) -> bool {
    let (Some(file), Some(text)) = (content.file(used.file), content.text_around(used)) else {
        return false;
    };
    let in_file = found.iter().find(|in_file| in_file.path == file.path);
    let occurrences = in_file.map_or(&[][..], |in_file| &in_file.occurrences);
    let next = occurrences.partition_point(|occurrence| occurrence.range.end <= used.range().start);
    let is_covered = occurrences
        .get(next)
        .is_some_and(|next| next.range.start < used.range().end);
    !is_covered
        && has_word(
            text.as_str().get(used.range()).unwrap_or_default(),
            definition.key(),
        )
}

fn place_of(view: &View, span: Span) -> String {
    let path = view
        .content()
        .file(span.file)
        .map_or(Path::new(""), |file| &file.path);
    format!("{}:{}", view.root.shown(path), view.content().line_of(span))
}

fn has_word(text: &str, word: &str) -> bool {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let text = text.to_lowercase();
    let word = word.to_lowercase();
    text.match_indices(&word).any(|(start, _)| {
        !text[..start].ends_with(is_in_word) && !text[start + word.len()..].starts_with(is_in_word)
    })
}

/// What to tell of a rename that is made: the scripts and other files in which names cannot be told
/// from other words, and that have the old one.
pub(crate) fn warning(view: &View, params: &RenameParams) -> Option<String> {
    const EXTENSIONS: [&str; 4] = ["cs", "dfn", "js", "lua"];
    const LISTED: usize = 5;
    let cursor = view.cursor(&params.text_document_position)?;
    let occurrence = names::at_cursor(view, &cursor)?;
    let old_name = &cursor.positions.text()[occurrence.range];
    let has_extension = |path: &Path, wanted: &str| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
    };
    let data_files = view.snapshot.data_files.iter();
    let unread =
        data_files.filter(|file| file.grammar.is_none() || has_extension(&file.path, "lua"));
    let mut paths: Vec<&Path> = unread.map(|file| file.path.as_path()).collect();
    // Scripts look regions up by their names.
    if matches!(occurrence.named, Named::Region(_)) {
        let scripts = view
            .content()
            .files()
            .iter()
            .filter(|file| file.format == Some(Format::CSharp));
        paths.extend(scripts.map(|file| file.path.as_path()));
    }
    paths.retain(|path| {
        EXTENSIONS
            .iter()
            .any(|extension| has_extension(path, extension))
    });
    let has_name = |path: &&Path| {
        // In a script, a name is a text.
        let word = if has_extension(path, "dfn") {
            old_name.to_owned()
        } else {
            format!("\"{old_name}\"")
        };
        names::read_text(path)
            .is_some_and(|text| has_word(&text.as_str().replace('\'', "\""), &word))
    };
    let paths: Vec<&Path> = paths.into_par_iter().filter(has_name).collect();
    let shown: Vec<String> = paths
        .iter()
        .take(LISTED)
        .map(|path| view.root.shown(path))
        .collect();
    let more = match paths.len().checked_sub(LISTED + 1) {
        Some(beyond) => format!(" and {} more", beyond + 1),
        None => String::new(),
    };
    (!paths.is_empty()).then(|| {
        format!(
            "`{old_name}` also stands in {}{more}, and is not changed there.",
            shown.join(", ")
        )
    })
}
