//! The anatomy of a `<Points>`.

use crate::editing::{Anatomy, Axis, EntryText, nodes};

/// The spawner's own place, and the corner of its area.
const COORDINATES: [(&str, Axis); 5] = [
    ("CentreX", Axis::X),
    ("CentreY", Axis::Y),
    ("CentreZ", Axis::Z),
    ("X", Axis::X),
    ("Y", Axis::Y),
];

pub(super) fn anatomy(entry: &EntryText) -> Option<Anatomy> {
    nodes::of_xml(entry, |points, anatomy| {
        for (name, axis) in COORDINATES {
            let fields = points.children_named(name);
            anatomy
                .coordinates
                .extend(fields.map(|field| (axis, field.content_span())));
        }
        let guid = points
            .children_named("UniqueId")
            .find(|guid| !guid.content().is_empty());
        anatomy.new_id = guid.map(|guid| entry.new_guid(guid.content_span()));
    })
}
