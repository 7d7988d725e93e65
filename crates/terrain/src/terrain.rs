//! A client's files, opened together.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use shardwright_content::{FacetId, Facets, Graphic, Hue};

use crate::changes::ChangeWatch;
use crate::colours::Colours;
use crate::folder::Folder;
use crate::tile_data::TileData;
use crate::{FacetTerrain, ItemTile, LandTile, Rgb, TerrainError, cut_out};

/// A client's files: the terrain of each facet that they have, and what they say of graphics and
/// hues.
pub struct Terrain {
    facets: BTreeMap<FacetId, FacetTerrain>,
    borrowed: Vec<FacetId>,
    tiles: TileData,
    colours: Colours,
    watch: Arc<ChangeWatch>,
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("facets", &self.facets)
            .finish_non_exhaustive()
    }
}

impl Terrain {
    /// Opens a client's folder. Land and statics are read later, as they are asked for: see
    /// [`Terrain::check`].
    pub fn open(dir: &Path, facets: &Facets) -> Result<Terrain, TerrainError> {
        let terrain = Terrain::from_folder(&Folder::on_disk(dir)?, facets)?;
        terrain.check()?;
        Ok(terrain)
    }

    pub(crate) fn from_folder(folder: &Folder, facets: &Facets) -> Result<Terrain, TerrainError> {
        let cut_out = match folder.open(cut_out::FILE)? {
            Some(file) => cut_out::read(&file)?,
            None => None,
        };
        let mut opened = BTreeMap::<FacetId, FacetTerrain>::new();
        let mut borrowed = Vec::new();
        for facet in facets.iter() {
            let tiles = opened.values().next().map(|first| &first.tiles);
            let mut terrain = FacetTerrain::open(folder, facet, facet.file_index, cut_out, tiles)?;
            // Older clients have one Britannia for both facets.
            if terrain.is_none() && facet.file_index == 1 {
                borrowed.push(facet.id);
                terrain = FacetTerrain::open(folder, facet, 0, cut_out, tiles)?;
            }
            if let Some(terrain) = terrain {
                opened.insert(facet.id, terrain);
            }
        }
        let first = opened
            .values()
            .next()
            .ok_or_else(|| TerrainError::NoMap(folder.path.clone()))?;
        Ok(Terrain {
            tiles: first.tiles.clone(),
            colours: Colours::open(folder)?,
            facets: opened,
            borrowed,
            watch: folder.watch.clone(),
        })
    }

    /// Fails if a read has failed, or if a file's size, time or identity is not what it was when it
    /// was opened.
    ///
    /// Answers given until now can be trusted only if this succeeds, so call it after the work and
    /// before keeping or showing the result. Once it has failed it always does: open the folder
    /// again.
    pub fn check(&self) -> Result<(), TerrainError> {
        self.watch.check()
    }

    /// A facet's terrain, if the files have it.
    pub fn facet(&self, id: FacetId) -> Option<&FacetTerrain> {
        self.facets.get(&id)
    }

    /// Whether a facet only borrows Felucca's map. Old clients patch that with files that are not
    /// read, so towns differ.
    pub fn is_borrowed(&self, id: FacetId) -> bool {
        self.borrowed.contains(&id)
    }

    /// What the client knows of an item graphic. One beyond the files has no flags, height or name.
    pub fn item(&self, graphic: Graphic) -> ItemTile {
        self.tiles.item(graphic)
    }

    /// What the client knows of a kind of land.
    pub fn land_tile(&self, id: u16) -> LandTile {
        self.tiles.land(id)
    }

    /// The layer that a graphic is worn on, if it is wearable.
    pub fn layer_of(&self, graphic: Graphic) -> Option<u8> {
        self.tiles.layer(graphic)
    }

    /// How many item graphics the tile data has; the first is 0.
    pub fn graphic_count(&self) -> usize {
        self.tiles.graphics
    }

    /// How many hues the client has, if it has `hues.mul`; the first is 1.
    pub fn hue_count(&self) -> Option<usize> {
        self.colours.hue_count
    }

    /// The colour of land on the client's overview map, if it has `radarcol.mul`.
    pub fn land_colour(&self, id: u16) -> Option<Rgb> {
        self.colours.land(id)
    }

    /// The colour of an item on the client's overview map, if `radarcol.mul` has it. An unknown hue
    /// is no hue.
    pub fn item_colour(&self, graphic: Graphic, hue: Hue) -> Option<Rgb> {
        self.colours.item(graphic, hue)
    }

    /// Each statics file that uses a graphic beyond the tile data, with the first such graphic: a
    /// sign of files from different clients. With older tile data, this reads every static.
    pub fn graphics_beyond_tile_data(&self) -> BTreeMap<&Path, Graphic> {
        let known = self.graphic_count();
        let mut beyond = BTreeMap::new();
        if known > usize::from(u16::MAX) {
            return beyond;
        }
        // Two facets can share a file, which is then read once.
        let files: BTreeMap<&Path, &FacetTerrain> = self
            .facets
            .values()
            .map(|facet| (facet.statics_path(), facet))
            .collect();
        for (path, facet) in files {
            let mut statics = facet.statics_in(facet.rect());
            if let Some(item) = statics.find(|item| usize::from(item.graphic.0) >= known) {
                beyond.insert(path, item.graphic);
            }
        }
        beyond
    }
}
