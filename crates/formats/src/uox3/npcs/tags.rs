//! What each tag of an NPC's block does.

use shardwright_content::{
    Action, Field, Instance, Kind, Layer, Notoriety, Part, Slot, Statement, Target, Value, codes,
};

use crate::diagnostics::Parsed;
use crate::uox3::line::Tag;
use crate::uox3::lists::{self, ValueLists};
use crate::uox3::tags;
use crate::uox3::template::{Draft, choose_evenly, named};

/// Reads a tag. Linking adds what a body brings with it, and the texts of the dictionary.
pub(super) fn read_tag(draft: &mut Draft, tag: &Tag) -> Parsed<()> {
    match &*tag.name {
        "id" => set_body(draft, tag),
        // This name depends on the body, which may be inherited.
        "name" if tag.value == "#" => draft.set(tag, Field::Name, Value::Client),
        "name" => draft.set_text(tag, Field::Name),
        "title" => draft.set_text(tag, Field::Title),
        "namelist" => draft.set(tag, Field::Name, ValueLists::NpcNames.draw(tag.value)),
        "npclist" => draft.push(tag, Action::Become(named(Kind::MobileList, tag.value))),
        "skin" => draft.set_with::<u16>(tag, Field::Hue, Value::number)?,
        "skinlist" => draft.set(tag, Field::Hue, ValueLists::Colors.draw(tag.value)),
        "hpmax" => draft.set_range(tag, Field::MaxHits)?,
        "mana" => draft.set_range(tag, Field::Mana)?,
        "manamax" => draft.set_range(tag, Field::MaxMana)?,
        "stamina" => draft.set_range(tag, Field::Stamina)?,
        "staminamax" => draft.set_range(tag, Field::MaxStamina)?,
        "fame" => draft.set_range(tag, Field::Fame)?,
        "karma" => draft.set_range(tag, Field::Karma)?,
        "totame" => draft.set_range(tag, Field::TameSkill)?,
        "controlslots" => draft.set_range(tag, Field::ControlSlots)?,
        "npcai" => draft.set_with(tag, Field::Ai, behaviour)?,
        "flag" => set_notoriety(draft, tag)?,
        "shopkeeper" => draft.set(tag, Field::Vendor, Value::Flag(true)),
        "skill" => set_numbered_skill(draft, tag)?,
        name => match tags::skill(name) {
            Some(skill) => set_named_skill(draft, tag, skill)?,
            None => belongings_tag(draft, tag)?,
        },
    }
    Ok(())
}

fn belongings_tag(draft: &mut Draft, tag: &Tag) -> Parsed<()> {
    match &*tag.name {
        "equipitem" => draft.add(tag, Part::new(Slot::Worn, named(Kind::Item, tag.value))),
        "color" => {
            let hue: u16 = tag.number(draft.records)?;
            draft.push(tag, Action::TintLastWorn(Value::number(hue)));
        }
        "colorlist" | "haircolor" => {
            let hue = ValueLists::Colors.draw(tag.value);
            draft.push(tag, Action::TintLastWorn(hue));
        }
        "colormatchhair" => draft.push(tag, Action::TintLastWorn(Value::MatchHair)),
        "backpack" => draft.add(tag, backpack()),
        "gold" => {
            // Gold lines add up, so each is a pile of its own.
            let mut pile = Part::new(Slot::Pack, Target::Graphic(Instance::GOLD));
            pile.amount = Some(tag.range(draft.records)?);
            draft.add(tag, pile);
        }
        "shoplist" => draft.add(tag, Part::new(Slot::Sells, named(Kind::Shop, tag.value))),
        _ => match lists::trade(tag) {
            Some(slot) => draft.add(tag, Part::new(slot, named(Kind::Item, tag.value))),
            None => draft.shared_tag(tag)?,
        },
    }
    Ok(())
}

/// What a `backpack` line adds.
pub(super) fn backpack() -> Part {
    Part {
        fields: vec![(Field::Layer, Layer::Backpack.into())],
        ..Part::new(Slot::Worn, Target::Graphic(Instance::BACKPACK))
    }
}

/// Several bodies are a choice between statements, so that each can get sounds of its own.
fn set_body(draft: &mut Draft, tag: &Tag) {
    let set = |body: u16| Action::Set(Field::Body, Value::number(body));
    let span = tag.value_span();
    match draft.looks(tag).as_slice() {
        [] => {}
        &[only] => draft.push(tag, set(only)),
        bodies => {
            let actions = bodies.iter().copied().map(set);
            let arms = actions.map(|action| vec![Statement { action, span }]);
            draft.push(tag, choose_evenly(arms));
        }
    }
}

fn behaviour(code: i64) -> Value {
    Value::text(match code {
        0 => "none",
        1 => "healer",
        2 => "evil",
        4 => "guard",
        5 => "fighter",
        6 => "animal",
        7 => "dummy",
        8 => "banker",
        9 => "stablemaster",
        10 => "caster",
        11 => "evil_caster",
        12 => "timid",
        17 => "player_vendor",
        32 => "pet_guard",
        88 => "chaotic",
        666 => "evil_healer",
        _ => return Value::number(code),
    })
}

fn set_notoriety(draft: &mut Draft, tag: &Tag) -> Parsed<()> {
    let flag = tag.one_of(&["innocent", "neutral", "evil"]);
    let notoriety = match flag.inspect_err(|_| draft.keep_raw(tag))? {
        "neutral" => Notoriety::Attackable,
        "evil" => Notoriety::Murderer,
        _ => Notoriety::Innocent,
    };
    draft.set(tag, Field::Notoriety, notoriety.into());
    Ok(())
}

fn set_named_skill(draft: &mut Draft, tag: &Tag, skill: Field) -> Parsed<()> {
    let tenths = tag.line.range_either_way(tag.value, draft.records)?;
    draft.set(tag, skill, tenths.into());
    Ok(())
}

fn set_numbered_skill(draft: &mut Draft, tag: &Tag) -> Parsed<()> {
    let [number, tenths] = tag.numbers(draft.records)?;
    let Some(skill) = tags::numbered_skill(number.into()) else {
        let message = format!("no skill has the number {number}");
        return Err(tag.diagnostic(codes::BAD_VALUE, message));
    };
    draft.set(tag, skill, Value::number(tenths));
    Ok(())
}
