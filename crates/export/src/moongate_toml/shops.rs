//! Shops. In Moongate a shop names its vendors, and each of its lines has a price.

use rustc_hash::FxHashSet;
use shardwright_content::{
    Definition, Entry, Kind, ResolvedPart, Slot, TableMode, Text, parse_integer,
};

use super::catalog::{Catalog, reference};
use shardwright_formats::print::moongate_toml::{MOST, VENDOR};

/// The stock of a line whose source gives none.
const USUAL_STOCK: i64 = 20;

impl Catalog<'_> {
    /// Gives a vendor the shop with all that it trades, and says whether that is anything.
    pub fn open_shop(&mut self, vendor: &Text, stock: &[&ResolvedPart]) -> bool {
        let (mut name, mut lines) = (vendor, Vec::new());
        for ResolvedPart { part, span, .. } in stock {
            match self.definition(&part.target) {
                Some(Definition::Table(shop)) if shop.kind == Kind::Shop => {
                    name = &shop.id;
                    lines.extend(shop.entries.iter().filter_map(|entry| self.line(entry)));
                }
                _ => {
                    let properties = part.fields.iter().filter_map(|(field, value)| {
                        Some((
                            field.to_string().into(),
                            value.as_integer()?.to_string().into(),
                        ))
                    });
                    let (trade, properties) = (Some(part.slot.clone()), properties.collect());
                    lines.extend(self.line(&Entry {
                        trade,
                        properties,
                        ..Entry::new(part.target.clone(), *span)
                    }));
                }
            }
        }
        // The loader refuses two lines that would share one stock.
        let mut seen = FxHashSet::default();
        lines.retain(|line| seen.insert((line.target.to_string(), line.trade == Some(Slot::Buys))));
        lines.sort_by_key(|line| line.trade == Some(Slot::Buys));
        let Some(span) = lines.first().map(|line| line.span) else {
            return false;
        };
        let shop = self.share(Kind::Shop, name, TableMode::Each, lines, span);
        self.held.tables[shop]
            .properties
            .push((VENDOR.into(), vendor.clone()));
        true
    }

    fn line(&mut self, entry: &Entry) -> Option<Entry> {
        let options = self.options(&entry.target);
        let fitting = &mut self.losses.of("shops", entry.span);
        let buys = entry.trade == Some(Slot::Buys);
        let own = |names: &[&str]| {
            entry
                .properties
                .iter()
                .find(|(name, _)| names.contains(&name.as_str()))
                .and_then(|it| parse_integer(&it.1))
        };
        let prices = ["price", if buys { "sell_price" } else { "buy_price" }];
        let priced = options.items.first().and_then(|(item, _)| {
            let price = own(&prices).or(if buys {
                item.sell_price
            } else {
                item.buy_price
            });
            Some((item, price.filter(|price| (1..=MOST).contains(price))?))
        });
        let Some((item, price)) = priced else {
            fitting.lose("a line without an item or a price is left out");
            return None;
        };
        if options.items.len() > 1 {
            fitting.lose("a line that picks between items has the first");
        }
        let amount = own(&["amount"])
            .or_else(|| Some(entry.amount.as_ref()?.bounds().1))
            .unwrap_or(USUAL_STOCK);
        let hue = own(&["hue"]).filter(|hue| (1..=0xFFFF).contains(hue));
        fitting.keep(&mut entry.properties.clone(), |name, value| {
            value.is_empty() || prices.contains(&name) || matches!(name, "amount" | "hue")
        });
        let numbers = [
            ("amount", Some(amount.clamp(1, 60_000))),
            ("hue", hue),
            ("price", Some(price)),
        ];
        let properties = numbers
            .into_iter()
            .filter_map(|(name, it)| Some((name.into(), it?.to_string().into())))
            .collect();
        let trade = Some(if buys { Slot::Buys } else { Slot::Sells });
        Some(Entry {
            trade,
            properties,
            ..Entry::new(reference(Kind::Item, &item.id), entry.span)
        })
    }
}
