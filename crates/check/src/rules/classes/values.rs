//! Whether a server can read a text as a value of some type.

use std::ops::RangeInclusive;

use shardwright_content::classes::Class;
use shardwright_content::{Text, nearest};
use shardwright_servers::DOOR_FACINGS;

use super::lineage::Lineage;
use super::server::Server;

/// Stands for text that XmlSpawner works out as it spawns. Whatever holds it is not judged.
pub const UNKNOWABLE: char = '\u{FFFC}';

const NULL: &str = "(-null-)";
const INTERNAL_MAP: u8 = 127;

/// Why a text is no value.
pub struct Misfit {
    /// What it would have to be, such as "a whole number".
    pub expected: String,
    pub near: Option<Text>,
}

fn expect(fits: bool, expected: &str) -> Result<(), Misfit> {
    if fits {
        return Ok(());
    }
    Err(Misfit {
        expected: expected.to_owned(),
        near: None,
    })
}

/// The least and greatest value of a type of integer.
fn integer_range(type_name: &str) -> Option<(i128, i128)> {
    Some(match type_name {
        "byte" | "Byte" => (0, u8::MAX.into()),
        "sbyte" | "SByte" => (i8::MIN.into(), i8::MAX.into()),
        "short" | "Int16" => (i16::MIN.into(), i16::MAX.into()),
        "ushort" | "UInt16" => (0, u16::MAX.into()),
        "int" | "Int32" => (i32::MIN.into(), i32::MAX.into()),
        "uint" | "UInt32" => (0, u32::MAX.into()),
        "long" | "Int64" => (i64::MIN.into(), i64::MAX.into()),
        "ulong" | "UInt64" => (0, u64::MAX.into()),
        _ => return None,
    })
}

impl Server<'_> {
    /// Reads a text as the server would. A type that is not known takes any.
    pub fn read_value(&self, type_name: &str, text: &str) -> Result<(), Misfit> {
        if text.contains(UNKNOWABLE) {
            return Ok(());
        }
        if let Some((least, greatest)) = integer_range(type_name) {
            return expect(is_integer(text, least, greatest), "a whole number");
        }
        let trimmed = text.trim();
        match type_name {
            "string" | "String" | "object" | "Object" => Ok(()),
            "bool" | "Boolean" => {
                let is_flag = ["true", "false"].map(|flag| trimmed.eq_ignore_ascii_case(flag));
                expect(is_flag.contains(&true), "`true` or `false`")
            }
            "double" | "float" | "decimal" | "Double" | "Single" => {
                expect(trimmed.replace(',', "").parse::<f64>().is_ok(), "a number")
            }
            "char" => expect(text.chars().count() == 1, "one character"),
            "TimeSpan" => expect(is_time_span(trimmed), "a time span such as `00:05:00`"),
            "DateTime" => expect(may_be_date(trimmed), "a date such as `2030-12-24`"),
            "Point2D" => expect(is_point(trimmed, 2), "a point, `(x, y)`"),
            "Point3D" => expect(is_point(trimmed, 3), "a point, `(x, y, z)`"),
            _ if text == NULL && !self.is_enum(type_name) => Ok(()),
            "Map" => expect(self.is_map(trimmed), "a facet"),
            "Type" => expect(!self.is_whole || !self.find(text).is_empty(), "a class"),
            _ if type_name.ends_with("[]") || type_name.ends_with("<>") => {
                expect(false, "a list, which cannot be written as text")
            }
            _ => self.read_own_type(type_name, text),
        }
    }

    /// As [`Server::read_value`], for an argument of a constructor. That is never null, nor an
    /// object of the world.
    pub fn read_argument(&self, type_name: &str, text: &str) -> Result<(), Misfit> {
        if self.is_entity(type_name) {
            return expect(
                false,
                &format!("a `{type_name}`, which cannot be written as text"),
            );
        }
        self.read_value(type_name, text)?;
        let is_text = matches!(type_name, "string" | "String" | "object" | "Object");
        if text == NULL && (self.naming.reads_null_arguments || !is_text) {
            return expect(false, "something other than null");
        }
        // A door looks its facing up in a table.
        if type_name == "DoorFacing"
            && let Ok(number) = text.trim().parse::<i64>()
        {
            let count = self.enum_values(type_name).len().max(DOOR_FACINGS.len());
            let is_facing = usize::try_from(number).is_ok_and(|number| number < count);
            return expect(is_facing, "a value of `DoorFacing`");
        }
        Ok(())
    }

    fn is_entity(&self, type_name: &str) -> bool {
        let mut found = self.find(type_name);
        found.retain(|lineage| lineage.name() == type_name);
        let is_entity = |lineage: &Lineage| lineage.is_one_of(&["Item", "Mobile"]);
        !found.is_empty() && found.iter().all(is_entity) && !self.is_enum(type_name)
    }

    /// Whether a type is known to be an enum.
    pub fn is_enum(&self, type_name: &str) -> bool {
        !self.enum_values(type_name).is_empty()
    }

    /// The values of every enum of a name.
    fn enum_values(&self, type_name: &str) -> Vec<&str> {
        let classes = self.classes.named_exactly(type_name);
        if classes.is_empty() {
            let mut stock = self.naming.stock.enums.iter();
            let found = stock.find(|(name, _)| *name == type_name);
            return found.map_or_else(Vec::new, |(_, values)| values.to_vec());
        }
        let declared = classes
            .iter()
            .flat_map(|class| &class.heading().enum_values);
        declared.flatten().map(Text::as_str).collect()
    }

    /// The numbers that an enum can be given, which are those of its underlying type.
    fn enum_range(&self, type_name: &str) -> RangeInclusive<i128> {
        let classes = self.classes.named_exactly(type_name);
        let range_of = |class: &Class| integer_range(class.heading().enum_type.as_deref()?);
        let (least, greatest) = match &classes[..] {
            [class] => range_of(class).unwrap_or((i32::MIN.into(), i32::MAX.into())),
            _ => (i64::MIN.into(), u64::MAX.into()),
        };
        least..=greatest
    }

    fn is_map(&self, text: &str) -> bool {
        let mut facets = self.content.facets().iter();
        match text.parse::<u8>() {
            Ok(number) => number == INTERNAL_MAP || facets.any(|facet| facet.id.0 == number),
            Err(_) => {
                text.eq_ignore_ascii_case("Internal")
                    || facets.any(|facet| facet.name.eq_ignore_ascii_case(text))
            }
        }
    }

    fn read_own_type(&self, type_name: &str, text: &str) -> Result<(), Misfit> {
        let values = self.enum_values(type_name);
        if !values.is_empty() {
            return read_enum(type_name, &values, self.enum_range(type_name), text);
        }
        let classes = self.classes.named_exactly(type_name);
        let is_serial = text.starts_with("0x")
            || (self.naming.finds_parse_methods && text.trim().parse::<u64>().is_ok());
        if self.is_entity(type_name) {
            return expect(is_serial, &format!("a `{type_name}` that is in the world"));
        }
        let can_parse = |class: &Class| self.can_parse(class, is_serial);
        expect(
            classes.is_empty() || classes.iter().any(can_parse),
            &format!("a `{type_name}`, which cannot be written as text"),
        )
    }

    fn can_parse(&self, class: &Class, is_serial: bool) -> bool {
        // A serial is read as a number, and an interface may stand for an item or a mobile.
        class.name() == "Serial"
            || class.any_part(|part| {
                part.is_marked_parsable
                    || (self.naming.finds_parse_methods
                        && (part.has_parse_method || (part.is_abstract && is_serial)))
            })
    }
}

/// .NET takes a number, or names in any case with commas between them.
fn read_enum(
    type_name: &str,
    values: &[&str],
    numbers: RangeInclusive<i128>,
    text: &str,
) -> Result<(), Misfit> {
    let is_value = |word: &str| values.iter().any(|value| value.eq_ignore_ascii_case(word));
    let unknown = text.split(',').map(str::trim).find(|word| !is_value(word));
    let is_number = text
        .trim()
        .parse()
        .is_ok_and(|number| numbers.contains(&number));
    match unknown {
        Some(word) if !is_number => Err(Misfit {
            expected: format!("a value of `{type_name}`"),
            near: nearest(word, values.iter().copied()).map(Text::new),
        }),
        _ => Ok(()),
    }
}

fn is_integer(text: &str, least: i128, greatest: i128) -> bool {
    match text.strip_prefix("0x") {
        // Hexadecimal digits may fill the sign's bit too.
        Some(digits) => u64::from_str_radix(digits.trim_end(), 16)
            .is_ok_and(|number| i128::from(number) <= greatest - least),
        None => text
            .trim()
            .parse()
            .is_ok_and(|number| (least..=greatest).contains(&number)),
    }
}

/// A number of days, or numbers with `:` and `.` between them. Their ranges are not looked at.
fn is_time_span(text: &str) -> bool {
    let mut numbers = text.strip_prefix('-').unwrap_or(text).split([':', '.']);
    let is_number = |number: &str| number.parse::<u32>().is_ok();
    (text.contains(':') || !text.contains('.')) && numbers.all(is_number)
}

/// .NET reads dates in many forms, but none without a digit, and none that is a lone number.
fn may_be_date(text: &str) -> bool {
    text.contains(|own: char| own.is_ascii_digit()) && text.parse::<i64>().is_err()
}

fn is_point(text: &str, axes: usize) -> bool {
    let Some(inside) = text.trim_start_matches('(').strip_suffix(')') else {
        return false;
    };
    let is_axis = |axis: &str| is_integer(axis.trim(), i32::MIN.into(), i32::MAX.into());
    inside.split(',').count() == axes && inside.split(',').all(is_axis)
}
