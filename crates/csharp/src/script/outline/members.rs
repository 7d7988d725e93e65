//! Finds where a member ends, and tells its kind and name from the shape of its heading.

use shardwright_content::limits;

use super::cursor::Cursor;
use super::{Member, MemberKind, Modifiers, UNNAMED};
use crate::script::tokens::TokenKind::{Arrow, Mark};

/// The tokens of a member, by their positions.
pub struct Extent {
    pub start: usize,
    /// The `{`, `=>`, `=` or `;` that ends its heading.
    body: usize,
    end: usize,
    is_operator: bool,
}

/// Moves past a member. None if its heading has no end.
pub fn skip(cursor: &mut Cursor) -> Option<Extent> {
    let start = cursor.at;
    if !cursor.skip_to(&[Arrow, Mark(b'{'), Mark(b';'), Mark(b'=')]) {
        return None;
    }
    // The `=` of `operator ==` does not end a heading.
    let is_operator = (start..cursor.at).any(|at| cursor.word(at) == "operator");
    if is_operator && !cursor.skip_to(&[Arrow, Mark(b'{'), Mark(b';')]) {
        return None;
    }
    let body = cursor.at;
    // A block ends a member, unless it is a property's and a first value follows.
    let ends_at_semicolon = !cursor.next_is(b'{') || (cursor.skip_group() && cursor.next_is(b'='));
    if ends_at_semicolon && cursor.skip_to(&[Mark(b';')]) {
        cursor.at += 1;
    }
    Some(Extent {
        start,
        body,
        end: cursor.at,
        is_operator,
    })
}

/// What a member declares: nothing that a template can need, one thing, or several fields.
pub fn declared(cursor: &Cursor, extent: &Extent, modifiers: Modifiers) -> Vec<Member> {
    if extent.is_operator {
        return Vec::new();
    }
    let member = |kind, name| {
        let at = cursor.bytes(extent.start..extent.end);
        Member::new(kind, name, modifiers, at)
    };
    let Some(bracket) = (extent.start + 1..extent.body).find(|&at| cursor.is(at, b'(')) else {
        let names = variable_names(cursor, extent).into_iter();
        return names
            .map(|name| member(MemberKind::Variable, name))
            .collect();
    };
    let has_result_type = bracket > extent.start + 1;
    if has_result_type {
        return vec![member(
            MemberKind::Method,
            method_name(cursor, extent, bracket),
        )];
    }
    // The constructor that takes a `Serial` loads a saved object, and makes no new one.
    if modifiers.is_static || cursor.word(bracket + 1) == "Serial" {
        return Vec::new();
    }
    vec![member(MemberKind::Constructor, UNNAMED)]
}

/// The word before a method's parameters, or before its `<T>`.
fn method_name<'a>(cursor: &Cursor<'a>, extent: &Extent, bracket: usize) -> &'a str {
    let mut after_name = bracket;
    if cursor.is(bracket - 1, b'>') {
        let type_parameters = (extent.start + 1..bracket).rfind(|&at| cursor.is(at, b'<'));
        after_name = type_parameters.unwrap_or(bracket);
    }
    cursor.word(after_name - 1)
}

/// The names that a field or a property declares, as in `int a = 1, b;`.
fn variable_names<'a>(cursor: &Cursor<'a>, extent: &Extent) -> Vec<&'a str> {
    let mut names = Vec::new();
    let mut depth = 0_i64;
    for at in extent.start + 1..extent.end {
        // Past the heading, a name stands alone after a comma. Any other word is part of a value.
        let follows_name = at <= extent.body || cursor.is(at - 2, b',');
        match cursor.kind(at) {
            Some(Arrow | Mark(b'{')) if at == extent.body => return vec![cursor.word(at - 1)],
            Some(Mark(b'(' | b'[' | b'{')) => depth += 1,
            Some(Mark(b')' | b']' | b'}')) => depth -= 1,
            Some(Mark(b'<')) if at < extent.body => depth += 1,
            Some(Mark(b'>')) if at < extent.body => depth -= 1,
            Some(Mark(b',' | b'=' | b';')) if depth == 0 && follows_name => {
                names.push(cursor.word(at - 1));
            }
            _ => {}
        }
    }
    // Each name parses the whole declaration anew, so without a limit the time would be quadratic.
    names.truncate(limits::NESTING);
    names
}
