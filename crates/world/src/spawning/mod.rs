//! What spawners make, and keeping count of it.

mod shared_areas;
mod site;

use serde::Deserialize;
use shardwright_content::{
    Bounds, Content, Kind, Place, Rng, SpawnEntry, SpawnRule, Target, Template, Text, limits,
};
use shardwright_terrain::{Movement, Terrain};
pub(crate) use shared_areas::SharedAreas;
pub(crate) use site::{Site, footings, movement_of};

use crate::hash::stream;
use crate::props::PropsWriter;
use crate::{Blueprint, Entity, EntityKind, Serial, World};

/// The clock at which a spawner's delay ends.
pub(crate) const NEXT_SPAWN: &str = "next_spawn";
/// Where a creature walks around, if not its spawner.
pub(crate) const HOME: &str = "home";
/// How many a spawner has ever made. Each refill's randomness starts from it.
const SPAWNED: &str = "spawned";

/// A stored spawner, with its rule read.
#[derive(Debug)]
pub(crate) struct Spawner {
    pub serial: Serial,
    pub place: Place,
    pub rule: SpawnRule,
    /// The spawn area, cut to the facet.
    pub bounds: Vec<Bounds>,
    identity: u64,
}

/// The slot that a spawned object takes, as its state holds it.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Membership {
    pub spawn_name: Text,
    /// The indexes of its pool and entry.
    spawn_entry: (usize, usize),
    /// Whether it is a `generic_npc` for want of a template.
    pub spawn_stand_in: bool,
}

/// How many a spawner has alive: for each pool, in all and of each entry.
pub(crate) struct Census(Vec<(u32, Vec<u32>)>);

/// One spawn that is rolled and not yet placed.
pub(crate) struct Rolled {
    pub blueprint: Blueprint,
    pub movement: Movement,
    pub is_stand_in: bool,
}

impl Spawner {
    pub fn of(entity: &Entity, world: &World) -> Option<Spawner> {
        let rule: SpawnRule =
            (entity.kind == EntityKind::Spawner).then(|| entity.props.parse())??;
        let facet = world.header.facets.get(entity.place.facet)?.rect();
        let cut = |bounds: Bounds| {
            Some(Bounds {
                rect: bounds.rect.intersection(facet)?,
                ..bounds
            })
        };
        Some(Spawner {
            serial: entity.serial,
            place: entity.place,
            bounds: rule
                .area
                .bounds(entity.place)
                .into_iter()
                .filter_map(cut)
                .collect(),
            identity: entity
                .origin
                .map_or(entity.serial.0.into(), |origin| origin.identity),
            rule,
        })
    }

    /// Randomness of its own, so that what it does depends on no other spawner.
    pub fn rng(&self, world: &World, purpose: &str) -> Rng {
        let occasion = world.header.clock.rotate_left(24) ^ self.spawned(world);
        stream(world.header.seed, purpose, self.identity, occasion)
    }

    fn spawned(&self, world: &World) -> u64 {
        world
            .get(self.serial)
            .and_then(|entity| entity.state.get(SPAWNED))
            .unwrap_or(0)
    }

    /// The pool and the entry of a member. Entries can be edited while it lives, so its name has the last word.
    pub fn slot_of(&self, membership: &Membership) -> (usize, Option<usize>) {
        let (pools, (pool, entry)) = (&self.rule.pools, membership.spawn_entry);
        let is_its = |entry: &SpawnEntry| {
            name_of(&entry.target).eq_ignore_ascii_case(&membership.spawn_name)
        };
        if pools
            .get(pool)
            .and_then(|pool| pool.entries.get(entry))
            .is_some_and(is_its)
        {
            return (pool, Some(entry));
        }
        let by_name = pools
            .iter()
            .enumerate()
            .find_map(|(pool, it)| Some((pool, Some(it.entries.iter().position(is_its)?))));
        by_name.unwrap_or((pool.min(pools.len().saturating_sub(1)), None))
    }

    /// Counts its members, oldest first, and gives those for whom there is no room.
    pub fn census(&self, world: &World) -> (Census, Vec<Serial>) {
        let mut census = Census(
            self.rule
                .pools
                .iter()
                .map(|pool| (0, vec![0; pool.entries.len()]))
                .collect(),
        );
        let mut surplus = Vec::new();
        for member in world.members(self.serial) {
            let (pool, entry) = self.slot_of(&member.state.parse().unwrap_or_default());
            if census.has_room(&self.rule, pool, entry) {
                census.add(pool, entry)
            } else {
                surplus.push(member.serial)
            }
        }
        (census, surplus)
    }

    /// Whether nothing more can be spawned.
    pub fn is_full(&self, world: &World) -> bool {
        self.rule.stopped || world.member_count(self.serial) as u64 >= self.rule.fillable()
    }

    /// Rolls up to `per_pool` spawns for each pool, or as many as fit, and counts them in the census.
    pub fn roll(
        &self,
        census: &mut Census,
        per_pool: u32,
        world: &World,
        content: &Content,
        terrain: Option<&Terrain>,
    ) -> Vec<Rolled> {
        /// A blank uses up an attempt. A fill goes on through this many in a row, so that a second one finds it done.
        const MOST_BLANKS: u32 = 2000;
        let (mut rolled, mut rng) = (Vec::new(), self.rng(world, "roll"));
        for (index, pool) in self.rule.pools.iter().enumerate() {
            let weight = |it: &SpawnEntry| {
                if matches!(it.target, Target::Opaque(_)) {
                    0
                } else {
                    content.weight_of(it.weight, &it.target)
                }
            };
            let weights: Vec<u64> = pool.entries.iter().map(weight).collect();
            let stand_ins: Vec<_> = pool
                .entries
                .iter()
                .map(|entry| stand_in_for(&entry.target, content))
                .collect();
            let (mut wanted, mut failures) = (per_pool.min(limits::COUNT), 0);
            while wanted > 0 && failures < per_pool.min(MOST_BLANKS) {
                let with_room = (0..weights.len())
                    .filter(|&entry| census.has_room(&self.rule, index, Some(entry)));
                let Some(entry) = rng.pick(with_room, |&entry| weights[entry]) else {
                    break;
                };
                match self.roll_entry((index, entry), stand_ins[entry], content, terrain, &mut rng)
                {
                    Some(spawn) => {
                        census.add(index, Some(entry));
                        rolled.push(spawn);
                        (wanted, failures) = (wanted - 1, 0);
                    }
                    None => failures += 1,
                }
            }
        }
        rolled
    }

    /// Rolls one spawn of an entry, or of the template that stands in for it.
    pub fn roll_entry(
        &self,
        slot: (usize, usize),
        stand_in: Option<&Template>,
        content: &Content,
        terrain: Option<&Terrain>,
        rng: &mut Rng,
    ) -> Option<Rolled> {
        let target = &self.rule.pools[slot.0].entries[slot.1].target;
        let is_stand_in = stand_in.is_some();
        let made = match stand_in {
            Some(generic_npc) => content.instantiate(generic_npc, rng),
            None => content.make(target, rng),
        };
        let mut blueprints = made
            .instances
            .into_iter()
            .map(|instance| Blueprint::of(instance, self.place, terrain));
        let mut blueprint = blueprints.next()?;
        blueprint.parts.extend(blueprints);
        blueprint.for_each(&mut |entity| entity.step = Some(Text::new_static("spawn")));

        let mut state = PropsWriter::default();
        state
            .add("spawn_name", name_of(target))
            .add("spawn_entry", slot);
        if is_stand_in {
            state.add("spawn_stand_in", true);
        }
        (blueprint.entity.state, blueprint.entity.spawner) = (state.finish(), Some(self.serial));
        Some(Rolled {
            movement: movement_of(&blueprint.entity),
            blueprint,
            is_stand_in,
        })
    }

    /// Puts rolled spawns into the world, and gives the serials of those for whom there was a place.
    pub fn place(&self, rolled: Vec<Rolled>, site: &mut Site, world: &mut World) -> Vec<Serial> {
        let mut serials = Vec::with_capacity(rolled.len());
        for Rolled {
            mut blueprint,
            movement,
            ..
        } in rolled
        {
            let Some(place) = site.find(movement, world) else {
                continue;
            };
            blueprint.move_to(place);
            blueprint
                .parts
                .retain_mut(|part| part.entity.held || site.settle_companion(part, world));
            if self.rule.home_is_spawn_point {
                blueprint.entity.state.set(HOME, place);
            }
            serials.push(world.build(blueprint));
        }
        if !serials.is_empty() {
            let (spawned, is_full) = (
                self.spawned(world) + serials.len() as u64,
                self.is_full(world),
            );
            world.update(self.serial, |spawner| {
                spawner.state.set(SPAWNED, spawned);
                if is_full && self.rule.trigger == shardwright_content::Trigger::Timer {
                    spawner.state.remove(NEXT_SPAWN);
                }
            });
        }
        serials
    }
}

impl Census {
    fn has_room(&self, rule: &SpawnRule, pool: usize, entry: Option<usize>) -> bool {
        rule.pools
            .get(pool)
            .zip(self.0.get(pool))
            .is_some_and(|(pool, (alive, of_entry))| {
                *alive < pool.cap
                    && entry.is_none_or(|entry| {
                        pool.entries[entry]
                            .cap
                            .is_none_or(|cap| of_entry[entry] < cap)
                    })
            })
    }

    fn add(&mut self, pool: usize, entry: Option<usize>) {
        let (alive, of_entry) = &mut self.0[pool];
        *alive += 1;
        entry.into_iter().for_each(|entry| of_entry[entry] += 1);
    }
}

pub(crate) fn name_of(target: &Target) -> Text {
    match target {
        Target::Named(name) => name.clone(),
        Target::Reference(reference) => reference.name.clone(),
        other => other.to_string().into(),
    }
}

/// Whether a target names something that no source defines.
pub(crate) fn is_unknown(target: &Target, content: &Content) -> bool {
    match target {
        Target::Named(name) => content.spawnable(name).is_err(),
        Target::Reference(reference) => content.follow(reference).is_err(),
        _ => false,
    }
}

fn stand_in_for<'a>(target: &Target, content: &'a Content) -> Option<&'a Template> {
    let may_be_creature =
        !matches!(target, Target::Reference(reference) if reference.kind != Kind::Mobile);
    (may_be_creature && is_unknown(target, content)).then(|| content.generic_npc())
}

/// The youngest members of a spawner, for whom there would be no room if it became `new`.
pub(crate) fn surplus_under(world: &World, serial: Serial, new: &Entity) -> Vec<Serial> {
    match Spawner::of(new, world) {
        Some(spawner) => Spawner { serial, ..spawner }.census(world).1,
        None => world.members(serial).map(|member| member.serial).collect(),
    }
}
