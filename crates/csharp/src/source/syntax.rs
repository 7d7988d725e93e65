//! The part of C# that constructors are written in. Anything else is `Other`.

use std::ops::Range;

use shardwright_content::Text;

pub enum Declaration {
    Function(Function),
    Variable(Variable),
    /// An attribute's arguments.
    Arguments(Box<[Argument]>),
    /// An enum's names, each with its value if it states one.
    Enum(Vec<(Text, Option<Expression>)>),
    Other,
}

/// A method or a constructor.
pub struct Function {
    pub parameters: Vec<Parameter>,
    /// `: this(…)` or `: base(…)`.
    pub initializer: Option<Initializer>,
    pub body: Option<Statement>,
}

pub struct Initializer {
    pub is_this: bool,
    pub arguments: Box<[Argument]>,
    pub at: Range<u32>,
}

pub struct Parameter {
    pub name: Text,
    pub type_name: Text,
    pub default: Option<Expression>,
    pub is_params: bool,
}

/// A field or a property.
pub struct Variable {
    pub type_name: Text,
    pub initial: Option<Statement>,
    pub getter: Option<Statement>,
    pub setter: Option<Statement>,
}

pub struct Statement {
    pub kind: StatementKind,
    /// Its bytes in its file.
    pub at: Range<u32>,
}

pub enum StatementKind {
    Block(Box<[Statement]>),
    /// A local's name, type and first value.
    Declare(Text, Text, Expression),
    Evaluate(Expression),
    If(Expression, Box<Statement>, Option<Box<Statement>>),
    /// Each section has a test of [`Expression::Subject`]. The default section is last.
    Switch(Expression, Box<[(Expression, Statement)]>),
    /// A condition, a body, and what runs after each round.
    Loop(Expression, Box<Statement>, Box<[Expression]>),
    ForEach(Text, Expression, Box<Statement>),
    Return(Expression),
    Break,
    Continue,
    Other,
}

pub struct Argument {
    pub name: Option<Text>,
    pub value: Expression,
    /// `out` or `ref`.
    pub is_written: bool,
}

pub enum Expression {
    Integer(i64),
    Real(f64),
    Text(Text),
    Flag(bool),
    Null,
    This,
    Base,
    /// The value that the nearest `switch` or `is` tests.
    Subject,
    Name(Text),
    Member(Box<Expression>, Text),
    Index(Box<Expression>, Box<[Argument]>),
    /// A receiver, a method's name and its arguments.
    Call(Option<Box<Expression>>, Text, Box<[Argument]>),
    New(Box<Creation>),
    /// Its elements, and whether they are the rows of a rectangular array.
    Array(Box<[Expression]>, bool),
    Not(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    /// A subject, and tests of it, each with its result.
    Match(Box<Expression>, Box<[(Expression, Expression)]>),
    /// Whether the subject is of a type, and the local that then holds it.
    IsOfType(Box<(Text, Option<Text>)>),
    /// A target and a value, combined with the old one if there is an operator.
    Assign(Option<Operator>, Box<[Expression; 2]>),
    /// `x++` or `x--`.
    Step(Box<Expression>, i64),
    Cast(Text, Box<Expression>),
    Other,
}

/// `new T(…) { … }`.
pub struct Creation {
    pub type_name: Text,
    pub arguments: Box<[Argument]>,
    pub properties: Box<[(Text, Expression)]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    Coalesce,
}

impl Operator {
    pub fn written(text: &str) -> Option<Operator> {
        use Operator::*;
        #[rustfmt::skip]
        const ALL: [(&str, Operator); 19] = [
            ("+", Add), ("-", Subtract), ("*", Multiply), ("/", Divide), ("%", Remainder), ("&", BitAnd), ("|", BitOr),
            ("^", BitXor), ("<<", ShiftLeft), (">>", ShiftRight), ("==", Equal), ("!=", NotEqual), ("<", Less),
            ("<=", LessOrEqual), (">", Greater), (">=", GreaterOrEqual), ("&&", And), ("||", Or), ("??", Coalesce),
        ];
        ALL.iter()
            .find(|(written, _)| *written == text)
            .map(|&(_, operator)| operator)
    }
}

impl Expression {
    pub fn binary(operator: Operator, left: Expression, right: Expression) -> Expression {
        Expression::Binary(operator, Box::new([left, right]))
    }
}
