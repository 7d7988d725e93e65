//! A spawner's list of entries: `Objects2`, or the older `Objects`.

use shardwright_content::{Diagnostic, Records, Span, SpawnEntry, codes};
use shardwright_servers::Failure;

use super::fields::is_default;
use super::spec;
use crate::diagnostics::{Parsed, Recover};
use crate::dialects::dotnet;
use crate::dialects::loading::{Fault, Loading};
use crate::slips::nearest_key;
use crate::syntax::xml::Xml;

/// An entry's keys besides `MX` and `CA`, each with its default.
pub(super) const KEYS: [(&str, &str); 9] = [
    ("SB", "0"),
    ("RT", "0"),
    ("TO", "0"),
    ("KL", "0"),
    ("RK", "0"),
    ("DN", "-1"),
    ("DX", "-1"),
    ("SP", "1"),
    ("PR", "-1"),
];

/// Reads `Objects2`, whose entries are `spec:MX=3:SB=0…` with `:OBJ=` between them.
pub(super) fn read(list: Xml, has_waves: bool, records: &mut Records) -> Vec<SpawnEntry> {
    let mut entries = Vec::new();
    for written in split_list(list, ":OBJ=") {
        let Some((spec, rest)) = written.split_at_count(":MX=").or_report(records) else {
            continue;
        };
        let (count, pairs) = rest.split_once(':').unwrap_or((rest, ""));
        let mut entry = written.entry(spec, count, records);
        for pair in pairs.split(':') {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            if written.keeps(key.trim(), value.trim(), has_waves, records) {
                entry
                    .properties
                    .push((key.trim().into(), value.trim().into()));
            }
        }
        entries.push(entry);
    }
    entries
}

/// Reads `Objects`, whose entries are `spec=3` with `:` between them.
pub(super) fn read_old_form(list: Xml, records: &mut Records) -> Vec<SpawnEntry> {
    let mut entries = Vec::new();
    for written in split_list(list, ":") {
        if let Some((spec, count)) = written.split_at_count("=").or_report(records) {
            entries.push(written.entry(spec, count, records));
        }
    }
    entries
}

/// One entry of a list.
struct WrittenEntry<'a> {
    /// What it says, with its escapes resolved.
    text: &'a str,
    span: Span,
    /// Whether the file has exactly `text` at `span`, so that a part of it can be pointed at.
    is_verbatim: bool,
}

/// The entries of a list that are not blank.
fn split_list<'a>(list: Xml<'a>, separator: &'a str) -> impl Iterator<Item = WrittenEntry<'a>> {
    let whole = list.content_span();
    let content = list.content();
    let markup = list.markup_at(whole);
    // An escape such as `&lt;` shifts all that follows it, so the file's own characters are split
    // alongside the text. If a comment or an escaped separator keeps the two from matching, each
    // entry gets the span of the whole list.
    let splits_alike = markup == content
        || (!markup.contains('<')
            && markup.matches(separator).count() == content.matches(separator).count());
    let mut pieces_of_markup = markup.split(separator).filter(move |_| splits_alike);
    let entries = content.split(separator).map(move |text| {
        let piece = pieces_of_markup.next().map(str::trim);
        WrittenEntry {
            text: text.trim(),
            span: piece.map_or(whole, |piece| whole.narrow(markup, piece)),
            is_verbatim: piece == Some(text.trim()),
        }
    });
    entries.filter(|entry| !entry.text.is_empty())
}

impl<'a> WrittenEntry<'a> {
    fn span_of(&self, part: &str) -> Span {
        if self.is_verbatim {
            self.span.narrow(self.text, part)
        } else {
            self.span
        }
    }

    /// Its spec, and what follows the `mark` that introduces its count.
    fn split_at_count(&self, mark: &str) -> Parsed<(&'a str, &'a str)> {
        match self.text.split_once(mark) {
            Some((spec, rest)) if !spec.is_empty() && !rest.contains(mark) => {
                Ok((spec.trim(), rest))
            }
            _ => {
                let message = format!(
                    "the entry `{}` needs a name and exactly one count",
                    self.text
                );
                let diagnostic = Diagnostic::new(codes::BAD_VALUE, self.span, message);
                Err(diagnostic.with_hint("write it as `Orc:MX=2`"))
            }
        }
    }

    fn entry(&self, spec: &str, count: &str, records: &mut Records) -> SpawnEntry {
        let cap = self
            .count(spec, count.trim())
            .or_report(records)
            .unwrap_or(1);
        let (target, properties) = spec::understand(spec);
        SpawnEntry {
            target,
            weight: Some(cap),
            cap: Some(cap),
            properties,
            span: self.span,
        }
    }

    fn count(&self, spec: &str, count: &str) -> Parsed<u32> {
        count.parse().map_err(|_| {
            let message = format!(
                "the count of `{spec}` is `{count}`, which is not an integer from 0 up; \
                 it is read as 1"
            );
            Diagnostic::new(codes::BAD_VALUE, self.span_of(count), message)
        })
    }

    /// Whether one of its keys says anything. An unknown one is reported, and kept.
    fn keeps(&self, key: &str, value: &str, has_waves: bool, records: &mut Records) -> bool {
        match KEYS.iter().find(|(known, _)| *known == key) {
            Some((_, default)) => !value.is_empty() && !is_default(value, default),
            // `CA` stands in every file, and only does something in a spawner that has waves.
            None if key == "CA" => has_waves,
            None if key.is_empty() => false,
            None => {
                let known = KEYS
                    .iter()
                    .map(|(known, _)| *known)
                    .chain(["MX", "CA", "OBJ"]);
                let message = format!("an entry has no key `{key}`");
                let unknown = Diagnostic::new(codes::UNKNOWN_FIELD, self.span_of(key), message);
                records.report(unknown.with_suggestion(key, nearest_key(key, known)));
                true
            }
        }
    }
}

/// Goes through `Objects2` as the server does.
pub(super) fn load(loading: &mut Loading, list: Xml) {
    for written in split_list(list, ":OBJ=") {
        let Some(rest) = written.load_spec(loading, ":MX=") else {
            continue;
        };
        let mut pairs = rest.split(':');
        written.load_count(loading, pairs.next().unwrap_or_default());
        for (key, value) in pairs.filter_map(|pair| pair.split_once('=')) {
            if !dotnet::is_decimal(value) && KEYS.iter().any(|(known, _)| *known == key) {
                let fault = Fault::bad_value(key, "a number", written.span_of(value));
                loading.misreads(fault, "uses its default");
            } else if key == "SP" && dotnet::decimal_integer(value).is_some_and(|count| count < 1) {
                let problem = "`SP`, the number to spawn at a time, is below 1";
                let fault = Fault::new(written.span_of(value), problem, "write `SP=1`");
                loading.refuses(fault, "spawns nothing for this entry");
            }
        }
    }
}

/// Goes through `Objects` as the server does.
pub(super) fn load_old_form(loading: &mut Loading, list: Xml) {
    for written in split_list(list, ":") {
        if let Some(count) = written.load_spec(loading, "=") {
            written.load_count(loading, count);
        }
    }
}

impl<'a> WrittenEntry<'a> {
    /// What follows the `mark` that introduces its count, unless the server drops it.
    fn load_spec(&self, loading: &mut Loading, mark: &str) -> Option<&'a str> {
        if let Ok((_, rest)) = self.split_at_count(mark)
            && !rest.is_empty()
        {
            return Some(rest);
        }
        let problem = "the entry needs a name and exactly one count";
        let fault = Fault::new(self.span, problem, format!("write it as `Orc{mark}2`"));
        loading.fails(fault, Failure::SkipsEntry);
        None
    }

    fn load_count(&self, loading: &mut Loading, count: &str) {
        let span = self.span_of(count);
        loading.check_count(count, span);
        if dotnet::decimal_integer(count).is_none() {
            let fault = Fault::bad_value("MX", "a whole number in decimal", span);
            loading.misreads(fault.in_decimal(count), "keeps one");
        }
    }
}
