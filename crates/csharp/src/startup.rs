//! What a method does with constants: the calls and assignments by which a server sets itself up.
//!
//! These are needed before any class can be evaluated, since the era is among them. So a method is
//! followed within its own file, with none of the linking that constructors need.

use rustc_hash::FxHashMap;
use shardwright_content::{Span, Text, limits};

use crate::Script;
use crate::script::outline::{MemberKind, NameHash, TypeOutline};
use crate::syntax::{
    Assignment, Declaration, Expression, Loop, Operator, Statement, StatementKind,
};
use crate::value::{self, Value};

/// How many statements and expressions of one file are followed, loops included.
const MOST_STEPS: usize = 100_000;
/// A server has no more maps than this, and nothing else is set up in a loop.
const MOST_ROUNDS: usize = 256;

/// A value, as far as one file tells.
#[derive(Debug, Clone, PartialEq)]
pub enum Constant {
    /// A whole number.
    Integer(i64),
    /// A string.
    Text(Text),
    /// `true` or `false`.
    Flag(bool),
    /// A member of another type, such as `Map.Malas`: the type's name and its own.
    Member(Text, Text),
    /// What a call with this last argument returns. Settings are read so, with their default last.
    CallWith(Box<Constant>),
    /// Only a running server knows.
    Unknown,
}

/// Something that a method does.
#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    /// The name of the method.
    pub method: Text,
    /// What it does.
    pub kind: EffectKind,
    /// The statement.
    pub span: Span,
}

/// What an [`Effect`] is.
#[derive(Debug, Clone, PartialEq)]
pub enum EffectKind {
    /// A call of the method with this name, and its arguments.
    Call(Text, Vec<Constant>),
    /// An assignment to this [`Constant::Member`], and the value.
    Assign(Constant, Constant),
}

impl Script {
    /// The effects of the methods whose code passes a test, in the order in which they are written.
    /// Where a condition is unknown, both of its arms count.
    pub fn effects_of_methods(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Effect> {
        let mut effects = Vec::new();
        let mut steps_left = MOST_STEPS;
        for class in &self.outline.types {
            let mut methods: Vec<_> = class.members.iter().collect();
            methods.retain(|member| {
                member.kind == MemberKind::Method && is_wanted(&self.code(&member.at))
            });
            methods.sort_by_key(|method| method.at.start);
            for method in methods {
                let Declaration::Function(function) = &self.parse(method).declaration else {
                    continue;
                };
                let parameters = function.parameters.iter();
                let mut walk = Walk {
                    script: self,
                    class,
                    method: &method.name,
                    locals: parameters
                        .map(|parameter| (&parameter.name, Constant::Unknown))
                        .collect(),
                    steps_left: &mut steps_left,
                    effects: &mut effects,
                };
                if let Some(body) = &function.body {
                    walk.run(body);
                }
            }
        }
        effects
    }
}

/// One method that is being followed.
struct Walk<'s, 'w> {
    script: &'s Script,
    class: &'s TypeOutline,
    method: &'s Text,
    locals: FxHashMap<&'s Text, Constant>,
    steps_left: &'w mut usize,
    effects: &'w mut Vec<Effect>,
}

impl<'s> Walk<'s, '_> {
    fn take_step(&mut self) -> bool {
        *self.steps_left = self.steps_left.saturating_sub(1);
        *self.steps_left > 0
    }

    fn run(&mut self, statement: &'s Statement) {
        if !self.take_step() {
            return;
        }
        match &statement.kind {
            StatementKind::Block(statements) => {
                for inner in statements {
                    self.run(inner);
                }
            }
            StatementKind::Declare(local) => {
                let value = self.value_of(&local.value, 0);
                self.locals.insert(&local.name, value);
            }
            StatementKind::Evaluate(expression) => self.perform(expression, statement),
            StatementKind::If(branch) => {
                let condition = self.value_of(&branch.condition, 0);
                if condition != Constant::Flag(false) {
                    self.run(&branch.then);
                }
                if condition != Constant::Flag(true)
                    && let Some(otherwise) = &branch.otherwise
                {
                    self.run(otherwise);
                }
            }
            StatementKind::Switch(switch) => {
                for arm in &switch.arms {
                    self.run(&arm.then);
                }
            }
            StatementKind::Loop(repeated) => self.repeat(repeated, statement),
            StatementKind::ForEach(each) => {
                self.locals.insert(&each.name, Constant::Unknown);
                self.run(&each.body);
            }
            _ => {}
        }
    }

    /// A loop whose end is unknown runs once.
    fn repeat(&mut self, repeated: &'s Loop, statement: &Statement) {
        for _ in 0..MOST_ROUNDS {
            let condition = self.value_of(&repeated.condition, 0);
            if condition == Constant::Flag(false) {
                return;
            }
            self.run(&repeated.body);
            if condition != Constant::Flag(true) {
                return;
            }
            for step in &repeated.steps {
                self.perform(step, statement);
            }
        }
    }

    fn perform(&mut self, expression: &'s Expression, statement: &Statement) {
        match expression {
            Expression::Call(call) => {
                let arguments = call.arguments.iter();
                let arguments = arguments.map(|argument| self.value_of(&argument.value, 0));
                let kind = EffectKind::Call(call.name.clone(), arguments.collect());
                self.note(kind, statement);
            }
            Expression::Assign(assignment) => self.assign(assignment, statement),
            Expression::Step { target, by } => {
                if let Expression::Name(name) = &**target {
                    let before = self.value_of(target, 0);
                    let after = apply(Operator::Add, before, Constant::Integer(*by));
                    self.locals.insert(name, after);
                }
            }
            _ => {}
        }
    }

    fn assign(&mut self, assignment: &'s Assignment, statement: &Statement) {
        let target = self.value_of(&assignment.target, 0);
        let mut value = self.value_of(&assignment.value, 0);
        if let Some(operator) = assignment.operator {
            value = apply(operator, target.clone(), value);
        }
        match &assignment.target {
            Expression::Name(name) => {
                self.locals.insert(name, value);
            }
            _ => self.note(EffectKind::Assign(target, value), statement),
        }
    }

    fn note(&mut self, kind: EffectKind, statement: &Statement) {
        self.effects.push(Effect {
            method: self.method.clone(),
            kind,
            span: self.script.span(&statement.at),
        });
    }

    /// `depth` ends a field that is defined by itself.
    fn value_of(&mut self, expression: &'s Expression, depth: usize) -> Constant {
        if depth > limits::NESTING || !self.take_step() {
            return Constant::Unknown;
        }
        match expression {
            Expression::Integer(number) => Constant::Integer(*number),
            Expression::Text(text) => Constant::Text(text.clone()),
            Expression::Flag(flag) => Constant::Flag(*flag),
            Expression::Cast { value, .. } => self.value_of(value, depth + 1),
            Expression::Name(name) => match self.locals.get(name) {
                Some(value) => value.clone(),
                None => self.field(name, depth),
            },
            Expression::Member { owner, name } => match &**owner {
                Expression::Name(owner) if *owner == self.class.name => self.field(name, depth),
                Expression::Name(owner) | Expression::Member { name: owner, .. } => {
                    Constant::Member(owner.clone(), name.clone())
                }
                _ => Constant::Unknown,
            },
            Expression::Binary(binary) => {
                let left = self.value_of(&binary.left, depth + 1);
                let right = self.value_of(&binary.right, depth + 1);
                apply(binary.operator, left, right)
            }
            Expression::Conditional(choice) => match self.value_of(&choice.condition, depth + 1) {
                Constant::Flag(true) => self.value_of(&choice.then, depth + 1),
                Constant::Flag(false) => self.value_of(&choice.otherwise, depth + 1),
                _ => Constant::Unknown,
            },
            Expression::Call(call) => match call.arguments.last() {
                Some(last) => match self.value_of(&last.value, depth + 1) {
                    nested @ Constant::CallWith(_) => nested,
                    plain => Constant::CallWith(Box::new(plain)),
                },
                None => Constant::Unknown,
            },
            _ => Constant::Unknown,
        }
    }

    /// The first value of a field or property of the method's own class.
    fn field(&mut self, name: &str, depth: usize) -> Constant {
        let mut members = self.class.members_with(NameHash::of(name)).iter();
        if let Some(member) = members.find(|member| member.name == name)
            && let Declaration::Variable(variable) = &self.script.parse(member).declaration
            && let Some(statement) = variable.initial.as_ref().or(variable.getter.as_ref())
            && let Some(expression) = returned_by(statement)
        {
            return self.value_of(expression, depth + 1);
        }
        Constant::Unknown
    }
}

fn returned_by(statement: &Statement) -> Option<&Expression> {
    match &statement.kind {
        StatementKind::Return(expression) => Some(expression),
        StatementKind::Block(statements) => returned_by(statements.first()?),
        _ => None,
    }
}

fn apply(operator: Operator, left: Constant, right: Constant) -> Constant {
    match value::apply(operator, &as_value(left), &as_value(right)) {
        Value::Integer(number) => Constant::Integer(number),
        Value::Text(text) => Constant::Text(text),
        Value::Flag(flag) => Constant::Flag(flag),
        _ => Constant::Unknown,
    }
}

fn as_value(constant: Constant) -> Value {
    match constant {
        Constant::Integer(number) => Value::Integer(number),
        Constant::Text(text) => Value::Text(text),
        Constant::Flag(flag) => Value::Flag(flag),
        _ => Value::Unknown,
    }
}
