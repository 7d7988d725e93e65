//! A world builder for Ultima Online shards, as a library for a game server to embed.
//!
//! [`Shard::start`] reads a shard's content, brings its stored world into line with it, and leaves
//! it open:
//!
//! ```
//! use shardwright::{Settings, Shard};
//!
//! # let folder = tempfile::tempdir()?;
//! let settings = Settings { world: Some(folder.path().join("world.db")), ..Settings::for_sample() };
//! let (mut shard, report) = Shard::start(settings)?;
//! assert!(report.differences() > 0);
//!
//! let (player, events) = shard.transact(|world| {
//!     let square = world.content().location("Village Square").expect("the sample has it").place;
//!     let player = world.add_player("Ada", square)?;
//!     world.say(player, "Hello, Orione")?;
//!     world.tick();
//!     Ok(player)
//! })?;
//! assert!(shard.world().get(player).is_some() && !events.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The parts are crates of their own: [`content`] is the model, [`formats`] reads it, [`check`] has
//! the rules, [`diff`] compares two contents, [`workspace`] keeps both up to date while the sources
//! are edited, [`export`] writes them for another server, [`terrain`] reads the client's files, and
//! [`world`] has the entities, the pipeline and the simulation.

mod additions;
mod error;
mod inputs;
#[cfg(feature = "cli")]
pub mod language_server;
#[cfg(feature = "cli")]
pub mod map_view;
mod remembered;
pub mod revisions;
pub mod sample;
mod settings;
mod shard;
mod shard_file;

pub use additions::Additions;
pub use error::Error;
pub use settings::{Listed, Settings};
pub use shard::{Generate, Report, Shard, Undone};
pub use shardwright_check as check;
pub use shardwright_content as content;
pub use shardwright_diff as diff;
pub use shardwright_export as export;
pub use shardwright_formats as formats;
pub use shardwright_terrain as terrain;
pub use shardwright_workspace as workspace;
pub use shardwright_world as world;
