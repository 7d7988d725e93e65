//! What each file of the layout holds.

use shardwright_content::{Asset, Kind, Records, Text};

use super::extension;
use crate::file::FoundFile;
use crate::reader::{Claim, Evidence};
use crate::slips::is_one_slip;

/// The loose key of the layout's root folder.
const ROOT: &str = "moongatedata";

/// The folders of `data/` and `templates/` whose files are read.
const CONTENT_FOLDERS: [&str; 9] = [
    "decoration",
    "doors",
    "locations",
    "signs",
    "spawns",
    "teleporters",
    "items",
    "mobiles",
    "loot",
];

/// The kinds of file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holds {
    /// Templates and loot tables. Those without a `type` are of the kind that their folder gives.
    Definitions(Option<Kind>),
    Decorations,
    Signs,
    Doors,
    Extension,
    /// Something that is carried as it is.
    Asset,
}

pub(super) fn classify(file: &FoundFile) -> Option<Claim<Holds>> {
    let claim = match file.extension.as_str() {
        "json" if is_extension(file) => Some(Claim::new(Holds::Extension, Evidence::Mark)),
        "json" => Claim::weigh(by_path(file), by_content(file)),
        _ => None,
    };
    claim.or_else(|| is_carried(file).then(|| Claim::new(Holds::Asset, Evidence::Surroundings)))
}

/// A file whose mark is misspelt is one too, so that reading it reports the slip.
fn is_extension(file: &FoundFile) -> bool {
    file.json_outline()
        .has_number_under(|key| is_one_slip(key, extension::KEY))
}

fn by_path(file: &FoundFile) -> Option<Holds> {
    let is_script = folders_in_layout(file).is_some_and(|folders| folders[0] == "scripts");
    match (template_folder(file), file.folder()) {
        (Some("items"), _) => Some(Holds::Definitions(Some(Kind::Item))),
        (Some("mobiles"), _) => Some(Holds::Definitions(Some(Kind::Mobile))),
        (Some("loot"), _) => Some(Holds::Definitions(Some(Kind::Loot))),
        (Some("startup"), _) => Some(Holds::Asset),
        _ if is_script => Some(Holds::Asset),
        // These are in ModernUO's format.
        (_, "locations") => None,
        _ if file.is_under("spawns") => None,
        (_, "decorations") => Some(Holds::Decorations),
        _ if file.is_under("decoration") => Some(Holds::Decorations),
        (_, "signs") => Some(Holds::Signs),
        (_, "doors") => Some(Holds::Doors),
        _ => None,
    }
}

/// The folder of the layout's `templates/` that a file lies under.
fn template_folder(file: &FoundFile) -> Option<&str> {
    let is_in_layout = file.is_under("templates") || file.folders_below(ROOT).is_some();
    let folder = file.folders_below("templates")?.first()?;
    is_in_layout.then_some(folder)
}

fn by_content(file: &FoundFile) -> Option<Holds> {
    let outline = file.json_outline();
    let has = |key| outline.has(key);
    if has("id") && outline.has_template_type() {
        Some(Holds::Definitions(None))
    } else if has("map") && (has("doors") || has("areas") || has("frames") || has("exclusions")) {
        Some(Holds::Doors)
    } else if has("itemId") && has("location") && has("text") {
        Some(Holds::Signs)
    } else if has("locations") && (has("itemId") || has("type")) && !has("location") {
        Some(Holds::Decorations)
    } else {
        None
    }
}

/// The folders between the layout's root and a file, if there are any.
///
/// The root may have another name. Then only `templates/startup/` and Lua under `scripts/` are
/// known to belong to the layout.
fn folders_in_layout(file: &FoundFile) -> Option<&[Text]> {
    if let Some(folders @ [_, ..]) = file.folders_below(ROOT) {
        return Some(folders);
    }
    if let Some(folders @ [_, second, ..]) = folders_from(file, "templates")
        && second == "startup"
    {
        return Some(folders);
    }
    folders_from(file, "scripts").filter(|_| file.extension == "lua")
}

/// A file's folders from the one with a key on.
fn folders_from<'f>(file: &'f FoundFile, key: &str) -> Option<&'f [Text]> {
    let below = file.folders_below(key).filter(|_| file.is_under(key))?;
    Some(&file.folders[file.folders.len() - below.len() - 1..])
}

/// Whether a file is the server's own business. An unknown file in a folder of content is not, so
/// that it gets reported.
fn is_carried(file: &FoundFile) -> bool {
    let Some([top, below @ ..]) = folders_in_layout(file) else {
        return false;
    };
    let is_among_content = below
        .first()
        .is_some_and(|folder| CONTENT_FOLDERS.contains(&folder.as_str()));
    match top.as_str() {
        "scripts" => true,
        "data" | "templates" => !is_among_content,
        _ => false,
    }
}

/// A file as an asset, under its path in the layout.
pub(super) fn asset(file: &FoundFile, records: &mut Records) -> Option<Asset> {
    let folders = folders_in_layout(file)?;
    let text = file.source_text(records)?;
    // The top folder is spelt as the layout has it, and all below it as they are on disk.
    let from_the_end = file.path.iter().rev().take(folders.len());
    let mut names: Vec<_> = from_the_end.map(|name| name.to_string_lossy()).collect();
    names.push(folders[0].as_str().into());
    names.reverse();
    Some(Asset {
        path: names.join("/").into(),
        bytes: text.bytes().into(),
        file: file.id,
    })
}
