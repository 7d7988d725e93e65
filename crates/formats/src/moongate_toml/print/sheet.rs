//! The one TOML writer. It writes TOML 1.0, which is what Moongate reads, with keys in the order given.

use std::fmt::Write;

use shardwright_content::Text;

/// A value in a [`Sheet`].
#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    Integer(i64),
    Decimal(f64),
    Flag(bool),
    Text(Text),
    Array(Vec<Cell>),
    /// An array with one value a line.
    Rows(Vec<Cell>),
    Inline(Vec<(Text, Cell)>),
}

impl Cell {
    pub fn text(text: impl Into<Text>) -> Cell {
        Cell::Text(text.into())
    }

    pub fn integer(number: impl Into<i64>) -> Cell {
        Cell::Integer(number.into())
    }

    pub fn inline<const N: usize>(pairs: [(&'static str, Cell); N]) -> Cell {
        Cell::Inline(
            pairs
                .map(|(key, cell)| (Text::new_static(key), cell))
                .into(),
        )
    }

    /// The integer or flag that a text spells in the plainest way, or else the text.
    pub fn typed(text: &Text) -> Cell {
        let integer = text
            .parse()
            .ok()
            .filter(|number: &i64| number.to_string() == *text)
            .map(Cell::Integer);
        integer
            .or_else(|| text.parse().ok().map(Cell::Flag))
            .unwrap_or_else(|| Cell::Text(text.clone()))
    }

    /// The text that the reader makes of a prop.
    pub fn as_written(&self) -> Text {
        match self {
            Cell::Integer(number) => number.to_string().into(),
            Cell::Flag(flag) => flag.to_string().into(),
            Cell::Text(text) => text.clone(),
            Cell::Array(cells) => format!(
                "({})",
                cells
                    .iter()
                    .map(Cell::as_written)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
            .into(),
            Cell::Decimal(_) | Cell::Rows(_) | Cell::Inline(_) => Text::default(),
        }
    }

    /// An integer, or `"min-max"`.
    pub fn range((min, max): (i64, i64)) -> Cell {
        if min == max {
            Cell::Integer(min)
        } else {
            Cell::text(format!("{min}-{max}"))
        }
    }
}

/// The text of one TOML file.
#[derive(Debug, Default)]
pub struct Sheet(String);

impl Sheet {
    /// Starts an entry of an array of tables, after an empty line.
    pub fn entry(&mut self, name: &str) -> &mut Self {
        if !self.0.is_empty() {
            self.0.push('\n');
        }
        self.first_entry(name)
    }

    /// Starts an entry with no empty line before it.
    pub fn first_entry(&mut self, name: &str) -> &mut Self {
        self.0.extend(["[[", name, "]]\n"]);
        self
    }

    /// Starts a sub-table of the current entry.
    pub fn table(&mut self, name: &str) -> &mut Self {
        self.0.extend(["[", name, "]\n"]);
        self
    }

    pub fn key(&mut self, key: &str, cell: &Cell) -> &mut Self {
        self.pair(key, cell);
        self.0.push('\n');
        self
    }

    pub fn optional(&mut self, key: &str, cell: Option<Cell>) -> &mut Self {
        match cell {
            Some(cell) => self.key(key, &cell),
            None => self,
        }
    }

    pub fn into_text(self) -> String {
        self.0
    }

    fn pair(&mut self, key: &str, cell: &Cell) {
        if !key.is_empty()
            && key
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
        {
            self.0.push_str(key);
        } else {
            self.string(key);
        }
        self.0.push_str(" = ");
        self.cell(cell);
    }

    fn cell(&mut self, cell: &Cell) {
        match cell {
            Cell::Integer(number) => _ = write!(self.0, "{number}"),
            Cell::Decimal(number) => _ = write!(self.0, "{number:?}"),
            Cell::Flag(flag) => _ = write!(self.0, "{flag}"),
            Cell::Text(text) => self.string(text),
            Cell::Array(cells) => self.list(["[", ", ", "]"], cells, Self::cell),
            Cell::Rows(cells) if cells.len() < 2 => self.list(["[", ", ", "]"], cells, Self::cell),
            Cell::Rows(cells) => self.list(["[\n    ", ",\n    ", ",\n]"], cells, Self::cell),
            Cell::Inline(pairs) => self.list(["{ ", ", ", " }"], pairs, |sheet, (key, cell)| {
                sheet.pair(key, cell)
            }),
        }
    }

    fn list<T>(
        &mut self,
        [open, between, close]: [&str; 3],
        values: &[T],
        write: impl Fn(&mut Self, &T),
    ) {
        self.0.push_str(open);
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                self.0.push_str(between);
            }
            write(self, value);
        }
        self.0.push_str(close);
    }

    fn string(&mut self, text: &str) {
        self.0.push('"');
        for character in text.chars() {
            match character {
                '"' | '\\' => self.0.extend(['\\', character]),
                '\n' => self.0.push_str("\\n"),
                '\t' => self.0.push_str("\\t"),
                _ if character.is_control() => {
                    _ = write!(self.0, "\\u{:04X}", u32::from(character))
                }
                _ => self.0.push(character),
            }
        }
        self.0.push('"');
    }
}
