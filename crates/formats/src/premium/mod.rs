//! PremiumSpawner's `.map` files: one spawner a line, with up to six lists of names.

mod edit;
mod entry;
mod fields;
pub(crate) mod grammar;
mod lines;
mod overrides;
mod verdicts;
mod writing;

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use shardwright_content::{Era, Facets, Format, Records, Subject};

use crate::editing::adding::Addition;
use crate::editing::spawners::SpawnerChange;
use crate::editing::{Anatomy, Edited, EntryText};
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader, by_source};

/// The stock files are three alternative worlds.
#[derive(Clone, Copy, PartialEq)]
enum World {
    Classic,
    MondainsLegacy,
    Latest,
}

impl World {
    /// The stock world that a file is part of. A file in any other folder is the shard's own, and
    /// is always read.
    fn of(file: &FoundFile, facets: &Facets) -> Option<World> {
        let folders = file.folders_in_source();
        if folders.iter().any(|folder| folder == "uoclassic") {
            Some(World::Classic)
        } else if folders.iter().any(|folder| folder == "uoml") {
            Some(World::MondainsLegacy)
        } else {
            facets.find(folders.last()?).map(|_| World::Latest)
        }
    }

    /// The worlds by how well they suit an era. The first that a source has is read.
    fn nearest_first(era: Option<Era>) -> [World; 3] {
        match era {
            Some(era) if era < Era::Ml => [World::Classic, World::MondainsLegacy, World::Latest],
            Some(Era::Ml) => [World::MondainsLegacy, World::Latest, World::Classic],
            _ => [World::Latest, World::MondainsLegacy, World::Classic],
        }
    }
}

/// What a file gives when its world is chosen, and when it is not. Only linking can tell which, and
/// most files of a stock tree are not chosen, so each is made when it is first needed.
#[derive(Default)]
pub(crate) struct Readings {
    chosen: OnceLock<Arc<Records>>,
    not_chosen: OnceLock<Arc<Records>>,
}

#[derive(Default)]
pub(crate) struct Premium;

impl Reader for Premium {
    const FORMAT: Format = Format::Premium;
    const LOOKS_FOR: &str = "PremiumSpawner files (*.map)";

    type Kind = ();
    type Parsed = Readings;

    /// Other programs write `.map` files too, such as the places in `Common.map`.
    fn classify(file: &FoundFile) -> Option<Claim<()>> {
        let is_claimed =
            file.extension == "map" && (file.head().is_empty() || file.has_line(is_own_line));
        is_claimed.then(|| Claim::new((), Evidence::Content))
    }

    fn parse(_: &ClaimedFile<()>, _: &Context) -> Readings {
        Readings::default()
    }

    fn link(&mut self, files: &[ParsedFile<(), Readings>], context: &Context) -> Vec<Linked> {
        let mut linked = Vec::new();
        for files in by_source(files) {
            let worlds: Vec<Option<World>> = files
                .iter()
                .map(|parsed| World::of(&parsed.file, context.facets))
                .collect();
            let chosen = World::nearest_first(context.options.era)
                .into_iter()
                .find(|&world| worlds.contains(&Some(world)));
            let read = files.par_iter().zip(worlds).map(|(parsed, world)| {
                let ParsedFile { file, parsed } = parsed;
                let records = if world.is_none() || world == chosen {
                    parsed.chosen.get_or_init(|| spawners(file, context).into())
                } else {
                    parsed.not_chosen.get_or_init(|| of_other_era(file).into())
                };
                Linked {
                    file: Some(file.id),
                    source: file.source,
                    records: records.clone(),
                }
            });
            linked.par_extend(read);
        }
        linked
    }

    fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
        entries.iter().map(edit::anatomy).map(Some).collect()
    }

    fn add(addition: &Addition) -> Edited {
        writing::add(addition)
    }

    fn change_spawner(change: &SpawnerChange) -> Edited {
        writing::change_spawner(change)
    }
}

fn is_own_line(line: &str) -> bool {
    const OVERRIDE: &str = "override";
    let start = line.get(..OVERRIDE.len());
    lines::is_spawner(line) || start.is_some_and(|start| start.eq_ignore_ascii_case(OVERRIDE))
}

fn spawners(file: &FoundFile, context: &Context) -> Records {
    let mut records = Records::default();
    if let Some(text) = file.text(&mut records) {
        lines::read(file.lines(text), &mut records);
        verdicts::judge(file.lines(text), context, &mut records);
    }
    records
}

/// The records of a file that belongs to a world which was not chosen.
fn of_other_era(file: &FoundFile) -> Records {
    let mut records = Records::default();
    let text = file.text(&mut records).unwrap_or_default();
    for (span, line) in file.lines(text) {
        if lines::is_spawner(line.trim()) {
            records.leave_out(Subject::Spawners, "other era", span);
        }
    }
    records
}
