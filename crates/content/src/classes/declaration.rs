//! What one C# file declares, as far as a server's loaders can see it by reflection.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::Decorator;
use crate::{Span, Text};

/// The types of one script.
#[derive(Debug, Default, PartialEq)]
pub struct ClassFile {
    pub(super) declarations: Vec<Declaration>,
    /// The key of each name and alias. They are kept, so that an index of all files is made anew
    /// without reading any name.
    pub(super) keys: Vec<(NameKey, u32)>,
    /// How it builds decorations, if it is the script that does.
    pub decorator: Option<Decorator>,
    /// The region classes that it registers for `regions.json`.
    pub registered_regions: Vec<Text>,
    /// The `$type`s of spawners that it declares.
    pub spawner_types: Vec<Text>,
}

impl ClassFile {
    /// A file with these types.
    pub fn new(declarations: Vec<Declaration>) -> ClassFile {
        let mut keys = Vec::with_capacity(declarations.len());
        for (position, declaration) in (0..).zip(&declarations) {
            keys.push((NameKey::of(&declaration.name), position));
            for alias in &declaration.aliases {
                keys.push((NameKey::of(last_name(alias)), position));
            }
        }
        keys.sort_unstable();
        keys.dedup();
        ClassFile {
            declarations,
            keys,
            ..ClassFile::default()
        }
    }

    pub(super) fn concerns_loaders(&self) -> bool {
        self.decorator.is_some()
            || !self.registered_regions.is_empty()
            || !self.spawner_types.is_empty()
    }
}

/// `Bear`, of `Server.Mobiles.Bear`.
pub fn last_name(full_name: &str) -> &str {
    full_name.rsplit('.').next().unwrap_or_default()
}

/// A hash of a name, in any case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NameKey(u64);

impl NameKey {
    pub fn of(name: &str) -> NameKey {
        let mut hasher = FxHasher::default();
        for byte in name.bytes() {
            hasher.write_u8(byte.to_ascii_lowercase());
        }
        NameKey(hasher.finish())
    }
}

/// A class, struct, interface or enum, or one part of a partial one.
#[derive(Debug, Default, PartialEq)]
pub struct Declaration {
    /// Its name, without namespace.
    pub name: Text,
    /// Its namespace.
    pub namespace: Text,
    /// The name of the class that it is nested in.
    pub outer: Option<Text>,
    /// The last name of its base class.
    pub base: Option<Text>,
    /// Whether it is `abstract`, `static` or an interface.
    pub is_abstract: bool,
    /// Whether it is `partial`.
    pub is_partial: bool,
    /// Whether it has type parameters. No data file can name such a type.
    pub is_generic: bool,
    /// Whether it has `[Parsable]` or `[CustomEnum]`.
    pub is_marked_parsable: bool,
    /// Whether it has a method `Parse`.
    pub has_parse_method: bool,
    /// Whether it has a constructor of any kind, so that the compiler adds none.
    pub has_constructor: bool,
    /// The full names of its `[TypeAlias]`.
    pub aliases: Vec<Text>,
    /// Its public constructors, but for the one that loads a saved object.
    pub constructors: Vec<Constructor>,
    /// Its own public properties, those that ModernUO generates from fields included.
    pub properties: Vec<Property>,
    /// The names of the methods that it overrides, but for those that save and load it.
    pub overridden_methods: Vec<Text>,
    /// The names of its values, if it is an enum.
    pub enum_values: Option<Vec<Text>>,
    /// The underlying type of an enum, if it names one.
    pub enum_type: Option<Text>,
    /// Its name in the script.
    pub span: Span,
}

/// A public constructor.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Constructor {
    /// Who may call it by name, if it is `[Constructable]` or `[Constructible]`.
    pub mark: Option<Access>,
    /// Its parameters.
    pub parameters: Vec<Parameter>,
}

/// A parameter of a constructor.
#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    /// Its name.
    pub name: Text,
    /// The last name of its type, followed by `[]`, `<>` or `?` for an array, a generic or a
    /// nullable one.
    pub type_name: Text,
    /// Whether it has a default value.
    pub is_optional: bool,
}

/// A public property.
#[derive(Debug, Clone, PartialEq)]
pub struct Property {
    /// Its name.
    pub name: Text,
    /// As [`Parameter::type_name`].
    pub type_name: Text,
    /// Whether it can be written.
    pub setter: Setter,
    /// Who may set it by a command, if it is a `[CommandProperty]` that is not read-only.
    pub set_by: Option<Access>,
}

/// The setter of a property.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setter {
    /// It has none.
    None,
    /// Reflection finds it on the class that declares it, and not on a subclass.
    Private,
    /// Reflection finds it on subclasses too.
    Inherited,
}

/// A rank of staff, lowest first. ServUO has them all, and its relatives some, in the same order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is the `AccessLevel` of that name")]
pub enum Access {
    Player,
    Counselor,
    Decorator,
    Spawner,
    GameMaster,
    Seer,
    Administrator,
    Developer,
    CoOwner,
    Owner,
}

impl Access {
    /// The rank of an `AccessLevel`. One that a shard has added is taken to hinder nothing.
    pub fn named(name: &str) -> Access {
        match name {
            "Counselor" => Access::Counselor,
            "Decorator" => Access::Decorator,
            "Spawner" => Access::Spawner,
            "GameMaster" => Access::GameMaster,
            "Seer" => Access::Seer,
            "Administrator" => Access::Administrator,
            "Developer" => Access::Developer,
            "CoOwner" => Access::CoOwner,
            "Owner" => Access::Owner,
            _ => Access::Player,
        }
    }
}
