//! The classes, constructors, properties and enums that a server's C# declares.
//!
//! They are described only when [`Content::classes`] is first called, and after an edit only those
//! of the edited file are described again.

mod declaration;
mod decorator;

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::declaration::NameKey;
pub use self::declaration::{
    Access, ClassFile, Constructor, Declaration, Parameter, Property, Setter, last_name,
};
pub use self::decorator::{Branch, ClassTest, Condition, Construction, Decorator, HeaderParameter};
use crate::{Content, Span, Text, limits};

/// Some scripts that can say what they declare.
pub trait Scripts: Send + Sync {
    /// The types of each script, in load order.
    fn describe(&self) -> Vec<Arc<ClassFile>>;

    /// Whether one of them has a type of exactly this name. It is far quicker than describing them.
    fn declare(&self, name: &str) -> bool;
}

impl fmt::Debug for dyn Scripts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scripts")
    }
}

/// The name of a class, where a data file has it.
#[derive(Debug, Clone, PartialEq)]
pub struct ClassName {
    /// As it is written.
    pub name: Text,
    /// Where.
    pub span: Span,
}

/// Classes from all parts of a server's scripts.
const LANDMARKS: [&str; 6] = [
    "BaseCreature",
    "BaseVendor",
    "BaseWeapon",
    "BaseRegion",
    "Spawner",
    "Static",
];

impl Content {
    /// Whether the sources have all the scripts of a C# server, so that a class which they lack does
    /// not exist.
    pub fn has_whole_server(&self) -> bool {
        let is_declared = |name| self.scripts.iter().any(|scripts| scripts.declare(name));
        *self
            .memo
            .has_whole_server
            .get_or_init(|| LANDMARKS.into_iter().all(is_declared))
    }

    /// What the C# among the sources declares.
    pub fn classes(&self) -> &Classes {
        if let Some(classes) = self.memo.classes.get() {
            return classes;
        }
        // Describing runs on all cores, and a thread that waits there may be handed a task that
        // calls this again. So it must not be done under the cell's lock.
        let files = self.scripts.iter().flat_map(|scripts| scripts.describe());
        let classes = Classes::new(files.collect());
        self.memo.classes.get_or_init(|| classes)
    }
}

/// Where a declaration is.
#[derive(Debug, Clone, Copy)]
struct Position {
    file: u32,
    declaration: u32,
}

/// The types of all scripts, by name.
#[derive(Debug, Default)]
pub struct Classes {
    files: Vec<Arc<ClassFile>>,
    /// In load order.
    by_key: FxHashMap<NameKey, SmallVec<[Position; 2]>>,
    /// The few files that say something of the server's loaders.
    of_loaders: Vec<Arc<ClassFile>>,
}

impl Classes {
    /// Indexes files, which are in load order.
    pub fn new(files: Vec<Arc<ClassFile>>) -> Classes {
        let mut by_key = FxHashMap::<NameKey, SmallVec<_>>::default();
        by_key.reserve(files.iter().map(|file| file.keys.len()).sum());
        for (file, described) in (0..).zip(&files) {
            for &(key, declaration) in &described.keys {
                let positions = by_key.entry(key).or_default();
                positions.push(Position { file, declaration });
            }
        }
        let of_loaders = files.iter().filter(|file| file.concerns_loaders());
        Classes {
            of_loaders: of_loaders.cloned().collect(),
            files,
            by_key,
        }
    }

    /// Whether no script declares anything.
    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    /// How the last script that builds decorations does so.
    pub fn decorator(&self) -> Option<&Decorator> {
        let mut files = self.of_loaders.iter().rev();
        files.find_map(|file| file.decorator.as_ref())
    }

    /// The region classes that are registered for `regions.json`.
    pub fn registered_regions(&self) -> Vec<&str> {
        let files = self.of_loaders.iter();
        let names = files.flat_map(|file| &file.registered_regions);
        names.map(Text::as_str).collect()
    }

    /// The `$type`s of spawners that are declared.
    pub fn spawner_types(&self) -> Vec<&str> {
        let files = self.of_loaders.iter();
        let names = files.flat_map(|file| &file.spawner_types);
        names.map(Text::as_str).collect()
    }

    /// Every declaration, in load order.
    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.files.iter().flat_map(|file| &file.declarations)
    }

    /// The declarations that may have a name or an alias. There is a limit, so that thousands of
    /// namesakes cannot make each lookup slow.
    fn candidates(&self, name: &str) -> impl Iterator<Item = &Declaration> {
        let positions = self.by_key.get(&NameKey::of(name)).into_iter().flatten();
        positions.take(limits::NESTING).map(|position| {
            &self.files[position.file as usize].declarations[position.declaration as usize]
        })
    }

    /// The types of a name, in any case and in load order.
    pub fn named(&self, name: &str) -> Vec<Class<'_>> {
        let namesakes = self
            .candidates(name)
            .filter(|declaration| declaration.name.eq_ignore_ascii_case(name));
        let mut classes: Vec<Class> = Vec::new();
        for declaration in namesakes {
            match classes.iter_mut().find(|class| class.has_part(declaration)) {
                Some(class) => class.parts.push(declaration),
                None => classes.push(Class {
                    parts: SmallVec::from_slice(&[declaration]),
                }),
            }
        }
        classes
    }

    /// The types that code means by a name, which is to say in this very case.
    pub fn named_exactly(&self, name: &str) -> Vec<Class<'_>> {
        let mut classes = self.named(name);
        classes.retain(|class| class.name() == name);
        classes
    }

    /// The types with a `[TypeAlias]` that ends in a name, in any case.
    pub fn aliased(&self, name: &str) -> Vec<Class<'_>> {
        let has_alias = |declaration: &&Declaration| {
            let mut aliases = declaration.aliases.iter();
            aliases.any(|alias| last_name(alias).eq_ignore_ascii_case(name))
        };
        self.candidates(name)
            .filter(has_alias)
            .filter_map(|declaration| {
                let mut namesakes = self.named(&declaration.name).into_iter();
                namesakes.find(|class| class.contains(declaration))
            })
            .collect()
    }

    /// The base of a class, if a script declares it.
    pub fn base_of(&self, class: &Class) -> Option<Class<'_>> {
        self.seen_from(class.heading(), class.base_name()?)
    }

    /// A class and those of its bases that scripts declare, most derived first.
    pub fn with_bases<'a>(&'a self, class: Class<'a>) -> impl Iterator<Item = Class<'a>> {
        std::iter::successors(Some(class), |class| self.base_of(class)).take(limits::NESTING)
    }

    /// The other type that a name means in a declaration. `using`s are not followed: the nearest
    /// type of the name is taken.
    pub fn seen_from(&self, own: &Declaration, name: &str) -> Option<Class<'_>> {
        let mut candidates = self.named_exactly(name);
        candidates.retain(|candidate| {
            let other = candidate.heading();
            let is_in_sight = other.outer.is_none() || other.span.file == own.span.file;
            is_in_sight && !candidate.contains(own)
        });
        candidates.into_iter().min_by_key(|candidate| {
            let other = candidate.heading();
            let is_beside = other.outer.is_some() && other.outer == own.outer;
            (
                !is_beside,
                other.outer.is_some(),
                other.namespace != own.namespace,
                !own.namespace.starts_with(other.namespace.as_str()),
            )
        })
    }
}

/// A type with all its parts.
#[derive(Debug, Clone)]
pub struct Class<'a> {
    /// At least one.
    parts: SmallVec<[&'a Declaration; 2]>,
}

impl<'a> Class<'a> {
    /// Its first declaration.
    pub fn heading(&self) -> &'a Declaration {
        self.parts[0]
    }

    /// Its name, without namespace.
    pub fn name(&self) -> &'a Text {
        &self.heading().name
    }

    /// Whether one of its parts passes a test.
    pub fn any_part(&self, test: impl Fn(&Declaration) -> bool) -> bool {
        self.parts.iter().any(|part| test(part))
    }

    /// The last name of its base class.
    pub fn base_name(&self) -> Option<&'a Text> {
        self.parts.iter().find_map(|part| part.base.as_ref())
    }

    /// Its public constructors, with the one that the compiler adds to a class that has none.
    pub fn constructors(&self) -> impl Iterator<Item = &'a Constructor> {
        static IMPLIED: Constructor = Constructor {
            mark: None,
            parameters: Vec::new(),
        };
        let implied = (!self.any_part(|part| part.has_constructor)).then_some(&IMPLIED);
        let written = self.parts.iter().flat_map(|part| &part.constructors);
        written.chain(implied)
    }

    /// Whether one of its constructors is `[Constructable]` or `[Constructible]`.
    pub fn is_marked(&self) -> bool {
        self.constructors()
            .any(|constructor| constructor.mark.is_some())
    }

    /// Its own public properties.
    pub fn properties(&self) -> impl Iterator<Item = &'a Property> {
        self.parts.iter().flat_map(|part| &part.properties)
    }

    /// The methods that it overrides, but for those that save and load it.
    pub fn overridden_methods(&self) -> impl Iterator<Item = &'a Text> {
        self.parts.iter().flat_map(|part| &part.overridden_methods)
    }

    /// Whether a declaration is one of its parts.
    pub fn contains(&self, declaration: &Declaration) -> bool {
        self.any_part(|part| part.span == declaration.span)
    }

    /// Whether a declaration is a further part of it.
    fn has_part(&self, other: &Declaration) -> bool {
        let own = self.heading();
        own.is_partial
            && other.is_partial
            && own.name == other.name
            && own.namespace == other.namespace
            && own.outer == other.outer
    }
}
