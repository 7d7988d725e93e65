//! `staticsN.mul`, and `staidxN.mul`, which says where in it each block's records are.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use shardwright_content::{Graphic, Hue};
use smallvec::SmallVec;

use crate::TerrainError;
use crate::file::{ClientFile, bytes_at};
use crate::grid::{Cell, Strip};

/// An entry of the index: a start, a length and a number that nobody reads.
pub(crate) const INDEX_BYTES: usize = 12;
/// A static: its graphic in two bytes, its x and y within the block, its z, and its hue in two
/// bytes.
const STATIC_BYTES: usize = 7;
/// How many entries of the index are read at once.
const INDEX_BATCH: usize = 4096;

/// An item that is part of the client's map: a wall, a floor, a tree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "as for any item")]
pub struct Static {
    pub graphic: Graphic,
    pub x: i32,
    pub y: i32,
    pub z: i8,
    pub hue: Hue,
}

/// Where one block's records are.
#[derive(Clone, Copy, Default)]
struct IndexEntry {
    start: u32,
    length: u32,
}

impl IndexEntry {
    /// A negative start or length marks a block without statics. Bytes that make no whole static
    /// are ignored, as the client and the servers ignore them.
    fn decode(bytes: &[u8; INDEX_BYTES]) -> IndexEntry {
        let start = bytes_at(bytes, 0).map_or(0, i32::from_le_bytes);
        let length = bytes_at(bytes, 4).map_or(0, i32::from_le_bytes);
        if start < 0 || length < STATIC_BYTES as i32 {
            return IndexEntry::default();
        }
        IndexEntry {
            start: start.cast_unsigned(),
            length: length.cast_unsigned() / STATIC_BYTES as u32 * STATIC_BYTES as u32,
        }
    }

    fn bytes(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

/// The statics of one facet. The index is held in memory as it was checked, so no later change to
/// it can mislead a read.
#[derive(Clone)]
pub(crate) struct Statics {
    index: Arc<Vec<IndexEntry>>,
    file: ClientFile,
    /// How many entries of the index point past the end of the file.
    lost_blocks: usize,
}

impl Statics {
    /// `index_file` must be long enough for `blocks` entries.
    pub fn open(
        index_file: &ClientFile,
        file: ClientFile,
        blocks: usize,
    ) -> Result<Statics, TerrainError> {
        let mut index = Vec::with_capacity(blocks);
        for first in (0..blocks).step_by(INDEX_BATCH) {
            let end = blocks.min(first + INDEX_BATCH);
            let bytes = index_file.read(first * INDEX_BYTES..end * INDEX_BYTES)?;
            index.extend(bytes.as_chunks().0.iter().map(IndexEntry::decode));
        }
        // An editor can leave an entry behind that points past the end. But a file that ends within
        // a block, or before its first, was cut short, and far more may be missing.
        let is_lost = |entry: &IndexEntry| entry.bytes().end > file.len();
        let is_cut_short = index
            .iter()
            .any(|entry| is_lost(entry) && (entry.bytes().start < file.len() || file.len() == 0));
        if is_cut_short {
            let end = index.iter().map(|entry| entry.bytes().end).max();
            file.require(
                end.unwrap_or(0) as u64,
                format_args!("the blocks that {} lists", index_file.path.display()),
            )?;
        }
        let mut lost_blocks = 0;
        for entry in index.iter_mut().filter(|entry| is_lost(entry)) {
            *entry = IndexEntry::default();
            lost_blocks += 1;
        }
        Ok(Statics {
            index: Arc::new(index),
            file,
            lost_blocks,
        })
    }

    pub fn has_lost_blocks(&self) -> bool {
        self.lost_blocks > 0
    }

    /// Says so if the index lists blocks that the file does not have.
    pub fn describe_lost_blocks(&self) -> Option<String> {
        let blocks = match self.lost_blocks {
            0 => return None,
            1 => "1 block".to_owned(),
            count => format!("{count} blocks"),
        };
        let path = self.path().display();
        Some(format!(
            "{path} lacks {blocks} of 8x8 tiles that its index lists, so no building is seen there"
        ))
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// The statics in one cell of a block, which is the tile at `x`, `y`. None if they cannot be
    /// read.
    #[inline]
    pub fn on_tile(
        &self,
        block: usize,
        cell: Cell,
        x: i32,
        y: i32,
    ) -> Option<SmallVec<[Static; 4]>> {
        let range = self.index[block].bytes();
        if range.is_empty() {
            return Some(SmallVec::new());
        }
        self.file.peek(range, |bytes| {
            let mut found = SmallVec::new();
            for record in bytes.as_chunks::<STATIC_BYTES>().0 {
                if cell_of(record) == cell {
                    found.push(Static {
                        x,
                        y,
                        ..decode(record, 0, 0)
                    });
                }
            }
            found
        })
    }

    pub fn in_strip(&self, strip: Strip) -> StripStatics<'_> {
        StripStatics {
            statics: self,
            next_block: strip.blocks.start,
            top: strip.top,
            strip,
            run: Cow::default(),
            unread: 0..0,
        }
    }

    /// The bytes of the first of these blocks, and of those that follow it in the file without a
    /// gap. As a client is shipped that is all of them, but an editor moves a block that has grown
    /// to the end.
    fn run_from(&self, blocks: Range<usize>) -> Range<usize> {
        let mut run = self.index[blocks.start].bytes();
        for entry in &self.index[blocks.start + 1..blocks.end] {
            if entry.bytes().start == run.end {
                run.end = entry.bytes().end;
            } else if entry.length > 0 {
                break;
            }
        }
        run
    }
}

/// The statics of a strip of blocks, read a run of blocks at a time.
pub(crate) struct StripStatics<'a> {
    statics: &'a Statics,
    strip: Strip,
    next_block: usize,
    /// The y of the current block.
    top: i32,
    /// The records of the current block and its neighbours in the file.
    run: Cow<'a, [u8]>,
    /// The part of `run` that is left of the current block.
    unread: Range<usize>,
}

impl StripStatics<'_> {
    /// Moves on to the next block that has statics. None at the end, or if they cannot be read.
    fn advance(&mut self) -> Option<()> {
        let index = &self.statics.index;
        let end = self.strip.blocks.end;
        let block = (self.next_block..end).find(|&block| index[block].length > 0)?;
        let mut start = self.unread.end;
        if start == self.run.len() {
            let run = self.statics.run_from(block..end);
            self.run = self.statics.file.read(run).ok()?;
            start = 0;
        }
        self.unread = start..start + index[block].length as usize;
        self.top = self.strip.top_of(block);
        self.next_block = block + 1;
        Some(())
    }
}

impl Iterator for StripStatics<'_> {
    type Item = Static;

    #[inline]
    fn next(&mut self) -> Option<Static> {
        if self.unread.is_empty() {
            self.advance()?;
        }
        let record = self.run[self.unread.start..].first_chunk()?;
        self.unread.start += STATIC_BYTES;
        Some(decode(record, self.strip.left, self.top))
    }

    /// A tight loop for each block, which matters to those who go through millions of statics.
    #[inline]
    fn fold<T, F: FnMut(T, Static) -> T>(mut self, mut result: T, mut combine: F) -> T {
        loop {
            for record in self.run[self.unread.clone()].as_chunks().0 {
                result = combine(result, decode(record, self.strip.left, self.top));
            }
            if self.advance().is_none() {
                return result;
            }
        }
    }
}

/// Only the lowest three bits count, so that a damaged record cannot leave its block.
#[inline]
fn cell_of(record: &[u8; STATIC_BYTES]) -> Cell {
    Cell {
        x: record[2] & 7,
        y: record[3] & 7,
    }
}

/// A record of the block whose north-west tile is at `left`, `top`.
#[inline]
fn decode(record: &[u8; STATIC_BYTES], left: i32, top: i32) -> Static {
    let cell = cell_of(record);
    Static {
        graphic: Graphic(u16::from_le_bytes([record[0], record[1]])),
        x: left + i32::from(cell.x),
        y: top + i32::from(cell.y),
        z: record[4] as i8,
        hue: Hue(u16::from_le_bytes([record[5], record[6]])),
    }
}
