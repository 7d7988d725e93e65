//! Starting, ending, and messages that make no sense.

use serde_json::{Value, json};
use shardwright::content::Rng;

use super::editor::Editor;
use super::shard::*;
use super::{PROGRAM, editor_in, fen, monkey};
use crate::support::Scratch;

fn exit_code(mut editor: Editor) -> Option<i32> {
    editor.notify("exit", Value::Null);
    editor.process.as_mut().unwrap().wait().unwrap().code()
}

#[test]
fn it_starts_and_ends_as_the_protocol_says() {
    let folder = Scratch::with(&[]);
    let mut editor = Editor::start(PROGRAM, &folder.path(""), &["--stdio"]);
    assert_eq!(
        editor.ask("shutdown", Value::Null).unwrap_err()["code"],
        -32002
    );
    let mut editor = editor.initialized();
    assert_eq!(
        editor.ask("no/such", Value::Null).unwrap_err()["code"],
        -32601
    );
    assert_eq!(
        editor.ask("textDocument/hover", json!(5)).unwrap_err()["code"],
        -32602
    );
    assert_eq!(editor.ask("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(
        editor
            .ask("workspace/symbol", json!({ "query": "" }))
            .unwrap_err()["code"],
        -32600
    );
    assert_eq!(exit_code(editor), Some(0));
    assert_eq!(exit_code(editor_in(&folder)), Some(1));
    assert_eq!(
        folder
            .pipe(&["lsp"], "Content-Length: 99999999999999\r\n\r\n{")
            .code,
        1
    );
}

#[test]
fn without_a_root_it_serves_the_folder_that_it_was_started_in() {
    let folder = Scratch::with(&[(SIGNS, "1 2979 1O 20 0 The Mill\n")]);
    let bodies = [
        r#"{"id":1,"method":"initialize","params":{}}"#,
        r#"{"id":2,"method":"shutdown"}"#,
    ];
    let input = bodies.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    let ran = folder.pipe(&["lsp"], &input.concat());
    assert!(ran.code == 0 && ran.out.contains("bad-line"), "{ran:?}");
}

#[test]
fn a_bad_message_gets_an_error_and_costs_no_later_one() {
    let (_folder, mut editor) = fen();
    editor.send_body(b"{\"id\": ");
    editor.send_body(br#"{"id": 1.5, "method": "shutdown"}"#);
    editor.send_body("[".repeat(100_000).as_bytes());
    editor.send_bytes(b"Content-Length: 1\r\n\r\n{\"too\": \"long\"}");
    editor.settle();
    let codes = editor.other_errors.iter().map(|error| &error["code"]);
    assert_eq!(Vec::from_iter(codes), [-32700, -32600, -32700, -32700]);
}

#[test]
fn half_a_character_and_stray_line_ends_keep_a_document_in_step() {
    let (_folder, mut editor) = fen();
    let text = "# a\r\r\n# b\rStatic 0x0B2C (Name=HALF; Hue=5)\n1 2 3\n";
    let item =
        json!({ "uri": editor.uri(DECORATION), "languageId": "", "version": 0, "text": text });
    let opening = json!({ "method": "textDocument/didOpen", "params": { "textDocument": item } });
    editor.send_body(opening.to_string().replace("HALF", "\\ud83d").as_bytes());
    let at = |character: u32| json!({ "line": 2, "character": character });
    editor.tell_edit(DECORATION, &json!({ "start": at(24), "end": at(24) }), "u");
    editor.settle();
    let mut diagnostics = editor.diagnostics(DECORATION).iter();
    let slip = diagnostics.find(|found| found["message"].as_str().unwrap().contains("Huue"));
    assert_eq!(slip.unwrap()["range"]["start"], at(23));
}

/// `SHARDWRIGHT_LSP_RUNS` makes it longer.
#[test]
fn after_any_typing_and_any_messages_the_diagnostics_are_those_of_a_fresh_start() {
    let runs = std::env::var("SHARDWRIGHT_LSP_RUNS").map_or(6, |runs| runs.parse().unwrap());
    let files: Vec<&str> = FILES.iter().map(|(file, _)| *file).collect();
    for seed in 0..runs {
        let (folder, mut editor) = fen();
        monkey::play(&mut editor, &files, 300, &mut Rng::new(seed));
        let mut fresh = editor_in(&folder);
        for (file, text) in &editor.texts {
            fresh.open_as(file, text);
        }
        fresh.settle();
        for file in &files {
            assert_eq!(
                editor.diagnostics(file),
                fresh.diagnostics(file),
                "seed {seed}, {file}"
            );
        }
    }
}
