//! Makes the templates of one class.
//!
//! A [`Recipe`] says which constructor to run. What that leaves in the main object is gathered as
//! drafts, which still hold symbolic values, and these are arranged into statements.

mod choices;
mod drafts;
mod gather;
mod loot;
mod recipes;
mod repeats;
mod tables;

use std::iter::zip;

use shardwright_content::{Action, Diagnostic, Kind, Slot, Statement, Table, Template, codes};

use crate::eval::{Evaluator, MAIN, MOST_STEPS, Property};
use crate::fields::ESSENTIAL;
use crate::program::{ClassId, Lookup};
pub use drafts::as_roll;
pub use recipes::has_plain_constructor;
use recipes::{Form, Recipe};
pub use tables::TableRecipe;

/// What one class gives.
#[derive(Default)]
pub struct ClassTemplates {
    /// Its own template, and then those of its forms, such as `Cannon(CannonDirection=North)`.
    pub templates: Vec<Template>,
    pub tables: Vec<Table>,
    pub diagnostics: Vec<Diagnostic>,
    pub needs: Needs,
}

/// What some templates and tables name, and other evaluations have to make.
#[derive(Default)]
pub struct Needs {
    /// The classes whose templates they name.
    pub classes: Vec<ClassId>,
    pub tables: Vec<(ClassId, TableRecipe)>,
}

impl Needs {
    fn sorted(mut self) -> Needs {
        self.classes.sort_unstable();
        self.classes.dedup();
        self.classes.shrink_to_fit();
        self.tables.sort_unstable();
        self.tables.dedup();
        self
    }
}

impl ClassTemplates {
    pub fn new<'p>(lookup: &'p Lookup<'p>, class: ClassId) -> ClassTemplates {
        let plain = Made::new(lookup, Recipe::plain(lookup, class));
        let mut made = vec![plain];
        made.extend(forms(lookup, class, &made[0]));
        let mut all = ClassTemplates {
            templates: Vec::with_capacity(made.len()),
            ..ClassTemplates::default()
        };
        let mut needs = Needs::default();
        for one in made {
            all.templates.push(one.template);
            all.diagnostics.extend(one.diagnostics);
            all.tables.extend(one.tables);
            needs.classes.extend(one.needs.classes);
            needs.tables.extend(one.needs.tables);
        }
        all.needs = needs.sorted();
        all
    }
}

/// The forms of an item in which the argument changes its components. A decoration's header says
/// the rest itself, such as the graphic and the hue.
fn forms<'p>(lookup: &'p Lookup<'p>, class: ClassId, plain: &Made) -> Vec<Made> {
    let mut kept = Vec::new();
    // What runs out of steps once would most likely do so for every further form.
    if plain.is_cut_short || plain.template.kind != Kind::Item {
        return kept;
    }
    for recipes in Recipe::forms(lookup, class) {
        let mut forms = Vec::new();
        for recipe in recipes {
            let form = Made::new(lookup, recipe);
            if form.is_cut_short {
                kept.push(form);
                return kept;
            }
            forms.push(form);
        }
        if forms.len() == 1 || forms.iter().any(|form| form.differs_from(&forms[0])) {
            forms.retain(|form| form.differs_from(plain) && form.is_sound());
            kept.extend(forms);
        }
    }
    kept
}

/// What one recipe gives.
struct Made {
    template: Template,
    diagnostics: Vec<Diagnostic>,
    tables: Vec<Table>,
    needs: Needs,
    is_cut_short: bool,
}

impl Made {
    fn new<'p>(lookup: &'p Lookup<'p>, recipe: Recipe<'p>) -> Made {
        let class = lookup.class(recipe.class);
        let kind = lookup.kind(recipe.class).unwrap_or(Kind::Item);
        let mut template = Template::new(kind, &class.name, class.span());
        let mut evaluator = Evaluator::new(lookup, recipe.class);
        match &recipe.form {
            Some(form) => form.name(&mut template),
            None => template.aliases = evaluator.aliases(),
        }
        evaluator.apply_attributes();
        evaluator.construct_main(recipe.constructor, recipe.form.as_ref().map(Form::argument));
        evaluator.describe(MAIN);
        evaluator.keep_constant_overrides();
        evaluator.add_companions();

        let gathered = gather::gather(&mut evaluator);
        template.statements = choices::arrange(gathered.drafts).into();
        list_not_understood(&mut evaluator, &mut template);
        template.statements.shrink_to_fit();
        Made {
            diagnostics: diagnostics(&evaluator, &recipe, &template),
            template,
            tables: gathered.tables,
            needs: gathered.needs,
            is_cut_short: evaluator.is_exhausted(),
        }
    }

    /// Whether each field can hold its value. A constructor that has no use for some values of an
    /// enum may answer them with a hue of -1, which is no mistake in the script.
    fn is_sound(&self) -> bool {
        let mut own_fields = self.template.own_fields();
        own_fields.all(|own| own.field.value_type().admits(own.value))
    }

    /// Whether this form has other components than `other` has.
    fn differs_from(&self, other: &Made) -> bool {
        let matters = |statement: &&Statement| matches!(&statement.action, Action::Add(part) if matches!(part.slot, Slot::Component(_)));
        let own: Vec<_> = self.template.statements.iter().filter(matters).collect();
        let others: Vec<_> = other.template.statements.iter().filter(matters).collect();
        // Two constructors may add the same components in another order.
        let is_among_others = |one: &&Statement| others.iter().any(|two| one.action == two.action);
        let is_in_place = |(one, two): (&&Statement, &&Statement)| one.action == two.action;
        own.len() != others.len()
            || !zip(&own, &others).all(|pair| is_in_place(pair) || is_among_others(pair.0))
    }
}

/// Ends a template with what was not understood: that of its own source first, and then in load
/// order.
fn list_not_understood(evaluator: &mut Evaluator, template: &mut Template) {
    let Lookup {
        program, source, ..
    } = *evaluator.lookup;
    let spans = &mut evaluator.not_understood;
    spans.sort_unstable_by_key(|&span| (program.source_of(span) != source, span));
    spans.dedup();
    for &span in spans.iter() {
        template.push(Action::NotUnderstood(program.excerpt(span)), span);
    }
}

fn diagnostics<'p>(
    evaluator: &Evaluator<'p>,
    recipe: &Recipe<'p>,
    template: &Template,
) -> Vec<Diagnostic> {
    let key = &template.key;
    if evaluator.is_exhausted() {
        let message = format!(
            "constructing `{key}` takes more than {MOST_STEPS} steps, so its template is incomplete"
        );
        return vec![Diagnostic::new(codes::LIMIT_EXCEEDED, template.span, message).as_warning()];
    }
    if !recipe.must_be_complete(evaluator.lookup) {
        return Vec::new();
    }
    let unknown = |property: &Property| {
        let field = &property.field;
        let message = format!("the {field} of `{key}` cannot be known without running the script");
        Diagnostic::new(codes::SCRIPT_VALUE_UNKNOWN, property.last_span, message)
    };
    evaluator.objects[MAIN]
        .properties
        .iter()
        .filter(|property| ESSENTIAL.contains(&property.field) && property.value.can_be_unknown())
        .map(unknown)
        .collect()
}
