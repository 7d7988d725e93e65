//! Reading by position: every way of asking agrees, and files that change are noticed.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shardwright_content::{FacetId, Facets, Graphic, Hue, Rect};
use shardwright_terrain::{ClientBuilder, Land, Static, Terrain, TerrainError};
use tempfile::TempDir;

/// More blocks than one chunk holds, from a corner that is not a block's in the world.
const AREA: Rect = Rect {
    x1: 3,
    y1: 5,
    x2: 530,
    y2: 524,
};

fn land_at(x: i32, y: i32) -> Land {
    Land {
        id: (x * 31 + y) as u16,
        z: (x - y) as i8,
    }
}

/// Some blocks have none, and one has more than a page of the cache holds.
fn statics_at(x: i32, y: i32) -> impl Iterator<Item = Static> {
    let count = match (x, y) {
        (40, 40) => 1500,
        _ => u16::from((x * y) % 11 == 0 && y / 24 % 2 == 0),
    };
    (0..count).map(move |graphic| Static {
        graphic: Graphic(graphic),
        x,
        y,
        z: x as i8,
        hue: Hue(y as u16),
    })
}

fn tiles(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    (area.x1..=area.x2).flat_map(move |x| (area.y1..=area.y2).map(move |y| (x, y)))
}

fn client(area: Rect) -> TempDir {
    let mut client = ClientBuilder::new(area);
    let map = client.map(0);
    for (x, y) in tiles(area) {
        map.set_land(x, y, land_at(x, y));
        for item in statics_at(x, y) {
            map.add_static(item);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    client.write(folder.path()).unwrap();
    folder
}

fn open(folder: &TempDir) -> Terrain {
    Terrain::open(folder.path(), &Facets::default()).unwrap()
}

/// Moves every third block to the end of the statics, as a map editor would.
fn scatter(folder: &Path) {
    let mut index = fs::read(folder.join("staidx0.mul")).unwrap();
    let mut statics = fs::read(folder.join("statics0.mul")).unwrap();
    for entry in index.chunks_mut(12).step_by(3) {
        let field = |at: usize| i32::from_le_bytes(entry[at..at + 4].try_into().unwrap());
        if let Ok(start) = usize::try_from(field(0)) {
            let moved_to = statics.len() as i32;
            statics.extend_from_within(start..start + field(4) as usize);
            entry[..4].copy_from_slice(&moved_to.to_le_bytes());
        }
    }
    fs::write(folder.join("staidx0.mul"), index).unwrap();
    fs::write(folder.join("statics0.mul"), statics).unwrap();
}

#[test]
fn tiles_and_rectangles_give_what_was_written() {
    let folder = client(AREA);
    scatter(folder.path());
    let terrain = open(&folder);
    let facet = terrain.facet(FacetId::FELUCCA).unwrap();
    for (x, y) in tiles(AREA) {
        assert_eq!(facet.land(x, y), Some(land_at(x, y)));
        assert!(facet.statics(x, y).eq(statics_at(x, y)), "{x}, {y}");
    }
    let config = ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    proptest!(config, |(x in -9..540, y in -9..540, width in 0..60, height in 0..540, power in 0..6)| {
        let area = Rect::between(x, y, x + width, y + height);
        let known = || tiles(area).filter(|&(x, y)| AREA.contains(x, y));
        let step = 1 << power;
        let mut land = Vec::new();
        facet.visit_land(area, step as u16, |x, y, tile| land.push((x, y, tile)));
        land.sort_by_key(|&(x, y, _)| (x, y));
        let sampled = known().filter(|(x, y)| x % step == 0 && y % step == 0);
        prop_assert!(land.into_iter().eq(sampled.map(|(x, y)| (x, y, land_at(x, y)))));

        let mut statics: Vec<Static> = facet.statics_in(area).collect();
        prop_assert_eq!(statics.len(), facet.statics_in(area).count());
        statics.sort_by_key(|item| (item.x, item.y));
        prop_assert!(statics.into_iter().eq(known().flat_map(|(x, y)| statics_at(x, y))));
    });
    terrain.check().unwrap();
}

#[test]
fn any_change_to_any_file_fails_the_check_until_it_is_opened_again() {
    let changes: [fn(&Path); 4] = [
        |path| fs::write(path, "").unwrap(),
        |path| fs::remove_file(path).unwrap(),
        // Rewritten in place, at the same length.
        |path| {
            fs::write(path, vec![0xFF; fs::read(path).unwrap().len()]).unwrap();
            let file = fs::File::options().write(true).open(path).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        },
        // Replaced by a longer file.
        |path| {
            let patched = path.with_extension("new");
            fs::write(&patched, [fs::read(path).unwrap(), vec![0]].concat()).unwrap();
            fs::rename(patched, path).unwrap();
        },
    ];
    let area = Rect::between(0, 0, 63, 63);
    for name in [
        "map0.mul",
        "staidx0.mul",
        "statics0.mul",
        "tiledata.mul",
        "server.txt",
    ] {
        for change in changes {
            let folder = client(area);
            let path = folder.path().join(name);
            let original = fs::read(&path).unwrap();
            let terrain = open(&folder);
            change(&path);

            let facet = terrain.facet(FacetId::FELUCCA).unwrap();
            facet.visit_land(area, 1, |x, y, _| _ = facet.statics(x, y));
            facet.statics_in(area).count();
            facet.land(60, 60);
            assert!(matches!(terrain.check(), Err(TerrainError::Changed(named)) if named == path));

            fs::write(&path, original).unwrap();
            assert!(terrain.check().is_err());
            open(&folder).check().unwrap();
        }
    }
}
