//! What is written under which id. An id depends on the whole content, so it is the same in an export of a part.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Action, Content, Definition, Field, Kind, ListedValue, Records, Reference, Span, Target,
    Template, Text, Value, ValueList,
};

use crate::Losses;

/// A mobile with more variants than this has the rest merged.
pub(super) const MOST_VARIANTS: usize = 16;

/// Names that are each given out once.
#[derive(Default)]
pub(super) struct UniqueNames(FxHashMap<Text, u32>);

impl UniqueNames {
    /// `wanted` or, if that is taken, `wanted` with a number after it.
    pub fn claim(&mut self, wanted: &str) -> Text {
        let wanted = if wanted.trim().is_empty() {
            "unnamed"
        } else {
            wanted
        };
        let mut name = Text::new(wanted);
        while self.0.contains_key(&name) {
            let last = self.0.entry(wanted.into()).or_default();
            *last += 1;
            name = format!("{wanted}_{last}").into();
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

/// What other records need to know of an item that is written.
#[derive(Clone)]
pub(super) struct Item {
    pub id: Text,
    /// The key of its template, unless it is a bare graphic.
    pub key: Option<Text>,
    pub graphic: u16,
    pub buy_price: Option<i64>,
    pub sell_price: Option<i64>,
}

pub(super) struct Catalog<'c> {
    pub content: &'c Content,
    pub losses: &'c mut Losses,
    pub held: Records,
    ids: FxHashMap<Kind, UniqueNames>,
    pub items: FxHashMap<*const Template, Item>,
    /// The id and the probability of each variant. The first has the template's own id.
    pub mobiles: FxHashMap<*const Template, Vec<(Text, f64)>>,
    /// The ids of the loot tables and the mobile lists.
    pub table_ids: FxHashMap<(Kind, &'c Text), Text>,
    /// What stands for each table, and each template that is a pick. Nothing does while it is being fitted.
    pub stand_ins: FxHashMap<(Kind, &'c Text), Option<Target>>,
    /// The tables and shops that were made up, by what they hold.
    pub made_up: FxHashMap<String, usize>,
    graphics: FxHashMap<u16, Item>,
    name_lists: FxHashMap<(&'c Text, Option<Text>), Option<Text>>,
}

pub(super) fn subject(kind: Kind) -> &'static str {
    match kind {
        Kind::Item => "items",
        Kind::Mobile | Kind::Overlay => "mobiles",
        Kind::Loot => "loot tables",
        _ => "lists",
    }
}

pub(super) fn reference(kind: Kind, id: &Text) -> Target {
    Target::Reference(Reference::new(kind, id.clone()))
}

impl<'c> Catalog<'c> {
    pub fn new(content: &'c Content, losses: &'c mut Losses) -> Self {
        let (held, ids, items, mobiles, table_ids, stand_ins, made_up, graphics, name_lists) =
            Default::default();
        let mut catalog = Catalog {
            content,
            losses,
            held,
            ids,
            items,
            mobiles,
            table_ids,
            stand_ins,
            made_up,
            graphics,
            name_lists,
        };
        let of_kind = |kind| {
            content
                .templates
                .par_iter()
                .filter(move |template| template.kind == kind)
        };

        for (template, mut item) in of_kind(Kind::Item)
            .filter_map(|it| Some((it, item(it, content)?)))
            .collect::<Vec<_>>()
        {
            item.id = catalog.claim(Kind::Item, &item.id);
            catalog.items.insert(template, item);
        }
        let shares = |template: &'c Template| {
            let most = if is_only_a_pick(template, content) {
                1
            } else {
                MOST_VARIANTS
            };
            (
                template,
                content
                    .variants(template, most)
                    .iter()
                    .map(|variant| variant.0)
                    .collect::<Vec<_>>(),
            )
        };
        let mobiles: Vec<_> = of_kind(Kind::Mobile).map(shares).collect();
        for (template, shares) in &mobiles {
            let first = catalog.claim(Kind::Mobile, &template.id);
            catalog.mobiles.insert(*template, vec![(first, shares[0])]);
        }
        for (template, shares) in mobiles {
            let variant = |&share| (catalog.claim(Kind::Mobile, &template.id), share);
            let others: Vec<_> = shares[1..].iter().map(variant).collect();
            catalog.mobiles.entry(template).or_default().extend(others);
        }
        for table in content
            .tables
            .iter()
            .filter(|table| matches!(table.kind, Kind::Loot | Kind::MobileList))
        {
            let id = catalog.claim(table.kind, &table.id);
            catalog.table_ids.insert((table.kind, &table.key), id);
        }
        catalog
    }

    pub fn claim(&mut self, kind: Kind, wanted: &str) -> Text {
        self.ids.entry(kind).or_default().claim(wanted)
    }

    /// Fits the selected templates, tables and lists, and what has to be made up for them.
    pub fn fit_definitions(&mut self, selected: &Records) {
        let content = self.content;
        let templates = selected.templates.iter().map(|it| it.kind);
        let tables = selected.tables.iter().map(|it| it.kind);
        let kinds: FxHashSet<Kind> = templates
            .chain(tables)
            .chain(selected.value_lists.iter().map(|it| it.kind))
            .collect();
        for list in content
            .value_lists
            .iter()
            .filter(|list| kinds.contains(&list.kind))
        {
            if list.kind == Kind::Hues {
                self.losses.add(
                    "lists",
                    "a list of hues is left out; its users get a range or one hue",
                    list.span,
                );
            } else if self.name_list(list, None).is_none() {
                self.losses
                    .add("lists", "an empty list is left out", list.span);
            }
        }
        content
            .tables
            .iter()
            .filter(|table| kinds.contains(&table.kind))
            .for_each(|table| self.fit_listed_table(table));
        self.fit_templates(
            content
                .templates
                .iter()
                .filter(|template| kinds.contains(&template.kind)),
        );
        let opened: FxHashSet<&Text> = self
            .held
            .tables
            .iter()
            .filter(|it| it.kind == Kind::Shop)
            .map(|it| &it.id)
            .collect();
        for shop in selected
            .tables
            .iter()
            .filter(|it| it.kind == Kind::Shop && !opened.contains(&it.id))
        {
            self.losses.add(
                "shops",
                "a shop list that is no vendor's last is merged into another, or left out",
                shop.span,
            );
        }
    }

    /// The template that a bare graphic needs.
    pub fn graphic_item(&mut self, graphic: u16) -> Item {
        if let Some(item) = self.graphics.get(&graphic) {
            return item.clone();
        }
        let id = self.claim(Kind::Item, &format!("graphic_0x{graphic:04x}"));
        let mut template = Template {
            id: id.clone(),
            ..Template::new(Kind::Item, &id, Span::BUILT_IN)
        };
        template.push(
            Action::Set(Field::Graphic, Value::number(graphic)),
            Span::BUILT_IN,
        );
        self.held.templates.push(template);
        self.graphics
            .entry(graphic)
            .or_insert(Item {
                id,
                key: None,
                graphic,
                buy_price: None,
                sell_price: None,
            })
            .clone()
    }

    /// The id of a list of names, or of the part of it that one sex draws from.
    pub fn name_list(&mut self, list: &'c ValueList, sex: Option<&Text>) -> Option<Text> {
        let sex = sex.filter(|_| list.values.iter().any(|listed| listed.sex.is_some()));
        if let Some(id) = self.name_lists.get(&(&list.key, sex.cloned())) {
            return id.clone();
        }
        let fits = |listed: &&ListedValue| {
            sex.is_none() || listed.sex.is_none() || listed.sex.as_ref() == sex
        };
        let wanted = sex.map_or_else(|| list.id.to_string(), |sex| format!("{}_{sex}", list.id));
        let id = self.add_names(
            &wanted,
            list.values.iter().filter(fits).map(|listed| &listed.value),
            list.span,
        );
        self.name_lists
            .entry((&list.key, sex.cloned()))
            .or_insert(id)
            .clone()
    }

    /// Adds a list of names, unless it would be empty.
    pub fn add_names<'v>(
        &mut self,
        id: &str,
        names: impl Iterator<Item = &'v Value>,
        span: Span,
    ) -> Option<Text> {
        let names =
            names.filter_map(|name| Some(name.as_text()?.trim()).filter(|name| !name.is_empty()));
        let values: Vec<_> = names
            .map(|name| ListedValue {
                value: Value::text(name),
                sex: None,
            })
            .collect();
        if values.is_empty() {
            return None;
        }
        // These are the only ids whose case the loader ignores, and `{gender}` is a word of its own.
        let id = self.claim(Kind::Names, &id.trim().to_lowercase().replace('{', "_"));
        self.held.value_lists.push(ValueList {
            kind: Kind::Names,
            id: id.clone(),
            key: id.clone(),
            values,
            span,
        });
        Some(id)
    }

    /// The template or table that a target names.
    pub fn definition(&self, target: &Target) -> Option<Definition<'c>> {
        match target {
            Target::Reference(reference) => self.content.follow(reference).ok(),
            Target::Named(name) => self.content.spawnable(name).ok().map(Definition::Template),
            _ => None,
        }
    }
}

/// Whether a template has nothing to add to what it picks.
pub(super) fn is_only_a_pick(template: &Template, content: &Content) -> bool {
    content
        .pick_of(template)
        .is_some_and(|pick| !matches!(pick, Target::OneOf(_)) || template.statements.len() == 1)
}

fn item(template: &Template, content: &Content) -> Option<Item> {
    if content.pick_of(template).is_some() {
        return None;
    }
    let resolved = content.resolve(template);
    let first = |field| {
        resolved
            .get(field)?
            .alternatives()
            .iter()
            .find_map(|value| Some(value.bounds()?.0))
    };
    Some(Item {
        id: template.id.clone(),
        key: Some(template.key.clone()),
        graphic: first(&Field::Graphic)?.try_into().ok()?,
        buy_price: first(&Field::BuyPrice),
        sell_price: first(&Field::SellPrice),
    })
}
