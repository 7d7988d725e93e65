//! PremiumSpawner's `.map` files: one spawner a line, with up to six lists of names.

mod lines;

use shardwright_content::Subject;
use shardwright_content::{Era, Records};

use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader, by_source};
use shardwright_content::Format;

/// The stock files are three alternative worlds.
#[derive(Clone, Copy, PartialEq)]
enum World {
    Classic,
    MondainsLegacy,
    Latest,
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
        let is_own = |line: &str| {
            lines::is_spawner(line) || line.to_ascii_lowercase().starts_with("override")
        };
        let is_claimed =
            file.extension == "map" && (file.head().is_empty() || file.has_line(is_own));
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
        let preferred = match context.options.era {
            Some(era) if era < Era::Ml => [World::Classic, World::MondainsLegacy, World::Latest],
            Some(Era::Ml) => [World::MondainsLegacy, World::Latest, World::Classic],
            _ => [World::Latest, World::MondainsLegacy, World::Classic],
        };
        let mut linked = Vec::new();
        for files in by_source(files) {
            let worlds: Vec<Option<World>> = files
                .iter()
                .map(|parsed| world_of(&parsed.file, context))
                .collect();
            let chosen = preferred
                .into_iter()
                .find(|&world| worlds.contains(&Some(world)));
            for (parsed, world) in files.iter().zip(worlds) {
                linked.push(if world.is_none() || world == chosen {
                    parsed.unlinked()
                } else {
                    Linked::new(parsed.file.source, of_other_era(&parsed.file))
                });
            }
        }
        linked
    }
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

/// The stock world that a file is part of. A file in any other folder is the shard's own, and always read.
fn world_of(file: &FoundFile, context: &Context) -> Option<World> {
    let folders = file.folders_in_source();
    if folders.iter().any(|folder| folder == "uoclassic") {
        Some(World::Classic)
    } else if folders.iter().any(|folder| folder == "uoml") {
        Some(World::MondainsLegacy)
    } else {
        context.facets.find(folders.last()?).map(|_| World::Latest)
    }
}
