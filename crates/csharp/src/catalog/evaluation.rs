//! The evaluation of one class, and keeping it when other code changes.

use shardwright_content::{Action, Diagnostic, Statement, Template};

use crate::program::{Changes, ClassId, Dependencies, Lookup, Moved, Program};
use crate::template::{ClassTemplates, TableRecipe, has_plain_constructor};

/// A class to evaluate.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Job {
    pub class: ClassId,
    pub purpose: Purpose,
}

/// Why a class is evaluated.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Purpose {
    /// For itself. Its constructors decide whether it gives a template.
    Alone,
    /// A template or a table names it.
    Part,
    /// It has a table that is named.
    Table(TableRecipe),
}

/// The result of a job. It depends on nothing but the settings and its dependencies.
pub struct Evaluation {
    pub made: ClassTemplates,
    /// Those of the members that it reached, in whichever class.
    pub syntax_errors: Vec<Diagnostic>,
    /// None if it cannot be kept for the next update.
    dependencies: Option<Dependencies>,
}

impl Evaluation {
    pub fn new(program: &Program, job: &Job) -> Evaluation {
        let lookup = Lookup::new(program, job.class);
        let stands_alone =
            || program.class(job.class).is_marked || has_plain_constructor(&lookup, job.class);
        let made = match &job.purpose {
            Purpose::Alone if !stands_alone() => ClassTemplates::default(),
            Purpose::Alone | Purpose::Part => ClassTemplates::new(&lookup, job.class),
            Purpose::Table(recipe) => ClassTemplates::of_table(&lookup, job.class, recipe),
        };
        Evaluation {
            made,
            syntax_errors: lookup.take_syntax_errors(),
            dependencies: lookup.into_dependencies(),
        }
    }

    pub fn has_template(&self) -> bool {
        !self.made.templates.is_empty()
    }

    /// What evaluating the class in the new program would give, if that can be told without.
    pub fn carry_over(mut self, changes: &Changes) -> Option<Evaluation> {
        let moved = changes.carry_over(self.dependencies.as_mut()?)?;
        let needs = &mut self.made.needs;
        let of_tables = needs.tables.iter_mut().map(|(class, _)| class);
        for class in needs.classes.iter_mut().chain(of_tables) {
            *class = changes.successor(*class)?;
        }
        if moved.is_nothing() {
            return Some(self);
        }
        for template in &mut self.made.templates {
            move_template(template, &moved)?;
        }
        for table in &mut self.made.tables {
            table.span = moved.span(table.span)?;
            for entry in &mut table.entries {
                entry.span = moved.span(entry.span)?;
            }
        }
        for diagnostic in self
            .made
            .diagnostics
            .iter_mut()
            .chain(&mut self.syntax_errors)
        {
            diagnostic.span = moved.span(diagnostic.span)?;
        }
        Some(self)
    }
}

fn move_template(template: &mut Template, moved: &Moved) -> Option<()> {
    template.span = moved.span(template.span)?;
    move_statements(&mut template.statements, moved)?;
    // What was not understood is listed in the order of each file, and members can change places.
    let is_listed = |statement: &Statement| matches!(statement.action, Action::NotUnderstood(_));
    let first_listed = template
        .statements
        .partition_point(|other| !is_listed(other));
    let listed = &mut template.statements[first_listed..];
    for of_file in listed.chunk_by_mut(|one, next| one.span.file == next.span.file) {
        of_file.sort_by_key(|statement| statement.span);
    }
    Some(())
}

fn move_statements(statements: &mut [Statement], moved: &Moved) -> Option<()> {
    for statement in statements {
        statement.span = moved.span(statement.span)?;
        if let Action::Choose(arms) = &mut statement.action {
            for arm in arms {
                move_statements(&mut arm.value, moved)?;
            }
        }
    }
    Some(())
}
