//! Where Moongate's inheritance is not the model's.
//!
//! In the model, an heir gets every statement of its base, and its own come after. Moongate differs
//! in a few keys, so each template gets statements at its end that make up the difference. Those
//! depend on its bases, which may be in any file of any source.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Action, Content, Diagnostic, Field, Format, Kind, Part, Records, Reference, Slot, Span,
    Statement, Table, Target, Template, Text, Value, codes,
};

use super::gender;
use super::keys::{NOT_INHERITED, VENDOR};

/// Completes templates and shops that are all in one `Records`.
pub(super) fn apply(records: &mut Records) {
    let definitions = definitions_of([&*records]);
    let no_aliases = BTreeMap::new();
    let content = Content::for_linking(Format::MoongateToml, definitions, [], None, &no_aliases);
    Linker::new(&content).complete(records);
}

/// A copy of the templates and the shops, which is all that linking looks at.
pub(super) fn definitions_of<'r>(files: impl IntoIterator<Item = &'r Records>) -> Records {
    let mut definitions = Records::default();
    for records in files {
        definitions.templates.extend_from_slice(&records.templates);
        let shops = records
            .tables
            .iter()
            .filter(|table| table.kind == Kind::Shop);
        definitions.tables.extend(shops.cloned());
    }
    definitions
}

/// Completes the templates and shops of one file at a time.
pub(super) struct Linker<'c> {
    /// The templates and shops of all files, as they were parsed.
    definitions: &'c Content,
    /// The shop of each vendor, by the vendor's id. Of several, the last counts.
    shops: FxHashMap<&'c Text, &'c Table>,
    has_mobiles: bool,
}

impl<'c> Linker<'c> {
    pub fn new(definitions: &'c Content) -> Linker<'c> {
        let mut shops = FxHashMap::default();
        for shop in &definitions.tables {
            for property in &shop.properties {
                if let Some(vendor) = vendor_named_by(property, definitions) {
                    shops.insert(&vendor.id, shop);
                }
            }
        }
        let mut templates = definitions.templates.iter();
        Linker {
            definitions,
            shops,
            has_mobiles: templates.any(|template| template.kind == Kind::Mobile),
        }
    }

    pub fn complete(&self, records: &mut Records) {
        for template in &mut records.templates {
            self.complete_template(template);
        }
        // A vendor that is found has the shop now. Any other stays a property, to be shown.
        let mut verdicts = Vec::new();
        for table in &mut records.tables {
            if table.kind == Kind::Shop {
                let vendors = table.properties.iter().filter(|(name, _)| name == VENDOR);
                verdicts.extend(vendors.filter_map(|vendor| self.judge_vendor(vendor, table)));
                let properties = &mut table.properties;
                properties.retain(|property| vendor_named_by(property, self.definitions).is_none());
            }
        }
        for verdict in verdicts {
            records.judge(verdict);
        }
    }

    /// The server wants each vendor to be a mobile, spelt exactly, that has no other shop.
    fn judge_vendor(&self, property: &(Text, Text), shop: &Table) -> Option<Diagnostic> {
        let (_, id) = property;
        let fault = match vendor_named_by(property, self.definitions) {
            // Shops that are given without any mobiles cannot be judged.
            None if !self.has_mobiles => return None,
            Some(vendor) if vendor.id == *id && self.shop_of(vendor)?.span == shop.span => {
                return None;
            }
            Some(vendor) if vendor.id == *id => "has another shop too",
            _ => "is the id of no mobile",
        };
        let message = format!("the vendor `{id}` {fault}, so Moongate does not start");
        Some(Diagnostic::new(codes::SERVER_REFUSES, shop.span, message))
    }

    fn complete_template(&self, template: &mut Template) {
        let additions = self.additions(template);
        let first = template.statements.first();
        let has_base = first.is_some_and(|first| matches!(first.action, Action::Inherit(_)));
        // An `item_id` of 0 stands for the base's, and what depends on gender is in the variants
        // now.
        let is_replaced = |statement: &Statement| {
            (has_base && sets_no_graphic(statement)) || gender::is_dependent(statement)
        };
        // Most templates need no change, and then go on sharing their statements.
        if !additions.is_empty() || template.statements.iter().any(is_replaced) {
            template
                .statements
                .retain(|statement| !is_replaced(statement));
            template.statements.extend(additions);
        }
    }

    /// The statements that follow a template's own.
    fn additions(&self, template: &Template) -> Vec<Statement> {
        let lineage = self.definitions.lineage(template);
        let bases = &lineage[1..];
        let mut actions = match template.kind {
            Kind::Item => unset_tags(template, bases),
            _ => gender::variants(&lineage),
        };
        // The base has already unset what it did not inherit from its own base.
        if let Some(base) = bases.first() {
            for field in &NOT_INHERITED {
                if template.own_field(field).is_none() && base.own_field(field).is_some() {
                    actions.push(Action::Set(field.clone(), Value::Unset));
                }
            }
        }
        // A shop belongs to the vendors that it names, and not to their heirs.
        if bases.iter().any(|base| self.shop_of(base).is_some()) {
            actions.push(Action::Clear(Slot::Sells));
        }
        let span = template.span;
        let statements = actions.into_iter().map(|action| Statement { action, span });
        statements
            .chain(self.shop_of(template).map(keep_shop))
            .collect()
    }

    fn shop_of(&self, template: &Template) -> Option<&'c Table> {
        let shop = self.shops.get(&template.id).copied();
        shop.filter(|_| template.kind == Kind::Mobile)
    }
}

/// The mobile that a shop's property names as its vendor.
fn vendor_named_by<'c>(
    (name, id): &(Text, Text),
    definitions: &'c Content,
) -> Option<&'c Template> {
    if name != VENDOR {
        return None;
    }
    let vendor = definitions.template(&Reference::new(Kind::Mobile, id.clone()));
    vendor.filter(|vendor| vendor.span != Span::BUILT_IN)
}

/// The statement that gives a mobile a shop.
fn keep_shop(shop: &Table) -> Statement {
    let wares = Target::Reference(Reference::new(Kind::Shop, shop.key.clone()));
    Statement {
        action: Action::Add(Box::new(Part::new(Slot::Sells, wares))),
        span: shop.span,
    }
}

fn sets_no_graphic(statement: &Statement) -> bool {
    matches!(&statement.action, Action::Set(Field::Graphic, value) if value.as_integer() == Some(0))
}

/// If an item has any tags, they replace all those of its bases.
fn unset_tags(item: &Template, bases: &[&Template]) -> Vec<Action> {
    let own: FxHashSet<&Field> = tags_of(item).collect();
    if own.is_empty() {
        return Vec::new();
    }
    let inherited = bases.iter().flat_map(|base| tags_of(base));
    inherited
        .filter(|tag| !own.contains(tag))
        .map(|tag| Action::Set(tag.clone(), Value::Unset))
        .collect()
}

fn tags_of(template: &Template) -> impl Iterator<Item = &Field> {
    let fields = template.own_fields().map(|own| own.field);
    fields.filter(|field| matches!(field, Field::Param(_)))
}
