//! How many of something the spawners keep alive.

use super::TooManySteps;
use super::calculator::{Calculator, Counting, Focus};
use crate::{Content, PlacedSpawner, Pool, SpawnEntry, SpawnRule, Target, Template, Thing};

/// What one spawner has of something when it is full.
#[derive(Debug, Clone, Copy)]
pub struct Spawned<'a> {
    /// The spawner.
    pub spawner: PlacedSpawner<'a>,
    /// How many, on average.
    pub mean: f64,
}

impl Content {
    /// The running spawners that make a template, by name, from a list or beside something else.
    /// Those that make most come first.
    pub fn spawns_of<'a>(
        &'a self,
        template: &'a Template,
    ) -> Result<Vec<Spawned<'a>>, TooManySteps> {
        let mut odds = SpawnOdds::new(self, Focus::Only(Thing::Template(template)), 0.0);
        let mut spawns = Vec::new();
        for spawner in self.all_spawners() {
            let mean = odds.when_full(spawner.rule)?;
            if mean > 0.0 {
                spawns.push(Spawned { spawner, mean });
            }
        }
        spawns.sort_by(|one, other| (other.mean as f32).total_cmp(&(one.mean as f32)));
        Ok(spawns)
    }
}

/// Counts one sort of thing in spawners.
pub(crate) struct SpawnOdds<'a> {
    calculator: Calculator<'a>,
    /// What a creature counts for that no source defines.
    unknown_counts: f64,
}

/// An entry of a pool that can make something.
struct Contender {
    /// A blank is rolled again, so an entry's weight shrinks by its blanks.
    weight: f64,
    cap: f64,
    /// How many of what is counted each of its spawns has.
    counts: f64,
}

impl<'a> SpawnOdds<'a> {
    fn new(content: &'a Content, focus: Focus<'a>, unknown_counts: f64) -> SpawnOdds<'a> {
        SpawnOdds {
            calculator: Calculator::new(content, Counting::Spawns, focus),
            unknown_counts,
        }
    }

    /// Counts all creatures, as a world does: one whose name is unknown has a stand-in.
    pub fn of_creatures(content: &'a Content) -> SpawnOdds<'a> {
        let any = Thing::Template(content.generic_npc());
        SpawnOdds::new(content, Focus::MobilesAs(any), 1.0)
    }

    /// The mean number in a spawner that is full.
    pub fn when_full(&mut self, rule: &'a SpawnRule) -> Result<f64, TooManySteps> {
        if rule.stopped {
            return Ok(0.0);
        }
        let mut total = 0.0;
        for pool in &rule.pools {
            let mut contenders = Vec::new();
            for entry in &pool.entries {
                contenders.push(self.contender(entry, rule)?);
            }
            contenders.retain(|contender| contender.weight > 0.0);
            total += fill(pool, contenders);
        }
        Ok(total)
    }

    fn contender(
        &mut self,
        entry: &'a SpawnEntry,
        rule: &SpawnRule,
    ) -> Result<Contender, TooManySteps> {
        let content = self.calculator.content;
        let mut contender = Contender {
            weight: content.weight_of(entry.weight, &entry.target) as f64,
            cap: entry.cap.unwrap_or(u32::MAX).into(),
            counts: self.unknown_counts,
        };
        if is_unknown_creature(&entry.target, content) {
            return Ok(contender);
        }
        let outcome = self.calculator.answer(&rule.name, |calculator| {
            calculator.target(&entry.target, None, 1)
        })?;
        contender.weight *= outcome.any;
        let spawn = outcome.given_any();
        contender.counts = spawn.shares.values().map(|share| share.mean()).sum();
        Ok(contender)
    }
}

fn is_unknown_creature(target: &Target, content: &Content) -> bool {
    content.is_unknown(target) && content.may_stand_in_for(target)
}

/// Shares a pool's slots among its entries by weight, and what an entry has no room for among the
/// rest. Where chance decides whether an entry reaches its cap, that is near the mean and not it.
fn fill(pool: &Pool, mut contenders: Vec<Contender>) -> f64 {
    let fills_at = |contender: &Contender| contender.cap / contender.weight;
    contenders.sort_by(|one, other| fills_at(one).total_cmp(&fills_at(other)));
    let mut slots_left = f64::from(pool.cap);
    let mut weight_left: f64 = contenders.iter().map(|contender| contender.weight).sum();
    let mut total = 0.0;
    for contender in contenders {
        let share = contender.weight / weight_left.max(contender.weight);
        let slots = contender.cap.min(slots_left * share);
        total += slots * contender.counts;
        slots_left -= slots;
        weight_left -= contender.weight;
    }
    total
}
