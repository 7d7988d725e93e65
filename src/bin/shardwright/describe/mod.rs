//! The model as JSON, for `list`, `show` and `roll` alike.

mod definition;
mod target;
mod value;

pub use definition::{definition, properties};
pub use target::target;
