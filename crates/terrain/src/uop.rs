//! `mapNLegacyMUL.uop`: the bytes of a `mapN.mul` in chunks, each found by the hash of its name.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::TerrainError;
use crate::facet::BLOCK_BYTES;
use crate::file::{ClientFile, bytes_at};

pub(crate) const CHUNK_BLOCKS: usize = 4096;
const HEADER_BYTES: u64 = 20;
const TABLE_HEADER_BYTES: u64 = 12;
const ENTRY_BYTES: usize = 34;

struct Entry {
    start: u64,
    length: u32,
    compressed: bool,
}

/// Where the chunks of map `index` lie, in order, up to the first that is missing or short.
pub(crate) fn chunks(file: &ClientFile, index: u8) -> Result<Vec<Range<usize>>, TerrainError> {
    let entries = entries(file)?;
    let mut chunks: Vec<Range<usize>> = Vec::new();
    while chunks
        .last()
        .is_none_or(|last| last.len() == CHUNK_BLOCKS * BLOCK_BYTES)
    {
        let number = chunks.len();
        let Some(entry) = entries.get(&hash(
            format!("build/map{index}legacymul/{number:08}.dat").as_bytes(),
        )) else {
            break;
        };
        if entry.compressed {
            return Err(file.damaged(format!(
                "chunk {number} is compressed, and the chunks of a map never are"
            )));
        }
        file.require(
            entry.start.saturating_add(entry.length.into()),
            format_args!("chunk {number}"),
        )?;
        let start = entry.start as usize;
        chunks.push(start..start + (entry.length as usize).min(CHUNK_BLOCKS * BLOCK_BYTES));
    }
    Ok(chunks)
}

fn entries(file: &ClientFile) -> Result<BTreeMap<u64, Entry>, TerrainError> {
    file.require(HEADER_BYTES, "its header")?;
    let header = file.read(0..HEADER_BYTES as usize)?;
    if !header.starts_with(b"MYP\0") {
        return Err(file.damaged("it does not start with `MYP`"));
    }
    let mut entries = BTreeMap::new();
    let mut visited = BTreeSet::new();
    let mut bytes_read = 0;
    let mut table = u64_at(&header, 12);
    while table != 0 {
        let first = table.saturating_add(TABLE_HEADER_BYTES);
        file.require(first, "its table of chunks")?;
        let table_header = file.read(table as usize..first as usize)?;
        let end = first + u64::from(u32_at(&table_header, 0)) * ENTRY_BYTES as u64;
        file.require(end, "its table of chunks")?;
        bytes_read += end - table;
        if !visited.insert(table) || bytes_read > file.len() as u64 {
            return Err(file.damaged("its tables of chunks overlap or lead in a circle"));
        }
        let rows = file.read(first as usize..end as usize)?;
        for row in rows.chunks_exact(ENTRY_BYTES) {
            let offset = u64_at(row, 0);
            if offset != 0 {
                let entry = Entry {
                    start: offset.saturating_add(u32_at(row, 8).into()),
                    length: u32_at(row, 12),
                    compressed: row[32..] != [0, 0],
                };
                entries.insert(u64_at(row, 20), entry);
            }
        }
        table = u64_at(&table_header, 4);
    }
    Ok(entries)
}

fn u32_at(bytes: &[u8], offset: usize) -> u32 {
    bytes_at(bytes, offset).map_or(0, u32::from_le_bytes)
}

fn u64_at(bytes: &[u8], offset: usize) -> u64 {
    bytes_at(bytes, offset).map_or(0, u64::from_le_bytes)
}

/// Bob Jenkins's `hashlittle2` with zero seeds, for a name that is not empty.
fn hash(name: &[u8]) -> u64 {
    let mut state = [0xDEAD_BEEF_u32.wrapping_add(name.len() as u32); 3];
    for (index, chunk) in name.chunks(12).enumerate() {
        if index > 0 {
            for (step, rotation) in [4, 6, 8, 16, 19, 4].into_iter().enumerate() {
                let [a, b, c] = [step % 3, (step + 1) % 3, (step + 2) % 3];
                state[a] = state[a].wrapping_sub(state[c]) ^ state[c].rotate_left(rotation);
                state[c] = state[c].wrapping_add(state[b]);
            }
        }
        for (at, &byte) in chunk.iter().enumerate() {
            state[at / 4] = state[at / 4].wrapping_add(u32::from(byte) << (at % 4 * 8));
        }
    }
    for (step, rotation) in [14, 11, 25, 16, 4, 14, 24].into_iter().enumerate() {
        let [b, c] = [(step + 1) % 3, (step + 2) % 3];
        state[c] = (state[c] ^ state[b]).wrapping_sub(state[b].rotate_left(rotation));
    }
    (u64::from(state[1]) << 32) | u64::from(state[2])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::folder::Folder;
    use crate::{ClientBuilder, Land, Terrain};
    use shardwright_content::{FacetId, Facets, Rect};

    /// Packs a map with a table for each chunk, the last chunk first.
    fn pack(map: &[u8]) -> Vec<u8> {
        let mut file = [b"MYP\0".as_slice(), &[0; 8], &20u64.to_le_bytes()].concat();
        for (number, chunk) in map.chunks(CHUNK_BLOCKS * BLOCK_BYTES).enumerate().rev() {
            let data = file.len() as u64 + TABLE_HEADER_BYTES + ENTRY_BYTES as u64;
            let next = if number == 0 {
                0
            } else {
                data + 3 + chunk.len() as u64
            };
            let length = (chunk.len() as u32).to_le_bytes();
            let name =
                hash(format!("build/map0legacymul/{number:08}.dat").as_bytes()).to_le_bytes();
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
        let mut client = ClientBuilder::new(Rect::between(0, 0, 519, 511));
        client
            .map(0)
            .set_land(3, 4, Land { id: 7, z: -2 })
            .set_land(519, 511, Land { id: 9, z: 5 });
        let mut files = client.files();
        let map = files.iter_mut().find(|file| file.0 == "map0.mul").unwrap();
        *map = ("map0legacymul.uop".to_owned(), pack(&map.1));
        change(&mut map.1);
        Terrain::from_folder(&Folder::in_memory(files), &Facets::default())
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

    #[test]
    fn damage_is_named() {
        let fault = |change: fn(&mut Vec<u8>)| open(change).unwrap_err().to_string();
        assert!(fault(|file| file[0] = b'X').contains("does not start with `MYP`"));
        assert!(
            fault(|file| file.truncate(20_000))
                .contains("has 20000 bytes, but 815478 are needed for chunk 0")
        );
        assert!(fault(|file| file[64] = 1).contains("chunk 1 is compressed"));
        assert!(
            fault(|file| file[24..32].copy_from_slice(&20u64.to_le_bytes()))
                .contains("in a circle")
        );
        assert!(fault(|file| file[52] ^= 1).contains("has 802816 bytes, but 815360 are needed"));
        assert!(fault(|file| file[12..20].fill(0xFF)).contains("its table of chunks"));
    }
}
