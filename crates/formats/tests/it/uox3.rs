//! UOX3's DFN files, teleport list and world templates.

use proptest::prelude::*;
use shardwright_content::{
    Content, Definition, Era, FacetId, Field, Floor, Instance, Kind, Place, Rect, Rng, Role, Roll,
    Slot, SpawnArea, Template, Value,
};
use shardwright_formats::ReadOptions;

use crate::support::{faults, read, read_with, seeded};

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

fn template<'c>(content: &'c Content, name: &str) -> &'c Template {
    let Ok(Definition::Template(template)) = content.find(name, &[Kind::Item, Kind::Mobile]) else {
        panic!("{name}")
    };
    template
}

fn value(content: &Content, name: &str, field: Field) -> Option<Value> {
    content
        .resolve(template(content, name))
        .get(&field)
        .cloned()
}

fn number(content: &Content, name: &str, field: Field) -> Option<i64> {
    value(content, name, field)?.as_integer()
}

fn make<'c>(content: &'c Content, name: &str, seed: u64) -> Instance<'c> {
    content
        .instantiate(template(content, name), &mut Rng::new(seed))
        .instances
        .remove(0)
}

fn left_out(content: &Content) -> Vec<(u32, &str)> {
    content
        .left_out
        .iter()
        .map(|entry| (content.line_of(entry.span), entry.reason))
        .collect()
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let text = "\u{feff}// lamps\r\r\n[Lamp]  // lit\r\n\r\n{ a label\r\n\tID = 0x0A15 //x\r\nColour=\t0x21\r\nname=\r\n}\r\nEOF\r\n";
    let content = read(&[("DFNData/Item/Lamps.DFN", text)]);
    assert_eq!(faults(&content), []);
    assert_eq!(number(&content, "lamp", Field::Graphic), Some(0xA15));
    assert_eq!(number(&content, "lamp", Field::Hue), Some(0x21));
    assert_eq!(value(&content, "lamp", Field::Name), None);
}

#[test]
fn broken_structure_is_repaired_and_reported() {
    let text = "[open]\n{\nid=1\n[short\n{\nid=2\n}\nstray\nmore\n[same] {\nid=3\n}\n}\n[square]\n[\nid=4\n}\n[bare]\nid=5\n";
    let content = read(&[("items/a.dfn", text)]);
    let graphics = ["open", "short", "same", "square", "bare"]
        .map(|name| number(&content, name, Field::Graphic));
    assert_eq!(graphics, [1, 2, 3, 4, 5].map(Some));
    let (unclosed, repaired, stray) = ("unclosed-block", "repaired", "stray-text");
    let expected = [
        (1, unclosed),
        (4, repaired),
        (8, stray),
        (10, repaired),
        (13, stray),
        (14, repaired),
        (18, repaired),
        (18, unclosed),
    ];
    assert_eq!(faults(&content), expected);
}

#[test]
fn numbers_are_read_by_their_intent() {
    for (written, read, fault) in [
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
            (number(&content, "a", Field::Hue), faults(&content)),
            (read, vec![(3, fault)]),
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
        faults(&content),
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
            faults(&content),
            [(11, "inheritance-cycle"), (12, "unknown-base")]
        );
    }
}

#[test]
fn the_last_header_of_a_file_wins_and_the_first_file() {
    let (first, second) = (dfn(&["cup; id=1", "CUP; id=2"]), dfn(&["cup; id=3"]));
    let content = read(&[("items/a.dfn", &first), ("items/b.dfn", &second)]);
    assert_eq!(number(&content, "cup", Field::Graphic), Some(2));
    assert_eq!(faults(&content), [(1, "duplicate-definition"); 2]);
    assert!(
        content
            .diagnostics
            .iter()
            .all(|fault| content.line_of(fault.related[0].span) == 5)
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
    assert_eq!(faults(&content), []);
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
        .map(|(_, it)| (it.look().unwrap(), it.integer(&Field::Amount)))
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
fn what_the_server_does_differently_is_said() {
    let content = in_folder("npc", &["imp; id=1; gold=5; name=5001; title=5002"]);
    assert_eq!(
        faults(&content),
        [(4, "server-differs"), (5, "unknown-text")]
    );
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
fn spawn_regions_inherit_all_but_pools_and_eras() {
    let felucca = dfn(&[
        "REGIONSPAWN 1; npc=rat; item=cheese; maxnpcs=3; maxitems=2; x1=20; y1=10; x2=10; y2=30; world=0; mintime=2; \
         maxtime=300; call=2; excludearea=11,11,12,12",
        "REGIONSPAWN 2; eras=AOS,SE; npc=rat",
    ]);
    let trammel = dfn(&[
        "REGIONSPAWN 3; get=1; npclist=birds; defz=20",
        "REGIONSPAWN 1; npc=cat",
    ]);
    let content = read(&[
        ("spawn/felucca/a.dfn", &felucca),
        ("spawn/spawn_trammel.dfn", &trammel),
    ]);
    let [parent, heir] = &content.spawners[..] else {
        panic!()
    };
    let caps = |rule: &shardwright_content::SpawnRule| {
        rule.pools.iter().map(|pool| pool.cap).collect::<Vec<_>>()
    };
    assert_eq!(
        (caps(&parent.rule), caps(&heir.rule)),
        (vec![3, 2], vec![3])
    );
    assert_eq!(
        (parent.rule.floor, heir.rule.floor),
        (Floor::NearGround(18), Floor::Own)
    );
    assert_eq!(heir.place, Place::new(FacetId::TRAMMEL, 15, 20, 20));
    assert_eq!(
        (
            heir.rule.min_delay,
            heir.rule.max_delay,
            heir.rule.per_refill
        ),
        (120, 18_000, Some(2))
    );
    let SpawnArea::Within {
        bounds, exclude, ..
    } = &heir.rule.area
    else {
        panic!()
    };
    assert_eq!(
        (bounds[0].rect, exclude[0]),
        (Rect::between(10, 10, 20, 30), Rect::between(11, 11, 12, 12))
    );
    assert_eq!(left_out(&content), [(7, "duplicate"), (17, "other era")]);
    let codes: Vec<_> = faults(&content).into_iter().map(|fault| fault.1).collect();
    assert_eq!(
        codes,
        [
            "reversed-range",
            "server-differs",
            "facet-mismatch",
            "reversed-range",
            "duplicate-definition"
        ]
    );
}

#[test]
fn spawn_regions_report_unknown_and_circular_parents() {
    let content = in_folder(
        "spawn",
        &[
            "REGIONSPAWN 1; get=2",
            "REGIONSPAWN 2; get=1",
            "REGIONSPAWN 3; get=9",
        ],
    );
    assert_eq!(
        faults(&content),
        [
            (3, "inheritance-cycle"),
            (7, "inheritance-cycle"),
            (11, "unknown-base")
        ]
    );
    assert_eq!(content.spawners.len(), 3);
}

#[test]
fn regions_locations_and_a_map_of_the_shards_own() {
    let regions =
        dfn(&["REGION 7; name=Dock; world=6; guarded=1; x1=1; y1=1; x2=5; y2=5; y1=7; y2=9; y2=2"]);
    let locations = dfn(&[
        "LOCATION 1; // Quay; x=5; y=6; z=235",
        "LOCATION 2; location=7,8,9,6",
        "LOCATION 3; x=1",
    ]);
    let content = read(&[
        (
            "dfndata/maps/maps.dfn",
            &dfn(&["MAP 6; MAP=map32.mul; X=512; Y=256"]),
        ),
        ("dfndata/regions/a.dfn", &regions),
        ("dfndata/location/a.dfn", &locations),
    ]);
    let facet = content.facets().get(FacetId(6)).unwrap();
    assert_eq!(
        (facet.name.as_str(), facet.width, facet.file_index),
        ("Map6", 512, 32)
    );
    let areas: Vec<Rect> = content
        .region(FacetId(6), "dock")
        .unwrap()
        .areas
        .iter()
        .map(|area| area.rect)
        .collect();
    assert_eq!(
        areas,
        [Rect::between(1, 1, 5, 5), Rect::between(1, 7, 5, 9)]
    );
    assert_eq!(
        content.location("Quay").unwrap().place,
        Place::new(FacetId::FELUCCA, 5, 6, -21)
    );
    assert_eq!(
        content.location("Location 2").unwrap().place,
        Place::new(FacetId(6), 7, 8, 9)
    );
    assert_eq!(
        faults(&content),
        [(6, "repaired"), (12, "bad-line"), (12, "reversed-range")]
    );
}

#[test]
fn teleports_by_world_and_era() {
    let entries = "TELEPORT ENTRIES; ENTRY=1,2,All, 3,4,5; Entry=6,7 8, 9,10,11, 2,3; ENTRY=1,1,1,2,2,2,0,0,6,-1; ENTRY=1,2";
    let content = read(&[("js/teleport.scp", &dfn(&[entries]))]);
    let pads = content
        .teleporters
        .iter()
        .map(|pad| (pad.place.facet.0, pad.destination.facet.0, pad.any_height));
    assert_eq!(
        pads.collect::<Vec<_>>(),
        [(0, 0, true), (1, 1, true), (2, 3, false)]
    );
    assert_eq!(left_out(&content), [(5, "other era"), (6, "unreadable")]);
    assert_eq!(faults(&content), [(4, "repaired"), (6, "bad-line")]);
}

#[test]
fn world_templates_give_objects_their_roles() {
    let line = |start: &str, end: &str| format!("{start}|10|20|0|0|0|2|0|0|0|400000|125|{end}\r\n");
    let plain = "0|0|0|0|0|0|0|0|0";
    let misc = [
        "3\r\n".to_owned(),
        line("1709|#|0|13", plain),
        line("6099|pad|0|60", "0|0|0|0|0|0|30|40|-5"),
        line(
            "7956|hens|0|69",
            "4|fowl|1|1|2|515|0|0|0|2205@mood$String$calm",
        ),
        line("3000|#|33|0", plain),
        line("3000|#|34|0", plain),
        line("3000|#|34|0", plain),
        line("lamp|#|0|0", plain),
    ];
    let sign = format!("2\n{}", line("2996|The Anchor|0|0", plain));
    let files = [
        ("felucca_misc.jsdata", &*misc.concat()),
        ("felucca_signs.jsdata", &sign),
        ("event_fair.jsdata", &sign),
    ];
    let content = read(&files);
    let roles: Vec<&Role> = content
        .decorations
        .iter()
        .map(|placed| &placed.object.role)
        .collect();
    let [
        Role::Door { .. },
        Role::Teleporter(link),
        Role::Spawner(rule),
        Role::Item,
        Role::Item,
        Role::Sign,
    ] = roles[..]
    else {
        panic!("{roles:?}")
    };
    assert_eq!(
        (link.point.x, link.point.z, rule.capacity(), &rule.area),
        (30, -5, 4, &SpawnArea::Around(3))
    );
    assert!(
        content.decorations[2]
            .object
            .properties
            .contains(&("tag.mood".into(), "calm".into()))
    );
    assert_eq!(
        faults(&content),
        [(7, "decoration-duplicate"), (8, "bad-line")]
    );
    assert_eq!(content.sets_off, ["event_fair"]);
    let with_set = read_with(
        &files[2..],
        &ReadOptions {
            sets_on: ["event_fair".into()].into(),
            ..Default::default()
        },
    );
    assert_eq!(with_set.decorations.len(), 1);
}

#[test]
fn folders_that_are_not_read_are_named_once_and_loose_files_are_recognised() {
    let (item, npc) = (dfn(&["saw; id=1"]), dfn(&["wolf; id=1; tactics=500"]));
    let files = [
        ("create/a.dfn", &*item),
        ("create/b.dfn", &item),
        ("items/skills/c.dfn", &item),
        ("mine.dfn", &npc),
    ];
    let content = read(&files);
    assert_eq!(faults(&content), [(0, "unread-file")]);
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
        prop_assert!(content.diagnostics.iter().all(|fault| content.line_of(fault.span) as usize <= lines.len()));
    }

    #[test]
    fn a_number_reads_the_same_in_every_base_and_layout(hue: u16, pad in "[ \t]{0,2}", end in "\r{0,2}\n") {
        for written in [format!("{hue}"), format!("{hue:#x}"), format!("0X{hue:04X}"), format!("0{hue:o}")] {
            let text = ["[a]", "{", &format!("{pad}COLOR{pad}={pad}{written}{pad}"), "}"].join(&end);
            prop_assert_eq!(number(&read(&[("items/a.dfn", &text)]), "a", Field::Hue), Some(hue.into()));
        }
    }
}
