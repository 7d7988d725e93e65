//! The spellings that ModernUO's `regions.json` has had.

use shardwright_content::Rect;

use crate::support::{lines_and_codes, read};

const OLD: &str = r#"[{"name": "Rye Field", "type": "TownRegion", "map": "Trammel", "priority": 50,
  "parent": "Vale", "go": {"x": 12, "y": 22, "z": 0}, "rune": "a field",
  "rects": [{"x1": 10, "y1": 20, "x2": 30, "y2": 40}]}]"#;
const NEW: &str = r#"[{"Name": "Rye Field", "$type": "TownRegion", "Map": "Trammel", "Priority": 50,
  "Parent": {"Name": "Vale", "Map": "Trammel"}, "GoLocation": {"x": 12, "y": 22, "z": 0},
  "RuneName": "a field", "Area": [{"x1": 10, "y1": 20, "x2": 30, "y2": 40}]}]"#;

#[test]
fn the_old_keys_give_the_same_region_under_any_file_name() {
    let old = read(&[("Data/own/fields.json", OLD)]);
    let new = read(&[("Data/regions.json", NEW)]);
    assert_eq!(lines_and_codes(&old), []);
    assert_eq!(old.regions[0].areas, new.regions[0].areas);
    assert_eq!(old.regions[0].properties, new.regions[0].properties);
}

#[test]
fn an_area_may_be_two_corners_in_a_text() {
    let text = r#"[{"Map": "Felucca", "Area": ["(10, 20, -5)+(30, 40, 15)"]}]"#;
    let area = read(&[("Data/regions.json", text)]).regions[0].areas[0];
    assert_eq!(
        (area.rect, area.heights),
        (Rect::between(10, 20, 29, 39), Some((-5, 14)))
    );
}
