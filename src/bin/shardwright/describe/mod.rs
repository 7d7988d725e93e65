//! The model as JSON, for `list`, `show` and `roll` alike.

mod definition;
mod odds;
mod part;
mod target;
mod value;

pub use definition::{definition, entry, listed_value, properties};
pub use odds::{figure, with_odds, with_thing};
pub use part::{part, ware, with_offset};
pub use target::with_target;
pub use value::{group_by_key, roll, value, with_fields};
