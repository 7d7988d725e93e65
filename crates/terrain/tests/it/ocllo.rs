//! The cut-out of Origin's own files.

use std::path::PathBuf;

use shardwright_content::{FacetId, Facets, Graphic, Rect};
use shardwright_terrain::{Land, Movement, Terrain, TileFlags};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("SHARDWRIGHT_CORPUS").expect("SHARDWRIGHT_CORPUS names the corpus folder"),
    )
    .join(path)
}

fn ocllo() -> Terrain {
    Terrain::open(&corpus("client/ocllo"), &Facets::default()).unwrap()
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_files_are_read() {
    let terrain = ocllo();
    let felucca = terrain.facet(FacetId::FELUCCA).unwrap();
    assert_eq!(felucca.rect(), Rect::between(3328, 2304, 3839, 3071));
    assert_eq!(felucca.land(3669, 2620), Some(Land { id: 1033, z: 0 }));
    assert_eq!(felucca.statics_in(felucca.rect()).count(), 62_222);
    assert_eq!(terrain.land_tile(1033).name, "wooden floor");
    let door = terrain.item(Graphic(1701));
    assert_eq!(
        (door.name.as_str(), door.flags.bits(), door.height),
        ("wooden door", 0x2000_6050, 20)
    );
    assert!(door.flags.contains(TileFlags::DOOR));
    assert_eq!(
        (
            terrain.layer_of(Graphic(3701)),
            terrain.layer_of(Graphic(1701))
        ),
        (Some(21), None)
    );
    assert_eq!(
        (terrain.graphic_count(), terrain.hue_count()),
        (16_384, Some(1024))
    );
    assert!(terrain.graphics_beyond_tile_data().is_empty());
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn standing_heights_are_those_of_an_independent_reader() {
    let terrain = ocllo();
    let felucca = terrain.facet(FacetId::FELUCCA).unwrap();
    let table = std::fs::read_to_string(corpus("../expected/ocllo-surfaces.tsv")).unwrap();
    assert_eq!(table.lines().count(), 201);
    for row in table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect::<Vec<_>>())
    {
        for (movement, cell) in [(Movement::Land, row[2]), (Movement::Water, row[3])] {
            let expected: Vec<i32> = cell
                .split(',')
                .filter(|&z| z != "-")
                .map(|z| z.parse().unwrap())
                .collect();
            let found = felucca
                .footings(
                    row[0].parse().unwrap(),
                    row[1].parse().unwrap(),
                    movement,
                    &[],
                )
                .unwrap();
            assert_eq!(found[..], expected, "{movement:?} {row:?}");
        }
    }

    let mut tiles_by_heights = [0; 3];
    let mut swimmable = 0;
    for (x, y) in (3328..3840).flat_map(|x| (2304..3072).map(move |y| (x, y))) {
        tiles_by_heights[felucca.footings(x, y, Movement::Land, &[]).unwrap().len()] += 1;
        swimmable += usize::from(
            !felucca
                .footings(x, y, Movement::Water, &[])
                .unwrap()
                .is_empty(),
        );
    }
    // 19 of these are wet but passable, which is enough for the servers.
    assert_eq!(
        (tiles_by_heights, swimmable),
        ([249_916, 141_688, 1612], 241_163)
    );
}
