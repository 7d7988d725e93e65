//! A shard's settings, from flags or from `shard.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use shardwright_content::{Content, Diagnostic, Engine, Era, Text, nearest, same_key};
use shardwright_formats::{Encoding, Exclusions, ReadOptions, Source};
use shardwright_terrain::{Terrain, TerrainError};
use shardwright_text::resolve_path;
use shardwright_workspace::Workspace;

use crate::{Error, sample};

/// What to read and where to keep the world. What is left unset is taken from the world, which
/// remembers its settings.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Files and folders of content. A later one overrides an earlier one.
    pub sources: Vec<PathBuf>,
    /// Whether the embedded sample shard is the first source.
    pub sample: bool,
    /// The world's file. See [`Settings::world_file`].
    pub world: Option<PathBuf>,
    /// The folder of the client's files.
    pub client: Option<PathBuf>,
    /// The era. Without one it is that of the server's own settings, or else each format's default.
    pub era: Option<Era>,
    /// The server to check for. Without one, it is recognised from the sources.
    #[serde(rename = "for")]
    pub engine: Option<Engine>,
    /// Sets of content to turn on.
    pub sets: BTreeSet<String>,
    /// Sets of content to turn off. For a world, `era`, `client`, `encoding`, `exclude` and
    /// `aliases` drop the remembered setting.
    pub unset: BTreeSet<String>,
    /// Globs for the files and folders that are not to be read.
    pub exclude: BTreeSet<String>,
    /// The label of the encoding of files without a byte-order mark; UTF-8 if unset.
    pub encoding: Option<String>,
    /// The seed of a world's randomness.
    pub seed: Option<u64>,
    /// Names that spawners and decorations use, each with the template that it stands for.
    pub aliases: BTreeMap<String, String>,
    /// The codes of diagnostics not to report.
    pub allow: BTreeSet<String>,
    /// Sources that the world is to forget, with all that they placed.
    #[serde(skip)]
    pub forget: Vec<PathBuf>,
    /// Which lists a `shard.toml` gave; none if there is no such file.
    #[serde(skip)]
    pub listed: Option<Listed>,
}

/// The lists that a `shard.toml` has. Each replaces the list that a world remembers, where flags
/// only add to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the key of that name")]
pub struct Listed {
    pub sources: bool,
    pub sets: bool,
    pub unset: bool,
    pub exclude: bool,
}

impl Settings {
    /// Settings that read these sources.
    pub fn for_sources(sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Settings {
        Settings {
            sources: sources.into_iter().map(Into::into).collect(),
            ..Settings::default()
        }
    }

    /// Settings that read the sample shard.
    pub fn for_sample() -> Settings {
        Settings {
            sample: true,
            ..Settings::default()
        }
    }

    /// Reads a `shard.toml`, whose paths are relative to its folder. A missing file gives the
    /// defaults.
    pub fn from_file(path: &Path) -> Result<Settings, Error> {
        crate::shard_file::read(path)
    }

    /// These settings, with `weaker` filling in what they leave unset.
    pub fn or(mut self, weaker: Settings) -> Settings {
        let takes_sources = self.sources.is_empty() && !self.sample;
        if takes_sources {
            self.sources = weaker.sources;
            self.sample = weaker.sample;
        }
        // Sources on the command line are some of a world's sources, not the file's whole list.
        self.listed = self.listed.or(weaker.listed.map(|listed| Listed {
            sources: listed.sources && takes_sources,
            ..listed
        }));

        let keeps = |name: &str| !self.unset.contains(name);
        self.client = self.client.or(weaker.client.filter(|_| keeps("client")));
        self.era = self.era.or(weaker.era.filter(|_| keeps("era")));
        self.encoding = self
            .encoding
            .or(weaker.encoding.filter(|_| keeps("encoding")));
        self.engine = self.engine.or(weaker.engine);
        if keeps("exclude") {
            self.exclude.extend(weaker.exclude);
        }
        self.world = self.world.or(weaker.world);
        self.seed = self.seed.or(weaker.seed);

        let mut sets = weaker.sets;
        let mut unset = weaker.unset;
        sets.retain(|name| !has_name(&self.unset, name));
        unset.retain(|name| !has_name(&self.sets, name));
        self.sets.append(&mut sets);
        self.unset.append(&mut unset);
        self.aliases = weaker.aliases.into_iter().chain(self.aliases).collect();
        self.allow.extend(weaker.allow);
        self
    }

    /// The world's file: the one named, else `sample.db` for the sample, else `world.db`.
    pub fn world_file(&self) -> &Path {
        self.world.as_deref().unwrap_or(Path::new(if self.sample {
            sample::WORLD
        } else {
            "world.db"
        }))
    }

    /// The sources, the sample included.
    pub fn all_sources(&self) -> Vec<Source> {
        self.sample
            .then(sample::source)
            .into_iter()
            .chain(self.sources.iter().cloned().map(Source::Path))
            .collect()
    }

    /// How the sources are to be read.
    pub fn read_options(&self) -> Result<ReadOptions, Error> {
        let label = self.encoding.as_deref().unwrap_or("utf-8");
        let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::Settings(format!(
                "`{label}` is no encoding; examples are utf-8, windows-1252 and windows-1251"
            ))
        })?;
        let exclude = Exclusions::new(self.patterns_to_exclude());
        Ok(ReadOptions {
            era: self.era,
            engine: self.engine,
            sets_on: self.sets.clone(),
            sets_off: self.unset.clone(),
            exclude: exclude.map_err(|cause| Error::Settings(cause.to_string()))?,
            encoding,
            aliases: self.aliases.clone(),
        })
    }

    /// [`Settings::exclude`] in a form that means the same from any folder. A shell completes a
    /// path from the current folder, and of that only the part from its source on is kept.
    pub(crate) fn patterns_to_exclude(&self) -> BTreeSet<String> {
        let with_slashes = |text: &str| text.replace('\\', "/").trim_start_matches("./").to_owned();
        let from_source = |pattern: &str, source: &PathBuf| {
            let spelt = with_slashes(&source.to_string_lossy());
            let within = pattern.strip_prefix(spelt.trim_end_matches('/'))?;
            let root = resolve_path(source);
            let name = root.file_name()?.to_string_lossy();
            within.starts_with('/').then(|| format!("{name}{within}"))
        };
        let patterns = self.exclude.iter().map(|written| {
            let pattern = with_slashes(written);
            let mut sources = self.sources.iter();
            let shortened = sources.find_map(|source| from_source(&pattern, source));
            shortened.unwrap_or(pattern)
        });
        patterns.collect()
    }

    /// The names in [`Settings::unset`] that are those of sets, and not of settings.
    pub(crate) fn sets_turned_off(&self) -> impl Iterator<Item = &String> {
        const SETTINGS: [&str; 5] = ["aliases", "client", "encoding", "era", "exclude"];
        self.unset
            .iter()
            .filter(|name| !SETTINGS.contains(&name.as_str()))
    }

    /// A warning for each set that is turned on or off and that the content does not have.
    pub fn unknown_sets(&self, content: &Content) -> Vec<String> {
        let named = self.sets.iter().chain(self.sets_turned_off());
        named
            .filter_map(|name| unknown_set(name, content))
            .collect()
    }

    /// Those, and a warning for each pattern that excludes nothing.
    pub fn idle_names(&self, content: &Content) -> Vec<String> {
        let mut warnings = self.unknown_sets(content);
        for pattern in &content.settings().excluded.unused_patterns {
            warnings.push(format!(
                "`{pattern}` excludes nothing, as no file of content matches it"
            ));
        }
        warnings
    }

    /// Opens the client's files, if any are named. The sample has its own. A fault in a facet on
    /// which the content places nothing is no error.
    pub fn open_terrain(&self, content: &Content) -> Result<Option<Terrain>, Error> {
        Ok(self.open_client(content)?)
    }

    pub(crate) fn open_client(&self, content: &Content) -> Result<Option<Terrain>, TerrainError> {
        match &self.client {
            Some(folder) => {
                let is_in_use = |facet| content.places_anything_on(facet);
                Terrain::open_using(folder, content.facets(), is_in_use).map(Some)
            }
            None => Ok(self.sample.then(sample::terrain)),
        }
    }

    /// Reads the sources, with no world involved. Each must hold something recognisable.
    pub fn read_content(&self) -> Result<Content, Error> {
        let content = self.workspace()?.into_content()?;
        self.require_content(&content)?;
        Ok(content)
    }

    /// A [workspace](Settings::workspace) that has read the sources, and fails as
    /// [`Settings::read_content`] does.
    pub fn read_workspace(&self) -> Result<Workspace, Error> {
        let mut workspace = self.workspace()?;
        self.require_content(&*workspace.content()?)?;
        Ok(workspace)
    }

    fn require_content(&self, content: &Content) -> Result<(), Error> {
        if self.all_sources().is_empty() {
            return Err(Error::no_source());
        }
        let mut sources = self.sources.iter();
        match sources.find(|source| holds_nothing(content, source)) {
            Some(source) => Err(Error::nothing_in(source, content)),
            None => Ok(()),
        }
    }

    /// A workspace of the sources, for a caller that goes on reading them as they are edited.
    pub fn workspace(&self) -> Result<Workspace, Error> {
        Ok(Workspace::new(self.all_sources(), self.read_options()?))
    }

    /// Whether [`Settings::allow`] asks not to hear of a diagnostic.
    pub fn allows(&self, diagnostic: &Diagnostic) -> bool {
        self.allow
            .iter()
            .any(|name| name.eq_ignore_ascii_case(diagnostic.code.name))
    }
}

/// What to say of a set that the content does not have; none if it has it.
pub(crate) fn unknown_set(name: &str, content: &Content) -> Option<String> {
    let known = content
        .sets_on
        .iter()
        .chain(&content.sets_off)
        .map(Text::as_str);
    if known.clone().any(|set| same_key(set, name)) {
        return None;
    }
    Some(match nearest(name, known) {
        Some(near) => format!("the sources have no set `{name}`; did you mean `{near}`?"),
        None => format!("the sources have no set `{name}`; `list sets` names theirs"),
    })
}

/// Whether a list of sets has one of this name, however it is spelt.
pub(crate) fn has_name(names: &BTreeSet<String>, name: &str) -> bool {
    names.iter().any(|known| same_key(known, name))
}

/// Whether no file of the content lies in `source`.
pub(crate) fn holds_nothing(content: &Content, source: &Path) -> bool {
    let root = resolve_path(source);
    !content
        .files()
        .iter()
        .any(|file| file.path.starts_with(&root))
}
