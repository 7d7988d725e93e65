//! `tiledata.mul`: the flags, height and name of each kind of land and each item graphic.
//!
//! The file has a record for each kind of land, and then one for each graphic. A record starts with
//! its flags and ends with its name. Before every 32 records come four bytes that nobody reads.

use std::sync::Arc;

use shardwright_content::{Graphic, Text};

use crate::TerrainError;
use crate::file::{ClientFile, bytes_at};

pub(crate) const FILE: &str = "tiledata.mul";
pub(crate) const LAND_KINDS: usize = 0x4000;
pub(crate) const NAME_BYTES: usize = 20;
const GROUP: usize = 32;
const GROUP_HEADER: usize = 4;

// Offsets in a record, after its flags.
pub(crate) const LAND_NAME: usize = 2;
pub(crate) const ITEM_LAYER: usize = 1;
pub(crate) const ITEM_HEIGHT: usize = 12;
pub(crate) const ITEM_NAME: usize = 13;

bitflags::bitflags! {
    /// What a tile is like.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct TileFlags: u32 {
        /// Part of a wall.
        const WALL = 0x10;
        /// Nobody walks through it.
        const IMPASSABLE = 0x40;
        /// Water.
        const WET = 0x80;
        /// Things can be put on it; mobiles too, unless it is impassable.
        const SURFACE = 0x200;
        /// A stair or ramp, on which one stands half way up.
        const BRIDGE = 0x400;
        /// Several make one pile.
        const STACKABLE = 0x800;
        /// The crown of a tree.
        const FOLIAGE = 0x2_0000;
        /// It holds other items.
        const CONTAINER = 0x20_0000;
        /// It is worn on a layer.
        const WEARABLE = 0x40_0000;
        /// It moves by itself, as a flame or a sparkle does.
        const ANIMATION = 0x100_0000;
        /// Part of a roof.
        const ROOF = 0x1000_0000;
        /// A door.
        const DOOR = 0x2000_0000;
    }
}

/// What the client knows of an item graphic.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ItemTile {
    /// What it is like.
    pub flags: TileFlags,
    /// How tall it is, in steps of z.
    pub height: u8,
    /// Its name in the singular; often empty.
    pub name: Text,
}

/// What the client knows of a kind of land.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LandTile {
    /// What it is like.
    pub flags: TileFlags,
    /// Its name; often empty.
    pub name: Text,
}

/// Where the records are. The two layouts differ only in the width of the flags.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Layout {
    pub flag_bytes: usize,
}

impl Layout {
    pub const NARROW: Layout = Layout { flag_bytes: 4 };
    pub const WIDE: Layout = Layout { flag_bytes: 8 };

    /// Where a record starts within its own part of the file.
    fn record(self, index: usize, name_at: usize) -> usize {
        let group_headers = (index / GROUP + 1) * GROUP_HEADER;
        group_headers + index * (self.flag_bytes + name_at + NAME_BYTES)
    }

    /// Where the part for items starts.
    fn items_start(self) -> usize {
        self.record(LAND_KINDS, LAND_NAME) - GROUP_HEADER
    }

    /// Where the record of a kind of land starts. The client ignores the two highest bits of an id.
    pub fn land(self, id: u16) -> usize {
        self.record(usize::from(id) % LAND_KINDS, LAND_NAME)
    }

    /// Where the record of a graphic starts.
    pub fn item(self, graphic: Graphic) -> usize {
        self.items_start() + self.record(graphic.0.into(), ITEM_NAME)
    }

    /// The length of a file with this many graphics, which is a multiple of 32.
    pub fn length(self, graphics: usize) -> usize {
        self.items_start() + self.record(graphics, ITEM_NAME) - GROUP_HEADER
    }
}

/// The whole file, in memory. Clones share it.
#[derive(Clone)]
pub(crate) struct TileData {
    bytes: Arc<Vec<u8>>,
    layout: Layout,
    pub graphics: usize,
}

impl TileData {
    pub fn read(file: &ClientFile) -> Result<TileData, TerrainError> {
        // No narrow file is longer than one with every graphic, so a wide file that was cut short
        // is still told apart.
        let every_graphic = 1 << 16;
        let wide = file.len() > Layout::NARROW.length(every_graphic);
        let layout = if wide { Layout::WIDE } else { Layout::NARROW };
        if wide {
            file.require(
                layout.length(every_graphic) as u64,
                "the tile data of client 7.0.9 and later",
            )?;
        }
        let groups = file.whole_groups(
            layout.length(0),
            layout.length(GROUP) - layout.length(0),
            "32 items",
        )?;
        Ok(TileData {
            bytes: Arc::new(file.read_start(layout.length(every_graphic))?),
            layout,
            graphics: (groups * GROUP).min(every_graphic),
        })
    }

    fn flags(&self, record: usize) -> TileFlags {
        TileFlags::from_bits_retain(bytes_at(&self.bytes, record).map_or(0, u32::from_le_bytes))
    }

    fn item_byte(&self, graphic: Graphic, field: usize) -> u8 {
        self.bytes
            .get(self.layout.item(graphic) + self.layout.flag_bytes + field)
            .copied()
            .unwrap_or(0)
    }

    fn name(&self, record: usize, field: usize) -> Text {
        let bytes: [u8; NAME_BYTES] =
            bytes_at(&self.bytes, record + self.layout.flag_bytes + field).unwrap_or_default();
        // The names are in Latin-1, whose bytes are the first 256 characters.
        let name: Text = bytes
            .into_iter()
            .take_while(|&byte| byte != 0)
            .map(char::from)
            .collect();
        singular(&name)
    }

    pub fn land_flags(&self, id: u16) -> TileFlags {
        self.flags(self.layout.land(id))
    }

    pub fn land(&self, id: u16) -> LandTile {
        LandTile {
            flags: self.land_flags(id),
            name: self.name(self.layout.land(id), LAND_NAME),
        }
    }

    pub fn item_flags(&self, graphic: Graphic) -> TileFlags {
        self.flags(self.layout.item(graphic))
    }

    pub fn item_height(&self, graphic: Graphic) -> u8 {
        self.item_byte(graphic, ITEM_HEIGHT)
    }

    pub fn item(&self, graphic: Graphic) -> ItemTile {
        ItemTile {
            flags: self.item_flags(graphic),
            height: self.item_height(graphic),
            name: self.name(self.layout.item(graphic), ITEM_NAME),
        }
    }

    pub fn layer(&self, graphic: Graphic) -> Option<u8> {
        let layer = self.item_byte(graphic, ITEM_LAYER);
        let is_wearable = self.item_flags(graphic).contains(TileFlags::WEARABLE);
        (is_wearable && layer != 0).then_some(layer)
    }
}

/// A name in the singular. The file marks what differs as `%plural/singular%` or `%plural%`, as in
/// `loa%ves/f%`.
fn singular(name: &str) -> Text {
    let parts = name.trim().split('%').enumerate();
    parts
        .map(|(index, part)| {
            let is_marked = index % 2 == 1;
            if is_marked {
                part.split_once('/').map_or("", |(_, singular)| singular)
            } else {
                part
            }
        })
        .collect()
}
