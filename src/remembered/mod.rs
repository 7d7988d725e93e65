//! The settings that a world remembers, and how a run's own settings join them.
//!
//! A run always reads all of a world's sources, with the settings of the run before wherever it
//! gives none. So nothing can look deleted merely because someone left an argument out.

mod era;
mod options;
mod relocation;
mod sketch;
mod sources;
mod stored;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use shardwright_content::{Content, same_key};
use shardwright_text::resolve_path;
use shardwright_workspace::Workspace;
use shardwright_world::{Header, World};

use self::era::EraOfServer;
use self::relocation::Relocation;
use self::sketch::Sketch;
use self::sources::{KnownSource, Sources};
use self::stored::{StoredPath, StoredSettings};
use crate::{Error, Settings, sample};

/// A run's settings joined with those that its world remembers.
#[derive(Debug, Default)]
pub(crate) struct RememberedSettings {
    /// All the settings, with the sources that are there to be read.
    pub settings: Settings,
    /// The sources that are missing, or that are there and give nothing.
    pub absent: Vec<PathBuf>,
    /// Whether the era or the sets have changed since the last whole run.
    pub options_changed: bool,
    era_of_server: Option<EraOfServer>,
    sources: Sources,
    /// The dropped sources whose objects may still be in the world, from this run and earlier ones.
    to_clear: Vec<PathBuf>,
    /// The settings as the world had them, without its sources.
    before: Settings,
    stored: StoredSettings,
    /// The folder of the world's file.
    home: PathBuf,
    /// Whether the run names the sample, or no source at all.
    may_remove_from_sample: bool,
    stamp: String,
}

impl RememberedSettings {
    /// Joins the settings of a run with those in a world's header. No content is read yet, unless
    /// it takes that to tell whether a source has moved.
    pub fn load(
        named: &Settings,
        header: &Header,
        world_file: Option<&Path>,
    ) -> Result<Self, Error> {
        let stored = StoredSettings::of(header)?;
        let world_file = world_file.map(resolve_path).unwrap_or_default();
        let home = world_file.parent().map(Path::to_owned).unwrap_or_default();
        let known_paths = stored
            .sources
            .iter()
            .flat_map(|source| [Some(&source.path), source.link.as_ref()]);
        let known_paths = known_paths.chain([stored.client.as_ref()]).flatten();
        let relocation = Relocation::find(
            &stored.home.to_path(),
            &home,
            known_paths.map(StoredPath::to_path),
        );

        let before = options::remembered(&stored, header.seed, &relocation);
        let mut joined = RememberedSettings {
            settings: options::join(named, before.clone(), &stored),
            sources: Sources::remembered(&stored, &relocation),
            to_clear: stored
                .dropped
                .iter()
                .map(|path| path.as_text().into())
                .collect(),
            before,
            stored,
            home,
            ..RememberedSettings::default()
        };
        joined.join_sources(named)?;
        Ok(joined)
    }

    fn join_sources(&mut self, named: &Settings) -> Result<(), Error> {
        let is_whole_list = named.listed.is_some_and(|listed| listed.sources);
        let mut keeps_sample = self.stored.sample && !is_whole_list;
        let mut forgotten = Vec::new();
        let mut forgets_sample = false;
        for path in &named.forget {
            if self.stored.sample && path == Path::new("sample") {
                forgets_sample = true;
                keeps_sample = false;
            } else {
                forgotten.push(self.sources.forget(path)?);
            }
        }
        // shard.toml may still list what the command line forgets.
        let mut paths: Vec<&PathBuf> = named.sources.iter().collect();
        paths.retain(|path| !forgotten.contains(&resolve_path(path)));
        self.sources
            .name(&paths, is_whole_list, &self.settings.read_options()?)?;

        self.settings.sample = keeps_sample || (named.sample && !forgets_sample);
        self.may_remove_from_sample = named.sample || paths.is_empty();
        if self.stored.sample && !self.settings.sample {
            self.sources.changes.push("dropped the sample".to_owned());
            self.to_clear.push(sample::source().root()?.path);
        }
        self.to_clear.extend(
            self.sources
                .dropped
                .iter()
                .map(|source| source.root.clone()),
        );
        if named.sample && paths.is_empty() {
            // Naming the sample alone is naming some of the sources.
            self.sources.named.push(sample::source().root()?.path);
        }

        self.settings.sources.clear();
        for source in &self.sources.list {
            if source.root.exists() {
                self.settings.sources.push(source.path().to_owned());
            } else {
                self.absent.push(source.root.clone());
            }
        }
        Ok(())
    }

    /// Reads the sources, anew or through a workspace that is kept, and notes what the content
    /// shows about them.
    pub fn read_content(
        &mut self,
        mut workspace: Option<&mut Workspace>,
    ) -> Result<Arc<Content>, Error> {
        let mut content = self.read_sources(workspace.as_deref_mut())?;
        if self.turn_on_named_sets(&content)? {
            content = self.read_sources(workspace)?;
        }
        options::refuse_mistyped_set(&self.before, &self.settings, &content)?;
        self.era_of_server = EraOfServer::of(&content);
        // An era that is lost may be a slip in the server's settings, and is nobody's choice.
        let mut eras = self.era_of_server.iter();
        let has_new_era = eras.any(|found| Some(found.era) != self.stored.era_of_server);
        self.options_changed = self.stored.options_changed
            || has_new_era
            || options::select_differently(&self.before, &self.settings);

        let roots = content.settings().sources.iter();
        for (root, sketch) in roots.zip(Sketch::of_each_source(&content)) {
            let mut known = self.sources.list.iter_mut();
            let Some(source) = known.find(|source| source.root == root.path) else {
                continue;
            };
            if !sketch.is_empty() {
                source.sketch = sketch;
            }
            let is_known = source.stored_as.is_some();
            if is_known && !source.sketch.is_empty() && gives_nothing(&content, &source.root) {
                // An unmounted share or a missing submodule is an empty folder.
                self.absent.push(source.root.clone());
            }
        }
        self.stamp = stamp(&content);
        Ok(content)
    }

    fn read_sources(&self, kept: Option<&mut Workspace>) -> Result<Arc<Content>, Error> {
        let Some(workspace) = kept else {
            return Ok(Arc::new(self.settings.workspace()?.into_content()?));
        };
        workspace.configure(self.settings.all_sources(), self.settings.read_options()?);
        Ok(workspace.content()?)
    }

    /// A set is on if its own folder is named as a source. This keeps it on when that folder is
    /// read as a part of a larger source, and says whether that has turned any on.
    fn turn_on_named_sets(&mut self, content: &Content) -> Result<bool, Error> {
        let mut named_sets = BTreeSet::new();
        if !content.sets_off.is_empty() {
            let options = self.settings.read_options()?;
            for part in self.sources.parts.iter().filter(|part| part.exists()) {
                named_sets.extend(sources::read_alone(part, &options)?.sets_on.iter().cloned());
                named_sets.extend(self.folders_within_source(part));
            }
        }
        let sets_before = self.settings.sets.len();
        for set in &content.sets_off {
            let is_unset = self.settings.unset.iter().any(|name| same_key(name, set));
            if !is_unset && named_sets.iter().any(|name| same_key(name, set)) {
                self.settings.sets.insert(set.to_string());
            }
        }
        Ok(self.settings.sets.len() > sets_before)
    }

    /// The names on the way from a source down to a part of it.
    fn folders_within_source(&self, part: &Path) -> Vec<shardwright_content::Text> {
        let mut sources = self.sources.list.iter();
        let within = sources.find_map(|source| part.strip_prefix(&source.root).ok());
        let names = within.into_iter().flatten();
        names.map(|name| name.to_string_lossy().into()).collect()
    }

    /// A source that this run adds and that holds nothing, which is surely a wrong path.
    pub fn empty_new_source(&self, content: &Content) -> Option<&Path> {
        // Client files alone give doors, but an empty folder must not replace a source.
        let may_be_empty = self.settings.client.is_some() && self.sources.dropped.is_empty();
        let mut added = self
            .sources
            .list
            .iter()
            .filter(|source| source.stored_as.is_none());
        let empty = added
            .find(|source| !may_be_empty && crate::settings::holds_nothing(content, &source.root));
        empty.map(KnownSource::path)
    }

    /// The sources that no run has read yet.
    pub fn new_sources(&self) -> Vec<PathBuf> {
        let new = self.sources.list.iter().filter(|source| source.is_new);
        new.map(|source| source.root.clone()).collect()
    }

    /// The paths whose objects this run may remove: those that it names, or else all; and those
    /// that have been dropped.
    pub fn removals_under(&self) -> Result<Vec<PathBuf>, Error> {
        let mut roots = self.sources.named.clone();
        if roots.is_empty() {
            roots.extend(self.sources.list.iter().map(|source| source.root.clone()));
        }
        if self.may_remove_from_sample {
            roots.push(sample::source().root()?.path);
        }
        roots.extend(self.to_clear.iter().cloned());
        Ok(roots.iter().map(|root| as_world_names_it(root)).collect())
    }

    /// What this run changes of the remembered settings, in phrases.
    pub fn changes(&self) -> Vec<String> {
        let mut changes = self.sources.changes.clone();
        changes.extend(options::describe_changes(&self.before, &self.settings));
        if self.settings.era.is_none() {
            let now = self.era_of_server.as_ref();
            changes.extend(era::describe_change(self.stored.era_of_server, now));
        }
        changes
    }

    /// Points a world's files at where their sources are now.
    pub fn follow_moves(&self, header: &mut Header) {
        for file in &mut header.files {
            let mut sources = self.sources.list.iter().chain(&self.sources.dropped);
            let source = sources.find(|source| source.stored_as.as_deref() == Some(&file.source));
            if let Some(KnownSource { root, .. }) = source {
                let is_whole_source = file.location() == Path::new(file.source.as_str());
                if is_whole_source && let Some(name) = root.file_name() {
                    file.path = name.to_string_lossy().into();
                }
                file.source = root.to_string_lossy().into();
            }
        }
    }

    /// Notes that a run has been made on a world. Only a whole one has seen to everything.
    pub fn note_run(&mut self, world: &World, is_whole: bool) {
        if is_whole {
            self.options_changed = false;
        }
        for source in &mut self.sources.list {
            source.is_new = false;
        }
        if self.to_clear.is_empty() && self.absent.is_empty() {
            return;
        }
        let origins = world
            .entities()
            .filter_map(|entity| world.header.provenance_of(entity));
        let in_use: BTreeSet<&str> = origins.map(|(file, _)| file.source.as_str()).collect();
        let has_objects = |root: &Path| in_use.contains(&*root.to_string_lossy());
        self.to_clear.retain(|root| has_objects(root));

        // A world of format 1 has no sketch to know a moved source by. Once other sources have
        // taken over all that it placed, it has plainly moved.
        let has_placed = |root: &Path| {
            world
                .header
                .files
                .iter()
                .any(|file| Path::new(file.source.as_str()) == root)
        };
        let moved = self.sources.list.extract_if(.., |source| {
            let root = &source.root;
            source.sketch.is_empty() && !root.exists() && has_placed(root) && !has_objects(root)
        });
        for source in moved {
            self.absent.retain(|root| *root != source.root);
        }
    }

    /// Writes these settings into a world's header.
    pub fn store(&self, header: &mut Header, content: &Content) -> Result<(), Error> {
        let settings = &self.settings;
        // A misspelt name is not remembered. A set is, even while the source that has it is
        // missing.
        let is_real_set = |name: &&String| {
            !self.absent.is_empty() || content.sets_off.iter().any(|set| same_key(set, name))
        };
        let client = settings.client.as_deref().map(options::resolve_client);
        let stored = StoredSettings {
            home: StoredPath::new(&self.home),
            sample: settings.sample,
            sources: self
                .sources
                .list
                .iter()
                .map(KnownSource::to_stored)
                .collect(),
            client: client.as_deref().map(StoredPath::new),
            era: settings.era,
            era_of_server: self.era_of_server.as_ref().map(|found| found.era),
            exclude: settings.exclude.clone(),
            sets: settings.sets.clone(),
            unset: settings
                .sets_turned_off()
                .filter(is_real_set)
                .cloned()
                .collect(),
            encoding: settings.encoding.clone(),
            aliases: settings.aliases.clone(),
            stamp: self.stamp.clone(),
            sets_are_listed: settings
                .listed
                .map_or(self.stored.sets_are_listed, |listed| listed.sets),
            unset_is_listed: settings
                .listed
                .map_or(self.stored.unset_is_listed, |listed| listed.unset),
            exclude_is_listed: settings
                .listed
                .map_or(self.stored.exclude_is_listed, |listed| listed.exclude),
            dropped: self
                .to_clear
                .iter()
                .map(|root| StoredPath::new(root))
                .collect(),
            options_changed: self.options_changed,
        };
        header.settings = Some(serde_json::to_string(&stored).map_err(Error::StoredSettings)?);
        header.seed = settings.seed.unwrap_or_default();
        Ok(())
    }
}

/// A path as a world's files spell it, which is without the bytes that are not UTF-8.
pub(crate) fn as_world_names_it(path: &Path) -> PathBuf {
    path.to_string_lossy().into_owned().into()
}

/// Whether a source has no file that is recognised, or only files without a byte in them.
fn gives_nothing(content: &Content, root: &Path) -> bool {
    let mut files = content
        .files()
        .iter()
        .filter(|file| file.path.starts_with(root));
    files.all(|file| file.path.metadata().is_ok_and(|file| file.len() == 0))
}

/// The number of the content's files, their size, and the sum of the times when they were written.
fn stamp(content: &Content) -> String {
    let mut bytes = 0;
    let mut written = 0;
    for file in content
        .files()
        .iter()
        .filter_map(|file| file.path.metadata().ok())
    {
        let time = file.modified().unwrap_or(UNIX_EPOCH);
        bytes += file.len();
        written += time
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_micros();
    }
    format!("{}-{bytes}-{written:x}", content.files().len())
}
