//! The `signs` step: one entity for each sign.

use shardwright_content::Sign;

use crate::hash::Hash;
use crate::{Entity, EntityKind, Planned, StandardStep, Step, StepContext, keys};

pub(crate) struct Signs;

impl Step for Signs {
    fn name(&self) -> &str {
        StandardStep::Signs.name()
    }

    fn run(&self, context: &mut StepContext) {
        context.place(context.content().signs.iter().map(plan));
    }
}

fn plan(sign: &Sign) -> Planned {
    let mut entity = Entity::new(EntityKind::Sign, sign.place, sign.graphic.0);
    entity.hue = sign.hue.0;
    entity.name = Some(sign.text.clone());
    entity.props.set(keys::LABEL_NUMBER, sign.label_number());
    let identity = Hash::default()
        .place(sign.place)
        .numbers([entity.graphic.into()]);
    Planned::known_as(identity, entity.into(), sign.span)
}
