//! Expressions and statements. They use nothing newer than C# 5, which every server compiles.

use std::fmt::{self, Display, Formatter};

use shardwright_content::{Dice, Operator, Roll, Text, Weighted};

use super::{Code, HELPERS};

/// A value in C#.
#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    /// An integer, which must fit an `int` at every step.
    Number(Roll),
    /// The same, for a graphic, a hue or a sound.
    Hex(Roll),
    /// An integer number of tenths, as a `double`.
    Tenths(Roll),
    /// A `double`.
    Decimal(f64),
    /// A string. It is the only place for a user's text.
    Text(Text),
    /// A name or other code, which is printed as it is.
    Code(Text),
    /// One of several, by weight.
    Pick(Vec<Weighted<Expression>>),
    /// The second if the first holds, and else the third.
    If(Box<[Expression; 3]>),
    /// A call of a method.
    Call(Text, Vec<Expression>),
    /// A new object of a class, with some of its properties set.
    New(Text, Vec<(&'static str, Expression)>),
    /// A new item of one of some classes, evenly.
    NewOf(Vec<Text>),
}

/// A step of a constructor or a method.
#[derive(Debug, Clone, PartialEq)]
pub enum Statement {
    /// Sets a property.
    Assign(&'static str, Expression),
    /// Sets a property whose name, or path of names, was read from C#.
    AssignNamed(Text, Expression),
    /// Calls a method.
    Call(Text, Vec<Expression>),
    /// Returns a value.
    Return(Expression),
    /// Runs some statements if a condition, which is code, holds.
    If(&'static str, Vec<Statement>),
    /// Runs some statements with a probability.
    Chance(f64, Vec<Statement>),
    /// Runs one list of statements, by weight.
    Pick(Vec<Weighted<Vec<Statement>>>),
    /// Runs some statements a number of times.
    Repeat(Roll, Vec<Statement>),
}

impl Expression {
    /// A name or other code.
    pub fn code(code: impl Into<Text>) -> Expression {
        Expression::Code(code.into())
    }

    /// `true` or `false`.
    pub fn flag(flag: bool) -> Expression {
        Expression::code(if flag { "true" } else { "false" })
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Expression::Number(roll) => f.write_str(&rolled(roll, false)),
            Expression::Hex(roll) => f.write_str(&rolled(roll, true)),
            Expression::Tenths(Roll::Fixed(tenths)) => write!(f, "{:.1}", *tenths as f64 / 10.0),
            Expression::Tenths(roll) => write!(f, "{} / 10.0", operand(roll, false)),
            Expression::Decimal(number) => write!(f, "{number:?}"),
            Expression::Text(text) => f.write_str(&string(text)),
            Expression::Code(code) => f.write_str(code),
            Expression::Pick(options) => {
                let is_integer = |option: &Weighted<Expression>| {
                    matches!(option.value, Expression::Number(_) | Expression::Hex(_))
                };
                let are_integers = options.iter().all(is_integer);
                f.write_str(&pick(options, are_integers, Expression::to_string))
            }
            Expression::If(parts) => write!(f, "{} ? {} : {}", parts[0], parts[1], parts[2]),
            Expression::Call(method, arguments) => write!(f, "{method}({})", joined(arguments)),
            Expression::New(class, properties) if properties.is_empty() => {
                write!(f, "new {class}()")
            }
            Expression::New(class, properties) => {
                let set = properties.iter();
                let set = set.map(|(name, value)| format!("{name} = {value}"));
                write!(f, "new {class} {{ {} }}", joined(set))
            }
            Expression::NewOf(classes) => {
                let types = classes.iter().map(|class| format!("typeof({class})"));
                write!(f, "Loot.Construct(new[] {{ {} }})", joined(types))
            }
        }
    }
}

pub(super) fn joined(parts: impl IntoIterator<Item = impl Display>) -> String {
    let parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    parts.join(", ")
}

/// A literal in ASCII, so that no compiler can take it for another encoding or for a line's end.
fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            ' '..='~' => literal.push(character),
            ..='\u{FFFF}' => literal += &format!("\\u{:04X}", u32::from(character)),
            _ => literal += &format!("\\U{:08X}", u32::from(character)),
        }
    }
    literal + "\""
}

fn integer(number: i64, is_hex: bool) -> String {
    if is_hex && number > 9 {
        format!("0x{number:X}")
    } else {
        number.to_string()
    }
}

fn rolled(roll: &Roll, is_hex: bool) -> String {
    if let Some(number) = roll.fixed() {
        return integer(number, is_hex);
    }
    match roll {
        Roll::Fixed(number) => integer(*number, is_hex),
        Roll::Range(min, max) => {
            let ends = [min, max].map(|end| integer(*end, is_hex));
            format!("Utility.RandomMinMax({})", joined(ends))
        }
        Roll::Dice(dice) => match dice.shape() {
            (count, sides, _) if is_stock_throw(*dice) => {
                format!("Utility.Dice({count}, {sides}, 0)")
            }
            (count, sides, keep) => format!("{HELPERS}.BestDice({count}, {sides}, {keep})"),
        },
        Roll::Choice(options) => pick(options, true, |option| rolled(option, is_hex)),
        Roll::Math(operator, sides) => dice_with_bonus(roll).unwrap_or_else(|| {
            let [left, right] = [&sides.0, &sides.1].map(|side| operand(side, is_hex));
            format!("{left} {} {right}", operator.symbol())
        }),
    }
}

/// Whether `Utility.Dice` throws them. ModernUO's takes dice of two sides for coins, of 0 or 1.
fn is_stock_throw(dice: Dice) -> bool {
    let (count, sides, keep) = dice.shape();
    keep == count && sides != 2
}

fn dice_with_bonus(roll: &Roll) -> Option<String> {
    let Roll::Math(Operator::Add, sides) = roll else {
        return None;
    };
    let (Roll::Dice(dice), Roll::Fixed(bonus)) = &**sides else {
        return None;
    };
    let (count, sides, _) = dice.shape();
    is_stock_throw(*dice).then(|| format!("Utility.Dice({count}, {sides}, {bonus})"))
}

fn operand(roll: &Roll, is_hex: bool) -> String {
    let code = rolled(roll, is_hex);
    if matches!(roll, Roll::Math(..)) && dice_with_bonus(roll).is_none() {
        format!("({code})")
    } else {
        code
    }
}

/// RunUO's `RandomList` takes only integers.
fn pick<T>(options: &[Weighted<T>], are_integers: bool, print: impl Fn(&T) -> String) -> String {
    let options: Vec<_> = Weighted::possible(options).collect();
    let values = joined(options.iter().map(|option| print(&option.value)));
    let weights: Vec<u32> = options.iter().map(|option| option.weight).collect();
    if options.len() == 1 {
        values
    } else if are_integers && are_even(&weights) {
        format!("Utility.RandomList({values})")
    } else {
        format!("new[] {{ {values} }}[{}]", index(&weights))
    }
}

fn are_even(weights: &[u32]) -> bool {
    weights.iter().all(|weight| *weight == weights[0])
}

/// A position among some weights, by those weights.
fn index(weights: &[u32]) -> String {
    if are_even(weights) {
        return format!("Utility.Random({})", weights.len());
    }
    // The sum has to fit an `int`.
    let total: u64 = weights.iter().copied().map(u64::from).sum();
    let divisor = total.div_ceil(1 << 30);
    let weights = weights.iter();
    let weights = weights.map(|weight| u64::from(*weight).div_ceil(divisor));
    format!("{HELPERS}.Pick({})", joined(weights))
}

impl Code {
    pub(super) fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Assign(property, value) => self.line(format_args!("{property} = {value};")),
            Statement::AssignNamed(path, value) => self.line(format_args!("{path} = {value};")),
            Statement::Call(method, arguments) => {
                self.line(format_args!("{method}({});", joined(arguments)));
            }
            Statement::Return(value) => self.line(format_args!("return {value};")),
            Statement::If(condition, body) => {
                self.block(format_args!("if ({condition})"), |code| {
                    code.statements(body)
                });
            }
            Statement::Chance(chance, body) => {
                let head = format!("if (Utility.RandomDouble() < {chance:?})");
                self.block(head, |code| code.statements(body));
            }
            Statement::Repeat(times, body) => {
                // Loops within loops are at different depths, and so have different counters.
                let left = format!("left{}", self.depth);
                let times = rolled(times, false);
                let head = format!("for (int {left} = {times}; {left} > 0; {left}--)");
                self.block(head, |code| code.statements(body));
            }
            Statement::Pick(arms) => self.switch(arms),
        }
    }

    fn switch(&mut self, arms: &[Weighted<Vec<Statement>>]) {
        let weights: Vec<u32> = arms.iter().map(|arm| arm.weight).collect();
        self.block(format_args!("switch ({})", index(&weights)), |code| {
            for (position, arm) in arms.iter().enumerate() {
                if !arm.value.is_empty() {
                    code.line(format_args!("case {position}:"));
                    code.indented(|code| {
                        code.statements(&arm.value);
                        code.line("break;");
                    });
                }
            }
        });
    }
}
