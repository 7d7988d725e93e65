//! The TOML that Moongate loads.

mod loot_table;
mod sheet;
pub mod uoxconv;

use crate::reading::Format;

pub(crate) const FORMAT: Format =
    Format { looks_for: "", claims: |_| false, facets: None, read: |_, _| Default::default() };
