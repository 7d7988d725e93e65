//! An editor that types and asks at random, for the property test and the fuzzer.

use serde_json::{Value, json};
use shardwright::content::Rng;

use super::editor::{Editor, position_of};

const INTERNAL_ERROR: i64 = -32603;

#[rustfmt::skip]
const REQUESTS: [&str; 9] = [
    "completion", "hover", "definition", "references", "prepareRename", "rename", "codeAction",
    "documentSymbol", "documentLink",
];

#[rustfmt::skip]
const TYPED: [&str; 36] = [
    "", "a", "7", "-", " ", "\n", "\r\n", "é", "🐉", "\"", "'", "\\", "{", "}", "[", "[[", "]", "<",
    ">", "</", "<!--", "/*", "//", "#", "=", ":", ",", ";", "|", "(", ")", ".", "\"\"\"", "@\"",
    ":OBJ=", "9223372036854775807",
];

fn index(length: usize, rng: &mut Rng) -> usize {
    rng.between(0, length as i64) as usize
}

/// An offset at which an editor's cursor can be.
fn offset_in(text: &str, rng: &mut Rng) -> usize {
    let offset = text.floor_char_boundary(index(text.len(), rng));
    text[..offset].trim_end_matches('\r').len()
}

/// Does so many things in some files. The server must answer each request and fail at none.
pub fn play(editor: &mut Editor, files: &[&str], steps: usize, rng: &mut Rng) {
    let mut file = *rng.one_of(files).unwrap();
    for _ in 0..steps {
        if rng.chance(0.1) {
            file = *rng.one_of(files).unwrap();
        }
        editor.open(file);
        match index(19, rng) {
            0 => editor.close(file),
            1..=2 => talk_nonsense(editor, rng),
            3..=7 => type_in(editor, file, rng),
            _ => ask_about(editor, file, rng),
        }
    }
    editor.settle();
    let failures = editor
        .other_errors
        .iter()
        .filter(|error| error["code"] == INTERNAL_ERROR);
    assert_eq!(failures.count(), 0, "{:?}", editor.other_errors);
    assert!(
        !editor
            .shown
            .iter()
            .any(|message| message.contains("has failed")),
        "{:?}",
        editor.texts
    );
}

fn type_in(editor: &mut Editor, file: &str, rng: &mut Rng) {
    let text = &editor.texts[file];
    let start = offset_in(text, rng);
    let end = match index(9, rng) {
        0 => text.len(),
        1..=3 => start + offset_in(&text[start..text.ceil_char_boundary(start + 12)], rng),
        _ => start,
    };
    let range = json!({ "start": position_of(text, start), "end": position_of(text, end) });
    editor.edit(file, &range, rng.one_of(&TYPED).unwrap());
}

fn params_at(editor: &Editor, file: &str, position: Value, rng: &mut Rng) -> Value {
    json!({
        "textDocument": { "uri": editor.uri(file) },
        "position": position,
        "range": { "start": position, "end": position },
        "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
        "newName": rng.one_of(&["Renamed", "", "a b", "é"]),
    })
}

fn ask_about(editor: &mut Editor, file: &str, rng: &mut Rng) {
    let text = &editor.texts[file];
    let mut position = position_of(text, offset_in(text, rng));
    if rng.chance(0.1) {
        position[*rng.one_of(&["line", "character"]).unwrap()] = u32::MAX.into();
    }
    let method = format!("textDocument/{}", rng.one_of(&REQUESTS).unwrap());
    let params = params_at(editor, file, position, rng);
    if let Err(error) = editor.ask(&method, params.clone()) {
        assert!(
            method.to_lowercase().ends_with("rename") && error["code"] != INTERNAL_ERROR,
            "{error} {params} {:?}",
            editor.texts[file]
        );
    }
}

/// Sends something that breaks the protocol, and that changes no file of the shard.
fn talk_nonsense(editor: &mut Editor, rng: &mut Rng) {
    const METHODS: [&str; 10] = [
        "textDocument/didOpen",
        "textDocument/didChange",
        "textDocument/didSave",
        "textDocument/completion",
        "completionItem/resolve",
        "workspace/symbol",
        "workspace/didChangeWatchedFiles",
        "initialize",
        "$/cancelRequest",
        "no/such",
    ];
    let odd = [
        json!(null),
        json!(-1),
        json!(1e99),
        json!("x"),
        json!([]),
        json!({ "uri": "file://é" }),
    ];
    let mut params = params_at(editor, ".hidden", json!({ "line": 0, "character": 0 }), rng);
    let key = *rng
        .one_of(&[
            "textDocument",
            "position",
            "query",
            "label",
            "data",
            "id",
            "changes",
        ])
        .unwrap();
    params[key] = rng.one_of(&odd).unwrap().clone();
    let mut message =
        json!({ "jsonrpc": "2.0", "id": "odd", "method": rng.one_of(&METHODS), "params": params });
    match index(5, rng) {
        0 => {
            message[*rng.one_of(&["id", "method", "params"]).unwrap()] =
                rng.one_of(&odd).unwrap().clone()
        }
        1 | 2 => _ = message.as_object_mut().unwrap().remove("id"),
        _ => {}
    }
    let mut body = message.to_string().into_bytes();
    match index(7, rng) {
        0 => body.truncate(index(body.len(), rng)),
        1 => body.insert(index(body.len(), rng), rng.bits() as u8),
        2 => editor.send_bytes(b"Content-Length: many\r\n\r\n{}"),
        _ => {}
    }
    editor.send_body(&body);
}
