use proptest::prelude::*;
use shardwright_content::{Content, Era, FacetId, Place, SpawnArea};
use shardwright_formats::ReadOptions;

use crate::support::{lines_and_codes, read, read_corpus, read_with, seeded};

const LINE: &str = "*|Toad:Toad:Newt||Heron||||900|800|-3|2|30s|1.5|12|6|41|4|0|2|0|0|0";

fn with(text: &str) -> Content {
    read(&[("Data/Monsters/Marsh.MAP", text)])
}

#[test]
fn each_list_is_a_pool() {
    let content = with(&format!("## Marsh\r\n\r\n{LINE}\r\n"));
    assert_eq!(lines_and_codes(&content), []);
    let place = content.spawners[0].place;
    let rule = &content.spawners[0].rule;
    assert_eq!(
        (place, rule.name.as_str()),
        (Place::new(FacetId::TRAMMEL, 900, 800, -3), "Spawner (41)")
    );
    assert_eq!((rule.min_delay, rule.max_delay), (30, 90));
    assert_eq!(
        (rule.walking_range, &rule.area),
        (Some(12), &SpawnArea::Around(6))
    );
    assert_eq!(
        rule.pools
            .iter()
            .map(|pool| (pool.cap, pool.entries.len()))
            .collect::<Vec<_>>(),
        [(4, 3), (2, 1)]
    );
    assert_eq!(
        rule.entries()
            .map(|entry| content.position(entry.span).unwrap().column)
            .collect::<Vec<_>>(),
        [3, 8, 13, 19]
    );
}

#[test]
fn every_kind_of_line_end_counts_as_one() {
    for end in ["\n", "\r\n", "\r\r\n", "\r"] {
        let content = with(&format!("## Marsh{end}{LINE}{end}"));
        assert_eq!(content.line_of(content.spawners[0].span), 2, "{end:?}");
    }
}

#[test]
fn overrides_last_until_they_are_switched_off() {
    let content = with(&format!(
        "OverrideMap 0\noverrideid 7\noverridemintime 300\noverridemaxtime 2\n{LINE}\noverridemap -1\n{LINE}"
    ));
    let facets: Vec<u8> = content
        .spawners
        .iter()
        .map(|spawner| spawner.place.facet.0)
        .collect();
    let rule = &content.spawners[0].rule;
    assert_eq!(
        (facets, rule.name.as_str(), rule.min_delay, rule.max_delay),
        (vec![0, 1, 1], "Spawner (7)", 300, 300)
    );
}

#[test]
fn the_older_form_and_reagent_lines() {
    let content = with(&format!(
        "* Toad:Newt 1 2 3 1 5 10 8 4 9\n* Toad 1 2 4 1 5 10 8 4 77 6\nr{}",
        &LINE[1..]
    ));
    let shapes = content.spawners.iter().map(|spawner| {
        (
            spawner.rule.name.as_str(),
            spawner.rule.capacity(),
            spawner.rule.entries().count(),
        )
    });
    assert_eq!(
        shapes.collect::<Vec<_>>(),
        [
            ("Spawner", 9, 2),
            ("Spawner (77)", 6, 1),
            ("Spawner (41)", 6, 14)
        ]
    );
}

#[test]
fn the_era_chooses_one_world_and_a_shards_own_files_are_in_all() {
    let paths = [
        "Spawns/felucca/a.map",
        "Spawns/uoclassic/a.map",
        "Spawns/uoml/felucca/a.map",
        "own.map",
    ];
    for (era, world) in [
        (None, 0),
        (Some(Era::Sa), 0),
        (Some(Era::Aos), 1),
        (Some(Era::Ml), 2),
    ] {
        let content = read_with(
            &paths.map(|path| (path, LINE)),
            &ReadOptions {
                era,
                ..Default::default()
            },
        );
        assert_eq!(
            content
                .spawners
                .iter()
                .map(|spawner| content.settings().file_index(spawner.span.file).unwrap())
                .collect::<Vec<_>>(),
            [world, 3]
        );
    }
    assert_eq!(read(&[(paths[2], LINE)]).spawners.len(), 1);
    assert_eq!(
        lines_and_codes(&read(&[("Data/Common.map", "3\n+bank: 1 2 1 A bank")])),
        []
    );
}

#[test]
fn an_entry_may_have_arguments_and_settings() {
    let content = with(&LINE.replace("Heron", r#"Heron 3 SET hue 33 name "Old  Set""#));
    assert_eq!(lines_and_codes(&content), []);
    let entry = &content.spawners[0].rule.pools[1].entries[0];
    assert_eq!(entry.target.to_string(), "Heron");
    let expected = [
        ("parameters", "3"),
        ("properties", r#"hue 33 name "Old  Set""#),
    ];
    assert_eq!(
        entry.properties,
        expected.map(|(key, value)| (key.into(), value.into()))
    );
}

#[test]
fn an_override_may_have_a_unit_or_be_a_word() {
    let content = with(&format!(
        "overridemintime 2m\noverridemaxtime 1H\noverrideid fen\n{LINE}"
    ));
    assert_eq!(lines_and_codes(&content), []);
    let rule = &content.spawners[0].rule;
    assert_eq!((rule.min_delay, rule.max_delay), (120, 3600));
    assert_eq!(rule.name, "Spawner (fen)");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_line_is_dropped_in_silence(index in 1..22usize, field in "[-0-9a-z.:é |]{0,6}") {
        let mut fields: Vec<&str> = LINE.split('|').collect();
        fields[index] = &field;
        let content = with(&fields.join("|"));
        prop_assert!(!content.spawners.is_empty() || !content.diagnostics.is_empty());
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_three_stock_worlds() {
    for (era, lines) in [(None, 5488), (Some(Era::Ml), 5183), (Some(Era::T2a), 1770)] {
        let content = read_corpus(
            "premium",
            &ReadOptions {
                era,
                ..Default::default()
            },
        );
        let mut spans: Vec<_> = content
            .spawners
            .iter()
            .map(|spawner| spawner.span)
            .collect();
        spans.dedup();
        assert_eq!(
            spans.len(),
            lines,
            "{era:?}: {:?}",
            lines_and_codes(&content)
        );
    }
    let content = read_corpus("premium/trammel", &ReadOptions::default());
    assert_eq!(
        lines_and_codes(&content),
        [(320, "stray-text"), (7, "unknown-field")]
    );
}
