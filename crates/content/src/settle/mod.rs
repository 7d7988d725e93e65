//! Decides, for every format alike, which of several records counts.

mod definitions;
mod places;
mod spawners;
mod teleporters;

use crate::{ContentSettings, Diagnostic, LeftOut, Place, Point, Records, Span, Subject, codes};

/// Drops the records that are overridden, doubled or out of bounds, and says so.
pub(crate) fn settle(records: &mut Records, settings: &ContentSettings) {
    definitions::settle(records, settings);
    let Records {
        left_out,
        diagnostics,
        ..
    } = records;
    let mut judge = Judge {
        settings,
        step: Subject::Decorations,
        left_out,
        diagnostics,
        dropped: Vec::new(),
    };
    judge.step(
        Subject::Decorations,
        &mut records.decorations,
        |judge, all| places::placements(judge, all),
    );
    judge.step(Subject::Doors, &mut records.doors, |judge, all| {
        places::placements(judge, all)
    });
    judge.step(Subject::Signs, &mut records.signs, |judge, all| {
        places::signs(judge, all)
    });
    judge.step(
        Subject::Teleporters,
        &mut records.teleporters,
        |judge, all| teleporters::settle(judge, all),
    );
    judge.step(Subject::Spawners, &mut records.spawners, spawners::settle);
    judge.step(Subject::Locations, &mut records.locations, |judge, all| {
        places::locations(judge, all)
    });
    places::regions(&mut records.regions, settings);
    for sets in [&mut records.sets_on, &mut records.sets_off] {
        sets.sort();
        sets.dedup();
    }
}

/// Notes which records of one list do not count, and why.
struct Judge<'a> {
    settings: &'a ContentSettings,
    step: Subject,
    left_out: &'a mut Vec<LeftOut>,
    diagnostics: &'a mut Vec<Diagnostic>,
    dropped: Vec<bool>,
}

impl Judge<'_> {
    fn step<T>(
        &mut self,
        step: Subject,
        records: &mut Vec<T>,
        judge: impl FnOnce(&mut Self, &mut [T]),
    ) {
        (self.step, self.dropped) = (step, vec![false; records.len()]);
        judge(self, records);
        let mut dropped = self.dropped.iter();
        records.retain(|_| dropped.next() == Some(&false));
    }

    fn leave_out(&mut self, position: usize, reason: &'static str, span: Span) {
        if !std::mem::replace(&mut self.dropped[position], true) {
            self.left_out.push(LeftOut {
                subject: self.step,
                reason,
                span,
            });
        }
    }

    /// Whether a record comes from a later source than another, and so replaces it without a fault.
    fn overrides(&self, later: Span, earlier: Span) -> bool {
        self.settings.source_of(later) != self.settings.source_of(earlier)
    }

    fn describe(&self, place: Place) -> String {
        self.settings.facets.describe(place)
    }

    /// Whether a record lies within its facet. One that does not is reported and left out.
    fn admits(&mut self, position: usize, what: &str, place: Place, span: Span) -> bool {
        let is_inside = self.settings.facets.contains(place);
        if !is_inside {
            self.report_outside(what, place, span);
            self.leave_out(position, "out of bounds", span);
        }
        is_inside
    }

    fn report_outside(&mut self, what: &str, place: Place, span: Span) {
        let (low, high) = Point::HEIGHTS.into_inner();
        let limit = match self.settings.facets.get(place.facet) {
            None => format!("the shard has no facet {}", place.facet.0),
            Some(facet) if facet.rect().contains(place.x, place.y) => {
                format!("z runs from {low} to {high}")
            }
            Some(facet) => format!(
                "{} is {} by {} tiles",
                facet.name, facet.width, facet.height
            ),
        };
        let message = format!(
            "{what} at {} is out of bounds: {limit}",
            self.describe(place)
        );
        self.diagnostics
            .push(Diagnostic::new(codes::OUT_OF_BOUNDS, span, message));
    }
}
