//! `lsp`, driven through its standard input and output.

mod completion;
mod corpus;
mod diagnostics;
mod editor;
mod hover;
mod monkey;
mod navigation;
mod protocol;
mod rename;
mod shard;

use self::editor::Editor;
use crate::support::Scratch;

const PROGRAM: &str = env!("CARGO_BIN_EXE_shardwright");

fn editor_in(folder: &Scratch) -> Editor {
    Editor::start(PROGRAM, &folder.path(""), &[]).initialized()
}

/// A shard with files of every format, and an editor in it.
fn fen() -> (Scratch, Editor) {
    let folder = Scratch::with(shard::FILES);
    let editor = editor_in(&folder);
    (folder, editor)
}
