//! The target `lsp`: an editor that types and asks at random in the mutated files.

#[path = "../../tests/cli/lsp/editor.rs"]
mod editor;
#[path = "../../tests/cli/lsp/monkey.rs"]
mod monkey;

use std::io::{self, BufReader};
use std::path::Path;
use std::thread;

use shardwright::content::Rng;
use shardwright::language_server::{options, serve};

use self::editor::Editor;
use crate::seeds::Files;

const STEPS: usize = 100;

/// Runs the files, which are also in `folder`, and names the codes of the diagnostics.
pub fn run(folder: &Path, files: &Files, rng: &mut Rng) -> Vec<String> {
    let (from_editor, to_server) = io::pipe().unwrap();
    let (from_server, to_editor) = io::pipe().unwrap();
    thread::spawn(move || serve(BufReader::new(from_editor), to_editor, options(1)));
    let mut editor = Editor::over(to_server, from_server, folder).initialized();
    let names: Vec<&str> = files.keys().map(String::as_str).collect();
    monkey::play(&mut editor, &names, STEPS, rng);
    let diagnostics = names.iter().flat_map(|file| editor.diagnostics(file));
    diagnostics.map(|found| found["code"].to_string()).collect()
}
