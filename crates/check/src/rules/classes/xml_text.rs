//! The text of an XmlSpawner entry: its substitutions, slashes and angle brackets.

use super::values::UNKNOWABLE;

/// The most alternatives of one `{…}` that are tried.
const MOST_OPTIONS: usize = 16;

/// What an entry can become once each `{…}` is replaced. Each option of a list occurs in at least
/// one of the results, though not in every combination.
pub fn substitutions(text: &str, is_keyword: impl Fn(&str) -> bool) -> Vec<String> {
    let mut pieces: Vec<Vec<&str>> = Vec::new();
    let mut unknowable = [0; 4];
    let unknowable = &*UNKNOWABLE.encode_utf8(&mut unknowable);
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('{')
        && let Some((inside, after)) = after.split_once('}')
    {
        pieces.push(vec![before]);
        let inside = inside.trim();
        let keyword = inside.split(',').next().unwrap_or_default();
        pieces.push(match options(inside) {
            Some(options) => options,
            None if is_keyword(keyword.trim()) && !lacks_options(inside) => vec![unknowable],
            None => vec![inside.trim_start_matches('#').trim_matches('"')],
        });
        rest = after;
    }
    pieces.push(vec![rest]);
    let count = pieces.iter().map(Vec::len).max().unwrap_or(1);
    let result = |turn: usize| pieces.iter().map(move |piece| piece[turn % piece.len()]);
    (0..count).map(|turn| result(turn).collect()).collect()
}

/// What a random keyword can give: each of its list, or the ends of its range.
pub fn options(value: &str) -> Option<Vec<&str>> {
    let mut words = value.trim().split(',');
    let keyword = words.next()?;
    let options: Vec<&str> = words.take(MOST_OPTIONS).collect();
    match (keyword, options.len()) {
        _ if value.contains('[') => None,
        ("RND", 2..) => {
            let ends = &options[..2];
            let are_numbers = ends.iter().all(|end| end.trim().parse::<i32>().is_ok());
            Some(if are_numbers {
                ends.to_vec()
            } else {
                vec!["0"]
            })
        }
        ("RNDLIST" | "RNDSTRLIST", 1..) => Some(options),
        ("RNDBOOL", _) => Some(vec!["True"]),
        _ => None,
    }
}

/// Whether a random keyword has too few arguments, so that it stays as it is written.
pub fn lacks_options(value: &str) -> bool {
    let keyword = value.split(',').next().unwrap_or_default();
    matches!(keyword, "RND" | "RNDLIST" | "RNDSTRLIST")
        && !value.contains('[')
        && options(value).is_none()
}

/// The text before its first slash, and after it. The slash of `</` or `/>` parts nothing.
pub fn split_at_slash(text: &str) -> (&str, Option<&str>) {
    let text = text.trim();
    let mut slashes = text.match_indices('/').map(|(at, _)| at);
    match slashes.find(|&at| !text[..at].ends_with('<') && !text[at + 1..].starts_with('>')) {
        Some(at) => (&text[..at], Some(&text[at + 1..])),
        None => (text, None),
    }
}

/// The class of `Class,argument,…`, and the arguments. Spaces after the class stay part of it.
pub fn split_head(head: &str) -> (&str, Vec<&str>) {
    match head.trim().split_once(',') {
        Some((name, "")) => (name, Vec::new()),
        Some((name, arguments)) => (name, arguments.trim().split(',').collect()),
        None => (head, Vec::new()),
    }
}

/// The entry that follows `ADD/`, which is one piece or stands in `<…>`, and what follows that.
pub fn split_added(text: &str) -> (&str, Option<&str>) {
    let Some(inside) = text.strip_prefix('<') else {
        return split_at_slash(text);
    };
    let mut depth = 1;
    for (at, bracket) in inside.match_indices(['<', '>']) {
        depth += if bracket == "<" { 1 } else { -1 };
        if depth == 0 {
            let after = &inside[at + 1..];
            return (&inside[..at], split_at_slash(after).1.or(Some(after)));
        }
    }
    (inside, None)
}
