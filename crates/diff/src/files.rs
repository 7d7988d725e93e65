//! The files whose edits show in no difference.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, FileId, SourceFile, Text};

use crate::Difference;

/// The files at one path in both contents whose lines differ, and in which no difference lies.
pub(crate) fn silent(old: &Content, new: &Content, differences: &[Difference]) -> Vec<Text> {
    let mut old_files: FxHashSet<FileId> = FxHashSet::default();
    let mut new_files: FxHashSet<FileId> = FxHashSet::default();
    for difference in differences {
        old_files.extend(difference.old.iter().map(|site| site.span.file));
        new_files.extend(difference.new.iter().map(|site| site.span.file));
        for field in &difference.fields {
            old_files.extend(field.old.iter().map(|reading| reading.span.file));
            new_files.extend(field.new.iter().map(|reading| reading.span.file));
        }
    }
    let path = |file: &SourceFile| (file.source, file.relative.clone());
    let earlier: FxHashMap<_, _> = old.files().iter().map(|file| (path(file), file)).collect();
    let silent = new.files().par_iter().filter(|file| {
        earlier.get(&path(file)).is_some_and(|before| {
            !new_files.contains(&file.id) && !old_files.contains(&before.id) && differ(before, file)
        })
    });
    silent.map(|file| file.shown.clone()).collect()
}

fn differ(old: &SourceFile, new: &SourceFile) -> bool {
    let (Some(old), Some(new)) = (&old.text, &new.text) else {
        return false;
    };
    old.as_str() != new.as_str() && old.as_str().lines().ne(new.as_str().lines())
}
