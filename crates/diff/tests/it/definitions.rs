//! Templates, tables and lists.

use shardwright_diff::compare;

use crate::support::{NONE, changes, changes_of, dfn, read};

fn npcs(old: &[&str], new: &[&str]) -> Vec<String> {
    changes_of("npc/a.dfn", &dfn(old), &dfn(new))
}

fn mobile(lines: &str) -> String {
    format!("[[mobile]]\nid = 'orc'\nbody = 17\n{lines}")
}

#[test]
fn a_changed_base_names_the_heirs_that_it_reaches() {
    let heirs = [
        "grunt; get=orc",
        "chief; get=orc; str=200",
        "scout; get=grunt",
    ];
    assert_eq!(
        npcs(
            &[&["orc; id=17; str=96 120"], &heirs[..]].concat(),
            &[&["orc; id=17; str=130"], &heirs[..]].concat()
        ),
        [
            "mobile grunt: str 96..120 → 130 via orc",
            "mobile orc: str 96..120 → 130",
            "mobile scout: str 96..120 → 130 via orc",
        ]
    );
}

#[test]
fn a_value_that_moves_into_a_base_is_no_change_of_the_heir() {
    assert_eq!(
        npcs(
            &["orc; id=17", "grunt; get=orc; str=50"],
            &["grunt; get=orc", "orc; str=0x32; id=0x11"]
        ),
        ["mobile orc: str + 50"]
    );
}

#[test]
fn a_line_that_is_taken_out_is_the_heirs_own_change() {
    assert_eq!(
        npcs(
            &["orc; id=17; str=9", "grunt; get=orc; str=50"],
            &["orc; id=17; str=9", "grunt; get=orc"]
        ),
        ["mobile grunt: str 50 → 9"]
    );
}

#[test]
fn dice_are_compared_by_what_they_give() {
    let strength = |old, new| {
        let [old, new] = [old, new].map(|dice| mobile(&format!("strength = '{dice}'")));
        changes_of("templates/a.toml", &old, &new)
    };
    assert_eq!(strength("2d6+1d4+3", "1+1d4+1d6+1d6+2"), NONE);
    assert_eq!(strength("10-1d6", "1d6+3"), NONE);
    assert_eq!(
        strength("2d6", "1d11+1"),
        ["mobile orc: str 2..12 (2d6) → 2..12"]
    );
    let as_range = dfn(&["orc; id=17; str=96 120"]);
    let as_dice = mobile("strength = '1d25+95'");
    assert_eq!(
        changes(
            &[("npc/a.dfn", &as_range)],
            &[("templates/a.toml", &as_dice)]
        ),
        NONE
    );
}

#[test]
fn a_choice_has_no_order_but_has_odds() {
    let hair = |old, new| {
        let [old, new] = [old, new].map(|styles| mobile(&format!("hair = [{styles}]")));
        changes_of("templates/a.toml", &old, &new)
    };
    assert_eq!(hair("5, 9", "9, 5, 5, 9"), NONE);
    assert_eq!(
        hair("5, 9", "5, 9, 9, 9"),
        ["mobile orc: hair_style 0x0005|0x0009 → 0x0005 (25%)|0x0009 (75%)"]
    );
}

fn with_purse(purse: &str) -> Vec<String> {
    let items = |purse: &str| {
        dfn(&[
            "coin; id=0xeed",
            "gem; id=0xf10",
            &format!("LOOTLIST purse; {purse}"),
        ])
    };
    let npcs = dfn(&["orc; id=17; loot=purse", "rat; id=238"]);
    changes(
        &[
            ("items/a.dfn", &items("2|coin,100; 2|gem; 4|blank")),
            ("npc/a.dfn", &npcs),
        ],
        &[("items/a.dfn", &items(purse)), ("npc/a.dfn", &npcs)],
    )
}

#[test]
fn a_changed_table_says_what_its_users_now_drop() {
    assert_eq!(with_purse("2|blank; 1|gem; 1|coin,100"), NONE);
    assert_eq!(
        with_purse("2|coin,4400; 2|gem; 4|blank"),
        [
            "mobile orc: mean gold 25 → 1,100 via purse",
            "loot purse: gives coin: amount 100 → amount 4400",
        ]
    );
    // In lowest terms the coin's weight is 1 both times.
    assert_eq!(
        with_purse("1|coin,100; 2|gem; 4|blank"),
        [
            "mobile orc: mean gold 25 → 14.286 via purse",
            "mobile orc: drops gem: 25% → 28.571% via purse",
            "loot purse: gives coin: weight 2 → weight 1",
        ]
    );
}

#[test]
fn a_definition_that_is_only_renamed_is_one_change() {
    assert_eq!(
        npcs(
            &["orc; id=17; str=9", "rat; id=238"],
            &["goblin; id=17; str=9", "cat; id=201"]
        ),
        [
            "add mobile cat",
            "mobile goblin: id orc → goblin",
            "remove mobile rat"
        ]
    );
}

fn class(name: &str, base: &str, body: &str) -> String {
    format!("public class {name} : {base} {{ [Constructable] public {name}() {{ {body} }} }}\n")
}

#[test]
fn a_script_is_compared_by_what_its_constructor_does() {
    let files = |beast: &str, wolf: &str| {
        let beast = format!(
            "public abstract class Beast : BaseCreature {{ public Beast() {{ {beast} }} }}"
        );
        read(&[
            ("Scripts/Beast.cs", &beast),
            ("Scripts/Wolf.cs", &class("Wolf", "Beast", wolf)),
        ])
    };
    let old = files("Fame = 10;", "Body = 225; SetHits(40);");
    let tidied = compare(
        &old,
        &files("Fame = 10;", "this.SetHits( 0x28 );\nBody = 0xE1;"),
    );
    assert_eq!(tidied.differences, []);
    assert_eq!(tidied.silent_files, ["shard/Scripts/Wolf.cs"]);

    let diff = compare(&old, &files("Fame = 20;", "Body = 225; SetHits(40);"));
    let change = &diff.differences[0].fields[0];
    assert_eq!(change.to_string(), "fame 10 → 20");
    assert_eq!(change.via.as_deref(), Some("Beast"));
    assert!(diff.silent_files.is_empty());
}

#[test]
fn what_goes_together_in_a_variant_counts() {
    let script = |first, second| {
        let body = format!(
            "if (Utility.RandomBool()) {{ Body = 401; Fame = {first}; }} else {{ Body = 400; Fame = {second}; }}"
        );
        class("Monk", "BaseCreature", &body)
    };
    let found = changes_of("Scripts/A.cs", &script(1, 5), &script(5, 1));
    assert_eq!(
        found,
        ["mobile Monk: variants body 0x0191, fame 1 → body 0x0191, fame 5"]
    );
}

#[test]
fn a_shop_a_list_and_a_lua_script_say_what_they_gained_and_lost() {
    let shard = |price: u32, names: &str, lua: &str| {
        let toml = format!(
            "[[item]]\nid = 'cap'\nitem_id = 1\n[[names]]\nid = 'folk'\nnames = [{names}]\n\
             [[shop]]\nid = 'hats'\nbuy = [{{ item = 'cap', price = {price}, amount = 20 }}]"
        );
        read(&[
            ("templates/a.toml", &toml),
            ("moongate_data/scripts/ai/cat.lua", lua),
        ])
    };
    let old = shard(5, "'Ann', 'Bo'", "x = 1\n");
    assert_eq!(
        compare(&old, &shard(5, "'Bo', 'Ann'", "x = 1\r\n")).differences,
        []
    );
    let diff = compare(&old, &shard(7, "'Cy', 'Ann'", "x = 2\n"));
    let fields: Vec<String> = diff
        .differences
        .iter()
        .map(|one| one.fields[0].to_string())
        .collect();
    assert_eq!(
        fields[..2],
        ["sells cap: price 5 → price 7", "values Bo → Cy"]
    );
    assert_eq!(diff.differences[2].name, "scripts/ai/cat.lua");
}
