//! What the folders of a decoration file say: its facets and its set.

use shardwright_content::{Diagnostic, FacetId, Facets, Records, Span, Text, codes, nearest};

use crate::diagnostics::Parsed;
use crate::file::FoundFile;
use crate::reader::Context;

/// The facets of the folder `Britannia`.
pub(crate) const BRITANNIA: [FacetId; 2] = [FacetId::FELUCCA, FacetId::TRAMMEL];

/// Folders that are a set by themselves, all off by default.
const SETS: [(&str, &str, &[FacetId]); 5] = [
    ("ruinedmaginciafel", "ruins", &[FacetId::FELUCCA]),
    ("ruinedmaginciatram", "ruins", &[FacetId::TRAMMEL]),
    ("bountyboards", "bounty", &[FacetId::FELUCCA]),
    ("wrong", "wrong", &BRITANNIA),
    ("exodus", "exodus", &[FacetId::ILSHENAR]),
];

/// Folders of facet folders that are on by default.
const EXPANSIONS: [(&str, &str); 3] = [
    ("mondainslegacy", "ml"),
    ("stygianabyss", "sa"),
    ("timeoflegends", "tol"),
];

/// The facets that a decoration file's folder stands for.
pub(crate) fn facets_of(file: &FoundFile, facets: &Facets) -> Parsed<Vec<FacetId>> {
    let folder = file.folder();
    if let Some(facet) = facets.find(folder) {
        Ok(vec![facet.id])
    } else if folder == "britannia" {
        Ok(BRITANNIA.into())
    } else if let Some((.., ids)) = SETS.iter().find(|set| set.0 == folder) {
        Ok(ids.to_vec())
    } else {
        let name = file
            .path
            .parent()
            .and_then(|folder| folder.file_name())
            .unwrap_or_default()
            .to_string_lossy();
        let near = nearest(
            folder,
            facets
                .iter()
                .map(|facet| facet.name.as_str())
                .chain(["Britannia"]),
        );
        let message = format!("the folder `{name}` names no facet");
        Err(
            Diagnostic::new(codes::UNKNOWN_FOLDER, Span::file(file.id), message)
                .with_suggestion(near),
        )
    }
}

/// Whether a decoration file's set is on. One that the user pointed into is on without being named.
pub(crate) fn is_set_wanted(file: &FoundFile, context: &Context, records: &mut Records) -> bool {
    let above = file.folders.iter().rev().nth(1).map_or("", Text::as_str);
    let is_in_facet = file.folder() == "britannia" || context.facets.find(file.folder()).is_some();
    let is_nested = file.is_under("decoration")
        && file
            .folders_below("decoration")
            .is_some_and(|below| below.len() > 1);
    let depth = file.folders_in_source().len();
    let (name, by_default) = match EXPANSIONS.iter().find(|expansion| expansion.0 == above) {
        Some((_, name)) if is_in_facet => (*name, true),
        None if is_in_facet && is_nested => (above, depth < 2),
        _ => match SETS.iter().find(|set| set.0 == file.folder()) {
            Some((_, name, _)) if !is_in_facet => (*name, depth < 1),
            _ => ("base", true),
        },
    };
    context.wants_set(name, by_default, records)
}
