//! The sets that the names of a file's folders put it in.

use shardwright_content::{Facets, Records, Text, snake_case};

use super::Piece;
use crate::file::FoundFile;

const EXAMPLES: &str = "examples";
const BACKUPS: &str = "backups";

/// The folders of decorations that are not optional towns.
const DECORATION_FOLDERS: [&str; 3] = ["decoration", "decorations", "mondainslegacy"];

/// What a file is an alternative for.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Spawners,
    Decorations,
    Other,
}

impl Sort {
    const ALL: [Sort; 3] = [Sort::Spawners, Sort::Decorations, Sort::Other];

    fn of(records: &Records) -> Sort {
        if !records.spawners.is_empty() {
            Sort::Spawners
        } else if !records.decorations.is_empty() {
            Sort::Decorations
        } else {
            Sort::Other
        }
    }
}

pub(super) fn find_sets(pieces: &mut [Piece], facets: &Facets, has_scripts: bool) {
    // A file that is off already needs no second set.
    for piece in pieces
        .iter_mut()
        .filter(|piece| piece.records.sets_off.is_empty())
    {
        piece.set = by_folder(piece.file, has_scripts).map(Text::new_static);
        if piece.set.is_none() && Sort::of(piece.records) == Sort::Decorations {
            piece.set = optional_town(piece.file, facets);
        }
    }
    // A shard that has no other files of a sort keeps its real ones in such a folder.
    for sort in Sort::ALL {
        let has_others = pieces.iter().any(|piece| {
            piece.set.is_none() && (sort == Sort::Other || Sort::of(piece.records) == sort)
        });
        for piece in pieces.iter_mut() {
            if !has_others && Sort::of(piece.records) == sort {
                piece.set = None;
            }
        }
    }
}

/// The folders between a file's source and it, as they are written.
fn written_folders(file: &FoundFile) -> impl Iterator<Item = &str> {
    file.relative.rsplit('/').skip(1)
}

fn by_folder(file: &FoundFile, has_scripts: bool) -> Option<&'static str> {
    // Scripts come in packages, with data to try them out. That holds for a source that is the
    // scripts' folder, and not for one further down, which was named for its data.
    let depth = file.folders_in_source().len();
    let mut from_the_source = file.folders.iter().rev().take(depth + 1);
    if has_scripts && from_the_source.any(|folder| folder == "scripts") {
        return Some(EXAMPLES);
    }
    written_folders(file).find_map(|folder| {
        let words = snake_case(folder);
        let mut words = words.split(|character: char| !character.is_alphabetic());
        words.find_map(|word| match word {
            "backup" | "backups" | "bak" => Some(BACKUPS),
            "example" | "examples" | "samples" => Some(EXAMPLES),
            _ => None,
        })
    })
}

/// The `NAME` of decorations in `NAME/FACET`, outside the folder that the server decorates from.
fn optional_town(file: &FoundFile, facets: &Facets) -> Option<Text> {
    let is_in_facet = facets.find(file.folder()).is_some() || file.folder() == "britannia";
    let is_usual = DECORATION_FOLDERS.iter().any(|key| file.is_under(key));
    let name = written_folders(file)
        .nth(1)
        .filter(|_| file.is_under("data"))?;
    (is_in_facet && !is_usual && !name.eq_ignore_ascii_case("data")).then(|| name.into())
}
