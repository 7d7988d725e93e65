//! What the folders of a decoration file say: its facets and its set.

use shardwright_content::{
    Diagnostic, Era, FacetId, Facets, Records, Span, Text, codes, loose_key, nearest,
};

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
    /// The era from which ServUO places it with the rest of its world.
    since: Option<Era>,
}

#[rustfmt::skip]
const SET_FOLDERS: [SetFolder; 5] = [
    SetFolder { key: "ruinedmaginciafel", set: "ruins", facets: &[FacetId::FELUCCA], since: None },
    SetFolder { key: "ruinedmaginciatram", set: "ruins", facets: &[FacetId::TRAMMEL], since: None },
    SetFolder { key: "bountyboards", set: "bounty", facets: &[FacetId::FELUCCA], since: None },
    SetFolder { key: "wrong", set: "wrong", facets: &BRITANNIA, since: Some(Era::Sa) },
    SetFolder { key: "exodus", set: "exodus", facets: &[FacetId::ILSHENAR], since: None },
];

/// A folder or file that a script of the shard places on some facets.
#[derive(Clone, PartialEq)]
pub(crate) struct DecoratedPath {
    /// The loose keys of its names, from the server's root.
    pub keys: Vec<Text>,
    /// The names of the facets.
    pub facets: Vec<Text>,
}

impl DecoratedPath {
    /// Whether it is this file or its folder. The file's source may start below the server's root.
    fn covers(&self, file: &FoundFile) -> bool {
        let name = loose_key(&format!("{}{}", file.stem, file.extension));
        let folders = match self.keys.split_last() {
            Some((last, folders)) if *last == name => folders,
            _ => &self.keys,
        };
        file.folders.ends_with(folders)
    }
}

/// What the folder that a file is directly in stands for.
enum Folder {
    /// By its name, or because a script says so.
    Facets(Vec<FacetId>),
    Set(&'static SetFolder),
    Unknown,
}

impl Folder {
    fn of(file: &FoundFile, facets: &Facets, decorated: &[DecoratedPath]) -> Folder {
        let key = file.folder();
        if let Some(facet) = facets.find(key) {
            Folder::Facets(vec![facet.id])
        } else if key == "britannia" {
            Folder::Facets(BRITANNIA.to_vec())
        } else if let Some(set) = SET_FOLDERS.iter().find(|set| set.key == key) {
            Folder::Set(set)
        } else if let Some(ids) = by_scripts(file, facets, decorated) {
            Folder::Facets(ids)
        } else if let Some(facet) = facets.find(&file.stem).filter(|_| key == "decoration") {
            // Some shards have one file for each facet.
            Folder::Facets(vec![facet.id])
        } else {
            Folder::Unknown
        }
    }
}

fn by_scripts(
    file: &FoundFile,
    facets: &Facets,
    decorated: &[DecoratedPath],
) -> Option<Vec<FacetId>> {
    let paths = decorated.iter().filter(|path| path.covers(file));
    let names = paths.flat_map(|path| &path.facets);
    // A script's `Map.Felucca` is the first facet, whatever name that was registered under.
    let stock = Facets::default();
    let named = names.filter_map(|name| facets.find(name).or_else(|| stock.find(name)));
    let mut ids: Vec<FacetId> = named.map(|facet| facet.id).collect();
    ids.sort_unstable();
    ids.dedup();
    (!ids.is_empty()).then_some(ids)
}

/// The facets that a decoration file's folder stands for.
pub(crate) fn facets_of(file: &FoundFile, facets: &Facets) -> Parsed<Vec<FacetId>> {
    facets_with_scripts(file, facets, &[])
}

/// As [`facets_of`], on a server whose scripts may say where any folder is placed.
pub(crate) fn facets_with_scripts(
    file: &FoundFile,
    facets: &Facets,
    decorated: &[DecoratedPath],
) -> Parsed<Vec<FacetId>> {
    match Folder::of(file, facets, decorated) {
        Folder::Facets(ids) => Ok(ids),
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
    Diagnostic::new(codes::UNKNOWN_FOLDER, Span::file(file.id), message)
        .with_suggestion(file.folder(), near)
}

/// Whether a decoration file's set is on. An optional set is on without being named if the source
/// is its folder, or lies in it.
pub(crate) fn is_set_wanted(file: &FoundFile, context: &Context, records: &mut Records) -> bool {
    let depth_in_source = file.folders_in_source().len();
    let (set, is_on_by_default) = match Folder::of(file, context.facets, context.decorated) {
        Folder::Set(folder) => {
            let eras = context.options.era.zip(folder.since);
            let has_come = eras.is_some_and(|(era, since)| era >= since);
            (folder.set, has_come || depth_in_source == 0)
        }
        Folder::Unknown => (BASE, true),
        Folder::Facets(_) => {
            let above = file
                .folders
                .iter()
                .nth_back(1)
                .map_or("", |key| key.as_str());
            let is_nested = file
                .folders_below("decoration")
                .is_some_and(|below| below.len() > 1);
            match expansion_set(above) {
                Some((set, since)) => {
                    let has_come = context.options.era.is_none_or(|era| era >= since);
                    (set, has_come || depth_in_source <= 1)
                }
                None if is_nested && context.facets.find(above).is_none() => {
                    (above, depth_in_source <= 1)
                }
                None => (BASE, true),
            }
        }
    };
    context.wants_file(file.id, set, is_on_by_default, records)
}

/// The set of an expansion's folder of facet folders, and the era from which servers place it.
fn expansion_set(key: &str) -> Option<(&'static str, Era)> {
    match key {
        "mondainslegacy" => Some(("ml", Era::Ml)),
        "stygianabyss" => Some(("sa", Era::Sa)),
        "timeoflegends" => Some(("tol", Era::Tol)),
        _ => None,
    }
}
