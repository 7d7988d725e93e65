//! Every teleporter, whether a pad or a decoration, found by its place.

use rustc_hash::FxHashMap;
use shardwright_content::{Activation, Content, FacetId, Place, Role, Span, Teleporter};

/// The way back starts and ends at most this far from the ends of the way there.
pub(super) const WAY_BACK: u32 = 16;
/// More teleporters than these in one square are not searched, so that time stays linear.
const FULLEST_SQUARE: usize = 256;

/// A pad, or a decoration that teleports.
pub(super) struct Jump {
    pub from: Place,
    pub to: Place,
    /// Whether stepping on it is what sets it off.
    pub is_stepped_on: bool,
    pub any_height: bool,
    is_region: bool,
    pub is_pad: bool,
    /// Whether it is the way back of its entry.
    pub is_return: bool,
    pub span: Span,
}

impl Jump {
    /// Whether it is near enough to the height `z` to fire for someone there.
    pub fn reaches(&self, z: i32) -> bool {
        if self.is_region {
            Teleporter::region_reaches(z, self.from.z)
        } else {
            Teleporter::reaches(z, self.from.z)
        }
    }
}

pub(super) struct Jumps {
    /// By place. At one place a pad comes first, as it governs.
    all: Vec<Jump>,
    /// The positions of those that start in each square of the map.
    squares: FxHashMap<(FacetId, i32, i32), Vec<usize>>,
}

impl Jumps {
    pub fn of(content: &Content) -> Jumps {
        let pads = content.teleporters.iter().map(|pad| Jump {
            from: pad.place,
            to: pad.destination,
            is_stepped_on: true,
            any_height: pad.any_height,
            is_region: pad.is_region,
            is_pad: true,
            is_return: pad.is_return,
            span: pad.span,
        });
        let decorations = content.decorations.iter().filter_map(|placement| {
            let Role::Teleporter(link) = &placement.object.role else {
                return None;
            };
            Some(Jump {
                from: placement.place,
                to: link.destination(placement.place),
                is_stepped_on: matches!(
                    link.activation,
                    Activation::Enter | Activation::Skill { .. }
                ),
                any_height: false,
                is_region: false,
                is_pad: false,
                is_return: false,
                span: placement.span,
            })
        });
        let mut all: Vec<Jump> = pads.chain(decorations).collect();
        all.sort_by_key(|jump| jump.from);

        let mut squares: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (position, Jump { from, .. }) in all.iter().enumerate() {
            let key = (from.facet, square_of(from.x), square_of(from.y));
            let square = squares.entry(key).or_default();
            if square.len() < FULLEST_SQUARE {
                square.push(position);
            }
        }
        Jumps { all, squares }
    }

    pub fn all(&self) -> &[Jump] {
        &self.all
    }

    /// Those that start at most `range` tiles from a place, at any height.
    pub fn near(&self, place: Place, range: u32) -> impl Iterator<Item = &Jump> {
        let across = move |middle: i32| {
            square_of(middle.saturating_sub_unsigned(range))
                ..=square_of(middle.saturating_add_unsigned(range))
        };
        across(place.x)
            .flat_map(move |x| across(place.y).map(move |y| (place.facet, x, y)))
            .filter_map(|key| self.squares.get(&key))
            .flatten()
            .map(|&position| &self.all[position])
            .filter(move |jump| jump.from.is_within(range, place))
    }

    /// Those that lead from near one place to near another.
    pub fn between(&self, from: Place, to: Place) -> impl Iterator<Item = &Jump> {
        self.near(from, WAY_BACK)
            .filter(move |jump| jump.to.is_within(WAY_BACK, to))
    }

    pub fn has_way_back(&self, jump: &Jump) -> bool {
        self.between(jump.to, jump.from).next().is_some()
    }

    /// The teleporter that stepping onto a place sets off.
    pub fn fired_at(&self, place: Place) -> Option<&Jump> {
        let on_tile = || self.near(place, 0).filter(|jump| jump.is_stepped_on);
        on_tile()
            .find(|jump| jump.reaches(place.z))
            .or_else(|| on_tile().find(|jump| jump.any_height))
    }
}

fn square_of(coordinate: i32) -> i32 {
    coordinate.div_euclid(WAY_BACK as i32)
}
