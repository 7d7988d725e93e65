//! What the page can ask of a scene. `page/api.js` declares the same shapes.

mod inspect;
mod overview;
mod pictures;
mod search;

pub(crate) use inspect::inspect;
pub(crate) use overview::{labels, overview};
pub(crate) use pictures::{legend_icon, tile};
pub(crate) use search::search;
use serde::Serialize;
use shardwright_content::{Facet, Graphic, Place, Text};
use shardwright_world::{Entity, EntityKind};

use crate::Scene;
use crate::draw::ZOOMS;
use crate::layer::Symbol;

/// An answer, or what is wrong with the question.
pub(crate) type Answer<T> = Result<T, BadQuestion>;

/// What is wrong with a question.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadQuestion {
    #[error("{0}")]
    UnknownFacet(String),
    #[error("{0}")]
    Area(String),
    #[error(
        "the zoom is from {least} to {most}, not {0}",
        least = ZOOMS.start(),
        most = ZOOMS.end()
    )]
    Zoom(i32),
    #[error("tile {x}, {y} at zoom {zoom} lies outside every facet")]
    Tile { x: u16, y: u16, zoom: i32 },
}

fn facet_named<'a>(scene: &'a Scene, name: &str) -> Answer<&'a Facet> {
    scene
        .facets()
        .require(name)
        .map_err(BadQuestion::UnknownFacet)
}

/// Something that the page can go to.
#[derive(Serialize)]
pub(crate) struct Link {
    symbol: Symbol,
    label: Text,
    #[serde(skip_serializing_if = "String::is_empty")]
    detail: String,
    facet: Text,
    x: i32,
    y: i32,
    z: i32,
}

impl Link {
    fn new(
        scene: &Scene,
        symbol: Symbol,
        label: impl Into<Text>,
        Place { facet, x, y, z }: Place,
    ) -> Link {
        Link {
            symbol,
            label: label.into(),
            detail: String::new(),
            facet: scene.facets().name(facet).into(),
            x,
            y,
            z,
        }
    }

    fn to(scene: &Scene, entity: &Entity) -> Link {
        Link::new(
            scene,
            scene.symbol_of(entity),
            label(scene, entity),
            entity.place,
        )
    }
}

/// What to call an entity. For a bare graphic, the client's name says more than `Static`.
fn label(scene: &Scene, entity: &Entity) -> Text {
    if entity.name.is_none()
        && entity.kind == EntityKind::Item
        && let Some(terrain) = scene.terrain()
    {
        let name = terrain.item(Graphic(entity.graphic)).name;
        if !name.is_empty() {
            return name;
        }
    }
    entity.label()
}
