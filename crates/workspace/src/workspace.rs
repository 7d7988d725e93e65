//! The sources with their content, kept up to date.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use shardwright_check::Suggestions;
use shardwright_content::{Content, Diagnostic, SourceText};
use shardwright_formats::{OpenError, ReadOptions, Source, SourceCache};
use shardwright_terrain::Terrain;
use shardwright_text::{decode, resolve_path};

/// Some sources, any unsaved text that stands in for their files, and the content of it all.
///
/// Nothing is read until content is asked for. Whatever has happened to it, a workspace gives what
/// a new one would give, provided that it was told of each change or asked to look for them.
pub struct Workspace {
    pub(crate) cache: SourceCache,
    /// None if something has changed since it was made.
    content: Option<Arc<Content>>,
    suggestions: Suggestions,
}

impl Workspace {
    /// A workspace of sources, of which a later one overrides an earlier one.
    pub fn new(sources: Vec<Source>, options: ReadOptions) -> Workspace {
        Workspace {
            cache: SourceCache::new(sources, options),
            content: None,
            suggestions: Suggestions::default(),
        }
    }

    /// Has it read other sources, or read them in another way. Unsaved text stays.
    pub fn configure(&mut self, sources: Vec<Source>, options: ReadOptions) {
        if self.cache.configure(sources, options) {
            self.discard_content();
        }
    }

    /// Notes that a file or a folder was written, made or deleted.
    pub fn note_change(&mut self, path: &Path) {
        for path in self.paths_within_sources(path) {
            self.cache.note_change(&path);
        }
        self.discard_content();
    }

    /// Looks at every file for changes that it has not been told of.
    pub fn look_for_changes(&mut self) {
        self.cache.look_for_changes();
        self.discard_content();
    }

    /// Has an editor's unsaved text stand for a file, which need not exist yet.
    pub fn set_buffer(&mut self, path: &Path, text: &str) {
        self.replace_buffer(path, Some(text.as_bytes().into()));
    }

    /// Goes back to the file on disk.
    pub fn close_buffer(&mut self, path: &Path) {
        self.replace_buffer(path, None);
    }

    pub(crate) fn replace_buffer(&mut self, path: &Path, bytes: Option<Arc<[u8]>>) {
        for path in self.paths_within_sources(path) {
            self.cache.set_buffer(&path, bytes.clone());
        }
        self.discard_content();
    }

    /// The content as it is now. Only a source that cannot be opened is an error.
    pub fn content(&mut self) -> Result<Arc<Content>, OpenError> {
        let content = match self.content.take() {
            Some(content) => content,
            None => Arc::new(self.cache.content()?),
        };
        Ok(self.content.insert(content).clone())
    }

    /// The content, for a caller that needs it only once. That is quicker, and takes less memory.
    pub fn into_content(self) -> Result<Content, OpenError> {
        self.cache.into_content()
    }

    /// All that is wrong with the content as it is now, in file order. Rules about the ground need
    /// `terrain`.
    pub fn diagnostics(&mut self, terrain: Option<&Terrain>) -> Result<Vec<Diagnostic>, OpenError> {
        let content = self.content()?;
        Ok(shardwright_check::check_again(
            &content,
            terrain,
            &mut self.suggestions,
        ))
    }

    pub(crate) fn has_buffer(&self, path: &Path) -> bool {
        self.cache.buffer(path).is_some()
    }

    /// The content as it would be if some of its files had these [drafts](draft_of).
    pub(crate) fn content_with(
        &mut self,
        drafts: &[(&Path, Arc<[u8]>)],
    ) -> Result<Content, OpenError> {
        let mut buffers = Vec::new();
        for (path, bytes) in drafts {
            buffers.push((path, self.swap_buffer(path, Some(bytes.clone()))));
        }
        let content = self.cache.content();
        for (path, buffer) in buffers {
            self.swap_buffer(path, buffer);
        }
        content
    }

    /// Has other bytes stand for a file of the content, and gives those that did. What has been
    /// made of the content stays, until it is [discarded](Workspace::discard_content).
    pub(crate) fn swap_buffer(
        &mut self,
        path: &Path,
        bytes: Option<Arc<[u8]>>,
    ) -> Option<Arc<[u8]>> {
        let before = self.cache.buffer(path).cloned();
        self.cache.set_buffer(path, bytes);
        before
    }

    pub(crate) fn discard_content(&mut self) {
        // Freeing a whole shard's records takes milliseconds that an editor need not wait for.
        if let Some(content) = self.content.take() {
            rayon::spawn(move || drop(content));
        }
    }

    /// The names that the sources can have for a path. They know a file by their own root, with its
    /// links resolved, and then by the names below it, whether or not those are links.
    fn paths_within_sources(&self, path: &Path) -> Vec<PathBuf> {
        let mut paths = vec![resolve_path(path)];
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        for folder in absolute.ancestors().skip(1) {
            let below = absolute.strip_prefix(folder).unwrap_or(&absolute);
            let spelling = resolve_path(folder).join(below);
            if !paths.contains(&spelling) && self.cache.has_root_above(&spelling) {
                paths.push(spelling);
            }
        }
        paths
    }
}

/// The new bytes of a file as a buffer, which is read as they will be once they are saved.
pub(crate) fn draft_of(bytes: &[u8], before: &SourceText) -> Arc<[u8]> {
    // A buffer that is valid UTF-8 is taken for that, and so is UTF-16 without its mark.
    if before.encoding().is_ascii_compatible() || before.has_byte_order_mark() {
        bytes.into()
    } else {
        decode(bytes, before.encoding()).as_bytes().into()
    }
}
