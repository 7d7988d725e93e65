//! What changed between two states of a shard's content, in the shard's terms.
//!
//! [`compare`] puts each record on a sheet: its facts, after inheritance, in words that are the
//! same however the source spells them. It then works out which old record each new one is, and
//! compares their sheets. So order, files, spelling and format are never a change.
//!
//! ```
//! use shardwright_formats::{ReadOptions, Source, read};
//!
//! let shard = |orc: &str| {
//!     let files = [("npc/orcs.dfn", format!("[orc]\n{{\nid=17\n{orc}\n}}\n"))];
//!     read(&[Source::embedded("shard", files)], &ReadOptions::default())
//! };
//! let diff = shardwright_diff::compare(&shard("str=96 120")?, &shard("str=200")?);
//! assert_eq!(diff.differences[0].fields[0].to_string(), "str 96..120 → 200");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod defined;
mod difference;
mod files;
mod others;
mod placed;
mod sheet;
mod words;

use shardwright_content::{Content, Text};

pub use self::difference::{ChangeKind, Difference, FieldChange, Reading, RecordKind, Site};

/// All that differs between two contents.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Diff {
    /// By kind, and then by name or place.
    pub differences: Vec<Difference>,
    /// The files whose text differs, and in which no difference lies. They were only tidied, or
    /// changed in something that is not read, such as most of a script's code.
    pub silent_files: Vec<Text>,
}

/// Compares two contents.
pub fn compare(old: &Content, new: &Content) -> Diff {
    let (mut differences, placed) =
        rayon::join(|| defined::compare(old, new), || placed::compare(old, new));
    differences.extend(placed);
    differences.extend(others::compare(old, new));
    differences.sort_by(|one, other| one.order().cmp(&other.order()));
    let silent_files = files::silent(old, new, &differences);
    Diff {
        differences,
        silent_files,
    }
}
