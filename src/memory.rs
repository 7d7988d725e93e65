//! The settings that a world remembers, and how a run's own settings join them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use shardwright_content::{Content, Era};
use shardwright_formats::Source;
use shardwright_world::Header;

use crate::settings::is_set;
use crate::{Error, Settings, sample};

/// How many of a source's files are remembered, to know it again in another place.
const LANDMARKS: usize = 16;

/// A world's settings as its file holds them. This is part of the world's format.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    /// The folder that the world's file was in. What lay under it is taken to move with it.
    home: String,
    sample: bool,
    sources: Vec<StoredSource>,
    client: Option<String>,
    era: Option<Era>,
    sets: BTreeSet<String>,
    unset: BTreeSet<String>,
    encoding: Option<String>,
    aliases: BTreeMap<String, String>,
    /// Differs when a file of the sources does, which tells other processes to read them again.
    stamp: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct StoredSource {
    path: String,
    landmarks: Vec<String>,
}

/// One source of a run.
#[derive(Debug)]
struct Known {
    root: PathBuf,
    /// As this run's user wrote it, if this run names it.
    spelt: Option<PathBuf>,
    landmarks: Vec<String>,
}

/// A run's settings joined with those that its world remembers.
#[derive(Debug)]
pub(crate) struct Memory {
    /// All the settings, with the sources that are there to be read.
    pub settings: Settings,
    /// Remembered sources that are not where they were.
    pub missing: Vec<PathBuf>,
    /// The paths whose objects this run may remove: those that it names or forgets, else all.
    pub removals_under: Vec<PathBuf>,
    /// Named sources that the world did not know.
    pub new: Vec<PathBuf>,
    moves: Vec<(PathBuf, PathBuf)>,
    sources: Vec<Known>,
    home: PathBuf,
    stamp: OnceLock<String>,
}

impl Memory {
    pub fn recall(
        named: &Settings,
        header: &Header,
        world_file: Option<&Path>,
    ) -> Result<Memory, Error> {
        let stored: Stored = header
            .settings
            .as_deref()
            .and_then(|json| serde_json::from_str(json).ok())
            .unwrap_or_default();
        let home = world_file
            .map(resolved)
            .and_then(|file| Some(file.parent()?.to_owned()))
            .unwrap_or_default();
        let at_home = |path: &str| {
            let moved = Path::new(path)
                .strip_prefix(&stored.home)
                .ok()
                .map(|within| home.join(within));
            moved
                .filter(|moved| moved.exists())
                .map_or_else(|| path.into(), |moved| resolved(&moved))
        };
        let mut memory = Memory {
            settings: Settings::default(),
            missing: Vec::new(),
            removals_under: Vec::new(),
            new: Vec::new(),
            moves: stored
                .sources
                .iter()
                .map(|source| (PathBuf::from(&source.path), at_home(&source.path)))
                .collect(),
            sources: Vec::new(),
            home: home.clone(),
            stamp: OnceLock::new(),
        };
        let known = |(source, (_, root)): (&StoredSource, &(PathBuf, PathBuf))| Known {
            root: root.clone(),
            spelt: None,
            landmarks: source.landmarks.clone(),
        };
        memory.sources = stored
            .sources
            .iter()
            .zip(&memory.moves)
            .map(known)
            .collect();

        let forgets_sample =
            stored.sample && named.forget.iter().any(|path| path == Path::new("sample"));
        let to_forget = named
            .forget
            .iter()
            .filter(|path| !(forgets_sample && *path == Path::new("sample")));
        let forgotten = to_forget
            .map(|path| memory.forget(path))
            .collect::<Result<Vec<_>, _>>()?;
        let spelt = named
            .sources
            .iter()
            .filter(|path| !forgotten.contains(&resolved(path)));
        let roots = spelt
            .map(|path| memory.name(path))
            .collect::<Result<Vec<_>, _>>()?;
        if memory.sources.iter().all(|source| source.spelt.is_some()) {
            memory
                .sources
                .sort_by_key(|source| roots.iter().position(|root| *root == source.root));
        }

        let (present, missing): (Vec<&Known>, Vec<&Known>) =
            memory.sources.iter().partition(|it| it.root.exists());
        let (sample, names_none) = (
            (stored.sample || named.sample) && !forgets_sample,
            roots.is_empty() && !named.sample,
        );
        memory.missing = missing.iter().map(|source| source.root.clone()).collect();
        memory.removals_under = if names_none {
            present.iter().map(|source| source.root.clone()).collect()
        } else {
            roots
        };
        memory.removals_under.extend(forgotten);
        if named.sample || names_none || forgets_sample {
            memory.removals_under.push(sample::source().root()?.path);
        }
        let keeps_aliases = named.aliases.is_empty() && !named.unset.contains("aliases");
        let remembered = Settings {
            client: stored.client.as_deref().map(at_home),
            era: stored.era,
            sets: stored.sets.clone(),
            unset: stored.unset.clone(),
            encoding: stored.encoding.clone(),
            aliases: if keeps_aliases {
                stored.aliases.clone()
            } else {
                BTreeMap::new()
            },
            seed: Some(header.seed),
            ..Settings::default()
        };
        let sources = present
            .iter()
            .map(|source| source.spelt.clone().unwrap_or_else(|| source.root.clone()))
            .collect();
        memory.settings = Settings {
            sources,
            sample,
            ..named.clone().or(remembered)
        };
        Ok(memory)
    }

    fn forget(&mut self, path: &Path) -> Result<PathBuf, Error> {
        let root = resolved(path);
        let Some(index) = self.sources.iter().position(|source| source.root == root) else {
            let known: Vec<String> = self
                .sources
                .iter()
                .map(|source| source.root.display().to_string())
                .collect();
            let known = if known.is_empty() {
                "none".to_owned()
            } else {
                known.join(", ")
            };
            return Err(Error::Settings(format!(
                "the world has no source {}; it has {known}",
                path.display()
            )));
        };
        Ok(self.sources.remove(index).root)
    }

    /// Takes in a source that the run names, and gives its root. It can be a known one, part of one, the folder
    /// around some, or a missing one in a new place.
    fn name(&mut self, spelt: &Path) -> Result<PathBuf, Error> {
        let root = Source::Path(spelt.to_owned()).root()?.path;
        if let Some(around) = self
            .sources
            .iter_mut()
            .find(|source| root.starts_with(&source.root))
        {
            around.spelt = (around.root == root)
                .then(|| spelt.to_owned())
                .or(around.spelt.take());
            return Ok(root);
        }
        let moved = self
            .sources
            .iter()
            .position(|source| !source.root.exists() && source.resembles(&root));
        let within = self
            .sources
            .iter()
            .position(|source| source.root.starts_with(&root));
        self.moves
            .extend(moved.map(|index| (self.sources[index].root.clone(), root.clone())));
        let named = Known {
            root: root.clone(),
            spelt: Some(spelt.to_owned()),
            landmarks: Vec::new(),
        };
        match moved.or(within) {
            Some(index) => self.sources[index] = named,
            None => {
                self.new.push(spelt.to_owned());
                self.sources.push(named);
            }
        }
        self.sources
            .retain(|source| source.root == root || !source.root.starts_with(&root));
        Ok(root)
    }

    /// Stops remembering a missing source, once another has taken over all that it placed.
    pub fn drop_missing(&mut self, root: &Path) {
        self.sources.retain(|source| source.root != root);
        self.missing.retain(|missing| missing != root);
    }

    /// Writes these settings into a world's header, and points its files at where their sources are now.
    pub fn impress(&self, header: &mut Header, content: &Content) {
        for (from, to) in self.moves.iter().filter(|(from, to)| from != to) {
            for file in header
                .files
                .iter_mut()
                .filter(|file| Path::new(file.source.as_str()) == from)
            {
                if file.location() == *from {
                    file.path = to.file_name().unwrap_or_default().to_string_lossy().into();
                }
                file.source = to.to_string_lossy().into();
            }
        }
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let source = |known: &Known| {
            let is_its = |file: &&shardwright_content::SourceFile| {
                content.settings().sources[file.source].path == known.root
            };
            let files: Vec<String> = content
                .files()
                .iter()
                .filter(is_its)
                .map(|file| file.relative.to_string())
                .collect();
            let spread = files
                .iter()
                .step_by(files.len().div_ceil(LANDMARKS).max(1))
                .cloned()
                .collect();
            StoredSource {
                path: text(&known.root),
                landmarks: if files.is_empty() {
                    known.landmarks.clone()
                } else {
                    spread
                },
            }
        };
        let settings = self.settings.clone();
        // A misspelt name is not remembered. A set is, even while the source that has it is missing.
        let is_known = |name: &String| {
            content
                .sets_off
                .iter()
                .any(|set| shardwright_content::same_key(set, name))
        };
        let stored = Stored {
            home: text(&self.home),
            sample: settings.sample,
            sources: self.sources.iter().map(source).collect(),
            client: settings.client.map(|client| text(&resolved(&client))),
            era: settings.era,
            sets: settings.sets,
            unset: settings
                .unset
                .into_iter()
                .filter(|name| is_set(name) && (is_known(name) || !self.missing.is_empty()))
                .collect(),
            encoding: settings.encoding,
            aliases: settings.aliases,
            stamp: self.stamp.get_or_init(|| stamp(content)).clone(),
        };
        header.settings = serde_json::to_string(&stored).ok();
        header.seed = settings.seed.unwrap_or_default();
    }
}

impl Known {
    /// Whether half of its files, or more, are at `root`.
    fn resembles(&self, root: &Path) -> bool {
        let is_there =
            |landmark: &&String| root.join(landmark).exists() || root.ends_with(landmark);
        !self.landmarks.is_empty()
            && 2 * self.landmarks.iter().filter(is_there).count() >= self.landmarks.len()
    }
}

/// The number of the content's files, their size, and the sum of the times when they were written.
fn stamp(content: &Content) -> String {
    let (mut bytes, mut written) = (0, 0);
    for file in content
        .files()
        .iter()
        .filter_map(|file| file.path.metadata().ok())
    {
        bytes += file.len();
        written += file
            .modified()
            .ok()
            .and_then(|time| time.duration_since(UNIX_EPOCH).ok())
            .unwrap_or_default()
            .as_micros();
    }
    format!("{}-{bytes}-{written:x}", content.files().len())
}

/// A path with links resolved as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through = |existing: &Path| {
        Some(
            dunce::canonicalize(existing)
                .ok()?
                .join(absolute.strip_prefix(existing).ok()?),
        )
    };
    absolute
        .ancestors()
        .find_map(through)
        .unwrap_or_else(|| absolute.clone())
        .components()
        .collect()
}
