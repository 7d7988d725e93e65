//! The part of C# that constructors are written in. Anything else is `Other`.
//!
//! Several ways of writing one thing become one: `while` and `for` are a [`Loop`], and `switch`,
//! `is`, `as` and `?.` are a [`Match`]. Rare nodes are boxed, to keep the common ones small.

mod lower;

use shardwright_content::Text;

use crate::script::{Bytes, SyntaxError};
pub use lower::parse;

pub struct ParsedMember {
    pub declaration: Declaration,
    /// The first thing in it that is not C#.
    pub error: Option<Box<SyntaxError>>,
}

pub enum Declaration {
    Function(Function),
    Variable(Variable),
    /// An attribute's arguments.
    Arguments(Box<[Argument]>),
    Enum(Box<[EnumValue]>),
    Other,
}

/// A method or a constructor.
pub struct Function {
    /// The `T` of `Make<T>()`.
    pub type_parameters: Box<[Text]>,
    pub parameters: Box<[Parameter]>,
    pub initializer: Option<Initializer>,
    pub body: Option<Statement>,
}

impl Function {
    /// How many arguments a call must give.
    pub fn required_arguments(&self) -> usize {
        let parameters = self.parameters.iter();
        parameters
            .filter(|parameter| parameter.default.is_none() && !parameter.is_params)
            .count()
    }
}

/// `: this(…)` or `: base(…)`.
pub struct Initializer {
    pub is_this: bool,
    pub arguments: Box<[Argument]>,
    pub at: Bytes,
}

pub struct Parameter {
    pub name: Text,
    pub type_name: Text,
    pub default: Option<Expression>,
    /// Whether it is a `params` array, which takes all further arguments.
    pub is_params: bool,
}

/// A field or a property.
pub struct Variable {
    pub type_name: Text,
    /// A statement that returns its first value.
    pub initial: Option<Statement>,
    pub getter: Option<Statement>,
    pub setter: Option<Statement>,
}

pub struct EnumValue {
    pub name: Text,
    /// None where it is, or counts on from, anything but a plain number.
    pub number: Option<i64>,
}

pub struct Statement {
    pub kind: StatementKind,
    pub at: Bytes,
}

pub enum StatementKind {
    Block(Box<[Statement]>),
    Declare(Box<Local>),
    Evaluate(Expression),
    If(Box<If>),
    Switch(Box<Match<Statement>>),
    Loop(Box<Loop>),
    ForEach(Box<ForEach>),
    Return(Expression),
    Break,
    Continue,
    Other,
}

pub struct Local {
    pub name: Text,
    pub type_name: Text,
    pub value: Expression,
}

pub struct If {
    pub condition: Expression,
    pub then: Statement,
    pub otherwise: Option<Statement>,
}

/// Takes the first arm whose test passes. Tests and arms see the subject as
/// [`Expression::Subject`].
pub struct Match<T> {
    pub subject: Expression,
    pub arms: Box<[Arm<T>]>,
}

pub struct Arm<T> {
    pub test: Expression,
    pub then: T,
}

pub struct Loop {
    pub condition: Expression,
    pub body: Statement,
    /// What runs after each round.
    pub steps: Box<[Expression]>,
    /// Whether the steps only count a local that the loop itself declares.
    pub only_counts: bool,
}

pub struct ForEach {
    pub name: Text,
    pub list: Expression,
    pub body: Statement,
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
    /// The value that the nearest [`Match`] tests.
    Subject,
    Name(Text),
    Member {
        owner: Box<Expression>,
        name: Text,
    },
    Index {
        list: Box<Expression>,
        indices: Box<[Argument]>,
    },
    /// `typeof(Name)`.
    TypeOf(Text),
    Call(Box<Call>),
    New(Box<Creation>),
    Array {
        elements: Box<[Expression]>,
        /// Whether the elements are the rows of a rectangular array.
        is_grid: bool,
    },
    Not(Box<Expression>),
    Binary(Box<Binary>),
    Conditional(Box<Conditional>),
    Match(Box<Match<Expression>>),
    IsOfType(Box<TypeTest>),
    Assign(Box<Assignment>),
    /// `x++` or `x--`.
    Step {
        target: Box<Expression>,
        by: i64,
    },
    Cast {
        type_name: Text,
        value: Box<Expression>,
    },
    Other,
}

pub struct Call {
    /// The `Bone` of `Make<Bone>()`.
    pub type_arguments: Box<[Text]>,
    pub receiver: Option<Expression>,
    pub name: Text,
    pub arguments: Box<[Argument]>,
}

/// `new T(…) { … }`.
pub struct Creation {
    pub at: Bytes,
    pub type_name: Text,
    pub arguments: Box<[Argument]>,
    pub properties: Box<[(Text, Expression)]>,
}

pub struct Binary {
    pub operator: Operator,
    pub left: Expression,
    pub right: Expression,
}

/// `condition ? then : otherwise`.
pub struct Conditional {
    pub condition: Expression,
    pub then: Expression,
    pub otherwise: Expression,
}

/// Whether the subject is of a type.
pub struct TypeTest {
    pub type_name: Text,
    /// The local that then holds the subject.
    pub binding: Option<Text>,
}

pub struct Assignment {
    pub target: Expression,
    /// The `+` of `+=`.
    pub operator: Option<Operator>,
    pub value: Expression,
}

impl Expression {
    fn binary(operator: Operator, left: Expression, right: Expression) -> Expression {
        Expression::Binary(Box::new(Binary {
            operator,
            left,
            right,
        }))
    }

    fn conditional(condition: Expression, then: Expression, otherwise: Expression) -> Expression {
        Expression::Conditional(Box::new(Conditional {
            condition,
            then,
            otherwise,
        }))
    }

    fn assignment(target: Expression, operator: Option<Operator>, value: Expression) -> Expression {
        Expression::Assign(Box::new(Assignment {
            target,
            operator,
            value,
        }))
    }

    fn member(owner: Expression, name: Text) -> Expression {
        let owner = Box::new(owner);
        Expression::Member { owner, name }
    }

    fn is_of_type(type_name: Text, binding: Option<Text>) -> Expression {
        Expression::IsOfType(Box::new(TypeTest { type_name, binding }))
    }

    /// `result`, evaluated with `subject` as the subject.
    fn with_subject(subject: Expression, result: Expression) -> Expression {
        let arms = Box::new([Arm {
            test: Expression::Flag(true),
            then: result,
        }]);
        Expression::Match(Box::new(Match { subject, arms }))
    }

    /// The name in `Name` or `this.Name`.
    pub fn own_name(&self) -> Option<&Text> {
        match self {
            Expression::Name(name) => Some(name),
            Expression::Member { owner, name } if matches!(**owner, Expression::This) => Some(name),
            _ => None,
        }
    }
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
    fn written(text: &str) -> Option<Operator> {
        Some(match text {
            "+" => Operator::Add,
            "-" => Operator::Subtract,
            "*" => Operator::Multiply,
            "/" => Operator::Divide,
            "%" => Operator::Remainder,
            "&" => Operator::BitAnd,
            "|" => Operator::BitOr,
            "^" => Operator::BitXor,
            "<<" => Operator::ShiftLeft,
            ">>" => Operator::ShiftRight,
            "==" => Operator::Equal,
            "!=" => Operator::NotEqual,
            "<" => Operator::Less,
            "<=" => Operator::LessOrEqual,
            ">" => Operator::Greater,
            ">=" => Operator::GreaterOrEqual,
            "&&" => Operator::And,
            "||" => Operator::Or,
            "??" => Operator::Coalesce,
            _ => return None,
        })
    }
}
