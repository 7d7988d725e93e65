//! The state of one call, and entering and leaving it.

use shardwright_content::Span;

use super::{Evaluator, MAIN};
use crate::Script;
use crate::program::{ClassId, MemberRef};
use crate::syntax::Statement;
use crate::value::{ObjectId, Value};

/// The work that a call into another class may take. One that needs more is unknown, and its caller
/// goes on.
pub const MOST_FOREIGN_STEPS: usize = 20_000;

pub struct Frame<'p> {
    /// The class and the script in which the running code is written.
    pub class: ClassId,
    pub script: &'p Script,
    pub this: Option<ObjectId>,
    /// The statement that is running.
    pub statement: Span,
    /// Those of all its blocks together, as C# lets no local hide another.
    pub locals: Vec<(&'p str, Value)>,
    /// The condition under which the call is made at all.
    pub entered: Value,
    /// The condition, within the call, under which the current statement is reached.
    pub live: Value,
    pub jumps: Jumps,
    pub result: Value,
    /// What the nearest `switch` or `is` tests.
    pub subject: Value,
    /// Whether this is the main object's own code. What any other code does is put down to the
    /// statement that called it.
    pub takes_blame: bool,
}

/// The conditions under which each kind of jump has been taken.
pub struct Jumps {
    pub broken: Value,
    pub continued: Value,
    pub returned: Value,
}

impl<'p> Frame<'p> {
    pub fn new(class: ClassId, script: &'p Script, this: Option<ObjectId>, entered: Value) -> Self {
        Frame {
            class,
            script,
            this,
            statement: Span::BUILT_IN,
            locals: Vec::new(),
            entered,
            live: Value::TRUE,
            jumps: Jumps {
                broken: Value::FALSE,
                continued: Value::FALSE,
                returned: Value::FALSE,
            },
            result: Value::Unset,
            subject: Value::Unset,
            takes_blame: false,
        }
    }

    pub fn local(&mut self, name: &str) -> Option<&mut Value> {
        let local = self.locals.iter_mut().rfind(|(known, _)| *known == name);
        local.map(|(_, value)| value)
    }

    pub fn has_local(&self, name: &str) -> bool {
        self.locals.iter().any(|(known, _)| *known == name)
    }

    /// After a branch, goes on only where it took no jump.
    pub fn go_on_unless_jumped(&mut self) {
        let jumps = &self.jumps;
        for jumped in [&jumps.broken, &jumps.continued, &jumps.returned] {
            self.live = self.live.and(&jumped.not());
        }
    }
}

impl<'p> Evaluator<'p> {
    pub(super) fn declare(&mut self, name: &'p str, value: Value) {
        self.spend(self.frame.locals.len() / 16);
        match self.frame.local(name) {
            Some(local) => *local = value,
            None => self.frame.locals.push((name, value)),
        }
    }

    /// Whether a class is a script's, and neither the main class nor one of its bases.
    pub(super) fn is_foreign(&self, class: ClassId) -> bool {
        !self.lookup.class(class).is_engine() && !self.lookup.derives(self.main_class, class)
    }

    /// Runs something as the code of a member.
    pub(super) fn in_frame<T>(
        &mut self,
        found: MemberRef<'p>,
        this: Option<ObjectId>,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let is_engines = self.lookup.class(found.class).is_engine();
        let frame = Frame {
            takes_blame: this == Some(MAIN) && !is_engines && !self.is_quiet,
            ..Frame::new(found.class, found.script, this, self.reached())
        };
        let caller = std::mem::replace(&mut self.frame, frame);
        let blamed = self.blamed;
        let result = run(self);
        self.frame = caller;
        // What the engine asks of a script, such as its `DefaultName`, keeps the line that gave it.
        if self.frame.takes_blame {
            self.blamed = blamed;
        }
        result
    }

    /// Runs a member's code within the limits, and gives what it returns.
    pub(super) fn in_call(
        &mut self,
        found: MemberRef<'p>,
        this: Option<ObjectId>,
        run: impl FnOnce(&mut Self),
    ) -> Value {
        // Recursion under an unknown condition has no known end.
        if self.calls.contains(&found.span()) && self.reached().can_be_unknown() {
            return Value::Unknown;
        }
        self.calls.push(found.span());
        let is_foreign = self.is_foreign(found.class);
        let most_steps = if is_foreign {
            MOST_FOREIGN_STEPS
        } else {
            usize::MAX
        };
        let mut result = Value::Unknown;
        let is_complete = self.within_steps(most_steps, |evaluator| {
            result = evaluator.deeper(|evaluator| {
                evaluator.in_frame(found, this, |evaluator| {
                    run(evaluator);
                    std::mem::take(&mut evaluator.frame.result)
                })
            });
        });
        if !is_complete {
            self.note_not_understood();
            result = Value::Unknown;
        }
        self.calls.pop();
        result
    }

    /// Runs a getter, or the statement that gives a variable its first value.
    pub(super) fn run_getter(
        &mut self,
        found: MemberRef<'p>,
        this: Option<ObjectId>,
        getter: &'p Statement,
    ) -> Value {
        self.in_call(found, this, |evaluator| evaluator.run(getter))
    }
}
