//! Generated definitions that name each other at random, in circles too.
//!
//! An export refuses any change that its report does not name, so each of these must simply
//! succeed.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use shardwright_export::{Selection, Server, Subject, prepare};

use crate::support::{read, seeded};

const KINDS: [&str; 6] = ["item", "mobile", "loot", "item_list", "mobile_list", "shop"];

/// How many definitions there are of each kind. References also name one more, which is missing.
const OF_EACH_KIND: usize = 3;

fn reference(kinds: &'static [&'static str]) -> impl Strategy<Value = Value> + Clone {
    (select(kinds), 0..=OF_EACH_KIND)
        .prop_map(|(kind, number)| json!({ "kind": kind, "name": format!("{kind}{number}") }))
}

fn target() -> impl Strategy<Value = Value> + Clone {
    let plain = prop_oneof![
        8 => reference(&KINDS).prop_map(|reference| json!({ "reference": reference })),
        1 => select(vec![json!("nothing"), json!({ "graphic": 7 }), json!({ "graphic": 0xEED }), json!({ "tagged": "gem" }), json!({ "named": "mobile1" }), json!({ "opaque": "pack" })]),
    ];
    let option = (0..4, plain.clone())
        .prop_map(|(weight, value)| json!({ "weight": weight, "value": value }));
    let one_of =
        prop::collection::vec(option, 1..3).prop_map(|options| json!({ "one_of": options }));
    prop_oneof![6 => plain, 1 => one_of]
}

fn amount() -> impl Strategy<Value = Value> + Clone {
    select(vec![
        Value::Null,
        Value::Null,
        json!(2),
        json!("range(1:3)"),
    ])
}

fn chance() -> impl Strategy<Value = Value> + Clone {
    select(vec![
        Value::Null,
        Value::Null,
        Value::Null,
        json!(0.0),
        json!(0.25),
        json!(0.12345),
    ])
}

fn statement(kind: &'static [&'static str]) -> impl Strategy<Value = Value> {
    let set = select(vec![
        json!(["graphic", { "number": 1 }]),
        json!(["graphic", { "number": 0x203B }]),
        json!(["graphic", { "number": 0xE75 }]),
        json!(["body", { "number": 401 }]),
        json!(["sex", { "text": "male" }]),
        json!(["raw.race", { "text": "elf" }]),
        json!(["buy_price", { "number": 5 }]),
        json!(["max_hits", { "number": "range(5:9)" }]),
        json!(["hits", { "same": "str" }]),
        json!(["str", { "number": 20 }]),
        json!(["description", { "text": "note" }]),
        json!(["params.a", { "number": 3 }]),
        json!(["params.b", { "flag": true }]),
        json!(["tags", { "list": [{ "text": "gem" }] }]),
    ]);
    let slot = select(&["worn", "pack", "loot", "sells"][..]);
    let part = (slot, target(), amount(), chance()).prop_map(|(slot, target, amount, chance)| {
        json!({ "add": { "slot": slot, "target": target, "amount": amount, "chance": chance } })
    });
    let inherit = reference(kind).prop_map(|base| json!({ "inherit": base }));
    let arm = inherit
        .clone()
        .prop_map(|inherit| json!({ "weight": 1, "value": [inherit] }));
    prop_oneof![
        8 => set.prop_map(|set| json!({ "set": set })),
        4 => part,
        2 => inherit,
        1 => prop::collection::vec(arm, 2).prop_map(|arms| json!({ "choose": arms })),
        1 => target().prop_map(|target| json!({ "become": target })),
    ]
}

fn templates(kind: &'static [&'static str]) -> impl Strategy<Value = Vec<Value>> {
    let template = prop::collection::vec(statement(kind), 1..6)
        .prop_map(|statements| json!({ "statements": statements }));
    prop::collection::vec(template, OF_EACH_KIND).prop_map(|templates| named(kind, templates))
}

fn tables() -> impl Strategy<Value = Vec<Value>> {
    let entry = (target(), prop::option::of(0..4), amount(), chance()).prop_map(|(target, weight, amount, chance)| {
        json!({ "target": target, "weight": weight, "amount": amount, "chance": chance })
    });
    let mode = select(vec![
        json!({ "pick": 1 }),
        json!({ "pick": 1 }),
        json!({ "pick": 2 }),
        json!("each"),
    ]);
    let table = (mode, prop::collection::vec(entry, 0..4))
        .prop_map(|(mode, entries)| json!({ "mode": mode, "entries": entries }));
    prop::collection::vec(table, 4 * OF_EACH_KIND).prop_map(|tables| named(&KINDS[2..], tables))
}

/// Gives definitions their kinds and names.
fn named(kinds: &[&str], mut definitions: Vec<Value>) -> Vec<Value> {
    for (position, definition) in definitions.iter_mut().enumerate() {
        let kind = kinds[position / OF_EACH_KIND];
        let name = format!("{kind}{}", position % OF_EACH_KIND);
        definition["kind"] = kind.into();
        definition["id"] = name.as_str().into();
        definition["key"] = name.into();
    }
    definitions
}

fn spawner() -> impl Strategy<Value = Value> {
    let entry = (
        target(),
        prop::option::of(0..4),
        prop::option::weighted(0.2, 0..3),
    )
        .prop_map(
            |(target, weight, cap)| json!({ "target": target, "weight": weight, "cap": cap }),
        );
    let pool = (0..5, prop::collection::vec(entry, 0..4))
        .prop_map(|(cap, entries)| json!({ "cap": cap, "entries": entries }));
    prop::collection::vec(pool, 1..3).prop_map(|pools| {
        json!({ "guid": "", "place": { "facet": 0, "x": 9, "y": 9, "z": 0 }, "rule": { "pools": pools } })
    })
}

fn shard() -> impl Strategy<Value = String> {
    let spawners = prop::collection::vec(spawner(), 4);
    (templates(&["item"]), templates(&["mobile"]), tables(), spawners).prop_map(|(items, mobiles, tables, spawners)| {
        let templates = [items, mobiles].concat();
        let shard = json!({ "shardwright": 1, "templates": templates, "tables": tables, "spawners": spawners });
        // One record a line, so that a failure names its record.
        shard.to_string().replace("{\"statements\"", "\n{\"statements\"").replace("{\"mode\"", "\n{\"mode\"").replace("{\"guid\"", "\n{\"guid\"")
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded() })]

    #[test]
    fn no_tangle_of_definitions_is_changed_in_silence(shard in shard(), part in select(&Subject::ALL[..])) {
        let content = read(&[("shard.json", &shard)]);
        prop_assert_eq!(content.definitions().count(), KINDS.len() * OF_EACH_KIND, "{:?}", content.diagnostics);
        let part = Selection { only: vec![part], ..Selection::default() };
        for server in Server::ALL {
            for selection in [&Selection::default(), &part] {
                if let Err(error) = prepare(&content, server, selection) {
                    prop_assert!(false, "{} {:?}: {}", server.name, selection.only, error);
                }
            }
        }
    }
}
