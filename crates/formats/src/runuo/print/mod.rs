//! The entries of RunUO's, ServUO's and ModernUO's `Data` folder. No entry ends in a line break.

mod decorations;
mod locations;
mod regions;
mod spawners;

use serde_json::{Value, json};
use shardwright_content::{Facets, Hue, Place, Sign, Teleporter};

pub use self::decorations::{
    decoration_header, decoration_line, is_role_parameter, is_stock_door, is_type_name,
};
pub use self::locations::{location_json, location_xml, locations_json_file, locations_xml_file};
pub(super) use self::regions::bounds_json;
pub use self::regions::{
    ANY_HEIGHT, PLAIN_REGION_TYPE, facet_json, region_json, region_xml, regions_xml_file,
};
pub use self::spawners::spawner_json;
use crate::print::JsonEntry;

/// The comment that explains the columns of `teleporters.csv`.
pub const TELEPORTERS_CSV_HEADING: &str =
    "# x,y,z,facet, then the destination's x,y,z,facet, then whether it also leads back";

/// A line of `signs.cfg`. One that is `on_both_facets` places the sign on Felucca and on Trammel.
/// The line has no hue, since the server goes by [`sign_hue`].
pub fn sign_line(sign: &Sign, on_both_facets: bool) -> String {
    let Place { facet, x, y, z } = sign.place;
    let code = if on_both_facets {
        0
    } else {
        u32::from(facet.0) + 1
    };
    format!("{code} {} {x} {y} {z} {}", sign.graphic.0, sign.text)
}

/// The hue that the servers give a sign of `signs.cfg` at a place.
pub fn sign_hue(place: Place) -> Hue {
    Hue(super::signs::hue_at(place))
}

/// An entry of `teleporters.json`. One that `leads_back` also places a pad at the destination.
pub fn teleporter_json(pad: &Teleporter, leads_back: bool, facets: &Facets) -> JsonEntry {
    JsonEntry(json!({
        "src": end_json(pad.place, facets),
        "dst": end_json(pad.destination, facets),
        "back": leads_back,
    }))
}

fn end_json(place: Place, facets: &Facets) -> Value {
    json!({ "map": facets.name(place.facet), "loc": [place.x, place.y, place.z] })
}

/// A line of `teleporters.csv`. One that `leads_back` also places a pad at the destination.
pub fn teleporter_csv(pad: &Teleporter, leads_back: bool, facets: &Facets) -> String {
    let start = end_csv(pad.place, facets);
    let destination = end_csv(pad.destination, facets);
    let back = if leads_back { "True" } else { "False" };
    format!("{start},{destination},{back}")
}

fn end_csv(Place { facet, x, y, z }: Place, facets: &Facets) -> String {
    format!("{x},{y},{z},{}", facets.name(facet))
}

/// A property as JSON. One that was read from a JSON number, flag or object becomes that again, and
/// any other is a string.
fn property_json(value: &str) -> Value {
    const MOST_BRACKETS: usize = 15;
    if let Ok(parsed) = serde_json::from_str::<Value>(value)
        && !parsed.is_string()
        && !value.contains("null")
        && value.matches(['{', '[']).count() <= MOST_BRACKETS
    {
        // The reader keeps JSON in its compact spelling, so any other spelling was a string.
        let compact = parsed.to_string();
        if compact == value {
            return parsed;
        }
    }
    value.into()
}
