//! `mapNLegacyMUL.uop`: the bytes of a `mapN.mul`, cut into chunks that lie in any order.
//!
//! The file's header points to a chain of tables, and each entry of a table points to one chunk. An
//! entry does not have its chunk's name or number, only a hash of the name. So the names are made
//! up in order, hashed and looked for.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::TerrainError;
use crate::file::{ClientFile, bytes_at};
use crate::grid::BLOCK_BYTES;

/// The blocks of land in each chunk but the last.
pub(crate) const CHUNK_BLOCKS: usize = 4096;
pub(crate) const CHUNK_BYTES: usize = CHUNK_BLOCKS * BLOCK_BYTES;

// The file's header, and where its fields are.
const HEADER_BYTES: u64 = 20;
const FIRST_TABLE: usize = 12;

// A table's header, and where its fields are.
const TABLE_HEADER_BYTES: u64 = 12;
const ENTRY_COUNT: usize = 0;
const NEXT_TABLE: usize = 4;

// An entry, and where its fields are.
const ENTRY_BYTES: usize = 34;
const CHUNK_OFFSET: usize = 0;
const CHUNK_HEADER_LENGTH: usize = 8;
const CHUNK_LENGTH: usize = 12;
const NAME_HASH: usize = 20;
const COMPRESSION: usize = 32;

/// Where one chunk's land is.
struct Entry {
    /// The hash of its name.
    name: u64,
    start: u64,
    length: u32,
    is_compressed: bool,
}

impl Entry {
    /// None for an entry that is not in use.
    fn decode(bytes: &[u8]) -> Option<Entry> {
        let offset = u64_at(bytes, CHUNK_OFFSET);
        if offset == 0 {
            return None;
        }
        Some(Entry {
            name: u64_at(bytes, NAME_HASH),
            start: offset.saturating_add(u32_at(bytes, CHUNK_HEADER_LENGTH).into()),
            length: u32_at(bytes, CHUNK_LENGTH),
            is_compressed: bytes[COMPRESSION..] != [0, 0],
        })
    }
}

/// Where the chunks of a map lie, in order, up to the first that is missing or short.
pub(crate) fn chunks(file: &ClientFile, map: u8) -> Result<Vec<Range<usize>>, TerrainError> {
    let entries = entries(file)?;
    let mut chunks = Vec::new();
    for (number, entry) in in_order(&entries, map).into_iter().enumerate() {
        if entry.is_compressed {
            return Err(file.damaged(format!(
                "chunk {number} is compressed, and the chunks of a map never are"
            )));
        }
        let end = entry.start.saturating_add(entry.length.into());
        file.require(end, format_args!("chunk {number}"))?;
        let start = entry.start as usize;
        let length = CHUNK_BYTES.min(entry.length as usize);
        chunks.push(start..start + length);
        // A block is found by dividing its number, which works only up to the first short chunk.
        if length < CHUNK_BYTES {
            break;
        }
    }
    Ok(chunks)
}

/// The entries of a map's chunks, up to the first that is missing.
///
/// A file that was copied from another map's has that map's names. One with no known name is taken
/// in the order of its tables, as the servers take every file.
fn in_order(entries: &[Entry], map: u8) -> Vec<&Entry> {
    let by_name: BTreeMap<u64, &Entry> = entries.iter().map(|entry| (entry.name, entry)).collect();
    let mut candidates = std::iter::once(map).chain(0..=u8::MAX);
    match candidates.find(|&named_for| by_name.contains_key(&name_hash(named_for, 0))) {
        Some(named_for) => (0..entries.len())
            .map_while(|chunk| by_name.get(&name_hash(named_for, chunk)).copied())
            .collect(),
        None => entries.iter().collect(),
    }
}

/// The entries of all tables.
fn entries(file: &ClientFile) -> Result<Vec<Entry>, TerrainError> {
    file.require(HEADER_BYTES, "its header")?;
    let header = file.read(0..HEADER_BYTES as usize)?;
    if !header.starts_with(b"MYP\0") {
        return Err(file.damaged("it does not start with `MYP`"));
    }
    let mut entries = Vec::new();
    let mut visited = BTreeSet::new();
    let mut bytes_read = 0;
    let mut table = u64_at(&header, FIRST_TABLE);
    while table != 0 {
        let rows_start = table.saturating_add(TABLE_HEADER_BYTES);
        file.require(rows_start, "its table of chunks")?;
        let table_header = file.read(table as usize..rows_start as usize)?;
        let count = u64::from(u32_at(&table_header, ENTRY_COUNT));
        let end = rows_start + count * ENTRY_BYTES as u64;
        file.require(end, "its table of chunks")?;
        // Tables that add up to more than the file must overlap. Reading on would take time out of
        // all proportion to its size.
        bytes_read += end - table;
        if !visited.insert(table) || bytes_read > file.len() as u64 {
            return Err(file.damaged("its tables of chunks overlap or lead in a circle"));
        }
        let rows = file.read(rows_start as usize..end as usize)?;
        entries.extend(rows.chunks_exact(ENTRY_BYTES).filter_map(Entry::decode));
        table = u64_at(&table_header, NEXT_TABLE);
        // Some packers end the chain with a link to the end of the file.
        if table >= file.len() as u64 {
            break;
        }
    }
    Ok(entries)
}

fn u32_at(bytes: &[u8], offset: usize) -> u32 {
    bytes_at(bytes, offset).map_or(0, u32::from_le_bytes)
}

fn u64_at(bytes: &[u8], offset: usize) -> u64 {
    bytes_at(bytes, offset).map_or(0, u64::from_le_bytes)
}

/// The hash of a chunk's name.
fn name_hash(map: u8, chunk: usize) -> u64 {
    hash(format!("build/map{map}legacymul/{chunk:08}.dat").as_bytes())
}

/// Bob Jenkins's `hashlittle2` with zero seeds, for a name that is not empty.
///
/// It adds twelve bytes at a time to three words, and stirs the words in between and at the end.
fn hash(name: &[u8]) -> u64 {
    let mut words = [0xDEAD_BEEF_u32.wrapping_add(name.len() as u32); 3];
    for (index, twelve) in name.chunks(12).enumerate() {
        if index > 0 {
            mix(&mut words);
        }
        for (at, &byte) in twelve.iter().enumerate() {
            words[at / 4] = words[at / 4].wrapping_add(u32::from(byte) << (at % 4 * 8));
        }
    }
    mix_finally(&mut words);
    (u64::from(words[1]) << 32) | u64::from(words[2])
}

/// Each round does the same, with the roles of the three words moved on by one.
fn mix(words: &mut [u32; 3]) {
    for (round, rotation) in [4, 6, 8, 16, 19, 4].into_iter().enumerate() {
        let [a, b, c] = roles(round);
        words[a] = words[a].wrapping_sub(words[c]) ^ words[c].rotate_left(rotation);
        words[c] = words[c].wrapping_add(words[b]);
    }
}

fn mix_finally(words: &mut [u32; 3]) {
    for (round, rotation) in [14, 11, 25, 16, 4, 14, 24].into_iter().enumerate() {
        let [_, b, c] = roles(round);
        words[c] = (words[c] ^ words[b]).wrapping_sub(words[b].rotate_left(rotation));
    }
}

/// The indexes of the words that the algorithm calls a, b and c in a round.
fn roles(round: usize) -> [usize; 3] {
    [round % 3, (round + 1) % 3, (round + 2) % 3]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::folder::Folder;
    use crate::{ClientBuilder, Land, Terrain};
    use shardwright_content::{FacetId, Facets, Rect};

    /// Packs a map with a table for each chunk, the last chunk first.
    fn pack(map: &[u8], named_for: u8) -> Vec<u8> {
        let mut file = [b"MYP\0".as_slice(), &[0; 8], &20u64.to_le_bytes()].concat();
        for (number, chunk) in map.chunks(CHUNK_BYTES).enumerate().rev() {
            let data = file.len() as u64 + TABLE_HEADER_BYTES + ENTRY_BYTES as u64;
            let next = if number == 0 {
                0
            } else {
                data + 3 + chunk.len() as u64
            };
            let length = (chunk.len() as u32).to_le_bytes();
            let name = name_hash(named_for, number).to_le_bytes();
            file.extend(
                [
                    1u32.to_le_bytes().as_slice(),
                    &next.to_le_bytes(),
                    &data.to_le_bytes(),
                ]
                .concat(),
            );
            file.extend(
                [
                    3u32.to_le_bytes().as_slice(),
                    &length,
                    &length,
                    &name,
                    &[0; 6 + 3],
                    chunk,
                ]
                .concat(),
            );
        }
        file
    }

    fn open(change: impl FnOnce(&mut Vec<u8>)) -> Result<Terrain, TerrainError> {
        open_named_for(0, change)
    }

    fn open_named_for(
        named_for: u8,
        change: impl FnOnce(&mut Vec<u8>),
    ) -> Result<Terrain, TerrainError> {
        let mut client = ClientBuilder::new(Rect::between(0, 0, 519, 511));
        client
            .map(0)
            .set_land(3, 4, Land { id: 7, z: -2 })
            .set_land(519, 511, Land { id: 9, z: 5 });
        let mut files = client.files();
        let map = files.iter_mut().find(|file| file.0 == "map0.mul").unwrap();
        *map = ("map0legacymul.uop".to_owned(), pack(&map.1, named_for));
        change(&mut map.1);
        Terrain::from_folder(&Folder::in_memory(files), &Facets::default(), |_| true)
    }

    #[test]
    fn names_hash_as_in_the_client() {
        assert_eq!(
            hash(b"build/map0legacymul/00000000.dat"),
            0xDBB7_AFA4_33A3_764B
        );
    }

    #[test]
    fn chunks_are_found_by_name_in_any_order() {
        let terrain = open(|_| ()).unwrap();
        let facet = terrain.facet(FacetId::FELUCCA).unwrap();
        assert_eq!(facet.land(3, 4), Some(Land { id: 7, z: -2 }));
        assert_eq!(facet.land(519, 511), Some(Land { id: 9, z: 5 }));
    }

    fn last_land(terrain: &Terrain) -> Option<Land> {
        terrain.facet(FacetId::FELUCCA).unwrap().land(519, 511)
    }

    #[test]
    fn a_copy_of_another_maps_file_is_read() {
        let terrain = open_named_for(3, |_| ()).unwrap();
        assert_eq!(last_land(&terrain), Some(Land { id: 9, z: 5 }));
    }

    #[test]
    fn a_link_to_the_end_of_the_file_ends_the_tables() {
        let terrain = open(|file| {
            let link = u64_at(file, 20 + NEXT_TABLE) as usize + NEXT_TABLE;
            let end = file.len() as u64;
            file[link..link + 8].copy_from_slice(&end.to_le_bytes());
        });
        assert_eq!(last_land(&terrain.unwrap()), Some(Land { id: 9, z: 5 }));
    }

    fn error_after(change: fn(&mut Vec<u8>)) -> String {
        open(change).unwrap_err().to_string()
    }

    #[test]
    fn damage_is_named() {
        assert!(error_after(|file| file[0] = b'X').contains("does not start with `MYP`"));
        assert!(
            error_after(|file| file.truncate(20_000))
                .contains("has 20000 bytes, but 815478 are needed for chunk 0")
        );
        assert!(error_after(|file| file[64] = 1).contains("chunk 1 is compressed"));
        assert!(
            error_after(|file| file[24..32].copy_from_slice(&20u64.to_le_bytes()))
                .contains("in a circle")
        );
        assert!(
            error_after(|file| file[52] ^= 1).contains("has 802816 bytes, but 815360 are needed")
        );
        assert!(error_after(|file| file[12..20].fill(0xFF)).contains("its table of chunks"));
    }
}
