//! The one TOML writer. It writes TOML 1.0, which is what Moongate reads, with keys in the order
//! given.
//!
//! It is not built on `toml_edit`, which picks each string's quotes by what the string holds: `'…'`
//! around a backslash or a double quote, and `"""` around a line break. Exports and `mg-uoxconv`
//! always write `"…"`, and their bytes must not change. Overriding that choice takes a string that
//! is escaped already, which is most of this file.

use std::fmt::Write;

use shardwright_content::Text;

/// A value in a [`Sheet`].
#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    /// An integer.
    Integer(i64),
    /// A number that always has a decimal point.
    Decimal(f64),
    /// `true` or `false`.
    Flag(bool),
    /// A string in double quotes.
    Text(Text),
    /// An array on one line.
    Array(Vec<Cell>),
    /// An array with one value a line, unless it has fewer than two.
    Rows(Vec<Cell>),
    /// An inline table.
    Inline(Vec<(Text, Cell)>),
}

impl Cell {
    /// A string.
    pub fn text(text: impl Into<Text>) -> Cell {
        Cell::Text(text.into())
    }

    pub(super) fn integer(number: impl Into<i64>) -> Cell {
        Cell::Integer(number.into())
    }

    pub(super) fn inline(pairs: impl IntoIterator<Item = (&'static str, Cell)>) -> Cell {
        let pairs = pairs.into_iter();
        Cell::Inline(
            pairs
                .map(|(key, cell)| (Text::new_static(key), cell))
                .collect(),
        )
    }

    /// The integer or flag that a text spells in the plainest way, or else the text.
    pub(super) fn typed(text: &Text) -> Cell {
        if let Ok(number) = text.parse::<i64>()
            && number.to_string() == *text
        {
            return Cell::Integer(number);
        }
        text.parse()
            .map_or_else(|_| Cell::Text(text.clone()), Cell::Flag)
    }

    /// An integer, or `"min-max"`.
    pub(super) fn range((min, max): (i64, i64)) -> Cell {
        if min == max {
            Cell::Integer(min)
        } else {
            Cell::text(format!("{min}-{max}"))
        }
    }
}

/// TOML text that is being written.
#[derive(Debug, Default)]
pub struct Sheet(String);

impl Sheet {
    /// Text that starts with an entry of an array of tables.
    pub fn of_entry(name: &str) -> Sheet {
        let mut sheet = Sheet::default();
        sheet.entry(name);
        sheet
    }

    /// Starts an entry of an array of tables.
    pub(super) fn entry(&mut self, name: &str) {
        self.0.extend(["[[", name, "]]\n"]);
    }

    /// Starts a sub-table of the current entry.
    pub(super) fn table(&mut self, name: &str) {
        self.0.extend(["[", name, "]\n"]);
    }

    pub(super) fn blank_line(&mut self) {
        self.0.push('\n');
    }

    /// Adds a line with a key and its value.
    pub fn key(&mut self, key: &str, cell: Cell) {
        self.pair(key, &cell);
        self.0.push('\n');
    }

    /// Adds a line with a key and its value, if there is a value.
    pub fn optional(&mut self, key: &str, cell: Option<Cell>) {
        if let Some(cell) = cell {
            self.key(key, cell);
        }
    }

    /// All that was written.
    pub fn into_text(self) -> String {
        self.0
    }

    fn pair(&mut self, key: &str, cell: &Cell) {
        if is_bare_key(key) {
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
            Cell::Rows(cells) if cells.len() > 1 => {
                self.0.push_str("[\n");
                for cell in cells {
                    self.0.push_str("    ");
                    self.cell(cell);
                    self.0.push_str(",\n");
                }
                self.0.push(']');
            }
            Cell::Array(cells) | Cell::Rows(cells) => {
                self.0.push('[');
                for (index, cell) in cells.iter().enumerate() {
                    self.comma_before(index);
                    self.cell(cell);
                }
                self.0.push(']');
            }
            Cell::Inline(pairs) => {
                self.0.push_str("{ ");
                for (index, (key, cell)) in pairs.iter().enumerate() {
                    self.comma_before(index);
                    self.pair(key, cell);
                }
                self.0.push_str(" }");
            }
        }
    }

    fn comma_before(&mut self, index: usize) {
        if index > 0 {
            self.0.push_str(", ");
        }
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

fn is_bare_key(key: &str) -> bool {
    let mut bytes = key.bytes();
    !key.is_empty() && bytes.all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
}
