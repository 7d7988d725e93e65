//! How a server's `Decorate.cs` turns a header into an item.

use crate::Text;

/// The decisions that are taken for each header.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Decorator {
    /// Its chains of `if` and `else if`, in order. Of each, the first branch that applies is taken.
    pub stages: Vec<Vec<Branch>>,
    /// Whether it sets properties by reflection, so that any parameter may have a meaning.
    pub takes_any_parameter: bool,
}

/// What is done for some classes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Branch {
    /// For which.
    pub condition: Condition,
    /// Whether it is taken only for a header that has parameters.
    pub needs_parameters: bool,
    /// How it makes the item, if it does.
    pub construction: Option<Construction>,
    /// The parameters that it reads, in the order in which they are tried.
    pub parameters: Vec<HeaderParameter>,
}

/// When a branch is taken.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Condition {
    /// Whenever no earlier one is.
    #[default]
    Always,
    /// When the class passes one of these tests.
    AnyOf(Vec<ClassTest>),
    /// The script's condition is not understood.
    Unknown,
}

/// A test of a header's class.
#[derive(Debug, Clone, PartialEq)]
pub enum ClassTest {
    /// It is this class.
    Is(Text),
    /// It derives from this class.
    DerivesFrom(Text),
}

/// How an item is made.
#[derive(Debug, Clone, PartialEq)]
pub enum Construction {
    /// By code of its own, which the compiler has checked or which is not understood.
    OwnCode,
    /// By the constructor without arguments.
    Plain,
    /// By the constructor that takes one argument of this type.
    With(Text),
    /// As [`Construction::With`] if the header has a parameter of the branch, and otherwise plain.
    WithIfGiven(Text),
}

/// A parameter that a branch reads.
#[derive(Debug, Clone, PartialEq)]
pub struct HeaderParameter {
    /// Its name. Anything that starts with it is taken for it, unless it is a flag.
    pub name: Text,
    /// Whether it is a word alone, which must be written exactly.
    pub is_flag: bool,
    /// Whether its name may be written in any case.
    pub ignores_case: bool,
    /// The type whose `Parse` reads its value, and throws if it cannot.
    pub parsed_as: Option<Text>,
}
