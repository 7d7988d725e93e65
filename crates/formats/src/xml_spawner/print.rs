//! Spawners as XmlSpawner's `<Points>`.

use std::fmt::{Display, Write};

use shardwright_content::{
    Floor, Properties, Rect, SpawnArea, SpawnEntry, Spawner, Target, Trigger,
};

use super::entries::KEYS;
use super::fields::{CARRIED, is_default};
use super::points::{ON_THE_GROUND, STOCK_TRIGGER_SOUND};
use super::spec::understand;
use crate::syntax::xml::{DECLARATION, escape};

/// The property that records a `<CentreZ>` which puts the spawner on the ground.
pub const CENTRE_Z: &str = "CentreZ";

/// The property that keeps an entry's text, where that is more than a class name.
pub const SPEC: &str = "spec";

/// The key of an entry that only counts in a spawner with waves.
const CLEAR_ON_ADVANCE: &str = "CA";

/// A whole file, with the spawners of one facet.
pub fn file(spawners: &[&Spawner], facet_name: &str) -> String {
    let mut text = format!("{DECLARATION}<Spawns>\n");
    for spawner in spawners {
        text += &points(spawner, facet_name);
        text.push('\n');
    }
    text + "</Spawns>\n"
}

/// One `<Points>`, indented as it stands within `<Spawns>`, without a line break at its end.
///
/// The spawner has one pool of class names and at most one rectangle. Each entry's cap is written,
/// and is its weight too.
pub fn points(spawner: &Spawner, facet_name: &str) -> String {
    let Spawner {
        guid, place, rule, ..
    } = spawner;
    let own_tile = Rect::around(place.x, place.y, 0);
    let rect = rule
        .area
        .bounds(*place)
        .first()
        .map_or(own_tile, |bounds| bounds.rect);
    let centre_z = if rule.floor == Floor::Lowest {
        ON_THE_GROUND
    } else {
        place.z
    };
    let is_in_seconds = rule.min_delay % 60 != 0 || rule.max_delay % 60 != 0;
    let seconds_a_unit = if is_in_seconds { 1 } else { 60 };
    let proximity = match rule.trigger {
        Trigger::Proximity(range) => i64::from(range),
        Trigger::Timer => -1,
    };

    let mut elements = Elements("  <Points>\n".to_owned());
    elements.add("Name", escape(&rule.name));
    elements.add("UniqueId", guid);
    elements.add("Map", escape(facet_name));
    elements.add("X", rect.x1);
    elements.add("Y", rect.y1);
    elements.add("Width", rect.x2 - rect.x1);
    elements.add("Height", rect.y2 - rect.y1);
    elements.add("CentreX", place.x);
    elements.add("CentreY", place.y);
    elements.add(CENTRE_Z, centre_z);
    elements.add("Range", rule.walking_range.unwrap_or_default());
    elements.add("MaxCount", rule.capacity());
    elements.add("MinDelay", rule.min_delay / seconds_a_unit);
    elements.add("MaxDelay", rule.max_delay / seconds_a_unit);
    elements.add_flag("DelayInSec", is_in_seconds);
    elements.add("ProximityRange", proximity);
    elements.add("Team", rule.team);
    elements.add_flag("IsGroup", rule.group);
    elements.add_flag("IsRunning", !rule.stopped);
    elements.add_flag("IsHomeRangeRelative", rule.home_is_spawn_point);
    if let SpawnArea::Region(name) = &rule.area {
        elements.add("RegionName", escape(name));
    }
    for (name, value) in &rule.properties {
        if name != CENTRE_Z {
            elements.add(name, escape(value));
        }
    }
    let entries: Vec<String> = rule.entries().map(entry_text).collect();
    elements.add("Objects2", escape(&entries.join(":OBJ=")));
    elements.0 + "  </Points>"
}

/// The text of a `<Points>` so far.
struct Elements(String);

impl Elements {
    fn add(&mut self, name: &str, value: impl Display) {
        _ = writeln!(self.0, "    <{name}>{value}</{name}>");
    }

    fn add_flag(&mut self, name: &str, flag: bool) {
        self.add(name, if flag { "True" } else { "False" });
    }
}

fn entry_text(entry: &SpawnEntry) -> String {
    let mut text = match entry.properties.iter().find(|(name, _)| name == SPEC) {
        Some((_, spec)) => spec.to_string(),
        None => entry.target.to_string(),
    };
    _ = write!(text, ":MX={}", entry.cap.unwrap_or_default());
    for (name, value) in &entry.properties {
        if name == CLEAR_ON_ADVANCE || KEYS.iter().any(|(key, _)| key == name) {
            _ = write!(text, ":{name}={value}");
        }
    }
    text
}

/// The target and the properties that an entry with this text is read as; none if the text would
/// run into the entry's keys or into the next entry.
pub fn read_spec(spec: &str) -> Option<(Target, Properties)> {
    let has_separator = spec.contains(":MX=") || spec.contains(":OBJ=");
    (!has_separator).then(|| understand(spec))
}

/// Whether a value of [`CENTRE_Z`] is the one that puts a spawner on the ground.
pub fn is_on_the_ground(centre_z: &str) -> bool {
    centre_z == ON_THE_GROUND.to_string()
}

/// Whether a spawner's property is read back as one. An element at its default is not.
pub fn keeps_element(name: &str, value: &str, trigger: Trigger) -> bool {
    if name == "ProximityTriggerSound" && value == STOCK_TRIGGER_SOUND {
        return trigger != Trigger::Timer;
    }
    let mut carried = CARRIED.iter();
    carried.any(|(known, default)| *known == name && !is_default(value, default))
}

/// Whether an entry's property is read back as one of its keys. A key at its default is not.
pub fn keeps_entry_key(name: &str, value: &str, has_waves: bool) -> bool {
    let is_kept = match KEYS.iter().find(|(known, _)| *known == name) {
        Some((_, default)) => !is_default(value, default),
        None => name == CLEAR_ON_ADVANCE && has_waves,
    };
    is_kept && value.parse::<f64>().is_ok()
}
