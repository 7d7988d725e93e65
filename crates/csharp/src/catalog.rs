//! Decides which classes are templates, and makes them all.

use std::collections::hash_map::Entry;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Action, Diagnostic, Era, Field, Kind, Records, Statement, Target, Template, Text, Value,
};
use shardwright_content::{Reference, codes, limits};

use crate::Script;
use crate::emit::{Emitted, Recipe, emit};
use crate::program::{ClassId, Found, Program};
use crate::variants::as_roll;

/// The enums that a decoration hands to a constructor and that change the object's parts.
const SHAPING_ENUMS: [&str; 1] = ["CannonDirection"];

/// The item and mobile templates of some scripts, which are in load order, and what is wrong with them.
/// `others` are scripts of other sources, in which a base or a part may be found.
pub fn templates(scripts: &[Script], others: &[Script], era: Era) -> Records {
    let program = &Program::new(scripts, others);
    let mut records = Records::default();
    let ids: Vec<ClassId> = program.ids().filter(|&id| program.is_own(id)).collect();
    records
        .diagnostics
        .extend(ids.iter().filter_map(|&id| rootless(program, id)));

    let mut wanted: Vec<ClassId> = ids
        .into_par_iter()
        .filter(|&id| stands_alone(program, id))
        .collect();
    let mut taken: FxHashSet<ClassId> = wanted.iter().copied().collect();
    let mut emitted: Vec<(ClassId, Emitted)> = Vec::new();
    while !wanted.is_empty() {
        let recipes = wanted.par_iter().flat_map_iter(|&id| recipes(program, id));
        let round: Vec<_> = recipes
            .map(|recipe| (recipe.class, emit(program, era, &recipe)))
            .collect();
        wanted = round
            .iter()
            .flat_map(|(_, it)| &it.uses)
            .copied()
            .filter(|&id| program.is_own(id) && taken.insert(id))
            .collect();
        emitted.extend(round);
    }
    emitted.sort_by_key(|(id, _)| (!program.class(*id).is_marked(), *id));

    let mut first_of_name: FxHashMap<(Kind, String), usize> = FxHashMap::default();
    for (
        id,
        Emitted {
            template,
            diagnostics,
            ..
        },
    ) in emitted
    {
        match first_of_name.entry((template.kind, template.key.to_lowercase())) {
            Entry::Vacant(free) => {
                free.insert(records.templates.len());
                records.templates.push(template);
                records.diagnostics.extend(diagnostics);
            }
            Entry::Occupied(first) if program.class(id).is_marked() => {
                let message = format!(
                    "{} `{}` is defined twice",
                    template.kind.noun(),
                    template.key
                );
                let fault = Diagnostic::new(codes::DUPLICATE_DEFINITION, template.span, message)
                    .as_warning();
                records.report(fault.with_related(
                    records.templates[*first.get()].span,
                    "this definition counts",
                ));
            }
            Entry::Occupied(_) => {}
        }
    }
    records.templates.sort_by_key(|template| template.span);
    trim_parts(&mut records.templates);
    let faults = program
        .faults()
        .map(|(site, it)| Diagnostic::new(codes::SCRIPT_SYNTAX, program.span(site), it));
    records.diagnostics.extend(faults);
    records.diagnostics.dedup();
    records
}

/// Whether a class is a template even if no other uses it. A decoration needs no mark, only a public constructor.
fn stands_alone<'p>(program: &Program<'p>, id: ClassId) -> bool {
    let class = program.class(id);
    let is_plain = |found: Found<'p>| {
        found.member.modifiers.is_public && program.required_arguments(found) == 0
    };
    let is_decoration = || {
        class.kind == Some(Kind::Item) && class.is_nameable() && class.constructors().any(is_plain)
    };
    class.kind.is_some() && !class.modifiers.is_abstract && (class.is_marked() || is_decoration())
}

fn recipes<'p>(program: &'p Program<'p>, class: ClassId) -> impl Iterator<Item = Recipe<'p>> {
    let rank = |found: &Found<'p>| {
        (
            !found.member.modifiers.is_marked,
            program.required_arguments(*found),
            program.parameters(*found).len(),
        )
    };
    let constructor = program.class(class).constructors().min_by_key(rank);
    let shaping = constructor.and_then(|found| {
        let [only] = program.parameters(found) else {
            return None;
        };
        program.resolve(
            SHAPING_ENUMS
                .into_iter()
                .find(|name| only.type_name == *name)?,
            class,
            found.script,
        )
    });
    let count = shaping
        .and_then(|group| program.enum_values(group))
        .map_or(0, Iterator::count);
    let arguments =
        std::iter::once(None).chain((0..count).map(move |position| Some((shaping?, position))));
    arguments.map(move |argument| Recipe {
        class,
        constructor,
        argument,
    })
}

/// Why a class that is marked as constructible is neither an item nor a mobile.
fn rootless(program: &Program, id: ClassId) -> Option<Diagnostic> {
    let class = program.class(id);
    if class.kind.is_some() || class.modifiers.is_abstract || !class.is_marked() {
        return None;
    }
    let (name, span, last) = (
        class.name,
        program.span(class.site),
        program.chain(id).last()?,
    );
    let (code, message) = match (program.class(last).base, program.class(last).base_name) {
        (Some(base), _) if program.derives(base, last) => (
            codes::INHERITANCE_CYCLE,
            format!("the bases of `{name}` go round in a circle"),
        ),
        (Some(_), _) => (
            codes::LIMIT_EXCEEDED,
            format!("`{name}` has more than {} levels of bases", limits::NESTING),
        ),
        (None, Some((base, _))) => (
            codes::SCRIPT_BASE_UNKNOWN,
            format!("`{name}` derives from `{base}`, which no script defines"),
        ),
        (None, None) => (
            codes::SCRIPT_BASE_UNKNOWN,
            format!("`{name}` derives from neither `Item` nor `Mobile`"),
        ),
    };
    Some(Diagnostic::new(code, span, message))
}

/// Leaves each part only the fields in which it differs from its template, and makes its `Amount` the part's own.
fn trim_parts(templates: &mut [Template]) {
    fn trim(statements: &mut [Statement], usual: &FxHashMap<Text, Vec<(Field, Value)>>) {
        for statement in statements {
            match &mut statement.action {
                Action::Choose(arms) => arms.iter_mut().for_each(|arm| trim(&mut arm.value, usual)),
                Action::Add(part) => {
                    if let Target::Reference(Reference { name, .. }) = &part.target {
                        part.fields.retain(|field| {
                            usual.get(name).is_none_or(|usual| !usual.contains(field))
                        });
                    }
                    if let Some(amount) = part
                        .fields
                        .iter()
                        .position(|(field, _)| *field == Field::Amount)
                    {
                        part.amount = as_roll(part.fields.remove(amount).1);
                    }
                    part.fields.shrink_to_fit();
                }
                _ => {}
            }
        }
    }
    let mut used = FxHashSet::default();
    for template in templates.iter() {
        template.for_each_statement(&mut |statement| {
            if let Action::Add(part) = &statement.action
                && let Target::Reference(Reference { name, .. }) = &part.target
            {
                used.insert(name.clone());
            }
        });
    }
    let fixed = |statement: &Statement| match &statement.action {
        Action::Set(field, value) => Some((field.clone(), value.clone())),
        _ => None,
    };
    let items = templates
        .iter()
        .filter(|it| it.kind == Kind::Item && used.contains(&it.key));
    let usual = items
        .map(|it| {
            (
                it.key.clone(),
                it.statements.iter().filter_map(fixed).collect(),
            )
        })
        .collect();
    templates
        .iter_mut()
        .for_each(|template| trim(&mut template.statements, &usual));
}
