//! Reading whole sources: merging what the formats make of their files.

use std::collections::{BTreeMap, BTreeSet};

use encoding_rs::Encoding;
use rayon::prelude::*;

use shardwright_content::{Content, ContentSettings, Era, Facets, Records, same_key};

use crate::claims::Claims;
use crate::file::FoundFile;
use crate::runuo::misspelt;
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
    let mut claims = Claims::default();
    for source in sources {
        let by_format = claims.add_source(source, options.encoding, &mut settings, &mut records)?;
        claimed.extend(FORMATS.iter().zip(by_format));
    }
    settings.passed_over = claims.into_passed_over();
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
    misspelt::report_types(&settings.files, &mut records);
    Ok(Content::new(records, settings))
}
