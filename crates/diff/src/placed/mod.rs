//! Comparing what stands on the map.
//!
//! Records are paired in rounds, as a world's objects are, but never by what lies around them in
//! their files: those may have been sorted, split or converted.

pub(crate) mod sheets;
mod standing;
mod whereabouts;

use rayon::prelude::*;
use shardwright_content::pairing::{NUDGED, Pairing};
use shardwright_content::{Content, loose_key};

use self::standing::Standing;
use self::whereabouts::Whereabouts;
use crate::{Difference, FieldChange, Reading, RecordKind, Site};

pub(crate) fn compare(old: &Content, new: &Content) -> Vec<Difference> {
    let (before, after) = rayon::join(|| standing::all(old), || standing::all(new));
    let mut pairing = Pairing::new(&before, &after);
    pair_recognised(&mut pairing);
    pair_moved(&mut pairing, old, new);
    let removed = pairing
        .lone_stored
        .iter()
        .map(|&gone| (Some(&before[gone]), None));
    let mut pairs: Vec<_> = removed.collect();
    for (partner, standing) in pairing.into_partners().into_iter().zip(&after) {
        let partner = partner.map(|position| &before[position]);
        if partner.is_none_or(|partner| all_of(partner) != all_of(standing)) {
            pairs.push((partner, Some(standing)));
        }
    }
    let whereabouts = [new, old].map(Whereabouts::of);
    let differences = pairs.into_par_iter().filter_map(|(before, after)| {
        let mut difference = difference(before, after, old, new)?;
        if difference.kind != RecordKind::Region {
            let place = difference.place()?;
            difference.region = whereabouts.iter().find_map(|known| known.name_at(place));
        }
        Some(difference)
    });
    differences.collect()
}

fn all_of(record: &Standing) -> impl std::hash::Hash + Eq {
    let traits = &record.traits;
    (traits.kind, record.place, traits.digest, &traits.id)
}

/// Pairs by something that a record still has.
fn pair_recognised(pairing: &mut Pairing<Standing>) {
    pairing.pair_unchanged_ends(|old, new| all_of(old) == all_of(new));
    pairing.pair_by(|record| Some(all_of(record)));
    pairing.pair_by(|Standing { traits, place, .. }| Some((traits.kind, *place, traits.digest)));
    pairing.pair_by(|Standing { traits, place, .. }| {
        // A guid goes along to another facet, while a name is each facet's own.
        let facet = (traits.kind != RecordKind::Spawner).then_some(place.facet);
        Some((traits.kind, facet, loose_key(traits.id.as_ref()?)))
    });
    pairing.pair_by(|Standing { traits, place, .. }| Some((traits.kind, *place, traits.likeness)));
}

/// Pairs what is left by inferring that it was moved or replaced.
fn pair_moved(pairing: &mut Pairing<Standing>, old: &Content, new: &Content) {
    pair_nudged(pairing, |record| record.traits.moved_digest);
    pairing.pair_by(|record| Some((record.traits.kind, record.place)));
    // A barrel here is not the barrel that was there, but the rest have enough to be known by.
    pairing.pair_by(|Standing { traits, place, .. }| {
        let is_plain = matches!(traits.kind, RecordKind::Decoration | RecordKind::Door);
        (!is_plain).then_some((traits.kind, place.facet, traits.moved_digest))
    });
    // A slip in a coordinate or a facet was mended on its line.
    let on_its_line = |content: &Content, Standing { traits, span, .. }: &Standing| {
        let file = content.file(span.file)?.relative.clone();
        Some((
            traits.kind,
            traits.moved_digest,
            file,
            content.line_of(*span),
        ))
    };
    pairing.pair_by_each(
        |record| on_its_line(old, record),
        |record| on_its_line(new, record),
        |_, _| true,
    );
    pair_nudged(pairing, |record| record.traits.likeness);
}

/// Pairs near records with the same key. Looking within squares keeps the groups small, and any
/// two near places share a square of one of the four grids.
fn pair_nudged(pairing: &mut Pairing<Standing>, key: fn(&Standing) -> u64) {
    let half = NUDGED as i32;
    for (across, down) in [(0, 0), (half, 0), (0, half), (half, half)] {
        pairing.pair_by_if(
            |record| {
                let place = record.place;
                let square = [(place.x, across), (place.y, down)]
                    .map(|(at, shift)| at.saturating_add(shift).div_euclid(2 * half));
                Some((record.traits.kind, key(record), place.facet, square))
            },
            |old, new| old.place.is_within(NUDGED, new.place),
        );
    }
}

/// None if the two only spell the same in other ways.
fn difference(
    before: Option<&Standing>,
    after: Option<&Standing>,
    old: &Content,
    new: &Content,
) -> Option<Difference> {
    let traits = &after.or(before)?.traits;
    let mut difference = Difference::new(traits.kind, traits.id.clone(), traits.name.clone());
    let mut shows_areas = traits.kind == RecordKind::Region;
    if let Some((before, after)) = before.zip(after) {
        let fields = &mut difference.fields;
        let has_moved = match traits.kind {
            RecordKind::Region => before.place.facet != after.place.facet,
            _ => before.place != after.place,
        };
        if has_moved {
            let [from, to] = [(before, old), (after, new)].map(|(record, content)| {
                Some(Reading::new(
                    content.facets().describe(record.place),
                    record.span,
                ))
            });
            fields.push(FieldChange::new(FieldChange::PLACE, from, to));
        }
        fields.extend(before.traits.sheet.changes_to(&after.traits.sheet));
        // A spawner that only now has a guid is in a format that needs one.
        if let (RecordKind::Spawner, Some(was), Some(is)) =
            (traits.kind, &before.traits.id, &traits.id)
            && was != is
        {
            let was = Reading::new(was.clone(), before.span);
            let is = Reading::new(is.clone(), after.span);
            fields.push(FieldChange::new("guid", Some(was), Some(is)));
        }
        if fields.is_empty() {
            return None;
        }
        shows_areas = fields.iter().any(|change| change.field == sheets::AREA);
    }
    let site = |record: &Standing| Site {
        span: record.span,
        place: Some(record.place),
        areas: if shows_areas {
            record.traits.areas.clone()
        } else {
            Vec::new()
        },
    };
    difference.old = before.map(site);
    difference.new = after.map(site);
    Some(difference)
}
