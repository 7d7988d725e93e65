//! A cursor over one element's tokens, which replaces a symbol where a value is expected.

use shardwright_content::{Code, Cure, Diagnostic, Records, Remedy, Severity, Span, Text, codes};

use super::blocks::{Element, first_token};
use super::symbols::Symbols;
use crate::diagnostics::Parsed;
use crate::file::check_decoded;

/// `'t` is the lifetime of the table's text and of the symbols.
pub(super) struct Arguments<'a, 't> {
    pub element: Element<'t>,
    pub symbols: &'a mut Symbols<'t>,
    pub records: &'a mut Records,
    /// The line's text that is still to come.
    rest: &'t str,
    /// The first token of `rest`. Most tokens are looked at several times before they are taken.
    upcoming: Option<&'t str>,
    /// What is still to come of the symbol that was replaced last. It comes before `rest`.
    replacement: &'t [Text],
    /// The line's token that was taken last. Diagnostics point at it.
    last_taken: Option<&'t str>,
    /// The length of the text after the line's last `}`.
    length_after_last_brace: usize,
    is_glued_brace_reported: bool,
}

impl<'a, 't> Arguments<'a, 't> {
    pub fn new(
        element: Element<'t>,
        symbols: &'a mut Symbols<'t>,
        records: &'a mut Records,
    ) -> Self {
        let rest = element.arguments;
        Arguments {
            element,
            symbols,
            records,
            rest,
            upcoming: first_token(rest),
            replacement: &[],
            last_taken: None,
            length_after_last_brace: rest.bytes().rev().take_while(|&byte| byte != b'}').count(),
            is_glued_brace_reported: false,
        }
    }

    pub fn peek(&self) -> Option<&'t str> {
        self.replacement.first().map(Text::as_str).or(self.upcoming)
    }

    pub fn is_at_end(&self) -> bool {
        self.peek().is_none()
    }

    pub fn next_is(&self, word: &str) -> bool {
        self.peek()
            .is_some_and(|token| token.eq_ignore_ascii_case(word))
    }

    pub fn take_token(&mut self) -> Option<&'t str> {
        if let Some(token) = self.replacement.split_off_first() {
            return Some(token);
        }
        let token = self.upcoming?;
        let from_token = self.rest.trim_ascii_start();
        let follows_a_space = from_token.len() < self.rest.len();
        self.rest = &from_token[token.len()..];
        self.upcoming = first_token(self.rest);
        if let Some(previous) = self.last_taken.replace(token)
            && !follows_a_space
            && (is_brace(token) || is_brace(previous))
            && !self.is_glued_brace_reported
        {
            let message = "a brace touches its neighbour, and is read as if a space stood between";
            let between = self.element.span_of(token).before();
            let space = Cure::replace("Put a space between", between, " ");
            self.warn_with(codes::REPAIRED, message, Some(space.surely()));
            self.is_glued_brace_reported = true;
        }
        Some(token)
    }

    /// Takes the next token if it is this word.
    pub fn take_word(&mut self, word: &str) -> bool {
        self.next_is(word) && self.take_token().is_some()
    }

    /// Within a list: takes its `}` if that comes next, and says whether there is more instead.
    pub fn list_goes_on(&mut self) -> Parsed<bool> {
        if self.take_word("}") {
            return Ok(false);
        }
        self.require_closing_brace()?;
        Ok(true)
    }

    /// Fails unless a `}` may still come. Reading on would blame whatever follows the list.
    pub fn require_closing_brace(&self) -> Parsed<()> {
        if self.rest.len() > self.length_after_last_brace || !self.replacement.is_empty() {
            return Ok(());
        }
        Err(self.diagnostic(codes::BAD_LINE, "the list is not closed with `}`"))
    }

    /// Takes the next token, which must be there.
    pub fn word(&mut self, expected: &str) -> Parsed<&'t str> {
        let Some(word) = self.take_token() else {
            return Err(self.expected(expected, None));
        };
        self.check_decoded(word);
        Ok(word)
    }

    /// Takes the next token, which must be one of these words.
    pub fn one_of(&mut self, words: &[&'static str]) -> Parsed<&'static str> {
        let known = words.iter().copied().find(|word| self.next_is(word));
        let token = self.take_token();
        known.ok_or_else(|| self.expected(&format!("one of {}", words.join(", ")), token))
    }

    /// Replaces the next token if it is a symbol. A symbol's own tokens are not replaced again.
    pub fn replace_symbol(&mut self) -> Parsed<()> {
        if self.replacement.is_empty()
            && let Some(symbol) = self.upcoming.filter(|token| is_symbol(token))
            && let Some(tokens) = self.symbols.get(symbol)
        {
            self.take_token();
            self.replacement = tokens;
            let span = self.element.span_of(symbol);
            self.symbols.count_use(tokens.len(), span)?;
        }
        Ok(())
    }

    /// Takes the next token if it is a symbol that [`Arguments::replace_symbol`] has left.
    pub fn take_undefined_symbol(&mut self) -> Option<&'t str> {
        self.peek().filter(|token| is_symbol(token))?;
        self.take_token()
    }

    pub fn undefined(&mut self, symbol: &str) -> Diagnostic {
        let diagnostic = self.symbols.undefined(symbol, self.element.span_of(symbol));
        // Sounds are missing by the dozen, from one list in `defines`. A pet's are variables.
        let first_words = self.element.arguments.split_whitespace().take(2);
        let mut names = first_words.chain([self.element.key]);
        if names.any(|name| name.starts_with("sfx") || name.ends_with("Sfx")) {
            return diagnostic.with_cause("sounds");
        }
        diagnostic
    }

    /// Reports an undefined symbol that the element can do without.
    pub fn report_undefined(&mut self, symbol: &str) {
        let diagnostic = self.undefined(symbol);
        self.records.report(diagnostic);
    }

    /// Takes the rest of the line, without its quotes.
    pub fn rest_as_text(&mut self) -> Text {
        let text = std::mem::take(&mut self.rest).trim();
        self.upcoming = None;
        self.check_decoded(text);
        let Some(quoted) = text.strip_prefix('"') else {
            return text.into();
        };
        // The words keep their quotes here, because the engine finds no symbol that touches one.
        let mut words = text.split_whitespace();
        if let Some(word) = words.find(|word| self.symbols.get(word).is_some()) {
            let message =
                format!("the engine replaces `{word}` in this text with the symbol's value");
            let diagnostic = self
                .element
                .diagnostic(codes::DEFINE_IN_TEXT, word, message);
            self.records.report(diagnostic);
        }
        quoted.strip_suffix('"').unwrap_or(quoted).into()
    }

    /// Ends the element, with a warning if anything is left of it.
    pub fn finish(&mut self) {
        if let Some(token) = self.take_token() {
            let message = format!("`{token}` is more than `{}` takes", self.element.key);
            self.note(codes::STRAY_TEXT, message);
        }
    }

    /// As [`Arguments::warn`], for what no player will notice.
    pub fn note(&mut self, code: Code, message: impl Into<String>) {
        let diagnostic = self.diagnostic(code, message);
        self.records
            .report(diagnostic.with_severity(Severity::Note));
    }

    /// Passes over arguments that mean nothing.
    pub fn skip_rest(&mut self) {
        self.rest = "";
        self.upcoming = None;
        self.replacement = &[];
    }

    /// A diagnostic at the token that was taken last, or else at the key.
    pub fn diagnostic(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        let token = self.last_taken.unwrap_or(self.element.key);
        self.element.diagnostic(code, token, message)
    }

    /// Reports an [`Arguments::diagnostic`] that does not cost the element.
    pub fn warn(&mut self, code: Code, message: impl Into<String>) {
        self.warn_with(code, message, None);
    }

    /// As [`Arguments::warn`], with a way to mend it.
    pub fn warn_with(&mut self, code: Code, message: impl Into<String>, remedy: Option<Remedy>) {
        let diagnostic = self.diagnostic(code, message).as_warning();
        self.records.report(diagnostic.with_remedy(remedy));
    }

    /// Where the token is that was taken last, unless more of a symbol's value is to come.
    pub fn last_written(&self) -> Option<Span> {
        let token = self.last_taken.filter(|_| self.replacement.is_empty())?;
        Some(self.element.span_of(token))
    }

    /// The diagnostic for a token, or for the end of the line, where something else must be.
    pub fn expected(&self, expected: &str, found: Option<&str>) -> Diagnostic {
        let key = self.element.key;
        let message = match found {
            Some(token) => format!("`{key}` has `{token}` where it needs {expected}"),
            None => format!("`{key}` ends where it needs {expected}"),
        };
        self.diagnostic(codes::BAD_LINE, message)
    }

    fn check_decoded(&mut self, text: &str) {
        if !text.is_ascii() {
            check_decoded(text, self.element.span, self.records);
        }
    }
}

fn is_brace(token: &str) -> bool {
    matches!(token, "{" | "}")
}

/// Whether a token is a name. One may start with a digit, as `2HANDED` does. What tells it from a
/// number or dice is a letter at its start, or any letter but `d` after that.
fn is_symbol(token: &str) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'_';
    let bytes = token.as_bytes();
    let has_telling_letter = bytes.first().is_some_and(is_letter)
        || bytes
            .iter()
            .any(|byte| is_letter(byte) && !byte.eq_ignore_ascii_case(&b'd'));
    has_telling_letter
        && bytes
            .iter()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-'.".contains(byte))
}
