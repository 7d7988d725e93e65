//! An entity with its parts, before it is in a world; and how a rolled instance becomes one.

use serde::{Serialize, Serializer};
use shardwright_content::{Field, Instance, Kind, Offset, Part, Place, Slot, Text, Value};
use shardwright_terrain::Terrain;

use crate::props::PropsWriter;
use crate::{Entity, EntityKind, Serial, World};

/// An entity with what it holds, leads or consists of, not yet in a world.
#[derive(Debug, Clone)]
pub struct Blueprint {
    /// The entity.
    pub entity: Entity,
    /// Its children.
    pub parts: Vec<Blueprint>,
}

impl From<Entity> for Blueprint {
    fn from(entity: Entity) -> Blueprint {
        Blueprint {
            entity,
            parts: Vec::new(),
        }
    }
}

impl Blueprint {
    /// The entities of a rolled instance, at a place. With client files, what it wears gets its layers.
    pub fn of(mut instance: Instance, place: Place, terrain: Option<&Terrain>) -> Blueprint {
        if let Some(terrain) = terrain {
            instance.dress(&|graphic| terrain.layer_of(graphic));
        }
        Blueprint::with_props(instance, place, PropsWriter::default())
    }

    /// As [`Blueprint::of`], with the instance's fields after those already in `props`.
    pub(crate) fn with_props(
        instance: Instance,
        place: Place,
        mut props: PropsWriter,
    ) -> Blueprint {
        let kind = if instance.kind == Kind::Mobile {
            EntityKind::Mobile
        } else {
            EntityKind::Item
        };
        write_fields(&instance.fields, &mut props);
        write_deferred(&instance.deferred, &mut props);
        let entity = Entity {
            hue: instance
                .integer(&Field::Hue)
                .and_then(|hue| hue.try_into().ok())
                .unwrap_or(0),
            name: instance.text(&Field::Name).cloned(),
            template: instance.template.map(|template| template.id.clone()),
            props: props.finish(),
            ..Entity::new(kind, place, instance.look().unwrap_or(0))
        };
        let part = |(slot, instance): (Slot, Instance)| {
            let mut props = PropsWriter::default();
            if slot == Slot::Worn {
                props.add("worn", true);
            }
            let offset = if let Slot::Beside(offset) | Slot::Component(offset) = slot {
                Some(offset)
            } else {
                None
            };
            let mut part =
                Blueprint::with_props(instance, place.moved(offset.unwrap_or_default()), props);
            part.entity.held = offset.is_none();
            part
        };
        Blueprint {
            entity,
            parts: instance.parts.into_iter().map(part).collect(),
        }
    }

    /// Calls `visit` with its entity, then with those of all its parts.
    pub(crate) fn visit_entities(&mut self, visit: &mut impl FnMut(&mut Entity)) {
        visit(&mut self.entity);
        self.parts
            .iter_mut()
            .for_each(|part| part.visit_entities(visit));
    }

    /// Moves it, and its parts with it.
    pub(crate) fn move_to(&mut self, to: Place) {
        let from = self.entity.place;
        let by = Offset::new(to.x - from.x, to.y - from.y, to.z - from.z);
        self.visit_entities(&mut |entity| {
            entity.place = entity.place.point().on(to.facet).moved(by)
        });
    }
}

impl World {
    /// Adds a blueprint's entities, and gives the serial of the first.
    pub fn build(&mut self, blueprint: Blueprint) -> Serial {
        let serial = self.insert(blueprint.entity);
        for mut part in blueprint.parts {
            part.entity.parent = Some(serial);
            self.build(part);
        }
        serial
    }

    /// Makes an entity and the parts that came with it look like a blueprint, keeping their serials and state.
    pub(crate) fn rebuild(&mut self, serial: Serial, Blueprint { entity: new, parts }: Blueprint) {
        let step = new.step.clone();
        self.update(serial, |old| {
            let state = if old.kind == new.kind && new.state.as_json().is_none() {
                old.state.clone()
            } else {
                new.state.clone()
            };
            *old = Entity {
                parent: old.parent,
                spawner: old.spawner,
                state,
                ..new
            };
        });
        let own_parts = self.children(serial).filter(|child| child.step == step);
        let mut spare: Vec<(Serial, bool)> = own_parts
            .rev()
            .map(|child| (child.serial, child.kind.is_alive()))
            .collect();
        for mut part in parts {
            part.entity.parent = Some(serial);
            match spare.pop_if(|(_, is_alive)| *is_alive == part.entity.kind.is_alive()) {
                Some((old, _)) => self.rebuild(old, part),
                None => _ = self.build(part),
            }
        }
        spare.into_iter().for_each(|(old, _)| self.remove(old));
    }
}

/// A rolled value as plain JSON.
struct Plain<'a>(&'a Value);

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Number(roll) => roll.serialize(serializer),
            Value::Decimal(number) => number.serialize(serializer),
            Value::Text(text) => text.serialize(serializer),
            Value::Flag(flag) => flag.serialize(serializer),
            Value::List(values) => serializer.collect_seq(values.iter().map(Plain)),
            _ => serializer.serialize_none(),
        }
    }
}

/// The keyed fields of one group, such as the skills, as one JSON object.
struct Group<'a>(&'a str, &'a [(Field, Value)]);

impl Serialize for Group<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let of_group = self.1.iter().filter(|(field, _)| field.name().0 == self.0);
        serializer.collect_map(
            of_group.filter_map(|(field, value)| Some((field.name().1?, Plain(value)))),
        )
    }
}

fn write_fields(fields: &[(Field, Value)], props: &mut PropsWriter) {
    let mut groups: smallvec::SmallVec<[&str; 6]> = smallvec::SmallVec::new();
    for (index, (field, value)) in fields.iter().enumerate() {
        use Field::{Body, Category, Description, Graphic, Hue, Name, Tags};
        match field.name() {
            // The first four have columns of their own, and the rest describe the template, not the object.
            _ if matches!(
                field,
                Graphic | Body | Hue | Name | Category | Description | Tags
            ) => {}
            (name, None) => _ = props.add(name, Plain(value)),
            (group, Some(_)) if groups.contains(&group) => {}
            (group, Some(_)) => {
                groups.push(group);
                props.add(group, Group(group, &fields[index..]));
            }
        }
    }
}

/// The loot is kept whole, to be rolled at death. Shop lists are kept by name.
fn write_deferred(parts: &[&Part], props: &mut PropsWriter) {
    for slot in [Slot::Loot, Slot::Sells, Slot::Buys] {
        let mut in_slot = parts.iter().filter(|part| part.slot == slot).peekable();
        match (in_slot.peek(), &slot) {
            (None, _) => {}
            (_, Slot::Loot) => _ = props.add(slot.name(), in_slot.collect::<Vec<_>>()),
            _ => {
                _ = props.add(
                    slot.name(),
                    in_slot
                        .map(|part| Text::from(part.target.to_string()))
                        .collect::<Vec<_>>(),
                )
            }
        }
    }
}
