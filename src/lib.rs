//! A world builder for Ultima Online shards.

mod error;
pub mod sample;
mod settings;

pub use error::Error;
pub use settings::Settings;
pub use shardwright_content as content;
pub use shardwright_formats as formats;
pub use shardwright_terrain as terrain;
pub use shardwright_world as world;
