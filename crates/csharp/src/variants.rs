//! Turns values that split on draws into statements. Values that share a draw become the arms of one choice, and a
//! value that has its draws to itself becomes a plain weighted value.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{self as content, Action, Field, Part, Roll, Span, Statement, Weighted};

use crate::fields::convert;
use crate::program::{Program, Site};
use crate::value::{Draw, Outcomes, Value};

/// How many statements the arms of one template's choices may have. Past it, values are rolled apart.
const MOST_STATEMENTS: usize = 20_000;
const MOST_NESTED_CHOICES: usize = 12;

/// One statement to be, with the values that it is made from.
#[derive(Clone)]
pub struct Output {
    pub shape: Rc<Shape>,
    pub values: Vec<Value>,
    pub sites: Value,
    pub last_site: Site,
}

pub enum Shape {
    /// Its one value is the field's.
    Field(Field),
    /// The field has whatever an earlier one rolled. It has no values.
    Same(Field, Field),
    /// Its values are whether it is there, its amount, and those of these fields.
    Part(Part, Vec<Field>),
}

pub fn statements<'p>(program: &'p Program<'p>, outputs: Vec<Output>) -> Vec<Statement> {
    Arranger {
        program,
        statements_left: MOST_STATEMENTS,
    }
    .arrange(outputs, 0)
}

struct Arranger<'a> {
    program: &'a Program<'a>,
    statements_left: usize,
}

impl Output {
    fn given(&self, draw: Draw, outcomes: &Outcomes) -> Output {
        let values = self
            .values
            .iter()
            .map(|value| value.given(draw, outcomes))
            .collect();
        Output {
            shape: self.shape.clone(),
            values,
            sites: self.sites.given(draw, outcomes),
            last_site: self.last_site,
        }
    }

    fn is_void(&self) -> bool {
        match *self.shape {
            Shape::Part(..) => self.values[0] == Value::FALSE,
            _ => matches!(
                self.values[..],
                [Value::Unset | Value::Null | Value::Unknown]
            ),
        }
    }
}

/// For each draw that several values depend on and some tell apart, the output of each of those values.
fn ties(outputs: &[Output]) -> Vec<(Draw, Vec<usize>)> {
    let mut users: FxHashMap<Draw, Vec<usize>> = FxHashMap::default();
    let mut told_apart = FxHashSet::default();
    for (position, output) in outputs.iter().enumerate() {
        for value in &output.values {
            let mut draws = Vec::new();
            value.for_each_stretch(&mut |draw, _, is_apart| {
                draws.push(draw);
                told_apart.extend(is_apart.then_some(draw));
            });
            draws.sort_unstable();
            draws.dedup();
            draws
                .into_iter()
                .for_each(|draw| users.entry(draw).or_default().push(position));
        }
    }
    let mut ties: Vec<_> = users
        .into_iter()
        .filter(|(draw, users)| users.len() > 1 && told_apart.contains(draw))
        .collect();
    ties.sort_unstable_by_key(|(draw, users)| (std::cmp::Reverse(users.len()), *draw));
    ties
}

/// The first output that an output is tied to, directly or through others.
fn leader(leaders: &mut [usize], mut position: usize) -> usize {
    while leaders[position] != position {
        leaders[position] = leaders[leaders[position]];
        position = leaders[position];
    }
    position
}

impl Arranger<'_> {
    fn arrange(&mut self, mut outputs: Vec<Output>, depth: usize) -> Vec<Statement> {
        outputs.retain(|output| !output.is_void());
        let may_nest = depth < MOST_NESTED_CHOICES && self.statements_left > 0;
        let ties = if may_nest { ties(&outputs) } else { Vec::new() };
        let mut leaders: Vec<usize> = (0..outputs.len()).collect();
        for pair in ties.iter().flat_map(|(_, users)| users.windows(2)) {
            let (one, other) = (leader(&mut leaders, pair[0]), leader(&mut leaders, pair[1]));
            leaders[one.max(other)] = one.min(other);
        }
        let mut groups: Vec<(Option<Draw>, Vec<Output>)> = vec![Default::default(); outputs.len()];
        for (draw, users) in &ties {
            groups[leader(&mut leaders, users[0])]
                .0
                .get_or_insert(*draw);
        }
        for (position, output) in outputs.into_iter().enumerate() {
            groups[leader(&mut leaders, position)].1.push(output);
        }
        let mut statements = Vec::new();
        for (draw, group) in groups {
            match draw {
                Some(draw) => statements.extend(self.choose(draw, &group, depth)),
                None => statements.extend(group.iter().filter_map(|output| self.statement(output))),
            }
        }
        statements
    }

    fn choose(&mut self, draw: Draw, group: &[Output], depth: usize) -> Vec<Statement> {
        let mut edges = Vec::new();
        for value in group.iter().flat_map(|output| &output.values) {
            value.for_each_stretch(&mut |own, on, _| {
                edges.extend([on.start, on.end].into_iter().filter(|_| own == draw))
            });
        }
        edges.sort_unstable();
        edges.dedup();
        self.statements_left = self
            .statements_left
            .saturating_sub(edges.len() * group.len());
        let mut arms = weigh(edges.windows(2).map(|pair| {
            let outcomes = pair[0]..pair[1];
            let arm = self.arrange(
                group
                    .iter()
                    .map(|output| output.given(draw, &outcomes))
                    .collect(),
                depth + 1,
            );
            (outcomes, arm)
        }));
        match (arms.len(), arms.iter().find_map(|arm| arm.value.first())) {
            (2.., Some(&Statement { span, .. })) => vec![Statement {
                action: Action::Choose(arms),
                span,
            }],
            _ => arms.pop().map_or(Vec::new(), |only| only.value),
        }
    }

    fn span(&self, output: &Output) -> Span {
        let site = output.sites.leaves().into_iter().find_map(|it| {
            if let Value::Site(site) = it {
                Some(*site)
            } else {
                None
            }
        });
        self.program.span(site.unwrap_or(output.last_site))
    }

    fn statement(&self, output: &Output) -> Option<Statement> {
        let action = match &*output.shape {
            Shape::Field(field) => Action::Set(field.clone(), weighted(field, &output.values[0])?),
            Shape::Same(field, other) => {
                Action::Set(field.clone(), content::Value::Same(Box::new(other.clone())))
            }
            Shape::Part(part, fields) => {
                let values = fields.iter().zip(&output.values[2..]);
                Action::Add(Box::new(Part {
                    chance: (output.values[0] != Value::TRUE)
                        .then(|| probability(&output.values[0])),
                    amount: weighted(&Field::Amount, &output.values[1]).and_then(as_roll),
                    fields: values
                        .filter_map(|(field, value)| Some((field.clone(), weighted(field, value)?)))
                        .collect(),
                    ..part.clone()
                }))
            }
        };
        Some(Statement {
            action,
            span: self.span(output),
        })
    }
}

/// Options in their lowest terms, with equal ones as one.
fn weigh<T: PartialEq>(arms: impl Iterator<Item = (Outcomes, T)>) -> Vec<Weighted<T>> {
    let mut options: Vec<Weighted<T>> = Vec::new();
    for (outcomes, value) in arms {
        let weight = outcomes.end - outcomes.start;
        match options.iter_mut().find(|option| option.value == value) {
            Some(option) => option.weight += weight,
            None => options.push(Weighted { weight, value }),
        }
    }
    let divisor = options.iter().fold(0, |divisor, option| {
        greatest_common_divisor(divisor, option.weight)
    });
    options
        .iter_mut()
        .for_each(|option| option.weight /= divisor);
    options
}

fn greatest_common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 {
        one
    } else {
        greatest_common_divisor(other, one % other)
    }
}

pub fn as_roll(value: content::Value) -> Option<Roll> {
    if let content::Value::Number(roll) = value {
        Some(roll)
    } else {
        None
    }
}

/// A value in the model's terms; none if no outcome gives the field anything.
fn weighted(field: &Field, value: &Value) -> Option<content::Value> {
    let Value::Split(split) = value else {
        return convert(field, value);
    };
    let arms = split.arms.iter().map(|(on, arm)| {
        (
            on.clone(),
            weighted(field, arm).unwrap_or(content::Value::Unset),
        )
    });
    let options = weigh(arms);
    let roll = |it: &Weighted<content::Value>| {
        Some(Weighted {
            weight: it.weight,
            value: as_roll(it.value.clone())?,
        })
    };
    let value = match options.iter().map(roll).collect() {
        Some(rolls) => Roll::choice(rolls).into(),
        None => content::Value::choice(options),
    };
    (value != content::Value::Unset).then_some(value)
}

fn probability(condition: &Value) -> f64 {
    let Value::Split(split) = condition else {
        return f64::from(*condition == Value::TRUE);
    };
    let (total, taken) = split
        .arms
        .iter()
        .fold((0.0, 0.0), |(total, taken), (outcomes, arm)| {
            (
                total + outcomes.len() as f64,
                taken + outcomes.len() as f64 * probability(arm),
            )
        });
    taken / total
}
