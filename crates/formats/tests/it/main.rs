//! The readers and writers, through the crate's public interface.

mod premium;
mod support;
mod xml_spawner;
