//! A slip in any key or header changes nothing, or casts doubt on its file.

use proptest::prelude::*;
use shardwright_content::Content;

use crate::support::{read, seeded};

/// A small valid file of each format. The names that slips are made in stand between `«` and `»`.
#[rustfmt::skip]
const SAMPLES: &[(&str, &str)] = &[
    ("Data/Decoration/Felucca/pier.cfg", "«MetalDoor» 0x675 («Facing»=WestCW; «Hue»=7; «Name»=gate)\n10 10 0\n\n\
        «Spawner» 0x1F13 («Spawn»=Crab; «Count»=3; «HomeRange»=9; «MinDelay»=0:1:0; «Team»=2; «Group»)\n20 20 0\n\n\
        «KeywordTeleporter» 0x1BC3 («PointDest»=(5, 5, 0); «MapDest»=Malas; «Substring»=up; «Range»=2)\n30 30 0\n"),
    ("Data/teleporters.json", r#"[{"«src»": {"«map»": "Felucca", "«loc»": {"«x»": 1, "«y»": 2, "«z»": 3}},
        "«dst»": {"«map»": "Malas", "«loc»": [4, 5, 6]}, "«back»": true}]"#),
    ("Data/Spawns/malas/reef.json", r#"[{"«$type»": "ProximitySpawner", "«name»": "Reef", "«map»": "Felucca",
        "«location»": [9, 9, 0], "«count»": 4, "«group»": true, "«minDelay»": "00:01:00", "«walkingRange»": 3,
        "«spawnBounds»": {"«start»": {"«x»": 1, "«y»": 1, "«z»": 2}, "«end»": {"«x»": 20, "«y»": 20, "«z»": 9}},
        "«entries»": [{"«name»": "Crab", "«maxCount»": 4, "«probability»": 50}]}]"#),
    ("Data/regions.json", r#"[{"«Map»": "Felucca", "«Name»": "Reef", "«Priority»": 3,
        "«Area»": [{"«x1»": 1, "«y1»": 1, "«z1»": 0, "«x2»": 9, "«y2»": 9, "«z2»": 20},
        {"«x»": 1, "«y»": 1, "«z»": 4, "«width»": 3, "«height»": 3, "«depth»": 5}]}]"#),
    ("Data/Regions.xml", r#"<«ServerRegions»><«Facet» «name»="Felucca"><«region» «name»="Reef" «priority»="3">
        <«rect» «x»="1" «y»="1" «width»="4" «height»="4" «zmin»="2"/><«zrange» «min»="0" «max»="9"/>
        </«region»></«Facet»></«ServerRegions»>"#),
    ("Data/Locations/felucca.json", r#"{"«categories»": [{"«name»": "Sea", "«locations»": [{"«name»": "Reef", "«location»": [1, 2, 3]}]}]}"#),
    ("Data/Locations/felucca.xml", r#"<«places»><parent><«parent» «name»="Sea"><«child» «name»="Reef" «x»="1" «y»="2" «z»="3"/></«parent»></parent></«places»>"#),
    ("Data/map-definitions.json", r#"[{"«index»": 9, "id": 8, "«name»": "Atoll", "«width»": 64, "«height»": 64, "«fileIndex»": 1}]"#),
    ("data/decoration/felucca/pier.json", r#"{"«type»": "«MetalDoor»", "«itemId»": 1653, "«hue»": 7, "«name»": "gate", "«map»": "Malas",
        "«params»": {"«Facing»": "WestCW"}, "«locations»": [[1, 2, 3]]}"#),
    ("data/signs/pier.json", r#"{"«map»": "Malas", "«location»": [1, 2, 3], "«itemId»": 2979, "«hue»": 7, "«text»": "Pier"}"#),
    ("data/doors/pier.json", r#"{"«map»": "Malas", "«type»": "MetalDoor", "«replace»": true, "«frames»": {"«north»": [7]},
        "«areas»": [{"«x1»": 1, "«y1»": 1, "«x2»": 9, "«y2»": 9}], "«exclusions»": [{"x1": 2, "y1": 2, "x2": 3, "y2": 3}],
        "«doors»": [{"«location»": [1, 2, 3], "«facing»": "EastCW", "«hue»": 7}]}"#),
    ("more/pier.json", r#"{"«shardwright»": 1, "«doors»": [{"«object»": {"«type_name»": "MetalDoor", "«graphic»": 1653, "«hue»": 7},
        "«places»": [[0, 1, 2, 3]]}]}"#),
    ("templates/mobiles/crab.json", r#"{"type": "mobile", "«id»": "crab", "«name»": "a crab", "«strength»": 9, "«resistances»": {"«fire»": 5},
        "«skills»": {"«tactics»": 10}, "«params»": {"shell": {"«type»": "hue", "«value»": 7}},
        "«variants»": [{"«name»": "red", "«weight»": 3, "«appearance»": {"«body»": 48}}],
        "«fixedEquipment»": [{"«itemTemplateId»": "claw", "«hue»": 7}]}"#),
    ("templates/loot/crab.json", r#"{"type": "loot", "«id»": "crab", "«rolls»": 2, "«entries»": [{"«itemId»": 7, "«weight»": 3, "«amount»": 2}]}"#),
    ("templates/decorations/felucca/pier.toml", "[[«decoration»]]\n«type» = '«MetalDoor»'\n«item_id» = 1653\n\
        «props» = { «facing» = 'WestCW', «hue» = 7 }\n«locations» = [[1, 2, 3]]\n"),
    ("templates/spawns/felucca/reef.toml", "[[«spawn»]]\n«id» = 'reef'\n«mobile_ids» = ['crab']\n«max» = 4\n«z» = 5\n\
        «max_minutes» = 9\n«areas» = [{ «x1» = 1, «y1» = 1, «x2» = 9, «y2» = 9 }]\n"),
    ("data/regions/felucca.toml", "[[«region»]]\n«name» = 'Reef'\n«areas» = [{ «bounds» = '(1, 1)..(9, 9)', «z1» = 0, «z2» = 9 }]\n"),
    ("templates/mobiles/crab.toml", "[[«mobile»]]\n«id» = 'crab'\n«body» = 48\n«strength» = 9\n«resistances» = { «fire» = 5 }\n\
        [[«mobile».«equipment»]]\n«items» = ['claw']\n«hue» = 7\n"),
    ("templates/loots/crab.toml", "[[«loot»]]\n«id» = 'crab'\n[[«loot».«entries»]]\n«item_id» = 'claw'\n«weight» = 3\n"),
    ("reef.xml", "<«Spawns»><«Points»><«Name»>Reef</«Name»><«Map»>Felucca</«Map»><«X»>1</«X»><«Y»>2</«Y»><«Width»>9</«Width»>\
        <«CentreX»>5</«CentreX»><CentreY>5</CentreY><CentreZ>0</CentreZ><«MaxCount»>4</«MaxCount»><«IsRunning»>True</«IsRunning»>\
        <«Objects2»>Crab:«MX»=2:«OBJ»=Eel:«MX»=2</«Objects2»></«Points»></«Spawns»>"),
    ("Monsters/reef.map", "«overridemap» 2\n«overridemintime» 3\n*|Crab||||||9|9|0|1|5|10|4|4|1|2|0|0|0|0|0\n"),
    ("dfndata/spawn/reef.dfn", "[«REGIONSPAWN »1]\n{\n«NPC»=crab\n«MAXNPCS=»4\n«X1=»3\n«Y1»=4\n«X2»=19\n«Y2»=29\n«WORLD»=1\n«MAXTIME»=9\n}\n"),
    ("dfndata/regions/regions.dfn", "[«REGION »1]\n{\n«NAME»=Reef\n«X1»=3\n«Y1»=4\n«X2»=19\n«Y2»=29\n«WORLD»=1\n}\n"),
    ("dfndata/location/location.dfn", "[«LOCATION »1]\n{\n«X»=3\n«Y»=4\n«Z»=5\n«WORLD»=1\n}\n"),
    ("dfndata/maps/maps.dfn", "[«MAP »0]\n{\n«MAP»=map2.mul\n«X»=64\n«Y»=32\n}\n"),
    ("dfndata/npc/crab.dfn", "[crab]\n{\n«NAME»=a crab\n«ID»=0x30\n«STR»=9\n}\n[«NPCLIST» shore]\n{\ncrab\n}\n"),
    ("dfndata/items/claw.dfn", "[claw]\n{\n«ID»=0x30\n«WEIGHT»=9\n}\n[«LOOTLIST» shore]\n{\nclaw\n}\n"),
    ("teleport.scp", "[TELEPORT_LOCATIONS]\n{\n«ENTRY=»1,2,3,4,5,6,0,0\n}\n"),
    ("bank/templatestable.dat", "<1>\n<«type» NORMAL 48>\n<«frequency» 100>\n<«region» { REEF }>\n<«regionlimit» { REEF 3 }>\n<@@@ «END» @@@>\n"),
];

/// What a slip can add to a name or put in a character's place. Some turn one key into another.
const TYPED: [char; 12] = ['e', 's', 'q', 'x', 'y', 'z', 'Q', '1', '2', '3', '_', ' '];

fn unmarked(sample: &str) -> String {
    sample.replace(['«', '»'], "")
}

fn marked_names(sample: &str) -> Vec<&str> {
    sample.split(['«', '»']).skip(1).step_by(2).collect()
}

/// The name with a character dropped, doubled, swapped with the next, replaced, or put before it.
fn slips_in(name: &str, position: usize, typed: char) -> [String; 5] {
    let (before, rest) = name.split_at(position % name.len());
    let (own, after) = rest.split_at(1);
    let (next, last) = after.split_at(after.len().min(1));
    [
        format!("{before}{after}"),
        format!("{before}{own}{own}{after}"),
        format!("{before}{next}{own}{last}"),
        format!("{before}{typed}{after}"),
        format!("{before}{typed}{rest}"),
    ]
}

/// The sample with a slip in one place, and with that slip wherever the name stands, as in both
/// tags of an element.
fn with_slip(sample: &str, index: usize, slip: &str) -> [String; 2] {
    let mut pieces: Vec<&str> = sample.split(['«', '»']).collect();
    let name = std::mem::replace(&mut pieces[2 * index + 1], slip);
    [
        pieces.concat(),
        unmarked(&sample.replace(&format!("«{name}»"), slip)),
    ]
}

/// All that was read, without where it is written and how its names are cased and separated.
fn meaning(content: &Content) -> String {
    let placed = (
        &content.decorations,
        &content.doors,
        &content.door_searches,
        &content.signs,
    );
    let places = (
        &content.teleporters,
        &content.spawners,
        &content.locations,
        &content.regions,
    );
    let defined = (
        &content.templates,
        &content.tables,
        content.facets().iter().collect::<Vec<_>>(),
    );
    format!("Span {{}}{placed:?}{places:?}{defined:?}")
        .split("Span {")
        .map(|piece| piece.split_once('}').map_or(piece, |(_, after)| after))
        .collect::<String>()
        .to_lowercase()
        .replace(['_', ' '], "")
}

#[test]
fn the_samples_are_read_without_doubt() {
    for (path, sample) in SAMPLES {
        let content = read(&[(path, &unmarked(sample))]);
        let doubts: Vec<_> = content
            .diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.casts_doubt())
            .collect();
        assert!(doubts.is_empty(), "{path}: {doubts:?}");
        assert_ne!(meaning(&content), meaning(&read(&[])), "{path}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, max_shrink_iters: 0, ..seeded() })]

    #[test]
    fn a_slip_in_a_name_changes_nothing_or_casts_doubt(position in 0..1000_usize, first in 0..TYPED.len()) {
        let mut silent = Vec::new();
        for (path, sample) in SAMPLES {
            let meant = meaning(&read(&[(path, &unmarked(sample))]));
            for (index, name) in marked_names(sample).into_iter().enumerate() {
                for slip in slips_in(name, position, TYPED[(first + index) % TYPED.len()]) {
                    for text in with_slip(sample, index, &slip) {
                        let content = read(&[(path, &text)]);
                        let has_doubt = content.diagnostics.iter().any(|diagnostic| diagnostic.casts_doubt());
                        if !has_doubt && meaning(&content) != meant {
                            silent.push(format!("{path}: `{name}` as `{slip}`"));
                        }
                    }
                }
            }
        }
        silent.dedup();
        prop_assert!(silent.is_empty(), "{}", silent.join("\n"));
    }
}

#[test]
fn a_key_of_the_shards_own_casts_no_doubt() {
    let spawner = r#"{"map": "Felucca", "location": [1, 1, 0], "author": "Ada", "cuont": 2}"#;
    let content = read(&[("Spawns/a.json", spawner)]);
    let verdicts: Vec<_> = content
        .diagnostics
        .iter()
        .map(|diagnostic| (diagnostic.suggestion(), diagnostic.casts_doubt()))
        .collect();
    assert_eq!(verdicts, [(None, false), (Some("count"), true)]);
}

#[test]
fn a_misspelt_header_is_named_in_each_file_and_a_garbled_number_casts_doubt() {
    let content = read(&[
        ("dfndata/spawn/a.dfn", "[REGOINSPAWN 1]\n{\n}\n"),
        ("dfndata/spawn/b.dfn", "[REGOINSPAWN 2]\n{\n}\n"),
        ("dfndata/spawn/c.dfn", "[REGIONSPAWN 3]\n{\nX2=6o4\n}\n"),
    ]);
    let verdicts: Vec<_> = content
        .diagnostics
        .iter()
        .map(|diagnostic| {
            (
                content.settings().file_index(diagnostic.span.file).unwrap(),
                diagnostic.suggestion(),
                diagnostic.casts_doubt(),
            )
        })
        .collect();
    assert_eq!(
        verdicts,
        [
            (0, Some("REGIONSPAWN"), true),
            (1, Some("REGIONSPAWN"), true),
            (2, None, true)
        ]
    );
}

#[test]
fn a_slip_in_origins_bank_casts_doubt_on_the_regions_that_own_its_spawners() {
    let content = read(&[
        ("regions.txt", "1 10 10 20 20 0 20 0 REEF\n"),
        (
            "templatestable.dat",
            "<1>\n<type NORMAL 48>\n<frequncy 100>\n<region { REEF }>\n<@@@ END @@@>\n",
        ),
    ]);
    assert!(content.diagnostics.iter().any(|diagnostic| {
        content.settings().file_index(diagnostic.span.file).unwrap() == 0
            && diagnostic.casts_doubt()
    }));
}

#[test]
fn keys_of_decorations_signs_and_doors_ignore_case() {
    let own = SAMPLES
        .iter()
        .filter(|(path, _)| path.starts_with("data/") && path.ends_with(".json"));
    for (path, sample) in own {
        let mut shouted = sample.to_string();
        for name in marked_names(sample) {
            shouted = shouted.replace(&format!("«{name}»"), &name.to_uppercase());
        }
        let content = read(&[(path, &shouted)]);
        assert_eq!(content.diagnostics, [], "{path}");
        assert_eq!(
            meaning(&content),
            meaning(&read(&[(path, &unmarked(sample))]))
        );
    }
}
