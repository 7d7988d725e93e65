//! Each limit, at its edge and just past it.

use std::fs::File;

use serde_json::Value;

use crate::support::Scratch;

/// Checks that the file passes at `limit`, and one past it gets an error that names `number`.
fn assert_edge(path: &str, limit: usize, number: &str, text: impl Fn(usize) -> String) {
    let errors = |size| {
        let ran = Scratch::with(&[(path, &text(size))]).run(&["check", ".", "--format", "json"]);
        assert!(ran.code <= 1, "{ran:?}");
        ran.records()
            .into_iter()
            .filter(|fault| fault["severity"] == "error")
            .collect::<Vec<_>>()
    };
    assert_eq!(errors(limit), [] as [Value; 0]);
    assert_names(&errors(limit + 1), number);
}

fn assert_names(faults: &[Value], number: &str) {
    let messages = faults
        .iter()
        .map(|fault| fault["message"].as_str().unwrap().replace(',', ""));
    assert!(
        messages
            .clone()
            .any(|message| message.contains("limit") && message.contains(number)),
        "{:?}",
        Vec::from_iter(messages)
    );
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn bank_item(number: usize, element: &str) -> String {
    format!("<{number}>\n<type ITEM 3701>\n{element}\n<@@@ END @@@>\n")
}

#[test]
fn a_file_past_256_mib_is_refused_and_the_rest_is_read() {
    let scratch = Scratch::with(&[
        ("Data/signs.cfg", ""),
        ("templatestable.dat", &bank_item(1, "")),
    ]);
    File::create(scratch.path("Data/signs.cfg"))
        .unwrap()
        .set_len((256 << 20) + 1)
        .unwrap();
    let ran = scratch.run(&["list", "items", ".", "--format", "json"]);
    assert_eq!((ran.code, ran.records().len()), (1, 1));
    assert!(ran.err.contains("limit of 256 MiB"), "{}", ran.err);
}

#[test]
fn lists_nest_64_deep() {
    assert_edge("templatestable.dat", 64, "64", |depth| {
        bank_item(
            1,
            &format!("<eq {} 0 0 1>", nested("{ ", "5", " 1 }", depth)),
        )
    });
}

#[test]
fn json_nests_64_deep() {
    let region = |depth| {
        format!(
            r#"[{{"Map": "Felucca", "Area": [], "Note": {}}}]"#,
            nested("[", "1", "]", depth - 1)
        )
    };
    assert_edge("Data/regions.json", 64, "64", region);
}

#[test]
fn xml_nests_64_deep() {
    let centre = "<Map>Felucca</Map><CentreX>1</CentreX><CentreY>1</CentreY><CentreZ>0</CentreZ>\
                  <MaxCount>1</MaxCount><Objects2>Rat:MX=1</Objects2>";
    let file = |depth| {
        format!(
            "<Spawns><Points>{centre}{}</Points></Spawns>",
            nested("<a>", "", "</a>", depth - 2)
        )
    };
    assert_edge("Spawns/a.xml", 64, "64", file);
}

#[test]
fn locations_nest_64_deep_with_their_root_and_themselves() {
    let location = r#"{"name": "a", "locations": [{"name": "b", "location": [1, 2, 3]}]}"#;
    let json = |depth| {
        nested(
            r#"{"name": "a", "categories": ["#,
            location,
            "]}",
            depth - 2,
        )
    };
    assert_edge("Data/Locations/felucca.json", 64, "64", json);
    let child = r#"<child name="b" x="1" y="2"/>"#;
    let xml = |depth| {
        format!(
            "<places>{}</places>",
            nested(r#"<parent name="a">"#, child, "</parent>", depth - 2)
        )
    };
    assert_edge("Data/Locations/felucca.xml", 64, "64", xml);
}

#[test]
fn inheritance_goes_64_deep() {
    let heir = |level: usize| format!("[a{level}]\n{{\nget=a{}\n}}\n", level - 1);
    let chain = |depth| {
        format!(
            "[a0]\n{{\nid=5\n}}\n{}",
            (1..=depth).map(heir).collect::<String>()
        )
    };
    assert_edge("dfndata/items/a.dfn", 64, "64", chain);
}

#[test]
fn an_expression_throws_100_000_dice() {
    assert_edge("templatestable.dat", 100_000, "100000", |dice| {
        bank_item(1, &format!("<quantity {dice}d2>"))
    });
    let item = |dice| {
        format!(
            r#"[{{"type": "item", "id": "a", "itemId": "0x5", "speed": "dice({}d1+1d1)"}}]"#,
            dice - 1
        )
    };
    assert_edge("templates/items/a.json", 100_000, "100000", item);
}

#[test]
fn a_spawner_keeps_100_000() {
    assert_edge("a.map", 100_000, "100000", |count| {
        format!(
            "*|Toad|Newt|||||900|900|0|1|5|10|9|400|1|{}|1|0|0|0|0",
            count - 1
        )
    });
    let json = |count| {
        format!(
            r#"[{{"$type": "Spawner", "map": 0, "location": [9, 9, 0], "count": {count}, "entries": [{{"name": "Toad"}}]}}]"#
        )
    };
    assert_edge("Spawns/felucca/a.json", 100_000, "100000", json);
    let dfn = |count| {
        format!("[REGIONSPAWN 1]\n{{\nx1=1\ny1=1\nx2=9\ny2=9\nnpc=toad\nmaxnpcs={count}\n}}")
    };
    assert_edge("dfndata/spawn/a.dfn", 100_000, "100000", dfn);
}

#[test]
fn the_seventeenth_template_within_a_template_makes_nothing() {
    let scratch = Scratch::with(&[("templatestable.dat", &bank_item(1, "<eq 100001 0 0 1>"))]);
    let made = scratch.records(&["roll", "1", "."]);
    assert_eq!(
        std::iter::successors(made.first(), |bag| bag["contents"].get(0)).count(),
        16
    );
}

#[test]
fn one_roll_makes_100_000_objects() {
    let roll = |count| {
        let items = format!(
            "[pin]\n{{\nid=5\n}}\n[LOOTLIST one]\n{{\npin\n}}\n[LOOTLIST many]\n{{\nLOOTLIST=one,{count}\n}}"
        );
        Scratch::with(&[("dfndata/items/a.dfn", &items)])
            .run(&["roll", "many", ".", "--format", "json"])
    };
    let (within, past) = (roll(100_000), roll(100_001));
    assert!(
        within.code == 0 && !within.err.contains("limit"),
        "{}",
        within.err
    );
    assert!(
        past.err.replace(',', "").contains("limit of 100000"),
        "{}",
        past.err
    );
}

#[test]
fn a_roll_that_multiplies_at_each_level_is_stopped() {
    let scratch = Scratch::with(&[(
        "templatestable.dat",
        &bank_item(1, &"<eq 100001 0 0 1>\n".repeat(9)),
    )]);
    assert!(
        scratch
            .run(&["roll", "1", "."])
            .err
            .replace(',', "")
            .contains("limit of 100000")
    );
}

#[test]
fn nesting_far_past_the_limit_overflows_no_stack() {
    const DEPTH: usize = 100_000;
    let class = |body: String| {
        format!("class A : Item {{ [Constructable] public A() : base(1) {{ {body} }} }}")
    };
    let files = [
        (
            "templatestable.dat",
            bank_item(
                1,
                &format!("<eq {} 0 0 1>", nested("{ ", "5", " 1 }", DEPTH)),
            ),
        ),
        ("Data/regions.json", nested("[", "", "]", DEPTH)),
        (
            "Data/teleporters.json",
            nested(r#"[{"src":"#, "1", "}]", DEPTH),
        ),
        (
            "Data/Regions.xml",
            nested("<ServerRegions>", "", "</ServerRegions>", DEPTH),
        ),
        (
            "templates/items/a.json",
            format!(
                r#"[{{"type": "item", "id": "a", "hue": "dice{}"}}]"#,
                nested("(", "1", ")", DEPTH)
            ),
        ),
        (
            "templates/items/a.toml",
            format!(
                "[[item]]\nid = \"b\"\ntags = {}",
                nested("[", "", "]", DEPTH)
            ),
        ),
        (
            "Scripts/Parentheses.cs",
            class(format!("Hue = {};", nested("(", "1", ")", DEPTH / 10))),
        ),
        (
            "Scripts/Sum.cs",
            class(format!(
                "Hue = {}1;",
                "Utility.Random(2) + ".repeat(DEPTH / 10)
            )),
        ),
        (
            "Scripts/Blocks.cs",
            class(nested(
                "if (Utility.RandomBool()) {",
                "Hue = 1;",
                "}",
                DEPTH / 10,
            )),
        ),
        (
            "Scripts/Classes.cs",
            nested("namespace N { class B {", "", "}}", DEPTH / 10),
        ),
    ];
    for (path, text) in files {
        let ran = Scratch::with(&[(path, &text), ("a.map", "overridemap 1")])
            .run(&["check", ".", "--format", "json"]);
        assert!(ran.code <= 1, "{path}: {}", ran.err);
        assert!(
            path.ends_with(".cs") || ran.out.contains("limit"),
            "{path}: {}",
            ran.out
        );
    }
}

#[test]
fn dice_within_the_limit_cannot_multiply_with_objects() {
    let table = bank_item(
        1,
        &format!(
            "<quality {{ 1 1 {}}}>\n{}",
            "2 0 ".repeat(9999),
            "<eq 100001 0 0 1>\n".repeat(2)
        ),
    );
    assert!(
        Scratch::with(&[("templatestable.dat", &table)])
            .run(&["roll", "1", "."])
            .err
            .contains("limit")
    );
}

#[test]
fn the_last_of_many_fields_counts_as_among_few() {
    let variables = (0..600).map(|number| format!("<objvar int v{} {number}>\n", number % 300));
    let scratch = Scratch::with(&[(
        "templatestable.dat",
        &bank_item(1, &variables.collect::<String>()),
    )]);
    for command in [["roll", "1", "."], ["list", "items", "."]] {
        let params = scratch.records(&command)[0]["params"].take();
        assert_eq!(
            params,
            Value::from_iter((0..300).map(|number| (format!("v{number}"), number + 300)))
        );
    }
}

#[test]
fn a_message_quotes_only_the_ends_of_a_huge_value() {
    let scratch = Scratch::with(&[(
        "templatestable.dat",
        &bank_item(1, &format!("<{}>", "é".repeat(100_000))),
    )]);
    assert!(
        scratch.records(&["check", "."])[0]["message"]
            .as_str()
            .unwrap()
            .len()
            < 700
    );
}

#[test]
fn picks_in_a_row_that_keep_a_value_do_not_double_it() {
    let picks = "[same]\n{\nname=pin\n}\n[red]\n{\ncolor=33\n}\n[maybe]\n{\nget=same red\n}";
    let items = format!(
        "{picks}\n[pin]\n{{\nid=5\ncolor=7\n{}}}",
        "get=same maybe\n".repeat(60)
    );
    let listed = Scratch::with(&[("dfndata/items/a.dfn", &items)]).records(&["list", "items", "."]);
    assert_eq!(
        listed.iter().find(|item| item["id"] == "pin").unwrap()["hue"]["choices"],
        serde_json::json!([7, 33])
    );
}

#[test]
fn lua_is_stopped_at_its_limits() {
    let scratch = Scratch::with(&[]);
    let lua = |code: &str| scratch.pipe(&["console", "--sample"], &format!("lua {code}\n"));
    assert_eq!(lua("x = ('a'):rep(24 << 20)").code, 0);
    for (code, cause) in [
        ("x = ('a'):rep(64 << 20)", "64 MiB"),
        ("while true do pcall(math.abs, 1) end", "limit"),
    ] {
        let ran = lua(code);
        assert!(ran.code == 1 && ran.err.contains(cause), "{ran:?}");
    }
}
