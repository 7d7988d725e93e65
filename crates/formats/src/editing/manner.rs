//! Laying out a new entry as its neighbour is.

use serde_json::Value;

/// How an entry of JSON or XML is laid out.
pub(crate) struct Manner<'a> {
    /// None if it is on one line.
    indents: Option<Indents<'a>>,
    /// What stands inside the braces of an object on one line.
    padding: &'static str,
}

#[derive(Clone, Copy)]
struct Indents<'a> {
    /// That of its members.
    inner: &'a str,
    /// That of its last line.
    outer: &'a str,
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

impl<'a> Manner<'a> {
    /// The manner of an entry that is written so.
    pub fn of(entry: &'a str) -> Manner<'a> {
        let mut later_lines = entry.lines().skip(1).map(indent_of);
        let indents = later_lines.next().map(|inner| Indents {
            inner,
            outer: later_lines.last().unwrap_or(inner),
        });
        let padding = if entry.contains("{ \"") { " " } else { "" };
        Manner { indents, padding }
    }

    /// An element that is `printed` with a line for each of its tags and children.
    pub fn xml(&self, printed: &str) -> String {
        let lines: Vec<&str> = printed.lines().map(str::trim).collect();
        match (self.indents, &lines[..]) {
            (Some(Indents { inner, outer }), [front @ .., last]) if !front.is_empty() => {
                format!("{}\n{outer}{last}", front.join(&format!("\n{inner}")))
            }
            _ => lines.concat(),
        }
    }

    /// An entry. Over several lines, each member has one, and so has each object of a list.
    pub fn json(&self, entry: &Value) -> String {
        let (Some(Indents { inner, outer }), Value::Object(members)) = (self.indents, entry) else {
            return self.on_one_line(entry);
        };
        let deeper = format!("{inner}{}", inner.strip_prefix(outer).unwrap_or(inner));
        let mut lines = Vec::new();
        for (key, member) in members {
            let value = match member {
                Value::Array(elements) if elements.first().is_some_and(Value::is_object) => {
                    let elements = self
                        .each_on_one_line(elements)
                        .join(&format!(",\n{deeper}"));
                    format!("[\n{deeper}{elements}\n{inner}]")
                }
                _ => self.on_one_line(member),
            };
            lines.push(format!("{inner}{}: {value}", Value::from(key.as_str())));
        }
        format!("{{\n{}\n{outer}}}", lines.join(",\n"))
    }

    /// A value within an entry.
    pub fn on_one_line(&self, value: &Value) -> String {
        match value {
            Value::Array(elements) => format!("[{}]", self.each_on_one_line(elements).join(", ")),
            Value::Object(members) => {
                let members = members.iter().map(|(key, member)| {
                    format!(
                        "{}: {}",
                        Value::from(key.as_str()),
                        self.on_one_line(member)
                    )
                });
                let members = members.collect::<Vec<_>>().join(", ");
                format!("{{{0}{members}{0}}}", self.padding)
            }
            plain => plain.to_string(),
        }
    }

    fn each_on_one_line(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|each| self.on_one_line(each)).collect()
    }
}
