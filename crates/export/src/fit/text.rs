//! Texts with characters that a file cannot hold.

use shardwright_content::Text;

use crate::aspect::Aspect;
use crate::losses::Fitting;

/// The loss of a text that [`cleaned`] changes.
pub(super) const CLEANED: &str =
    "a character that the file cannot hold becomes a space, and spaces around a text are left out";

/// A text with a space for each character that a file cannot hold, and without spaces around it.
pub(super) fn cleaned(text: &str, can_hold: fn(char) -> bool) -> Text {
    text.replace(|character| !can_hold(character), " ")
        .trim()
        .into()
}

/// Cleans a field, which is a loss if that changes it.
pub(super) fn clean(
    aspect: Aspect,
    text: &mut Text,
    can_hold: fn(char) -> bool,
    fitting: &mut Fitting,
) {
    let cleaned = cleaned(text, can_hold);
    fitting.set(aspect, text, cleaned, CLEANED);
}

pub(super) fn line_can_hold(character: char) -> bool {
    !matches!(character, '\n' | '\r')
}
