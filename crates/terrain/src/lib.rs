//! Ultima Online client files, and where a mobile can stand.
//!
//! [`Terrain::open`] maps a client's folder into memory and checks every length and index entry, so that no later
//! question can fail. All coordinates are world coordinates, also for a cut-out. [`ClientBuilder`] makes client files.

mod builder;
mod colours;
mod cut_out;
mod error;
mod facet;
mod folder;
mod footing;
mod terrain;
mod tile_data;
mod uop;

pub use builder::{ClientBuilder, MapBuilder};
pub use colours::Rgb;
pub use error::TerrainError;
pub use facet::{FacetTerrain, Land, Static};
pub use footing::{MOBILE_HEIGHT, Movement, Placed};
pub use terrain::Terrain;
pub use tile_data::{ItemTile, LandTile, TileFlags};
