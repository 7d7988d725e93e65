//! The files that a target writes, and their names.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use shardwright_content::{Content, Span};

use super::Losses;

/// What a target produces.
#[derive(Default)]
pub(crate) struct Output {
    /// By path within the folder, with `/` between folders.
    pub files: BTreeMap<String, Vec<u8>>,
    pub losses: Losses,
    pub cautions: Losses,
}

impl Output {
    /// Adds what another thread wrote.
    pub fn append(&mut self, more: Output) {
        self.files.extend(more.files);
        self.losses.append(more.losses);
        self.cautions.append(more.cautions);
    }

    pub fn file(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }
}

/// A user's text as one name that every file system takes.
pub(crate) fn file_name(text: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_' | '\'');
    let name: String = text
        .chars()
        .take(48)
        .map(|c| if is_safe(c) { c } else { '_' })
        .collect();
    let (name, lower) = (name.trim(), name.trim().to_ascii_lowercase());
    let is_port =
        lower.len() == 4 && matches!(lower.trim_end_matches(char::is_numeric), "com" | "lpt");
    let is_reserved = is_port || matches!(lower.as_str(), "" | "con" | "prn" | "aux" | "nul");
    if is_reserved {
        format!("{name}_")
    } else {
        name.to_owned()
    }
}

/// Sorts records into files, each at `folder/name`, where the name is that of the file that the record came from.
/// Paths that differ only in case are one file, as they are on Windows.
pub(crate) fn by_source_file<'f, T>(
    content: &Content,
    records: impl IntoIterator<Item = T>,
    locate: impl Fn(&T) -> (&'f str, Span),
) -> Vec<(String, Vec<T>)> {
    by_source_file_named(content, records, locate, file_name)
}

/// The same, for a server that asks more of a name than [`file_name`] does.
pub(crate) fn by_source_file_named<'f, T>(
    content: &Content,
    records: impl IntoIterator<Item = T>,
    locate: impl Fn(&T) -> (&'f str, Span),
    name: fn(&str) -> String,
) -> Vec<(String, Vec<T>)> {
    let mut files: Vec<(String, Vec<T>)> = Vec::new();
    let (mut by_source, mut by_path) = (FxHashMap::default(), FxHashMap::default());
    for record in records {
        let (folder, span) = locate(&record);
        let index = *by_source.entry((folder, span.file)).or_insert_with(|| {
            let stem = content
                .file(span.file)
                .and_then(|file| file.path.file_stem())
                .unwrap_or_default();
            let path = format!("{folder}/{}", name(&stem.to_string_lossy()));
            *by_path.entry(path.to_lowercase()).or_insert_with(|| {
                files.push((path, Vec::new()));
                files.len() - 1
            })
        });
        files[index].1.push(record);
    }
    files
}

/// The name of the file for one of Moongate's loot tables. No id can lead it out of the folder.
pub fn loot_file_name(id: &str) -> String {
    let characters = id.chars().take(200);
    let name: String = characters
        .map(|character| match character {
            'a'..='z' | '0'..='9' => character,
            _ => '_',
        })
        .collect();
    // Only short names can be those of Windows's devices.
    let name = if name.len() <= 4 {
        file_name(&name)
    } else {
        name
    };
    name + ".toml"
}
