//! The thread that reads and checks the shard.

mod watch;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use shardwright_content::{Content, Diagnostic, Facets};
use shardwright_formats::{DataFile, Grammar, ReadOptions, Source};
use shardwright_terrain::Terrain;
use shardwright_workspace::Workspace;

use self::watch::Watch;
use crate::server::Event;
use crate::{Options, SETTINGS_FILE, SettingsFault, ShardSettings};

/// Each path that is noted costs a pass over all files, so for more it is quicker to look at all.
const MOST_NOTED: usize = 16;

/// Something that has happened to the sources.
pub(crate) enum Change {
    /// A file has this unsaved text, or none any more.
    Buffer(PathBuf, Option<Arc<[u8]>>),
    /// These files and folders were written, made or deleted.
    Disk(Vec<PathBuf>),
}

/// The shard after some number of changes.
#[derive(Default)]
pub(crate) struct Snapshot {
    /// That number.
    pub revision: u64,
    pub content: Arc<Content>,
    /// In file order, without those that the settings allow.
    pub diagnostics: Vec<Diagnostic>,
    pub data_files: Vec<DataFile>,
    pub terrain: Option<Arc<Terrain>>,
    /// What keeps the settings, the sources or the client's files from being used.
    pub faults: Vec<SettingsFault>,
    pub warnings: Vec<String>,
}

impl Snapshot {
    /// The grammar of the file whose path passes a test.
    pub fn grammar_of(&self, is_wanted: impl Fn(&Path) -> bool) -> Option<Grammar> {
        match self.data_files.iter().find(|file| is_wanted(&file.path)) {
            Some(file) => file.grammar,
            None => {
                let mut files = self.content.files().iter();
                files
                    .any(|file| is_wanted(&file.path))
                    .then_some(Grammar::CSHARP)
            }
        }
    }
}

/// Sends a snapshot at once, and another after each run of changes, for as long as any can come.
pub(crate) fn run(
    root: &Path,
    options: Options,
    changes: &Receiver<Change>,
    events: &Sender<Event>,
) {
    let mut analysis = Analysis {
        settings_file: root.join(SETTINGS_FILE),
        options,
        settings: None,
        settings_fault: None,
        workspace: Workspace::new(Vec::new(), ReadOptions::default()),
        buffers: BTreeMap::new(),
        terrain: None,
        watch: Watch::start(events.clone()),
    };
    analysis.read_settings();
    let mut revision = 0;
    loop {
        let snapshot = Snapshot {
            revision,
            ..analysis.snapshot()
        };
        if events.send(Event::Analysed(Box::new(snapshot))).is_err() {
            return;
        }
        let Ok(first) = changes.recv() else {
            return;
        };
        // What was typed during the last check is checked all at once.
        for change in std::iter::once(first).chain(changes.try_iter()) {
            analysis.apply(change);
            revision += 1;
        }
    }
}

/// The client's files as they were opened for some facets.
struct OpenedTerrain {
    facets: Facets,
    terrain: Result<Option<Arc<Terrain>>, String>,
}

struct Analysis {
    settings_file: PathBuf,
    options: Options,
    /// The last that could be read. Until there are any, nothing is read.
    settings: Option<Box<dyn ShardSettings>>,
    settings_fault: Option<SettingsFault>,
    workspace: Workspace,
    /// What the workspace has been given, for one that takes its place.
    buffers: BTreeMap<PathBuf, Arc<[u8]>>,
    terrain: Option<OpenedTerrain>,
    watch: Watch,
}

impl Analysis {
    fn apply(&mut self, change: Change) {
        // A reader that fails here fails again for the snapshot, which says so.
        let outcome = catch_unwind(AssertUnwindSafe(|| match change {
            Change::Buffer(path, Some(bytes)) => {
                self.buffers.insert(path.clone(), bytes.clone());
                self.workspace.set_buffer_bytes(&path, bytes);
            }
            Change::Buffer(path, None) => {
                self.buffers.remove(&path);
                self.workspace.close_buffer(&path);
            }
            Change::Disk(paths) => self.note_changes(&paths),
        }));
        if outcome.is_err() {
            self.start_afresh();
        }
    }

    fn note_changes(&mut self, paths: &[PathBuf]) {
        if paths.contains(&self.settings_file) {
            self.read_settings();
        }
        let client = self
            .settings
            .as_ref()
            .and_then(|settings| settings.client_folder());
        if client.is_some_and(|client| paths.iter().any(|path| path.starts_with(&client))) {
            self.terrain = None;
        }
        if paths.len() > MOST_NOTED {
            self.workspace.look_for_changes();
        } else {
            for path in paths {
                self.workspace.note_change(path);
            }
        }
    }

    fn read_settings(&mut self) {
        // Each file is watched before it is read, so that no change between the two is missed.
        self.watch.add([self.settings_file.clone()]);
        match (self.options.read_settings)(&self.settings_file) {
            Ok(settings) => {
                let (sources, options) = settings.reading();
                let on_disk = sources.iter().filter_map(|source| match source {
                    Source::Path(path) => Some(path.clone()),
                    Source::Embedded(..) => None,
                });
                self.watch.add(on_disk.chain(settings.client_folder()));
                self.workspace.configure(sources, options);
                self.settings = Some(settings);
                self.settings_fault = None;
                self.terrain = None;
            }
            Err(fault) => self.settings_fault = Some(fault),
        }
    }

    /// Replaces a workspace that a panic may have left half changed.
    fn start_afresh(&mut self) {
        let reading = self.settings.as_ref().map(|settings| settings.reading());
        let (sources, options) = reading.unwrap_or_default();
        self.workspace = Workspace::new(sources, options);
        for (path, bytes) in &self.buffers {
            self.workspace.set_buffer_bytes(path, bytes.clone());
        }
    }

    fn snapshot(&mut self) -> Snapshot {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.check()));
        let outcome = outcome.unwrap_or_else(|_| {
            self.start_afresh();
            Err("shardwright has failed on these files, and tries again after the next edit".into())
        });
        let mut snapshot = outcome.unwrap_or_else(|message| Snapshot {
            faults: vec![message.into()],
            ..Snapshot::default()
        });
        snapshot.faults.extend(self.settings_fault.clone());
        snapshot
    }

    fn check(&mut self) -> Result<Snapshot, String> {
        let Some(settings) = &self.settings else {
            return Ok(Snapshot::default());
        };
        let content = self
            .workspace
            .content()
            .map_err(|cause| cause.to_string())?;
        // The server's own settings can lie beside the sources.
        let era_file = content.settings().era_from.as_deref();
        self.watch.add(era_file.map(PathBuf::from));

        self.terrain
            .take_if(|opened| opened.facets != *content.facets());
        let opened = self.terrain.get_or_insert_with(|| OpenedTerrain {
            facets: content.facets().clone(),
            terrain: settings
                .open_terrain(&content)
                .map(|terrain| terrain.map(Arc::new)),
        });
        let terrain = opened.terrain.clone().unwrap_or_default();
        let diagnostics = self.workspace.diagnostics(terrain.as_deref());
        let mut diagnostics = diagnostics.map_err(|cause| cause.to_string())?;
        diagnostics.retain(|diagnostic| !settings.allows(diagnostic));
        Ok(Snapshot {
            revision: 0,
            diagnostics,
            data_files: self.workspace.data_files(),
            terrain,
            faults: Vec::from_iter(opened.terrain.clone().err().map(Into::into)),
            warnings: settings.warnings(&content),
            content,
        })
    }
}
