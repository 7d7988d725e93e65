//! Gathers the fields and parts of the constructed main object as drafts.

use std::rc::Rc;

use shardwright_content::{
    Entry, Field, Kind, Part, Reference, Slot, Span, Table, TableMode, Target, snake_case,
};

use super::drafts::{Draft, Origin};
use super::tables::{EntryMaker, Share, TableRecipe, table};
use super::{Needs, loot};
use crate::eval::{Added, Evaluator, MAIN, Object, Pick, Property};
use crate::fields::{is_shown, layer_named};
use crate::value::{ObjectId, Value};

pub struct Gathered {
    pub drafts: Vec<Draft>,
    /// The tables that only this template uses.
    pub tables: Vec<Table>,
    pub needs: Needs,
}

pub fn gather(evaluator: &mut Evaluator) -> Gathered {
    let parts = std::mem::take(&mut evaluator.objects[MAIN].parts);
    let shares = loot::shares(&parts, |leaf| evaluator.is_loot_pack(leaf));
    let mut gatherer = Gatherer {
        evaluator,
        drafts: Vec::new(),
        tables: Vec::new(),
        needs: Needs::default(),
    };
    gatherer.take_fields();
    for (added, share) in parts.iter().zip(shares) {
        if let Some(share) = share {
            gatherer.take_part(added, share, &Value::TRUE);
        }
    }
    gatherer.merge_repeats();
    Gathered {
        drafts: gatherer.drafts,
        tables: gatherer.tables,
        needs: gatherer.needs,
    }
}

pub(super) struct Gatherer<'e, 'p> {
    pub evaluator: &'e mut Evaluator<'p>,
    pub drafts: Vec<Draft>,
    tables: Vec<Table>,
    needs: Needs,
}

impl<'p> Gatherer<'_, 'p> {
    pub fn entry_maker(&mut self) -> EntryMaker<'_, 'p> {
        EntryMaker {
            evaluator: self.evaluator,
            needs: &mut self.needs,
        }
    }

    /// Makes a table that is named after the template.
    pub fn own_table(
        &mut self,
        kind: Kind,
        mode: TableMode,
        entries: Vec<Entry>,
        span: Span,
    ) -> Target {
        let owner = &self.evaluator.objects[MAIN].type_name;
        let name = Reference::new(kind, format!("{owner} loot {}", self.tables.len() + 1));
        self.tables.push(table(name.clone(), mode, entries, span));
        Target::Reference(name)
    }

    fn take_fields(&mut self) {
        let properties = &self.evaluator.objects[MAIN].properties;
        let mut ranges: Vec<&Property> = Vec::new();
        for property in properties.iter().filter(|known| is_shown(&known.field)) {
            let field = property.field.clone();
            let origin = Origin {
                spans: property.spans.clone(),
                last_span: property.last_span,
            };
            // One range in two fields, such as the hue of hair and beard, is rolled once.
            if let Some(earlier) = ranges
                .iter()
                .find(|earlier| earlier.value == property.value)
            {
                self.drafts.push(Draft::Same {
                    field,
                    earlier: earlier.field.clone(),
                    origin,
                });
                continue;
            }
            // The model counts the taming skill in tenths, so no other field has the same number.
            if matches!(property.value, Value::Drawn { .. }) && field != Field::TameSkill {
                ranges.push(property);
            }
            self.drafts.push(Draft::Set {
                field,
                value: property.value.clone(),
                origin,
            });
        }
    }

    /// Takes each thing that a part can be. `has_owner` is the condition that what holds it exists.
    fn take_part(&mut self, added: &Added, share: Share, has_owner: &Value) {
        for leaf in added.what.leaves() {
            let is_there = has_owner.and(&added.what.is(leaf));
            match leaf {
                _ if self.evaluator.is_loot_pack(leaf) => {
                    self.take_pack(leaf, added, share, is_there)
                }
                Value::Object(list) if added.slot == Slot::Sells => {
                    self.take_shop(*list, added, is_there)
                }
                Value::Object(item) => match self.evaluator.objects[*item].pick.clone() {
                    Some(pick) => self.take_pick(*item, &pick, added, &is_there),
                    None => self.take_item(*item, added, is_there),
                },
                _ => {}
            }
        }
    }

    fn take_shop(&mut self, list: ObjectId, added: &Added, is_there: Value) {
        let list = &self.evaluator.objects[list];
        let target = match list.class {
            Some(class) => self.entry_maker().named_table(class, TableRecipe::Shop),
            None => Target::Opaque(list.type_name.clone()),
        };
        self.add(
            Part::new(Slot::Sells, target),
            is_there,
            Vec::new(),
            added.span,
        );
    }

    fn take_pick(&mut self, item: ObjectId, pick: &Pick, added: &Added, is_there: &Value) {
        let fields = self.fields_of(item, true, added.span);
        for (target, is_there) in self.split_pick(pick, is_there) {
            let part = Part::new(added.slot.clone(), target);
            self.add(part, is_there, fields.clone(), added.span);
        }
    }

    fn add(&mut self, part: Part, is_there: Value, fields: Vec<(Field, Value)>, span: Span) {
        self.drafts.push(Draft::Add {
            part: Rc::new(part),
            is_there,
            amount: Value::Null,
            fields,
            span,
        });
    }

    fn take_item(&mut self, item: ObjectId, added: &Added, is_there: Value) {
        let lookup = self.evaluator.lookup;
        // A class that the scripts lack is named all the same, as another format may define it.
        let class = self.evaluator.objects[item].class;
        let has_template = class.is_none_or(|class| lookup.class(class).is_nameable());
        let fields = self.fields_of(item, has_template, added.span);
        if added.slot == Slot::Worn && is_on_server_layer(&fields) {
            return;
        }
        let graphic = value_of(&fields, &Field::Graphic);
        let target = target_of(&self.evaluator.objects[item], has_template, graphic);
        if target.is_none() || graphic.is_some_and(Value::can_be_unknown) {
            self.evaluator.not_understood.push(added.span);
        }
        let Some(target) = target else {
            return;
        };
        if has_template {
            self.needs.classes.extend(class);
        }

        // What its own constructor put into it is in its template already.
        let is_extra = |content: &Added| content.is_later || !has_template;
        let object = &self.evaluator.objects[item];
        let mut part = Part::new(added.slot.clone(), target);
        if object.parts.iter().any(is_extra) {
            part.label = Some(format!("{}{}", snake_case(&object.type_name), item.0).into());
        }
        let label = part.label.clone();
        self.add(part, is_there.clone(), fields, added.span);
        let slot = match (label, &added.slot) {
            (None, _) => return,
            // Only a part of the main object itself can be named as a container.
            (Some(_), Slot::In(_)) => return self.evaluator.not_understood.push(added.span),
            // Each piece of loot is rolled alone, so what is in a bag falls beside it.
            (Some(_), Slot::Loot) => Slot::Loot,
            (Some(label), _) => Slot::In(label),
        };
        self.take_contents(item, &slot, is_extra, &is_there);
    }

    fn take_contents(
        &mut self,
        container: ObjectId,
        slot: &Slot,
        is_wanted: impl Fn(&Added) -> bool,
        is_there: &Value,
    ) {
        for mut content in std::mem::take(&mut self.evaluator.objects[container].parts) {
            if is_wanted(&content) {
                content.slot = slot.clone();
                self.take_part(&content, Share::All, is_there);
            }
        }
    }

    /// The fields in which an item may differ from its template, or all if it has none.
    fn fields_of(&mut self, item: ObjectId, has_template: bool, span: Span) -> Vec<(Field, Value)> {
        let object = &self.evaluator.objects[item];
        let needs_all = object.has_arguments || !has_template;
        if object.has_arguments && object.class.is_none() {
            self.evaluator.not_understood.push(span);
        } else if needs_all {
            self.evaluator.describe(item);
        }
        self.evaluator.objects[item]
            .properties
            .iter()
            .filter(|property| needs_all || property.is_later)
            .filter(|property| is_shown(&property.field) && property.value != Value::Null)
            .map(|property| (property.field.clone(), property.value.clone()))
            .collect()
    }
}

fn value_of<'f>(fields: &'f [(Field, Value)], wanted: &Field) -> Option<&'f Value> {
    let found = fields.iter().find(|(field, _)| field == wanted);
    found.map(|(_, value)| value)
}

/// A vendor's packs for the client's trade windows are on layers that only the server has.
fn is_on_server_layer(fields: &[(Field, Value)]) -> bool {
    let is_hidden =
        |leaf: &Value| matches!(leaf, Value::Symbol(layer) if layer_named(&layer.name).is_none());
    value_of(fields, &Field::Layer).is_some_and(|layer| layer.can_be(&is_hidden))
}

/// An item without a template is a plain one of its least graphic. Its fields hold the real one.
fn target_of(item: &Object, has_template: bool, graphic: Option<&Value>) -> Option<Target> {
    if has_template {
        let template = Reference::new(Kind::Item, item.type_name.clone());
        return Some(Target::Reference(template));
    }
    let graphics = graphic?.leaves().into_iter().find_map(Value::roll)?;
    let (least, _) = graphics.bounds();
    least.try_into().ok().map(Target::Graphic)
}
