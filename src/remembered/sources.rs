//! Joining the sources that a run names with those that its world remembers.

use std::path::{Path, PathBuf};

use shardwright_content::Content;
use shardwright_formats::{ReadOptions, Source};
use shardwright_text::resolve_path;

use super::relocation::Relocation;
use super::sketch::Sketch;
use super::stored::{StoredPath, StoredSettings, StoredSource};
use crate::Error;

/// A source is one that has moved if it has this share of that one's entries, or more.
const RESEMBLANCE: f64 = 0.5;

/// One source of a world.
#[derive(Debug, Clone)]
pub(super) struct KnownSource {
    /// Where it is, with links resolved.
    pub root: PathBuf,
    /// As this run's user wrote it, if this run names it.
    pub spelt: Option<PathBuf>,
    /// What the world's files call it, if the world knew it.
    pub stored_as: Option<String>,
    link: Option<PathBuf>,
    pub sketch: Sketch,
    pub is_new: bool,
}

/// A world's sources, in order, and what a run does to the list.
#[derive(Debug, Default)]
pub(super) struct Sources {
    pub list: Vec<KnownSource>,
    /// The paths that the run names, resolved: whole sources, and parts of them.
    pub named: Vec<PathBuf>,
    /// The sources that the run takes off the list, with all that they placed.
    pub dropped: Vec<KnownSource>,
    /// Named paths within a source, and sources that a named folder has taken in.
    pub parts: Vec<PathBuf>,
    /// What the run does to the list, in phrases.
    pub changes: Vec<String>,
}

impl KnownSource {
    fn remembered(stored: &StoredSource, relocation: &Relocation) -> KnownSource {
        let link = stored
            .link
            .as_ref()
            .map(|link| relocation.follow(&link.to_path()));
        // The link is what was asked for, wherever it leads now.
        let root = match link.as_ref().filter(|link| link.exists()) {
            Some(link) => resolve_path(link),
            None => relocation.resolve(&stored.path.to_path()),
        };
        KnownSource {
            root,
            spelt: None,
            stored_as: Some(stored.path.as_text()),
            link,
            sketch: stored.sketch.clone(),
            is_new: stored.is_new,
        }
    }

    fn name_as(&mut self, spelt: &Path) {
        let absolute = std::path::absolute(spelt).ok();
        self.link = absolute.filter(|path| path.ancestors().any(Path::is_symlink));
        self.spelt = Some(spelt.to_owned());
    }

    pub fn to_stored(&self) -> StoredSource {
        StoredSource {
            path: StoredPath::new(&self.root),
            link: self.link.as_deref().map(StoredPath::new),
            sketch: self.sketch.clone(),
            is_new: self.is_new,
            _file_names: Default::default(),
        }
    }

    /// The path to read it by, which is also how messages show its files.
    pub fn path(&self) -> &Path {
        self.spelt.as_deref().unwrap_or(&self.root)
    }
}

impl Sources {
    pub fn remembered(stored: &StoredSettings, relocation: &Relocation) -> Sources {
        let mut sources = Sources::default();
        for source in &stored.sources {
            sources
                .list
                .push(KnownSource::remembered(source, relocation));
        }
        sources
    }

    /// Takes a source off the list, and gives its root.
    pub fn forget(&mut self, path: &Path) -> Result<PathBuf, Error> {
        let root = resolve_path(path);
        let is_meant = |source: &KnownSource| {
            source.root == root
                || source.root == path
                || source.stored_as.as_deref() == path.to_str()
        };
        let Some(position) = self.list.iter().position(is_meant) else {
            let roots = self
                .list
                .iter()
                .map(|source| source.root.display().to_string());
            let roots = roots.collect::<Vec<_>>().join(", ");
            let known = if roots.is_empty() { "none" } else { &roots };
            let path = path.display();
            return Err(Error::Settings(format!(
                "the world has no source {path}; it has {known}"
            )));
        };
        let source = self.list.remove(position);
        let root = source.root.clone();
        self.changes
            .push(format!("forgot the source {}", root.display()));
        self.dropped.push(source);
        Ok(root)
    }

    /// Takes in the sources that a run names. If they are the `whole_list`, the rest are dropped.
    pub fn name(
        &mut self,
        paths: &[&PathBuf],
        whole_list: bool,
        options: &ReadOptions,
    ) -> Result<(), Error> {
        for path in paths {
            self.named
                .push(Source::Path(path.to_path_buf()).root()?.path);
        }
        let named = self.named.clone();
        // Only one of these can be a named source in a new place.
        let is_leaving = |source: &KnownSource| {
            let is_within_named = named.iter().any(|root| source.root.starts_with(root));
            !source.root.exists() || (whole_list && !is_within_named)
        };
        for (path, root) in paths.iter().zip(&named) {
            self.name_one(path, root, &is_leaving, options)?;
        }
        if whole_list {
            let unlisted = self.list.extract_if(.., |source| source.spelt.is_none());
            for source in unlisted {
                let root = source.root.display();
                self.changes.push(format!(
                    "dropped the source {root}, which shard.toml does not list"
                ));
                self.dropped.push(source);
            }
        }
        // A run that names them all also says in which order they override each other.
        if self.list.iter().all(|source| source.spelt.is_some()) {
            let position =
                |source: &KnownSource| named.iter().position(|root| *root == source.root);
            if !self.list.is_sorted_by_key(position) {
                self.list.sort_by_key(position);
                self.changes
                    .push("changed the order of the sources".to_owned());
            }
        }
        Ok(())
    }

    /// A named path is a known source, a part of one, a known one in a new place, the folder around
    /// some, or new.
    fn name_one(
        &mut self,
        spelt: &Path,
        root: &Path,
        is_leaving: &dyn Fn(&KnownSource) -> bool,
        options: &ReadOptions,
    ) -> Result<(), Error> {
        let mut staying = self.list.iter_mut().filter(|source| !is_leaving(source));
        if let Some(around) = staying.find(|source| root.starts_with(&source.root)) {
            if around.root == root {
                around.name_as(spelt);
            } else {
                self.parts.push(root.to_owned());
            }
            return Ok(());
        }

        let position = match self.find_moved(root, is_leaving, options)? {
            Some(position) => {
                let old_root = std::mem::replace(&mut self.list[position].root, root.to_owned());
                let phrase = format!(
                    "found the source {} at {}",
                    old_root.display(),
                    root.display()
                );
                self.changes.push(phrase);
                position
            }
            None => self.add(root),
        };
        self.list[position].name_as(spelt);
        let is_taken_in =
            |source: &mut KnownSource| source.root != root && source.root.starts_with(root);
        for inner in self.list.extract_if(.., is_taken_in) {
            self.parts.push(inner.root.clone());
            // Its objects are now the outer source's, so this removes none of them. But it has the
            // world's files follow the inner source, if the project has moved too.
            self.dropped.push(inner);
        }
        Ok(())
    }

    /// Adds a source in the place of the first one that it takes in, or else last.
    fn add(&mut self, root: &Path) -> usize {
        let inner = self
            .list
            .iter()
            .position(|source| source.root.starts_with(root));
        let position = inner.unwrap_or(self.list.len());
        let source = KnownSource {
            root: root.to_owned(),
            spelt: None,
            stored_as: None,
            link: None,
            sketch: Sketch::default(),
            is_new: true,
        };
        self.list.insert(position, source);
        self.changes
            .push(format!("added the source {}", root.display()));
        position
    }

    /// The position of the leaving source that most resembles what is at `root`, if any does.
    fn find_moved(
        &self,
        root: &Path,
        is_leaving: &dyn Fn(&KnownSource) -> bool,
        options: &ReadOptions,
    ) -> Result<Option<usize>, Error> {
        // A source whose folder holds `root` has been narrowed, and its files have not moved.
        let may_have_moved =
            |source: &KnownSource| is_leaving(source) && !root.starts_with(&source.root);
        if !self.list.iter().any(may_have_moved) {
            return Ok(None);
        }
        let content = read_alone(root, options)?;
        let shares = self.list.iter().enumerate();
        let shares = shares
            .filter(|(_, source)| may_have_moved(source))
            .map(|(position, source)| (position, source.sketch.share_in(&content)));
        let best = shares.max_by(|(_, one), (_, other)| one.total_cmp(other));
        Ok(best
            .filter(|&(_, share)| share >= RESEMBLANCE)
            .map(|(position, _)| position))
    }
}

/// What one path holds, as the only source.
pub(super) fn read_alone(path: &Path, options: &ReadOptions) -> Result<Content, Error> {
    Ok(shardwright_formats::read(
        &[Source::Path(path.to_owned())],
        options,
    )?)
}
