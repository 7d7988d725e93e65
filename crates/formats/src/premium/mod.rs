//! PremiumSpawner's `.map` files: one spawner a line, with up to six lists of names.

mod edit;
mod fields;
mod lines;
mod overrides;

use shardwright_content::{Era, Facets, Format, Records, Subject};

use crate::editing::{Anatomy, EntryText};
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

#[derive(Default)]
pub(crate) struct Premium;

impl Reader for Premium {
    const FORMAT: Format = Format::Premium;
    const LOOKS_FOR: &str = "PremiumSpawner files (*.map)";

    type Kind = ();
    type Parsed = Records;

    /// Other programs write `.map` files too, such as the places in `Common.map`.
    fn classify(file: &FoundFile) -> Option<Claim<()>> {
        let is_claimed =
            file.extension == "map" && (file.head().is_empty() || file.has_line(is_own_line));
        is_claimed.then(|| Claim::new((), Evidence::Content))
    }

    fn parse(file: &ClaimedFile<()>, _: &Context) -> Records {
        let mut records = Records::default();
        if let Some(text) = file.text(&mut records) {
            lines::read(file.lines(text), &mut records);
        }
        records
    }

    fn link(&mut self, files: &[ParsedFile<(), Records>], context: &Context) -> Vec<Linked> {
        let mut linked = Vec::new();
        for files in by_source(files) {
            let worlds: Vec<Option<World>> = files
                .iter()
                .map(|parsed| World::of(&parsed.file, context.facets))
                .collect();
            let chosen = World::nearest_first(context.options.era)
                .into_iter()
                .find(|&world| worlds.contains(&Some(world)));
            for (parsed, world) in files.iter().zip(worlds) {
                if world.is_none() || world == chosen {
                    linked.push(parsed.unlinked());
                } else {
                    linked.push(Linked::new(parsed.file.source, of_other_era(&parsed.file)));
                }
            }
        }
        linked
    }

    fn anatomy(entry: &EntryText) -> Option<Anatomy> {
        Some(edit::anatomy(entry))
    }
}

fn is_own_line(line: &str) -> bool {
    const OVERRIDE: &str = "override";
    let start = line.get(..OVERRIDE.len());
    lines::is_spawner(line) || start.is_some_and(|start| start.eq_ignore_ascii_case(OVERRIDE))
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
