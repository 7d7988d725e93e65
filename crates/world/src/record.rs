//! An entity as `query` shows it.

use serde::{Serialize, Serializer, ser};
use serde_json::value::RawValue;

use crate::props::PropsWriter;
use crate::{Entity, Header, Props, Serial};

/// An entity with its facet and file by name, and its properties and state as one object. It
/// serialises as JSON.
#[derive(Debug, Clone, Copy)]
pub struct Record<'a> {
    header: &'a Header,
    entity: &'a Entity,
}

/// The value of one key of a [`Record`].
#[derive(Debug, Clone, PartialEq)]
pub enum RecordValue<'a> {
    /// A serial, a coordinate, a graphic or the like.
    Number(i64),
    /// A name or a path.
    Text(&'a str),
    /// A flag.
    Flag(bool),
    /// The entity's properties, followed by its state.
    Props(Props),
}

impl Header {
    /// An entity as `query` shows it.
    pub fn record<'a>(&'a self, entity: &'a Entity) -> Record<'a> {
        Record {
            header: self,
            entity,
        }
    }
}

impl<'a> Record<'a> {
    /// Its keys and values, in order. A key that has no value for this entity is left out.
    pub fn fields(self) -> impl Iterator<Item = (&'static str, RecordValue<'a>)> {
        use RecordValue::{Flag, Text};
        let Record { header, entity } = self;
        let place = entity.place;
        let graphic_key = if entity.kind.is_alive() {
            "body"
        } else {
            "graphic"
        };
        let (file, line) = header.provenance_of(entity).unzip();
        let props = PropsWriter::default()
            .add_all(&header.whole_props(entity))
            .add_all(&entity.state)
            .finish();
        let fields = [
            ("serial", Some(serial(entity.serial))),
            ("kind", Some(Text(entity.kind.name()))),
            ("step", entity.step.as_deref().map(Text)),
            ("facet", Some(Text(header.facets.name(place.facet)))),
            ("x", Some(number(place.x))),
            ("y", Some(number(place.y))),
            ("z", Some(number(place.z))),
            (graphic_key, Some(number(entity.graphic))),
            ("hue", Some(number(entity.hue))),
            ("name", entity.name.as_deref().map(Text)),
            ("template", entity.template.as_deref().map(Text)),
            ("parent", entity.parent.map(serial)),
            ("held", entity.held.then_some(Flag(true))),
            ("spawner", entity.spawner.map(serial)),
            ("source", file.map(|file| Text(&file.source))),
            ("file", file.map(|file| Text(&file.path))),
            ("line", line.map(number)),
            ("props", Some(RecordValue::Props(props))),
        ];
        fields
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
    }
}

fn number<'a>(number: impl Into<i64>) -> RecordValue<'a> {
    RecordValue::Number(number.into())
}

fn serial<'a>(serial: Serial) -> RecordValue<'a> {
    number(serial.0)
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields())
    }
}

impl Serialize for RecordValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            RecordValue::Number(number) => number.serialize(serializer),
            RecordValue::Text(text) => text.serialize(serializer),
            RecordValue::Flag(flag) => flag.serialize(serializer),
            RecordValue::Props(props) => {
                // The text is JSON already, so it is only checked and copied.
                let json = props.as_json().unwrap_or("{}");
                let raw: &RawValue = serde_json::from_str(json).map_err(ser::Error::custom)?;
                raw.serialize(serializer)
            }
        }
    }
}
