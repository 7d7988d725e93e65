//! Doors that are hung wrongly, or twice.

use shardwright_content::{Content, Diagnostic, Graphic, Object, Placement, Role, codes};

use super::placements;

/// Doors on one tile that are nearer in height than this are in each other's way.
const CLEARANCE: u32 = 8;

pub(super) fn check(content: &Content) -> Vec<Diagnostic> {
    let mut faults: Vec<Diagnostic> = content
        .objects()
        .filter_map(|object| mismatch(content, object))
        .collect();
    let mut doors: Vec<&Placement> = placements(content)
        .filter(|it| matches!(it.object.role, Role::Door { .. }))
        .collect();
    doors.sort_by_key(|door| door.place);
    for pair in doors.windows(2) {
        let (lower, upper) = (pair[0].place, pair[1].place);
        if lower.distance(upper) == Some(0) && lower.z.abs_diff(upper.z) < CLEARANCE {
            let (earlier, later) = if pair[0].span <= pair[1].span {
                (pair[0], pair[1])
            } else {
                (pair[1], pair[0])
            };
            let message = format!(
                "another door already hangs at {}",
                content.facets().describe(earlier.place)
            );
            faults.push(
                Diagnostic::new(codes::DOOR_OVERLAP, later.span, message)
                    .with_related(earlier.span, "the other"),
            );
        }
    }
    faults
}

fn mismatch(content: &Content, object: &Object) -> Option<Diagnostic> {
    let Role::Door { facing } = object.role else {
        return None;
    };
    let (kind, facing, graphic) = (
        content.door_kind(&object.type_name)?,
        facing.unwrap_or_default(),
        object.graphic,
    );
    let expected = kind.graphic(facing);
    if graphic == Graphic(0) || expected == Graphic(0) || graphic == expected {
        return None;
    }
    let (name, facing) = (&object.type_name, facing.name());
    let message = format!("a `{name}` that faces {facing} has graphic {expected}, not {graphic}");
    let mut hint = format!("write graphic {expected}");
    if let (_, hung, Some(owner)) = content.hang_door(object)
        && owner.facing_of(graphic).is_some()
    {
        // doors.txt writes the names of kinds with spaces, which a header cannot have.
        hint += &format!(
            ", or `{} {graphic} (Facing={})`",
            owner.name.replace(' ', ""),
            hung.name()
        );
    }
    Some(Diagnostic::new(codes::DOOR_GRAPHIC_MISMATCH, object.span, message).with_hint(hint))
}
