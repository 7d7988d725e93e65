//! Showing diagnostics to people.

mod brief;
mod copies;
mod excerpt;
mod snippet;

use shardwright::Settings;
use shardwright::content::{Code, Diagnostic, codes, nearest};

pub use brief::print_brief;
pub use copies::passed_over;
pub use excerpt::Excerpt;
pub use snippet::render;

/// The code of a name that a user typed.
pub fn code_named(name: &str) -> Result<Code, String> {
    codes::find(name).ok_or_else(|| match nearest(name, codes::all().map(|code| code.name)) {
        Some(near) => format!("there is no code `{name}`; did you mean `{near}`?"),
        None => format!("there is no code `{name}`; `check --explain` lists them"),
    })
}

/// Whether the settings ask not to hear of this kind of fault.
pub fn is_allowed(diagnostic: &Diagnostic, settings: &Settings) -> bool {
    settings
        .allow
        .iter()
        .any(|name| name.eq_ignore_ascii_case(diagnostic.code.name))
}

/// A count with its noun: `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
