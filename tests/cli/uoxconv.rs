//! `mg-uoxconv`.

use std::fs;

use assert_cmd::Command;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use toml::{Table, Value};

use crate::support::{Ran, Scratch, corpus};

const ITEMS: &str = "\
[base_item]\n{\nid=0x0000\n}
[Base-Chest]\n{ a label\nget=base_item\nid=0x0E40\nname=chest\nmovable=2\ncolour=0x21\nweightmax=40050\nweight=500\n}
[0x0E41]\n{//facing east\nget=Base-Chest\nid=0x0e41\nname=Pirate's chest\nmovable=1\n}
[redChest]\n{\nget=base-chest\ncolor=0x26\nmovable=0\n}
[0x0F0C]\n{\nid=0x0F0C 0x0F0D\nname=potion\n}
[0x0F0E]\n{\nid=0x0F0E\nname=potion\n}
[anychest]\n{\nget=0x0e41 redchest\n}
[anypotion]\n{\nitemlist=7\n}
[ITEMLIST 7]\n{\n3|0x0f0c\nblank\n}
";

const LOOT: &str = "\
[LOOTLIST earthEleLoot]\n{\n40|blank\n0x0e41,2 5\n10|LOOTLIST=gems,2\nredchest\nITEMLIST=7\nanychest\nanypotion\nnone\n0|0x0f0e\n}
[LOOTLIST gems]\n{\n}
";

pub fn run(scratch: &Scratch, arguments: &[&str]) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mg-uoxconv"));
    let output = command
        .current_dir(scratch.path(""))
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn convert(scratch: &Scratch, source: &str, more: &[&str]) -> Ran {
    run(
        scratch,
        &[
            &[
                "--source",
                source,
                "--destination",
                "items",
                "--loot-destination",
                "loots",
            ],
            more,
        ]
        .concat(),
    )
}

fn shard() -> Scratch {
    Scratch::with(&[("dfn/gear/chests.dfn", ITEMS), ("dfn/lootlists.dfn", LOOT)])
}

fn text(scratch: &Scratch, path: &str) -> String {
    fs::read_to_string(scratch.path(path)).unwrap()
}

/// The entries of a written file, each on one line.
fn entries(scratch: &Scratch, path: &str) -> Vec<String> {
    let entry = |entry: &str| {
        entry
            .lines()
            .filter(|line| line.contains('='))
            .collect::<Vec<_>>()
            .join(", ")
    };
    text(scratch, path)
        .replace("rarity = \"common\"\n", "")
        .replace('"', "`")
        .split("\n\n")
        .map(entry)
        .collect()
}

#[test]
fn items_are_written_with_what_they_inherit() {
    let scratch = shard();
    let ran = convert(&scratch, "dfn", &[]);
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert_eq!(
        entries(&scratch, "items/gear/chests.toml"),
        [
            "id = `base_item`, item_id = 0, hue = 0",
            "id = `base_chest`, base_id = `base_item`, item_id = 3648, name = `chest`, movable = false, hue = 33, max_weight = 401",
            "id = `0x0e41_pirate's_chest`, base_id = `base_chest`, item_id = 3649, name = `Pirate's chest`, movable = true, hue = 33",
            "id = `red_chest`, base_id = `base_chest`, item_id = 3648, movable = true, hue = 38",
            "id = `0x0f0c_potion`, item_id = 3852, name = `potion`, hue = 0",
            "id = `0x0f0e_potion`, item_id = 3854, name = `potion`, hue = 0",
        ]
    );
    let first =
        "[[item]]\nid = \"base_item\"\nitem_id = 0\nrarity = \"common\"\nhue = 0\n\n[[item]]\n";
    assert!(text(&scratch, "items/gear/chests.toml").starts_with(first));
    assert!(!scratch.path("items/lootlists.toml").exists());
    assert!(
        ran.err.contains("random graphic (1), weight (3)")
            && ran.err.contains("export --to moongate")
    );
}

#[test]
fn loot_keeps_every_entry_that_names_something() {
    let scratch = shard();
    let ran = convert(&scratch, "dfn", &[]);
    assert_eq!(
        entries(&scratch, "loots/earth_ele_loot.toml"),
        [
            "id = `earth_ele_loot`, weight = 40, amount = 1",
            "weight = 1, item_id = `0x0e41_pirate's_chest`, comment = `Pirate's chest`, amount = `2-5`",
            "weight = 10, loot_template_id = `gems`, amount = 2",
            "weight = 1, item_id = `red_chest`, amount = 1",
            "weight = 1, loot_template_id = `itemlist_7`, amount = 1",
            "weight = 1, loot_template_id = `choice_anychest`, amount = 1",
            "weight = 1, loot_template_id = `itemlist_7`, amount = 1",
        ]
    );
    assert_eq!(
        text(&scratch, "loots/gems.toml"),
        "[[loot]]\nid = \"gems\"\nentries = []\n"
    );
    assert_eq!(
        entries(&scratch, "loots/choice_anychest.toml")[1],
        "weight = 1, item_id = `red_chest`, amount = 1"
    );
    assert_eq!(
        ran.out.lines().collect::<Vec<_>>(),
        [
            "gear/chests.dfn -> gear/chests.toml (6 item(s))",
            "gear/chests.dfn -> 2 loot table(s), one file each under --loot-destination",
            "lootlists.dfn -> 2 loot table(s), one file each under --loot-destination",
            "Converted 6 item(s) and 4 loot table(s); skipped 3 block(s) with no id= of their own, 0 duplicate of an \
             already-converted header, and 2 loot entry/entries pointing at nothing this converter could resolve.",
            "Verified 6 item(s) and 4 loot table(s) read back from disk.",
        ]
    );
    assert!(
        ran.err
            .contains("Warning: lootlists.dfn:10: the loot entry `none` is dropped")
    );
}

#[test]
fn literal_follows_the_published_mapping() {
    let scratch = shard();
    let ran = convert(&scratch, "dfn", &["--literal"]);
    assert_eq!(
        entries(&scratch, "items/gear/chests.toml"),
        [
            "id = `base_item`, item_id = 0, movable = false, hue = 0",
            "id = `base_chest`, base_id = `base_item`, item_id = 3648, name = `chest`, movable = false, hue = 33, max_weight = 40050",
            "id = `pirate's_chest`, base_id = `base_chest`, item_id = 3649, name = `Pirate's chest`, movable = true, hue = 0",
            "id = `0x0f0c_potion`, item_id = 3852, name = `potion`, movable = false, hue = 0",
            "id = `0x0f0e_potion`, item_id = 3854, name = `potion`, movable = false, hue = 0",
        ]
    );
    assert_eq!(
        entries(&scratch, "loots/earth_ele_loot.toml"),
        [
            "id = `earth_ele_loot`, weight = 40, amount = 1",
            "weight = 1, item_id = `pirate's_chest`, comment = `Pirate's chest`, amount = `2-5`",
            "weight = 10, loot_template_id = `gems`, amount = 2",
        ]
    );
    assert!(
        ran.out.contains("and 6 loot entry/entries") && ran.code == 0,
        "{ran:?}"
    );
}

#[test]
fn a_base_that_is_not_converted_is_not_named() {
    let blocks = "[tags]\n{\nname=tagged\n}\n[a]\n{\nget=tags\nid=1\n}\n[b]\n{\nget=b\nid=2\n}\n";
    let scratch = Scratch::with(&[("one.dfn", blocks)]);
    for (flags, name) in [(&[][..], true), (&["--literal"], false)] {
        let ran = convert(&scratch, "one.dfn", flags);
        let written = text(&scratch, "items/one.toml");
        assert_eq!(
            (
                ran.code,
                written.contains("base_id"),
                written.contains("tagged")
            ),
            (0, false, name)
        );
        assert!(
            ran.err
                .contains("Warning: one.dfn:12: `b` inherits from itself")
        );
    }
}

#[test]
fn one_file_without_a_loot_destination() {
    let scratch = Scratch::with(&[("all.dfn", &[ITEMS, LOOT].concat())]);
    let ran = run(&scratch, &["--source", "all.dfn", "--destination", "out"]);
    assert!(ran.out.starts_with(
        "all.dfn -> all.toml (6 item(s))\nConverted 6 item(s) and 0 loot table(s); skipped 5"
    ));
    assert!(
        ran.out
            .ends_with("Verified 6 item(s) and 0 loot table(s) read back from disk.\n")
    );
    // The items, and the list of what was written.
    assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 2);
}

#[test]
fn verification_lists_every_problem_on_disk() {
    let blocks = "[Base-Item]\n{\nid=1\n}\n[base_item]\n{\nid=2\n}\n[LOOTLIST aB]\n{\n}\n[LOOTLIST a-b]\n{\n}\n";
    let scratch = Scratch::with(&[
        ("dfn/a.dfn", blocks),
        ("items/old.toml", "[[item]]\nid = 'old'\nbase_id = 'gone'"),
        (
            "loots/old.toml",
            "[[loot]]\nid = 'old'\nentries = [{ item_id = 'x' }, { loot_template_id = 'y' }]",
        ),
    ]);
    for flags in [&[][..], &["--literal"]] {
        let ran = convert(&scratch, "dfn", flags);
        assert_eq!((ran.code, ran.out.contains("Verified")), (1, false));
        assert_eq!(
            ran.err.lines().collect::<Vec<_>>(),
            [
                "Verification failed: item 'base_item' is defined more than once",
                "Verification failed: item 'old' has BaseId 'gone', which does not exist",
                "Verification failed: loot table 'a_b' is defined more than once",
                "Verification failed: loot table 'old' has an entry with ItemId 'x', which does not exist",
                "Verification failed: loot table 'old' has an entry with LootTemplateId 'y', which does not exist",
                "5 verification error(s) found reading the converted output back.",
            ]
        );
    }
}

#[test]
fn the_command_line_is_the_originals() {
    let scratch = Scratch::with(&[
        ("empty/notes.txt", ""),
        ("a.dfn", "[a]\n{\nid=1\n}"),
        ("taken", ""),
    ]);
    for (arguments, code, start) in [
        ("", 0, "Usage: [options...] [-h|--help] [--version]\n"),
        ("--source a -h", 0, "Usage:"),
        ("--version", 0, env!("CARGO_PKG_VERSION")),
        (
            "--destination d",
            1,
            "Required argument 'source' was not specified.\n",
        ),
        (
            "--source s",
            1,
            "Required argument 'destination' was not specified.\n",
        ),
        ("--x", 1, "Argument '--x' is not recognized.\n"),
        (
            "--source",
            1,
            "Argument 'source' failed to parse, provided value: --source\n",
        ),
        (
            "--source none --destination d",
            2,
            "Source does not exist: ",
        ),
        (
            "--source empty --destination d",
            2,
            "No .dfn files found under ",
        ),
    ] {
        let ran = run(&scratch, &arguments.split_whitespace().collect::<Vec<_>>());
        assert!(
            ran.code == code && if code == 2 { &ran.err } else { &ran.out }.starts_with(start),
            "{ran:?}"
        );
    }
    let ran = run(&scratch, &["--source", "a.dfn", "--destination", "taken"]);
    assert!(ran.code == 2 && ran.err.contains("taken: "), "{ran:?}");
    assert!(!scratch.path("d").exists());
}

#[test]
fn duplicates_are_named_and_a_whole_dfndata_gives_only_its_items() {
    let twice = "[cup]\n{\nid=1\n}\n[cup]\n{\nid=2\n}\n";
    let files = [
        ("d/items/a.dfn", twice),
        ("d/items/b.dfn", "[cup]\n{\nid=3\n}"),
        ("d/npc/c.dfn", "[orc]\n{\nid=17\n}"),
    ];
    let scratch = Scratch::with(&files);
    let ran = convert(&scratch, "d", &[]);
    assert!(
        ran.err
            .contains("a.dfn; keeping the last one in that file.\nDuplicate block '[cup]' in ")
    );
    assert!(
        ran.err
            .contains("b.dfn; keeping the first one seen.\nWarning: the source has both")
    );
    assert!(ran.out.contains("2 duplicate of") && ran.out.contains("Verified 1 item(s)"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_name_reads_back_and_stays_inside_the_destination(name in "[.]{0,2}[a\"'\\\\é\u{1}\u{7f}#.:|<]{1,8}(/[.a]{1,3}){0,2}") {
        let blocks = format!("[a]\n{{\nid=1\nname=x{name}\n}}\n[LOOTLIST ../{name}]\n{{\na\n}}\n");
        let scratch = Scratch::with(&[("a.dfn", &blocks)]);
        prop_assert_eq!(convert(&scratch, "a.dfn", &[]).code, 0);
        let written: Table = text(&scratch, "items/a.toml").parse().unwrap();
        prop_assert_eq!(&written["item"][0]["name"], &Value::from(format!("x{name}")));
        let count = |folder| fs::read_dir(scratch.path(folder)).unwrap().count();
        prop_assert_eq!((count(""), count("loots")), (3, 2));
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_stock_items_convert_whole() {
    let scratch = Scratch::with(&[]);
    let source = corpus("uox3/dfndata/items");
    let ran = convert(&scratch, &source, &[]);
    let summary = "Converted 9665 item(s) and 71 loot table(s); skipped 1239 block(s) with no id= of their own, 87 \
        duplicate of an already-converted header, and 0 loot entry/entries pointing at nothing this converter could \
        resolve.\nVerified 9665 item(s) and 71 loot table(s) read back from disk.\n";
    assert!(ran.code == 0 && ran.out.ends_with(summary), "{}", ran.err);
    let written = ran
        .out
        .lines()
        .filter_map(|line| line.split_once(" -> ")?.1.split_once(".toml ("));
    let items: Vec<String> = written
        .map(|(stem, _)| text(&scratch, &format!("items/{stem}.toml")))
        .collect();
    let count = |key: &str| {
        items
            .iter()
            .map(|text| text.matches(key).count())
            .sum::<usize>()
    };
    assert_eq!(
        (
            items.len(),
            count("movable = true"),
            count("movable = false")
        ),
        (233, 1582, 4382)
    );
    let tables = fs::read_dir(scratch.path("loots"))
        .unwrap()
        .map(|file| fs::read_to_string(file.unwrap().path()));
    assert_eq!(
        tables
            .map(|text| text.unwrap().matches("[[loot.entries]]").count())
            .sum::<usize>(),
        721
    );

    let without_loot = run(&scratch, &["--source", &source, "--destination", "items"]);
    assert!(
        without_loot
            .out
            .contains("and 0 loot table(s); skipped 1310 block(s)")
    );
    let literal = convert(&Scratch::with(&[]), &source, &["--literal"]);
    assert!(
        literal
            .out
            .ends_with("Verified 7450 item(s) and 71 loot table(s) read back from disk.\n")
    );
}
