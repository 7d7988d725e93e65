//! The settings of a source that is only a part of its server's tree, such as `Data` or `Scripts`.
//!
//! They lie outside it. They are looked for in one folder, the one that holds that part, and
//! only under the exact paths at which the server itself would open them.

use std::path::{Path, PathBuf};

use shardwright_content::{FileId, Format, SourceRoot, Text, loose_key};
use shardwright_text::Encoding;

use super::FileSetup;
use crate::Source;
use crate::file::FoundFile;
use crate::source::ListedFile;

const OF_CSHARP_SERVERS: &[&str] = &[
    "Config",
    "Configuration/expansion.json",
    "Configuration/modernuo.json",
    "Scripts/Misc/CurrentExpansion.cs",
];
const OF_UOX3: &[&str] = &["uox.ini"];

/// The settings files of the server that a source is a part of. `folder` is the source's own, and
/// `folders_around` lead down to it from the top of its layout.
pub(in crate::reading) fn settings_beside(
    (index, source): (usize, &Source),
    root: &SourceRoot,
    folder: &Path,
    folders_around: &[Text],
    encoding: &'static Encoding,
) -> Vec<(FoundFile, Box<FileSetup>)> {
    let Source::Path(spelt) = source else {
        return Vec::new();
    };
    let mut upwards = folder
        .ancestors()
        .skip(folders_around.len().saturating_sub(1));
    let (Some(part), Some(server)) = (upwards.next(), upwards.next()) else {
        return Vec::new();
    };
    let part = loose_key(&part.file_name().unwrap_or_default().to_string_lossy());
    let paths = match part.as_str() {
        "data" | "scripts" | "spawns" | "revampedspawns" => OF_CSHARP_SERVERS,
        "dfndata" | "js" | "dictionaries" => OF_UOX3,
        _ => &[],
    };
    let levels = root.path.components().count() - server.components().count();
    let spelt_server = spelt.ancestors().nth(levels);
    let spelt_server = spelt_server.filter(|spelling| is_spelling_of(spelling, server));

    let mut files = Vec::new();
    let found = paths.iter().filter_map(|path| find(server, path));
    for path in found.flat_map(files_at) {
        let listed = ListedFile::within(server, &path, spelt_server.unwrap_or(server));
        let file = FoundFile::new(FileId::default(), index, listed, &[], encoding);
        let format = (file.extension == "cs").then_some(Format::CSharp);
        if !path.starts_with(&root.path)
            && let Some(said) = FileSetup::of(&file, format)
        {
            let settings_alone = FileSetup {
                era: said.era,
                config: said.config,
                ..FileSetup::default()
            };
            files.push((file, Box::new(settings_alone)));
        }
    }
    files
}

fn is_spelling_of(spelling: &Path, folder: &Path) -> bool {
    dunce::canonicalize(Path::new(".").join(spelling)).is_ok_and(|path| path == folder)
}

/// A file itself, or those in a folder.
fn files_at(path: PathBuf) -> Vec<PathBuf> {
    let mut paths = match path.read_dir() {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => vec![path],
    };
    paths.retain(|path| path.is_file());
    paths.sort();
    paths
}

/// What is at a path below a folder, in any letter case.
fn find(folder: &Path, relative: &str) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for name in relative.split('/') {
        let entries = path.read_dir().ok()?.flatten();
        let matching = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
        path = matching.map(|entry| entry.path()).min()?;
    }
    Some(path)
}
