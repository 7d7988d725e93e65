//! How many a spawner has alive, and which of its entries have room.

use std::collections::BTreeSet;

use shardwright_content::{Content, Pool, Rng, SpawnRule, Target, Weights};

/// The slot that a member takes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slot {
    pub pool: usize,
    /// None if its entry has been edited away.
    pub entry: Option<usize>,
}

/// How many a spawner has alive: for each pool, in all and of each entry.
pub(crate) struct Census {
    pools: Vec<PoolCount>,
    /// The pools in which an attempt can pick something.
    open: BTreeSet<usize>,
    alive: usize,
}

struct PoolCount {
    alive: u32,
    cap: u32,
    entries: Vec<EntryCount>,
    /// Each entry's [`EntryCount::chance`].
    chances: Weights,
}

struct EntryCount {
    alive: u32,
    cap: Option<u32>,
    weight: u64,
}

impl EntryCount {
    fn has_room(&self) -> bool {
        #[cfg(test)]
        tests::LOOKS.set(tests::LOOKS.get() + 1);
        self.cap.is_none_or(|cap| self.alive < cap)
    }

    /// Its weight in the next pick.
    fn chance(&self) -> u64 {
        if self.has_room() { self.weight } else { 0 }
    }
}

impl PoolCount {
    fn new(pool: &Pool, content: Option<&Content>) -> PoolCount {
        let entries: Vec<EntryCount> = pool
            .entries
            .iter()
            .map(|entry| EntryCount {
                alive: 0,
                cap: entry.cap,
                weight: match (content, &entry.target) {
                    (None, _) | (_, Target::Opaque(_)) => 0,
                    (Some(content), target) => content.weight_of(entry.weight, target),
                },
            })
            .collect();
        PoolCount {
            alive: 0,
            cap: pool.cap,
            chances: entries.iter().map(EntryCount::chance).collect(),
            entries,
        }
    }

    fn is_open(&self) -> bool {
        self.alive < self.cap && !self.chances.is_weightless()
    }
}

impl Census {
    /// A census with nobody alive. Without content it only counts, and picks nothing.
    pub fn new(rule: &SpawnRule, content: Option<&Content>) -> Census {
        let pools: Vec<PoolCount> = rule
            .pools
            .iter()
            .map(|pool| PoolCount::new(pool, content))
            .collect();
        Census {
            open: (0..pools.len())
                .filter(|&pool| pools[pool].is_open())
                .collect(),
            pools,
            alive: 0,
        }
    }

    /// How many it has counted.
    pub fn alive(&self) -> usize {
        self.alive
    }

    /// The first pool from `from` on in which an attempt can pick something.
    pub fn next_open_pool(&self, from: usize) -> Option<usize> {
        self.open.range(from..).next().copied()
    }

    /// One of a pool's entries that have room, by weight.
    pub fn pick(&self, pool: usize, rng: &mut Rng) -> Option<usize> {
        let pool = &self.pools[pool];
        if pool.is_open() {
            pool.chances.pick(rng)
        } else {
            None
        }
    }

    /// Counts one more if there is room for it, and says whether there was.
    pub fn admit(&mut self, slot: Slot) -> bool {
        let has_room = self.pools.get(slot.pool).is_some_and(|pool| {
            pool.alive < pool.cap && slot.entry.is_none_or(|at| pool.entries[at].has_room())
        });
        if has_room {
            self.adjust(slot, 1);
        }
        has_room
    }

    /// Counts one less, if one was counted there.
    pub fn release(&mut self, slot: Slot) {
        let was_counted = self.pools.get(slot.pool).is_some_and(|pool| {
            pool.alive > 0 && slot.entry.is_none_or(|at| pool.entries[at].alive > 0)
        });
        if was_counted {
            self.adjust(slot, -1);
        }
    }

    fn adjust(&mut self, slot: Slot, by: i8) {
        self.alive = self.alive.saturating_add_signed(by.into());
        let pool = &mut self.pools[slot.pool];
        pool.alive = pool.alive.saturating_add_signed(by.into());
        if let Some(index) = slot.entry {
            let entry = &mut pool.entries[index];
            let before = entry.chance();
            entry.alive = entry.alive.saturating_add_signed(by.into());
            pool.chances.change(index, before, entry.chance());
        }
        if pool.is_open() {
            self.open.insert(slot.pool);
        } else {
            self.open.remove(&slot.pool);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use serde_json::json;

    use super::*;
    use crate::hash::stream;

    thread_local! {
        /// How often an entry has been asked whether it has room.
        pub(super) static LOOKS: Cell<usize> = const { Cell::new(0) };
    }

    /// The looks that it takes to fill a pool of this many entries, each with room for one.
    fn looks_to_fill(count: usize) -> usize {
        let entry = json!({ "target": { "named": "rat" }, "weight": 1, "cap": 1 });
        let rule = json!({ "pools": [{ "cap": count, "entries": vec![entry; count] }] });
        let rule: SpawnRule = serde_json::from_value(rule).unwrap();
        LOOKS.set(0);
        let mut census = Census::new(&rule, Some(&Content::default()));
        let mut rng = stream(0, "fill", 0, 0);
        while let Some(entry) = census.pick(0, &mut rng) {
            let entry = Some(entry);
            assert!(census.admit(Slot { pool: 0, entry }));
        }
        assert_eq!(census.alive(), count);
        LOOKS.get()
    }

    #[test]
    fn ten_times_the_entries_take_no_more_than_ten_times_the_looks() {
        assert!(looks_to_fill(20_000) <= 10 * looks_to_fill(2000));
    }
}
