//! Where a source stands in a server's tree.
//!
//! A source can be any part of a data folder, such as `Data/Decoration/Felucca`, whose files take
//! their facet and their set from folders outside it. But a whole shard can also lie in a folder
//! that happens to be called `decoration`. So the root of the layout is found once for each source,
//! and the folders above that root mean nothing.

use std::path::Path;

use shardwright_content::{Text, loose_key};

use crate::source::ListedFile;

/// The folders at the top of a layout, by loose key.
const ROOTS: [&str; 4] = ["data", "dfndata", "moongatedata", "templates"];
/// The folders that say what the files below them are, however the tree around them is called.
const BRANCHES: [&str; 7] = [
    "decoration",
    "decorations",
    "locations",
    "mondainslegacy",
    "scripts",
    "spawn",
    "spawns",
];
/// No layout has its files deeper than this below one of those folders.
const DEEPEST: usize = 4;

/// The names that count of a source's `folder` and of those above it, outermost first.
pub(super) fn folders_around(folder: &Path, files: &[ListedFile]) -> Vec<Text> {
    let names = folder.ancestors().filter_map(Path::file_name);
    let mut upwards: Vec<Text> = names
        .map(|name| loose_key(&name.to_string_lossy()))
        .collect();
    let is_root = |name: &Text| ROOTS.contains(&name.as_str());
    let is_branch = |name: &Text| BRANCHES.contains(&name.as_str());

    // `dfndata/items` may have a folder of any name. `data` is too common a name to prove as much.
    let is_in_root = upwards
        .get(1)
        .is_some_and(|parent| is_root(parent) && parent != "data");
    let nearest = if holds_a_layout(files) && !is_in_root {
        upwards.first().filter(|own| is_root(own)).map(|_| 0)
    } else {
        let mut near = upwards.iter().take(DEEPEST);
        // A folder of facet files, or of items, means something by its own name alone.
        near.position(|name| is_root(name) || is_branch(name))
            .or(Some(0))
    };
    let count = nearest.map_or(0, |nearest| {
        let roots_above = upwards
            .iter()
            .skip(nearest + 1)
            .take_while(|name| is_root(name));
        nearest + 1 + roots_above.count()
    });
    upwards.truncate(count);
    upwards.reverse();
    upwards
}

/// Whether the top of a layout lies within a source.
fn holds_a_layout(files: &[ListedFile]) -> bool {
    files.iter().any(|file| {
        let mut folders = file.relative.split('/').map(loose_key);
        folders.next_back();
        folders.enumerate().any(|(depth, name)| {
            ROOTS.contains(&name.as_str()) || (depth == 0 && BRANCHES.contains(&name.as_str()))
        })
    })
}
