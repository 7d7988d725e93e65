//! Teleporter pads that share a tile.

use rustc_hash::FxHashMap;

use super::Judge;
use crate::{Diagnostic, Offset, Teleporter, codes};

pub(super) fn settle(judge: &mut Judge, pads: &[Teleporter]) {
    // Pads that are left out are still compared with each other, so that mending their bounds uncovers nothing new.
    let mut holders = FxHashMap::default();
    for (position, pad) in pads.iter().enumerate() {
        let is_sound = admits(judge, position, pad);
        let reach = if pad.yields { 0 } else { Teleporter::REACH };
        let mut stays = true;
        for rise in -reach..=reach {
            let key = (pad.place.moved(Offset::new(0, 0, rise)), is_sound);
            let Some(&held_at) = holders.get(&key) else {
                continue;
            };
            let earlier: &Teleporter = &pads[held_at];
            let overrides = judge.overrides(pad.span, earlier.span);
            if !overrides {
                report_clash(judge, pad, earlier);
            }
            if pad.yields && !overrides {
                judge.leave_out(position, "duplicate", pad.span);
                stays = false;
            } else {
                judge.leave_out(
                    held_at,
                    if overrides { "overridden" } else { "duplicate" },
                    earlier.span,
                );
                holders.remove(&key);
            }
        }
        if stays {
            holders.insert((pad.place, is_sound), position);
        }
    }
}

fn admits(judge: &mut Judge, position: usize, pad: &Teleporter) -> bool {
    let ends = [
        ("the teleporter", pad.place),
        ("the teleporter's destination", pad.destination),
    ];
    let Some((what, end)) = ends
        .into_iter()
        .find(|(_, end)| !judge.settings.facets.contains(*end))
    else {
        return true;
    };
    // The way there has the same fault on the same line.
    if !(pad.is_return && position > 0 && judge.dropped[position - 1]) {
        judge.report_outside(what, end, pad.span);
    }
    judge.leave_out(position, "out of bounds", pad.span);
    false
}

fn report_clash(judge: &mut Judge, pad: &Teleporter, earlier: &Teleporter) {
    let what = if pad.is_return {
        "the way back"
    } else {
        "the teleporter"
    };
    let (at, to) = (judge.describe(pad.place), judge.describe(pad.destination));
    let fault = if pad.destination == earlier.destination {
        Diagnostic::new(
            codes::TELEPORTER_DUPLICATE,
            pad.span,
            format!("{what} from {at} to {to} is there twice"),
        )
    } else {
        let other = judge.describe(earlier.destination);
        let message =
            format!("{what} at {at} leads to {to}, but another on that tile leads to {other}");
        Diagnostic::new(codes::TELEPORTER_CONFLICT, pad.span, message)
    };
    let fate = if pad.yields {
        "this one is placed"
    } else {
        "this one is replaced"
    };
    judge
        .diagnostics
        .push(fault.with_related(earlier.span, fate));
}
