//! The `spawn` step: a forced fill of every stored spawner.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;
use shardwright_content::{Content, Text};
use shardwright_terrain::Terrain;

use crate::spawning::{
    Membership, Rolled, Site, Spawner, footings, is_unknown, movement_of, name_of,
};
use crate::{ChangeKind, Client, EntityKind, Serial, SpawnNames, Step, StepContext, World};

pub(crate) struct Spawn;

/// What one spawner needs. Working it out only reads the world, so spawners do it side by side.
struct Needs {
    spawner: Spawner,
    unknown_names: Vec<Text>,
    /// Stand-ins whose name now has a template, each with what it becomes.
    successors: Vec<(Serial, Rolled)>,
    /// Members where the client files show no place to stand.
    stranded: Vec<Serial>,
    stand_ins: usize,
    fresh: Vec<Rolled>,
}

impl Step for Spawn {
    fn name(&self) -> &str {
        "spawn"
    }

    fn after(&self) -> &[&str] {
        &["decorations", "doors", "spawners"]
    }

    fn run(&self, context: &mut StepContext) {
        /// Enough to keep every core busy, and few enough to keep little in memory twice.
        const SPAWNERS_AT_ONCE: usize = 256;
        if matches!(context.run.client, Client::Unavailable) {
            context.report.skipped = Some("the client's files could not be opened".to_owned());
            return;
        }
        let (content, terrain, scope) = (context.content(), context.terrain(), context.scope());
        let in_scope = context
            .world
            .of_kind(EntityKind::Spawner)
            .filter(|spawner| scope.contains(spawner.place));
        let serials: Vec<Serial> = in_scope.map(|spawner| spawner.serial).collect();
        let (mut names, mut unknown, mut widened) =
            (SpawnNames::default(), BTreeMap::new(), Vec::new());
        let mut at_other_heights = 0;
        for serials in serials.chunks(SPAWNERS_AT_ONCE) {
            let world = &*context.world;
            let all: Vec<Needs> = serials
                .par_iter()
                .filter_map(|&serial| Needs::of(serial, world, content, terrain))
                .collect();
            for mut needs in all {
                names.entries += needs.spawner.rule.entries().count();
                for name in needs.unknown_names.drain(..) {
                    unknown
                        .entry(name.to_ascii_lowercase())
                        .or_insert((name, 0))
                        .1 += 1;
                }
                let serial = needs.spawner.serial;
                let (left_area, left_heights) = needs.meet(context, &mut names);
                widened.extend(left_area.then_some(serial));
                at_other_heights += usize::from(left_heights);
            }
        }
        names.unresolved = unknown.into_values().collect();
        names
            .unresolved
            .sort_by_key(|(_, entries)| Reverse(*entries));
        names.resolved = names.entries
            - names
                .unresolved
                .iter()
                .map(|(_, entries)| entries)
                .sum::<usize>();
        context.report.spawn_names = (names.entries > 0).then_some(names);

        if terrain.is_none() && context.report.added > 0 {
            context.report.notes.push(
                "the fit check was skipped: without --client, creatures take their spawner's z"
                    .to_owned(),
            );
        }
        if at_other_heights > 0 {
            let note = format!(
                "{at_other_heights} spawner(s) have no floor within their z range, and spawn at any height"
            );
            context.report.notes.push(note);
        }
        context
            .report
            .notes
            .extend(describe_widened(&widened, context.world));
    }
}

impl Needs {
    fn of(
        serial: Serial,
        world: &World,
        content: &Content,
        terrain: Option<&Terrain>,
    ) -> Option<Needs> {
        let spawner = Spawner::of(world.get(serial)?, world)?;
        let unknown = spawner
            .rule
            .entries()
            .filter(|entry| is_unknown(&entry.target, content));
        let unknown_names: Vec<Text> = unknown.map(|entry| name_of(&entry.target)).collect();
        let (mut successors, mut stranded, mut stand_ins, mut rng) =
            (Vec::new(), Vec::new(), 0, None);
        for member in world.members(serial) {
            let membership: Membership = member.state.parse().unwrap_or_default();
            if membership.spawn_stand_in
                && !unknown_names.contains(&membership.spawn_name)
                && let (pool, Some(entry)) = spawner.slot_of(&membership)
                && let rng = rng.get_or_insert_with(|| spawner.rng(world, "succeed"))
                && let Some(successor) =
                    spawner.roll_entry((pool, entry), None, content, terrain, rng)
            {
                successors.push((member.serial, successor));
                continue;
            }
            stand_ins += usize::from(membership.spawn_stand_in);
            if terrain.is_some() && !can_stand(member.serial, world, terrain) {
                stranded.push(member.serial);
            }
        }
        let fill = || {
            spawner.roll(
                &mut spawner.census(world).0,
                u32::MAX,
                world,
                content,
                terrain,
            )
        };
        let fresh = if spawner.is_full(world) {
            Vec::new()
        } else {
            fill()
        };
        stand_ins += fresh.iter().filter(|spawn| spawn.is_stand_in).count();
        Some(Needs {
            spawner,
            unknown_names,
            successors,
            stranded,
            stand_ins,
            fresh,
        })
    }

    /// Changes the world, and says whether spawns had to leave the spawner's area, and its heights.
    fn meet(self, context: &mut StepContext, names: &mut SpawnNames) -> (bool, bool) {
        let Needs {
            spawner,
            successors,
            mut stranded,
            fresh,
            ..
        } = self;
        let terrain = context.terrain();
        let mut site = Site::new(&spawner, terrain, context.world);
        let (alive, mut changed) = (context.world.member_count(spawner.serial), Vec::new());
        for (stand_in, Rolled { mut blueprint, .. }) in successors {
            let Some(place) = context.world.get(stand_in).map(|entity| entity.place) else {
                continue;
            };
            blueprint.move_to(place);
            let successor = if blueprint.entity.kind.is_alive() {
                context.world.rebuild(stand_in, blueprint);
                stand_in
            } else {
                context.world.remove(stand_in);
                context.world.build(blueprint)
            };
            changed.push(successor);
            stranded.extend(
                Some(successor).filter(|&successor| !can_stand(successor, context.world, terrain)),
            );
        }
        for member in stranded {
            if let Some(place) = context
                .world
                .get(member)
                .and_then(|it| site.find(movement_of(it), context.world))
            {
                context.world.update(member, |entity| entity.place = place);
                changed.push(member);
            }
        }
        changed.sort_unstable();
        changed.dedup();
        context.report.kept += alive - changed.len();
        changed
            .into_iter()
            .for_each(|member| context.count(ChangeKind::Change, member));

        let rolled = fresh.len();
        names.stand_ins += self.stand_ins;
        let placed = spawner.place(fresh, &mut site, context.world);
        placed
            .iter()
            .for_each(|&serial| context.count(ChangeKind::Add, serial));
        context.leave_out("no place to stand", rolled - placed.len());
        if !spawner.rule.stopped {
            context.leave_out(
                "entry makes nothing",
                (spawner.rule.fillable() as usize).saturating_sub(alive + rolled),
            );
        }
        (site.left_area(), site.left_heights())
    }
}

/// Whether a mobile is on a standing height, as far as the terrain is known.
fn can_stand(serial: Serial, world: &World, terrain: Option<&Terrain>) -> bool {
    let mobile = world.get(serial).filter(|entity| entity.kind.is_alive());
    mobile.is_none_or(|it| {
        footings(world, terrain, it.place, movement_of(it))
            .is_none_or(|all| all.contains(&it.place.z))
    })
}

fn describe_widened(spawners: &[Serial], world: &World) -> Vec<String> {
    const NAMED: usize = 8;
    let describe = |spawner: &crate::Entity| {
        let line = world
            .header
            .origin_of(spawner)
            .map(|(file, line)| format!("{}:{line}: ", file.path))
            .unwrap_or_default();
        let place = world.header.facets.describe(spawner.place);
        format!(
            "{line}nobody can stand in the area of the spawner at {place}; it spawns at the nearest place, if any"
        )
    };
    let named = spawners
        .iter()
        .take(NAMED)
        .filter_map(|&serial| world.get(serial))
        .map(describe);
    named
        .chain(
            (spawners.len() > NAMED)
                .then(|| format!("the same goes for {} more spawners", spawners.len() - NAMED)),
        )
        .collect()
}
