//! Signs, teleporter pads and named places.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    FacetId, Location, Offset, Place, Point, Sign, Subject, Teleporter, limits,
};
use shardwright_formats::print::runuo::sign_hue;
use shardwright_formats::print::xml_can_hold;
use shardwright_servers::{Locations, Server, Signs};

use super::text::{clean, line_can_hold};
use super::{Ground, has_facet};
use crate::aspect::Aspect;
use crate::losses::{Fitting, Losses};

pub(super) fn fit_signs(signs: &mut Vec<Sign>, server: &Server, losses: &mut Losses) {
    signs.retain_mut(|sign| fit_sign(sign, server, losses));
}

/// It is false for a sign that is left out.
pub(crate) fn fit_sign(sign: &mut Sign, server: &Server, losses: &mut Losses) -> bool {
    let fitting = &mut losses.of(Subject::Signs, sign.span);
    if !has_facet(server, sign.place.facet, fitting) {
        return false;
    }
    if let Signs::Cfg { .. } = server.signs {
        if sign.place.facet > FacetId::TOKUNO {
            fitting.leave_out(
                "a sign on a facet after Tokuno is left out, since signs.cfg has no code for it",
            );
            return false;
        }
        let what = "a sign's own hue is left out; the server picks one by the town";
        fitting.set(Aspect::Hue, &mut sign.hue, sign_hue(sign.place), what);
        clean(Aspect::Text, &mut sign.text, line_can_hold, fitting);
    }
    true
}

/// Gives the places of the pads that come from the same source as the one before them.
pub(crate) fn fit_teleporters(
    pads: &mut Vec<Teleporter>,
    server: &Server,
    ground: Ground,
    losses: &mut Losses,
) -> FxHashSet<Place> {
    let arrivals = server.teleporters.needs_floor.then(|| Arrivals::of(pads));
    let mut pads_by_tile: FxHashMap<Place, Vec<Place>> = FxHashMap::default();
    let mut further = FxHashSet::default();
    for mut pad in std::mem::take(pads) {
        let fitting = &mut losses.of(Subject::Teleporters, pad.span);
        if !has_facet(server, pad.place.facet, fitting)
            || !has_facet(server, pad.destination.facet, fitting)
        {
            continue;
        }
        let heights = if std::mem::take(&mut pad.any_height) {
            heights_for(pad.place, arrivals.as_ref(), ground, fitting)
        } else {
            vec![pad.place.z]
        };
        if std::mem::take(&mut pad.is_region) {
            let what = "a tile of a region becomes a pad, which does not fire for someone above it";
            fitting.lose(Aspect::AnyHeight, what);
        }
        pad.yields = false;
        let neighbours = pads_by_tile.entry(tile_of(pad.place)).or_default();
        let first = pads.len();
        for z in heights {
            let place = Place { z, ..pad.place };
            if neighbours
                .iter()
                .any(|other| Teleporter::clash(place, *other))
            {
                continue;
            }
            if pads.len() > first {
                further.insert(place);
            }
            neighbours.push(place);
            pads.push(Teleporter { place, ..pad });
        }
        if pads.len() == first {
            fitting.leave_out(
                "a pad just above or below another is left out, since the server keeps only one",
            );
        }
    }
    further
}

/// The heights of the pads that stand for one that fires at any height.
fn heights_for(
    place: Place,
    arrivals: Option<&Arrivals>,
    ground: Ground,
    fitting: &mut Fitting,
) -> Vec<i32> {
    const FIELDS: &[Aspect] = &[Aspect::AnyHeight, Aspect::Heights];
    let Some(arrivals) = arrivals else {
        let what = "a pad that fires at any height fires only at its own";
        fitting.lose(Aspect::AnyHeight, what);
        return vec![place.z];
    };
    if let Some(mut column) = ground.column(place) {
        let what = "a pad that fires at any height becomes one on each floor of its tile";
        fitting.adapt(FIELDS, what);
        // Of two that are too near to both stay, the upper also fires for the floor of the lower.
        column.floors.reverse();
        return column.floors;
    }
    let floor = arrivals.height_near(place);
    let what = match floor {
        Some(_) => {
            "a pad that fires at any height gets the z at which another teleporter arrives beside it"
        }
        None => "a pad that fires at any height gets a made-up z of 0, and may never fire",
    };
    fitting.guess(FIELDS, what);
    vec![floor.unwrap_or(0)]
}

fn tile_of(place: Place) -> Place {
    Place { z: 0, ..place }
}

/// The height at which a teleporter arrives on each tile, which is a floor.
struct Arrivals(FxHashMap<Place, i32>);

impl Arrivals {
    fn of(pads: &[Teleporter]) -> Arrivals {
        Arrivals(
            pads.iter()
                .map(|pad| (tile_of(pad.destination), pad.destination.z))
                .collect(),
        )
    }

    /// The height of the nearest arrival. Most pads have their way back within a step or two.
    fn height_near(&self, place: Place) -> Option<i32> {
        for reach in 0..=2 {
            for x in -reach..=reach {
                for y in -reach..=reach {
                    if let Some(&z) = self.0.get(&tile_of(place.moved(Offset::new(x, y, 0)))) {
                        return Some(z);
                    }
                }
            }
        }
        None
    }
}

pub(crate) fn fit_locations(locations: &mut Vec<Location>, server: &Server, losses: &mut Losses) {
    locations.retain_mut(|location| {
        let fitting = &mut losses.of(Subject::Locations, location.span);
        if !has_facet(server, location.place.facet, fitting) {
            return false;
        }
        match server.locations {
            Locations::Dfn(_) => super::dfn::fit_location(location, fitting),
            Locations::Json(_) => limit_nesting(location, fitting),
            Locations::Xml(_) => {
                limit_nesting(location, fitting);
                clean_for_xml(location, fitting);
            }
            Locations::Toml(_) => return fit_toml_location(location, fitting),
        }
        true
    });
}

fn limit_nesting(location: &mut Location, fitting: &mut Fitting) {
    // The file's own outer levels count towards the limit too.
    const DEEPEST: usize = limits::NESTING - 3;
    if location.categories.len() > DEEPEST {
        location.categories.truncate(DEEPEST);
        fitting.lose(
            Aspect::Categories,
            "categories that are nested too deeply are left out",
        );
    }
}

fn clean_for_xml(location: &mut Location, fitting: &mut Fitting) {
    let categories = location
        .categories
        .iter_mut()
        .map(|name| (Aspect::Categories, name));
    for (aspect, name) in categories.chain([(Aspect::Name, &mut location.name)]) {
        if !name.chars().all(xml_can_hold) {
            clean(aspect, name, xml_can_hold, fitting);
        }
    }
}

fn fit_toml_location(location: &mut Location, fitting: &mut Fitting) -> bool {
    if location.name.trim().is_empty() || location.place.point() == Point::default() {
        fitting.leave_out("a location without a name, or at 0, 0, 0, is left out");
        return false;
    }
    let categories = location
        .categories
        .iter()
        .filter(|name| !name.trim().is_empty());
    let categories = categories
        .map(|name| name.replace('/', "-").into())
        .collect();
    let what = "a `/` in a category becomes `-`, and an empty category is left out";
    fitting.set(
        Aspect::Categories,
        &mut location.categories,
        categories,
        what,
    );
    true
}
