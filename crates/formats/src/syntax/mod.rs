//! The notations that several formats are written in.
//!
//! Each has a `parse` function, which gives its caller the root as a [`Node`](node::Node). What a
//! reader does with a node is the same in all three.

pub(crate) mod json;
pub(crate) mod json_outline;
mod json_serde;
mod keys;
mod node;
pub(crate) mod pretty_json;
pub(crate) mod toml;
pub(crate) mod xml;
pub(crate) mod xml_pieces;

pub(crate) use self::node::{Node, Shape, Syntax};

/// `true` or `false`, in any case.
pub(crate) fn parse_flag(text: &str) -> Option<bool> {
    if text.eq_ignore_ascii_case("true") {
        Some(true)
    } else if text.eq_ignore_ascii_case("false") {
        Some(false)
    } else {
        None
    }
}
