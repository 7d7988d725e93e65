//! From text to syntax, in two steps. Every file is outlined, which is cheap. A member is parsed only once evaluation
//! reaches it, and most never are.

mod directives;
mod lower;
mod lower_expression;
mod outline;
pub(crate) mod syntax;
mod tokens;

use std::ops::Range;
use std::sync::OnceLock;

use shardwright_content::{FileId, Text};

/// One C# file, outlined.
pub struct Script {
    pub(crate) file: FileId,
    pub(crate) text: String,
    pub(crate) outline: Outline,
}

impl Script {
    /// Finds the classes of a file and their members.
    pub fn new(file: FileId, text: String) -> Script {
        let (mut bytes, mut outline) = (text.into_bytes(), Outline::default());
        let tokens = tokens::tokenize(&mut bytes, &mut outline.faults);
        let text = String::from_utf8(bytes).expect("only whole characters are blanked");
        outline::outline(&text, &tokens, &mut outline);
        Script {
            file,
            text,
            outline,
        }
    }
}

#[derive(Default)]
pub(crate) struct Outline {
    pub types: Vec<TypeOutline>,
    /// `using A = B.C;` as `A` and `C`.
    pub aliases: Vec<(Text, Text)>,
    pub faults: Vec<Fault>,
}

/// A class, struct, record or enum, or one part of it.
pub(crate) struct TypeOutline {
    pub name: Text,
    pub namespace: Text,
    /// The position of the type that it is nested in.
    pub outer: Option<usize>,
    /// The first of its base list.
    pub base: Option<Text>,
    pub modifiers: Modifiers,
    pub at: Range<u32>,
    pub members: Vec<Member>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MemberKind {
    Constructor,
    Method,
    /// A field or a property.
    Variable,
    /// An attribute of the type. Its text is the argument list.
    Attribute,
    /// The values of an enum. Its text is their braces.
    Enum,
}

pub(crate) struct Member {
    pub kind: MemberKind,
    /// Empty for a constructor and for an enum's values.
    pub name: Text,
    pub modifiers: Modifiers,
    /// Its text, from after the modifiers.
    pub at: Range<u32>,
    parsed: OnceLock<Box<Parsed>>,
}

pub(crate) struct Parsed {
    pub declaration: syntax::Declaration,
    pub fault: Option<Fault>,
}

impl Member {
    fn new(kind: MemberKind, name: &str, modifiers: Modifiers, at: Range<u32>) -> Member {
        Member {
            kind,
            name: name.into(),
            modifiers,
            at,
            parsed: OnceLock::new(),
        }
    }

    /// Its syntax, from the text of its file.
    pub fn declaration(&self, text: &str) -> &syntax::Declaration {
        &self
            .parsed
            .get_or_init(|| Box::new(lower::parse(self, text)))
            .declaration
    }

    /// Its syntax error, if it has been parsed and has one.
    pub fn fault(&self) -> Option<&Fault> {
        self.parsed.get()?.fault.as_ref()
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Modifiers {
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

/// A syntax error.
pub(crate) struct Fault {
    pub at: Range<usize>,
    pub message: String,
}

impl Fault {
    fn new(at: Range<usize>, message: impl Into<String>) -> Fault {
        Fault {
            at,
            message: message.into(),
        }
    }
}
