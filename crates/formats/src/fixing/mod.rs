//! The text edits that mend a diagnostic.
//!
//! A diagnostic says only what its [cure](Cure) is. Here that becomes edits: `words` finds names
//! and values in an entry's text, `entries` moves and renumbers entries by their anatomy, `copies`
//! decides which of two can go, and `resave` changes what a file's text does not show.

mod copies;
mod doors;
mod entries;
mod headers;
mod resave;
mod words;

use std::ops::Range;

use shardwright_content::{
    Certainty, Content, Cure, Diagnostic, FileId, Format, Remedy, SourceText, Span, TextEdit,
    parse_integer,
};
use shardwright_text::Encoding;

use self::entries::Entries;
pub use self::resave::Resave;
use crate::dialects::time_span;
use crate::editing::{Listing, lists};

/// A change that mends one diagnostic.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    /// What it does, as a line of a menu.
    pub title: String,
    /// Whether it is the one right answer, or a guess.
    pub certainty: Certainty,
    /// What it changes. This need not be the diagnostic's own file.
    pub files: Vec<FileChange>,
}

/// The part of a [`Fix`] that lies in one file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileChange {
    /// The file, for [`Content::file`].
    pub file: FileId,
    /// Edits of that file's text, in order. They do not overlap.
    pub edits: Vec<TextEdit>,
    /// What is then done to its bytes. A file that an editor holds never needs that.
    pub resave: Option<Resave>,
}

/// The fixes of one of the content's diagnostics, the best first. At most the first is sure.
pub fn fixes(content: &Content, diagnostic: &Diagnostic) -> Vec<Fix> {
    fixes_of_each(content, &[diagnostic], None).remove(0)
}

/// The [`fixes`] of each of some diagnostics. No file is parsed more than once for them, and no two
/// give out the same id. `legacy` is the encoding of the files that are not UTF-8, if that is known.
pub fn fixes_of_each(
    content: &Content,
    diagnostics: &[&Diagnostic],
    legacy: Option<&'static Encoding>,
) -> Vec<Vec<Fix>> {
    let remedies = diagnostics.iter().flat_map(|each| &each.remedies);
    let mut mender = Mender {
        content,
        entries: Entries::named_by(content, remedies.map(|remedy| &remedy.cure)),
        legacy,
    };
    let mut all = Vec::with_capacity(diagnostics.len());
    for diagnostic in diagnostics {
        all.push(mender.fixes(diagnostic));
    }
    headers::remove_emptied(content, &mut all);
    all
}

struct Mender<'a> {
    content: &'a Content,
    entries: Entries<'a>,
    legacy: Option<&'static Encoding>,
}

impl Fix {
    /// A sure fix of one file's text.
    fn new(title: impl Into<String>, file: FileId, edits: Vec<TextEdit>) -> Fix {
        Fix {
            title: title.into(),
            certainty: Certainty::Sure,
            files: vec![FileChange {
                file,
                edits,
                resave: None,
            }],
        }
    }

    /// Makes it a guess unless something holds.
    fn sure_if(mut self, holds: bool) -> Fix {
        self.certainty = self.certainty.max(Certainty::sure_if(holds));
        self
    }
}

impl<'a> Mender<'a> {
    fn fixes(&mut self, diagnostic: &Diagnostic) -> Vec<Fix> {
        let mut fixes: Vec<Fix> = Vec::new();
        for remedy in &diagnostic.remedies {
            let Some(fix) = self.fix(diagnostic.span, remedy) else {
                continue;
            };
            // A reader and a server's loader may each have thought of it.
            if !fixes.iter().any(|earlier| earlier.files == fix.files) {
                let is_best = fixes.iter().all(|other| other.certainty != Certainty::Sure);
                fixes.push(fix.sure_if(is_best));
            }
        }
        fixes.sort_by_key(|fix| fix.certainty);
        fixes
    }

    fn fix(&mut self, span: Span, remedy: &Remedy) -> Option<Fix> {
        let mut fix = self.apply(&remedy.cure, span)?;
        let mut is_sure = remedy.certainty == Certainty::Sure;
        for change in &mut fix.files {
            let file = self.content.file(change.file)?;
            let text = file.text.as_deref()?.as_str();
            change.edits = tidied(&change.edits, text)?;
            let is_idle = change.edits.is_empty() && change.resave.is_none();
            if is_idle || self.content.settings().sources[file.source].embedded {
                return None;
            }
            // What code means is for its author to say, and so is what undecoded bytes did.
            for edit in &change.edits {
                is_sure &= file.format != Some(Format::CSharp);
                is_sure &= !is_garbled(&text[edit.range.clone()]);
            }
        }
        Some(fix.sure_if(is_sure))
    }

    fn source(&self, span: Span) -> Option<&'a SourceText> {
        self.content.file(span.file)?.text.as_deref()
    }

    /// `span` is that of the diagnostic.
    fn apply(&mut self, cure: &Cure, span: Span) -> Option<Fix> {
        let source = self.source(span)?;
        let text = source.as_str();
        let own = |title: &str, edits| Some(Fix::new(title, span.file, edits));
        match cure {
            Cure::Respell {
                within,
                written,
                meant,
            } => {
                let edits = words::respell(written, meant, within.unwrap_or(span), text)?;
                own(&format!("Write `{meant}`"), edits)
            }
            Cure::Rewrite { title, parts } => {
                let parts = parts.iter();
                let edits = parts.map(|(span, new)| TextEdit::replace(span.range(), new.as_str()));
                own(title, edits.collect())
            }
            Cure::Swap {
                title,
                spans: [one, other],
            } => own(title, swap(one.range(), other.range(), text)?),
            Cure::SwapKeys { within, pairs } => {
                let mut edits = Vec::new();
                for [one, other] in pairs {
                    let one = words::value_of(one, *within, text)?;
                    let other = words::value_of(other, *within, text)?;
                    if !is_above(&text[one.clone()], &text[other.clone()]) {
                        return None;
                    }
                    edits.extend(swap(one, other, text)?);
                }
                own(Cure::IN_ORDER, edits)
            }
            Cure::SetKeys {
                title,
                within,
                values,
            } => {
                let mut edits = Vec::new();
                for (key, value) in values {
                    let old = words::value_of(key, *within, text)?;
                    edits.push(TextEdit::replace(old, value.as_str()));
                }
                own(title, edits)
            }
            Cure::RemoveLines { title, lines } => {
                let is_block = text.get(lines.range())?.contains('\n');
                let listing = if is_block {
                    Listing::Block
                } else {
                    Listing::Line
                };
                own(title, lists::remove(*lines, listing, source))
            }
            Cure::RemoveCopy { copy, original } => self.entries.remove_copy(*copy, *original),
            Cure::RemoveDefinition { copy, original } => {
                self.entries.remove_definition(*copy, *original)
            }
            Cure::Move { entry, by } => self.entries.move_by(*entry, *by),
            Cure::RaiseDestination { entry, by } => self.entries.raise_destination(*entry, *by),
            Cure::RenewId(entry) => self.entries.renew_id(*entry),
            Cure::HangDoor(facing) => doors::hang(*facing, span, text),
            Cure::ReplaceGraphic { written, meant } => {
                doors::replace_graphic(*written, *meant, span, text)
            }
            Cure::Recode => resave::recode(span.file, source, self.legacy),
            Cure::PlainLineEnds => Some(resave::plain_line_ends(span.file)),
        }
    }
}

fn swap(one: Range<usize>, other: Range<usize>, text: &str) -> Option<Vec<TextEdit>> {
    Some(vec![
        TextEdit::replace(one.clone(), text.get(other.clone())?),
        TextEdit::replace(other, text.get(one)?),
    ])
}

/// Whether one value is above another that is written in the same way. Otherwise their range is
/// reversed by a slip in one of them, which a swap would only hide.
fn is_above(one: &str, other: &str) -> bool {
    let size = |value: &str| match value.contains(':') {
        true => time_span::parse(value).map(f64::from),
        false => parse_integer(value).map_or(value.parse().ok(), |number| Some(number as f64)),
    };
    let sizes = size(one).zip(size(other));
    one.contains(':') == other.contains(':') && sizes.is_some_and(|(one, other)| one > other)
}

fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// The edits in order, each cut down to what it changes, so that bytes which could not be decoded
/// stay as they are. There are none if the edits overlap, or would write such bytes.
fn tidied(edits: &[TextEdit], text: &str) -> Option<Vec<TextEdit>> {
    let mut tidy = Vec::with_capacity(edits.len());
    for edit in edits {
        let old = text.get(edit.range.clone())?;
        if is_garbled(&edit.replacement) {
            tidy.push(without_common_ends(edit, old));
        } else if old != edit.replacement {
            tidy.push(edit.clone());
        }
    }
    tidy.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let mut pairs = tidy.array_windows();
    let are_apart = pairs.all(|[one, next]| one.range.end <= next.range.start);
    let is_writable = !tidy.iter().any(|edit| is_garbled(&edit.replacement));
    (are_apart && is_writable).then_some(tidy)
}

fn without_common_ends(edit: &TextEdit, old: &str) -> TextEdit {
    let new = edit.replacement.as_str();
    let start = common_length(old.chars(), new.chars());
    let end = common_length(old[start..].chars().rev(), new[start..].chars().rev());
    TextEdit::replace(
        edit.range.start + start..edit.range.end - end,
        &new[start..new.len() - end],
    )
}

fn common_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    let common = one.zip(other).take_while(|(one, other)| one == other);
    common.map(|(character, _)| character.len_utf8()).sum()
}
