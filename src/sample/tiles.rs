//! The sample's tile data. The numbers are the game's; the names, heights and colours are its own.

use shardwright_content::Graphic;
use shardwright_terrain::{ClientBuilder, Rgb, TileFlags};

// Land. A list holds shades of one kind.
pub const SEA: [u16; 4] = [0xA8, 0xA9, 0xAA, 0xAB];
pub const GRASS: [u16; 3] = [0x3, 0x4, 0x5];
pub const ROCK: [u16; 3] = [0x22C, 0x22D, 0x22E];
pub const SAND: u16 = 0x16;
pub const FOREST: u16 = 0xC4;
pub const DIRT: u16 = 0x71;
pub const FURROWS: u16 = 0x9;
pub const COBBLES: u16 = 0x3E9;
pub const CAVE: u16 = 0x245;

/// The graphics of one kind of wall.
pub struct Wall {
    pub corner: Graphic,
    pub east_west: Graphic,
    pub north_south: Graphic,
}

impl Wall {
    const fn new(corner: u16, east_west: u16, north_south: u16) -> Wall {
        Wall {
            corner: Graphic(corner),
            east_west: Graphic(east_west),
            north_south: Graphic(north_south),
        }
    }

    const fn graphics(&self) -> [Graphic; 3] {
        [self.corner, self.east_west, self.north_south]
    }
}

// Statics.
pub const STONE_WALL: Wall = Wall::new(0x1A, 0x1C, 0x1B);
pub const PLASTER_WALL: Wall = Wall::new(0x127, 0x128, 0x129);
pub const DUNGEON_WALL: Wall = Wall::new(0xC7, 0xC8, 0xC9);
pub const FENCE: Wall = Wall::new(0x835, 0x836, 0x837);
pub const BOARDS: Graphic = Graphic(0x4A9);
pub const PAVERS: Graphic = Graphic(0x519);
pub const SLATE: Graphic = Graphic(0x597);
pub const THATCH: Graphic = Graphic(0x5A4);
pub const CLAY: Graphic = Graphic(0x5B4);
pub const TRUNK: Graphic = Graphic(0xCCD);
pub const CROWNS: [Graphic; 3] = [Graphic(0xCCE), Graphic(0xCD1), Graphic(0xCD4)];
pub const WHEAT: Graphic = Graphic(0xC55);
pub const SIGNPOST: Graphic = Graphic(0xB98);

const PLAIN: TileFlags = TileFlags::empty();
const SOLID: TileFlags = TileFlags::IMPASSABLE;
const WALL: TileFlags = SOLID.union(TileFlags::WALL);

/// Ids, name, flags and colours. Here and below, a single colour serves all of a row.
const LAND: &[(&[u16], &str, TileFlags, &[u32])] = &[
    (
        &SEA,
        "water",
        SOLID.union(TileFlags::WET),
        &[0x5AADBD, 0x398CAD, 0x296B9C, 0x215A8C],
    ),
    (&GRASS, "grass", PLAIN, &[0x6B9C4A, 0x73A552, 0x7BAD52]),
    (&ROCK, "rock", SOLID, &[0x84847B, 0x94948C, 0xADADA5]),
    (&[SAND], "sand", PLAIN, &[0xDECE9C]),
    (&[FOREST], "forest", PLAIN, &[0x528442]),
    (&[DIRT, FURROWS], "dirt", PLAIN, &[0xB59C6B, 0x846339]),
    (&[COBBLES], "cobblestones", PLAIN, &[0xB5ADA5]),
    (&[CAVE], "cave floor", PLAIN, &[0x524A4A]),
];

/// Graphics, name, flags, height and colours.
type Statics = (
    &'static [Graphic],
    &'static str,
    TileFlags,
    u8,
    &'static [u32],
);

const STATICS: &[Statics] = &[
    (&STONE_WALL.graphics(), "stone wall", WALL, 20, &[0x63636B]),
    (
        &PLASTER_WALL.graphics(),
        "plaster wall",
        WALL,
        20,
        &[0xE7DEC6],
    ),
    (
        &DUNGEON_WALL.graphics(),
        "dungeon wall",
        WALL,
        20,
        &[0x292931],
    ),
    (&FENCE.graphics(), "wooden fence", SOLID, 11, &[0x7B5A39]),
    (
        &[BOARDS],
        "wooden boards",
        TileFlags::SURFACE,
        0,
        &[0xA57B4A],
    ),
    (
        &[PAVERS],
        "stone pavers",
        TileFlags::SURFACE,
        0,
        &[0xC6BDB5],
    ),
    (
        &[SLATE, THATCH, CLAY],
        "roof",
        TileFlags::ROOF,
        3,
        &[0x5A6B84, 0xC6A55A, 0xB55A42],
    ),
    (&[TRUNK], "tree", SOLID, 20, &[0x5A4229]),
    (
        &CROWNS,
        "leaves",
        TileFlags::FOLIAGE,
        20,
        &[0x316B39, 0x397B39, 0x4A8C39],
    ),
    (&[WHEAT], "wheat", PLAIN, 1, &[0xD6BD5A]),
    (&[SIGNPOST], "signpost", PLAIN, 0, &[0x5A4229]),
];

/// What the decoration places: graphic, name, flags and height.
const FURNITURE: &[(u16, &str, TileFlags, u8)] = &[
    (0x0004, "ankh", SOLID, 20),
    (0x0A63, "bed", SOLID, 4),
    (0x0B20, "lamp post", SOLID, 20),
    (0x0B41, "water trough", SOLID, 3),
    (0x0B57, "chair", PLAIN, 1),
    (0x0B90, "table", SOLID.union(TileFlags::SURFACE), 6),
    (0x0C84, "poppies", PLAIN, 1),
    (0x0E31, "brazier", SOLID, 6),
    (0x0E3C, "crate", SOLID.union(TileFlags::CONTAINER), 3),
    (0x0E40, "metal chest", TileFlags::CONTAINER, 3),
    (0x0E77, "barrel", SOLID.union(TileFlags::CONTAINER), 5),
    (0x0ECA, "bones", PLAIN, 1),
    (0x0F6C, "moongate", PLAIN, 1),
    (0x0FAF, "anvil", SOLID, 4),
    (0x0FB1, "forge", SOLID, 5),
    (0x103B, "bread loaf", TileFlags::STACKABLE, 1),
    (0x1363, "standing stone", SOLID, 12),
];

/// Graphic, name and layer.
const CLOTHES: &[(u16, &str, u8)] = &[
    (0x0E75, "backpack", 21),
    (0x0F5E, "broadsword", 1),
    (0x13E3, "smith's hammer", 1),
    (0x1516, "skirt", 23),
    (0x1517, "shirt", 5),
    (0x1539, "long pants", 4),
    (0x153D, "full apron", 17),
    (0x170B, "boots", 3),
    (0x1713, "floppy hat", 6),
    (0x1717, "straw hat", 6),
];

pub fn define(client: &mut ClientBuilder) {
    for &(ids, name, flags, colours) in LAND {
        for (&id, &colour) in ids.iter().zip(colours.iter().cycle()) {
            client
                .define_land(id, name, flags)
                .colour_land(id, rgb(colour));
        }
    }
    for &(graphics, name, flags, height, colours) in STATICS {
        for (&graphic, &colour) in graphics.iter().zip(colours.iter().cycle()) {
            client
                .define_item(graphic, name, flags, height)
                .colour_item(graphic, rgb(colour));
        }
    }
    for &(graphic, name, flags, height) in FURNITURE {
        client.define_item(Graphic(graphic), name, flags, height);
    }
    for &(graphic, name, layer) in CLOTHES {
        client.define_wearable(Graphic(graphic), name, layer);
    }
}

fn rgb(colour: u32) -> Rgb {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}
