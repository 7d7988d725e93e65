//! Rules that find the faults in a shard's content.
