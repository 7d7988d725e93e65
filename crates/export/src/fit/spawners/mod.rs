//! Spawners. A server has either spawners of class names, or spawn regions of templates.

mod class_names;
pub(super) mod floors;
mod json;
mod plain_entries;
pub(super) mod rectangles;
mod regions;
pub(super) mod stacked;
mod xml;

use shardwright_content::{
    Bounds, Content, Floor, Pool, Rect, SpawnArea, SpawnRule, Spawner, Subject, Trigger,
};
use shardwright_formats::print::xml_spawner::CENTRE_Z;
use shardwright_servers::{Server, SpawnSetting, SpawnerSyntax, Spawners};

use self::class_names::ClassNames;
pub(crate) use self::class_names::is_written_out;
pub(super) use self::regions::to_regions;
use super::bounds;
use super::classes::Naming;
use crate::aspect::Aspect;
use crate::losses::{Fitting, Losses};

/// The greatest range that the servers' files take.
const WIDEST: u32 = u16::MAX as u32;
const RANGE_IS_CUT: &str = "a range that reaches past the world is cut to fit";
const HEIGHTS_ARE_LEFT_OUT: &str = "the heights of an area are left out";

/// Fits spawners to a server where each has one list of class names, and one rectangle.
pub(crate) struct ClassSpawners<'a> {
    server: &'a Server,
    naming: Option<Naming<'a>>,
    class_names: ClassNames<'a>,
}

impl<'a> ClassSpawners<'a> {
    pub fn new(server: &'a Server, content: &'a Content, naming: Option<Naming<'a>>) -> Self {
        ClassSpawners {
            server,
            naming,
            class_names: ClassNames::new(content, naming),
        }
    }

    pub fn fit(&mut self, spawner: &mut Spawner, losses: &mut Losses) {
        let files = &self.server.spawners;
        let fitting = &mut losses.of(Subject::Spawners, spawner.span);
        fit_guid(spawner, fitting);
        let rule = &mut spawner.rule;
        clear_lacking_settings(rule, files, fitting);
        fit_area(&mut rule.area, files, fitting);
        for pool in &mut rule.pools {
            self.class_names.spell_out(pool, fitting);
        }
        merge_pools(rule, fitting);
        if let Some(naming) = self.naming {
            naming.rename_spawned(rule, Aspect::Entries, fitting);
        }
        if let SpawnerSyntax::XmlSpawner = files.syntax {
            xml::fit(spawner, fitting);
            if files.lacking.contains(&SpawnSetting::XmlScripts) {
                plain_entries::keep_plain_specs(&mut spawner.rule, fitting);
            }
        } else {
            json::fit(rule, fitting);
            if let Some(naming) = self.naming {
                plain_entries::keep_what_classes_take(rule, naming, fitting);
            }
        }
        if files.walks_to_nearest_edge {
            let_walk_whole_area(spawner, fitting);
        }
    }
}

fn fit_guid(spawner: &mut Spawner, fitting: &mut Fitting) {
    let is_hyphenated = spawner.guid.len() == uuid::fmt::Hyphenated::LENGTH;
    if !is_hyphenated || !uuid::Uuid::try_parse(&spawner.guid).is_ok_and(|guid| !guid.is_nil()) {
        spawner.guid = Spawner::guid_of(&spawner.guid);
        fitting.lose(Aspect::Id, "an id that is no GUID is replaced by one");
    }
}

pub(super) fn clear_lacking_settings(
    rule: &mut SpawnRule,
    files: &Spawners,
    fitting: &mut Fitting,
) {
    for setting in files.lacking {
        match setting {
            SpawnSetting::PerRefill => {
                let what = "the number made at each refill is left out";
                fitting.clear(Aspect::PerRefill, &mut rule.per_refill, what);
            }
            SpawnSetting::OnlyOutside => {
                let what = "the rule to spawn only outdoors is left out";
                fitting.clear(Aspect::OnlyOutside, &mut rule.only_outside, what);
            }
            SpawnSetting::NearCentre => {
                let what = "the rule to spawn near the centre is left out";
                fitting.clear(Aspect::NearCentre, &mut rule.near_centre, what);
            }
            SpawnSetting::Group => {
                let what = "the rule to wait until all are dead is left out";
                fitting.clear(Aspect::Group, &mut rule.group, what);
            }
            SpawnSetting::Stopped => {
                let what = "a spawner that is switched off is switched on";
                fitting.clear(Aspect::Stopped, &mut rule.stopped, what);
            }
            SpawnSetting::Team => {
                fitting.clear(Aspect::Team, &mut rule.team, "the team is left out")
            }
            SpawnSetting::MaxAttempts => {
                let what = "the number of tiles to try is left out";
                fitting.clear(Aspect::MaxAttempts, &mut rule.max_attempts, what);
            }
            SpawnSetting::WalkingRange => {
                let what = "the walking range is left out";
                fitting.clear(Aspect::WalkingRange, &mut rule.walking_range, what);
            }
            SpawnSetting::Proximity => run_on_timer(rule, fitting),
            SpawnSetting::Exclusions => {
                if let SpawnArea::Within { exclude, .. } = &mut rule.area {
                    let what = "the places where nothing may spawn are left out";
                    fitting.clear(Aspect::Exclusions, exclude, what);
                }
            }
            SpawnSetting::Spots => {
                if let SpawnArea::Within { spots, .. } = &mut rule.area {
                    fitting.clear(
                        Aspect::Spots,
                        spots,
                        "the spots to fall back on are left out",
                    );
                }
            }
            // The passes that fit the area see to these, once they know its rectangles.
            SpawnSetting::Heights => {}
            SpawnSetting::XmlScripts => {
                fitting.keep(&mut rule.properties, |name, _| name == CENTRE_Z);
                plain_entries::fit(rule, fitting);
            }
        }
    }
}

fn run_on_timer(rule: &mut SpawnRule, fitting: &mut Fitting) {
    let what = "a spawner that waits for a player to come near runs on its timer instead";
    fitting.set(Aspect::Trigger, &mut rule.trigger, Trigger::Timer, what);
}

fn clear_floor(rule: &mut SpawnRule, fitting: &mut Fitting) {
    let what = "the choice of floor is left to the server";
    if std::mem::take(&mut rule.floor) != Floor::Own {
        fitting.adapt(&[Aspect::Floor], what);
    }
}

/// Makes an area a range, a region or one rectangle.
fn fit_area(area: &mut SpawnArea, files: &Spawners, fitting: &mut Fitting) {
    // Creatures without a walking range walk as far as the area reaches, so that changes with it.
    match area {
        SpawnArea::Around(range) if *range > WIDEST => {
            *range = WIDEST;
            fitting.lose_all(&[Aspect::Area, Aspect::WalkingRange], RANGE_IS_CUT);
        }
        SpawnArea::Around(_) => {}
        SpawnArea::Region(name) if !name.trim().is_empty() => {}
        SpawnArea::Within { bounds, .. } if !bounds.is_empty() => {
            if bounds.len() > 1 {
                *bounds = bounds
                    .iter()
                    .copied()
                    .reduce(enclosing)
                    .into_iter()
                    .collect();
                let what = "several rectangles become the one that encloses them";
                fitting.lose_all(&[Aspect::Area, Aspect::Heights], what);
            }
            bounds::fit(&mut bounds[0], fitting);
            if files.lacking.contains(&SpawnSetting::Heights) {
                fitting.clear(
                    Aspect::Heights,
                    &mut bounds[0].heights,
                    HEIGHTS_ARE_LEFT_OUT,
                );
            }
        }
        _ => {
            *area = SpawnArea::Around(0);
            let what = "an empty area becomes the spawner's own tile";
            fitting.lose_all(&[Aspect::Area, Aspect::WalkingRange], what);
        }
    }
}

fn enclosing(one: Bounds, other: Bounds) -> Bounds {
    let both_heights = one.heights.zip(other.heights);
    Bounds {
        rect: one.rect.union(other.rect),
        heights: both_heights.map(|((low, high), (min, max))| (low.min(min), high.max(max))),
    }
}

/// Makes a rule's pools one, in which every entry has a weight and a cap.
fn merge_pools(rule: &mut SpawnRule, fitting: &mut Fitting) {
    const TOO_LARGE: &str = "a number that is too large for the server is cut to fit";
    const LARGEST: u32 = i32::MAX as u32;
    let has_several = rule.pools.len() > 1;
    if has_several {
        let what = "lists with a cap each become one list, in which each entry has its list's cap";
        fitting.lose_all(&[Aspect::Pools, Aspect::Weights, Aspect::EntryCaps], what);
    }
    let cap = u32::try_from(rule.capacity()).unwrap_or_else(|_| {
        fitting.lose(Aspect::Cap, TOO_LARGE);
        u32::MAX
    });
    let mut entries = Vec::new();
    for pool in rule.pools.drain(..) {
        for mut entry in pool.entries {
            let mut own_cap = entry.cap.unwrap_or(pool.cap);
            if has_several {
                own_cap = own_cap.min(pool.cap);
            }
            let weight = entry.weight.unwrap_or(1);
            if own_cap > LARGEST || weight > LARGEST {
                fitting
                    .at(entry.span)
                    .lose_all(&[Aspect::Weights, Aspect::EntryCaps], TOO_LARGE);
            }
            entry.cap = Some(own_cap.min(LARGEST));
            entry.weight = Some(weight.min(LARGEST));
            entries.push(entry);
        }
    }
    rule.pools.push(Pool { cap, entries });
}

/// Gives the creatures of a rectangle a walking range, unless they can reach all of it without one.
fn let_walk_whole_area(Spawner { place, rule, .. }: &mut Spawner, fitting: &mut Fitting) {
    if let SpawnArea::Within { bounds, .. } = &rule.area
        && rule.walking_range.is_none()
    {
        let rect = bounds[0].rect;
        let range = half_longer_side(rect);
        if range > 0 && rect != Rect::around(place.x, place.y, range) {
            set_walking_range(rule, range, fitting);
        }
    }
}

fn half_longer_side(rect: Rect) -> u32 {
    rect.x2.abs_diff(rect.x1).max(rect.y2.abs_diff(rect.y1)) / 2
}

fn set_walking_range(rule: &mut SpawnRule, range: u32, fitting: &mut Fitting) {
    let what = "creatures that walk as far as their area reaches get a fixed walking range";
    fitting.set(
        Aspect::WalkingRange,
        &mut rule.walking_range,
        Some(range),
        what,
    );
}
