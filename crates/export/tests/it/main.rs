//! Exports, through the crate's public interface.

mod generated;
mod moongate;
mod moongate_creatures;
mod places;
mod report;
mod scripts;
mod sources;
mod support;
mod tangled;
mod targets;
mod uox3;
