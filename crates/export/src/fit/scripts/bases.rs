//! The stock class that an item's own class derives from.

use shardwright_content::{Field, Layer, Resolved, Template, loose_key};
use shardwright_servers::{ItemSort, StockItem};

use crate::fit::classes::ServerClasses;
use crate::flatten::first_number;

/// Whether a name is that of a stock class, as `gold coin` and `black pearls` are.
pub(super) fn is_named(stock: &StockItem, name: &str) -> bool {
    loose_key(name).starts_with(loose_key(stock.class).as_str())
}

/// The stock class of an item's graphic, unless its values or its bases in C# call for another sort.
pub(super) fn base_for(
    template: &Template,
    item: &Resolved,
    lookalike: Option<&'static StockItem>,
    server: &ServerClasses,
) -> Option<&'static StockItem> {
    let has = |field| first_number(item, &field).is_some_and(|number| number > 0);
    let is_a = |base| server.derives_from(template, base);
    let sort = lookalike.map(|stock| stock.sort);
    let mut layer = item.get(&Field::Layer).and_then(Layer::of);
    if is_a("BaseShield") {
        layer = Some(Layer::TwoHanded);
    }
    let is_in_hand = matches!(layer, Some(Layer::OneHanded | Layer::TwoHanded));
    let holds_parts = item.parts.iter().any(|added| added.part.slot.is_held());
    let wanted = if (is_in_hand && has(Field::MaxDamage)) || is_a("BaseWeapon") {
        ItemSort::Weapon
    } else if holds_parts || has(Field::MaxItems) || is_a("Container") {
        ItemSort::Container
    } else if (sort.is_none() && layer.is_some() && has(Field::Armor)) || is_a("BaseArmor") {
        ItemSort::Armor
    } else {
        return lookalike;
    };
    if sort == Some(wanted) {
        lookalike
    } else {
        StockItem::plainest(wanted, layer)
    }
}
