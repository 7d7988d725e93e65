//! Arranges drafts into statements, so that what one draw decides stays together.
//!
//! Drafts that share a draw, directly or through others, form a group. A group becomes a choice
//! with an arm for each stretch of one draw's outcomes, and each arm is arranged in the same way.
//! A draft that has its draws to itself becomes one statement with weighted values.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use shardwright_content::{Action, Statement};

use super::drafts::{Draft, weigh};
use crate::value::{Draw, Value};

/// How many statements the arms of one template's choices may have, and how deep choices may lie
/// within each other. Past either, values are rolled apart.
const MOST_STATEMENTS: usize = 20_000;
const MOST_NESTED_CHOICES: usize = 12;

pub fn arrange(drafts: Vec<Draft>) -> Vec<Statement> {
    let mut arranger = Arranger {
        statements_left: MOST_STATEMENTS,
    };
    arranger.arrange(drafts, 0)
}

struct Arranger {
    statements_left: usize,
}

impl Arranger {
    fn arrange(&mut self, mut drafts: Vec<Draft>, depth: usize) -> Vec<Statement> {
        drafts.retain(|draft| !draft.is_void());
        let may_nest = depth < MOST_NESTED_CHOICES && self.statements_left > 0;
        let ties = if may_nest { ties(&drafts) } else { Vec::new() };
        let mut statements = Vec::with_capacity(drafts.len());
        if ties.is_empty() {
            statements.extend(drafts.iter().filter_map(Draft::statement));
            return statements;
        }
        for group in groups(drafts, &ties) {
            match group.draw {
                Some(draw) => statements.extend(self.choose(draw, &group.drafts, depth)),
                None => statements.extend(group.drafts.iter().filter_map(Draft::statement)),
            }
        }
        statements.shrink_to_fit();
        statements
    }

    /// A choice by the outcomes of a draw or, if all its arms are alike, that one arm.
    fn choose(&mut self, draw: Draw, drafts: &[Draft], depth: usize) -> Vec<Statement> {
        // Between two edges, no value tells outcomes apart.
        let mut edges: Vec<u32> = drafts
            .iter()
            .flat_map(Draft::values)
            .flat_map(Value::stretches)
            .filter(|stretch| stretch.draw == draw)
            .flat_map(|stretch| [stretch.outcomes.start, stretch.outcomes.end])
            .collect();
        edges.sort_unstable();
        edges.dedup();
        let most_made = edges.len() * drafts.len();
        self.statements_left = self.statements_left.saturating_sub(most_made);
        let mut arms = weigh(edges.windows(2).map(|pair| {
            let outcomes = pair[0]..pair[1];
            let narrowed = drafts.iter().map(|draft| draft.given(draw, &outcomes));
            let statements = self.arrange(narrowed.collect(), depth + 1);
            (outcomes, statements)
        }));
        let first = arms.iter().find_map(|arm| arm.value.first());
        match first.map(|statement| statement.span) {
            Some(span) if arms.len() > 1 => {
                let action = Action::Choose(arms);
                vec![Statement { action, span }]
            }
            _ => arms.pop().map_or(Vec::new(), |only| only.value),
        }
    }
}

/// A draw that several values depend on.
#[derive(Default)]
struct Tie {
    draw: Draw,
    /// The position of each value's draft.
    drafts: Vec<usize>,
    /// Whether any of the values tells its outcomes apart. If none does, a choice has no arms to
    /// offer.
    is_told_apart: bool,
}

/// The ties that a choice can keep, the widest first.
fn ties(drafts: &[Draft]) -> Vec<Tie> {
    let mut by_draw: BTreeMap<Draw, Tie> = BTreeMap::new();
    for (position, draft) in drafts.iter().enumerate() {
        for value in draft.values() {
            let mut stretches = value.stretches();
            stretches.sort_unstable_by_key(|stretch| stretch.draw);
            for of_draw in stretches.chunk_by(|one, next| one.draw == next.draw) {
                let tie = by_draw.entry(of_draw[0].draw).or_default();
                tie.draw = of_draw[0].draw;
                tie.drafts.push(position);
                tie.is_told_apart |= of_draw.iter().any(|stretch| stretch.is_told_apart);
            }
        }
    }
    let mut ties: Vec<Tie> = by_draw.into_values().collect();
    ties.retain(|tie| tie.drafts.len() > 1 && tie.is_told_apart);
    ties.sort_by_key(|tie| Reverse(tie.drafts.len()));
    ties
}

#[derive(Clone, Default)]
struct Group {
    /// The draw to choose by first. None for a draft that is tied to nothing.
    draw: Option<Draw>,
    drafts: Vec<Draft>,
}

/// The groups, each at the position of its first draft. The other positions are empty.
fn groups(drafts: Vec<Draft>, ties: &[Tie]) -> Vec<Group> {
    let mut leaders = Leaders((0..drafts.len()).collect());
    for pair in ties.iter().flat_map(|tie| tie.drafts.windows(2)) {
        leaders.join(pair[0], pair[1]);
    }
    let mut groups = vec![Group::default(); drafts.len()];
    for tie in ties {
        let group = &mut groups[leaders.of(tie.drafts[0])];
        group.draw.get_or_insert(tie.draw);
    }
    for (position, draft) in drafts.into_iter().enumerate() {
        groups[leaders.of(position)].drafts.push(draft);
    }
    groups
}

/// For each draft, an earlier one of its group, or itself if it is the first.
struct Leaders(Vec<usize>);

impl Leaders {
    fn of(&mut self, mut position: usize) -> usize {
        while self.0[position] != position {
            // Shortening the path on the way keeps later searches quick.
            self.0[position] = self.0[self.0[position]];
            position = self.0[position];
        }
        position
    }

    fn join(&mut self, one: usize, other: usize) {
        let one = self.of(one);
        let other = self.of(other);
        self.0[one.max(other)] = one.min(other);
    }
}
