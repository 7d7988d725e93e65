//! A file's types and the extent of each member, found by brackets alone.

mod cursor;
mod declarations;
mod members;

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;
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
            declared.index_members();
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
    /// Whether it declares a constructor, be it only the one that loads a saved object.
    pub has_constructor: bool,
    /// Its name.
    pub at: Bytes,
    /// All that comes before its body, from its attributes on.
    pub heading: Bytes,
    /// Sorted by the hashes of their names.
    pub members: Vec<Member>,
    /// Those hashes. Evaluation spends much of its time on looking for members, mostly in vain, and
    /// these are far quicker to search.
    name_hashes: Box<[NameHash]>,
}

impl TypeOutline {
    fn index_members(&mut self) {
        let hash = |member: &Member| NameHash::of(&member.name);
        // The sort is stable, which keeps overloads in their order.
        self.members.sort_by_cached_key(hash);
        self.members.shrink_to_fit();
        self.name_hashes = self.members.iter().map(hash).collect();
    }

    /// Its members whose names have a hash, in the order in which they are written.
    pub fn members_with(&self, hash: NameHash) -> &[Member] {
        let start = self.name_hashes.partition_point(|&own| own < hash);
        let later = self.name_hashes[start..].iter();
        let count = later.take_while(|&&own| own == hash).count();
        &self.members[start..start + count]
    }
}

/// The name of a class or a member, in little space. Two names can have one hash.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameHash(u32);

impl NameHash {
    pub fn of(name: &str) -> NameHash {
        NameHash(FxBuildHasher.hash_one(name) as u32)
    }

    /// Stands for the names of all overriding properties, which are listed and not looked up.
    pub fn of_overriding_properties() -> NameHash {
        NameHash::of("override")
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
    /// Where its attributes and modifiers start.
    pub start: u32,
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
            start: at.start,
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
