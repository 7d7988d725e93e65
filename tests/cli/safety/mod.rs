//! Nothing is lost, whatever the slip.

mod client;
mod creatures;
mod doubt;
mod locks;
mod model;
mod output;
mod printed;
mod reading;
mod scripts;
mod shard;
mod slips;
mod sources;
mod undo;
mod world;
