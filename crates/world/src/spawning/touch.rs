//! Whether anybody has touched a creature since it was rolled.
//!
//! A rolled creature has a [`Provenance`] without a file. Its `digest` says what it was rolled
//! from, and its `identity` is its seal: the sum of a hash of each entity that it consists of, and
//! of a hash of where each loose one stands. Any later difference breaks the seal, whoever made it
//! and by whatever means. It is a sum so that the order of the parts does not matter, and so that a
//! step of its own can be entered without hashing the rest again.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use shardwright_content::{Content, Field, Place, Resolved, Template, Text, Value, limits};

use crate::hash::Hash;
use crate::{Blueprint, Entity, Provenance, Serial, StandardStep, World, keys};

/// The state that the world gives a creature by itself.
const OWN_STATE: [&str; 5] = [
    keys::SPAWN_NAME,
    keys::SPAWN_ENTRY,
    keys::SPAWN_STAND_IN,
    keys::HOME,
    keys::BRAIN_BEGUN,
];

impl Entity {
    /// Whether a source or a step declares it. A spawn, and what was added by hand, is not
    /// declared.
    pub fn is_declared(&self) -> bool {
        self.provenance.is_some() && self.step.is_some() && !self.is_from(StandardStep::Spawn)
    }
}

/// One entity's share of a seal. The graphic of its parent tells a thing in the pack from one in a
/// bag.
fn share(entity: &Entity, parent_graphic: u16) -> u64 {
    let looks = [
        entity.kind as i32,
        entity.graphic.into(),
        entity.hue.into(),
        entity.held.into(),
        parent_graphic.into(),
    ];
    let mut hash = Hash::default().numbers(looks);
    for text in [
        entity.name.as_deref(),
        entity.template.as_deref(),
        entity.step.as_deref(),
        entity.props.as_json(),
    ] {
        hash = hash.text(text.unwrap_or(""));
    }
    if entity.held {
        hash.0
    } else {
        hash.0.wrapping_add(share_of_place(entity.place))
    }
}

fn share_of_place(place: Place) -> u64 {
    Hash::default().place(place).0
}

fn seal_of(blueprint: &Blueprint, parent_graphic: u16) -> u64 {
    let graphic = blueprint.entity.graphic;
    let parts = blueprint.parts.iter().map(|part| seal_of(part, graphic));
    parts.fold(share(&blueprint.entity, parent_graphic), u64::wrapping_add)
}

fn provenance(identity: u64, digest: u64) -> Option<Provenance> {
    Some(Provenance {
        identity,
        digest,
        ..Provenance::default()
    })
}

/// Records a blueprint, which is at its final place, as untouched and as rolled from `digest`.
pub(crate) fn seal(blueprint: &mut Blueprint, digest: u64) {
    blueprint.entity.provenance = provenance(seal_of(blueprint, 0), digest);
}

/// The seal that a creature without a parent would get now; none if it shows signs of a touch,
/// which are state that the world did not give it and parts from elsewhere.
fn present_seal(world: &World, creature: &Entity) -> Option<u64> {
    let mut seal = 0u64;
    let mut pending = vec![(creature, 0)];
    while let Some((entity, parent_graphic)) = pending.pop() {
        let state: BTreeMap<Text, IgnoredAny> = entity.state.parse()?;
        let has_foreign_state = state.keys().any(|key| !OWN_STATE.contains(&key.as_str()));
        if has_foreign_state || entity.step != creature.step {
            return None;
        }
        seal = seal.wrapping_add(share(entity, parent_graphic));
        let parts = world.children(entity.serial);
        pending.extend(parts.map(|part| (part, entity.graphic)));
    }
    Some(seal)
}

/// Whether a creature is as it was rolled or, if it has no seal, shows no signs of a touch.
pub(crate) fn is_untouched(world: &World, creature: &Entity) -> bool {
    if creature.parent.is_some() {
        return false;
    }
    match (present_seal(world, creature), creature.provenance) {
        (Some(seal), Some(sealed)) => sealed.identity == seal,
        (Some(_), None) => true,
        (None, _) => false,
    }
}

/// Whether a creature that has neither a seal nor a spawner could be just what its template made.
///
/// Somebody put it there by hand. What it carries may be a gift, and whatever differs may be meant.
pub(crate) fn is_plain(
    world: &World,
    creature: &Entity,
    template: &Template,
    content: &Content,
) -> bool {
    let resolved = content.resolve(template);

    let has_its_name = match resolved.get(&Field::Name) {
        Some(Value::Text(name)) => creature.name.as_ref() == Some(name),
        other => other.is_some() || creature.name.is_none(),
    };
    let props: BTreeMap<Text, serde_json::Value> = creature.props.parse().unwrap_or_default();
    let has_its_numbers = props.iter().all(|(key, value)| {
        value.as_i64().is_none_or(|number| {
            Field::named(key).is_some_and(|field| can_roll(&resolved, &field, number))
        })
    });
    world.children(creature.serial).next().is_none()
        && has_its_name
        && has_its_numbers
        && can_roll(&resolved, &Field::Body, creature.graphic.into())
        && can_roll(&resolved, &Field::Hue, creature.hue.into())
}

/// Whether a template can give a field this number. One that it does not set is 0.
fn can_roll(template: &Resolved, field: &Field, number: i64) -> bool {
    match template.get(field) {
        Some(value) => value
            .bounds()
            .is_none_or(|(low, high)| (low..=high).contains(&number)),
        None => number == 0,
    }
}

/// Seals a creature that has no seal as it is now.
pub(crate) fn adopt(world: &mut World, serial: Serial, digest: u64) {
    let creature = world.get(serial);
    if let Some(seal) = creature.and_then(|creature| present_seal(world, creature)) {
        world.update(serial, |creature| {
            creature.provenance = provenance(seal, digest)
        });
    }
}

/// Moves a creature, or one of a pack or camp, and corrects its seal so that the move is not a
/// touch.
pub(crate) fn move_untouched(world: &mut World, serial: Serial, to: Place) {
    let Some(mover) = world.get(serial) else {
        return;
    };
    let difference = share_of_place(to).wrapping_sub(share_of_place(mover.place));
    let ancestors = std::iter::successors(Some(mover), |entity| world.get(entity.parent?));
    let sealed = ancestors
        .take(limits::NESTING)
        .last()
        .filter(|root| root.provenance.is_some() && !root.is_declared())
        .map(|root| root.serial);
    world.update(serial, |mover| mover.place = to);
    if let Some(sealed) = sealed {
        world.update(sealed, |root| {
            if let Some(provenance) = &mut root.provenance {
                provenance.identity = provenance.identity.wrapping_add(difference);
            }
        });
    }
}
