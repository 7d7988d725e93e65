//! Reading, editing and printing the content formats of Ultima Online servers.
//!
//! [`read`] finds the files of some sources, lets each format claim its own, and returns one
//! [`Content`]. A format is a folder of this crate with its reader beside its printers, and one
//! line in `FORMATS`.
//!
//! [`Content`]: shardwright_content::Content

mod csharp;
mod diagnostics;
mod dialects;
mod editing;
mod exclusions;
mod file;
mod fixing;
mod grammar;
mod item_folder;
mod moongate_json;
mod moongate_toml;
mod origin;
mod premium;
pub mod print;
mod reader;
mod reading;
mod runuo;
mod slips;
mod source;
mod syntax;
mod uox3;
mod xml_spawner;

pub use dialects::misspelt::TYPES as DECORATION_TYPES;
pub use editing::adding::{NewEntry, NewSpawner, add_entry};
pub use editing::spawners::{SpawnerEdit, edit_spawner};
pub use editing::{Edit, EditRefusal, edit_entry};
pub use encoding_rs::Encoding;
pub use exclusions::{BadPattern, Exclusions};
pub use fixing::{FileChange, Fix, Resave, fixes, fixes_of_each};
pub use grammar::{Grammar, Inner, Key, Numbering, Role, Sort, Takes, Token};
pub use item_folder::{
    DuplicateHeader, FileOnDisk, ItemFolder, UnreadableFile, list_files, read_item_folder,
};
pub use moongate_json::json_schemas;
pub use reader::ReadOptions;
pub use reading::{DataFile, SourceCache, looked_for, read};
pub use shardwright_text::{KeptFile, decode};
pub use source::{OpenError, Source};

use self::reading::{AnyReader, Registered};

/// The formats, in the order in which the files of one source load.
const FORMATS: &[&dyn AnyReader] = &[
    &Registered::<csharp::CSharp>::READER,
    &Registered::<uox3::Uox3>::READER,
    &Registered::<origin::Origin>::READER,
    &Registered::<moongate_toml::MoongateToml>::READER,
    &Registered::<premium::Premium>::READER,
    &Registered::<xml_spawner::XmlSpawner>::READER,
    &Registered::<moongate_json::MoongateJson>::READER,
    &Registered::<runuo::RunUo>::READER,
];

fn reader_of(format: shardwright_content::Format) -> Option<&'static dyn AnyReader> {
    let mut readers = FORMATS.iter().copied();
    readers.find(|reader| reader.format() == format)
}
