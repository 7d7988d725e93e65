//! The files that a world's objects came from, and how far a run can trust what they say now.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Damage, FileId, Severity, SourceFile, Text};

use super::Run;
use crate::{OriginFile, World};

/// What a run knows of the world's files.
pub(super) struct Files {
    by_location: FxHashMap<PathBuf, u32>,
    /// The world's number for each of the content's files that has needed one in this run.
    numbers: Vec<Option<u32>>,
    /// The lines of each damaged file that could not be read.
    damaged: FxHashMap<PathBuf, Vec<u32>>,
    faulty: FxHashSet<PathBuf>,
    removals_under: Vec<PathBuf>,
}

/// How one of the world's files stands in a run.
#[derive(Debug, Clone, Default)]
pub(super) struct Standing {
    /// Whether the run leaves its source out.
    pub is_outside_run: bool,
    /// Whether it has an error. What seems to be gone may then be a typo.
    pub is_faulty: bool,
    /// The lines that could not be read, with 0 for the whole file. What seems to be gone may be on one of them.
    pub unread_lines: Vec<u32>,
}

impl Standing {
    pub fn is_damaged(&self) -> bool {
        !self.unread_lines.is_empty()
    }
}

impl Files {
    pub fn new(world: &mut World, run: Run) -> Files {
        let content = run.content;
        let sources = || {
            content
                .settings()
                .sources
                .iter()
                .map(|source| source.path.clone())
                .collect()
        };
        let mut files = Files {
            by_location: world
                .header
                .files
                .iter()
                .map(OriginFile::location)
                .zip(0..)
                .collect(),
            numbers: vec![None; content.files().len()],
            damaged: FxHashMap::default(),
            faulty: FxHashSet::default(),
            removals_under: run.scope.removals_under.clone().unwrap_or_else(sources),
        };
        let mut newly_damaged: Vec<FileId> = Vec::new();
        for (fault, file) in content
            .diagnostics
            .iter()
            .filter_map(|it| Some((it, content.file(it.span.file)?)))
        {
            if fault.severity == Severity::Error {
                files.faulty.insert(file.path.clone());
            }
            if fault.code.damage != Damage::None {
                files
                    .damaged
                    .entry(file.path.clone())
                    .or_default()
                    .push(fault.span.line);
                newly_damaged.extend(
                    Some(fault.span.file).filter(|_| !files.by_location.contains_key(&file.path)),
                );
            }
        }
        newly_damaged.dedup();
        files.follow_renames(&newly_damaged, content, world);
        // Once known, a file that stays damaged is not taken for the new name of one that is deleted later.
        newly_damaged
            .into_iter()
            .for_each(|id| _ = files.number(id, content, world));
        files
    }

    /// A sound file that is renamed takes its objects along by declaring them. One that cannot be read does not, so a
    /// file that vanished when a damaged one of its name, or in its folder, appeared is taken to be that one.
    fn follow_renames(&mut self, newly_damaged: &[FileId], content: &Content, world: &mut World) {
        if newly_damaged.is_empty() {
            return;
        }
        let present: FxHashSet<&Path> = content.files().iter().map(|file| &*file.path).collect();
        let appeared = newly_damaged.iter().filter_map(|&id| content.file(id));
        let by_name: FxHashMap<_, _> = appeared
            .clone()
            .map(|file| (file.path.file_name(), file))
            .collect();
        let by_folder: FxHashMap<_, _> = appeared
            .map(|it| ((it.path.parent(), it.path.extension()), it))
            .collect();
        for (number, stored) in (0..).zip(&mut world.header.files) {
            let old = stored.location();
            let new = by_name
                .get(&old.file_name())
                .copied()
                .or_else(|| by_folder.get(&(old.parent(), old.extension())).copied());
            if let Some(new) = new.filter(|_| !present.contains(&*old) && self.is_in_run(&old)) {
                *stored = origin_file(new, content);
                self.by_location.remove(&old);
                self.by_location.insert(new.path.clone(), number);
            }
        }
    }

    fn is_in_run(&self, location: &Path) -> bool {
        self.removals_under
            .iter()
            .any(|root| location.starts_with(root))
    }

    /// The world's number for one of the content's files.
    pub fn number(&mut self, id: FileId, content: &Content, world: &mut World) -> Option<u32> {
        let (file, number) = (content.file(id)?, &mut self.numbers[id.0 as usize]);
        Some(*number.get_or_insert_with(|| {
            let (known, stored) = (&mut world.header.files, origin_file(file, content));
            let number = *self
                .by_location
                .entry(stored.location())
                .or_insert(known.len() as u32);
            match known.get_mut(number as usize) {
                Some(earlier) => *earlier = stored,
                None => known.push(stored),
            }
            number
        }))
    }

    /// The standing of each of the world's files. A folder that cannot be read damages all that was in it.
    pub fn standings(&self, world: &World) -> Vec<Standing> {
        let standing = |location: &Path| Standing {
            is_outside_run: !self.is_in_run(location),
            is_faulty: self.faulty.contains(location),
            unread_lines: location
                .ancestors()
                .find_map(|path| self.damaged.get(path))
                .cloned()
                .unwrap_or_default(),
        };
        world
            .header
            .files
            .iter()
            .map(|file| standing(&file.location()))
            .collect()
    }
}

fn origin_file(file: &SourceFile, content: &Content) -> OriginFile {
    let source = Text::new(
        content.settings().sources[file.source]
            .path
            .to_string_lossy(),
    );
    OriginFile {
        source,
        path: file.relative.clone(),
    }
}
