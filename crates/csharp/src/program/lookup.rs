//! What an evaluation may ask of the program, and the record of what it asked.
//!
//! An evaluation is kept from one update to the next for as long as every answer would be the
//! same. It must therefore reach classes by name, and members at all, only through a [`Lookup`].

use std::cell::RefCell;

use rustc_hash::FxHashSet;
use shardwright_content::{Diagnostic, Kind, Span, limits};

use super::{Class, ClassId, Program, SourceId};
use crate::Script;
use crate::script::outline::{Member, MemberKind, NameHash, UNNAMED};
use crate::syntax::{Declaration, EnumValue, Function, Variable};

/// The classes of the engine that can follow a script's own bases.
const ENGINE_LEVELS: usize = 4;
/// The most classes that an evaluation is recorded to depend on. Without a limit, many classes that
/// name one endless line of bases would take quadratic time.
const MOST_DEPENDENCIES: usize = 1024;

/// A member, and where it is.
#[derive(Clone, Copy)]
pub struct MemberRef<'p> {
    pub member: &'p Member,
    pub class: ClassId,
    pub script: &'p Script,
}

impl MemberRef<'_> {
    pub fn span(self) -> Span {
        self.script.span(&self.member.at)
    }

    pub fn is_engine(self) -> bool {
        self.script.is_engine()
    }
}

/// All that an evaluation can have depended on.
///
/// It does not say which member was sought in which class. Taking any of the names with any of
/// the classes is a little too much, and takes a small fraction of the memory.
pub struct Dependencies {
    /// The classes that it met, with their bases and the classes around them.
    pub(super) classes: Box<[ClassId]>,
    /// The names of the classes and members that it looked for, found or not. Two names with one
    /// hash only cause an evaluation that was not needed.
    pub(super) names: Box<[NameHash]>,
}

#[derive(Default)]
struct Asked {
    classes: Vec<ClassId>,
    names: FxHashSet<NameHash>,
    syntax_errors: Vec<Diagnostic>,
}

/// The program as one source sees it: of two classes with one name, it means its own.
pub struct Lookup<'p> {
    pub program: &'p Program,
    pub source: Option<SourceId>,
    asked: RefCell<Asked>,
}

impl<'p> Lookup<'p> {
    /// A lookup for the evaluation of a class.
    pub fn new(program: &'p Program, class: ClassId) -> Self {
        let asked = Asked {
            classes: vec![class],
            ..Asked::default()
        };
        Lookup {
            program,
            source: program.class(class).source,
            asked: RefCell::new(asked),
        }
    }

    /// The syntax errors of the members whose syntax was asked for.
    pub fn take_syntax_errors(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.asked.borrow_mut().syntax_errors)
    }

    /// What was asked. None if that is too much to keep.
    pub fn into_dependencies(self) -> Option<Dependencies> {
        let mut asked = self.asked.take();
        // Bases and outer classes are followed without a note, since that is done so often. Here
        // all are added that could have been reached in that way.
        let mut classes = Vec::new();
        let mut seen = FxHashSet::default();
        while let Some(id) = asked.classes.pop() {
            let class = self.class(id);
            if class.is_engine() || !seen.insert(id) {
                continue;
            }
            if classes.len() == MOST_DEPENDENCIES {
                return None;
            }
            classes.push(id);
            asked.classes.extend(class.outer);
            asked.classes.extend(self.base(id));
            let base_name = class.unaliased_base_name();
            asked.names.extend(base_name.map(NameHash::of));
        }
        Some(Dependencies {
            classes: classes.into(),
            names: asked.names.into_iter().collect(),
        })
    }

    fn note_name(&self, name: NameHash) {
        self.asked.borrow_mut().names.insert(name);
    }

    pub fn class(&self, id: ClassId) -> &'p Class {
        self.program.class(id)
    }

    /// The class that a name means inside a class of a script.
    pub fn find_class(&self, name: &str, within: ClassId, script: &Script) -> Option<ClassId> {
        let name = script.unalias(name);
        self.note_name(NameHash::of(name));
        let found = self.program.find_class(name, within, self.source)?;
        if !self.class(found).is_engine() {
            self.asked.borrow_mut().classes.push(found);
        }
        Some(found)
    }

    pub fn base(&self, id: ClassId) -> Option<ClassId> {
        let class = self.class(id);
        if class.is_engine() || class.source == self.source {
            class.base
        } else {
            self.program.find_base(id, self.source)
        }
    }

    /// A class and its bases, most derived first. The limit ends a circle.
    pub fn chain(&self, id: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(id), |&id| self.base(id)).take(limits::NESTING + ENGINE_LEVELS)
    }

    pub fn derives(&self, id: ClassId, base: ClassId) -> bool {
        self.chain(id).any(|ancestor| ancestor == base)
    }

    /// Whether a class is an item or a mobile.
    pub fn kind(&self, id: ClassId) -> Option<Kind> {
        self.chain(id).find_map(|ancestor| {
            if ancestor == self.program.item {
                Some(Kind::Item)
            } else {
                (ancestor == self.program.mobile).then_some(Kind::Mobile)
            }
        })
    }

    /// A class's own members of a kind and name, in the order in which they are written.
    pub fn members(
        &self,
        id: ClassId,
        kind: MemberKind,
        name: &str,
    ) -> impl Iterator<Item = MemberRef<'p>> {
        self.program.members(id, self.sought(kind, name))
    }

    /// The members of a class and its bases that have a kind and name, most derived first.
    pub fn inherited(
        &self,
        id: ClassId,
        kind: MemberKind,
        name: &str,
    ) -> impl Iterator<Item = MemberRef<'p>> {
        let sought = self.sought(kind, name);
        let declared = self
            .chain(id)
            .flat_map(move |id| self.program.members(id, sought));
        let borrowed = std::iter::once_with(move || self.borrowed(id, sought)).flatten();
        // An object's own fields are the engine's business, and are only ever read: see `hidden_variable`.
        declared.chain(
            borrowed.filter(move |found| {
                kind == MemberKind::Method || found.member.modifiers.is_static
            }),
        )
    }

    /// A field or property of the scripts' class that one of the engine's hides.
    pub fn hidden_variable(&self, id: ClassId, name: &str) -> Option<MemberRef<'p>> {
        let sought = self.sought(MemberKind::Variable, name);
        self.borrowed(id, sought).into_iter().next()
    }

    /// The members that a `partial` class of the engine, among the bases of `id`, takes from the
    /// scripts' class that it hides. They count as its own.
    fn borrowed(&self, id: ClassId, sought: Sought) -> Vec<MemberRef<'p>> {
        let Some(borrower) = self.chain(id).find(|&id| self.class(id).borrows()) else {
            return Vec::new();
        };
        let mut of_engine = self.chain(borrower);
        if of_engine.any(|id| self.program.members(id, sought).next().is_some()) {
            return Vec::new();
        }
        let lent = self.hidden_by(borrower).into_iter();
        let members = lent.flat_map(|lender| self.program.members(lender, sought));
        members
            .map(|found| MemberRef {
                class: borrower,
                ..found
            })
            .collect()
    }

    /// The constructors of the scripts' class that one of the engine's hides, as the engine's own.
    pub fn hidden_constructors(&self, engine_class: ClassId) -> Vec<MemberRef<'p>> {
        let lender = self.hidden_by(engine_class).into_iter();
        let constructors = lender.flat_map(|lender| self.constructors(lender));
        constructors
            .map(|found| MemberRef {
                class: engine_class,
                ..found
            })
            .collect()
    }

    fn hidden_by(&self, engine_class: ClassId) -> Option<ClassId> {
        let name = &self.class(engine_class).name;
        self.note_name(NameHash::of(name));
        let names = &self.program.names;
        let hidden = names.find_in_scripts(names.id(name)?, self.source)?;
        let classes = &mut self.asked.borrow_mut().classes;
        if classes.last() != Some(&hidden) {
            classes.push(hidden);
        }
        Some(hidden)
    }

    fn sought<'n>(&self, kind: MemberKind, name: &'n str) -> Sought<'n> {
        let hash = NameHash::of(name);
        self.note_name(hash);
        Sought { kind, name, hash }
    }

    pub fn constructors(&self, id: ClassId) -> impl Iterator<Item = MemberRef<'p>> {
        self.members(id, MemberKind::Constructor, UNNAMED)
    }

    /// A class's own properties that override those of a base, sorted by name.
    pub fn overriding_properties(&self, id: ClassId) -> Vec<MemberRef<'p>> {
        self.note_name(NameHash::of_overriding_properties());
        let mut properties: Vec<_> = self
            .program
            .all_members(id)
            .filter(|found| found.member.is_overriding_property())
            .collect();
        properties.sort_by_key(|found| &found.member.name);
        properties
    }

    pub fn declaration(&self, found: MemberRef<'p>) -> &'p Declaration {
        let parsed = found.script.parse(found.member);
        if let Some(error) = &parsed.error {
            let errors = &mut self.asked.borrow_mut().syntax_errors;
            let diagnostic = found.script.diagnostic(error);
            if !errors.contains(&diagnostic) {
                errors.push(diagnostic);
            }
        }
        &parsed.declaration
    }

    pub fn function(&self, found: MemberRef<'p>) -> Option<&'p Function> {
        match self.declaration(found) {
            Declaration::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn variable(&self, found: MemberRef<'p>) -> Option<&'p Variable> {
        match self.declaration(found) {
            Declaration::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// None if the class is no enum.
    pub fn enum_values(&self, id: ClassId) -> Option<&'p [EnumValue]> {
        match self.declaration(self.members(id, MemberKind::Enum, UNNAMED).next()?) {
            Declaration::Enum(values) => Some(values),
            _ => None,
        }
    }
}

/// The members to look for.
#[derive(Clone, Copy)]
struct Sought<'n> {
    kind: MemberKind,
    name: &'n str,
    hash: NameHash,
}

impl Program {
    fn members<'p>(
        &'p self,
        class: ClassId,
        sought: Sought,
    ) -> impl Iterator<Item = MemberRef<'p>> {
        let is_sought =
            move |member: &&Member| member.kind == sought.kind && member.name == sought.name;
        self.class(class).parts.iter().flat_map(move |part| {
            let members = part.outline().members_with(sought.hash).iter();
            members.filter(is_sought).map(move |member| MemberRef {
                member,
                class,
                script: &part.script,
            })
        })
    }

    pub(super) fn all_members(&self, class: ClassId) -> impl Iterator<Item = MemberRef<'_>> {
        self.class(class).parts.iter().flat_map(move |part| {
            part.outline().members.iter().map(move |member| MemberRef {
                member,
                class,
                script: &part.script,
            })
        })
    }
}
