//! The files whose spawners are mostly those of other files: dumps, variants, and a whole world that
//! has since been converted to another format.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use shardwright_content::{FacetId, Format, Spawner, Target, Text, loose_key};

use super::{Piece, Repeats};

const PREMIUM: &str = "PremiumSpawner";
const DUMPS: &str = "dumps";
/// A file with fewer spawners than this may repeat others by accident.
const MANY_SPAWNERS: usize = 10;
/// How many of the files that have a spawner are tried as its original.
const MOST_TRIED: usize = 16;

/// A name that is spawned on a tile.
type Spot = (FacetId, i32, i32, Text);

/// For each spot, the positions of the pieces that have it.
struct Index(FxHashMap<Spot, Vec<usize>>);

/// For some spawners, how many each other piece has too.
#[derive(Default)]
struct Shared(BTreeMap<usize, usize>);

pub(super) fn find_sets(pieces: &mut [Piece]) {
    let mut candidates: Vec<usize> = (0..pieces.len()).collect();
    candidates.retain(|&position| is_candidate(&pieces[position]));
    if candidates.is_empty() {
        return;
    }
    let index = Index::of(pieces);
    find_converted_world(pieces, &index);

    // A dump goes before the files that it was made from, and is larger than each of them.
    candidates.sort_by_key(|&position| Reverse(pieces[position].records.spawners.len()));
    for position in candidates {
        let shared = index.shared_with(position, pieces, |_| true);
        let piece = &pieces[position];
        let Some((original, count)) = shared.most() else {
            continue;
        };
        if 2 * shared.total() <= piece.records.spawners.len() {
            continue;
        }
        let is_from_many = 2 * count <= shared.total();
        let set = piece.set.clone();
        let set = set.or_else(|| set_of_repeat(piece, &pieces[original], is_from_many));
        let file = pieces[original].file.id;
        pieces[position].repeats = set.is_some().then_some(Repeats { file, count });
        pieces[position].set = set;
    }
}

/// Whether a file has spawners that its server loads only when a command names the file. ServUO
/// and ModernUO load all of `Spawns`.
fn is_candidate(piece: &Piece) -> bool {
    let is_loaded_by_name = match piece.format {
        Format::Premium => true,
        Format::XmlSpawner => !piece.file.is_under("spawns") && piece.records.sets_on.is_empty(),
        _ => false,
    };
    !piece.records.spawners.is_empty()
        && !piece.is_a_source
        && (is_loaded_by_name || piece.set.is_some())
}

/// ServUO and ModernUO descend from shards that used PremiumSpawner, and many keep its files.
fn find_converted_world(pieces: &mut [Piece], index: &Index) {
    let is_premium = |piece: &Piece| {
        piece.format == Format::Premium && piece.set.is_none() && is_candidate(piece)
    };
    let mut spawners = 0;
    let mut converted = 0;
    for (position, piece) in pieces.iter().enumerate() {
        if is_premium(piece) {
            let in_other_format = |other: &Piece| other.format != Format::Premium;
            spawners += piece.records.spawners.len();
            converted += index.shared_with(position, pieces, in_other_format).total();
        }
    }
    if 2 * converted > spawners {
        for piece in pieces.iter_mut().filter(|piece| is_premium(piece)) {
            piece.set = Some(Text::new_static(PREMIUM));
        }
    }
}

/// The set of a file that repeats others, if something tells that it is not itself the original.
fn set_of_repeat(piece: &Piece, original: &Piece, is_from_many: bool) -> Option<Text> {
    let stem = loose_key(&piece.file.stem);
    let original_stem = loose_key(&original.file.stem);
    // PremiumSpawner saves under the first two.
    let is_named_as_dump = stem == "spawns"
        || stem == "byhand"
        || ["export", "dump", "backup"]
            .iter()
            .any(|word| stem.contains(word));
    if is_named_as_dump {
        Some(Text::new_static(DUMPS))
    } else if piece.records.spawners.len() < MANY_SPAWNERS {
        None
    } else if piece.format == Format::Premium && original.format != Format::Premium {
        Some(Text::new_static(PREMIUM))
    } else if stem != original_stem && stem.starts_with(original_stem.as_str()) {
        Some(piece.file.stem.clone())
    } else {
        is_from_many.then(|| Text::new_static(DUMPS))
    }
}

impl Index {
    fn of(pieces: &[Piece]) -> Index {
        let mut index: FxHashMap<Spot, Vec<usize>> = FxHashMap::default();
        for (position, piece) in pieces.iter().enumerate() {
            for spot in piece.records.spawners.iter().flat_map(spots_of) {
                let positions = index.entry(spot).or_default();
                if positions.last() != Some(&position) && piece.set.is_none() {
                    positions.push(position);
                }
            }
        }
        Index(index)
    }

    /// What a piece shares with those that are read and pass a test.
    fn shared_with(
        &self,
        position: usize,
        pieces: &[Piece],
        counts: impl Fn(&Piece) -> bool,
    ) -> Shared {
        let own = &pieces[position];
        let is_original = |&other: &usize| {
            let piece = &pieces[other];
            // A later source repeats an earlier one's spawners in order to override them.
            let overrides = piece.file.source != own.file.source && piece.format == own.format;
            other != position && piece.set.is_none() && !overrides && counts(piece)
        };
        let mut shared = Shared::default();
        for spawner in &own.records.spawners {
            let original = spots_of(spawner).find_map(|spot| {
                let others = self.0.get(&spot)?.iter().copied();
                others.take(MOST_TRIED).find(is_original)
            });
            if let Some(original) = original {
                *shared.0.entry(original).or_default() += 1;
            }
        }
        shared
    }
}

impl Shared {
    fn total(&self) -> usize {
        self.0.values().sum()
    }

    /// The piece that has the most, and how many.
    fn most(&self) -> Option<(usize, usize)> {
        let counts = self.0.iter().map(|(&position, &count)| (position, count));
        counts.min_by_key(|&(_, count)| Reverse(count))
    }
}

fn spots_of(spawner: &Spawner) -> impl Iterator<Item = Spot> {
    let place = spawner.place;
    let entries = spawner.rule.entries();
    entries.filter_map(move |entry| match &entry.target {
        Target::Named(name) => Some((place.facet, place.x, place.y, loose_key(name))),
        _ => None,
    })
}
