//! Files that are odd and are read all the same, and faults that cost only one facet.

use shardwright_content::{Facet, FacetId, Facets, Rect};
use shardwright_terrain::{ClientBuilder, Land, Static, Terrain};

use crate::files::{AREA, Client, TREE};

const HILL: Land = Land { id: 3, z: 25 };

/// A tree on Felucca, a hill on Trammel, and a tree on Ilshenar.
fn three_facets() -> Client {
    let mut builder = ClientBuilder::new(AREA);
    builder.map(0).add_static(TREE);
    builder.map(1).set_land(TREE.x, TREE.y, HILL);
    builder.map(2).add_static(TREE);
    Client::of(builder)
}

fn statics_at_tree(terrain: &Terrain, facet: FacetId) -> Vec<Static> {
    let facet = terrain.facet(facet).unwrap();
    facet.statics(TREE.x, TREE.y).collect()
}

/// A client whose first block on Felucca has this entry in the index.
fn with_first_entry(start: i32, length: i32) -> Client {
    let client = Client::small();
    let mut index = client.read("staidx0.mul");
    index[..4].copy_from_slice(&start.to_le_bytes());
    index[4..8].copy_from_slice(&length.to_le_bytes());
    client.with("staidx0.mul", index)
}

fn messages(terrain: &Terrain) -> Vec<&str> {
    let faults = terrain.faults().iter();
    faults.map(|fault| fault.message.as_str()).collect()
}

#[test]
fn trammel_takes_from_felucca_what_it_lacks() {
    let terrain = three_facets().with("map1.mul", []).open().unwrap();
    assert_eq!(statics_at_tree(&terrain, FacetId::TRAMMEL), [TREE]);

    let client = three_facets()
        .without("staidx1.mul")
        .without("statics1.mul");
    let terrain = client.open().unwrap();
    assert_eq!(statics_at_tree(&terrain, FacetId::TRAMMEL), [TREE]);
    let trammel = terrain.facet(FacetId::TRAMMEL).unwrap();
    assert_eq!(trammel.land(TREE.x, TREE.y), Some(HILL));
    assert!(terrain.is_borrowed(FacetId::TRAMMEL));
}

#[test]
fn bytes_that_make_no_whole_static_are_ignored() {
    let terrain = with_first_entry(0, 9).open().unwrap();
    let felucca = terrain.facet(FacetId::FELUCCA).unwrap();
    assert_eq!(felucca.statics_in(AREA).count(), 2);
    assert!(felucca.is_sound());
}

#[test]
fn an_entry_past_the_end_costs_only_its_block() {
    let terrain = with_first_entry(70, 14).open().unwrap();
    assert_eq!(statics_at_tree(&terrain, FacetId::FELUCCA), [TREE]);
    assert!(!terrain.facet(FacetId::FELUCCA).unwrap().is_sound());
    let [message] = messages(&terrain)[..] else {
        panic!("{:?}", terrain.faults());
    };
    assert!(message.contains("statics0.mul lacks 1 block"), "{message}");
    Client::small()
        .with("statics0.mul", [])
        .is_refused("statics0.mul has 0 bytes");
}

#[test]
fn short_files_of_colours_refuse_nothing() {
    let client = Client::small().with("hues.mul", [0; 709]);
    let terrain = client.resized("radarcol.mul", 4).open().unwrap();
    assert_eq!(terrain.hue_count(), Some(8));
    assert_eq!(terrain.land_colour(3), None);
}

#[test]
fn a_broken_facet_matters_only_to_a_shard_that_uses_it() {
    for (client, file) in [
        (three_facets().resized("map2.mul", 196), "map2.mul"),
        (three_facets().without("staidx2.mul"), "staidx2.mul"),
        (three_facets().resized("statics2.mul", 3), "statics2.mul"),
    ] {
        let open = |used| Terrain::open_using(client.0.path(), &Facets::default(), |id| id == used);
        assert!(
            open(FacetId::ILSHENAR)
                .unwrap_err()
                .to_string()
                .contains(file)
        );

        let terrain = open(FacetId::FELUCCA).unwrap();
        assert_eq!(statics_at_tree(&terrain, FacetId::FELUCCA), [TREE]);
        assert!(terrain.facet(FacetId::ILSHENAR).is_none());
        let [fault] = terrain.faults() else {
            panic!("{:?}", terrain.faults());
        };
        assert_eq!((fault.facet, fault.is_in_use), (FacetId::ILSHENAR, false));
        assert!(fault.message.contains(file), "{}", fault.message);
    }
}

#[test]
fn a_map_that_is_larger_than_its_facet_is_named() {
    let mut builder = ClientBuilder::new(Rect::between(0, 0, 31, 47));
    builder.map(7).set_land(20, 9, HILL);
    let client = Client::of(builder).without("server.txt");
    let isle = FacetId(40);
    let open = |height| {
        let mut facets = Facets::default();
        facets.define(Facet {
            id: isle,
            name: "Isle".into(),
            width: 32,
            height,
            file_index: 7,
        });
        Terrain::open(client.0.path(), &facets).unwrap()
    };

    let terrain = open(48);
    assert_eq!(terrain.facet(isle).unwrap().land(20, 9), Some(HILL));
    assert!(terrain.faults().is_empty());

    let terrain = open(32);
    let message = messages(&terrain)[0];
    assert!(
        message.contains("map7.mul is 50% longer than the 32x32 tiles of Isle need")
            && message.contains("32x48"),
        "{message}"
    );
}

#[test]
fn a_shorter_britannia_does_not_pass_for_an_old_one() {
    // 7168x3584 tiles.
    let blocks = 896 * 448;
    let terrain = Client::whole(blocks * 196, blocks * 12).open().unwrap();
    assert_eq!(messages(&terrain).len(), 1);
}
