//! Records as the text of each format.
#![allow(missing_docs)]

pub use crate::moongate_json::print as moongate_json;
pub use crate::moongate_toml::print as moongate_toml;
pub use crate::runuo::print as runuo;
pub use crate::xml_spawner::print as xml_spawner;

pub const UOX3_NUMBER: &str = crate::uox3::NUMBER;
