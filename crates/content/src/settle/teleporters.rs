//! Teleporter pads that share a tile.

use rustc_hash::FxHashMap;

use super::Marks;
use crate::{Diagnostic, Offset, Severity, Teleporter, codes};

pub(super) fn settle(marks: &mut Marks, pads: &mut [Teleporter]) {
    // Pads that are left out are still compared with each other, so that mending their bounds
    // uncovers nothing new.
    let mut counting = FxHashMap::default();
    for (position, pad) in pads.iter().enumerate() {
        let is_sound = check_ends(marks, position, pad);
        let reach = if pad.yields { 0 } else { Teleporter::REACH };
        let mut stays = true;
        for rise in -reach..=reach {
            let key = (pad.place.moved(Offset::new(0, 0, rise)), is_sound);
            let Some(&rival) = counting.get(&key) else {
                continue;
            };
            let earlier: &Teleporter = &pads[rival];
            let overrides = marks.overrides(pad.span, earlier.span);
            if !overrides {
                report_clash(marks, pad, earlier);
            }
            if pad.yields && !overrides {
                marks.leave_out(position, "duplicate", pad.span);
                stays = false;
            } else {
                marks.leave_out(
                    rival,
                    if overrides { "overridden" } else { "duplicate" },
                    earlier.span,
                );
                counting.remove(&key);
            }
        }
        if stays {
            counting.insert((pad.place, is_sound), position);
        }
    }
}

/// Whether both ends of a pad are within their facets. If not, it is reported and left out.
fn check_ends(marks: &mut Marks, position: usize, pad: &Teleporter) -> bool {
    let ends = [
        ("the teleporter", pad.place),
        ("the teleporter's destination", pad.destination),
    ];
    let Some((what, end)) = ends
        .into_iter()
        .find(|(_, end)| !marks.settings.facets.contains(*end))
    else {
        return true;
    };
    // The way there has the same mistake, in the same entry.
    if !(pad.is_return && position > 0 && marks.is_left_out[position - 1]) {
        marks.report_outside(what, end, pad.span);
    }
    marks.leave_out(position, "out of bounds", pad.span);
    false
}

fn report_clash(marks: &mut Marks, pad: &Teleporter, earlier: &Teleporter) {
    let what = if pad.is_return {
        "the way back"
    } else {
        "the teleporter"
    };
    let at = marks.describe(pad.place);
    let to = marks.describe(pad.destination);
    let mut diagnostic = if pad.destination == earlier.destination {
        Diagnostic::new(
            codes::TELEPORTER_DUPLICATE,
            pad.span,
            format!("{what} from {at} to {to} is there twice"),
        )
    } else {
        let other = marks.describe(earlier.destination);
        let message =
            format!("{what} at {at} leads to {to}, but another on that tile leads to {other}");
        Diagnostic::new(codes::TELEPORTER_CONFLICT, pad.span, message).with_severity(
            Teleporter::weight_of_conflict(pad.destination, earlier.destination),
        )
    };
    if !marks.settings.facets.contains(pad.place) {
        // Neither is placed, and that is reported.
        diagnostic = diagnostic.with_severity(Severity::Note);
    }
    let fate = if pad.yields {
        "this one is placed"
    } else {
        "this one is replaced"
    };
    marks.report_copy(diagnostic, earlier.span, fate);
}
