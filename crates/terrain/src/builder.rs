//! Makes client files, for shards and tests that bring their own terrain.

use shardwright_content::Graphic;
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use shardwright_content::{Facets, Rect};

use crate::facet::{BLOCK_BYTES, Grid, cell_offset};
use crate::folder::Folder;
use crate::statics::INDEX_BYTES;
use crate::tile_data::{
    self, ITEM_HEIGHT, ITEM_LAYER, ITEM_NAME, LAND_KINDS, LAND_NAME, Layout, NAME_BYTES,
};
use crate::{Land, Rgb, Static, Terrain, TerrainError, TileFlags, colours, cut_out};

/// Client files for one rectangle of the world.
///
/// ```
/// use shardwright_content::{FacetId, Rect};
/// use shardwright_terrain::{ClientBuilder, Movement, Static, TileFlags};
///
/// let mut client = ClientBuilder::new(Rect::between(400, 800, 415, 815));
/// client.define_item(0x4A9, "wooden boards", TileFlags::SURFACE, 0);
/// client.map(0).add_static(Static { graphic: 0x4A9, x: 403, y: 805, z: 20, hue: 0 });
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

/// The land and statics of one facet. Land starts as kind 0 at z 0. What lies outside the rectangle is cut off.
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
        let grid = Grid(area);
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
        self.define(
            self.layout.land(usize::from(id) % LAND_KINDS),
            flags,
            LAND_NAME,
            name,
        );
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
        self.define(self.layout.item(graphic.0.into()), flags, ITEM_NAME, name)[ITEM_HEIGHT] =
            height;
        self
    }

    /// As [`ClientBuilder::define_item`], for a graphic that is worn on a layer.
    pub fn define_wearable(&mut self, graphic: Graphic, name: &str, layer: u8) -> &mut Self {
        self.define(
            self.layout.item(graphic.0.into()),
            TileFlags::WEARABLE,
            ITEM_NAME,
            name,
        )[ITEM_LAYER] = layer;
        self
    }

    /// Writes a record's flags and name, and returns what follows the flags.
    fn define(&mut self, record: usize, flags: TileFlags, name_at: usize, name: &str) -> &mut [u8] {
        let (head, fields) = self.tile_data[record..].split_at_mut(self.layout.flag_bytes);
        head[..4].copy_from_slice(&flags.bits().to_le_bytes());
        let padded = name.bytes().chain(std::iter::repeat(0));
        fields[name_at..][..NAME_BYTES]
            .iter_mut()
            .zip(padded)
            .for_each(|(slot, byte)| *slot = byte);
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
        self.radar.resize(
            self.radar
                .len()
                .max(colours::RADAR_BYTES)
                .max(index * 2 + 2),
            0,
        );
        self.radar[index * 2..][..2].copy_from_slice(&colours::narrow(colour).to_le_bytes());
        self
    }

    /// The map with this number in its files' names: 0 for Felucca, 1 for Trammel.
    pub fn map(&mut self, number: u8) -> &mut MapBuilder {
        let (grid, blocks) = (self.grid, self.grid.blocks());
        let empty = || MapBuilder {
            grid,
            land: vec![0; blocks * BLOCK_BYTES],
            statics: vec![Vec::new(); blocks],
        };
        self.maps.entry(number).or_insert_with(empty)
    }

    /// Writes the files into a folder, which is made if need be.
    pub fn write(self, dir: &Path) -> io::Result<()> {
        fs::create_dir_all(dir)?;
        self.files()
            .into_iter()
            .try_for_each(|(name, bytes)| fs::write(dir.join(name), bytes))
    }

    /// Opens the files for the stock facets, without writing them.
    pub fn build(self) -> Result<Terrain, TerrainError> {
        Terrain::from_folder(&Folder::in_memory(self.files()), &Facets::default())
    }

    pub(crate) fn files(self) -> Vec<(String, Vec<u8>)> {
        let mut files = vec![
            (
                cut_out::FILE.to_owned(),
                cut_out::write(self.grid.0).into_bytes(),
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
            self.land[block * BLOCK_BYTES + cell_offset(cell)..][..3].copy_from_slice(&[
                low,
                high,
                land.z as u8,
            ]);
        }
        self
    }

    /// Adds a static, after those already on its tile.
    pub fn add_static(&mut self, item: Static) -> &mut Self {
        if let Some((block, [x, y])) = self.grid.locate(item.x, item.y) {
            let (graphic, hue) = (item.graphic.0.to_le_bytes(), item.hue.0.to_le_bytes());
            self.statics[block].extend([
                graphic[0],
                graphic[1],
                x,
                y,
                item.z as u8,
                hue[0],
                hue[1],
            ]);
        }
        self
    }

    fn index(&self) -> Vec<u8> {
        let (mut index, mut offset) = (Vec::with_capacity(self.statics.len() * INDEX_BYTES), 0);
        for length in self.statics.iter().map(|records| records.len() as i32) {
            index.extend(
                [if length == 0 { -1 } else { offset }, length, 0]
                    .into_iter()
                    .flat_map(i32::to_le_bytes),
            );
            offset += length;
        }
        index
    }
}
