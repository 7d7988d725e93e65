//! DFN files read as the `items` folder and nothing else, as the converter wants them.

use rayon::prelude::*;
use shardwright_content::{Records, Span};

use super::dfn_file::DfnFile;
use super::items;
use super::namespace::Namespace;
use crate::file::FoundFile;

#[derive(Default)]
pub(crate) struct ItemFolder {
    pub records: Records,
    /// How many blocks count, of whatever kind.
    pub blocks: usize,
    pub duplicates: Vec<Duplicate>,
}

/// A block that does not count, because another has its header.
pub(crate) struct Duplicate {
    pub header: String,
    pub span: Span,
    /// Whether it lost to a later block of its own file, rather than to an earlier file.
    pub is_in_one_file: bool,
}

pub(crate) fn read_item_folder(files: &[FoundFile]) -> ItemFolder {
    let parsed: Vec<DfnFile<()>> = files
        .par_iter()
        .map(|file| DfnFile::parse(file, items::read_block))
        .collect();
    let namespace = Namespace::new(&parsed.iter().collect::<Vec<_>>());
    let mut folder = ItemFolder::default();
    for piece in namespace.pieces(None) {
        folder.records.extend_from(&piece.records);
    }
    for file in &namespace.files {
        folder.blocks += file.used_blocks().count();
        for duplicate in &file.duplicates {
            let span = duplicate.header.span;
            folder.duplicates.push(Duplicate {
                header: duplicate.header.text.to_string(),
                span,
                is_in_one_file: duplicate.winner.span.file == span.file,
            });
        }
    }
    folder
}
