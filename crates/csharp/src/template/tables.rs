//! Makes the tables that templates name: loot packs, their lists of items, and shops.

use shardwright_content::{
    Entry, Kind, Reference, Roll, Slot, Span, Table, TableMode, Target, Text, Weighted, snake_case,
};

use super::drafts::model_roll;
use super::recipes::Recipe;
use super::{ClassTemplates, Needs};
use crate::eval::{Evaluator, Odds, Outcome, PackEntry, Ware};
use crate::program::{ClassId, Lookup};
use crate::value::{Symbol, Value};

/// What stands in a table for an entry that cannot be known.
const UNKNOWN: Target = Target::Opaque(Text::new_static("what only the server can make"));

/// Which table of a class to make.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TableRecipe {
    /// The `LootPack` in a static member.
    Pack(Text, Share),
    /// The array of `LootPackItem`s in a static member.
    Items(Text),
    /// The class is an `SBInfo`.
    Shop,
}

/// Which of a pack's entries count. A pack is added twice, and gives some of them each time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Share {
    All,
    AtSpawn,
    AtDeath,
}

impl TableRecipe {
    /// The name by which templates find the table.
    pub fn reference(&self, lookup: &Lookup, class: ClassId) -> Reference {
        let holder = lookup.program.full_name(class);
        let (kind, member, suffix) = match self {
            TableRecipe::Shop => return Reference::new(Kind::Shop, holder),
            TableRecipe::Items(member) => (Kind::ItemList, member, ""),
            TableRecipe::Pack(member, Share::All) => (Kind::Loot, member, ""),
            TableRecipe::Pack(member, Share::AtSpawn) => (Kind::Loot, member, " at spawn"),
            TableRecipe::Pack(member, Share::AtDeath) => (Kind::Loot, member, " at death"),
        };
        // `Parrot` must go on meaning the bird, and not the pack that has one in it.
        let is_taken = || {
            let engine = lookup.program.engine();
            lookup.find_class(member, class, engine).is_some()
        };
        if holder == "LootPack" && !is_taken() {
            Reference::new(kind, format!("{member}{suffix}"))
        } else {
            Reference::new(kind, format!("{holder}.{member}{suffix}"))
        }
    }
}

impl ClassTemplates {
    /// One table of a class, and no template.
    pub fn of_table<'p>(
        lookup: &'p Lookup<'p>,
        class: ClassId,
        recipe: &TableRecipe,
    ) -> ClassTemplates {
        let mut evaluator = Evaluator::new(lookup, class);
        let mut needs = Needs::default();
        let mut maker = EntryMaker {
            evaluator: &mut evaluator,
            needs: &mut needs,
        };
        let unknown = (Value::Unknown, lookup.class(class).span());
        let (mode, entries, span) = match recipe {
            TableRecipe::Pack(member, share) => {
                let (pack, span) = maker.evaluator.open_table(class, member).unwrap_or(unknown);
                (TableMode::Each, maker.of_pack(&pack, *share, span), span)
            }
            TableRecipe::Items(member) => {
                let (list, span) = maker.evaluator.open_table(class, member).unwrap_or(unknown);
                (TableMode::Pick(1), maker.of_list(&list, span), span)
            }
            TableRecipe::Shop => (TableMode::Each, maker.of_shop(class), unknown.1),
        };
        ClassTemplates {
            tables: vec![table(recipe.reference(lookup, class), mode, entries, span)],
            needs: needs.sorted(),
            ..ClassTemplates::default()
        }
    }
}

pub fn table(name: Reference, mode: TableMode, entries: Vec<Entry>, span: Span) -> Table {
    Table {
        kind: name.kind,
        id: snake_case(&name.name.replace('.', " ")),
        key: name.name,
        mode,
        entries,
        properties: Vec::new(),
        span,
    }
}

/// Turns evaluated values into entries, and notes what those name.
pub struct EntryMaker<'a, 'p> {
    pub evaluator: &'a mut Evaluator<'p>,
    pub needs: &'a mut Needs,
}

impl EntryMaker<'_, '_> {
    /// A table that another evaluation makes.
    pub fn named_table(&mut self, class: ClassId, recipe: TableRecipe) -> Target {
        let reference = recipe.reference(self.evaluator.lookup, class);
        self.needs.tables.push((class, recipe));
        Target::Reference(reference)
    }

    pub fn of_pack(&mut self, pack: &Value, share: Share, span: Span) -> Vec<Entry> {
        let mut entries = Vec::new();
        for line in self.evaluator.pack_entries(pack) {
            match line {
                None => entries.push(Entry::new(UNKNOWN, span)),
                Some(line)
                    if share == Share::All || line.is_at_spawn == (share == Share::AtSpawn) =>
                {
                    entries.push(self.of_pack_entry(&line));
                }
                Some(_) => {}
            }
        }
        entries
    }

    fn of_pack_entry(&mut self, line: &PackEntry) -> Entry {
        let mut entry = Entry::new(UNKNOWN, line.span);
        let is_single = line.quantity == Roll::Fixed(1);
        let elements = self
            .evaluator
            .list_elements(&line.items)
            .unwrap_or_default();
        match &line.items {
            // The quantity is the size of a stack, and with a table it would be a number of rolls.
            Value::Symbol(list) if is_single && elements.len() > 1 => {
                let Symbol { class, name, .. } = &**list;
                entry.target = self.named_table(*class, TableRecipe::Items(name.clone()));
            }
            _ => {
                let odds = self.odds_of_all(&elements);
                entry.target = self.target(&odds);
                if !is_single && self.evaluator.may_stack(&odds) {
                    entry.amount = Some(line.quantity.clone());
                }
            }
        }
        entry.chance = (line.chance < 1.0).then_some(line.chance);
        if line.is_at_spawn {
            entry.properties.push(("at_spawn".into(), "true".into()));
        }
        if let Some([most, least, greatest]) = line.magic {
            let magic = format!("up to {most} properties, of intensity {least} to {greatest}");
            entry.properties.push(("magic".into(), magic.into()));
        }
        entry
    }

    fn odds_of_all(&mut self, elements: &[Value]) -> Odds {
        let mut all = Odds::default();
        for element in elements {
            match self.evaluator.pack_items(element) {
                Some(items) => all.add_all(&items.odds, items.weight.into()),
                None => all.add(Outcome::Unknown, 1.0),
            }
        }
        all
    }

    fn of_list(&mut self, list: &Value, span: Span) -> Vec<Entry> {
        let Some(elements) = self.evaluator.list_elements(list) else {
            return vec![Entry::new(UNKNOWN, span)];
        };
        let mut entries = Vec::new();
        for element in &elements {
            entries.push(match self.evaluator.pack_items(element) {
                Some(items) => Entry {
                    weight: Some(items.weight),
                    ..Entry::new(self.target(&items.odds), items.span)
                },
                None => Entry::new(UNKNOWN, span),
            });
        }
        entries
    }

    /// One of some outcomes, by weight.
    pub fn target(&mut self, odds: &Odds) -> Target {
        let mut options = Vec::new();
        for (outcome, weight) in odds.weighted() {
            let value = match outcome {
                Outcome::Item(class) => {
                    self.needs.classes.extend(class.class);
                    Target::Reference(Reference::new(Kind::Item, class.name.clone()))
                }
                Outcome::Nothing => Target::Nothing,
                Outcome::Unknown => UNKNOWN,
            };
            options.push(Weighted { weight, value });
        }
        match options.len() {
            0 | 1 => options.pop().map_or(UNKNOWN, |only| only.value),
            _ => Target::OneOf(options),
        }
    }

    fn of_shop(&mut self, class: ClassId) -> Vec<Entry> {
        let constructor = Recipe::plain(self.evaluator.lookup, class).constructor;
        let mut entries = Vec::new();
        for ware in self.evaluator.wares(constructor) {
            // A line whose class is drawn is a line for each class, with its chance.
            let class = ware.is_there.select(&ware.class, &Value::Unset);
            for leaf in class
                .leaves()
                .into_iter()
                .filter(|leaf| **leaf != Value::Unset)
            {
                entries.push(self.of_ware(&ware, leaf, class.is(leaf).probability()));
            }
        }
        entries
    }

    fn of_ware(&mut self, ware: &Ware, class: &Value, chance: f64) -> Entry {
        let lookup = self.evaluator.lookup;
        let target = match class {
            Value::Type(name) => match name.class {
                // A vendor can offer to buy a whole family, such as `BaseHat`.
                Some(id) if lookup.class(id).is_abstract || !lookup.class(id).is_nameable() => {
                    Target::Opaque(name.name.clone())
                }
                class => {
                    self.needs.classes.extend(class);
                    let kind = class.and_then(|id| lookup.kind(id)).unwrap_or(Kind::Item);
                    Target::Reference(Reference::new(kind, name.name.clone()))
                }
            },
            _ => UNKNOWN,
        };
        let price =
            model_roll(&ware.price).map(|price| ("price".into(), price.expression().into()));
        let economy = ware
            .is_in_economy
            .then(|| ("economy".into(), "true".into()));
        Entry {
            amount: model_roll(&ware.stock).filter(|_| ware.trade == Slot::Sells),
            chance: (chance < 1.0).then_some(chance),
            trade: Some(ware.trade.clone()),
            properties: price.into_iter().chain(economy).collect(),
            ..Entry::new(target, ware.span)
        }
    }
}
