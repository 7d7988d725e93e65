//! Writing `teleporters.json` and `teleporters.csv`.

use rustc_hash::FxHashSet;
use serde_json::json;
use shardwright_content::{Facets, Offset, Place, Teleporter};

use crate::{Losses, Output};
use shardwright_formats::print::runuo::pretty;

pub(crate) fn fit(pads: &mut Vec<Teleporter>, losses: &mut Losses) {
    let mut taken = FxHashSet::default();
    pads.retain_mut(|pad| {
        let mut fitting = losses.of("teleporters", pad.span);
        let mut heights = (-Teleporter::REACH..=Teleporter::REACH)
            .map(|rise| pad.place.moved(Offset::new(0, 0, rise)));
        if heights.any(|place| taken.contains(&place)) {
            fitting.lose(
                "a pad just above or below another is left out: the server keeps one of the two",
            );
            return false;
        }
        fitting.clear(
            &mut pad.any_height,
            "a pad that fires at any height fires only at its own",
        );
        pad.yields = false;
        taken.insert(pad.place)
    });
}

/// Each entry's first pad, and whether the entry also leads back.
fn entries(pads: &[Teleporter]) -> impl Iterator<Item = (&Teleporter, bool)> {
    let is_way_back = |there: &Teleporter, back: &Teleporter| {
        (there.place, there.destination) == (back.destination, back.place)
    };
    pads.chunk_by(is_way_back)
        .map(|entry| (&entry[0], entry.len() > 1))
}

pub(crate) fn write_json(pads: &[Teleporter], path: &str, facets: &Facets, output: &mut Output) {
    let end = |place: Place| json!({ "map": facets.name(place.facet), "loc": [place.x, place.y, place.z] });
    let entry = |(pad, back): (&Teleporter, bool)| json!({ "src": end(pad.place), "dst": end(pad.destination), "back": back });
    if !pads.is_empty() {
        output.file(path, pretty(&entries(pads).map(entry).collect()));
    }
}

pub(crate) fn write_csv(pads: &[Teleporter], path: &str, facets: &Facets, output: &mut Output) {
    let end = |place: Place| {
        format!(
            "{},{},{},{}",
            place.x,
            place.y,
            place.z,
            facets.name(place.facet)
        )
    };
    let line = |(pad, back): (&Teleporter, bool)| {
        format!(
            "{},{},{}\n",
            end(pad.place),
            end(pad.destination),
            if back { "True" } else { "False" }
        )
    };
    if !pads.is_empty() {
        let heading =
            "# x,y,z,facet, then the destination's x,y,z,facet, then whether it also leads back\n";
        output.file(
            path,
            heading.to_owned() + &entries(pads).map(line).collect::<String>(),
        );
    }
}
