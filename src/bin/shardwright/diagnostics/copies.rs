//! The line about the copies and the excluded files, which were not read.

use shardwright::content::Content;

use super::counted;
use crate::output::printable;

/// More than these are only counted.
const NAMED: usize = 3;

/// What was not read on purpose; none if all was.
pub fn passed_over(content: &Content) -> Option<String> {
    let excluded = content.settings().excluded.files.len();
    let excluded = (excluded > 0).then(|| format!("Excluded {}.", counted(excluded, "file")));
    let sentences: Vec<String> = excluded.into_iter().chain(copies(content)).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// How many copies were passed over, which, and how to have one read.
fn copies(content: &Content) -> Option<String> {
    let copies = &content.settings().passed_over;
    let count = match copies.len() {
        0 => return None,
        1 => "1 copy".to_owned(),
        count => format!("{count} copies"),
    };
    let named: Vec<String> = copies
        .iter()
        .take(NAMED)
        .map(|copy| format!("{} ({})", copy.shown, copy.reason.name()))
        .collect();
    let others = if copies.len() > NAMED { ", …" } else { "" };
    let line = format!(
        "Passed over {count}: {}{others}. To have one read, name it as a source.",
        named.join(", ")
    );
    Some(printable(&line).to_string())
}
