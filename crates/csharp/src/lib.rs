//! Templates from the text of RunUO, ServUO and ModernUO scripts.
//!
//! Nothing is compiled or run. [`Script::new`] outlines a file, and [`templates`] evaluates each constructor
//! symbolically: a random draw stays a draw, and what depends on a running server stays unknown. What the servers'
//! own classes mean is declared in `engine.cs`, and which property is which field in `fields.rs`.

mod catalog;
mod emit;
mod eval;
mod fields;
mod operators;
mod program;
mod source;
mod value;
mod variants;

pub use catalog::templates;
pub use source::Script;
