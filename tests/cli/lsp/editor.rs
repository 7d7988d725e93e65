//! An editor's side of the protocol, for the tests, the fuzzer and the benchmark. It counts lines
//! and columns by itself, and shares no code with the server.

#![allow(dead_code, reason = "each of its users needs a part of it")]

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

/// Marks the cursor in a piece of text.
pub const CURSOR: char = '¦';

/// After this long, a server that says nothing is taken to hang.
const PATIENCE: Duration = Duration::from_secs(120);

/// Files are named by their paths below the root, with `/`.
pub struct Editor {
    pub root: PathBuf,
    pub process: Option<Child>,
    input: Box<dyn Write>,
    messages: Receiver<Value>,
    last_id: u64,
    pub version: u64,
    /// The text of each open file.
    pub texts: BTreeMap<String, String>,
    /// The last `publishDiagnostics` of each file.
    pub published: BTreeMap<String, Value>,
    /// Each `showMessage`.
    pub shown: Vec<String>,
    /// The errors that answer no request of [`Editor::ask`].
    pub other_errors: Vec<Value>,
}

impl Editor {
    /// Starts `shardwright lsp` for a root.
    pub fn start(program: &str, root: &Path, flags: &[&str]) -> Editor {
        let mut command = Command::new(program);
        command
            .arg("lsp")
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut editor = Editor::over(
            process.stdin.take().unwrap(),
            process.stdout.take().unwrap(),
            root,
        );
        editor.process = Some(process);
        editor
    }

    pub fn over(
        input: impl Write + 'static,
        output: impl Read + Send + 'static,
        root: &Path,
    ) -> Editor {
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while read_message(&mut output).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        Editor {
            root: root.to_owned(),
            process: None,
            input: Box::new(input),
            messages,
            last_id: 0,
            version: 0,
            texts: BTreeMap::new(),
            published: BTreeMap::new(),
            shown: Vec::new(),
            other_errors: Vec::new(),
        }
    }

    /// Introduces itself, and waits for the first diagnostics.
    pub fn initialized(mut self) -> Editor {
        let capabilities = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
        self.ask(
            "initialize",
            json!({ "rootUri": self.uri(""), "capabilities": capabilities }),
        )
        .unwrap();
        self.notify("initialized", json!({}));
        self.settle();
        self
    }

    pub fn uri(&self, file: &str) -> String {
        let path = self.root.join(file).to_string_lossy().replace('\\', "/");
        let escaped = utf8_percent_encode(path.trim_start_matches('/'), NON_ALPHANUMERIC);
        format!("file:///{escaped}")
            .replace("%2F", "/")
            .replace("%2E", ".")
    }

    pub fn file_of(&self, uri: &Value) -> String {
        let decoded = |uri: &str| percent_decode_str(uri).decode_utf8_lossy().into_owned();
        let uri = decoded(uri.as_str().unwrap());
        uri.strip_prefix(&decoded(&self.uri("")))
            .unwrap_or(&uri)
            .to_owned()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
        self.input.flush().unwrap();
    }

    pub fn send_body(&mut self, body: &[u8]) {
        self.send_bytes(
            &[
                format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(),
                body,
            ]
            .concat(),
        );
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        let message = json!({ "jsonrpc": "2.0", "method": method, "params": params });
        self.send_body(message.to_string().as_bytes());
    }

    /// The result of a request, or its error.
    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.last_id += 1;
        let request =
            json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params });
        self.send_body(request.to_string().as_bytes());
        loop {
            let mut message = self.receive();
            if message["id"] == self.last_id {
                return message
                    .get("error")
                    .cloned()
                    .map_or(Ok(message["result"].take()), Err);
            }
            self.other_errors.extend(message.get("error").cloned());
        }
    }

    fn receive(&mut self) -> Value {
        let message = self
            .messages
            .recv_timeout(PATIENCE)
            .expect("the server goes on");
        let params = &message["params"];
        if message["method"] == "textDocument/publishDiagnostics" {
            self.published
                .insert(self.file_of(&params["uri"]), params.clone());
        } else if message["method"] == "window/showMessage" {
            self.shown
                .push(params["message"].as_str().unwrap().to_owned());
        }
        message
    }

    /// Listens until something is so.
    pub fn wait_until(&mut self, is_so: impl Fn(&Editor) -> bool) {
        while !is_so(self) {
            self.receive();
        }
    }

    /// Waits until the server has checked all that it has been told.
    pub fn settle(&mut self) {
        let nowhere = json!({ "textDocument": { "uri": "untitled:none" } });
        self.ask("textDocument/documentLink", nowhere).unwrap();
    }

    /// A file's text: the editor's, or else the saved one.
    pub fn text(&self, file: &str) -> String {
        self.texts.get(file).cloned().unwrap_or_else(|| {
            let bytes = fs::read(self.root.join(file)).unwrap_or_default();
            String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{FEFF}')
                .to_owned()
        })
    }

    pub fn open(&mut self, file: &str) {
        if !self.texts.contains_key(file) {
            self.open_as(file, &self.text(file));
        }
    }

    pub fn open_as(&mut self, file: &str, text: &str) {
        self.version += 1;
        let item = json!({ "uri": self.uri(file), "languageId": "", "version": self.version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
        self.texts.insert(file.to_owned(), text.to_owned());
    }

    pub fn document(&self, file: &str) -> Value {
        json!({ "textDocument": { "uri": self.uri(file) } })
    }

    pub fn close(&mut self, file: &str) {
        self.notify("textDocument/didClose", self.document(file));
        self.texts.remove(file);
    }

    pub fn save(&mut self, file: &str) {
        fs::write(self.root.join(file), &self.texts[file]).unwrap();
        self.notify("textDocument/didSave", self.document(file));
    }

    /// Replaces a range of an open file.
    pub fn edit(&mut self, file: &str, range: &Value, new_text: &str) {
        let text = self.texts.get_mut(file).unwrap();
        text.replace_range(
            offset_of(text, &range["start"])..offset_of(text, &range["end"]),
            new_text,
        );
        self.tell_edit(file, range, new_text);
    }

    /// As [`Editor::edit`], without keeping track of the text.
    pub fn tell_edit(&mut self, file: &str, range: &Value, new_text: &str) {
        self.version += 1;
        let params = json!({
            "textDocument": { "uri": self.uri(file), "version": self.version },
            "contentChanges": [{ "range": range, "text": new_text }],
        });
        self.notify("textDocument/didChange", params);
    }

    /// Opens a file and replaces the first `old` in it.
    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        self.open(file);
        let text = &self.texts[file];
        let start = text
            .find(old)
            .unwrap_or_else(|| panic!("{file} has no {old:?}"));
        let range = json!({ "start": position_of(text, start), "end": position_of(text, start + old.len()) });
        self.edit(file, &range, new);
    }

    /// Opens a file, and gives the parameters for the [`CURSOR`] in the first such piece of it.
    pub fn cursor(&mut self, file: &str, piece: &str) -> Value {
        self.open(file);
        let text = &self.texts[file];
        let start = text.find(&piece.replace(CURSOR, ""));
        let start = start.unwrap_or_else(|| panic!("{file} has no {piece:?}"));
        let mut params = self.document(file);
        params["position"] = position_of(text, start + piece.find(CURSOR).unwrap());
        params
    }

    /// The result of a request about the cursor.
    pub fn ask_at(&mut self, method: &str, file: &str, piece: &str) -> Value {
        let params = self.cursor(file, piece);
        self.ask(&format!("textDocument/{method}"), params).unwrap()
    }

    /// What a file has at a range.
    pub fn text_at(&self, file: &str, range: &Value) -> String {
        let text = self.text(file);
        text[offset_of(&text, &range["start"])..offset_of(&text, &range["end"])].to_owned()
    }

    /// Makes the edits of a `WorkspaceEdit`, in open files.
    pub fn apply(&mut self, edit: &Value) {
        for change in edit["documentChanges"].as_array().unwrap() {
            let file = self.file_of(&change["textDocument"]["uri"]);
            self.open(&file);
            for edit in change["edits"].as_array().unwrap().iter().rev() {
                self.edit(&file, &edit["range"], edit["newText"].as_str().unwrap());
            }
        }
    }

    /// The diagnostics that a file has been sent last.
    pub fn diagnostics(&self, file: &str) -> &[Value] {
        let published = self.published.get(file);
        published.map_or(&[], |params| params["diagnostics"].as_array().unwrap())
    }

    /// Whether one of them has a code.
    pub fn has(&self, file: &str, code: &str) -> bool {
        self.diagnostics(file)
            .iter()
            .any(|diagnostic| diagnostic["code"] == code)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            _ = process.kill();
            _ = process.wait();
        }
    }
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let length = header
        .trim()
        .strip_prefix("Content-Length: ")?
        .parse()
        .ok()?;
    output.read_line(&mut header).ok()?;
    let mut body = vec![0; length];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

pub fn position_of(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    json!({ "line": before.matches('\n').count(), "character": before[line_start..].encode_utf16().count() })
}

fn offset_of(text: &str, position: &Value) -> usize {
    let number = |key: &str| position[key].as_u64().unwrap() as usize;
    let line_start: usize = text
        .split_inclusive('\n')
        .take(number("line"))
        .map(str::len)
        .sum();
    let units: Vec<u16> = text[line_start..]
        .encode_utf16()
        .take(number("character"))
        .collect();
    let before = String::from_utf16(&units).expect("a position is between characters");
    assert!(!before.contains('\n'), "a position is within its line");
    line_start + before.len()
}
