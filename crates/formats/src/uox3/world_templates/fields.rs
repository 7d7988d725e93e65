//! The fields of a world template's line, each with its span.

use std::str::FromStr;

use shardwright_content::{Diagnostic, FacetId, Place, Point, Span, codes};

use crate::diagnostics::Parsed;
use crate::uox3::line::is_blank;

/// A stretch of a line: one field, or several with the `|` between them.
#[derive(Clone, Copy)]
pub(crate) struct Field<'t> {
    pub text: &'t str,
    pub span: Span,
}

impl<'t> Field<'t> {
    /// A slice of its text, with the span of that.
    pub fn part(self, text: &'t str) -> Field<'t> {
        let span = self.span.narrow(self.text, text);
        Field { text, span }
    }

    pub fn trimmed(self) -> Field<'t> {
        self.part(self.text.trim_matches(is_blank))
    }

    /// Takes off the first field, if a `|` ends it.
    fn take_first(&mut self) -> Option<Field<'t>> {
        // Fields are so short that a plain loop is faster than a search.
        let bar = self.text.bytes().position(|byte| byte == b'|')?;
        let first = self.part(&self.text[..bar]);
        *self = self.part(&self.text[bar + 1..]);
        Some(first)
    }

    pub fn number<T: FromStr>(self) -> Parsed<T> {
        self.text.trim().parse().map_err(|_| {
            let message = format!("`{}` is not a number that this field can hold", self.text);
            Diagnostic::new(codes::BAD_LINE, self.span, message)
        })
    }

    pub fn too_few_fields(self) -> Diagnostic {
        let message = "this line has too few fields for an object";
        Diagnostic::new(codes::BAD_LINE, self.span, message)
    }
}

/// A line, split as far as every version agrees: `graphic|name|hue|type|x|y|z|world|…`.
pub(crate) struct ObjectLine<'t> {
    /// The whole line, without its line end.
    pub span: Span,
    pub graphic: Field<'t>,
    pub name: Field<'t>,
    pub hue: Field<'t>,
    pub item_type: Field<'t>,
    pub x: Field<'t>,
    pub y: Field<'t>,
    pub z: Field<'t>,
    pub world: Field<'t>,
    /// The first four fields together.
    pub before_place: &'t str,
    /// The settings, the scripts and the custom tags.
    pub after_place: Field<'t>,
}

impl<'t> ObjectLine<'t> {
    pub fn split(line: Field<'t>) -> Parsed<Self> {
        let content = line.trimmed();
        Self::split_content(content, line.span).ok_or_else(|| content.too_few_fields())
    }

    fn split_content(content: Field<'t>, span: Span) -> Option<Self> {
        let mut rest = content;
        let graphic = rest.take_first()?;
        let name = rest.take_first()?;
        let hue = rest.take_first()?;
        let item_type = rest.take_first()?;
        let before_place = &content.text[..content.text.len() - rest.text.len()];
        Some(ObjectLine {
            span,
            graphic,
            name,
            hue,
            item_type,
            x: rest.take_first()?,
            y: rest.take_first()?,
            z: rest.take_first()?,
            world: rest.take_first()?,
            before_place,
            after_place: rest,
        })
    }

    pub fn place(&self) -> Parsed<Place> {
        let point = Point::new(self.x.number()?, self.y.number()?, self.z.number()?);
        Ok(point.on(FacetId(self.world.number()?)))
    }
}

/// The fields after the place, each with the value that goes without saying.
#[rustfmt::skip]
pub(crate) const SETTINGS: [(&str, &str); 16] = [
    ("instance", "0"), ("movable", "2"), ("visible", "0"), ("dir", "0"), ("weight", "0"),
    ("weightmax", "400000"), ("maxitems", "125"), ("amount", "0"), ("spawnobj", "0"),
    ("spawnobj_is_list", "0"), ("mintime", "0"), ("maxtime", "0"), ("more", "0"), ("morex", "0"),
    ("morey", "0"), ("morez", "0"),
];

/// Version 0 ends before `more`.
const SETTINGS_IN_VERSION_0: usize = 12;

/// What follows the place, split as the line's version has it.
pub(crate) struct Settings<'t> {
    /// One for each of [`SETTINGS`] that the version has.
    pub values: Vec<Field<'t>>,
    pub scripts: Vec<Field<'t>>,
    /// Each is `name$Type$value`, with `|` between them.
    pub custom_tags: &'t str,
    span: Span,
}

impl<'t> Settings<'t> {
    pub fn split(after_place: Field<'t>, version: u32) -> Parsed<Self> {
        let (fields, custom_tags) = match after_place.text.split_once('@') {
            Some(halves) if version >= 2 => halves,
            _ => (after_place.text, ""),
        };
        let mut values: Vec<Field> = fields
            .split('|')
            .map(|field| after_place.part(field.trim()))
            .collect();
        let count = match version {
            0 => SETTINGS_IN_VERSION_0,
            _ => SETTINGS.len(),
        };
        if values.len() < count {
            return Err(after_place.too_few_fields());
        }
        let mut scripts = values.split_off(count);
        scripts.retain(|script| !script.text.is_empty());
        Ok(Settings {
            values,
            scripts,
            custom_tags,
            span: after_place.span,
        })
    }

    /// The setting of this name. One that the version lacks is 0.
    pub fn get(&self, name: &str) -> Field<'t> {
        let position = SETTINGS.iter().position(|&(known, _)| known == name);
        let value = position.and_then(|position| self.values.get(position));
        value.copied().unwrap_or(Field {
            text: "0",
            span: self.span,
        })
    }
}
