//! The folders that keep ModernUO's spawners apart by era.

use shardwright_content::Era;

use crate::file::FoundFile;
use crate::reader::Context;

/// How many folders above a spawner file its era's folder is, and whether that is the one after Mondain's Legacy.
pub(super) fn era_folder(file: &FoundFile) -> Option<(usize, bool)> {
    let near = file
        .folders
        .iter()
        .rev()
        .take(file.folders_in_source().len().max(2));
    let mut below_spawns = near.take_while(|folder| *folder != "spawns").enumerate();
    below_spawns
        .find(|(_, folder)| *folder == "uoml" || *folder == "postuoml")
        .map(|(up, folder)| (up, folder != "uoml"))
}

/// Whether a spawner file is of the era. Without an era, one that the user pointed into is.
pub(super) fn is_era_wanted(file: &FoundFile, context: &Context) -> bool {
    era_folder(file).is_none_or(|(up, is_after_ml)| match context.options.era {
        Some(era) => is_after_ml == (era > Era::Ml),
        None => is_after_ml || up >= file.folders_in_source().len(),
    })
}
