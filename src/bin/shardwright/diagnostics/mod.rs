//! Showing diagnostics to people.

mod brief;
mod copies;
mod snippet;

use shardwright::content::{Code, codes, nearest};

pub use brief::print_brief;
pub use copies::passed_over;
pub use snippet::render;

/// The code of a name that a user typed.
pub fn code_named(name: &str) -> Result<Code, String> {
    codes::find(name).ok_or_else(|| match nearest(name, codes::all().map(|code| code.name)) {
        Some(near) => format!("there is no code `{name}`; did you mean `{near}`?"),
        None => format!("there is no code `{name}`; `check --explain` lists them"),
    })
}

/// A count with its noun: `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
