//! When a difference between the sources and the world may be a slip, and is held back.
//!
//! A diagnostic is *new* until a whole run has passed with nothing held back because of it. From
//! then on the world has all that the file gives and nothing that it hides, so the diagnostic is
//! *known* and holds nothing, for as long as its line stays as it is. That is what lets a shard live
//! with the mistakes of its stock content.
//!
//! A new diagnostic holds what its own file placed. If the file was edited, it is also a *suspect*:
//! what seems to be gone from another file may have been pasted or renamed into it, and what
//! depends on templates, regions or door rules may be missing something that it gave.

mod doubted_files;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use shardwright_content::{Content, FileId, Place, Text};

pub(crate) use self::doubted_files::Gives;
use self::doubted_files::{DoubtedFile, Gravity};
use super::files::provenance_file;
use super::{Client, Run};
use crate::{Header, ProvenanceFile, Serial, World};

/// What a world remembers of its sources' diagnostics. As JSON this is part of the world's format.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DoubtMemory {
    /// The hashes of the known problems, and of the files that have them. None in a world of
    /// format 1.
    hashes: Option<BTreeSet<u64>>,
    /// For each object whose change is held, the identity that it is to get. Its line goes stale
    /// meanwhile, so the next run could not infer a move again.
    pub held_changes: BTreeMap<Serial, u64>,
}

/// Why a change or a removal is not made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hold {
    /// Its own file has a new diagnostic: the doubted file with this index.
    OwnFile(usize),
    /// Its file has gone, and the doubted file with this index has the same name.
    Namesake(usize),
    /// A suspect or an absent source may have given one of these things, as these bits.
    Elsewhere(u8),
    /// Its source is missing or empty.
    AbsentSource,
    /// The run names other sources, and only those can remove.
    SourceNotNamed,
    /// The step could not look for it.
    NotSearched,
}

/// What a run doubts.
pub(crate) struct Doubts {
    doubted: Vec<DoubtedFile>,
    /// For each doubted file, how far it reaches.
    reaches: Vec<Reach>,
    /// The doubted files because of which something has been held back.
    blamed: BTreeSet<usize>,
    by_location: FxHashMap<PathBuf, usize>,
    /// The content's files, by location.
    read: FxHashMap<PathBuf, FileId>,
    gives: BTreeMap<FileId, Gives>,
    /// All that the suspects may have given.
    suspected: Gives,
    has_absent_source: bool,
    /// Each two numbers that follow each other in the text of a suspect.
    number_pairs: FxHashSet<[i32; 2]>,
}

/// What a doubted file holds back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// Its diagnostics are known.
    Nothing,
    /// It has not been edited.
    OwnFile,
    /// It is in a new source, which may be an old one in a new place.
    Namesakes,
    /// It is a suspect.
    Everything,
}

/// How one of the world's files stands in a run.
#[derive(Debug, Clone, Default)]
pub(super) struct FileHolds {
    /// What holds every change to its objects, and every removal.
    pub holds_all: Option<Hold>,
    /// What holds the removal of any of its objects.
    pub holds_removals: Option<Hold>,
    /// What holds a removal or a change that would cost a lock, a part or a creature.
    pub holds_losses: Option<Hold>,
    /// The lines of its new diagnostics.
    doubted_lines: Vec<u32>,
    is_gone: bool,
    /// Whether it defines templates, so that its spawners may be derived from other files.
    pub defines_templates: bool,
}

impl FileHolds {
    /// Whether it has new diagnostics of its own.
    pub fn has_new_diagnostics(&self) -> bool {
        !self.doubted_lines.is_empty()
    }
}

/// The holds on each of the world's files, by number.
pub(super) struct HoldsByFile {
    by_number: Vec<FileHolds>,
    of_no_file: FileHolds,
}

impl HoldsByFile {
    pub fn of(&self, file: Option<u32>) -> &FileHolds {
        let holds = file.and_then(|number| self.by_number.get(number as usize));
        holds.unwrap_or(&self.of_no_file)
    }

    pub fn doubted_lines(&self, file: u32) -> &[u32] {
        &self.of(Some(file)).doubted_lines
    }

    /// Whether the content has no such file.
    pub fn is_gone(&self, file: u32) -> bool {
        self.of(Some(file)).is_gone
    }
}

impl Doubts {
    pub(super) fn new(world: &World, run: Run) -> Doubts {
        let content = run.content;
        let files = content.files().iter();
        let read = files
            .map(|file| (provenance_file(file, content).location(), file.id))
            .collect();
        let gives = doubted_files::contributions(content);
        let doubted = doubted_files::find(world, content, &gives, &read);

        let reaches: Vec<Reach> = doubted
            .iter()
            .map(|doubted_file| reach_of(doubted_file, world, run))
            .collect();
        let locations = doubted
            .iter()
            .map(|doubted_file| doubted_file.file.location());
        let mut doubts = Doubts {
            by_location: locations.zip(0..).collect(),
            doubted,
            reaches,
            blamed: BTreeSet::new(),
            read,
            gives,
            suspected: Gives::empty(),
            number_pairs: FxHashSet::default(),
            has_absent_source: !run.absent_sources.is_empty() && !world.is_empty(),
        };
        let suspects = doubts.suspects(Gives::all());
        doubts.suspected = suspects.map(|index| doubts.doubted[index].gives).collect();
        doubts.number_pairs = doubts.number_pairs_in_suspects(content);
        doubts
    }

    fn number_pairs_in_suspects(&self, content: &Content) -> FxHashSet<[i32; 2]> {
        let mut pairs = FxHashSet::default();
        for index in self.suspects(Gives::OBJECTS) {
            let id = self.read.get(&self.doubted[index].file.location());
            if let Some(text) = id.and_then(|&id| content.file(id)?.text.as_deref()) {
                let words = text
                    .as_str()
                    .split(|character: char| !character.is_ascii_digit());
                let numbers: Vec<i32> = words.filter_map(|word| word.parse().ok()).collect();
                pairs.extend(numbers.array_windows());
            }
        }
        pairs
    }

    /// Whether a suspect's text has a place's x and y, so that what stood there was most likely
    /// pasted into it.
    pub fn is_in_suspect(&self, place: Place) -> bool {
        self.number_pairs.contains(&[place.x, place.y])
    }

    /// The suspects that may have given any of these things.
    fn suspects(&self, things: Gives) -> impl Iterator<Item = usize> {
        (0..self.doubted.len()).filter(move |&index| {
            let doubted_file = &self.doubted[index];
            // A file that was understood hides no definition, whatever mistakes it has.
            let hides = match doubted_file.gravity {
                None | Some(Gravity::Mistaken) => doubted_file.gives & Gives::OBJECTS,
                Some(Gravity::Misread | Gravity::Unreadable) => doubted_file.gives,
            };
            self.reaches[index] == Reach::Everything && hides.intersects(things)
        })
    }

    /// The hold on whatever depends on these things, if some of them may be missing.
    pub fn about(&self, things: Gives) -> Option<Hold> {
        let definitions = things - Gives::OBJECTS;
        let is_in_doubt = (self.has_absent_source && !definitions.is_empty())
            || (self.suspected.intersects(things) && self.suspects(things).next().is_some());
        is_in_doubt.then_some(Hold::Elsewhere(things.bits()))
    }

    /// The content's files that place nothing and that objects depend on. The world keeps their
    /// names, to notice when one of them is no longer recognised.
    pub(super) fn side_files(&self) -> impl Iterator<Item = FileId> {
        let files = self.gives.iter();
        files
            .filter(|(_, gives)| gives.intersects(Gives::REGIONS | Gives::DOOR_RULES))
            .map(|(&id, _)| id)
    }

    /// How each of the world's files stands.
    pub(super) fn holds_by_file(&self, header: &Header, run: Run) -> HoldsByFile {
        // While the facets are in doubt, anything can seem to be off the map.
        let facets_differ = run.content.facets().iter().ne(header.facets.iter());
        let of_no_file = FileHolds {
            holds_all: self.about(Gives::FACETS).filter(|_| facets_differ),
            ..FileHolds::default()
        };
        let mut namesakes = FxHashMap::default();
        for (index, doubted_file) in self.doubted.iter().enumerate() {
            if self.reaches[index] >= Reach::Namesakes {
                namesakes.insert(name_of(&doubted_file.file), index);
            }
        }
        let elsewhere = self.about(Gives::OBJECTS);
        let by_number = header.files.iter().map(|file| {
            let mut holds = self.holds_of(file, run, elsewhere);
            if holds.is_gone {
                let namesake = namesakes.get(&name_of(file)).copied().map(Hold::Namesake);
                holds.holds_removals = namesake.or(holds.holds_removals);
            }
            holds.holds_all = holds.holds_all.or(of_no_file.holds_all);
            holds
        });
        HoldsByFile {
            by_number: by_number.collect(),
            of_no_file,
        }
    }

    /// `elsewhere` is the hold on objects that may have been moved into a suspect.
    fn holds_of(&self, file: &ProvenanceFile, run: Run, elsewhere: Option<Hold>) -> FileHolds {
        let location = file.location();
        let id = self.read.get(&location);
        let gives = id.map_or(Gives::empty(), |id| self.gives[id]);
        let mut holds = FileHolds {
            is_gone: id.is_none(),
            defines_templates: gives.contains(Gives::TEMPLATES),
            ..FileHolds::default()
        };

        // What someone has switched off or dropped on purpose was not moved anywhere.
        let sources = run.content.settings().sources.iter();
        let is_dropped = !is_under(&location, sources.map(|source| &source.path));
        let is_switched_off = run.options_changed && id.is_some() && gives.is_empty();
        if !is_dropped && !is_switched_off {
            holds.holds_losses = elsewhere;
            // A whole file that has gone may have been renamed.
            holds.holds_removals = elsewhere.filter(|_| holds.is_gone);
        }
        if !run.may_remove_from(&location) {
            holds.holds_removals = holds.holds_removals.or(Some(Hold::SourceNotNamed));
        }

        // A folder that cannot be listed hides all that was in it.
        let doubted_file = location
            .ancestors()
            .find_map(|path| self.by_location.get(path));
        if is_under(&location, run.absent_sources) {
            holds.holds_all = Some(Hold::AbsentSource);
        } else if let Some(&index) =
            doubted_file.filter(|&&index| self.reaches[index] > Reach::Nothing)
        {
            holds.doubted_lines = self.doubted[index].lines.clone();
            match self.doubted[index].gravity {
                Some(Gravity::Mistaken) => {
                    holds.holds_losses = Some(Hold::OwnFile(index));
                    holds.holds_removals = holds.holds_losses;
                }
                _ => holds.holds_all = Some(Hold::OwnFile(index)),
            }
        }
        holds
    }

    /// Notes that something was held back, so that the diagnostics behind it stay new, and says
    /// what has to happen before it can be done.
    pub(super) fn blame(&mut self, hold: Hold) -> Option<String> {
        const NAMED: usize = 3;
        let culprits: Vec<usize> = match hold {
            Hold::OwnFile(index) | Hold::Namesake(index) => vec![index],
            Hold::Elsewhere(bits) => self.suspects(Gives::from_bits_retain(bits)).collect(),
            Hold::AbsentSource => Vec::new(),
            Hold::SourceNotNamed => return Some("a run names their source, or none".to_owned()),
            Hold::NotSearched => return None,
        };
        self.blamed.extend(&culprits);
        let names = culprits.iter().take(NAMED);
        let names: Vec<Text> = names.map(|&index| self.doubted[index].describe()).collect();
        let names = names.join(", ");
        Some(match (culprits.as_slice(), hold) {
            ([], _) => "the missing source is back, or forgotten".to_owned(),
            ([index], _) if let Some(cure) = self.doubted[*index].cure => {
                format!("{names}, {cure}")
            }
            (_, Hold::OwnFile(_)) => format!("{names} is mended"),
            ([_], _) => format!("{names} is mended, since they may depend on what it hides"),
            _ => {
                let more = if culprits.len() > NAMED {
                    " and others"
                } else {
                    ""
                };
                format!("{names}{more} are mended, since they may depend on what those hide")
            }
        })
    }

    /// The text hashes of the doubted files that a new source came with, and that cannot be a lost
    /// file in a new place. They must not become suspects when the source is no longer new.
    fn brought_along(&self, header: &Header) -> Vec<u64> {
        let files = header.files.iter();
        let gone = files.filter(|file| !self.read.contains_key(&file.location()));
        let gone_names: BTreeSet<String> = gone.map(name_of).collect();
        let doubted = self.doubted.iter().zip(&self.reaches);
        doubted
            .filter(|&(doubted_file, &reach)| {
                reach == Reach::Namesakes && !gone_names.contains(&name_of(&doubted_file.file))
            })
            .map(|(doubted_file, _)| doubted_file.text_hash)
            .collect()
    }

    /// Has the world remember the diagnostics that held nothing back, at the end of a run.
    pub(super) fn remember(&self, header: &mut Header, run: Run, was_empty: bool) {
        // A part of a run shows nothing about what the rest would have held.
        let is_whole = run.scope.is_whole() && !matches!(run.client, Client::Unavailable);
        if !is_whole && !was_empty {
            // But a diagnostic that has been mended must be new again if it comes back.
            let doubted = self.doubted.iter();
            let current: BTreeSet<u64> = doubted
                .flat_map(|doubted_file| {
                    doubted_file
                        .problems
                        .iter()
                        .copied()
                        .chain([doubted_file.text_hash])
                })
                .collect();
            let brought_along = self.brought_along(header);
            if let Some(known) = &mut header.doubts.hashes {
                known.retain(|hash| current.contains(hash));
                known.extend(brought_along);
            }
            return;
        }
        let known = header.doubts.hashes.take().unwrap_or_default();
        let mut hashes = BTreeSet::new();
        for (index, doubted_file) in self.doubted.iter().enumerate() {
            let is_blamed = self.blamed.contains(&index);
            let problems = doubted_file.problems.iter();
            hashes.extend(problems.filter(|&problem| !is_blamed || known.contains(problem)));
            // An unedited file must not become a suspect merely by being held.
            if !is_blamed || self.reaches[index] == Reach::OwnFile {
                hashes.insert(doubted_file.text_hash);
            }
        }
        header.doubts.hashes = Some(hashes);
    }
}

fn reach_of(doubted_file: &DoubtedFile, world: &World, run: Run) -> Reach {
    if world.is_empty() || doubted_file.gravity.is_none() {
        return Reach::Nothing;
    }
    let is_edited = match &world.header.doubts.hashes {
        Some(known) => !known.contains(&doubted_file.text_hash),
        // A world of format 1 only kept the names of its damaged files.
        None => doubted_file.is_damaged && !world.header.files.contains(&doubted_file.file),
    };
    let is_in_new_source = is_under(&doubted_file.file.location(), run.new_sources);
    if !is_edited {
        Reach::OwnFile
    } else if is_in_new_source && doubted_file.gravity < Some(Gravity::Unreadable) {
        // Nobody has just made the diagnostics that a source brings along.
        Reach::Namesakes
    } else {
        Reach::Everything
    }
}

fn is_under<'a>(location: &Path, roots: impl IntoIterator<Item = &'a PathBuf>) -> bool {
    roots.into_iter().any(|root| location.starts_with(root))
}

/// A file's name, in lower case.
fn name_of(file: &ProvenanceFile) -> String {
    let name = file.path.rsplit('/').next();
    name.unwrap_or_default().to_lowercase()
}
