//! What would mend a diagnostic.
//!
//! A remedy is said where the fault is found, in a few bytes and with no look at the file. Its text
//! edits are worked out only when somebody asks for the fix.

use crate::Text;

/// How far a fix can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It is the one right answer, and can be applied without a look.
    Sure,
    /// It is likely, and a person has to choose it.
    Guess,
}

/// One way to mend a diagnostic.
#[derive(Debug, Clone, PartialEq)]
pub struct Remedy {
    /// Whether it is the one right answer.
    pub certainty: Certainty,
    /// What to do.
    pub cure: Cure,
}

/// What to do to the text that a diagnostic is about.
#[derive(Debug, Clone, PartialEq)]
pub enum Cure {
    /// A name within the diagnostic's span is written in another way.
    Respell {
        /// The name as it stands.
        written: Text,
        /// What takes its place.
        meant: Text,
    },
}

impl Remedy {
    /// Another spelling of a name. It is sure if no letter or digit changes.
    pub(crate) fn respelling(written: &str, meant: &str) -> Remedy {
        let certainty = if letters(written).eq(letters(meant)) {
            Certainty::Sure
        } else {
            Certainty::Guess
        };
        let cure = Cure::Respell {
            written: written.into(),
            meant: meant.into(),
        };
        Remedy { certainty, cure }
    }
}

/// A name without its letter case, and without what people put between its words.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let letters = name.chars().filter(|own| !matches!(own, ' ' | '_' | '-'));
    letters.map(|letter| letter.to_ascii_lowercase())
}
