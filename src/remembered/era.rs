//! The era that a world takes from its server's own settings, which can change without any flag.

use shardwright_content::{Content, Era, Text};

/// An era, with the file that sets it.
#[derive(Debug)]
pub(super) struct EraOfServer {
    pub era: Era,
    file: Text,
}

impl EraOfServer {
    /// None if the era was named, or if nothing sets one.
    pub fn of(content: &Content) -> Option<EraOfServer> {
        let settings = content.settings();
        Some(EraOfServer {
            era: settings.era?,
            file: settings.era_from.clone()?,
        })
    }
}

/// What to say of a run that names no era, if its server's is not the one that the world had.
pub(super) fn describe_change(before: Option<Era>, now: Option<&EraOfServer>) -> Option<String> {
    match (before, now) {
        (None, None) => None,
        (None, Some(EraOfServer { era, file })) => Some(format!("took the era {era} from {file}")),
        (Some(old), Some(EraOfServer { era, file })) => {
            (old != *era).then(|| format!("changed the era from {old} to {era}, as {file} says"))
        }
        (Some(old), None) => Some(format!(
            "dropped the era {old}, which no file of the server sets now; `--era {old}` keeps it"
        )),
    }
}
