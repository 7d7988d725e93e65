//! Shop lists.

use shardwright_content::{Definition, Field, Part, Slot, Target, Ware, parse_integer};
use shardwright_formats::print::uox3::BlockKind;
use shardwright_servers::StockItem;

use super::Drafter;
use super::picks::Single;
use crate::aspect::Aspect;
use crate::flatten::{definition, tagged};

/// The stock of a line whose source gives none.
const USUAL_STOCK: i64 = 20;
const LARGEST_STOCK: i64 = 999;
/// The server pays half of a line's value, and keeps that in 32 bits.
const HIGHEST_PRICE: i64 = i32::MAX as i64 / 2;

impl<'c> Drafter<'c> {
    /// The line that gives a vendor the wares of a part.
    pub(super) fn shop_line(&mut self, part: &Part) -> Option<String> {
        let content = self.content;
        // Wares are not dropped.
        let changes = self.changes;
        let contents = std::mem::replace(&mut self.owner.contents, Aspect::Shop);
        let lines = Vec::from_iter(
            content
                .wares_of(part)
                .into_iter()
                .flat_map(|ware| self.ware_lines(ware)),
        );
        self.owner.contents = contents;
        self.changes = changes;
        let mut wanted = self.owner.name.clone();
        if let Some(Definition::Table(list)) = definition(&part.target, content) {
            self.dfn.used.insert(list.into());
            wanted = list.id.clone();
        }
        (!lines.is_empty()).then(|| {
            format!(
                "shoplist={}",
                self.library.helper(BlockKind::ShopList, &wanted, lines)
            )
        })
    }

    fn ware_lines(&mut self, ware: Ware) -> Vec<String> {
        let (target, amount, fields, span) = match ware {
            Ware::Single(part) => (
                &part.target,
                &part.amount,
                &part.fields[..],
                self.owner.span,
            ),
            Ware::Listed { entry, .. } => (&entry.target, &entry.amount, &[][..], entry.span),
        };
        let mut fields = fields.to_vec();
        fields.retain(|(field, _)| !matches!(field, Field::BuyPrice | Field::SellPrice));
        let hue = ware
            .property("hue")
            .and_then(|hue| parse_integer(hue))
            .filter(|&hue| hue > 0);
        fields.extend(hue.map(|hue| (Field::Hue, shardwright_content::Value::number(hue))));
        let stock = ware
            .property("amount")
            .and_then(|stock| parse_integer(stock));
        let stock = stock.or(amount.as_ref().map(|amount| amount.bounds().1));
        let is_bought = *ware.trade() == Slot::Buys;
        let is_native = self.is_native(span);
        let price = if is_native {
            ware.own_price()
        } else {
            self.content.price_of(ware)
        };
        let price = price.map(|price| {
            let (least, most) = price.bounds();
            least.midpoint(most)
        });

        let target = match target {
            Target::Tagged(tag) => &tagged(tag, self.content),
            other => other,
        };
        let mut options = Vec::new();
        target.for_each_leaf(&mut |leaf| options.push(leaf));
        if options.len() > 1 {
            self.lose(
                Aspect::Shop,
                "a shop's line that picks between items trades them all",
            );
        }
        let mut lines = Vec::new();
        for option in options {
            let single = self.single(option, None, &fields);
            let Some(mut name) = single.as_ref().and_then(|single| self.block_of(single)) else {
                continue;
            };
            let mut price = price;
            if !is_native && let Some(Single::Stack(item, _)) = &single {
                if price.is_none() {
                    let usual = StockItem::with_graphic(item.graphic).find_map(|stock| stock.price);
                    price = usual
                        .map(|usual| i64::from(if is_bought { usual.div_ceil(2) } else { usual }));
                    if price.is_some() {
                        self.lose(
                            Aspect::Shop,
                            "a shop's line without a price gets the usual one of its graphic",
                        );
                    }
                }
                if !is_bought {
                    // The vendor has one, and the item's `restock` on top.
                    let more = stock.unwrap_or(USUAL_STOCK).clamp(1, LARGEST_STOCK) - 1;
                    name = self.derived(item, vec![format!("restock={more}")]);
                }
            }
            if !is_native && price.is_none_or(|price| price <= 0) {
                self.lose(Aspect::Shop, "a shop's line without a price is left out");
                continue;
            }
            let tag = match ware.property("restock") {
                _ if is_bought => "rshopitem",
                Some(restocks) if restocks == "false" => "shopitem",
                _ => "sellitem",
            };
            lines.push(format!("{tag}={name}"));
            let value =
                price.map(|price| price.clamp(0, HIGHEST_PRICE) * if is_bought { 2 } else { 1 });
            lines.extend(value.map(|value| format!("value={value}")));
        }
        lines
    }
}
