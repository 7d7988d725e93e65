//! Templates from the text of RunUO, ServUO and ModernUO scripts.
//!
//! Nothing is compiled or run. Each constructor is evaluated symbolically: a random draw stays a
//! draw, and what depends on a running server stays unknown. Make a [`Script`] of each file, and
//! give them all to [`Catalog::update`], again whenever one has changed.
//!
//! The modules, in the order in which a file passes through them:
//!
//! | Module | Does |
//! |---|---|
//! | `script` | Outlines a file: its classes, and where each member starts and ends |
//! | `syntax` | Parses one member, when evaluation first reaches it |
//! | `startup` | Follows the methods that set a server up, each within its own file |
//! | `program` | Links the classes of all sources, and notes what an evaluation asks of them |
//! | `eval` | Runs a constructor, over the values of `value` |
//! | `template` | Turns the constructed object into statements |
//! | `catalog` | Says which classes to evaluate, keeps what still holds, and makes the records |
//! | `describe` | Lists a file's classes, constructors and properties, when a rule asks for them |
//!
//! What the servers' own classes mean is declared in `engine.cs`, and which property is which field
//! in `fields.rs`. To follow a further method of the servers, declare it in `engine.cs`. If it
//! needs an operation that C# lacks, add that to `eval/builtin.rs`.

mod catalog;
mod describe;
mod eval;
mod fields;
mod program;
mod script;
mod settings;
mod startup;
mod syntax;
mod template;
mod value;

pub use catalog::Catalog;
pub use script::Script;
pub use settings::Settings;
pub use startup::{Constant, Effect, EffectKind};
