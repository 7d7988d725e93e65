//! The web map of a shardwright world.
