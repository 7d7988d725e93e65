//! The fields of one `<Points>`, taken one by one. Those that nobody takes become properties.

use std::str::FromStr;

use shardwright_content::{Diagnostic, Properties, Records, codes, nearest};

use crate::diagnostics::Recover;
use crate::file::check_decoded;
use crate::syntax::xml::Xml;

/// The fields that the model holds, to suggest for a misspelt one.
#[rustfmt::skip]
pub(super) const MODELLED: [&str; 23] = [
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

/// The fields of a spawner, in the order of the file.
pub(super) struct Fields<'a, 'r> {
    written: Vec<WrittenField<'a>>,
    pub records: &'r mut Records,
}

struct WrittenField<'a> {
    node: Xml<'a>,
    /// Its content, without the white space around it.
    text: &'a str,
    is_taken: bool,
}

impl<'a, 'r> Fields<'a, 'r> {
    /// The server loads the file as a table, so an attribute is as good as an element.
    pub fn of(points: Xml<'a>, records: &'r mut Records) -> Self {
        let mut written = Vec::with_capacity(MODELLED.len() + CARRIED.len());
        for node in points.members().chain(points.children()) {
            written.push(WrittenField {
                node,
                text: node.content().trim(),
                is_taken: false,
            });
        }
        Fields { written, records }
    }

    /// Of a repeated field, the first counts.
    fn position(&self, name: &str) -> Option<usize> {
        let mut fields = self.written.iter();
        fields.position(|field| field.node.key.eq_ignore_ascii_case(name))
    }

    /// A field's text, without taking it.
    pub fn peek(&self, name: &str) -> Option<&'a str> {
        Some(self.written[self.position(name)?].text)
    }

    fn take_written(&mut self, name: &str) -> Option<&WrittenField<'a>> {
        let position = self.position(name)?;
        let field = &mut self.written[position];
        field.is_taken = true;
        field.check_decoded(self.records);
        Some(field)
    }

    pub fn take(&mut self, name: &str) -> Option<Xml<'a>> {
        Some(self.take_written(name)?.node)
    }

    /// Takes a field's text, without the white space around it.
    pub fn text(&mut self, name: &str) -> Option<&'a str> {
        Some(self.take_written(name)?.text)
    }

    pub fn integer(&mut self, name: &str) -> Option<i32> {
        self.decimal_integer(name, "a whole number")
    }

    pub fn count(&mut self, name: &str) -> Option<u32> {
        self.decimal_integer(name, "a whole number from 0 up")
    }

    /// Unlike the other formats' servers, XmlSpawner reads no hexadecimal.
    fn decimal_integer<T: FromStr>(&mut self, name: &str, expected: &str) -> Option<T> {
        let field = self.take_written(name)?;
        let number = field
            .text
            .parse()
            .map_err(|_| field.node.expected(expected));
        number.or_report(self.records)
    }

    pub fn flag(&mut self, name: &str) -> Option<bool> {
        self.take(name)?.flag().or_report(self.records)
    }

    /// The fields that were not taken and are not at their default.
    pub fn into_properties(self) -> Properties {
        let mut properties = Properties::new();
        for field in self.written.iter().filter(|field| !field.is_taken) {
            let key = field.node.key;
            let name = match CARRIED
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(key))
            {
                Some((_, default)) if field.text.is_empty() || is_default(field.text, default) => {
                    continue;
                }
                Some((name, _)) => name,
                None if MODELLED.iter().any(|name| name.eq_ignore_ascii_case(key)) => {
                    self.records.report(repeated(field.node));
                    continue;
                }
                None => {
                    self.records.report(unknown(field.node));
                    key
                }
            };
            field.check_decoded(self.records);
            properties.push((name.into(), field.text.into()));
        }
        properties
    }
}

impl WrittenField<'_> {
    fn check_decoded(&self, records: &mut Records) {
        if !self.text.is_ascii() {
            check_decoded(self.text, self.node.content_span(), records);
        }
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
        .with_suggestion(field.key, nearest(field.key, known))
}

/// Whether two texts are the same word or the same number.
pub(super) fn is_default(value: &str, default: &str) -> bool {
    value.eq_ignore_ascii_case(default)
        || value
            .parse::<f64>()
            .is_ok_and(|number| default.parse() == Ok(number))
}
