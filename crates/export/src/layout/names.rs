//! The names of files.

use rustc_hash::FxHashMap;
use shardwright_content::{Content, Span};

/// A user's text as one name that every file system takes.
pub(super) fn file_name(text: &str) -> String {
    const LONGEST: usize = 48;
    let characters = text.chars().take(LONGEST);
    let name: String = characters
        .map(|character| if is_safe(character) { character } else { '_' })
        .collect();
    let name = name.trim();
    if name.is_empty() || is_windows_device(name) {
        format!("{name}_")
    } else {
        name.to_owned()
    }
}

fn is_safe(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, ' ' | '-' | '_' | '\'')
}

fn is_windows_device(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_port =
        name.len() == 4 && matches!(name.trim_end_matches(char::is_numeric), "com" | "lpt");
    is_port || matches!(name.as_str(), "con" | "prn" | "aux" | "nul")
}

/// The name of the file for one of Moongate's loot tables. No id can lead it out of its folder.
pub fn loot_file_name(id: &str) -> String {
    const LONGEST: usize = 200;
    let mut name: String = (id.chars().take(LONGEST))
        .map(|character| match character {
            'a'..='z' | '0'..='9' => character,
            _ => '_',
        })
        .collect();
    if name.is_empty() || is_windows_device(&name) {
        name.push('_');
    }
    name + ".toml"
}

/// The records of one file.
pub(super) struct FileOf<T> {
    /// Without an extension.
    pub path: String,
    pub records: Vec<T>,
}

/// Sorts records into files that are named after those they came from.
///
/// `locate` gives a record's folder and its span. Paths that differ only in case are one file, as
/// they are on Windows.
pub(super) fn by_source_file<'f, T>(
    content: &Content,
    records: impl IntoIterator<Item = T>,
    locate: impl Fn(&T) -> (&'f str, Span),
) -> Vec<FileOf<T>> {
    by_source_file_named(content, records, locate, file_name)
}

/// The same, for a server that asks more of a name than [`file_name`] does.
pub(super) fn by_source_file_named<'f, T>(
    content: &Content,
    records: impl IntoIterator<Item = T>,
    locate: impl Fn(&T) -> (&'f str, Span),
    name: fn(&str) -> String,
) -> Vec<FileOf<T>> {
    let mut files: Vec<FileOf<T>> = Vec::new();
    let mut positions_by_source = FxHashMap::default();
    let mut positions_by_path = FxHashMap::default();
    for record in records {
        let (folder, span) = locate(&record);
        let position = *positions_by_source
            .entry((folder, span.file))
            .or_insert_with(|| {
                let stem = content
                    .file(span.file)
                    .and_then(|file| file.path.file_stem());
                let path = format!(
                    "{folder}/{}",
                    name(&stem.unwrap_or_default().to_string_lossy())
                );
                let position = *positions_by_path
                    .entry(path.to_lowercase())
                    .or_insert(files.len());
                if position == files.len() {
                    files.push(FileOf {
                        path,
                        records: Vec::new(),
                    });
                }
                position
            });
        files[position].records.push(record);
    }
    files
}
