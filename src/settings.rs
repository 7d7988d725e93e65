//! A shard's settings, from flags or from `shard.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use shardwright_content::{Content, Era, Facets};
use shardwright_formats::{Encoding, ReadOptions, Source};
use shardwright_terrain::Terrain;

use crate::{Error, sample};

/// What to read and where to keep the world. What is left unset is taken from the world, which remembers its settings.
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
    /// The era. Without one, each format has its own default.
    pub era: Option<Era>,
    /// Sets of content to turn on.
    pub sets: BTreeSet<String>,
    /// Sets of content to turn off. For a world, `era`, `client` and `encoding` drop the remembered setting.
    pub unset: BTreeSet<String>,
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

    /// Reads a `shard.toml`, whose paths are relative to its folder. A missing file gives the defaults.
    pub fn from_file(path: &Path) -> Result<Settings, Error> {
        let bytes = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Settings::default()),
            read => read.map_err(|cause| {
                Error::Settings(format!("cannot read {}: {cause}", path.display()))
            })?,
        };
        let text = shardwright_formats::decode(&bytes, ReadOptions::default().encoding)
            .replace("\r\r\n", "\n");
        let mut settings: Settings = toml::from_str(&text).map_err(|error| {
            let line = text[..error.span().map_or(0, |span| span.start)]
                .matches('\n')
                .count()
                + 1;
            Error::Settings(format!("{}:{line}: {}", path.display(), error.message()))
        })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for path in settings
            .sources
            .iter_mut()
            .chain(&mut settings.world)
            .chain(&mut settings.client)
        {
            *path = folder.join(&*path);
        }
        Ok(settings)
    }

    /// These settings, with `weaker` filling in what they leave unset.
    pub fn or(mut self, weaker: Settings) -> Settings {
        if self.sources.is_empty() && !self.sample {
            (self.sources, self.sample) = (weaker.sources, weaker.sample);
        }
        let keeps = |name: &str| !self.unset.contains(name);
        self.client = self.client.or(weaker.client.filter(|_| keeps("client")));
        self.era = self.era.or(weaker.era.filter(|_| keeps("era")));
        self.encoding = self
            .encoding
            .or(weaker.encoding.filter(|_| keeps("encoding")));
        self.world = self.world.or(weaker.world);
        self.seed = self.seed.or(weaker.seed);
        let names = |names: &BTreeSet<String>, name: &str| {
            names
                .iter()
                .any(|it| shardwright_content::same_key(it, name))
        };
        let unset: Vec<String> = weaker
            .unset
            .into_iter()
            .filter(|name| !names(&self.sets, name))
            .collect();
        self.sets.extend(
            weaker
                .sets
                .into_iter()
                .filter(|name| !names(&self.unset, name)),
        );
        self.unset.extend(unset);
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
        let (sets_on, sets_off) = (self.sets.clone(), self.unset.clone());
        Ok(ReadOptions {
            era: self.era,
            sets_on,
            sets_off,
            encoding,
            aliases: self.aliases.clone(),
        })
    }

    /// A warning for each set that is turned on or off and that the content does not have.
    pub fn unknown_sets(&self, content: &Content) -> Vec<String> {
        let known = || content.sets_on.iter().chain(&content.sets_off);
        let named = self
            .sets
            .iter()
            .chain(self.unset.iter().filter(|name| is_set(name)));
        let unknown =
            named.filter(|name| !known().any(|set| shardwright_content::same_key(set, name)));
        unknown
            .map(|name| format!("the sources have no set `{name}`; `list sets` names theirs"))
            .collect()
    }

    /// Opens the client's files, if any are named. The sample has its own.
    pub fn open_terrain(&self, facets: &Facets) -> Result<Option<Terrain>, Error> {
        match &self.client {
            Some(folder) => Ok(Some(Terrain::open(folder, facets)?)),
            None => Ok(self.sample.then(sample::terrain)),
        }
    }

    /// Reads the sources, with no world involved. Each must hold something recognisable.
    pub fn read_content(&self) -> Result<Content, Error> {
        let sources = self.all_sources();
        if sources.is_empty() {
            return Err(Error::no_source());
        }
        let content = shardwright_formats::read(&sources, &self.read_options()?)?;
        self.sources
            .iter()
            .find(|source| holds_nothing(&content, source))
            .map_or(Ok(content), |source| Err(Error::NoContent(source.clone())))
    }
}

/// Whether a name in [`Settings::unset`] is that of a set, rather than of a setting.
pub(crate) fn is_set(name: &str) -> bool {
    !["aliases", "client", "encoding", "era"].contains(&name)
}

/// Whether no file of the content lies in `source`.
pub(crate) fn holds_nothing(content: &Content, source: &Path) -> bool {
    dunce::canonicalize(source).is_ok_and(|root| {
        !content
            .files()
            .iter()
            .any(|file| file.path.starts_with(&root))
    })
}
