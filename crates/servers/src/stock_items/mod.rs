//! Which of the C# servers' own classes an item of some graphic is.

mod table;

use shardwright_content::{Graphic, Layer};

use self::table::ITEMS;

/// An item class that can be constructed without arguments, and derived from.
#[derive(Debug)]
pub struct StockItem {
    /// Its name.
    pub class: &'static str,
    /// Which properties it has.
    pub sort: ItemSort,
    /// The most that a stock vendor asks for it, if any sells it.
    pub price: Option<u32>,
    /// Its own graphic, and then the others of the same thing, such as turned or lit.
    graphics: &'static [u16],
}

/// The sorts of item that differ in what a class can set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemSort {
    /// A `BaseWeapon`.
    Weapon,
    /// A `BaseArmor`.
    Armor,
    /// A `BaseClothing`.
    Clothing,
    /// A `Container`.
    Container,
    /// Anything that stacks.
    Stack,
    /// Lights, tools, jewels and the rest.
    Other,
}

/// A price of 0 stands for none.
const fn item(
    class: &'static str,
    sort: ItemSort,
    graphics: &'static [u16],
    price: u32,
) -> StockItem {
    StockItem {
        class,
        sort,
        price: if price == 0 { None } else { Some(price) },
        graphics,
    }
}

impl StockItem {
    /// Every one.
    pub fn all() -> &'static [StockItem] {
        ITEMS
    }

    /// The classes that have a graphic, the plainest first.
    pub fn with_graphic(graphic: Graphic) -> impl Iterator<Item = &'static StockItem> {
        ITEMS
            .iter()
            .filter(move |item| item.graphics.contains(&graphic.0))
    }

    /// The base for a weapon, armour or container whose graphic no class has.
    pub fn plainest(sort: ItemSort, layer: Option<Layer>) -> Option<&'static StockItem> {
        let class = match (sort, layer) {
            (ItemSort::Weapon, _) => "Longsword",
            (ItemSort::Armor, Some(Layer::TwoHanded)) => "WoodenShield",
            (ItemSort::Armor, _) => "LeatherChest",
            (ItemSort::Container, _) => "WoodenBox",
            _ => return None,
        };
        ITEMS.iter().find(|item| item.class == class)
    }

    /// The graphic of a new one.
    pub fn graphic(&self) -> Graphic {
        Graphic(self.graphics[0])
    }
}
