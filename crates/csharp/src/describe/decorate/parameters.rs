//! The parameters of a header that some code reads.

use shardwright_content::Text;
use shardwright_content::classes::HeaderParameter;

use crate::describe::code::{Code, Tokens};

/// How far from a parameter's name the call that compares it is looked for, in tokens.
const REACH: usize = 8;

/// Each string that is one word is taken for the name of a parameter. That also finds those which
/// a shard reads through a helper of its own.
pub fn read(code: &Code, tokens: Tokens) -> Vec<HeaderParameter> {
    let names: Vec<(usize, &str)> = tokens
        .clone()
        .filter_map(|at| Some((at, name_at(code, at)?)))
        .collect();
    let ends = names.iter().skip(1).map(|&(at, _)| at).chain([tokens.end]);
    names
        .iter()
        .zip(ends)
        .map(|(&(at, name), end)| HeaderParameter {
            name: name.into(),
            is_flag: code.has(at.saturating_sub(2), &["=", "="]),
            ignores_case: ignores_case(code, at, name),
            parsed_as: parsed_as(code, at..end),
        })
        .collect()
}

fn name_at<'c>(code: &'c Code, at: usize) -> Option<&'c str> {
    let name = code.string(at)?.trim_end_matches('=');
    let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
    is_word.then_some(name)
}

fn ignores_case(code: &Code, at: usize, name: &str) -> bool {
    // A name in lower case is compared with something that was lowered elsewhere.
    name.starts_with(char::is_lowercase)
        || (at.saturating_sub(REACH)..at + REACH).any(|near| {
            let word = code.text(near);
            word.contains("Insensitive") || word.contains("IgnoreCase")
        })
}

/// The type of the first `Parse` after the name.
fn parsed_as(code: &Code, mut tokens: Tokens) -> Option<Text> {
    let call = tokens.find(|&at| code.has(at + 1, &[".", "Parse"]))?;
    let named_at = match code.text(call) {
        "Enum" if code.text(call + 3) == "<" => call + 4,
        "Enum" if code.has(call + 3, &["(", "typeof", "("]) => call + 6,
        "Enum" => return None,
        type_name => return Some(type_name.into()),
    };
    Some(code.dotted_name(named_at).0.into())
}
