//! Tries a pattern at one place in a text, by backtracking, and counts its moves.

use std::ops::Range;

use super::syntax::{Class, Item, Pattern, PatternError, Repeat};

/// Lua's own matcher recurses for each [`Choice`], and gives up at this many.
const MOST_CHOICES: usize = 200;

pub(super) enum Stop {
    OutOfMoves,
    BadPattern(PatternError),
}

#[derive(Clone)]
pub(super) enum Capture {
    Text(Range<usize>),
    Position(usize),
}

/// How far a match has come.
#[derive(Clone, Copy)]
struct Cursor {
    item: usize,
    offset: usize,
}

/// What is left to try if all that follows an item fails.
#[derive(Clone, Copy)]
enum Choice {
    /// Go on from `next`, then from each offset before it, down to `lowest`.
    Shorter { next: Cursor, lowest: usize },
    /// Take one more byte at `last`, and go on from there.
    Longer { last: Cursor, class: Class },
    /// Go on from here, without the optional byte.
    Without(Cursor),
    /// Nothing. It only keeps the count of choices equal to Lua's.
    Exhausted,
}

pub(super) struct Matcher<'a> {
    pattern: &'a Pattern,
    text: &'a [u8],
    /// Items are passed in order, so going back sets anew every capture that follows. None has to
    /// be undone.
    captures: Vec<Capture>,
    choices: Vec<Choice>,
    /// A move is trying one item, or looking at one byte.
    pub moves_left: u64,
}

impl<'a> Matcher<'a> {
    pub fn new(pattern: &'a Pattern, text: &'a [u8]) -> Matcher<'a> {
        Matcher {
            pattern,
            text,
            captures: vec![Capture::Position(0); pattern.is_closed.len()],
            choices: Vec::new(),
            moves_left: 0,
        }
    }

    /// A capture of the last match; none if the pattern never closes it.
    pub fn capture(&self, index: usize) -> Option<Capture> {
        self.pattern.is_closed[index].then(|| self.captures[index].clone())
    }

    pub fn capture_count(&self) -> usize {
        self.captures.len()
    }

    /// The end of the match that starts at `start`, if there is one.
    pub fn match_at(&mut self, start: usize) -> Result<Option<usize>, Stop> {
        self.choices.clear();
        let mut cursor = Cursor {
            item: 0,
            offset: start,
        };
        loop {
            self.spend(1)?;
            let Some(&item) = self.pattern.items.get(cursor.item) else {
                return match self.pattern.error {
                    Some(error) => Err(Stop::BadPattern(error)),
                    None => Ok(Some(cursor.offset)),
                };
            };
            cursor.item += 1;
            match self.pass(item, cursor)? {
                Some(offset) => cursor.offset = offset,
                None => match self.go_back() {
                    Some(earlier) => cursor = earlier,
                    None => return Ok(None),
                },
            }
        }
    }

    /// The offset after an item, if it matches. `at` names the item that follows it.
    fn pass(&mut self, item: Item, at: Cursor) -> Result<Option<usize>, Stop> {
        let offset = at.offset;
        match item {
            Item::Bytes(class, repeat) => self.pass_bytes(class, repeat, at),
            Item::Open(index) => self.set_capture(index, Capture::Text(offset..offset), offset),
            Item::Position(index) => self.set_capture(index, Capture::Position(offset), offset),
            Item::Close(index) => {
                let (Capture::Text(Range { start, .. }) | Capture::Position(start)) =
                    self.captures[usize::from(index)];
                self.set_capture(index, Capture::Text(start..offset), offset)
            }
            Item::SameAs(index) => {
                let Capture::Text(range) = self.captures[usize::from(index)].clone() else {
                    return Ok(None);
                };
                let pairs = self.text[range.clone()].iter().zip(&self.text[offset..]);
                let equal = pairs.take_while(|(one, other)| one == other).count();
                self.spend(equal)?;
                Ok((equal == range.len()).then_some(offset + equal))
            }
            Item::Balanced { open, close } => self.pass_balanced(open, close, offset),
            Item::Frontier(class) => {
                // Beyond both ends of the text stands a zero.
                let before = offset.checked_sub(1).map_or(0, |last| self.text[last]);
                let after = self.text.get(offset).copied().unwrap_or(0);
                let enters =
                    !self.pattern.accepts(class, before) && self.pattern.accepts(class, after);
                Ok(enters.then_some(offset))
            }
            Item::End => Ok((offset == self.text.len()).then_some(offset)),
        }
    }

    fn pass_bytes(
        &mut self,
        class: Class,
        repeat: Repeat,
        at: Cursor,
    ) -> Result<Option<usize>, Stop> {
        let offset = at.offset;
        if !self.accepts_at(class, offset) {
            let may_be_empty = !matches!(repeat, Repeat::Once | Repeat::LongestNotEmpty);
            return Ok(may_be_empty.then_some(offset));
        }
        let end = match repeat {
            Repeat::Once => offset + 1,
            Repeat::Optional => {
                self.remember(Choice::Without(at))?;
                offset + 1
            }
            Repeat::Shortest => {
                self.remember(Choice::Longer { last: at, class })?;
                offset
            }
            Repeat::Longest | Repeat::LongestNotEmpty => {
                let mut end = offset + 1;
                while self.accepts_at(class, end) {
                    self.spend(1)?;
                    end += 1;
                }
                let next = Cursor {
                    offset: end - 1,
                    ..at
                };
                let lowest = offset + usize::from(repeat == Repeat::LongestNotEmpty);
                self.remember(Choice::Shorter { next, lowest })?;
                end
            }
        };
        Ok(Some(end))
    }

    fn pass_balanced(&mut self, open: u8, close: u8, start: usize) -> Result<Option<usize>, Stop> {
        if self.text.get(start) != Some(&open) {
            return Ok(None);
        }
        let mut depth = 1_usize;
        for (offset, &byte) in self.text.iter().enumerate().skip(start + 1) {
            self.spend(1)?;
            if byte == close {
                depth -= 1;
                if depth == 0 {
                    return Ok(Some(offset + 1));
                }
            } else if byte == open {
                depth += 1;
            }
        }
        Ok(None)
    }

    fn set_capture(
        &mut self,
        index: u8,
        capture: Capture,
        offset: usize,
    ) -> Result<Option<usize>, Stop> {
        self.captures[usize::from(index)] = capture;
        self.remember(Choice::Exhausted)?;
        Ok(Some(offset))
    }

    /// Where to go on from after a failure: the latest choice that has something left.
    fn go_back(&mut self) -> Option<Cursor> {
        loop {
            match self.choices.pop()? {
                Choice::Without(cursor) => return Some(cursor),
                Choice::Shorter { next, lowest } if next.offset >= lowest => {
                    self.choices.push(match next.offset.checked_sub(1) {
                        Some(offset) => Choice::Shorter {
                            next: Cursor { offset, ..next },
                            lowest,
                        },
                        None => Choice::Exhausted,
                    });
                    return Some(next);
                }
                Choice::Longer { mut last, class } if self.accepts_at(class, last.offset) => {
                    last.offset += 1;
                    self.choices.push(Choice::Longer { last, class });
                    return Some(last);
                }
                _ => {}
            }
        }
    }

    fn remember(&mut self, choice: Choice) -> Result<(), Stop> {
        self.choices.push(choice);
        if self.choices.len() >= MOST_CHOICES {
            return Err(Stop::BadPattern(PatternError::TooComplex));
        }
        Ok(())
    }

    #[inline]
    fn accepts_at(&self, class: Class, offset: usize) -> bool {
        offset < self.text.len() && self.pattern.accepts(class, self.text[offset])
    }

    #[inline]
    fn spend(&mut self, moves: usize) -> Result<(), Stop> {
        if self.moves_left < moves as u64 {
            return Err(Stop::OutOfMoves);
        }
        self.moves_left -= moves as u64;
        Ok(())
    }
}
