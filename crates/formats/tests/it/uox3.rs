//! UOX3's DFN syntax, and its items and NPCs.

use proptest::prelude::*;
use shardwright_content::{
    Content, Definition, Era, Field, Instance, Kind, Rng, Roll, Slot, Template, Value,
};
use shardwright_formats::ReadOptions;

use crate::support::{lines_and_codes, read, read_with, seeded};

/// DFN text from blocks written on one line each, as `header; tag=value; tag=value`.
pub fn dfn(blocks: &[&str]) -> String {
    let block = |block: &&str| {
        let (header, lines) = block.split_once("; ").unwrap_or((block, ""));
        format!("[{header}]\n{{\n{}\n}}\n", lines.replace("; ", "\n"))
    };
    blocks.iter().map(block).collect()
}

fn in_folder(folder: &str, blocks: &[&str]) -> Content {
    read(&[(&format!("dfndata/{folder}/a.dfn"), &dfn(blocks))])
}

pub fn template<'c>(content: &'c Content, name: &str) -> &'c Template {
    let Ok(Definition::Template(template)) = content.find(name, &[Kind::Item, Kind::Mobile]) else {
        panic!("{name}")
    };
    template
}

pub fn value(content: &Content, name: &str, field: Field) -> Option<Value> {
    content
        .resolve(template(content, name))
        .get(&field)
        .cloned()
}

fn number(content: &Content, name: &str, field: Field) -> Option<i64> {
    value(content, name, field)?.as_integer()
}

pub fn make<'c>(content: &'c Content, name: &str, seed: u64) -> Instance<'c> {
    content
        .instantiate(template(content, name), &mut Rng::new(seed))
        .instances
        .remove(0)
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let text = "\u{feff}// lamps\r\r\n[Lamp]  // lit\r\n\r\n{ a label\r\n\tID = 0x0A15 //x\r\nColour=\t0x21\r\nname=\r\n}\r\nEOF\r\n";
    let content = read(&[("DFNData/Item/Lamps.DFN", text)]);
    assert_eq!(lines_and_codes(&content), []);
    assert_eq!(number(&content, "lamp", Field::Graphic), Some(0xA15));
    assert_eq!(number(&content, "lamp", Field::Hue), Some(0x21));
    assert_eq!(value(&content, "lamp", Field::Name), None);
}

#[test]
fn broken_structure_is_repaired() {
    let text = "[open]\n{\nid=1\n[short\n{\nid=2\n}\nstray\nmore\n[same] {\nid=3\n}\n}\n[square]\n[\nid=4\n}\n[bare]\nid=5\n";
    let content = read(&[("items/a.dfn", text)]);
    let graphics = ["open", "short", "same", "square", "bare"]
        .map(|name| number(&content, name, Field::Graphic));
    assert_eq!(graphics, [1, 2, 3, 4, 5].map(Some));
}

#[test]
fn numbers_are_read_by_their_intent() {
    for (written, read, code) in [
        ("0x0x04FC", Some(0x4FC), "repaired"),
        ("04B1", Some(0x4B1), "repaired"),
        ("0x15b6]", Some(0x15B6), "repaired"),
        ("0455", Some(301), "octal-number"),
        ("red", None, "bad-value"),
        ("70000", None, "bad-value"),
        ("99999999999999999999", None, "bad-value"),
    ] {
        let content = in_folder("items", &[&format!("a; color={written}; id=07")]);
        assert_eq!(
            (number(&content, "a", Field::Hue), lines_and_codes(&content)),
            (read, vec![(3, code)]),
            "{written}"
        );
        assert_eq!(number(&content, "a", Field::Graphic), Some(7));
    }
}

#[test]
fn ranges_pairs_and_unknown_tags() {
    let content = in_folder(
        "items",
        &["a; hp=20 30; def=9 4; value=8 3; damage=5; wieght=10; weight=250"],
    );
    assert_eq!(
        value(&content, "a", Field::Hits),
        Some(Roll::range(20, 30).into())
    );
    let fields = [
        Field::Armor,
        Field::BuyPrice,
        Field::SellPrice,
        Field::MinDamage,
        Field::MaxDamage,
    ];
    assert_eq!(
        fields.map(|field| number(&content, "a", field)),
        [9, 8, 3, 5, 5].map(Some)
    );
    assert_eq!(
        value(&content, "a", Field::Weight),
        Some(Value::Decimal(2.5))
    );
    assert_eq!(
        value(&content, "a", Field::Raw("wieght".into())),
        Some(Value::text("10"))
    );
    assert_eq!(
        lines_and_codes(&content),
        [(4, "reversed-range"), (7, "unknown-field")]
    );
    assert_eq!(content.diagnostics[1].hint(), "did you mean `weight`?");
}

#[test]
fn get_applies_at_its_line_across_files_and_by_era() {
    let heirs = dfn(&[
        "heir; name=lost; get=BASE; color=2; getlbr=old; getaos=new",
        "loop; get=loop; get=none",
    ]);
    let bases = dfn(&["base; id=1; name=base; color=1", "old; id=2", "new; id=3"]);
    let files = [
        ("items/a.dfn", heirs.as_str()),
        ("items/z/bases.dfn", &bases),
    ];
    for (era, graphic) in [(None, 2), (Some(Era::Aos), 3), (Some(Era::Se), 1)] {
        let content = read_with(
            &files,
            &ReadOptions {
                era,
                ..ReadOptions::default()
            },
        );
        assert_eq!(number(&content, "heir", Field::Graphic), Some(graphic));
        assert_eq!(
            value(&content, "heir", Field::Name),
            Some(Value::text("base"))
        );
        assert_eq!(number(&content, "heir", Field::Hue), Some(2));
        assert_eq!(
            lines_and_codes(&content),
            [(11, "inheritance-cycle"), (12, "unknown-base")]
        );
    }
}

#[test]
fn the_last_header_of_a_file_wins_and_the_first_file() {
    let first = dfn(&["cup; id=1", "Cup; id=oops", "CUP; id=2"]);
    let second = dfn(&["cup; id=3"]);
    let content = read(&[("items/a.dfn", &first), ("items/b.dfn", &second)]);
    assert_eq!(number(&content, "cup", Field::Graphic), Some(2));
    let duplicates = [1, 5, 1].map(|line| (line, "duplicate-definition"));
    assert_eq!(lines_and_codes(&content), duplicates);
    assert!(
        content
            .diagnostics
            .iter()
            .all(|diagnostic| content.line_of(diagnostic.related[0].span) == 9)
    );
}

#[test]
fn an_npc_comes_dressed_named_and_packed() {
    let items = dfn(&[
        "hair; id=0x203B",
        "beard; id=0x203E",
        "robe; id=0x1F03",
        "gem; id=0xF10",
        "LOOTLIST gems; gem",
    ]);
    let npcs = dfn(&[
        "base; name=#; id=0x11; backpack; gold=10",
        "monk; get=base; id=0x190; title=5001; backpack; equipitem=hair; haircolor=1; equipitem=beard; \
         colormatchhair; equipitem=robe; color=0x21; gold=5; loot=gems,2; magery=500 600",
    ]);
    let content = read(&[
        ("dfndata/items/a.dfn", &items),
        ("dfndata/npc/a.dfn", &npcs),
        (
            "dfndata/colors/a.dfn",
            &dfn(&["RANDOMCOLOR 1; 1102; 1103; 1104; 1105"]),
        ),
        (
            "dfndata/creatures/a.dfn",
            &dfn(&["CREATURE 0x11; SOUND_IDLE=9", "CREATURE 400; MOVEMENT=BOTH"]),
        ),
        (
            "dictionaries/dictionary.ENG",
            &dfn(&["DICTIONARY; 3017=an orc; 3400=a man; 5001=the monk"]),
        ),
    ]);
    assert_eq!(lines_and_codes(&content), []);
    assert_eq!(
        value(&content, "base", Field::Name),
        Some(Value::text("an orc"))
    );
    let monk = make(&content, "monk", 3);
    let texts = [Field::Name, Field::Title, Field::Movement]
        .map(|field| monk.text(&field).unwrap().as_str());
    assert_eq!(texts, ["a man", "the monk", "both"]);
    assert_eq!(monk.get(&Field::Sound("idle".into())), None);
    assert!((500..=600).contains(&monk.integer(&Field::Skill("magery".into())).unwrap()));
    let [(Slot::Worn, pack), (_, hair), (_, beard), (_, robe)] = &monk.parts[..] else {
        panic!("{:?}", monk.parts)
    };
    assert_eq!(
        beard.integer(&Field::Hue),
        Some(hair.integer(&Field::Hue).unwrap())
    );
    assert_eq!(
        (robe.integer(&Field::Hue), monk.get(&Field::Hue)),
        (Some(0x21), None)
    );
    let packed: Vec<_> = pack
        .parts
        .iter()
        .map(|(_, item)| (item.look().unwrap(), item.integer(&Field::Amount)))
        .collect();
    assert_eq!(
        packed,
        [
            (0xEED, Some(10)),
            (0xEED, Some(5)),
            (0xF10, None),
            (0xF10, None)
        ]
    );
}

#[test]
fn a_number_that_no_dictionary_has_stays_as_written() {
    let content = in_folder("npc", &["imp; id=1; name=5001; title=5002"]);
    assert_eq!(lines_and_codes(&content), [(4, "unknown-text")]);
    assert_eq!(
        value(&content, "imp", Field::Name),
        Some(Value::text("5001"))
    );
}

#[test]
fn name_lists_of_items_and_npcs_keep_apart() {
    let items = dfn(&["RANDOMNAME 1; Ladle", "spoon; id=1; namelist=1"]);
    let npcs = dfn(&["RANDOMNAME 1; Odo", "cook; id=1; namelist=1"]);
    let content = read(&[("items/a.dfn", &items), ("npc/a.dfn", &npcs)]);
    assert_eq!(
        make(&content, "spoon", 0).text(&Field::Name).unwrap(),
        "Ladle"
    );
    assert_eq!(make(&content, "cook", 0).text(&Field::Name).unwrap(), "Odo");
}

#[test]
fn a_spawn_container_holds_every_line_of_a_list_that_others_pick_from() {
    let content = in_folder(
        "items",
        &[
            "a; id=1",
            "b; id=2",
            "ITEMLIST both; a; b",
            "either; itemlist=both",
            "base; type=63",
            "chest; get=base; id=3; spawnobjlist=both",
        ],
    );
    let held: Vec<_> = make(&content, "chest", 0)
        .parts
        .iter()
        .map(|(_, part)| part.look())
        .collect();
    assert_eq!(held, [Some(1), Some(2)]);
    assert_eq!(
        content
            .instantiate(template(&content, "either"), &mut Rng::new(0))
            .instances
            .len(),
        1
    );
}

#[test]
fn folders_that_are_not_read_are_named_once_and_loose_files_are_recognised() {
    let item = dfn(&["saw; id=1"]);
    let npc = dfn(&["wolf; id=1; tactics=500"]);
    let files = [
        ("create/a.dfn", &*item),
        ("create/b.dfn", &item),
        ("items/skills/c.dfn", &item),
        ("mine.dfn", &npc),
    ];
    let content = read(&files);
    assert_eq!(lines_and_codes(&content), [(0, "unread-file")]);
    assert_eq!(
        (
            template(&content, "saw").kind,
            template(&content, "wolf").kind
        ),
        (Kind::Item, Kind::Mobile)
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_text_makes_a_reader_panic(
        lines in prop::collection::vec(
            "(\\[(LOOTLIST |REGIONSPAWN |REGION |LOCATION |MAP )?[aé0-9]{0,2}\\]?)|[{}\\[]|\
             ((get|id|x1|y2|world|ENTRY|loot|skill|name|mintime|type|spawnobjlist)=)?[-0-9aéx#|,@$ /]{0,24}",
            0..60,
        ),
    ) {
        let text = lines.join("\n");
        let folders = ["items", "npc", "spawn", "regions", "location", "colors", "creatures", "maps"];
        let paths = folders.map(|folder| format!("dfndata/{folder}/a.dfn"));
        let paths = paths.iter().map(String::as_str).chain(["teleport.scp", "felucca_misc.jsdata", "dictionary.ENG"]);
        let content = read(&paths.map(|path| (path, text.as_str())).collect::<Vec<_>>());
        prop_assert!(content.diagnostics.iter().all(|found| content.line_of(found.span) as usize <= lines.len()));
    }

    #[test]
    fn a_number_reads_the_same_in_every_base_and_layout(hue: u16, pad in "[ \t]{0,2}", end in "\r{0,2}\n") {
        for written in [format!("{hue}"), format!("{hue:#x}"), format!("0X{hue:04X}"), format!("0{hue:o}")] {
            let text = ["[a]", "{", &format!("{pad}COLOR{pad}={pad}{written}{pad}"), "}"].join(&end);
            prop_assert_eq!(number(&read(&[("items/a.dfn", &text)]), "a", Field::Hue), Some(hue.into()));
        }
    }
}
