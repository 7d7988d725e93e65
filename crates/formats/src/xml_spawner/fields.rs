//! The fields of one `<Points>`, taken one by one. Those that nobody takes become properties.

use std::str::FromStr;

use shardwright_content::{Diagnostic, Properties, Records, codes, nearest};

use crate::diagnostics::Recover;
use crate::file::check_decoded;
use crate::syntax::xml::Xml;

/// The fields that the model holds, to suggest for a misspelt one.
#[rustfmt::skip]
const MODELLED: [&str; 23] = [
    "Name", "UniqueId", "Map", "X", "Y", "Width", "Height", "CentreX", "CentreY", "CentreZ",
    "Range", "MaxCount", "MinDelay", "MaxDelay", "DelayInSec", "ProximityRange", "Team", "IsGroup",
    "IsRunning", "IsHomeRangeRelative", "RegionName", "Objects2", "Objects",
];

/// The fields that are only carried, each with its default.
#[rustfmt::skip]
pub(super) const CARRIED: [(&str, &str); 35] = [
    ("Duration", "0"), ("DespawnTime", "0"), ("ProximityTriggerSound", "0"),
    ("TriggerProbability", "1"), ("InContainer", "False"), ("MinRefractory", "0"),
    ("MaxRefractory", "0"), ("TODStart", "0"), ("TODEnd", "0"), ("TODMode", "0"),
    ("KillReset", "1"), ("ExternalTriggering", "False"), ("SequentialSpawning", "-1"),
    ("AllowGhostTriggering", "False"), ("AllowNPCTriggering", "False"), ("SpawnOnTrigger", "False"),
    ("SmartSpawning", "False"), ("TickReset", "False"), ("Amount", "1"), ("ContainerX", "0"),
    ("ContainerY", "0"), ("ContainerZ", "0"), ("ProximityTriggerMessage", ""), ("WayPoint", ""),
    ("ConfigFile", ""), ("SpeechTrigger", ""), ("SkillTrigger", ""), ("ItemTriggerName", ""),
    ("NoItemTriggerName", ""), ("MobTriggerName", ""), ("MobPropertyName", ""),
    ("PlayerPropertyName", ""), ("ObjectPropertyName", ""), ("ObjectPropertyItemName", ""),
    ("SetPropertyItemName", ""),
];

/// The fields that have not been taken yet, in the order of the file.
pub(super) struct Fields<'a, 'r> {
    left: Vec<Option<Xml<'a>>>,
    pub records: &'r mut Records,
}

impl<'a, 'r> Fields<'a, 'r> {
    /// The server loads the file as a table, so an attribute is as good as an element.
    pub fn of(points: Xml<'a>, records: &'r mut Records) -> Self {
        let mut left = Vec::with_capacity(MODELLED.len() + CARRIED.len());
        left.extend(points.members().chain(points.children()).map(Some));
        Fields { left, records }
    }

    /// A field's text, without taking it.
    pub fn peek(&self, name: &str) -> Option<&'a str> {
        let field = self
            .left
            .iter()
            .flatten()
            .find(|field| field.has_key(name))?;
        Some(field.content().trim())
    }

    /// Takes a field. Of a repeated one, the first counts.
    pub fn take(&mut self, name: &str) -> Option<Xml<'a>> {
        let mut slots = self.left.iter_mut();
        let field = slots.find_map(|slot| slot.take_if(|field| field.has_key(name)))?;
        if !field.content().is_ascii() {
            check_decoded(field.content(), field.content_span(), self.records);
        }
        Some(field)
    }

    /// Takes a field's text, without the white space around it.
    pub fn text(&mut self, name: &str) -> Option<&'a str> {
        self.take(name).map(|field| field.content().trim())
    }

    pub fn integer(&mut self, name: &str) -> Option<i32> {
        self.decimal_integer(name, "a whole number")
    }

    pub fn count(&mut self, name: &str) -> Option<u32> {
        self.decimal_integer(name, "a whole number from 0 up")
    }

    /// Unlike the other formats' servers, XmlSpawner reads no hexadecimal.
    fn decimal_integer<T: FromStr>(&mut self, name: &str, expected: &str) -> Option<T> {
        let field = self.take(name)?;
        let number = field.content().trim().parse();
        number
            .map_err(|_| field.expected(expected))
            .or_report(self.records)
    }

    pub fn flag(&mut self, name: &str) -> Option<bool> {
        self.take(name)?.flag().or_report(self.records)
    }

    /// The fields that were not taken and are not at their default.
    pub fn into_properties(self) -> Properties {
        let mut properties = Properties::new();
        for field in self.left.into_iter().flatten() {
            let value = field.content().trim();
            let name = match CARRIED.iter().find(|(name, _)| field.has_key(name)) {
                Some((_, default)) if value.is_empty() || is_default(value, default) => continue,
                Some((name, _)) => name,
                None if MODELLED.iter().any(|name| field.has_key(name)) => {
                    self.records.report(repeated(field));
                    continue;
                }
                None => {
                    self.records.report(unknown(field));
                    field.key
                }
            };
            check_decoded(value, field.content_span(), self.records);
            properties.push((name.into(), value.into()));
        }
        properties
    }
}

fn repeated(field: Xml) -> Diagnostic {
    let message = format!("`{}` is written twice, and the first counts", field.key);
    Diagnostic::new(codes::STRAY_TEXT, field.key_span(), message)
}

fn unknown(field: Xml) -> Diagnostic {
    let message = format!("a spawner has no field `{}`", field.key);
    let known = MODELLED.into_iter().chain(CARRIED.map(|(name, _)| name));
    Diagnostic::new(codes::UNKNOWN_FIELD, field.key_span(), message)
        .with_suggestion(nearest(field.key, known))
}

/// Whether two texts are the same word or the same number.
pub(super) fn is_default(value: &str, default: &str) -> bool {
    value.eq_ignore_ascii_case(default)
        || value
            .parse::<f64>()
            .is_ok_and(|number| default.parse() == Ok(number))
}
