//! Resolving each variant of a template by itself.

use super::Resolved;
use crate::inherit::{Visitor, Walk};
use crate::{Content, Statement, Template, Weighted};

impl Content {
    /// Resolves each of a template's variants by itself, and gives its probability. There is at
    /// least one. Choices that would make more than `most` stay open, as in [`Content::resolve`].
    pub fn variants<'a>(&'a self, template: &'a Template, most: usize) -> Vec<(f64, Resolved<'a>)> {
        self.variants_where(template, most, |_| true)
    }

    /// As [`Content::variants`], but a choice also stays open unless `divides` says so of its arms.
    pub fn variants_where<'a>(
        &'a self,
        template: &'a Template,
        most: usize,
        divides: fn(&[Weighted<Vec<Statement>>]) -> bool,
    ) -> Vec<(f64, Resolved<'a>)> {
        let mut variants = Variants {
            outcomes: vec![(1.0, Resolved::default())],
            most,
            divides,
        };
        Walk::over(self, template, 1, &mut variants);
        let outcomes = variants.outcomes.into_iter();
        outcomes
            .map(|(probability, outcome)| (probability, outcome.without_unset()))
            .collect()
    }
}

struct Variants<'a> {
    /// The outcomes of the choices so far, each with its probability.
    outcomes: Vec<(f64, Resolved<'a>)>,
    /// How many outcomes there may be.
    most: usize,
    divides: fn(&[Weighted<Vec<Statement>>]) -> bool,
}

impl<'a> Visitor<'a> for Variants<'a> {
    fn apply(&mut self, statement: &'a Statement, walk: &Walk<'a>) {
        for (_, outcome) in &mut self.outcomes {
            outcome.apply(statement, walk);
        }
    }

    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>) {
        let possible = Weighted::possible(arms);
        // Each arm gets a copy of every outcome so far, and an equal share of the room for them.
        let most_for_arm = self.most.checked_div(possible.clone().count()).unwrap_or(0);
        if self.outcomes.len() > most_for_arm || !(self.divides)(arms) {
            for (_, outcome) in &mut self.outcomes {
                outcome.choose(arms, walk);
            }
            return;
        }
        let total: f64 = possible.clone().map(|arm| f64::from(arm.weight)).sum();
        let before = std::mem::take(&mut self.outcomes);
        for arm in possible {
            let share = f64::from(arm.weight) / total;
            let copies = before
                .iter()
                .map(|(probability, outcome)| (probability * share, outcome.clone()));
            let mut of_arm = Variants {
                outcomes: copies.collect(),
                most: most_for_arm,
                divides: self.divides,
            };
            walk.run(&arm.value, &mut of_arm);
            self.outcomes.append(&mut of_arm.outcomes);
        }
    }
}
