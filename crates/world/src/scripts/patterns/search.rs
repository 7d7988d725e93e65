//! Looking for a pattern in a text, at the cost of the call's budget.

use std::ops::Range;

use mlua::{IntoLua, MultiValue, Result, Value};

use super::call::Call;
use super::matcher::{Capture, Matcher, Stop};
use super::syntax::Pattern;

/// The matcher's moves that take about as long as one instruction with its share of the hook.
const MOVES_PER_STEP: u64 = 4;

/// Parses a pattern, after paying for that. This also bounds its size, which Lua's limit on memory
/// does not see.
pub(super) fn parse(call: Call, source: &[u8]) -> Result<Pattern> {
    // Each member of a set can stand for all 256 bytes.
    let steps_per_byte = if source.contains(&b'[') { 4 } else { 1 };
    call.budget
        .charge(call.lua, source.len() as u64 * steps_per_byte)?;
    Ok(Pattern::parse(source))
}

/// Where the next match may be.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub offset: usize,
    /// Whether it must begin right there.
    pub is_anchored: bool,
    /// Where the match before it ended. An empty match there does not count.
    pub last_end: Option<usize>,
}

pub(super) struct Search<'a> {
    pub call: Call<'a>,
    pub text: &'a [u8],
    matcher: Matcher<'a>,
    /// The last match.
    found: Range<usize>,
}

impl<'a> Search<'a> {
    pub fn new(call: Call<'a>, pattern: &'a Pattern, text: &'a [u8]) -> Search<'a> {
        Search {
            call,
            text,
            matcher: Matcher::new(pattern, text),
            found: 0..0,
        }
    }

    pub fn find(&mut self, start: Start) -> Result<Option<Range<usize>>> {
        let Call { lua, budget, .. } = self.call;
        let allowed = budget.steps_left() * MOVES_PER_STEP;
        self.matcher.moves_left = allowed;
        let outcome = self.try_each_offset(start);
        let moves = allowed - self.matcher.moves_left;
        budget.charge(lua, moves.div_ceil(MOVES_PER_STEP))?;
        outcome.map_err(|stop| match stop {
            Stop::OutOfMoves => budget.out_of_steps(lua),
            Stop::BadPattern(error) => self.call.error(&error.to_string()),
        })
    }

    fn try_each_offset(&mut self, start: Start) -> std::result::Result<Option<Range<usize>>, Stop> {
        for offset in start.offset..=self.text.len() {
            if let Some(end) = self.matcher.match_at(offset)?
                && Some(end) != start.last_end
            {
                self.found = offset..end;
                return Ok(Some(offset..end));
            }
            if start.is_anchored {
                break;
            }
        }
        Ok(None)
    }

    pub fn has_captures(&self) -> bool {
        self.matcher.capture_count() > 0
    }

    /// A capture of the last match, from 0. Without captures, the whole match counts as the first.
    pub fn capture(&self, index: usize) -> Result<Capture> {
        if index < self.matcher.capture_count() {
            let capture = self.matcher.capture(index);
            capture.ok_or_else(|| self.call.error("unfinished capture"))
        } else if index == 0 {
            Ok(Capture::Text(self.found.clone()))
        } else {
            let number = index + 1;
            Err(self.call.error(&format!("invalid capture index %{number}")))
        }
    }

    pub fn value(&self, index: usize) -> Result<Value> {
        let lua = self.call.lua;
        match self.capture(index)? {
            Capture::Position(offset) => (offset + 1).into_lua(lua),
            Capture::Text(range) => {
                self.call.charge_bytes(range.len())?;
                lua.create_string(&self.text[range]).map(Value::String)
            }
        }
    }

    /// All captures of the last match, or else the whole of it.
    pub fn values(&self) -> Result<MultiValue> {
        let count = self.matcher.capture_count().max(1);
        self.call.budget.charge(self.call.lua, count as u64)?;
        (0..count).map(|index| self.value(index)).collect()
    }
}
