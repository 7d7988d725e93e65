//! The sample shard: a small village and a dungeon, compiled into the library.

mod landscape;
mod plan;
mod tiles;

use include_dir::{Dir, DirEntry, include_dir};
use shardwright_formats::Source;
use shardwright_terrain::{ClientBuilder, Terrain};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample/moongate_data");

/// The file that the sample's world is kept in, so that it never mixes with a real one.
pub const WORLD: &str = "sample.db";

/// The sample's content.
pub fn source() -> Source {
    let mut files = Vec::new();
    let mut pending: Vec<&DirEntry> = FILES.entries().iter().collect();
    while let Some(entry) = pending.pop() {
        match entry {
            DirEntry::Dir(folder) => pending.extend(folder.entries()),
            DirEntry::File(file) => {
                let path = file.path().to_string_lossy().replace('\\', "/");
                files.push((path, file.contents()));
            }
        }
    }
    Source::embedded("sample/moongate_data", files)
}

/// The sample's own client files: an island on Felucca, and an islet on Trammel.
pub fn terrain() -> Terrain {
    let mut client = ClientBuilder::new(plan::AREA);
    tiles::define(&mut client);
    landscape::draw(&plan::LARKHAVEN, client.map(0));
    landscape::draw(&plan::MOONWELL, client.map(1));
    client.build().expect("the builder's files are sound")
}
