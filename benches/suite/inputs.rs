//! The files that a row works on. Each is found or made when first needed.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::Result;

/// An input that this machine has not been told of.
#[derive(Debug, thiserror::Error)]
#[error("needs `{0}`")]
pub struct MissingInput(String);

pub struct Inputs {
    /// Under the build folder, since a temporary folder can be in memory, where syncing a file
    /// costs nothing.
    root: TempDir,
    scratch: TempDir,
    /// The inputs that have been made, by name.
    made: HashMap<String, PathBuf>,
    /// A count that gives each new path a name of its own.
    names: usize,
}

fn from_environment(variable: &str) -> Result<PathBuf> {
    let path = std::env::var_os(variable).ok_or_else(|| MissingInput(variable.to_owned()))?;
    Ok(std::path::absolute(path)?)
}

/// This program again, which writes inputs so that the measuring process stays small.
fn this_program(arguments: [&str; 2]) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(arguments);
    Ok(command)
}

impl Inputs {
    pub fn new() -> Result<Inputs> {
        let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        Ok(Inputs {
            scratch: tempfile::tempdir_in(&root)?,
            root,
            made: HashMap::new(),
            names: 0,
        })
    }

    /// The folder that a run starts in.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Deletes what the last run wrote.
    pub fn clear_scratch(&mut self) -> Result<()> {
        self.scratch = tempfile::tempdir_in(&self.root)?;
        Ok(())
    }

    /// A word of a line as an argument.
    pub fn argument(&mut self, word: &str) -> Result<OsString> {
        self.names += 1;
        let new = self.scratch().join(self.names.to_string());
        let path = match word.split_once(':').unwrap_or((word, "")) {
            ("@new", _) => new,
            ("@corpus", path) => from_environment("SHARDWRIGHT_CORPUS")?.join(path),
            ("@scripts", server) => from_environment(&format!("SHARDWRIGHT_{server}_SCRIPTS"))?,
            ("@made", path) => {
                let (name, inner) = path.split_once('/').unwrap_or((path, ""));
                let folder = self.make_once(name, &mut this_program(["--write", name])?)?;
                folder.join(inner)
            }
            ("@tiled", cut_out) => {
                let cut_out = self.argument(cut_out)?;
                self.make_once(word, this_program(["--call", "tile"])?.arg(cut_out))?
            }
            // A copy, since a run may change it.
            ("@world", source) => {
                let mut generate = Command::new(env!("CARGO_BIN_EXE_shardwright"));
                generate
                    .arg("generate")
                    .arg(self.argument(source)?)
                    .arg("--world");
                std::fs::copy(self.make_once(word, &mut generate)?, &new)?;
                // Otherwise the run's own sync would be timed writing out the copy.
                std::fs::File::options()
                    .write(true)
                    .open(&new)?
                    .sync_all()?;
                new
            }
            _ => return Ok(word.into()),
        };
        Ok(path.into())
    }

    /// Runs a command the first time that `name` is asked for. It writes to a path that is added as
    /// its last argument, and that path is given.
    fn make_once(&mut self, name: &str, command: &mut Command) -> Result<PathBuf> {
        if !self.made.contains_key(name) {
            let path = self.root.path().join(format!("input-{}", self.names));
            let output = command.arg(&path).current_dir(&self.root).output()?;
            if !output.status.success() {
                return Err(format!(
                    "cannot make {name}: {}",
                    String::from_utf8_lossy(&output.stderr)
                )
                .into());
            }
            self.names += 1;
            self.made.insert(name.to_owned(), path);
        }
        Ok(self.made[name].clone())
    }
}
