//! Every kind of diagnostic, declared once: `check --explain` and the manual are made from these
//! tables.
//!
//! One kind of diagnostic has one code, whatever the format.

use std::fmt;
use std::ops::Deref;

/// How much a diagnostic matters to the shard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// It is harmless, or it is a limit of shardwright's.
    Note,
    /// The server loads it, and a player will notice.
    Warning,
    /// The server crashes, refuses it or makes nothing of it.
    Error,
}

impl Severity {
    /// `note`, `warning` or `error`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

/// How much of its file could not be read because of a diagnostic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Damage {
    /// The file was understood.
    None,
    /// Something in it was not understood, or it is in no format that is read.
    Part,
    /// It should have been readable and was not, which fails the command.
    Whole,
}

/// Whether a diagnostic means that what was read from its file may not be what the author meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// The file says what was read, right or wrong.
    Never,
    /// Only where it looks like a slip of the pen: it has a suggestion, or its reader had to guess.
    IfSlip,
    /// Something is lost or garbled. Every code that does [`Damage`] is of this kind.
    Always,
}

/// The description of a [`Code`].
#[derive(Debug, PartialEq, Eq)]
pub struct CodeInfo {
    /// The stable name.
    pub name: &'static str,
    /// The usual severity.
    pub severity: Severity,
    /// What it hides of its file.
    pub damage: Damage,
    /// Whether it casts doubt on its file.
    pub doubt: Doubt,
    /// What is wrong, and what comes of it.
    pub explanation: &'static str,
    /// What to change, in general.
    pub hint: &'static str,
}

/// A kind of diagnostic.
#[derive(Clone, Copy)]
pub struct Code(&'static CodeInfo);

impl Deref for Code {
    type Target = CodeInfo;

    fn deref(&self) -> &CodeInfo {
        self.0
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Code) -> bool {
        self.name == other.name
    }
}

impl Eq for Code {}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Declares a family: `CONSTANT = "name", Severity, Damage, Doubt, "explanation", "hint";` for each
/// code.
macro_rules! family {
    ($($constant:ident = $name:literal, $severity:ident, $damage:ident, $doubt:ident, $explanation:literal, $hint:literal;)*) => {
        $(
            #[doc = $explanation]
            pub const $constant: super::Code = super::Code(&super::CodeInfo {
                name: $name,
                severity: super::Severity::$severity,
                damage: super::Damage::$damage,
                doubt: super::Doubt::$doubt,
                explanation: $explanation,
                hint: $hint,
            });
        )*
        pub(super) const FAMILY: &[super::Code] = &[$($constant),*];
    };
}

mod loaders;
mod names;
mod origin;
mod places;
mod reading;
mod scripts;
mod shard;
mod uox3;
mod values;

pub use self::{
    loaders::*, names::*, origin::*, places::*, reading::*, scripts::*, shard::*, uox3::*,
    values::*,
};

/// Every code, under the title of its family.
pub const FAMILIES: &[(&str, &[Code])] = &[
    ("Reading", reading::FAMILY),
    ("What the server loads", loaders::FAMILY),
    ("The whole shard", shard::FAMILY),
    ("Names", names::FAMILY),
    ("Places", places::FAMILY),
    ("Values", values::FAMILY),
    ("Scripts", scripts::FAMILY),
    ("UOX3", uox3::FAMILY),
    ("Origin's template bank", origin::FAMILY),
];

/// Every code.
pub fn all() -> impl Iterator<Item = Code> {
    FAMILIES
        .iter()
        .flat_map(|(_, family)| family.iter().copied())
}

/// The code of this name.
pub fn find(name: &str) -> Option<Code> {
    all().find(|code| code.name.eq_ignore_ascii_case(name))
}
