//! What a name stands for, and everywhere that it is written.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::classes::Declaration;
use shardwright_content::{
    Asset, Content, Definition, Format, Kind, SourceText, Text, limits, loose_key,
};
use shardwright_formats::{Grammar, ReadOptions, Role, Sort, Takes, Token};
use shardwright_text::read_up_to;

use crate::view::{Cursor, EditorFile, View};

/// What a name stands for. Two spellings of one thing give equal ones.
#[derive(Clone)]
pub(super) enum Named<'c> {
    Definition(Definition<'c>),
    /// A C# class that is no template.
    Class(&'c Declaration),
    Script(&'c Asset),
    /// All the regions with this loose key, on any facet.
    Region(Text),
    /// The same for locations.
    Location(Text),
    /// One of Origin's symbols, in lower case.
    Symbol(Text),
    /// A loose key that nothing of these kinds has.
    Unknown(&'static [Kind], Text),
}

impl PartialEq for Named<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Named::Definition(one), Named::Definition(other)) => {
                one.kind() == other.kind() && one.key() == other.key()
            }
            (Named::Class(one), Named::Class(other)) => one.span == other.span,
            (Named::Script(one), Named::Script(other)) => one.file == other.file,
            (Named::Region(one), Named::Region(other))
            | (Named::Location(one), Named::Location(other))
            | (Named::Symbol(one), Named::Symbol(other)) => one == other,
            (Named::Unknown(kinds, one), Named::Unknown(other_kinds, other)) => {
                one == other && kinds.iter().any(|kind| other_kinds.contains(kind))
            }
            _ => false,
        }
    }
}

/// A name as it is written.
#[derive(Clone)]
pub(super) struct Occurrence<'c> {
    pub range: Range<usize>,
    pub named: Named<'c>,
    pub sort: Sort,
    pub is_definition: bool,
}

pub(super) const SPAWNABLE: &[Kind] = &[Kind::Mobile, Kind::Item];

fn look_up<'c>(content: &'c Content, sort: Sort, word: &str) -> Option<Named<'c>> {
    let class = || {
        let classes = content.classes().named(word);
        classes.first().map(|class| Named::Class(class.heading()))
    };
    let defined = |kinds: &[Kind], key: &str| {
        let found = kinds
            .iter()
            .find_map(|kind| content.find(key, &[*kind]).ok());
        found.map(Named::Definition)
    };
    let unknown = |kinds| Some(Named::Unknown(kinds, loose_key(word)));
    match sort {
        _ if word.is_empty() => None,
        Sort::Definition(kinds) => defined(kinds, word).or_else(|| unknown(kinds)),
        Sort::Numbered(numbering) => defined(numbering.kinds, &(numbering.key_of)(word)?),
        Sort::Spawnable => match content.spawnable(word) {
            Ok(template) => Some(Named::Definition(Definition::Template(template))),
            Err(_) => class().or_else(|| unknown(SPAWNABLE)),
        },
        Sort::Type => defined(&[Kind::Item], word)
            .or_else(class)
            .or_else(|| unknown(&[Kind::Item])),
        Sort::Class(_) => {
            let class = content.classes().named_exactly(word).first()?.heading();
            let template = content.find(word, Kind::TEMPLATES).ok();
            let own = template
                .filter(|template| is_in_csharp(content, *template) && template.key() == word);
            Some(own.map_or(Named::Class(class), Named::Definition))
        }
        Sort::Region => Some(Named::Region(loose_key(word))),
        Sort::Location => Some(Named::Location(loose_key(word))),
        Sort::Script(folder) => content.script(folder, word).map(Named::Script),
        Sort::Symbol => {
            let is_symbol = word.starts_with(|first: char| first.is_alphabetic() || first == '_');
            is_symbol.then(|| Named::Symbol(word.to_ascii_lowercase().into()))
        }
        Sort::Facet => None,
    }
}

pub(super) fn is_in_csharp(content: &Content, definition: Definition) -> bool {
    content.format_of(definition.span()) == Some(Format::CSharp)
}

/// The name that a token is, if it is one.
pub(super) fn occurrence<'c>(
    content: &'c Content,
    text: &str,
    token: &Token,
) -> Option<Occurrence<'c>> {
    let Role::Value(takes) = token.role else {
        return None;
    };
    let options = match takes {
        Takes::AnyOf(options) => options,
        _ => std::slice::from_ref(takes),
    };
    options.iter().find_map(|option| {
        let (Takes::Use(sort) | Takes::Definition(sort)) = *option else {
            return None;
        };
        Some(Occurrence {
            range: token.range.clone(),
            named: look_up(content, sort, &text[token.range.clone()])?,
            sort,
            is_definition: matches!(option, Takes::Definition(_)),
        })
    })
}

pub(super) fn at_cursor<'v>(view: &'v View, cursor: &Cursor) -> Option<Occurrence<'v>> {
    let text = cursor.positions.text();
    let token = cursor.document.grammar?.token_at(text, cursor.offset)?;
    occurrence(view.content(), text, &token)
}

/// Where one file has a name.
pub(super) struct InFile<'v> {
    pub path: &'v Path,
    pub file: EditorFile,
    pub is_csharp: bool,
    pub occurrences: Vec<Occurrence<'v>>,
}

/// A file to search.
struct Searched<'v> {
    path: &'v Path,
    grammar: Grammar,
    is_csharp: bool,
    /// None for a file that is not read, as its set is off.
    text: Option<Arc<SourceText>>,
}

/// Every place at which something is named, in load order but for the C#, which is last. Files and
/// blocks that are not in force count too, since they would break when they are.
pub(super) fn everywhere<'v>(view: &'v View, named: &Named<'v>) -> Vec<InFile<'v>> {
    let content = view.content();
    let mut found = Vec::new();
    let searched = files_to_search(view, named)
        .into_par_iter()
        .filter_map(|file| {
            let source = file
                .text
                .clone()
                .or_else(|| read_text(file.path).map(Arc::new))?;
            let text = source.as_str();
            let mut occurrences = Vec::new();
            file.grammar.visit(text, 0..text.len(), |token| {
                occurrences.extend(
                    occurrence(content, text, &token).filter(|found| found.named == *named),
                );
            });
            (!occurrences.is_empty()).then_some((file, source, occurrences))
        });
    for (file, source, occurrences) in searched.collect::<Vec<_>>() {
        found.push(InFile {
            path: file.path,
            file: view.editor_file_at(file.path, source),
            is_csharp: file.is_csharp,
            occurrences,
        });
    }
    found
}

fn files_to_search<'v>(view: &'v View, named: &Named) -> Vec<Searched<'v>> {
    let content = view.content();
    let texts: FxHashMap<&Path, _> = content
        .files()
        .iter()
        .map(|file| (file.path.as_path(), &file.text))
        .collect();
    let mut files = Vec::new();
    for file in &view.snapshot.data_files {
        // What the content does not list is a copy, or is excluded.
        if let Some(grammar) = file.grammar
            && let Some(&read) = texts.get(file.path.as_path())
        {
            let open = view
                .document_at(&file.path)
                .map(|open| open.positions().source.clone());
            files.push(Searched {
                path: &file.path,
                grammar,
                is_csharp: false,
                text: open.or_else(|| read.clone()),
            });
        }
    }
    // Two sources can hold the same file.
    let mut seen = FxHashSet::default();
    files.retain(|file| seen.insert(file.path));

    let spelling = match named {
        Named::Definition(definition) => definition.key(),
        Named::Class(class) => &class.name,
        _ => return files,
    };
    let scripts = content.files().par_iter().filter(|file| {
        let has_name = |text: &Arc<SourceText>| text.as_str().contains(spelling.as_str());
        file.format == Some(Format::CSharp) && file.text.as_ref().is_some_and(has_name)
    });
    files.par_extend(scripts.map(|file| Searched {
        path: &file.path,
        grammar: Grammar::CSHARP,
        is_csharp: true,
        text: file.text.clone(),
    }));
    files
}

/// The text of a file that no format has read.
pub(super) fn read_text(path: &Path) -> Option<SourceText> {
    let length = path.metadata().ok().filter(|file| file.is_file())?.len();
    let bytes = read_up_to(path, limits::FILE_BYTES, length).ok()?;
    Some(SourceText::new(bytes, ReadOptions::default().encoding))
}
