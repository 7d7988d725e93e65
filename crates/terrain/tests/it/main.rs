//! Tests of the terrain, through client files on disk and in memory.

mod files;
mod footing;
mod ocllo;
mod reading;
