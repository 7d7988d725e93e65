//! The files of one folder of `dfndata`, from all sources, which share one set of headers.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use shardwright_content::{
    Contender, Cure, Diagnostic, Outcome, Precedence, Records, Remedy, Severity, Span, Subject,
    Text, codes,
};

use super::dfn::Header;
use super::dfn_file::{Body, DfnFile, ParsedBlock};
use super::verdicts;
use crate::reader::Linked;

/// The files of a folder, without the blocks that their own source defines again.
///
/// A block that a later source overrides is still here. Whoever looks a block up takes the last.
pub(super) struct Namespace<'f, ToLink> {
    /// In load order.
    pub files: Vec<Member<'f, ToLink>>,
}

/// A file of a namespace.
pub(super) struct Member<'f, ToLink> {
    file: &'f DfnFile<ToLink>,
    /// In the order of the file.
    pub duplicates: Vec<DuplicateBlock<'f>>,
}

/// A block that is not used, because another of its source has its header.
pub(super) struct DuplicateBlock<'f> {
    pub header: &'f Header,
    pub winner: &'f Header,
    /// The paths of its own file and of the winner's.
    files: [&'f Text; 2],
    /// Whether the two say the same, or are no part of a world.
    is_harmless: bool,
    /// Whether they say the same, and so do the other blocks with that header if it is in another
    /// file. Which file UOX3 loads first is not known.
    is_copy: bool,
}

impl<'f, ToLink> Namespace<'f, ToLink> {
    pub fn new(files: &[&'f DfnFile<ToLink>]) -> Self {
        Namespace::without_rivals(files, |_| false)
    }

    /// As [`Namespace::new`], where some blocks leave their header free for another file's.
    pub fn without_rivals(
        files: &[&'f DfnFile<ToLink>],
        leaves_header_free: impl Fn(&ToLink) -> bool,
    ) -> Self {
        let mut blocks = Vec::new();
        let mut contenders = Vec::new();
        for file in files {
            // Within a file the last block takes the header, whatever it then does with it.
            let mut left_free = FxHashSet::default();
            for block in &file.blocks {
                if matches!(&block.body, Body::Read(to_link) if leaves_header_free(to_link)) {
                    left_free.insert(&block.key);
                } else if !left_free.is_empty() {
                    left_free.remove(&block.key);
                }
            }
            for block in &file.blocks {
                let file_id = block.header.span.file;
                let only_in = left_free.contains(&block.key).then_some(file_id);
                blocks.push((block, &file.relative));
                contenders.push(Contender {
                    name: (block.key.as_str(), only_in),
                    source: file.source,
                    file: file_id,
                });
            }
        }
        let outcomes = Precedence::LastOfFirstFile.settle(contenders);
        let mut contested = FxHashSet::default();
        for ((block, _), outcome) in blocks.iter().zip(&outcomes) {
            if let &Outcome::Duplicate { of: winner } = outcome
                && block.fingerprint != blocks[winner].0.fingerprint
            {
                contested.insert(winner);
            }
        }
        let mut outcomes = outcomes.into_iter();

        let mut members = Vec::with_capacity(files.len());
        for &file in files {
            let mut duplicates = Vec::new();
            for (block, outcome) in file.blocks.iter().zip(&mut outcomes) {
                if let Outcome::Duplicate { of: winner } = outcome {
                    let is_contested = contested.contains(&winner);
                    let (winner, winners_file) = blocks[winner];
                    let is_in_doubt = is_contested && *winners_file != file.relative;
                    duplicates.push(DuplicateBlock {
                        header: &block.header,
                        winner: &winner.header,
                        files: [&file.relative, winners_file],
                        is_copy: block.fingerprint == winner.fingerprint && !is_in_doubt,
                        is_harmless: block.fingerprint == winner.fingerprint
                            || matches!(block.body, Body::OtherKind),
                    });
                }
            }
            members.push(Member { file, duplicates });
        }
        Namespace { files: members }
    }

    /// The blocks that were read, in load order.
    pub fn blocks(&self) -> impl Iterator<Item = (&'f Header, &'f ToLink)> {
        self.files.iter().flat_map(Member::blocks)
    }

    /// The files of each source.
    pub fn by_source(&self) -> impl Iterator<Item = &[Member<'f, ToLink>]> {
        self.files
            .chunk_by(|one, next| one.source() == next.source())
    }

    /// The records of each file, after a piece for each source that reports broken structure and
    /// blocks that are not used. If the blocks are `placed`, a duplicate counts as left out.
    pub fn pieces(&self, placed: Option<Subject>) -> Vec<Linked> {
        let mut pieces = self.reports(placed);
        pieces.extend(self.files.iter().map(Member::piece));
        pieces
    }

    /// As [`Namespace::pieces`], without the records of the files.
    pub fn reports(&self, placed: Option<Subject>) -> Vec<Linked> {
        self.by_source()
            .map(|files| Linked::new(files[0].source(), report_on(files, placed)))
            .collect()
    }
}

impl<'f, ToLink> Member<'f, ToLink> {
    pub fn source(&self) -> usize {
        self.file.source
    }

    /// The blocks that were read, each with what it left for linking.
    pub fn blocks(&self) -> impl Iterator<Item = (&'f Header, &'f ToLink)> {
        self.used_blocks().filter_map(|block| match &block.body {
            Body::Read(to_link) => Some((&block.header, to_link)),
            Body::Misspelt | Body::OtherKind => None,
        })
    }

    /// The blocks of any kind that are not duplicates.
    pub fn used_blocks(&self) -> impl Iterator<Item = &'f ParsedBlock<ToLink>> {
        let blocks = self.file.blocks.iter();
        blocks.filter(|block| self.is_used(block.header.span))
    }

    /// The records of its blocks. They are copied only if it has duplicates to take out.
    pub fn piece(&self) -> Linked {
        let mut records = self.file.records.clone();
        if !self.duplicates.is_empty() {
            let own = Arc::make_mut(&mut records);
            own.templates.retain(|item| self.is_used(item.span));
            own.tables.retain(|table| self.is_used(table.span));
            own.value_lists.retain(|list| self.is_used(list.span));
            own.regions.retain(|region| self.is_used(region.span));
            own.locations.retain(|place| self.is_used(place.span));
            own.left_out.retain(|entry| self.is_used(entry.span));
            // The server never looks inside such a block, so its mistakes do no harm.
            own.diagnostics.retain(|mistake| self.is_used(mistake.span));
            own.verdicts
                .retain(|verdict| self.is_used(verdict.diagnostic.span));
        }
        Linked {
            file: None,
            source: self.source(),
            records,
        }
    }

    /// Whether a span lies outside all its duplicates.
    fn is_used(&self, span: Span) -> bool {
        let started = self
            .duplicates
            .partition_point(|duplicate| duplicate.header.extent.start <= span.start);
        let nearest = self.duplicates[..started].last();
        nearest.is_none_or(|duplicate| !duplicate.header.extent.contains(span))
    }
}

/// What there is to say of the files that one source has in a namespace.
fn report_on<ToLink>(files: &[Member<ToLink>], placed: Option<Subject>) -> Records {
    let mut records = Records::default();
    let mut first_of_other_kind = BTreeMap::new();
    for member in files {
        let syntax = &member.file.syntax_diagnostics;
        records.diagnostics.extend_from_slice(syntax);
        records
            .verdicts
            .extend_from_slice(&member.file.syntax_verdicts);
        for duplicate in &member.duplicates {
            duplicate.report(&mut records);
            if let Some(subject) = placed {
                records.leave_out(subject, "duplicate", duplicate.header.extent);
            }
        }
        for block in member.used_blocks() {
            if let Body::OtherKind = block.body {
                let keyword = block.header.first_word().to_ascii_uppercase();
                first_of_other_kind
                    .entry(keyword)
                    .or_insert(block.header.span);
            }
        }
    }
    for (keyword, span) in first_of_other_kind {
        let message = format!("this and the folder's other `[{keyword}]` blocks are not read");
        records.report(Diagnostic::new(codes::UNREAD_BLOCK, span, message));
    }
    records
}

impl DuplicateBlock<'_> {
    fn remedy(&self, is_spawn_region: bool) -> Remedy {
        let extent = self.header.extent;
        if !self.is_harmless && is_spawn_region {
            return Cure::RenewId(extent).surely();
        }
        let title = if self.is_copy {
            "Remove the copy"
        } else {
            "Remove this block"
        };
        // A region in another file may be a copy for another facet, that lacks its `world` line.
        let may_be_meant = is_spawn_region && extent.file != self.winner.extent.file;
        Cure::remove_lines(title, extent).sure_if(self.is_copy && !may_be_meant)
    }

    fn report(&self, records: &mut Records) {
        let Header { text, span, .. } = self.header;
        let is_spawn_region = self.header.name_after("REGIONSPAWN").is_some();
        let outcome = match (self.is_harmless, is_spawn_region) {
            (false, true) => "this region never spawns",
            (false, false) if self.winner.span.file != span.file => {
                "UOX3 uses only one of the blocks, which differ"
            }
            _ => "this block is not used",
        };
        let message = format!("`[{text}]` is defined more than once, and {outcome}");
        let diagnostic = Diagnostic::new(codes::DUPLICATE_DEFINITION, *span, message)
            .with_related(self.winner.span, "this block counts")
            .with_cause(self.files.map(Text::as_str).join(" "))
            .with_remedy(self.remedy(is_spawn_region))
            .as_warning();
        if self.is_harmless {
            records.report(diagnostic.with_severity(Severity::Note));
        } else if is_spawn_region {
            // A slip in the number takes a spawner out of the world.
            verdicts::report_lost(diagnostic.as_guess(), records);
        } else {
            records.report(diagnostic);
        }
    }
}
