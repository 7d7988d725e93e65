//! The line about the copies that were not read.

use shardwright::content::Content;

use crate::output::printable;

/// More than these are only counted.
const NAMED: usize = 3;

/// How many copies were passed over, which, and how to have one read. None if there are none.
pub fn passed_over(content: &Content) -> Option<String> {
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
