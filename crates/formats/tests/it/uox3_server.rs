//! UOX3's files, read as the server reads them.

use shardwright_content::{Content, Era, Field, Roll, Value};
use shardwright_formats::ReadOptions;

use crate::support::{lines_and_codes, read, read_with};

fn region(number: u32, lines: &str) -> String {
    format!("[REGIONSPAWN {number}]\n{{\n{lines}\nMAXNPCS=2\nX2=9\nY2=9\n}}\n")
}

/// The entries of all spawners, each with its weight.
fn spawned(content: &Content) -> Vec<(String, Option<u32>)> {
    let entries = content
        .spawners
        .iter()
        .flat_map(|spawner| spawner.rule.entries());
    entries
        .map(|entry| (entry.target.to_string(), entry.weight))
        .collect()
}

#[test]
fn a_region_of_another_era_leaves_its_number_to_the_next_file() {
    let early = region(4, "ERAS=t2a,uor\nNPC=newt\nX1=1");
    let late = region(4, "ERAS=lbr,aos\nNPC=heron\nX1=3") + &region(5, "GET=4\nNPC=eel");
    let files = [
        ("dfndata/spawn/a.dfn", &*early),
        ("dfndata/spawn/b.dfn", &*late),
    ];
    for (era, expected) in [(Era::Lbr, "heron"), (Era::T2a, "newt")] {
        let options = ReadOptions {
            era: Some(era),
            ..ReadOptions::default()
        };
        let content = read_with(&files, &options);
        assert_eq!(lines_and_codes(&content), []);
        assert_eq!(
            spawned(&content),
            [(expected.into(), Some(1)), ("eel".into(), Some(1))]
        );
        // `get` takes the first block, whatever its era.
        assert_eq!(content.spawners[1].place.x, 5);
    }
}

#[test]
fn an_npc_of_a_region_may_have_a_weight() {
    let content = read(&[("dfndata/spawn/a.dfn", &region(1, "NPC=7|newt\nNPC=eel"))]);
    assert_eq!(
        spawned(&content),
        [("newt".into(), Some(7)), ("eel".into(), Some(1))]
    );
}

#[test]
fn a_value_in_a_shop_list_prices_the_line_above() {
    let shop =
        "[SHOPLIST Reeds]\n{\nSELLITEM=reed\nVALUE=30\nRSHOPITEM=reed\nVALUE=30\nSELLITEM=mat\n}";
    let content = read(&[("dfndata/items/shops.dfn", shop)]);
    assert_eq!(lines_and_codes(&content), []);
    let entries = content.tables[0].entries.iter();
    let prices: Vec<_> = entries
        .map(|entry| entry.properties.first().map(|(_, price)| price.as_str()))
        .collect();
    assert_eq!(prices, [Some("30"), Some("15"), None]);
}

#[test]
fn a_selling_price_of_0_and_a_reversed_skill_are_as_on_the_server() {
    let content = read(&[
        ("dfndata/items/a.dfn", "[mat]\n{\nid=1\nvalue=12 0\n}"),
        ("dfndata/npc/a.dfn", "[eel]\n{\nid=1\ntactics=500 300\n}"),
    ]);
    let value_of = |key: &str, field: Field| {
        let template = content
            .templates
            .iter()
            .find(|template| template.key == key);
        content.resolve(template.unwrap()).get(&field).cloned()
    };
    assert_eq!(value_of("mat", Field::SellPrice), Some(Value::number(12)));
    let tactics = Field::skill("tactics").unwrap();
    assert_eq!(value_of("eel", tactics), Some(Roll::range(300, 500).into()));
}

#[test]
fn settings_outside_dfndata_are_named_and_give_no_items() {
    let content = read(&[
        ("data/dfndata/items/a.dfn", "[mat]\n{\nid=1\n}"),
        ("data/settings/houses.dfn", "[HOUSE 1]\n{\nID=0x4064\n}"),
        (
            "data/settings/skills.dfn",
            "[skill rowing]\n{\nstrength=5\n}",
        ),
        (
            "data/settings/teleport.cfg",
            "[TELEPORT ENTRIES]\n{\nlocations = 1,1,0 : 2,2,0\n}",
        ),
        ("data/settings/tides.dfn", "[spring]\n{\nrise=4\n}"),
    ]);
    assert_eq!(content.templates.len(), 1);
    assert_eq!(lines_and_codes(&content), [(0, "unread-file"); 4]);
}
