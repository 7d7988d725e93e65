//! The files that a run could not take at their word, and what each may be hiding.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Damage, Diagnostic, FileId, Severity, Span, Subject, Text, codes,
};

use crate::hash::Hash;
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

/// A failed save or a slip at the shell leaves a file without a byte. Deleting its last few lines
/// does too, so that is only doubted of a file that had placed at least this many objects, or of
/// one whose notation has no empty form.
const MANY_OBJECTS: usize = 10;

/// A file, or a folder that cannot be listed, with diagnostics.
#[derive(Debug)]
pub(super) struct DoubtedFile {
    pub file: ProvenanceFile,
    /// That of its new problems; none if all are known.
    pub gravity: Option<Gravity>,
    /// The lines of its new problems, with 0 for the whole file.
    pub lines: Vec<u32>,
    /// What it gives or, if it now gives nothing, all that it may have given.
    pub gives: Gives,
    /// Whether it has a diagnostic that the first release counted as damage.
    pub is_damaged: bool,
    /// A hash of its path and bytes.
    pub text_hash: u64,
    /// The hashes of all its problems.
    pub problems: Vec<u64>,
    /// What to do about it, if it has no diagnostic to say so.
    pub cure: Option<&'static str>,
}

/// A diagnostic, or an entry that one hides.
struct Problem {
    /// It stays the same when other lines of the file are edited.
    hash: u64,
    line: u32,
    gravity: Gravity,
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
/// that are still there but are empty or were not recognised.
pub(super) fn find(
    world: &World,
    content: &Content,
    gives: &BTreeMap<FileId, Gives>,
    read: &FxHashMap<PathBuf, FileId>,
) -> Vec<DoubtedFile> {
    let none_known = BTreeSet::new();
    let known = world.header.doubts.hashes.as_ref().unwrap_or(&none_known);
    let mut doubted = Vec::new();
    let mut unreadable: BTreeMap<FileId, Vec<Span>> = BTreeMap::new();
    for entry in content
        .left_out
        .iter()
        .filter(|entry| entry.reason == "unreadable")
    {
        unreadable
            .entry(entry.span.file)
            .or_default()
            .push(entry.span);
    }
    for of_file in content
        .diagnostics
        .chunk_by(|one, next| one.span.file == next.span.file)
    {
        let mut diagnostics: Vec<&Diagnostic> = of_file.iter().collect();
        diagnostics.retain(|diagnostic| {
            // Of two spawners with one id only the server loses one.
            let is_loss = diagnostic.severity == Severity::Error
                && diagnostic.code != codes::SPAWNER_DUPLICATE_GUID;
            diagnostic.casts_doubt() || is_loss
        });
        let Some(file) = diagnostics
            .first()
            .and_then(|first| content.file(first.span.file))
        else {
            continue;
        };
        let mut doubted_file = DoubtedFile::new(provenance_file(file, content), &file.path);
        doubted_file.gives = gives[&file.id];
        doubted_file.is_damaged = diagnostics
            .iter()
            .any(|diagnostic| diagnostic.code.damage != Damage::None);
        let hidden = unreadable.get(&file.id).map_or(&[][..], Vec::as_slice);
        let problems = doubted_file.problems_of(content, &diagnostics, hidden);
        doubted.push(doubted_file.with_problems(problems, known));
    }

    let unrecognised = unrecognised_files(world, content, read).into_iter();
    let unrecognised = unrecognised.map(|file| {
        (
            file,
            "which is no longer in a format that shardwright reads, is mended or deleted",
        )
    });
    let emptied = emptied_files(world, content, read).into_iter();
    for (file, cure) in
        unrecognised.chain(emptied.map(|file| (file, "which is empty, is restored or deleted")))
    {
        let doubted_file = DoubtedFile {
            cure: Some(cure),
            ..DoubtedFile::new(file.clone(), &file.location())
        };
        let problem = Problem {
            hash: Hash(doubted_file.text_hash).text(cure).0,
            line: 0,
            gravity: Gravity::Misread,
        };
        doubted.push(doubted_file.with_problems(vec![problem], known));
    }

    let mut giving_nothing = doubted
        .iter_mut()
        .filter(|doubted_file| doubted_file.gives.is_empty())
        .peekable();
    if giving_nothing.peek().is_some() {
        let given = given_earlier(world);
        for doubted_file in giving_nothing {
            let earlier = given.get(&doubted_file.file.location());
            doubted_file.gives = earlier.copied().unwrap_or(Gives::all());
        }
    }
    doubted
}

impl DoubtedFile {
    fn new(file: ProvenanceFile, path: &Path) -> DoubtedFile {
        DoubtedFile {
            text_hash: Hash::default().text(&file.path).file(path).0,
            file,
            gravity: None,
            lines: Vec::new(),
            gives: Gives::empty(),
            is_damaged: false,
            problems: Vec::new(),
            cure: None,
        }
    }

    /// Its diagnostics, and the entries that they make unreadable: one that is pasted under a
    /// broken header is a new problem, although the diagnostic is an old one.
    fn problems_of(
        &self,
        content: &Content,
        diagnostics: &[&Diagnostic],
        unreadable: &[Span],
    ) -> Vec<Problem> {
        let diagnostics = diagnostics.iter();
        let reported = diagnostics.map(|diagnostic| {
            (
                diagnostic.span,
                diagnostic.message.as_str(),
                gravity_of(diagnostic),
            )
        });
        let hidden = unreadable.iter().map(|&span| (span, "", Gravity::Misread));
        let mut repeats: FxHashMap<u64, i32> = FxHashMap::default();
        let mut problems = Vec::new();
        for (span, message, gravity) in reported.chain(hidden) {
            // What hides a whole file hides whatever is typed into it next.
            let hash = match text_near(content, span).filter(|_| gravity < Gravity::Unreadable) {
                Some(text) => Hash::default()
                    .text(&self.file.path)
                    .text(text)
                    .text(message),
                None => Hash(self.text_hash).text(message),
            };
            let earlier = repeats.entry(hash.0).or_default();
            *earlier += 1;
            problems.push(Problem {
                hash: hash.numbers([*earlier]).0,
                line: content.line_of(span),
                gravity,
            });
        }
        problems
    }

    fn with_problems(mut self, problems: Vec<Problem>, known: &BTreeSet<u64>) -> DoubtedFile {
        for problem in problems {
            self.problems.push(problem.hash);
            if !known.contains(&problem.hash) {
                self.gravity = self.gravity.max(Some(problem.gravity));
                self.lines.push(problem.line);
            }
        }
        self
    }

    /// The file and the line of its first new problem, for a message.
    pub fn describe(&self) -> Text {
        match self.lines.first() {
            None | Some(0) => self.file.path.clone(),
            Some(line) => format!("{}:{line}", self.file.path).into(),
        }
    }
}

/// The line on which a span starts or, of a long one, the part around that.
fn text_near(content: &Content, span: Span) -> Option<&str> {
    const REACH: usize = 200;
    let source = content.text_around(span)?;
    let text = source.as_str();
    let offset = span.range().start;
    let line = source.line_around(offset);
    let start = text
        .floor_char_boundary(offset.saturating_sub(REACH))
        .clamp(line.start, line.end);
    let end = text
        .floor_char_boundary(offset + REACH)
        .clamp(start, line.end);
    Some(&text[start..end])
}

/// The world's files that have no byte left, where that is hardly meant.
fn emptied_files<'w>(
    world: &'w World,
    content: &Content,
    read: &FxHashMap<PathBuf, FileId>,
) -> Vec<&'w ProvenanceFile> {
    let mut emptied = Vec::new();
    for (number, file) in (0..).zip(&world.header.files) {
        let text = read
            .get(&file.location())
            .and_then(|&id| content.file(id)?.text.as_deref());
        if text.is_some_and(|text| text.as_str().is_empty()) {
            emptied.push((number, file));
        }
    }
    if !emptied.is_empty() {
        let mut counts = vec![0; world.header.files.len()];
        for entity in world.entities().filter(|entity| entity.parent.is_none()) {
            let number = entity.provenance.and_then(|provenance| provenance.file);
            if let Some(count) = number.and_then(|number| counts.get_mut(number as usize)) {
                *count += 1;
            }
        }
        emptied.retain(|&(number, file)| {
            counts[number] >= MANY_OBJECTS || file.path.to_lowercase().ends_with(".json")
        });
    }
    emptied.into_iter().map(|(_, file)| file).collect()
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
            && !settings.excluded.files.contains(&location)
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
