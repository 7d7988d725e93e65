//! The one model of a shard's content, whichever server it was written for.
//!
//! Readers fill [`Records`]. [`Content::new`] settles them (overrides, duplicates, bounds) and
//! indexes their names. A [`Template`] is then either [resolved](Content::resolve), to see every
//! value it can have, or [instantiated](Content::instantiate), to roll one object.
//! [`DropOdds`] works out how often rolls give each thing, and [`Market`] who trades it. Nothing
//! here does I/O, and randomness is an argument.

pub mod canonical;
pub mod classes;
pub mod codes;
pub mod limits;
pub mod pairing;

mod art;
mod bases;
mod content;
mod diagnostic;
mod door;
mod engine;
mod entries;
mod era;
mod field;
mod field_type;
mod fingerprint;
mod geometry;
mod inherit;
mod inheritance_check;
mod instance;
mod lineage;
mod list;
mod listing;
mod lookup;
mod mention;
mod names;
mod odds;
mod placement;
mod population;
mod positions;
mod random;
mod records;
mod rect_tree;
mod region_settings;
mod remedy;
mod resolve;
mod roll;
mod rolled;
mod settle;
mod source;
mod span;
mod spawner;
mod statements;
mod subject;
mod template;
mod thing;
mod trade;
mod unused;
mod uses;
mod validate;
mod value;
mod verdict;
mod weights;
mod words;
mod zone;

pub use art::{Graphic, Hue};
pub use codes::{Code, Damage, Doubt, Severity};
pub use content::{Content, ContentSettings, Definition, DefinitionMemo};
pub use diagnostic::{Diagnostic, DiagnosticFields, Related};
pub use door::{DoorFrames, DoorKind, DoorSearch, Facing};
pub use engine::{Engine, Ground, Judge, Judges};
pub use entries::{EntryId, PlacedRecord, WrittenEntry};
pub use era::Era;
pub use field::{Field, FieldInfo};
pub use field_type::FieldType;
pub use geometry::{Bounds, Facet, FacetId, Facets, Offset, Place, Point, Rect};
pub use instance::{Instance, Made, is_left_on_corpse};
pub use list::{Entry, ListedValue, Table, TableMode, ValueList};
pub use listing::Ware;
pub use lookup::LookupError;
pub use mention::{Mention, Mentioned, User};
pub use names::{Kind, Miss, Reference, loose_key, nearest, pascal_case, same_key, snake_case};
pub use odds::{DropChance, DropOdds, Haul, Spawned, TooManySteps};
pub use placement::{
    Activation, Link, Location, Object, Placement, Region, Role, Sign, Teleporter,
};
pub use population::Population;
pub use random::{Rng, Weighted};
pub use records::{Asset, FileInSet, LeftOut, Records};
pub use rect_tree::RectTree;
pub use remedy::{Certainty, Cure, Remedy};
pub use resolve::{Alternative, Resolved, ResolvedField, ResolvedPart};
pub use roll::{Dice, Operator, Roll, RollError, parse_integer};
pub use rolled::{DropCount, Rolled, Tally};
pub use settle::{Contender, Outcome, Precedence};
pub use shardwright_text::{Position, SourceText, TextEdit};
pub use source::{CopyKind, Excluded, FileId, Format, PassedOver, SourceFile, SourceRoot};
pub use span::Span;
pub use spawner::{Floor, PlacedSpawner, Pool, SpawnArea, SpawnEntry, SpawnRule, Spawner, Trigger};
pub use statements::Statements;
pub use subject::Subject;
pub use template::{Action, OwnField, Part, Slot, Statement, Target, Template};
pub use thing::Thing;
pub use trade::{Market, MoneyPump, Offer};
pub use uses::Use;
pub use value::{Properties, Value};
pub use verdict::{EnumWord, Verdict};
pub use weights::Weights;
pub use words::{Layer, Notoriety, Sex};
pub use zone::Zone;

/// A string that is cheap to clone, and needs no allocation when short.
pub type Text = smol_str::SmolStr;

/// Lets serde leave out a field that has its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
