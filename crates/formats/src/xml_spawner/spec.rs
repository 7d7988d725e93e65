//! An entry's spec: `#PREFIX;*Head,argument,…/Property/value/…`. Only the head is required.

use shardwright_content::{Properties, Target, Text};

/// Heads that are script actions or item makers, in exactly this case.
#[rustfmt::skip]
pub(super) const KEYWORDS: [&str; 55] = [
    "ARMOR", "BCAST", "BROWSER", "BSOUND", "CAST", "COMMAND", "DAMAGE", "DESPAWN", "EFFECT",
    "FOREACH", "GIVE", "GIVEN", "GOTO", "GUMP", "IF", "ITEM", "JARMOR", "JEWELRY", "JWEAPON",
    "LOOT", "LOOTPACK", "MEFFECT", "MULTIADDON", "MUSIC", "NECROSCROLL", "POISON", "POTION",
    "RANDOMITEM", "RESURRECT", "SARMOR", "SCROLL", "SENDASCIIMSG", "SENDMSG", "SET",
    "SETACCOUNTTAG", "SETONCARRIED", "SETONMOB", "SETONNEARBY", "SETONPARENT", "SETONPETS",
    "SETONSPAWN", "SETONSPAWNENTRY", "SETONTHIS", "SETONTRIGMOB", "SETVAR", "SHIELD", "SOUND",
    "SPAWN", "TAKE", "TAKEBYTYPE", "TAKEGIVE", "TAKEN", "WAITUNTIL", "WEAPON", "WHILE",
];

/// What a spec makes, and its properties: the spec itself if it is more than a name, and as much of
/// it as ModernUO can say.
pub(super) fn understand(spec: &str) -> (Target, Properties) {
    let mut pieces = split_outside_braces(without_prefixes(spec), b'/');
    let mut arguments = split_outside_braces(pieces.next().unwrap_or_default(), b',');
    let head = arguments.next().unwrap_or_default();
    let is_class = !head.is_empty() && !head.contains('{') && !KEYWORDS.contains(&head);
    if is_class && head == spec {
        return (Target::Named(head.into()), Properties::new());
    }
    let mut properties = vec![(Text::new_static("spec"), Text::new(spec))];
    if !is_class {
        return (Target::Opaque(spec.into()), properties);
    }
    for (key, words) in [
        ("parameters", plain_arguments(arguments)),
        ("properties", plain_settings(pieces)),
    ] {
        if !words.is_empty() {
            properties.push((Text::new_static(key), words.join(" ").into()));
        }
    }
    (Target::Named(head.into()), properties)
}

/// Drops each `#PREFIX;` and the `*`, which only say where to spawn.
pub(super) fn without_prefixes(mut spec: &str) -> &str {
    while spec.starts_with('#') {
        spec = spec
            .split_once(';')
            .map_or("", |(_, rest)| rest.trim_start());
    }
    spec.trim_start_matches('*')
}

/// All of a constructor's arguments or none, since each has its meaning by its position.
fn plain_arguments<'s>(arguments: impl Iterator<Item = &'s str>) -> Vec<String> {
    let written = arguments.filter(|argument| !argument.is_empty());
    // ModernUO splits arguments at every space, in quotes or not.
    let words = written.map(|argument| plain_word(argument).filter(|word| !word.contains(' ')));
    let words: Option<Vec<String>> = words.collect();
    words.unwrap_or_default()
}

/// Each `Property value` whose value is plain.
fn plain_settings<'s>(mut pieces: impl Iterator<Item = &'s str>) -> Vec<String> {
    let mut settings = Vec::new();
    // A keyword in a property's place may stand alone, so the pairs cannot be told apart after it.
    while let Some(name) = pieces.next().and_then(plain_word)
        && let Some(value) = pieces.next()
    {
        let (word, is_last) = match value.strip_prefix('@') {
            Some(start) => (literal_word(start, &mut pieces), true),
            None => (plain_word(value), false),
        };
        // ModernUO spawns nothing for an entry that sets a property of a property.
        if let Some(word) = word
            && !name.contains(['.', ','])
        {
            settings.push(format!("{name} {word}"));
        }
        if is_last {
            break;
        }
    }
    settings
}

/// The text after an `@`, which takes the rest of the spec up to a `§`, slashes and all.
fn literal_word<'s>(start: &'s str, rest: impl Iterator<Item = &'s str>) -> Option<String> {
    let text = Vec::from_iter(std::iter::once(start).chain(rest)).join("/");
    one_word(text.split('§').next().unwrap_or_default())
}

/// A value as one word of a ModernUO command; none for one that XmlSpawner works out as it spawns.
fn plain_word(text: &str) -> Option<String> {
    let first = text.split(',').next().unwrap_or_default();
    let is_keyword = first.len() > 2
        && first.bytes().all(|byte| byte.is_ascii_uppercase())
        && !matches!(text, "TRUE" | "FALSE");
    if is_keyword || first == "MY" || text.contains('<') {
        return None;
    }
    one_word(text)
}

fn one_word(text: &str) -> Option<String> {
    if text.contains(['{', '"']) {
        None
    } else if text.is_empty() || text.contains(' ') {
        Some(format!("\"{text}\""))
    } else {
        Some(text.to_owned())
    }
}

/// Splits at a separator and trims each piece.
pub(super) fn split_outside_braces(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = find_separator(text.as_bytes(), separator);
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim())
    })
}

/// The first separator that is not inside `{…}`, and is not the slash of a tag's `</` or `/>`.
fn find_separator(bytes: &[u8], separator: u8) -> Option<usize> {
    let mut is_in_braces = false;
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'{' => is_in_braces = true,
            b'}' => is_in_braces = false,
            b'/' if bytes[..index].ends_with(b"<") || bytes[index + 1..].starts_with(b">") => {}
            _ if byte == separator && !is_in_braces => return Some(index),
            _ => {}
        }
    }
    None
}
