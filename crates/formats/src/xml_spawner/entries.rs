//! A spawner's `Objects2`: `spec:MX=3:SB=0…`, joined by `:OBJ=`.

use shardwright_content::{Diagnostic, Properties, Records, Span, SpawnEntry, Target, Text, codes};

use super::fields::is_default;
use crate::slips::nearest_key;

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

/// Heads that are script actions or item makers, in exactly this case.
#[rustfmt::skip]
const KEYWORDS: [&str; 55] = [
    "ARMOR", "BCAST", "BROWSER", "BSOUND", "CAST", "COMMAND", "DAMAGE", "DESPAWN", "EFFECT", "FOREACH", "GIVE", "GIVEN",
    "GOTO", "GUMP", "IF", "ITEM", "JARMOR", "JEWELRY", "JWEAPON", "LOOT", "LOOTPACK", "MEFFECT", "MULTIADDON", "MUSIC",
    "NECROSCROLL", "POISON", "POTION", "RANDOMITEM", "RESURRECT", "SARMOR", "SCROLL", "SENDASCIIMSG", "SENDMSG", "SET",
    "SETACCOUNTTAG", "SETONCARRIED", "SETONMOB", "SETONNEARBY", "SETONPARENT", "SETONPETS", "SETONSPAWN",
    "SETONSPAWNENTRY", "SETONTHIS", "SETONTRIGMOB", "SETVAR", "SHIELD", "SOUND", "SPAWN", "TAKE", "TAKEBYTYPE",
    "TAKEGIVE", "TAKEN", "WAITUNTIL", "WEAPON", "WHILE",
];

/// Reads `Objects2`. `CA` stands in every file, and only does something in a spawner that `has_waves`.
pub(super) fn read(
    text: &str,
    has_waves: bool,
    span: Span,
    records: &mut Records,
) -> Vec<SpawnEntry> {
    let read_one = |written: &str| {
        let (spec, rest) = written
            .split_once(":MX=")
            .filter(|(_, rest)| !rest.contains(":MX="))
            .unwrap_or_default();
        let mut keys = rest.split(':');
        let mut entry = entry(
            written,
            spec,
            keys.next().unwrap_or_default(),
            span,
            records,
        )?;
        for (key, value) in keys.map(|pair| pair.split_once('=').unwrap_or((pair, ""))) {
            let (key, value) = (key.trim(), value.trim());
            let is_kept = match KEYS.iter().find(|(known, _)| *known == key) {
                Some((_, default)) => !value.is_empty() && !is_default(value, default),
                None if key == "CA" => has_waves,
                None if key.is_empty() => false,
                None => {
                    let message = format!("an entry has no key `{key}`");
                    let known = KEYS
                        .iter()
                        .map(|(known, _)| *known)
                        .chain(["MX", "CA", "OBJ"]);
                    let fault = Diagnostic::new(codes::UNKNOWN_FIELD, span, message);
                    records.report(fault.with_suggestion(nearest_key(key, known)));
                    true
                }
            };
            entry
                .properties
                .extend(is_kept.then(|| (key.into(), value.into())));
        }
        Some(entry)
    };
    text.split(":OBJ=")
        .filter(|written| !written.trim().is_empty())
        .filter_map(read_one)
        .collect()
}

/// Reads `Objects`: `spec=3`, joined by `:`.
pub(super) fn read_old_form(text: &str, span: Span, records: &mut Records) -> Vec<SpawnEntry> {
    let read_one = |written: &str| {
        let (spec, cap) = written
            .split_once('=')
            .filter(|(_, cap)| !cap.contains('='))
            .unwrap_or_default();
        entry(written, spec, cap, span, records)
    };
    text.split(':')
        .filter(|written| !written.trim().is_empty())
        .filter_map(read_one)
        .collect()
}

fn entry(
    written: &str,
    spec: &str,
    cap: &str,
    span: Span,
    records: &mut Records,
) -> Option<SpawnEntry> {
    let (spec, cap) = (spec.trim(), cap.trim());
    if spec.is_empty() {
        let message = format!(
            "the entry `{}` needs a name and exactly one count",
            written.trim()
        );
        records.report(
            Diagnostic::new(codes::BAD_VALUE, span, message).with_hint("write it as `Orc:MX=2`"),
        );
        return None;
    }
    let cap = cap.parse().unwrap_or_else(|_| {
        let message = format!(
            "the count of `{spec}` is `{cap}`, which is not an integer from 0 up; it is read as 1"
        );
        records.report(Diagnostic::new(codes::BAD_VALUE, span, message));
        1
    });
    let (target, properties) = understand(spec);
    Some(SpawnEntry {
        target,
        weight: Some(cap),
        cap: Some(cap),
        properties,
        span,
    })
}

/// What a spec makes; the spec itself if it is more than a name; and as much of it as ModernUO can say.
pub(super) fn understand(spec: &str) -> (Target, Properties) {
    let mut rest = spec;
    while rest.starts_with('#') {
        rest = rest.split_once(';').unwrap_or_default().1.trim_start();
    }
    let mut pieces = split_outside_braces(rest.trim_start_matches('*'), b'/');
    let mut arguments = split_outside_braces(pieces.next().unwrap_or_default(), b',');
    let head = arguments.next().unwrap_or_default();
    let as_written = (Text::new_static("spec"), Text::new(spec));
    if head.is_empty() || head.contains('{') || KEYWORDS.contains(&head) {
        return (Target::Opaque(spec.into()), vec![as_written]);
    } else if head == spec {
        return (Target::Named(head.into()), Vec::new());
    }

    let arguments: Option<Vec<String>> = arguments
        .filter(|it| !it.is_empty())
        .map(plain_word)
        .collect();
    let mut settings = Vec::new();
    // A keyword in a property's place may stand alone, so the pairs cannot be told apart after it.
    while let Some((name, value)) = pieces.next().and_then(plain_word).zip(pieces.next()) {
        settings.extend(plain_word(value).map(|value| format!("{name} {value}")));
    }
    let joined = [
        ("parameters", arguments.unwrap_or_default()),
        ("properties", settings),
    ];
    let joined = joined.into_iter().filter(|(_, words)| !words.is_empty());
    let joined = joined.map(|(name, words)| (Text::new_static(name), words.join(" ").into()));
    (
        Target::Named(head.into()),
        [as_written].into_iter().chain(joined).collect(),
    )
}

/// A value as one word of a ModernUO command; none for one that XmlSpawner works out as it spawns.
fn plain_word(text: &str) -> Option<String> {
    let first = text.split(',').next().unwrap_or_default();
    let is_keyword = first.len() > 2 && first.bytes().all(|it| it.is_ascii_uppercase());
    if (is_keyword && !matches!(text, "TRUE" | "FALSE")) || text.contains(['{', '<', '"']) {
        None
    } else if text.is_empty() || text.contains(' ') {
        Some(format!("\"{text}\""))
    } else {
        Some(text.to_owned())
    }
}

/// Splits at a separator, but not inside `{…}`, nor at the slash of `</` or `/>`.
fn split_outside_braces(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let (bytes, mut in_braces, mut start) = (text.as_bytes(), false, 0);
    let is_tag = move |at: usize| bytes[..at].ends_with(b"<") || bytes[at + 1..].starts_with(b">");
    let ends = (0..bytes.len()).filter(move |&at| {
        in_braces = bytes[at] == b'{' || (in_braces && bytes[at] != b'}');
        bytes[at] == separator && !in_braces && !(separator == b'/' && is_tag(at))
    });
    ends.chain([text.len()])
        .map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim())
}
