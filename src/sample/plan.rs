//! Where things are in the sample's terrain. All that one can walk on is at z 0, except the water's
//! edge.

use shardwright_content::{Graphic, Rect};

use super::tiles::*;

/// The tiles that the sample's client files hold. They lie where Felucca is searched for doors by
/// default.
pub const AREA: Rect = rect(368, 876, 575, 1035);

/// One facet's island.
pub struct Plan {
    pub shore: Oval,
    pub mountain: Option<Oval>,
    pub woods: &'static [Oval],
    pub ponds: &'static [Oval],
    /// Level ground of one kind of land. A later one covers an earlier one.
    pub clearings: &'static [(Rect, u16)],
    pub piers: &'static [Rect],
    /// What the signs by the road hang from.
    pub signposts: &'static [(i32, i32)],
    pub buildings: &'static [Building],
    /// Tiles on which no building has a wall.
    pub doorways: &'static [Rect],
}

/// A rough oval.
#[derive(Clone, Copy)]
pub struct Oval {
    pub centre: (i32, i32),
    pub radii: (i32, i32),
}

pub struct Building {
    pub walls: Rect,
    pub wall: Wall,
    pub floor: Option<Graphic>,
    pub roof: Option<Graphic>,
}

const fn rect(x1: i32, y1: i32, x2: i32, y2: i32) -> Rect {
    Rect { x1, y1, x2, y2 }
}

const fn oval(x: i32, y: i32, across: i32, down: i32) -> Oval {
    Oval {
        centre: (x, y),
        radii: (across, down),
    }
}

const fn house(walls: Rect, roof: Graphic) -> Building {
    Building {
        walls,
        wall: PLASTER_WALL,
        floor: Some(BOARDS),
        roof: Some(roof),
    }
}

const fn hall(walls: Rect) -> Building {
    Building {
        walls,
        wall: STONE_WALL,
        floor: Some(PAVERS),
        roof: Some(SLATE),
    }
}

const fn yard(walls: Rect, wall: Wall) -> Building {
    Building {
        walls,
        wall,
        floor: None,
        roof: None,
    }
}

const BARROW_HALL: Rect = rect(490, 932, 500, 941);
const CRYPT: Rect = rect(486, 921, 502, 932);
const VAULT: Rect = rect(502, 921, 511, 928);
const GALLERY: Rect = rect(500, 934, 507, 938);
const LAIR: Rect = rect(507, 928, 520, 940);

/// Felucca: the village, and the barrow under its mountain.
pub const LARKHAVEN: Plan = Plan {
    shore: oval(466, 955, 58, 44),
    mountain: Some(oval(502, 930, 29, 20)),
    woods: &[oval(443, 931, 26, 15), oval(503, 972, 13, 14)],
    ponds: &[oval(438, 932, 7, 5)],
    clearings: &[
        (rect(457, 934, 459, 993), DIRT), // from the standing stones to the pier
        (rect(426, 963, 491, 965), DIRT), // the street
        (rect(489, 948, 491, 962), DIRT), // up to the barrow
        (rect(430, 961, 431, 962), DIRT),
        (rect(447, 958, 448, 962), DIRT),
        (rect(466, 958, 467, 962), DIRT),
        (rect(480, 961, 481, 962), DIRT),
        (rect(444, 966, 444, 967), DIRT),
        (rect(472, 966, 472, 967), DIRT),
        (rect(485, 966, 485, 968), DIRT),
        (rect(455, 952, 456, 952), DIRT),
        (rect(455, 982, 461, 982), DIRT),
        (rect(452, 959, 464, 969), COBBLES), // the square
        (rect(455, 927, 461, 933), COBBLES), // the standing stones
        (rect(423, 968, 435, 978), FURROWS),
        (rect(489, 945, 491, 947), CAVE), // the barrow's mouth
        (BARROW_HALL, CAVE),
        (CRYPT, CAVE),
        (VAULT, CAVE),
        (GALLERY, CAVE),
        (LAIR, CAVE),
    ],
    piers: &[rect(457, 994, 459, 1006), rect(453, 1004, 456, 1006)],
    signposts: &[(492, 954), (460, 992)],
    buildings: &[
        house(rect(440, 948, 454, 957), CLAY),   // inn
        hall(rect(462, 949, 472, 957)),          // bank
        hall(rect(476, 952, 485, 960)),          // chapel
        house(rect(426, 953, 434, 960), THATCH), // barn
        house(rect(440, 968, 448, 975), CLAY),   // bakery
        house(rect(468, 968, 476, 975), CLAY),   // smithy
        house(rect(448, 979, 454, 985), THATCH),
        house(rect(462, 979, 468, 985), THATCH),
        yard(rect(480, 969, 490, 978), FENCE),
        yard(BARROW_HALL, DUNGEON_WALL),
        yard(CRYPT, DUNGEON_WALL),
        yard(VAULT, DUNGEON_WALL),
        yard(GALLERY, DUNGEON_WALL),
        yard(LAIR, DUNGEON_WALL),
    ],
    doorways: &[
        rect(447, 957, 448, 957),
        rect(454, 952, 454, 952),
        rect(466, 957, 467, 957),
        rect(480, 960, 481, 960),
        rect(430, 960, 431, 960),
        rect(444, 968, 444, 968),
        rect(472, 968, 472, 968),
        rect(454, 982, 454, 982),
        rect(462, 982, 462, 982),
        rect(485, 969, 485, 969),
        rect(495, 932, 496, 932),
        rect(502, 925, 502, 925),
        rect(500, 936, 500, 936),
        rect(507, 936, 507, 936),
    ],
};

/// Trammel: an islet with a shrine.
pub const MOONWELL: Plan = Plan {
    shore: oval(470, 955, 26, 21),
    mountain: None,
    woods: &[oval(480, 960, 10, 9)],
    ponds: &[oval(460, 957, 4, 3)],
    clearings: &[
        (rect(469, 951, 471, 961), DIRT),
        (rect(467, 961, 473, 967), COBBLES),
    ],
    piers: &[],
    signposts: &[],
    buildings: &[hall(rect(466, 943, 474, 950))],
    doorways: &[rect(470, 950, 470, 950)],
};
