//! The `defines` file: one symbol and its tokens a line.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Contender, Cure, Diagnostic, Outcome, Precedence, Records, Severity, Span, Text, codes,
};

use super::blocks;

struct Define {
    name: Text,
    span: Span,
    tokens: Vec<Text>,
}

/// The symbols of one file.
pub(super) struct Defines {
    in_order: Vec<Define>,
    /// The position of the definition that counts, by the [`key`] of its name.
    positions: FxHashMap<Text, usize>,
}

/// A symbol as it is compared. A short one takes no allocation.
pub(super) fn key(symbol: &str) -> Text {
    let characters = symbol.chars();
    characters
        .map(|character| character.to_ascii_lowercase())
        .collect()
}

impl Defines {
    pub fn parse<'t>(
        lines: impl Iterator<Item = (Span, &'t str)>,
        records: &mut Records,
    ) -> Defines {
        let mut in_order = Vec::new();
        for (span, line) in lines {
            let mut tokens = blocks::tokens(line)
                .take_while(|token| !blocks::is_comment(token))
                .map(Text::new);
            let Some(name) = tokens.next() else { continue };
            let tokens: Vec<Text> = tokens.collect();
            if tokens.is_empty() {
                let message = format!("`{name}` has no value");
                records.report(Diagnostic::new(codes::BAD_LINE, span, message));
            } else {
                in_order.push(Define { name, span, tokens });
            }
        }

        let outcomes = Precedence::First.settle(in_order.iter().map(|define| Contender {
            name: key(&define.name),
            source: 0,
            file: define.span.file,
        }));
        let mut positions = FxHashMap::default();
        for (position, (define, outcome)) in in_order.iter().zip(outcomes).enumerate() {
            if let Outcome::Duplicate { of: winner } = outcome {
                let message = format!("`{}` is defined twice", define.name);
                let severity = if define.tokens == in_order[winner].tokens {
                    Severity::Note
                } else {
                    Severity::Warning
                };
                let removal = Cure::remove_lines("Remove this line", define.span);
                let diagnostic = Diagnostic::new(codes::DUPLICATE_DEFINITION, define.span, message)
                    .with_severity(severity)
                    .with_remedy(removal.sure_if(severity == Severity::Note))
                    .with_related(in_order[winner].span, "this one counts");
                records.report(diagnostic);
            } else {
                positions.insert(key(&define.name), position);
            }
        }
        Defines {
            in_order,
            positions,
        }
    }

    /// The tokens that the symbol with this [`key`] stands for.
    pub fn get(&self, key: &str) -> Option<&[Text]> {
        Some(&self.in_order[*self.positions.get(key)?].tokens)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.in_order.iter().map(|define| define.name.as_str())
    }
}
