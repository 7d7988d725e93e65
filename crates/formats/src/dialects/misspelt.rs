//! Slips in a decoration's header. Its type and parameters can be anything that a shard's scripts define, so only a
//! name that is one slip from one with a meaning is reported.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    ContentSettings, Diagnostic, DoorKind, Format, Kind, Records, Text, codes, loose_key, same_key,
};

use super::object::Parameter;
use crate::slips::{misspelt, slip_of};

/// The parameters that any object may have.
#[rustfmt::skip]
const COMMON_PARAMETERS: &[&str] = &[
    "Hue", "Name", "Facing", "PointDest", "MapDest", "MapDestination", "Amount", "Light", "Unlit", "Unprotected",
    "LabelNumber", "ContentType",
];
#[rustfmt::skip]
const SPAWNER_PARAMETERS: &[&str] = &[
    "Spawn", "Count", "HomeRange", "WalkingRange", "MinDelay", "MaxDelay", "Team", "Group", "Running",
];
const TELEPORTER_PARAMETERS: &[&str] = &[
    "Substring",
    "Range",
    "Skill",
    "Required",
    "RequiredFixedPoint",
];

/// The types that decide what an object is, apart from the doors.
#[rustfmt::skip]
const TYPES: [&str; 8] = [
    "Static", "Spawner", "Teleporter", "KeywordTeleporter", "SkillTeleporter", "InteractionTeleporter",
    "LocalizedSign", "LocalizedStatic",
];

/// Warns of each parameter that is a slip for one that this type of object takes.
pub(super) fn report_parameters(type_key: &str, parameters: &[Parameter], records: &mut Records) {
    let of_type = match type_key {
        "spawner" => SPAWNER_PARAMETERS,
        _ if type_key.ends_with("teleporter") => TELEPORTER_PARAMETERS,
        _ => &[],
    };
    let known = [COMMON_PARAMETERS, of_type].concat();
    for parameter in parameters {
        if let Some(meant) =
            slip_of(parameter.name, &known).or_else(|| without_equals_sign(parameter, &known))
        {
            records.report(misspelt("parameter", parameter.name, meant, parameter.span));
        }
    }
}

/// The known name in a flag such as `Hue 5` or `Hue:5`.
fn without_equals_sign<'k>(parameter: &Parameter, known: &[&'k str]) -> Option<&'k str> {
    let (name, _) = parameter
        .name
        .split_once(|character: char| !character.is_alphabetic())?;
    let meant = known
        .iter()
        .find(|known| known.eq_ignore_ascii_case(name))?;
    parameter.value.is_empty().then_some(meant)
}

/// Warns of each type that no source defines and that is a slip for a door's, a spawner's or the like.
/// It needs the records of all sources.
pub(crate) fn report_types(settings: &ContentSettings, records: &mut Records) {
    let doors: Vec<DoorKind> = DoorKind::stock().collect();
    let known: Vec<&str> = doors
        .iter()
        .map(|kind| kind.name.as_str())
        .chain(TYPES)
        .collect();
    let mut verdicts = FxHashMap::default();
    let mut suspects = BTreeMap::new();
    for placement in records.decorations.iter().chain(&records.doors) {
        let object = &placement.object;
        let verdict = verdicts
            .entry(&object.type_name)
            .or_insert_with(|| meant_type(&object.type_name, &known));
        if let Some(meant) = *verdict {
            suspects.insert(object.span, (object.type_name.clone(), meant));
        }
    }
    if suspects.is_empty() {
        return;
    }
    let templates = records
        .templates
        .iter()
        .flat_map(|template| template.aliases.iter().chain([&template.key]));
    let own_doors = records.door_kinds.iter().map(|kind| &kind.name);
    let defined: FxHashSet<Text> = templates
        .chain(own_doors)
        .map(|name| loose_key(name))
        .collect();
    // Only the scripts can show that the server has no such class.
    let has_classes = records.templates.iter().any(|template| {
        let file = settings.file(template.span.file);
        template.kind == Kind::Item && file.is_some_and(|file| file.format == Some(Format::CSharp))
    });
    for (span, (name, meant)) in suspects {
        if !defined.contains(&loose_key(&name)) {
            let fault = Diagnostic::new(
                codes::UNKNOWN_TYPE,
                span,
                format!("no source defines the type `{name}`"),
            );
            let fault = fault.with_suggestion(Some(meant));
            records.report(if has_classes {
                fault
            } else {
                fault.as_warning()
            });
        }
    }
}

fn meant_type<'k>(name: &str, known: &[&'k str]) -> Option<&'k str> {
    // `MetalDoor3` is a shard's own door, and `metal_door` is `MetalDoor`.
    let is_numbered = name.ends_with(|last: char| last.is_ascii_digit());
    slip_of(name, known).filter(|meant| !is_numbered && !same_key(name, meant))
}
