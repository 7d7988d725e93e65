//! Hashes and random streams that are the same on every machine. Worlds store the hashes.

use std::path::Path;

use shardwright_content::{Place, Rng, limits};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A hash of some values, in order.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Hash(pub u64);

impl Hash {
    pub fn text(self, text: &str) -> Hash {
        Hash(xxh3_64_with_seed(text.as_bytes(), self.0))
    }

    pub fn numbers<const N: usize>(self, numbers: [i32; N]) -> Hash {
        Hash(xxh3_64_with_seed(
            numbers.map(i32::to_le_bytes).as_flattened(),
            self.0,
        ))
    }

    /// Adds the bytes of a file; nothing if it cannot be read, or is past the limit of a text file.
    pub fn file(self, path: &Path) -> Hash {
        let is_readable = path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() <= limits::FILE_BYTES);
        if is_readable && let Ok(bytes) = std::fs::read(path) {
            return Hash(xxh3_64_with_seed(&bytes, self.0));
        }
        self
    }

    pub fn place(self, place: Place) -> Hash {
        self.numbers([place.facet.0.into(), place.x, place.y, place.z])
    }
}

/// The random stream for one purpose, one object and one occasion.
pub(crate) fn stream(seed: u64, purpose: &str, object: u64, occasion: u64) -> Rng {
    Rng::for_task(seed, [xxh3_64(purpose.as_bytes()), object, occasion])
}
