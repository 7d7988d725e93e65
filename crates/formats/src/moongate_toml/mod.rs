//! The `moongate_toml` format.

use crate::reading::Format;

pub(crate) const FORMAT: Format =
    Format { looks_for: "", claims: |_| false, facets: None, read: |_, _| Default::default() };
