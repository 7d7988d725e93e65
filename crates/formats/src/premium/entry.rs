//! One name of a list, which may go on as the `add` command does: `Toad 3 set hue 33`.

use shardwright_content::{Diagnostic, Properties, Records, Span, SpawnEntry, Target, Text, codes};

use crate::file::check_decoded;

/// Reads an entry that is not blank. Its arguments and settings are kept as ModernUO spells them.
pub(super) fn read(written: &str, span: Span, records: &mut Records) -> SpawnEntry {
    check_decoded(written, span, records);
    let mut words = words(written);
    let name = words.next().unwrap_or(written);
    let before_set = words
        .by_ref()
        .take_while(|word| !word.eq_ignore_ascii_case("set"));
    let arguments: Vec<&str> = before_set.collect();
    let mut settings: Vec<&str> = words.collect();
    if settings.len() % 2 == 1
        && let Some(lone) = settings.pop()
    {
        let message = format!("the property `{lone}` has no value, and is not set");
        let diagnostic = Diagnostic::new(codes::STRAY_TEXT, span.narrow(written, lone), message);
        records.report(diagnostic.with_hint("give it a value, in quotes if that has spaces"));
    }

    let mut properties = Properties::new();
    for (key, words) in [("parameters", arguments), ("properties", settings)] {
        if !words.is_empty() {
            properties.push((Text::new_static(key), words.join(" ").into()));
        }
    }
    SpawnEntry {
        target: Target::Named(name.into()),
        weight: None,
        cap: None,
        properties,
        span,
    }
}

/// The words of a command. One in quotes keeps them, and may have spaces.
fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let end = match rest.strip_prefix('"') {
            Some(quoted) => quoted.find('"').map(|closing| closing + 2),
            None => rest.find(char::is_whitespace),
        };
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        (!word.is_empty()).then_some(word)
    })
}
