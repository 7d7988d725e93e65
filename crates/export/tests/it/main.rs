//! Exports, through the crate's public interface.

mod compiled;
mod generated;
mod moongate;
mod moongate_creatures;
mod places;
mod placing;
mod report;
mod scripts;
mod server_scripts;
mod sources;
mod support;
mod tangled;
mod targets;
mod uox3;
