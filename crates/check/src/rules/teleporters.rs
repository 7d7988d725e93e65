//! Teleporters that lead nowhere, onto another, or two ways at once.

use shardwright_content::{Activation, Content, Diagnostic, Place, Role, Span, Teleporter, codes};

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
    let pads = content.teleporters.iter().map(
        |&Teleporter {
             place,
             destination,
             any_height,
             span,
             ..
         }| Jump {
            from: place,
            to: destination,
            is_stepped_on: true,
            any_height,
            is_pad: true,
            span,
        },
    );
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

pub(super) fn check(content: &Content) -> Vec<Diagnostic> {
    let at = |place| content.facets().describe(place);
    let (mut faults, mut jumps) = (Vec::new(), jumps(content));
    // A pad that leads out of bounds is left out before it gets here.
    for Jump { from, to, span, .. } in jumps
        .iter()
        .filter(|jump| !content.facets().contains(jump.to))
    {
        let message = format!(
            "the teleporter at {} leads to {}, which is outside the facet",
            at(*from),
            at(*to)
        );
        faults.push(Diagnostic::new(codes::OUT_OF_BOUNDS, *span, message).as_warning());
    }

    jumps.retain(|jump| jump.is_stepped_on);
    // Of those on one point only the first fires.
    for jump in jumps
        .chunk_by(|one, other| one.from == other.from)
        .map(|on_point| &on_point[0])
    {
        let Some(next) = fired_at(&jumps, jump.to) else {
            continue;
        };
        if jump.from.distance(jump.to) == Some(0) && next.from == jump.from {
            let message = format!("the teleporter at {} leads onto itself", at(jump.from));
            faults.push(Diagnostic::new(codes::TELEPORTER_LOOP, jump.span, message));
        } else if !next.to.is_within(WAY_BACK, jump.from) {
            let (from, to, onward) = (at(jump.from), at(jump.to), at(next.to));
            let message = format!(
                "the teleporter at {from} lands on another at {to}, which leads on to {onward}"
            );
            faults.push(
                Diagnostic::new(codes::TELEPORTER_CHAIN, jump.span, message)
                    .with_related(next.span, "the other"),
            );
        }
    }

    // Pads that share a tile are settled when the content is made, and a pad governs a decoration under it.
    jumps.retain(|jump| !jump.is_pad);
    for pair in jumps.windows(2) {
        let (earlier, later) = if pair[0].span <= pair[1].span {
            (&pair[0], &pair[1])
        } else {
            (&pair[1], &pair[0])
        };
        let (one, other) = (earlier.from, later.from);
        if one.distance(other) == Some(0)
            && one.z.abs_diff(other.z) <= Teleporter::REACH.unsigned_abs()
            && earlier.to != later.to
        {
            let (from, to, rival) = (at(later.from), at(later.to), at(earlier.to));
            let message = format!(
                "the teleporter at {from} leads to {to}, but another on that tile leads to {rival}"
            );
            let fault = Diagnostic::new(codes::TELEPORTER_CONFLICT, later.span, message);
            faults.push(fault.with_related(earlier.span, "the other"));
        }
    }
    faults
}

/// The teleporter that stepping onto a place sets off.
fn fired_at(jumps: &[Jump], place: Place) -> Option<&Jump> {
    let first_from = |z| jumps.get(jumps.partition_point(|jump| jump.from < Place { z, ..place }));
    let on_tile = |jump: &&Jump| jump.from.distance(place) == Some(0);
    let in_reach = first_from(place.z)
        .filter(on_tile)
        .filter(|jump| Teleporter::reaches(place.z, jump.from.z));
    in_reach.or_else(|| {
        first_from(i32::MIN)
            .filter(on_tile)
            .filter(|jump| jump.any_height)
    })
}
