//! Comparing templates and tables with their sources.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shardwright_content::{
    Action, Field, Kind, Reference, Resolved, ResolvedPart, Sex, Slot, Span, Table, Target,
    Template,
};
use shardwright_servers::{Definitions, FlatDefinitions};

use super::outcomes::{Lists, Walks, written_kind};
use super::values::means_the_same;
use super::{Compared, Comparison, Differences, SilentChange};
use crate::aspect::{Aspect, DefinitionId, RecordId};
use crate::fit::templates::respell;
use crate::flatten::{own_values, variants_of};

/// The fields that flattening can make of a template's parts.
const MADE_OF_PARTS: [Field; 5] = [
    Field::Gold,
    Field::HairStyle,
    Field::HairHue,
    Field::BeardStyle,
    Field::BeardHue,
];

/// The fields that a written template can have although its source does not: the graphic of another
/// variant, the body of its race, and the script for its behaviour.
const IMPLIED: [Field; 3] = [Field::Graphic, Field::Body, Field::Brain];

/// The sum of some counts, or the first of their failures in order.
fn total(results: Vec<Compared>) -> Compared {
    results.into_iter().sum()
}

impl Comparison<'_> {
    pub(super) fn templates(&self) -> Compared {
        let sources = self.selected.templates.par_iter();
        match &self.server.definitions {
            Definitions::Dfn(_) => self.compare_blocks(),
            Definitions::Scripts(_) => {
                total(sources.map(|source| self.compare_class(source)).collect())
            }
            Definitions::Json { .. } => {
                let pairs = sources.zip(&self.fitted.records.templates);
                total(
                    pairs
                        .map(|(source, fitted)| self.compare_reordered(source, fitted))
                        .collect(),
                )
            }
            Definitions::Toml(limits) => {
                let walks = Walks::new(self);
                // The content's own templates are resolved, as they were for flattening.
                let selected = self.selected.templates.iter();
                let kinds: FxHashSet<Kind> = selected.map(|template| template.kind).collect();
                let sources = self
                    .content
                    .templates
                    .par_iter()
                    .filter(|template| kinds.contains(&template.kind));
                total(
                    sources
                        .map(|source| self.compare_flattened(source, limits, &walks))
                        .collect(),
                )
            }
        }
    }

    pub(super) fn tables(&self) -> Compared {
        let sources = self.selected.tables.par_iter();
        match &self.server.definitions {
            Definitions::Dfn(_) => self.compare_dfn_lists(),
            Definitions::Scripts(_) => total(
                sources
                    .map(|source| self.require_used(source.into(), source.span))
                    .collect(),
            ),
            Definitions::Json { .. } => {
                let pairs = sources.zip(&self.fitted.records.tables);
                total(
                    pairs
                        .map(|(source, fitted)| require_equal(source, fitted))
                        .collect(),
                )
            }
            Definitions::Toml(_) => {
                let walks = Walks::new(self);
                // A shop is compared as a part of each of its vendors.
                let sources = sources.filter(|table| table.kind != Kind::Shop);
                total(
                    sources
                        .map(|source| self.compare_table(source, &walks))
                        .collect(),
                )
            }
        }
    }

    pub(super) fn require_left_out(&self, definition: DefinitionId, span: Span) -> Compared {
        let differences = Differences(vec![Aspect::Record]);
        self.require_named(&RecordId::Defined(definition), span, differences)?;
        Ok(0)
    }

    /// For a template whose statements may be in another order: whether they have the same effect.
    fn compare_reordered(&self, source: &Template, fitted: &Template) -> Compared {
        if source == fitted {
            return Ok(1);
        }
        let before = self.content.resolve(source);
        let after = self.content.resolve(fitted);
        let mut differences = Differences::default();
        for resolved in before.fields.iter().chain(&after.fields) {
            let field = resolved.field;
            differences.compare(
                Aspect::Field(field.clone()),
                before.get(field),
                after.get(field),
            );
        }
        if !other_than_values(source).eq(other_than_values(fitted)) {
            differences.add(Aspect::Statements);
        }
        self.require_named(&RecordId::of(source), source.span, differences)?;
        Ok(1)
    }

    /// Compares each variant that is written with its template in the export, after inheritance.
    fn compare_flattened(
        &self,
        source: &Template,
        limits: &FlatDefinitions,
        walks: &Walks,
    ) -> Compared {
        let ids = self.fitted.written_ids.of_template(&source.into());
        if ids.is_empty() {
            return self.require_left_out(source.into(), source.span);
        }
        let record = RecordId::of(source);
        let variants = variants_of(source, limits.most_variants, self.content);
        let mut differences = Differences::default();
        differences.compare(Aspect::Id, &source.id, ids[0]);
        differences.compare(Aspect::Variants, variants.len(), ids.len());
        for (id, (_, before)) in ids.into_iter().zip(&variants) {
            let Some(written) = self.read.template_with_id(source.kind, id) else {
                return Err(SilentChange {
                    span: source.span,
                    aspect: Aspect::Record,
                });
            };
            let after = self.read.resolve(written);
            self.compare_values(source.kind, before, &after, limits, &mut differences);
            if !before.parts.is_empty() || !after.parts.is_empty() {
                self.compare_parts(source, before, &after, walks, &mut differences);
            }
        }
        self.require_named(&record, source.span, differences)?;
        Ok(1)
    }

    fn compare_values(
        &self,
        kind: Kind,
        before: &Resolved,
        after: &Resolved,
        limits: &FlatDefinitions,
        differences: &mut Differences,
    ) {
        let mut expected = own_values(before);
        respell(kind, &mut expected, limits);
        // Being a vendor is having a shop and its script.
        expected.remove(&Field::Vendor);
        let made_of_parts: &[Field] = if before.parts.is_empty() {
            &[]
        } else {
            &MADE_OF_PARTS
        };
        for (field, setting) in &expected {
            let written = after.get(field);
            let is_kept = written.is_some_and(|written| {
                means_the_same(field, &setting.value, self.content, written, self.read)
            });
            if !is_kept && !made_of_parts.contains(field) {
                differences.add(Aspect::Field(field.clone()));
            }
        }
        for written in &after.fields {
            let field = written.field;
            // The server takes a mobile of a race for male unless it is told otherwise.
            let is_implied = IMPLIED.contains(field)
                || (*field == Field::Sex && Sex::of(&written.value) == Some(Sex::Male));
            if !expected.contains_key(field) && !made_of_parts.contains(field) && !is_implied {
                differences.add(Aspect::Field(field.clone()));
            }
        }
    }

    /// Compares which items a variant can wear, carry and trade.
    fn compare_parts(
        &self,
        source: &Template,
        before: &Resolved,
        after: &Resolved,
        walks: &Walks,
        differences: &mut Differences,
    ) {
        for aspect in [Aspect::Equipment, Aspect::Loot, Aspect::Shop] {
            // Equipment and shops are plain lists of items, while loot names tables.
            let lists = if aspect == Aspect::Loot {
                Lists::AreKept
            } else {
                Lists::OfNpcsAreKept
            };
            if self.is_named(&RecordId::of(source), &aspect) {
                continue;
            }
            let mut expected = walks.source(lists);
            let mut written = walks.written();
            for (walk, resolved) in [(&mut expected, before), (&mut written, after)] {
                for resolved in &resolved.parts {
                    if list_of(resolved, source.kind).as_ref() == Some(&aspect) {
                        walk.add(
                            &resolved.part.target,
                            resolved.part.chance.unwrap_or(1.0),
                            0,
                        );
                    }
                }
            }
            expected.compare(&written, aspect, differences);
        }
    }

    fn compare_table(&self, source: &Table, walks: &Walks) -> Compared {
        let record = RecordId::of(source);
        let Some(id) = self.fitted.written_ids.tables.get(&source.into()) else {
            return self.require_left_out(source.into(), source.span);
        };
        let Some(table) = self
            .read
            .table(&Reference::new(written_kind(source.kind), id.clone()))
        else {
            return Err(SilentChange {
                span: source.span,
                aspect: Aspect::Record,
            });
        };
        let mut differences = Differences::default();
        differences.compare(Aspect::Id, &source.id, id);
        differences.compare(Aspect::Amounts, source.mode, table.mode);
        differences.compare_properties(&source.properties, &table.properties);
        if !self.is_named(&record, &Aspect::Entries) {
            let mut expected = walks.source(Lists::AreKept);
            let mut written = walks.written();
            expected.add_table(source, 1.0, 0);
            written.add_table(table, 1.0, 0);
            expected.compare(&written, Aspect::Entries, &mut differences);
            expected.compare_odds(&written, &mut differences);
        }
        self.require_named(&record, source.span, differences)?;
        Ok(1)
    }
}

/// The statements of a template that do not set a field. Their order always counts.
fn other_than_values(template: &Template) -> impl Iterator<Item = &Action> {
    let actions = template
        .statements
        .iter()
        .map(|statement| &statement.action);
    actions.filter(|action| !matches!(action, Action::Set(..)))
}

fn require_equal(source: &Table, fitted: &Table) -> Compared {
    if source == fitted {
        Ok(1)
    } else {
        Err(SilentChange {
            span: source.span,
            aspect: Aspect::Entries,
        })
    }
}

/// The list of a flat template that a part belongs in, if it belongs in one.
fn list_of(resolved: &ResolvedPart, owner: Kind) -> Option<Aspect> {
    match resolved.part.slot {
        _ if matches!(resolved.part.target, Target::Opaque(_)) => None,
        Slot::Worn if owner == Kind::Mobile => Some(Aspect::Equipment),
        Slot::Sells | Slot::Buys if owner == Kind::Mobile => Some(Aspect::Shop),
        Slot::Worn | Slot::Pack | Slot::Inside | Slot::In(_) | Slot::Loot => Some(Aspect::Loot),
        _ => None,
    }
}
