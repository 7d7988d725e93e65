//! What NPCs take from outside their folder: the dictionary's texts, and each body's movement and sounds.

use rustc_hash::FxHashMap;
use shardwright_content::{Diagnostic, Field, Records, Span, Text, Value, codes};

use super::Loaded;
use super::dfn::{self, Block};
use super::namespace::Namespace;
use crate::file::check_decoded;

/// Each tag of a `CREATURE` block that is a sound, with the model's name for it.
const SOUNDS: [(&str, &str); 5] = [
    ("sound_startattack", "start_attack"),
    ("sound_idle", "idle"),
    ("sound_attack", "attack"),
    ("sound_defend", "hurt"),
    ("sound_die", "death"),
];

pub(super) struct NpcContext<'t> {
    dictionary: FxHashMap<u32, &'t str>,
    creatures: FxHashMap<u16, Creature>,
}

#[derive(Default)]
struct Creature {
    movement: Option<Text>,
    sounds: [Option<u16>; 5],
}

impl<'t> NpcContext<'t> {
    pub fn new(dictionaries: &[&'t Loaded], creatures: &Namespace, records: &mut Records) -> Self {
        let blocks = dictionaries
            .iter()
            .flat_map(|loaded| dfn::blocks(loaded.file.id, &loaded.text, records));
        let entries = blocks.flat_map(|block| block.tags());
        let dictionary = entries
            .filter_map(|entry| Some((entry.written.parse().ok()?, entry.value)))
            .collect();
        let creature = |(body, block): (&str, &Block)| {
            Some((block.number(body, records)?, creature(block, records)))
        };
        NpcContext {
            dictionary,
            creatures: creatures.headed("CREATURE").filter_map(creature).collect(),
        }
    }

    pub fn has_dictionary(&self) -> bool {
        !self.dictionary.is_empty()
    }

    /// A name or title. A number stands for that entry of the dictionary.
    pub fn text(&self, written: Text, span: Span, records: &mut Records) -> Value {
        let number = written
            .parse()
            .ok()
            .filter(|_| written.bytes().all(|byte| byte.is_ascii_digit()));
        Value::Text(
            number
                .and_then(|number| self.entry(number, span, records))
                .unwrap_or(written),
        )
    }

    /// What `name=#` stands for.
    pub fn name_of_body(&self, body: u16, span: Span, records: &mut Records) -> Value {
        Value::Text(
            self.entry(3000 + u32::from(body), span, records)
                .unwrap_or_else(|| "#".into()),
        )
    }

    fn entry(&self, number: u32, span: Span, records: &mut Records) -> Option<Text> {
        let entry = self
            .dictionary
            .get(&number)
            .filter(|entry| !entry.is_empty());
        match entry {
            Some(entry) => check_decoded(entry, span, records),
            None => {
                let message = format!("the dictionary has no entry {number}");
                records.report(Diagnostic::new(codes::UNKNOWN_TEXT, span, message));
            }
        }
        entry.map(|&entry| entry.into())
    }

    /// The fields that come with a body. What it lacks is unset, so that no base's body shows through.
    pub fn fields_of_body(&self, body: u16) -> Vec<(Field, Value)> {
        if self.creatures.is_empty() {
            return Vec::new();
        }
        let unknown = Creature::default();
        let Creature { movement, sounds } = self.creatures.get(&body).unwrap_or(&unknown);
        let sounds = SOUNDS.iter().zip(sounds).map(|((_, name), sound)| {
            (
                Field::Sound(Text::new_static(name)),
                sound.map_or(Value::Unset, Value::number),
            )
        });
        [(
            Field::Movement,
            movement.clone().map_or(Value::Unset, Value::Text),
        )]
        .into_iter()
        .chain(sounds)
        .collect()
    }
}

fn creature(block: &Block, records: &mut Records) -> Creature {
    let mut creature = Creature::default();
    for tag in block.tags().filter(|tag| !tag.value.is_empty()) {
        if let Some(index) = SOUNDS.iter().position(|sound| sound.0 == tag.name) {
            creature.sounds[index] = tag.number(records);
        } else if tag.name == "movement" {
            creature.movement = tag
                .one_of(&["land", "water", "both"], records)
                .map(Text::new_static);
        }
    }
    creature
}
