//! What an export tells its caller.

mod details;
mod summary;

use std::fmt;

use shardwright_content::{Content, Span, Text};
use shardwright_text::KeptFile;

pub use self::details::{REPORT_FILE, set_is_off};

/// What an export did.
#[derive(Debug, Clone)]
pub struct ExportReport {
    /// How many records of each kind the files hold, as counted by reading them back.
    pub verified: Vec<(&'static str, usize)>,
    /// How many records of each kind were compared with what the sources say of them.
    pub compared: Vec<(&'static str, usize)>,
    /// The export's files, within the folder, without those that were held.
    pub files: Vec<String>,
    /// The files of an earlier export that this one does not have, and removed.
    pub removed: Vec<String>,
    /// The files of earlier exports that were left as they are.
    pub held: Vec<HeldFile>,
    /// The user's files that were in the way.
    pub kept: Vec<KeptFile>,
    /// What the sources have that was not read or not understood.
    pub unread: Vec<Loss>,
    /// The sets that the sources have and that were off.
    pub sets_off: Vec<Text>,
    /// What the target cannot hold.
    pub losses: Vec<Loss>,
    /// What is written in full, but needs a hand before the server uses it.
    pub cautions: Vec<Loss>,
    /// The classes of C# sources that were written anew, and that lack some of their methods.
    pub to_port: Vec<Porting>,
    /// What the owner does with the folder.
    pub installing: &'static str,
}

/// A class that the server lacks, and whose behaviour has to be ported by hand.
#[derive(Debug, Clone, PartialEq)]
pub struct Porting {
    /// Its name in the source.
    pub class: Text,
    /// The class that is written for it.
    pub written_as: Text,
    /// The methods that it overrides, and that the written class does not.
    pub methods: Vec<Text>,
    /// Where the source has it.
    pub span: Span,
}

impl fmt::Display for Porting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let methods = self.methods.join(", ");
        write!(
            formatter,
            "{}, as {}: {methods}",
            self.class, self.written_as
        )
    }
}

impl ExportReport {
    /// Whether the folder has all that was selected of the sources.
    pub fn nothing_is_lost(&self) -> bool {
        self.losses.is_empty()
            && self.unread.is_empty()
            && self.sets_off.is_empty()
            && !self.held.iter().any(|held| held.reason.is_outdated())
    }
}

/// A file of an earlier export that was neither replaced nor removed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeldFile {
    /// Its path within the folder.
    pub path: String,
    /// Why.
    pub reason: HoldReason,
}

/// Why a file of an earlier export stays. It displays as the end of a sentence about the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HoldReason {
    /// It was written for another target, or for a part that this export does not cover.
    OutOfScope,
    /// This export has only a part of its content.
    Part,
    /// A diagnostic that is new since it was written may hide some of its content.
    Doubt,
    /// This export reads it.
    Source,
    /// It is behind a link.
    Linked,
}

impl HoldReason {
    /// Whether the file may lack changes that the sources have.
    pub fn is_outdated(self) -> bool {
        matches!(self, HoldReason::Part | HoldReason::Doubt)
    }
}

impl fmt::Display for HoldReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            HoldReason::OutOfScope => "written for another target or another part",
            HoldReason::Part => "not updated, since this export has only a part of the content; export the whole, or use another folder",
            HoldReason::Doubt => "not updated or removed, since a new problem in the sources may hide content; mend the problem, or delete the file",
            HoldReason::Source => "not removed, since this export reads it",
            HoldReason::Linked => "not removed, since a link leads to it",
        })
    }
}

/// One kind of thing that a server cannot hold, or that needs a hand.
#[derive(Debug, Clone, PartialEq)]
pub struct Loss {
    /// The kind of record, in the plural: `spawners`, `items`.
    pub subject: &'static str,
    /// What became of it.
    pub what: String,
    /// The fields that it changes, or `record` if the whole record is left out. It is empty if
    /// nothing is changed.
    pub fields: Vec<String>,
    /// What a player notices of it.
    pub impact: Impact,
    /// Where each came from, in file order. A line that gives several records is here as often.
    pub places: Vec<Span>,
}

impl Loss {
    /// Its places as `file:line`, each once.
    pub fn lines(&self, content: &Content) -> impl Iterator<Item = String> {
        let mut last = String::new();
        let lines = self.places.iter().map(|span| content.locate(*span));
        lines.filter(move |line| std::mem::replace(&mut last, line.clone()) != *line)
    }
}

/// A line of the report.
fn counted_line(count: usize, subject: &str, what: &str) -> String {
    format!("{count:>8}  {subject}: {what}")
}

/// What a player notices of a loss, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Impact {
    /// Nothing: the same thing is put in another way.
    Unseen,
    /// A detail, such as how far a creature walks.
    Slight,
    /// It looks or behaves differently.
    Changed,
    /// It is not there.
    Missing,
}
