//! Gathers the fields and parts of the constructed main object as drafts.

use std::rc::Rc;

use shardwright_content::{Field, Kind, Part, Reference, Slot, Span, Target, Text, snake_case};

use super::drafts::{Draft, Origin};
use crate::eval::{Added, Evaluator, MAIN, Object, Property};
use crate::fields::{is_shown, layer_named};
use crate::program::ClassId;
use crate::value::{ObjectId, Value};

#[derive(Default)]
pub struct Gathered {
    pub drafts: Vec<Draft>,
    /// The classes whose templates the parts name.
    pub part_classes: Vec<ClassId>,
}

pub fn gather(evaluator: &mut Evaluator) -> Gathered {
    let mut gatherer = Gatherer {
        evaluator,
        gathered: Gathered::default(),
    };
    gatherer.take_fields();
    for added in std::mem::take(&mut gatherer.evaluator.objects[MAIN].parts) {
        gatherer.take_part(&added, &Value::TRUE);
    }
    gatherer.gathered
}

struct Gatherer<'e, 'p> {
    evaluator: &'e mut Evaluator<'p>,
    gathered: Gathered,
}

impl Gatherer<'_, '_> {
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
                self.gathered.drafts.push(Draft::Same {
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
            self.gathered.drafts.push(Draft::Set {
                field,
                value: property.value.clone(),
                origin,
            });
        }
    }

    /// Takes each thing that a part can be. `has_owner` is the condition that what holds it exists.
    fn take_part(&mut self, added: &Added, has_owner: &Value) {
        for leaf in added.what.leaves() {
            let is_there = has_owner.and(&added.what.is(leaf));
            // Stock lists and loot packs are only named.
            let name = match leaf {
                Value::Object(list) if added.slot == Slot::Sells => {
                    &self.evaluator.objects[*list].type_name
                }
                Value::Symbol(pack) => &pack.name,
                Value::Object(item) => {
                    self.take_item(*item, added, is_there);
                    continue;
                }
                _ => continue,
            };
            self.gathered.drafts.push(Draft::Add {
                part: Rc::new(Part::new(added.slot.clone(), Target::Opaque(name.clone()))),
                is_there,
                amount: added.amount.clone(),
                fields: Vec::new(),
                span: added.span,
            });
        }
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
            self.gathered.part_classes.extend(class);
        }

        // What its own constructor put into it is in its template already.
        let is_extra = |content: &Added| content.is_later || !has_template;
        let object = &self.evaluator.objects[item];
        let mut part = Part::new(added.slot.clone(), target);
        if object.parts.iter().any(is_extra) {
            part.label = Some(format!("{}{}", snake_case(&object.type_name), item.0).into());
        }
        let label = part.label.clone();
        self.gathered.drafts.push(Draft::Add {
            part: Rc::new(part),
            is_there: is_there.clone(),
            amount: Value::Null,
            fields,
            span: added.span,
        });
        match label {
            // Only a part of the main object itself can be named as a container.
            Some(_) if matches!(added.slot, Slot::In(_)) => {
                self.evaluator.not_understood.push(added.span);
            }
            Some(label) => self.take_contents(item, &label, is_extra, &is_there),
            None => {}
        }
    }

    fn take_contents(
        &mut self,
        container: ObjectId,
        label: &Text,
        is_wanted: impl Fn(&Added) -> bool,
        is_there: &Value,
    ) {
        for mut content in std::mem::take(&mut self.evaluator.objects[container].parts) {
            if is_wanted(&content) {
                content.slot = Slot::In(label.clone());
                self.take_part(&content, is_there);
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
