//! `CREATURE` blocks: the movement and the sounds that come with each body.

use rustc_hash::FxHashMap;
use shardwright_content::{Field, Records, Text, Value};

use super::dfn::Block;
use super::namespace::Namespace;
use crate::diagnostics::Recover;

/// Each tag that is a sound, with the model's name for it.
const SOUNDS: [(&str, &str); 5] = [
    ("sound_startattack", "start_attack"),
    ("sound_idle", "idle"),
    ("sound_attack", "attack"),
    ("sound_defend", "hurt"),
    ("sound_die", "death"),
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Creature {
    body: u16,
    movement: Option<&'static str>,
    /// In the order of [`SOUNDS`].
    sounds: [Option<u16>; 5],
}

/// Reads a block of the `creatures` folder, if it describes a body.
pub(super) fn read_block(block: &Block, records: &mut Records) -> Option<Creature> {
    let body = block.header.name_after("CREATURE")?;
    let mut creature = Creature {
        body: block.header.number(body, records).or_report(records)?,
        ..Creature::default()
    };
    for tag in block.tags().filter(|tag| !tag.value.is_empty()) {
        if let Some(index) = SOUNDS.iter().position(|&(name, _)| name == tag.name) {
            creature.sounds[index] = tag.number(records).or_report(records);
        } else if tag.name == "movement" {
            creature.movement = tag.one_of(&["land", "water", "both"]).or_report(records);
        }
    }
    Some(creature)
}

/// The creatures of all sources, by their bodies.
pub(super) struct Creatures(FxHashMap<u16, Creature>);

impl Creatures {
    pub fn new(namespace: &Namespace<Option<Creature>>) -> Creatures {
        let creatures = namespace.blocks().filter_map(|(_, creature)| *creature);
        Creatures(
            creatures
                .map(|creature| (creature.body, creature))
                .collect(),
        )
    }

    /// The fields that come with a body. What it lacks is unset, so that nothing of the body of a
    /// base shows through.
    pub fn fields_of(&self, body: u16) -> Vec<(Field, Value)> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let creature = self.0.get(&body).copied().unwrap_or_default();
        let mut fields = Vec::with_capacity(1 + SOUNDS.len());
        let movement = creature.movement.map_or(Value::Unset, Value::text);
        fields.push((Field::Movement, movement));
        for ((_, name), sound) in SOUNDS.into_iter().zip(creature.sounds) {
            let sound = sound.map_or(Value::Unset, Value::number);
            fields.push((Field::Sound(Text::new_static(name)), sound));
        }
        fields
    }
}
