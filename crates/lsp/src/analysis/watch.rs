//! Noticing changes on disk. It polls, since not every editor can watch files, and none watches a
//! source outside its folder.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use shardwright_text::FileStamp;
use walkdir::WalkDir;

use crate::server::Event;

const PAUSE: Duration = Duration::from_millis(300);
/// With very many files the pause grows, so that looking takes this small a share of the time.
const PAUSE_PER_LOOK: u32 = 50;
/// What a running server or a world keeps writing. None of it is content.
const RESTLESS: [&str; 6] = ["log", "bin", "db", "db-shm", "db-wal", "history"];

type Stamps = FxHashMap<OsString, Option<FileStamp>>;

/// For each watched file or folder, the files at or under it as they were last seen.
type Seen = Mutex<BTreeMap<PathBuf, Stamps>>;

/// Looks for changes on a thread of its own, until it is dropped.
pub(super) struct Watch {
    seen: Arc<Seen>,
    /// The keys of `seen`, which is locked for all of a look.
    roots: Vec<PathBuf>,
}

impl Watch {
    pub fn start(events: Sender<Event>) -> Watch {
        let seen = Arc::default();
        let shared = Arc::downgrade(&seen);
        thread::spawn(move || keep_looking(&shared, &events));
        Watch {
            seen,
            roots: Vec::new(),
        }
    }

    /// Watches more files or folders, which need not exist yet.
    pub fn add(&mut self, roots: impl IntoIterator<Item = PathBuf>) {
        for root in roots {
            if !self.roots.contains(&root) {
                let stamps = stamps_under(&root);
                let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
                seen.insert(root.clone(), stamps);
                self.roots.push(root);
            }
        }
    }
}

fn keep_looking(shared: &Weak<Seen>, events: &Sender<Event>) {
    let mut pause = PAUSE;
    loop {
        thread::sleep(pause);
        let Some(seen) = shared.upgrade() else {
            return;
        };
        let start = Instant::now();
        let changed = look(&mut seen.lock().unwrap_or_else(PoisonError::into_inner));
        pause = PAUSE.max(start.elapsed() * PAUSE_PER_LOOK);
        if !changed.is_empty() && events.send(Event::Disk(changed)).is_err() {
            return;
        }
    }
}

/// The files that have come, gone or changed since the last look.
fn look(seen: &mut BTreeMap<PathBuf, Stamps>) -> Vec<PathBuf> {
    let mut changed = Vec::new();
    for (root, before) in seen {
        let now = stamps_under(root);
        let written = now
            .iter()
            .filter(|(path, stamp)| before.get(*path) != Some(stamp));
        let gone = before.iter().filter(|(path, _)| !now.contains_key(*path));
        changed.extend(written.chain(gone).map(|(path, _)| PathBuf::from(path)));
        *before = now;
    }
    changed.sort();
    changed.dedup();
    changed
}

fn stamps_under(root: &Path) -> Stamps {
    let is_restless = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        RESTLESS
            .iter()
            .any(|restless| extension.eq_ignore_ascii_case(restless))
    };
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let mut stamps = Stamps::default();
    for entry in walk
        .filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden())
        .flatten()
    {
        if entry.file_type().is_file() && !is_restless(entry.path()) {
            let stamp = FileStamp::of(entry.path());
            stamps.insert(entry.into_path().into(), stamp);
        } else if entry.depth() == 0 {
            // A source that was missing can come as an empty folder.
            stamps.insert(entry.into_path().into(), None);
        }
    }
    stamps
}
