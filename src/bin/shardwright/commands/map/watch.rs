//! Noticing changes. It polls, which works alike on every system and on network drives.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use shardwright::Shard;
use shardwright::terrain::Terrain;
use shardwright::world::Store;
use walkdir::{DirEntry, WalkDir};

const PAUSE: Duration = Duration::from_millis(200);
/// With very many files the pause grows, so that looking takes this small a share of the time.
const PAUSE_PER_LOOK: u32 = 30;
/// How often to try again while the client files on show cannot be trusted, even if nothing is seen to change.
const RETRY: Duration = Duration::from_secs(2);

pub enum Change {
    /// A source or a client file was saved, added or removed.
    Sources,
    /// The stored world was generated from other sources or settings.
    Generated,
    /// Something else has happened in the stored world.
    World,
    /// The client files on show must be opened again.
    Terrain,
}

/// A hash of a file's length and time, or of the names in a folder; none while it is missing.
type Stamp = Option<u64>;

/// Files and a world, as they were last seen.
pub struct Watch {
    stamps: BTreeMap<PathBuf, Stamp>,
    world_file: Option<PathBuf>,
    /// The world's revision and settings; none while there is no world.
    world: Option<(i64, Option<String>)>,
    /// The terrain on show.
    pub terrain: Option<Arc<Terrain>>,
}

impl Watch {
    pub fn of_world(world_file: Option<PathBuf>) -> Watch {
        Watch {
            stamps: BTreeMap::new(),
            world: world_file.as_deref().and_then(state_of),
            world_file,
            terrain: None,
        }
    }

    pub fn has_world(&self) -> bool {
        self.world.is_some()
    }

    /// Watches the files that were read, and all folders for new ones. A server's growing logs change neither.
    pub fn add_sources(&mut self, shard: &Shard) {
        let settings = shard.settings();
        let is_open_folder = |entry: &DirEntry| {
            entry.file_type().is_dir() && (entry.depth() == 0 || !entry.is_hidden())
        };
        let folders = settings.sources.iter().flat_map(|source| {
            WalkDir::new(source)
                .follow_links(true)
                .into_iter()
                .filter_entry(is_open_folder)
                .flatten()
        });
        let client = settings
            .client
            .iter()
            .flat_map(|client| WalkDir::new(client).max_depth(1))
            .flatten();
        let read = shard.content().files().iter().map(|file| file.path.clone());
        for path in folders.chain(client).map(DirEntry::into_path).chain(read) {
            self.stamps
                .entry(path)
                .or_insert_with_key(|path| stamp(path, self.world_file.as_deref()));
        }
    }

    /// Adds the files of a later watch. Those already known keep their stamps, so a change meanwhile is not missed.
    pub fn extend(&mut self, later: Watch) {
        for (path, stamp) in later.stamps {
            self.stamps.entry(path).or_insert(stamp);
        }
        self.terrain = later.terrain;
    }

    /// Sleeps until something has changed.
    pub fn wait(&mut self) -> Change {
        let began = Instant::now();
        loop {
            let start = Instant::now();
            let mut was_edited = false;
            for (path, known) in &mut self.stamps {
                was_edited |=
                    std::mem::replace(known, stamp(path, self.world_file.as_deref())) != *known;
            }
            let before = std::mem::replace(
                &mut self.world,
                self.world_file.as_deref().and_then(state_of),
            );
            if self.world.as_ref().map(|(_, settings)| settings)
                != before.as_ref().map(|(_, settings)| settings)
            {
                return Change::Generated;
            } else if was_edited {
                return Change::Sources;
            } else if self.world != before {
                return Change::World;
            } else if began.elapsed() >= RETRY
                && let Some(terrain) = &self.terrain
                && terrain.check().is_err()
            {
                return Change::Terrain;
            }
            sleep(PAUSE.max(start.elapsed() * PAUSE_PER_LOOK));
        }
    }
}

fn stamp(path: &Path, world_file: Option<&Path>) -> Stamp {
    let (metadata, hasher) = (
        path.metadata().ok()?,
        BuildHasherDefault::<DefaultHasher>::default(),
    );
    if !metadata.is_dir() {
        return Some(hasher.hash_one((metadata.len(), metadata.modified().ok())));
    }
    // A folder's own time would not do: a world in it has side files that come and go with every look.
    let ignored = [Some(".".as_ref()), world_file.and_then(Path::file_name)];
    let names = path
        .read_dir()
        .ok()?
        .flatten()
        .map(|entry| entry.file_name());
    let names = names.filter(|name| {
        !ignored
            .iter()
            .flatten()
            .any(|it| name.as_encoded_bytes().starts_with(it.as_encoded_bytes()))
    });
    Some(names.fold(0, |sum, name| sum ^ hasher.hash_one(name)))
}

/// The file is opened for each look, so that it can be deleted or replaced meanwhile.
fn state_of(world_file: &Path) -> Option<(i64, Option<String>)> {
    let store = Store::open(world_file).ok()?;
    Some((
        store.revision().ok().filter(|&revision| revision != 0)?,
        store.header().ok()?.settings,
    ))
}
