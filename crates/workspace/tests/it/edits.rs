//! Moving, copying or deleting one entry alters no other byte.

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::Index;
use shardwright_content::{EntryId, Offset, Point};
use shardwright_formats::{Encoding, ReadOptions, Source};
use shardwright_workspace::{Edit, EditError, EditRefusal, Workspace};

use crate::formats::{BANK, LAYOUTS, Layout};
use crate::shards::{Saving, saving};

/// One file in a folder of its own.
struct Shard {
    _folder: tempfile::TempDir,
    path: PathBuf,
    workspace: Workspace,
}

impl Shard {
    fn new(relative: &str, bytes: &[u8], encoding: &str) -> Shard {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        if relative == "regions.txt" {
            fs::write(folder.path().join("templatestable.dat"), BANK).unwrap();
        }
        let options = ReadOptions {
            encoding: Encoding::for_label(encoding.as_bytes()).unwrap(),
            ..ReadOptions::default()
        };
        let workspace = Workspace::new(vec![Source::Path(folder.path().into())], options);
        Shard {
            _folder: folder,
            path,
            workspace,
        }
    }

    fn id_of(&mut self, ordinal: usize) -> EntryId {
        let file = self.workspace.content().unwrap().files()[0].id;
        EntryId {
            file,
            ordinal: ordinal as u32,
        }
    }

    fn edit(&mut self, ordinal: usize, edit: Edit) -> Result<Vec<u8>, EditError> {
        let id = self.id_of(ordinal);
        let planned = self.workspace.plan_edit(id, edit)?;
        // Saving would sync each of a thousand files to the disk.
        fs::write(&self.path, &planned.bytes).unwrap();
        self.workspace.note_change(&self.path);
        Ok(planned.bytes)
    }
}

fn entry_text(layout: Layout, number: usize, point: Point) -> String {
    let values = [
        ("<x>", point.x),
        ("<east>", point.x + 6),
        ("<y>", point.y),
        ("<z>", point.z),
        ("<n>", number as i32),
    ];
    let mut text = layout.entry.to_owned();
    for (mark, value) in values {
        text = text.replace(mark, &value.to_string());
    }
    text
}

fn file_text(layout: Layout, entries: &[String]) -> String {
    format!(
        "{}{}{}",
        layout.head,
        entries.join(layout.between),
        layout.tail
    )
}

fn moved(point: Point, offset: Offset) -> Point {
    Point::new(point.x + offset.x, point.y + offset.y, point.z + offset.z)
}

/// Edits a file of each layout, and compares its bytes with those of a file that was written so.
fn check_edits(
    layout: Layout,
    saving: Saving,
    points: &[Point],
    chosen: usize,
    mut offset: Offset,
) {
    if !layout.entry.contains("<z>") {
        offset.z = 0;
    }
    let entries: Vec<String> = (1..)
        .zip(points)
        .map(|(number, &point)| entry_text(layout, number, point))
        .collect();
    let original = saving.bytes(&file_text(layout, &entries));
    let shard = || Shard::new(layout.path, &original, saving.encoding);
    let edited = |shard: &mut Shard, ordinal, edit| {
        let result = shard.edit(ordinal, edit);
        result.unwrap_or_else(|error| panic!("{}, {edit:?}: {error}", layout.path))
    };
    let assert_is = |bytes: &[u8], text: &str| {
        let shown = String::from_utf8_lossy(bytes);
        assert!(
            bytes == saving.bytes(text),
            "{}:\n{shown}\ninstead of\n{text}",
            layout.path
        );
    };

    let mut with_moved = entries.clone();
    with_moved[chosen] = entry_text(layout, chosen + 1, moved(points[chosen], offset));
    assert_is(
        &edited(&mut shard(), chosen, Edit::MoveBy(offset)),
        &file_text(layout, &with_moved),
    );

    // A block takes the blank line above it along, and the first has none.
    let mut without = entries.clone();
    without.remove(chosen);
    let mut expected = file_text(layout, &without);
    if layout.between == "\n\n" && chosen == 0 {
        expected = file_text(layout, &entries).replace(&format!("{}\n", entries[chosen]), "");
    }
    assert_is(&edited(&mut shard(), chosen, Edit::Delete), &expected);

    // A copy is one stretch of new bytes, and is moved as the original would be.
    let mut copied = shard();
    let bytes = edited(&mut copied, chosen, Edit::CopyBy(offset));
    let same_start = bytes
        .iter()
        .zip(&original)
        .take_while(|(new, old)| new == old)
        .count();
    assert!(
        bytes.len() > original.len() && bytes.ends_with(&original[same_start..]),
        "{}",
        layout.path
    );
    let content = copied.workspace.content().unwrap();
    assert_eq!(
        content.entries_of(content.files()[0].id).count(),
        entries.len() + 1
    );
    let is_about_ids =
        |name: &str| name == "spawner-duplicate-guid" || name == "duplicate-definition";
    assert!(
        !content
            .diagnostics
            .iter()
            .any(|diagnostic| is_about_ids(diagnostic.code.name)),
        "{}",
        layout.path
    );
    if !layout.entry.contains("<n>") {
        let mut with_copy = entries.clone();
        with_copy.insert(chosen + 1, with_moved[chosen].clone());
        assert_is(&bytes, &file_text(layout, &with_copy));
    }
}

proptest! {
    #![proptest_config(crate::seeded(16))]

    #[test]
    fn an_edit_of_one_entry_alters_no_other_byte(
        saving in saving(),
        points in prop::collection::vec((90..1100, 90..1100, -20..20), 2..5),
        chosen in any::<Index>(),
        offset in (-60..60, 1..60, -20..20),
    ) {
        let points: Vec<Point> = points.into_iter().map(|(x, y, z)| Point::new(x, y, z)).collect();
        for &layout in LAYOUTS {
            check_edits(layout, saving, &points, chosen.index(points.len()), Offset::new(offset.0, offset.1, offset.2));
        }
    }
}

fn edited_text(
    relative: &str,
    text: &str,
    ordinal: usize,
    edit: Edit,
) -> Result<String, EditError> {
    let mut shard = Shard::new(relative, &Saving::PLAIN.bytes(text), "utf-8");
    Ok(String::from_utf8(shard.edit(ordinal, edit)?).unwrap())
}

const EAST: Offset = Offset::new(1, 0, 0);
const SIGNS: &str = "Data/signs.cfg";

#[test]
fn bytes_that_are_not_valid_and_mixed_line_ends_stay() {
    let before = b"# caf\xE9\r\n1 2979 0x10 20 0 Inn\r1 2979 30 40 0 Mill\n# \xFF";
    let bytes = Shard::new(SIGNS, before, "utf-8")
        .edit(0, Edit::MoveBy(EAST))
        .unwrap();
    assert_eq!(
        bytes,
        b"# caf\xE9\r\n1 2979 0x11 20 0 Inn\r1 2979 30 40 0 Mill\n# \xFF"
    );
}

#[test]
fn comments_between_the_elements_of_a_list_stay() {
    let path = "moongate_data/data/decoration/Felucca/mill.json";
    let file = |list: &str| format!("{{\"itemId\": 2860, \"locations\": [{list}]}}");
    let text = file("[1, 1, 0] /* a, b */, // c, d\n[2, 2, 0]");
    assert_eq!(
        edited_text(path, &text, 0, Edit::Delete).unwrap(),
        file(" /* a, b */ // c, d\n[2, 2, 0]")
    );
    assert_eq!(
        edited_text(path, &text, 1, Edit::Delete).unwrap(),
        file("[1, 1, 0] /* a, b */ // c, d\n")
    );
}

#[test]
fn a_location_takes_its_extra_with_it() {
    let path = "templates/decorations/felucca/mill.toml";
    let file = |locations: &str, extras: &str| {
        format!(
            "[[decoration]]\ntype = \"Static\"\nitem_id = 2860\nlocations = [{locations}]\nextras = [{extras}]\n"
        )
    };
    let text = file("[1, 1, 0], [2, 2, 0]", "\"a\", \"b\"");
    assert_eq!(
        edited_text(path, &text, 0, Edit::Delete).unwrap(),
        file("[2, 2, 0]", "\"b\"")
    );
    assert_eq!(
        edited_text(path, &text, 1, Edit::Delete).unwrap(),
        file("[1, 1, 0]", "\"a\"")
    );
    let copied = file("[1, 1, 0], [2, 1, 0], [2, 2, 0]", "\"a\", \"a\", \"b\"");
    assert_eq!(
        edited_text(path, &text, 0, Edit::CopyBy(EAST)).unwrap(),
        copied
    );
}

#[test]
fn what_cannot_be_edited_safely_is_refused() {
    let refusal = edited_text(SIGNS, "1 2979 1O 20 0 Inn\n", 0, Edit::Delete);
    assert!(matches!(
        refusal,
        Err(EditError::Refused(EditRefusal::Unreadable))
    ));

    let flat = r#"{"name": "Felucca", "locations": [{"name": "Ford", "location": [5, 5]}]}"#;
    let refusal = edited_text(
        "Data/Locations/felucca.json",
        flat,
        0,
        Edit::MoveBy(Offset::new(0, 0, 1)),
    );
    assert!(matches!(
        refusal,
        Err(EditError::Refused(EditRefusal::NoCoordinate("z")))
    ));

    let area = r#"<rect x="1" y="1" width="5" height="5"/>"#;
    let nested = format!(
        r#"<ServerRegions><Facet name="Felucca"><region name="Town">{area}<region name="Inn">{area}</region></region></Facet></ServerRegions>"#
    );
    let refusal = edited_text("Data/Regions.xml", &nested, 0, Edit::Delete);
    assert!(
        matches!(refusal, Err(EditError::NotReadBack(_))),
        "{refusal:?}"
    );
}

#[test]
fn a_file_that_changed_meanwhile_or_has_unsaved_text_is_not_overwritten() {
    let mut shard = Shard::new(SIGNS, b"1 2979 10 20 0 Inn\n", "utf-8");
    let id = shard.id_of(0);
    let planned = [shard.workspace.plan_edit(id, Edit::MoveBy(EAST)).unwrap()];
    shard
        .workspace
        .set_buffer(&shard.path, "1 2979 10 20 0 Tavern\n");
    assert!(matches!(
        shard.workspace.save(&planned),
        Err(EditError::Unsaved(_))
    ));

    shard.workspace.close_buffer(&shard.path);
    fs::write(&shard.path, "1 2979 10 20 0 Mill\n").unwrap();
    assert!(matches!(
        shard.workspace.save(&planned),
        Err(EditError::NotSaved(_))
    ));
    assert_eq!(fs::read(&shard.path).unwrap(), b"1 2979 10 20 0 Mill\n");
    assert_eq!(shard.workspace.content().unwrap().signs[0].text, "Mill");

    let planned = shard.workspace.plan_edit(id, Edit::MoveBy(EAST)).unwrap();
    shard.workspace.save(&[planned]).unwrap();
    assert_eq!(fs::read(&shard.path).unwrap(), b"1 2979 11 20 0 Mill\n");
    assert_eq!(shard.workspace.content().unwrap().signs[0].place.x, 11);
}
