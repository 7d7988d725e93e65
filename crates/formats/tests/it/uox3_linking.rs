//! What UOX3's files take from each other: across sources, and after a save.

use std::fs;

use shardwright_content::{Content, Field, Rect, SpawnArea, Value};
use shardwright_formats::{ReadOptions, Source, SourceCache};

use crate::support::lines_and_codes;
use crate::uox3::{dfn, make, value};

/// Each file's path with its blocks.
type Files<'a> = &'a [(&'a str, &'a [&'a str])];

#[rustfmt::skip]
const STOCK: Files = &[
    ("dictionaries/dictionary.ENG", &["DICTIONARY; 3017=an orc; 3018=an ettin; 5001=the monk"]),
    ("dfndata/creatures/a.dfn", &["CREATURE 18; SOUND_IDLE=9"]),
    ("dfndata/items/a.dfn", &["a; id=1", "b; id=2", "ITEMLIST both; a; b", "chest; id=3; type=63"]),
    ("dfndata/npc/a.dfn", &["orc; name=#; id=17; backpack"]),
    ("dfndata/regions/a.dfn", &["MUSICLIST 4; music=7; music=8"]),
    ("dfndata/spawn/a.dfn", &["REGIONSPAWN 1; npc=orc; maxnpcs=3; x1=1; y1=2; x2=5; y2=6"]),
];

fn over_stock(own: Files) -> Content {
    let sources = [("stock", STOCK), ("own", own)].map(|(name, files)| {
        let texts = files.iter().map(|&(path, blocks)| (path, dfn(blocks)));
        Source::embedded(name, texts)
    });
    let content = shardwright_formats::read(&sources, &ReadOptions::default()).unwrap();
    assert_eq!(lines_and_codes(&content), []);
    content
}

#[test]
fn an_npc_finds_the_texts_sounds_and_bases_of_an_earlier_source() {
    let npcs = ["brute; get=orc; id=18; title=5001; backpack; gold=5"];
    let content = over_stock(&[("npc/own.dfn", &npcs)]);
    let brute = make(&content, "brute", 0);
    assert_eq!(brute.text(&Field::Name).unwrap(), "an ettin");
    assert_eq!(brute.text(&Field::Title).unwrap(), "the monk");
    assert_eq!(brute.integer(&Field::Sound("idle".into())), Some(9));
    assert_eq!(brute.parts.len(), 1, "one backpack");
}

#[test]
fn a_container_finds_its_type_and_its_list_in_an_earlier_source() {
    let content = over_stock(&[("items/own.dfn", &["hoard; get=chest; spawnobjlist=both"])]);
    assert_eq!(make(&content, "hoard", 0).parts.len(), 2);
}

#[test]
fn regions_find_their_parents_and_music_in_an_earlier_source() {
    let content = over_stock(&[
        ("spawn/own.dfn", &["REGIONSPAWN 2; get=1; npc=orc"]),
        ("regions/own.dfn", &["REGION 1; musiclist=4"]),
    ]);
    let heir = &content.spawners[1].rule;
    let area = SpawnArea::within(Rect::between(1, 2, 5, 6));
    assert_eq!((heir.capacity(), &heir.area), (3, &area));
    let music = ("music".into(), "7,8".into());
    assert!(content.regions[0].properties.contains(&music));
}

#[test]
fn a_later_source_overrides_without_a_diagnostic() {
    let content = over_stock(&[
        ("dictionary.ENG", &["DICTIONARY; 3017=a goblin"]),
        ("creatures/own.dfn", &["CREATURE 18; SOUND_IDLE=4"]),
        ("npc/own.dfn", &["orc; name=#; id=17", "ettin; id=18"]),
        ("spawn/own.dfn", &["REGIONSPAWN 1; npc=orc; maxnpcs=7"]),
    ]);
    let orc = make(&content, "orc", 0);
    assert_eq!(orc.text(&Field::Name).unwrap(), "a goblin");
    assert!(orc.parts.is_empty());
    let idle = value(&content, "ettin", Field::Sound("idle".into()));
    assert_eq!(idle, Some(Value::number(4)));
    let [only] = &content.spawners[..] else {
        panic!("{:?}", content.spawners)
    };
    assert_eq!(only.rule.capacity(), 7);
}

#[test]
fn after_each_save_the_cache_gives_what_a_fresh_read_gives() {
    #[rustfmt::skip]
    let saves: Files = &[
        ("dfndata/items/z.dfn", &["hoard; get=chest; spawnobjlist=both"]),
        ("dictionaries/dictionary.ENG", &["DICTIONARY; 3017=a goblin"]),
        ("dfndata/creatures/a.dfn", &["CREATURE 17; SOUND_IDLE=4"]),
        ("dfndata/spawn/a.dfn", &["REGIONSPAWN 1; itemlist=both; maxitems=1"]),
        ("dfndata/npc/a.dfn", &["orc; id=18"]),
        ("dfndata/items/a.dfn", &["ITEMLIST both; hoard", "chest; type=1"]),
    ];
    let folder = tempfile::tempdir().unwrap();
    let root = dunce::canonicalize(folder.path()).unwrap();
    let save = |path: &str, blocks: &[&str]| {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, dfn(blocks)).unwrap();
        path
    };
    for (path, blocks) in STOCK {
        save(path, blocks);
    }
    let sources = vec![Source::Path(root.clone())];
    let mut cache = SourceCache::new(sources.clone(), ReadOptions::default());
    // Spans are left out of JSON, and a fresh read numbers its files anew.
    let summary = |content: Content| {
        let records = (&content.templates, &content.tables, &content.spawners);
        (
            serde_json::to_string(&records).unwrap(),
            lines_and_codes(&content),
        )
    };
    let mut before = summary(cache.content().unwrap());
    for (path, blocks) in saves {
        cache.note_change(&save(path, blocks));
        let cached = summary(cache.content().unwrap());
        let fresh = shardwright_formats::read(&sources, &ReadOptions::default()).unwrap();
        assert_eq!(cached, summary(fresh), "after {path}");
        assert_ne!(cached, before, "after {path}");
        before = cached;
    }
}
