//! Updating a catalog. What scripts mean is tested with the reader, in `shardwright-formats`.

mod histories;
mod shard;
mod updates;
