//! Comparing what has only a name: facets, kinds of door, where doors are looked for, and scripts.

use std::collections::BTreeMap;

use shardwright_content::{Asset, Content, DoorSearch, Facing, Graphic, Span, Text};

use crate::placed::sheets::rect_in_words;
use crate::sheet::{Fact, Sheet, hash_of};
use crate::{Difference, RecordKind, Site};

type Named = BTreeMap<(RecordKind, Text), (Span, Sheet)>;

pub(crate) fn compare(old: &Content, new: &Content) -> Vec<Difference> {
    let mut before = all(old);
    let mut differences = Vec::new();
    let named = |(kind, name): (RecordKind, Text)| Difference::new(kind, Some(name.clone()), name);
    for (key, (span, sheet)) in all(new) {
        let earlier = before.remove(&key);
        let mut difference = named(key);
        difference.new = Some(Site::written_at(span));
        if let Some((old_span, old_sheet)) = earlier {
            difference.old = Some(Site::written_at(old_span));
            difference.fields = old_sheet.changes_to(&sheet);
            if difference.fields.is_empty() {
                continue;
            }
        }
        differences.push(difference);
    }
    for (key, (span, _)) in before {
        differences.push(Difference {
            old: Some(Site::written_at(span)),
            ..named(key)
        });
    }
    differences
}

fn all(content: &Content) -> Named {
    let mut all = Named::new();
    let span = Span::BUILT_IN;
    for facet in content.facets().iter() {
        let sheet = Sheet(vec![
            Fact::number("number", facet.id.0, span),
            Fact::number("width", facet.width, span),
            Fact::number("height", facet.height, span),
            Fact::number("file_index", facet.file_index, span),
        ]);
        all.insert((RecordKind::Facet, facet.name.clone()), (span, sheet));
    }
    // The first of a name counts, and the stock kinds come last.
    for kind in content.all_door_kinds().iter().rev() {
        let mut sheet = Sheet::default();
        for facing in Facing::HINGED {
            let graphic = kind.graphic(facing).to_string();
            sheet.add(Fact::new(
                format!("closed.{}", facing.name()),
                graphic,
                span,
            ));
        }
        sheet.add_flag("slides", kind.slides, span);
        all.insert((RecordKind::DoorKind, kind.name.clone()), (span, sheet));
    }
    for search in &content.door_searches {
        let key = (
            RecordKind::DoorSearch,
            content.facets().name(search.facet).into(),
        );
        let (_, sheet) = all.entry(key).or_insert((search.span, Sheet::default()));
        add_search(sheet, search);
    }
    for asset in &content.assets {
        let span = Span::file(asset.file);
        all.insert(
            (RecordKind::Script, asset.path.clone()),
            (span, of_asset(asset, span)),
        );
    }
    all
}

fn add_search(sheet: &mut Sheet, search: &DoorSearch) {
    let span = search.span;
    if search.replace {
        sheet
            .0
            .retain(|fact| !matches!(&*fact.field, "area" | "exclude" | "replace"));
        sheet.add_flag("replace", true, span);
    }
    for (field, rects) in [("area", &search.areas), ("exclude", &search.exclusions)] {
        sheet.0.extend(
            rects
                .iter()
                .map(|&rect| Fact::new(field, rect_in_words(rect), span)),
        );
    }
    let frames = &search.frames;
    let sides = [
        ("frames.north", &frames.north),
        ("frames.south", &frames.south),
        ("frames.west", &frames.west),
        ("frames.east", &frames.east),
    ];
    for (field, graphics) in sides {
        let words = graphics.iter().map(Graphic::to_string);
        sheet
            .0
            .extend(words.map(|graphic| Fact::new(field, graphic, span)));
    }
    if let Some(kind) = &search.kind {
        sheet.0.retain(|fact| fact.field != "kind");
        sheet.add(Fact::text("kind", kind, span));
    }
}

/// A script is not understood, so all that can be said is that its text differs.
fn of_asset(asset: &Asset, span: Span) -> Sheet {
    let bytes = asset
        .bytes
        .strip_prefix(b"\xEF\xBB\xBF")
        .unwrap_or(&asset.bytes);
    let lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
    let lines: Vec<&[u8]> = lines.map(<[u8]>::trim_ascii_end).collect();
    let words = format!(
        "{} lines, checksum {:08x}",
        lines.len(),
        hash_of(&lines) as u32
    );
    Sheet(vec![Fact::new("text", words, span)])
}
