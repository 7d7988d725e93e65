//! The `defines` file: one symbol and its tokens a line.

use std::cell::{Cell, RefCell};
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Diagnostic, Records, Span, codes, limits, nearest};

use super::blocks::{self, Element};

/// Each suggestion reads every symbol, so only the first unknown ones get one.
const SUGGESTIONS: usize = 100;

#[derive(Clone)]
struct Define<'t> {
    name: &'t str,
    span: Span,
    tokens: Vec<&'t str>,
}

/// The symbols of a bank.
#[derive(Clone)]
pub(super) struct Defines<'t> {
    in_order: Vec<Define<'t>>,
    positions: FxHashMap<String, usize>,
    has_file: bool,
    /// The symbols reported so far, in lower case.
    lacking: RefCell<FxHashSet<String>>,
    /// A long list that is used on every line would grow with the square of the input.
    tokens_left: Cell<usize>,
}

impl<'t> Defines<'t> {
    /// Reads the file's lines, if there is a file, for a table of `table_bytes`.
    pub fn read(
        lines: Option<impl Iterator<Item = (Span, &'t str)>>,
        table_bytes: usize,
        records: &mut Records,
    ) -> Defines<'t> {
        let (has_file, mut in_order, mut positions) =
            (lines.is_some(), Vec::<Define>::new(), FxHashMap::default());
        for (span, line) in lines.into_iter().flatten() {
            let mut tokens =
                blocks::tokens(line).take_while(|it| !it.starts_with('#') && !it.starts_with("//"));
            let Some(name) = tokens.next() else { continue };
            let tokens: Vec<&str> = tokens.collect();
            match positions.entry(name.to_ascii_lowercase()) {
                _ if tokens.is_empty() => records.report(Diagnostic::new(
                    codes::BAD_LINE,
                    span,
                    format!("`{name}` has no value"),
                )),
                Entry::Vacant(free) => {
                    free.insert(in_order.len());
                    in_order.push(Define { name, span, tokens });
                }
                Entry::Occupied(first) => {
                    let fault = Diagnostic::new(
                        codes::DUPLICATE_DEFINITION,
                        span,
                        format!("`{name}` is defined twice"),
                    );
                    records.report(
                        fault
                            .as_warning()
                            .with_related(in_order[*first.get()].span, "this one counts"),
                    );
                }
            }
        }
        let tokens_left = Cell::new(10 * limits::COUNT as usize + table_bytes);
        Defines {
            in_order,
            positions,
            has_file,
            lacking: RefCell::default(),
            tokens_left,
        }
    }

    /// Whether the bank has its file of symbols.
    pub fn has_file(&self) -> bool {
        self.has_file
    }

    /// The tokens that a symbol stands for.
    pub fn get(&self, name: &str) -> Option<&[&'t str]> {
        self.positions
            .get(&name.to_ascii_lowercase())
            .map(|&position| &*self.in_order[position].tokens)
    }

    /// Counts tokens that are put in a symbol's place. False once they are past the limit.
    pub fn spend(&self, tokens: usize) -> bool {
        self.tokens_left
            .get()
            .checked_sub(tokens)
            .map(|left| self.tokens_left.set(left))
            .is_some()
    }

    /// Reports a use of a symbol that has no value. Without the file, only the first use of each is reported.
    pub fn report_undefined(&self, symbol: &str, element: &Element, records: &mut Records) {
        let mut lacking = self.lacking.borrow_mut();
        let is_first = lacking.insert(symbol.to_ascii_lowercase());
        let fault = |message| element.fault(codes::UNDEFINED_SYMBOL, symbol, message);
        if !self.has_file {
            let message = format!("`{symbol}` is not defined, as there is no `defines` file");
            records.diagnostics.extend(
                is_first.then(|| fault(message).with_hint("put `defines` beside the table")),
            );
        } else if self.get(symbol).is_some() {
            let message =
                format!("`{symbol}` stands in another symbol's value, where it is not replaced");
            records.report(fault(message).with_hint("write its value there instead"));
        } else {
            // Measuring the distance to every symbol would take longer than reading the bank.
            let start = |name: &str| name.bytes().next().map(|byte| byte.to_ascii_lowercase());
            let is_alike = |name: &&str| {
                name.len().abs_diff(symbol.len()) <= 2 && start(name) == start(symbol)
            };
            let names = self
                .in_order
                .iter()
                .map(|define| define.name)
                .filter(is_alike);
            let meant = (is_first && lacking.len() <= SUGGESTIONS)
                .then(|| nearest(symbol, names))
                .flatten();
            records.report(fault(format!("`{symbol}` is not defined")).with_suggestion(meant));
        }
    }
}
