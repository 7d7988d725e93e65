//! How a command ends.

use std::io;
use std::process::ExitCode;

use crate::output::printable_lines;

/// A command's exit code, or why it stopped.
pub type Outcome = Result<ExitCode, Failure>;

/// Why a command stopped.
#[derive(Debug)]
pub enum Failure {
    /// The request was wrong, or named a path that cannot be opened.
    Usage(String),
    /// The request was sound and could not be done.
    Failed(String),
    /// Whoever read the output has seen enough, as `head` has.
    OutputClosed,
}

impl Failure {
    /// Tells the user, and gives the exit code.
    pub fn report(self) -> ExitCode {
        let (message, code) = match self {
            Failure::Usage(message) => (message, 2),
            Failure::Failed(message) => (message, 1),
            Failure::OutputClosed => return ExitCode::SUCCESS,
        };
        anstream::eprintln!("error: {}", printable_lines(&message));
        ExitCode::from(code)
    }
}

impl From<shardwright::Error> for Failure {
    fn from(error: shardwright::Error) -> Failure {
        if error.is_usage() {
            Failure::Usage(error.to_string())
        } else {
            Failure::Failed(error.to_string())
        }
    }
}

impl From<shardwright::world::StoreError> for Failure {
    fn from(error: shardwright::world::StoreError) -> Failure {
        shardwright::Error::from(error).into()
    }
}

impl From<shardwright::content::TooManySteps> for Failure {
    fn from(error: shardwright::content::TooManySteps) -> Failure {
        Failure::Failed(error.to_string())
    }
}

/// For errors in writing the output. Any other needs a message that names its path.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::OutputClosed,
            _ => Failure::Failed(format!("cannot write the output: {error}")),
        }
    }
}

/// Passes on a failure to write a report, unless its reader has only left early: the verdict stands
/// all the same.
pub fn unless_closed(written: Result<(), impl Into<Failure>>) -> Result<(), Failure> {
    match written.map_err(Into::into) {
        Err(Failure::OutputClosed) => Ok(()),
        other => other,
    }
}

/// The exit code of a command that ran to its end.
pub fn exit_code(failed: bool) -> ExitCode {
    ExitCode::from(u8::from(failed))
}
