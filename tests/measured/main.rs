//! Templates against tables that were measured in running servers.
//!
//! `--nocapture` prints each disagreement.

mod creatures;
mod items;

use std::collections::BTreeMap;

use shardwright::content::{Content, Era, Field, Kind, Reference, Resolved, Template, Value};
use shardwright::formats::{ReadOptions, Source};

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set"))
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS and SHARDWRIGHT_SERVUO_SCRIPTS"]
fn upstream_servuo_agrees_with_its_running_server() {
    let tables = variable("SHARDWRIGHT_CORPUS") + "/../expected/servuo";
    assert_agrees(&variable("SHARDWRIGHT_SERVUO_SCRIPTS"), Era::Ej, &tables);
}

#[test]
#[ignore = "needs SHARDWRIGHT_MEASURED_SCRIPTS, SHARDWRIGHT_MEASURED_ERA and SHARDWRIGHT_MEASURED_TABLES"]
fn upstream_another_server_agrees_with_what_was_measured_in_it() {
    assert_agrees(
        &variable("SHARDWRIGHT_MEASURED_SCRIPTS"),
        variable("SHARDWRIGHT_MEASURED_ERA").parse().unwrap(),
        &variable("SHARDWRIGHT_MEASURED_TABLES"),
    );
}

/// `tables` is the path of the two tables, up to `-creatures.tsv` and `-items.tsv`.
fn assert_agrees(scripts: &str, era: Era, tables: &str) {
    let options = ReadOptions {
        era: Some(era),
        ..ReadOptions::default()
    };
    let content = shardwright::formats::read(&[Source::Path(scripts.into())], &options).unwrap();
    let creatures = rows(&format!("{tables}-creatures.tsv"));
    let items = rows(&format!("{tables}-items.tsv"));
    let with_gold = creatures
        .iter()
        .filter(|row| row.decimal("loot_gold_mean") > 0.0);
    let vendors = creatures.iter().filter(|row| !row.text("wares").is_empty());
    let judge = |name, kind, rows: Vec<&Row>, compare| share(name, &content, kind, &rows, compare);
    let shares = [
        judge(
            "creatures",
            Kind::Mobile,
            creatures.iter().collect(),
            creatures::compare as Compare,
        ),
        judge("items", Kind::Item, items.iter().collect(), items::compare),
        judge(
            "gold",
            Kind::Mobile,
            with_gold.collect(),
            creatures::compare_gold,
        ),
        judge(
            "vendors",
            Kind::Mobile,
            vendors.collect(),
            creatures::compare_wares,
        ),
    ];
    for (share, least) in shares.into_iter().zip([0.98, 0.99, 0.95, 0.95]) {
        assert!(share >= least, "{shares:?}");
    }
}

/// Gives each way in which a template disagrees with its row.
type Compare = fn(&Content, &Template, &Row) -> Vec<String>;

/// The share of the rows that agree.
fn share(name: &str, content: &Content, kind: Kind, rows: &[&Row], compare: Compare) -> f64 {
    let mut agreeing = 0;
    for row in rows {
        let class = row.text("class");
        let faults = match content.template(&Reference::new(kind, class)) {
            Some(template) => compare(content, template, row),
            None => vec!["no template".to_owned()],
        };
        if faults.is_empty() {
            agreeing += 1;
        } else {
            eprintln!("{name} {class}: {}", faults.join("; "));
        }
    }
    eprintln!("{name}: {agreeing} of {} agree", rows.len());
    f64::from(agreeing) / rows.len() as f64
}

/// The cells of one class, by the name of their column.
struct Row(BTreeMap<String, String>);

fn rows(path: &str) -> Vec<Row> {
    let table = std::fs::read_to_string(path).unwrap();
    let mut lines = table.lines().map(|line| line.split('\t').map(String::from));
    let heading = lines.next().unwrap();
    lines
        .map(|cells| Row(heading.clone().zip(cells).collect()))
        .collect()
}

impl Row {
    fn text(&self, column: &str) -> &str {
        self.0.get(column).map_or("", String::as_str)
    }

    /// A table may have the column `pack_has_loot`. Its gold is then all that is in the pack at
    /// death, and its `pack` may hold loot.
    fn pack_has_loot(&self) -> bool {
        self.text("pack_has_loot") == "true"
    }

    fn decimal(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap_or(0.0)
    }

    /// The least and the greatest that were seen.
    fn ends(&self, column: &str) -> (i64, i64) {
        let end = |suffix| self.decimal(&format!("{column}_{suffix}")) as i64;
        (end("min"), end("max"))
    }
}

/// `3` or `3..7`.
fn ends(written: &str) -> (i64, i64) {
    let (least, most) = written.split_once("..").unwrap_or((written, written));
    (least.parse().unwrap(), most.parse().unwrap())
}

/// All that a field can be.
fn alternatives(resolved: &Resolved, field: &Field) -> Vec<Value> {
    match resolved.get(field) {
        Some(Value::Same(earlier)) => alternatives(resolved, earlier),
        Some(value) => value.alternatives(),
        None => vec![Value::Unset],
    }
}

/// What is wrong, unless both of the measured ends can occur. `unset` is the server's default.
fn compare_ends(
    resolved: &Resolved,
    field: &Field,
    seen: (i64, i64),
    unset: i64,
) -> Option<String> {
    let ranges: Vec<(i64, i64)> = alternatives(resolved, field)
        .iter()
        .map(|value| value.bounds().unwrap_or((unset, unset)))
        .collect();
    let can_occur = |end| ranges.iter().any(|&(min, max)| (min..=max).contains(&end));
    // Twenty draws all but certainly span a third of their range.
    let is_too_wide = matches!(ranges[..], [(min, max)] if 3 * (seen.1 - seen.0 + 1) < max - min);
    let agrees = can_occur(seen.0) && can_occur(seen.1) && !is_too_wide;
    (!agrees).then(|| format!("{field} is {ranges:?}, not {seen:?}"))
}

/// The same for a text. The cell has a few with `|` between, or the count of many and one of them.
fn compare_text(resolved: &Resolved, field: &Field, cell: &str) -> Option<String> {
    let seen = cell.split_once(" values) ").map_or(cell, |(_, one)| one);
    let values = alternatives(resolved, field);
    let can_occur = |seen: &str| {
        values.iter().any(|value| match value {
            Value::Text(text) => text == seen,
            Value::Draw(_) => true,
            _ => seen.is_empty(),
        })
    };
    (!seen.split('|').all(can_occur)).then(|| format!("{field} is {values:?}, not `{cell}`"))
}
