//! The model as JSON, for `list`, `show` and `roll` alike.

mod definition;
mod part;
mod target;
mod value;

pub use definition::{definition, entry, listed_value, properties};
pub use part::{part, wares, with_offset};
pub use target::target;
pub use value::{value, with_fields};
