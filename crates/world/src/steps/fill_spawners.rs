//! The `spawn` step: creatures follow their templates, and every stored spawner is filled.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;
use shardwright_content::Text;

use crate::spawning::{
    Follower, Ground, Membership, Rolled, Site, Spawner, Update, movement_of, name_of, touch,
};
use crate::{
    ChangeKind, Client, Entity, EntityKind, Serial, SpawnNames, StandardStep, Step, StepContext,
    World,
};

pub(crate) struct Spawn;

/// What is to be done for one spawner. Working it out only reads the world, so it is done for many
/// spawners in parallel.
struct FillPlan {
    spawner: Spawner,
    unknown_names: Vec<Text>,
    updates: Vec<(Serial, Update)>,
    /// Members where the client files show no place to stand.
    stranded: Vec<Serial>,
    /// The stand-ins that there will be.
    stand_ins: usize,
    /// The members that would be replaced, if the templates could be trusted.
    held: usize,
    /// The spawns for its empty slots.
    fresh: Vec<Rolled>,
}

/// What the spawners have found so far.
#[derive(Default)]
struct Findings {
    names: SpawnNames,
    /// By the name in lower case: its first spelling, and how many entries have it.
    unknown: BTreeMap<Text, (Text, usize)>,
    /// The spawners whose area had no room.
    widened: Vec<Serial>,
    /// How many had room only outside their heights.
    at_other_heights: usize,
    held: usize,
}

impl Step for Spawn {
    fn name(&self) -> &str {
        StandardStep::Spawn.name()
    }

    fn after(&self) -> &[&str] {
        const {
            &[
                StandardStep::Decorations.name(),
                StandardStep::Doors.name(),
                StandardStep::Spawners.name(),
            ]
        }
    }

    fn run(&self, context: &mut StepContext) {
        /// Enough to keep every core busy, and few enough to keep little in memory twice.
        const SPAWNERS_AT_ONCE: usize = 256;
        if matches!(context.run.client, Client::Unavailable) {
            context.report.skipped = Some("the client's files could not be opened".to_owned());
            return;
        }
        let ground = Ground::new(context.terrain());
        let is_trusted = context.trusts_templates();
        let mut findings = Findings::default();
        follow_added_creatures(context, &ground, is_trusted, &mut findings);

        let scope = context.scope();
        let serials: Vec<Serial> = context
            .world
            .of_kind(EntityKind::Spawner)
            .filter(|spawner| scope.contains(spawner.place))
            .map(|spawner| spawner.serial)
            .collect();
        for serials in serials.chunks(SPAWNERS_AT_ONCE) {
            let follower = follower(context);
            let plans: Vec<FillPlan> = serials
                .par_iter()
                .filter_map(|&serial| FillPlan::of(serial, follower, &ground, is_trusted))
                .collect();
            for plan in plans {
                plan.carry_out(context, &ground, &mut findings);
            }
        }
        findings.report(context);
    }
}

fn follower<'c>(context: &'c StepContext) -> Follower<'c> {
    Follower {
        world: context.world,
        content: context.content(),
        terrain: context.terrain(),
    }
}

/// Has the creatures that were added by hand follow their templates.
fn follow_added_creatures(
    context: &mut StepContext,
    ground: &Ground,
    is_trusted: bool,
    findings: &mut Findings,
) {
    let follower = follower(context);
    let updates: Vec<(Serial, Update)> = context
        .world
        .of_kind(EntityKind::Mobile)
        .filter(|mobile| mobile.step.is_none() && mobile.spawner.is_none())
        .filter(|mobile| context.scope().contains(mobile.place))
        .filter_map(|mobile| Some((mobile.serial, follower.of_added(mobile)?)))
        .collect();
    if is_trusted {
        for serial in apply_updates(updates, ground, context.world) {
            context.count(ChangeKind::Change, serial);
        }
    } else {
        let held = updates
            .iter()
            .filter(|(_, update)| update.replaces())
            .count();
        findings.held += held;
        context.report.kept += held;
    }
}

/// Makes the updates, and gives the serials of the creatures that were replaced.
fn apply_updates(
    updates: Vec<(Serial, Update)>,
    ground: &Ground,
    world: &mut World,
) -> Vec<Serial> {
    let mut replaced = Vec::new();
    for (serial, update) in updates {
        match update {
            Update::Adopt(digest) => touch::adopt(world, serial, digest),
            Update::Replace(successor) => replaced.push(successor.replace(serial, ground, world)),
        }
    }
    replaced
}

impl FillPlan {
    fn of(
        serial: Serial,
        follower: Follower,
        ground: &Ground,
        is_trusted: bool,
    ) -> Option<FillPlan> {
        let Follower {
            world,
            content,
            terrain,
        } = follower;
        let spawner = Spawner::of(world.get(serial)?, world)?;
        let mut plan = FillPlan {
            unknown_names: spawner
                .rule
                .entries()
                .filter(|entry| content.is_unknown(&entry.target))
                .map(|entry| name_of(&entry.target))
                .collect(),
            spawner,
            updates: Vec::new(),
            stranded: Vec::new(),
            stand_ins: 0,
            held: 0,
            fresh: Vec::new(),
        };
        let mut stand_in_rng = None;
        for member in world.members(serial) {
            let membership = Membership::of(member);
            let mut update =
                follower.of_member(member, &membership, &plan.spawner, &mut stand_in_rng);
            if !is_trusted && let Some(Update::Replace(_)) = update.take() {
                plan.held += 1;
            }
            if let Some(Update::Replace(successor)) = &update {
                plan.stand_ins += usize::from(successor.is_stand_in());
            } else {
                plan.stand_ins += usize::from(membership.spawn_stand_in);
                if !can_stand(member.serial, world, ground) {
                    plan.stranded.push(member.serial);
                }
            }
            if let Some(update) = update {
                plan.updates.push((member.serial, update));
            }
        }
        if !plan.spawner.is_full(world) {
            let mut census = plan.spawner.census(world, content);
            plan.fresh = plan
                .spawner
                .roll(&mut census, u32::MAX, world, content, terrain);
            plan.stand_ins += plan.fresh.iter().filter(|spawn| spawn.is_stand_in).count();
        }
        Some(plan)
    }

    /// Updates the spawner's members, moves those that cannot stand where they are, and adds the
    /// new ones.
    fn carry_out(self, context: &mut StepContext, ground: &Ground, findings: &mut Findings) {
        let spawner = self.spawner;
        let mut site = Site::new(&spawner, ground, context.world);
        let alive = context.world.member_count(spawner.serial);

        let mut changed = apply_updates(self.updates, ground, context.world);
        let mut stranded = self.stranded;
        // A replaced creature may move differently: what was a wolf may be a fish now.
        for &replaced in &changed {
            if !can_stand(replaced, context.world, ground) {
                stranded.push(replaced);
            }
        }
        for member in stranded {
            if let Some(movement) = context.world.get(member).map(movement_of)
                && let Some(place) = site.find(movement, context.world)
            {
                touch::move_untouched(context.world, member, place);
                changed.push(member);
            }
        }
        changed.sort_unstable();
        changed.dedup();
        context.report.kept += alive - changed.len();
        for member in changed {
            context.count(ChangeKind::Change, member);
        }

        let rolled = self.fresh.len();
        let arrivals = spawner.place(self.fresh, &mut site, context.world);
        for serial in arrivals.placed {
            context.count(ChangeKind::Add, serial);
        }
        context.leave_out("no place to stand", arrivals.unplaced.len());
        if !spawner.rule.stopped {
            let blanks = (spawner.fillable as usize).saturating_sub(alive + rolled);
            context.leave_out("entry makes nothing", blanks);
        }

        findings.names.entries += spawner.rule.entries().count();
        findings.names.stand_ins += self.stand_ins;
        findings.held += self.held;
        findings.at_other_heights += usize::from(site.left_heights());
        if site.left_area() {
            findings.widened.push(spawner.serial);
        }
        for name in self.unknown_names {
            let known = findings.unknown.entry(name.to_ascii_lowercase().into());
            let (_, entries) = known.or_insert((name, 0));
            *entries += 1;
        }
    }
}

impl Findings {
    fn report(self, context: &mut StepContext) {
        if self.held > 0 {
            context.hold_for_templates(self.held);
        }
        let mut names = self.names;
        names.unresolved = self.unknown.into_values().collect();
        names
            .unresolved
            .sort_by_key(|(_, entries)| Reverse(*entries));
        let unresolved: usize = names.unresolved.iter().map(|(_, entries)| entries).sum();
        names.resolved = names.entries - unresolved;
        context.report.spawn_names = (names.entries > 0).then_some(names);

        let lacks_fit_check = context.terrain().is_none() && context.report.added > 0;
        let notes = &mut context.report.notes;
        if lacks_fit_check {
            notes.push(
                "the fit check was skipped: without --client, creatures take their spawner's z"
                    .to_owned(),
            );
        }
        if self.at_other_heights > 0 {
            notes.push(format!(
                "{} spawner(s) have no floor within their z range, and spawn at any height",
                self.at_other_heights
            ));
        }
        notes.extend(describe_widened(&self.widened, context.world));
    }
}

/// Whether a mobile is on a standing height, as far as the terrain is known.
fn can_stand(serial: Serial, world: &World, ground: &Ground) -> bool {
    if ground.terrain.is_none() {
        return true;
    }
    let Some(mobile) = world.get(serial).filter(|entity| entity.kind.is_alive()) else {
        return true;
    };
    let heights = ground.footings(world, mobile.place, movement_of(mobile));
    heights.is_none_or(|heights| heights.contains(&mobile.place.z))
}

/// Notes on the spawners that had to look outside their area. Only the first few are named.
fn describe_widened(spawners: &[Serial], world: &World) -> Vec<String> {
    const MOST_NAMED: usize = 8;
    let mut notes: Vec<String> = spawners
        .iter()
        .take(MOST_NAMED)
        .filter_map(|&serial| world.get(serial))
        .map(|spawner| describe_one_widened(spawner, world))
        .collect();
    if spawners.len() > MOST_NAMED {
        let rest = spawners.len() - MOST_NAMED;
        notes.push(format!("the same goes for {rest} more spawners"));
    }
    notes
}

fn describe_one_widened(spawner: &Entity, world: &World) -> String {
    let line = match world.header.provenance_of(spawner) {
        Some((file, line)) => format!("{}:{line}: ", file.path),
        None => String::new(),
    };
    let place = world.header.facets.describe(spawner.place);
    format!(
        "{line}nobody can stand in the area of the spawner at {place}; \
         it spawns at the nearest place, if any"
    )
}
