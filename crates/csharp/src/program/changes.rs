//! The difference between two programs, in the terms in which [`Dependencies`] are recorded.
//!
//! A class whose heading is as it was has a *successor* in the new program. Any other class was
//! removed or added, which changes what its name means. Between a class and its successor, the
//! members of each name are either the same, though perhaps moved, or changed.

use std::collections::BTreeMap;
use std::iter::zip;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{FileId, Span};

use super::{ClassId, ClassPart, Dependencies, LinkedFile, MemberRef, Program};
use crate::script::outline::NameHash;

pub struct Changes {
    /// For each class of the old program.
    successors: Vec<Option<ClassId>>,
    /// The names of the classes that were removed or added.
    class_names: FxHashSet<NameHash>,
    /// For each old class that has a part in an edited file, the names of its changed members.
    edited: FxHashMap<ClassId, FxHashSet<NameHash>>,
    /// Where the unchanged members and the names of those classes went, sorted.
    moves: Vec<Move>,
}

/// Text that is the same in the old program and in the new one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    from: Span,
    to: Span,
}

impl Changes {
    pub fn between(old: &Program, new: &Program) -> Changes {
        let mut changes = Changes {
            successors: Vec::with_capacity(old.classes.len()),
            class_names: FxHashSet::default(),
            edited: FxHashMap::default(),
            moves: Vec::new(),
        };
        let mut pairing = Pairing::default();
        let mut is_successor = vec![false; new.classes.len()];
        for id in old.ids() {
            let candidate = pairing.counterpart(&old.class(id).parts[0], new);
            let successor = candidate.filter(|&next| changes.has_same_heading(old, id, new, next));
            changes.successors.push(successor);
            match successor {
                Some(successor) => {
                    is_successor[successor.index()] = true;
                    changes.compare_members(old, id, new, successor);
                }
                None => changes.note_class_name(&old.class(id).name),
            }
        }
        for id in new.ids().filter(|id| !is_successor[id.index()]) {
            changes.note_class_name(&new.class(id).name);
        }
        changes.moves.sort_unstable();
        changes
    }

    fn note_class_name(&mut self, name: &str) {
        self.class_names.insert(NameHash::of(name));
    }

    /// Whether two classes agree in all that can be learnt without asking for a member.
    fn has_same_heading(&self, old: &Program, id: ClassId, new: &Program, next: ClassId) -> bool {
        let before = old.class(id);
        let after = new.class(next);
        // An outer class comes before those nested in it, so its successor is known by now.
        let has_same_outer = match before.outer {
            Some(outer) => after.outer.is_some() && self.successor(outer) == after.outer,
            None => after.outer.is_none(),
        };
        has_same_outer
            && before.source == after.source
            && before.is_abstract == after.is_abstract
            && before.is_marked == after.is_marked
            && before.base_part == after.base_part
            && before.parts.len() == after.parts.len()
            && zip(&before.parts, &after.parts).all(|(one, other)| is_alike(one, other))
    }

    fn compare_members(&mut self, old: &Program, id: ClassId, new: &Program, next: ClassId) {
        let parts = || old.class(id).parts.iter().zip(&new.class(next).parts);
        if parts().all(|(before, after)| is_identical(before, after)) {
            return;
        }
        for (before, after) in parts() {
            self.note_move(before.span(), after.span());
        }
        let mut by_name: BTreeMap<&str, Overloads> = BTreeMap::new();
        for found in old.all_members(id) {
            let overloads = by_name.entry(&found.member.name).or_default();
            overloads.before.push(found);
        }
        for found in new.all_members(next) {
            let overloads = by_name.entry(&found.member.name).or_default();
            overloads.after.push(found);
        }
        let mut changed = FxHashSet::default();
        for (name, overloads) in by_name {
            if overloads.are_unchanged() {
                for (before, after) in overloads.before.iter().zip(&overloads.after) {
                    self.note_move(before.span(), after.span());
                }
                continue;
            }
            changed.insert(NameHash::of(name));
            let mut all = overloads.before.iter().chain(&overloads.after);
            if all.any(|found| found.member.is_overriding_property()) {
                changed.insert(NameHash::of_overriding_properties());
            }
        }
        self.edited.insert(id, changed);
    }

    fn note_move(&mut self, from: Span, to: Span) {
        self.moves.push(Move { from, to });
    }

    /// What a class of the old program is in the new one, unless its heading changed.
    pub fn successor(&self, old: ClassId) -> Option<ClassId> {
        self.successors[old.index()]
    }

    /// Restates dependencies for the new program. None if something that they hold has changed.
    pub fn carry_over(&self, dependencies: &mut Dependencies) -> Option<Moved<'_>> {
        let Dependencies { classes, names } = dependencies;
        let asked_for_any = |changed: &FxHashSet<NameHash>| {
            !changed.is_empty() && names.iter().any(|name| changed.contains(name))
        };
        if asked_for_any(&self.class_names) {
            return None;
        }
        let mut moves: &[Move] = &[];
        for class in classes {
            if let Some(changed_members) = self.edited.get(class) {
                if asked_for_any(changed_members) {
                    return None;
                }
                moves = &self.moves;
            }
            *class = self.successor(*class)?;
        }
        Some(Moved { moves })
    }
}

/// Where the text that an evaluation read is now.
pub struct Moved<'c> {
    moves: &'c [Move],
}

impl Moved<'_> {
    pub fn is_nothing(&self) -> bool {
        self.moves.is_empty()
    }

    /// The new place of a span of the evaluation. None in the rare case that it cannot be told.
    pub fn span(&self, span: Span) -> Option<Span> {
        let starts_by =
            |moved: &Move| (moved.from.file, moved.from.start) <= (span.file, span.start);
        let holder = self.moves[..self.moves.partition_point(starts_by)]
            .last()
            .filter(|moved| moved.from.file == span.file && span.end <= moved.from.end);
        let Some(Move { from, to }) = holder else {
            // It is in a class that has no part in an edited file.
            return Some(span);
        };
        // An empty span between two members that touch could belong to either.
        if span.end == from.start {
            return None;
        }
        Some(Span {
            start: span.start - from.start + to.start,
            end: span.end - from.start + to.start,
            ..span
        })
    }
}

/// The members of one name in a class and in its successor.
#[derive(Default)]
struct Overloads<'p> {
    before: Vec<MemberRef<'p>>,
    after: Vec<MemberRef<'p>>,
}

impl Overloads<'_> {
    fn are_unchanged(&self) -> bool {
        let mut pairs = self.before.iter().zip(&self.after);
        self.before.len() == self.after.len()
            && pairs.all(|(before, after)| {
                before.script.file() == after.script.file()
                    && before.member.kind == after.member.kind
                    && before.member.modifiers == after.member.modifiers
                    && before.script.code(&before.member.at) == after.script.code(&after.member.at)
            })
    }
}

fn is_identical(one: &ClassPart, other: &ClassPart) -> bool {
    Arc::ptr_eq(&one.script, &other.script) && one.position == other.position
}

/// Whether two parts differ in their members at most.
fn is_alike(one: &ClassPart, other: &ClassPart) -> bool {
    is_identical(one, other)
        || (one.script.file() == other.script.file()
            && one.script.outline.aliases == other.script.outline.aliases
            && one.outline().namespace == other.outline().namespace
            && one.outline().base == other.outline().base
            // `@Name` is `Name`, and a byte longer.
            && one.outline().at.len() == other.outline().at.len())
}

/// Pairs the types of a file before and after an edit: the first of a name with the first of that
/// name, and so on. Namesakes thus keep their order, on which the meaning of the name depends.
#[derive(Default)]
struct Pairing {
    /// For each edited file, the new position of each old type.
    positions: FxHashMap<FileId, Vec<Option<usize>>>,
}

impl Pairing {
    /// The new class whose first part is what `part` became.
    fn counterpart(&mut self, part: &ClassPart, new: &Program) -> Option<ClassId> {
        let file = new.files.get(&part.script.file())?;
        let position = if Arc::ptr_eq(&part.script, &file.script) {
            part.position
        } else {
            let positions = self.positions.entry(part.script.file());
            positions.or_insert_with(|| new_positions(part, file))[part.position]?
        };
        let id = file.classes[position];
        let first = &new.class(id).parts[0];
        (Arc::ptr_eq(&first.script, &file.script) && first.position == position).then_some(id)
    }
}

fn new_positions(old: &ClassPart, new: &LinkedFile) -> Vec<Option<usize>> {
    let mut unpaired: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (position, declared) in new.script.outline.types.iter().enumerate().rev() {
        unpaired.entry(&declared.name).or_default().push(position);
    }
    let old_types = old.script.outline.types.iter();
    old_types
        .map(|declared| unpaired.get_mut(declared.name.as_str())?.pop())
        .collect()
}
