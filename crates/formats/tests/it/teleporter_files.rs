//! Teleporters in lines with bars, and as regions in XML.

use proptest::prelude::*;
use shardwright_content::{Content, Era, FacetId, Graphic, Hue, Place};
use shardwright_formats::ReadOptions;

use crate::support::{lines_and_codes, read, read_with, seeded};

const PIPED: &str = "Data/Teleporters/Fords.cfg";
const REGIONS: &str = "Data/TeleporterRegions.xml";

/// Each pad as its facet, its x, and those of its destination.
fn pads(content: &Content) -> Vec<(u8, i32, u8, i32)> {
    let pads = content.teleporters.iter();
    pads.map(|pad| {
        (
            pad.place.facet.0,
            pad.place.x,
            pad.destination.facet.0,
            pad.destination.x,
        )
    })
    .collect()
}

#[test]
fn map_0_is_a_pad_on_each_of_two_facets() {
    let lines =
        "# Fords\r\n10|5|0|20|5|-3|1|4|t\r\n30|5|0|40|5|0|0|0|f \r\n50|5|0|60|5|0|0|3|F\r\n";
    let content = read(&[(PIPED, lines)]);
    assert_eq!(lines_and_codes(&content), []);
    let expected = [
        (0, 10, 3, 20),
        (3, 20, 0, 10),
        (0, 30, 0, 40),
        (1, 30, 1, 40),
        (0, 50, 2, 60),
    ];
    assert_eq!(pads(&content), expected);
}

#[test]
fn a_later_expansion_replaces_and_removes_pads_in_its_own_era() {
    let files = [
        (
            "Data/Teleporters/TeleportersKR1.cfg",
            "10|5|4|20|5|0|1|1|t|remove\n",
        ),
        (
            "Data/Teleporters/TeleportersML.cfg",
            "30|5|2|99|5|0|1|1|f\n",
        ),
        (
            "Data/Teleporters/TeleportersSE.cfg",
            "10|5|0|20|5|0|1|1|t\n30|5|0|40|5|0|1|1|f\n",
        ),
    ];
    let latest = read(&files);
    assert_eq!(lines_and_codes(&latest), []);
    assert_eq!(pads(&latest), [(0, 30, 0, 99)]);

    let options = ReadOptions {
        era: Some(Era::Aos),
        ..ReadOptions::default()
    };
    let early = read_with(&files, &options);
    assert_eq!(
        pads(&early),
        [(0, 10, 0, 20), (0, 20, 0, 10), (0, 30, 0, 40)]
    );
}

#[test]
fn a_removal_spares_the_lines_after_it() {
    let lines = "10|5|0|20|5|0|1|1|f\n10|5|0|20|5|0|1|1|f|remove\n10|5|0|30|5|0|1|1|f\n";
    assert_eq!(pads(&read(&[(PIPED, lines)])), [(0, 10, 0, 30)]);
}

fn region_file(regions: &str) -> String {
    format!("<?xml version=\"1.0\"?>\n<TeleporterRegions>{regions}</TeleporterRegions>")
}

#[test]
fn each_tile_of_a_region_is_a_teleporter_and_may_have_a_marker() {
    let text = region_file(
        r#"<Teleporter>
          <tiles from="(10, 5, 0)" frommap="Trammel" to="(20,6,-7)" tomap="Malas" ItemID="0x1822" Hue="33" />
          <tiles from="(11, 5, 0)" frommap="Trammel" to="(21, 6, 0)" tomap="Malas" ItemID="-1" />
        </Teleporter>
        <SiegeTeleporter>
          <tiles from="(12, 5, 0)" frommap="Felucca" to="(22, 6, 0)" tomap="Felucca" />
        </SiegeTeleporter>"#,
    );
    let content = read(&[(REGIONS, &text)]);
    assert_eq!(lines_and_codes(&content), []);
    assert_eq!(pads(&content), [(1, 10, 3, 20), (1, 11, 3, 21)]);
    assert!(content.teleporters.iter().all(|pad| pad.is_region));
    let [marker] = &content.decorations[..] else {
        panic!("{:?}", content.decorations);
    };
    assert_eq!(marker.place, Place::new(FacetId::TRAMMEL, 10, 5, 0));
    assert_eq!(
        (marker.object.graphic, marker.object.hue),
        (Graphic(0x1822), Some(Hue(33)))
    );

    let options = ReadOptions {
        sets_on: ["siege".to_owned()].into(),
        ..ReadOptions::default()
    };
    assert_eq!(
        read_with(&[(REGIONS, &text)], &options).teleporters.len(),
        3
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_line_with_bars_is_dropped_in_silence(index in 0..9usize, field in "[-0-9a-z.é |]{0,5}") {
        let mut fields = ["10", "5", "0", "20", "5", "0", "1", "1", "f"];
        fields[index] = &field;
        let content = read(&[(PIPED, &format!("90|9|0|80|9|0|1|1|f\n{}\n", fields.join("|")))]);
        prop_assert!(content.teleporters.len() > 1 || !content.diagnostics.is_empty());
    }

    #[test]
    fn no_tile_is_dropped_in_silence(from in "[(]?[-0-9xé ,]{0,9}[)]?", map in "[0-9]|Felucca|Fel|") {
        let tile = format!(r#"<tiles from="{from}" frommap="{map}" to="(1, 1, 0)" tomap="0"/>"#);
        let content = read(&[(REGIONS, &region_file(&format!("<Teleporter>{tile}</Teleporter>")))]);
        prop_assert!(!content.teleporters.is_empty() || !content.diagnostics.is_empty());
    }
}
