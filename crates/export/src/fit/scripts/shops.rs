//! Shops. Each list of a vendor is a class, and so are the wares that it names itself.

use rustc_hash::FxHashSet;
use shardwright_content::{
    Definition, Field, Format, Resolved, ResolvedPart, Roll, Slot, Span, Template, Text, Ware,
    parse_integer,
};
use shardwright_formats::print::csharp::{Shop, ShopLine};

use super::Scribe;
use super::items::ItemClass;
use super::values::fits_an_int;
use crate::aspect::{Aspect, RecordId};
use crate::flatten::definition;

/// The stock of a line whose source gives none, as in most of the servers' own shops.
const USUAL_STOCK: i64 = 20;
const LARGEST_STOCK: i64 = 999;

impl<'c> Scribe<'c> {
    pub(super) fn shops_of(&mut self, vendor: &'c Template, variant: &Resolved<'c>) -> Vec<Text> {
        let content = self.content;
        // UOX3 has nowhere to put the wares of an NPC that is no `shopkeeper`.
        if content.format_of(vendor.span) == Some(Format::Uox3)
            && variant.get(&Field::Vendor).is_none()
        {
            return Vec::new();
        }
        let mut shops = Vec::new();
        let mut single = Vec::new();
        for added in variant
            .parts
            .iter()
            .filter(|added| added.part.slot.is_traded())
        {
            match definition(&added.part.target, content) {
                Some(Definition::Table(list)) => {
                    self.scripts.used.insert(list.into());
                    let key = (added.part.slot.name(), vec![list.span]);
                    shops.extend(self.shop(key, &list.id, vendor, &[added]));
                }
                _ => single.push(added),
            }
        }
        let key = ("", single.iter().map(|added| added.span).collect());
        shops.extend(self.shop(key, &vendor.id, vendor, &single));
        let mut seen = FxHashSet::default();
        shops.retain(|shop| seen.insert(shop.clone()));
        shops
    }

    /// The class for some traded parts, unless they have no ware.
    fn shop(
        &mut self,
        key: (&'static str, Vec<Span>),
        id: &str,
        vendor: &Template,
        parts: &[&ResolvedPart<'c>],
    ) -> Option<Text> {
        if let Some(known) = self.shops.get(&key) {
            return known.clone();
        }
        let mut sold = Vec::new();
        let mut bought = Vec::new();
        for added in parts {
            for ware in self.content.wares_of(added.part) {
                let lines = self.lines(ware, added.span, vendor);
                match ware.trade() {
                    Slot::Buys => bought.extend(lines),
                    _ => sold.extend(lines),
                }
            }
        }
        // The sources go by the first line for an item, and the servers by the last.
        let mut seen = FxHashSet::default();
        bought.retain(|line| seen.insert(line.class.clone()));
        let mut class = None;
        if !sold.is_empty() || !bought.is_empty() {
            let name = self.identifiers.class(&format!("SB_{id}"));
            class = Some(name.clone());
            self.scripts.shops.push(Shop { name, sold, bought });
        }
        self.shops.insert(key, class.clone());
        class
    }

    fn lines(&mut self, ware: Ware<'c>, span: Span, vendor: &Template) -> Vec<ShopLine> {
        let (target, amount, span) = match ware {
            Ware::Single(part) => (&part.target, &part.amount, span),
            Ware::Listed { entry, .. } => (&entry.target, &entry.amount, entry.span),
        };
        let mut changes = Vec::new();
        let options = self.options(target);
        if options.shares.len() > 1 {
            changes.push("a line that picks between items trades them all");
        }
        if options.names_unknown {
            changes.push("a line that names no item is left out");
        }
        if says_more(ware) {
            changes.push("a line keeps only its item, price and stock");
        }
        let own_stock = ware
            .property("amount")
            .and_then(|stock| parse_integer(stock));
        let own_stock = own_stock.or(amount.as_ref().map(|amount| amount.bounds().1));
        let mut lines = Vec::new();
        for thing in options.shares.into_keys() {
            let item = self.class_of(thing).unwrap_or_default();
            let Some(price) = price(ware, &item, &mut changes).filter(|_| !item.name.is_empty())
            else {
                changes.push("a line without an item or a price is left out");
                continue;
            };
            let stock = own_stock.or(item.stock).unwrap_or(USUAL_STOCK);
            lines.push(ShopLine {
                class: item.name,
                name: item.label,
                graphic: item.graphic,
                hue: item.hue,
                price,
                stock: stock.clamp(1, LARGEST_STOCK),
            });
        }
        changes.dedup();
        let fitting = &mut self.losses.of_record(RecordId::of(vendor), "shops", span);
        for what in changes {
            fitting.lose(Aspect::Shop, what);
        }
        lines
    }
}

/// Whether a line has a hue, a chance or anything else that a shop cannot hold.
fn says_more(ware: Ware) -> bool {
    match ware {
        Ware::Single(part) => {
            let is_price = |field: &Field| matches!(field, Field::BuyPrice | Field::SellPrice);
            part.chance.is_some() || part.fields.iter().any(|(field, _)| !is_price(field))
        }
        Ware::Listed { entry, .. } => {
            let mut properties = entry.properties.iter();
            entry.chance.is_some()
                || properties
                    .any(|(name, value)| !value.is_empty() && name != "price" && name != "amount")
        }
    }
}

fn price(ware: Ware, item: &ItemClass, changes: &mut Vec<&'static str>) -> Option<Roll> {
    let (usual, of_stock) = match ware.trade() {
        Slot::Buys => (item.sell_price, item.stock_price.map(|price| price / 2)),
        _ => (item.buy_price, item.stock_price),
    };
    let price = ware.own_price().or(usual.map(Roll::Fixed));
    if price.is_none() && of_stock.is_some() {
        changes.push("a line without a price gets that of the server's own vendors");
    }
    let price = price.or(of_stock.map(Roll::Fixed))?;
    (fits_an_int(&price) && price.bounds().0 > 0).then_some(price)
}
