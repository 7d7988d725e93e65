//! The tiles of the regions that have one name.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Content, FacetId, Place, Rect, RectTree, Text, loose_key, nearest, same_key};

/// The tiles of all regions of one name, at any height. Clones share them.
#[derive(Debug, Clone)]
pub struct Zone {
    name: Text,
    tiles: Arc<BTreeMap<FacetId, RectTree>>,
}

impl Zone {
    /// Its name, without case and separators.
    pub fn key(&self) -> Text {
        loose_key(&self.name)
    }

    /// Whether a place is on one of its tiles.
    pub fn contains(&self, place: Place) -> bool {
        self.meets(place.facet, Rect::around(place.x, place.y, 0))
    }

    /// Whether a rectangle has one of its tiles.
    pub fn meets(&self, facet: FacetId, area: Rect) -> bool {
        let tiles = self.tiles.get(&facet);
        tiles.is_some_and(|tiles| tiles.first_meeting(area).is_some())
    }

    /// The smallest rectangle that holds all of it on a facet.
    pub fn hull_on(&self, facet: FacetId) -> Option<Rect> {
        self.tiles.get(&facet)?.hull()
    }

    /// The first facet that it lies on, and the smallest rectangle that holds all of it there.
    pub fn first_hull(&self) -> Option<(FacetId, Rect)> {
        let mut facets = self.tiles.iter();
        facets.find_map(|(facet, tiles)| Some((*facet, tiles.hull()?)))
    }
}

impl Content {
    /// The regions of a name that a user typed, on one facet or on all. The error is a message.
    pub fn zone(&self, name: &str, facet: Option<FacetId>) -> Result<Zone, String> {
        let on_facet = self.regions.iter();
        let on_facet = on_facet.filter(|region| facet.is_none_or(|facet| facet == region.facet));
        let mut rects: BTreeMap<FacetId, Vec<Rect>> = BTreeMap::new();
        for region in on_facet.clone() {
            if region.name.as_ref().is_some_and(|own| same_key(own, name)) {
                let areas = region.areas.iter().map(|bounds| bounds.rect);
                rects.entry(region.facet).or_default().extend(areas);
            }
        }
        if rects.is_empty() {
            let mut message = format!("there is no region `{name}`");
            if let Some(facet) = facet {
                message += &format!(" on {}", self.facets().name(facet));
            }
            let names = on_facet.filter_map(|region| region.name.as_deref());
            return Err(match nearest(name, names) {
                Some(meant) => format!("{message}; did you mean `{meant}`?"),
                None => format!("{message}; `list regions` names them"),
            });
        }
        let trees = rects
            .into_iter()
            .map(|(facet, rects)| (facet, RectTree::new(rects.into_iter())));
        let zone = Zone {
            name: name.into(),
            tiles: Arc::new(trees.collect()),
        };
        match zone.first_hull() {
            Some(_) => Ok(zone),
            None => Err(format!("the region `{name}` has no tiles")),
        }
    }
}
