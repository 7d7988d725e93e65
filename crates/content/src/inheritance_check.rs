//! Finding unknown bases, cycles, and inheritance past the limits.
//!
//! This is one depth-first search over all templates. It keeps its own stack, since a chain of
//! bases can be as long as the input.

use std::ptr;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::{
    Action, Content, Diagnostic, Era, Kind, Reference, Severity, Span, Statement, Template, Text,
    codes, limits,
};

/// Each suggestion reads every name, so only this many diagnostics get one.
const MOST_SUGGESTIONS: usize = 100;

impl Content {
    /// What is wrong with inheritance, and the kind and key of each template past the limits.
    pub(crate) fn check_inheritance(&self) -> (Vec<Diagnostic>, FxHashSet<(Kind, Text)>) {
        let mut search = Search {
            content: self,
            states: vec![State::Unseen; self.templates.len()],
            stack: Vec::new(),
            diagnostics: Vec::new(),
            past_limit: FxHashSet::default(),
        };
        for position in 0..self.templates.len() {
            if matches!(search.states[position], State::Unseen) {
                search.measure(position);
            }
        }
        (search.diagnostics, search.past_limit)
    }

    /// Whether a template is past the limits. Its heirs get nothing from it, which keeps them
    /// cheap.
    pub(crate) fn is_past_limit(&self, template: &Template) -> bool {
        !self.past_limit.is_empty()
            && self
                .past_limit
                .contains(&(template.kind, template.key.clone()))
    }
}

/// How far a template's inheritance goes.
#[derive(Clone, Copy, Default)]
struct Reach {
    depth: usize,
    statements: u64,
}

impl Reach {
    fn is_past_limit(self) -> bool {
        self.depth > limits::NESTING || self.statements > limits::COUNT.into()
    }
}

#[derive(Clone, Copy)]
enum State {
    Unseen,
    OnStack,
    Measured(Reach),
}

/// A statement that inherits from a known template.
#[derive(Clone, Copy)]
struct Base<'a> {
    template: &'a Template,
    reference: &'a Reference,
    span: Span,
}

/// A template whose bases are being measured.
struct Frame<'a> {
    position: usize,
    /// The bases that are still to be measured, last first.
    bases: SmallVec<[Base<'a>; 2]>,
    reach: Reach,
    /// If so, the base is reported and its heirs are not.
    has_base_past_limit: bool,
}

impl Frame<'_> {
    fn add_base(&mut self, base: Reach) {
        self.reach.depth = self.reach.depth.max(base.depth + 1);
        self.reach.statements = self.reach.statements.saturating_add(base.statements);
        self.has_base_past_limit |= base.is_past_limit();
    }
}

struct Search<'a> {
    content: &'a Content,
    /// One for each of the content's templates.
    states: Vec<State>,
    stack: Vec<Frame<'a>>,
    diagnostics: Vec<Diagnostic>,
    past_limit: FxHashSet<(Kind, Text)>,
}

impl<'a> Search<'a> {
    /// Measures a template, and before it all that it inherits from.
    fn measure(&mut self, root: usize) {
        let templates = &self.content.templates;
        self.open(root);
        while let Some(frame) = self.stack.last_mut() {
            let Some(base) = frame.bases.pop() else {
                self.close();
                continue;
            };
            // The built-in mobile is not among the templates, and has no base.
            let Some(position) = templates.element_offset(base.template) else {
                frame.add_base(Reach::default());
                continue;
            };
            match self.states[position] {
                State::Unseen => self.open(position),
                State::OnStack => {
                    let heir = &templates[frame.position];
                    self.diagnostics.push(cycle(heir, base));
                }
                State::Measured(reach) => frame.add_base(reach),
            }
        }
    }

    fn open(&mut self, position: usize) {
        let mut frame = Frame {
            position,
            bases: SmallVec::new(),
            reach: Reach::default(),
            has_base_past_limit: false,
        };
        let statements = &self.content.templates[position].statements;
        self.gather_bases(statements, None, &mut frame);
        frame.bases.reverse();
        self.states[position] = State::OnStack;
        self.stack.push(frame);
    }

    fn close(&mut self) {
        let Some(frame) = self.stack.pop() else {
            return;
        };
        if frame.reach.is_past_limit() {
            let template = &self.content.templates[frame.position];
            self.past_limit
                .insert((template.kind, template.key.clone()));
            if !frame.has_base_past_limit {
                self.diagnostics.push(past_limit(template));
            }
        }
        self.states[frame.position] = State::Measured(frame.reach);
        if let Some(heir) = self.stack.last_mut() {
            heir.add_base(frame.reach);
        }
    }

    /// Counts statements and finds their bases. A base that is only for `other_era` has to exist,
    /// but is not followed.
    fn gather_bases(
        &mut self,
        statements: &'a [Statement],
        other_era: Option<Era>,
        frame: &mut Frame<'a>,
    ) {
        frame.reach.statements += statements.len() as u64;
        for statement in statements {
            let span = statement.span;
            match &statement.action {
                Action::Choose(arms) => {
                    for arm in arms {
                        self.gather_bases(&arm.value, other_era, frame);
                    }
                }
                Action::InEra(era, inner) => {
                    let is_other = *era != self.content.template_era();
                    self.gather_bases(inner, is_other.then_some(*era).or(other_era), frame);
                }
                Action::Inherit(reference) => match self.content.template(reference) {
                    Some(template) if other_era.is_none() => frame.bases.push(Base {
                        template,
                        reference,
                        span,
                    }),
                    Some(_) => {}
                    None => self.report_unknown_base(frame.position, reference, other_era, span),
                },
                _ => {}
            }
        }
    }

    fn report_unknown_base(&mut self, heir: usize, base: &Reference, era: Option<Era>, span: Span) {
        let when = era.map(|era| format!(" in era {era}")).unwrap_or_default();
        let message = format!(
            "`{}` inherits{when} from `{}`, which is not the name of one {}",
            self.content.templates[heir].key,
            base.name,
            base.kind.noun()
        );
        let mut diagnostic = about_base(Diagnostic::new(codes::UNKNOWN_BASE, span, message), base);
        if era.is_some() {
            // Nothing follows that line until the shard changes its era.
            diagnostic = diagnostic.with_severity(Severity::Note);
        }
        if self.diagnostics.len() < MOST_SUGGESTIONS {
            let meant = self.content.nearest_name(&base.name, &[base.kind]);
            diagnostic = diagnostic.with_suggestion(&base.name, meant);
        }
        self.diagnostics.push(diagnostic);
    }
}

/// Servers whose references are literal pass over a bad base, so there it is only a warning.
fn about_base(diagnostic: Diagnostic, base: &Reference) -> Diagnostic {
    if base.literal {
        diagnostic.as_warning()
    } else {
        diagnostic
    }
}

fn cycle(heir: &Template, base: Base) -> Diagnostic {
    if ptr::eq(heir, base.template) {
        let message = format!("`{}` inherits from itself", heir.key);
        let diagnostic = Diagnostic::new(codes::INHERITANCE_CYCLE, base.span, message);
        about_base(diagnostic, base.reference)
    } else {
        // No server passes over a longer circle. UOX3 follows it until it crashes.
        let message = format!(
            "`{}` inherits from `{}`, which inherits from it",
            heir.key, base.template.key
        );
        Diagnostic::new(codes::INHERITANCE_CYCLE, base.span, message)
            .with_related(base.template.span, "the base")
    }
}

fn past_limit(template: &Template) -> Diagnostic {
    let message = format!(
        "`{}` is past the limit of {} levels of inheritance or {} inherited lines",
        template.key,
        limits::NESTING,
        limits::COUNT
    );
    Diagnostic::new(codes::LIMIT_EXCEEDED, template.span, message)
}
