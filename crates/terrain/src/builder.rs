//! Makes client files, for shards and tests that bring their own terrain.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use shardwright_content::{Facets, Graphic, Rect};

use crate::folder::Folder;
use crate::grid::{BLOCK_BYTES, CELL_BYTES, Grid};
use crate::statics::INDEX_BYTES;
use crate::tile_data::{
    self, ITEM_HEIGHT, ITEM_LAYER, ITEM_NAME, LAND_KINDS, LAND_NAME, Layout, NAME_BYTES,
};
use crate::{Land, Rgb, Static, Terrain, TerrainError, TileFlags, colours, cut_out};

/// Client files for one rectangle of the world.
///
/// ```
/// use shardwright_content::{FacetId, Graphic, Hue, Rect};
/// use shardwright_terrain::{ClientBuilder, Movement, Static, TileFlags};
///
/// let mut client = ClientBuilder::new(Rect::between(400, 800, 415, 815));
/// let graphic = Graphic(0x4A9);
/// client.define_item(graphic, "wooden boards", TileFlags::SURFACE, 0);
/// client.map(0).add_static(Static { graphic, x: 403, y: 805, z: 20, hue: Hue::NONE });
///
/// let terrain = client.build()?;
/// let heights = terrain.facet(FacetId::FELUCCA).unwrap().footings(403, 805, Movement::Land, &[]);
/// assert_eq!(heights.unwrap()[..], [0, 20]);
/// # Ok::<(), shardwright_terrain::TerrainError>(())
/// ```
pub struct ClientBuilder {
    grid: Grid,
    layout: Layout,
    tile_data: Vec<u8>,
    radar: Vec<u8>,
    maps: BTreeMap<u8, MapBuilder>,
}

/// The land and statics of one facet. Land starts as kind 0 at z 0. What lies outside the rectangle
/// is cut off.
pub struct MapBuilder {
    grid: Grid,
    land: Vec<u8>,
    statics: Vec<Vec<u8>>,
}

impl ClientBuilder {
    /// Files for these tiles, with the tile data of an early client: 16,384 graphics.
    ///
    /// # Panics
    ///
    /// Unless the rectangle's sides are multiples of 8.
    pub fn new(area: Rect) -> ClientBuilder {
        ClientBuilder::with_layout(area, Layout::NARROW, 1 << 14)
    }

    /// As [`ClientBuilder::new`], with the tile data of client 7.0.9 and later: 65,536 graphics.
    pub fn wide(area: Rect) -> ClientBuilder {
        ClientBuilder::with_layout(area, Layout::WIDE, 1 << 16)
    }

    fn with_layout(area: Rect, layout: Layout, graphics: usize) -> ClientBuilder {
        let grid = Grid { rect: area };
        assert_eq!(
            grid.blocks() as u64 * 64,
            area.tiles(),
            "a map is made of blocks of 8x8 tiles"
        );
        let tile_data = vec![0; layout.length(graphics)];
        ClientBuilder {
            grid,
            layout,
            tile_data,
            radar: Vec::new(),
            maps: BTreeMap::new(),
        }
    }

    /// Describes a kind of land.
    pub fn define_land(&mut self, id: u16, name: &str, flags: TileFlags) -> &mut Self {
        self.define(self.layout.land(id), flags, LAND_NAME, name);
        self
    }

    /// Describes an item graphic.
    ///
    /// # Panics
    ///
    /// If the graphic is beyond the tile data.
    pub fn define_item(
        &mut self,
        graphic: Graphic,
        name: &str,
        flags: TileFlags,
        height: u8,
    ) -> &mut Self {
        let fields = self.define(self.layout.item(graphic), flags, ITEM_NAME, name);
        fields[ITEM_HEIGHT] = height;
        self
    }

    /// As [`ClientBuilder::define_item`], for a graphic that is worn on a layer.
    pub fn define_wearable(&mut self, graphic: Graphic, name: &str, layer: u8) -> &mut Self {
        let record = self.layout.item(graphic);
        let fields = self.define(record, TileFlags::WEARABLE, ITEM_NAME, name);
        fields[ITEM_LAYER] = layer;
        self
    }

    /// Writes a record's flags and name, and returns what follows the flags.
    fn define(&mut self, record: usize, flags: TileFlags, name_at: usize, name: &str) -> &mut [u8] {
        let (head, fields) = self.tile_data[record..].split_at_mut(self.layout.flag_bytes);
        head[..4].copy_from_slice(&flags.bits().to_le_bytes());
        let padded = name.bytes().chain(std::iter::repeat(0));
        for (slot, byte) in fields[name_at..][..NAME_BYTES].iter_mut().zip(padded) {
            *slot = byte;
        }
        fields
    }

    /// Gives a kind of land its colour on the overview map.
    pub fn colour_land(&mut self, id: u16, colour: Rgb) -> &mut Self {
        self.colour(usize::from(id) % LAND_KINDS, colour)
    }

    /// Gives an item graphic its colour on the overview map.
    pub fn colour_item(&mut self, graphic: Graphic, colour: Rgb) -> &mut Self {
        self.colour(LAND_KINDS + usize::from(graphic.0), colour)
    }

    fn colour(&mut self, index: usize, colour: Rgb) -> &mut Self {
        let needed = colours::RADAR_BYTES.max(index * 2 + 2);
        if self.radar.len() < needed {
            self.radar.resize(needed, 0);
        }
        self.radar[index * 2..][..2].copy_from_slice(&colours::to_rgb555(colour).to_le_bytes());
        self
    }

    /// The map with this number in its files' names: 0 for Felucca, 1 for Trammel.
    pub fn map(&mut self, number: u8) -> &mut MapBuilder {
        let grid = self.grid;
        self.maps.entry(number).or_insert_with(|| MapBuilder {
            grid,
            land: vec![0; grid.blocks() * BLOCK_BYTES],
            statics: vec![Vec::new(); grid.blocks()],
        })
    }

    /// Writes the files into a folder, which is made if need be.
    pub fn write(self, dir: &Path) -> io::Result<()> {
        fs::create_dir_all(dir)?;
        for (name, bytes) in self.files() {
            fs::write(dir.join(name), bytes)?;
        }
        Ok(())
    }

    /// Opens the files for the stock facets, without writing them.
    pub fn build(self) -> Result<Terrain, TerrainError> {
        let folder = Folder::in_memory(self.files());
        Terrain::from_folder(&folder, &Facets::default(), |_| true)
    }

    pub(crate) fn files(self) -> Vec<(String, Vec<u8>)> {
        let mut files = vec![
            (
                cut_out::FILE.to_owned(),
                cut_out::write(self.grid.rect).into_bytes(),
            ),
            (tile_data::FILE.to_owned(), self.tile_data),
        ];
        if !self.radar.is_empty() {
            files.push((colours::RADAR_FILE.to_owned(), self.radar));
        }
        for (number, map) in self.maps {
            files.push((format!("staidx{number}.mul"), map.index()));
            files.push((format!("statics{number}.mul"), map.statics.concat()));
            files.push((format!("map{number}.mul"), map.land));
        }
        files
    }
}

impl MapBuilder {
    /// Sets a tile's land.
    pub fn set_land(&mut self, x: i32, y: i32, land: Land) -> &mut Self {
        if let Some((block, cell)) = self.grid.locate(x, y) {
            let [low, high] = land.id.to_le_bytes();
            let start = block * BLOCK_BYTES + cell.land_offset();
            self.land[start..start + CELL_BYTES].copy_from_slice(&[low, high, land.z as u8]);
        }
        self
    }

    /// Adds a static, after those already on its tile.
    pub fn add_static(&mut self, item: Static) -> &mut Self {
        if let Some((block, cell)) = self.grid.locate(item.x, item.y) {
            let records = &mut self.statics[block];
            records.extend(item.graphic.0.to_le_bytes());
            records.extend([cell.x, cell.y, item.z as u8]);
            records.extend(item.hue.0.to_le_bytes());
        }
        self
    }

    /// The bytes of `staidxN.mul`.
    fn index(&self) -> Vec<u8> {
        let mut index = Vec::with_capacity(self.statics.len() * INDEX_BYTES);
        let mut offset = 0;
        for records in &self.statics {
            let length = records.len() as i32;
            let start = if records.is_empty() { -1 } else { offset };
            for field in [start, length, 0] {
                index.extend(field.to_le_bytes());
            }
            offset += length;
        }
        index
    }
}
