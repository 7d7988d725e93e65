//! A template's variants. A choice that only concerns belongings stays a choice, since the server
//! can make it by itself, and all of a vendor's clothes would otherwise multiply.

use shardwright_content::{
    Action, Content, Field, Part, Resolved, Slot, Span, Statement, Target, Template, Value,
    Weighted, limits,
};

use super::sheet::Sheet;

/// Further choices between values stay open within these.
const MOST_VARIANTS: usize = 64;

pub(super) struct Variant {
    pub share: f64,
    pub sheet: Sheet,
    pub belongings: Vec<Belonging>,
    /// Whether it has parts that go with a choice that stayed open.
    pub loses_parts: bool,
    pub not_understood: Vec<Span>,
}

#[derive(Clone)]
pub(super) enum Belonging {
    Part(Box<Part>),
    Choice(Vec<Weighted<Vec<Belonging>>>),
}

pub(super) fn variants(template: &Template, content: &Content) -> Vec<Variant> {
    let mut inliner = Inliner {
        content,
        open: Vec::new(),
        statements_left: limits::COUNT,
        looks_back: false,
    };
    let mut statements = Vec::new();
    inliner.enter(template, &mut statements);
    let mut choices = Vec::new();
    if !inliner.looks_back {
        set_choices_aside(&mut statements, &mut choices);
    }
    let whole = Template {
        statements: statements.into(),
        ..Template::new(template.kind, &template.key, template.span)
    };
    let variants = content.variants(&whole, MOST_VARIANTS).into_iter();
    variants
        .map(|(share, resolved)| variant(share, &resolved, &choices))
        .collect()
}

fn variant(share: f64, resolved: &Resolved, choices: &[Belonging]) -> Variant {
    let mut belongings = Vec::new();
    for added in resolved.parts.iter().filter(|added| !added.varies) {
        if let Some(position) = marked_position(added.part) {
            belongings.extend(choices.get(position).cloned());
            continue;
        }
        let mut part = added.part.clone();
        part.fields
            .extend(added.tint.map(|hue| (Field::Hue, hue.clone())));
        belongings.push(Belonging::Part(Box::new(part)));
    }
    Variant {
        share,
        sheet: Sheet::of(resolved),
        belongings,
        loses_parts: resolved.parts.iter().any(|added| added.varies),
        not_understood: resolved
            .not_understood
            .iter()
            .map(|(_, span)| *span)
            .collect(),
    }
}

/// Writes the statements of bases and overlays out in their places.
struct Inliner<'c> {
    content: &'c Content,
    open: Vec<&'c Template>,
    statements_left: u32,
    /// Whether a statement changes a part that was added before it.
    looks_back: bool,
}

impl<'c> Inliner<'c> {
    fn enter(&mut self, template: &'c Template, whole: &mut Vec<Statement>) {
        let is_cycle = self.open.iter().any(|&open| std::ptr::eq(open, template));
        if !is_cycle && self.open.len() <= limits::NESTING {
            self.open.push(template);
            self.run(&template.statements, whole);
            self.open.pop();
        }
    }

    fn run(&mut self, statements: &'c [Statement], whole: &mut Vec<Statement>) {
        for statement in statements {
            let Some(left) = self.statements_left.checked_sub(1) else {
                return;
            };
            self.statements_left = left;
            let action = match &statement.action {
                Action::Inherit(other) | Action::Overlay(other) => {
                    if let Some(other) = self.content.template(other) {
                        self.enter(other, whole);
                    }
                    continue;
                }
                Action::InEra(era, inner) => {
                    if *era == self.content.template_era() {
                        self.run(inner, whole);
                    }
                    continue;
                }
                Action::Choose(arms) => {
                    let mut inlined = Vec::new();
                    for arm in Weighted::possible(arms) {
                        let mut value = Vec::new();
                        self.run(&arm.value, &mut value);
                        inlined.push(Weighted {
                            weight: arm.weight,
                            value,
                        });
                    }
                    Action::Choose(inlined)
                }
                action => action.clone(),
            };
            self.looks_back |= matches!(
                action,
                Action::Clear(_) | Action::ClearLabelled(_) | Action::TintLastWorn(_)
            );
            whole.push(Statement {
                action,
                span: statement.span,
            });
        }
    }
}

/// The field of a part that only marks the place of a choice, with that choice's position.
const MARK: Field = Field::Raw(shardwright_content::Text::new_static("\0choice"));

fn marked_position(part: &Part) -> Option<usize> {
    let (_, position) = part.fields.first().filter(|(field, _)| *field == MARK)?;
    position.as_integer()?.try_into().ok()
}

fn set_choices_aside(statements: &mut [Statement], choices: &mut Vec<Belonging>) {
    for statement in statements {
        if !matches!(statement.action, Action::Choose(_)) {
            continue;
        }
        if let Some(choice) = as_belonging(statement) {
            let mut mark = Part::new(Slot::Pack, Target::Nothing);
            mark.fields
                .push((MARK, Value::number(choices.len() as i64)));
            statement.action = Action::Add(Box::new(mark));
            choices.push(choice);
        } else if let Action::Choose(arms) = &mut statement.action {
            for arm in arms {
                set_choices_aside(&mut arm.value, choices);
            }
        }
    }
}

/// None if a statement can do more than add parts.
fn as_belonging(statement: &Statement) -> Option<Belonging> {
    match &statement.action {
        Action::Add(part) => Some(Belonging::Part(part.clone())),
        Action::Choose(arms) => {
            let mut options = Vec::new();
            for arm in arms {
                options.push(Weighted {
                    weight: arm.weight,
                    value: arm.value.iter().map(as_belonging).collect::<Option<_>>()?,
                });
            }
            Some(Belonging::Choice(options))
        }
        _ => None,
    }
}

/// Whether any of some belongings, in any outcome, passes a test.
pub(super) fn any_part(belongings: &[Belonging], test: fn(&Part) -> bool) -> bool {
    belongings.iter().any(|belonging| match belonging {
        Belonging::Part(part) => test(part),
        Belonging::Choice(arms) => arms.iter().any(|arm| any_part(&arm.value, test)),
    })
}
