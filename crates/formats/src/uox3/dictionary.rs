//! `dictionary.ENG`: the texts that NPCs name by number.

use rustc_hash::FxHashMap;
use shardwright_content::{Diagnostic, Records, Span, Text, codes};

use super::dfn::{self, Block};
use crate::diagnostics::Parsed;
use crate::file::FoundFile;
use crate::reader::Linked;

/// The entries of one file.
pub(crate) struct DictionaryFile {
    entries: FxHashMap<u32, Text>,
    /// What is wrong with the file.
    pub(super) diagnostics: Linked,
}

pub(super) fn parse(file: &FoundFile) -> DictionaryFile {
    let mut records = Records::default();
    let text = file.text(&mut records).unwrap_or_default();
    let entries = dfn::blocks(file.id, text, &mut records)
        .iter()
        .flat_map(Block::tags)
        .filter_map(|entry| Some((entry.written_name.parse().ok()?, entry.value.into())))
        .collect();
    DictionaryFile {
        entries,
        diagnostics: Linked::new(file.source, records),
    }
}

/// The dictionaries of all sources. An entry of a later file replaces that of an earlier one.
pub(super) struct Dictionary<'f> {
    pub files: &'f [&'f DictionaryFile],
}

impl Dictionary<'_> {
    /// The text of an entry that is named at `span`.
    pub fn entry(&self, number: u32, span: Span) -> Parsed<&Text> {
        let mut latest_first = self.files.iter().rev();
        let entry = latest_first.find_map(|file| file.entries.get(&number));
        entry.filter(|entry| !entry.is_empty()).ok_or_else(|| {
            let message = format!("the dictionary has no entry {number}");
            Diagnostic::new(codes::UNKNOWN_TEXT, span, message)
        })
    }

    /// Without any dictionary every number is unknown. That is said once, in place of them all.
    pub fn report_absence_once(&self, diagnostics: &mut Vec<Diagnostic>) {
        if self.files.iter().any(|file| !file.entries.is_empty()) {
            return;
        }
        let unknown = diagnostics.extract_if(.., |found| found.code == codes::UNKNOWN_TEXT);
        if let Some(first) = unknown.map(|diagnostic| diagnostic.span).min() {
            let message = "this and other names come from dictionaries/dictionary.ENG, \
                which is not in the source";
            let hint = "name the folder that holds both `dfndata` and `dictionaries` as the source";
            diagnostics.push(Diagnostic::new(codes::UNKNOWN_TEXT, first, message).with_hint(hint));
        }
    }
}
