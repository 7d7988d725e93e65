//! PremiumSpawner's `.map` files: one spawner a line, with up to six lists of names.

mod lines;

use shardwright_content::{Era, Records};

use crate::file::FoundFile;
use crate::reading::{Format, Reading, read_each};

pub(crate) const FORMAT: Format = Format {
    looks_for: "PremiumSpawner files (*.map)",
    claims,
    facets: None,
    read,
};

/// The stock files are three alternative worlds.
#[derive(Clone, Copy, PartialEq)]
enum World {
    Classic,
    MondainsLegacy,
    Latest,
}

/// Other programs write `.map` files too, such as the places in `Common.map`.
fn claims(file: &FoundFile) -> bool {
    let is_own =
        |line: &str| lines::is_spawner(line) || line.to_ascii_lowercase().starts_with("override");
    file.extension == "map" && (file.head().is_empty() || file.has_line(is_own))
}

fn read(files: &[&FoundFile], reading: &Reading) -> Records {
    let preferred = match reading.options.era {
        Some(era) if era < Era::Ml => [World::Classic, World::MondainsLegacy, World::Latest],
        Some(Era::Ml) => [World::MondainsLegacy, World::Latest, World::Classic],
        _ => [World::Latest, World::MondainsLegacy, World::Classic],
    };
    let chosen = preferred.into_iter().find(|&world| {
        files
            .iter()
            .any(|file| world_of(file, reading) == Some(world))
    });
    read_each(files, |file, text, records| {
        if world_of(file, reading).is_none_or(|world| Some(world) == chosen) {
            return lines::read(file.lines(text), records);
        }
        for (span, _) in file
            .lines(text)
            .filter(|(_, line)| lines::is_spawner(line.trim()))
        {
            records.leave_out("spawners", "other era", span);
        }
    })
}

/// The stock world that a file is part of. A file in any other folder is the shard's own, and always read.
fn world_of(file: &FoundFile, reading: &Reading) -> Option<World> {
    let folders = file.folders_in_source();
    if folders.iter().any(|folder| folder == "uoclassic") {
        Some(World::Classic)
    } else if folders.iter().any(|folder| folder == "uoml") {
        Some(World::MondainsLegacy)
    } else {
        reading.facets.find(folders.last()?).map(|_| World::Latest)
    }
}
