//! Items.

use shardwright_content::{
    Definition, Field, Graphic, Instance, Layer, Roll, Target, Template, Text, Value, same_key,
};
use shardwright_formats::print::uox3::{self, BlockKind};
use shardwright_servers::{ItemSort, StockItem};

use super::Drafter;
use super::library::{Outcome, take_common_ends};
use super::picks::Single;
use super::sheet::{Sheet, raw};
use super::variants::{Belonging, Variant, any_part, variants};
use crate::aspect::Aspect;
use crate::flatten::{Setting, is_only_a_pick};

/// What other blocks need to know of an item.
#[derive(Clone)]
pub(super) struct Item {
    pub name: Text,
    pub graphic: Graphic,
    pub layer: Option<Layer>,
    pub piles: bool,
    /// The size of its stack, unless that is 1.
    pub amount: Option<Roll>,
    /// Whether it is nothing but the server's own coins.
    pub is_gold: bool,
}

/// The value of the last of some lines that has a tag.
fn value_of<'l>(lines: &'l [String], tag: &str) -> Option<&'l str> {
    lines
        .iter()
        .rev()
        .find_map(|line| line.strip_prefix(tag)?.strip_prefix('='))
}

fn layer_of(lines: &[String]) -> Option<Layer> {
    Layer::numbered(shardwright_content::parse_integer(value_of(
        lines, "layer",
    )?)?)
}

pub(super) fn id_line(looks: &[u16]) -> String {
    let looks = Vec::from_iter(looks.iter().map(|look| format!("0x{look:04x}")));
    format!("id={}", looks.join(" "))
}

impl<'c> Drafter<'c> {
    /// What a template stands for, if it adds nothing to that.
    pub(super) fn pick_of(&self, template: &Template) -> Option<Target> {
        pick_of(template, self.content)
    }

    pub(super) fn write_item_or_pick(&mut self, template: &'c Template) {
        let Some(pick) = self.pick_of(template) else {
            self.item(template);
            return;
        };
        self.on_behalf_of(Definition::Template(template), |drafter| {
            let line = match drafter.single(&pick, None, &[]) {
                Some(Single::Pick(list)) => {
                    format!("itemlist={}", drafter.list(BlockKind::ItemList, &list))
                }
                Some(Single::Stack(item, _)) => format!("get={}", item.name),
                Some(Single::Nothing) | None => return,
            };
            let name = drafter.owner.name.clone();
            drafter
                .library
                .add(BlockKind::Item, name.clone(), vec![line]);
            drafter.dfn.names.insert(template.into(), name);
        });
    }

    /// A template's block, which is written when it is first needed. It has none without a graphic.
    pub(super) fn item(&mut self, template: &'c Template) -> Option<Item> {
        let id = template.into();
        if !self.items.contains_key(&id) && !self.is_too_deep() {
            self.items.insert(template.into(), None);
            let known = self.on_behalf_of(Definition::Template(template), |drafter| {
                drafter.write_item(template)
            });
            self.items.insert(template.into(), Some(known));
        }
        let known = self.items.get(&id).cloned().flatten();
        self.recall(known)?
    }

    fn write_item(&mut self, template: &'c Template) -> Option<Item> {
        let mut outcomes: Vec<Outcome> = Vec::new();
        let mut items = Vec::new();
        let variants = variants(template, self.content);
        let count = variants.len();
        for variant in variants {
            let share = variant.share;
            if let Some((item, lines)) = self.item_variant(template, variant) {
                outcomes.push((share, lines));
                items.push(item);
            }
        }
        let mut item = items.pop()?;
        for other in items {
            item.layer = item.layer.and(other.layer);
            item.piles &= other.piles;
            item.is_gold &= other.is_gold;
        }
        let lines = self.joined(BlockKind::Item, outcomes, count);
        self.library.add(BlockKind::Item, item.name.clone(), lines);
        self.dfn.names.insert(template.into(), item.name.clone());
        Some(item)
    }

    /// The lines of a template with these outcomes, which were `count` in its source.
    pub(super) fn joined(
        &mut self,
        kind: BlockKind,
        mut outcomes: Vec<Outcome>,
        count: usize,
    ) -> Vec<String> {
        if outcomes.len() < count {
            self.changes += 1;
            self.lose(
                Aspect::Variants,
                "a variant without a graphic or a body is left out",
            );
        }
        let (mut lines, last) = take_common_ends(&mut outcomes);
        lines.extend(self.library.choose(kind, &self.owner.name, outcomes));
        lines.extend(last);
        lines
    }

    /// Names what a variant could not take from its source.
    pub(super) fn name_gaps(&mut self, variant: &Variant) {
        for &span in &variant.not_understood {
            self.fitting(span).lose(
                Aspect::Statements,
                "source text that is not understood is left out",
            );
        }
        if variant.loses_parts {
            self.change("a part that only some of very many variants have is left out");
        }
    }

    fn item_variant(
        &mut self,
        template: &Template,
        mut variant: Variant,
    ) -> Option<(Item, Vec<String>)> {
        let looks = self.looks(&mut variant.sheet, &Field::Graphic)?;
        self.name_gaps(&variant);
        let Variant {
            mut sheet,
            mut belongings,
            ..
        } = variant;
        let graphic = Graphic(looks[0]);
        let amount = sheet.get(&Field::Amount).and_then(Value::as_roll);
        let mut lines = vec![id_line(&looks)];
        let is_native = self.is_native(template.span);
        if is_native {
            lines.extend(self.refilling(&mut sheet, &mut belongings));
            // The server's scripts and vendors know an item by this.
            if sheet.get(&raw("sectionid")).is_none() && template.key != self.owner.name {
                lines.push(format!("sectionid={}", uox3::nearest_text(&template.key)));
            }
        } else {
            self.take_class_values(&mut sheet, template);
        }
        lines.extend(self.item_lines(sheet));
        if !is_native {
            let holds = any_part(&belongings, |part| part.slot.is_held());
            let is_stock = |stock: &StockItem| same_key(stock.class, &template.key);
            let is_plain = StockItem::with_graphic(graphic).any(is_stock);
            self.add_usual_lines(graphic, is_plain, holds, &mut lines);
        }
        let item = self.described(self.owner.name.clone(), graphic, amount, &lines);
        lines.extend(self.contents(BlockKind::Item, &belongings));
        Some((item, lines))
    }

    fn described(
        &self,
        name: Text,
        graphic: Graphic,
        amount: Option<Roll>,
        lines: &[String],
    ) -> Item {
        let is_dyed = value_of(lines, "color").is_some_and(|hue| hue != "0x0000");
        Item {
            name,
            graphic,
            layer: layer_of(lines),
            piles: value_of(lines, "pileable") == Some("1"),
            amount: amount.filter(|amount| amount.fixed() != Some(1)),
            is_gold: graphic == Instance::GOLD
                && !is_dyed
                && value_of(lines, "sectionid") == Some("0x0eed"),
        }
    }

    /// The block for a bare graphic.
    pub(super) fn graphic_item(&mut self, graphic: Graphic) -> Item {
        if let Some(item) = self.graphics.get(&graphic) {
            return item.clone();
        }
        let mut lines = vec![id_line(&[graphic.0])];
        self.add_usual_lines(graphic, true, false, &mut lines);
        let wanted = format!("graphic_0x{:04x}", graphic.0);
        let name = self.library.helper(BlockKind::Item, &wanted, lines.clone());
        let item = self.described(name, graphic, None, &lines);
        self.graphics.insert(graphic, item.clone());
        item
    }

    /// Adds what other servers take from the client or from a base class.
    fn add_usual_lines(
        &self,
        graphic: Graphic,
        is_plain: bool,
        holds: bool,
        lines: &mut Vec<String>,
    ) {
        let mut usual = (self.files.usual_tags)(graphic);
        if holds || (self.files.opens)(graphic) || layer_of(lines) == Some(Layer::Backpack) {
            usual.splice(
                0..0,
                [("type", "1"), ("maxitems", "125"), ("weightmax", "40000")],
            );
        }
        let is_stack = StockItem::with_graphic(graphic).any(|stock| stock.sort == ItemSort::Stack);
        if is_stack || graphic == Instance::GOLD {
            usual.push(("pileable", "1"));
        }
        if value_of(lines, "damage").is_some() {
            usual.extend([("layer", "1"), ("spd", "30")]);
        }
        for (tag, value) in usual {
            if value_of(lines, tag).is_none() {
                lines.push(format!("{tag}={value}"));
            }
        }
        // So that it counts as the server's own gold, reagent or ingot.
        if is_plain && value_of(lines, "pileable") == Some("1") {
            lines.push(format!("sectionid=0x{:04x}", graphic.0));
        }
    }

    /// The line of a spawner or a spawn container. The reader also gives the latter its contents
    /// as a part, which the server would then make twice.
    fn refilling(&mut self, sheet: &mut Sheet, belongings: &mut Vec<Belonging>) -> Option<String> {
        const LIST: &str = "spawnobjlist";
        let count = belongings.len();
        belongings.retain(|belonging| !matches!(belonging, Belonging::Part(part) if part.label.as_deref() == Some(LIST)));
        self.changes += count - belongings.len();
        let item_type = sheet
            .get(&raw("type"))
            .and_then(Value::as_text)
            .cloned()
            .unwrap_or_default();
        let list = sheet.take_text(&raw(LIST)).map(|name| (LIST, name));
        let (tag, name) = list.or(sheet
            .take_text(&raw("spawnobj"))
            .map(|name| ("spawnobj", name)))?;
        let Some(name) = self.spawned_name(&item_type, tag == LIST, &name) else {
            self.change("what is no item, or what no source defines, is left out");
            return None;
        };
        Some(format!("{tag}={name}"))
    }

    /// An item with other values for some fields, and perhaps with further contents.
    pub(super) fn adjusted(
        &mut self,
        item: Item,
        fields: &[(Field, Value)],
        contents: &[String],
    ) -> Item {
        let mut sheet = Sheet::default();
        for (field, value) in fields
            .iter()
            .filter(|(_, value)| !matches!(value, Value::Client | Value::Unset))
        {
            sheet
                .values
                .insert(field.clone(), Setting::new(value.clone(), self.owner.span));
        }
        if sheet.get(&Field::Layer).and_then(Layer::of) == item.layer {
            sheet.values.remove(&Field::Layer);
        }
        // The fields are not the owner's own, so their losses must not excuse a change to those.
        let part =
            crate::aspect::RecordId::Written(shardwright_content::Subject::Items, self.owner.span);
        let record = std::mem::replace(&mut self.owner.record, part);
        let looks = self.looks(&mut sheet, &Field::Graphic);
        self.changes += usize::from(looks.is_some() || sheet.get(&Field::Amount).is_some());
        let mut own = Vec::from_iter(looks.map(|looks| id_line(&looks)));
        own.extend(self.item_lines(sheet));
        self.owner.record = record;
        own.extend_from_slice(contents);
        if own.is_empty() {
            return item;
        }
        Item {
            layer: layer_of(&own).or(item.layer),
            piles: value_of(&own, "pileable").map_or(item.piles, |piles| piles == "1"),
            is_gold: false,
            name: self.derived(&item, own),
            ..item
        }
    }

    /// A block that adds some lines to an item's, and that vendors take for that item.
    pub(super) fn derived(&mut self, item: &Item, own: Vec<String>) -> Text {
        let name = &item.name;
        // The item's own `sectionid`, if it has one, comes second and so counts.
        let mut lines = vec![format!("sectionid={name}"), format!("get={name}")];
        lines.extend(own);
        self.library.helper(BlockKind::Item, name, lines)
    }
}

/// What a template stands for, if it adds nothing to that.
pub(super) fn pick_of(
    template: &Template,
    content: &shardwright_content::Content,
) -> Option<Target> {
    if is_only_a_pick(template, content) {
        return content.pick_of(template);
    }
    let (target, _) = content.resolve(template).becomes?;
    Some(target.clone())
}
