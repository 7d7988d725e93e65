//! Readers and writers for the content formats of Ultima Online servers.
//!
//! [`read`] finds the files of some sources, lets each format claim its own, and returns one [`Content`]. A format is
//! a folder of this crate with its reader beside its writer, and one line in `FORMATS`.
//!
//! [`Content`]: shardwright_content::Content

mod claims;
mod copies;
mod csharp;
mod export;
mod fault;
mod file;
mod json;
mod json_outline;
mod moongate_json;
mod moongate_toml;
mod origin;
mod premium;
mod pretty_json;
mod reading;
mod runuo;
mod slips;
mod source;
mod time_span;
mod uox3;
mod xml;
mod xml_spawner;

pub use encoding_rs::Encoding;
pub use export::{
    ExportError, ExportOptions, ExportReport, ExportTarget, HeldFile, HoldReason, Loss, Selection,
    Subject, export,
};
pub use file::decode;
pub use moongate_json::json_schemas;
pub use moongate_toml::uoxconv;
pub use reading::{ReadOptions, looked_for, read};
pub use shardwright_text::KeptFile;
pub use source::{OpenError, Source};

/// The formats, in the order in which they may claim a file.
const FORMATS: &[reading::Format] = &[
    csharp::FORMAT,
    uox3::FORMAT,
    origin::FORMAT,
    moongate_toml::FORMAT,
    premium::FORMAT,
    xml_spawner::FORMAT,
    moongate_json::FORMAT,
    runuo::FORMAT,
];
