//! Short ways to write content.

use proptest::test_runner::{Config, RngSeed};
use shardwright_content::*;

pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn line(line: u32) -> Span {
    Span::new(FileId(0), line as usize..line as usize + 1)
}

/// Statements on lines 1, 2, and so on.
pub fn statements(actions: impl IntoIterator<Item = Action>) -> Vec<Statement> {
    (1..)
        .zip(actions)
        .map(|(at, action)| Statement {
            action,
            span: line(at),
        })
        .collect()
}

pub fn template(kind: Kind, key: &str, actions: impl IntoIterator<Item = Action>) -> Template {
    Template {
        statements: statements(actions).into(),
        ..Template::new(kind, key, line(1))
    }
}

pub fn item(key: &str, actions: impl IntoIterator<Item = Action>) -> Template {
    template(Kind::Item, key, actions)
}

pub fn mobile(key: &str, actions: impl IntoIterator<Item = Action>) -> Template {
    template(Kind::Mobile, key, actions)
}

pub fn loot(key: &str, mode: TableMode, entries: Vec<Entry>) -> Table {
    Table {
        kind: Kind::Loot,
        id: key.into(),
        key: key.into(),
        mode,
        entries,
        properties: Vec::new(),
        span: line(1),
    }
}

pub fn entry(weight: u32, target: Target) -> Entry {
    Entry {
        weight: Some(weight),
        ..Entry::new(target, line(1))
    }
}

pub fn set(field: Field, number: i64) -> Action {
    Action::Set(field, Value::number(number))
}

pub fn base(key: &str) -> Action {
    Action::Inherit(Reference::new(Kind::Item, key))
}

pub fn named(kind: Kind, key: &str) -> Target {
    Target::Reference(Reference::new(kind, key))
}

pub fn add(slot: Slot, target: Target) -> Action {
    Action::Add(Box::new(Part::new(slot, target)))
}

pub fn content(templates: Vec<Template>, tables: Vec<Table>) -> Content {
    Content::new(
        Records {
            templates,
            tables,
            ..Records::default()
        },
        ContentSettings::default(),
    )
}

pub fn find<'a>(content: &'a Content, key: &str) -> &'a Template {
    content
        .templates
        .iter()
        .find(|template| template.key == key)
        .unwrap()
}

pub fn codes_of(content: &Content) -> Vec<&'static str> {
    content
        .diagnostics
        .iter()
        .map(|diagnostic| diagnostic.code.name)
        .collect()
}
