//! The child elements of one `<Points>`, taken one by one; those that nobody takes become properties.

use std::borrow::Cow;
use std::str::FromStr;

use roxmltree::Node;
use shardwright_content::{Diagnostic, Properties, Records, Span, Text, codes, nearest};

use crate::file::check_decoded;
use crate::syntax::xml::Xml;

/// The fields that the model holds, to suggest for a misspelt one.
#[rustfmt::skip]
const MODELLED: [&str; 23] = [
    "Name", "UniqueId", "Map", "X", "Y", "Width", "Height", "CentreX", "CentreY", "CentreZ", "Range", "MaxCount",
    "MinDelay", "MaxDelay", "DelayInSec", "ProximityRange", "Team", "IsGroup", "IsRunning", "IsHomeRangeRelative",
    "RegionName", "Objects2", "Objects",
];

/// The fields that are only carried, each with its default.
#[rustfmt::skip]
pub(super) const CARRIED: [(&str, &str); 35] = [
    ("Duration", "0"), ("DespawnTime", "0"), ("ProximityTriggerSound", "0"), ("TriggerProbability", "1"),
    ("InContainer", "False"), ("MinRefractory", "0"), ("MaxRefractory", "0"), ("TODStart", "0"), ("TODEnd", "0"),
    ("TODMode", "0"), ("KillReset", "1"), ("ExternalTriggering", "False"), ("SequentialSpawning", "-1"),
    ("AllowGhostTriggering", "False"), ("AllowNPCTriggering", "False"), ("SpawnOnTrigger", "False"),
    ("SmartSpawning", "False"), ("TickReset", "False"), ("Amount", "1"), ("ContainerX", "0"), ("ContainerY", "0"),
    ("ContainerZ", "0"), ("ProximityTriggerMessage", ""), ("WayPoint", ""), ("ConfigFile", ""), ("SpeechTrigger", ""),
    ("SkillTrigger", ""), ("ItemTriggerName", ""), ("NoItemTriggerName", ""), ("MobTriggerName", ""),
    ("MobPropertyName", ""), ("PlayerPropertyName", ""), ("ObjectPropertyName", ""), ("ObjectPropertyItemName", ""),
    ("SetPropertyItemName", ""),
];

struct Written<'a, 't> {
    name: &'a str,
    value: Cow<'a, str>,
    node: Node<'a, 't>,
    is_taken: bool,
}

pub(super) struct Fields<'a, 't> {
    xml: &'a Xml<'t>,
    written: Vec<Written<'a, 't>>,
    pub records: &'a mut Records,
}

impl<'a, 't> Fields<'a, 't> {
    /// The server loads the file as a table, so an attribute is as good as an element, and case does not count.
    pub fn of(xml: &'a Xml<'t>, points: Node<'a, 't>, records: &'a mut Records) -> Self {
        let attributes = points
            .attributes()
            .map(|it| (it.name(), Cow::Borrowed(it.value()), points));
        let elements = points
            .children()
            .filter(Node::is_element)
            .map(|it| (it.tag_name().name(), text_of(it), it));
        let mut written = Vec::with_capacity(48);
        written.extend(
            attributes
                .chain(elements)
                .map(|(name, value, node)| Written {
                    name,
                    value,
                    node,
                    is_taken: false,
                }),
        );
        Fields {
            xml,
            written,
            records,
        }
    }

    /// Where a field is written.
    pub fn span(&self, name: &str) -> Option<Span> {
        self.written
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name))
            .map(|it| self.xml.span(it.node))
    }

    /// A field's text, without taking it.
    pub fn peek(&self, name: &str) -> Option<&str> {
        self.written
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name))
            .map(|it| it.value.trim())
    }

    /// Takes a field's text.
    pub fn text(&mut self, name: &str) -> Option<Cow<'a, str>> {
        let written = self
            .written
            .iter_mut()
            .find(|it| it.name.eq_ignore_ascii_case(name))?;
        written.is_taken = true;
        if !written.value.is_ascii() {
            check_decoded(&written.value, self.xml.span(written.node), self.records);
        }
        Some(written.value.clone())
    }

    /// Takes a field that `parse` must understand, and otherwise reports that it is not what was `expected`.
    fn parsed<T>(
        &mut self,
        name: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let text = self.text(name)?;
        let value = parse(text.trim());
        if value.is_none() {
            let message = format!("`{name}` is `{}`, which is not {expected}", text.trim());
            self.records
                .report(Diagnostic::new(codes::BAD_VALUE, self.span(name)?, message));
        }
        value
    }

    pub fn integer(&mut self, name: &str) -> Option<i32> {
        self.parsed(name, "an integer", |text| i32::from_str(text).ok())
    }

    pub fn count(&mut self, name: &str) -> Option<u32> {
        self.parsed(name, "an integer from 0 up", |text| {
            u32::from_str(text).ok()
        })
    }

    pub fn flag(&mut self, name: &str) -> Option<bool> {
        let is = |text: &str, word| text.eq_ignore_ascii_case(word);
        self.parsed(name, "`True` or `False`", |text| {
            (is(text, "true") || is(text, "false")).then(|| is(text, "true"))
        })
    }

    /// The fields that were not taken and are not at their default.
    pub fn into_properties(self) -> Properties {
        let mut properties = Properties::new();
        for Written {
            name, value, node, ..
        } in self.written.iter().filter(|it| !it.is_taken)
        {
            let value = value.trim();
            let name = match CARRIED
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(name))
            {
                Some((_, default)) if value.is_empty() || is_default(value, default) => continue,
                Some((known, _)) => known,
                None if MODELLED
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(name)) =>
                {
                    let message = format!("`{name}` is written twice, and the first counts");
                    self.records.report(Diagnostic::new(
                        codes::STRAY_TEXT,
                        self.xml.span(*node),
                        message,
                    ));
                    continue;
                }
                None => {
                    let message = format!("a spawner has no field `{name}`");
                    let known = MODELLED.into_iter().chain(CARRIED.map(|(known, _)| known));
                    let fault =
                        Diagnostic::new(codes::UNKNOWN_FIELD, self.xml.span(*node), message);
                    self.records
                        .report(fault.with_suggestion(nearest(name, known)));
                    name
                }
            };
            check_decoded(value, self.xml.span(*node), self.records);
            properties.push((Text::new(name), value.into()));
        }
        properties
    }
}

/// Whether two texts are the same word or the same number.
pub(super) fn is_default(value: &str, default: &str) -> bool {
    value.eq_ignore_ascii_case(default)
        || value
            .parse::<f64>()
            .is_ok_and(|number| default.parse() == Ok(number))
}

/// An element's text, which comments can split.
fn text_of<'a>(element: Node<'a, '_>) -> Cow<'a, str> {
    let mut pieces = element
        .children()
        .filter(Node::is_text)
        .filter_map(|piece| piece.text());
    let first = Cow::Borrowed(pieces.next().unwrap_or_default());
    pieces.fold(first, |text, piece| text + piece)
}
