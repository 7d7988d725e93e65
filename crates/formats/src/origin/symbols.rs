//! The symbols that one table can use, and what its uses of them have come to so far.

use rustc_hash::FxHashSet;
use shardwright_content::{Diagnostic, Span, Text, codes, limits, nearest};

use super::defines::{Defines, key};
use crate::diagnostics::Parsed;

/// Each suggestion reads every symbol, so only the first unknown ones get one.
const MOST_SUGGESTIONS: usize = 100;

pub(super) struct Symbols<'f> {
    /// In load order. A later file's symbol replaces an earlier one's.
    files: &'f [&'f Defines],
    /// The keys of the undefined symbols that have been met.
    undefined: FxHashSet<Text>,
    /// Without a limit, a long list that is used on every line would grow with the square of the
    /// input.
    token_limit: usize,
    tokens_used: usize,
}

impl<'f> Symbols<'f> {
    pub fn new(files: &'f [&'f Defines], table_bytes: usize) -> Self {
        Symbols {
            files,
            undefined: FxHashSet::default(),
            token_limit: 10 * limits::COUNT as usize + table_bytes,
            tokens_used: 0,
        }
    }

    /// Whether there is a `defines` file at all.
    pub fn has_file(&self) -> bool {
        !self.files.is_empty()
    }

    /// The tokens that a symbol stands for.
    pub fn get(&self, symbol: &str) -> Option<&'f [Text]> {
        let key = key(symbol);
        self.files.iter().rev().find_map(|file| file.get(&key))
    }

    /// Counts the tokens that take the place of the symbol at `span`.
    pub fn count_use(&mut self, tokens: usize, span: Span) -> Parsed<()> {
        if self.tokens_used + tokens > self.token_limit {
            let message = format!(
                "this line is left out: with it, the symbols that the table uses add up to more \
                 than the limit of {} words",
                self.token_limit
            );
            return Err(Diagnostic::new(codes::LIMIT_EXCEEDED, span, message));
        }
        self.tokens_used += tokens;
        Ok(())
    }

    /// The diagnostic for a use of a symbol that has not been replaced.
    pub fn undefined(&mut self, symbol: &str, span: Span) -> Diagnostic {
        let is_first_use = self.undefined.insert(key(symbol));
        let diagnostic = |message| Diagnostic::new(codes::UNDEFINED_SYMBOL, span, message);
        if !self.has_file() {
            let message = format!("`{symbol}` is not defined, as there is no `defines` file");
            return diagnostic(message).with_hint("put `defines` beside the table");
        }
        if self.get(symbol).is_some() {
            let message =
                format!("`{symbol}` stands in another symbol's value, where it is not replaced");
            return diagnostic(message).with_hint("write its value there instead");
        }
        let diagnostic = diagnostic(format!("`{symbol}` is not defined"));
        if is_first_use && self.undefined.len() <= MOST_SUGGESTIONS {
            return diagnostic.with_suggestion(symbol, self.nearest_to(symbol));
        }
        diagnostic
    }

    fn nearest_to(&self, symbol: &str) -> Option<&'f str> {
        // Measuring the distance to every symbol would take longer than reading the bank.
        let initial = |name: &str| name.bytes().next().map(|byte| byte.to_ascii_lowercase());
        let names = self.files.iter().flat_map(|file| file.names());
        let alike = names.filter(|name| {
            name.len().abs_diff(symbol.len()) <= 2 && initial(name) == initial(symbol)
        });
        nearest(symbol, alike)
    }

    /// Without a file nearly every line has an undefined symbol. Each is then named only once.
    pub fn drop_repeats_without_file(&self, diagnostics: &mut Vec<Diagnostic>) {
        if self.has_file() {
            return;
        }
        let mut said = FxHashSet::default();
        diagnostics.retain(|diagnostic| {
            diagnostic.code != codes::UNDEFINED_SYMBOL
                || said.insert(diagnostic.message.to_ascii_lowercase())
        });
    }
}
