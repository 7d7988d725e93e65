//! Noticing changes. It polls, which works alike on every system and on network drives.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use shardwright_terrain::Terrain;
use shardwright_world::Store;
use walkdir::{DirEntry, WalkDir};

use crate::Shard;

const PAUSE: Duration = Duration::from_millis(200);
/// With very many files the pause grows, so that looking takes this small a share of the time.
const PAUSE_PER_LOOK: u32 = 30;
/// How often to try again while the client files on show cannot be trusted, even if nothing is
/// seen to change.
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
    /// None while there is no world.
    world: Option<WorldState>,
    /// The terrain on show.
    pub terrain: Option<Arc<Terrain>>,
}

#[derive(PartialEq)]
struct WorldState {
    revision: i64,
    settings: Option<String>,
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

    /// Watches the files that were read, and all folders for new ones. A server's growing logs
    /// change neither. What is known keeps its stamp, so a change meanwhile is not missed.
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
        let era_file = shard.content().settings().era_from.as_deref();
        let read = read.chain(era_file.map(PathBuf::from));
        for path in folders.chain(client).map(DirEntry::into_path).chain(read) {
            self.stamps
                .entry(path)
                .or_insert_with_key(|path| stamp(path, self.world_file.as_deref()));
        }
    }

    /// Sleeps until something has changed.
    pub fn wait(&mut self) -> Change {
        let began = Instant::now();
        loop {
            let start = Instant::now();
            if let Some(change) = self.look() {
                return change;
            }
            let is_terrain_broken = self
                .terrain
                .as_ref()
                .is_some_and(|terrain| terrain.check().is_err());
            if is_terrain_broken && began.elapsed() >= RETRY {
                return Change::Terrain;
            }
            sleep(PAUSE.max(start.elapsed() * PAUSE_PER_LOOK));
        }
    }

    /// What has changed since the last look, if anything.
    fn look(&mut self) -> Option<Change> {
        let world_file = self.world_file.as_deref();
        let mut was_edited = false;
        for (path, known) in &mut self.stamps {
            let now = stamp(path, world_file);
            was_edited |= now != *known;
            *known = now;
        }
        let before = std::mem::replace(&mut self.world, world_file.and_then(state_of));
        let [old_settings, new_settings] =
            [&before, &self.world].map(|state| state.as_ref().map(|state| &state.settings));
        if old_settings != new_settings {
            Some(Change::Generated)
        } else if was_edited {
            Some(Change::Sources)
        } else if self.world != before {
            Some(Change::World)
        } else {
            None
        }
    }
}

fn stamp(path: &Path, world_file: Option<&Path>) -> Stamp {
    let metadata = path.metadata().ok()?;
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    if !metadata.is_dir() {
        return Some(hasher.hash_one((metadata.len(), metadata.modified().ok())));
    }
    // A folder's own time would not do: a world in it has side files that come and go with every
    // look.
    let world_name = world_file
        .and_then(Path::file_name)
        .map(OsStr::as_encoded_bytes);
    let mut hash = 0;
    for entry in path.read_dir().ok()?.flatten() {
        let name = entry.file_name();
        let bytes = name.as_encoded_bytes();
        if !bytes.starts_with(b".") && !world_name.is_some_and(|world| bytes.starts_with(world)) {
            hash ^= hasher.hash_one(bytes);
        }
    }
    Some(hash)
}

/// The file is opened for each look, so that it can be deleted or replaced meanwhile.
fn state_of(world_file: &Path) -> Option<WorldState> {
    let store = Store::open(world_file).ok()?;
    Some(WorldState {
        revision: store.revision().ok().filter(|&revision| revision != 0)?,
        settings: store.header().ok()?.settings,
    })
}
