//! The web map of a shardwright world.
//!
//! A [`Scene`] is one unchanging state of a world, ready to be drawn and searched. A [`Server`]
//! shows the latest one that it was given, and a [`Picture`] is a part of one as a file. All
//! drawing happens here: the page only holds pictures, so it is as smooth with a million objects as
//! with ten.

mod api;
mod draw;
mod layer;
mod picture;
mod scene;
mod server;

pub use draw::Highlight;
pub use picture::{Picture, PictureError};
pub use scene::{Scene, SceneParts};
pub use server::{Publisher, Server};
