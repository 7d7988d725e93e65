//! Origin's own bank, against tables from an independent reader.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;
use shardwright_content::{Action, Content, Field, Instance, Kind, Rng, Severity, Spawner, Value};
use shardwright_formats::ReadOptions;

use crate::support::{corpus_text, read_corpus};

fn edition(name: &str) -> Content {
    read_corpus(&format!("origin/{name}"), &ReadOptions::default())
}

fn counts() -> Json {
    serde_json::from_str(&corpus_text("../expected/origin-counts.json")).unwrap()
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn templates_have_the_expected_values_and_lose_no_element() {
    let content = edition("original");
    let expected = corpus_text("../expected/origin-templates.tsv");
    assert_eq!(content.templates.len(), expected.lines().count() - 1);
    for (template, row) in content.templates.iter().zip(expected.lines().skip(1)) {
        let row: Vec<&str> = row.split('\t').collect();
        let mut own = template.clone();
        own.statements
            .retain(|statement| matches!(statement.action, Action::Set(..)));
        let own = content.resolve(&own);
        let text = |field| {
            own.get(&field)
                .and_then(Value::as_text)
                .map_or(String::new(), ToString::to_string)
        };
        let (kind, look) = match template.kind {
            Kind::Item => ("ITEM".to_owned(), Field::Graphic),
            Kind::Mobile => (text(Field::Raw("type".into())).to_uppercase(), Field::Body),
            _ => ("NONE".to_owned(), Field::Body),
        };
        assert_eq!(
            [
                template.key.to_string(),
                content.line_of(template.span).to_string(),
                text(Field::Title)
            ],
            [row[0], row[1], row[5]]
        );
        assert_eq!(
            kind,
            if row[2].is_empty() {
                "NONE"
            } else {
                row[2].trim_start_matches("NORMAL")
            },
            "{row:?}"
        );
        if template.kind != Kind::Overlay {
            let looks = own
                .get(&look)
                .unwrap()
                .alternatives()
                .into_iter()
                .map(|look| look.as_integer().unwrap());
            assert_eq!(
                looks.collect::<BTreeSet<_>>(),
                row[3]
                    .split(',')
                    .map(|look| look.parse().unwrap())
                    .collect()
            );
            assert_eq!(text(Field::Description), row[4]);
        }
        for (field, bounds) in [Field::Strength, Field::Dexterity, Field::Intelligence]
            .iter()
            .zip(row[8..].chunks(2))
        {
            assert_eq!(
                own.get(field).and_then(Value::bounds),
                bounds[0].parse().ok().zip(bounds[1].parse().ok())
            );
        }
        // An overlay's `type` is its kind, and no statement.
        let mut lines: BTreeSet<u32> = template
            .statements
            .iter()
            .map(|statement| content.line_of(statement.span))
            .collect();
        lines.remove(&content.line_of(template.span));
        assert_eq!(
            (lines.len() + usize::from(row[2] == "NONE")).to_string(),
            row[6],
            "{row:?}"
        );
    }
    let names: usize = content
        .value_lists
        .iter()
        .map(|list| list.values.len())
        .sum();
    assert_eq!((content.value_lists.len(), names), (98, 3452));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_known_defects_are_found_at_their_lines() {
    let mut expected: BTreeSet<(&str, u64, usize)> = BTreeSet::new();
    let counts = counts();
    for (finding, lines) in counts["findings"].as_object().unwrap() {
        let code = match finding.as_str() {
            "glued-brace" | "missing-amount" | "tag-without-number" | "unclosed-name"
            | "unclosed-quote" => "repaired",
            "duplicate-define" | "duplicate-skill" => "duplicate-definition",
            "extra-token" => "stray-text",
            "unknown-placement" => "bad-value",
            "missing-template" => "unknown-name",
            "cycle" | "zero-weight" => continue,
            same => same,
        };
        // Cycles, and the missing or weightless objects of an `eq`, are found by the checks.
        for line in lines
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Json::as_u64)
            .filter(|&line| line != 18665)
        {
            (0..).find(|&nth| expected.insert((code, line, nth)));
        }
    }
    let mut found = BTreeSet::new();
    let content = edition("original");
    for diagnostic in &content.diagnostics {
        assert_ne!(diagnostic.severity, Severity::Error, "{diagnostic:?}");
        (0..).find(|&nth| {
            found.insert((
                diagnostic.code.name,
                content.line_of(diagnostic.span).into(),
                nth,
            ))
        });
    }
    assert_eq!(
        (&found - &expected, &expected - &found),
        (BTreeSet::new(), BTreeSet::new())
    );

    let corrected = edition("corrected");
    assert_eq!(corrected.templates.len(), 617);
    assert_eq!(
        corrected
            .diagnostics
            .iter()
            .find(|diagnostic| diagnostic.severity == Severity::Error),
        None
    );
    assert_eq!(
        corrected
            .diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.code.name == "undefined-symbol")
            .count(),
        148
    );
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn each_rectangle_has_the_expected_limits() {
    let mut expected = BTreeMap::new();
    for (region, limits) in counts()["limits"].as_object().unwrap() {
        for (template, limit) in limits.as_object().unwrap() {
            expected.insert(
                Spawner::guid_of(&format!("origin:{region}:{template}")),
                limit.as_u64().unwrap(),
            );
        }
    }
    let content = edition("original");
    assert_eq!(
        expected,
        content
            .spawners
            .iter()
            .map(|spawner| (spawner.guid.clone(), spawner.rule.fillable()))
            .collect()
    );
    assert_eq!(
        (
            content.spawners.len(),
            expected.values().sum::<u64>(),
            content.regions.len()
        ),
        (148, 1048, 50)
    );
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn every_template_rolls_within_its_ranges() {
    // Without optimisation, a thousand of each would take a minute.
    const ROLLS: usize = if cfg!(debug_assertions) { 30 } else { 1000 };
    for content in [edition("original"), edition("corrected")] {
        let mut rng = Rng::new(1);
        for template in content
            .templates
            .iter()
            .filter(|template| template.kind != Kind::Overlay)
        {
            let resolved = content.resolve(template);
            let ranges: Vec<_> = resolved
                .fields
                .iter()
                .filter_map(|set| Some((set.field, set.value.bounds()?)))
                .collect();
            for _ in 0..ROLLS {
                let made = content.instantiate(template, &mut rng);
                let ([instance], false) = (&made.instances[..], made.past_limit) else {
                    panic!("{}", template.key)
                };
                assert!(all_have_a_look(instance), "{}", template.key);
                assert!(
                    template.kind == Kind::Item || instance.text(&Field::Name).is_some(),
                    "{}",
                    template.key
                );
                for &(field, (min, max)) in &ranges {
                    let (low, high) = instance
                        .get(field)
                        .and_then(Value::bounds)
                        .unwrap_or((min, max));
                    assert!(min <= low && high <= max, "{field} of {}", template.key);
                }
            }
        }
    }
}

fn all_have_a_look(instance: &Instance) -> bool {
    instance.look().is_some() && instance.parts.iter().all(|(_, part)| all_have_a_look(part))
}
