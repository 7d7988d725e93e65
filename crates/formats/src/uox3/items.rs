//! The blocks of the `items` folder.

use shardwright_content::{Action, Field, Kind, Records, Value, snake_case};

use super::dfn::{Block, Tag};
use super::lists::{self, ValueLists};
use super::template::{Draft, named, one_of};

/// Reads a block, unless it is a menu or another list that no world uses.
pub(super) fn read(block: &Block, records: &mut Records) -> bool {
    if let Some(name) = block.named("LOOTLIST") {
        lists::read_table(Kind::Loot, name, block, records);
    } else if let Some(name) = block.named("ITEMLIST") {
        lists::read_table(Kind::ItemList, name, block, records);
    } else if let Some(name) = block.named("SHOPLIST") {
        lists::read_shop(name, block, records);
    } else if let Some(name) = block.named("RANDOMNAME") {
        ValueLists::ItemNames.read(name, block, records, |line, _| Some(Value::text(line.text)));
    } else if block
        .named("ITEMMENU")
        .or(block.named("FOODLIST"))
        .is_some()
        || block.header.eq_ignore_ascii_case("ITEMTYPES")
    {
        return false;
    } else {
        read_item(block, records);
    }
    true
}

fn read_item(block: &Block, records: &mut Records) {
    let (mut has_graphic, mut name) = (false, None);
    let mut item = Draft::read(Kind::Item, block, records, |draft, tag| {
        match &*tag.name {
            "id" => has_graphic = true,
            "name" => name = Some(snake_case(tag.value)),
            _ => {}
        }
        item_tag(draft, tag)
    });
    // Thousands of headers are bare graphics, which tell a reader nothing.
    let is_hex = block.header.starts_with("0x") || block.header.starts_with("0X");
    if let Some(name) = name.filter(|name| is_hex && has_graphic && !name.is_empty()) {
        item.id = [&item.id, "_", &name].into_iter().collect();
    }
    records.templates.push(item);
}

fn item_tag(draft: &mut Draft, tag: &Tag) -> bool {
    let stones = |hundredths: i32| Value::Decimal(f64::from(hundredths) / 100.0);
    let is_set = |number: i64| Value::Flag(number != 0);
    match &*tag.name {
        "id" => {
            let graphics = draft.looks(tag);
            if !graphics.is_empty() {
                draft.set(tag, Field::Graphic, one_of(&graphics));
            }
        }
        "name" if tag.value == "#" => draft.set(tag, Field::Name, Value::Client),
        "name" => {
            let name = tag.text(draft.records);
            draft.set(tag, Field::Name, Value::Text(name));
        }
        "namelist" => draft.set(tag, Field::Name, ValueLists::ItemNames.draw(tag.value)),
        "color" => draft.set_with::<u16>(tag, Field::Hue, Value::number),
        "colorlist" => draft.set(tag, Field::Hue, ValueLists::Colors.draw(tag.value)),
        "weight" => draft.set_with(tag, Field::Weight, stones),
        "weightmax" => draft.set_with(tag, Field::MaxWeight, stones),
        "maxitems" => draft.set_with::<u32>(tag, Field::MaxItems, Value::number),
        "amount" => draft.set_range(tag, Field::Amount),
        "maxhp" => draft.set_range(tag, Field::MaxHits),
        "spd" | "speed" => draft.set_range(tag, Field::Speed),
        "dir" => draft.set_with::<i64>(tag, Field::Light, Value::number),
        "pileable" => draft.set_with(tag, Field::Stackable, is_set),
        "dyeable" | "dye" => draft.set_with(tag, Field::Dyeable, is_set),
        "decay" => draft.set_with(tag, Field::Decays, |number: i64| Value::Flag(number == 1)),
        "newbie" => draft.set(tag, Field::LootType, Value::text("newbied")),
        "itemlist" => draft.push(tag, Action::Become(named(Kind::ItemList, tag.value))),
        "movable" => set_coded(draft, tag, Field::Movable, |code| match code {
            0 => (Value::Client, true),
            _ => (Value::Flag(code == 1), matches!(code, 1 | 2)),
        }),
        "visible" => set_coded(draft, tag, Field::Visibility, |code| {
            (
                Value::text(if code == 0 { "regular" } else { "game_master" }),
                matches!(code, 0 | 3),
            )
        }),
        "layer" => set_coded(draft, tag, Field::Layer, |code| {
            Field::layer_name(code).map_or((Value::Unset, code == 0), |layer| {
                (Value::text(layer), true)
            })
        }),
        _ => return false,
    }
    true
}

/// Sets a field from a code. `meaning` also says whether the value tells all; if not, the line is kept beside it.
fn set_coded(
    draft: &mut Draft,
    tag: &Tag,
    field: Field,
    meaning: impl FnOnce(i64) -> (Value, bool),
) {
    if let Some((value, is_exact)) = tag.number(draft.records).map(meaning) {
        draft.set(tag, field, value);
        if !is_exact {
            draft.keep_raw(tag);
        }
    }
}
