//! Names: the lists of `namestable.dat`, the names of instances, and the ids and aliases of templates.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Action, Diagnostic, Field, Kind, ListedValue, Records, Reference, Span, Statement, Template,
    Text, Value, ValueList, codes, loose_key, same_key,
};

use super::arguments::Arguments;
use super::blocks;
use super::ecology::trade_of;
use super::elements::Draft;
use crate::file::check_decoded;

const SEXES: [&str; 3] = ["male", "female", "other"];

/// Other formats number their lists too.
fn list_key(number: u32) -> Text {
    format!("origin_names_{number}").into()
}

pub(super) fn read_lists<'t>(
    lines: impl Iterator<Item = (Span, &'t str)>,
    records: &mut Records,
) -> BTreeMap<u32, ValueList> {
    let mut lists = BTreeMap::new();
    for block in blocks::read(lines, "name list", records) {
        let mut values = Vec::with_capacity(block.elements.len());
        for element in &block.elements {
            let Some(sex) = SEXES
                .into_iter()
                .find(|sex| element.is(sex) && !element.arguments.is_empty())
            else {
                records.report(Diagnostic::new(
                    codes::BAD_LINE,
                    element.span,
                    "expected MALE, FEMALE or OTHER and a name",
                ));
                continue;
            };
            check_decoded(element.arguments, element.span, records);
            values.push(ListedValue {
                value: Value::text(element.arguments),
                sex: Some(Text::new_static(sex)),
            });
        }
        let key = list_key(block.number);
        lists.insert(
            block.number,
            ValueList {
                kind: Kind::Names,
                id: key.clone(),
                key,
                values,
                span: block.span,
            },
        );
    }
    lists
}

impl Draft<'_> {
    /// The element `name`.
    pub fn name(&mut self, arguments: &mut Arguments) -> Option<()> {
        if arguments.peek().is_none()
            || (arguments.has_number() && !arguments.element.arguments.contains(' '))
        {
            let list = arguments.integer("the number of a name list")?;
            self.name_lists.push((list, self.template.statements.len()));
            return self.set(
                Field::Name,
                Value::Draw(Reference::literal(Kind::Names, list_key(list))),
            );
        }
        let name = arguments.text();
        arguments.warn(
            codes::LITERAL_NAME,
            format!("`{name}` is no name list, and is read as the name itself"),
        );
        self.set(Field::Name, Value::Text(name))
    }

    /// What it is called when nothing else names it.
    fn fallback_name(&self) -> Option<Value> {
        let label = self
            .block
            .label
            .as_deref()
            .filter(|_| self.template.kind == Kind::Mobile);
        last(&self.template, &Field::Param("lookAtText".into()))
            .cloned()
            .or_else(|| label.map(|it| Value::text(plain(it))))
    }
}

/// The value that a template itself gives a field.
fn last<'a>(template: &'a Template, field: &Field) -> Option<&'a Value> {
    template
        .statements
        .iter()
        .rev()
        .find_map(|statement| match &statement.action {
            Action::Set(set, value) if set == field => Some(value),
            _ => None,
        })
}

/// Gives every template its id, its aliases and a name that its instances can have.
pub(super) fn name_templates(
    drafts: &mut [Draft],
    lists: Option<&BTreeMap<u32, ValueList>>,
    records: &mut Records,
) {
    if let (None, Some(draft)) = (
        lists,
        drafts.iter().find(|draft| !draft.name_lists.is_empty()),
    ) {
        let span = draft.template.statements[draft.name_lists[0].1].span;
        let fault = Diagnostic::new(
            codes::NO_NAME,
            span,
            "there is no `namestable.dat`, so labels stand in for names",
        );
        records.report(fault.with_hint("put `namestable.dat` beside the table"));
    }
    let has = |list: &ValueList, sex| {
        list.values
            .iter()
            .any(|name| name.sex.as_deref() == Some(sex))
    };
    let sexes_of = |(&number, list)| {
        (
            number,
            SEXES.into_iter().filter(|&sex| has(list, sex)).collect(),
        )
    };
    let named_sexes: FxHashMap<u32, Vec<&str>> =
        lists.into_iter().flatten().map(sexes_of).collect();
    let own_sex = |draft: &Draft| {
        Some((
            draft.block.number,
            last(&draft.template, &Field::Sex)?.clone(),
        ))
    };
    let sexes: FxHashMap<u32, Value> = drafts.iter().filter_map(own_sex).collect();

    give_ids(drafts);
    for draft in drafts {
        let fallback = draft.fallback_name();
        let sex = [draft.block.number]
            .iter()
            .chain(draft.overlays.iter().rev())
            .find_map(|number| sexes.get(number));
        let unset = (!draft.is_overlay()).then(|| Value::text("other"));
        let possible = sex.map_or_else(|| Vec::from_iter(unset), Value::alternatives);
        for &(list, position) in &draft.name_lists {
            let mut possible = possible.iter().filter_map(Value::as_text);
            let message = match named_sexes
                .get(&list)
                .map(|named| possible.find(|sex| !named.contains(&sex.as_str())))
            {
                Some(None) => continue,
                Some(Some(sex)) => format!("name list {list} has no name for the sex `{sex}`"),
                None => format!("there is no name list {list}"),
            };
            let statement = &mut draft.template.statements[position];
            records
                .diagnostics
                .extend(lists.map(|_| Diagnostic::new(codes::NO_NAME, statement.span, message)));
            statement.action = Action::Set(Field::Name, fallback.clone().unwrap_or(Value::Unset));
        }
        // It goes first, so that an overlay's name replaces it.
        if let Some(name) = fallback
            .filter(|_| !draft.is_overlay() && last(&draft.template, &Field::Name).is_none())
        {
            let statement = Statement {
                action: Action::Set(Field::Name, name),
                span: draft.block.span,
            };
            draft.template.statements.insert(0, statement);
        }
        let only_name = match draft
            .name_lists
            .last()
            .and_then(|(list, _)| lists?.get(list))
            .map(|it| &it.values[..])
        {
            Some([only]) => Some(&only.value),
            _ => last(&draft.template, &Field::Name),
        };
        draft.template.aliases = aliases(draft, only_name);
    }
}

fn aliases(draft: &Draft, name: Option<&Value>) -> Vec<Text> {
    let label = draft.block.label.as_deref();
    let texts =
        [last(&draft.template, &Field::Title), name].map(|value| Some(value?.as_text()?.as_str()));
    let mut aliases: Vec<Text> = Vec::new();
    for alias in [label, label.map(plain)]
        .into_iter()
        .chain(texts.map(|it| it.map(without_article)))
        .flatten()
    {
        let is_new = aliases
            .iter()
            .chain([&draft.template.id])
            .all(|known| !same_key(known, alias));
        aliases.extend((is_new && alias.contains(char::is_alphabetic)).then(|| alias.into()));
    }
    aliases
}

fn without_article(name: &str) -> &str {
    name.strip_prefix("a ")
        .or_else(|| name.strip_prefix("an "))
        .unwrap_or(name)
}

/// A label without the rating that a creature's has, as in `orc Difficulty 5`.
fn plain(label: &str) -> &str {
    label
        .split_once(" Difficulty ")
        .map_or(label, |(name, _)| name)
}

/// An id is the label. The woman of a trade adds `_female`, and others that share a label add their number.
fn give_ids(drafts: &mut [Draft]) {
    let word_of = |draft: &Draft| {
        let label = plain(draft.block.label.as_deref().unwrap_or_default())
            .replace('\'', "")
            .to_lowercase();
        let words: Vec<&str> = label
            .split(|c: char| !c.is_alphanumeric())
            .filter(|it| !it.is_empty())
            .collect();
        if label.contains(char::is_alphabetic) {
            words.join("_")
        } else {
            format!("template_{}", draft.block.number)
        }
    };
    let words: FxHashMap<u32, String> = drafts
        .iter()
        .map(|draft| (draft.block.number, word_of(draft)))
        .collect();
    let wish = |draft: &Draft| {
        let (number, own) = (draft.block.number, &words[&draft.block.number]);
        let is_partner = trade_of(number) != number && words.get(&trade_of(number)) == Some(own);
        if is_partner {
            format!("{own}_female")
        } else {
            own.clone()
        }
    };
    let wishes: Vec<String> = drafts.iter().map(wish).collect();
    let mut wanted: FxHashMap<(Kind, Text), u32> = FxHashMap::default();
    for (draft, wish) in drafts.iter().zip(&wishes) {
        *wanted
            .entry((draft.template.kind, loose_key(wish)))
            .or_default() += 1;
    }
    let mut numbered = FxHashSet::default();
    for (draft, mut id) in drafts.iter_mut().zip(wishes) {
        let key = |id: &str| (draft.template.kind, loose_key(id));
        let mut is_free = wanted[&key(&id)] == 1;
        while !is_free {
            id = format!("{id}_{}", draft.block.number);
            is_free = !wanted.contains_key(&key(&id)) && numbered.insert(key(&id));
        }
        draft.template.id = id.into();
    }
}
