//! Building and walking the decision trees that random values are.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{Draw, FEW_OUTCOMES, Outcomes, Value};

/// The most leaves of one tree. A value that needs more is unknown.
const MOST_LEAVES: usize = 512;

/// A value for each stretch of a draw's outcomes. No arm splits on that draw again.
#[derive(Debug, PartialEq)]
pub struct Split {
    pub draw: Draw,
    pub arms: Vec<(Outcomes, Value)>,
    leaves: usize,
    /// No draw outside this range is in the tree, which spares most searches.
    draws: RangeInclusive<Draw>,
}

/// Some outcomes of a draw that a value depends on.
pub struct Stretch {
    pub draw: Draw,
    pub outcomes: Outcomes,
    /// False for a drawn leaf with too many outcomes to follow one by one.
    pub is_told_apart: bool,
}

/// The arms of a split that is being built. No two neighbours are equal.
#[derive(Default)]
struct MergedArms {
    arms: Vec<(Outcomes, Value)>,
    leaves: usize,
}

impl MergedArms {
    fn push(&mut self, outcomes: Outcomes, value: Value) {
        match self.arms.last_mut() {
            Some((last, same)) if *same == value => last.end = outcomes.end,
            _ => {
                self.leaves += value.leaf_count();
                self.arms.push((outcomes, value));
            }
        }
    }
}

impl Split {
    fn new(draw: Draw, MergedArms { arms, leaves }: MergedArms) -> Split {
        let mut first = draw;
        let mut last = draw;
        for inner in arms.iter().filter_map(|(_, arm)| arm.draws()) {
            first = first.min(*inner.start());
            last = last.max(*inner.end());
        }
        Split {
            draw,
            arms,
            leaves,
            draws: first..=last,
        }
    }

    /// The same split, with another value for each arm.
    fn with_arms(&self, mut change: impl FnMut(&Outcomes, &Value) -> Value) -> Value {
        let arms = self.arms.iter();
        let changed = arms.map(|(outcomes, arm)| (outcomes.clone(), change(outcomes, arm)));
        Value::split(self.draw, changed)
    }
}

impl Value {
    /// The simplest tree with these arms, which are in order and may split on any draw.
    pub fn split(draw: Draw, arms: impl IntoIterator<Item = (Outcomes, Value)>) -> Value {
        let mut merged = MergedArms::default();
        for (outcomes, value) in arms {
            if outcomes.is_empty() {
                continue;
            }
            match value.given(draw, &outcomes) {
                // An arm that splits on this draw again gives up its own arms.
                Value::Split(inner) if inner.draw == draw => {
                    for (outcomes, arm) in &inner.arms {
                        merged.push(outcomes.clone(), arm.clone());
                    }
                }
                value => merged.push(outcomes, value),
            }
            if merged.leaves > MOST_LEAVES {
                return Value::Unknown;
            }
        }
        if merged.arms.len() < 2 {
            return merged.arms.pop().map_or(Value::Unknown, |(_, only)| only);
        }
        Value::Split(Rc::new(Split::new(draw, merged)))
    }

    pub fn leaf_count(&self) -> usize {
        match self {
            Value::Split(split) => split.leaves,
            _ => 1,
        }
    }

    /// About how many steps an operation on it takes.
    pub fn cost(&self) -> usize {
        self.leaf_count() * (1 + self.leaf_count() / 16)
    }

    fn draws(&self) -> Option<RangeInclusive<Draw>> {
        match self {
            Value::Drawn { draw, .. } => Some(*draw..=*draw),
            Value::Split(split) => Some(split.draws.clone()),
            _ => None,
        }
    }

    fn depends_on(&self, draw: Draw) -> bool {
        if !self.draws().is_some_and(|draws| draws.contains(&draw)) {
            return false;
        }
        match self {
            Value::Split(split) if split.draw != draw => {
                split.arms.iter().any(|(_, arm)| arm.depends_on(draw))
            }
            _ => true,
        }
    }

    /// What it is when a draw has one of some outcomes.
    pub fn given(&self, draw: Draw, known: &Outcomes) -> Value {
        if !self.depends_on(draw) {
            return self.clone();
        }
        let narrowed = |own: &Outcomes| own.start.max(known.start)..own.end.min(known.end);
        match self {
            Value::Drawn { outcomes, plus, .. } => Value::drawn(draw, narrowed(outcomes), *plus),
            Value::Split(split) if split.draw == draw => {
                let arms = split.arms.iter();
                Value::split(draw, arms.map(|(own, arm)| (narrowed(own), arm.clone())))
            }
            Value::Split(split) => split.with_arms(|_, arm| arm.given(draw, known)),
            _ => self.clone(),
        }
    }

    /// Replaces each leaf.
    pub fn map(&self, change: &mut dyn FnMut(&Value) -> Value) -> Value {
        match self {
            Value::Split(split) => split.with_arms(|_, arm| arm.map(change)),
            leaf => change(leaf),
        }
    }

    /// Replaces each pair of leaves that can occur together.
    pub fn zip(&self, other: &Value, change: &mut dyn FnMut(&Value, &Value) -> Value) -> Value {
        match self {
            Value::Split(split) => {
                split.with_arms(|outcomes, arm| arm.zip(&other.given(split.draw, outcomes), change))
            }
            leaf => other.map(&mut |other| change(leaf, other)),
        }
    }

    /// Whether some leaf passes a test.
    pub fn can_be(&self, test: &impl Fn(&Value) -> bool) -> bool {
        match self {
            Value::Split(split) => split.arms.iter().any(|(_, arm)| arm.can_be(test)),
            leaf => test(leaf),
        }
    }

    /// The distinct leaves, in order.
    pub fn leaves(&self) -> Vec<&Value> {
        let Value::Split(split) = self else {
            return vec![self];
        };
        let mut distinct = Vec::new();
        for leaf in split.arms.iter().flat_map(|(_, arm)| arm.leaves()) {
            if !distinct.contains(&leaf) {
                distinct.push(leaf);
            }
        }
        distinct
    }

    /// Gives each outcome of a drawn leaf a leaf of its own.
    pub fn spread(&self) -> Value {
        self.map(&mut |leaf| match leaf {
            // `split` narrows the leaf to each arm's one outcome, which makes it a number.
            Value::Drawn { draw, outcomes, .. } => {
                let each = outcomes.clone().map(|outcome| outcome..outcome + 1);
                Value::split(*draw, each.map(|outcomes| (outcomes, leaf.clone())))
            }
            _ => leaf.clone(),
        })
    }

    /// As [`Value::spread`], for the leaves that have few outcomes.
    pub fn spread_if_few(&self) -> Value {
        self.map(&mut |leaf| match leaf {
            Value::Drawn { outcomes, .. } if outcomes.len() <= FEW_OUTCOMES => leaf.spread(),
            _ => leaf.clone(),
        })
    }

    /// The arms of its splits, and the outcomes of its drawn leaves.
    pub fn stretches(&self) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        self.add_stretches(&mut stretches);
        stretches
    }

    fn add_stretches(&self, stretches: &mut Vec<Stretch>) {
        let told_apart = |draw, outcomes| Stretch {
            draw,
            outcomes,
            is_told_apart: true,
        };
        match self {
            Value::Drawn { draw, outcomes, .. } if outcomes.len() > FEW_OUTCOMES => {
                stretches.push(Stretch {
                    draw: *draw,
                    outcomes: outcomes.clone(),
                    is_told_apart: false,
                });
            }
            Value::Drawn { draw, outcomes, .. } => {
                for outcome in outcomes.clone() {
                    stretches.push(told_apart(*draw, outcome..outcome + 1));
                }
            }
            Value::Split(split) => {
                for (outcomes, arm) in &split.arms {
                    stretches.push(told_apart(split.draw, outcomes.clone()));
                    arm.add_stretches(stretches);
                }
            }
            _ => {}
        }
    }
}
