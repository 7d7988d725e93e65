//! Teleporters that players see. The C# servers hide every `Teleporter`, so such a gate is written
//! as its picture, with a pad in it.

use std::sync::Arc;

use shardwright_content::{
    Activation, Content, Graphic, Offset, Placement, Role, Subject, Teleporter,
};
use shardwright_servers::{Decorations, Server};

use super::{is_from_uox3, is_marked_hidden};
use crate::aspect::Aspect;
use crate::losses::Losses;

/// A pad fires for those who are up to 14 below it, and for nobody above it. Halfway up, it also
/// fires for someone who stands on the gate itself.
const PAD_HEIGHT: i32 = 7;

/// The pad of a visible gate, on a server that would hide the gate.
fn pad_of(placement: &Placement, server: &Server, content: &Content) -> Option<Teleporter> {
    let object = &placement.object;
    let Role::Teleporter(link) = &object.role else {
        return None;
    };
    let is_seen = is_from_uox3(object, content)
        && !is_marked_hidden(object)
        && ![Teleporter::GRAPHIC, Graphic::OF_TYPE].contains(&object.graphic);
    let place = placement.place.moved(Offset::new(0, 0, PAD_HEIGHT));
    let destination = link.point.on(link.facet.unwrap_or(place.facet));
    let facets = content.facets();
    let needs_pad = is_seen
        && link.activation == Activation::Enter
        && matches!(server.decorations, Decorations::Cfg(_))
        && facets.contains(place)
        && facets.contains(destination);
    needs_pad.then(|| Teleporter::new(place, destination, placement.span))
}

/// The pads that the gates among some decorations need.
pub(crate) fn pads(
    placements: &[Placement],
    server: &Server,
    content: &Content,
) -> Vec<Teleporter> {
    let placements = placements.iter();
    placements
        .filter_map(|placement| pad_of(placement, server, content))
        .collect()
}

/// Leaves of each gate what is seen.
pub(super) fn keep_pictures(
    placements: &mut [Placement],
    server: &Server,
    content: &Content,
    losses: &mut Losses,
) {
    for placement in placements {
        if pad_of(placement, server, content).is_some() {
            Arc::make_mut(&mut placement.object).role = Role::Item;
            let what = "a gate that players see becomes its picture, with a teleporter pad in it";
            let mut fitting = losses.of(Subject::Decorations, placement.span);
            fitting.adapt(&[Aspect::Role], what);
        }
    }
}
