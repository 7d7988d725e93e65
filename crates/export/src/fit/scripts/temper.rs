//! How a creature behaves, in the nearest terms that the C# servers have.

use shardwright_content::{Field, Format, Notoriety, Resolved, same_key};
use shardwright_formats::print::csharp::{Expression, Override};

use super::Scribe;
use super::items::overriding;
use super::values::Sheet;
use crate::flatten::first_number;

#[derive(Clone, PartialEq)]
pub(super) struct Temper {
    /// A member of `AIType`, without its `AI_`.
    pub ai: &'static str,
    /// A member of `FightMode`.
    pub fight_mode: &'static str,
    /// The vendor class that gives its service.
    pub service: Option<&'static str>,
}

const FIGHT_MODES: [&str; 6] = [
    "None",
    "Aggressor",
    "Strongest",
    "Weakest",
    "Closest",
    "Evil",
];

impl Temper {
    const PEACEFUL: Temper = Temper::new("Melee", "Aggressor");
    const HOSTILE: Temper = Temper::new("Melee", "Closest");

    const fn new(ai: &'static str, fight_mode: &'static str) -> Temper {
        Temper {
            ai,
            fight_mode,
            service: None,
        }
    }

    fn serving(class: &'static str) -> Temper {
        Temper {
            service: Some(class),
            ..Temper::PEACEFUL
        }
    }

    fn named(word: &str) -> Option<Temper> {
        Some(match word.to_ascii_lowercase().as_str() {
            "none" | "fighter" | "melee" | "vendor" | "samurai" | "ninja" | "paladin" => {
                Temper::PEACEFUL
            }
            "evil" | "chaotic" => Temper::HOSTILE,
            "evil_caster" => Temper::new("Mage", "Closest"),
            "caster" | "mage" | "necro" | "necromage" | "mystic" | "spellweaving" => {
                Temper::new("Mage", "Aggressor")
            }
            "archer" => Temper::new("Archer", "Aggressor"),
            "healer" => Temper::new("Healer", "Aggressor"),
            "animal" | "timid" => Temper::new("Animal", "Aggressor"),
            "guard" => Temper::new("Melee", "Evil"),
            "dummy" => Temper::new("Melee", "None"),
            "banker" => Temper::serving("Banker"),
            "stablemaster" => Temper::serving("AnimalTrainer"),
            _ => return None,
        })
    }
}

impl<'c> Scribe<'c> {
    pub(super) fn temper(&self, variant: &Resolved<'c>, sheet: &mut Sheet<'c>) -> Temper {
        let named = sheet.take(&Field::Ai, |word| Temper::named(word.as_text()?));
        let mut temper = named.unwrap_or(Temper::PEACEFUL);
        // Origin's creatures have no kind of behaviour, but a side, and cast spells if they can.
        if let Some(side) = self.content.raw_field(variant, Format::Origin, "alignment") {
            sheet.values.remove(side.field);
            if matches!(side.value.as_text(), Some(side) if side == "evil" || side == "chaotic") {
                temper = Temper::HOSTILE;
            }
            let magery = first_number(variant, &Field::Skill("magery".into()));
            if magery.is_some_and(|tenths| tenths > 0) {
                temper.ai = "Mage";
            }
        }
        let fight_mode = sheet.take(&Field::FightMode, |word| {
            let word = word.as_text()?;
            FIGHT_MODES.into_iter().find(|mode| same_key(mode, word))
        });
        temper.fight_mode = fight_mode.unwrap_or(temper.fight_mode);
        temper
    }
}

/// The property that gives a creature's name its colour.
pub(super) fn standing(temper: &Temper, sheet: &mut Sheet) -> Option<Override> {
    let property = sheet.take(&Field::Notoriety, |word| match Notoriety::of(word)? {
        Notoriety::Innocent => Some("bool InitialInnocent"),
        Notoriety::Attackable => Some("bool AlwaysAttackable"),
        Notoriety::Murderer => Some("bool AlwaysMurderer"),
        Notoriety::Invulnerable => Some("bool IsInvulnerable"),
        Notoriety::Ally | Notoriety::Criminal | Notoriety::Enemy => None,
    });
    // Nobody should become a criminal by striking first at a robber.
    let is_hostile = temper.fight_mode == Temper::HOSTILE.fight_mode;
    let property = property.or(is_hostile.then_some("bool AlwaysAttackable"))?;
    Some(overriding(property, Expression::flag(true)))
}
