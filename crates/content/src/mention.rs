//! Every place where content names other content.

use rustc_hash::FxHashMap;

use crate::{
    Action, Content, Definition, Kind, Miss, Object, Part, Reference, Role, Span, SpawnRule,
    Statement, Target, Text, Value,
};

/// One use of a name.
#[derive(Debug, Clone, Copy)]
pub struct Mention<'a> {
    /// What uses it.
    pub user: User<'a>,
    /// The name.
    pub name: Mentioned<'a>,
    /// Where it is written.
    pub span: Span,
}

/// What a name is used by.
#[derive(Debug, Clone, Copy)]
pub enum User<'a> {
    /// A template or a table.
    Definition(Definition<'a>),
    /// A spawner, among the decorations or not.
    Spawner(&'a SpawnRule),
    /// A block of decorations.
    Decoration(&'a Object),
}

/// A name, and how it is looked up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mentioned<'a> {
    /// A template's base.
    Base(&'a Reference),
    /// Anything else of a known kind.
    Reference(&'a Reference),
    /// A spawner's bare name.
    Spawn(&'a Text),
    /// A decoration's type.
    Type(&'a Text),
    /// A tag of items.
    Tag(&'a Text),
}

impl Content {
    /// Calls `visit` with each use of a name: in templates, tables, spawners, then decorations.
    pub fn for_each_mention<'a>(&'a self, mut visit: impl FnMut(Mention<'a>)) {
        for definition in self.definitions() {
            definition.for_each_mention(&mut visit);
        }
        self.for_each_placed_mention(visit);
    }

    /// The same for spawners and decorations alone.
    pub fn for_each_placed_mention<'a>(&'a self, mut visit: impl FnMut(Mention<'a>)) {
        for spawner in &self.spawners {
            in_spawner(&spawner.rule, &mut visit);
        }
        for object in self.objects() {
            if !object.type_name.is_empty() {
                visit(Mention {
                    user: User::Decoration(object),
                    name: Mentioned::Type(&object.type_name),
                    span: object.span,
                });
            }
            if let Role::Spawner(rule) = &object.role {
                in_spawner(rule, &mut visit);
            }
        }
    }

    /// What a name stands for. A tag stands for the first item that has it.
    pub fn mentioned(&self, name: Mentioned) -> Result<Definition<'_>, Miss<Definition<'_>>> {
        match name {
            Mentioned::Base(reference) | Mentioned::Reference(reference) => self.follow(reference),
            Mentioned::Spawn(name) => self.spawnable(name).map(Definition::Template),
            Mentioned::Type(name) => self.find(name, &[Kind::Item]),
            Mentioned::Tag(tag) => self
                .tagged(tag)
                .next()
                .map(Definition::Template)
                .ok_or(Miss::Unknown),
        }
    }
}

impl<'a> Definition<'a> {
    /// Calls `visit` with each use of a name in it.
    pub fn for_each_mention(self, mut visit: impl FnMut(Mention<'a>)) {
        let user = User::Definition(self);
        match self {
            Definition::Template(template) => {
                // Each variant of a script repeats the parts that it has in common with the others.
                let mut parts: FxHashMap<Span, &Part> = FxHashMap::default();
                template.for_each_statement(&mut |statement| {
                    let span = statement.span;
                    if let Action::Add(part) = &statement.action
                        && parts.insert(span, part).is_some_and(|last| *last == **part)
                    {
                        return;
                    }
                    in_statement(statement, &mut |name| visit(Mention { user, name, span }));
                });
            }
            Definition::Table(table) => {
                for entry in &table.entries {
                    let span = entry.span;
                    in_target(&entry.target, &mut |name| {
                        visit(Mention { user, name, span })
                    });
                }
            }
            Definition::Values(_) => {}
        }
    }
}

fn in_spawner<'a>(rule: &'a SpawnRule, visit: &mut impl FnMut(Mention<'a>)) {
    let user = User::Spawner(rule);
    for entry in rule.entries() {
        let span = entry.span;
        in_target(&entry.target, &mut |name| {
            visit(Mention { user, name, span })
        });
    }
}

/// Visits the names in a statement, but not those in the statements that it holds.
pub(crate) fn in_statement<'a>(statement: &'a Statement, visit: &mut impl FnMut(Mentioned<'a>)) {
    match &statement.action {
        Action::Set(_, value) | Action::Append(_, value) | Action::TintLastWorn(value) => {
            in_value(value, visit)
        }
        Action::Inherit(base) => visit(Mentioned::Base(base)),
        Action::Overlay(overlay) => visit(Mentioned::Reference(overlay)),
        Action::Add(part) => {
            in_target(&part.target, visit);
            for (_, value) in &part.fields {
                in_value(value, visit);
            }
        }
        Action::Become(target) => in_target(target, visit),
        Action::Choose(_)
        | Action::InEra(..)
        | Action::Clear(_)
        | Action::ClearLabelled(_)
        | Action::NotUnderstood(_) => {}
    }
}

pub(crate) fn in_target<'a>(target: &'a Target, visit: &mut impl FnMut(Mentioned<'a>)) {
    target.for_each_leaf(&mut |leaf| match leaf {
        Target::Reference(reference) => visit(Mentioned::Reference(reference)),
        Target::Named(name) => visit(Mentioned::Spawn(name)),
        Target::Tagged(tag) => visit(Mentioned::Tag(tag)),
        _ => {}
    });
}

fn in_value<'a>(value: &'a Value, visit: &mut impl FnMut(Mentioned<'a>)) {
    match value {
        Value::Draw(list) => visit(Mentioned::Reference(list)),
        Value::List(values) => {
            for value in values {
                in_value(value, visit);
            }
        }
        Value::Choice(options) => {
            for option in options {
                in_value(&option.value, visit);
            }
        }
        _ => {}
    }
}
