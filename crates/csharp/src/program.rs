//! All the scripts as one set of classes, with names resolved.

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use shardwright_content::{Kind, Span, Text, limits};

use crate::Script;
use crate::source::syntax::{Declaration, Expression, Function, Parameter};
use crate::source::{Member, MemberKind, Modifiers, TypeOutline};

static ENGINE: LazyLock<Script> =
    LazyLock::new(|| Script::new(Span::BUILT_IN.file, include_str!("engine.cs").into()));

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(u32);

/// Some bytes of a script.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub script: u32,
    start: u32,
    end: u32,
}

impl Site {
    pub fn new(script: u32, bytes: &Range<u32>) -> Site {
        Site {
            script,
            start: bytes.start,
            end: bytes.end,
        }
    }
}

/// A class with all its parts.
pub struct Class<'s> {
    pub name: &'s Text,
    pub modifiers: Modifiers,
    pub site: Site,
    pub outer: Option<ClassId>,
    pub base: Option<ClassId>,
    /// The base as written, and the script that writes it.
    pub base_name: Option<(&'s Text, u32)>,
    /// Whether it is an item or a mobile.
    pub kind: Option<Kind>,
    namespace: &'s str,
    /// By name.
    members: Vec<Found<'s>>,
}

impl<'s> Class<'s> {
    pub fn is_builtin(&self) -> bool {
        self.site.script == 0
    }

    pub fn members(&self) -> &[Found<'s>] {
        &self.members
    }

    /// Its own members of a kind and name, in the order in which they are written.
    pub fn members_named(
        &self,
        kind: MemberKind,
        name: &str,
    ) -> impl Iterator<Item = Found<'s>> + use<'_, 's> {
        let start = self
            .members
            .partition_point(|found| found.member.name.as_str() < name);
        let length = self.members[start..]
            .iter()
            .take_while(|found| found.member.name == name)
            .count();
        self.members[start..start + length]
            .iter()
            .copied()
            .filter(move |found| found.member.kind == kind)
    }

    pub fn constructors(&self) -> impl Iterator<Item = Found<'s>> {
        self.members_named(MemberKind::Constructor, "")
    }

    pub fn is_marked(&self) -> bool {
        self.constructors()
            .any(|found| found.member.modifiers.is_marked)
    }

    /// Whether its name can stand for it in the model. Nested helpers share a handful of names.
    pub fn is_nameable(&self) -> bool {
        !self.is_builtin() && (self.outer.is_none() || self.is_marked())
    }
}

/// A member, and where it is.
#[derive(Clone, Copy)]
pub struct Found<'s> {
    pub member: &'s Member,
    pub class: ClassId,
    pub script: u32,
}

impl Found<'_> {
    pub fn site(self) -> Site {
        Site::new(self.script, &self.member.at)
    }
}

pub struct Program<'s> {
    /// The engine's declarations, then the scripts.
    scripts: Vec<&'s Script>,
    /// The scripts to make templates of. The others only supply bases and parts.
    own: RangeInclusive<u32>,
    classes: Vec<Class<'s>>,
    /// The classes that a name means: anywhere, in a namespace, and inside a class.
    anywhere: FxHashMap<&'s str, ClassId>,
    in_namespace: FxHashMap<(&'s str, &'s str), ClassId>,
    in_class: FxHashMap<(ClassId, &'s str), ClassId>,
}

impl<'s> Program<'s> {
    /// Of two classes with one name, that of `own` is meant.
    pub fn new(own: &'s [Script], others: &'s [Script]) -> Program<'s> {
        let scripts: Vec<_> = std::iter::once(&*ENGINE).chain(own).chain(others).collect();
        let (classes, anywhere, in_namespace, in_class) = Default::default();
        let mut program = Program {
            scripts,
            own: 1..=own.len() as u32,
            classes,
            anywhere,
            in_namespace,
            in_class,
        };
        for script in 0..program.scripts.len() {
            let mut ids: Vec<ClassId> = Vec::new();
            for outline in &program.scripts[script].outline.types {
                let outer = outline.outer.and_then(|outer| ids.get(outer).copied());
                ids.push(program.declare(outline, outer, script as u32));
            }
        }
        for id in program.ids() {
            let class = &mut program.classes[id.0 as usize];
            class.members.sort_by_key(|found| &found.member.name);
            program.anywhere.entry(class.name).or_insert(id);
        }
        for id in program.ids() {
            let named = program
                .class(id)
                .base_name
                .and_then(|(name, script)| program.resolve(name, id, script));
            program.classes[id.0 as usize].base = named.filter(|&base| base != id);
        }
        let roots = [("Item", Kind::Item), ("Mobile", Kind::Mobile)]
            .map(|(name, kind)| (program.builtin(name), kind));
        for id in program.ids() {
            program.classes[id.0 as usize].kind = roots
                .iter()
                .find(|root| program.derives(id, root.0))
                .map(|it| it.1);
        }
        program
    }

    fn declare(
        &mut self,
        outline: &'s TypeOutline,
        outer: Option<ClassId>,
        script: u32,
    ) -> ClassId {
        let (name, fresh) = (&outline.name, ClassId(self.classes.len() as u32));
        let namesake = match outer {
            Some(outer) => *self.in_class.entry((outer, name)).or_insert(fresh),
            None => *self
                .in_namespace
                .entry((&outline.namespace, name))
                .or_insert(fresh),
        };
        let is_beside =
            |id| !self.class(id).is_builtin() && self.is_own(id) == self.own.contains(&script);
        let is_further_part =
            outline.modifiers.is_partial && namesake != fresh && is_beside(namesake);
        let id = if is_further_part { namesake } else { fresh };
        if !is_further_part {
            let (modifiers, site, namespace) = (
                outline.modifiers,
                Site::new(script, &outline.at),
                &outline.namespace,
            );
            let (base, base_name, kind, members) = Default::default();
            self.classes.push(Class {
                name,
                modifiers,
                site,
                outer,
                base,
                base_name,
                kind,
                namespace,
                members,
            });
        }
        if outer.is_none() {
            self.anywhere.entry(name).or_insert(id);
        }
        let class = &mut self.classes[id.0 as usize];
        class.modifiers.is_abstract |= outline.modifiers.is_abstract;
        let is_interface =
            |name: &str| matches!(name.as_bytes(), [b'I', b'A'..=b'Z', b'a'..=b'z', ..]);
        if class.base_name.is_none_or(|(name, _)| is_interface(name)) {
            class.base_name = outline
                .base
                .as_ref()
                .map(|base| (base, script))
                .or(class.base_name);
        }
        class
            .members
            .extend(outline.members.iter().map(|member| Found {
                member,
                class: id,
                script,
            }));
        id
    }

    pub fn ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len() as u32).map(ClassId)
    }

    pub fn class(&self, id: ClassId) -> &Class<'s> {
        &self.classes[id.0 as usize]
    }

    pub fn is_own(&self, id: ClassId) -> bool {
        self.own.contains(&self.class(id).site.script)
    }

    /// A class of `engine.cs`.
    pub fn builtin(&self, name: &str) -> ClassId {
        self.anywhere[name]
    }

    /// The class that a name means inside a class of a script.
    pub fn resolve(&self, name: &str, within: ClassId, script: u32) -> Option<ClassId> {
        let aliases = &self.scripts[script as usize].outline.aliases;
        let name = aliases
            .iter()
            .find(|(alias, _)| alias == name)
            .map_or(name, |(_, meant)| meant);
        let anywhere = *self.anywhere.get(name)?;
        let nested = self
            .outers(within)
            .find_map(|outer| self.in_class.get(&(outer, name)).copied());
        let neighbour = || {
            self.in_namespace
                .get(&(self.class(within).namespace, name))
                .copied()
        };
        Some(
            nested
                .or_else(|| neighbour().filter(|_| !self.class(anywhere).is_builtin()))
                .unwrap_or(anywhere),
        )
    }

    /// A class and those that it is nested in.
    pub fn outers(&self, id: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(id), |&id| self.class(id).outer)
    }

    /// A class and its bases, as far as the limit.
    pub fn chain(&self, id: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(id), |&id| self.class(id).base).take(limits::NESTING + 4)
    }

    pub fn derives(&self, id: ClassId, base: ClassId) -> bool {
        self.chain(id).any(|ancestor| ancestor == base)
    }

    /// The members of a class and its bases that have a kind and name, most derived first.
    pub fn inherited(
        &self,
        id: ClassId,
        kind: MemberKind,
        name: &str,
    ) -> impl Iterator<Item = Found<'s>> {
        self.chain(id)
            .flat_map(move |id| self.class(id).members_named(kind, name))
    }

    pub fn declaration(&self, found: Found<'s>) -> &'s Declaration {
        found
            .member
            .declaration(&self.scripts[found.script as usize].text)
    }

    pub fn function(&self, found: Found<'s>) -> Option<&'s Function> {
        if let Declaration::Function(function) = self.declaration(found) {
            Some(function)
        } else {
            None
        }
    }

    pub fn parameters(&self, found: Found<'s>) -> &'s [Parameter] {
        self.function(found)
            .map_or(&[], |function| &function.parameters)
    }

    pub fn required_arguments(&self, found: Found<'s>) -> usize {
        self.parameters(found)
            .iter()
            .filter(|parameter| parameter.default.is_none() && !parameter.is_params)
            .count()
    }

    /// An enum's names and, where they are plain, their numbers. None for any other class.
    pub fn enum_values(
        &self,
        id: ClassId,
    ) -> Option<impl Iterator<Item = (&'s Text, Option<i64>)> + use<'s>> {
        let Declaration::Enum(values) =
            self.declaration(self.class(id).members_named(MemberKind::Enum, "").next()?)
        else {
            return None;
        };
        Some(values.iter().scan(Some(-1_i64), |number, (name, value)| {
            *number = match value {
                None => number.and_then(|number| number.checked_add(1)),
                Some(Expression::Integer(stated)) => Some(*stated),
                Some(_) => None,
            };
            Some((name, *number))
        }))
    }

    pub fn span(&self, site: Site) -> Span {
        let file = self.scripts[site.script as usize].file;
        Span::new(file, site.start as usize..site.end as usize)
    }

    /// The start of a site's text, on one line.
    pub fn excerpt(&self, site: Site) -> Text {
        const LONGEST: usize = 120;
        let text = self.scripts[site.script as usize]
            .text
            .get(site.start as usize..site.end as usize);
        let mut words = text
            .unwrap_or_default()
            .split_whitespace()
            .flat_map(|word| " ".chars().chain(word.chars()));
        let start: String = words.by_ref().skip(1).take(LONGEST).collect();
        if words.next().is_some() {
            start + "…"
        } else {
            start
        }
        .into()
    }

    /// The syntax errors of the outlines, and of the members that have been parsed.
    pub fn faults(&self) -> impl Iterator<Item = (Site, &'s str)> {
        self.scripts
            .iter()
            .zip(0..=*self.own.end())
            .flat_map(|(script, index)| {
                let members = script
                    .outline
                    .types
                    .iter()
                    .flat_map(|outline| &outline.members);
                let faults = script
                    .outline
                    .faults
                    .iter()
                    .chain(members.filter_map(Member::fault));
                faults.map(move |it| {
                    (
                        Site::new(index, &(it.at.start as u32..it.at.end as u32)),
                        it.message.as_str(),
                    )
                })
            })
    }
}
