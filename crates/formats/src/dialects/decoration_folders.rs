//! What the folders of a decoration file say: its facets and its set.

use shardwright_content::{Diagnostic, FacetId, Facets, Records, Span, codes, nearest};

use crate::diagnostics::Parsed;
use crate::file::FoundFile;
use crate::reader::Context;

/// The facets of the folder `Britannia`.
pub(crate) const BRITANNIA: [FacetId; 2] = [FacetId::FELUCCA, FacetId::TRAMMEL];

/// The set of the folders that every shard loads.
const BASE: &str = "base";

/// A folder that is named after what it holds, and that a server loads with a command of its own.
struct SetFolder {
    /// Its loose key.
    key: &'static str,
    set: &'static str,
    facets: &'static [FacetId],
}

#[rustfmt::skip]
const SET_FOLDERS: [SetFolder; 5] = [
    SetFolder { key: "ruinedmaginciafel", set: "ruins", facets: &[FacetId::FELUCCA] },
    SetFolder { key: "ruinedmaginciatram", set: "ruins", facets: &[FacetId::TRAMMEL] },
    SetFolder { key: "bountyboards", set: "bounty", facets: &[FacetId::FELUCCA] },
    SetFolder { key: "wrong", set: "wrong", facets: &BRITANNIA },
    SetFolder { key: "exodus", set: "exodus", facets: &[FacetId::ILSHENAR] },
];

/// What the folder that a file is directly in stands for.
enum Folder {
    Facet(FacetId),
    Britannia,
    Set(&'static SetFolder),
    Unknown,
}

impl Folder {
    fn of(file: &FoundFile, facets: &Facets) -> Folder {
        let key = file.folder();
        if let Some(facet) = facets.find(key) {
            Folder::Facet(facet.id)
        } else if key == "britannia" {
            Folder::Britannia
        } else if let Some(set) = SET_FOLDERS.iter().find(|set| set.key == key) {
            Folder::Set(set)
        } else {
            Folder::Unknown
        }
    }
}

/// The facets that a decoration file's folder stands for.
pub(crate) fn facets_of(file: &FoundFile, facets: &Facets) -> Parsed<Vec<FacetId>> {
    match Folder::of(file, facets) {
        Folder::Facet(id) => Ok(vec![id]),
        Folder::Britannia => Ok(BRITANNIA.to_vec()),
        Folder::Set(set) => Ok(set.facets.to_vec()),
        Folder::Unknown => Err(unknown_folder(file, facets)),
    }
}

fn unknown_folder(file: &FoundFile, facets: &Facets) -> Diagnostic {
    let name = file.path.parent().and_then(|folder| folder.file_name());
    let message = format!(
        "the folder `{}` names no facet",
        name.unwrap_or_default().display()
    );
    let known = facets.iter().map(|facet| facet.name.as_str());
    let near = nearest(file.folder(), known.chain(["Britannia"]));
    Diagnostic::new(codes::UNKNOWN_FOLDER, Span::file(file.id), message).with_suggestion(near)
}

/// Whether a decoration file's set is on. An optional set is on without being named if the source
/// is its folder, or lies in it.
pub(crate) fn is_set_wanted(file: &FoundFile, context: &Context, records: &mut Records) -> bool {
    let depth_in_source = file.folders_in_source().len();
    let (set, is_on_by_default) = match Folder::of(file, context.facets) {
        Folder::Set(folder) => (folder.set, depth_in_source == 0),
        Folder::Unknown => (BASE, true),
        Folder::Facet(_) | Folder::Britannia => {
            let above = file
                .folders
                .iter()
                .nth_back(1)
                .map_or("", |key| key.as_str());
            let is_nested = file
                .folders_below("decoration")
                .is_some_and(|below| below.len() > 1);
            match expansion_set(above) {
                Some(set) => (set, true),
                None if is_nested => (above, depth_in_source <= 1),
                None => (BASE, true),
            }
        }
    };
    context.wants_set(set, is_on_by_default, records)
}

/// The set of an expansion's folder of facet folders.
fn expansion_set(key: &str) -> Option<&'static str> {
    match key {
        "mondainslegacy" => Some("ml"),
        "stygianabyss" => Some("sa"),
        "timeoflegends" => Some("tol"),
        _ => None,
    }
}
