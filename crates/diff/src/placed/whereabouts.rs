//! The region that a place is in.

use std::collections::BTreeMap;

use shardwright_content::{Content, FacetId, Place, Rect, RectTree, Region, Text};

/// For each facet, the rectangles of its named regions, those of the smallest first, and the name
/// of each.
pub(super) struct Whereabouts<'c>(BTreeMap<FacetId, (RectTree, Vec<&'c Text>)>);

impl<'c> Whereabouts<'c> {
    pub fn of(content: &'c Content) -> Whereabouts<'c> {
        let tiles = |region: &Region| {
            let areas = region.areas.iter().map(|bounds| bounds.rect.tiles());
            areas.fold(0, u64::saturating_add)
        };
        let mut regions: Vec<&Region> = content.regions.iter().collect();
        regions.sort_by_cached_key(|region| (tiles(region), region.name.clone()));
        let mut facets: BTreeMap<FacetId, (Vec<Rect>, Vec<&Text>)> = BTreeMap::new();
        for region in regions {
            let Some(name) = region.name.as_ref().filter(|name| !name.is_empty()) else {
                continue;
            };
            let (rects, names) = facets.entry(region.facet).or_default();
            rects.extend(region.areas.iter().map(|bounds| bounds.rect));
            names.resize(rects.len(), name);
        }
        let trees = facets
            .into_iter()
            .map(|(facet, (rects, names))| (facet, (RectTree::new(rects.into_iter()), names)));
        Whereabouts(trees.collect())
    }

    pub fn name_at(&self, place: Place) -> Option<Text> {
        let (tree, names) = self.0.get(&place.facet)?;
        let first = tree.first_meeting(Rect::around(place.x, place.y, 0))?;
        Some(names[first].clone())
    }
}
