//! Doors that are hung wrongly, or twice.

use shardwright_content::{
    Content, Cure, Diagnostic, Graphic, Object, Placement, Role, Severity, codes,
};
use shardwright_servers::Loaders;

use super::{Survey, in_file_order, placements};

/// Doors on one tile that are nearer in height than this are in each other's way.
const CLEARANCE: u32 = 8;

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    // A header is wrong even while all its doors repeat those of another file.
    let set_aside = content.set_aside();
    let repeated = set_aside.decorations.iter().chain(&set_aside.doors);
    let mut diagnostics: Vec<Diagnostic> = content
        .objects()
        .chain(repeated.map(|placement| &*placement.object))
        .filter_map(|object| mismatch(content, object))
        .collect();
    let mut doors: Vec<&Placement> = placements(content)
        .filter(|placement| matches!(placement.object.role, Role::Door { .. }))
        .collect();
    doors.sort_by_key(|door| door.place);
    for &[lower, upper] in doors.array_windows() {
        if lower.place.distance(upper.place) == Some(0)
            && lower.place.z.abs_diff(upper.place.z) < CLEARANCE
        {
            let [earlier, later] = in_file_order(lower, upper, |door| door.span);
            let message = format!(
                "another door already hangs at {}",
                content.facets().describe(earlier.place)
            );
            let mut diagnostic = Diagnostic::new(codes::DOOR_OVERLAP, later.span, message);
            let engine = content.engine_of(later.span);
            if engine.is_some_and(|engine| Loaders::of(engine).places.replaces_doors) {
                diagnostic = diagnostic.with_severity(Severity::Note);
            }
            let removal = Cure::RemoveCopy {
                copy: later.span,
                original: earlier.span,
            };
            let diagnostic = diagnostic.with_remedy(removal.perhaps());
            diagnostics.push(diagnostic.with_related(earlier.span, "the other"));
        }
    }
    diagnostics
}

/// A door whose graphic is not the one that its kind has for its facing.
fn mismatch(content: &Content, object: &Object) -> Option<Diagnostic> {
    let Role::Door { facing } = object.role else {
        return None;
    };
    let facing = facing.unwrap_or_default();
    let graphic = object.graphic;
    let kind = content.door_kind(&object.type_name)?;
    let expected = kind.graphic(facing);
    if graphic == Graphic::OF_TYPE || expected == Graphic::OF_TYPE || graphic == expected {
        return None;
    }
    let message = format!(
        "a `{}` that faces {} has graphic {expected}, not {graphic}",
        object.type_name,
        facing.name()
    );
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
    // Closed, such a door stands as it will after it has been opened.
    let shown = kind.facing_of(graphic);
    let severity = if shown.is_some_and(|shown| shown.shares_hinge_with(facing)) {
        Severity::Note
    } else {
        Severity::Warning
    };
    let diagnostic = Diagnostic::new(codes::DOOR_GRAPHIC_MISMATCH, object.span, message);
    // The graphic is what its builder saw. If that is of another kind, either may be the slip.
    let rehung = shown.map(|shown| Cure::HangDoor(shown).sure_if(!facing.slides()));
    let redrawn = Cure::ReplaceGraphic {
        written: graphic,
        meant: expected,
    };
    let diagnostic = diagnostic
        .with_remedy(rehung)
        .with_remedy(redrawn.perhaps());
    Some(diagnostic.with_severity(severity).with_hint(hint))
}
