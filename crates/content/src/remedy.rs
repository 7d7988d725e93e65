//! What would mend a diagnostic.
//!
//! A remedy is said where the fault is found, in a few bytes and with no look at the file. Its text
//! edits are worked out only when somebody asks for the fix.

use crate::{Facing, Graphic, Offset, Rect, Span, Text};

/// How far a fix can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It is the one right answer, and can be applied without a look.
    Sure,
    /// It is likely, and a person has to choose it.
    Guess,
}

impl Certainty {
    /// Sure if something holds, and otherwise a guess.
    pub fn sure_if(holds: bool) -> Certainty {
        if holds {
            Certainty::Sure
        } else {
            Certainty::Guess
        }
    }
}

/// One way to mend a diagnostic.
#[derive(Debug, Clone, PartialEq)]
pub struct Remedy {
    /// The most that its fix can be trusted. What the file turns out to say may make it a guess.
    pub certainty: Certainty,
    /// What to do.
    pub cure: Cure,
}

/// What to do to the text that a diagnostic is about.
#[derive(Debug, Clone, PartialEq)]
pub enum Cure {
    /// A name is written in another way.
    Respell {
        /// Where to look for it; unset is the diagnostic's span.
        within: Option<Span>,
        /// The name as it stands.
        written: Text,
        /// What takes its place.
        meant: Text,
    },
    /// Texts take the places of spans, which all lie in one file.
    Rewrite {
        /// What that does.
        title: Text,
        /// Each span, with its new text.
        parts: Vec<(Span, Text)>,
    },
    /// Two texts change places.
    Swap {
        /// What that does.
        title: &'static str,
        /// Where they are.
        spans: [Span; 2],
    },
    /// The values of each pair of keys change places.
    SwapKeys {
        /// The entry that has the keys.
        within: Span,
        /// The keys, in any case and with any separators.
        pairs: Vec<[&'static str; 2]>,
    },
    /// Keys that an entry has get other values.
    SetKeys {
        /// What that does.
        title: Text,
        /// The entry.
        within: Span,
        /// Each key, with its new value.
        values: Vec<(&'static str, Text)>,
    },
    /// Whole lines go.
    RemoveLines {
        /// What that does.
        title: Text,
        /// From the first to the last.
        lines: Span,
    },
    /// One of two entries that place the same thing goes. That is sure only where the other gives
    /// all that it does, on each facet and in each direction.
    RemoveCopy {
        /// The entry that should rather go.
        copy: Span,
        /// The other.
        original: Span,
    },
    /// A definition that does not count goes. That is sure only where the two are written alike.
    RemoveDefinition {
        /// The definition.
        copy: Span,
        /// The one that counts.
        original: Span,
    },
    /// An entry moves.
    Move {
        /// The entry.
        entry: Span,
        /// How far.
        by: Offset,
    },
    /// The place that a teleporter's entry leads to rises or sinks.
    RaiseDestination {
        /// The entry.
        entry: Span,
        /// How far.
        by: i32,
    },
    /// A spawner's entry gets an id that no other has.
    RenewId(Span),
    /// The door of the diagnostic's header gets this facing.
    HangDoor(Facing),
    /// The diagnostic's header gets another graphic.
    ReplaceGraphic {
        /// The one that it has.
        written: Graphic,
        /// The one that it gets.
        meant: Graphic,
    },
    /// The file is saved as UTF-8. That takes someone who names the encoding that it is in.
    Recode,
    /// Each CR CR LF of the file becomes CR LF.
    PlainLineEnds,
}

impl Cure {
    /// The title of a fix that puts a range in order.
    pub const IN_ORDER: &str = "Write the smaller value first";

    /// The two ends of a range change places.
    pub fn swap_ends(spans: [Span; 2]) -> Cure {
        let title = Cure::IN_ORDER;
        Cure::Swap { title, spans }
    }

    /// Those of the keys `x1`, `x2`, `y1` and `y2` change their values that are reversed in `written`.
    pub fn swap_corners(within: Span, written: Rect) -> Cure {
        let mut pairs = Vec::new();
        if written.x2 < written.x1 {
            pairs.push(["x1", "x2"]);
        }
        if written.y2 < written.y1 {
            pairs.push(["y1", "y2"]);
        }
        Cure::SwapKeys { within, pairs }
    }

    /// The values of two keys change places.
    pub fn swap_keys(within: Span, pair: [&'static str; 2]) -> Cure {
        let pairs = vec![pair];
        Cure::SwapKeys { within, pairs }
    }

    /// A text takes the place of a span.
    pub fn write(span: Span, text: impl Into<Text>) -> Cure {
        let text = text.into();
        Cure::replace(format!("Write `{text}`"), span, text)
    }

    /// As [`Cure::write`], under a title of its own.
    pub fn replace(title: impl Into<Text>, span: Span, text: impl Into<Text>) -> Cure {
        Cure::Rewrite {
            title: title.into(),
            parts: vec![(span, text.into())],
        }
    }

    /// Two texts go around a span.
    pub fn enclose(title: impl Into<Text>, span: Span, [before, after]: [&str; 2]) -> Cure {
        Cure::Rewrite {
            title: title.into(),
            parts: vec![(span.before(), before.into()), (span.after(), after.into())],
        }
    }

    /// The lines of a span go.
    pub fn remove_lines(title: impl Into<Text>, lines: Span) -> Cure {
        let title = title.into();
        Cure::RemoveLines { title, lines }
    }

    /// Whether it leaves every entry but the one that it edits with the meaning that it had. Most
    /// cures need not: a header or a facet's name speaks for many.
    pub fn is_of_one_entry(&self) -> bool {
        matches!(
            self,
            Cure::RemoveCopy { .. }
                | Cure::Move { .. }
                | Cure::RaiseDestination { .. }
                | Cure::SwapKeys { .. }
        )
    }

    /// As the one right answer.
    pub fn surely(self) -> Remedy {
        self.sure_if(true)
    }

    /// As a guess.
    pub fn perhaps(self) -> Remedy {
        self.sure_if(false)
    }

    /// As the one right answer if something holds, and otherwise as a guess.
    pub fn sure_if(self, holds: bool) -> Remedy {
        Remedy {
            certainty: Certainty::sure_if(holds),
            cure: self,
        }
    }
}

impl Remedy {
    /// Another spelling of a name. It is sure if no letter or digit changes.
    pub fn respelling(within: Option<Span>, written: &str, meant: &str) -> Remedy {
        let cure = Cure::Respell {
            within,
            written: written.into(),
            meant: meant.into(),
        };
        cure.sure_if(letters(written).eq(letters(meant)))
    }
}

/// A name without its letter case, and without what people put between its words. What stands before
/// a number stays, unless a letter does too: `chest_1_2` is not `chest12`.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    let bytes = name.as_bytes();
    let is_between_words = move |offset: usize| {
        let starts_number = bytes.get(offset + 1).is_some_and(u8::is_ascii_digit);
        let ends_word = bytes[..offset].last().is_some_and(u8::is_ascii_alphabetic);
        b" _-".contains(&bytes[offset]) && (ends_word || !starts_number)
    };
    let kept = (0..bytes.len()).filter(move |&offset| !is_between_words(offset));
    kept.map(|offset| match bytes[offset] {
        b' ' | b'_' if offset > 0 => b'-',
        byte => byte.to_ascii_lowercase(),
    })
}
