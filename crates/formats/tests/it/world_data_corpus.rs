//! The stock data of ModernUO and ServUO, against counts that were made independently.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use shardwright_content::{Content, Era, FacetId, Role, Subject};
use shardwright_formats::ReadOptions;

use crate::server_counts::server_counts;
use crate::support::read_corpus;

fn tally<'a>(names: impl Iterator<Item = &'a str>) -> Value {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_insert(0) += 1);
    json!(counts)
}

fn per_facet(content: &Content, facets: impl Iterator<Item = FacetId>) -> Value {
    tally(facets.map(|facet| content.facets().name(facet)))
}

fn assert_places(content: &Content, expected: &Value) {
    let decorations = content.decorations.iter();
    let facets = per_facet(
        content,
        decorations.clone().map(|placement| placement.place.facet),
    );
    assert_eq!(facets, expected["decoration"]["distinct_per_facet"]);
    let kinds = decorations.map(|placement| match placement.object.role {
        Role::Door { .. } => "door",
        Role::Teleporter(_) => "teleporter",
        Role::Spawner(_) => "spawner",
        Role::Item | Role::Sign => "other",
    });
    assert_eq!(tally(kinds), expected["decoration"]["distinct_per_kind"]);
    let signs = per_facet(content, content.signs.iter().map(|sign| sign.place.facet));
    assert_eq!(signs, expected["signs"]["distinct_per_facet"]);
    let pads = per_facet(
        content,
        content.teleporters.iter().map(|pad| pad.place.facet),
    );
    assert_eq!(pads, expected["teleporters"]["pads_in_bounds_per_facet"]);
    let locations = per_facet(
        content,
        content
            .locations
            .iter()
            .map(|location| location.place.facet),
    );
    assert_eq!(locations, expected["locations"]["per_facet"]);
}

/// Every diagnostic of reading is expected, and every expected one that reading can find is there.
fn assert_faults(content: &Content, expected: &Value) {
    let mut found: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for diagnostic in &content.diagnostics {
        let code = if diagnostic.code.name == "out-of-bounds" {
            "teleporter-out-of-bounds"
        } else {
            diagnostic.code.name
        };
        let file = content.file(diagnostic.span.file).unwrap();
        found.entry(code).or_default().push(format!(
            "Data/{}:{}",
            file.relative,
            content.line_of(diagnostic.span)
        ));
    }
    let rules_of_check = [
        "door-graphic-mismatch",
        "spawner-cannot-fill",
        "spawner-never-spawns",
    ];
    for (code, defect) in expected["defects"].as_object().unwrap() {
        if !rules_of_check.contains(&code.as_str()) {
            let places = found.remove(code.as_str()).unwrap_or_default();
            assert_eq!(json!(places.len()), defect["count"], "{code}");
            let wanted: BTreeSet<String> = serde_json::from_value(defect["at"].clone()).unwrap();
            assert_eq!(BTreeSet::from_iter(places), wanted, "{code}");
        }
    }
    assert_eq!(found, BTreeMap::new());
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn stock_data_gives_the_expected_places_and_faults() {
    for server in ["modernuo", "servuo"] {
        let content = read_corpus(&format!("{server}/Data"), &ReadOptions::default());
        assert_places(&content, &server_counts(server));
        assert_faults(&content, &server_counts(server));
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn each_set_has_the_expected_placements() {
    for server in ["modernuo", "servuo"] {
        let sets = &server_counts(server)["decoration"]["placements_per_set"];
        let names: BTreeSet<String> = sets.as_object().unwrap().keys().cloned().collect();
        for name in &names {
            let options = ReadOptions {
                sets_on: [name.clone()].into(),
                sets_off: names.clone(),
                ..ReadOptions::default()
            };
            let content = read_corpus(&format!("{server}/Data"), &options);
            let doubled = content.left_out.iter().filter(|entry| {
                entry.subject == Subject::Decorations && entry.reason != "unreadable"
            });
            assert_eq!(
                json!(content.decorations.len() + doubled.count()),
                sets[name],
                "{server} {name}"
            );
        }
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn each_era_has_the_expected_spawners() {
    for (era, folders) in [(None, "shared+post-uoml"), (Some(Era::Ml), "shared+uoml")] {
        let content = read_corpus(
            "modernuo/Data",
            &ReadOptions {
                era,
                ..ReadOptions::default()
            },
        );
        let expected = &server_counts("modernuo")["spawners"][folders];
        let rules = content.spawners.iter().map(|spawner| &spawner.rule);
        assert_eq!(
            per_facet(
                &content,
                content.spawners.iter().map(|spawner| spawner.place.facet)
            ),
            expected["per_facet"]
        );
        assert_eq!(
            tally(rules.clone().map(|rule| rule.type_name())),
            expected["per_kind"]
        );
        assert_eq!(
            json!(rules.clone().map(|rule| rule.capacity()).sum::<u64>()),
            expected["capacity"]
        );
        assert_eq!(
            json!(rules.clone().map(|rule| rule.fillable()).sum::<u64>()),
            expected["fillable"]
        );
        assert_eq!(
            json!(rules.map(|rule| rule.entries().count()).sum::<usize>()),
            expected["entries"]
        );
        assert_eq!(
            (content.regions.len(), content.value_lists.len()),
            (398, 28)
        );
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn moongates_templates_load_without_a_diagnostic() {
    let content = read_corpus("moongate", &ReadOptions::default());
    assert_eq!(content.diagnostics, []);
    let with_templates: BTreeSet<_> = content
        .templates
        .iter()
        .map(|template| template.span.file)
        .collect();
    assert_eq!(with_templates.len(), 12);
}
