//! What Origin's alignment, notoriety, immunities and resources are in the model's own fields.
//!
//! None means quite the same as its counterpart, so each element is kept as it is written too.

use shardwright_content::{Field, Kind, Notoriety, Operator, Roll, Text, Value};

use super::draft::Draft;

/// The engine's monsters have a notoriety of -125, and its lowest rank of karma starts at -10,000.
const KARMA_FOR_A_POINT: i64 = 80;
const HUMAN_BODIES: std::ops::RangeInclusive<i64> = 0x190..=0x191;
const BLOWS: [&str; 3] = ["piercing", "slashing", "bashing"];

/// The kinds of damage that are an element of the model.
const ELEMENTS: [(&str, &str); 4] = [
    ("fire", "fire"),
    ("ice", "cold"),
    ("poison", "poison"),
    ("lightning", "energy"),
];

/// The resources that are cut from a corpse.
const YIELDS: [(&str, &str); 8] = [
    ("MEAT", "meat"),
    ("CARNIVOREMEAT", "meat"),
    ("LEATHER", "hides"),
    ("FUR", "fur"),
    ("FEATHERS", "feathers"),
    ("CLOTH", "wool"),
    ("SERPENT_SCALES", "scales"),
    ("DRAGON_BLOOD", "blood"),
];

/// What a template's earlier elements have said, where a field depends on several.
#[derive(Default)]
pub(super) struct Traits {
    /// Whether all its bodies are human; none before it has any.
    is_human: Option<bool>,
    is_neutral: bool,
    is_always_infamous: bool,
    has_own_karma: bool,
    /// Whether it is immune to each of [`BLOWS`].
    shrugs_off: [bool; 3],
}

impl Draft<'_> {
    pub fn take_looks(&mut self, looks: &Roll) {
        let (least, most) = looks.bounds();
        let is_human = HUMAN_BODIES.contains(&least) && HUMAN_BODIES.contains(&most);
        self.traits.is_human = Some(is_human);
        self.judge_if_neutral();
    }

    pub fn take_karma(&mut self, karma: Roll) {
        self.traits.has_own_karma = true;
        self.set(Field::Karma, karma.into());
    }

    pub fn take_alignment(&mut self, alignment: &str) {
        self.traits.is_neutral = alignment == "neutral";
        match alignment {
            "good" => self.set(Field::Notoriety, Notoriety::Innocent.into()),
            "neutral" => self.judge_if_neutral(),
            _ => self.set(Field::Notoriety, Notoriety::Murderer.into()),
        }
    }

    pub fn take_reputation(&mut self, reputation: Roll) {
        self.traits.is_always_infamous = reputation.bounds().1 < 0;
        self.judge_if_neutral();
        if !self.traits.has_own_karma {
            let karma = reputation.combine(Operator::Multiply, Roll::Fixed(KARMA_FOR_A_POINT));
            self.set(Field::Karma, karma.into());
        }
    }

    /// Bakers, brigands and bears are all neutral, and the law protects only the first.
    fn judge_if_neutral(&mut self) {
        if self.traits.is_neutral
            && let Some(is_human) = self.traits.is_human
        {
            let notoriety = if is_human && !self.traits.is_always_infamous {
                Notoriety::Innocent
            } else {
                Notoriety::Attackable
            };
            self.set(Field::Notoriety, notoriety.into());
        }
    }

    pub fn take_immunity(&mut self, damage: &str) {
        let mut element = counterpart(&ELEMENTS, damage);
        if let Some(blow) = BLOWS
            .iter()
            .position(|blow| blow.eq_ignore_ascii_case(damage))
        {
            self.traits.shrugs_off[blow] = true;
            element = (self.traits.shrugs_off == [true; 3]).then(|| Text::new_static("physical"));
        }
        if let Some(element) = element {
            self.set(Field::Resistance(element), Value::number(100));
        }
    }

    pub fn take_product(&mut self, resource: &str, amount: i32) {
        if let Some(name) = counterpart(&YIELDS, resource)
            && amount > 0
            && self.kind != Kind::Item
        {
            self.set(Field::Yield(name), Value::number(amount));
        }
    }
}

fn counterpart(table: &[(&str, &'static str)], word: &str) -> Option<Text> {
    let mut rows = table.iter();
    let (_, name) = rows.find(|(known, _)| known.eq_ignore_ascii_case(word))?;
    Some(Text::new_static(name))
}
