//! What one DFN file says when it is read alone.

use std::sync::Arc;

use shardwright_content::{Cure, Diagnostic, Records, Severity, Span, Text, Verdict, codes};

use super::dfn::{self, Block, Header};
use super::line::lower_case;
use super::scripts::{self, ScriptUse};
use super::verdicts;
use crate::file::FoundFile;
use crate::slips::is_one_slip;

/// The first words of the headers that are read.
#[rustfmt::skip]
const KEYWORDS: [&str; 12] = [
    "REGIONSPAWN", "REGION", "LOCATION", "MAP", "MUSICLIST", "LOOTLIST", "ITEMLIST", "NPCLIST",
    "SHOPLIST", "RANDOMNAME", "RANDOMCOLOR", "CREATURE",
];

/// A parsed DFN file. `ToLink` is what a block leaves for linking, beside its records.
pub(crate) struct DfnFile<ToLink> {
    /// The index of its source.
    pub(super) source: usize,
    /// Its path within that.
    pub(super) relative: Text,
    /// What is wrong with the file's structure. This holds whichever of its blocks are used.
    pub(super) syntax_diagnostics: Vec<Diagnostic>,
    pub(super) syntax_verdicts: Vec<Verdict>,
    /// The records and diagnostics of all its blocks. Each lies within the extent of its block.
    pub(super) records: Arc<Records>,
    pub(super) blocks: Vec<ParsedBlock<ToLink>>,
    pub(super) scripts: Vec<ScriptUse>,
}

pub(super) struct ParsedBlock<ToLink> {
    pub header: Header,
    /// Its header in lower case. Blocks with equal keys define the same thing.
    pub key: Text,
    pub body: Body<ToLink>,
    /// See [`Block::fingerprint`].
    pub fingerprint: u64,
}

pub(super) enum Body<ToLink> {
    Read(ToLink),
    /// It is not read because its header is misspelt, and that is reported.
    Misspelt,
    /// It is of a kind that is no part of a world.
    OtherKind,
}

impl<ToLink> DfnFile<ToLink> {
    /// Parses a file. `read_block` returns `None` for a kind of block that it does not read.
    pub(super) fn parse(
        file: &FoundFile,
        read_block: impl Fn(&Block, &mut Records) -> Option<ToLink>,
    ) -> Self {
        let mut syntax = Records::default();
        let text = file.text(&mut syntax).unwrap_or_default();
        let written = dfn::blocks(file.id, text, &mut syntax);
        judge_file(file, written.first(), &mut syntax);

        let mut records = Records::default();
        let mut blocks = Vec::with_capacity(written.len());
        let mut scripts = Vec::new();
        for block in written {
            scripts.extend(scripts::uses_in(&block));
            let body = if let Some(to_link) = read_block(&block, &mut records) {
                verdicts::judge_numbered_block(&block, &mut records);
                Body::Read(to_link)
            } else if let Some(diagnostic) = misspelt_header(&block.header) {
                verdicts::report_lost(diagnostic, &mut records);
                Body::Misspelt
            } else {
                Body::OtherKind
            };
            blocks.push(ParsedBlock {
                key: lower_case(&block.header.text),
                fingerprint: block.fingerprint(),
                header: block.header,
                body,
            });
        }
        DfnFile {
            source: file.source,
            relative: file.relative.clone(),
            syntax_diagnostics: syntax.diagnostics,
            syntax_verdicts: syntax.verdicts,
            records: Arc::new(records),
            blocks,
            scripts,
        }
    }
}

/// Judges what a file's name and first bytes cost.
fn judge_file(file: &FoundFile, first_block: Option<&Block>, records: &mut Records) {
    if file
        .path
        .extension()
        .is_some_and(|written| written != "dfn")
    {
        let message = "UOX3 loads only files whose names end in `.dfn`, in lower case";
        let diagnostic = Diagnostic::new(codes::NOT_LOADED, Span::file(file.id), message);
        verdicts::refuse(diagnostic.with_hint("rename the file"), records);
    }
    if let Some(first) = first_block.filter(|first| first.header.extent.start == 0)
        && file
            .loaded_text()
            .is_some_and(|text| text.has_byte_order_mark())
    {
        // The editor that wrote the mark would write it again.
        let comment = "// UOX3 takes a byte-order mark for a part of the first line.\n";
        let start = first.header.extent.before();
        let cure = Cure::replace("Put a comment above the header", start, comment);
        verdicts::refuse(
            dfn::behind_byte_order_mark(first.header.span, cure),
            records,
        );
    }
}

fn is_slip_for(written: &str, keyword: &str) -> bool {
    // One slip cannot change both ends of a word, and that spares most of the measuring.
    let upper = |byte: Option<u8>| byte.map(|byte| byte.to_ascii_uppercase());
    let shares_an_end = upper(written.bytes().next()) == keyword.bytes().next()
        || upper(written.bytes().next_back()) == keyword.bytes().next_back();
    shares_an_end && is_one_slip(written, keyword)
}

/// The warning for a block that is not read because its header is a slip for one that is.
pub(super) fn misspelt_header(header: &Header) -> Option<Diagnostic> {
    let text = header.text.as_str();
    // A space may have slipped into the keyword, or be missing after it.
    let before_name = text.rsplit_once(' ').map_or(text, |(before, _)| before);
    let before_number = text.trim_end_matches(|last: char| last.is_ascii_digit());
    let mut spellings = vec![header.first_word(), before_name, before_number.trim_end()];
    spellings.dedup();
    let (written, meant) = KEYWORDS.into_iter().find_map(|keyword| {
        let written = spellings
            .iter()
            .find(|written| is_slip_for(written, keyword))?;
        header
            .name_after(keyword)
            .is_none()
            .then_some((written, keyword))
    })?;
    let message = format!("`[{text}]` is no kind of block that UOX3 has, and is not read");
    let diagnostic = Diagnostic::new(codes::UNREAD_BLOCK, header.span, message);
    Some(
        diagnostic
            .with_severity(Severity::Warning)
            .with_suggestion(written, Some(meant)),
    )
}
