//! What is worn, carried and dropped, and the methods that roll loot tables.

use shardwright_content::{
    Definition, Entry, Field, Graphic, Instance, Kind, Resolved, ResolvedPart, Roll, Sex, Slot,
    Span, Table, TableMode, Target, Template, Text, Thing, Value, Weighted, limits,
};
use shardwright_formats::print::csharp::{Expression, HELPERS, LOOT, Method, Statement};

use super::items::ItemClass;
use super::loot::is_treasure_map;
use super::picks::{by_alternatives, by_chance, by_shares, by_weights};
use super::values::{Drawer, fits_an_int};
use super::{Scribe, pick_of};
use crate::aspect::Aspect;
use crate::flatten::{definition, hair_field};

/// The parameter of a method that fills a container.
const CONTAINER: &str = "container";
/// More of an item than this become one stack, although the item does not stack.
const MOST_UNSTACKED: i64 = 20;
const UNKNOWN: &str =
    "what is no item that the server can make, or what leads back to itself, is left out";

/// Where items go, and on whose behalf.
#[derive(Clone, Copy)]
struct Packing<'a> {
    owner: Definition<'a>,
    span: Span,
    /// The code for the container.
    container: &'static str,
    amount: Option<&'a Roll>,
    /// The properties that each item is given.
    properties: &'a [(&'static str, Expression)],
}

impl<'c> Scribe<'c> {
    /// The statements that dress a creature and fill its backpack. Loot that `GenerateLoot` cannot
    /// give is among them.
    pub(super) fn belongings(
        &mut self,
        mobile: &'c Template,
        variant: &Resolved<'c>,
        carries_loot: bool,
    ) -> Vec<Statement> {
        let owner = Definition::Template(mobile);
        let parts = variant.parts.iter().filter(|added| match added.part.slot {
            Slot::Sells | Slot::Buys => false,
            Slot::Loot => carries_loot && !is_treasure_map(added, variant),
            _ => true,
        });
        by_alternatives(parts, |added| match added.part.slot {
            Slot::Worn => self.wear(owner, added),
            Slot::Loot => {
                let what = "loot that differs between variants is carried from the start";
                self.fitting(owner, added.span).lose(Aspect::Parts, what);
                self.pack(owner, added, "Backpack")
            }
            _ => self.pack(owner, added, "Backpack"),
        })
    }

    /// The call that puts an item's contents into a container, if it has any.
    pub(super) fn contents(&mut self, item: &'c Template, container: &str) -> Vec<Statement> {
        let owner = Definition::Template(item);
        let variants = self.variants_of(item);
        if variants.iter().all(|(_, variant)| variant.parts.is_empty()) {
            return Vec::new();
        }
        let method = self.method(owner, "Fill", |scribe| {
            let mut arms = Vec::new();
            for (share, variant) in &variants {
                let pack = |part| scribe.pack(owner, part, CONTAINER);
                arms.push((*share, by_alternatives(&variant.parts, pack)));
            }
            by_shares(arms)
        });
        if method.is_none() {
            self.fitting(owner, item.span).lose(Aspect::Loot, UNKNOWN);
        }
        call_with(method, container)
    }

    /// The name of a definition's method, which is written when it is first needed.
    fn method(
        &mut self,
        definition: Definition,
        verb: &str,
        write: impl FnOnce(&mut Self) -> Vec<Statement>,
    ) -> Option<Text> {
        if let Some(known) = self.methods.get(&definition.into()) {
            return known.clone();
        }
        if self.depth > limits::NESTING {
            return None;
        }
        self.methods.insert(definition.into(), None);
        self.depth += 1;
        let body = write(self);
        self.depth -= 1;
        let name = self.identifiers.claim(verb, definition.id());
        self.scripts.loot.push(Method {
            signature: format!("void {name}(Container {CONTAINER})"),
            body,
        });
        let method = Text::from(format!("{LOOT}.{name}"));
        self.methods.insert(definition.into(), Some(method.clone()));
        self.scripts.used.insert(definition.into());
        Some(method)
    }

    fn wear(&mut self, owner: Definition<'c>, resolved: &ResolvedPart<'c>) -> Vec<Statement> {
        let ResolvedPart { part, span, .. } = *resolved;
        let options = self.options(&part.target);
        if options.gives_several || part.amount.is_some() {
            let what = "equipment is one item at a time";
            self.fitting(owner, span).lose(Aspect::Equipment, what);
        }
        if options.names_unknown {
            self.fitting(owner, span).lose(Aspect::Equipment, UNKNOWN);
        }
        let mut properties = self.properties(owner, resolved);
        let hue = properties.iter().position(|(name, _)| *name == "Hue");
        let hue = hue.map(|position| properties.remove(position).1);
        let mut arms = Vec::new();
        for (thing, share) in options.shares {
            let graphic = self.graphic_of(thing).unwrap_or_default();
            let mut code = Vec::new();
            if let Some(style) = hair_field(graphic) {
                code = self.grow(thing, graphic, style, hue.clone());
            } else if graphic == Instance::BACKPACK {
                // Every creature has a backpack already.
                if let Thing::Template(backpack) = thing {
                    // Its class comes first, so that it is known when its contents lead back to it.
                    self.item_class(backpack);
                    code = self.contents(backpack, "Backpack");
                }
            } else if let Some(item) = self.class_of(thing) {
                let new = Expression::New(item.name, properties.clone());
                let arguments = [Expression::code("this"), new].into_iter();
                let arguments = arguments.chain(hue.clone()).collect();
                code.push(Statement::Call(format!("{HELPERS}.Wear").into(), arguments));
            } else {
                self.fitting(owner, span).lose(Aspect::Equipment, UNKNOWN);
            }
            arms.push((share, code));
        }
        by_chance(part.chance, by_shares(arms))
    }

    /// Hair and beards are no items in these servers.
    fn grow(
        &mut self,
        hair: Thing<'c>,
        graphic: Graphic,
        style: &Field,
        mut hue: Option<Expression>,
    ) -> Vec<Statement> {
        if let Thing::Template(item) = hair {
            self.scripts.used.insert(item.into());
            if hue.is_none()
                && let Some(own) = self.content.resolve(item).get(&Field::Hue)
            {
                hue = self.expression(&Field::Hue, own, Drawer::Always(Sex::Other));
            }
        }
        let [style, color] = match style {
            Field::HairStyle => ["HairItemID", "HairHue"],
            _ => ["FacialHairItemID", "FacialHairHue"],
        };
        let graphic = Expression::Hex(i64::from(graphic).into());
        let mut code = vec![Statement::Assign(style, graphic)];
        // Hair that is to match itself stays as it is.
        hue.take_if(|hue| *hue == Expression::code(color));
        code.extend(hue.map(|hue| Statement::Assign(color, hue)));
        code
    }

    /// What a part sets of its item.
    fn properties(
        &mut self,
        owner: Definition,
        resolved: &ResolvedPart,
    ) -> Vec<(&'static str, Expression)> {
        let fields = resolved.part.fields.iter();
        let fields = fields.map(|(field, value)| (field, value));
        let mut properties = Vec::new();
        for (field, value) in fields.chain(resolved.tint.map(|hue| (&Field::Hue, hue))) {
            let property = match (field, value) {
                (Field::Layer, _)
                    if resolved.part.target == Target::Graphic(Instance::BACKPACK) =>
                {
                    continue;
                }
                (Field::Hue, Value::MatchHair) if owner.kind() == Kind::Mobile => {
                    Some(("Hue", Expression::code("HairHue")))
                }
                _ => self.item_property(field, value),
            };
            match property {
                Some((name, value)) => {
                    properties.retain(|(earlier, _)| *earlier != name);
                    properties.push((name, value));
                }
                None => {
                    let what = format!("`{field}` of a worn or packed item is left out");
                    self.fitting(owner, resolved.span).lose(Aspect::Parts, what);
                }
            }
        }
        properties
    }

    pub(super) fn pack(
        &mut self,
        owner: Definition<'c>,
        resolved: &ResolvedPart<'c>,
        container: &'static str,
    ) -> Vec<Statement> {
        let ResolvedPart { part, span, .. } = *resolved;
        let mut lose = |what: &str| {
            self.fitting(owner, span)
                .lose(Aspect::Parts, what.to_owned());
        };
        match &part.slot {
            Slot::Worn | Slot::Pack | Slot::Inside | Slot::Loot => {}
            Slot::In(_) => lose("what is in a carried container lies beside it"),
            other => {
                lose(&format!(
                    "a part in the slot `{}` is left out",
                    other.name()
                ));
                return Vec::new();
            }
        }
        let packing = Packing {
            owner,
            span,
            container,
            amount: part.amount.as_ref(),
            properties: &self.properties(owner, resolved),
        };
        by_chance(part.chance, self.give(&part.target, packing))
    }

    fn give(&mut self, target: &Target, mut packing: Packing) -> Vec<Statement> {
        if packing.amount.is_some_and(|amount| !fits_an_int(amount)) {
            self.lose(packing, "an amount that is too large for the server is 1");
            packing.amount = None;
        }
        let named = definition(target, self.content);
        if let Some(Definition::Table(table)) = named
            && (packing.properties.is_empty() || self.options(target).gives_several)
        {
            let method = self.method(Definition::Table(table), "Roll", |scribe| {
                scribe.roll(table)
            });
            return repeated(packing.amount, self.call(method, packing));
        }
        let options = self.options(target);
        if options.gives_several {
            return self.give_several(target, named, packing);
        }
        if options.names_unknown {
            self.lose(packing, UNKNOWN);
        }
        // The amount of a table is a number of rolls.
        let is_table = matches!(named, Some(Definition::Table(_)));
        let rolls = packing.amount.take_if(|_| is_table);
        let mut arms = Vec::new();
        let mut of_itself = 0.0;
        for (thing, share) in options.shares {
            match self.class_of(thing) {
                Some(item) => arms.push((share, self.drop_item(item, packing))),
                None if matches!(thing, Thing::Template(item) if self.open_items.contains(&item.into())) =>
                {
                    self.lose(packing, "a container that can hold another like itself holds one of the alternatives");
                    of_itself += share;
                }
                None => self.lose(packing, UNKNOWN),
            }
        }
        // The innermost container would have held one of the others, such as its gold.
        for (share, _) in &mut arms {
            *share /= 1.0 - of_itself;
        }
        repeated(rolls, by_shares(arms))
    }

    /// For a pick that has tables among its options.
    fn give_several(
        &mut self,
        target: &Target,
        named: Option<Definition<'c>>,
        packing: Packing,
    ) -> Vec<Statement> {
        if let Target::OneOf(options) = target {
            let arms = options.iter().map(|option| Weighted {
                weight: option.weight,
                value: self.give(&option.value, packing),
            });
            return by_weights(arms.collect());
        }
        let mut method = None;
        if let Some(owner @ Definition::Template(template)) = named
            && let Some(pick) = pick_of(template, self.content)
        {
            let inner = Packing::of_method(owner, template.span, None);
            method = self.method(owner, "Roll", |scribe| scribe.give(&pick, inner));
        }
        repeated(packing.amount, self.call(method, packing))
    }

    fn call(&mut self, method: Option<Text>, packing: Packing) -> Vec<Statement> {
        if method.is_none() {
            self.lose(packing, UNKNOWN);
        } else if !packing.properties.is_empty() {
            self.lose(packing, "what a part sets of a table's items is left out");
        }
        call_with(method, packing.container)
    }

    fn roll(&mut self, table: &'c Table) -> Vec<Statement> {
        let mut arms = Vec::new();
        for entry in &table.entries {
            let weight = self.content.weight_of(entry.weight, &entry.target);
            arms.push(Weighted {
                weight: u32::try_from(weight).unwrap_or(u32::MAX),
                value: self.give_entry(table, entry),
            });
        }
        match table.mode {
            TableMode::Each => arms.into_iter().flat_map(|arm| arm.value).collect(),
            TableMode::Pick(picks) => {
                let picks = i64::from(picks.min(limits::COUNT));
                repeated(Some(&picks.into()), by_weights(arms))
            }
        }
    }

    fn give_entry(&mut self, table: &'c Table, entry: &'c Entry) -> Vec<Statement> {
        let owner = Definition::Table(table);
        self.fitting(owner, entry.span)
            .keep_of_entry(&mut entry.properties.clone(), |name, _| name == "comment");
        let packing = Packing::of_method(owner, entry.span, entry.amount.as_ref());
        by_chance(entry.chance, self.give(&entry.target, packing))
    }

    fn drop_item(&mut self, item: ItemClass, packing: Packing) -> Vec<Statement> {
        let (class, amount) = match &item.pile {
            Some((class, amount)) => (class.clone(), packing.amount.or(Some(amount))),
            None => (item.name, packing.amount),
        };
        let method = Text::from(format!("{}.DropItem", packing.container));
        let drop = |set| vec![Statement::Call(method, vec![Expression::New(class, set)])];
        let mut properties = packing.properties.to_vec();
        let Some(amount) = amount else {
            return drop(properties);
        };
        let (least, most) = amount.bounds();
        if most < 1 || (!item.stacks && most <= MOST_UNSTACKED) {
            return repeated(Some(amount), drop(properties));
        }
        if !item.stacks {
            properties.retain(|(name, _)| *name != "Stackable");
            properties.push(("Stackable", Expression::flag(true)));
        }
        // A stack of none is nothing.
        let mut chance = None;
        let mut size = Expression::Number(amount.clone());
        if least < 1 && matches!(amount, Roll::Range(..)) {
            chance = Some(most as f64 / (most - least + 1) as f64);
            size = Expression::Number(Roll::range(1, most));
        } else if least < 1 {
            self.lose(packing, "a stack that can be rolled as none has at least 1");
            size = Expression::Call("Math.Max".into(), vec![Expression::Number(1.into()), size]);
        }
        properties.push(("Amount", size));
        by_chance(chance, drop(properties))
    }

    fn lose(&mut self, packing: Packing, what: &'static str) {
        self.fitting(packing.owner, packing.span)
            .lose(Aspect::Loot, what);
    }
}

impl<'a> Packing<'a> {
    fn of_method(owner: Definition<'a>, span: Span, amount: Option<&'a Roll>) -> Packing<'a> {
        Packing {
            owner,
            span,
            container: CONTAINER,
            amount,
            properties: &[],
        }
    }
}

fn call_with(method: Option<Text>, container: &str) -> Vec<Statement> {
    let call = method.map(|method| Statement::Call(method, vec![Expression::code(container)]));
    call.into_iter().collect()
}

fn repeated(times: Option<&Roll>, code: Vec<Statement>) -> Vec<Statement> {
    match times {
        Some(times) if times.bounds().1 < 1 => Vec::new(),
        Some(times) if times.fixed() != Some(1) && !code.is_empty() => {
            vec![Statement::Repeat(times.clone(), code)]
        }
        _ => code,
    }
}
