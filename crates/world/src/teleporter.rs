//! A teleporter's properties.

use serde::{Deserialize, Serialize};
use shardwright_content::{Activation, Facets, Place, Text};

use crate::props::PropsWriter;
use crate::{Entity, Header, keys};

/// A place with its facet by name, as properties hold it.
#[derive(Debug, Serialize, Deserialize)]
struct NamedPlace {
    facet: Text,
    x: i32,
    y: i32,
    z: i32,
}

/// Writes the properties that every teleporter has.
pub(crate) fn write_props(
    destination: Place,
    activation: &Activation,
    facets: &Facets,
    props: &mut PropsWriter,
) {
    let Place { facet, x, y, z } = destination;
    let facet = facets.name(facet).into();
    props.add(keys::DESTINATION, NamedPlace { facet, x, y, z });
    if *activation != Activation::Enter {
        props.add(keys::ACTIVATION, activation);
    }
}

/// What sets a teleporter off.
pub(crate) fn activation(teleporter: &Entity) -> Activation {
    teleporter.props.get(keys::ACTIVATION).unwrap_or_default()
}

/// Whether a teleporter takes creatures too. A decoration's parameter has that as a flag or as
/// text.
pub(crate) fn takes_creatures(teleporter: &Entity) -> bool {
    match teleporter.props.get::<Text>(keys::CREATURES) {
        Some(text) => text.eq_ignore_ascii_case("true"),
        None => teleporter.props.flag(keys::CREATURES),
    }
}

impl Header {
    /// Where a teleporter leads.
    pub fn destination_of(&self, teleporter: &Entity) -> Option<Place> {
        let NamedPlace { facet, x, y, z } = teleporter.props.get(keys::DESTINATION)?;
        Some(Place::new(self.facets.find(&facet)?.id, x, y, z))
    }
}
