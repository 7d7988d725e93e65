//! Items and mobiles. Each is resolved, fitted, and then written as its difference from one base.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Action, Definition, Field, Kind, Part, Reference, Resolved, Roll, Span, Target, Template, Text,
    Value, limits,
};

use super::catalog::{Catalog, MOST_VARIANTS, is_only_a_pick, subject};
use shardwright_formats::print::moongate_toml::{
    BODIES, EQUIPMENT, Key, LOOT, NOT_INHERITED, SOUNDS, loot,
};

/// A variant's values that are not fitted yet, each with its line.
pub(super) type Values<'c> = BTreeMap<Cow<'c, Field>, (Cow<'c, Value>, Span)>;

/// A template with all its values, as Moongate holds them.
pub(super) struct Fitted<'c> {
    pub source: &'c Template,
    pub id: Text,
    /// In the order of the keys, and then of the sub-tables.
    fields: Vec<(Field, Value)>,
    pub loot: Vec<Target>,
    pub equipment: Vec<Part>,
}

impl<'c> Catalog<'c> {
    pub fn fit_templates(&mut self, templates: impl Iterator<Item = &'c Template>) {
        let mut all: Vec<Fitted> = Vec::new();
        templates.for_each(|template| self.fit_variants(template, &mut all));
        let bases = self.bases(&all);
        for (fitted, base) in all.iter().zip(bases) {
            let base = base.map(|base| &all[base]);
            let known = self.content.base_of(fitted.source);
            if known.is_some_and(|known| base.is_none_or(|base| !std::ptr::eq(base.source, known)))
            {
                let what = "a base that Moongate cannot follow is left out; its values are written in full";
                self.losses
                    .add(subject(fitted.source.kind), what, fitted.source.span);
            }
            self.held.templates.push(fitted.against(base));
        }
    }

    fn fit_variants(&mut self, template: &'c Template, all: &mut Vec<Fitted<'c>>) {
        let address = std::ptr::from_ref(template);
        let fitting = &mut self.losses.of(subject(template.kind), template.span);
        let ids: Vec<Text> = match (self.items.get(&address), self.mobiles.get(&address)) {
            (Some(item), _) => vec![item.id.clone()],
            (_, Some(variants)) => variants.iter().map(|variant| variant.0.clone()).collect(),
            _ if template.kind == Kind::Overlay => {
                return fitting.lose("an overlay is written into each of its users");
            }
            _ if self.content.pick_of(template).is_some() => {
                return fitting.lose(
                    "a pick between items is left out; each of its users picks between them",
                );
            }
            _ => {
                return fitting
                    .lose("an item without a graphic is left out; its heirs have its values");
            }
        };
        let variants = self.content.variants(template, MOST_VARIANTS);
        if ids[0] != template.id {
            fitting.lose("an id that is taken gets a number");
        }
        if template.kind == Kind::Item && variants.len() > 1 {
            fitting.lose("an item with variants is its first one");
        } else if variants.len() > 1 || is_only_a_pick(template, self.content) {
            fitting.lose(
                "a pick between variants is its first one; spawns and lists pick between all",
            );
        }
        for (id, (_, resolved)) in ids.into_iter().zip(variants) {
            let fitted = self.fit_variant(template, id, resolved);
            all.push(fitted);
        }
    }

    fn fit_variant(
        &mut self,
        source: &'c Template,
        id: Text,
        resolved: Resolved<'c>,
    ) -> Fitted<'c> {
        let (kind, subject) = (source.kind, subject(source.kind));
        let mut fitted = Fitted {
            source,
            id,
            fields: Vec::new(),
            loot: Vec::new(),
            equipment: Vec::new(),
        };
        let fields = resolved
            .fields
            .into_iter()
            .filter(|field| *field.value != Value::Client);
        let mut values: Values = fields
            .map(|it| (Cow::Borrowed(it.field), (it.value, it.span)))
            .collect();
        for (_, span) in resolved.not_understood {
            self.losses.add(
                subject,
                "source text that is not understood is left out",
                span,
            );
        }
        self.untie(kind, &mut values);
        self.fit_parts(&resolved.parts, &mut values, &mut fitted);
        respell(kind, &mut values);
        if let Some(item) = self.items.get(&std::ptr::from_ref(source)) {
            values
                .entry(Cow::Borrowed(&Field::Graphic))
                .or_insert((Cow::Owned(Value::number(item.graphic)), source.span));
        } else if let Some(list) = self.draw_names(&fitted.id, &mut values) {
            fitted
                .fields
                .push((Field::Name, Value::Draw(Reference::new(Kind::Names, list))));
        }

        let mut shaped: Vec<_> = values
            .extract_if(.., |field, _| Key::of(kind, field).is_some())
            .filter_map(|member| Key::of(kind, &member.0).map(|key| (member, key)))
            .collect();
        shaped.sort_by_key(|(_, key)| key.position);
        for ((field, (value, span)), key) in shaped {
            match key.nearest(&value, self.content) {
                Some((value, is_exact)) => {
                    if !is_exact {
                        let name = field.name().0;
                        self.losses.add(
                            subject,
                            format!("`{name}` becomes the nearest value that Moongate holds"),
                            span,
                        );
                    }
                    fitted.fields.push((field.into_owned(), value));
                }
                None => _ = values.insert(field, (value, span)),
            }
        }
        values.into_iter().for_each(|(field, (_, span))| {
            self.losses
                .add(subject, format!("`{field}` is left out"), span)
        });
        self.order_damage(&mut fitted);
        fitted
    }

    /// Gives a field that repeats another's roll a roll of its own.
    fn untie(&mut self, kind: Kind, values: &mut Values<'c>) {
        let tied = values
            .iter()
            .filter_map(|(field, (value, span))| match &**value {
                Value::Same(other) => {
                    Some((field.clone(), (values.get(&**other)?.0.clone(), *span)))
                }
                _ => None,
            });
        for (field, value) in tied.collect::<Vec<_>>() {
            self.losses.add(
                subject(kind),
                format!("`{field}` is rolled by itself"),
                value.1,
            );
            values.insert(field, value);
        }
    }

    /// Takes a mobile's name, if it is left to chance, and gives the list to draw it from.
    fn draw_names(&mut self, id: &str, values: &mut Values<'c>) -> Option<Text> {
        let other = Text::new_static("other");
        let sex = values
            .get(&Field::Sex)
            .map_or(Some(&other), |sex| sex.0.as_text());
        let (name, span) = values.get(&Field::Name)?;
        let list = match &**name {
            Value::Draw(list) => match self.content.follow(list).ok()? {
                Definition::Values(list) => self.name_list(list, sex),
                _ => None,
            },
            Value::Choice(options) if options.iter().all(|it| it.value.as_text().is_some()) => {
                self.add_names(id, options.iter().map(|option| &option.value), *span)
            }
            _ => None,
        };
        list.inspect(|_| _ = values.remove(&Field::Name))
    }

    fn order_damage(&mut self, fitted: &mut Fitted) {
        let end = |field| fitted.get(field).and_then(Value::as_integer);
        if end(&Field::MinDamage)
            .zip(end(&Field::MaxDamage))
            .is_some_and(|(min, max)| min > max)
        {
            self.losses.add(
                "items",
                "a least damage above the most is left out",
                fitted.source.span,
            );
            fitted
                .fields
                .retain(|(field, _)| *field != Field::MinDamage);
        }
    }

    /// For each template, the position of the one that it is written as an heir of.
    fn bases(&self, all: &[Fitted<'c>]) -> Vec<Option<usize>> {
        let content = self.content;
        let firsts = all.iter().enumerate().rev();
        let positions: FxHashMap<*const Template, usize> = firsts
            .map(|(at, it)| (std::ptr::from_ref(it.source), at))
            .collect();
        let base = |fitted: &Fitted<'c>| {
            let first_option = match content.pick_of(fitted.source) {
                Some(Target::OneOf(options)) => {
                    options.first().and_then(|it| self.definition(&it.value))
                }
                _ => None,
            };
            let first_option = if let Some(Definition::Template(it)) = first_option {
                Some(it)
            } else {
                None
            };
            let known = content
                .base_of(fitted.source)
                .into_iter()
                .chain(content.bases_of(fitted.source));
            let candidates = first_option
                .into_iter()
                .chain(known)
                .filter(|base| !content.inherits_from(base, fitted.source));
            let mut written =
                candidates.filter_map(|base| positions.get(&std::ptr::from_ref(base)).copied());
            written.find(|&base| fitted.can_inherit(&all[base]))
        };
        let mut bases: Vec<Option<usize>> = all.iter().map(base).collect();
        // Cutting the chains that are too long also cuts any circle.
        for position in 0..bases.len() {
            if std::iter::successors(bases[position], |&base| bases[base])
                .nth(limits::NESTING - 1)
                .is_some()
            {
                bases[position] = None;
            }
        }
        bases
    }
}

/// Moves values to the fields under which Moongate has them.
fn respell(kind: Kind, values: &mut Values) {
    let raw = |name| Field::Raw(Text::new_static(name));
    // Moongate has only the most of each, and an instance starts with that.
    for (most, when_new) in [
        (Field::MaxHits, Field::Hits),
        (Field::MaxMana, Field::Mana),
        (Field::MaxStamina, Field::Stamina),
    ] {
        if let Some(value) = values.remove(&most) {
            let lost = Field::Raw(format!("{when_new} when new").into());
            let displaced = values
                .insert(Cow::Owned(when_new), value.clone())
                .filter(|old| old.0 != value.0);
            values.extend(displaced.map(|old| (Cow::Owned(lost), old)));
        }
    }
    if kind == Kind::Item {
        let damage = values
            .get(&Field::MaxDamage)
            .and_then(|(value, span)| Some((value.bounds()?.1, *span)));
        let layer = values
            .get(&Field::Layer)
            .and_then(|layer| layer.0.as_text());
        if let (Some((1.., span)), Some("two_handed")) = (damage, layer.map(Text::as_str)) {
            values
                .entry(Cow::Owned(raw("two_handed_weapon")))
                .or_insert((Cow::Owned(Value::Flag(true)), span));
        }
        return;
    }
    if let Some(percent) = values.remove(&raw("fleeat")) {
        values.insert(Cow::Owned(raw("flee_at")), percent);
    }
    let fixed = |field| {
        values
            .get(field)
            .and_then(|(value, span): &(Cow<Value>, Span)| Some((value.as_integer()?, *span)))
    };
    let body = fixed(&Field::Body);
    let (damage, sound) = (
        fixed(&Field::MinDamage).zip(fixed(&Field::MaxDamage)),
        fixed(&Field::BaseSound),
    );
    if let Some(((min, span), (max, _))) = damage.filter(|_| !values.contains_key(&Field::Damage)) {
        values.retain(|field, _| !matches!(**field, Field::MinDamage | Field::MaxDamage));
        values.insert(
            Cow::Owned(Field::Damage),
            (Cow::Owned(Roll::range(min, max).into()), span),
        );
    }
    if let Some((first, span)) = sound {
        values.remove(&Field::BaseSound);
        for (name, after) in SOUNDS.into_iter().zip(0..).filter(|_| first > 0) {
            let sound = (Cow::Owned(Value::number(first.saturating_add(after))), span);
            values
                .entry(Cow::Owned(Field::Sound(Text::new_static(name))))
                .or_insert(sound);
        }
    }
    // Moongate takes a mobile for male unless it is told otherwise.
    if let Some((_, span)) = body.filter(|body| {
        BODIES
            .iter()
            .any(|(_, male)| i64::from(*male) + 1 == body.0)
    }) {
        values
            .entry(Cow::Owned(Field::Sex))
            .or_insert((Cow::Owned(Value::text("female")), span));
    }
    if values
        .get(&Field::Sex)
        .is_some_and(|sex| *sex.0 == Value::text("other"))
    {
        values.remove(&Field::Sex);
    }
}

impl Fitted<'_> {
    fn get(&self, field: &Field) -> Option<&Value> {
        self.fields
            .iter()
            .find(|(own, _)| own == field)
            .map(|(_, value)| value)
    }

    /// An heir cannot unset what its base sets, put a list in place of its name, or have graphic 0 of its own.
    fn can_inherit(&self, base: &Fitted) -> bool {
        let own: FxHashMap<&Field, &Value> = self
            .fields
            .iter()
            .map(|(field, value)| (field, value))
            .collect();
        base.fields
            .iter()
            .all(|(field, inherited)| match (field, own.get(field)) {
                (_, None) => NOT_INHERITED.contains(field),
                (Field::Name, Some(Value::Draw(_))) => matches!(inherited, Value::Draw(_)),
                (Field::Graphic, Some(&graphic)) => {
                    graphic == inherited || graphic.as_integer() != Some(0)
                }
                _ => true,
            })
    }

    /// The template as it is written: what its base does not give it.
    fn against(&self, base: Option<&Fitted>) -> Template {
        let (kind, span) = (self.source.kind, self.source.span);
        let mut template = Template {
            id: self.id.clone(),
            ..Template::new(kind, &self.id, span)
        };
        if let Some(base) = base {
            template.push(Action::Inherit(Reference::new(kind, base.id.clone())), span);
        }
        let inherited: FxHashMap<&Field, &Value> = base
            .iter()
            .flat_map(|it| &it.fields)
            .map(|it| (&it.0, &it.1))
            .collect();
        let differs = |(field, value): &(Field, Value)| {
            inherited.get(field) != Some(&value) || NOT_INHERITED.contains(field)
        };
        let is_tag = |field: &Field| matches!(field, Field::Param(_));
        // An item's tags replace its base's as a whole.
        let has_own_tags = kind == Kind::Item
            && self
                .fields
                .iter()
                .any(|pair| is_tag(&pair.0) && differs(pair));
        for (field, value) in self
            .fields
            .iter()
            .filter(|it| differs(it) || it.0 == Field::Graphic || (has_own_tags && is_tag(&it.0)))
        {
            template.push(Action::Set(field.clone(), value.clone()), span);
        }
        let mut replace = |label: &'static str, parts: Vec<Part>| {
            let label = Text::new_static(label);
            template.push(Action::ClearLabelled(label.clone()), span);
            parts.into_iter().for_each(|part| {
                template.push(
                    Action::Add(Box::new(Part {
                        label: Some(label.clone()),
                        ..part
                    })),
                    span,
                )
            });
        };
        if self.loot != base.map_or(&[][..], |base| &base.loot) {
            replace(
                LOOT,
                self.loot
                    .iter()
                    .map(|table| loot(table.clone(), kind))
                    .collect(),
            );
        }
        if self.equipment != base.map_or(&[][..], |base| &base.equipment) {
            replace(EQUIPMENT, self.equipment.clone());
        }
        template
    }
}
