//! The one inheritance resolver: a walk over a template's statements and those that it inherits.

use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{
    Action, Content, Diagnostic, Field, Kind, Reference, Span, Statement, Target, Template, Text,
    Weighted, codes, limits,
};

/// What a walk is for: rolling takes one arm of a choice, and resolving takes them all.
pub(crate) trait Visitor<'a>: Sized {
    /// Is told of each template before its statements.
    fn enter(&mut self, _template: &'a Template) {}

    /// Takes a statement that is neither inheritance nor a choice.
    fn apply(&mut self, statement: &'a Statement, walk: &Walk<'a>);

    /// Runs arms of a choice through [`Walk::run`].
    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>);
}

pub(crate) struct Walk<'a> {
    content: &'a Content,
    /// The templates being applied, outermost first. One that is already here would be a cycle.
    open: SmallVec<[&'a Template; 8]>,
    /// How many templates and overlays the current statement is within.
    pub level: usize,
    /// Bases that are each inherited twice double the work at every step, so depth alone is no bound.
    statements_left: u32,
}

impl<'a> Walk<'a> {
    /// Walks a template, and returns the number of statements that it met.
    pub fn over(
        content: &'a Content,
        template: &'a Template,
        level: usize,
        visitor: &mut impl Visitor<'a>,
    ) -> u32 {
        let mut walk = Walk {
            content,
            open: SmallVec::new(),
            level,
            statements_left: limits::COUNT,
        };
        walk.enter(template, visitor);
        limits::COUNT - walk.statements_left
    }

    /// The template whose statement is being applied.
    pub fn current(&self) -> &'a Template {
        self.open[self.open.len() - 1]
    }

    fn enter(&mut self, template: &'a Template, visitor: &mut impl Visitor<'a>) {
        if self.open.len() <= limits::NESTING
            && !self.open.iter().any(|&open| ptr::eq(open, template))
        {
            self.open.push(template);
            visitor.enter(template);
            self.run(&template.statements, visitor);
            self.open.pop();
        }
    }

    pub fn run(&mut self, statements: &'a [Statement], visitor: &mut impl Visitor<'a>) {
        for statement in statements {
            let Some(left) = self.statements_left.checked_sub(1) else {
                return;
            };
            self.statements_left = left;
            match &statement.action {
                Action::Inherit(base) => {
                    if let Some(base) = self
                        .content
                        .template(base)
                        .filter(|base| !self.content.is_past_limit(base))
                    {
                        self.enter(base, visitor);
                    }
                }
                Action::Overlay(overlay) => {
                    if let Some(overlay) = self
                        .content
                        .template(overlay)
                        .filter(|_| self.level < limits::ROLL_DEPTH)
                    {
                        self.level += 1;
                        self.enter(overlay, visitor);
                        self.level -= 1;
                    }
                }
                Action::InEra(era, inner) if *era == self.content.template_era() => {
                    self.run(inner, visitor)
                }
                Action::InEra(..) => {}
                Action::Choose(arms) => visitor.choose(arms, self),
                _ => visitor.apply(statement, self),
            }
        }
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

/// A template whose bases are being measured.
struct Frame<'a> {
    template: &'a Template,
    bases: std::vec::IntoIter<(&'a Template, &'a Reference, Span)>,
    reach: Reach,
    base_is_past_limit: bool,
}

impl Frame<'_> {
    fn absorb(&mut self, base: Reach) {
        self.reach.depth = self.reach.depth.max(base.depth + 1);
        self.reach.statements = self.reach.statements.saturating_add(base.statements);
        self.base_is_past_limit |= base.is_past_limit();
    }
}

impl Content {
    /// The template that this one chiefly inherits from: the last base that always applies, else the last that
    /// applies in this era. A base that leads back to the template is none. Formats with literal references also
    /// inherit from loose fragments and picks, so there a base must be [concrete](Content::is_concrete).
    pub fn base_of<'a>(&'a self, template: &'a Template) -> Option<&'a Template> {
        self.base_references(template).find_map(|reference| {
            let base = self
                .template(reference)
                .filter(|base| !self.inherits_from(base, template))?;
            (!reference.literal || self.is_concrete(base)).then_some(base)
        })
    }

    /// The bases that are not left to chance: those that always apply, last first, then those of this era.
    pub fn bases_of<'a>(&'a self, template: &'a Template) -> impl Iterator<Item = &'a Template> {
        self.base_references(template)
            .filter_map(|base| self.template(base))
    }

    fn base_references<'a>(
        &'a self,
        template: &'a Template,
    ) -> impl Iterator<Item = &'a Reference> {
        let own = template.statements.iter().rev();
        let in_era = own.clone().flat_map(|statement| match &statement.action {
            Action::InEra(era, inner) if *era == self.template_era() => inner.iter().rev(),
            _ => [].iter().rev(),
        });
        own.chain(in_era).filter_map(|it| {
            if let Action::Inherit(base) = &it.action {
                Some(base)
            } else {
                None
            }
        })
    }

    /// What a template stands for if it is only a pick, from a list or between other templates.
    pub fn pick_of(&self, template: &Template) -> Option<Target> {
        let active = template
            .statements
            .iter()
            .flat_map(|statement| match &statement.action {
                Action::InEra(era, inner) if *era == self.template_era() => inner.as_slice(),
                _ => std::slice::from_ref(statement),
            });
        let as_option = |arm: &Weighted<Vec<Statement>>| match &arm.value[..] {
            [
                Statement {
                    action: Action::Inherit(option),
                    ..
                },
            ] => Some(Weighted {
                weight: arm.weight,
                value: Target::Reference(option.clone()),
            }),
            _ => None,
        };
        let (mut pick, mut has_own_look) = (None, false);
        for statement in active {
            match &statement.action {
                Action::Become(target) => return Some(target.clone()),
                Action::Set(Field::Graphic | Field::Body, _) => has_own_look = true,
                Action::Choose(arms) => {
                    pick = arms.iter().map(as_option).collect::<Option<_>>().or(pick)
                }
                _ => {}
            }
        }
        pick.filter(|_| !has_own_look).map(Target::OneOf)
    }

    /// Whether a template is a thing of its own: no [pick](Content::pick_of), and with a graphic or a body.
    pub fn is_concrete(&self, template: &Template) -> bool {
        let is_look = |field: &Field| matches!(field, Field::Graphic | Field::Body);
        let sets_look = |statement: &Statement| matches!(&statement.action, Action::Set(field, _) if is_look(field));
        self.pick_of(template).is_none()
            && (template.statements.iter().any(sets_look)
                || self
                    .resolve(template)
                    .fields
                    .iter()
                    .any(|resolved| is_look(resolved.field)))
    }

    /// Whether `template` is `ancestor`, or comes from it through [`Content::bases_of`].
    pub fn inherits_from(&self, template: &Template, ancestor: &Template) -> bool {
        let mut reached: SmallVec<[&Template; 8]> = SmallVec::from_slice(&[template]);
        // A longer chain is past the limit, and reported as that.
        for next in 0..=limits::NESTING {
            let Some(&template) = reached.get(next) else {
                break;
            };
            if ptr::eq(template, ancestor) {
                return true;
            }
            for base in self.bases_of(template) {
                if !reached.iter().any(|&seen| ptr::eq(seen, base)) {
                    reached.push(base);
                }
            }
        }
        false
    }

    /// Whether a template was reported as past the limits. Its heirs get nothing from it, which keeps them cheap.
    fn is_past_limit(&self, template: &Template) -> bool {
        !self.past_limit.is_empty()
            && self
                .past_limit
                .contains(&(template.kind, template.key.clone()))
    }

    /// Unknown bases, cycles, and inheritance past the limits. The search keeps its own stack, as chains can be long.
    pub(crate) fn inheritance_faults(&self) -> (Vec<Diagnostic>, FxHashSet<(Kind, Text)>) {
        let (mut faults, mut too_far) = (Vec::new(), FxHashSet::default());
        // `None` while the template is on the stack.
        let mut reaches: FxHashMap<*const Template, Option<Reach>> = FxHashMap::default();
        let mut stack = Vec::new();
        for root in &self.templates {
            if reaches.contains_key(&ptr::from_ref(root)) {
                continue;
            }
            reaches.insert(root, None);
            stack.push(self.frame(root, &mut faults));
            while let Some(frame) = stack.last_mut() {
                if let Some((base, reference, span)) = frame.bases.next() {
                    match reaches.get(&ptr::from_ref(base)) {
                        Some(Some(reach)) => frame.absorb(*reach),
                        Some(None) => faults.push(cycle(frame.template, base, reference, span)),
                        None => {
                            reaches.insert(base, None);
                            stack.push(self.frame(base, &mut faults));
                        }
                    }
                    continue;
                }
                let (template, reach) = (frame.template, frame.reach);
                if reach.is_past_limit() && !frame.base_is_past_limit {
                    faults.push(past_limit(template));
                }
                too_far.extend(
                    reach
                        .is_past_limit()
                        .then(|| (template.kind, template.key.clone())),
                );
                reaches.insert(template, Some(reach));
                stack.pop();
                if let Some(heir) = stack.last_mut() {
                    heir.absorb(reach);
                }
            }
        }
        (faults, too_far)
    }

    fn frame<'a>(&'a self, template: &'a Template, faults: &mut Vec<Diagnostic>) -> Frame<'a> {
        let (mut bases, mut statements) = (Vec::new(), 0);
        let mut era = None;
        template.for_each_statement(&mut |statement| {
            statements += 1;
            // The statements of an era follow it directly, and lie within its span.
            era = era.filter(|&(_, span): &(_, Span)| span.contains(statement.span));
            let reference = match &statement.action {
                Action::InEra(only, _) => return era = Some((*only, statement.span)),
                Action::Inherit(reference) => reference,
                _ => return,
            };
            let other_era = era
                .map(|(era, _)| era)
                .filter(|&era| era != self.template_era());
            match self.template(reference) {
                Some(base) if other_era.is_none() => bases.push((base, reference, statement.span)),
                Some(_) => {}
                None => {
                    let when = other_era
                        .map(|era| format!(" in era {era}"))
                        .unwrap_or_default();
                    let (key, name, noun) = (&template.key, &reference.name, reference.kind.noun());
                    let message = format!(
                        "`{key}` inherits{when} from `{name}`, which is not the name of one {noun}"
                    );
                    let suggestion = (faults.len() < SUGGESTIONS)
                        .then(|| self.nearest_name(name, &[reference.kind]));
                    let fault = Diagnostic::new(codes::UNKNOWN_BASE, statement.span, message);
                    faults.push(lenient(
                        fault.with_suggestion(suggestion.flatten()),
                        reference,
                    ));
                }
            }
        });
        Frame {
            template,
            bases: bases.into_iter(),
            reach: Reach {
                depth: 0,
                statements,
            },
            base_is_past_limit: false,
        }
    }
}

/// Each suggestion reads every name, so only the first faults get one.
const SUGGESTIONS: usize = 100;

fn lenient(fault: Diagnostic, reference: &Reference) -> Diagnostic {
    if reference.literal {
        fault.as_warning()
    } else {
        fault
    }
}

fn cycle(template: &Template, base: &Template, reference: &Reference, span: Span) -> Diagnostic {
    let fault = |message: String| {
        lenient(
            Diagnostic::new(codes::INHERITANCE_CYCLE, span, message),
            reference,
        )
    };
    if ptr::eq(template, base) {
        fault(format!("`{}` inherits from itself", template.key))
    } else {
        fault(format!(
            "`{}` inherits from `{}`, which inherits from it",
            template.key, base.key
        ))
        .with_related(base.span, "the base")
    }
}

fn past_limit(template: &Template) -> Diagnostic {
    let (key, depth, statements) = (&template.key, limits::NESTING, limits::COUNT);
    let message = format!(
        "`{key}` is past the limit of {depth} levels of inheritance or {statements} inherited lines"
    );
    Diagnostic::new(codes::LIMIT_EXCEEDED, template.span, message)
}
