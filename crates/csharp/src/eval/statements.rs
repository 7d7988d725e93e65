//! Statements and control flow.
//!
//! A jump skips nothing by itself. It makes the frame's `live` false, and notes under which
//! condition it was taken. Whatever it leaves then takes that condition out of `live`.

use std::mem::replace;

use super::Evaluator;
use crate::syntax::{Arm, ForEach, If, Loop, Match, Statement, StatementKind};
use crate::value::{Value, as_number_type};

impl<'p> Evaluator<'p> {
    pub(super) fn run(&mut self, statement: &'p Statement) {
        self.frame.statement = self.frame.script.span(&statement.at);
        if self.frame.takes_blame && !matches!(statement.kind, StatementKind::Block(_)) {
            self.blamed = self.frame.statement;
        }
        self.deeper(|evaluator| {
            evaluator.run_here(&statement.kind);
            Value::Unset
        });
    }

    fn run_under(&mut self, condition: &Value, statement: &'p Statement) {
        self.under(condition, |evaluator| {
            evaluator.run(statement);
            Value::Unset
        });
    }

    fn run_here(&mut self, kind: &'p StatementKind) {
        match kind {
            StatementKind::Block(statements) => {
                for statement in statements {
                    if self.frame.live == Value::FALSE || self.is_exhausted() {
                        break;
                    }
                    self.run(statement);
                }
            }
            StatementKind::Declare(local) => {
                let value = as_number_type(self.evaluate(&local.value), &local.type_name);
                self.declare(&local.name, value);
            }
            StatementKind::Evaluate(expression) => self.evaluate_for_effect(expression),
            StatementKind::If(branch) => self.run_if(branch),
            StatementKind::Switch(sections) => self.run_switch(sections),
            StatementKind::Loop(repeated) => self.run_loop(repeated),
            StatementKind::ForEach(repeated) => self.run_for_each(repeated),
            StatementKind::Return(value) => {
                let value = self.evaluate(value);
                let frame = &mut self.frame;
                frame.result = frame.live.select(&value, &frame.result);
                jump(&mut frame.live, &mut frame.jumps.returned);
            }
            StatementKind::Break => jump(&mut self.frame.live, &mut self.frame.jumps.broken),
            StatementKind::Continue => jump(&mut self.frame.live, &mut self.frame.jumps.continued),
            StatementKind::Other => self.note_not_understood(),
        }
    }

    fn run_if(&mut self, branch: &'p If) {
        let condition = self.evaluate(&branch.condition);
        self.run_under(&condition, &branch.then);
        if let Some(otherwise) = &branch.otherwise {
            self.run_under(&condition.not(), otherwise);
        }
        self.frame.go_on_unless_jumped();
    }

    fn run_switch(&mut self, sections: &'p Match<Statement>) {
        // A `break` in here leaves the switch, and not the loop around it.
        let outer_broken = replace(&mut self.frame.jumps.broken, Value::FALSE);
        self.run_first_match(sections, |evaluator, section| {
            evaluator.run(section);
            Value::Unset
        });
        self.frame.jumps.broken = outer_broken;
        self.frame.go_on_unless_jumped();
    }

    /// Runs each arm where its test is the first that the subject passes.
    pub(super) fn run_first_match<T>(
        &mut self,
        choice: &'p Match<T>,
        run: impl Fn(&mut Self, &'p T) -> Value,
    ) -> Value {
        let subject = self.evaluate(&choice.subject);
        let outer_subject = replace(&mut self.frame.subject, subject);
        let mut is_unmatched = Value::TRUE;
        let mut result = Value::Unset;
        for Arm { test, then } in &choice.arms {
            let passes = self.evaluate(test);
            let is_taken = is_unmatched.and(&passes);
            let value = self.under(&is_taken, |evaluator| run(evaluator, then));
            result = is_taken.select(&value, &result);
            is_unmatched = is_unmatched.and(&passes.not());
            if is_unmatched == Value::FALSE || self.is_exhausted() {
                break;
            }
        }
        self.frame.subject = outer_subject;
        result
    }

    fn run_loop(&mut self, repeated: &'p Loop) {
        self.repeat(&repeated.body, |evaluator, round| {
            let run_steps = |evaluator: &mut Self| {
                for step in &repeated.steps {
                    evaluator.evaluate_for_effect(step);
                }
            };
            // Nothing reads a counter once its loop has ended. Were it stopped there, a loop of a
            // random length would make it a tree with a leaf for each round.
            match round {
                0 => {}
                _ if repeated.only_counts => evaluator.unconditionally(run_steps),
                _ => run_steps(evaluator),
            }
            evaluator.evaluate(&repeated.condition)
        });
    }

    fn run_for_each(&mut self, repeated: &'p ForEach) {
        let lists = self.evaluate(&repeated.list);
        let lists = self.elements_of(&lists);
        self.repeat(&repeated.body, |evaluator, round| {
            let element = map_lists(&lists, |list| list.get(round).cloned().unwrap_or_default());
            evaluator.declare(&repeated.name, element);
            map_lists(&lists, |list| Value::Flag(round < list.len()))
        });
    }

    /// Runs a loop for as long as some outcome is known to go on. An unknown condition gets one
    /// round, which makes unknown what the loop writes.
    ///
    /// `start_round` is given the number of each round, and says where that round takes place.
    fn repeat(
        &mut self,
        body: &'p Statement,
        mut start_round: impl FnMut(&mut Self, usize) -> Value,
    ) {
        let live_before = self.frame.live.clone();
        let outer_broken = replace(&mut self.frame.jumps.broken, Value::FALSE);
        let outer_continued = replace(&mut self.frame.jumps.continued, Value::FALSE);
        for round in 0.. {
            let goes_on = start_round(self, round);
            self.frame.live = self.frame.live.and(&goes_on);
            self.run_under(&Value::TRUE, body);
            let is_last = !self.reached().can_be(&|leaf| *leaf == Value::TRUE);
            self.frame.jumps.continued = Value::FALSE;
            self.frame.go_on_unless_jumped();
            if is_last || self.frame.live == Value::FALSE || self.is_exhausted() {
                break;
            }
        }
        self.frame.jumps.broken = outer_broken;
        self.frame.jumps.continued = outer_continued;
        self.frame.live = live_before;
        self.frame.go_on_unless_jumped();
    }
}

fn jump(live: &mut Value, jumped: &mut Value) {
    *jumped = jumped.or(live);
    *live = Value::FALSE;
}

/// Replaces each leaf that is an array of one dimension. Any other becomes unknown.
fn map_lists(lists: &Value, change: impl Fn(&[Value]) -> Value) -> Value {
    lists.map(&mut |leaf| match leaf {
        Value::Array(list) if !list.is_grid => change(&list.elements),
        _ => Value::Unknown,
    })
}
