//! No format imports another: what several share lives under `dialects/` or `syntax/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The Rust files under a folder of `src`, each with its text.
fn rust_files(folder: &str) -> Vec<(PathBuf, String)> {
    let walk = WalkDir::new(source_folder().join(folder)).into_iter();
    walk.map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// The folders that have a reader.
fn formats() -> BTreeSet<String> {
    let folders = fs::read_dir(source_folder()).unwrap();
    folders
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| {
            let files = rust_files(name);
            files
                .iter()
                .any(|(_, text)| text.contains("impl Reader for"))
        })
        .collect()
}

/// Whether a text has a path from the crate's root into a module, alone or in a group.
fn imports(text: &str, module: &str) -> bool {
    let paths = text.split("crate::").chain(text.split("super::super::"));
    paths.into_iter().any(|path| {
        let end = match path.strip_prefix('{') {
            Some(_) => path.find(';'),
            None => path.find(|character| !is_in_name(character)),
        };
        let mut names = path[..end.unwrap_or(path.len())].split(|character| !is_in_name(character));
        names.any(|name| name == module)
    })
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[test]
fn an_import_is_seen_in_each_spelling() {
    assert!(imports("use crate::runuo::signs;", "runuo"));
    assert!(imports("use crate::{Source, runuo};", "runuo"));
    assert!(imports("let hue = super::super::runuo::hue();", "runuo"));
    assert!(!imports("use crate::file; // as runuo does", "runuo"));
}

#[test]
fn no_format_and_nothing_shared_imports_a_format() {
    let formats = formats();
    assert!(formats.contains("runuo"), "{formats:?}");
    let folders = formats.iter().map(String::as_str);
    let mut offences = Vec::new();
    for folder in folders.chain(["dialects", "syntax"]) {
        for (path, text) in rust_files(folder) {
            for other in formats.iter().filter(|other| *other != folder) {
                if imports(&text, other) {
                    offences.push(format!("{} imports {other}", path.display()));
                }
            }
        }
    }
    assert!(offences.is_empty(), "{offences:#?}");
}
