//! Teleporters on Felucca and Trammel that should agree and do not.
//!
//! The two facets are one map, and most passages are written once for each. Many are for one facet
//! on purpose, so a difference is a warning only where the teleporters around it show a slip.

use shardwright_content::{Diagnostic, FacetId, Facets, Place, Severity, Teleporter, codes};

use super::jumps::{Jump, Jumps};

/// The pads of one passage lie this near to each other.
const ROW: u32 = 2;
/// Nobody changes facets on purpose to go no farther than this.
const SHORT_HOP: u32 = 32;

pub(super) fn check(jumps: &Jumps, facets: &Facets) -> Vec<Diagnostic> {
    let twins = Twins { jumps, facets };
    let mut diagnostics = Vec::new();
    let mut paired = 0;
    let mut lone = Vec::new();
    for jump in jumps.all() {
        if mirrored(jump.from) == jump.from {
            continue;
        }
        match twins.twin_of(jump) {
            Some(twin) => {
                paired += 1;
                diagnostics.extend(twins.disagreement(jump, twin));
            }
            None => lone.push(jump),
        }
    }
    let mostly_agree = paired > lone.len();
    for jump in lone {
        let mut faults = twins.dead_ends(jump);
        faults.extend(twins.gap_in_row(jump));
        if faults.is_empty() && mostly_agree {
            faults.push(twins.on_one_facet(jump));
        }
        diagnostics.append(&mut faults);
    }
    diagnostics
}

/// The same point on the other of the two facets. A place on any other facet stays.
fn mirrored(place: Place) -> Place {
    let facet = match place.facet {
        FacetId::FELUCCA => FacetId::TRAMMEL,
        FacetId::TRAMMEL => FacetId::FELUCCA,
        other => other,
    };
    Place { facet, ..place }
}

/// Whether two teleporters on the two facets do the same, each on its own.
fn agree(one: &Jump, other: &Jump) -> bool {
    Teleporter::same_arrival(mirrored(one.to), other.to)
}

struct Twins<'a> {
    jumps: &'a Jumps,
    facets: &'a Facets,
}

impl Twins<'_> {
    /// The teleporter at the same place on the other facet; of several, one that agrees.
    fn twin_of(&self, jump: &Jump) -> Option<&Jump> {
        let place = mirrored(jump.from);
        self.jumps
            .near(place, 0)
            .filter(|twin| {
                twin.any_height || jump.any_height || Teleporter::clash(twin.from, place)
            })
            .min_by_key(|twin| !agree(jump, twin))
    }

    fn other_facet(&self, jump: &Jump) -> &str {
        self.facets.name(mirrored(jump.from).facet)
    }

    /// Reports `jump` if it is the one of two twins that looks wrong.
    fn disagreement(&self, jump: &Jump, twin: &Jump) -> Option<Diagnostic> {
        if agree(jump, twin) || self.jumps.has_way_back(jump) {
            return None;
        }
        // The way back is there, and waits where the twin says that this one should arrive.
        let mut ways_back = self.jumps.between(mirrored(twin.to), jump.from);
        let misses_its_way_back = ways_back.next().is_some();

        let is_slip = if Teleporter::same_arrival(jump.to, twin.to) {
            // Both may lead to one facet on purpose, as to a town that is only there.
            let hops_across = mirrored(jump.to).is_within(SHORT_HOP, jump.from);
            if jump.to.facet == jump.from.facet || !(misses_its_way_back || hops_across) {
                return None;
            }
            true
        } else if misses_its_way_back {
            true
        } else if self.jumps.has_way_back(twin) || jump.span > twin.span {
            jump.to.x == twin.to.x || jump.to.y == twin.to.y
        } else {
            return None;
        };

        let message = format!(
            "the teleporter at {} leads to {}, but its twin on {} leads to {}",
            self.facets.describe(jump.from),
            self.facets.describe(jump.to),
            self.other_facet(jump),
            self.facets.describe(twin.to)
        );
        let severity = if is_slip {
            Severity::Warning
        } else {
            Severity::Note
        };
        let meant = self.facets.describe(mirrored(twin.to));
        let diagnostic = Diagnostic::new(codes::TELEPORTER_FACETS_DIFFER, jump.span, message)
            .with_severity(severity)
            .with_hint(format!("to agree, it would lead to {meant}"));
        Some(diagnostic.with_related(twin.span, "its twin"))
    }

    /// The ways there, on the facet that lacks this way back.
    fn dead_ends(&self, way_back: &Jump) -> Vec<Diagnostic> {
        let there = mirrored(way_back.from);
        let home = mirrored(way_back.to);
        // Of a row of pads the first speaks for all, so that the passage is one finding.
        let mut row = self.jumps.between(way_back.from, way_back.to);
        let is_first = row.next().is_some_and(|first| first.from == way_back.from);
        if !is_first || self.jumps.between(there, home).next().is_some() {
            return Vec::new();
        }
        let message = format!(
            "nothing leads back from this teleporter on {}; on {} the way back is at {}",
            self.other_facet(way_back),
            self.facets.name(way_back.from.facet),
            way_back.from.point()
        );
        let hint = format!(
            "add a teleporter from {} to {}",
            self.facets.describe(there),
            self.facets.describe(home)
        );
        let ways_there = self
            .jumps
            .between(home, there)
            .filter(|jump| self.twin_of(jump).is_some() && !self.jumps.has_way_back(jump));
        let dead_end = |jump: &Jump| {
            Diagnostic::new(codes::TELEPORTER_DEAD_END, jump.span, &message)
                .with_hint(&hint)
                .with_related(way_back.span, "the way back on the other facet")
        };
        ways_there.map(dead_end).collect()
    }

    /// A pad that the other facet lacks, in a row that both have.
    fn gap_in_row(&self, jump: &Jump) -> Option<Diagnostic> {
        let missing = mirrored(jump.from);
        let mut neighbours = self.jumps.near(missing, ROW);
        let neighbour =
            neighbours.find(|other| agree(jump, other) && self.twin_of(other).is_some())?;
        let message = format!(
            "{} has no teleporter at {}, though both facets have the one beside it",
            self.other_facet(jump),
            missing.point()
        );
        let hint = format!(
            "add one that leads to {}, or remove this one",
            self.facets.describe(mirrored(jump.to))
        );
        let diagnostic = Diagnostic::new(codes::TELEPORTER_FACETS_DIFFER, jump.span, message);
        Some(
            diagnostic
                .with_hint(hint)
                .with_related(neighbour.span, "the one beside it"),
        )
    }

    fn on_one_facet(&self, jump: &Jump) -> Diagnostic {
        let message = format!(
            "the teleporter is on {} but not on {}",
            self.facets.name(jump.from.facet),
            self.other_facet(jump)
        );
        Diagnostic::new(codes::TELEPORTER_FACETS_DIFFER, jump.span, message)
            .with_severity(Severity::Note)
            .with_hint("if both facets should have it, add the other")
    }
}
