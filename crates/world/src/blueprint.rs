//! An entity with its parts, before it is in a world; and how a rolled instance becomes one.

use serde::{Serialize, Serializer};
use shardwright_content::{Field, Instance, Kind, Offset, Part, Place, Slot, Value};
use shardwright_terrain::Terrain;
use smallvec::SmallVec;

use crate::props::PropsWriter;
use crate::{Entity, EntityKind, Serial, World, keys};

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
    /// The entities of a rolled instance, at a place. With client files, what it wears gets its
    /// layers.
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
        // `Content` has reported and dropped every hue, graphic and body that does not fit in 16
        // bits, so 0 means that the template gives none.
        let hue = instance
            .integer(&Field::Hue)
            .and_then(|hue| u16::try_from(hue).ok());
        let entity = Entity {
            hue: hue.unwrap_or(0),
            name: instance.text(&Field::Name).cloned(),
            template: instance.template.map(|template| template.id.clone()),
            props: props.finish(),
            ..Entity::new(kind, place, instance.look().unwrap_or(0))
        };
        let parts = instance
            .parts
            .into_iter()
            .map(|(slot, part)| Blueprint::of_part(&slot, part, place))
            .collect();
        Blueprint { entity, parts }
    }

    /// A part of something that is at `place`.
    fn of_part(slot: &Slot, instance: Instance, place: Place) -> Blueprint {
        let mut props = PropsWriter::default();
        if let Slot::Beside(offset) | Slot::Component(offset) = slot {
            return Blueprint::with_props(instance, place.moved(*offset), props);
        }
        if *slot == Slot::Worn {
            props.add(keys::WORN, true);
        }
        let mut part = Blueprint::with_props(instance, place, props);
        part.entity.held = true;
        part
    }

    /// Its parts that stand on the map: the pieces of an add-on, or the members of a camp.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = &Entity> {
        self.parts
            .iter()
            .map(|part| &part.entity)
            .filter(|part| !part.held)
    }

    /// Calls `visit` with its entity, then with those of all its parts.
    pub(crate) fn visit_entities(&mut self, visit: &mut impl FnMut(&mut Entity)) {
        visit(&mut self.entity);
        for part in &mut self.parts {
            part.visit_entities(visit);
        }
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

    /// Makes an entity and the parts that came with it look like a blueprint, keeping their serials
    /// and state.
    pub(crate) fn rebuild(&mut self, serial: Serial, blueprint: Blueprint) {
        let Blueprint { entity: new, parts } = blueprint;
        let step = new.step.clone();
        self.update(serial, |old| {
            // A lock or a timer means nothing to an entity of another kind.
            let keeps_state = old.kind == new.kind && new.state.as_json().is_none();
            let state = if keeps_state { &old.state } else { &new.state };
            *old = Entity {
                parent: old.parent,
                spawner: old.spawner,
                state: state.clone(),
                ..new
            };
        });

        // The new parts take the serials of the old ones in order, so the oldest is kept last in
        // the list. What people put into the entity has another step, and is left alone.
        let mut old_parts: Vec<(Serial, EntityKind)> = self
            .children(serial)
            .filter(|child| child.step == step)
            .rev()
            .map(|child| (child.serial, child.kind))
            .collect();
        for mut part in parts {
            part.entity.parent = Some(serial);
            // A serial says whether it is a mobile's or an item's.
            let is_alive = part.entity.kind.is_alive();
            if let Some((old, _)) = old_parts.pop_if(|(_, kind)| kind.is_alive() == is_alive) {
                self.rebuild(old, part);
            } else {
                self.build(part);
            }
        }
        for (old, _) in old_parts {
            self.remove(old);
        }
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
struct Group<'a> {
    name: &'a str,
    /// Fields of any group, from which its own are picked.
    fields: &'a [(Field, Value)],
}

impl Serialize for Group<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let members = self
            .fields
            .iter()
            .filter_map(|(field, value)| match field.name() {
                (group, Some(key)) if group == self.name => Some((key, Plain(value))),
                _ => None,
            });
        serializer.collect_map(members)
    }
}

/// Whether a field is stored among an entity's properties.
fn is_property(field: &Field) -> bool {
    let has_column = matches!(
        field,
        Field::Graphic | Field::Body | Field::Hue | Field::Name
    );
    let describes_template = matches!(field, Field::Category | Field::Description | Field::Tags);
    !has_column && !describes_template
}

/// Writes the fields in order. A group is written whole, where its first field is.
fn write_fields(fields: &[(Field, Value)], props: &mut PropsWriter) {
    let mut written_groups: SmallVec<[&str; 6]> = SmallVec::new();
    for (index, (field, value)) in fields.iter().enumerate() {
        if !is_property(field) {
            continue;
        }
        let (name, key) = field.name();
        if key.is_none() {
            props.add(name, Plain(value));
        } else if !written_groups.contains(&name) {
            written_groups.push(name);
            let fields = &fields[index..];
            props.add(name, Group { name, fields });
        }
    }
}

/// The loot is kept whole, to be rolled at death. Shop lists are kept by name.
fn write_deferred(parts: &[&Part], props: &mut PropsWriter) {
    let loot: Vec<&&Part> = parts
        .iter()
        .filter(|part| part.slot == Slot::Loot)
        .collect();
    if !loot.is_empty() {
        props.add(keys::LOOT, loot);
    }
    for slot in [Slot::Sells, Slot::Buys] {
        let lists: Vec<String> = parts
            .iter()
            .filter(|part| part.slot == slot)
            .map(|part| part.target.to_string())
            .collect();
        if !lists.is_empty() {
            props.add(slot.name(), lists);
        }
    }
}
