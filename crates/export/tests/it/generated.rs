//! Generated content with awkward names, through each target and back.

use proptest::prelude::*;
use serde_json::{Value, json};
use shardwright_content::{Content, Severity, Span};
use shardwright_export::{Selection, Server, prepare};

use crate::support::{diagnostics, read, round_trip, seeded};

fn text() -> impl Strategy<Value = String> + Clone {
    let awkward = "([a-zA-Z0-9 \"'<>&;=,:/#(){}\\\\.éЖ漢\t\n\r\u{1}-]|:MX=|:OBJ=|null|true){0,8}";
    prop_oneof![2 => awkward, 1 => "[A-Z][a-z]{1,6}"]
}

fn properties(names: &'static [&'static str]) -> impl Strategy<Value = Vec<(String, String)>> {
    let name = prop_oneof![1 => text(), 3 => prop::sample::select(names).prop_map(String::from)];
    prop::collection::vec((name, prop_oneof![text(), "[0-9]"]), 0..3)
}

fn bounds() -> impl Strategy<Value = Value> {
    let heights = prop::option::of((
        prop::sample::select(&[-128, 0][..]),
        prop::sample::select(&[20, 126, 127][..]),
    ));
    (0..6, 1..9, heights).prop_map(
        |(x, y, heights)| json!({ "x1": x, "y1": 1, "x2": 5, "y2": y, "heights": heights }),
    )
}

fn rule() -> impl Strategy<Value = Value> {
    let numbers = || prop::option::of(0..4);
    let keys = &["spec", "parameters", "properties", "SB", "CA"];
    let entry = (text(), numbers(), numbers(), properties(keys)).prop_map(|(name, weight, cap, properties)| {
        json!({ "target": { "named": name }, "weight": weight, "cap": cap, "properties": properties })
    });
    let pool = (0..5, prop::collection::vec(entry, 0..3))
        .prop_map(|(cap, entries)| json!({ "cap": cap, "entries": entries }));
    let area = prop_oneof![
        (0..5).prop_map(|range| json!({ "around": range })),
        text().prop_map(|name| json!({ "region": name })),
        prop::collection::vec(bounds(), 0..3)
            .prop_map(|bounds| json!({ "within": { "bounds": bounds } })),
    ];
    let trigger = prop_oneof![
        Just(json!("timer")),
        (0..3).prop_map(|range| json!({ "proximity": range }))
    ];
    let kept = properties(&[
        "spawnMessage",
        "ProximityTriggerMessage",
        "instant",
        "Amount",
        "spawnPositionMode",
    ]);
    (text(), area, prop::collection::vec(pool, 1..3), trigger, numbers(), 0..90_000, any::<bool>(), kept).prop_map(
        |(name, area, pools, trigger, walking_range, min_delay, group, properties)| {
            json!({
                "name": name, "area": area, "pools": pools, "trigger": trigger, "walking_range": walking_range,
                "min_delay": min_delay, "max_delay": 90_000, "group": group, "properties": properties,
            })
        },
    )
}

fn object() -> impl Strategy<Value = Value> {
    let link = |activation| json!({ "teleporter": { "point": { "x": 1, "y": 2, "z": 3 }, "activation": activation } });
    let role = prop_oneof![
        prop::sample::select(vec![
            json!("item"),
            json!("sign"),
            json!({ "door": {} }),
            link(json!("use"))
        ]),
        text().prop_map(move |text| link(json!({ "speech": { "substring": text, "range": 2 } }))),
        rule().prop_map(|rule| json!({ "spawner": rule })),
    ];
    let types = ["", "Static", "MetalDoor", "Spawner", "KeywordTeleporter"];
    let type_name = prop_oneof![
        text(),
        prop::sample::select(types.to_vec()).prop_map(String::from)
    ];
    let graphic = prop::sample::select(&[0, 0x675][..]);
    (type_name, graphic, prop::option::of(text()), role, properties(&["Light", "Facing", "PointDest", "Range", "hue"])).prop_map(
        |(type_name, graphic, name, role, properties)| {
            json!({ "type_name": type_name, "graphic": graphic, "name": name, "role": role, "properties": properties })
        },
    )
}

fn template() -> impl Strategy<Value = Value> {
    let fields = [
        "name",
        "hue",
        "script",
        "layer",
        "tags",
        "hits",
        "skills.magery",
        "params.a b",
        "raw.rarity",
    ];
    let value = prop_oneof![
        text().prop_map(|text| json!({ "text": text })),
        text().prop_map(|text| json!({ "list": [{ "text": text }] })),
        prop::sample::select(vec![
            json!({ "number": 3 }),
            json!({ "number": "range(1:5)" }),
            json!("unset")
        ]),
    ];
    let field =
        (prop::sample::select(fields.to_vec()), value).prop_map(|set| json!({ "set": set }));
    let statement = prop_oneof![5 => field, 1 => Just(json!({ "overlay": { "kind": "overlay", "name": "x" } }))];
    (prop::sample::select(&["item", "mobile"][..]), text(), text(), prop::collection::vec(statement, 0..6))
        .prop_map(|(kind, id, key, statements)| json!({ "kind": kind, "id": id, "key": key, "statements": statements }))
}

/// The line of [`shard`] that has the template.
const TEMPLATE_LINE: u32 = 7;

/// An extension file with one record of each kind, each on a line of its own.
fn shard() -> impl Strategy<Value = String> {
    let region = (
        prop::option::of(text()),
        bounds(),
        properties(&["$type", "Priority", "Parent", "type"]),
    );
    let location = (text(), prop::collection::vec(text(), 0..3));
    (0..6, object(), text(), rule(), location, region, template()).prop_map(
        |(facet, object, sign, rule, (name, categories), (region, area, properties), template)| {
            let place = json!({ "facet": facet, "x": 3, "y": 3, "z": 0 });
            let lists = json!({
                "decorations": { "object": object, "rest": sign, "places": [[facet, 3, 3, 0]] },
                "signs": { "place": place, "graphic": 1, "text": sign },
                "spawners": { "guid": "", "place": place, "rule": rule },
                "locations": { "name": name, "categories": categories, "place": place },
                "regions": { "name": region, "facet": facet, "areas": [area], "properties": properties },
                "templates": template,
            });
            let lines = lists.as_object().unwrap().iter().map(|(key, record)| format!(",\n\"{key}\": [{record}]"));
            format!("{{\"shardwright\": 1{}}}", lines.collect::<String>())
        },
    )
}

/// The first record of each kind, as its span and the texts that no target may change without
/// saying so.
fn texts(content: &Content) -> [Option<(Span, Value)>; 5] {
    [
        content.decorations.first().map(|placed| {
            (
                placed.span,
                json!([placed.object.name, placed.object.properties, placed.rest]),
            )
        }),
        content.signs.first().map(|sign| (sign.span, json!(sign))),
        content.spawners.first().map(|spawner| {
            let names: Vec<_> = spawner
                .rule
                .entries()
                .map(|entry| entry.target.to_string())
                .collect();
            (
                spawner.span,
                json!([spawner.guid, spawner.rule.name, names]),
            )
        }),
        content
            .locations
            .first()
            .map(|location| (location.span, json!(location))),
        content
            .regions
            .first()
            .map(|region| (region.span, json!(region.name))),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

    #[test]
    fn reading_an_export_gives_all_but_what_the_loss_report_names(shard in shard()) {
        let content = read(&[("shard.json", &shard)]);
        // A value that its field cannot hold costs the template that value. All else is read.
        prop_assert!(diagnostics(&content).iter().all(|found| *found == (TEMPLATE_LINE, "bad-value")));
        for server in Server::ALL {
            let name = server.name;
            let (report, read_back) = round_trip(&content, name);
            prop_assert!(server.extensions.is_none() || report.losses.is_empty());
            for (before, after) in texts(&content).into_iter().zip(texts(&read_back)) {
                let Some((span, before)) = before else { continue };
                let is_named = report.losses.iter().any(|loss| loss.places.contains(&span));
                let is_kept = after.is_some_and(|(_, after)| after == before);
                prop_assert!(is_named || is_kept, "{} {:?}", name, span);
            }
            let again = prepare(&read_back, server, &Selection::default()).unwrap().report;
            prop_assert_eq!(again.verified, report.verified);
            if name == "moongate" {
                // Its reader keeps more than its writer does, so a second export can still lose.
                prop_assert_eq!(diagnostics(&read_back), []);
            } else {
                prop_assert_eq!(again.losses, []);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

    #[test]
    fn the_loaders_of_its_server_refuse_nothing_in_an_export(shard in shard()) {
        let content = read(&[("shard.json", &shard)]);
        for server in ["servuo", "modernuo"] {
            let (_, read_back) = round_trip(&content, server);
            let verdicts = read_back.verdicts.iter().map(|verdict| &verdict.diagnostic);
            let refusals = verdicts.filter(|diagnostic| diagnostic.severity == Severity::Error);
            // A region's other keys are carried as they are, into a file that only the placing command reads.
            let is_loaded = |span: Span| !read_back.file(span.file).unwrap().relative.contains("ToMerge");
            let refusals = refusals.filter(|refusal| is_loaded(refusal.span));
            let messages: Vec<&str> = refusals.map(|refusal| refusal.message.as_str()).collect();
            prop_assert_eq!(messages, [""; 0]);
        }
    }
}
