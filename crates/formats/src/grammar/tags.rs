//! The words of XML, however broken.

use super::{Key, Scan, Takes};

/// Markup that has no words, each with its end.
const PASSED_OVER: [(&str, &str); 4] =
    [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];

/// An end tag closes at most this many elements that lack their own.
const MOST_UNCLOSED: usize = 8;

/// An element that is open.
struct Open<'t> {
    name: &'t str,
    /// Looked up only when a word within it is asked for, since a file has very many elements.
    takes: Option<&'static Takes>,
}

/// Goes over a file whose root element, whatever its name, takes `root`.
pub(crate) fn xml<'t>(scan: &mut Scan<'t, '_>, root: &'static Takes) {
    let mut open: Vec<Open> = Vec::new();
    let mut rest = scan.text;
    while !scan.is_done_at(rest) {
        let (text, markup) = rest.split_at(length_before(rest, |byte| byte == b'<'));
        if scan.wants(text) {
            let takes = innermost(&mut open, root);
            if !matches!(takes, Takes::Element { .. }) {
                scan.value(text, takes);
            }
        }
        let Some(markup) = markup.strip_prefix('<') else {
            return;
        };
        if markup.starts_with(['!', '?'])
            && let Some((_, end)) = PASSED_OVER
                .iter()
                .find(|(start, _)| markup.starts_with(start))
        {
            rest = &markup[markup.find(end).map_or(markup.len(), |at| at + end.len())..];
            continue;
        }

        // A tag that is being typed ends where the next starts.
        let (tag, after) =
            markup.split_at(length_before(markup, |byte| byte == b'>' || byte == b'<'));
        rest = after.strip_prefix('>').unwrap_or(after);
        if let Some(name) = tag.strip_prefix('/') {
            let mut nearest = open.iter().rev().take(MOST_UNCLOSED);
            if let Some(unclosed) = nearest.position(|element| element.name == name.trim_ascii()) {
                open.truncate(open.len() - unclosed - 1);
            }
            continue;
        }
        let ends_name = |byte: u8| byte == b'/' || byte.is_ascii_whitespace();
        let (name, attributes) = tag.split_at(length_before(tag, ends_name));
        if scan.wants(tag) {
            let takes = match open.is_empty() {
                true => root,
                false => scan.key(name, children_of(innermost(&mut open, root))),
            };
            scan_attributes(scan, attributes, takes.keys());
        }
        if after.starts_with('>') && !tag.ends_with('/') {
            open.push(Open { name, takes: None });
        }
    }
}

/// Tags and texts are so short that a plain loop is faster than a search.
fn length_before(text: &str, is_end: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(is_end).unwrap_or(text.len())
}

fn children_of(element: &'static Takes) -> &'static [Key] {
    match element {
        Takes::Element { children, .. } => children,
        _ => &[],
    }
}

/// What the innermost of the open elements takes.
fn innermost(open: &mut [Open], root: &'static Takes) -> &'static Takes {
    let known = open.iter().rposition(|element| element.takes.is_some());
    let mut outer: Option<&'static Takes> = None;
    for element in &mut open[known.unwrap_or(0)..] {
        outer = Some(element.takes.get_or_insert_with(|| match outer {
            Some(outer) => Takes::under(element.name, children_of(outer)),
            None => root.followed(),
        }));
    }
    outer.unwrap_or(&Takes::Anything)
}

fn scan_attributes<'t>(scan: &mut Scan<'t, '_>, mut rest: &'t str, keys: &'static [Key]) {
    let is_in_name = |character: char| character.is_alphanumeric() || "_:-.".contains(character);
    while let Some(start) = rest.find(is_in_name) {
        let after_name = rest[start..].trim_start_matches(is_in_name);
        let takes = scan.key(&rest[start..rest.len() - after_name.len()], keys);
        rest = after_name.trim_start_matches([' ', '=']);
        if let Some(quote) = rest
            .chars()
            .next()
            .filter(|first| matches!(first, '"' | '\''))
        {
            let quoted = &rest[1..];
            let end = quoted.find([quote, '\n']).unwrap_or(quoted.len());
            scan.value(&quoted[..end], takes);
            rest = &quoted[end..];
        }
    }
}
