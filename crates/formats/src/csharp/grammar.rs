//! The names in a script that data files can have too: classes, and lists of names.

use shardwright_content::Kind;

use crate::grammar::{Grammar, Scan, Sort, Takes};

pub(crate) const GRAMMAR: Grammar = Grammar(scan);

static IDENTIFIER: Takes = Takes::Use(Sort::Class(None));
static CLASS: Takes = Takes::Use(Sort::Class(Some("")));
static NAME_LIST: Takes = Takes::Use(Sort::Definition(&[Kind::Names]));

fn is_in_identifier(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn scan(scan: &mut Scan) {
    let mut rest = scan.text;
    // The last identifier, unless anything but a bracket has come since.
    let mut last = "";
    while !scan.is_done_at(rest)
        && let Some(first) = rest.chars().next()
    {
        let through = |end: &str| {
            rest[2..]
                .find(end)
                .map_or(rest.len(), |at| 2 + at + end.len())
        };
        let length = match first {
            '/' if rest.starts_with("//") => through("\n"),
            '/' if rest.starts_with("/*") => through("*/"),
            '@' if rest.starts_with("@\"") => through("\""),
            '"' | '\'' => {
                let quoted = quoted(&rest[1..], first);
                if last == "RandomName" {
                    scan.value(quoted, &NAME_LIST);
                }
                rest.ceil_char_boundary(quoted.len() + 2)
            }
            _ if is_in_identifier(first) => {
                let word = &rest[..rest.len() - rest.trim_start_matches(is_in_identifier).len()];
                let is_class = matches!(last, "new" | "typeof");
                scan.value(word, if is_class { &CLASS } else { &IDENTIFIER });
                last = word;
                word.len()
            }
            _ => first.len_utf8(),
        };
        if !is_in_identifier(first) && !first.is_whitespace() && first != '(' {
            last = "";
        }
        rest = &rest[length..];
    }
}

/// A literal up to its closing quote, or else to the end of its line.
fn quoted(text: &str, quote: char) -> &str {
    let mut is_escaped = false;
    let end = text.find(|character| {
        let is_end = character == '\n' || (character == quote && !is_escaped);
        is_escaped = character == '\\' && !is_escaped;
        is_end
    });
    &text[..end.unwrap_or(text.len())]
}
