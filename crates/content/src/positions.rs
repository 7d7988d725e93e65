//! Finding a key in a list that grows at its end.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Up to this length, reading the whole list is the fastest search.
const SHORT: usize = 64;

/// Where the keys of a list are. Nearly every list is short, and then this holds nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Positions {
    by_hash: FxHashMap<u64, usize>,
    indexed: usize,
}

impl Positions {
    /// The position of the item with this key.
    pub fn find<T, K: Hash + PartialEq>(
        &self,
        items: &[T],
        key_of: impl Fn(&T) -> &K,
        key: &K,
    ) -> Option<usize> {
        let has_key = |&at: &usize| items.get(at).is_some_and(|item| key_of(item) == key);
        if self.indexed > 0
            && let Some(&at) = self.by_hash.get(&FxBuildHasher.hash_one(key))
        {
            // Two keys can have one hash, and then only a search tells.
            return std::iter::once(at).chain(0..items.len()).find(has_key);
        }
        (self.indexed.min(items.len())..items.len()).find(has_key)
    }

    /// As [`Positions::find`], after taking note of the items that were added.
    pub fn update<T, K: Hash + PartialEq>(
        &mut self,
        items: &[T],
        key_of: impl Fn(&T) -> &K,
        key: &K,
    ) -> Option<usize> {
        if items.len() > self.indexed + SHORT {
            let added = items.iter().enumerate().skip(self.indexed);
            self.by_hash
                .extend(added.map(|(at, item)| (FxBuildHasher.hash_one(key_of(item)), at)));
            self.indexed = items.len();
        }
        self.find(items, key_of, key)
    }
}
