//! How a creature that nobody has touched follows its template.

use shardwright_content::{Content, Instance, Kind, Made, Place, Rng, Target, Template, Text};
use shardwright_terrain::Terrain;

use super::site::settle_companions;
use super::{Ground, Membership, Spawner, named_template, touch};
use crate::hash::stream;
use crate::{Blueprint, Entity, EntityKind, Serial, World, keys};

/// A template can come out blank by chance, so it is rolled up to this many times.
const TRIES: usize = 32;
/// The bit of a digest that is set for [`Recipe::Target`].
const FROM_TARGET: u64 = 1;

/// What a creature is rolled from, now and whenever that changes.
#[derive(Clone, Copy)]
pub(crate) enum Recipe<'a> {
    /// Its own template. One that a list picked stays what it is, whatever happens to the others of
    /// the list.
    Template(&'a Template),
    /// Its spawner's entry, so that it follows an alias of that name too.
    Target(&'a Target),
}

impl<'a> Recipe<'a> {
    /// The recipe of what an entry has made: one object of a template, if `template` is given.
    pub fn of_spawn(target: &'a Target, template: Option<&'a Template>, content: &Content) -> Self {
        match template {
            Some(template) if named_template(target, content).is_none() => {
                Recipe::Template(template)
            }
            _ => Recipe::Target(target),
        }
    }

    /// Its fingerprint and its kind, as a creature's provenance keeps them.
    pub fn digest(self, content: &Content) -> u64 {
        match self {
            Recipe::Template(template) => content.fingerprint(template) & !FROM_TARGET,
            Recipe::Target(target) => content.fingerprint_of_target(target) | FROM_TARGET,
        }
    }

    pub fn make(self, content: &'a Content, rng: &mut Rng) -> Made<'a> {
        match self {
            Recipe::Template(template) => content.instantiate(template, rng),
            Recipe::Target(target) => content.make(target, rng),
        }
    }
}

/// One blueprint of all that a roll made; none for a blank.
pub(super) fn blueprint_of(
    instances: Vec<Instance>,
    place: Place,
    step: Option<&Text>,
    terrain: Option<&Terrain>,
) -> Option<Blueprint> {
    let mut blueprints = instances
        .into_iter()
        .map(|instance| Blueprint::of(instance, place, terrain));
    let mut blueprint = blueprints.next()?;
    blueprint.parts.extend(blueprints);
    blueprint.visit_entities(&mut |entity| entity.step = step.cloned());
    Some(blueprint)
}

/// What a run does to a living creature.
pub(crate) enum Update {
    /// It has no fingerprint yet, and takes this digest as it is.
    Adopt(u64),
    /// It becomes this.
    Replace(Box<Successor>),
}

impl Update {
    pub fn replaces(&self) -> bool {
        matches!(self, Update::Replace(_))
    }
}

/// What a creature is rolled again as.
pub(crate) struct Successor {
    blueprint: Blueprint,
    digest: u64,
}

/// Works out the updates of creatures. It only reads the world.
#[derive(Clone, Copy)]
pub(crate) struct Follower<'a> {
    pub world: &'a World,
    pub content: &'a Content,
    pub terrain: Option<&'a Terrain>,
}

impl<'a> Follower<'a> {
    /// The update of a creature that was added by hand.
    pub fn of_added(self, creature: &Entity) -> Option<Update> {
        let template = self.own_template(creature)?;
        if creature.provenance.is_none()
            && !touch::is_plain(self.world, creature, template, self.content)
        {
            return None;
        }
        let recipe = Recipe::Template(template);
        self.update(creature, recipe, recipe.digest(self.content))
    }

    /// The update of a spawner's member. A spawner's stand-ins are rolled again from one stream,
    /// which the first of them puts in `stand_in_rng`.
    pub fn of_member(
        self,
        member: &Entity,
        membership: &Membership,
        spawner: &Spawner,
        stand_in_rng: &mut Option<Rng>,
    ) -> Option<Update> {
        let slot = spawner.slot_of(membership);
        let target = spawner.target_of(slot);
        if membership.spawn_stand_in
            && let Some(target) = target.filter(|target| !self.content.is_unknown(target))
        {
            let rng = stand_in_rng.get_or_insert_with(|| spawner.rng(self.world, "succeed"));
            return self.replace_stand_in(member, target, rng);
        }
        let follows_target = match member.provenance {
            Some(provenance) => provenance.digest & FROM_TARGET != 0,
            None => target.is_some_and(|target| named_template(target, self.content).is_some()),
        };
        if !follows_target {
            let recipe = Recipe::Template(self.own_template(member)?);
            return self.update(member, recipe, recipe.digest(self.content));
        }
        if let Some(target) = target {
            let digest = spawner.digest_of(slot, self.content)?;
            return self.update(member, Recipe::Target(target), digest);
        }
        // Its entry has been edited away. If the name meant its own template, it can still follow
        // that.
        let own = self.own_template(member)?;
        let named = self.content.spawnable(&membership.spawn_name).ok()?;
        if !std::ptr::eq(own, named) {
            return None;
        }
        let recipe = Recipe::Template(own);
        self.update(member, recipe, recipe.digest(self.content) | FROM_TARGET)
    }

    fn own_template(self, creature: &Entity) -> Option<&'a Template> {
        let kind = match creature.kind {
            EntityKind::Mobile => Kind::Mobile,
            _ => Kind::Item,
        };
        self.content
            .template_with_id(kind, creature.template.as_ref()?)
    }

    fn update(self, creature: &Entity, recipe: Recipe, digest: u64) -> Option<Update> {
        let stored = creature.provenance.map(|provenance| provenance.digest);
        if stored == Some(digest) || !touch::is_untouched(self.world, creature) {
            return None;
        }
        if stored.is_none() {
            return Some(Update::Adopt(digest));
        }
        // The same creature and template give the same roll, so that a second run agrees with the
        // first.
        let mut rng = stream(
            self.world.header.seed,
            "follow",
            creature.serial.0.into(),
            digest,
        );
        // A serial says whether it is a mobile or an item, so only the same kind can take it over.
        let mut blueprint = (0..TRIES)
            .filter_map(|_| self.blueprint_for(creature, recipe.make(self.content, &mut rng)))
            .find(|blueprint| blueprint.entity.kind == creature.kind)?;
        blueprint.entity.state = creature.state.clone();
        Some(Update::Replace(Box::new(Successor { blueprint, digest })))
    }

    /// What a stand-in becomes, now that its name has a template.
    fn replace_stand_in(self, stand_in: &Entity, target: &Target, rng: &mut Rng) -> Option<Update> {
        if !touch::is_untouched(self.world, stand_in) {
            return None;
        }
        let made = (0..TRIES)
            .map(|_| self.content.make(target, rng))
            .find(|made| !made.instances.is_empty())?;
        let template = sole_template(&made, self.content);
        let digest = Recipe::of_spawn(target, template, self.content).digest(self.content);
        let mut blueprint = self.blueprint_for(stand_in, made)?;
        blueprint.entity.state = stand_in.state.clone();
        blueprint.entity.state.remove(keys::SPAWN_STAND_IN);
        Some(Update::Replace(Box::new(Successor { blueprint, digest })))
    }

    fn blueprint_for(self, creature: &Entity, made: Made) -> Option<Blueprint> {
        let step = creature.step.as_ref();
        let mut blueprint = blueprint_of(made.instances, creature.place, step, self.terrain)?;
        blueprint.entity.spawner = creature.spawner;
        Some(blueprint)
    }
}

/// The template of what was made, if that is one object and its `template` will find that template
/// again.
pub(super) fn sole_template<'a>(made: &Made<'a>, content: &Content) -> Option<&'a Template> {
    let [only] = made.instances.as_slice() else {
        return None;
    };
    let template = only.template?;
    let found = content.template_with_id(template.kind, &template.id)?;
    std::ptr::eq(found, template).then_some(template)
}

impl Successor {
    pub fn is_stand_in(&self) -> bool {
        Membership::of(&self.blueprint.entity).spawn_stand_in
    }

    /// Puts it in the place of a creature, and gives its serial. That is the old one, unless a
    /// stand-in becomes an item.
    pub fn replace(self, old: Serial, ground: &Ground, world: &mut World) -> Serial {
        let mut blueprint = self.blueprint;
        settle_companions(&mut blueprint, ground, world);
        touch::seal(&mut blueprint, self.digest);
        if world.get(old).map(|old| old.kind) != Some(blueprint.entity.kind) {
            world.remove(old);
            return world.build(blueprint);
        }
        world.rebuild(old, blueprint);
        // Rebuilding keeps state, and a new brain has not begun yet.
        let mut pending = vec![old];
        while let Some(serial) = pending.pop() {
            pending.extend(world.children(serial).map(|part| part.serial));
            if world
                .get(serial)
                .is_some_and(|entity| entity.state.flag(keys::BRAIN_BEGUN))
            {
                world.update(serial, |entity| entity.state.remove(keys::BRAIN_BEGUN));
            }
        }
        old
    }
}
