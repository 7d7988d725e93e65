//! Where to look for doors on a facet, and for what: the servers' defaults, as a shard changes
//! them.

use bitflags::bitflags;
use shardwright_content::{Content, DoorKind, DoorSearch, FacetId, Graphic, Rect};

use super::doorways::Leaf;

bitflags! {
    /// The sides of a doorway on which a graphic can stand.
    #[derive(Clone, Copy)]
    pub(super) struct Sides: u8 {
        const NORTH = 1;
        const SOUTH = 2;
        const WEST = 4;
        const EAST = 8;
    }
}

/// The graphics that the servers take for door frames.
#[rustfmt::skip]
const FRAMES: [(Sides, &[u16]); 7] = [
    (Sides::all(), &[
        0x1A, 0x59, 0x80, 0x81, 0x82, 0x84, 0x90, 0xA6, 0xAE, 0xC7, 0xF8, 0xFE, 0x104, 0x127, 0x132,
        0x135, 0x14C, 0x14F, 0x158, 0x15E, 0x1CF, 0x1FF,
    ]),
    (Sides::NORTH.union(Sides::SOUTH), &[
        0x6, 0x8, 0x1B, 0x57, 0x5B, 0x5D, 0x91, 0x94, 0x96, 0x99, 0xA7, 0xB0, 0xC9, 0xFA, 0xFD,
        0x100, 0x103, 0x106, 0x109, 0x129, 0x12B, 0x12D, 0x12F, 0x131, 0x134, 0x137, 0x139, 0x13B,
        0x14E, 0x151, 0x153, 0x155, 0x157, 0x15A, 0x15D, 0x15F, 0x162, 0x1D1, 0x1D4, 0x204, 0x208,
        0x20A,
    ]),
    (Sides::WEST.union(Sides::EAST), &[
        0x7, 0x1C, 0x58, 0x5C, 0x5E, 0x92, 0x95, 0x97, 0x98, 0xA8, 0xAF, 0xC8, 0xEA, 0xF9, 0xFC,
        0xFF, 0x102, 0x105, 0x108, 0x128, 0x12C, 0x12E, 0x130, 0x133, 0x136, 0x138, 0x13A, 0x14D,
        0x150, 0x152, 0x154, 0x156, 0x159, 0x15C, 0x160, 0x163, 0x1D0, 0x1D3, 0x203, 0x207, 0x209,
    ]),
    (Sides::NORTH, &[0xD, 0x20, 0x3A, 0xAC, 0x201]),
    (Sides::SOUTH, &[0xB, 0x1F, 0x38, 0xAA, 0xB3, 0x206]),
    (Sides::WEST, &[0xC, 0x21, 0x39, 0xAD, 0xB5, 0x200]),
    (Sides::EAST, &[0xA, 0x1E, 0x37, 0xAB, 0xB2, 0x12B, 0x205]),
];
/// The settled parts of Felucca and Trammel. Here and below, a rectangle is x1, y1, x2 and y2, and
/// both corners are included.
#[rustfmt::skip]
const BRITANNIA_AREAS: &[[i32; 4]] = &[
    [250, 750, 774, 1329], [525, 2095, 924, 2429], [1025, 2155, 1264, 2309],
    [1635, 2430, 1704, 2507], [1775, 2605, 2164, 2974], [1055, 3520, 1569, 4074],
    [2860, 3310, 3119, 3629], [2470, 1855, 3949, 3044], [3425, 990, 3899, 1454],
    [4175, 735, 4839, 1599], [2375, 330, 3099, 1044], [2100, 1090, 2309, 1449],
    [1495, 1400, 1549, 1474], [1085, 1520, 1414, 1909], [1410, 1500, 1744, 1794],
    [5120, 2300, 6142, 4094],
];
const WHOLE_FACET: &[[i32; 4]] = &[[0, 0, i32::MAX, i32::MAX]];

/// Gaps that only look like doorways. The servers skip these on every facet.
const OPEN_GAPS: &[[i32; 4]] = &[
    [1343, 1743, 1344, 1743],
    [1392, 1679, 1393, 1679],
    [1320, 1618, 1320, 1640],
    [1383, 1642, 1383, 1643],
];
const ILSHENAR_RUINS: &[[i32; 4]] = &[[644, 925, 670, 941], [985, 994, 985, 994]];

/// The search for doors on one facet.
pub(super) struct Search<'a> {
    /// Where the first frame of a doorway may stand.
    pub areas: Vec<Rect>,
    /// The kind of door that is hung.
    pub kind: &'a DoorKind,
    /// Where no door may hang.
    exclusions: Vec<Rect>,
    /// A table and not a map, because every static of the facet is looked up in it.
    sides_by_graphic: Vec<Sides>,
}

impl<'a> Search<'a> {
    pub fn new(content: &'a Content, facet: FacetId) -> Search<'a> {
        let areas = match facet {
            FacetId::FELUCCA | FacetId::TRAMMEL => rects(BRITANNIA_AREAS),
            FacetId::ILSHENAR | FacetId::MALAS => rects(WHOLE_FACET),
            _ => Vec::new(),
        };
        let mut exclusions = rects(OPEN_GAPS);
        if facet == FacetId::ILSHENAR {
            exclusions.extend(rects(ILSHENAR_RUINS));
        }
        let mut search = Search {
            areas,
            kind: content
                .door_kind("DarkWoodDoor")
                .expect("it is a stock kind"),
            exclusions,
            sides_by_graphic: vec![Sides::empty(); 1 << u16::BITS],
        };
        for (sides, graphics) in FRAMES {
            for &graphic in graphics {
                search.add_frame(sides, Graphic(graphic));
            }
        }
        for change in &content.door_searches {
            if change.facet == facet {
                search.apply(change, content);
            }
        }
        search
    }

    /// Takes in what a shard's door specification says.
    fn apply(&mut self, change: &DoorSearch, content: &'a Content) {
        if change.replace {
            self.areas.clear();
            self.exclusions.clear();
        }
        self.areas.extend(&change.areas);
        self.exclusions.extend(&change.exclusions);
        for (side, graphics) in [
            (Sides::NORTH, &change.frames.north),
            (Sides::SOUTH, &change.frames.south),
            (Sides::WEST, &change.frames.west),
            (Sides::EAST, &change.frames.east),
        ] {
            for &graphic in graphics {
                self.add_frame(side, graphic);
            }
        }
        if let Some(name) = &change.kind
            && let Some(kind) = content.door_kind(name)
        {
            self.kind = kind;
        }
    }

    fn add_frame(&mut self, sides: Sides, graphic: Graphic) {
        self.sides_by_graphic[usize::from(graphic.0)] |= sides;
    }

    /// The sides on which a graphic is a frame; empty if it is none.
    pub fn sides_of(&self, graphic: Graphic) -> Sides {
        self.sides_by_graphic[usize::from(graphic.0)]
    }

    /// Whether the leaf is not excluded, and the kind of door can be hung that way.
    pub fn allows(&self, leaf: &Leaf) -> bool {
        let has_graphic = self.kind.graphic(leaf.facing) != Graphic::OF_TYPE;
        let is_excluded = self
            .exclusions
            .iter()
            .any(|area| area.contains(leaf.point.x, leaf.point.y));
        has_graphic && !is_excluded
    }
}

fn rects(corners: &[[i32; 4]]) -> Vec<Rect> {
    corners
        .iter()
        .map(|&[x1, y1, x2, y2]| Rect { x1, y1, x2, y2 })
        .collect()
}
