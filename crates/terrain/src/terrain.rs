//! A client's files, opened together.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use shardwright_content::{Facet, FacetId, Facets, Graphic, Hue, Rect};

use crate::changes::ChangeWatch;
use crate::colours::Colours;
use crate::facet_files::FacetFiles;
use crate::folder::Folder;
use crate::tile_data::{self, TileData};
use crate::{ClientFault, FacetTerrain, ItemTile, LandTile, Rgb, TerrainError, cut_out};

/// A client's files: the terrain of each facet that they have, and what they say of graphics and
/// hues.
pub struct Terrain {
    facets: BTreeMap<FacetId, FacetTerrain>,
    borrowed: Vec<FacetId>,
    faults: Vec<ClientFault>,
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
    /// Opens a client's folder, and fails if any facet's files cannot be used. Land and statics are
    /// read later, as they are asked for: see [`Terrain::check`].
    pub fn open(dir: &Path, facets: &Facets) -> Result<Terrain, TerrainError> {
        Terrain::open_using(dir, facets, |_| true)
    }

    /// As [`Terrain::open`], for a shard that uses only some facets. Another facet whose files
    /// cannot be used has no terrain, and is among the [`Terrain::faults`].
    pub fn open_using(
        dir: &Path,
        facets: &Facets,
        is_in_use: impl Fn(FacetId) -> bool,
    ) -> Result<Terrain, TerrainError> {
        let terrain = Terrain::from_folder(&Folder::on_disk(dir)?, facets, is_in_use)?;
        terrain.check()?;
        Ok(terrain)
    }

    pub(crate) fn from_folder(
        folder: &Folder,
        facets: &Facets,
        is_in_use: impl Fn(FacetId) -> bool,
    ) -> Result<Terrain, TerrainError> {
        let mut opening = Opening::new(folder)?;
        let mut faults = Vec::new();
        let mut first_error = None;
        for facet in facets.iter() {
            let messages = match opening.add(facet) {
                Ok(messages) => messages,
                Err(error) if is_in_use(facet.id) => return Err(error),
                Err(error) => {
                    let message = format!("{} has no terrain: {error}", facet.name);
                    first_error.get_or_insert(error);
                    vec![message]
                }
            };
            faults.extend(messages.into_iter().map(|message| ClientFault {
                facet: facet.id,
                is_in_use: is_in_use(facet.id),
                message,
            }));
        }
        let Some(first) = opening.facets.values().next() else {
            return Err(first_error.unwrap_or_else(|| TerrainError::NoMap(folder.path.clone())));
        };
        // Trammel has the faults of the files that it borrows, and they need saying only once.
        faults.retain(|fault| {
            !opening.borrowed.contains(&fault.facet)
                || (fault.is_in_use && !is_in_use(FacetId::FELUCCA))
                || opening
                    .facets
                    .get(&FacetId::FELUCCA)
                    .is_none_or(FacetTerrain::is_sound)
        });
        Ok(Terrain {
            tiles: first.tiles.clone(),
            colours: Colours::open(folder)?,
            facets: opening.facets,
            borrowed: opening.borrowed,
            faults,
            watch: folder.watch.clone(),
        })
    }

    /// What is wrong with the files, though they could be opened.
    pub fn faults(&self) -> &[ClientFault] {
        &self.faults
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

    /// Whether a facet borrows Felucca's map or statics. Old clients patch that with files that are not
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

/// The facets that have been opened so far.
struct Opening<'a> {
    folder: &'a Folder,
    cut_out: Option<Rect>,
    facets: BTreeMap<FacetId, FacetTerrain>,
    borrowed: Vec<FacetId>,
}

impl Opening<'_> {
    fn new(folder: &Folder) -> Result<Opening<'_>, TerrainError> {
        let cut_out = match folder.open(cut_out::FILE)? {
            Some(file) => cut_out::read(&file)?,
            None => None,
        };
        Ok(Opening {
            folder,
            cut_out,
            facets: BTreeMap::new(),
            borrowed: Vec::new(),
        })
    }

    /// Opens a facet if the folder has it, and gives the faults that its files are read in spite of.
    fn add(&mut self, facet: &Facet) -> Result<Vec<String>, TerrainError> {
        let Some(files) = FacetFiles::open(self.folder, facet.file_index)? else {
            return Ok(Vec::new());
        };
        let tiles = match self.facets.values().next() {
            Some(first) => first.tiles.clone(),
            None => TileData::read(&self.folder.open_for(tile_data::FILE, &files.land)?)?,
        };
        if files.is_borrowed {
            self.borrowed.push(facet.id);
        }
        let Some(terrain) = FacetTerrain::open(files, facet, self.cut_out, tiles)? else {
            return Ok(Vec::new());
        };
        let faults = terrain.faults().collect();
        self.facets.insert(facet.id, terrain);
        Ok(faults)
    }
}
