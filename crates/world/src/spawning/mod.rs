//! How a spawner that is in a world makes creatures, and keeps count of them.
//!
//! The `spawn` step and the clock both work through this. A [`Spawner`] takes a `census` of its
//! members, rolls new ones for the slots that are free, and has a `site` find each a place in its
//! `area`. `following` keeps creatures in line with their templates for as long as `touch` finds
//! that nobody has touched them.

mod area;
mod census;
mod following;
mod ground;
mod props;
mod shared_areas;
mod site;
pub(crate) mod touch;

use std::sync::{Arc, OnceLock};

use area::Area;
pub(crate) use census::Census;
use census::Slot;
pub(crate) use following::{Follower, Recipe, Update};
use following::{blueprint_of, sole_template};
pub(crate) use ground::{Ground, footings};
pub(crate) use props::{region_as_rectangles, write_props, write_props_with_shared_area};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use shardwright_content::{
    Content, Place, Rng, SpawnRule, Target, Template, Text, Trigger, limits,
};
use shardwright_terrain::{Movement, Terrain};
pub(crate) use shared_areas::SharedAreas;
pub(crate) use site::{Site, at_nearest_height, movement_of};

use crate::hash::stream;
use crate::props::PropsWriter;
use crate::{Blueprint, Entity, EntityKind, Props, Serial, StandardStep, World, keys};

/// A spawner's entity, with its rule parsed. It caches what it learns of the content, so it must
/// not outlive that.
#[derive(Debug)]
pub(crate) struct Spawner {
    pub serial: Serial,
    pub place: Place,
    pub rule: SpawnRule,
    pub area: Arc<Area>,
    /// How many are alive when nothing more fits.
    pub fillable: u64,
    /// What its random streams are keyed by.
    identity: u64,
    props_for_brains: OnceLock<Props>,
    /// The first entry of each name, in lower case.
    slots_by_name: OnceLock<FxHashMap<String, Slot>>,
    /// For each pool and entry, what [`Spawner::digest_of`] gives.
    digests: Vec<Vec<OnceLock<Option<u64>>>>,
}

/// The slot that a spawned object takes, as its state holds it. The fields are named as the keys.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Membership {
    pub spawn_name: Text,
    /// The indexes of its pool and entry.
    spawn_entry: (usize, usize),
    /// Whether it is a `generic_npc` for want of a template.
    pub spawn_stand_in: bool,
}

impl Membership {
    pub fn of(member: &Entity) -> Membership {
        member.state.parse().unwrap_or_default()
    }
}

/// One spawn that is rolled and not yet placed.
pub(crate) struct Rolled {
    blueprint: Blueprint,
    movement: Movement,
    slot: Slot,
    /// What it was rolled from.
    digest: u64,
    pub is_stand_in: bool,
}

/// What became of rolled spawns.
#[derive(Default)]
pub(crate) struct Arrivals {
    pub placed: Vec<Serial>,
    /// The slots of those for whom there was no place.
    pub unplaced: Vec<Slot>,
}

impl Spawner {
    pub fn of(entity: &Entity, world: &World) -> Option<Spawner> {
        if entity.kind != EntityKind::Spawner {
            return None;
        }
        let rule: SpawnRule = entity.props.parse()?;
        let facet = world.header.facets.get(entity.place.facet)?.rect();
        let shared = world.header.shared_areas.indexed(entity, facet);
        Some(Spawner {
            serial: entity.serial,
            place: entity.place,
            area: shared.unwrap_or_else(|| Arc::new(Area::new(&rule.area, entity.place, facet))),
            fillable: rule.fillable(),
            identity: entity
                .provenance
                .map_or(entity.serial.0.into(), |provenance| provenance.identity),
            props_for_brains: OnceLock::new(),
            slots_by_name: OnceLock::new(),
            digests: rule
                .pools
                .iter()
                .map(|pool| vec![OnceLock::new(); pool.entries.len()])
                .collect(),
            rule,
        })
    }

    /// Randomness of its own, so that what it does depends on no other spawner.
    pub fn rng(&self, world: &World, purpose: &str) -> Rng {
        let occasion = world.header.clock.rotate_left(24) ^ self.spawned(world);
        stream(world.header.seed, purpose, self.identity, occasion)
    }

    /// The few of its props that a brain is told. They are picked out once, as its entries can be
    /// many.
    pub fn props_for_brains(&self, world: &World) -> Option<&Props> {
        let all = &world.get(self.serial)?.props;
        Some(self.props_for_brains.get_or_init(|| {
            let mut picked = Props::default();
            for key in [
                keys::GUID,
                keys::NAME,
                keys::HOME_RANGE,
                keys::WALKING_RANGE,
                keys::TEAM,
            ] {
                picked.set(key, all.get::<serde_json::Value>(key));
            }
            picked
        }))
    }

    fn spawned(&self, world: &World) -> u64 {
        world
            .get(self.serial)
            .and_then(|entity| entity.state.get(keys::SPAWNED))
            .unwrap_or(0)
    }

    /// The pool and the entry of a member. Entries can be edited while it lives, so its name counts
    /// for more than its stored indexes.
    pub fn slot_of(&self, membership: &Membership) -> Slot {
        let (pool, entry) = membership.spawn_entry;
        let name = &membership.spawn_name;
        let stored = Slot {
            pool,
            entry: Some(entry),
        };
        if let Some(target) = self.target_of(stored)
            && name_of(target).eq_ignore_ascii_case(name)
        {
            return stored;
        }
        let by_name = self.slots_by_name.get_or_init(|| slots_by_name(&self.rule));
        let without_entry = Slot {
            pool: pool.min(self.rule.pools.len().saturating_sub(1)),
            entry: None,
        };
        let found = by_name.get(&name.as_str().to_ascii_lowercase());
        found.copied().unwrap_or(without_entry)
    }

    fn target_of(&self, slot: Slot) -> Option<&Target> {
        let pool = self.rule.pools.get(slot.pool)?;
        Some(&pool.entries.get(slot.entry?)?.target)
    }

    /// The digest of an entry's target; none if no source defines what it names.
    fn digest_of(&self, slot: Slot, content: &Content) -> Option<u64> {
        let target = self.target_of(slot)?;
        *self.digests[slot.pool][slot.entry?].get_or_init(|| {
            (!content.is_unknown(target)).then(|| Recipe::Target(target).digest(content))
        })
    }

    /// Counts its members, so that it can pick among the entries that have room.
    pub fn census(&self, world: &World, content: &Content) -> Census {
        let mut census = Census::new(&self.rule, Some(content));
        for member in world.members(self.serial) {
            census.admit(self.slot_of(&Membership::of(member)));
        }
        census
    }

    /// Whether nothing more can be spawned.
    pub fn is_full(&self, world: &World) -> bool {
        self.rule.stopped || world.member_count(self.serial) as u64 >= self.fillable
    }

    /// Rolls up to `per_pool` spawns for each pool, or as many as fit, and counts them in the
    /// census.
    pub fn roll(
        &self,
        census: &mut Census,
        per_pool: u32,
        world: &World,
        content: &Content,
        terrain: Option<&Terrain>,
    ) -> Vec<Rolled> {
        /// An entry can roll a blank, which uses up an attempt. A whole fill goes on through this
        /// many in a row, so that a second run finds nothing left to add.
        const MOST_BLANKS: u32 = 2000;
        let mut rolled = Vec::new();
        let mut rng = self.rng(world, "roll");
        let mut next_pool = 0;
        while let Some(pool) = census.next_open_pool(next_pool) {
            next_pool = pool + 1;
            let mut wanted = per_pool.min(limits::COUNT);
            let mut blanks = 0;
            while wanted > 0
                && blanks < per_pool.min(MOST_BLANKS)
                && let Some(entry) = census.pick(pool, &mut rng)
            {
                let slot = Slot {
                    pool,
                    entry: Some(entry),
                };
                if let Some(spawn) = self.roll_entry(slot, content, terrain, &mut rng) {
                    census.admit(slot);
                    rolled.push(spawn);
                    wanted -= 1;
                    blanks = 0;
                } else {
                    blanks += 1;
                }
            }
        }
        rolled
    }

    /// Rolls one spawn of an entry, or of the template that stands in for it.
    fn roll_entry(
        &self,
        slot: Slot,
        content: &Content,
        terrain: Option<&Terrain>,
        rng: &mut Rng,
    ) -> Option<Rolled> {
        let target = self.target_of(slot)?;
        let target_digest = self.digest_of(slot, content);
        let is_stand_in = target_digest.is_none() && content.may_stand_in_for(target);
        let (made, digest) = if is_stand_in {
            let recipe = Recipe::Template(content.generic_npc());
            (recipe.make(content, rng), recipe.digest(content))
        } else {
            let made = content.make(target, rng);
            let digest = match Recipe::of_spawn(target, sole_template(&made, content), content) {
                Recipe::Target(_) => target_digest?,
                own => own.digest(content),
            };
            (made, digest)
        };
        let step = Text::new_static(StandardStep::Spawn.name());
        let mut blueprint = blueprint_of(made.instances, self.place, Some(&step), terrain)?;

        let mut state = PropsWriter::default();
        state
            .add(keys::SPAWN_NAME, name_of(target))
            .add(keys::SPAWN_ENTRY, (slot.pool, slot.entry));
        if is_stand_in {
            state.add(keys::SPAWN_STAND_IN, true);
        }
        blueprint.entity.state = state.finish();
        blueprint.entity.spawner = Some(self.serial);
        Some(Rolled {
            movement: movement_of(&blueprint.entity),
            blueprint,
            slot,
            digest,
            is_stand_in,
        })
    }

    /// Puts rolled spawns into the world.
    pub fn place(&self, rolled: Vec<Rolled>, site: &mut Site, world: &mut World) -> Arrivals {
        let mut arrivals = Arrivals::default();
        for spawn in rolled {
            let Some(place) = site.find(spawn.movement, world) else {
                arrivals.unplaced.push(spawn.slot);
                continue;
            };
            let mut blueprint = spawn.blueprint;
            blueprint.move_to(place);
            site::settle_companions(&mut blueprint, site.ground, world);
            if self.rule.home_is_spawn_point {
                blueprint.entity.state.set(keys::HOME, place);
            }
            touch::seal(&mut blueprint, spawn.digest);
            arrivals.placed.push(world.build(blueprint));
        }
        if !arrivals.placed.is_empty() {
            let spawned = self.spawned(world) + arrivals.placed.len() as u64;
            let is_full = self.is_full(world);
            world.update(self.serial, |spawner| {
                spawner.state.set(keys::SPAWNED, spawned);
                if is_full && self.rule.trigger == Trigger::Timer {
                    spawner.state.remove(keys::NEXT_SPAWN);
                }
            });
        }
        arrivals
    }
}

fn slots_by_name(rule: &SpawnRule) -> FxHashMap<String, Slot> {
    let mut slots = FxHashMap::default();
    for (pool_index, pool) in rule.pools.iter().enumerate() {
        for (index, entry) in pool.entries.iter().enumerate() {
            let name = name_of(&entry.target).as_str().to_ascii_lowercase();
            slots.entry(name).or_insert(Slot {
                pool: pool_index,
                entry: Some(index),
            });
        }
    }
    slots
}

/// What an entry's creatures remember it by.
pub(crate) fn name_of(target: &Target) -> Text {
    match target {
        Target::Named(name) => name.clone(),
        Target::Reference(reference) => reference.name.clone(),
        other => other.to_string().into(),
    }
}

/// The template that a target names, if it is no list or pick.
fn named_template<'a>(target: &Target, content: &'a Content) -> Option<&'a Template> {
    match target {
        Target::Named(name) => content.spawnable(name).ok(),
        Target::Reference(reference) => content.template(reference),
        _ => None,
    }
}

/// The youngest members of a spawner, for whom there would be no room if it became `new`.
pub(crate) fn surplus_under(world: &World, serial: Serial, new: &Entity) -> Vec<Serial> {
    let members = world.members(serial);
    let Some(spawner) = Spawner::of(new, world) else {
        return members.map(|member| member.serial).collect();
    };
    let mut census = Census::new(&spawner.rule, None);
    let mut surplus = Vec::new();
    for member in members {
        if !census.admit(spawner.slot_of(&Membership::of(member))) {
            surplus.push(member.serial);
        }
    }
    surplus
}
