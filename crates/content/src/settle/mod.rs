//! Decides, for every format alike, which of several records counts.
//!
//! The rules only mark records. Those that do not count are then set aside, and not destroyed, so
//! that an editor still finds the entry behind each.

mod definitions;
mod places;
mod spawners;
mod teleporters;

pub(crate) use self::definitions::settle_definitions;
pub use self::definitions::{Contender, Outcome, Precedence};
use crate::{
    ContentSettings, Cure, Diagnostic, LeftOut, Place, Point, Records, Span, Subject, codes,
};

/// Takes the placed records that are overridden, doubled or out of bounds out of `records`, says
/// why there, and gives them back.
pub(crate) fn settle_placed(records: &mut Records, settings: &ContentSettings) -> Records {
    let mut aside = Records::default();
    let mut marks = Marks {
        settings,
        subject: Subject::Decorations,
        left_out: &mut records.left_out,
        diagnostics: &mut records.diagnostics,
        is_left_out: Vec::new(),
    };
    aside.decorations = marks.sort_out(
        Subject::Decorations,
        &mut records.decorations,
        places::placements,
    );
    aside.doors = marks.sort_out(Subject::Doors, &mut records.doors, places::placements);
    aside.signs = marks.sort_out(Subject::Signs, &mut records.signs, places::signs);
    aside.teleporters = marks.sort_out(
        Subject::Teleporters,
        &mut records.teleporters,
        teleporters::settle,
    );
    aside.spawners = marks.sort_out(Subject::Spawners, &mut records.spawners, spawners::settle);
    aside.locations = marks.sort_out(
        Subject::Locations,
        &mut records.locations,
        places::locations,
    );
    aside.regions = marks.sort_out(Subject::Regions, &mut records.regions, places::regions);

    for sets in [&mut records.sets_on, &mut records.sets_off] {
        sets.sort();
        sets.dedup();
    }
    aside
}

/// Which records of one list do not count, and why. A record is named by its position in the list.
struct Marks<'a> {
    settings: &'a ContentSettings,
    subject: Subject,
    left_out: &'a mut Vec<LeftOut>,
    diagnostics: &'a mut Vec<Diagnostic>,
    is_left_out: Vec<bool>,
}

impl Marks<'_> {
    /// Has `rule` mark a list, and takes the marked records out of it.
    fn sort_out<T>(
        &mut self,
        subject: Subject,
        records: &mut Vec<T>,
        rule: fn(&mut Marks, &mut [T]),
    ) -> Vec<T> {
        self.subject = subject;
        self.is_left_out = vec![false; records.len()];
        rule(self, records);
        let mut marks = self.is_left_out.iter();
        records
            .extract_if(.., |_| marks.next() == Some(&true))
            .collect()
    }

    /// Marks a record. The first reason that it is given counts.
    fn leave_out(&mut self, position: usize, reason: &'static str, span: Span) {
        if !self.is_left_out[position] {
            self.is_left_out[position] = true;
            self.left_out.push(LeftOut {
                subject: self.subject,
                reason,
                span,
            });
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports an entry that clashes with an earlier one, whose `fate` is said. If the two are the
    /// same, one can go.
    fn report_copy(&mut self, diagnostic: Diagnostic, original: Span, fate: &str) {
        let copy = diagnostic.span;
        let removal = Cure::RemoveCopy { copy, original }.surely();
        self.report(diagnostic.with_related(original, fate).with_remedy(removal));
    }

    /// Whether a record comes from a later source than another, and so replaces it on purpose.
    fn overrides(&self, later: Span, earlier: Span) -> bool {
        self.settings.source_of(later) != self.settings.source_of(earlier)
    }

    fn describe(&self, place: Place) -> String {
        self.settings.facets.describe(place)
    }

    /// Whether a record lies within its facet. One that does not is reported and left out.
    fn check_bounds(&mut self, position: usize, what: &str, place: Place, span: Span) -> bool {
        let is_inside = self.settings.facets.contains(place);
        if !is_inside {
            self.report_outside(what, place, span);
            self.leave_out(position, "out of bounds", span);
        }
        is_inside
    }

    fn report_outside(&mut self, what: &str, place: Place, span: Span) {
        let limit = match self.settings.facets.get(place.facet) {
            None => format!("the shard has no facet {}", place.facet.0),
            Some(facet) if facet.rect().contains(place.x, place.y) => {
                format!(
                    "z runs from {} to {}",
                    Point::HEIGHTS.start(),
                    Point::HEIGHTS.end()
                )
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
        // Entries of one file that are past one limit have mostly been given the wrong facet.
        let cause = format!("{:?} {limit}", span.file);
        self.report(Diagnostic::new(codes::OUT_OF_BOUNDS, span, message).with_cause(cause));
    }
}
