//! Finding, reading and refusing client files.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shardwright_content::{Facet, FacetId, Facets, Graphic, Hue, Rect};
use shardwright_terrain::{
    ClientBuilder, Land, Movement, Static, Terrain, TerrainError, TileFlags,
};
use tempfile::TempDir;

pub const AREA: Rect = Rect {
    x1: 100,
    y1: 200,
    x2: 123,
    y2: 215,
};
pub const TREE: Static = Static {
    graphic: Graphic(0xCCA),
    x: 117,
    y: 209,
    z: -3,
    hue: Hue(9),
};

pub struct Client(pub TempDir);

impl Client {
    pub fn of(builder: ClientBuilder) -> Client {
        let folder = tempfile::tempdir().unwrap();
        builder.write(folder.path()).unwrap();
        Client(folder)
    }

    pub fn small() -> Client {
        let mut builder = ClientBuilder::new(AREA);
        builder
            .colour_land(3, [0, 255, 0])
            .colour_item(TREE.graphic, [16, 0, 255])
            .map(0)
            .add_static(TREE);
        Client::of(builder)
    }

    /// Whole facets of nothing, in sparse files.
    pub fn whole(map_bytes: u64, index_bytes: u64) -> Client {
        let client = Client::small()
            .without("server.txt")
            .with("staidx0.mul", []);
        client
            .resized("map0.mul", map_bytes)
            .resized("staidx0.mul", index_bytes)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Client {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    pub fn without(self, name: &str) -> Client {
        fs::remove_file(self.0.path().join(name)).unwrap();
        self
    }

    pub fn resized(self, name: &str, length: u64) -> Client {
        fs::File::options()
            .write(true)
            .open(self.0.path().join(name))
            .unwrap()
            .set_len(length)
            .unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn open(&self) -> Result<Terrain, TerrainError> {
        Terrain::open(self.0.path(), &Facets::default())
    }

    fn felucca(&self) -> Rect {
        self.open().unwrap().facet(FacetId::FELUCCA).unwrap().rect()
    }

    #[track_caller]
    pub fn is_refused(&self, expected: &str) {
        let message = self.open().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn both_widths_of_tile_data_are_read() {
    for (mut builder, graphics) in [
        (ClientBuilder::new(AREA), 16_384),
        (ClientBuilder::wide(AREA), 65_536),
    ] {
        let last = (graphics - 1) as u16;
        builder
            .define_item(
                Graphic(last),
                "pil%es/e% of hide%s%",
                TileFlags::STACKABLE,
                3,
            )
            .define_wearable(Graphic(33), "cloak", 20);
        builder
            .define_land(0x3FFF, "cave", TileFlags::IMPASSABLE)
            .map(0);
        let client = Client::of(builder);
        assert!([1_036_288, 3_188_736].contains(&client.read("tiledata.mul").len()));
        let terrain = client.open().unwrap();
        let hides = terrain.item(Graphic(last));
        assert_eq!(
            (hides.name.as_str(), hides.flags, hides.height),
            ("pile of hide", TileFlags::STACKABLE, 3)
        );
        assert_eq!(
            (
                terrain.layer_of(Graphic(33)),
                terrain.layer_of(Graphic(last))
            ),
            (Some(20), None)
        );
        assert_eq!(terrain.land_tile(0x3FFF).name, "cave");
        assert_eq!(terrain.graphic_count(), graphics);
    }
}

#[test]
fn a_graphic_beyond_the_tile_data_is_harmless_and_can_be_found() {
    let mut builder = ClientBuilder::new(AREA);
    builder.map(0).add_static(Static {
        graphic: Graphic(0x9000),
        ..TREE
    });
    let terrain = builder.build().unwrap();
    assert_eq!(terrain.item(Graphic(0x9000)), Default::default());
    assert_eq!(
        Vec::from_iter(terrain.graphics_beyond_tile_data()),
        [("statics0.mul".as_ref(), Graphic(0x9000))]
    );
}

#[test]
fn names_are_matched_in_any_case_and_trammel_borrows_felucca() {
    let client = Client::small();
    let map = client.read("map0.mul");
    let client = client.without("map0.mul").with("MAP0.Mul", map);
    let terrain = client.open().unwrap();
    assert_eq!(
        Vec::from_iter(
            terrain
                .facet(FacetId::TRAMMEL)
                .unwrap()
                .statics(TREE.x, TREE.y)
        ),
        [TREE]
    );
    assert!(terrain.facet(FacetId::MALAS).is_none());
}

#[test]
fn a_cut_out_is_read_as_people_save_it() {
    let text =
        "\u{feff}<name  x>\r\r\n<WIDTH\t24>\r\n < height 16 >\n<startx 3>\n<x   100>\n<y 200>";
    assert_eq!(Client::small().with("server.txt", text).felucca(), AREA);
    Client::small()
        .with("server.txt", "<x 1>")
        .is_refused("server.txt is damaged: it needs a line `<y N>`");
    Client::small()
        .with("server.txt", "<x 0><y 0><width 9><height 8>")
        .is_refused("its size is 9x8");
}

#[test]
fn britannia_has_either_width() {
    assert_eq!(
        Client::whole(89_915_392, 5_505_024)
            .with("server.txt", "our shard")
            .felucca()
            .x2,
        7167
    );
    assert_eq!(Client::whole(77_070_336, 4_718_592).felucca().x2, 6143);
    Client::whole(80_000_000, 5_505_024)
        .is_refused("map0.mul has 80000000 bytes, but 89915392 are needed");
    Client::whole(1000, 4_718_592)
        .is_refused("but 77070336 are needed for the 6144x4096 tiles of Felucca");
}

#[test]
fn a_custom_facet_has_its_own_size_and_files() {
    let mut builder = ClientBuilder::new(Rect::between(0, 0, 15, 31));
    builder.map(7).set_land(15, 31, Land { id: 4, z: 1 });
    let client = Client::of(builder).without("server.txt");
    let mut facets = Facets::default();
    facets.define(Facet {
        id: FacetId(40),
        name: "Isle".into(),
        width: 16,
        height: 32,
        file_index: 7,
    });
    let terrain = Terrain::open(client.0.path(), &facets).unwrap();
    assert_eq!(
        terrain.facet(FacetId(40)).unwrap().land(15, 31),
        Some(Land { id: 4, z: 1 })
    );
}

#[test]
fn a_hue_recolours_by_the_red_of_the_plain_colour() {
    let mut hues = vec![0; 2 * 708];
    hues[708 + 4 + 2 * 2..][..2].copy_from_slice(&0x7C00u16.to_le_bytes());
    let client = Client::small().with("hues.mul", hues);
    let terrain = client.open().unwrap();
    assert_eq!(
        (terrain.land_colour(3), terrain.hue_count()),
        (Some([0, 255, 0]), Some(16))
    );
    let colours =
        [0, 9, 0x8009, 17].map(|hue| terrain.item_colour(TREE.graphic, Hue(hue)).unwrap());
    assert_eq!(
        colours,
        [[16, 0, 255], [255, 0, 0], [255, 0, 0], [16, 0, 255]]
    );
    assert_eq!(terrain.item_colour(Graphic(0x5000), Hue(0)), None);
}

#[test]
fn a_short_file_is_named_with_the_length_it_needs() {
    for (name, length, needed) in [
        ("map0.mul", 1175, 1176),
        ("staidx0.mul", 0, 72),
        ("statics0.mul", 6, 7),
        ("tiledata.mul", 1_036_000, 1_036_288),
        ("tiledata.mul", 428_032, 429_220),
        ("tiledata.mul", 3_000_000, 3_188_736),
    ] {
        Client::small().resized(name, length).is_refused(&format!(
            "{name} has {length} bytes, but {needed} are needed"
        ));
    }
}

#[test]
fn a_missing_or_mismatched_file_is_named() {
    for name in ["staidx0.mul", "statics0.mul", "tiledata.mul"] {
        Client::small()
            .without(name)
            .is_refused(&format!("{name} is missing"));
    }
    Client::small()
        .without("map0.mul")
        .is_refused("found no client files in");
    assert!(matches!(
        Terrain::open("no such folder".as_ref(), &Facets::default()),
        Err(TerrainError::Open { .. })
    ));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_built_is_read_back(
        tiles in prop::collection::btree_map((AREA.x1..=AREA.x2, AREA.y1..=AREA.y2), any::<(u16, i8, u16)>(), 1..40),
        (x, y, range) in (90..130, 190..220, 0..12u32),
    ) {
        let statics: Vec<_> = tiles.into_iter().map(|((x, y), (graphic, z, hue))| Static { graphic: Graphic(graphic), x, y, z, hue: Hue(hue) }).collect();
        let mut builder = ClientBuilder::new(AREA);
        for &item in &statics {
            builder.map(0).add_static(item).set_land(item.x, item.y, Land { id: item.hue.0, z: item.z });
        }
        let terrain = builder.build().unwrap();
        let facet = terrain.facet(FacetId::FELUCCA).unwrap();
        for &item in &statics {
            prop_assert_eq!(facet.land(item.x, item.y), Some(Land { id: item.hue.0, z: item.z }));
            prop_assert_eq!(Vec::from_iter(facet.statics(item.x, item.y)), [item]);
        }
        let window = Rect::around(x, y, range);
        let mut found = Vec::from_iter(facet.statics_in(window));
        found.sort_by_key(|item| (item.x, item.y));
        let mut expected = statics;
        expected.retain(|item| window.contains(item.x, item.y));
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn damaged_files_are_refused_or_answer_every_question(
        name in prop::sample::select(&["map0.mul", "staidx0.mul", "statics0.mul", "server.txt"][..]),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let client = Client::small();
        let mut bytes = client.read(name);
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        let client = client.with(name, bytes);
        if let Ok(terrain) = client.open() {
            let facet = terrain.facet(FacetId::FELUCCA).unwrap();
            let known = facet.rect();
            for (x, y) in (known.x1..=known.x2).flat_map(|x| (known.y1..=known.y2).map(move |y| (x, y))) {
                prop_assert!(facet.footings(x, y, Movement::Both, &[]).is_some());
            }
        }
    }
}
