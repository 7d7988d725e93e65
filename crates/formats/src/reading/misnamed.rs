//! Files that no format claims only because of a slip in their name.
//!
//! A name such as `town.cfg.off` is no slip: it is how owners switch a file off.

use super::registry::Verdict;
use crate::file::FoundFile;
use crate::reader::Evidence;
use crate::slips::slip_of;

/// `cs` is not here, as half of all short extensions are one slip from it.
pub(super) const EXTENSIONS: [&str; 9] = [
    "cfg", "csv", "dfn", "jsdata", "json", "map", "scp", "toml", "xml",
];
/// The files that are known by their whole name.
const STEMS: [&str; 4] = ["regions", "signs", "teleport", "teleporters"];

/// The name under which a format would read an unclaimed file, if its own is a slip for that.
pub(super) fn meant_name(file: &FoundFile) -> Option<String> {
    let name = corrected(&file.stem, &file.extension)?;
    let verdict = Verdict::on(&file.renamed(&name));
    (verdict.claim()?.evidence > Evidence::Surroundings).then_some(name)
}

fn corrected(stem: &str, extension: &str) -> Option<String> {
    // Notepad adds `.txt`, and Windows then hides it.
    if extension == "txt"
        && let Some((_, inner)) = stem.rsplit_once('.')
        && EXTENSIONS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(inner))
    {
        return Some(stem.to_owned());
    }
    if EXTENSIONS.contains(&extension) {
        return Some(format!("{}.{extension}", slip_of(stem, &STEMS)?));
    }
    Some(format!("{stem}.{}", slip_of(extension, &EXTENSIONS)?))
}
