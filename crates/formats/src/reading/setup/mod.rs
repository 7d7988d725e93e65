//! How a server sets itself up: its era, its facets, and which files it decorates them from.
//!
//! Every format is read against these, so they are found first. What one file says is worked out
//! when it is examined, and kept until it changes.

mod beside;
mod config_files;
mod era_files;
mod scripts;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use shardwright_content::{Diagnostic, Era, Facet, Facets, Format, Text};

pub(super) use self::beside::settings_beside;
use crate::dialects::decoration_folders::DecoratedPath;
use crate::file::FoundFile;

/// What one file says of its server.
#[derive(Default)]
pub(super) struct FileSetup {
    era: Option<(Era, Authority)>,
    facets: Vec<Facet>,
    decorated: Vec<DecoratedPath>,
    config: Vec<(Text, Text)>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Where a server takes its era from. Of two that it has, it takes the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Authority {
    /// A script's default for a setting.
    Default,
    /// RunUO 1's switch for one expansion. Of several, the latest era counts.
    Switch,
    UoxIni,
    ExpansionCfg,
    ModernUoJson,
    ExpansionJson,
    /// A script that reads no setting.
    Script,
}

impl FileSetup {
    /// None for the usual file, which says nothing of its server.
    pub fn of(file: &FoundFile, format: Option<Format>) -> Option<Box<FileSetup>> {
        match format {
            Some(Format::CSharp) => scripts::read(file).map(Box::new),
            Some(_) => None,
            None => {
                let config = config_files::read(file);
                let said =
                    era_files::read(file).or((!config.is_empty()).then(FileSetup::default))?;
                Some(Box::new(FileSetup { config, ..said }))
            }
        }
    }
}

/// An era that is in force.
#[derive(Clone, PartialEq)]
pub(super) struct FoundEra {
    pub era: Era,
    /// The shown path of the file that sets it; none if the user named it.
    pub file: Option<Text>,
}

/// What all sources say of their server.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Setup {
    /// UOX3's own. The C# servers have eras that it lacks, so neither setting reaches the other's
    /// files when both are among the sources.
    uox3_era: Option<FoundEra>,
    era: Option<FoundEra>,
    pub facets: Facets,
    pub decorated: Vec<DecoratedPath>,
    pub config: BTreeMap<Text, Text>,
}

impl Setup {
    /// Joins what some files say. They are in load order. An era that the user `named` beats theirs.
    pub fn of(files: &[(&FoundFile, &FileSetup)], named: Option<Era>) -> Setup {
        let named = named.map(|era| FoundEra { era, file: None });
        let mut setup = Setup {
            uox3_era: named
                .clone()
                .or(era_among(files, |authority| authority == Authority::UoxIni)),
            era: named.or(era_among(files, |authority| authority != Authority::UoxIni)),
            ..Setup::default()
        };
        for (_, said) in files {
            for facet in &said.facets {
                register(facet, &mut setup.facets);
            }
            setup.decorated.extend_from_slice(&said.decorated);
        }
        // As for the era, a later source counts, and then the file nearest the top.
        let mut weakest_first = files.to_vec();
        weakest_first
            .sort_by_key(|(file, _)| (file.source, Reverse(file.folders_in_source().len())));
        for (_, said) in weakest_first {
            setup.config.extend(said.config.iter().cloned());
        }
        setup
    }

    /// The era that the files of a format are read for; none for its default.
    pub fn era_for(&self, format: Format) -> Option<Era> {
        let found = match format {
            Format::Uox3 => &self.uox3_era,
            _ => &self.era,
        };
        found.as_ref().map(|found| found.era)
    }

    /// The era to tell the user of.
    pub fn main_era(&self) -> Option<&FoundEra> {
        self.era.as_ref().or(self.uox3_era.as_ref())
    }
}

/// A later source overrides an earlier one. Within a source the server's own order decides, and
/// then the file nearest the top, as one further down belongs to some other copy of the server.
fn era_among(
    files: &[(&FoundFile, &FileSetup)],
    counts: impl Fn(Authority) -> bool,
) -> Option<FoundEra> {
    let settings = files.iter().filter_map(|(file, said)| {
        let (era, authority) = said.era.filter(|&(_, authority)| counts(authority))?;
        Some((file, era, authority))
    });
    let (file, era, _) = settings.max_by_key(|&(file, era, authority)| {
        let depth = Reverse(file.folders_in_source().len());
        (
            authority > Authority::Default,
            file.source,
            authority,
            (authority == Authority::Switch).then_some(era),
            depth,
        )
    })?;
    Some(FoundEra {
        era,
        file: Some(file.shown.clone()),
    })
}

/// A facet takes its name from any other that had it, which is then called after its number.
fn register(facet: &Facet, facets: &mut Facets) {
    if let Some(namesake) = facets.find(&facet.name).cloned() {
        facets.define(Facet {
            name: format!("Map{}", namesake.id.0).into(),
            ..namesake
        });
    }
    facets.define(facet.clone());
}
