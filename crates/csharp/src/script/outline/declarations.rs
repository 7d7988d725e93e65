//! Outlines namespaces, `using`s and types, and the attributes and modifiers of any declaration.

use std::ops::Range;

use shardwright_content::{Text, limits};

use super::cursor::Cursor;
use super::{Alias, Member, MemberKind, Modifiers, Outline, TypeOutline, UNNAMED, members};
use crate::script::tokens::TokenKind::{Mark, Word};

/// The attributes of a class that say something about its template.
const ATTRIBUTES: [&str; 4] = ["TypeAlias", "CorpseName", "Flipable", "Flippable"];
const TYPE_KEYWORDS: [&str; 5] = ["class", "struct", "record", "interface", "enum"];

pub fn outline(cursor: Cursor) -> Outline {
    let mut outliner = Outliner {
        cursor,
        outline: Outline::default(),
        open: Vec::new(),
        namespace: Text::default(),
    };
    while outliner.cursor.next_kind().is_some() {
        outliner.declaration();
    }
    if let Some(body) = outliner.open.pop() {
        outliner
            .cursor
            .report(body.brace, "this `{` is never closed");
    }
    Outline {
        errors: outliner.cursor.errors,
        ..outliner.outline
    }
}

/// The body of a namespace or a type.
struct Body {
    /// The position of its `{` among the tokens.
    brace: usize,
    /// The position of its type in the outline.
    owner: Option<usize>,
    outer_namespace: Text,
}

struct Outliner<'a> {
    cursor: Cursor<'a>,
    outline: Outline,
    /// The bodies that the cursor is in, outermost first.
    open: Vec<Body>,
    namespace: Text,
}

impl Outliner<'_> {
    /// The type that the cursor is in.
    fn owner(&self) -> Option<usize> {
        self.open.last()?.owner
    }

    /// Takes one declaration, or the start or the end of a body.
    fn declaration(&mut self) {
        if self.cursor.next_is(b';') {
            self.cursor.at += 1;
            return;
        }
        if self.cursor.next_is(b'}') {
            return self.leave_body();
        }
        let start = self.cursor.at;
        let mut modifiers = Modifiers::default();
        let attributes = self.attributes(&mut modifiers);
        self.modifiers(&mut modifiers);
        if matches!(self.cursor.next_kind(), None | Some(Mark(b'}'))) {
            return;
        }
        let after_word = self.cursor.kind(self.cursor.at + 1);
        match self.cursor.next_word() {
            "namespace" => self.namespace_declaration(),
            // `using (…) { … }` is a statement.
            "using" | "global" if self.owner().is_none() && after_word != Some(Mark(b'(')) => {
                self.using();
            }
            "extension" if matches!(after_word, Some(Mark(b'(' | b'<'))) => self.extension(),
            word if TYPE_KEYWORDS.contains(&word) => {
                self.type_declaration(start, modifiers, attributes)
            }
            _ => self.member(start, modifiers),
        }
    }

    /// Takes every `[…]`, and gives the attributes that are worth keeping.
    fn attributes(&mut self, modifiers: &mut Modifiers) -> Vec<Member> {
        let cursor = &mut self.cursor;
        let mut kept = Vec::new();
        while cursor.next_is(b'[') {
            cursor.at += 1;
            while !matches!(cursor.next_kind(), None | Some(Mark(b']' | b'}')))
                && !cursor.is_at_declaration()
            {
                let name = cursor.next_word();
                let name = name.strip_suffix("Attribute").unwrap_or(name);
                modifiers.is_marked |= matches!(name, "Constructable" | "Constructible");
                cursor.skip_group();
                let arguments = cursor.at;
                if ATTRIBUTES.contains(&name) && cursor.next_is(b'(') && cursor.skip_group() {
                    let at = cursor.bytes(arguments..cursor.at);
                    let kind = MemberKind::Attribute;
                    kept.push(Member::new(kind, name, Modifiers::default(), at));
                }
            }
            if cursor.next_is(b']') {
                cursor.at += 1;
            } else {
                cursor.report(cursor.at - 1, "this attribute has no `]`");
            }
        }
        kept
    }

    fn modifiers(&mut self, modifiers: &mut Modifiers) {
        loop {
            match self.cursor.next_word() {
                "public" => modifiers.is_public = true,
                "abstract" => modifiers.is_abstract = true,
                "static" | "const" => modifiers.is_static = true,
                "override" => modifiers.is_override = true,
                "sealed" => modifiers.is_sealed = true,
                "partial" => modifiers.is_partial = true,
                "private" | "protected" | "internal" | "virtual" | "readonly" | "new" => {}
                "unsafe" | "extern" | "async" | "volatile" | "required" | "file" => {}
                "ref" | "event" => {}
                _ => return,
            }
            self.cursor.at += 1;
        }
    }

    fn enter_body(&mut self, owner: Option<usize>) {
        if self.open.len() >= limits::NESTING {
            let message = format!("declarations nest past the limit of {}", limits::NESTING);
            self.cursor.report(self.cursor.at, message);
            self.cursor.skip_all();
            self.open.clear();
            return;
        }
        self.open.push(Body {
            brace: self.cursor.at,
            owner,
            outer_namespace: self.namespace.clone(),
        });
        self.cursor.at += 1;
    }

    fn leave_body(&mut self) {
        match self.open.pop() {
            Some(body) => self.namespace = body.outer_namespace,
            None => self
                .cursor
                .report(self.cursor.at, "this `}` closes nothing"),
        }
        self.cursor.at += 1;
    }

    /// `namespace A.B {` or `namespace A.B;`.
    fn namespace_declaration(&mut self) {
        let start = self.cursor.at + 1;
        if !self.cursor.skip_to(&[Mark(b'{'), Mark(b';')]) {
            return;
        }
        let mut names = Vec::new();
        if !self.open.is_empty() {
            names.push(self.namespace.as_str());
        }
        names.extend((start..self.cursor.at).map(|at| self.cursor.word(at)));
        names.retain(|name| !name.is_empty());
        let namespace = names.join(".");
        if self.cursor.next_is(b'{') {
            self.enter_body(None);
        }
        self.namespace = namespace.into();
    }

    /// A block of extension members is a body of declarations like a class's.
    fn extension(&mut self) {
        if self.cursor.skip_to(&[Mark(b'{')]) {
            self.enter_body(self.owner());
        }
    }

    /// Names are looked for in every namespace, so only a `using` that gives an alias matters.
    fn using(&mut self) {
        let cursor = &mut self.cursor;
        let start = cursor.at;
        if cursor.skip_to(&[Mark(b';')]) && cursor.is(start + 2, b'=') {
            self.outline.aliases.push(Alias {
                name: cursor.word(start + 1).into(),
                meant: cursor.word(cursor.at - 1).into(),
            });
        }
    }

    fn type_declaration(&mut self, start: usize, modifiers: Modifiers, attributes: Vec<Member>) {
        let is_enum = self.cursor.next_word() == "enum";
        // `record class` and `record struct` are two words.
        if TYPE_KEYWORDS.contains(&self.cursor.word(self.cursor.at + 1)) {
            self.cursor.at += 1;
        }
        let name = self.cursor.at + 1;
        if !self.cursor.skip_to(&[Mark(b'{'), Mark(b';')]) {
            return;
        }
        let body = self.cursor.at;
        let mut declared = TypeOutline {
            name: self.cursor.word(name).into(),
            namespace: self.namespace.clone(),
            outer: self.owner(),
            base: self.first_base(name..body).filter(|_| !is_enum),
            modifiers,
            has_marked_constructor: false,
            has_constructor: false,
            at: self.cursor.bytes(name..name + 1),
            heading: self.cursor.bytes(start..body),
            members: attributes,
            name_hashes: Box::default(),
        };
        if is_enum {
            self.cursor.skip_group();
            let at = self.cursor.bytes(body..self.cursor.at);
            let values = Member::new(MemberKind::Enum, UNNAMED, modifiers, at);
            declared.members.push(values);
        } else if self.cursor.next_is(b'{') {
            self.enter_body(Some(self.outline.types.len()));
        }
        self.outline.types.push(declared);
    }

    /// `C` in the heading `A<T> : B.C<T>, D where T : E`.
    fn first_base(&self, heading: Range<usize>) -> Option<Text> {
        let cursor = &self.cursor;
        let last_of_name = heading
            .take_while(|&at| cursor.word(at) != "where")
            .skip_while(|&at| !cursor.is(at, b':'))
            .take_while(|&at| matches!(cursor.kind(at), Some(Word | Mark(b'.' | b':'))))
            .last()?;
        Some(cursor.word(last_of_name).into())
    }

    fn member(&mut self, start: usize, modifiers: Modifiers) {
        let errors_before = self.cursor.errors.len();
        let Some(extent) = members::skip(&mut self.cursor) else {
            return;
        };
        let Some(owner) = self.owner() else {
            let is_reported = self.cursor.errors.len() > errors_before;
            // A program may start with statements, before any namespace or type.
            let is_statement =
                self.outline.types.is_empty() && self.namespace.is_empty() && !modifiers.is_public;
            if !is_reported && !is_statement && self.cursor.word(extent.start) != "delegate" {
                self.cursor
                    .report(extent.start, "this stands outside any class");
            }
            return;
        };
        let owner = &mut self.outline.types[owner];
        owner.has_constructor |= !modifiers.is_static
            && self.cursor.word(extent.start) == owner.name
            && self.cursor.is(extent.start + 1, b'(');
        for mut member in members::declared(&self.cursor, &extent, modifiers) {
            member.start = self.cursor.bytes(start..start + 1).start;
            owner.has_marked_constructor |=
                member.kind == MemberKind::Constructor && modifiers.is_marked;
            owner.members.push(member);
        }
    }
}
