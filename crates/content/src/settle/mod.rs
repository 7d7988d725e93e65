//! Decides, for every format alike, which of several records counts.

mod definitions;

use crate::{ContentSettings, Records};

/// Drops the records that are overridden, doubled or out of bounds, and says so.
pub(crate) fn settle(records: &mut Records, settings: &ContentSettings) {
    definitions::settle(records, settings);
    for sets in [&mut records.sets_on, &mut records.sets_off] {
        sets.sort();
        sets.dedup();
    }
}
