//! Exports, through the crate's public interface.

mod generated;
mod moongate;
mod places;
mod report;
mod scripts;
mod sources;
mod support;
mod tangled;
mod targets;
