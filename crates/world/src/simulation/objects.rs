//! Adding objects by hand, removing them, and death.

use shardwright_content::{
    Definition, Facing, Field, Graphic, Instance, Kind, Miss, Object, Part, Place, Role, Template,
    Text, Value, nearest, same_key,
};

use super::clock::TICK;
use super::{DECAYS_AT, Event, Refusal, Simulation, has_brain};
use crate::hash::stream;
use crate::props::PropsWriter;
use crate::spawning::{Recipe, touch};
use crate::{Blueprint, Entity, EntityKind, Serial, door};

const CORPSE: u16 = 0x2006;
const GOLD: u16 = 0x0EED;
const CORPSE_LASTS: u64 = 60 * 60 * TICK;

impl<'a> Simulation<'a> {
    /// Places a door, an item or a mobile that belongs to no source, so that regenerating never removes it. A
    /// mobile follows its template until it is touched.
    ///
    /// `name` is a template or a kind of door. `item:` or `mobile:` before it picks between two of one name.
    pub fn add(
        &mut self,
        name: &str,
        place: Place,
        facing: Option<Facing>,
    ) -> Result<Serial, Refusal> {
        self.require_on_map(place)?;
        let template = self.template_named(name)?;
        let mut rng = stream(
            self.world.header.seed,
            "add",
            self.world.header.issued[0].into(),
            self.world.header.issued[1].into(),
        );
        let instance = match template {
            Some(template) => self.content.instantiate(template, &mut rng).instances.pop(),
            None => Some(Instance::of_graphic(Graphic(0))),
        };
        let instance = instance.ok_or_else(|| Refusal(format!("`{name}` made nothing")))?;
        let made_from = instance.template.filter(|_| instance.kind == Kind::Mobile);
        let mut blueprint = Blueprint::of(instance, place, self.terrain);
        let type_name = template.map_or(
            if same_key(name, "door") {
                "DarkWoodDoor"
            } else {
                name
            },
            |template| &template.key,
        );
        let is_door = self.make_door(&mut blueprint.entity, type_name, facing);
        if let Some(other) = door::in_doorway(self.world, place).find(|_| is_door) {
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
        self.welcome(serial);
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
                    .map(|it| format!("{}:{}", it.kind().noun(), it.key()))
                    .collect();
                Err(Refusal(format!(
                    "`{name}` could be {}; name one of those",
                    names.join(" or ")
                )))
            }
            _ if content.door_kind(name).is_some() || same_key(name, "door") => Ok(None),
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
        door::describe(facing.unwrap_or(own_facing), Some(kind), &mut props);
        entity.props.remove("movable");
        entity.props = props
            .add("type", &kind.name)
            .add_all(&entity.props)
            .finish();
        entity.kind = EntityKind::Door;
        entity.graphic = facing.map_or(graphic, |facing| kind.graphic(facing)).0;
        true
    }

    /// Removes an entity with what it holds. A spawner takes its creatures with it, and a spawn frees its slot.
    pub fn remove(&mut self, serial: Serial) -> Result<(), Refusal> {
        let kind = self.entity(serial)?.kind;
        self.take_out(serial);
        if kind == EntityKind::Door {
            door::link_leaves(self.world, &[]);
        }
        Ok(())
    }

    /// Kills a creature, and gives the serial of its corpse, which holds its gear and its rolled loot for an hour.
    pub fn kill(&mut self, serial: Serial, by: Option<Serial>) -> Result<Serial, Refusal> {
        self.entity_of_kind(serial, EntityKind::Mobile)?;
        self.schedule();
        self.tell_of_death(serial, by);
        let dead = self.entity(serial)?.clone();
        let mut corpse = Blueprint::from(Entity::new(EntityKind::Item, dead.place, CORPSE));
        let name = dead
            .props
            .get::<Text>("corpse_name")
            .filter(|name| name.contains("corpse"));
        corpse.entity.name =
            name.or_else(|| Some(format!("the corpse of {}", dead.label()).into()));
        corpse.entity.hue = dead.hue;
        corpse.entity.props.set("corpse_of", serial);
        corpse.parts = self.roll_loot(&dead);
        let corpse = self.world.build(corpse);
        let is_hair = |it: &Entity| {
            it.props
                .get::<Text>("layer")
                .is_some_and(|layer| layer.ends_with("hair"))
        };
        let gear: Vec<Serial> = self
            .world
            .children(serial)
            .filter(|it| it.held && !is_hair(it))
            .map(|it| it.serial)
            .collect();
        for item in gear {
            self.world.update(item, |item| {
                item.parent = Some(corpse);
                item.props.remove("worn");
            });
        }
        self.set_timer(
            corpse,
            DECAYS_AT,
            self.world.header.clock.saturating_add(CORPSE_LASTS),
        );
        self.events.push(Event::Died {
            serial,
            name: dead.label(),
            corpse,
        });
        self.take_out(serial);
        Ok(corpse)
    }

    fn roll_loot(&self, dead: &Entity) -> Vec<Blueprint> {
        let mut rng = stream(self.world.header.seed, "loot", dead.serial.0.into(), 0);
        let tables: Vec<Part> = dead.props.get("loot").unwrap_or_default();
        let gold = dead
            .props
            .get::<i64>("gold")
            .filter(|amount| *amount > 0)
            .map(|amount| {
                let mut gold = Instance::of_graphic(Graphic(GOLD));
                gold.set(Field::Name, Value::text("gold"));
                gold.set(Field::Amount, Value::number(amount));
                gold
            });
        let drops = tables
            .iter()
            .flat_map(|part| self.content.make_part(part, &mut rng).instances)
            .chain(gold);
        let mut loot: Vec<Blueprint> = drops
            .map(|instance| Blueprint::of(instance, dead.place, self.terrain))
            .collect();
        loot.iter_mut()
            .for_each(|drop| drop.visit_entities(&mut |entity| entity.held = true));
        loot
    }

    /// Removes an entity without leaving anyone who followed it, or the slot that it took, unaccounted for.
    pub(super) fn take_out(&mut self, serial: Serial) {
        self.schedule();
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
        let camp = gone
            .parent
            .filter(|_| gone.kind == EntityKind::Mobile)
            .and_then(|parent| self.world.get(parent));
        if let Some(camp) = camp
            .filter(|it| it.kind == EntityKind::Item && it.spawner.is_some())
            .map(|it| it.serial)
            && !self
                .world
                .children(camp)
                .any(|member| member.kind.is_alive())
        {
            self.take_out(camp);
            self.events.push(Event::Decayed { serial: camp });
        }
    }

    /// Gives a leader's slot and its other followers to its first follower.
    fn pass_on_lead(&mut self, leader: &Entity) {
        let loose: Vec<&Entity> = self
            .world
            .children(leader.serial)
            .filter(|it| !it.held)
            .collect();
        let Some(heir) = loose
            .iter()
            .find(|it| it.kind.is_alive())
            .map(|it| it.serial)
        else {
            return;
        };
        for follower in loose.iter().map(|it| it.serial).collect::<Vec<_>>() {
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
