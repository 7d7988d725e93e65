//! Statements and control flow.

use super::Evaluator;
use crate::operators::as_number_type;
use crate::program::Site;
use crate::source::syntax::{Expression, Statement, StatementKind};
use crate::value::Value;

const BREAK: usize = 0;
const CONTINUE: usize = 1;
const RETURN: usize = 2;

impl<'p> Evaluator<'p> {
    pub(super) fn run(&mut self, statement: &'p Statement) -> Value {
        if self.frame.is_own && !matches!(statement.kind, StatementKind::Block(_)) {
            self.site = Site::new(self.frame.script, &statement.at);
        }
        self.deeper(|evaluator| {
            evaluator.run_kind(&statement.kind);
            Value::Unset
        })
    }

    fn run_kind(&mut self, kind: &'p StatementKind) {
        match kind {
            StatementKind::Block(statements) => {
                for statement in statements {
                    if self.frame.live == Value::FALSE || self.is_exhausted() {
                        break;
                    }
                    self.run(statement);
                }
            }
            StatementKind::Declare(name, type_name, value) => {
                let value = as_number_type(self.evaluate(value), type_name);
                self.declare(name, value);
            }
            StatementKind::Evaluate(expression) => self.evaluate_for_effect(expression),
            StatementKind::If(condition, then, otherwise) => {
                let condition = self.evaluate(condition);
                self.under(&condition, |it| it.run(then));
                if let Some(otherwise) = otherwise {
                    self.under(&condition.not(), |it| it.run(otherwise));
                }
                self.leave_jumped();
            }
            StatementKind::Switch(subject, sections) => {
                let outer_break = std::mem::replace(&mut self.frame.jumped[BREAK], Value::FALSE);
                self.run_first_match(subject, sections, Self::run);
                self.frame.jumped[BREAK] = outer_break;
                self.leave_jumped();
            }
            StatementKind::Loop(condition, body, steps) => self.repeat(body, |it, round| {
                steps
                    .iter()
                    .filter(|_| round > 0)
                    .for_each(|step| it.evaluate_for_effect(step));
                it.evaluate(condition)
            }),
            StatementKind::ForEach(name, list, body) => {
                let list = self.evaluate(list);
                self.repeat(body, |it, round| {
                    let element = list.map(&mut |list| match list {
                        Value::Array(list) if !list.is_grid => {
                            list.elements.get(round).cloned().unwrap_or_default()
                        }
                        _ => Value::Unknown,
                    });
                    let goes_on = list.map(&mut |list| match list {
                        Value::Array(list) if !list.is_grid => {
                            Value::Flag(round < list.elements.len())
                        }
                        _ => Value::Unknown,
                    });
                    it.declare(name, element);
                    goes_on
                });
            }
            StatementKind::Return(value) => {
                let value = self.evaluate(value);
                self.frame.result = self.frame.live.select(&value, &self.frame.result);
                self.jump(RETURN);
            }
            StatementKind::Break => self.jump(BREAK),
            StatementKind::Continue => self.jump(CONTINUE),
            StatementKind::Other => self.not_understood(),
        }
    }

    pub(super) fn declare(&mut self, name: &'p str, value: Value) {
        self.spend(self.frame.locals.len() / 16);
        match self.local(name) {
            Some(local) => *local = value,
            None => self.frame.locals.push((name, value)),
        }
    }

    pub(super) fn local(&mut self, name: &str) -> Option<&mut Value> {
        self.frame
            .locals
            .iter_mut()
            .rfind(|(known, _)| *known == name)
            .map(|(_, value)| value)
    }

    fn jump(&mut self, kind: usize) {
        self.frame.jumped[kind] = self.frame.jumped[kind].or(&self.frame.live);
        self.frame.live = Value::FALSE;
    }

    /// After a branch, goes on only where it took no jump.
    fn leave_jumped(&mut self) {
        self.frame.live = self
            .frame
            .jumped
            .iter()
            .fold(self.frame.live.clone(), |live, jumped| {
                live.and(&jumped.not())
            });
    }

    /// Runs each arm where its test is the first that the subject passes.
    pub(super) fn run_first_match<T>(
        &mut self,
        subject: &'p Expression,
        arms: &'p [(Expression, T)],
        run: impl Fn(&mut Self, &'p T) -> Value,
    ) -> Value {
        let subject = self.evaluate(subject);
        let outer_subject = std::mem::replace(&mut self.frame.subject, subject);
        let (mut unmatched, mut result) = (Value::TRUE, Value::Unset);
        for (test, arm) in arms {
            let passes = self.evaluate(test);
            let is_taken = unmatched.and(&passes);
            result = is_taken.select(&self.under(&is_taken, |it| run(it, arm)), &result);
            unmatched = unmatched.and(&passes.not());
            if unmatched == Value::FALSE || self.is_exhausted() {
                break;
            }
        }
        self.frame.subject = outer_subject;
        result
    }

    /// Runs a loop for as long as some outcome is known to go on. An unknown condition gets one round, which makes
    /// unknown what the loop writes.
    fn repeat(&mut self, body: &'p Statement, mut goes_on: impl FnMut(&mut Self, usize) -> Value) {
        let before = self.frame.live.clone();
        let outer = [BREAK, CONTINUE]
            .map(|kind| std::mem::replace(&mut self.frame.jumped[kind], Value::FALSE));
        for round in 0.. {
            let condition = goes_on(self, round);
            self.frame.live = self.frame.live.and(&condition);
            self.under(&Value::TRUE, |it| it.run(body));
            let is_last = !self.reached().can_be(&|leaf| *leaf == Value::TRUE);
            self.frame.jumped[CONTINUE] = Value::FALSE;
            self.leave_jumped();
            if is_last || self.frame.live == Value::FALSE || self.is_exhausted() {
                break;
            }
        }
        [self.frame.jumped[BREAK], self.frame.jumped[CONTINUE]] = outer;
        self.frame.live = before;
        self.leave_jumped();
    }
}
