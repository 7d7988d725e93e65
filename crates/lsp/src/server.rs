//! The conversation with an editor, from `initialize` to `exit`.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufRead, BufWriter, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{
    Cancel, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument,
    DidOpenTextDocument, DidSaveTextDocument, Exit, Notification as Method, PublishDiagnostics,
    ShowMessage,
};
use lsp_types::request::{Initialize, Rename, Request as _, Shutdown};
use lsp_types::{InitializeResult, MessageType, ServerInfo, ShowMessageParams};
use serde_json::Value as Json;

use crate::analysis::{self, Change, Snapshot};
use crate::document::Document;
use crate::features::{completion, rename};
use crate::problems::Published;
use crate::transport::{self, Malformed};
use crate::uris::{Root, path_of};
use crate::view::View;
use crate::{Options, requests};

/// How a conversation has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked the server to shut down.
    ShutDown,
    /// It left without that.
    Abandoned,
}

/// What the server's one loop waits for.
pub(crate) enum Event {
    Message(Result<Message, Malformed>),
    EndOfInput,
    Analysed(Box<Snapshot>),
    Disk(Vec<PathBuf>),
}

/// Serves the shard that the editor names as its root, until the editor leaves. Only failing to
/// write is an error.
pub fn serve(
    mut input: impl BufRead + Send + 'static,
    output: impl Write,
    options: Options,
) -> io::Result<Ending> {
    let (sender, events) = mpsc::channel();
    let from_editor = sender.clone();
    thread::spawn(move || {
        while let Some(message) = transport::read(&mut input) {
            if from_editor.send(Event::Message(message)).is_err() {
                return;
            }
        }
        _ = from_editor.send(Event::EndOfInput);
    });

    let mut output = BufWriter::new(output);
    let Some(params) = initialize(&events, &mut output)? else {
        return Ok(Ending::Abandoned);
    };
    let root = root_in(&params);
    let (changes, to_analyse) = mpsc::channel();
    let folder = root.resolved.clone();
    // The readers recurse, as they do on a program's first thread, and need as much room.
    let analyst = thread::Builder::new().stack_size(8 << 20);
    analyst.spawn(move || analysis::run(&folder, options, &to_analyse, &sender))?;
    let edits = &params["capabilities"]["workspace"]["workspaceEdit"];
    let server = Server {
        output,
        view: View {
            root,
            documents: BTreeMap::new(),
            snapshot: Snapshot::default(),
            map_port: options.map_port,
            takes_versions: edits["documentChanges"] == true,
        },
        changes,
        revision: 0,
        awaited: Some(0),
        unseen_versions: VecDeque::new(),
        seen_versions: BTreeMap::new(),
        waiting: Vec::new(),
        published: Published::default(),
        is_shut_down: false,
    };
    server.run(&events)
}

/// Waits for `initialize`, answers it and gives its parameters. Those are taken as plain JSON, so
/// that one odd capability does not keep the server from starting.
fn initialize(events: &Receiver<Event>, output: &mut impl Write) -> io::Result<Option<Json>> {
    while let Ok(Event::Message(message)) = events.recv() {
        match message {
            Ok(Message::Request(request)) if request.method == Initialize::METHOD => {
                let result = InitializeResult {
                    capabilities: requests::capabilities(),
                    server_info: Some(ServerInfo {
                        name: "shardwright".to_owned(),
                        version: Some(env!("CARGO_PKG_VERSION").to_owned()),
                    }),
                };
                Message::from(Response::new_ok(request.id, result)).write(output)?;
                return Ok(Some(request.params));
            }
            Ok(Message::Request(request)) => {
                let code = ErrorCode::ServerNotInitialized;
                refusal(request.id, code, "`initialize` comes first").write(output)?;
            }
            Ok(Message::Notification(notice)) if notice.method == Exit::METHOD => break,
            Ok(_) => {}
            Err(malformed) => malformed.answer(output)?,
        }
    }
    Ok(None)
}

/// The editor's first folder, or else the one that the server was started in.
fn root_in(params: &Json) -> Root {
    let uris = [&params["workspaceFolders"][0]["uri"], &params["rootUri"]];
    let named = uris
        .iter()
        .find_map(|uri| path_of(&uri.as_str()?.parse().ok()?));
    Root::new(named.unwrap_or_else(|| std::env::current_dir().unwrap_or_default()))
}

fn refusal(id: RequestId, code: ErrorCode, message: &str) -> Message {
    Response::new_err(id, code as i32, message.to_owned()).into()
}

/// The version that a document has from some revision on; none once it is closed.
struct Versioned {
    revision: u64,
    uri: String,
    version: Option<i32>,
}

struct Server<W> {
    output: W,
    view: View,
    changes: Sender<Change>,
    /// How many changes the analysis has been sent.
    revision: u64,
    /// The revision with all that the editor has told, until a snapshot has reached that.
    awaited: Option<u64>,
    unseen_versions: VecDeque<Versioned>,
    /// The version of each document in the view's snapshot.
    seen_versions: BTreeMap<String, i32>,
    /// The requests that need the awaited snapshot.
    waiting: Vec<Request>,
    published: Published,
    is_shut_down: bool,
}

impl<W: Write> Server<W> {
    fn run(mut self, events: &Receiver<Event>) -> io::Result<Ending> {
        let mut is_leaving = false;
        // What has been asked is answered first, for an editor that does not wait before it leaves.
        while !(is_leaving && self.waiting.is_empty())
            && let Ok(event) = events.recv()
        {
            match event {
                Event::Analysed(snapshot) => self.take_snapshot(*snapshot)?,
                _ if is_leaving => {}
                Event::EndOfInput => is_leaving = true,
                Event::Disk(paths) => self.tell(Change::Disk(paths)),
                Event::Message(Err(malformed)) => malformed.answer(&mut self.output)?,
                Event::Message(Ok(Message::Response(_))) => {}
                Event::Message(Ok(Message::Request(request))) => self.take_request(request)?,
                Event::Message(Ok(Message::Notification(notice))) => {
                    is_leaving = notice.method == Exit::METHOD;
                    self.take_notification(notice)?;
                }
            }
        }
        Ok(if self.is_shut_down {
            Ending::ShutDown
        } else {
            Ending::Abandoned
        })
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }

    fn notify<M: Method>(&mut self, params: M::Params) -> io::Result<()> {
        self.send(Notification::new(M::METHOD.to_owned(), params))
    }

    fn tell(&mut self, change: Change) {
        self.revision += 1;
        // The analysis ends only when this sender is dropped.
        _ = self.changes.send(change);
    }

    /// Passes on a change that the editor knows of, and so expects later answers to have.
    fn tell_and_await(&mut self, change: Change) {
        self.tell(change);
        self.awaited = Some(self.revision);
    }

    fn take_request(&mut self, request: Request) -> io::Result<()> {
        if self.is_shut_down || request.method == Initialize::METHOD {
            let message = "the server has been initialized or shut down already";
            return self.send(refusal(request.id, ErrorCode::InvalidRequest, message));
        }
        self.is_shut_down = request.method == Shutdown::METHOD;
        if self.awaited.is_some() && !requests::can_do_with_old_snapshot(&self.view, &request) {
            self.waiting.push(request);
            return Ok(());
        }
        self.answer(request)
    }

    fn answer(&mut self, request: Request) -> io::Result<()> {
        if request.method == Shutdown::METHOD {
            return self.send(Response::new_ok(request.id, ()));
        }
        let renaming = (request.method == Rename::METHOD).then(|| request.params.clone());
        let response = requests::answer(&self.view, request);
        if response.response_result.is_ok()
            && let Some(params) = renaming.and_then(|params| serde_json::from_value(params).ok())
            && let Some(message) = rename::warning(&self.view, &params)
        {
            let typ = MessageType::WARNING;
            self.notify::<ShowMessage>(ShowMessageParams { typ, message })?;
        }
        self.send(response)
    }

    /// Refuses those of the waiting requests that pass a test.
    fn drop_waiting(
        &mut self,
        code: ErrorCode,
        is_dropped: impl Fn(&Request) -> bool,
    ) -> io::Result<()> {
        let dropped = self.waiting.extract_if(.., |request| is_dropped(request));
        for request in dropped.collect::<Vec<_>>() {
            self.send(refusal(request.id, code, "the answer is no longer needed"))?;
        }
        Ok(())
    }

    /// A notification cannot be answered, so one that makes no sense is passed over.
    fn take_notification(&mut self, notice: Notification) -> io::Result<()> {
        fn params<M: Method>(json: Json) -> Option<M::Params> {
            serde_json::from_value(json).ok()
        }
        let Notification {
            method,
            params: json,
        } = notice;
        match method.as_str() {
            Cancel::METHOD => {
                let id = serde_json::from_value::<RequestId>(json["id"].clone()).ok();
                self.drop_waiting(ErrorCode::RequestCanceled, |request| {
                    Some(&request.id) == id.as_ref()
                })?;
            }
            DidOpenTextDocument::METHOD => {
                if let Some(opened) = params::<DidOpenTextDocument>(json)
                    && let Some(path) = self.view.root.path_in_sources(&opened.text_document.uri)
                {
                    let mut document = Document::new(opened.text_document, path);
                    document.grammar = self.view.snapshot.grammar_of(|path| document.is_at(path));
                    let uri = document.uri.to_string();
                    self.view.documents.insert(uri.clone(), document);
                    self.tell_text(&uri, Document::bytes_beside_saved);
                }
            }
            DidChangeTextDocument::METHOD => {
                if let Some(changed) = params::<DidChangeTextDocument>(json)
                    && let uri = changed.text_document.uri.as_str()
                    && let Some(document) = self.view.documents.get_mut(uri)
                {
                    document.change(changed.text_document.version, changed.content_changes);
                    self.tell_text(uri, |document| document.bytes());
                    // Their positions are those of the text before.
                    let is_outdated =
                        |request: &Request| request.params["textDocument"]["uri"] == uri;
                    self.drop_waiting(ErrorCode::ContentModified, is_outdated)?;
                }
            }
            DidSaveTextDocument::METHOD => {
                if let Some(saved) = params::<DidSaveTextDocument>(json)
                    && let Some(path) = self.view.root.path_in_sources(&saved.text_document.uri)
                {
                    self.tell_and_await(Change::Disk(vec![path]));
                    self.tell_text(
                        saved.text_document.uri.as_str(),
                        Document::bytes_beside_saved,
                    );
                }
            }
            DidCloseTextDocument::METHOD => {
                if let Some(closed) = params::<DidCloseTextDocument>(json)
                    && let Some(document) = self
                        .view
                        .documents
                        .remove(closed.text_document.uri.as_str())
                {
                    self.tell_and_await(Change::Buffer(document.path, None));
                    self.note_version(document.uri.as_str(), None);
                }
            }
            DidChangeWatchedFiles::METHOD => {
                if let Some(watched) = params::<DidChangeWatchedFiles>(json) {
                    let files = watched.changes.iter();
                    let paths = files.filter_map(|file| self.view.root.path_in_sources(&file.uri));
                    self.tell_and_await(Change::Disk(paths.collect()));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the analysis the text of a document, if that is open.
    fn tell_text(&mut self, uri: &str, bytes_of: fn(&mut Document) -> std::sync::Arc<[u8]>) {
        if let Some(document) = self.view.documents.get_mut(uri) {
            let version = document.version;
            let change = Change::Buffer(document.path.clone(), Some(bytes_of(document)));
            self.tell_and_await(change);
            self.note_version(uri, Some(version));
        }
    }

    fn note_version(&mut self, uri: &str, version: Option<i32>) {
        self.unseen_versions.push_back(Versioned {
            revision: self.revision,
            uri: uri.to_owned(),
            version,
        });
    }

    fn take_snapshot(&mut self, snapshot: Snapshot) -> io::Result<()> {
        let revision = snapshot.revision;
        while let Some(seen) = self
            .unseen_versions
            .pop_front_if(|next| next.revision <= revision)
        {
            match seen.version {
                Some(version) => self.seen_versions.insert(seen.uri, version),
                None => self.seen_versions.remove(&seen.uri),
            };
        }
        let before = std::mem::replace(&mut self.view.snapshot, snapshot);
        for file in self.published.update(&self.view, &self.seen_versions) {
            self.notify::<PublishDiagnostics>(file)?;
        }
        for fault in self.view.snapshot.faults.clone() {
            if !before.faults.contains(&fault) {
                let typ = MessageType::ERROR;
                self.notify::<ShowMessage>(ShowMessageParams {
                    typ,
                    message: fault.message,
                })?;
            }
        }
        completion::remember(&mut self.view);
        // Freeing a whole shard's records takes milliseconds that a request need not wait for.
        rayon::spawn(move || drop(before));

        if self
            .awaited
            .take_if(|awaited| *awaited <= revision)
            .is_some()
        {
            for request in std::mem::take(&mut self.waiting) {
                self.answer(request)?;
            }
        }
        Ok(())
    }
}
