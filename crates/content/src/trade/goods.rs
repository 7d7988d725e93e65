//! What a server's vendors make of an item: what they take it for, and what it is worth to them.

use crate::{
    Content, Entry, Field, Format, Operator, Resolved, Roll, Slot, Target, Template, Text, Thing,
    Value, Ware, parse_integer,
};

const UOX3_POTION: i64 = 19;
/// UOX3 tells deeds apart by their `morex`, since they all look the same.
const UOX3_DEED: i64 = 0x14F0;

/// What an item must share with a line of a list to be bought by it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Likeness<'a> {
    Same(Thing<'a>),
    /// UOX3's `sectionid`, or else the header, in lower case.
    Section(String, Variety),
    Graphic(i64, Variety),
}

/// UOX3's `type`, and a deed's `morex`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variety {
    item_type: i64,
    deed: Option<i64>,
}

#[derive(Clone)]
pub(super) struct Goods<'a> {
    /// A vendor takes it if a line has this.
    pub identity: Likeness<'a>,
    /// A line that has only this, and comes first, still decides the price.
    pub lookalike: Option<Likeness<'a>>,
    /// Whether no vendor takes it, whatever the lists say.
    pub is_refused: bool,
    buy_price: Option<Roll>,
    sell_price: Option<Roll>,
    /// For UOX3: the tenths of a price that are paid for a potion's strength, and then for a rank.
    tenths: Option<[i64; 2]>,
}

impl<'a> Goods<'a> {
    pub fn of(content: &'a Content, thing: Thing<'a>) -> Goods<'a> {
        let mut goods = Goods {
            identity: Likeness::Same(thing),
            lookalike: None,
            is_refused: false,
            buy_price: None,
            sell_price: None,
            tenths: None,
        };
        let Thing::Template(item) = thing else {
            return goods;
        };
        let resolved = content.resolve(item);
        goods.buy_price = resolved.get(&Field::BuyPrice).and_then(Value::as_roll);
        goods.sell_price = resolved.get(&Field::SellPrice).and_then(Value::as_roll);
        match content.format_of(item.span) {
            Some(Format::Uox3) if resolved.becomes.is_none() => {
                goods.follow_uox3(content, item, &resolved);
            }
            Some(Format::CSharp) => {
                let loot_type = resolved.get(&Field::LootType).and_then(Value::as_text);
                goods.is_refused = loot_type.is_some_and(|loot_type| loot_type != "regular")
                    || resolved.get(&Field::Movable) == Some(&Value::Flag(false));
            }
            _ => {}
        }
        goods
    }

    fn follow_uox3(&mut self, content: &Content, item: &Template, resolved: &Resolved) {
        let text = |tag: &str| -> Option<&Text> {
            let field = content.raw_field(resolved, Format::Uox3, tag)?;
            field.value.as_text()
        };
        let number = |tag: &str| text(tag).and_then(|text| parse_integer(text)).unwrap_or(0);
        let graphic = resolved.get(&Field::Graphic).and_then(Value::as_integer);
        let variety = Variety {
            item_type: number("type"),
            deed: (graphic == Some(UOX3_DEED)).then(|| number("morex")),
        };
        let section = text("sectionid").unwrap_or(&item.key).to_lowercase();
        self.identity = Likeness::Section(section, variety);
        self.lookalike = graphic.map(|graphic| Likeness::Graphic(graphic, variety));

        // An item without a `value` is given away.
        for price in [&mut self.buy_price, &mut self.sell_price] {
            price.get_or_insert(Roll::Fixed(0));
        }
        let mut strength = 10;
        if variety.item_type == UOX3_POTION {
            let passed = [500, 900, 1000].map(|mark| i64::from(number("morex") > mark));
            strength += passed.iter().sum::<i64>() + 3 * (number("morez").clamp(1, 1 << 32) - 1);
        }
        let rank = Some(number("rank")).filter(|rank| (1..10).contains(rank));
        self.tenths = Some([strength, rank.unwrap_or(10)]);
    }

    pub fn likenesses(&self) -> impl Iterator<Item = &Likeness<'a>> {
        std::iter::once(&self.identity).chain(&self.lookalike)
    }

    /// Its price on a line that has none of its own.
    pub fn usual_price(&self, trade: &Slot) -> Option<Roll> {
        match trade {
            Slot::Buys => self.sell_price.clone(),
            _ => self.buy_price.clone(),
        }
    }

    /// What a vendor pays for it by a line with this price.
    pub fn adjusted(&self, mut price: Roll) -> Roll {
        let Some(factors) = self.tenths else {
            return price;
        };
        for tenths in factors.into_iter().filter(|&tenths| tenths != 10) {
            price = price
                .combine(Operator::Multiply, Roll::Fixed(tenths))
                .combine(Operator::Divide, Roll::Fixed(10));
        }
        at_least_one(price)
    }
}

pub(super) fn at_least_one(price: Roll) -> Roll {
    match price {
        Roll::Fixed(..=0) => Roll::Fixed(1),
        price => price,
    }
}

impl Content {
    /// The price of a ware as it is written: on its line, or else on its item.
    pub fn price_of(&self, ware: Ware) -> Option<Roll> {
        match ware {
            Ware::Single(stock) => ware
                .own_price()
                .or_else(|| self.usual_price(&stock.target, &stock.slot)),
            Ware::Listed { entry, .. } => self.price_on_line(entry, ware.trade()),
        }
    }

    /// As [`Content::price_of`], for a line of a shop list that trades this way.
    pub fn price_on_line(&self, entry: &Entry, trade: &Slot) -> Option<Roll> {
        let own = entry.own_price();
        own.or_else(|| self.usual_price(&entry.target, trade))
    }

    fn usual_price(&self, target: &Target, trade: &Slot) -> Option<Roll> {
        match self.things_named_by(target)[..] {
            [thing] => Goods::of(self, thing).usual_price(trade),
            _ => None,
        }
    }
}
