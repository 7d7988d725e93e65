//! Shops. A vendor has one, and each of its lines is one item with a price.

use rustc_hash::FxHashSet;
use shardwright_content::{
    Entry, Field, Format, Kind, Properties, ResolvedPart, Roll, Slot, Span, Table, TableMode,
    Template, Ware, parse_integer,
};
use shardwright_servers::StockItem;

use super::{Catalog, FlatTemplate, Item, reference};
use crate::aspect::{Aspect, RecordId};

const SUBJECT: &str = "shops";

impl Catalog<'_> {
    /// The position of the shop with all that a vendor trades, if that is anything.
    pub(super) fn open_shop(
        &mut self,
        vendor: &FlatTemplate,
        stock: &[&ResolvedPart],
    ) -> Option<usize> {
        let content = self.content;
        let mut name = &vendor.id;
        let mut lines = Vec::new();
        for resolved in stock {
            let first = lines.len();
            for ware in content.wares_of(resolved.part) {
                if let Ware::Listed { table, .. } = ware {
                    name = &table.id;
                }
                lines.extend(self.lines(ware, resolved.span, vendor.source));
            }
            if content.format_of(resolved.span) == Some(Format::CSharp) {
                keep_last_offers(&mut lines, first);
            }
        }
        // The server refuses two lines that would share a stock, and pays one price for an item.
        let mut seen = FxHashSet::default();
        lines.retain(|line| {
            let terms = ["price", "hue"].map(|name| number(line, name));
            let terms = Some(terms).filter(|_| !is_bought(line));
            seen.insert((line.target.to_string(), terms))
        });
        lines.sort_by_key(is_bought);
        let span = lines.first()?.span;
        Some(self.make_up(Kind::Shop, name, TableMode::Each, lines, span))
    }

    /// A line for each item that a ware can be.
    fn lines(&mut self, ware: Ware, span: Span, vendor: &Template) -> Vec<Entry> {
        let written = as_entry(ware, span);
        let options = self.options(&written.target);
        let fitting = &mut self
            .losses
            .of_record(RecordId::of(vendor), SUBJECT, written.span);
        fitting.keep_of_entry(&mut written.properties.clone(), |name, value| {
            value.is_empty() || ["price", "amount", "hue"].contains(&name)
        });
        if options.items.len() > 1 {
            fitting.lose(
                Aspect::Parts,
                "a line that picks between items trades them all",
            );
        }
        // Of a price that is rolled, the one that a player gains least by.
        let own_price = ware.own_price().map(|price| match price.bounds() {
            (least, _) if is_bought(&written) => least,
            (_, most) => most,
        });
        let most_rolled = written.amount.as_ref().map(|amount| amount.bounds().1);
        let own_stock = number(&written, "amount").or(most_rolled);
        let mut lines = Vec::new();
        for item in &options.items {
            let (usual_price, usual_stock) = if is_bought(&written) {
                (item.sell_price, None)
            } else {
                (item.buy_price, item.stock)
            };
            let mut price = own_price.or(usual_price);
            if price.is_none()
                && let Some(customary) = customary_price(item, ware.trade())
            {
                let what = "a line without a price gets that of ServUO's vendors";
                fitting.lose(Aspect::Parts, what);
                price = Some(customary);
            }
            let largest = self.limits.largest_number.into();
            let Some(price) = price.filter(|price| (1..=largest).contains(price)) else {
                continue;
            };
            let stock = own_stock.or(usual_stock).unwrap_or(self.limits.usual_stock);
            let stock = stock.clamp(1, self.limits.largest_stock);
            let mut properties: Properties = vec![("amount".into(), stock.to_string().into())];
            if let Some(hue @ 1..=0xFFFF) = number(&written, "hue") {
                properties.push(("hue".into(), hue.to_string().into()));
            }
            properties.push(("price".into(), price.to_string().into()));
            lines.push(Entry {
                trade: written.trade.clone(),
                properties,
                ..Entry::new(reference(Kind::Item, &item.id), written.span)
            });
        }
        if lines.len() < options.items.len().max(1) {
            let what = "a line without an item or a price is left out";
            fitting.lose(Aspect::Shop, what);
        } else if options.has_other_outcomes {
            fitting.follows(Aspect::Shop);
        }
        lines
    }

    /// Names the selected shop lists after which no shop is named.
    pub(super) fn name_unopened_shops(&mut self, selected: &[Table]) {
        const WHAT: &str =
            "a shop list is merged into its vendor's other list, or left out if no vendor has it";
        let opened = self
            .records
            .tables
            .iter()
            .filter(|table| table.kind == Kind::Shop);
        let opened: FxHashSet<_> = opened.map(|shop| &shop.id).collect();
        for list in selected {
            if list.kind == Kind::Shop && !opened.contains(&list.id) {
                self.losses
                    .of_record(RecordId::of(list), SUBJECT, list.span)
                    .leave_out(WHAT);
            }
        }
    }
}

fn is_bought(line: &Entry) -> bool {
    line.trade == Some(Slot::Buys)
}

/// A script's list of what it buys is a dictionary, in which a later line replaces an earlier one.
fn keep_last_offers(lines: &mut Vec<Entry>, first: usize) {
    let mut of_list = lines.split_off(first);
    of_list.reverse();
    let mut seen = FxHashSet::default();
    of_list.retain(|line| !is_bought(line) || seen.insert(line.target.to_string()));
    lines.extend(of_list.into_iter().rev());
}

/// What the C# servers' vendors ask for an item of this look. They pay half of it.
fn customary_price(item: &Item, trade: &Slot) -> Option<i64> {
    let asked = i64::from(StockItem::with_graphic(item.graphic).find_map(|stock| stock.price)?);
    Some(if *trade == Slot::Buys {
        asked / 2
    } else {
        asked
    })
}

/// A property of a line, as a number.
fn number(line: &Entry, wanted: &str) -> Option<i64> {
    let (_, value) = line.properties.iter().find(|(name, _)| name == wanted)?;
    parse_integer(value)
}

/// A ware as the line of a list. `span` is that of the part that names it.
fn as_entry(ware: Ware, span: Span) -> Entry {
    let trade = Some(ware.trade().clone());
    let part = match ware {
        Ware::Listed { entry, .. } => {
            return Entry {
                trade,
                ..entry.clone()
            };
        }
        Ware::Single(part) => part,
    };
    let mut entry = Entry {
        trade,
        amount: part
            .amount
            .clone()
            .filter(|amount| *amount != Roll::Fixed(1)),
        ..Entry::new(part.target.clone(), span)
    };
    for (field, value) in &part.fields {
        if let Some(number) = value.as_integer()
            && !matches!(field, Field::BuyPrice | Field::SellPrice)
        {
            entry
                .properties
                .push((field.to_string().into(), number.to_string().into()));
        }
    }
    entry
}
