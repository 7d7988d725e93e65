//! Items and mobiles, as one template for each variant.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rayon::prelude::*;
use shardwright_content::{Field, Kind, Resolved, Span, Target, Template, Text, Value};

use super::{Catalog, is_only_a_pick, variants_of};
use crate::aspect::Aspect;

/// A field's value, and the line that sets it.
#[derive(Clone)]
pub(crate) struct Setting<'c> {
    pub value: Cow<'c, Value>,
    pub span: Span,
}

impl Setting<'_> {
    pub fn new(value: impl Into<Value>, span: Span) -> Self {
        Setting {
            value: Cow::Owned(value.into()),
            span,
        }
    }
}

pub(crate) type Values<'c> = BTreeMap<Field, Setting<'c>>;

/// One variant of a template, with all that it inherits.
pub(crate) struct FlatTemplate<'c> {
    pub source: &'c Template,
    pub id: Text,
    pub values: Values<'c>,
    pub equipment: Vec<Worn<'c>>,
    /// Loot tables, each of which is rolled once.
    pub loot: Vec<Target>,
    /// The position of its shop among the catalog's tables.
    pub shop: Option<usize>,
}

/// One thing that a mobile wears.
pub(crate) struct Worn<'c> {
    /// An item, or an even pick between items.
    pub target: Target,
    pub hue: Option<Setting<'c>>,
}

/// A variant's values, without those that it leaves to the client. A field that repeats another's
/// roll has the other's value.
pub(crate) fn own_values<'c>(variant: &Resolved<'c>) -> Values<'c> {
    let mut values = Values::new();
    for resolved in &variant.fields {
        let mut value = &resolved.value;
        if let Value::Same(other) = &**value
            && let Some(other) = variant.field(other)
        {
            value = &other.value;
        }
        if **value != Value::Client {
            values.insert(
                resolved.field.clone(),
                Setting {
                    value: value.clone(),
                    span: resolved.span,
                },
            );
        }
    }
    values
}

impl<'c> Catalog<'c> {
    pub(super) fn flatten_templates(
        &mut self,
        templates: Vec<&'c Template>,
    ) -> Vec<FlatTemplate<'c>> {
        let content = self.content;
        let most = self.limits.most_variants;
        let mut flat = Vec::new();
        // Resolving is most of the work, and is done in parallel a batch at a time to save memory.
        for batch in templates.chunks(1024) {
            let variants: Vec<_> = batch
                .par_iter()
                .map(|template| variants_of(template, most, content))
                .collect();
            for (template, variants) in batch.iter().zip(variants) {
                let ids = self.ids_of(template, variants.len());
                for (id, (_, variant)) in ids.into_iter().zip(&variants) {
                    flat.push(self.flatten_variant(template, id, variant));
                }
            }
        }
        flat
    }

    /// The ids of the variants that are written, after naming the loss of any others.
    fn ids_of(&mut self, template: &Template, variants: usize) -> Vec<Text> {
        let content = self.content;
        let ids: Vec<Text> = self
            .ids
            .of_template(&template.into())
            .into_iter()
            .cloned()
            .collect();
        let fitting = &mut self.fitting(template, template.span);
        let Some(first) = ids.first() else {
            fitting.leave_out(if template.kind == Kind::Overlay {
                "an overlay is left out; its values are written into each template that uses it"
            } else if content.pick_of(template).is_some() {
                "a pick between items is left out; what uses it picks between them itself"
            } else {
                "an item without a graphic is left out; the items based on it have its values"
            });
            return ids;
        };
        if *first != template.id {
            fitting.lose(Aspect::Id, "an id that is taken gets a number");
        }
        if template.kind == Kind::Item && variants > 1 {
            fitting.lose(
                Aspect::Variants,
                "an item with variants keeps only the first",
            );
        } else if variants > 1 || is_only_a_pick(template, content) {
            let what = "the id of a mobile with variants gives the first of them; spawns and lists pick between all";
            fitting.lose(Aspect::Variants, what);
        }
        ids
    }

    fn flatten_variant(
        &mut self,
        source: &'c Template,
        id: Text,
        variant: &Resolved<'c>,
    ) -> FlatTemplate<'c> {
        for (_, span) in &variant.not_understood {
            let what = "source text that is not understood is left out";
            self.fitting(source, *span).lose(Aspect::Statements, what);
        }
        for resolved in &variant.fields {
            if let Value::Same(other) = &*resolved.value
                && variant.get(other).is_some()
            {
                let what = format!(
                    "`{}` is rolled by itself, rather than copied from another field",
                    resolved.field
                );
                self.fitting(source, resolved.span)
                    .lose(Aspect::Statements, what);
            }
        }
        let mut flat = FlatTemplate {
            source,
            id,
            values: own_values(variant),
            equipment: Vec::new(),
            loot: Vec::new(),
            shop: None,
        };
        self.flatten_parts(&variant.parts, &mut flat);
        if source.kind == Kind::Mobile {
            self.choose_brain(&mut flat);
        }
        flat
    }
}
