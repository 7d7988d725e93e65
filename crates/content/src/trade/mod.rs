//! Who sells and buys each item, and for how much.

mod goods;
mod stock;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use self::goods::{Goods, Likeness};
use self::stock::{Line, Stock};
use crate::{
    Action, Content, Field, Format, Kind, Part, Roll, Slot, Span, Target, Template, Thing, Ware,
};

/// What one vendor asks or pays for an item.
#[derive(Debug, Clone, PartialEq)]
pub struct Offer<'a> {
    /// The vendor.
    pub vendor: &'a Template,
    /// [`Slot::Sells`] or [`Slot::Buys`].
    pub trade: Slot,
    /// In gold, if the sources say.
    pub price: Option<Roll>,
    /// The line that decides the price.
    pub span: Span,
}

/// An item that one vendor always sells for less than another, or the same one, pays.
#[derive(Debug, Clone, PartialEq)]
pub struct MoneyPump<'a> {
    /// The item.
    pub item: &'a Template,
    /// Where it is cheapest.
    pub seller: Offer<'a>,
    /// The most that it costs there.
    pub cost: i64,
    /// Where it fetches most.
    pub buyer: Offer<'a>,
    /// The least that it fetches there.
    pub proceeds: i64,
}

/// The vendors of a content, and their lists. A list is indexed once, however many vendors have it.
pub struct Market<'a> {
    content: &'a Content,
    stocks: Vec<Stock<'a>>,
    counters: Vec<Counter<'a>>,
    goods: FxHashMap<Thing<'a>, Goods<'a>>,
    /// The positions of the stocks that sell each thing.
    selling: FxHashMap<Thing<'a>, Vec<usize>>,
    /// The positions of the stocks that buy things of each likeness.
    buying: FxHashMap<Likeness<'a>, Vec<usize>>,
    /// The most that any list pays for things of each look.
    most_for_lookalikes: FxHashMap<Likeness<'a>, i64>,
}

/// The vendors that have the same lists in the same order.
struct Counter<'a> {
    vendors: Vec<&'a Template>,
    stocks: Vec<usize>,
}

impl<'a> Market<'a> {
    /// Indexes every mobile that trades, whether it is spawned or not.
    pub fn new(content: &'a Content) -> Market<'a> {
        let mut market = Market {
            content,
            stocks: Vec::new(),
            counters: Vec::new(),
            goods: FxHashMap::default(),
            selling: FxHashMap::default(),
            buying: FxHashMap::default(),
            most_for_lookalikes: FxHashMap::default(),
        };
        let mut stock_positions = FxHashMap::default();
        let mut counter_positions = FxHashMap::default();
        for vendor in content.templates_of(Kind::Mobile) {
            let mut stocks = Vec::new();
            let mut seen = BTreeSet::new();
            for (part, span) in traded_parts(content, vendor) {
                let position = *stock_positions
                    .entry(Stock::identity(content, part))
                    .or_insert_with(|| market.add_stock(part, span));
                if seen.insert(position) {
                    stocks.push(position);
                }
            }
            let counter = *counter_positions
                .entry(stocks.clone())
                .or_insert_with(|| market.add_counter(stocks));
            market.counters[counter].vendors.push(vendor);
        }
        market
    }

    fn add_stock(&mut self, part: &'a Part, span: Span) -> usize {
        let position = self.stocks.len();
        let mut stock = Stock::default();
        for ware in self.content.wares_of(part) {
            let span = match ware {
                Ware::Single(_) => span,
                Ware::Listed { entry, .. } => entry.span,
            };
            for thing in ware.things(self.content) {
                let goods = self.goods.entry(thing);
                let goods = goods.or_insert_with(|| Goods::of(self.content, thing));
                let line = Line::of(ware, goods, span);
                let stocks = if *ware.trade() == Slot::Buys {
                    stock.add_bought(goods, line, self.content.format_of(span));
                    if let Some(look) = &goods.lookalike
                        && let Some(price) = stock.buying_any(look).and_then(Line::least_price)
                    {
                        let most = self.most_for_lookalikes.entry(look.clone()).or_default();
                        *most = price.max(*most);
                    }
                    self.buying.entry(goods.identity.clone()).or_default()
                } else {
                    stock.add_sold(thing, line);
                    self.selling.entry(thing).or_default()
                };
                if stocks.last() != Some(&position) {
                    stocks.push(position);
                }
            }
        }
        self.stocks.push(stock);
        position
    }

    fn add_counter(&mut self, stocks: Vec<usize>) -> usize {
        let position = self.counters.len();
        for &stock in &stocks {
            self.stocks[stock].counters.push(position);
        }
        self.counters.push(Counter {
            vendors: Vec::new(),
            stocks,
        });
        position
    }

    /// Every vendor who sells a thing, cheapest first, and then every one who buys it, dearest
    /// first.
    pub fn offers(&self, thing: Thing<'a>) -> Vec<Offer<'a>> {
        let mut sold = Vec::new();
        for (stock, line) in self.lines_selling(thing) {
            let counters = stock
                .counters
                .iter()
                .map(|&counter| &self.counters[counter]);
            for vendor in counters.flat_map(|counter| &counter.vendors) {
                sold.push(line.offer(vendor, Slot::Sells));
            }
        }
        sold.sort_by_key(|offer| offer.price.as_ref().map(Roll::bounds));
        let goods = self.goods_of(thing);
        let counters: BTreeSet<usize> = self.counters_buying(&goods).collect();
        let mut bought = Vec::new();
        for counter in counters.into_iter().map(|counter| &self.counters[counter]) {
            if let Some(line) = self.paid_at(counter, thing, &goods) {
                let vendors = counter.vendors.iter();
                bought.extend(vendors.map(|vendor| line.offer(vendor, Slot::Buys)));
            }
        }
        bought.sort_by_key(|offer| Reverse(offer.price.as_ref().map(Roll::bounds)));
        sold.append(&mut bought);
        sold
    }

    /// The most that some vendor is sure to pay for a thing, and the first who does.
    pub fn best_buyer(&self, thing: Thing<'a>) -> Option<(i64, Offer<'a>)> {
        let goods = self.goods_of(thing);
        let ceiling = self.most_on_any_line(thing, &goods)?;
        let mut best: Option<(i64, Offer)> = None;
        for counter in self.counters_buying(&goods) {
            let counter = &self.counters[counter];
            if let Some(line) = self.paid_at(counter, thing, &goods)
                && let Some(price) = line.least_price()
                && best.as_ref().is_none_or(|(most, _)| price > *most)
            {
                best = Some((price, line.offer(counter.vendors[0], Slot::Buys)));
                // Thousands of vendors can share a list, and none of the rest pays more.
                if price >= ceiling {
                    break;
                }
            }
        }
        best
    }

    /// No vendor pays more for a thing than this. None if no line has a price for it.
    fn most_on_any_line(&self, thing: Thing<'a>, goods: &Goods<'a>) -> Option<i64> {
        let stocks = self.stocks_buying(goods);
        let listed = stocks.filter_map(|stock| stock.buying(goods)?.least_price());
        let lookalike = goods.lookalike.as_ref();
        let for_lookalike = lookalike.and_then(|likeness| self.most_for_lookalikes.get(likeness));
        let listed = listed.chain(for_lookalike.copied()).max();
        let paid = listed.map(|price| goods.adjusted(Roll::Fixed(price)).bounds().0);
        let sold = self.lines_selling(thing);
        let bought_back = sold.filter_map(|(_, line)| line.bought_back()?.least_price());
        bought_back.chain(paid).max()
    }

    /// The least for which some vendor is sure to sell a thing, and the first who does.
    fn best_seller(&self, thing: Thing<'a>) -> Option<(i64, Offer<'a>)> {
        let priced = self.lines_selling(thing).filter_map(|(stock, line)| {
            let (_, most) = line.price.as_ref()?.bounds();
            let vendor = self.counters[stock.counters[0]].vendors[0];
            Some((most, line.offer(vendor, Slot::Sells)))
        });
        priced.min_by_key(|(price, _)| *price)
    }

    /// The items that can be bought and sold again at a profit, in load order.
    pub fn money_pumps(&self) -> Vec<MoneyPump<'a>> {
        let mut pumps = Vec::new();
        for item in self.content.templates_of(Kind::Item) {
            if let Some((cost, seller)) = self.best_seller(Thing::Template(item))
                && let Some((proceeds, buyer)) = self.best_buyer(Thing::Template(item))
                && proceeds > cost
            {
                pumps.push(MoneyPump {
                    item,
                    seller,
                    cost,
                    buyer,
                    proceeds,
                });
            }
        }
        pumps
    }

    fn lines_selling(&self, thing: Thing<'a>) -> impl Iterator<Item = (&Stock<'a>, &Line)> {
        let positions = self.selling.get(&thing).into_iter().flatten();
        positions.flat_map(move |&position| {
            let stock = &self.stocks[position];
            stock.selling(thing).iter().map(move |line| (stock, line))
        })
    }

    fn goods_of(&self, thing: Thing<'a>) -> Goods<'a> {
        let listed = self.goods.get(&thing).cloned();
        listed.unwrap_or_else(|| Goods::of(self.content, thing))
    }

    fn stocks_buying(&self, goods: &Goods<'a>) -> impl Iterator<Item = &Stock<'a>> {
        let positions = self.buying.get(&goods.identity);
        let positions = positions
            .filter(|_| !goods.is_refused)
            .into_iter()
            .flatten();
        positions.map(|&position| &self.stocks[position])
    }

    /// The positions of the counters that take some goods, once for each list that has them. The
    /// lists that pay most come first.
    fn counters_buying(&self, goods: &Goods<'a>) -> impl Iterator<Item = usize> {
        let mut stocks: Vec<&Stock> = self.stocks_buying(goods).collect();
        stocks.sort_by_key(|stock| Reverse(stock.buying(goods).and_then(Line::least_price)));
        stocks
            .into_iter()
            .flat_map(|stock| stock.counters.iter().copied())
    }

    /// What the vendors of a counter really pay.
    fn paid_at(&self, counter: &Counter, thing: Thing<'a>, goods: &Goods<'a>) -> Option<Line> {
        let mut stocks = counter.stocks.iter().map(|&stock| &self.stocks[stock]);
        let mut sold = stocks.clone().flat_map(|stock| stock.selling(thing));
        if let Some(line) = sold.find_map(Line::bought_back) {
            return Some(line);
        }
        // Every server goes by the first of a vendor's lists that has the item.
        let mut line = stocks.find_map(|stock| stock.buying(goods))?.clone();
        line.price = line.price.map(|price| goods.adjusted(price));
        Some(line)
    }
}

/// What a mobile sells or buys in any of its variants, each with its line.
fn traded_parts<'a>(content: &'a Content, mobile: &'a Template) -> Vec<(&'a Part, Span)> {
    // A script has no bases and takes nothing back, and merging its many variants takes long.
    if content.format_of(mobile.span) == Some(Format::CSharp) {
        let mut parts = Vec::new();
        mobile.for_each_statement(&mut |statement| match &statement.action {
            Action::Add(part) if part.slot.is_traded() => parts.push((&**part, statement.span)),
            _ => {}
        });
        return parts;
    }
    let resolved = content.resolve(mobile);
    // UOX3 has nowhere to put the wares of an NPC that is no `shopkeeper`.
    let has_no_shop = content.format_of(mobile.span) == Some(Format::Uox3)
        && resolved.get(&Field::Vendor).is_none();
    if has_no_shop || matches!(resolved.becomes, Some((target, _)) if *target != Target::Nothing) {
        return Vec::new();
    }
    let parts = resolved.parts.iter().map(|added| (added.part, added.span));
    parts.filter(|(part, _)| part.slot.is_traded()).collect()
}
