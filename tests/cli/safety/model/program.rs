//! The build of `shardwright` that is being tried.

use std::path::PathBuf;

use assert_cmd::Command;

use crate::support::{Ran, Scratch};

pub struct Program {
    path: PathBuf,
    /// Earlier releases have no `undo`, and are held to all the rest.
    pub has_undo: bool,
}

impl Program {
    pub fn from_environment() -> Program {
        let path = match std::env::var_os("SHARDWRIGHT_MODEL_PROGRAM") {
            Some(path) => std::path::absolute(path).unwrap(),
            None => env!("CARGO_BIN_EXE_shardwright").into(),
        };
        let help = Command::new(&path).arg("--help").output().unwrap().stdout;
        let has_undo = String::from_utf8_lossy(&help)
            .lines()
            .any(|line| line.split_whitespace().next() == Some("undo"));
        Program { path, has_undo }
    }

    pub fn run(&self, scratch: &Scratch, arguments: &[&str], input: &str) -> Ran {
        let output = Command::new(&self.path)
            .current_dir(scratch.path(""))
            .args(arguments)
            .write_stdin(input)
            .output()
            .unwrap();
        Ran {
            code: output.status.code().unwrap_or(-1),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            err: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}
