//! Which of several definitions of one name counts.
//!
//! A later source overrides an earlier one, which is no mistake. Within a source a second
//! definition is a duplicate, and the format's [`Precedence`] says which of the two is used.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{ContentSettings, Cure, Definition, Diagnostic, FileId, Records, codes};

/// Which of the definitions that one source gives a name counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    /// The first.
    First,
    /// The last in the first file that has any, as in UOX3.
    LastOfFirstFile,
}

/// A definition, as far as settling needs to know it.
#[derive(Debug, Clone, Copy)]
pub struct Contender<Name> {
    /// What it defines. Equal names contend.
    pub name: Name,
    /// The index of its source.
    pub source: usize,
    /// Its file.
    pub file: FileId,
}

/// What becomes of a definition. Other definitions are named by their position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// It is the one that is used.
    Counts,
    /// It counts in its own source, and a later source replaces it.
    Overridden {
        /// The first definition in the next source that has one.
        by: usize,
    },
    /// Its own source has a definition that takes precedence.
    Duplicate {
        /// That definition.
        of: usize,
    },
}

impl Precedence {
    /// The outcome for each of some definitions, which are in load order.
    ///
    /// [`Content::new`](crate::Content::new) does this for templates, tables and lists. A reader
    /// calls it where it has to know the winners in order to link, or where what is defined is
    /// none of those.
    pub fn settle<Name: Hash + Eq>(
        self,
        contenders: impl IntoIterator<Item = Contender<Name>>,
    ) -> Vec<Outcome> {
        /// The definition that has a name so far.
        struct Holder {
            position: usize,
            source: usize,
            file: FileId,
        }
        let contenders = contenders.into_iter();
        let (expected, _) = contenders.size_hint();
        let mut holders = FxHashMap::with_capacity_and_hasher(expected, FxBuildHasher);
        let mut outcomes = Vec::with_capacity(expected);
        for (position, Contender { name, source, file }) in contenders.enumerate() {
            outcomes.push(Outcome::Counts);
            let newcomer = Holder {
                position,
                source,
                file,
            };
            let holder: &mut Holder = match holders.entry(name) {
                Entry::Occupied(holder) => holder.into_mut(),
                Entry::Vacant(free) => {
                    free.insert(newcomer);
                    continue;
                }
            };
            if holder.source != source {
                outcomes[holder.position] = Outcome::Overridden { by: position };
                *holder = newcomer;
            } else if self == Precedence::LastOfFirstFile && holder.file == file {
                outcomes[holder.position] = Outcome::Duplicate { of: position };
                *holder = newcomer;
            } else {
                outcomes[position] = Outcome::Duplicate {
                    of: holder.position,
                };
            }
        }
        // Of three in one file the first lost to the second, but it is the third that counts.
        for position in (0..outcomes.len()).rev() {
            if let Outcome::Duplicate { of } = outcomes[position]
                && let last @ Outcome::Duplicate { .. } = outcomes[of]
            {
                outcomes[position] = last;
            }
        }
        outcomes
    }
}

/// Removes the templates, tables, lists and assets that do not count, and reports the duplicates.
pub(crate) fn settle_definitions(records: &mut Records, settings: &ContentSettings) {
    let Records {
        templates,
        tables,
        value_lists,
        assets,
        diagnostics,
        ..
    } = records;

    let beaten = find_beaten(
        templates.iter().map(Definition::Template),
        settings,
        diagnostics,
    );
    for &Beaten { loser, winner } in &beaten {
        // What named the overridden template by its own key now means the new one.
        let key = templates[loser].key.clone();
        if !key.eq_ignore_ascii_case(&templates[winner].key) {
            templates[winner].aliases.push(key);
        }
    }
    remove(templates, &beaten);
    let beaten = find_beaten(tables.iter().map(Definition::Table), settings, diagnostics);
    remove(tables, &beaten);
    let beaten = find_beaten(
        value_lists.iter().map(Definition::Values),
        settings,
        diagnostics,
    );
    remove(value_lists, &beaten);

    let latest: FxHashMap<_, _> = assets
        .iter()
        .map(|asset| (asset.path.clone(), asset.file))
        .collect();
    assets.retain(|asset| latest[&asset.path] == asset.file);
}

/// A definition that does not count, and the one that does, by their positions.
struct Beaten {
    loser: usize,
    winner: usize,
}

/// Finds the definitions that do not count, and reports those that are mistakes.
fn find_beaten<'a>(
    definitions: impl Iterator<Item = Definition<'a>>,
    settings: &ContentSettings,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Beaten> {
    let definitions: Vec<Definition> = definitions.collect();
    let contenders = definitions.iter().map(|definition| Contender {
        name: (definition.kind(), definition.id()),
        source: settings.source_of(definition.span()),
        file: definition.span().file,
    });
    let mut beaten = Vec::new();
    for (loser, outcome) in Precedence::First.settle(contenders).into_iter().enumerate() {
        match outcome {
            Outcome::Counts => {}
            Outcome::Overridden { by: winner } => beaten.push(Beaten { loser, winner }),
            Outcome::Duplicate { of: winner } => {
                let later = definitions[loser];
                let earlier = definitions[winner];
                if earlier.key().eq_ignore_ascii_case(later.key()) {
                    beaten.push(Beaten { loser, winner });
                    diagnostics.push(defined_twice(later, earlier));
                } else {
                    // Their keys still tell them apart, so both stay.
                    diagnostics.push(id_collision(later, earlier));
                }
            }
        }
    }
    beaten
}

fn defined_twice(later: Definition, earlier: Definition) -> Diagnostic {
    let message = format!("{} `{}` is defined twice", later.kind().noun(), later.key());
    let removal = Cure::RemoveDefinition {
        copy: later.span(),
        original: earlier.span(),
    };
    Diagnostic::new(codes::DUPLICATE_DEFINITION, later.span(), message)
        .with_related(earlier.span(), "this definition counts")
        .with_remedy(removal.surely())
}

fn id_collision(later: Definition, earlier: Definition) -> Diagnostic {
    let message = format!(
        "`{}` and `{}` both have the id `{}`",
        later.key(),
        earlier.key(),
        later.id()
    );
    Diagnostic::new(codes::ID_COLLISION, later.span(), message)
        .with_related(earlier.span(), "the other")
}

fn remove<T>(definitions: &mut Vec<T>, beaten: &[Beaten]) {
    let losers: FxHashSet<usize> = beaten.iter().map(|beaten| beaten.loser).collect();
    let mut positions = 0..;
    definitions.retain(|_| {
        positions
            .next()
            .is_some_and(|position| !losers.contains(&position))
    });
}
