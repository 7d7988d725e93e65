//! ServUO's `Config` folder, whose values its scripts ask for.

use shardwright_content::{Records, Text};

use crate::file::FoundFile;

/// The values of a file of that folder, under the keys that scripts use: `vendors.maxsell` for
/// `MaxSell` in `Vendors.cfg`. Any other file has none.
pub(super) fn read(file: &FoundFile) -> Vec<(Text, Text)> {
    if file.folder() != "config" || file.extension != "cfg" {
        return Vec::new();
    }
    // The scripts' own defaults stand in for a file that cannot be read.
    let text = file.text(&mut Records::default()).unwrap_or_default();
    let name = file.relative.rsplit('/').next().unwrap_or_default();
    let (scope, _) = name.rsplit_once('.').unwrap_or_default();
    let mut values = Vec::new();
    for line in text.lines().map(str::trim) {
        // A key with `@` before it asks for the default.
        if let Some((key, value)) = line.split_once('=')
            && !line.starts_with(['#', '@'])
            && !value.is_empty()
        {
            let key = format!("{scope}.{}", key.trim()).to_lowercase();
            values.push((key.into(), value.into()));
        }
    }
    values
}
