//! A scratch folder to run commands in, and the corpus.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

/// A path in the corpus of real shards. Tests that use it are marked
/// `#[ignore = "needs SHARDWRIGHT_CORPUS"]`.
pub fn corpus(path: &str) -> String {
    let root =
        std::env::var_os("SHARDWRIGHT_CORPUS").expect("SHARDWRIGHT_CORPUS names the corpus folder");
    std::path::absolute(Path::new(&root).join(path))
        .unwrap()
        .to_string_lossy()
        .into_owned()
}

/// A file of right results, from the folder beside the corpus.
pub fn expected(name: &str) -> String {
    fs::read_to_string(corpus(&format!("../expected/{name}"))).unwrap()
}

/// The rows of an expected table, without its heading.
pub fn expected_rows(name: &str) -> Vec<Vec<String>> {
    expected(name)
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(str::to_owned).collect())
        .collect()
}

/// Every file at or under a path.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    let within = |entries: fs::ReadDir| {
        entries
            .flat_map(|entry| files_under(&entry.unwrap().path()))
            .collect()
    };
    fs::read_dir(path).map_or_else(|_| vec![path.to_owned()], within)
}

/// What a command did.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Standard output as one JSON object a line.
    pub fn records(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// A folder that holds these files.
    pub fn with(files: &[(&str, &str)]) -> Scratch {
        let scratch = Scratch(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(path, text)| scratch.write(path, text));
        scratch
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// `shardwright` with these arguments, to be started by the caller.
    pub fn command(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_shardwright"));
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    /// Runs `shardwright` with something on its standard input.
    pub fn pipe(&self, arguments: &[&str], input: &str) -> Ran {
        let output = Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Runs `shardwright`.
    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.pipe(arguments, "")
    }

    /// Runs `shardwright`, which must succeed.
    pub fn ok(&self, arguments: &[&str]) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{arguments:?}\n{}\n{}", ran.out, ran.err);
        ran
    }

    /// The records of a command that must succeed, asked for as JSON.
    pub fn records(&self, arguments: &[&str]) -> Vec<Value> {
        self.ok(&[arguments, &["--format", "json"]].concat())
            .records()
    }
}
