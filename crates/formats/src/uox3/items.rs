//! The blocks of the `items` folder.

use shardwright_content::{Action, Field, Kind, Layer, Records, Roll, Value, Weighted, snake_case};

use super::dfn::Block;
use super::line::Tag;
use super::lists::{self, ValueLists};
use super::template::{Draft, named};
use crate::diagnostics::Parsed;

/// Reads a block, unless it is a menu or another list that no world uses.
pub(super) fn read_block(block: &Block, records: &mut Records) -> Option<()> {
    let header = &block.header;
    if let Some(name) = header.name_after("LOOTLIST") {
        lists::read_table(Kind::Loot, name, block, records);
    } else if let Some(name) = header.name_after("ITEMLIST") {
        lists::read_table(Kind::ItemList, name, block, records);
    } else if let Some(name) = header.name_after("SHOPLIST") {
        lists::read_shop(name, block, records);
    } else if let Some(name) = header.name_after("RANDOMNAME") {
        ValueLists::ItemNames.read(name, block, records);
    } else if header.name_after("ITEMMENU").is_some()
        || header.name_after("FOODLIST").is_some()
        || header.text.eq_ignore_ascii_case("ITEMTYPES")
    {
        return None;
    } else {
        read_item(block, records);
    }
    Some(())
}

fn read_item(block: &Block, records: &mut Records) {
    let mut has_graphic = false;
    let mut name = None;
    let mut item = Draft::read(Kind::Item, block, records, |draft, tag| {
        match &*tag.name {
            "id" => has_graphic = true,
            "name" => name = Some(snake_case(tag.value)),
            _ => {}
        }
        item_tag(draft, tag)
    });
    // A header that is a bare graphic tells a reader nothing, so the id gets the name too.
    let is_bare_graphic = has_graphic && matches!(item.key.get(..2), Some("0x" | "0X"));
    if let Some(name) = name.filter(|name| is_bare_graphic && !name.is_empty()) {
        item.id = [&item.id, "_", &name].into_iter().collect();
    }
    records.templates.push(item);
}

fn item_tag(draft: &mut Draft, tag: &Tag) -> Parsed<()> {
    match &*tag.name {
        "id" => {
            let graphics = draft.looks(tag);
            if !graphics.is_empty() {
                draft.set(tag, Field::Graphic, one_of(&graphics));
            }
        }
        "name" if tag.value == "#" => draft.set(tag, Field::Name, Value::Client),
        "name" => draft.set_text(tag, Field::Name),
        "namelist" => draft.set(tag, Field::Name, ValueLists::ItemNames.draw(tag.value)),
        "color" => draft.set_with::<u16>(tag, Field::Hue, Value::number)?,
        "colorlist" => draft.set(tag, Field::Hue, ValueLists::Colors.draw(tag.value)),
        "weight" => draft.set_with(tag, Field::Weight, stones)?,
        "weightmax" => draft.set_with(tag, Field::MaxWeight, stones)?,
        "maxitems" => draft.set_with::<u32>(tag, Field::MaxItems, Value::number)?,
        "amount" => draft.set_range(tag, Field::Amount)?,
        "maxhp" => draft.set_range(tag, Field::MaxHits)?,
        "spd" | "speed" => draft.set_range(tag, Field::Speed)?,
        "dir" => draft.set_with::<i64>(tag, Field::Light, Value::number)?,
        "pileable" => draft.set_with(tag, Field::Stackable, unless_zero)?,
        "dyeable" | "dye" => draft.set_with(tag, Field::Dyeable, unless_zero)?,
        "decay" => draft.set_with(tag, Field::Decays, |code: i64| Value::Flag(code == 1))?,
        "newbie" => draft.set(tag, Field::LootType, Value::text("newbied")),
        "itemlist" => draft.push(tag, Action::Become(named(Kind::ItemList, tag.value))),
        "movable" => set_from_code(draft, tag, Field::Movable, movability)?,
        "visible" => set_from_code(draft, tag, Field::Visibility, visibility)?,
        "layer" => set_from_code(draft, tag, Field::Layer, layer)?,
        _ => draft.shared_tag(tag)?,
    }
    Ok(())
}

/// One of some graphics, evenly.
fn one_of(graphics: &[u16]) -> Value {
    let options = graphics
        .iter()
        .map(|&graphic| Weighted::even(Roll::Fixed(graphic.into())));
    Roll::choice(options.collect()).into()
}

fn stones(hundredths: i32) -> Value {
    Value::Decimal(f64::from(hundredths) / 100.0)
}

fn unless_zero(code: i64) -> Value {
    Value::Flag(code != 0)
}

/// What one of the server's codes is in the model.
enum Meaning {
    Exactly(Value),
    /// The model has nothing as precise, so the line is kept beside the value.
    Roughly(Value),
}

fn set_from_code(
    draft: &mut Draft,
    tag: &Tag,
    field: Field,
    meaning_of: fn(i64) -> Meaning,
) -> Parsed<()> {
    match meaning_of(tag.number(draft.records)?) {
        Meaning::Exactly(value) => draft.set(tag, field, value),
        Meaning::Roughly(value) => {
            draft.set(tag, field, value);
            draft.keep_raw(tag);
        }
    }
    Ok(())
}

fn movability(code: i64) -> Meaning {
    match code {
        0 => Meaning::Exactly(Value::Client),
        1 => Meaning::Exactly(Value::Flag(true)),
        2 => Meaning::Exactly(Value::Flag(false)),
        _ => Meaning::Roughly(Value::Flag(false)),
    }
}

fn visibility(code: i64) -> Meaning {
    match code {
        0 => Meaning::Exactly(Value::text("regular")),
        3 => Meaning::Exactly(Value::text("game_master")),
        _ => Meaning::Roughly(Value::text("game_master")),
    }
}

fn layer(code: i64) -> Meaning {
    match Layer::numbered(code) {
        Some(layer) => Meaning::Exactly(layer.into()),
        None if code == 0 => Meaning::Exactly(Value::Unset),
        None => Meaning::Roughly(Value::Unset),
    }
}
