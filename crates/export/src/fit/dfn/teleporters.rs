//! Pads and teleporters, as objects.

use shardwright_content::{Activation, FacetId, Link, Object, Place, Records, Subject, Teleporter};
use shardwright_formats::print::uox3::{self};
use shardwright_servers::Server;

use super::objects::{HIDDEN, placement, set};

use super::{Drafter, is_on_a_map};
use crate::aspect::Aspect;
use crate::fit::{Fitted, Ground, places};
use crate::losses::Fitting;

const TELEPORTER: u16 = 60;

const FACET_TELEPORTER: u16 = 89;

impl Drafter<'_> {
    pub(super) fn fit_pads(
        &mut self,
        selected: &Records,
        server: &Server,
        ground: Ground,
        fitted: &mut Fitted,
    ) {
        let mut pads = selected.teleporters.clone();
        pads.retain(|pad| {
            let fitting = &mut self.losses.of(Subject::Teleporters, pad.span);
            is_on_a_map(pad.place, fitting)
                && is_on_a_map(pad.destination, fitting)
                && can_lead_to(pad.destination, fitting)
        });
        fitted.further_pads = places::fit_teleporters(&mut pads, server, ground, &mut self.losses);
        for pad in &pads {
            let mut object = Object {
                graphic: Teleporter::GRAPHIC,
                span: pad.span,
                ..Object::default()
            };
            set(&mut object, "visible", HIDDEN);
            lead(&mut object, pad.place.facet, pad.destination);
            let what = "a pad becomes a hidden object, which fires within 4 of its height";
            self.losses
                .of(Subject::Teleporters, pad.span)
                .adapt(&[Aspect::Type], what);
            self.dfn.pads.extend(
                uox3::as_read(&object, false)
                    .map(|object| placement(object.into(), pad.place, pad.span)),
            );
        }
        fitted.records.teleporters = pads;
    }
}

/// The server takes a destination at 0, 0 for none.
fn can_lead_to(destination: Place, fitting: &mut Fitting) -> bool {
    let is_corner = (destination.x, destination.y) == (0, 0);
    if is_corner {
        fitting.leave_out("a teleporter that leads to 0, 0 is left out");
    }
    !is_corner
}

pub(super) fn fit_link(link: &Link, facet: FacetId, object: &mut Object, fitting: &mut Fitting) {
    let destination = link.point.on(link.facet.unwrap_or(facet));
    let is_possible = shardwright_content::Facets::default().contains(destination)
        && (destination.x, destination.y) != (0, 0);
    // The other servers hide every teleporter but one that is used.
    if link.activation != Activation::Use {
        set(object, "visible", HIDDEN);
    }
    match link.activation {
        _ if !is_possible => {
            return fitting.lose(
                Aspect::Role,
                "a teleporter that leads off the maps does nothing",
            );
        }
        Activation::Speech { .. } => {
            return fitting.lose(
                Aspect::Role,
                "a teleporter that listens for a word does nothing",
            );
        }
        Activation::Use | Activation::Skill { .. } => {
            fitting.lose(
                Aspect::Role,
                "a teleporter that is used, or asks for a skill, fires for anyone who steps on it",
            );
        }
        Activation::Enter => {}
    }
    lead(object, facet, destination);
}

fn lead(object: &mut Object, from: FacetId, to: Place) {
    set(
        object,
        "type",
        if to.facet == from {
            TELEPORTER
        } else {
            FACET_TELEPORTER
        },
    );
    if to.facet != from {
        set(object, "more", to.facet.0);
    }
    set(object, "morex", to.x);
    set(object, "morey", to.y);
    // The server reads the lowest byte as a signed height.
    set(object, "morez", to.z as u8);
}
