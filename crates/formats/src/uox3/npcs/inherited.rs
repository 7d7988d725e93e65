//! What depends on an NPC's bases: the name that `#` stands for, and its one backpack.

use rustc_hash::FxHashSet;
use shardwright_content::{
    Action, Content, Diagnostic, Field, Part, Records, Resolved, ResolvedPart, Slot, Span,
    Statement, Template, Value, codes,
};

use super::lookups::{Lookups, as_body};
use super::tags::backpack;
use crate::uox3::link::Inheritance;
use crate::uox3::template::choose_evenly;

/// The NPCs of all sources, as far as their names, bodies and packs go.
pub(super) struct Bases {
    content: Content,
    backpack: Part,
}

impl Bases {
    pub fn new<'a>(npcs: impl Iterator<Item = &'a Template>, inheritance: &Inheritance) -> Bases {
        Bases {
            content: inheritance.among(npcs.map(outline_of).collect()),
            backpack: backpack(),
        }
    }

    /// An NPC with its inheritance applied, unless a later source overrides it.
    pub fn applied_to(&self, npc: &Template) -> Option<WholeNpc<'_>> {
        let outlines = &self.content.templates;
        let position = outlines.binary_search_by_key(&npc.span, |outline| outline.span);
        let npc = &outlines[position.ok()?];
        Some(WholeNpc {
            npc,
            resolved: self.content.resolve(npc),
            backpack: &self.backpack,
        })
    }
}

/// A copy without the stats and skills, which are most of what there would be to resolve.
fn outline_of(npc: &Template) -> Template {
    let matters = |statement: &&Statement| match &statement.action {
        Action::Set(field, _) => matches!(field, Field::Name | Field::Body),
        Action::Append(..) | Action::TintLastWorn(_) => false,
        _ => true,
    };
    Template {
        statements: npc.statements.iter().filter(matters).cloned().collect(),
        ..npc.clone()
    }
}

pub(super) struct WholeNpc<'a> {
    npc: &'a Template,
    resolved: Resolved<'a>,
    backpack: &'a Part,
}

impl WholeNpc<'_> {
    fn is_self(&self, template: &Template) -> bool {
        template.span == self.npc.span
    }

    /// The statement that turns `name=#` into a text, if this NPC needs one of its own.
    pub fn name_after_body(&self, lookups: &Lookups, records: &mut Records) -> Option<Statement> {
        let name = self.resolved.field(&Field::Name)?;
        let body = self.resolved.field(&Field::Body)?;
        // A base that has both lines gets the statement itself, and hands it down.
        let is_left_to_base = name.owner.span == body.owner.span && !self.is_self(name.owner);
        if *name.value != Value::Client || is_left_to_base {
            return None;
        }
        let bodies: Vec<u16> = body
            .value
            .alternatives()
            .iter()
            .filter_map(as_body)
            .collect();
        let names = bodies
            .iter()
            .map(|&body| lookups.name_of_body(body, name.span, records));
        let set_name = |value, span| Statement {
            action: Action::Set(Field::Name, value),
            span,
        };
        match Value::one_of(names) {
            // The name has to match the body, so the two are chosen again, together.
            Value::Choice(names) if self.is_self(body.owner) => {
                let arms = bodies.iter().zip(names).map(|(&look, name)| {
                    let statements = lookups.set_body(look, body.span);
                    statements
                        .chain([set_name(name.value, body.span)])
                        .collect()
                });
                Some(Statement {
                    action: choose_evenly(arms),
                    span: body.span,
                })
            }
            // It picks between bases, and each of those has the name of its own body.
            Value::Choice(_) if !self.is_self(name.owner) => None,
            value => Some(set_name(value, name.span)),
        }
    }

    /// Its own `backpack` lines that come on top of a pack that it is sure to have.
    pub fn spare_backpacks(&self) -> FxHashSet<Span> {
        let parts = self.resolved.parts.iter();
        let packs: Vec<&ResolvedPart> = parts.filter(|pack| pack.part == self.backpack).collect();
        // The line of a base cannot be taken out, so that is the one to keep.
        let inherited = packs
            .iter()
            .find(|pack| !self.is_self(pack.owner) && !pack.varies);
        let Some(kept) = inherited.or(packs.first()).filter(|pack| !pack.varies) else {
            return FxHashSet::default();
        };
        packs
            .iter()
            .filter(|pack| self.is_self(pack.owner) && pack.span != kept.span)
            .map(|pack| pack.span)
            .collect()
    }

    /// The warning for a creature that is given something to carry before it has a backpack.
    pub fn missing_backpack(&self) -> Option<Diagnostic> {
        // A block without a body is only a fragment for others to inherit.
        self.resolved.get(&Field::Body)?;
        let parts = self.resolved.parts.iter();
        let carried = parts
            .take_while(|resolved| resolved.part != self.backpack)
            .find(|resolved| resolved.part.slot == Slot::Pack)?;
        let message = format!(
            "UOX3 gives `{}` no gold, items or loot before a `backpack` line",
            self.npc.key
        );
        let diagnostic = Diagnostic::new(codes::SERVER_DIFFERS, carried.span, message);
        Some(diagnostic.with_hint("add a `backpack` line above this one"))
    }
}
