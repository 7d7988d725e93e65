//! A file's types and the extent of each member, found by brackets alone.

mod cursor;
mod declarations;
mod members;

use std::sync::OnceLock;

use shardwright_content::Text;

use super::tokens::Token;
use super::{Bytes, SyntaxError};
use crate::syntax::ParsedMember;

#[derive(Default)]
pub struct Outline {
    /// In the order in which they start, so a type comes before those nested in it.
    pub types: Vec<TypeOutline>,
    pub aliases: Vec<Alias>,
    /// Brackets, strings and comments that do not close. A member's own errors are found when it
    /// is parsed.
    pub errors: Vec<SyntaxError>,
}

impl Outline {
    pub(super) fn new(text: &str, tokens: &[Token], errors: Vec<SyntaxError>) -> Outline {
        let mut outline = declarations::outline(cursor::Cursor::new(text, tokens, errors));
        for declared in &mut outline.types {
            // The sort is stable, which keeps overloads in their order.
            let members = &mut declared.members;
            members.sort_by(|one, other| one.name.cmp(&other.name));
            members.shrink_to_fit();
        }
        outline.types.shrink_to_fit();
        outline
    }
}

/// `using name = Some.Namespace.meant;`
#[derive(PartialEq)]
pub struct Alias {
    pub name: Text,
    pub meant: Text,
}

/// A class, struct, record, interface or enum, or one part of a partial one.
pub struct TypeOutline {
    pub name: Text,
    pub namespace: Text,
    /// The position of the type that it is nested in.
    pub outer: Option<usize>,
    /// The first of its base list.
    pub base: Option<Text>,
    pub modifiers: Modifiers,
    /// Whether one of its constructors is marked.
    pub has_marked_constructor: bool,
    /// Its name.
    pub at: Bytes,
    /// Sorted by name.
    pub members: Vec<Member>,
}

impl TypeOutline {
    /// Its members of one name, in the order in which they are written.
    pub fn members_named(&self, name: &str) -> &[Member] {
        let start = self
            .members
            .partition_point(|member| member.name.as_str() < name);
        let later = &self.members[start..];
        let count = later
            .iter()
            .take_while(|member| member.name == name)
            .count();
        &later[..count]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MemberKind {
    Constructor,
    Method,
    /// A field or a property.
    Variable,
    /// An attribute of the type. Its text is the argument list.
    Attribute,
    /// The values of an enum. Its text is their braces.
    Enum,
}

/// The name of a constructor, and of an enum's values.
pub const UNNAMED: &str = "";

pub struct Member {
    pub kind: MemberKind,
    pub name: Text,
    pub modifiers: Modifiers,
    /// Its text, from after the modifiers.
    pub at: Bytes,
    pub(super) parsed: OnceLock<Box<ParsedMember>>,
}

impl Member {
    fn new(kind: MemberKind, name: &str, modifiers: Modifiers, at: Bytes) -> Member {
        Member {
            kind,
            name: name.into(),
            modifiers,
            at,
            parsed: OnceLock::new(),
        }
    }

    /// Whether it is a property that overrides one of a base.
    pub fn is_overriding_property(&self) -> bool {
        self.kind == MemberKind::Variable && self.modifiers.is_override
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Modifiers {
    pub is_public: bool,
    pub is_abstract: bool,
    /// `static` or `const`.
    pub is_static: bool,
    pub is_override: bool,
    pub is_sealed: bool,
    pub is_partial: bool,
    /// `[Constructable]` or `[Constructible]`.
    pub is_marked: bool,
}
