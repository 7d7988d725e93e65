//! Reading the TOML that Moongate loads.

use std::collections::BTreeSet;

use proptest::prelude::*;
use shardwright_content::{
    Content, Definition, FacetId, Facing, Field, Floor, Kind, Place, Rect, Resolved, Rng, Role,
    Roll, Slot, Span, Value,
};

use shardwright_formats::{ReadOptions, Source};

use crate::support::{lines_and_codes, read, seeded};

pub fn resolve<'c>(content: &'c Content, kind: Kind, id: &str) -> Resolved<'c> {
    let Ok(Definition::Template(template)) = content.find(id, &[kind]) else {
        panic!("no {id}")
    };
    content.resolve(template)
}

/// Reads each file as a source of its own.
fn read_sources(files: &[(&str, &str)]) -> Content {
    let sources: Vec<Source> = (1..)
        .zip(files)
        .map(|(number, &file)| Source::embedded(&format!("source{number}"), [file]))
        .collect();
    shardwright_formats::read(&sources, &ReadOptions::default()).unwrap()
}

/// What a mobile's instances look like: the body, the name and the number of parts.
fn looks(content: &Content, id: &str) -> Vec<(u16, String, usize)> {
    let Ok(Definition::Template(template)) = content.find(id, &[Kind::Mobile]) else {
        panic!("no {id}")
    };
    let mut looks = BTreeSet::new();
    for seed in 0..20 {
        let made = content.instantiate(template, &mut Rng::new(seed));
        let mobile = &made.instances[0];
        let name = mobile.text(&Field::Name).cloned().unwrap_or_default();
        looks.insert((mobile.look().unwrap(), name.into(), mobile.parts.len()));
    }
    looks.into_iter().collect()
}

#[test]
fn items_inherit_as_the_loader_has_it() {
    let items = "\u{feff}[[item]]\r\r\nid = 'base'\r\nitem_id = 0x0E75\ncomment = 'mine'\nweight = 0.02\nhue = '0x10-0x20'\n\
        [item.tags]\na = 'x'\n[[item]]\nid = 'heir'\nbase_id = 'base'\nitem_id = 0\nlayer = 'OneHanded'\n[item.tags]\nb = 'y'";
    let content = read(&[("templates/items/a.toml", items)]);
    assert_eq!(lines_and_codes(&content), []);
    let fields: Vec<String> = resolve(&content, Kind::Item, "heir")
        .fields
        .iter()
        .map(|resolved| resolved.field.to_string())
        .collect();
    assert_eq!(fields, ["graphic", "weight", "hue", "layer", "params.b"]);
    let heir = resolve(&content, Kind::Item, "heir");
    assert_eq!(heir.get(&Field::Graphic), Some(&Value::number(0xE75)));
    assert_eq!(heir.get(&Field::Hue), Some(&Roll::range(16, 32).into()));
}

#[test]
fn a_gender_brings_its_body_names_and_equipment() {
    let mobiles = "[[mobile]]\nid = 'guard'\nrace = 'human'\ngender = 'random'\nname_list = '{gender}'\n\
        strength = '1d25+95'\nskills = { tactics = '1d11+49' }\n[[mobile.equipment]]\nitems = ['skirt']\ngender = 'female'\n\
        [[mobile]]\nid = 'captain'\nbase_id = 'guard'\ngender = 'male'";
    let names =
        "[[names]]\nid = 'male'\nnames = ['Odo']\n[[names]]\nid = 'female'\nnames = ['Ida']";
    let skirt = "[[item]]\nid = 'skirt'\nitem_id = 5";
    let content = read(&[
        ("templates/mobiles/a.toml", mobiles),
        ("data/names.toml", names),
        ("skirt.toml", skirt),
    ]);
    assert_eq!(lines_and_codes(&content), []);
    assert_eq!(
        looks(&content, "guard"),
        [(400, "Odo".to_owned(), 0), (401, "Ida".to_owned(), 1)]
    );
    assert_eq!(looks(&content, "captain"), [(400, "Odo".to_owned(), 0)]);
    let captain = resolve(&content, Kind::Mobile, "captain");
    assert_eq!(
        captain.get(&Field::Strength),
        Some(&Roll::range(96, 120).into())
    );
    assert_eq!(
        captain.get(&Field::Skill("tactics".into())),
        Some(&Roll::range(500, 600).into())
    );
}

const HUMAN: &str = "[[mobile]]\nid = 'human'\nrace = 'human'\ngender = 'random'";

#[test]
fn a_base_gives_its_race_from_any_source_and_in_any_spelling() {
    for base in ["human", "Human", "hu_man"] {
        let woman = format!("[[mobile]]\nid = 'woman'\nbase_id = '{base}'\ngender = 'female'");
        let files = [("a.toml", HUMAN), ("b.toml", &woman)];
        for content in [read(&files), read_sources(&files)] {
            assert_eq!(lines_and_codes(&content), []);
            assert_eq!(
                looks(&content, "woman"),
                [(401, String::new(), 0)],
                "{base}"
            );
        }
    }
}

#[test]
fn an_heir_takes_the_race_of_the_base_that_overrides() {
    let woman = "[[mobile]]\nid = 'woman'\nbase_id = 'human'\ngender = 'female'";
    let content = read_sources(&[
        ("a.toml", &format!("{HUMAN}\n{woman}")),
        ("b.toml", "[[mobile]]\nid = 'human'\nrace = 'elf'"),
    ]);
    assert_eq!(looks(&content, "woman"), [(606, String::new(), 0)]);
}

#[test]
fn a_shop_finds_its_vendor_in_another_source() {
    let content = read_sources(&[
        ("a.toml", "[[mobile]]\nid = 'baker'"),
        (
            "b.toml",
            "[[shop]]\nid = 'bread'\nvendors = ['Baker', 'nobody']",
        ),
    ]);
    assert_eq!(resolve(&content, Kind::Mobile, "baker").parts.len(), 1);
    assert_eq!(
        content.tables[0].properties,
        [("vendor".into(), "nobody".into())]
    );
}

#[test]
fn a_shop_goes_to_its_vendors_and_not_to_their_heirs() {
    let mobiles = "[[mobile]]\nid = 'baker'\n[[mobile]]\nid = 'retired'\nbase_id = 'baker'";
    let shop =
        "[[shop]]\nid = 'bread'\nvendors = ['baker']\n[[shop.buy]]\nitem = 'loaf'\nprice = 6";
    let content = read(&[
        ("templates/mobiles/a.toml", mobiles),
        ("templates/shops/a.toml", shop),
    ]);
    let shops = |id| resolve(&content, Kind::Mobile, id).parts.len();
    assert_eq!(
        (
            shops("baker"),
            shops("retired"),
            &content.tables[0].entries[0].trade
        ),
        (1, 0, &Some(Slot::Sells))
    );
}

#[test]
fn world_data_takes_its_map_from_its_place() {
    let spawn = "[[spawn]]\nid = 'a'\nmap = 'felucca'\nmobile_ids = ['rat']\nmax = 3\nmin_minutes = 1\nmax_minutes = 2\n\
        z = 36\nareas = [{ x1 = 10, y1 = 10, x2 = 20, y2 = 30 }]";
    let door = "[[decoration]]\ntype = 'MetalDoor'\nitem_id = 0x675\nprops = { facing = 'west_cw', hue = 5 }\nlocations = [[1, 2, 3]]";
    let pad = "[[decoration]]\ntype = 'Teleporter'\nitem_id = 0x1BC3\nlocations = [[1, 1, 0]]\n\
        props = { point_dest = [4, 5, 6], map_dest = 'TerMur' }";
    let sign = "[[decoration]]\ntype = 'LocalizedSign'\nitem_id = 3\nprops = { label_number = 1016093 }\nlocations = [[7, 7, 0]]";
    let region =
        "[[region]]\nname = 'Yard'\nareas = [{ bounds = '(1, 2)..(4, 6)', z1 = 0, z2 = 20 }]";
    let location = "[[location]]\nmap = 'malas'\ncategory = 'Towns/Luna'\nname = 'Bank'\nlocation = '(9, 8, -7)'";
    let content = read(&[
        ("templates/spawns/tokuno/deep/a.toml", spawn),
        ("templates/decorations/britannia/a.toml", door),
        ("templates/decorations/_britannia/a.toml", door),
        ("templates/decorations/malas/teleporters.toml", pad),
        ("templates/decorations/malas/signs.toml", sign),
        ("data/regions/termur.toml", region),
        ("data/locations.toml", location),
    ]);
    assert_eq!(lines_and_codes(&content), []);
    let spawner = &content.spawners[0];
    assert_eq!(
        (spawner.place, spawner.rule.floor),
        (Place::new(FacetId::TOKUNO, 15, 20, 36), Floor::Own)
    );
    assert_eq!(
        (content.decorations.len(), &content.sets_off[..]),
        (2, &["britannia".into()][..])
    );
    assert_eq!(
        content.decorations[0].object.role,
        Role::Door {
            facing: Some(Facing::WestCW)
        }
    );
    assert_eq!(
        content.teleporters[0].destination,
        Place::new(FacetId::TER_MUR, 4, 5, 6)
    );
    assert_eq!(content.signs[0].label_number(), Some(1_016_093));
    let area = content.region(FacetId::TER_MUR, "yard").unwrap().areas[0];
    assert_eq!(
        (area.rect, area.heights),
        (Rect::between(1, 2, 3, 5), Some((0, 19)))
    );
    assert_eq!(
        content.location("Towns/Bank").unwrap().place,
        Place::new(FacetId::MALAS, 9, 8, -7)
    );
}

#[test]
fn a_bad_key_costs_only_itself() {
    let text = "[[mobile]]\nid = 'orc'\nstrength = '96-120'\nfame = 5\n\
        equipment = [{ items = ['axe'], hue = 'red' }]\n\
        [[loot]]\nid = 'junk'\nentries = [{ item_id = 'axe', weight = 'high', amount = 2 }]\n\
        [[location]]\nmap = 'malas'\nname = 'Bank'\ncategory = 5\nlocation = [9, 8, 7]\n\
        [[spawn]]\nid = 'camp'\nmap = 'malas'\nmobile_ids = ['orc', 7]\nonly_outside = 'yes'\n\
        max = 3\ncall = -1\nareas = [{ x1 = 1, y1 = 1, x2 = 2, y2 = 2 }]";
    let content = read(&[("a.toml", text)]);
    let lines = [3, 5, 8, 12, 17, 18, 20];
    assert_eq!(
        lines_and_codes(&content),
        lines.map(|line| (line, "bad-value"))
    );

    let orc = resolve(&content, Kind::Mobile, "orc");
    assert_eq!(orc.get(&Field::Strength), None);
    assert_eq!(orc.get(&Field::Fame), Some(&Value::number(5)));
    assert_eq!(orc.parts.len(), 1);
    assert_eq!(content.tables[0].entries[0].amount, Some(Roll::Fixed(2)));
    assert_eq!(content.locations[0].name, "Bank");
    let rule = &content.spawners[0].rule;
    assert_eq!((rule.capacity(), rule.entries().count()), (3, 1));
}

#[test]
fn a_record_spans_its_whole_entry() {
    let spawn = "[[spawn]]\nid = 'a'\n[[spawn.areas]]\nx1 = 1\ny1 = 1\nx2 = 2\ny2 = 2";
    let location = "[[location]]\nmap = 'malas'\nname = 'Bank'\nlocation = [9, 8, 7]";
    let region = "[[region]]\nareas = [\n  '(1, 2)..(4, 6)',\n]";
    let block = "[[decoration]]\ntype = 'Static'\nitem_id = 5\nlocations = [[1, 2, 3], [4, 5, 6]]";
    let content = read(&[
        (
            "templates/spawns/malas/a.toml",
            &format!("{spawn}\n\n# end"),
        ),
        ("data/locations.toml", &format!("{location} # end")),
        ("data/regions/malas.toml", &format!("# start\n{region}\n")),
        ("templates/decorations/britannia/a.toml", block),
    ]);
    let text = |span: Span| &content.text_around(span).unwrap().as_str()[span.range()];
    assert_eq!(text(content.spawners[0].span), spawn);
    assert_eq!(text(content.locations[0].span), location);
    assert_eq!(text(content.regions[0].span), region);
    let placed = content.decorations.iter();
    let placed: Vec<_> = placed
        .map(|each| (each.place.facet, text(each.span)))
        .collect();
    let expected = [
        (FacetId::TRAMMEL, "[1, 2, 3]"),
        (FacetId::FELUCCA, "[1, 2, 3]"),
        (FacetId::TRAMMEL, "[4, 5, 6]"),
        (FacetId::FELUCCA, "[4, 5, 6]"),
    ];
    assert_eq!(placed, expected);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_value_makes_the_reader_panic(
        table in "item|mobile|loot|npc_list|shop|names|spawn|decoration|location|region",
        pairs in prop::collection::btree_map(
            "base_id|hue|strength|skills|loot|equipment|entries|areas|locations|props|type|max_minutes|location|names|buy",
            "-?[0-9]{1,18}|'[-0-9d(,.)é]{0,12}'|\\[(\\[?9{1,10},1,1\\]?|\\{\\}|'a')\\]|\\{ (magery|point_dest|z2) = 9{1,18} \\}|nan",
            0..8,
        ),
    ) {
        let text: String = pairs.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        let content = read(&[("templates/decorations/felucca/felucca.toml", &format!("[[{table}]]\nid = 'a'\n{text}"))]);
        for diagnostic in &content.diagnostics {
            prop_assert!(content.line_of(diagnostic.span) as usize <= pairs.len() + 3);
        }
    }
}
