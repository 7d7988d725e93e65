//! Slips in a decoration's header. Its type and parameters can be anything that a shard's scripts
//! define, so only a name that is one slip from one with a meaning is reported.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    ContentSettings, Diagnostic, DoorKind, Format, Kind, Records, Span, Text, codes, loose_key,
    same_key,
};

use super::header_keys::{KEPT, OF_ANY_OBJECT, OF_DESTINATION, OF_SKILL, OF_SPAWNER, OF_SPEECH};
use super::parameters::Parameter;
use crate::slips::{is_one_slip, misspelt, slip_of};

/// The types that decide what an object is, apart from the doors.
#[rustfmt::skip]
pub const TYPES: [&str; 8] = [
    "Static", "Spawner", "Teleporter", "KeywordTeleporter", "SkillTeleporter",
    "InteractionTeleporter", "LocalizedSign", "LocalizedStatic",
];

/// Warns of each parameter that is a slip for one that this type of object takes.
pub(super) fn report_parameters(type_key: &str, parameters: &[Parameter], records: &mut Records) {
    let of_type: &[&[&str]] = match type_key {
        "spawner" => &[OF_SPAWNER],
        _ if type_key.ends_with("teleporter") => &[OF_SPEECH, OF_SKILL],
        _ => &[],
    };
    let groups = [OF_ANY_OBJECT, OF_DESTINATION, KEPT].iter().chain(of_type);
    let known = groups.flat_map(|group| group.iter().copied());
    for parameter in parameters {
        if let Some(meant) = meant_key(parameter, known.clone()) {
            records.report(misspelt("parameter", parameter.name, meant, parameter.span));
        }
    }
}

fn meant_key<'k>(
    parameter: &Parameter,
    mut known: impl Iterator<Item = &'k str> + Clone,
) -> Option<&'k str> {
    if known
        .clone()
        .any(|key| key.eq_ignore_ascii_case(parameter.name))
    {
        return None;
    }
    if let Some(meant) = known.clone().find(|key| is_one_slip(parameter.name, key)) {
        return Some(meant);
    }
    // Without its `=`, as in `Hue 5` or `Hue:5`, a parameter is read as a flag with a long name.
    let (start, _) = parameter
        .name
        .split_once(|character: char| !character.is_alphabetic())?;
    known.find(|key| parameter.value.is_empty() && key.eq_ignore_ascii_case(start))
}

/// A header's type that looks like a slip for one with a meaning.
struct Suspect {
    written: Text,
    meant: Text,
}

/// Warns of each type that no source defines and that is a slip for a door's, a spawner's or the
/// like. It needs the records of all sources.
pub(crate) fn report_types(settings: &ContentSettings, records: &mut Records) {
    let suspects = find_suspects(records);
    if suspects.is_empty() {
        return;
    }
    let defined = defined_types(records);
    // Only the scripts can show that the server has no such class.
    let is_certain = has_item_classes(settings, records);
    for (span, Suspect { written, meant }) in suspects {
        if !defined.contains(&loose_key(&written)) {
            let message = format!("no source defines the type `{written}`");
            let unknown = Diagnostic::new(codes::UNKNOWN_TYPE, span, message)
                .with_suggestion(&written, Some(&meant));
            records.report(if is_certain {
                unknown
            } else {
                unknown.as_warning()
            });
        }
    }
}

/// The suspect of each header that has one.
fn find_suspects(records: &Records) -> BTreeMap<Span, Suspect> {
    let doors: Vec<DoorKind> = DoorKind::stock().collect();
    let known: Vec<&str> = doors
        .iter()
        .map(|kind| kind.name.as_str())
        .chain(TYPES)
        .collect();
    let mut meant_by_type = FxHashMap::default();
    let mut suspects = BTreeMap::new();
    for object in records.objects() {
        let written = &object.type_name;
        let meant = meant_by_type
            .entry(written)
            .or_insert_with(|| meant_type(written, &known));
        if let Some(meant) = *meant {
            let suspect = Suspect {
                written: written.clone(),
                meant: meant.into(),
            };
            suspects.insert(object.span, suspect);
        }
    }
    suspects
}

fn meant_type<'k>(name: &str, known: &[&'k str]) -> Option<&'k str> {
    // `MetalDoor3` is a shard's own door, and `metal_door` is `MetalDoor`.
    let is_numbered = name.ends_with(|last: char| last.is_ascii_digit());
    slip_of(name, known).filter(|meant| !is_numbered && !same_key(name, meant))
}

/// The loose keys of the shard's templates and of its own kinds of door.
fn defined_types(records: &Records) -> FxHashSet<Text> {
    let templates = records.templates.iter();
    let of_templates =
        templates.flat_map(|template| template.aliases.iter().chain([&template.key]));
    let of_doors = records.door_kinds.iter().map(|kind| &kind.name);
    of_templates
        .chain(of_doors)
        .map(|name| loose_key(name))
        .collect()
}

fn has_item_classes(settings: &ContentSettings, records: &Records) -> bool {
    records.templates.iter().any(|template| {
        let format = settings
            .file(template.span.file)
            .and_then(|file| file.format);
        template.kind == Kind::Item && format == Some(Format::CSharp)
    })
}
