//! Tests of the terrain, through client files on disk and in memory.

mod faults;
mod files;
mod footing;
mod ocllo;
mod reading;
