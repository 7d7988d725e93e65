//! The one inheritance resolver: a walk over a template's statements and those that it inherits.

use std::ptr;

use smallvec::SmallVec;

use crate::{Action, Content, Reference, Statement, Template, Weighted, limits};

/// What a walk is for. Rolling takes one arm of each choice, and resolving takes them all.
pub(crate) trait Visitor<'a>: Sized {
    /// Is told of each template before its statements.
    fn enter(&mut self, _template: &'a Template) {}

    /// Takes a statement that is neither inheritance nor a choice.
    fn apply(&mut self, statement: &'a Statement, walk: &Walk<'a>);

    /// Runs arms of a choice through [`Walk::run`].
    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>);
}

/// How far a walk has come.
pub(crate) struct Walk<'a> {
    content: &'a Content,
    /// The templates being applied, outermost first. Entering one of them again would be a cycle.
    open: SmallVec<[&'a Template; 8]>,
    /// How many templates and overlays the current statement is within.
    pub level: usize,
    /// A limit on depth is not enough: if each template inherits its base twice, every level
    /// doubles the work.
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

    /// Applies statements in order, until the limit on their number is reached.
    pub fn run(&mut self, statements: &'a [Statement], visitor: &mut impl Visitor<'a>) {
        for statement in statements {
            if self.statements_left == 0 {
                return;
            }
            self.statements_left -= 1;
            match &statement.action {
                Action::Inherit(base) => self.inherit(base, visitor),
                Action::Overlay(overlay) => self.overlay(overlay, visitor),
                Action::InEra(era, inner) if *era == self.content.template_era() => {
                    self.run(inner, visitor);
                }
                Action::InEra(..) => {}
                Action::Choose(arms) => visitor.choose(arms, self),
                _ => visitor.apply(statement, self),
            }
        }
    }

    fn inherit(&mut self, base: &Reference, visitor: &mut impl Visitor<'a>) {
        if let Some(base) = self.content.template(base)
            && !self.content.is_past_limit(base)
        {
            self.enter(base, visitor);
        }
    }

    fn overlay(&mut self, overlay: &Reference, visitor: &mut impl Visitor<'a>) {
        if self.level < limits::ROLL_DEPTH
            && let Some(overlay) = self.content.template(overlay)
        {
            self.level += 1;
            self.enter(overlay, visitor);
            self.level -= 1;
        }
    }

    fn enter(&mut self, template: &'a Template, visitor: &mut impl Visitor<'a>) {
        let is_cycle = self.open.iter().any(|&open| ptr::eq(open, template));
        if is_cycle || self.open.len() > limits::NESTING {
            return;
        }
        self.open.push(template);
        visitor.enter(template);
        self.run(&template.statements, visitor);
        self.open.pop();
    }
}
