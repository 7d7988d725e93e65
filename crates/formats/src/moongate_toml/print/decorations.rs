//! `[[decoration]]`, which is one kind of thing at several points: an object, a sign or a
//! teleporter.

use std::collections::BTreeMap;

use shardwright_content::{
    Activation, Facets, Graphic, Hue, Link, Object, Point, Records, Role, Severity, Sign, Span,
    Teleporter, Text, parse_integer, same_key, snake_case,
};

use super::sheet::{Cell, Sheet};
use crate::moongate_toml::read::object_of;

/// A `[[decoration]]` without its points.
#[derive(Debug, Clone)]
pub struct DecorationBlock {
    type_name: Text,
    graphic: Graphic,
    props: BTreeMap<Text, Cell>,
}

impl DecorationBlock {
    fn new(type_name: impl Into<Text>, graphic: Graphic) -> DecorationBlock {
        DecorationBlock {
            type_name: type_name.into(),
            graphic,
            props: BTreeMap::new(),
        }
    }

    /// The block of an object, which needs a type name. A property that would be read as the
    /// object's hue, name or role is not written.
    pub fn of_object(object: &Object, facets: &Facets) -> DecorationBlock {
        let mut block = DecorationBlock::new(object.type_name.clone(), object.graphic);
        match &object.role {
            Role::Door {
                facing: Some(facing),
            } => block.set("facing", Cell::Text(snake_case(facing.name()))),
            Role::Teleporter(link) => block.set_link(link, facets),
            _ => {}
        }
        if let Some(hue) = object.hue {
            block.set("hue", Cell::integer(hue));
        }
        if let Some(name) = &object.name {
            block.set("name", Cell::Text(name.clone()));
        }
        for (name, value) in &object.properties {
            let key = if name.contains('.') {
                name.clone()
            } else {
                snake_case(name)
            };
            if !is_reserved(&key, &object.role) {
                block.props.entry(key).or_insert_with(|| prop_cell(value));
            }
        }
        block
    }

    /// The block of a sign, for a file named `signs.toml`.
    pub fn of_sign(sign: &Sign) -> DecorationBlock {
        let mut block = DecorationBlock::new("Sign", sign.graphic);
        match sign.label_number() {
            Some(number) if format!("#{number}") == sign.text => {
                block.type_name = Text::new_static("LocalizedSign");
                block.set("label_number", Cell::integer(number));
            }
            _ => block.set("name", Cell::Text(sign.text.clone())),
        }
        if sign.hue != Hue(0) {
            block.set("hue", Cell::integer(sign.hue));
        }
        block
    }

    /// The block of a pad, for a file named `teleporters.toml`.
    pub fn of_teleporter(pad: &Teleporter, facets: &Facets) -> DecorationBlock {
        let destination = pad.destination;
        let link = Link {
            point: destination.point(),
            facet: (destination.facet != pad.place.facet).then_some(destination.facet),
            activation: Activation::Enter,
        };
        let mut block = DecorationBlock::new("Teleporter", Teleporter::GRAPHIC);
        block.set_link(&link, facets);
        block
    }

    /// The entry that places this block at some points.
    pub fn at(&self, points: impl IntoIterator<Item = Point>) -> String {
        let mut sheet = Sheet::of_entry("decoration");
        sheet.key("type", Cell::Text(self.type_name.clone()));
        if self.graphic != Graphic(0) {
            sheet.key("item_id", Cell::integer(self.graphic.0));
        }
        if !self.props.is_empty() {
            sheet.key(
                "props",
                Cell::Inline(self.props.clone().into_iter().collect()),
            );
        }
        sheet.key(
            "locations",
            Cell::Rows(points.into_iter().map(point_cell).collect()),
        );
        sheet.into_text()
    }

    /// The object that this block is read as, with the span given; none if it is read with an
    /// error.
    pub fn read_back(&self, span: Span) -> Option<Object> {
        let props = self
            .props
            .iter()
            .map(|(key, cell)| (key.as_str(), prop_text(cell), span));
        let mut records = Records::default();
        let facets = Facets::default();
        let object = object_of(
            &self.type_name,
            self.graphic.0,
            props,
            span,
            &facets,
            &mut records,
        )
        .ok()?;
        let mut diagnostics = records.diagnostics.iter();
        diagnostics
            .all(|diagnostic| diagnostic.severity != Severity::Error)
            .then_some(object)
    }

    fn set(&mut self, key: &'static str, cell: Cell) {
        self.props.insert(Text::new_static(key), cell);
    }

    fn set_link(&mut self, link: &Link, facets: &Facets) {
        self.set("point_dest", point_cell(link.point));
        if let Some(facet) = link.facet {
            self.set("map_dest", Cell::text(facets.name(facet)));
        }
        match &link.activation {
            Activation::Enter | Activation::Use => {}
            Activation::Speech { substring, range } => {
                if let Some(substring) = substring {
                    self.set("substring", Cell::Text(substring.clone()));
                }
                self.set("range", Cell::integer(*range));
            }
            Activation::Skill { skill, tenths } => {
                self.set("skill", Cell::Text(skill.clone()));
                self.set("required_fixed_point", Cell::integer(*tenths));
            }
        }
    }
}

fn point_cell(Point { x, y, z }: Point) -> Cell {
    Cell::Array([x, y, z].map(Cell::integer).into())
}

/// Whether the reader gives a prop a meaning of its own, in an object with this role.
fn is_reserved(key: &str, role: &Role) -> bool {
    let of_role: &[&str] = match role {
        Role::Teleporter(link) => match link.activation {
            Activation::Enter | Activation::Use => &["map_dest", "map_destination"],
            Activation::Speech { .. } => &["map_dest", "map_destination", "substring", "range"],
            Activation::Skill { .. } => &[
                "map_dest",
                "map_destination",
                "skill",
                "required",
                "required_fixed_point",
            ],
        },
        _ => &["facing"],
    };
    let mut reserved = ["hue", "name", "point_dest"].iter().chain(of_role);
    reserved.any(|name| same_key(name, key))
}

fn prop_cell(value: &Text) -> Cell {
    match parse_integer(value) {
        Some(number) => Cell::Integer(number),
        None if value.is_empty() || value.eq_ignore_ascii_case("true") => Cell::Flag(true),
        None if value.eq_ignore_ascii_case("false") => Cell::Flag(false),
        None => Cell::Text(value.clone()),
    }
}

/// The text that the reader makes of a prop.
fn prop_text(cell: &Cell) -> Text {
    match cell {
        Cell::Integer(number) => number.to_string().into(),
        Cell::Flag(flag) => flag.to_string().into(),
        Cell::Text(text) => text.clone(),
        Cell::Array(cells) => {
            let coordinates: Vec<Text> = cells.iter().map(prop_text).collect();
            format!("({})", coordinates.join(", ")).into()
        }
        Cell::Decimal(_) | Cell::Rows(_) | Cell::Inline(_) => Text::default(),
    }
}
