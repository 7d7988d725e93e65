//! Shops. A vendor has one, and each of its lines is one item with a price.

use rustc_hash::FxHashSet;
use shardwright_content::{
    Definition, Entry, Kind, Properties, ResolvedPart, Slot, Table, TableMode, Template,
    parse_integer,
};

use super::{Catalog, FlatTemplate, definition, reference};
use crate::aspect::{Aspect, RecordId};

const SUBJECT: &str = "shops";

impl Catalog<'_> {
    /// The position of the shop with all that a vendor trades, if that is anything.
    pub(super) fn open_shop(
        &mut self,
        vendor: &FlatTemplate,
        stock: &[&ResolvedPart],
    ) -> Option<usize> {
        let mut name = &vendor.id;
        let mut lines = Vec::new();
        for part in stock {
            match definition(&part.part.target, self.content) {
                Some(Definition::Table(shop)) if shop.kind == Kind::Shop => {
                    name = &shop.id;
                    for entry in &shop.entries {
                        lines.extend(self.line(entry, vendor.source));
                    }
                }
                _ => lines.extend(self.line(&as_entry(part), vendor.source)),
            }
        }
        // Two lines for one item would share its stock, which the server refuses.
        let mut seen = FxHashSet::default();
        lines.retain(|line| seen.insert((line.target.to_string(), is_bought(line))));
        lines.sort_by_key(is_bought);
        let span = lines.first()?.span;
        Some(self.make_up(Kind::Shop, name, TableMode::Each, lines, span))
    }

    fn line(&mut self, entry: &Entry, vendor: &Template) -> Option<Entry> {
        let options = self.options(&entry.target);
        let fitting = &mut self
            .losses
            .of_record(RecordId::of(vendor), SUBJECT, entry.span);
        let (trade, price_name) = if is_bought(entry) {
            (Slot::Buys, "sell_price")
        } else {
            (Slot::Sells, "buy_price")
        };
        let item = options.items.first();
        let usual_price = item.and_then(|item| {
            if is_bought(entry) {
                item.sell_price
            } else {
                item.buy_price
            }
        });
        let price = number(entry, &["price", price_name]).or(usual_price);
        let price = price.filter(|price| (1..=self.limits.largest_number.into()).contains(price));
        let Some((item, price)) = item.zip(price) else {
            fitting.lose(
                Aspect::Shop,
                "a line without an item or a price is left out",
            );
            return None;
        };
        if options.items.len() > 1 || options.has_other_outcomes {
            fitting.lose(
                Aspect::Shop,
                "a line that picks between items keeps only the first",
            );
        }
        fitting.keep_of_entry(&mut entry.properties.clone(), |name, value| {
            value.is_empty() || ["price", price_name, "amount", "hue"].contains(&name)
        });

        let most_rolled = entry.amount.as_ref().map(|amount| amount.bounds().1);
        let stock = number(entry, &["amount"])
            .or(most_rolled)
            .or(item.stock.filter(|_| !is_bought(entry)))
            .unwrap_or(self.limits.usual_stock);
        let stock = stock.clamp(1, self.limits.largest_stock);
        let mut properties: Properties = vec![("amount".into(), stock.to_string().into())];
        if let Some(hue @ 1..=0xFFFF) = number(entry, &["hue"]) {
            properties.push(("hue".into(), hue.to_string().into()));
        }
        properties.push(("price".into(), price.to_string().into()));
        Some(Entry {
            trade: Some(trade),
            properties,
            ..Entry::new(reference(Kind::Item, &item.id), entry.span)
        })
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

/// The first of an entry's properties that has one of some names, as a number.
fn number(entry: &Entry, names: &[&str]) -> Option<i64> {
    let (_, value) = entry
        .properties
        .iter()
        .find(|(name, _)| names.contains(&name.as_str()))?;
    parse_integer(value)
}

/// A part that a vendor trades, as the line of a shop.
fn as_entry(ResolvedPart { part, span, .. }: &ResolvedPart) -> Entry {
    let mut entry = Entry {
        trade: Some(part.slot.clone()),
        ..Entry::new(part.target.clone(), *span)
    };
    for (field, value) in &part.fields {
        if let Some(number) = value.as_integer() {
            entry
                .properties
                .push((field.to_string().into(), number.to_string().into()));
        }
    }
    entry
}
