//! Ultima Online client files, and where a mobile can stand.
//!
//! [`Terrain::open`] checks every length and index entry of a client's folder. Land and statics are
//! read when asked for, so call [`Terrain::check`] before keeping or showing what was made from
//! them. All coordinates are world coordinates, also for a cut-out. [`ClientBuilder`] makes client
//! files.

mod builder;
mod changes;
mod colours;
mod cut_out;
mod error;
mod facet;
mod facet_files;
mod file;
mod folder;
mod footing;
mod grid;
mod statics;
mod terrain;
mod tile_data;
mod uop;

pub use builder::{ClientBuilder, MapBuilder};
pub use colours::Rgb;
pub use error::{ClientFault, TerrainError};
pub use facet::{FacetTerrain, Land};
pub use footing::{MOBILE_HEIGHT, Movement, Placed};
pub use statics::Static;
pub use terrain::Terrain;
pub use tile_data::{ItemTile, LandTile, TileFlags};
