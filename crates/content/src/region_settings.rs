//! What every server says of a region, each in its own words.

use crate::{Point, Region, Text};

impl Region {
    /// The name or number by which it names its parent.
    pub fn parent_name(&self) -> Option<Text> {
        let written = self.setting(&["parent", "parentregion", "nested in"])?;
        // ModernUO names a parent together with its facet.
        let Ok(serde_json::Value::Object(parent)) = serde_json::from_str(written) else {
            return Some(written.clone());
        };
        let (_, name) = parent
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case("name"))?;
        name.as_str().map(Text::new)
    }

    /// Where the server sends one who goes to it, if its source says.
    pub fn go_point(&self) -> Option<Point> {
        Point::within(self.setting(&["<go>", "go", "golocation", "go_location"])?)
    }

    /// Where its way in is, seen from outside.
    pub fn entrance(&self) -> Option<Point> {
        Point::within(self.setting(&["<entrance>", "entrance"])?)
    }

    /// The first property with one of these names, in any case.
    pub fn setting(&self, names: &[&str]) -> Option<&Text> {
        let is_wanted = |key: &str| names.iter().any(|name| key.eq_ignore_ascii_case(name));
        let (_, value) = self.properties.iter().find(|(key, _)| is_wanted(key))?;
        Some(value)
    }
}

impl Point {
    /// The point in a text, however a server writes one: two or three numbers, in order or each
    /// after the name of its axis.
    pub fn within(text: &str) -> Option<Point> {
        let mut coordinates = [None; 3];
        let mut axis = 0;
        for word in text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-') {
            match word {
                "x" | "X" => axis = 0,
                "y" | "Y" => axis = 1,
                "z" | "Z" => axis = 2,
                _ if word.starts_with(|first: char| first.is_ascii_digit() || first == '-') => {
                    *coordinates.get_mut(axis)? = Some(word.parse().ok()?);
                    axis += 1;
                }
                _ => {}
            }
        }
        let [x, y, z] = coordinates;
        Some(Point::new(x?, y?, z.unwrap_or(0)))
    }
}
