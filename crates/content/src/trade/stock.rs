//! One list of a vendor, arranged by item.

use std::ptr;

use rustc_hash::FxHashMap;

use super::Offer;
use super::goods::{Goods, Likeness};
use crate::{Content, Format, Operator, Part, Roll, Slot, Span, Target, Template, Thing, Ware};

/// A shop list, or a single ware that a vendor names itself.
#[derive(Default)]
pub(super) struct Stock<'a> {
    /// The positions of the counters that have it.
    pub counters: Vec<usize>,
    sold: FxHashMap<Thing<'a>, Vec<Line>>,
    /// The line that counts for each likeness.
    bought: FxHashMap<Likeness<'a>, Line>,
}

#[derive(Clone)]
pub(super) struct Line {
    pub price: Option<Roll>,
    span: Span,
    /// Whether it is one of ServUO's "economy" wares.
    is_economy: bool,
}

impl<'a> Stock<'a> {
    /// What is the same for all parts that give the same stock.
    pub fn identity(content: &Content, part: &Part) -> (usize, &'static str) {
        let table = match &part.target {
            Target::Reference(reference) => content.table(reference),
            _ => None,
        };
        let address = table.map_or(ptr::from_ref(part).addr(), |table| {
            ptr::from_ref(table).addr()
        });
        (address, part.slot.name())
    }

    pub fn add_sold(&mut self, thing: Thing<'a>, line: Line) {
        self.sold.entry(thing).or_default().push(line);
    }

    pub fn add_bought(&mut self, goods: &Goods<'a>, line: Line, format: Option<Format>) {
        for likeness in goods.likenesses() {
            let entry = self.bought.entry(likeness.clone());
            // A script's list is a dictionary, in which a later line replaces an earlier one.
            if format == Some(Format::CSharp) {
                entry.insert_entry(line.clone());
            } else {
                entry.or_insert(line.clone());
            }
        }
    }

    pub fn selling(&self, thing: Thing<'a>) -> &[Line] {
        self.sold.get(&thing).map_or(&[], Vec::as_slice)
    }

    pub fn buying_any(&self, likeness: &Likeness<'a>) -> Option<&Line> {
        self.bought.get(likeness)
    }

    /// The first line that the server takes for some goods.
    pub fn buying(&self, goods: &Goods<'a>) -> Option<&Line> {
        let lines = goods.likenesses().filter_map(|like| self.buying_any(like));
        lines.min_by_key(|line| line.span)
    }
}

impl Line {
    pub fn of(ware: Ware, goods: &Goods, span: Span) -> Line {
        Line {
            price: ware.own_price().or_else(|| goods.usual_price(ware.trade())),
            span,
            is_economy: ware.property("economy").is_some_and(|flag| flag == "true"),
        }
    }

    pub fn least_price(&self) -> Option<i64> {
        self.price.as_ref().map(|price| price.bounds().0)
    }

    /// ServUO buys an economy ware back at three quarters of its price, whatever its list says.
    pub fn bought_back(&self) -> Option<Line> {
        let three_quarters = |price: &Roll| {
            let tripled = price.clone().combine(Operator::Multiply, Roll::Fixed(3));
            super::goods::at_least_one(tripled.combine(Operator::Divide, Roll::Fixed(4)))
        };
        self.is_economy.then(|| Line {
            price: self.price.as_ref().map(three_quarters),
            ..self.clone()
        })
    }

    pub fn offer<'a>(&self, vendor: &'a Template, trade: Slot) -> Offer<'a> {
        Offer {
            vendor,
            trade,
            price: self.price.clone(),
            span: self.span,
        }
    }
}
