//! Origin's template bank.

use std::collections::BTreeSet;

use proptest::prelude::*;
use shardwright_content::{
    Bounds, Content, Definition, Field, Graphic, Instance, Kind, Offset, Rect, Rng, Slot,
    SpawnArea, Template, Value,
};
use shardwright_formats::{ReadOptions, Source};

use crate::support::{lines_and_codes, read, seeded};

const DEFINES: &str =
    "HERON 6\nREEDS 70 80\nHATS { 5907 1 5908 1 }\nLOOP HATS\nSKILL_SWIM 18\nWIG 8251\n";
const NAMES: &str = "<1>\n<MALE Bram>\n<FEMALE Ysolde of the Fens>\n<@@@ END @@@>\n<2>\n<OTHER a heron>\n<@@@ END @@@>";

fn bank(table: &str) -> Content {
    let table = table.replace(';', "\n").replace("END", "<@@@ END @@@>");
    read(&[
        ("bank/templatestable.dat", &table),
        ("bank/defines", DEFINES),
        ("bank/namestable.dat", NAMES),
    ])
}

fn sound(table: &str) -> Content {
    let content = bank(table);
    assert_eq!(content.diagnostics, []);
    content
}

fn mobile(elements: &str) -> String {
    format!("<0>;<type NORMAL 400>;{elements};END")
}

fn template<'a>(content: &'a Content, name: &str) -> &'a Template {
    match content.find(name, &[Kind::Mobile, Kind::Item]) {
        Ok(Definition::Template(template)) => template,
        other => panic!("{name}: {other:?}"),
    }
}

fn ids(content: &Content) -> Vec<&str> {
    let templates = content.templates.iter();
    templates.map(|template| template.id.as_str()).collect()
}

fn rolls(content: &Content) -> Vec<Instance<'_>> {
    let mut rng = Rng::new(1);
    (0..400)
        .flat_map(|_| {
            content
                .instantiate(template(content, "0"), &mut rng)
                .instances
        })
        .collect()
}

fn numbers(content: &Content, field: Field) -> Vec<i64> {
    rolls(content)
        .iter()
        .filter_map(|made| made.integer(&field))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

#[test]
fn every_form_of_number() {
    let cases: [(&str, &[i64]); 9] = [
        ("007", &[7]),
        ("100d1", &[100]),
        ("2D2+10", &[12, 13, 14]),
        ("1d2-5", &[-4, -3]),
        ("-1d2+5", &[-7, -6]),
        ("!1d2+5", &[-7, -6, 6, 7]),
        ("1d2!5", &[-4, -3, 6, 7]),
        ("heron", &[6]),
        ("{ 1 1 1d2+4 2 9 0 }", &[1, 5, 6]),
    ];
    for (written, expected) in cases {
        assert_eq!(
            numbers(&sound(&mobile(&format!("<karma {written}>"))), Field::Karma),
            expected,
            "{written}"
        );
    }
}

#[test]
fn every_form_of_hue() {
    let cases: [(&str, &[i64]); 4] = [
        ("hue 38", &[38]),
        ("hue 38 0", &[38]),
        ("partialhue 5 6", &[0x8005, 0x8006]),
        ("hue { { 3 4 1 } 1 0 0 1 reeds 0 }", &[0, 3, 4]),
    ];
    for (written, expected) in cases {
        assert_eq!(
            numbers(&sound(&mobile(&format!("<{written}>"))), Field::Hue),
            expected,
            "{written}"
        );
    }
}

#[test]
fn the_framing_ignores_spacing_case_and_doubled_brackets() {
    let clean = sound("<0>;# Heron;<type NORMAL HERON>;<sk 18 5>;END");
    let loose = sound(
        "\u{feff}<< 0 >>\r\r;;#\t Heron \r;< TYPE\tnormal  heron > # wades;<Skill skill_swim 5>;<@@@end@@@>",
    );
    assert_eq!(rolls(&clean)[0].fields, rolls(&loose)[0].fields);
    assert_eq!(
        rolls(&clean)[0].integer(&Field::Skill("fishing".into())),
        Some(5)
    );
}

#[test]
fn stats_and_names_follow_what_an_overlay_sets() {
    let host =
        "<0>;# Host;<type NORMAL 400>;<name 001>;<hp STR>;<mana 9 4>;<eq 300001 ignored>;END";
    let content = sound(&format!(
        "{host};<1>;# Kit;<type NONE 0>;<sex FEMALE>;<strength 3d9>;<frequency 5>;END"
    ));
    for made in rolls(&content) {
        assert_eq!(made.text(&Field::Name).unwrap(), "Ysolde of the Fens");
        assert_eq!(
            made.integer(&Field::Hits).unwrap(),
            made.integer(&Field::Strength).unwrap()
        );
        assert_eq!(
            (made.integer(&Field::MaxMana), made.integer(&Field::Mana)),
            (Some(9), Some(4))
        );
        assert_eq!(
            (
                made.text(&Field::Description).unwrap().as_str(),
                made.get(&Field::Raw("frequency".into()))
            ),
            ("Host", None)
        );
    }
    let content = sound("<0>;<type NORMAL 400>;<eq 300001>;END;<1>;<type NORMAL 9>;<karma 2>;END");
    assert_eq!(
        (
            numbers(&content, Field::Body),
            numbers(&content, Field::Karma)
        ),
        (vec![400], vec![2])
    );
}

#[test]
fn equipment_goes_where_its_line_says() {
    let lines = "<eq wig reeds 1>;<eq 8254 match_hair 1 WEAR>;<eq 3701 0 0 1 label Bag>;<eq 3821 0 0 25 CONTAINED>;\
                 <eq 3962 0 0 1 IN bag>;<eq 100001 0 0 9 SELFCONTAINED AT -1 2 0 pet poi_cleanup>;\
                 <eq hats 0 0 1 SELLABLE>;<eq 3963 0 0 1 BUYABLE>";
    let content = sound(&format!(
        "<0>;<type SHOPKEEPER 400>;{lines};END;<1>;<type NORMAL heron>;END"
    ));
    let made = &rolls(&content)[0];
    let looks = |of: &Instance| {
        of.parts
            .iter()
            .map(|(slot, part)| (slot.clone(), part.look().unwrap()))
            .collect::<Vec<_>>()
    };
    let beside = Slot::Beside(Offset::new(-1, 2, 0));
    assert_eq!(
        looks(made),
        [
            (Slot::Worn, 8251),
            (Slot::Worn, 8254),
            (Slot::Worn, 3701),
            (beside, 6)
        ]
    );
    assert_eq!(
        looks(&made.parts[2].1),
        [(Slot::Inside, 3962), (Slot::Inside, 3821)]
    );
    assert_eq!(made.parts[2].1.parts[1].1.integer(&Field::Amount), Some(25));
    assert_eq!(
        made.parts[0].1.integer(&Field::Hue).unwrap(),
        made.parts[1].1.integer(&Field::Hue).unwrap()
    );
    assert_eq!(
        made.deferred
            .iter()
            .map(|part| part.slot.name())
            .collect::<Vec<_>>(),
        ["sells", "buys"]
    );
}

#[test]
fn what_the_client_cannot_wear_goes_into_the_pack() {
    let coins = "<1>;<type ITEM 3821>;END";
    let content = sound(&format!(
        "{};{coins}",
        mobile("<eq 3701 0 0 1>;<eq 5907 0 0 1>;<eq 5908 0 0 1>;<eq 100001 0 0 1>")
    ));
    let mut made = rolls(&content).remove(0);
    made.dress(&|graphic| {
        (graphic != Graphic(3821)).then_some(if graphic == Graphic(3701) { 21 } else { 6 })
    });
    let looks = |of: &Instance| {
        of.parts
            .iter()
            .map(|(_, part)| part.look().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (looks(&made), looks(&made.parts[0].1)),
        (vec![3701, 5907], vec![5908, 3821])
    );
}

#[test]
fn chance_and_required_parts() {
    let count = |line: &str| {
        rolls(&sound(&format!("<0>;<type ITEM 1>;{line};END")))
            .iter()
            .map(|made| made.parts.len())
            .collect::<Vec<_>>()
    };
    let magic: usize = count("<eq hats MAGIC 25 1 9 0 0 1>").iter().sum();
    assert!((70..130).contains(&magic), "{magic}");
    let required = count("<req { 200112 1 0 1 } 0 0 -1 AT 0 0 0>");
    assert!((160..240).contains(&required.len()) && required.iter().all(|&parts| parts == 1));
    assert!((160..240).contains(&rolls(&sound("<0>;<type ITEM { 5 1 0 1 }>;END")).len()));
}

#[test]
fn a_template_is_found_by_number_label_job_or_name() {
    let content = sound(
        "<3>;# Reed Cutter;<type NORMAL 400>;<job thatcher>;END;<1003>;# Reed Cutter;<type NORMAL 401>;END;\
         <500>;# wader Difficulty 2;<type NORMAL 6>;<name 2>;END;<7>;# Deed;<type ITEM 1>;END;<8>;# Deed;<type ITEM 2>;END",
    );
    assert_eq!(
        ids(&content),
        [
            "reed_cutter",
            "reed_cutter_female",
            "wader_difficulty_2",
            "deed_7",
            "deed_8"
        ]
    );
    for (name, key) in [
        ("1003", "1003"),
        ("ReedCutter", "3"),
        ("Thatcher", "3"),
        ("Heron", "500"),
        ("wader", "500"),
    ] {
        assert_eq!(content.spawnable(name).unwrap().key, key);
    }
    assert!(content.spawnable("Deed").is_err());
}

#[test]
fn a_broken_element_costs_only_its_line() {
    let too_deep = format!("<karma {}1{}>", "{ ".repeat(65), " 1 }".repeat(65));
    for (element, code) in [("<eq { 5 1>", "bad-line"), (&too_deep, "limit-exceeded")] {
        let content = bank(&mobile(&format!("{element};<fame 3>")));
        assert_eq!(lines_and_codes(&content), [(3, code)]);
        assert_eq!(numbers(&content, Field::Fame), [3]);
    }
}

#[test]
fn a_broken_frame_costs_no_other_template() {
    let content = bank("<0>;<type ITEM 1>;<1>;END;<0>;<type NORMAL 2>;END;<100000>;END;<2>");
    assert_eq!(content.templates.len(), 3);
    assert_eq!(numbers(&content, Field::Graphic), [1]);
}

#[test]
fn the_limit_on_symbols_is_for_the_whole_table() {
    let defines = format!("LONG {{ {}}}", "1 1 ".repeat(10_000));
    let uses = "<karma LONG>\n".repeat(30);
    let table = [0, 1].map(|number| format!("<{number}>\n<type NORMAL 1>\n{uses}<@@@ END @@@>\n"));
    let content = read(&[
        ("templatestable.dat", &table.concat()),
        ("defines", &defines),
    ]);
    let left_out: Vec<_> = (56..66).map(|line| (line, "limit-exceeded")).collect();
    assert_eq!(lines_and_codes(&content), left_out);
}

#[test]
fn a_word_that_rates_several_creatures_is_no_part_of_their_ids() {
    let labels = [
        "heron Stufe 1",
        "eel Stufe 2",
        "bog cat Stufe 2",
        "Orc Captain 2",
    ];
    let templates: Vec<String> = (0..)
        .zip(labels)
        .map(|(number, label)| format!("<{number}>;# {label};<type NORMAL 6>;END"))
        .collect();
    let content = sound(&templates.join(";"));
    assert_eq!(ids(&content), ["heron", "eel", "bog_cat", "orc_captain_2"]);
    assert_eq!(rolls(&content)[0].text(&Field::Name).unwrap(), "heron");
}

#[test]
fn a_later_table_builds_on_an_earlier_bank_and_overrides_it() {
    let stock = "<0>\n<type NORMAL 1>\n<@@@ END @@@>\n<5>\n<type NORMAL 9>\n<@@@ END @@@>";
    let own = "<0>\n<type NORMAL heron>\n<name 2>\n<eq 100005 0 0 1 AT 1 1 0>\n<@@@ END @@@>";
    let stock_files = [
        ("templatestable.dat", stock),
        ("defines", DEFINES),
        ("namestable.dat", NAMES),
    ];
    let sources = [
        Source::embedded("stock", stock_files),
        Source::embedded("own", [("templatestable.dat", own)]),
    ];
    let content = shardwright_formats::read(&sources, &ReadOptions::default()).unwrap();
    assert_eq!(lines_and_codes(&content), []);
    let made = &rolls(&content)[0];
    assert_eq!(made.text(&Field::Name).unwrap(), "a heron");
    assert_eq!((made.look(), made.parts[0].1.look()), (Some(6), Some(9)));
}

#[test]
fn a_table_alone_says_once_what_it_lacks() {
    let table = "<0>\n# Heron\n<type NORMAL heron>\n<name 2>\n<eq hats reeds 1>\n<eq HATS 0 0 1>\n<@@@ END @@@>";
    let content = read(&[("templatestable.dat", table)]);
    let undefined = "undefined-symbol";
    assert_eq!(
        lines_and_codes(&content),
        [
            (3, undefined),
            (4, "no-name"),
            (5, undefined),
            (5, undefined)
        ]
    );
    assert_eq!(
        rolls(&content)[0].get(&Field::Name),
        Some(&Value::text("Heron"))
    );
}

#[test]
fn a_table_named_as_the_source_finds_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let table = "<0>\n<type NORMAL heron>\n<name 2>\n<@@@ END @@@>";
    for (name, text) in [
        ("templatestable.dat", table),
        ("DEFINES", DEFINES),
        ("namestable.dat", NAMES),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let source = Source::Path(folder.path().join("templatestable.dat"));
    let content = shardwright_formats::read(&[source], &ReadOptions::default()).unwrap();
    assert_eq!(
        (lines_and_codes(&content), numbers(&content, Field::Body)),
        (vec![], vec![6])
    );
}

#[test]
fn tags_become_spawners_in_the_rectangles_that_start_with_them() {
    let table = "<4>\n<type SHOPKEEPER 400>\n<frequency 100>\n<region { FEN 0 FENHUT 0 }>\n<regionlimit { FEN 9 FENHUT 2 }>\n\
                 <@@@ END @@@>\n<1004>\n<type SHOPKEEPER 401>\n<frequency 200>\n<region fenhut>\n<regionlimit fenhut 3>\n<@@@ END @@@>";
    let regions = "version 1\n1 10 20 5 4 0 20 7 FenHut_1 17 0 0 0 0 a hut\n2 50 50 2 2 5 9 7 FENCE 0 0 0 0 0\n\
                   3 0 0 0 0 0 0 7 FEN 0 0 0 0 0\n4 0 0 128 100 0 0 7 FEN_SCALING 0 0 0 0 0\n5 9 9 9 9 0 0 7 OLDFEN 0 0 0 0 0";
    let content = read(&[("bank/templatestable.dat", table), ("regions.txt", regions)]);
    assert_eq!(
        (lines_and_codes(&content), content.regions.len()),
        (vec![], 4)
    );
    let shapes = content.spawners.iter().map(|spawner| {
        (
            spawner.rule.capacity(),
            spawner.rule.entries().count(),
            spawner.rule.max_delay,
        )
    });
    assert_eq!(
        shapes.collect::<Vec<_>>(),
        [(3, 2, 300), (4, 1, 600), (5, 1, 600)]
    );
    let hut = &content.spawners[0].rule;
    assert_eq!(
        hut.area,
        SpawnArea::within(Bounds {
            rect: Rect::between(10, 20, 14, 23),
            heights: Some((0, 20))
        })
    );
    assert!(hut.near_centre);
    assert_eq!(
        lines_and_codes(&read(&[("regions.txt", regions)])),
        [(0, "unread-file")]
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn dice_stay_within_what_they_say(count in 1..20i64, sides in 1..30i64, bonus in -50..50i64) {
        let content = sound(&mobile(&format!("<karma {count}d{sides}{bonus:+}>")));
        let bounds = content.resolve(&content.templates[0]).get(&Field::Karma).unwrap().bounds();
        prop_assert_eq!(bounds, Some((count + bonus, count * sides + bonus)));
    }

    #[test]
    fn no_element_is_dropped_in_silence(element in "<(eq|hue|sk|friends|region|hp)( (\\{|\\}|0|7|1d4|hats|reeds|é|AT|\")){0,7}>") {
        let content = bank(&mobile(&element));
        let is_kept = content.templates[0].statements.iter().any(|statement| content.line_of(statement.span) == 3);
        prop_assert!(is_kept || !content.diagnostics.is_empty() || element.starts_with("<friends { }"), "dropped");
    }
}
