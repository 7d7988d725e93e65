//! Items whose class is drawn from a list, as by `Loot.RandomGem()`.
//!
//! Such a list can have hundreds of classes. Constructing one of each, for every creature that
//! draws from it, would take most of the time, so one object stands for them all.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shardwright_content::{Kind, Text};

use super::Evaluator;
use super::overloads::Passed;
use crate::value::{Draw, Outcomes, TypeName, Value, whole_weights};

/// The classes that an object can be of.
pub struct Pick {
    pub draw: Draw,
    /// Each with the outcomes of the draw that give it.
    pub options: Vec<(Outcomes, Rc<TypeName>)>,
}

impl Pick {
    /// A value that depends on the class.
    pub fn by_class(&self, mut value_for: impl FnMut(&TypeName) -> Value) -> Value {
        let options = self.options.iter();
        let arms = options.map(|(outcomes, class)| (outcomes.clone(), value_for(class)));
        Value::split(self.draw, arms)
    }
}

/// What asking for an item can give.
#[derive(Clone, PartialEq)]
pub enum Outcome {
    Item(Rc<TypeName>),
    Nothing,
    Unknown,
}

/// Outcomes with their probabilities, each once, in the order in which they were first met.
#[derive(Default)]
pub struct Odds {
    outcomes: Vec<(Outcome, f64)>,
    positions: FxHashMap<Text, usize>,
}

impl Odds {
    pub fn add(&mut self, outcome: Outcome, probability: f64) {
        // No class has these names.
        let name = match &outcome {
            Outcome::Item(class) => class.name.clone(),
            Outcome::Nothing => Text::new_static("-"),
            Outcome::Unknown => Text::new_static("?"),
        };
        let position = *self.positions.entry(name).or_insert(self.outcomes.len());
        match self.outcomes.get_mut(position) {
            Some((_, sum)) => *sum += probability,
            None => self.outcomes.push((outcome, probability)),
        }
    }

    /// Adds the outcomes of other odds, which together have the probability `share`.
    pub fn add_all(&mut self, others: &Odds, share: f64) {
        for (outcome, probability) in &others.outcomes {
            self.add(outcome.clone(), share * probability);
        }
    }

    /// The outcomes, with whole numbers in proportion to their probabilities.
    pub fn weighted(&self) -> Vec<(&Outcome, u32)> {
        let possible = self.outcomes.iter().filter(|(_, share)| *share > 0.0);
        let (outcomes, shares): (Vec<_>, Vec<_>) =
            possible.map(|(outcome, share)| (outcome, *share)).unzip();
        outcomes.into_iter().zip(whole_weights(&shares)).collect()
    }
}

impl Evaluator<'_> {
    /// `Loot.Construct`: an item of one class of some lists, or of one list at an index.
    pub(super) fn make_from_lists(&mut self, arguments: &[Value]) -> Value {
        let classes = match arguments {
            [list, index] if index.can_be(&|leaf| leaf.roll().is_some()) => {
                list.zip(&index.spread(), &mut class_at)
            }
            [only] => only.clone(),
            lists => Value::list(lists.to_vec()),
        };
        self.make_one_of(&classes, Vec::new())
    }

    /// An object of a class, or of one that is drawn evenly from lists of classes.
    pub(super) fn make_one_of(&mut self, classes: &Value, passed: Vec<Passed>) -> Value {
        if let Value::Type(only) = classes {
            return Value::Object(self.allocate(only.class, &only.name, Some(passed)));
        }
        // Where the call is not reached, the lists can be anything.
        let where_reached = self.reached().select(classes, &Value::Unset);
        let classes = if where_reached == Value::Unknown {
            classes
        } else {
            &where_reached
        };
        let mut odds = Odds::default();
        self.add_classes(classes, 1.0, &mut odds);

        let draw = self.new_draw();
        let object = self.allocate(None, &Text::default(), None);
        let mut options = Vec::new();
        let mut arms = Vec::new();
        let mut start = 0;
        for (outcome, weight) in odds.weighted() {
            let outcomes = start..start + weight;
            start = outcomes.end;
            let value = match outcome {
                Outcome::Item(class) => {
                    options.push((outcomes.clone(), class.clone()));
                    Value::Object(object)
                }
                Outcome::Nothing => Value::Null,
                Outcome::Unknown => Value::Unknown,
            };
            arms.push((outcomes, value));
        }
        self.spend(arms.len());
        self.objects[object].pick = Some(Rc::new(Pick { draw, options }));
        // What is written to it from now on is how it differs from its class's template.
        self.objects[object].is_constructed = true;
        Value::split(draw, arms)
    }

    fn add_classes(&mut self, classes: &Value, share: f64, odds: &mut Odds) {
        for (leaf, probability) in classes.odds() {
            let share = share * probability;
            self.spend(1);
            match leaf {
                Value::Unset => {}
                _ if self.is_exhausted() => odds.add(Outcome::Unknown, share),
                Value::Type(class) => odds.add(self.outcome_of(class), share),
                Value::Array(list) if count_classes(leaf) > 0 => {
                    let each = share / count_classes(leaf) as f64;
                    for element in &list.elements {
                        self.add_classes(element, each * count_classes(element) as f64, odds);
                    }
                }
                Value::Array(_) | Value::Null => odds.add(Outcome::Nothing, share),
                _ => odds.add(Outcome::Unknown, share),
            }
        }
    }

    fn outcome_of(&self, name: &Rc<TypeName>) -> Outcome {
        // A class that the scripts lack is named all the same, as another format may define it.
        let Some(id) = name.class else {
            return Outcome::Item(name.clone());
        };
        let class = self.lookup.class(id);
        if class.is_abstract {
            Outcome::Nothing
        } else if class.is_nameable() && self.lookup.kind(id) == Some(Kind::Item) {
            Outcome::Item(name.clone())
        } else {
            Outcome::Unknown
        }
    }

    /// Adds the classes that an item can be of. `share` is the probability of them all together.
    pub(super) fn add_items(&self, item: &Value, share: f64, odds: &mut Odds) {
        for (leaf, probability) in item.odds() {
            let share = share * probability;
            let object = match leaf {
                Value::Object(object) => &self.objects[*object],
                Value::Null => {
                    odds.add(Outcome::Nothing, share);
                    continue;
                }
                _ => {
                    odds.add(Outcome::Unknown, share);
                    continue;
                }
            };
            let Some(pick) = &object.pick else {
                let class = Rc::new(TypeName {
                    class: object.class,
                    name: object.type_name.clone(),
                });
                odds.add(self.outcome_of(&class), share);
                continue;
            };
            let all: usize = pick
                .options
                .iter()
                .map(|(outcomes, _)| outcomes.len())
                .sum();
            for (outcomes, class) in &pick.options {
                let own = outcomes.len() as f64 / all as f64;
                odds.add(Outcome::Item(class.clone()), share * own);
            }
        }
    }
}

/// How many classes a list has, with those of the lists in it. A list of lists has two levels.
fn count_classes(value: &Value) -> usize {
    let Value::Array(list) = value else {
        return 1;
    };
    let length = |element: &Value| match element {
        Value::Array(inner) => inner.elements.len(),
        _ => 1,
    };
    list.elements.iter().map(length).sum()
}

/// The servers make nothing for an index outside the list.
fn class_at(list: &Value, index: &Value) -> Value {
    let (Value::Array(list), Some(index)) = (list, index.as_integer()) else {
        return Value::Unknown;
    };
    let position = usize::try_from(index).ok();
    let class = position.and_then(|position| list.elements.get(position));
    class.cloned().unwrap_or(Value::Null)
}
