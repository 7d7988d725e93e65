//! Spawners as spawn regions, each of NPCs or of items under one cap.

use shardwright_content::{
    Content, Entry, Floor, Kind, Place, Pool, Records, Rect, Role, Span, SpawnArea, SpawnEntry,
    SpawnRule, Spawner, Target, Text, Trigger,
};

use super::catalog::{Catalog, UniqueNames, reference};
use super::odds::Options;
use super::{has_map, map};
use crate::{Fitting, Output, by_source_file};
use shardwright_formats::print::UOX3_NUMBER;
use shardwright_formats::print::moongate_toml::{Cell, Sheet};
use shardwright_formats::print::moongate_toml::{SPAWN_ID, spawn_guid};

const SUBJECT: &str = "spawners";

impl Catalog<'_> {
    pub fn fit_spawners(&mut self, selected: &Records) {
        let mut ids = UniqueNames::default();
        for Spawner {
            guid,
            place,
            rule,
            span,
        } in &selected.spawners
        {
            self.fit_spawner(guid, *place, rule, *span, &mut ids);
        }
        // Moongate does not place the spawners among its decorations.
        for placement in &selected.decorations {
            if let Role::Spawner(rule) = &placement.object.role {
                self.losses.add(
                    "decorations",
                    "a spawner becomes a spawn region",
                    placement.span,
                );
                self.fit_spawner(
                    &Spawner::guid_at(placement.place, 0),
                    placement.place,
                    rule,
                    placement.span,
                    &mut ids,
                );
            }
        }
    }

    fn fit_spawner(
        &mut self,
        guid: &Text,
        place: Place,
        rule: &SpawnRule,
        span: Span,
        ids: &mut UniqueNames,
    ) {
        if !has_map(place.facet, SUBJECT, span, self.losses) {
            return;
        }
        let property = |name: &str| {
            rule.properties
                .iter()
                .find(|it| it.0 == name)
                .map(|it| &it.1)
        };
        let id = property(SPAWN_ID).cloned();
        let id = id.unwrap_or_else(|| {
            format!(
                "{}_{}",
                map(place.facet),
                property(UOX3_NUMBER).unwrap_or(guid)
            )
            .into()
        });
        let content = self.content;
        let Some((place, plain)) =
            fit_rule(place, rule, content, &mut self.losses.of(SUBJECT, span))
        else {
            return;
        };

        let before = self.held.spawners.len();
        for pool in rule.pools.iter().flat_map(by_entry) {
            let is_item = |entry: &&SpawnEntry| self.gives_items(&entry.target);
            let (items, mobiles): (Vec<_>, Vec<_>) = pool.entries.iter().partition(is_item);
            let fitting = &mut self.losses.of(SUBJECT, span);
            if pool.cap == 0 {
                fitting.lose("a pool with a cap of 0 is left out");
                continue;
            } else if !items.is_empty() && !mobiles.is_empty() {
                fitting.lose("NPCs and items that share a cap each get the whole of it");
            }
            for entry in &pool.entries {
                let fitting = &mut fitting.at(entry.span);
                fitting.keep(&mut entry.properties.clone(), |_, _| false);
                if entry.cap.is_some_and(|cap| cap < pool.cap) {
                    fitting.lose("the cap of an entry is left out");
                }
            }
            for (targets, suffix) in [
                (self.npcs(&id, &mobiles), ""),
                (self.items(&items), "_items"),
            ] {
                if targets.is_empty() {
                    continue;
                }
                let is_only_kind = self.held.spawners.len() == before && rule.pools.len() == 1;
                let id = ids.claim(&[id.as_str(), if is_only_kind { "" } else { suffix }].concat());
                let entry = |target: Target| {
                    let is_list =
                        matches!(&target, Target::Reference(list) if list.kind.is_table());
                    SpawnEntry {
                        target,
                        weight: (!is_list).then_some(1),
                        cap: None,
                        properties: Vec::new(),
                        span,
                    }
                };
                let mut entries: Vec<SpawnEntry> = targets.into_iter().map(entry).collect();
                entries.sort_by_key(|entry| entry.weight.is_none());
                let (pools, properties) = (
                    vec![Pool {
                        cap: pool.cap,
                        entries,
                    }],
                    vec![(SPAWN_ID.into(), id.clone())],
                );
                let rule = SpawnRule {
                    pools,
                    properties,
                    ..plain.clone()
                };
                self.held.spawners.push(Spawner {
                    guid: spawn_guid(&id),
                    place,
                    rule,
                    span,
                });
            }
        }
        let loss = match &self.held.spawners[before..] {
            [] => "a spawner with nothing that Moongate can make is left out",
            [only] if only.guid == *guid && targets(&only.rule) == targets(rule) => return,
            [only] if only.guid == *guid => "an entry becomes what stands for it",
            [_] => "the guid gives way to an id",
            _ => "a spawner with several caps becomes a spawn region for each",
        };
        self.losses.add(SUBJECT, loss, span);
    }

    fn gives_items(&self, target: &Target) -> bool {
        match target {
            Target::OneOf(options) => options
                .first()
                .is_some_and(|option| self.gives_items(&option.value)),
            Target::Graphic(_) | Target::Tagged(_) => true,
            _ => self
                .definition(target)
                .is_some_and(|it| matches!(it.kind(), Kind::Item | Kind::ItemList | Kind::Loot)),
        }
    }

    /// The mobiles, each of weight 1, and the lists whose entries join them.
    fn npcs(&mut self, id: &str, entries: &[&SpawnEntry]) -> Vec<Target> {
        let mut fitted = Vec::new();
        for entry in entries {
            let weight = self.content.weight_of(entry.weight, &entry.target);
            match self
                .stand_in(Kind::MobileList, &entry.target, entry.span, 0)
                .filter(|_| weight > 0)
            {
                Some(target) => fitted.push((entry, weight, target)),
                None => self.losses.add(
                    SUBJECT,
                    "an entry that names no template, or is never picked, is left out",
                    entry.span,
                ),
            }
        }
        let is_mobile =
            |target: &Target| matches!(target, Target::Reference(it) if it.kind == Kind::Mobile);
        let is_spliced = |entry: &SpawnEntry| {
            entry.weight.is_none()
                && self
                    .definition(&entry.target)
                    .is_some_and(|it| it.kind().is_table())
        };
        let is_even = fitted
            .iter()
            .all(|(_, weight, target)| is_mobile(target) && *weight == fitted[0].1);
        let is_plain = fitted.iter().all(|(entry, weight, target)| {
            (is_mobile(target) && *weight == 1) || is_spliced(entry)
        });
        if fitted.len() == 1 || is_even || is_plain {
            return fitted.into_iter().map(|(.., target)| target).collect();
        }
        let span = fitted[0].0.span;
        let entry = |(_, weight, target): (_, u64, _)| Entry {
            weight: Some(weight.min(i32::MAX as u64) as u32),
            ..Entry::new(target, span)
        };
        self.make_up(
            Kind::MobileList,
            id,
            fitted.into_iter().map(entry).collect(),
            span,
        )
        .into_iter()
        .collect()
    }

    fn items(&mut self, entries: &[&SpawnEntry]) -> Vec<Target> {
        let mut options = Options::default();
        for entry in entries {
            let weight = self.content.weight_of(entry.weight, &entry.target);
            if weight > 0 {
                self.add_options(&entry.target, weight as f64, 0, &mut options);
            }
        }
        let (items, is_exact) = options.repeated();
        if let Some(first) = entries.first().filter(|_| !is_exact) {
            self.losses.add(
                SUBJECT,
                "items appear one at a time, at the nearest odds that a plain list gives",
                first.span,
            );
        }
        items
            .iter()
            .map(|item| reference(Kind::Item, &item.id))
            .collect()
    }
}

fn targets(rule: &SpawnRule) -> Vec<&Target> {
    rule.entries().map(|entry| &entry.target).collect()
}

/// A pool whose entries all fit at once is the same as one pool for each.
fn by_entry(pool: &Pool) -> Vec<Pool> {
    let caps: Option<Vec<u32>> = pool.entries.iter().map(|entry| entry.cap).collect();
    match caps.filter(|caps| caps.iter().copied().map(u64::from).sum::<u64>() <= pool.cap.into()) {
        Some(caps) => pool
            .entries
            .iter()
            .zip(caps)
            .map(|(entry, cap)| Pool {
                cap,
                entries: vec![entry.clone()],
            })
            .collect(),
        None => vec![pool.clone()],
    }
}

/// The place and the rule, without its pools, that a spawn region can have.
fn fit_rule(
    place: Place,
    rule: &SpawnRule,
    content: &Content,
    fitting: &mut Fitting,
) -> Option<(Place, SpawnRule)> {
    let facet = content.facets().get(place.facet)?.rect();
    let bounds = content.spawn_bounds(place, &rule.area);
    let areas: Vec<Rect> = bounds
        .iter()
        .filter_map(|bounds| bounds.rect.intersection(facet))
        .collect();
    let Some(first) = areas.first().filter(|_| !rule.stopped) else {
        fitting.lose("a spawner that is switched off, or has no area, is left out");
        return None;
    };
    let (mut exclude, has_spots) = match &rule.area {
        SpawnArea::Within { exclude, spots, .. } => (exclude.clone(), !spots.is_empty()),
        _ => (Vec::new(), false),
    };
    exclude.retain(|rect| rect.tiles() > 0);
    let z = if rule.floor == Floor::Own { place.z } else { 0 };
    let centre = Place::new(
        place.facet,
        first.x1.midpoint(first.x2),
        first.y1.midpoint(first.y2),
        z,
    );
    let minutes = |seconds: u32| seconds.div_ceil(60).min(u32::MAX / 60) * 60;
    let (min_delay, max_delay) = (
        minutes(rule.min_delay.min(rule.max_delay)),
        minutes(rule.max_delay),
    );
    let per_refill = rule
        .per_refill
        .map(|count| count.clamp(1, i32::MAX as u32))
        .filter(|&count| count != 1);
    let losses = [
        (
            centre != place,
            "the spawner's own place is left out; its area stays",
        ),
        (
            bounds.iter().any(|it| it.heights.is_some()),
            "the heights of an area are left out",
        ),
        (
            bounds
                .iter()
                .any(|it| it.rect.intersection(facet) != Some(it.rect)),
            "an area is cut to its map",
        ),
        (
            matches!(rule.area, SpawnArea::Region(_)),
            "a region becomes its rectangles",
        ),
        (has_spots, "the spots to fall back on are left out"),
        (
            (min_delay, max_delay) != (rule.min_delay, rule.max_delay),
            "a delay is rounded up to whole minutes",
        ),
        (
            rule.per_refill
                .is_some_and(|count| count != per_refill.unwrap_or(1)),
            "the number made at each refill is at least 1",
        ),
        (
            rule.floor == Floor::Lowest,
            "the lowest floor becomes the ground",
        ),
        (
            rule.trigger != Trigger::Timer,
            "a proximity spawner runs on its timer",
        ),
        (
            rule.walking_range.is_some(),
            "the walking range is left out",
        ),
        (rule.team != 0, "the team is left out"),
        (rule.group, "spawning as a group is left out"),
        (
            rule.max_attempts.is_some(),
            "the number of tiles to try is left out",
        ),
        (
            rule.near_centre,
            "the rule to spawn near the centre is left out",
        ),
    ];
    losses
        .into_iter()
        .filter(|loss| loss.0)
        .for_each(|loss| fitting.lose(loss.1));
    fitting.keep(&mut rule.properties.clone(), |name, _| {
        name == SPAWN_ID || name == UOX3_NUMBER
    });
    let plain = SpawnRule {
        name: rule.name.clone(),
        area: SpawnArea::Within {
            bounds: areas.into_iter().map(Into::into).collect(),
            exclude,
            spots: Vec::new(),
        },
        min_delay,
        max_delay,
        per_refill,
        floor: if rule.floor == Floor::Lowest {
            Floor::NearGround(0)
        } else {
            rule.floor
        },
        only_outside: rule.only_outside,
        home_is_spawn_point: true,
        ..SpawnRule::default()
    };
    Some((centre, plain))
}

pub(super) fn print(spawners: &[Spawner], content: &Content, output: &mut Output) {
    for (path, spawners) in by_source_file(content, spawners, |it| (map(it.place.facet), it.span)) {
        let mut sheet = Sheet::default();
        spawners
            .into_iter()
            .for_each(|spawner| print_spawn(spawner, &mut sheet));
        output.file(format!("templates/spawns/{path}.toml"), sheet.into_text());
    }
}

fn print_spawn(Spawner { place, rule, .. }: &Spawner, sheet: &mut Sheet) {
    sheet.entry("spawn").optional(
        "id",
        rule.properties.first().map(|id| Cell::Text(id.1.clone())),
    );
    sheet.key("name", &Cell::Text(rule.name.clone()));
    for (key, kind) in [
        ("mobile_ids", Kind::Mobile),
        ("npc_list_ids", Kind::MobileList),
        ("item_ids", Kind::Item),
    ] {
        let id = |entry: &SpawnEntry| match &entry.target {
            Target::Reference(reference) if reference.kind == kind => {
                Some(Cell::Text(reference.name.clone()))
            }
            _ => None,
        };
        let ids: Vec<Cell> = rule.entries().filter_map(id).collect();
        sheet.optional(key, (!ids.is_empty()).then_some(Cell::Array(ids)));
    }
    sheet.key("max", &Cell::Integer(rule.capacity() as i64));
    sheet.key("call", &Cell::integer(rule.per_refill.unwrap_or(1)));
    sheet
        .key("min_minutes", &Cell::integer(rule.min_delay / 60))
        .key("max_minutes", &Cell::integer(rule.max_delay / 60));
    if let SpawnArea::Within {
        bounds, exclude, ..
    } = &rule.area
    {
        let rect = |&Rect { x1, y1, x2, y2 }: &Rect| {
            Cell::inline(
                [("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)]
                    .map(|(key, it)| (key, Cell::integer(it))),
            )
        };
        sheet.key(
            "areas",
            &Cell::Rows(bounds.iter().map(|bounds| rect(&bounds.rect)).collect()),
        );
        sheet.optional(
            "exclude",
            (!exclude.is_empty()).then(|| Cell::Rows(exclude.iter().map(rect).collect())),
        );
    }
    sheet.optional(
        "only_outside",
        rule.only_outside.then_some(Cell::Flag(true)),
    );
    match rule.floor {
        Floor::NearGround(18) => {}
        Floor::NearGround(reach) => _ = sheet.key("pref_z", &Cell::integer(reach)),
        Floor::Own | Floor::Lowest => _ = sheet.key("z", &Cell::integer(place.z)),
    }
}
