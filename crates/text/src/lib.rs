//! Files as shardwright's users keep them.
//!
//! A [`Batch`] is the one way in which a file is replaced or removed. [`resolve_path`] and [`FileIdentity`] tell where
//! a path really leads.

mod paths;
mod replace;

pub use paths::{FileIdentity, resolve_path};
pub use replace::{Batch, KeptFile, ReplaceError, read_if_present};
