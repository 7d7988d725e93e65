//! When a difference between the sources and the world may be a slip, and is held back.
//!
//! A fault is *new* until a whole run has passed with nothing held back because of it. From then on
//! the world has all that the file gives and nothing that it hides, so the fault is *known* and
//! holds nothing, until the file is edited again. That is what lets a shard live with the faults of
//! its stock content.
//!
//! A new fault holds what its own file placed. If the file was edited, it is also a *suspect*: what
//! seems to be gone from another file may have been pasted or renamed into it, and what depends on
//! templates, regions or door rules may be missing something that it gave.

mod troubles;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shardwright_content::{FileId, Text};

pub(crate) use self::troubles::Gives;
use self::troubles::{Gravity, Trouble};
use super::files::provenance_file;
use super::{Client, Run};
use crate::{Header, ProvenanceFile, Serial, World};

/// What a world remembers of its sources' faults. As JSON this is part of the world's format.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownFaults {
    /// Two hashes for each file whose faults are known. None in a world of format 1.
    hashes: Option<BTreeSet<u64>>,
    /// For each object whose change is held, the identity that it is to get. Its line goes stale
    /// meanwhile, so the next run could not infer a move again.
    pub held_changes: BTreeMap<Serial, u64>,
}

/// Why a change or a removal is not made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hold {
    /// Its own file has a new fault: the trouble with this index.
    OwnFile(usize),
    /// Its file has gone, and the trouble with this index has the same name.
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
    troubles: Vec<Trouble>,
    /// For each trouble, how far it reaches.
    reaches: Vec<Reach>,
    /// The troubles because of which something has been held back.
    blamed: BTreeSet<usize>,
    by_location: FxHashMap<PathBuf, usize>,
    /// The content's files, by location.
    read: FxHashMap<PathBuf, FileId>,
    gives: BTreeMap<FileId, Gives>,
    /// All that the suspects may have given.
    suspected: Gives,
    has_absent_source: bool,
}

/// What a trouble holds back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// Its faults are known.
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
pub(super) struct FileStanding {
    /// What holds every change to its objects, and every removal.
    pub holds_all: Option<Hold>,
    /// What holds the removal of any of its objects.
    pub holds_removals: Option<Hold>,
    /// What holds a removal or a change that would cost a lock, a part or a creature.
    pub holds_losses: Option<Hold>,
    /// The lines of its new faults.
    faulty_lines: Vec<u32>,
    is_gone: bool,
    /// Whether it defines templates, so that its spawners may be derived from other files.
    pub defines_templates: bool,
}

impl FileStanding {
    /// Whether it has new faults of its own.
    pub fn is_troubled(&self) -> bool {
        !self.faulty_lines.is_empty()
    }
}

/// The standing of each of the world's files, by number.
pub(super) struct FileStandings {
    by_number: Vec<FileStanding>,
    of_no_file: FileStanding,
}

impl FileStandings {
    pub fn of(&self, file: Option<u32>) -> &FileStanding {
        let standing = file.and_then(|number| self.by_number.get(number as usize));
        standing.unwrap_or(&self.of_no_file)
    }

    pub fn faulty_lines(&self, file: u32) -> &[u32] {
        &self.of(Some(file)).faulty_lines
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
        let gives = troubles::contributions(content);
        let troubles = troubles::find(world, run, &gives, &read);

        let reaches: Vec<Reach> = troubles
            .iter()
            .map(|trouble| reach_of(trouble, world, run))
            .collect();
        let locations = troubles.iter().map(|trouble| trouble.file.location());
        let mut doubts = Doubts {
            by_location: locations.zip(0..).collect(),
            troubles,
            reaches,
            blamed: BTreeSet::new(),
            read,
            gives,
            suspected: Gives::empty(),
            has_absent_source: !run.absent_sources.is_empty() && !world.is_empty(),
        };
        let suspects = doubts.suspects(Gives::all());
        doubts.suspected = suspects.map(|index| doubts.troubles[index].gives).collect();
        doubts
    }

    /// The suspects that may have given any of these things.
    fn suspects(&self, things: Gives) -> impl Iterator<Item = usize> {
        (0..self.troubles.len()).filter(move |&index| {
            let trouble = &self.troubles[index];
            // A file that was understood hides no definition, whatever mistakes it has.
            let hides = match trouble.gravity {
                Gravity::Mistaken => trouble.gives & Gives::OBJECTS,
                Gravity::Misread | Gravity::Unreadable => trouble.gives,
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
    pub(super) fn standings(&self, header: &Header, run: Run) -> FileStandings {
        // While the facets are in doubt, anything can seem to be off the map.
        let facets_differ = run.content.facets().iter().ne(header.facets.iter());
        let of_no_file = FileStanding {
            holds_all: self.about(Gives::FACETS).filter(|_| facets_differ),
            ..FileStanding::default()
        };
        let mut namesakes = FxHashMap::default();
        for (index, trouble) in self.troubles.iter().enumerate() {
            if self.reaches[index] >= Reach::Namesakes {
                namesakes.insert(name_of(&trouble.file), index);
            }
        }
        let elsewhere = self.about(Gives::OBJECTS);
        let by_number = header.files.iter().map(|file| {
            let mut standing = self.standing(file, run, elsewhere);
            if standing.is_gone {
                let namesake = namesakes.get(&name_of(file)).copied().map(Hold::Namesake);
                standing.holds_removals = namesake.or(standing.holds_removals);
            }
            standing.holds_all = standing.holds_all.or(of_no_file.holds_all);
            standing
        });
        FileStandings {
            by_number: by_number.collect(),
            of_no_file,
        }
    }

    /// `elsewhere` is the hold on objects that may have been moved into a suspect.
    fn standing(&self, file: &ProvenanceFile, run: Run, elsewhere: Option<Hold>) -> FileStanding {
        let location = file.location();
        let id = self.read.get(&location);
        let gives = id.map_or(Gives::empty(), |id| self.gives[id]);
        let mut standing = FileStanding {
            is_gone: id.is_none(),
            defines_templates: gives.contains(Gives::TEMPLATES),
            ..FileStanding::default()
        };

        // What someone has switched off or dropped on purpose was not moved anywhere.
        let sources = run.content.settings().sources.iter();
        let is_dropped = !is_under(&location, sources.map(|source| &source.path));
        let is_switched_off = run.options_changed && id.is_some() && gives.is_empty();
        if !is_dropped && !is_switched_off {
            standing.holds_losses = elsewhere;
            // A whole file that has gone may have been renamed.
            standing.holds_removals = elsewhere.filter(|_| standing.is_gone);
        }
        if !run.may_remove_from(&location) {
            standing.holds_removals = standing.holds_removals.or(Some(Hold::SourceNotNamed));
        }

        // A folder that cannot be listed hides all that was in it.
        let trouble = location
            .ancestors()
            .find_map(|path| self.by_location.get(path));
        if is_under(&location, run.absent_sources) {
            standing.holds_all = Some(Hold::AbsentSource);
        } else if let Some(&index) = trouble.filter(|&&index| self.reaches[index] > Reach::Nothing)
        {
            standing.faulty_lines = self.troubles[index].lines.clone();
            match self.troubles[index].gravity {
                Gravity::Mistaken => standing.holds_losses = Some(Hold::OwnFile(index)),
                _ => standing.holds_all = Some(Hold::OwnFile(index)),
            }
        }
        standing
    }

    /// Notes that something was held back, so that the faults behind it stay new, and says what has
    /// to happen before it can be done.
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
        let names: Vec<Text> = names
            .map(|&index| self.troubles[index].describe())
            .collect();
        let names = names.join(", ");
        Some(match (culprits.as_slice(), hold) {
            ([], _) => "the missing source is back, or forgotten".to_owned(),
            ([index], _)
                if !self
                    .read
                    .contains_key(&self.troubles[*index].file.location()) =>
            {
                format!(
                    "{names}, which is no longer in a format that shardwright reads, is mended or deleted"
                )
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

    /// The text hashes of the troubles that a new source came with, and that cannot be a lost file
    /// in a new place. They must not become suspects when the source is no longer new.
    fn brought_along(&self, header: &Header) -> Vec<u64> {
        let files = header.files.iter();
        let gone = files.filter(|file| !self.read.contains_key(&file.location()));
        let gone_names: BTreeSet<String> = gone.map(name_of).collect();
        let troubles = self.troubles.iter().zip(&self.reaches);
        troubles
            .filter(|&(trouble, &reach)| {
                reach == Reach::Namesakes && !gone_names.contains(&name_of(&trouble.file))
            })
            .map(|(trouble, _)| trouble.text_hash)
            .collect()
    }

    /// Has the world remember the faults that held nothing back, at the end of a run.
    pub(super) fn remember(&self, header: &mut Header, run: Run, was_empty: bool) {
        // A part of a run shows nothing about what the rest would have held.
        let is_whole = run.scope.is_whole() && !matches!(run.client, Client::Unavailable);
        if !is_whole && !was_empty {
            // But a fault that has been mended must be new again if it comes back.
            let troubles = self.troubles.iter();
            let current: BTreeSet<u64> = troubles
                .flat_map(|trouble| [trouble.text_hash, trouble.fault_hash])
                .collect();
            let brought_along = self.brought_along(header);
            if let Some(known) = &mut header.known_faults.hashes {
                known.retain(|hash| current.contains(hash));
                known.extend(brought_along);
            }
            return;
        }
        let mut hashes = BTreeSet::new();
        for (index, trouble) in self.troubles.iter().enumerate() {
            if !self.blamed.contains(&index) {
                hashes.extend([trouble.text_hash, trouble.fault_hash]);
            } else if self.reaches[index] == Reach::OwnFile {
                // It must not become a suspect merely by being held.
                hashes.insert(trouble.text_hash);
            }
        }
        header.known_faults.hashes = Some(hashes);
    }
}

fn reach_of(trouble: &Trouble, world: &World, run: Run) -> Reach {
    if world.is_empty() {
        return Reach::Nothing;
    }
    let is_edited = match &world.header.known_faults.hashes {
        Some(known) if known.contains(&trouble.fault_hash) => return Reach::Nothing,
        Some(known) => !known.contains(&trouble.text_hash),
        // A world of format 1 only kept the names of its damaged files.
        None => trouble.is_damaged && !world.header.files.contains(&trouble.file),
    };
    let is_in_new_source = is_under(&trouble.file.location(), run.new_sources);
    if !is_edited {
        Reach::OwnFile
    } else if is_in_new_source && trouble.gravity < Gravity::Unreadable {
        // Nobody has just made the faults that a source brings along.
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
