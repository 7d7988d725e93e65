//! What several formats say in the same way. No format imports another, so what they share is here.

pub(crate) mod decoration_folders;
pub(crate) mod dotnet;
pub(crate) mod header_grammar;
pub(crate) mod header_keys;
pub(crate) mod loading;
pub(crate) mod misspelt;
pub(crate) mod object;
mod parameters;
pub(crate) mod time_span;
