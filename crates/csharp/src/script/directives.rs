//! `#if` and its kin. No symbol is defined but by the file's own `#define`.

use rustc_hash::FxHashSet;
use shardwright_content::limits;

use super::tokens::line_end;

#[derive(Default)]
pub struct Directives {
    defined: FxHashSet<String>,
    /// The `#if`s whose `#endif` is still to come, outermost first.
    open: Vec<OpenIf>,
}

struct OpenIf {
    /// Whether the current arm is compiled.
    is_on: bool,
    /// Whether no later arm can be: one was taken, or the whole `#if` is turned off.
    is_decided: bool,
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
        self.open.last().is_none_or(|open| open.is_on)
    }

    fn take(&mut self, directive: &str) {
        let directive = directive.split("//").next().unwrap_or_default().trim();
        let rest = directive.trim_start_matches(char::is_alphabetic);
        let name = &directive[..directive.len() - rest.len()];
        match name {
            "define" if self.is_on() => _ = self.defined.insert(rest.trim().to_owned()),
            "undef" if self.is_on() => _ = self.defined.remove(rest.trim()),
            "if" => {
                let is_on = self.is_on() && self.holds(rest, 0);
                let is_decided = is_on || !self.is_on();
                self.open.push(OpenIf { is_on, is_decided });
            }
            "elif" | "else" => {
                let holds = name == "else" || self.holds(rest, 0);
                if let Some(open) = self.open.last_mut() {
                    open.is_on = holds && !open.is_decided;
                    open.is_decided |= holds;
                }
            }
            "endif" => _ = self.open.pop(),
            _ => {}
        }
    }

    fn holds(&self, condition: &str, depth: usize) -> bool {
        let condition = condition.trim();
        let holds = |part| depth < limits::NESTING && self.holds(part, depth + 1);
        // The operator that binds least comes first.
        for operator in ["||", "&&", "==", "!="] {
            if let Some((left, right)) = split_outside_brackets(condition, operator) {
                return match operator {
                    "||" => holds(left) || holds(right),
                    "&&" => holds(left) && holds(right),
                    "==" => holds(left) == holds(right),
                    _ => holds(left) != holds(right),
                };
            }
        }
        if let Some(negated) = condition.strip_prefix('!') {
            return !holds(negated);
        }
        let opened = condition.strip_prefix('(');
        match opened.and_then(|inner| inner.strip_suffix(')')) {
            Some(inner) => holds(inner),
            None => condition == "true" || self.defined.contains(condition),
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
