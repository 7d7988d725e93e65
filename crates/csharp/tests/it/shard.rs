//! Scripts that can be edited, with a catalog that follows them.

use std::collections::BTreeMap;
use std::sync::Arc;

use shardwright_content::{Era, FileId, Records};
use shardwright_csharp::{Catalog, Script, Settings};
use shardwright_text::SourceText;

/// Files below this number are in the first source, and the others in the second.
pub const SECOND_SOURCE: u32 = 100;

struct File {
    text: String,
    script: Arc<Script>,
}

pub struct Shard {
    files: BTreeMap<u32, File>,
    catalog: Catalog,
    pub era: Era,
}

fn script(file: u32, text: &str) -> Arc<Script> {
    Arc::new(Script::new(FileId(file), Arc::new(SourceText::from(text))))
}

impl Shard {
    pub fn with(files: &[(u32, &str)]) -> Shard {
        let mut shard = Shard {
            files: BTreeMap::new(),
            catalog: Catalog::default(),
            era: Era::Ej,
        };
        for (file, text) in files {
            shard.save(*file, text);
        }
        shard.update();
        shard
    }

    pub fn text(&self, file: u32) -> Option<&str> {
        Some(&self.files.get(&file)?.text)
    }

    pub fn save(&mut self, file: u32, text: &str) {
        let script = script(file, text);
        let text = text.to_owned();
        self.files.insert(file, File { text, script });
    }

    #[track_caller]
    pub fn replace(&mut self, file: u32, old: &str, new: &str) {
        let text = &self.files[&file].text;
        assert!(text.contains(old), "file {file} has no `{old}`");
        self.save(file, &text.replace(old, new));
    }

    pub fn remove(&mut self, file: u32) {
        self.files.remove(&file);
    }

    /// Updates the catalog, checks that it gives what a new one gives from the bare texts, and says
    /// how many classes it evaluated.
    #[track_caller]
    pub fn update(&mut self) -> usize {
        let kept = self.sources(|_, file| Arc::clone(&file.script));
        let settings = Settings {
            era: self.era,
            config: Default::default(),
        };
        let updated = self.catalog.update(&kept, settings.clone());
        let reread = self.sources(|id, file| script(id, &file.text));
        let fresh = Catalog::default().update(&reread, settings);
        assert_eq!(updated.len(), fresh.len());
        for (updated, fresh) in updated.iter().zip(&fresh) {
            assert_same(updated, fresh);
        }
        self.catalog.evaluation_count()
    }

    fn sources(&self, script: impl Fn(u32, &File) -> Arc<Script>) -> Vec<Vec<Arc<Script>>> {
        let mut sources = vec![Vec::new(), Vec::new()];
        for (&id, file) in &self.files {
            sources[usize::from(id >= SECOND_SOURCE)].push(script(id, file));
        }
        sources.retain(|scripts| !scripts.is_empty());
        sources
    }
}

#[track_caller]
fn assert_same(updated: &Records, fresh: &Records) {
    assert_eq!(updated.diagnostics, fresh.diagnostics);
    assert_eq!(updated.templates.len(), fresh.templates.len());
    for (updated, fresh) in updated.templates.iter().zip(&fresh.templates) {
        assert_eq!(updated, fresh);
    }
}
