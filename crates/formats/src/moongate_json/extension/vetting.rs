//! Checking each record of an extension, and telling it where it is written.
//!
//! The other readers build records themselves, and so build only sensible ones. An extension can
//! say anything that the model's types can hold.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use shardwright_content::{
    Action, Bounds, Cure, Diagnostic, DoorKind, DoorSearch, FacetId, Facets, Kind, Location,
    Records, Rect, Reference, Region, Role, Sign, Slot, Span, SpawnArea, SpawnRule, Spawner,
    Statement, Table, Target, Teleporter, Template, ValueList, codes,
};

use super::Block;
use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

/// A record that an extension can hold.
pub(super) trait Vet: DeserializeOwned {
    /// Gives the record its spans and mends what has one meaning. Fails if it makes no sense.
    fn vet(&mut self, json: Json, vetting: &mut Vetting) -> Parsed<()>;

    fn read(json: Json, vetting: &mut Vetting) -> Parsed<Self> {
        let mut record: Self = json.deserialize()?;
        record.vet(json, vetting)?;
        Ok(record)
    }
}

pub(super) struct Vetting<'a> {
    pub facets: &'a Facets,
    pub records: &'a mut Records,
}

/// The spans of the elements under a key, and then that of `json` itself without end. Serde also
/// takes a list of values for an object, and then no key leads to the elements.
pub(super) fn spans_of<'a>(json: Json<'a>, key: &str) -> impl Iterator<Item = Span> + use<'a> {
    let elements = json.list(key).map(Json::span);
    elements.chain(std::iter::repeat(json.span()))
}

impl Vetting<'_> {
    /// The records under a key. One that cannot be read costs only itself.
    pub fn read_list<T: Vet>(&mut self, json: Json, key: &str) -> Vec<T> {
        json.list(key)
            .filter_map(|element| T::read(element, self).or_bad_line(self.records))
            .collect()
    }

    /// Statements within a statement share its span.
    fn statement(&mut self, statement: &mut Statement, span: Span) -> Parsed<()> {
        statement.span = span;
        match &mut statement.action {
            Action::Inherit(template) | Action::Overlay(template) => {
                require_kind(
                    template,
                    Kind::TEMPLATES.contains(&template.kind),
                    "a template",
                    span,
                )?;
            }
            Action::Choose(arms) => {
                for inner in arms.iter_mut().flat_map(|arm| &mut arm.value) {
                    self.statement(inner, span)?;
                }
            }
            Action::InEra(_, statements) => {
                for inner in statements {
                    self.statement(inner, span)?;
                }
            }
            Action::Add(part) => {
                self.chance(part.chance, span);
                vet_target(&part.target, span)?;
            }
            Action::Become(target) => vet_target(target, span)?,
            // Values are held to their fields' types with those of every other format.
            Action::Set(..) | Action::Append(..) | Action::TintLastWorn(_) => {}
            Action::Clear(_) | Action::ClearLabelled(_) | Action::NotUnderstood(_) => {}
        }
        Ok(())
    }

    fn chance(&mut self, chance: Option<f64>, span: Span) {
        if let Some(chance) = chance.filter(|chance| !(0.0..=1.0).contains(chance)) {
            let read_as = chance.clamp(0.0, 1.0);
            let message = format!("a chance runs from 0 to 1, so {chance} is read as {read_as}");
            self.records
                .report(Diagnostic::new(codes::OUT_OF_RANGE, span, message));
        }
    }

    fn facet(&self, id: FacetId, span: Span) -> Parsed<()> {
        if self.facets.get(id).is_some() {
            return Ok(());
        }
        let message = format!("the shard has no facet {}", id.0);
        Err(Diagnostic::new(codes::UNKNOWN_FACET, span, message))
    }

    fn rect(&mut self, rect: &mut Rect, span: Span) {
        let ordered = Rect::between(rect.x1, rect.y1, rect.x2, rect.y2);
        if *rect != ordered {
            let swap = Cure::swap_corners(span, std::mem::replace(rect, ordered));
            let message = "the corners of an area are reversed, and are put in order";
            let diagnostic = Diagnostic::new(codes::REVERSED_RANGE, span, message);
            self.records.report(diagnostic.with_remedy(swap.surely()));
        }
    }

    fn areas(&mut self, areas: &mut [Bounds], span: Span) {
        for area in areas {
            self.rect(&mut area.rect, span);
            if let Some((low, high)) = area.heights
                && high < low
            {
                let message = format!(
                    "an area's heights run from {low} down to {high}, so nothing lies in it"
                );
                self.records
                    .report(Diagnostic::new(codes::REVERSED_RANGE, span, message));
            }
        }
    }

    fn spawn_rule(&mut self, rule: &mut SpawnRule, span: Span) -> Parsed<()> {
        self.records.diagnostics.extend(rule.order_delays(span));
        if let SpawnArea::Within {
            bounds, exclude, ..
        } = &mut rule.area
        {
            self.areas(bounds, span);
            for rect in exclude {
                self.rect(rect, span);
            }
        }
        for entry in rule.pools.iter_mut().flat_map(|pool| &mut pool.entries) {
            entry.span = span;
            vet_target(&entry.target, span)?;
        }
        Ok(())
    }
}

fn vet_target(target: &Target, span: Span) -> Parsed<()> {
    match target {
        Target::Reference(reference) => {
            let can_be_made = !Kind::VALUE_LISTS.contains(&reference.kind);
            require_kind(reference, can_be_made, "a template or a table", span)
        }
        Target::OneOf(options) => options
            .iter()
            .try_for_each(|option| vet_target(&option.value, span)),
        _ => Ok(()),
    }
}

fn require_kind(reference: &Reference, is_allowed: bool, expected: &str, span: Span) -> Parsed<()> {
    if is_allowed {
        return Ok(());
    }
    let message = format!(
        "the kind of `{}` is `{}`, but here it must be that of {expected}",
        reference.name,
        reference.kind.name()
    );
    Err(Diagnostic::new(codes::BAD_VALUE, span, message))
}

impl Vet for Statement {
    fn vet(&mut self, json: Json, vetting: &mut Vetting) -> Parsed<()> {
        vetting.statement(self, json.span())
    }
}

impl Vet for Template {
    fn vet(&mut self, json: Json, vetting: &mut Vetting) -> Parsed<()> {
        self.span = json.span();
        for (statement, span) in self.statements.iter_mut().zip(spans_of(json, "statements")) {
            vetting.statement(statement, span)?;
        }
        Ok(())
    }
}

impl Vet for Table {
    fn vet(&mut self, json: Json, vetting: &mut Vetting) -> Parsed<()> {
        self.span = json.span();
        for (entry, span) in self.entries.iter_mut().zip(spans_of(json, "entries")) {
            entry.span = span;
            vetting.chance(entry.chance, span);
            vet_target(&entry.target, span)?;
            if !matches!(entry.trade, None | Some(Slot::Sells | Slot::Buys)) {
                let message = "`trade` must be sells or buys";
                return Err(Diagnostic::new(codes::BAD_VALUE, span, message));
            }
        }
        Ok(())
    }
}

impl Vet for ValueList {
    fn vet(&mut self, json: Json, _: &mut Vetting) -> Parsed<()> {
        self.span = json.span();
        Ok(())
    }
}

impl Vet for Block {
    fn vet(&mut self, json: Json, vetting: &mut Vetting) -> Parsed<()> {
        let object = Arc::make_mut(&mut self.object);
        object.span = json.span();
        match &mut object.role {
            Role::Spawner(rule) => vetting.spawn_rule(rule, json.span()),
            Role::Teleporter(link) if let Some(facet) = link.facet => {
                vetting.facet(facet, json.span())
            }
            _ => Ok(()),
        }
    }
}

impl Vet for DoorKind {
    fn vet(&mut self, json: Json, _: &mut Vetting) -> Parsed<()> {
        if self.name.trim().is_empty() {
            let message = "this kind of door has no name";
            return Err(Diagnostic::new(codes::BAD_VALUE, json.span(), message));
        }
        Ok(())
    }
}

impl Vet for DoorSearch {
    fn vet(&mut self, json: Json, vetting: &mut Vetting) -> Parsed<()> {
        self.span = json.span();
        for rect in self.areas.iter_mut().chain(&mut self.exclusions) {
            vetting.rect(rect, json.span());
        }
        vetting.facet(self.facet, json.span())
    }
}

impl Vet for Spawner {
    fn vet(&mut self, json: Json, vetting: &mut Vetting) -> Parsed<()> {
        self.span = json.span();
        vetting.spawn_rule(&mut self.rule, json.span())
    }
}

impl Vet for Region {
    fn vet(&mut self, json: Json, vetting: &mut Vetting) -> Parsed<()> {
        self.span = json.span();
        vetting.areas(&mut self.areas, json.span());
        vetting.facet(self.facet, json.span())
    }
}

// These three have only places, which are checked with those of every other format.

impl Vet for Sign {
    fn vet(&mut self, json: Json, _: &mut Vetting) -> Parsed<()> {
        self.span = json.span();
        Ok(())
    }
}

impl Vet for Teleporter {
    fn vet(&mut self, json: Json, _: &mut Vetting) -> Parsed<()> {
        self.span = json.span();
        Ok(())
    }
}

impl Vet for Location {
    fn vet(&mut self, json: Json, _: &mut Vetting) -> Parsed<()> {
        self.span = json.span();
        Ok(())
    }
}
