//! The blocks of one folder of `dfndata`, among which each header counts once.

use shardwright_content::Subject;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{Diagnostic, Records, Span, codes};

use super::Loaded;
use super::dfn::{self, Block};
use crate::slips::is_one_slip;

/// The first words of the headers that are read.
#[rustfmt::skip]
const KEYWORDS: [&str; 12] = [
    "REGIONSPAWN", "REGION", "LOCATION", "MAP", "MUSICLIST", "LOOTLIST", "ITEMLIST", "NPCLIST", "SHOPLIST",
    "RANDOMNAME", "RANDOMCOLOR", "CREATURE",
];

pub(super) struct Namespace<'t> {
    /// The blocks that count, in load order.
    pub blocks: Vec<Block<'t>>,
    pub duplicates: Vec<Duplicate>,
}

/// A block that does not count, because another has its header.
pub(crate) struct Duplicate {
    pub header: String,
    pub span: Span,
    /// Whether it lost to a later block of its own file, rather than to an earlier file.
    pub is_in_one_file: bool,
}

impl<'t> Namespace<'t> {
    /// As in the server, the last block of a header wins within a file, and the first file wins over later ones.
    pub fn new(files: &[&'t Loaded], records: &mut Records) -> Self {
        let split = |loaded: &&'t Loaded| {
            let mut records = Records::default();
            (
                dfn::blocks(loaded.file.id, &loaded.text, &mut records),
                records,
            )
        };
        let mut blocks = Vec::new();
        for (of_file, faults) in files.par_iter().map(split).collect::<Vec<_>>() {
            blocks.extend(of_file);
            records.append(faults);
        }

        let mut holders = FxHashMap::default();
        let mut beaten = Vec::new();
        for (position, block) in blocks.iter().enumerate() {
            match holders.entry(block.header.to_ascii_lowercase()) {
                Entry::Vacant(free) => _ = free.insert(position),
                Entry::Occupied(mut holder)
                    if blocks[*holder.get()].span.file == block.span.file =>
                {
                    beaten.push(holder.insert(position));
                }
                Entry::Occupied(_) => beaten.push(position),
            }
        }
        beaten.sort_unstable();

        let duplicate = |&loser: &usize| {
            let Block { header, span, .. } = &blocks[loser];
            let winner = blocks[holders[&header.to_ascii_lowercase()]].span;
            let message =
                format!("`[{header}]` is defined more than once, and this block is not used");
            let mut fault = Diagnostic::new(codes::DUPLICATE_DEFINITION, *span, message);
            if blocks[loser].named("REGIONSPAWN").is_some() {
                // A slip in the number takes a spawner out of the world.
                fault = fault.as_guess();
            }
            records.report(fault.with_related(winner, "this block counts").as_warning());
            Duplicate {
                header: header.to_string(),
                span: *span,
                is_in_one_file: winner.file == span.file,
            }
        };
        let duplicates = beaten.iter().map(duplicate).collect();
        let mut positions = 0..;
        blocks.retain(|_| {
            positions
                .next()
                .is_some_and(|position| beaten.binary_search(&position).is_err())
        });
        Namespace { blocks, duplicates }
    }

    /// The blocks headed `keyword name`, each with its name.
    pub fn headed<'n>(
        &'n self,
        keyword: &'n str,
    ) -> impl Iterator<Item = (&'n str, &'n Block<'t>)> {
        self.blocks
            .iter()
            .filter_map(move |block| Some((block.named(keyword)?, block)))
    }

    /// Reads the blocks in parallel. Those that `read` turns down are named once for each first word.
    pub fn read(&self, read: impl Fn(&Block<'t>, &mut Records) -> bool + Sync) -> Records {
        let read_some = |blocks: &[Block<'t>]| {
            let mut records = Records::default();
            let mut unread = Vec::new();
            for block in blocks {
                if read(block, &mut records) {
                    continue;
                }
                match misspelt_header(block) {
                    Some(fault) => records.report(fault),
                    None => unread.push((first_word(block).to_ascii_uppercase(), block.span)),
                }
            }
            (unread, records)
        };
        let (mut records, mut unread) = (Records::default(), BTreeMap::new());
        for (blocks, part) in self
            .blocks
            .par_chunks(256)
            .map(read_some)
            .collect::<Vec<_>>()
        {
            records.append(part);
            blocks
                .into_iter()
                .for_each(|(keyword, span)| _ = unread.entry(keyword).or_insert(span));
        }
        for (keyword, span) in unread {
            let message = format!("this and the folder's other `[{keyword}]` blocks are not read");
            records.report(Diagnostic::new(codes::UNREAD_BLOCK, span, message));
        }
        records
    }

    /// Accounts for the duplicates as entries that a step leaves out.
    pub fn leave_out_duplicates(&self, step: Subject, records: &mut Records) {
        self.duplicates
            .iter()
            .for_each(|duplicate| records.leave_out(step, "duplicate", duplicate.span));
    }
}

fn first_word<'b>(block: &'b Block) -> &'b str {
    block.header.split(' ').next().unwrap_or_default()
}

/// The warning for a block that is not read because its header is a slip for one that is.
pub(super) fn misspelt_header(block: &Block) -> Option<Diagnostic> {
    let header = &*block.header;
    // A space may have slipped into the keyword, or be missing after it.
    let before_name = header.rsplit_once(' ').map_or(header, |(before, _)| before);
    let before_number = header.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_meant = |keyword: &&str| {
        block.named(keyword).is_none()
            && [first_word(block), before_name, before_number]
                .iter()
                .any(|written| is_one_slip(written, keyword))
    };
    let meant = KEYWORDS.into_iter().find(is_meant)?;
    let message = format!("`[{header}]` is no kind of block that UOX3 has, and is not read");
    Some(Diagnostic::new(codes::UNREAD_BLOCK, block.span, message).with_suggestion(Some(meant)))
}
