//! The classes of items. Each derives from the server's own item of its graphic, and so works as
//! that does: the sources say what an item looks like, and seldom what it does.

use shardwright_content::{
    Field, Graphic, Kind, Layer, Resolved, Roll, Sex, Span, Template, Text, Thing, Value,
    pascal_case,
};
use shardwright_formats::print::csharp::{Class, Expression, Override, Role, Statement};
use shardwright_servers::{ItemSort, StockItem};

use super::bases::{base_for, is_named};
use super::values::{Drawer, Sheet, fits_an_int};
use super::{Scribe, is_script, traits};
use crate::aspect::Aspect;
use crate::flatten::{RESTOCK, first_number, stock_of};

/// What other classes need to know of an item.
#[derive(Clone, Default)]
pub(super) struct ItemClass {
    pub name: Text,
    pub stacks: bool,
    pub graphic: Graphic,
    pub hue: i64,
    /// The name that players see, if it has one of its own.
    pub label: Option<Text>,
    pub buy_price: Option<i64>,
    pub sell_price: Option<i64>,
    /// What the servers' own vendors ask for such an item.
    pub stock_price: Option<i64>,
    /// For a pile of gold or the like: the server's own class, and how many are in it.
    pub pile: Option<(Text, Roll)>,
    /// How many a vendor has, if the item says.
    pub stock: Option<i64>,
}

const LARGEST_STACK: i64 = 60_000;

const PLAIN: [(Field, &str); 5] = [
    (Field::Name, "Name"),
    (Field::Hue, "Hue"),
    (Field::Weight, "Weight"),
    (Field::Movable, "Movable"),
    (Field::Stackable, "Stackable"),
];

/// An item that has one of these is more than the server's item of its name.
const NOT_PLAIN: [Field; 4] = [Field::Hue, Field::Amount, Field::MaxDamage, Field::Armor];

const OF_WEAPONS: [(Field, &str); 2] = [
    (Field::MinDamage, "MinDamage"),
    (Field::MaxDamage, "MaxDamage"),
];

impl<'c> Scribe<'c> {
    pub(super) fn graphic_of(&self, thing: Thing<'c>) -> Option<Graphic> {
        match thing {
            Thing::Template(item) => graphic_in(&self.content.resolve(item)),
            Thing::Graphic(graphic) => Some(graphic),
            Thing::Opaque(_) => None,
        }
    }

    pub(super) fn class_of(&mut self, thing: Thing<'c>) -> Option<ItemClass> {
        match thing {
            Thing::Template(item) => self.item_class(item),
            Thing::Graphic(graphic) => Some(self.graphic_class(graphic)),
            Thing::Opaque(_) => None,
        }
    }

    pub(super) fn item_class(&mut self, item: &'c Template) -> Option<ItemClass> {
        if let Some(known) = self.items.get(&item.into()) {
            return known.clone();
        }
        if item.kind != Kind::Item || !self.open_items.insert(item.into()) {
            return None;
        }
        let class = self.write_item(item);
        self.open_items.remove(&item.into());
        self.items.insert(item.into(), class.clone());
        class
    }

    fn graphic_class(&mut self, graphic: Graphic) -> ItemClass {
        if let Some(known) = self.graphics.get(&graphic) {
            return known.clone();
        }
        let stock = self.server.stock_items(graphic).next();
        let mut item = ItemClass::of_stock(stock, graphic);
        if stock.is_none_or(|stock| stock.graphic() != graphic && !item.stacks) {
            let id = format!("{}_{graphic}", stock.map_or("Item", |stock| stock.class));
            item.name = self.identifiers.class(&id);
            let class = derived(&item.name, stock, i64::from(graphic).into());
            self.scripts.classes.push((class, Span::BUILT_IN));
        }
        self.graphics.insert(graphic, item.clone());
        item
    }

    fn write_item(&mut self, template: &'c Template) -> Option<ItemClass> {
        let resolved = self.content.resolve(template);
        let graphic = graphic_in(&resolved)?;
        let label = resolved.get(&Field::Name).and_then(Value::as_text);
        let names = [label, Some(&template.key)];
        let mut lookalikes = self.server.stock_items(graphic);
        let named =
            lookalikes.find(|stock| names.iter().flatten().any(|name| is_named(stock, name)));
        let lookalike = named.or(self.server.stock_items(graphic).next());
        let stock = base_for(template, &resolved, lookalike, self.server);
        let mut item = ItemClass {
            hue: first_number(&resolved, &Field::Hue).unwrap_or(0),
            label: label.cloned(),
            buy_price: first_number(&resolved, &Field::BuyPrice),
            sell_price: first_number(&resolved, &Field::SellPrice),
            stock: stock_of(&resolved),
            ..ItemClass::of_stock(stock, graphic)
        };
        if !self.server.needs_class(template) {
            item.name = self.server.constructible(template)?;
            item.stacks = resolved.get(&Field::Stackable) == Some(&Value::Flag(true));
            return Some(item);
        }
        // Items stack only with those of the very same class, and gold must be the server's gold.
        let is_unnamed = resolved
            .get(&Field::Name)
            .is_none_or(|name| *name == Value::Client);
        let is_unhued = resolved
            .get(&Field::Hue)
            .is_none_or(|hue| hue.as_integer() == Some(0));
        // A class in C# is a thing of its own, whatever it looks like.
        let is_script = is_script(template, self.content);
        let is_commodity =
            item.stacks && !is_script && is_unhued && (is_unnamed || named.is_some());
        let amount = resolved.get(&Field::Amount).and_then(Value::as_roll);
        // Only a spawner or a shop needs the class of a pile. What packs one says the amount.
        item.pile = amount
            .filter(|amount| is_commodity && amount.bounds().1 > 1 && fits_an_int(amount))
            .map(|amount| (item.name.clone(), amount));
        if is_commodity && item.pile.is_none() {
            let what = "gold, a reagent or another plain stack becomes the server's own, with its \
                name and weight";
            self.use_stock(template, &item.name, what);
        } else if let Some(own) = self.servers_own(template, &resolved, graphic)
            && let Some((code, stacks)) = self.server.use_item(own)
        {
            let what = "a plain item becomes the server's own, with its name and weight";
            self.use_stock(template, &own.key, what);
            item.name = code;
            item.stacks = stacks;
        } else {
            item.name = self.reserved[&template.into()].clone();
            let class = match self.add_on(template, &resolved, &item.name) {
                Some(class) => class,
                None => self.own_class(template, &resolved, stock, &mut item),
            };
            self.add_class(template, class);
        }
        Some(item)
    }

    /// The server's item that the owner has chosen for a template, or that is all that it says.
    fn servers_own(
        &self,
        template: &Template,
        resolved: &Resolved,
        graphic: Graphic,
    ) -> Option<&'c Template> {
        let is_set = |field: &Field| {
            let most = resolved.get(field).and_then(Value::bounds);
            most.is_some_and(|(_, most)| most > i64::from(*field == Field::Amount))
        };
        let is_plain = !is_script(template, self.content)
            && resolved.parts.is_empty()
            && !NOT_PLAIN.iter().any(is_set)
            && resolved
                .get(&Field::Hue)
                .is_none_or(|hue| hue.as_roll().is_some())
            && resolved
                .get(&Field::Graphic)
                .and_then(Value::as_integer)
                .is_some()
            && resolved.get(&Field::Movable) != Some(&Value::Flag(false));
        let lookalike = || self.server.item_like(template, resolved, graphic);
        let chosen = self.server.chosen_for(template);
        chosen.or_else(|| is_plain.then(lookalike).flatten())
    }

    fn own_class(
        &mut self,
        template: &'c Template,
        resolved: &Resolved<'c>,
        stock: Option<&'static StockItem>,
        item: &mut ItemClass,
    ) -> Class {
        let mut sheet = Sheet::new(template, resolved);
        let graphic = sheet.take_roll(&Field::Graphic);
        let graphic = graphic.unwrap_or(i64::from(item.graphic).into());
        let mut class = derived(&item.name, stock, graphic);
        let sort = stock.map(|stock| stock.sort);
        if let Some(Value::Flag(stacks)) = resolved.get(&Field::Stackable) {
            item.stacks = *stacks;
        }
        if resolved.get(&Field::Layer).and_then(Layer::of) == Some(Layer::Mount) {
            // A mount must not fall onto its rider's corpse.
            sheet.take_flag(&Field::Movable);
            let stays = Statement::Assign("Movable", Expression::flag(false));
            class.constructor.push(stays);
        }
        // That goes without saying.
        sheet.take(&Field::Movable, |value| {
            (*value == Value::Flag(true)).then_some(())
        });
        let mut fields: Vec<Field> = PLAIN.into_iter().map(|(field, _)| field).collect();
        fields.extend([Field::Layer, Field::LootType, Field::Visibility]);
        for field in &fields {
            if let Some((name, value)) = sheet.take(field, |value| self.item_property(field, value))
            {
                class.constructor.push(Statement::Assign(name, value));
            }
        }
        let amount = sheet.take(&Field::Amount, |value| match value.bounds()? {
            (1, 1) => Some(None),
            (1.., ..=LARGEST_STACK) if item.stacks => Some(value.as_roll()),
            _ => None,
        });
        if let Some(Some(amount)) = amount {
            let amount = Statement::Assign("Amount", Expression::Number(amount));
            class.constructor.push(amount);
        }
        match sort {
            Some(ItemSort::Weapon) => self.arm(&mut sheet, &mut class),
            Some(ItemSort::Armor) => self.protect(&mut sheet, &mut class),
            Some(ItemSort::Clothing) => wear_out(&mut sheet, &mut class),
            Some(ItemSort::Container) => self.hold(template, &mut sheet, &mut class),
            _ => {}
        }
        if sort != Some(ItemSort::Container) && !resolved.parts.is_empty() {
            let what = "the parts of an item that is no container are left out";
            self.fitting(sheet.owner, template.span)
                .lose(Aspect::Parts, what);
        }
        if sheet.take_flag(&Field::Decays) == Some(false) {
            let lasts = overriding("bool Decays", Expression::flag(false));
            class.overrides.push(lasts);
        }
        traits::of_item(sort, &mut sheet, &mut class.overrides);
        class
            .constructor
            .extend(self.further_properties(class.base, &mut sheet));
        // The shops that trade the item have these.
        for field in [
            Field::BuyPrice,
            Field::SellPrice,
            Field::Raw(RESTOCK.into()),
        ] {
            sheet.values.remove(&field);
        }
        self.leave_out_the_rest(sheet, resolved);
        class
    }

    /// The property that every item has for a field, and its value.
    pub(super) fn item_property(
        &mut self,
        field: &Field,
        value: &Value,
    ) -> Option<(&'static str, Expression)> {
        let member = |of: &str, word: &str| Expression::code(format!("{of}.{}", pascal_case(word)));
        match field {
            // The servers have no name in common for the layer of a face.
            Field::Layer => Layer::of(value)
                .filter(|layer| *layer != Layer::Face)
                .map(|layer| ("Layer", member("Layer", layer.name()))),
            Field::Graphic => Some((
                "ItemID",
                self.expression(field, value, Drawer::Always(Sex::Other))?,
            )),
            Field::LootType => Some(("LootType", member("LootType", value.as_text()?))),
            Field::Visibility => Some(("Visible", Expression::flag(value.as_text()? == "regular"))),
            _ => {
                let (_, property) = PLAIN.into_iter().find(|(plain, _)| plain == field)?;
                let value = self.expression(field, value, Drawer::Always(Sex::Other))?;
                Some((property, value))
            }
        }
    }

    fn arm(&mut self, sheet: &mut Sheet<'c>, class: &mut Class) {
        self.assign(&OF_WEAPONS, sheet, &mut class.constructor);
        wear_out(sheet, class);
        // From Mondain's Legacy on, a swing is counted in seconds, and those of the base stay.
        let speed = sheet.take(&Field::Speed, |speed| {
            speed.as_integer().filter(|speed| (1..1000).contains(speed))
        });
        if let Some(speed) = speed {
            for signature in ["int OldSpeed", "int AosSpeed"] {
                let speed = Expression::Number(speed.into());
                class.overrides.push(overriding(signature, speed));
            }
        }
    }

    fn protect(&mut self, sheet: &mut Sheet<'c>, class: &mut Class) {
        let rating = [(Field::Armor, "BaseArmorRating")];
        self.assign(&rating, sheet, &mut class.constructor);
        wear_out(sheet, class);
        for element in Field::ELEMENTS {
            if let Some(percent) = sheet.take_integer(&Field::Resistance(element.into())) {
                let signature = format!("int Base{}Resistance", pascal_case(element));
                let percent = Expression::Number(percent.into());
                class.overrides.push(overriding(&signature, percent));
            }
        }
    }

    fn hold(&mut self, template: &'c Template, sheet: &mut Sheet<'c>, class: &mut Class) {
        let most = [(Field::MaxItems, "MaxItems")];
        self.assign(&most, sheet, &mut class.constructor);
        let stones = sheet.take(&Field::MaxWeight, |weight| match weight {
            Value::Decimal(stones @ 0.0..1e9) => Some(stones.ceil() as i64),
            _ => None,
        });
        if let Some(stones) = stones {
            let stones = Expression::Number(stones.into());
            let most = overriding("int DefaultMaxWeight", stones);
            class.overrides.push(most);
        }
        class.constructor.extend(self.contents(template, "this"));
    }
}

impl ItemClass {
    fn of_stock(stock: Option<&StockItem>, graphic: Graphic) -> ItemClass {
        ItemClass {
            name: stock.map_or("Item", |stock| stock.class).into(),
            stacks: stock.is_some_and(|stock| stock.sort == ItemSort::Stack),
            graphic,
            stock_price: stock.and_then(|stock| stock.price).map(i64::from),
            ..ItemClass::default()
        }
    }
}

pub(super) fn overriding(signature: &str, value: Expression) -> Override {
    Override {
        signature: signature.into(),
        value,
    }
}

fn graphic_in(item: &Resolved) -> Option<Graphic> {
    first_number(item, &Field::Graphic)?.try_into().ok()
}

/// A class that is its base with another graphic.
pub(super) fn derived(name: &Text, stock: Option<&'static StockItem>, graphic: Roll) -> Class {
    let mut class = Class {
        name: name.clone(),
        base: stock.map_or("Item", |stock| stock.class),
        base_arguments: Vec::new(),
        role: Role::Item,
        constructor: Vec::new(),
        corpse_name: None,
        overrides: Vec::new(),
        loot: Vec::new(),
        methods_to_port: Vec::new(),
    };
    let graphic = Expression::Hex(graphic);
    match stock {
        Some(_) => class.constructor.push(Statement::Assign("ItemID", graphic)),
        None => class.base_arguments.push(graphic),
    }
    class
}

/// The durability of a weapon, armour or clothes, and the strength that it takes.
fn wear_out(sheet: &mut Sheet, class: &mut Class) {
    let code = &mut class.constructor;
    if let Some(strength) = sheet.take_roll(&Field::Strength) {
        let strength = Expression::Number(strength);
        code.push(Statement::Assign("StrRequirement", strength));
    }
    let hits = sheet.take_roll(&Field::Hits).map(Expression::Number);
    let most = sheet.take_roll(&Field::MaxHits).map(Expression::Number);
    let (most, hits) = match most {
        Some(most) => (Some(most), hits),
        None => (hits, None),
    };
    if let Some(most) = most {
        let hits = hits.unwrap_or(Expression::code("MaxHitPoints"));
        code.push(Statement::Assign("MaxHitPoints", most));
        code.push(Statement::Assign("HitPoints", hits));
    }
}
