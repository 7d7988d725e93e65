//! The `decorations` step: what the content places, with its templates' graphics and parts.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use shardwright_content::Text;

use crate::{Planned, Scope, StandardStep, Step, StepContext, placement};

pub(crate) struct Decorations;

impl Step for Decorations {
    fn name(&self) -> &str {
        StandardStep::Decorations.name()
    }

    fn run(&self, context: &mut StepContext) {
        let content = context.content();
        let mut plan = placement::plan(&content.decorations, content, context.world.header.seed);
        let duplicates = remove_duplicates_of_pieces(&mut plan);
        context.leave_out("duplicate of an add-on's part", duplicates);
        if let Some(note) = describe_invisible(&plan, context.scope()) {
            context.report.notes.push(note);
        }
        context.place(plan);
    }
}

/// Removes what a line puts where an earlier add-on already has the same piece, as the servers do.
/// Gives how many went.
fn remove_duplicates_of_pieces(plan: &mut Vec<Planned>) -> usize {
    let planned = plan.len();
    let mut pieces = FxHashSet::default();
    plan.retain(|Planned { blueprint, .. }| {
        if pieces.contains(&(blueprint.entity.place, blueprint.entity.graphic)) {
            return false;
        }
        pieces.extend(blueprint.pieces().map(|piece| (piece.place, piece.graphic)));
        true
    });
    planned - plan.len()
}

/// A note on the objects in scope that have no graphic, if there are any.
fn describe_invisible(plan: &[Planned], scope: &Scope) -> Option<String> {
    const MOST_NAMED: usize = 5;
    let mut counts: BTreeMap<Text, usize> = BTreeMap::new();
    for planned in plan {
        let entity = &planned.blueprint.entity;
        if entity.graphic == 0 && scope.contains(entity.place) {
            *counts.entry(entity.label()).or_default() += 1;
        }
    }
    if counts.is_empty() {
        return None;
    }
    let total: usize = counts.values().sum();
    let mut names: Vec<&str> = counts.keys().take(MOST_NAMED).map(Text::as_str).collect();
    if counts.len() > MOST_NAMED {
        names.push("…");
    }
    let names = names.join(", ");
    Some(format!(
        "{total} have graphic 0, as no line or template gives one: {names}"
    ))
}
