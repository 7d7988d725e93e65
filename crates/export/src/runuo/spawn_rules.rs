//! What the spawners of ModernUO and XmlSpawner have in common: one list of class names, in one rectangle.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Bounds, Content, Definition, Floor, Kind, Pool, Properties, Rect, SpawnArea, SpawnEntry,
    SpawnRule, Spawner, Target, Text, limits,
};

use super::regions::fit_bounds;
use crate::Fitting;
use shardwright_formats::print::runuo::is_type_name;

/// Class names, each with the probability that it is picked.
type Shares = BTreeMap<Text, f64>;

/// Fits spawners to either server, spelling each list of the content out once.
pub(crate) struct Flattener<'a> {
    content: &'a Content,
    tables: FxHashMap<(Kind, &'a Text), Rc<Shares>>,
}

impl<'a> Flattener<'a> {
    pub fn new(content: &'a Content) -> Self {
        Flattener {
            content,
            tables: FxHashMap::default(),
        }
    }

    pub fn fit(&mut self, Spawner { guid, rule, .. }: &mut Spawner, fitting: &mut Fitting) {
        if guid.len() != 36 || !uuid::Uuid::try_parse(guid).is_ok_and(|guid| !guid.is_nil()) {
            fitting.set(
                guid,
                Spawner::guid_of(guid),
                "an id that is no GUID becomes one",
            );
        }
        fitting.clear(
            &mut rule.per_refill,
            "the number made at each refill is left out",
        );
        fitting.clear(
            &mut rule.only_outside,
            "the rule to spawn only outdoors is left out",
        );
        fitting.clear(
            &mut rule.near_centre,
            "the rule to spawn near the centre is left out",
        );
        fit_area(&mut rule.area, fitting);
        rule.pools
            .iter_mut()
            .for_each(|pool| self.spell_out(pool, fitting));
        merge_pools(rule, fitting);
    }

    fn spell_out(&mut self, pool: &mut Pool, fitting: &mut Fitting) {
        if pool.entries.iter().all(is_written_out) {
            return;
        }
        let content = self.content;
        let weight = |entry: &SpawnEntry| content.weight_of(entry.weight, &entry.target) as f64;
        let total = pool.entries.iter().map(weight).sum::<f64>().max(1.0);
        // Weights become thousandths, and what can be picked at all keeps at least one.
        let thousandths = |share: f64| {
            Some(if share > 0.0 {
                ((share * 1000.0).round() as u32).max(1)
            } else {
                0
            })
        };
        for entry in std::mem::take(&mut pool.entries) {
            let share = weight(&entry) / total;
            if is_written_out(&entry) {
                pool.entries.push(SpawnEntry {
                    weight: thousandths(share),
                    ..entry
                });
                continue;
            }
            let mut shares = Shares::new();
            self.add_shares(&entry.target, share, 0, &mut shares);
            fitting.at(entry.span).lose(match shares.len() {
                0 => "an entry that names no template is left out",
                _ => "a template or a list becomes class names, which the server needs classes for",
            });
            let named = |(name, share)| SpawnEntry {
                target: Target::Named(name),
                weight: thousandths(share),
                ..entry.clone()
            };
            pool.entries.extend(shares.into_iter().map(named));
        }
    }

    fn add_shares(&mut self, target: &Target, share: f64, depth: usize, shares: &mut Shares) {
        let mut add =
            |name: &Text, part: f64| *shares.entry(name.clone()).or_default() += share * part;
        match target {
            Target::Named(name) => add(name, 1.0),
            Target::OneOf(options) => {
                let total = options
                    .iter()
                    .map(|option| f64::from(option.weight))
                    .sum::<f64>()
                    .max(1.0);
                for option in options {
                    self.add_shares(
                        &option.value,
                        share * f64::from(option.weight) / total,
                        depth,
                        shares,
                    );
                }
            }
            Target::Reference(reference) => match self.content.follow(reference) {
                Ok(Definition::Template(it)) => add(
                    if is_type_name(&it.key) {
                        &it.key
                    } else {
                        &it.id
                    },
                    1.0,
                ),
                Ok(Definition::Table(table)) if depth < limits::ROLL_DEPTH => {
                    self.table_shares(table, depth)
                        .iter()
                        .for_each(|(name, part)| add(name, *part));
                }
                Err(_) if !reference.kind.is_table() => add(&reference.name, 1.0),
                _ => {}
            },
            _ => {}
        }
    }

    fn table_shares(&mut self, table: &'a shardwright_content::Table, depth: usize) -> Rc<Shares> {
        let key = (table.kind, &table.key);
        if let Some(known) = self.tables.get(&key) {
            return known.clone();
        }
        // A table that names itself adds nothing by it.
        self.tables.insert(key, Rc::default());
        let weights = table
            .entries
            .iter()
            .map(|entry| self.content.weight_of(entry.weight, &entry.target) as f64);
        let weights: Vec<f64> = weights.collect();
        let (total, mut shares) = (weights.iter().sum::<f64>().max(1.0), Shares::new());
        for (entry, weight) in table.entries.iter().zip(weights) {
            self.add_shares(&entry.target, weight / total, depth + 1, &mut shares);
        }
        self.tables
            .entry(key)
            .insert_entry(Rc::new(shares))
            .get()
            .clone()
    }
}

/// Whether an entry is a server's own text, rather than a reference into the content.
pub(crate) fn is_written_out(entry: &SpawnEntry) -> bool {
    matches!(entry.target, Target::Named(_) | Target::Opaque(_))
}

fn fit_area(area: &mut SpawnArea, fitting: &mut Fitting) {
    const WIDEST: u32 = u16::MAX as u32;
    match area {
        SpawnArea::Around(range) => fitting.set(
            range,
            WIDEST.min(*range),
            "a range past the world is cut to fit",
        ),
        SpawnArea::Region(name) if !name.trim().is_empty() => {}
        SpawnArea::Within {
            bounds,
            exclude,
            spots,
        } if !bounds.is_empty() => {
            fitting.clear(exclude, "the places where nothing may spawn are left out");
            fitting.clear(spots, "the spots to fall back on are left out");
            let join = |one: Bounds, other: Bounds| Bounds {
                rect: one.rect.union(other.rect),
                heights: one
                    .heights
                    .zip(other.heights)
                    .map(|(one, other)| (one.0.min(other.0), one.1.max(other.1))),
            };
            let whole = bounds.iter().copied().reduce(join).into_iter().collect();
            fitting.set(
                bounds,
                whole,
                "several rectangles become the one around them",
            );
            fit_bounds(&mut bounds[0], fitting);
        }
        _ => fitting.set(
            area,
            SpawnArea::Around(0),
            "an empty area becomes the spawner's own tile",
        ),
    }
}

fn merge_pools(rule: &mut SpawnRule, fitting: &mut Fitting) {
    if rule.pools.len() != 1 {
        fitting
            .lose("lists with a cap each become one list, in which each entry has its list's cap");
    }
    let is_shared = rule.pools.len() > 1;
    let mut merged = Pool {
        cap: 0,
        entries: Vec::new(),
    };
    for Pool { cap, entries } in rule.pools.drain(..) {
        merged.cap = merged.cap.saturating_add(cap);
        for mut entry in entries {
            let own_cap = entry.cap.unwrap_or(cap);
            entry.cap = Some(if is_shared { own_cap.min(cap) } else { own_cap });
            entry.weight.get_or_insert(1);
            for number in [&mut entry.cap, &mut entry.weight] {
                let most = Some(i32::MAX.unsigned_abs());
                fitting.at(entry.span).set(
                    number,
                    most.min(*number),
                    "a number too large for the server is cut to fit",
                );
            }
            merged.entries.push(entry);
        }
    }
    rule.pools.push(merged);
}

/// Gives a pool's entries the smallest weights and caps that behave as theirs do.
pub(crate) fn simplify(pool: &mut Pool) {
    fn common_divisor(one: u32, other: u32) -> u32 {
        if other == 0 {
            one
        } else {
            common_divisor(other, one % other)
        }
    }
    for entry in &mut pool.entries {
        let (weight, cap) = (
            entry.weight.unwrap_or(1),
            entry.cap.unwrap_or(u32::MAX).min(pool.cap),
        );
        (entry.weight, entry.cap) = if weight.min(cap) == 0 {
            (Some(0), Some(0))
        } else {
            (Some(weight), Some(cap))
        };
    }
    let divisor = pool
        .entries
        .iter()
        .filter_map(|entry| entry.weight)
        .fold(0, common_divisor)
        .max(1);
    pool.entries
        .iter_mut()
        .filter_map(|entry| entry.weight.as_mut())
        .for_each(|weight| *weight /= divisor);
}

/// Whose names a spawner's properties go by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    ModernUo,
    XmlSpawner,
}

/// Renames the properties that both servers have.
pub(crate) fn rename_properties(properties: &mut Properties, spelling: Spelling) {
    const NAMES: [[&str; 2]; 2] = [
        ["spawnMessage", "ProximityTriggerMessage"],
        ["instant", "SpawnOnTrigger"],
    ];
    for (name, value) in properties {
        if let Some(names) = NAMES.iter().find(|names| names.contains(&name.as_str())) {
            *name = names[spelling as usize].into();
            if names[0] == "instant" {
                *value = value.to_ascii_lowercase().into();
            }
        }
    }
}

/// How far a rectangle reaches from its middle.
pub(crate) fn reach(rect: Rect) -> u32 {
    rect.x2.abs_diff(rect.x1).max(rect.y2.abs_diff(rect.y1)) / 2
}

/// The loss of a spawner that is given its [`reach`] to walk in.
pub(crate) const FIXED_REACH: &str = "walking as far as the area reaches becomes a fixed range";

/// Has a spawner choose its floor as the servers do.
pub(crate) fn clear_floor(rule: &mut SpawnRule, fitting: &mut Fitting) {
    fitting.set(
        &mut rule.floor,
        Floor::Own,
        "the choice of floor is left to the server",
    );
}
