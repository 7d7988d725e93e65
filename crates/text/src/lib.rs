//! Files as shardwright's users keep them.
//!
//! A [`SourceText`] is a file's text, into whose bytes edits can be spliced. A [`Batch`] is the one
//! way in which a file is replaced or removed. [`resolve_path`] and [`FileIdentity`] tell where a
//! path really leads.

mod paths;
mod replace;
mod source_text;
mod stamp;

pub use encoding_rs::Encoding;
pub use paths::{FileIdentity, resolve_path};
pub use replace::{Batch, KeptFile, ReplaceError, read_if_present};
pub use source_text::{Position, SourceText, SpliceError, TextEdit, decode};
pub use stamp::{FileStamp, read_up_to};
