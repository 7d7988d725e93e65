//! The sample shard: a small village and a dungeon, compiled into the library.

use include_dir::{Dir, DirEntry, include_dir};
use shardwright_formats::Source;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample/moongate_data");

/// The file that the sample's world is kept in, so that it never mixes with a real one.
pub const WORLD: &str = "sample.db";

/// The sample's content.
pub fn source() -> Source {
    let (mut files, mut pending) = (Vec::new(), FILES.entries().iter().collect::<Vec<_>>());
    while let Some(entry) = pending.pop() {
        match entry {
            DirEntry::Dir(folder) => pending.extend(folder.entries()),
            DirEntry::File(file) => files.push((file.path().to_string_lossy().replace('\\', "/"), file.contents())),
        }
    }
    Source::embedded("sample/moongate_data", files)
}
