//! Reading whole sources: which format takes which file, and merging what they give.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use encoding_rs::Encoding;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shardwright_content::{
    Content, ContentSettings, Diagnostic, Era, Facets, FileId, Records, SourceFile, SourceRoot,
    Span, codes, same_key,
};

use crate::file::{FoundFile, unreadable};
use crate::{FORMATS, OpenError, Source};

/// What to read of the sources, and how.
#[derive(Debug, Clone)]
pub struct ReadOptions {
    /// The era. Without one, each format has its own default.
    pub era: Option<Era>,
    /// Sets to read that are off by default.
    pub sets_on: BTreeSet<String>,
    /// Sets not to read that are on by default.
    pub sets_off: BTreeSet<String>,
    /// The encoding of files without a byte-order mark.
    pub encoding: &'static Encoding,
    /// Names that spawners and decorations use, each with the template that it stands for.
    pub aliases: BTreeMap<String, String>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        let (sets_on, sets_off, aliases) = Default::default();
        ReadOptions {
            era: None,
            sets_on,
            sets_off,
            encoding: encoding_rs::UTF_8,
            aliases,
        }
    }
}

/// One family of files.
pub(crate) struct Format {
    /// What it recognises, for a user whose source has nothing recognisable.
    pub looks_for: &'static str,
    /// Whether a file is its own. It may claim a file that it knows to hold no content, and not read it.
    pub claims: fn(&FoundFile) -> bool,
    /// Defines facets, before any format reads anything.
    pub facets: Option<fn(&[&FoundFile], &mut Facets) -> Records>,
    /// Reads the files that it claimed in one source, which are in load order. There is at least one.
    pub read: fn(&[&FoundFile], &Reading) -> Records,
}

/// What a format reads against.
pub(crate) struct Reading<'a> {
    pub options: &'a ReadOptions,
    pub facets: &'a Facets,
    /// What any format claimed in any source, for formats whose files build on each other's.
    pub all_files: Vec<&'a FoundFile>,
}

impl Reading<'_> {
    /// Whether to read an optional set. Either way the set is noted, so that users can be told of it.
    pub fn wants_set(&self, name: &str, by_default: bool, records: &mut Records) -> bool {
        let lists = |names: &BTreeSet<String>| names.iter().any(|listed| same_key(listed, name));
        let wanted = lists(&self.options.sets_on) || (by_default && !lists(&self.options.sets_off));
        if wanted {
            &mut records.sets_on
        } else {
            &mut records.sets_off
        }
        .push(name.into());
        wanted
    }
}

/// Reads the text of each file in parallel, and merges what `read` makes of them in load order.
pub(crate) fn read_each(
    files: &[&FoundFile],
    read: impl Fn(&FoundFile, &str, &mut Records) + Sync,
) -> Records {
    let read_one = |file: &&FoundFile| {
        let mut records = Records::default();
        if let Some(text) = file.text(&mut records) {
            read(file, &text, &mut records);
        }
        records
    };
    files
        .par_iter()
        .map(read_one)
        .collect::<Vec<_>>()
        .into_iter()
        .collect()
}

/// What each format recognises.
pub fn looked_for() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().map(|format| format.looks_for)
}

/// Reads sources into one content, the later overriding the earlier. Only a source that cannot be opened is an
/// error; every other fault is among the content's diagnostics. A file that two sources hold is read once.
pub fn read(sources: &[Source], options: &ReadOptions) -> Result<Content, OpenError> {
    let mut settings = ContentSettings {
        era: options.era,
        aliases: options.aliases.clone(),
        ..Default::default()
    };
    let mut records = Records::default();
    let mut claimed: Vec<(&Format, Vec<FoundFile>)> = Vec::new();
    for source in sources {
        settings.sources.push(source.root()?);
        claimed.extend(FORMATS.iter().zip(claim_files(
            source,
            options,
            &mut settings,
            &mut records,
        )?));
    }
    let claimed: Vec<(&Format, Vec<&FoundFile>)> = claimed
        .iter()
        .filter(|(_, files)| !files.is_empty())
        .map(|(format, files)| (*format, files.iter().collect()))
        .collect();
    for (format, files) in &claimed {
        if let Some(define) = format.facets {
            records.append(define(files, &mut settings.facets));
        }
    }
    let all_files = claimed
        .iter()
        .flat_map(|(_, files)| files)
        .copied()
        .collect();
    let reading = Reading {
        options,
        facets: &settings.facets,
        all_files,
    };
    let parts: Vec<Records> = claimed
        .par_iter()
        .map(|(format, files)| (format.read)(files, &reading))
        .collect();
    parts.into_iter().for_each(|part| records.append(part));
    Ok(Content::new(records, settings))
}

/// Sorts the files of the newest of `settings.sources` by format, and names those that look like content and are not.
fn claim_files(
    source: &Source,
    options: &ReadOptions,
    settings: &mut ContentSettings,
    records: &mut Records,
) -> Result<Vec<Vec<FoundFile>>, OpenError> {
    let (index, earlier) = (
        settings.sources.len() - 1,
        &settings.sources[..settings.sources.len() - 1],
    );
    let root = &settings.sources[index];
    let holds = |other: &SourceRoot, path: &Path| {
        other.embedded == root.embedded && path.starts_with(&other.path)
    };
    let mut listed = source.list(root)?;
    listed.retain(|file| !earlier.iter().any(|other| holds(other, &file.path)));

    let found: Vec<(FoundFile, Option<usize>)> = listed
        .par_iter()
        .map(|listed| FoundFile::new(listed, options.encoding))
        .map(|file| {
            (
                FORMATS.iter().position(|format| (format.claims)(&file)),
                file,
            )
        })
        .map(|(format, file)| (file, format))
        .collect();
    let neighbourhood = |file: &FoundFile| {
        (
            file.path.parent().map(Path::to_owned),
            file.extension.clone(),
        )
    };
    let with_content: FxHashSet<_> = found
        .iter()
        .filter(|it| it.1.is_some())
        .map(|it| neighbourhood(&it.0))
        .collect();

    let mut by_format: Vec<Vec<FoundFile>> = FORMATS.iter().map(|_| Vec::new()).collect();
    for (listed, (mut file, format)) in listed.into_iter().zip(found) {
        file.id = FileId(settings.files.len() as u32);
        match (format, &listed.failure) {
            // A broken link such as `latest.log` hides no content. One without an extension may be a folder's.
            (None, Some(_))
                if listed.path.is_symlink()
                    && !file.extension.is_empty()
                    && !looks_like_content(&file, true) =>
            {
                continue;
            }
            (_, Some(cause)) => records.report(unreadable(file.id, cause)),
            (Some(format), None) => by_format[format].push(file),
            (None, None)
                if looks_like_content(&file, with_content.contains(&neighbourhood(&file))) =>
            {
                let message = "this file is in no format that shardwright reads";
                records.report(Diagnostic::new(
                    codes::UNREAD_FILE,
                    Span::file(file.id),
                    message,
                ));
            }
            (None, None) => continue,
        }
        settings.files.push(SourceFile {
            source: index,
            relative: listed.relative,
            path: listed.path,
            shown: listed.shown,
        });
    }
    Ok(by_format)
}

fn looks_like_content(file: &FoundFile, is_beside_its_like: bool) -> bool {
    const EXTENSIONS: [&str; 9] = [
        "cfg", "csv", "dfn", "jsdata", "json", "map", "scp", "toml", "xml",
    ];
    const FOLDERS: [&str; 9] = [
        "decoration",
        "decorations",
        "locations",
        "monsters",
        "signs",
        "spawners",
        "spawns",
        "teleporters",
        "templates",
    ];
    EXTENSIONS.contains(&file.extension.as_str())
        && !file.is_named("shard", "toml")
        && (is_beside_its_like || FOLDERS.iter().any(|folder| file.is_under(folder)))
}
