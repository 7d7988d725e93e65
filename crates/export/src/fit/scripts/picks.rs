//! Picks: the things that a target can give, and the shortest code that chooses between them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Definition, Graphic, Kind, ResolvedPart, TableMode, Target, Template, Thing, Weighted, limits,
};
use shardwright_formats::print::csharp::{Expression, Statement};

use super::{Scribe, pick_of};
use crate::aspect::Aspect;
use crate::flatten::{WholeWeights, definition, tagged};

/// Lists within lists can multiply without end.
const MOST_STEPS: u32 = 10_000;

/// The items that a target can give.
#[derive(Default)]
pub(super) struct Options<'c> {
    /// Each with its probability. What they leave of 1 is the chance of nothing.
    pub shares: BTreeMap<Thing<'c>, f64>,
    /// Whether it can also give several things at once.
    pub gives_several: bool,
    /// Whether it names something that is no item, or that no source defines.
    pub names_unknown: bool,
    steps: u32,
}

impl<'c> Scribe<'c> {
    pub(super) fn options(&mut self, target: &Target) -> Options<'c> {
        let mut options = Options::default();
        self.add_options(target, 1.0, 0, &mut options);
        options
    }

    fn add_options(&mut self, target: &Target, share: f64, depth: usize, found: &mut Options<'c>) {
        let content = self.content;
        found.steps += 1;
        if depth > limits::ROLL_DEPTH || found.steps > MOST_STEPS {
            found.gives_several = true;
            return;
        }
        let mut thing = None;
        match (target, definition(target, content)) {
            _ if share <= 0.0 => {}
            (Target::Nothing | Target::Graphic(Graphic::OF_TYPE), _) => {}
            (Target::Graphic(graphic), _) => thing = Some(Thing::Graphic(*graphic)),
            (Target::Tagged(tag), _) => {
                self.add_options(&tagged(tag, content), share, depth + 1, found);
            }
            (Target::OneOf(choices), _) => {
                let total: f64 = choices.iter().map(|choice| f64::from(choice.weight)).sum();
                for choice in Weighted::possible(choices) {
                    let share = share * f64::from(choice.weight) / total;
                    self.add_options(&choice.value, share, depth + 1, found);
                }
            }
            (_, Some(Definition::Template(item))) if item.kind == Kind::Item => {
                match pick_of(item, content) {
                    Some(pick) => {
                        self.take_up_pick(item);
                        self.add_options(&pick, share, depth + 1, found);
                    }
                    None => thing = Some(Thing::Template(item)),
                }
            }
            (_, Some(Definition::Table(table))) => {
                self.scripts.used.insert(table.into());
                found.gives_several |= table.mode != TableMode::Pick(1);
                for (entry, percent) in table.entries.iter().zip(content.odds_in_percent(table)) {
                    found.gives_several |= entry.amount.is_some();
                    self.add_options(&entry.target, share * percent / 100.0, depth + 1, found);
                }
            }
            _ => found.names_unknown = true,
        }
        if let Some(thing) = thing {
            *found.shares.entry(thing).or_default() += share;
        }
    }

    /// Notes that what uses a pick goes straight to its options.
    pub(super) fn take_up_pick(&mut self, pick: &Template) {
        if self.scripts.used.insert(pick.into()) && pick.statements.len() > 1 {
            let what = "what a pick sets itself is left out; each of its options keeps its values";
            self.fitting(Definition::Template(pick), pick.span)
                .lose(Aspect::Statements, what);
        }
    }
}

/// Runs one of some lists of statements, each with its probability, or none if those leave room.
pub(super) fn by_shares(arms: Vec<(f64, Vec<Statement>)>) -> Vec<Statement> {
    if arms.is_empty() {
        return Vec::new();
    }
    let shares: Vec<f64> = arms.iter().map(|(share, _)| *share).collect();
    let weighted = WholeWeights::finely(&shares).into_iter().zip(arms);
    let arms = weighted.map(|(weight, (_, value))| Weighted { weight, value });
    by_chance(Some(shares.iter().sum()), by_weights(arms.collect()))
}

/// The code of some parts. Of those that a choice left open are alternatives, at most one is given.
pub(super) fn by_alternatives<'r, 'c: 'r>(
    parts: impl IntoIterator<Item = &'r ResolvedPart<'c>>,
    mut code_of: impl FnMut(&'r ResolvedPart<'c>) -> Vec<Statement>,
) -> Vec<Statement> {
    let mut groups: Vec<Vec<(f64, Vec<Statement>)>> = Vec::new();
    let mut positions = FxHashMap::default();
    for added in parts {
        let mut position = groups.len();
        if let Some(alternative) = added.alternative {
            let place = (added.part.slot.name(), alternative);
            position = *positions.entry(place).or_insert(position);
        }
        if position == groups.len() {
            groups.push(Vec::new());
        }
        groups[position].push((added.share, code_of(added)));
    }
    groups.into_iter().flat_map(by_shares).collect()
}

pub(super) fn by_chance(chance: Option<f64>, code: Vec<Statement>) -> Vec<Statement> {
    // Sums of shares are a little off.
    match chance.map(|chance| (chance * 1e9).round() / 1e9) {
        Some(..=0.0) => Vec::new(),
        Some(chance @ ..1.0) if !code.is_empty() => vec![Statement::Chance(chance, code)],
        _ => code,
    }
}

/// Runs one of some lists of statements. What they all start or end with is written once.
pub(super) fn by_weights(mut arms: Vec<Weighted<Vec<Statement>>>) -> Vec<Statement> {
    arms.retain(|arm| arm.weight > 0);
    let Some(mut first) = arms.first().map(|arm| arm.value.clone()) else {
        return Vec::new();
    };
    let mut start = first.len();
    for arm in &arms {
        start = start.min(count_equal(first.iter(), arm.value.iter()));
    }
    let mut end = first.len() - start;
    for arm in &arms {
        end = end.min(count_equal(
            first.iter().rev(),
            arm.value[start..].iter().rev(),
        ));
    }
    for arm in &mut arms {
        arm.value.truncate(arm.value.len() - end);
        arm.value.drain(..start);
    }
    let last = first.split_off(first.len() - end);
    first.truncate(start);
    if arms.iter().any(|arm| !arm.value.is_empty()) {
        let short = as_assignment(&arms).or_else(|| as_call(&arms));
        first.push(short.unwrap_or(Statement::Pick(arms)));
    }
    first.extend(last);
    first
}

fn count_equal<'a>(
    one: impl Iterator<Item = &'a Statement>,
    other: impl Iterator<Item = &'a Statement>,
) -> usize {
    one.zip(other)
        .take_while(|(one, other)| one == other)
        .count()
}

/// One assignment, if each arm only gives the same property a graphic or a hue.
fn as_assignment(arms: &[Weighted<Vec<Statement>>]) -> Option<Statement> {
    let mut assigned = None;
    let mut options = Vec::new();
    for Weighted { weight, value } in arms {
        let [Statement::Assign(property, value @ Expression::Hex(_))] = &value[..] else {
            return None;
        };
        if assigned.get_or_insert(*property) != property {
            return None;
        }
        options.push(Weighted {
            weight: *weight,
            value: value.clone(),
        });
    }
    Some(Statement::Assign(assigned?, Expression::Pick(options)))
}

/// One call, if the arms are equally likely and differ only in the class of a new item.
fn as_call(arms: &[Weighted<Vec<Statement>>]) -> Option<Statement> {
    let mut shape = None;
    let mut classes = Vec::new();
    for arm in arms {
        let [Statement::Call(method, arguments)] = &arm.value[..] else {
            return None;
        };
        let position = arguments
            .iter()
            .position(|argument| matches!(argument, Expression::New(_, set) if set.is_empty()))?;
        let mut others = arguments.clone();
        if let Expression::New(class, _) = others.remove(position) {
            classes.push(class);
        }
        let own = (arm.weight, method, position, others);
        if *shape.get_or_insert_with(|| own.clone()) != own {
            return None;
        }
    }
    let (_, method, position, mut arguments) = shape?;
    arguments.insert(position, Expression::NewOf(classes));
    Some(Statement::Call(method.clone(), arguments))
}
