//! The anatomy of a `<Points>`.

use crate::editing::{Anatomy, Axis, EntryText, WrittenId, nodes};

/// The spawner's own place, and the corner of its area.
const COORDINATES: [(&str, Axis); 5] = [
    ("CentreX", Axis::X),
    ("CentreY", Axis::Y),
    ("CentreZ", Axis::Z),
    ("X", Axis::X),
    ("Y", Axis::Y),
];

pub(super) fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
    nodes::of_xml(entries, |points, anatomy| {
        for (name, axis) in COORDINATES {
            let fields = points.children_named(name);
            anatomy
                .coordinates
                .extend(fields.map(|field| (axis, field.content_span())));
        }
        let guid = points
            .children_named("UniqueId")
            .find(|guid| !guid.content().is_empty());
        anatomy.id = guid.map(|guid| WrittenId::Guid(guid.content_span()));
    })
}
