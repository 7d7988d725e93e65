//! `#if` and its kin. No symbol is defined but by the file's own `#define`.

use rustc_hash::FxHashSet;
use shardwright_content::limits;

use super::tokens::line_end;

#[derive(Default)]
pub struct Directives {
    defined: FxHashSet<String>,
    /// For each open `#if`: whether one of its arms has been taken, and whether the current one is.
    open: Vec<(bool, bool)>,
}

impl Directives {
    /// Takes the directive at `at`, and returns the end of it and of any code that it turns off.
    pub fn skip(&mut self, text: &[u8], mut at: usize) -> usize {
        loop {
            let end = line_end(text, at);
            if let Some(directive) = text[at..end].trim_ascii().strip_prefix(b"#") {
                self.take(&String::from_utf8_lossy(directive));
            }
            if self.is_on() || end == text.len() {
                return end;
            }
            at = end + 1;
        }
    }

    fn is_on(&self) -> bool {
        self.open.last().is_none_or(|&(_, is_on)| is_on)
    }

    fn take(&mut self, directive: &str) {
        let directive = directive.split("//").next().unwrap_or_default().trim();
        let (name, rest) = directive.split_at(
            directive
                .find(|c: char| !c.is_alphabetic())
                .unwrap_or(directive.len()),
        );
        match name {
            "define" if self.is_on() => _ = self.defined.insert(rest.trim().to_owned()),
            "undef" if self.is_on() => _ = self.defined.remove(rest.trim()),
            "if" => {
                let is_on = self.is_on() && self.holds(rest, 0);
                self.open.push((is_on || !self.is_on(), is_on));
            }
            "elif" | "else" => {
                let holds = name == "else" || self.holds(rest, 0);
                if let Some((taken, is_on)) = self.open.last_mut() {
                    *is_on = holds && !*taken;
                    *taken |= holds;
                }
            }
            "endif" => _ = self.open.pop(),
            _ => {}
        }
    }

    fn holds(&self, condition: &str, depth: usize) -> bool {
        let condition = condition.trim();
        let holds = |part| depth < limits::NESTING && self.holds(part, depth + 1);
        for operator in ["||", "&&", "==", "!="] {
            if let Some((left, right)) = split_outside_brackets(condition, operator) {
                let (left, right) = (holds(left), holds(right));
                return match operator {
                    "||" => left || right,
                    "&&" => left && right,
                    _ => (left == right) == (operator == "=="),
                };
            }
        }
        match (
            condition.strip_prefix('!'),
            condition
                .strip_prefix('(')
                .and_then(|inner| inner.strip_suffix(')')),
        ) {
            (Some(negated), _) => !holds(negated),
            (_, Some(inner)) => holds(inner),
            _ => condition == "true" || self.defined.contains(condition),
        }
    }
}

fn split_outside_brackets<'t>(text: &'t str, operator: &str) -> Option<(&'t str, &'t str)> {
    let mut depth = 0_i64;
    let (at, _) = text.char_indices().find(|&(at, character)| {
        depth += i64::from(character == '(') - i64::from(character == ')');
        depth == 0 && text[at..].starts_with(operator)
    })?;
    Some((&text[..at], &text[at + operator.len()..]))
}
