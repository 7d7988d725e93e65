//! A persistent, living Ultima Online world and the pipeline that generates it.

mod door_scan;

pub use door_scan::{FoundDoor, find_doors};
