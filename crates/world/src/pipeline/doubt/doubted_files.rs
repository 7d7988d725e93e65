//! The files that a run could not take at their word, and what each may be hiding.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Damage, Diagnostic, FileId, Severity, Span, Subject, Text};

use crate::hash::Hash;
use crate::pipeline::Run;
use crate::pipeline::files::provenance_file;
use crate::{ProvenanceFile, StandardStep, World};

bitflags::bitflags! {
    /// What a file contributes to a world.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Gives: u8 {
        /// Objects at their places.
        const OBJECTS = 1;
        /// Templates, tables and lists.
        const TEMPLATES = 1 << 1;
        /// Regions, which spawners name.
        const REGIONS = 1 << 2;
        /// Kinds of door, and where to look for door frames.
        const DOOR_RULES = 1 << 3;
        /// The names and sizes of facets.
        const FACETS = 1 << 4;
    }
}

/// How bad a file's diagnostics are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gravity {
    /// It was understood, but has an error, such as a coordinate off the map, that may be a typo.
    Mistaken,
    /// Some of it was not understood.
    Misread,
    /// It could not be read at all.
    Unreadable,
}

/// A file, or a folder that cannot be listed, with diagnostics.
#[derive(Debug)]
pub(super) struct DoubtedFile {
    pub file: ProvenanceFile,
    pub gravity: Gravity,
    /// The lines of its diagnostics, with 0 for the whole file.
    pub lines: Vec<u32>,
    /// What it gives or, if it now gives nothing, all that it may have given.
    pub gives: Gives,
    /// Whether it has a diagnostic that the first release counted as damage.
    pub is_damaged: bool,
    /// A hash of its path and bytes.
    pub text_hash: u64,
    /// A hash of its path, bytes and diagnostics. The diagnostics can change while the bytes do
    /// not, as when a facet is no longer defined.
    pub diagnostics_hash: u64,
}

/// What each of the content's files gives.
pub(super) fn contributions(content: &Content) -> BTreeMap<FileId, Gives> {
    let files = content.files().iter();
    let mut gives: BTreeMap<_, _> = files.map(|file| (file.id, Gives::empty())).collect();
    let mut note = |what: Gives, spans: &mut dyn Iterator<Item = Span>| {
        // Records come file by file, so most need no lookup.
        let mut last = None;
        for span in spans.filter(|span| last.replace(span.file) != Some(span.file)) {
            if let Some(of_file) = gives.get_mut(&span.file) {
                *of_file |= what;
            }
        }
    };
    note(
        Gives::OBJECTS,
        &mut content.decorations.iter().map(|record| record.span),
    );
    note(
        Gives::OBJECTS,
        &mut content.signs.iter().map(|record| record.span),
    );
    note(
        Gives::OBJECTS,
        &mut content.teleporters.iter().map(|record| record.span),
    );
    note(
        Gives::OBJECTS,
        &mut content.spawners.iter().map(|record| record.span),
    );
    note(
        Gives::OBJECTS,
        &mut content.left_out.iter().map(|record| record.span),
    );
    // An unreadable entry of a door specification may have said where to look for frames.
    let lost_doors = content
        .left_out
        .iter()
        .filter(|entry| entry.subject == Subject::Doors);
    note(Gives::DOOR_RULES, &mut lost_doors.map(|entry| entry.span));
    note(
        Gives::OBJECTS | Gives::DOOR_RULES,
        &mut content.doors.iter().map(|record| record.span),
    );
    note(
        Gives::DOOR_RULES,
        &mut content.door_searches.iter().map(|record| record.span),
    );
    note(
        Gives::TEMPLATES,
        &mut content.templates.iter().map(|record| record.span),
    );
    note(
        Gives::TEMPLATES,
        &mut content.tables.iter().map(|record| record.span),
    );
    note(
        Gives::TEMPLATES,
        &mut content.value_lists.iter().map(|record| record.span),
    );
    note(
        Gives::REGIONS,
        &mut content.regions.iter().map(|record| record.span),
    );
    gives
}

/// The doubted files of a run: the content's files that have diagnostics, and the world's files
/// that are still there but were not recognised.
pub(super) fn find(
    world: &World,
    run: Run,
    gives: &BTreeMap<FileId, Gives>,
    read: &FxHashMap<PathBuf, FileId>,
) -> Vec<DoubtedFile> {
    let content = run.content;
    let mut by_file: BTreeMap<FileId, Vec<&Diagnostic>> = BTreeMap::new();
    for diagnostic in &content.diagnostics {
        if diagnostic.casts_doubt() || diagnostic.severity == Severity::Error {
            by_file
                .entry(diagnostic.span.file)
                .or_default()
                .push(diagnostic);
        }
    }
    let mut doubted = Vec::new();
    for (id, diagnostics) in by_file {
        if let Some(file) = content.file(id) {
            let gives = gives[&id];
            doubted.push(DoubtedFile::new(
                content,
                provenance_file(file, content),
                &file.path,
                &diagnostics,
                gives,
            ));
        }
    }
    for file in unrecognised_files(world, content, read) {
        doubted.push(DoubtedFile::new(
            content,
            file.clone(),
            &file.location(),
            &[],
            Gives::empty(),
        ));
    }

    if doubted
        .iter()
        .any(|doubted_file| doubted_file.gives.is_empty())
    {
        let given = given_earlier(world);
        for doubted_file in doubted
            .iter_mut()
            .filter(|doubted_file| doubted_file.gives.is_empty())
        {
            let earlier = given.get(&doubted_file.file.location());
            doubted_file.gives = earlier.copied().unwrap_or(Gives::all());
        }
    }
    doubted
}

impl DoubtedFile {
    /// A file without diagnostics is one that was not recognised.
    fn new(
        content: &Content,
        file: ProvenanceFile,
        path: &Path,
        diagnostics: &[&Diagnostic],
        gives: Gives,
    ) -> DoubtedFile {
        let gravity = diagnostics
            .iter()
            .map(|diagnostic| gravity_of(diagnostic))
            .max();
        let text_hash = Hash::default().text(&file.path).file(path);
        let messages = diagnostics.iter().map(|diagnostic| &diagnostic.message);
        let lines = diagnostics
            .iter()
            .map(|diagnostic| content.line_of(diagnostic.span));
        DoubtedFile {
            gravity: gravity.unwrap_or(Gravity::Misread),
            lines: if diagnostics.is_empty() {
                vec![0]
            } else {
                lines.collect()
            },
            gives,
            is_damaged: diagnostics
                .iter()
                .any(|diagnostic| diagnostic.code.damage != Damage::None),
            text_hash: text_hash.0,
            diagnostics_hash: messages
                .fold(text_hash, |hash, message| hash.text(message))
                .text("")
                .0,
            file,
        }
    }

    /// The file and the line of its first diagnostic, for a message.
    pub fn describe(&self) -> Text {
        match self.lines.first() {
            None | Some(0) => self.file.path.clone(),
            Some(line) => format!("{}:{line}", self.file.path).into(),
        }
    }
}

fn gravity_of(diagnostic: &Diagnostic) -> Gravity {
    if diagnostic.code.damage == Damage::Whole {
        Gravity::Unreadable
    } else if diagnostic.casts_doubt() {
        Gravity::Misread
    } else {
        Gravity::Mistaken
    }
}

/// The world's files that still lie in a source, and that no format claimed this time.
fn unrecognised_files<'w>(
    world: &'w World,
    content: &Content,
    read: &FxHashMap<PathBuf, FileId>,
) -> Vec<&'w ProvenanceFile> {
    let settings = content.settings();
    let mut unread: Vec<&ProvenanceFile> = world.header.files.iter().collect();
    unread.retain(|file| {
        let location = file.location();
        let mut sources = settings.sources.iter().filter(|source| !source.embedded);
        let mut copies = settings.passed_over.iter();
        !read.contains_key(&location)
            && sources.any(|source| location.starts_with(&source.path))
            && !copies.any(|copy| location.starts_with(&copy.path))
            && location.is_file()
    });
    if !unread.is_empty() {
        // It may have been read under another name: through a link, or after a change of case on a
        // file system that ignores case.
        let files = content.files().iter();
        let real_paths: FxHashSet<PathBuf> = files
            .filter_map(|file| file.path.canonicalize().ok())
            .collect();
        unread.retain(|file| {
            let real_path = file.location().canonicalize();
            real_path.is_ok_and(|path| !real_paths.contains(&path))
        });
    }
    unread
}

/// What each file that has objects in the world is known to give.
fn given_earlier(world: &World) -> FxHashMap<PathBuf, Gives> {
    let mut by_number = vec![Gives::empty(); world.header.files.len()];
    for entity in world.entities() {
        let number = entity.provenance.and_then(|provenance| provenance.file);
        if let Some(gives) = number.and_then(|number| by_number.get_mut(number as usize)) {
            *gives |= Gives::OBJECTS;
            if entity.is_from(StandardStep::Doors) {
                *gives |= Gives::DOOR_RULES;
            }
        }
    }
    let locations = world.header.files.iter().map(ProvenanceFile::location);
    let files = locations.zip(by_number);
    files.filter(|(_, gives)| !gives.is_empty()).collect()
}
