//! Everything that has a place, with what it can be known by.

use std::sync::Arc;

use rayon::prelude::*;
use shardwright_content::pairing::Pairable;
use shardwright_content::{
    Content, Graphic, Location, Place, Placement, Rect, Region, Role, Span, SpawnRule, Spawner,
    Text, loose_key,
};

use super::sheets;
use crate::sheet::{Sheet, hash_of, hash_of_all};
use crate::{RecordKind, words};

/// What a record is, wherever it stands. The placements of one block share it.
pub(super) struct Traits {
    pub kind: RecordKind,
    pub sheet: Sheet,
    /// See [`Sheet::digest`].
    pub digest: u64,
    /// The same for a record that has moved.
    pub moved_digest: u64,
    /// What it keeps through most edits: its graphic, what it spawns, or its name.
    pub likeness: u64,
    /// A spawner's own guid, or the name of a region or a location.
    pub id: Option<Text>,
    pub name: Text,
    pub areas: Vec<Rect>,
}

impl Traits {
    fn new(kind: RecordKind, name: impl Into<Text>, likeness: u64, sheet: Sheet) -> Traits {
        Traits {
            kind,
            digest: sheet.digest(),
            moved_digest: sheet.digest_of_words(),
            sheet,
            likeness,
            id: None,
            name: name.into(),
            areas: Vec::new(),
        }
    }

    fn at(self, place: Place, span: Span) -> Standing {
        let traits = Arc::new(self);
        Standing {
            traits,
            place,
            span,
        }
    }
}

pub(super) struct Standing {
    pub traits: Arc<Traits>,
    pub place: Place,
    pub span: Span,
}

impl Pairable for Standing {
    fn place(&self) -> Place {
        self.place
    }

    fn order(&self) -> u32 {
        self.span.start
    }
}

pub(super) fn all(content: &Content) -> Vec<Standing> {
    let mut all = Vec::new();
    for placements in [&content.decorations, &content.doors] {
        let blocks = placements.par_chunk_by(is_same_object);
        all.par_extend(blocks.flat_map_iter(|block| of_block(block, content)));
    }
    all.par_extend(content.spawners.par_iter().map(|spawner| {
        let Spawner {
            place, rule, span, ..
        } = spawner;
        let sheet = sheets::of_spawner(rule, *place, *span, content);
        let traits = Traits {
            id: Spawner::is_own_guid(&spawner.guid, *place).then(|| spawner.guid.clone()),
            ..of_rule(rule, *place, sheet, content)
        };
        traits.at(*place, *span)
    }));
    all.extend(content.signs.iter().map(|sign| {
        let sheet = sheets::of_sign(sign);
        Traits::new(
            RecordKind::Sign,
            sign.text.clone(),
            hash_of(sign.graphic),
            sheet,
        )
        .at(sign.place, sign.span)
    }));
    all.extend(content.teleporters.iter().map(|pad| {
        let sheet = sheets::of_teleporter(pad, content);
        of_pad(pad.destination, sheet, content).at(pad.place, pad.span)
    }));
    all.extend(content.locations.iter().map(of_location));
    all.extend(content.regions.iter().map(of_region));
    all
}

/// Whether two placements have the same facts. A teleporter's and a spawner's depend on the place.
fn is_same_object(one: &Placement, next: &Placement) -> bool {
    Arc::ptr_eq(&one.object, &next.object)
        && one.rest.is_none()
        && next.rest.is_none()
        && !matches!(one.object.role, Role::Teleporter(_) | Role::Spawner(_))
}

fn of_block<'b>(
    block: &'b [Placement],
    content: &Content,
) -> impl Iterator<Item = Standing> + use<'b> {
    let first = &block[0];
    let object = &*first.object;
    let sheet = sheets::of_placement(first, content);
    let mut likeness = hash_of(object.graphic);
    let mut name = format!("{} {}", object.type_name, object.graphic);
    if object.graphic == Graphic::OF_TYPE {
        likeness = hash_of(loose_key(&object.type_name));
        name = object.type_name.to_string();
    }
    let name = object.name.clone().unwrap_or_else(|| name.trim().into());
    let traits = Arc::new(match &object.role {
        Role::Item => Traits::new(RecordKind::Decoration, name, likeness, sheet),
        Role::Sign => Traits::new(RecordKind::Sign, name, likeness, sheet),
        Role::Door { .. } => Traits::new(RecordKind::Door, name, likeness, sheet),
        Role::Teleporter(link) => of_pad(link.destination(first.place), sheet, content),
        Role::Spawner(rule) => of_rule(rule, first.place, sheet, content),
    });
    block.iter().map(move |placement| Standing {
        traits: traits.clone(),
        place: placement.place,
        span: placement.span,
    })
}

fn of_pad(destination: Place, sheet: Sheet, content: &Content) -> Traits {
    let name = format!("to {}", content.facets().describe(destination));
    Traits::new(RecordKind::Teleporter, name, hash_of(destination), sheet)
}

/// A spawner is called by what it spawns, since most have no telling name.
fn of_rule(rule: &SpawnRule, place: Place, sheet: Sheet, content: &Content) -> Traits {
    const MOST_NAMED: usize = 3;
    let spawns = rule
        .entries()
        .map(|entry| words::whole_target(content, &entry.target));
    let mut spawns: Vec<String> = spawns.collect();
    let likeness = hash_of_all(&spawns);
    if spawns.len() > MOST_NAMED {
        spawns.truncate(MOST_NAMED);
        spawns.push("…".to_owned());
    }
    let name = if spawns.is_empty() {
        rule.name.clone()
    } else {
        spawns.join("|").into()
    };
    Traits {
        areas: rule
            .area
            .bounds(place)
            .iter()
            .map(|bounds| bounds.rect)
            .collect(),
        ..Traits::new(RecordKind::Spawner, name, likeness, sheet)
    }
}

fn of_location(location: &Location) -> Standing {
    let mut path = location.categories.clone();
    path.push(location.name.clone());
    let likeness = hash_of(loose_key(&location.name));
    let sheet = sheets::of_location(location);
    let traits = Traits {
        id: Some(path.join("/").into()),
        ..Traits::new(RecordKind::Location, location.name.clone(), likeness, sheet)
    };
    traits.at(location.place, location.span)
}

fn of_region(region: &Region) -> Standing {
    let areas: Vec<Rect> = region.areas.iter().map(|bounds| bounds.rect).collect();
    let hull = areas
        .iter()
        .copied()
        .reduce(Rect::union)
        .unwrap_or_default();
    let middle = Place::new(
        region.facet,
        hull.x1.midpoint(hull.x2),
        hull.y1.midpoint(hull.y2),
        0,
    );
    let name = region
        .name
        .clone()
        .unwrap_or(Text::new_static("a region without a name"));
    let likeness = hash_of(loose_key(&name));
    let traits = Traits {
        id: region.name.clone(),
        areas,
        ..Traits::new(
            RecordKind::Region,
            name,
            likeness,
            sheets::of_region(region),
        )
    };
    traits.at(middle, region.span)
}
