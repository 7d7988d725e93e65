//! Where a source stands in a server's tree.
//!
//! A source can be any part of a data folder, such as `Data/Decoration/Felucca`, whose files take
//! their facet and their set from folders outside it. But a whole shard can also lie in a folder
//! that happens to be called `decoration`. So the top of the layout is found once for each source,
//! and the folders above that top mean nothing. All names here are loose keys.

use std::path::Path;

use shardwright_content::{Text, loose_key};

use crate::source::ListedFile;

/// The one root that holds other roots.
const MOONGATE: &str = "moongatedata";
/// The folders at the top of a layout.
const ROOTS: [&str; 4] = ["data", "dfndata", MOONGATE, "templates"];
/// The folders that say what the files below them are, however the tree around them is called.
#[rustfmt::skip]
const BRANCHES: [&str; 7] = [
    "decoration", "decorations", "locations", "mondainslegacy", "scripts", "spawn", "spawns",
];
/// A lone root or branch that is further above a source than this is taken for a coincidence.
const FURTHEST: usize = 4;

/// The names that count of a source's `folder` and of those above it, outermost first.
pub(super) fn folders_around(folder: &Path, files: &[ListedFile]) -> Vec<Text> {
    let names = folder.ancestors().filter_map(Path::file_name);
    let mut upwards: Vec<Text> = names
        .map(|name| loose_key(&name.to_string_lossy()))
        .collect();
    let mut count = count_to_top(&upwards, files);
    if count > 0 && upwards.get(count).is_some_and(|above| above == MOONGATE) {
        count += 1;
    }
    upwards.truncate(count);
    upwards.reverse();
    upwards
}

/// How many of the folders `upwards` from a source, its own first, belong to its layout. The surest
/// sign is tried first.
fn count_to_top(upwards: &[Text], files: &[ListedFile]) -> usize {
    let Some(own) = upwards.first() else {
        return 0;
    };
    let has_subfolder = |is_wanted: &dyn Fn(&str) -> bool| {
        let mut subfolders = files.iter().filter_map(|file| folders_of(file).next());
        subfolders.any(|name| is_wanted(&name))
    };
    // The source is a root itself, and not a shard's folder that has a root's name.
    if own == MOONGATE
        || (is_root(own)
            && has_subfolder(&|name| belongs_in(own, name))
            && !has_subfolder(&is_root))
    {
        return 1;
    }
    // The source holds a whole shard.
    if files.iter().any(lies_in_a_layout) {
        return 0;
    }
    // The source is among a server's definitions or scripts, whose folders may have any name.
    if let Some(below_root) = upwards
        .windows(2)
        .position(|pair| pair[1] != "data" && belongs_in(&pair[1], &pair[0]))
    {
        return below_root + 2;
    }
    // The source is a small shard, or a data folder under another name.
    if has_subfolder(&|name| is_root(name) || is_branch(name)) {
        return usize::from(is_root(own) && !has_subfolder(&is_root));
    }
    let mut near = upwards.iter().take(FURTHEST);
    match near.position(|name| is_root(name) || is_branch(name)) {
        Some(branch) if upwards.get(branch + 1).is_some_and(|above| above == "data") => branch + 2,
        Some(top) => top + 1,
        // A folder of a facet's files, or of items, means something by its own name alone.
        None => 1,
    }
}

fn is_root(name: &str) -> bool {
    ROOTS.contains(&name)
}

fn is_branch(name: &str) -> bool {
    BRANCHES.contains(&name)
}

/// Whether a server has a folder of this name directly in that root. `data` and `templates` are
/// common words, and prove nothing without one.
fn belongs_in(root: &str, name: &str) -> bool {
    match root {
        "dfndata" | MOONGATE => true,
        "data" => matches!(
            name,
            "decoration" | "locations" | "mondainslegacy" | "monsters" | "regions" | "spawns"
        ),
        "templates" => matches!(
            name,
            "decorations"
                | "items"
                | "loot"
                | "loots"
                | "mobiles"
                | "npclists"
                | "shops"
                | "spawns"
                | "startup"
        ),
        _ => false,
    }
}

/// Whether a file's path within its source has a root, and then a folder that belongs in it.
fn lies_in_a_layout(file: &ListedFile) -> bool {
    let mut pairs = folders_of(file).zip(folders_of(file).skip(1));
    pairs.any(|(root, name)| belongs_in(&root, &name))
}

/// The folders between a source and its file, outermost first.
fn folders_of(file: &ListedFile) -> impl Iterator<Item = Text> {
    let mut names = file.relative.split('/');
    names.next_back();
    names.map(loose_key)
}
