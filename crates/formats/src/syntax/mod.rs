//! The notations that several formats are written in.

pub(crate) mod json;
pub(crate) mod json_outline;
pub(crate) mod pretty_json;
pub(crate) mod xml;
