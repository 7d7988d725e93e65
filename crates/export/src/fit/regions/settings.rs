//! A region's settings under Moongate's names, whichever server's they are written under.

use std::collections::BTreeMap;

use shardwright_content::{Point, Properties, Text, loose_key};
use shardwright_formats::print::UOX3_NUMBER;
use shardwright_formats::print::moongate_toml::REGION_SWITCHES;
use shardwright_servers::RegionWords;

use crate::aspect::Aspect;
use crate::canonical::property;
use crate::losses::Fitting;

type Settings = BTreeMap<&'static str, Text>;

const FLAGS: &[&str] = &["true", "false"];

/// A setting of UOX3's regions that is `1` or `0`.
struct Uox3Switch {
    name: &'static str,
    /// The keys of Moongate that it sets.
    keys: &'static [&'static str],
    is_on_by_default: bool,
}

#[rustfmt::skip]
const UOX3_SWITCHES: [Uox3Switch; 6] = [
    Uox3Switch { name: "guarded", keys: &["guarded"], is_on_by_default: false },
    Uox3Switch { name: "housing", keys: &["housing"], is_on_by_default: false },
    Uox3Switch { name: "mark", keys: &["mark"], is_on_by_default: false },
    Uox3Switch { name: "recall", keys: &["recall_in", "recall_out"], is_on_by_default: false },
    Uox3Switch { name: "gate", keys: &["gate_in", "gate_out"], is_on_by_default: false },
    Uox3Switch { name: "teleport", keys: &["teleport_in", "teleport_out"], is_on_by_default: true },
];

/// `parent` is the name that the region's parent is written under.
pub(super) fn translate(
    properties: &Properties,
    parent: Option<&Text>,
    words: &RegionWords,
    fitting: &mut Fitting,
) -> Properties {
    // The number marks a region of UOX3 even after a trip through `moongate-json`.
    let is_uox3 = property(properties, UOX3_NUMBER).is_some();
    let mut settings = if is_uox3 {
        uox3_switches(properties)
    } else {
        Settings::new()
    };
    for (name, value) in properties {
        let setting = match loose_key(name).as_str() {
            _ if is_uox3 && UOX3_SWITCHES.iter().any(|switch| switch.name == name) => continue,
            "guardsdisabled" => continue,
            "parent" | "parentregion" | "nestedin" => {
                parent.map(|parent| ("parent", parent.clone()))
            }
            // UOX3's number is that of a list of tracks.
            "music" if is_uox3 => None,
            _ => setting(name, value, words),
        };
        match setting {
            Some((key, value)) => _ = settings.insert(key, value),
            None => fitting.lose(Aspect::property(name), format!("`{name}` is left out")),
        }
    }
    add_rules_of_class(properties, &mut settings);
    settings
        .into_iter()
        .map(|(key, value)| (key.into(), value))
        .collect()
}

fn uox3_switches(properties: &Properties) -> Settings {
    let mut settings = Settings::new();
    for switch in UOX3_SWITCHES {
        let is_on =
            property(properties, switch.name).map_or(switch.is_on_by_default, |value| value == "1");
        for key in switch.keys {
            settings.insert(key, is_on.to_string().into());
        }
    }
    settings
}

/// Moongate's key and value for one property, if it has such.
fn setting(name: &str, value: &Text, words: &RegionWords) -> Option<(&'static str, Text)> {
    let word = loose_key(value);
    Some(match loose_key(name).as_str() {
        "type" => ("type", among(words.types, word.trim_end_matches("region"))?),
        "dungeon" if value == "1" => ("type", "dungeon".into()),
        "dungeon" => ("type", "base".into()),
        "priority" => ("priority", value.parse::<i32>().ok()?.to_string().into()),
        "golocation" | "go" => ("go_location", point(value)?),
        "entrance" => ("entrance", point(value)?),
        "music" => ("music", track(value, words)?),
        "season" | "appearance" if word == "autumn" => ("season", among(words.seasons, "fall")?),
        "season" | "appearance" => ("season", among(words.seasons, &word)?),
        "weather" => ("weather", value.clone()),
        "runename" => ("rune_name", value.clone()),
        "nologoutdelay" => ("instant_logout", among(FLAGS, &word)?),
        _ => {
            let switch = REGION_SWITCHES.into_iter().find(|switch| *switch == name)?;
            (switch, among(FLAGS, &word)?)
        }
    })
}

fn among(words: &[&str], word: &str) -> Option<Text> {
    words.contains(&word).then(|| word.into())
}

/// In the C# servers a region's class decides on guards and housing. Moongate's type decides
/// nothing.
fn add_rules_of_class(properties: &Properties, settings: &mut Settings) {
    let class = property(properties, "$type").or(property(properties, "type"));
    if !class.is_some_and(|class| class.ends_with("Region")) {
        return;
    }
    let kind = settings.get("type").cloned().unwrap_or_default();
    let are_guards_off = property(properties, "GuardsDisabled").is_some_and(|flag| flag == "true");
    if matches!(kind.as_str(), "town" | "guarded") && !are_guards_off {
        settings.insert("guarded", "true".into());
    }
    if !matches!(kind.as_str(), "" | "base") {
        settings.insert("housing", "false".into());
    }
}

/// A point as Moongate writes one.
fn point(text: &str) -> Option<Text> {
    Some(format!("({})", Point::within(text)?).into())
}

/// The track that a name, a number of the client or RunUO's `<music name="…" />` stands for.
fn track(written: &str, words: &RegionWords) -> Option<Text> {
    let written = written.split('"').nth(1).unwrap_or(written);
    let mut tracks = words
        .tracks
        .iter()
        .copied()
        .enumerate()
        .chain([words.silence]);
    if let Ok(wanted) = written.parse::<usize>() {
        let (_, name) = tracks.find(|(number, _)| *number == wanted)?;
        return Some(Text::new_static(name));
    }
    let bare = written.replace('_', "");
    let is_known = tracks.any(|(_, name)| name.replace('_', "").eq_ignore_ascii_case(&bare));
    is_known.then(|| written.into())
}
