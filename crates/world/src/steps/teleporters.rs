//! The `teleporters` step: one entity for each pad.

use shardwright_content::{Activation, Facets, Teleporter};

use crate::hash::Hash;
use crate::props::PropsWriter;
use crate::{Entity, EntityKind, Planned, StandardStep, Step, StepContext, keys, teleporter};

pub(crate) struct Teleporters;

impl Step for Teleporters {
    fn name(&self) -> &str {
        StandardStep::Teleporters.name()
    }

    fn run(&self, context: &mut StepContext) {
        let content = context.content();
        let pads = content.teleporters.iter();
        context.place(pads.map(|pad| plan(pad, content.facets())));
    }
}

fn plan(pad: &Teleporter, facets: &Facets) -> Planned {
    let mut props = PropsWriter::default();
    teleporter::write_props(pad.destination, &Activation::Enter, facets, &mut props);
    if pad.any_height {
        props.add(keys::ANY_HEIGHT, true);
    }
    if pad.is_region {
        props.add(keys::REGION_TILE, true);
    }
    let mut entity = Entity::new(EntityKind::Teleporter, pad.place, Teleporter::GRAPHIC.0);
    entity.props = props.finish();
    Planned::known_as(Hash::default().place(pad.place), entity.into(), pad.span)
}
