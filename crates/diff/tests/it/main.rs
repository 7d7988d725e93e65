//! Comparing contents that are read from files in memory.

mod definitions;
mod edits;
mod places;
mod support;
