//! Finds a file's types and the extent of each member, by brackets alone.

use std::ops::Range;

use shardwright_content::{Text, limits};

use super::tokens::TokenKind::{Arrow, Mark, Word};
use super::tokens::{Token, TokenKind};
use super::{Fault, Member, MemberKind, Modifiers, Outline, TypeOutline};

/// The attributes of a class that say something about its template.
const ATTRIBUTES: [&str; 4] = ["TypeAlias", "CorpseName", "Flipable", "Flippable"];
const TYPE_KEYWORDS: [&str; 5] = ["class", "struct", "record", "interface", "enum"];
/// Modifiers that change nothing here.
const OTHER_MODIFIERS: [&str; 14] = [
    "private",
    "protected",
    "internal",
    "virtual",
    "readonly",
    "new",
    "unsafe",
    "extern",
    "async",
    "volatile",
    "required",
    "file",
    "ref",
    "event",
];

pub fn outline(text: &str, tokens: &[Token], outline: &mut Outline) {
    let mut outliner = Outliner {
        text,
        tokens,
        at: 0,
        outline,
        open: Vec::new(),
        namespace: Text::default(),
    };
    while outliner.at < tokens.len() {
        outliner.declaration();
    }
    if let Some(scope) = outliner.open.pop() {
        outliner.fault(scope.brace, "this `{` is never closed");
    }
}

/// The body of a namespace or a type.
struct Scope {
    brace: usize,
    owner: Option<usize>,
    outer_namespace: Text,
}

struct Outliner<'a> {
    text: &'a str,
    tokens: &'a [Token],
    at: usize,
    outline: &'a mut Outline,
    open: Vec<Scope>,
    namespace: Text,
}

impl<'a> Outliner<'a> {
    fn kind(&self, at: usize) -> Option<TokenKind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    fn is(&self, at: usize, mark: u8) -> bool {
        self.kind(at) == Some(Mark(mark))
    }

    /// The word at a position, or nothing.
    fn word(&self, at: usize) -> &'a str {
        let token = self.tokens.get(at).filter(|token| token.kind == Word);
        token.map_or("", |token| {
            self.text[token.start as usize..token.end as usize].trim_start_matches('@')
        })
    }

    /// The bytes of some tokens, of which there is at least one.
    fn bytes(&self, tokens: Range<usize>) -> Range<u32> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end
    }

    fn fault(&mut self, at: usize, message: impl Into<String>) {
        let token = self.tokens[at.min(self.tokens.len() - 1)];
        self.outline.faults.push(Fault::new(
            token.start as usize..token.end as usize,
            message,
        ));
    }

    fn owner(&self) -> Option<usize> {
        self.open.last()?.owner
    }

    /// Whether a token can only begin a new declaration. A bracket that is never closed ends there.
    fn starts_afresh(&self, at: usize) -> bool {
        match self.word(at) {
            "public" => true,
            "class" => !self.is(at.wrapping_sub(1), b':') && !self.is(at.wrapping_sub(1), b','),
            _ => false,
        }
    }

    /// Moves past one token or, if it opens a bracket, past the one that closes it. False if none does.
    fn skip_group(&mut self) -> bool {
        let mut open: Vec<usize> = Vec::new();
        let closer = |kind| match kind {
            Some(Mark(b'(')) => b')',
            Some(Mark(b'[')) => b']',
            _ => b'}',
        };
        loop {
            match (self.kind(self.at), open.last()) {
                (Some(Mark(b'(' | b'[' | b'{')), _) => open.push(self.at),
                (Some(Mark(mark)), Some(&opener)) if mark == closer(self.kind(opener)) => {
                    _ = open.pop()
                }
                (Some(Mark(b')' | b']')), Some(_)) => {}
                (Some(Mark(b'}')), Some(&opener)) => {
                    self.fault(opener, "this bracket is never closed");
                    open.truncate(open.iter().rposition(|&it| self.is(it, b'{')).unwrap_or(0));
                }
                (kind, Some(&opener))
                    if kind.is_none() || (kind == Some(Word) && self.starts_afresh(self.at)) =>
                {
                    self.fault(opener, "this bracket is never closed");
                    return false;
                }
                _ => {}
            }
            self.at += 1;
            if open.is_empty() {
                return true;
            }
        }
    }

    /// Moves to the next token outside brackets that `stops`. False, with a fault, if the declaration ends first.
    fn skip_to(&mut self, stops: impl Fn(TokenKind) -> bool) -> bool {
        let start = self.at;
        while let Some(kind) = self.kind(self.at) {
            if stops(kind) {
                return true;
            } else if kind == Mark(b'}') || (self.at > start && self.starts_afresh(self.at)) {
                break;
            } else if !self.skip_group() {
                return false;
            }
        }
        self.fault(self.at.saturating_sub(1), "this declaration has no end");
        false
    }

    fn declaration(&mut self) {
        match self.kind(self.at) {
            Some(Mark(b';')) => self.at += 1,
            Some(Mark(b'}')) => {
                match self.open.pop() {
                    Some(scope) => self.namespace = scope.outer_namespace,
                    None => self.fault(self.at, "this `}` closes nothing"),
                }
                self.at += 1;
            }
            _ => {
                let (modifiers, attributes) = self.heading();
                match self.word(self.at) {
                    _ if matches!(self.kind(self.at), None | Some(Mark(b'}'))) => {}
                    "namespace" => self.namespace_declaration(),
                    "using" | "global" if self.owner().is_none() => self.using(),
                    "extension" if self.is(self.at + 1, b'(') || self.is(self.at + 1, b'<') => {
                        self.extension()
                    }
                    word if TYPE_KEYWORDS.contains(&word) => {
                        self.type_declaration(modifiers, attributes)
                    }
                    _ => self.member(modifiers),
                }
            }
        }
    }

    /// Takes the attributes and modifiers before a declaration.
    fn heading(&mut self) -> (Modifiers, Vec<Member>) {
        let (mut modifiers, mut attributes) = (Modifiers::default(), Vec::new());
        while self.is(self.at, b'[') {
            self.at += 1;
            while !matches!(self.kind(self.at), None | Some(Mark(b']' | b'}')))
                && !self.starts_afresh(self.at)
            {
                let name = self.word(self.at);
                let name = name.strip_suffix("Attribute").unwrap_or(name);
                modifiers.is_marked |= matches!(name, "Constructable" | "Constructible");
                self.skip_group();
                let arguments = self.at;
                if ATTRIBUTES.contains(&name) && self.is(arguments, b'(') && self.skip_group() {
                    let at = self.bytes(arguments..self.at);
                    attributes.push(Member::new(
                        MemberKind::Attribute,
                        name,
                        Modifiers::default(),
                        at,
                    ));
                }
            }
            if self.is(self.at, b']') {
                self.at += 1;
            } else {
                self.fault(self.at - 1, "this attribute has no `]`");
            }
        }
        loop {
            match self.word(self.at) {
                "public" => modifiers.is_public = true,
                "abstract" => modifiers.is_abstract = true,
                "static" | "const" => modifiers.is_static = true,
                "override" => modifiers.is_override = true,
                "sealed" => modifiers.is_sealed = true,
                "partial" => modifiers.is_partial = true,
                word if OTHER_MODIFIERS.contains(&word) => {}
                _ => return (modifiers, attributes),
            }
            self.at += 1;
        }
    }

    fn enter(&mut self, owner: Option<usize>) {
        if self.open.len() >= limits::NESTING {
            self.fault(
                self.at,
                format!("declarations nest past the limit of {}", limits::NESTING),
            );
            self.at = self.tokens.len();
            return self.open.clear();
        }
        self.open.push(Scope {
            brace: self.at,
            owner,
            outer_namespace: self.namespace.clone(),
        });
        self.at += 1;
    }

    fn namespace_declaration(&mut self) {
        let start = self.at + 1;
        if self.skip_to(|kind| matches!(kind, Mark(b'{' | b';'))) {
            let outer = if self.open.is_empty() {
                ""
            } else {
                self.namespace.as_str()
            };
            let names = std::iter::once(outer).chain((start..self.at).map(|at| self.word(at)));
            let namespace = names
                .filter(|name| !name.is_empty())
                .collect::<Vec<_>>()
                .join(".");
            if self.is(self.at, b'{') {
                self.enter(None);
            }
            self.namespace = namespace.into();
        }
    }

    /// A block of extension members is a body of declarations like a class's.
    fn extension(&mut self) {
        if self.skip_to(|kind| kind == Mark(b'{')) {
            self.enter(self.owner());
        }
    }

    fn using(&mut self) {
        let start = self.at;
        if self.skip_to(|kind| kind == Mark(b';')) && self.is(start + 2, b'=') {
            self.outline
                .aliases
                .push((self.word(start + 1).into(), self.word(self.at - 1).into()));
        }
    }

    fn type_declaration(&mut self, modifiers: Modifiers, mut members: Vec<Member>) {
        let keyword = self.word(self.at);
        self.at += usize::from(TYPE_KEYWORDS.contains(&self.word(self.at + 1)));
        let name = self.at + 1;
        if !self.skip_to(|kind| matches!(kind, Mark(b'{' | b';'))) {
            return;
        }
        let before_constraints = (name..self.at).take_while(|&at| self.word(at) != "where");
        let mut list = before_constraints.skip_while(|&at| !self.is(at, b':'));
        let base = list
            .by_ref()
            .take_while(|&at| matches!(self.kind(at), Some(Word | Mark(b'.' | b':'))))
            .last();
        let (outer, body) = (self.owner(), self.at);
        if keyword == "enum" {
            self.skip_group();
            members.push(Member::new(
                MemberKind::Enum,
                "",
                modifiers,
                self.bytes(body..self.at),
            ));
        } else if self.is(body, b'{') {
            self.enter(Some(self.outline.types.len()));
        }
        self.outline.types.push(TypeOutline {
            name: self.word(name).into(),
            namespace: self.namespace.clone(),
            outer,
            base: base
                .filter(|_| keyword != "enum")
                .map(|at| self.word(at).into()),
            modifiers,
            at: self.bytes(name..name + 1),
            members,
        });
    }

    fn member(&mut self, modifiers: Modifiers) {
        let (start, faults) = (self.at, self.outline.faults.len());
        let has_heading = self.skip_to(|kind| matches!(kind, Arrow | Mark(b'{' | b';' | b'=')));
        let is_operator = (start..self.at).any(|at| self.word(at) == "operator");
        if !has_heading
            || (is_operator && !self.skip_to(|kind| matches!(kind, Arrow | Mark(b'{' | b';'))))
        {
            return;
        }
        let body = self.at;
        let is_open = !self.is(body, b'{') || (self.skip_group() && self.is(self.at, b'='));
        if is_open && self.skip_to(|kind| kind == Mark(b';')) {
            self.at += 1;
        }
        let Some(owner) = self.owner() else {
            if self.word(start) != "delegate" && self.outline.faults.len() == faults {
                self.fault(start, "this stands outside any class");
            }
            return;
        };
        let parameters = (start + 1..body).find(|&at| self.is(at, b'('));
        let (kind, names) = match parameters {
            _ if is_operator => return,
            // The constructor that loads a saved object makes no new one.
            Some(at)
                if at == start + 1 && (modifiers.is_static || self.word(at + 1) == "Serial") =>
            {
                return;
            }
            Some(at) if at == start + 1 => (MemberKind::Constructor, vec![""]),
            Some(at) if self.is(at - 1, b'>') => {
                let generics = (start + 1..at).rfind(|&at| self.is(at, b'<')).unwrap_or(at);
                (MemberKind::Method, vec![self.word(generics - 1)])
            }
            Some(at) => (MemberKind::Method, vec![self.word(at - 1)]),
            None => (MemberKind::Variable, self.variable_names(start, body)),
        };
        let at = self.bytes(start..self.at);
        let members = names
            .into_iter()
            .map(|name| Member::new(kind, name, modifiers, at.clone()));
        self.outline.types[owner].members.extend(members);
    }

    /// The names that a field or a property declares, as in `int a = 1, b;`.
    fn variable_names(&self, start: usize, body: usize) -> Vec<&'a str> {
        let (mut names, mut depth) = (Vec::new(), 0_i64);
        for at in start + 1..self.at {
            let is_name = at <= body || self.is(at - 2, b',');
            match self.tokens[at].kind {
                Arrow | Mark(b'{') if at == body => return vec![self.word(at - 1)],
                Mark(b'(' | b'[' | b'{') => depth += 1,
                Mark(b')' | b']' | b'}') => depth -= 1,
                Mark(b'<') if at < body => depth += 1,
                Mark(b'>') if at < body => depth -= 1,
                Mark(b',' | b'=' | b';') if depth == 0 && is_name => names.push(self.word(at - 1)),
                _ => {}
            }
        }
        // Each name parses the whole declaration anew.
        names.truncate(limits::NESTING);
        names
    }
}
