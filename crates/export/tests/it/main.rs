//! Exports, through the crate's public interface.

mod export;
mod moongate_export;
mod support;
