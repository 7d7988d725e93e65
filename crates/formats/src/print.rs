//! Records as text: for each format, a printer for each kind of entry, and one for each whole file.
//!
//! A printer prints what it is given and knows nothing of what is lost. A record that the format
//! cannot hold will not read back the same, so each module also says what its format can spell.

pub use crate::csharp::print as csharp;
pub use crate::moongate_json::print as moongate_json;
pub use crate::moongate_toml::print as moongate_toml;
pub use crate::runuo::print as runuo;
pub use crate::syntax::pretty_json::JsonEntry;
pub use crate::uox3::print as uox3;
pub use crate::xml_spawner::print as xml_spawner;

/// The property that keeps the number of a UOX3 region or spawn region.
pub const UOX3_NUMBER: &str = crate::uox3::NUMBER;

/// Whether an XML file can hold a character at all.
pub fn xml_can_hold(character: char) -> bool {
    crate::syntax::xml::can_hold(character)
}
