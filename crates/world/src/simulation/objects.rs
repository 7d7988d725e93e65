//! Adding objects by hand, removing them, and death.

use shardwright_content::{
    Definition, Facing, Field, Graphic, Instance, Kind, Layer, Miss, Object, Part, Place, Role,
    Template, Text, Value, is_left_on_corpse, nearest, same_key,
};

use super::clock::TICK;
use super::{Event, Refusal, Simulation, has_brain};
use crate::hash::stream;
use crate::props::PropsWriter;
use crate::spawning::{Recipe, touch};
use crate::{Blueprint, Entity, EntityKind, Serial, door, keys, placement};

const CORPSE: Graphic = Graphic(0x2006);
/// What `add` takes as the name of [`DEFAULT_DOOR_KIND`].
const ANY_DOOR: &str = "door";
const DEFAULT_DOOR_KIND: &str = "DarkWoodDoor";
const CORPSE_LASTS: u64 = 60 * 60 * TICK;

impl<'a> Simulation<'a> {
    /// Places a door, an item or a mobile that belongs to no source, so that regenerating never
    /// removes it. A mobile follows its template until it is touched.
    ///
    /// `name` is a template or a kind of door. `item:` or `mobile:` before it picks between two of
    /// one name.
    pub fn add(
        &mut self,
        name: &str,
        place: Place,
        facing: Option<Facing>,
    ) -> Result<Serial, Refusal> {
        self.require_on_map(place)?;
        let template = self.template_named(name)?;
        // Each addition takes a serial, so no two draw from the same stream.
        let issued = self.world.header.issued;
        let seed = self.world.header.seed;
        let mut rng = stream(seed, "add", issued.mobiles.into(), issued.items.into());
        let instance = match template {
            Some(template) => self.content.instantiate(template, &mut rng).instances.pop(),
            None => Some(placement::blank_item()),
        };
        let instance = instance.ok_or_else(|| Refusal(format!("`{name}` made nothing")))?;
        let made_from = instance.template.filter(|_| instance.kind == Kind::Mobile);
        let mut blueprint = Blueprint::of(instance, place, self.terrain);
        let type_name = match template {
            Some(template) => &template.key,
            None if same_key(name, ANY_DOOR) => DEFAULT_DOOR_KIND,
            None => name,
        };
        let is_door = self.make_door(&mut blueprint.entity, type_name, facing);
        if is_door && let Some(other) = door::in_doorway(self.world, place).next() {
            return Err(Refusal(format!("{other} is already there")));
        }
        if facing.is_some() && !is_door {
            return Err(Refusal(format!("`{name}` is no door, so it has no facing")));
        }
        if let Some(template) = made_from {
            let digest = Recipe::Template(template).digest(self.content);
            touch::seal(&mut blueprint, digest);
        }
        let serial = self.world.build(blueprint);
        self.register_brains(serial);
        if is_door {
            door::link_leaves(self.world, &[serial]);
        }
        Ok(serial)
    }

    /// The template of a name; none for a kind of door that has no template.
    fn template_named(&self, name: &str) -> Result<Option<&'a Template>, Refusal> {
        let content = self.content;
        let (kinds, name): (&[Kind], _) = match name.split_once(':') {
            Some(("item", name)) => (&[Kind::Item], name),
            Some(("mobile", name)) => (&[Kind::Mobile], name),
            _ => (&[Kind::Item, Kind::Mobile], name),
        };
        match content.find(name, kinds) {
            Ok(Definition::Template(template)) => Ok(Some(template)),
            Err(Miss::Ambiguous(all)) => {
                let names: Vec<String> = all
                    .iter()
                    .map(|found| format!("{}:{}", found.kind().noun(), found.key()))
                    .collect();
                Err(Refusal(format!(
                    "`{name}` could be {}; name one of those",
                    names.join(" or ")
                )))
            }
            _ if content.door_kind(name).is_some() || same_key(name, ANY_DOOR) => Ok(None),
            _ => {
                let doors = content
                    .all_door_kinds()
                    .iter()
                    .map(|kind| kind.name.as_str());
                let near = content
                    .nearest_name(name, kinds)
                    .or_else(|| nearest(name, doors));
                let hint = near
                    .map(|near| format!("; did you mean `{near}`?"))
                    .unwrap_or_default();
                Err(Refusal(format!(
                    "there is no template or kind of door `{name}`{hint}"
                )))
            }
        }
    }

    /// Turns an item into a door if its name or graphic is a door's, and says whether it did.
    fn make_door(&self, entity: &mut Entity, type_name: &str, facing: Option<Facing>) -> bool {
        let object = Object {
            type_name: type_name.into(),
            graphic: Graphic(entity.graphic),
            role: Role::Door { facing },
            ..Object::default()
        };
        let (graphic, own_facing, Some(kind)) = self.content.hang_door(&object) else {
            return false;
        };
        if entity.kind != EntityKind::Item {
            return false;
        }
        let mut props = PropsWriter::default();
        door::write_props(facing.unwrap_or(own_facing), Some(kind), &mut props);
        entity.props.remove(keys::MOVABLE);
        entity.props = props
            .add(keys::TYPE, &kind.name)
            .add_all(&entity.props)
            .finish();
        entity.kind = EntityKind::Door;
        entity.graphic = facing.map_or(graphic, |facing| kind.graphic(facing)).0;
        true
    }

    /// Removes an entity with what it holds. A spawner takes its creatures with it, and a spawn
    /// frees its slot.
    pub fn remove(&mut self, serial: Serial) -> Result<(), Refusal> {
        let kind = self.entity(serial)?.kind;
        self.remove_and_free_slot(serial);
        if kind == EntityKind::Door {
            door::link_leaves(self.world, &[]);
        }
        Ok(())
    }

    /// Kills a creature, and gives the serial of its corpse, which holds its gear and its rolled
    /// loot for an hour.
    pub fn kill(&mut self, serial: Serial, by: Option<Serial>) -> Result<Serial, Refusal> {
        self.entity_of_kind(serial, EntityKind::Mobile)?;
        self.ensure_schedule();
        self.call_death_hook(serial, by);
        let dead = self.entity(serial)?.clone();
        let corpse = self.world.build(Blueprint {
            entity: corpse_of(&dead),
            parts: self.roll_loot(&dead),
        });
        let gear: Vec<Serial> = self
            .world
            .children(serial)
            .filter(|item| item.held && is_lootable(item))
            .map(|item| item.serial)
            .collect();
        for item in gear {
            self.world.update(item, |item| {
                item.parent = Some(corpse);
                item.props.remove(keys::WORN);
            });
        }
        self.set_timer(corpse, keys::DECAYS_AT, CORPSE_LASTS);
        self.events.push(Event::Died {
            serial,
            name: dead.label(),
            corpse,
        });
        self.remove_and_free_slot(serial);
        Ok(corpse)
    }

    fn roll_loot(&self, dead: &Entity) -> Vec<Blueprint> {
        let mut rng = stream(self.world.header.seed, "loot", dead.serial.0.into(), 0);
        let tables: Vec<Part> = dead.props.get(keys::LOOT).unwrap_or_default();
        let mut drops: Vec<Instance> = tables
            .iter()
            .flat_map(|part| self.content.make_part(part, &mut rng).instances)
            .collect();
        if let Some(amount) = dead.props.get::<i64>(keys::GOLD)
            && amount > 0
        {
            let mut gold = Instance::of_graphic(Instance::GOLD);
            gold.set(Field::Name, Value::text("gold"));
            gold.set(Field::Amount, Value::number(amount));
            drops.push(gold);
        }
        let mut loot = Vec::with_capacity(drops.len());
        for instance in drops {
            let mut blueprint = Blueprint::of(instance, dead.place, self.terrain);
            blueprint.visit_entities(&mut |entity| entity.held = true);
            loot.push(blueprint);
        }
        loot
    }

    /// Removes an entity, gives its followers a new leader, and frees its slot in its spawner.
    pub(super) fn remove_and_free_slot(&mut self, serial: Serial) {
        self.ensure_schedule();
        let Some(gone) = self.world.get(serial).cloned() else {
            return;
        };
        if gone.kind == EntityKind::Mobile {
            self.pass_on_lead(&gone);
        }
        if has_brain(&gone) {
            self.schedule().brains.remove(serial, gone.place);
        }
        self.world.remove(serial);
        self.runtime.scripts.forget(serial);
        self.free_slot(&gone);

        // A camp is one spawn, which ends with its last creature.
        if gone.kind == EntityKind::Mobile
            && let Some(camp) = gone.parent
            && self.is_deserted_camp(camp)
        {
            self.remove_and_free_slot(camp);
            self.events.push(Event::Decayed { serial: camp });
        }
    }

    /// Whether an entity is a spawned camp with no creature left in it.
    fn is_deserted_camp(&self, serial: Serial) -> bool {
        let is_camp = self
            .world
            .get(serial)
            .is_some_and(|camp| camp.kind == EntityKind::Item && camp.spawner.is_some());
        is_camp
            && !self
                .world
                .children(serial)
                .any(|member| member.kind.is_alive())
    }

    /// Gives a leader's slot and its other followers to its first follower.
    fn pass_on_lead(&mut self, leader: &Entity) {
        let mut followers = Vec::new();
        let mut heir = None;
        for follower in self
            .world
            .children(leader.serial)
            .filter(|child| !child.held)
        {
            followers.push(follower.serial);
            if heir.is_none() && follower.kind.is_alive() {
                heir = Some(follower.serial);
            }
        }
        let Some(heir) = heir else {
            return;
        };
        for follower in followers {
            self.world
                .update(follower, |follower| follower.parent = Some(heir));
        }
        self.world.update(heir, |heir| {
            heir.parent = leader.parent;
            heir.spawner = leader.spawner;
            heir.state = leader.state.clone();
            // The pack's seal goes on with it, and shows that the pack is no longer whole.
            heir.provenance = leader.provenance;
        });
    }
}

/// An empty corpse.
fn corpse_of(dead: &Entity) -> Entity {
    let name = match dead.props.get::<Text>(keys::CORPSE_NAME) {
        // Some sources have only the creature's name here.
        Some(name) if name.contains("corpse") => name,
        _ => format!("the corpse of {}", dead.label()).into(),
    };
    let mut corpse = Entity::new(EntityKind::Item, dead.place, CORPSE.0);
    corpse.name = Some(name);
    corpse.hue = dead.hue;
    corpse.props.set(keys::CORPSE_OF, dead.serial);
    corpse
}

fn is_lootable(item: &Entity) -> bool {
    let layer = item.props.get::<Text>(keys::LAYER);
    let layer = layer.as_deref().and_then(Layer::named);
    is_left_on_corpse(Some(Graphic(item.graphic)), layer)
}
