//! Teleporters that lead nowhere, onto another, or two ways at once.

use shardwright_content::{
    Activation, Content, Diagnostic, Facets, Place, Role, Span, Teleporter, codes,
};

use super::{Survey, in_file_order};

/// A teleporter that leads this near to where a player came from is the way back.
const WAY_BACK: u32 = 16;

/// A pad, or a decoration that teleports.
pub(super) struct Jump {
    pub from: Place,
    pub to: Place,
    /// Whether stepping on it is what sets it off.
    pub is_stepped_on: bool,
    pub any_height: bool,
    is_pad: bool,
    pub span: Span,
}

/// Every teleporter, by place. At one place a pad comes first, as it governs.
pub(super) fn jumps(content: &Content) -> Vec<Jump> {
    let pads = content.teleporters.iter().map(|pad| Jump {
        from: pad.place,
        to: pad.destination,
        is_stepped_on: true,
        any_height: pad.any_height,
        is_pad: true,
        span: pad.span,
    });
    let decorations = content.decorations.iter().filter_map(|placement| {
        let Role::Teleporter(link) = &placement.object.role else {
            return None;
        };
        Some(Jump {
            from: placement.place,
            to: link.destination(placement.place),
            is_stepped_on: matches!(
                link.activation,
                Activation::Enter | Activation::Skill { .. }
            ),
            any_height: false,
            is_pad: false,
            span: placement.span,
        })
    });
    let mut jumps: Vec<Jump> = pads.chain(decorations).collect();
    jumps.sort_by_key(|jump| jump.from);
    jumps
}

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let facets = content.facets();
    let mut jumps = jumps(content);
    let mut diagnostics: Vec<Diagnostic> = jumps
        .iter()
        .filter_map(|jump| leads_outside(jump, facets))
        .collect();

    jumps.retain(|jump| jump.is_stepped_on);
    for on_one_point in jumps.chunk_by(|one, other| one.from == other.from) {
        // Only the first of them fires.
        diagnostics.extend(lands_on_another(&on_one_point[0], &jumps, facets));
    }

    // Pads that share a tile are settled when the content is made, and a pad governs a decoration
    // under it.
    jumps.retain(|jump| !jump.is_pad);
    for [one, other] in jumps.array_windows() {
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
    Some(Diagnostic::new(codes::OUT_OF_BOUNDS, jump.span, message).as_warning())
}

fn lands_on_another(jump: &Jump, jumps: &[Jump], facets: &Facets) -> Option<Diagnostic> {
    let next = fired_at(jumps, jump.to)?;
    let from = facets.describe(jump.from);
    if jump.from.distance(jump.to) == Some(0) && next.from == jump.from {
        let message = format!("the teleporter at {from} leads onto itself");
        return Some(Diagnostic::new(codes::TELEPORTER_LOOP, jump.span, message));
    }
    if next.to.is_within(WAY_BACK, jump.from) {
        return None;
    }
    let message = format!(
        "the teleporter at {from} lands on another at {}, which leads on to {}",
        facets.describe(jump.to),
        facets.describe(next.to)
    );
    Some(
        Diagnostic::new(codes::TELEPORTER_CHAIN, jump.span, message)
            .with_related(next.span, "the other"),
    )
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
    let diagnostic = Diagnostic::new(codes::TELEPORTER_CONFLICT, later.span, message);
    Some(diagnostic.with_related(earlier.span, "the other"))
}

/// The teleporter that stepping onto a place sets off.
fn fired_at(jumps: &[Jump], place: Place) -> Option<&Jump> {
    let in_reach =
        lowest_from(jumps, place).filter(|jump| Teleporter::reaches(place.z, jump.from.z));
    in_reach.or_else(|| {
        lowest_from(
            jumps,
            Place {
                z: i32::MIN,
                ..place
            },
        )
        .filter(|jump| jump.any_height)
    })
}

/// The lowest teleporter on a place's tile that is not below it.
fn lowest_from(jumps: &[Jump], place: Place) -> Option<&Jump> {
    let next = jumps.get(jumps.partition_point(|jump| jump.from < place));
    next.filter(|jump| jump.from.distance(place) == Some(0))
}
