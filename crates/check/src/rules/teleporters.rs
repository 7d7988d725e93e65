//! Teleporters that lead nowhere, onto another, or two ways at once.

use shardwright_content::{Diagnostic, Facets, Place, Severity, Teleporter, codes};

use super::jumps::{Jump, Jumps, WAY_BACK};
use super::{Survey, in_file_order, twin_facets};

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let facets = survey.content.facets();
    let jumps = survey.jumps();
    let mut diagnostics = twin_facets::check(jumps, facets);
    for jump in jumps.all() {
        diagnostics.extend(leads_outside(jump, facets));
    }

    let mut stepped_on: Vec<&Jump> = jumps
        .all()
        .iter()
        .filter(|jump| jump.is_stepped_on)
        .collect();
    for on_one_point in stepped_on.chunk_by(|one, other| one.from == other.from) {
        // Only the first of them fires.
        diagnostics.extend(lands_on_another(on_one_point[0], jumps, facets));
        diagnostics.extend(leaves_its_row(on_one_point[0], jumps, facets));
    }

    // Pads that share a tile are settled when the content is made, and a pad governs a decoration
    // under it.
    stepped_on.retain(|jump| !jump.is_pad);
    for [one, other] in stepped_on.array_windows() {
        diagnostics.extend(conflict(one, other, facets));
    }
    diagnostics
}

/// Only a decoration can: a pad that leads out of bounds is left out before it gets here.
fn leads_outside(jump: &Jump, facets: &Facets) -> Option<Diagnostic> {
    if facets.contains(jump.to) {
        return None;
    }
    let message = format!(
        "the teleporter at {} leads to {}, which is outside the facet",
        facets.describe(jump.from),
        facets.describe(jump.to)
    );
    Some(Diagnostic::new(codes::OUT_OF_BOUNDS, jump.span, message).with_severity(Severity::Warning))
}

fn lands_on_another(jump: &Jump, jumps: &Jumps, facets: &Facets) -> Option<Diagnostic> {
    let next = jumps.fired_at(jump.to)?;
    let from = || facets.describe(jump.from);
    if jump.from.distance(jump.to) == Some(0) && next.from == jump.from {
        let message = format!("the teleporter at {} leads onto itself", from());
        return Some(Diagnostic::new(codes::TELEPORTER_LOOP, jump.span, message));
    }
    if next.to.is_within(WAY_BACK, jump.from) {
        return None;
    }
    let message = format!(
        "the teleporter at {} lands on another at {}, which leads on to {}",
        from(),
        facets.describe(jump.to),
        facets.describe(next.to)
    );
    Some(
        Diagnostic::new(codes::TELEPORTER_CHAIN, jump.span, message)
            .with_related(next.span, "the other"),
    )
}

/// One pad of a passage that leads far from where the others do, by a slip in one coordinate or in
/// the facet.
fn leaves_its_row(jump: &Jump, jumps: &Jumps, facets: &Facets) -> Option<Diagnostic> {
    let mut neighbours = jumps.near(jump.from, 2).filter(|other| {
        let is_in_line = (other.from.x == jump.from.x) != (other.from.y == jump.from.y);
        is_in_line && other.from.z.abs_diff(jump.from.z) <= Teleporter::REACH.unsigned_abs()
    });
    let first = neighbours.next()?;
    let touches = |other: &Jump| other.from.is_within(1, jump.from);
    if first.to.is_within(WAY_BACK, jump.to) || !differs_by_a_slip(jump.to, first.to) {
        return None;
    }
    let others: Vec<&Jump> = neighbours.collect();
    let is_row = touches(first) || others.iter().any(|other| touches(other));
    let all_agree = others
        .iter()
        .all(|other| Teleporter::same_arrival(other.to, first.to));
    // Of only two, the one that has a way back is right.
    let is_outvoted = !others.is_empty() || jumps.has_way_back(first);
    if !is_row || !all_agree || !is_outvoted || jumps.has_way_back(jump) {
        return None;
    }
    let message = format!(
        "the teleporter at {} leads to {}, but the rest of its row leads to {}",
        facets.describe(jump.from),
        facets.describe(jump.to),
        facets.describe(first.to)
    );
    let diagnostic = Diagnostic::new(codes::TELEPORTER_STRAY, jump.span, message);
    Some(diagnostic.with_related(first.span, "another of the row"))
}

/// Whether just one of x, y and the facet sets two places apart.
fn differs_by_a_slip(one: Place, other: Place) -> bool {
    let is_far = |one: i32, other: i32| one.abs_diff(other) > Teleporter::SAME_ARRIVAL;
    let differences = [
        is_far(one.x, other.x),
        is_far(one.y, other.y),
        one.facet != other.facet,
    ];
    differences.iter().filter(|&&differs| differs).count() == 1
}

fn conflict(one: &Jump, other: &Jump, facets: &Facets) -> Option<Diagnostic> {
    if !Teleporter::clash(one.from, other.from) || one.to == other.to {
        return None;
    }
    let [earlier, later] = in_file_order(one, other, |jump| jump.span);
    let message = format!(
        "the teleporter at {} leads to {}, but another on that tile leads to {}",
        facets.describe(later.from),
        facets.describe(later.to),
        facets.describe(earlier.to)
    );
    let diagnostic = Diagnostic::new(codes::TELEPORTER_CONFLICT, later.span, message)
        .with_severity(Teleporter::weight_of_conflict(one.to, other.to));
    Some(diagnostic.with_related(earlier.span, "the other"))
}
