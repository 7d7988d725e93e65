//! Puts the evaluations together as the records of each source.
//!
//! All that concerns more than one evaluation is done here, anew for each update.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Diagnostic, Kind, Records, Severity, Template, Text, codes, limits, snake_case,
};

use super::evaluation::Purpose;
use super::parts::Items;
use super::{Evaluations, gold};
use crate::Script;
use crate::describe::SourceScripts;
use crate::program::{Class, ClassId, Lookup, Program};
use crate::template::ClassTemplates;

/// A class that has a template.
struct Candidate<'a> {
    class: &'a Class,
    made: &'a ClassTemplates,
}

impl Candidate<'_> {
    fn own_template(&self) -> &Template {
        &self.made.templates[0]
    }
}

pub fn of_each_source(
    program: &Program,
    sources: &[Vec<Arc<Script>>],
    evaluations: &Evaluations,
) -> Vec<Records> {
    let mut all = vec![Records::default(); sources.len()];
    for id in program.ids() {
        if let Some(source) = program.class(id).source {
            all[source].diagnostics.extend(check_base(program, id));
        }
    }

    let mut candidates: Vec<Vec<Candidate>> = sources.iter().map(|_| Vec::new()).collect();
    for (job, evaluation) in evaluations {
        let class = program.class(job.class);
        if let Some(source) = class.source.filter(|_| evaluation.has_template()) {
            let made = &evaluation.made;
            candidates[source].push(Candidate { class, made });
        }
    }
    for (candidates, records) in candidates.into_iter().zip(&mut all) {
        let chosen = first_of_each_name(candidates, records);
        records.templates = templates(&chosen);
        let own_tables = chosen.iter().flat_map(|candidate| &candidate.made.tables);
        records.tables.extend(own_tables.cloned());
    }
    for (job, evaluation) in evaluations {
        if let (Purpose::Table(_), Some(source)) = (&job.purpose, program.class(job.class).source) {
            all[source]
                .tables
                .extend_from_slice(&evaluation.made.tables);
        }
    }
    for records in &mut all {
        keep_first_table_of_each_name(records);
    }
    gold::supply_if_lacking(&mut all);
    separate_form_ids(&mut all);

    for (scripts, records) in sources.iter().zip(&mut all) {
        let kept = SourceScripts(scripts.clone());
        records.scripts.push(Arc::new(kept));
        for script in scripts {
            let errors = script.outline.errors.iter();
            records
                .diagnostics
                .extend(errors.map(|error| script.diagnostic(error)));
        }
    }
    for error in syntax_errors_of_members(evaluations) {
        if let Some(source) = program.source_of(error.span) {
            all[source].report(error.clone());
        }
    }
    for records in &mut all {
        records.diagnostics.dedup();
    }
    all
}

/// Why a class that is marked as constructible is neither an item nor a mobile.
fn check_base(program: &Program, id: ClassId) -> Option<Diagnostic> {
    let class = program.class(id);
    // A whole server's tree has its own `Item`, which is marked and has no base.
    if class.is_abstract || !class.is_marked || program.find_engine_class(&class.name).is_some() {
        return None;
    }
    let lookup = Lookup::new(program, id);
    if lookup.kind(id).is_some() {
        return None;
    }
    let name = &class.name;
    let last = lookup.chain(id).last()?;
    let (code, message) = match (lookup.base(last), program.class(last).base_name()) {
        (Some(base), _) if lookup.derives(base, last) => (
            codes::INHERITANCE_CYCLE,
            format!("the bases of `{name}` go round in a circle"),
        ),
        (Some(_), _) => (
            codes::LIMIT_EXCEEDED,
            format!("`{name}` has more than {} levels of bases", limits::NESTING),
        ),
        (None, Some(base)) => (
            codes::SCRIPT_BASE_UNKNOWN,
            format!("`{name}` derives from `{base}`, which no script defines"),
        ),
        (None, None) => (
            codes::SCRIPT_BASE_UNKNOWN,
            format!("`{name}` derives from neither `Item` nor `Mobile`"),
        ),
    };
    Some(Diagnostic::new(code, class.span(), message))
}

/// The classes of one source that count, in load order. Their diagnostics are added to `records`.
fn first_of_each_name<'a>(
    mut candidates: Vec<Candidate<'a>>,
    records: &mut Records,
) -> Vec<Candidate<'a>> {
    // A marked class beats one that is not, and otherwise load order decides.
    candidates.sort_by_key(|candidate| !candidate.class.is_marked);
    let mut chosen: Vec<Candidate> = Vec::with_capacity(candidates.len());
    let mut positions: FxHashMap<(Kind, String), usize> = FxHashMap::default();
    positions.reserve(candidates.len());
    for candidate in candidates {
        let template = candidate.own_template();
        match positions.entry((template.kind, template.key.to_lowercase())) {
            Entry::Vacant(free) => {
                free.insert(chosen.len());
                let diagnostics = &candidate.made.diagnostics;
                records.diagnostics.extend_from_slice(diagnostics);
                chosen.push(candidate);
            }
            Entry::Occupied(first) if candidate.class.is_marked => {
                records.report(defined_twice(&candidate, &chosen[*first.get()]));
            }
            Entry::Occupied(_) => {}
        }
    }
    chosen.sort_by_cached_key(|candidate| candidate.own_template().span);
    chosen
}

/// Two namespaces can each have a shop of one name, and the forms of an item share their tables.
fn keep_first_table_of_each_name(records: &mut Records) {
    let mut seen = FxHashSet::default();
    records.tables.sort_by_key(|table| table.span);
    records
        .tables
        .retain(|table| seen.insert((table.kind, table.id.clone())));
}

fn defined_twice(later: &Candidate, first: &Candidate) -> Diagnostic {
    // C# allows namesakes in different namespaces or cases, and each is then made by its own code.
    let is_same_class = later.class.namespace_name() == first.class.namespace_name()
        && later.own_template().key == first.own_template().key;
    let severity = if is_same_class {
        Severity::Warning
    } else {
        Severity::Note
    };
    let template = later.own_template();
    let noun = template.kind.noun();
    let message = format!("{noun} `{}` is defined twice", template.key);
    Diagnostic::new(codes::DUPLICATE_DEFINITION, template.span, message)
        .with_severity(severity)
        // A stray copy of a script repeats all its classes.
        .with_cause(format!(
            "{:?}",
            [first.own_template().span.file, template.span.file]
        ))
        .with_related(first.own_template().span, "this definition counts")
}

fn templates(chosen: &[Candidate]) -> Vec<Template> {
    let items = Items::among(chosen.iter().map(Candidate::own_template));
    let kept: Vec<&Template> = chosen
        .iter()
        .flat_map(|candidate| &candidate.made.templates)
        .collect();
    kept.par_iter()
        .map(|template| items.trimmed(template))
        .collect()
}

/// `Bench(Facing=East)` has the id `bench_east`, unless the class `BenchEast` or another form has
/// it. It is then `bench_facing_east`, with a `_` added for as long as that too is taken.
fn separate_form_ids(all: &mut [Records]) {
    let is_form = |template: &Template| template.key.ends_with(')');
    let templates = || all.iter().flat_map(|records| &records.templates);
    // The key that has each id. A later source's form of the same key overrides, and shares it.
    let mut holders: FxHashMap<(Kind, Text), Text> = templates()
        .filter(|template| !is_form(template))
        .map(|template| ((template.kind, template.id.clone()), template.key.clone()))
        .collect();
    let templates = all.iter_mut().flat_map(|records| &mut records.templates);
    for form in templates.filter(|template| is_form(template)) {
        let mut longer = None;
        loop {
            let holder = holders.entry((form.kind, form.id.clone()));
            if *holder.or_insert_with(|| form.key.clone()) == form.key {
                break;
            }
            form.id = match &longer {
                None => snake_case(&form.key.replace(['(', '=', ')'], " ")),
                Some(taken) => format!("{taken}_").into(),
            };
            longer = Some(form.id.clone());
        }
    }
}

/// Each once, though many evaluations reach a member of a common base.
fn syntax_errors_of_members(evaluations: &Evaluations) -> Vec<&Diagnostic> {
    let mut seen = FxHashSet::default();
    let mut errors: Vec<&Diagnostic> = evaluations
        .values()
        .flat_map(|evaluation| &evaluation.syntax_errors)
        .filter(|error| seen.insert((error.span, &error.message)))
        .collect();
    errors.sort_by_key(|error| error.span);
    errors
}
