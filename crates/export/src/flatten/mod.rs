//! Templates, loot and lists for a server that has only simple ones.
//!
//! A template becomes one for each variant, with all its inherited values, one list of equipment,
//! one of loot tables and one shop. A table becomes one weighted pick. Whatever else the sources
//! say is said by tables that are made up here. Nothing in this module knows how a server spells
//! any of it.

mod behaviour;
mod belongings;
mod entries;
mod lots;
mod names;
mod odds;
mod rolls;
mod shops;
mod spawned;
mod tables;
mod templates;
mod variants;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Action, Content, Definition, Field, Format, Graphic, Kind, Records, Reference, Resolved, Roll,
    Span, Subject, Target, Template, Text, Value,
};
use shardwright_servers::FlatDefinitions;

pub(crate) use self::belongings::{hair_field, is_held_as_a_field};
pub(crate) use self::names::UniqueNames;
pub(crate) use self::odds::{WholeWeights, tagged};
pub(crate) use self::templates::{FlatTemplate, Setting, Values, own_values};
pub(crate) use self::variants::variants_of;
use crate::aspect::{Aspect, DefinitionId, RecordId};
use crate::losses::{Fitting, Losses, subject_of};

/// What other records need to know of an item that is written.
#[derive(Clone)]
pub(crate) struct Item {
    pub id: Text,
    pub graphic: Graphic,
    buy_price: Option<i64>,
    sell_price: Option<i64>,
    /// How many a vendor has of it, if the item says.
    stock: Option<i64>,
    /// The size of its stack, where what makes it gives none.
    amount: Option<Roll>,
    /// Whether it comes with things inside, wherever it is made.
    is_filled: bool,
}

/// One of the templates that a mobile becomes.
pub(crate) struct Variant {
    pub id: Text,
    /// The probability that the mobile is this one.
    share: f64,
}

/// The ids under which definitions are written. They depend on the whole content, so that an export
/// of a part has the same ones.
#[derive(Default)]
pub(crate) struct WrittenIds {
    pub items: FxHashMap<DefinitionId, Item>,
    /// The items that are made up for bare graphics.
    pub graphics: FxHashMap<Graphic, Item>,
    /// The first variant has the template's own id.
    pub mobiles: FxHashMap<DefinitionId, Vec<Variant>>,
    /// Only the tables that this export writes.
    pub tables: FxHashMap<DefinitionId, Text>,
}

impl WrittenIds {
    /// The id of each template that a template becomes.
    pub fn of_template(&self, template: &DefinitionId) -> Vec<&Text> {
        if let Some(item) = self.items.get(template) {
            return vec![&item.id];
        }
        let variants = self.mobiles.get(template).into_iter().flatten();
        variants.map(|variant| &variant.id).collect()
    }
}

/// The record on whose behalf a target is flattened, and the field of it that loses what cannot be
/// made.
struct Owner {
    record: RecordId,
    aspect: Aspect,
}

impl Owner {
    fn of_entries(definition: impl Into<DefinitionId>) -> Owner {
        Owner {
            record: RecordId::of(definition),
            aspect: Aspect::Entries,
        }
    }
}

/// The definitions that are written so far.
pub(crate) struct Catalog<'c> {
    pub content: &'c Content,
    pub limits: &'c FlatDefinitions,
    pub losses: &'c mut Losses,
    pub records: Records,
    ids: WrittenIds,
    taken_ids: FxHashMap<Kind, UniqueNames>,
    /// The ids that are set aside for the loot tables and mobile lists.
    reserved_ids: FxHashMap<DefinitionId, Text>,
    /// What replaces each table, and each template that is a pick. Nothing does while it is worked
    /// on.
    replacements: FxHashMap<DefinitionId, Option<Target>>,
    /// The lots of each table or item that is more than one roll; none while it is worked on.
    spreads: FxHashMap<DefinitionId, Option<lots::Spread>>,
    /// The stack of each written item that has one of its own.
    own_amounts: FxHashMap<Text, Roll>,
    /// The position among the tables of each that was made up, by what it holds.
    made_up: FxHashMap<String, usize>,
    /// The id of each list of names, by its key and the sex that draws from it.
    name_lists: FxHashMap<(Text, Option<Text>), Option<Text>>,
}

impl<'c> Catalog<'c> {
    /// Gives out the ids of the whole content.
    pub fn new(content: &'c Content, limits: &'c FlatDefinitions, losses: &'c mut Losses) -> Self {
        let mut catalog = Catalog {
            content,
            limits,
            losses,
            records: Records::default(),
            ids: WrittenIds::default(),
            taken_ids: FxHashMap::default(),
            reserved_ids: FxHashMap::default(),
            replacements: FxHashMap::default(),
            spreads: FxHashMap::default(),
            own_amounts: FxHashMap::default(),
            made_up: FxHashMap::default(),
            name_lists: FxHashMap::default(),
        };
        catalog.claim_item_ids();
        catalog.claim_mobile_ids();
        for table in &content.tables {
            if matches!(table.kind, Kind::Loot | Kind::MobileList) {
                let id = catalog.claim(table.kind, &table.id);
                catalog.reserved_ids.insert(table.into(), id);
            }
        }
        catalog
    }

    fn claim_item_ids(&mut self) {
        let content = self.content;
        let templates = content.templates.par_iter();
        let items: Vec<_> = templates
            .filter_map(|template| Some((template, item_of(template, content)?)))
            .collect();
        for (template, mut item) in items {
            item.id = self.claim(Kind::Item, &item.id);
            if let Some(amount) = &item.amount {
                self.own_amounts.insert(item.id.clone(), amount.clone());
            }
            self.ids.items.insert(template.into(), item);
        }
    }

    fn claim_mobile_ids(&mut self) {
        let content = self.content;
        let most = self.limits.most_variants;
        let mobiles: Vec<_> = (content.templates.par_iter())
            .filter(|template| template.kind == Kind::Mobile)
            .map(|template| (template, variant_shares(template, most, content)))
            .collect();
        // Every template has its own id before any further variant takes a numbered one.
        let first_ids: Vec<Text> = mobiles
            .iter()
            .map(|(template, _)| self.claim(Kind::Mobile, &template.id))
            .collect();
        for ((template, shares), id) in mobiles.into_iter().zip(first_ids) {
            let mut variants = vec![Variant {
                id,
                share: shares[0],
            }];
            for &share in &shares[1..] {
                let id = self.claim(Kind::Mobile, &template.id);
                variants.push(Variant { id, share });
            }
            self.ids.mobiles.insert(template.into(), variants);
        }
    }

    fn claim(&mut self, kind: Kind, wanted: &str) -> Text {
        self.taken_ids.entry(kind).or_default().claim(wanted)
    }

    /// Writes the lists and tables of the kinds that are selected, and gives the templates of those
    /// kinds.
    pub fn flatten(&mut self, selected: &Records) -> Vec<FlatTemplate<'c>> {
        let content = self.content;
        let mut kinds = FxHashSet::default();
        kinds.extend(selected.templates.iter().map(|template| template.kind));
        kinds.extend(selected.tables.iter().map(|table| table.kind));
        kinds.extend(selected.value_lists.iter().map(|list| list.kind));

        for list in content
            .value_lists
            .iter()
            .filter(|list| kinds.contains(&list.kind))
        {
            if list.kind == Kind::Hues {
                let what = "a list of hues is left out; what uses it gets a range or one hue";
                self.losses.of(Subject::Lists, list.span).leave_out(what);
            } else if self.name_list(list, None).is_none() {
                self.losses
                    .of(Subject::Lists, list.span)
                    .leave_out("an empty list is left out");
            }
        }
        for table in content
            .tables
            .iter()
            .filter(|table| kinds.contains(&table.kind))
        {
            self.flatten_selected_table(table);
        }
        let templates = content
            .templates
            .iter()
            .filter(|template| kinds.contains(&template.kind));
        let templates = self.flatten_templates(templates.collect());
        self.name_unopened_shops(&selected.tables);
        templates
    }

    pub fn finish(self) -> (Records, WrittenIds) {
        (self.records, self.ids)
    }

    /// The losses of a template, which the report shows at `span`.
    pub fn fitting(&mut self, template: &Template, span: Span) -> Fitting<'_> {
        self.losses
            .of_record(RecordId::of(template), subject_of(template.kind), span)
    }

    /// The item that a template is written as.
    pub fn item(&self, template: &Template) -> Option<&Item> {
        self.ids.items.get(&template.into())
    }

    /// The item for a bare graphic, which is made up when it is first needed.
    fn graphic_item(&mut self, graphic: Graphic) -> Item {
        if let Some(item) = self.ids.graphics.get(&graphic) {
            return item.clone();
        }
        let id = self.claim(Kind::Item, &format!("graphic_0x{:04x}", graphic.0));
        let mut template = Template {
            id: id.clone(),
            ..Template::new(Kind::Item, &id, Span::BUILT_IN)
        };
        template.push(
            Action::Set(Field::Graphic, Value::number(graphic.0)),
            Span::BUILT_IN,
        );
        self.records.templates.push(template);
        let item = Item {
            id,
            graphic,
            buy_price: None,
            sell_price: None,
            stock: None,
            amount: None,
            is_filled: false,
        };
        self.ids.graphics.insert(graphic, item.clone());
        item
    }
}

/// The template or table that a target names.
pub(crate) fn definition<'c>(target: &Target, content: &'c Content) -> Option<Definition<'c>> {
    match target {
        Target::Reference(reference) => content.follow(reference).ok(),
        Target::Named(name) => content.spawnable(name).ok().map(Definition::Template),
        _ => None,
    }
}

/// Whether a template has nothing to add to what it picks.
pub(crate) fn is_only_a_pick(template: &Template, content: &Content) -> bool {
    match content.pick_of(template) {
        Some(Target::OneOf(_)) => template.statements.len() == 1,
        pick => pick.is_some(),
    }
}

fn reference(kind: Kind, id: &Text) -> Target {
    Target::Reference(Reference::new(kind, id.clone()))
}

fn variant_shares(mobile: &Template, most: usize, content: &Content) -> Vec<f64> {
    // What uses a pick goes straight to its options, so the pick needs no variants of its own.
    let most = if is_only_a_pick(mobile, content) {
        1
    } else {
        most
    };
    variants_of(mobile, most, content)
        .iter()
        .map(|(share, _)| *share)
        .collect()
}

/// A template as an item, unless it is a mobile, a pick or has no graphic.
fn item_of(template: &Template, content: &Content) -> Option<Item> {
    if template.kind != Kind::Item || content.pick_of(template).is_some() {
        return None;
    }
    let resolved = content.resolve(template);
    Some(Item {
        id: template.id.clone(),
        graphic: first_number(&resolved, &Field::Graphic)?.try_into().ok()?,
        buy_price: first_number(&resolved, &Field::BuyPrice),
        sell_price: first_number(&resolved, &Field::SellPrice),
        stock: stock_of(&resolved),
        amount: resolved.get(&Field::Amount).and_then(Value::as_roll),
        // Moongate's own items are filled only by a spawn region, and stay so.
        is_filled: content.format_of(template.span) != Some(Format::MoongateToml)
            && (resolved.get(&Field::Gold).is_some() || resolved.parts.iter().any(lots::is_inside)),
    })
}

/// UOX3's tag for how many more of an item a vendor stocks.
pub(crate) const RESTOCK: &str = "restock";

/// UOX3's vendors have the item's own amount, and its `restock` on top.
pub(crate) fn stock_of(item: &Resolved) -> Option<i64> {
    let restock = item.get(&Field::Raw(RESTOCK.into()))?.as_text()?;
    let restock = shardwright_content::parse_integer(restock).filter(|&more| more > 0)?;
    Some(restock.saturating_add(first_number(item, &Field::Amount).unwrap_or(1)))
}

/// The least value of a field's first option that is a number.
pub(crate) fn first_number(resolved: &Resolved, field: &Field) -> Option<i64> {
    let (least, _) = resolved
        .get(field)?
        .alternatives()
        .iter()
        .find_map(Value::bounds)?;
    Some(least)
}
