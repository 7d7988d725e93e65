//! The words of JSON and TOML, however broken.

use shardwright_content::same_key;

use super::{Key, Role, Scan, Takes, before};

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Json,
    Toml,
}

pub(crate) fn json(scan: &mut Scan, root: &'static Takes) {
    Walk::new(scan, Notation::Json, root).run();
}

pub(crate) fn toml(scan: &mut Scan, root: &'static Takes) {
    Walk::new(scan, Notation::Toml, root).run();
}

#[derive(Clone, Copy)]
enum Lexeme<'t> {
    /// A bracket, a comma, or what stands between a key and its value.
    Mark(&'t str),
    Bare(&'t str),
    /// What stands between quotes. One that is not closed ends with its line.
    Quoted(&'t str),
}

#[derive(Clone)]
struct Lexer<'t> {
    rest: &'t str,
    notation: Notation,
}

impl<'t> Lexer<'t> {
    fn separator(&self) -> &'static str {
        match self.notation {
            Notation::Json => ":",
            Notation::Toml => "=",
        }
    }

    /// Whether the last word has a value after it.
    fn is_after_key(&self) -> bool {
        let rest = self.rest.trim_start_matches([' ', '\t']);
        rest.starts_with(self.separator())
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Takes all up to `end`, and passes over that.
    fn take_through(&mut self, end: &str) -> &'t str {
        let taken = self.take(self.rest.find(end).unwrap_or(self.rest.len()));
        self.rest = self.rest.strip_prefix(end).unwrap_or(self.rest);
        taken
    }

    fn take_quoted(&mut self) -> &'t str {
        let is_long = self.rest.starts_with("\"\"\"") || self.rest.starts_with("'''");
        if is_long && self.notation == Notation::Toml {
            let quotes = self.take(3);
            return self.take_through(quotes);
        }
        let quote = self.take(1);
        let mut is_escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let is_end =
                matches!(byte, b'\r' | b'\n') || (quote.as_bytes() == [byte] && !is_escaped);
            is_escaped = byte == b'\\' && quote == "\"" && !is_escaped;
            is_end
        });
        let quoted = self.take(end.unwrap_or(self.rest.len()));
        self.rest = self.rest.strip_prefix(quote).unwrap_or(self.rest);
        quoted
    }
}

impl<'t> Iterator for Lexer<'t> {
    type Item = Lexeme<'t>;

    fn next(&mut self) -> Option<Lexeme<'t>> {
        let separator = self.separator().as_bytes()[0];
        let is_mark =
            |byte: u8| matches!(byte, b'{' | b'}' | b'[' | b']' | b',') || byte == separator;
        loop {
            self.rest = self.rest.trim_ascii_start();
            match (self.rest.as_bytes(), self.notation) {
                ([], _) => return None,
                ([b'#', ..], Notation::Toml) | ([b'/', b'/', ..], Notation::Json) => {
                    self.take_through("\n");
                }
                ([b'/', b'*', ..], Notation::Json) => {
                    self.take(2);
                    self.take_through("*/");
                }
                ([b'"', ..], _) | ([b'\'', ..], Notation::Toml) => {
                    return Some(Lexeme::Quoted(self.take_quoted()));
                }
                ([first, ..], _) if is_mark(*first) => return Some(Lexeme::Mark(self.take(1))),
                (bytes, _) => {
                    let ends_word =
                        |&byte: &u8| is_mark(byte) || byte == b'"' || byte.is_ascii_whitespace();
                    let length = bytes.iter().position(ends_word).unwrap_or(bytes.len());
                    return Some(Lexeme::Bare(self.take(length)));
                }
            }
        }
    }
}

/// A bracket that is open.
#[derive(Clone, Copy)]
enum Open {
    /// What each element takes.
    List(&'static Takes),
    Table(&'static [Key]),
}

struct Walk<'s, 't, 'v> {
    scan: &'s mut Scan<'t, 'v>,
    lexer: Lexer<'t>,
    root: &'static Takes,
    /// Outermost first. The first is the file itself, and never closes.
    open: Vec<Open>,
    /// What the last key takes.
    last_key: &'static Takes,
    /// Whether that key's separator has come, and its value has not.
    awaits_value: bool,
}

impl<'s, 't, 'v> Walk<'s, 't, 'v> {
    fn new(scan: &'s mut Scan<'t, 'v>, notation: Notation, root: &'static Takes) -> Self {
        let file = match notation {
            Notation::Json => Open::List(root),
            Notation::Toml => Open::Table(root.keys()),
        };
        Walk {
            lexer: Lexer {
                rest: scan.text,
                notation,
            },
            scan,
            root,
            open: vec![file],
            last_key: &Takes::Anything,
            awaits_value: false,
        }
    }

    fn run(mut self) {
        while !self.scan.is_done_at(self.lexer.rest)
            && let Some(lexeme) = self.lexer.next()
        {
            let value = self.next_value();
            self.awaits_value = false;
            match lexeme {
                Lexeme::Mark(mark @ "[") if self.starts_header(mark) => self.header(),
                Lexeme::Mark("[") => self.open.push(Open::List(value.unwrap_or(self.last_key))),
                Lexeme::Mark("{") => {
                    let keys = self.keys_of(value.unwrap_or(self.last_key));
                    self.open.push(Open::Table(keys));
                }
                Lexeme::Mark("]") => self.close_lists(1),
                Lexeme::Mark("}") => {
                    self.close_lists(usize::MAX);
                    self.open.truncate(1.max(self.open.len() - 1));
                }
                Lexeme::Mark(mark) => self.awaits_value = mark != ",",
                Lexeme::Bare(word) => self.word(word, value, false),
                Lexeme::Quoted(word) => self.word(word, value, true),
            }
        }
    }

    /// What a value that came next would be. None where a key is due.
    fn next_value(&self) -> Option<&'static Takes> {
        match self.open.last()? {
            Open::List(element) => Some(element),
            Open::Table(_) => self.awaits_value.then_some(self.last_key),
        }
    }

    fn close_lists(&mut self, most: usize) {
        let innermost = self.open[1..].iter().rev().take(most);
        let lists = innermost.take_while(|open| matches!(open, Open::List(_)));
        self.open.truncate(self.open.len() - lists.count());
    }

    fn word(&mut self, word: &'t str, value: Option<&'static Takes>, is_quoted: bool) {
        // A key after a value that is missing, or in a list that is not closed yet, is a key still.
        match value.filter(|_| !self.lexer.is_after_key()) {
            Some(Takes::Anything) => {}
            Some(takes) => self
                .scan
                .add(word, Role::Value(takes.followed()), !is_quoted),
            None => {
                self.close_lists(usize::MAX);
                let Some(&Open::Table(keys)) = self.open.last() else {
                    return;
                };
                let is_json = self.lexer.notation == Notation::Json;
                if is_json || is_quoted {
                    self.scan.add(word, Role::Key(keys), is_json && !is_quoted);
                    self.last_key = Takes::under(word, keys);
                } else {
                    self.last_key = self.dotted_key(word, keys);
                }
            }
        }
    }

    fn dotted_key(&mut self, path: &'t str, mut keys: &'static [Key]) -> &'static Takes {
        let mut takes = &Takes::Anything;
        for step in path.split('.') {
            takes = self.scan.key(step, keys);
            keys = takes.keys();
        }
        takes
    }

    /// Whether a bracket is that of a TOML header. A list within a list can start a line too, but
    /// not with a letter.
    fn starts_header(&self, bracket: &str) -> bool {
        let inside = self.lexer.rest.strip_prefix('[').unwrap_or(self.lexer.rest);
        let inside = inside.trim_start_matches([' ', '\t']);
        let earlier = &self.scan.text[..self.scan.range_of(bracket).start];
        let earlier = earlier.trim_end_matches([' ', '\t']);
        self.lexer.notation == Notation::Toml
            && (earlier.is_empty() || earlier.ends_with('\n'))
            && inside.starts_with(char::is_alphabetic)
    }

    fn header(&mut self) {
        let line = self.lexer.take_through("\n");
        let path = before(line.trim_start_matches('['), &[']', '#']);
        let table = self.dotted_key(path, self.root.keys());
        self.open = vec![Open::Table(table.keys())];
    }

    /// The keys of the table that has just been opened.
    fn keys_of(&self, takes: &'static Takes) -> &'static [Key] {
        let Takes::Variants { by, tables } = takes.followed() else {
            return takes.keys();
        };
        let named = self
            .value_ahead(by)
            .and_then(|word| Key::find(word, tables));
        named
            .or(tables.first())
            .map_or(&[], |table| table.takes.keys())
    }

    /// The text under a key of the table that has just been opened.
    fn value_ahead(&self, key: &str) -> Option<&'t str> {
        // Without a limit, tables that are never closed would each be read to the end of the file.
        const MOST_LEXEMES: usize = 10_000;
        let mut lexer = self.lexer.clone();
        let mut depth = 0_usize;
        for _ in 0..MOST_LEXEMES {
            match lexer.next()? {
                Lexeme::Mark("{") => depth += 1,
                Lexeme::Mark("}") => depth = depth.checked_sub(1)?,
                Lexeme::Quoted(word)
                    if depth == 0 && lexer.is_after_key() && same_key(word, key) =>
                {
                    return match lexer.nth(1)? {
                        Lexeme::Quoted(value) => Some(value),
                        _ => None,
                    };
                }
                _ => {}
            }
        }
        None
    }
}
