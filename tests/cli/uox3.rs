//! A UOX3 shard through the commands.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Scratch, corpus, expected, expected_rows};

#[test]
fn rolled_loot_follows_the_weights() {
    let blocks = "[ruby]\n{\nid=1\n}\n[opal]\n{\nid=2\n}\n[coin]\n{\nid=3\n}\n\
        [LOOTLIST gems]\n{\n3|ruby\nopal\n}\n[LOOTLIST hoard]\n{\n5|blank\n3|coin,10\n2|LOOTLIST=gems,2\n}\n";
    let scratch = Scratch::with(&[("items/a.dfn", blocks)]);
    let content = shardwright::Settings::for_sources([scratch.path("items")])
        .read_content()
        .unwrap();
    let mut rng = shardwright::content::Rng::new(7);
    // How often nothing fell, and then each graphic.
    let mut counts = [0; 4];
    for _ in 0..20_000 {
        let drops = content.roll_table(&content.tables[1], &mut rng).instances;
        counts[0] += usize::from(drops.is_empty());
        for drop in &drops {
            counts[usize::from(drop.look().unwrap())] += 1;
        }
    }
    for (count, expected) in counts.into_iter().zip([10_000, 6_000, 2_000, 6_000]) {
        assert!(count.abs_diff(expected) < 300, "{counts:?}");
    }
}

/// What a listed value can be, spelt as the expected tables spell it.
fn options(value: &Value, spell: &dyn Fn(&Value) -> String) -> BTreeSet<String> {
    match (value["choices"].as_array(), value["list"].as_str()) {
        (Some(choices), _) => choices
            .iter()
            .flat_map(|choice| options(choice, spell))
            .collect(),
        (_, Some(list)) => [format!("list:{}", list.rsplit('_').next().unwrap())].into(),
        _ if value.is_null() => BTreeSet::new(),
        _ => [spell(value)].into(),
    }
}

/// A key of the records, its column in the expected table, and how that spells a value.
type Column<'c> = (&'c str, usize, &'c dyn Fn(&Value) -> String);

fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn hex(value: &Value) -> String {
    format!("{:#06x}", value.as_u64().unwrap())
}

fn assert_listed(kind: &str, table: &str, columns: &[Column]) {
    let records = Scratch::with(&[]).records(&["list", kind, &corpus("uox3")]);
    let rows = expected_rows(table);
    assert_eq!(records.len(), rows.len());
    let heading: [Column; 3] = [("key", 0, &plain), ("id", 1, &plain), ("line", 3, &plain)];
    for (record, row) in records.iter().zip(&rows) {
        assert!(
            record["file"].as_str().unwrap().ends_with(&row[2]),
            "{row:?}"
        );
        for (key, column, spell) in heading.iter().chain(columns) {
            // The tables spell what is left to the client as `#` and as movable 0, and a
            // listing leaves that out.
            let is_value =
                |cell: &&str| !matches!((*key, *cell), (_, "") | ("name", "#") | ("movable", "0"));
            let cells = row[*column]
                .split('|')
                .filter(is_value)
                .map(str::to_owned)
                .collect();
            assert_eq!(options(&record[*key], spell), cells, "{key} of {row:?}");
        }
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_stock_items_are_listed() {
    let stones = |value: &Value| format!("{:.2}", value.as_f64().unwrap());
    let movable = |value: &Value| if value == true { "1" } else { "2" }.to_owned();
    let columns: [Column; 6] = [
        ("graphic", 4, &hex),
        ("name", 5, &plain),
        ("hue", 6, &plain),
        ("weight", 7, &stones),
        ("movable", 8, &movable),
        ("base", 9, &plain),
    ];
    assert_listed("items", "uox3-items.tsv", &columns);
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_stock_npcs_are_listed() {
    let range = |stat: &Value| {
        if stat.is_object() {
            format!("{}-{}", stat["min"], stat["max"])
        } else {
            format!("{stat}-{stat}")
        }
    };
    let columns: [Column; 5] = [
        ("body", 4, &hex),
        ("name", 5, &plain),
        ("str", 6, &range),
        ("dex", 7, &range),
        ("int", 8, &range),
    ];
    assert_listed("mobiles", "uox3-npcs.tsv", &columns);
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_stock_loot_is_listed() {
    let tables = Scratch::with(&[]).records(&["list", "loot", &corpus("uox3")]);
    let row = |table: &Value, position: usize, entry: &Value| {
        let kind = ["item", "table"]
            .into_iter()
            .find(|kind| entry[kind].is_string());
        let end = |end: &str| plain(entry["amount"].get(end).unwrap_or(&entry["amount"]));
        let id = plain(&table["id"]);
        let target = kind.map(|kind| plain(&entry[kind])).unwrap_or_default();
        let kind = kind.unwrap_or("blank").to_owned();
        vec![
            id,
            position.to_string(),
            plain(&entry["weight"]),
            kind,
            target,
            end("min"),
            end("max"),
        ]
    };
    let rows = tables.iter().flat_map(|table| {
        (1..)
            .zip(table["entries"].as_array().unwrap())
            .map(|(position, entry)| row(table, position, entry))
    });
    assert_eq!(
        (tables.len(), rows.collect::<Vec<_>>()),
        (71, expected_rows("uox3-loot.tsv"))
    );
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_slips_of_the_stock_data_are_reported() {
    let ran = Scratch::with(&[]).run(&["check", &corpus("uox3"), "--format", "json"]);
    assert_eq!(ran.code, 1, "{}", ran.err);
    let diagnostics = ran.records();
    let counts = [
        ("unknown-field", 42),
        ("reversed-range", 12),
        ("repaired", 15),
        ("octal-number", 1),
        ("facet-mismatch", 41),
    ];
    for (code, count) in counts {
        assert_eq!(
            diagnostics
                .iter()
                .filter(|diagnostic| diagnostic["code"] == code)
                .map(|diagnostic| diagnostic["count"].as_u64().unwrap())
                .sum::<u64>(),
            count,
            "{code}"
        );
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_stock_world_is_generated_with_everything_accounted_for() {
    let scratch = Scratch::with(&[]);
    let steps = scratch.records(&[
        "generate",
        &corpus("uox3"),
        "--only",
        "decorations,teleporters,spawners",
    ]);
    let outcome = |name: &str| {
        let step = steps.iter().find(|step| step["step"] == name).unwrap();
        (step["added"].as_u64().unwrap(), step["reasons"].clone())
    };
    assert_eq!(outcome("decorations"), (58_185, json!({ "duplicate": 58 })));
    let counts: Value = serde_json::from_str(&expected("uox3-counts.json")).unwrap();
    assert_eq!(
        outcome("spawners"),
        (
            counts["spawn_regions_in_era"].as_u64().unwrap(),
            json!({ "duplicate": 18, "other era": 6 })
        )
    );
    assert_eq!(counts["spawn_regions"], 3159 + 6);

    // An entry without a world is two pads, so entries are counted by their lines.
    // Two repeat another, on both facets.
    assert_eq!(
        outcome("teleporters").1,
        json!({ "duplicate": 4, "other era": 2 })
    );
    let pads = scratch.records(&["query", "--step", "teleporters"]);
    let lines: BTreeSet<u64> = pads
        .iter()
        .map(|pad| pad["line"].as_u64().unwrap())
        .collect();
    assert_eq!(counts["teleports"], lines.len() + 2 + 2);
}

#[test]
fn an_exported_shop_has_the_stock_and_the_price_of_its_source() {
    let items = "[reed]\n{\nid=0x0C99\nvalue=4 2\nrestock=60\n}\n\
                 [SHOPLIST reeds]\n{\nsellitem=reed\nvalue=35\n}";
    let npcs = "[cutter]\n{\nid=0x190\nshopkeeper\nshoplist=reeds\n}";
    let scratch = Scratch::with(&[("dfndata/items/a.dfn", items), ("dfndata/npc/a.dfn", npcs)]);
    scratch.ok(&["export", "dfndata", "--to", "moongate", "--out", "out"]);
    let shops = crate::support::files_under(&scratch.path("out/templates/shops"));
    let shop = std::fs::read_to_string(&shops[0]).unwrap();
    assert!(
        shop.contains("amount = 61") && shop.contains("price = 35"),
        "{shop}"
    );
}
