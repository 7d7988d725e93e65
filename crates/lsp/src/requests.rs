//! Which requests the server answers, and with what.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{ErrorCode, Request, Response, ResponseError};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentLinkRequest, DocumentSymbolRequest, GotoDefinition,
    HoverRequest, PrepareRenameRequest, References, Rename, Request as Method,
    ResolveCompletionItem, WorkspaceSymbolRequest,
};
use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, DocumentLinkOptions, OneOf,
    RenameOptions, ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::Value as Json;

use crate::features::{completion, fixes, hover, navigation, places, rename, symbols};
use crate::view::View;

pub(crate) fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..TextDocumentSyncOptions::default()
    };
    let actions = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]),
        ..CodeActionOptions::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some("\"=<|/(".chars().map(String::from).collect()),
            resolve_provider: Some(true),
            ..CompletionOptions::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        code_action_provider: Some(actions.into()),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        document_link_provider: Some(DocumentLinkOptions {
            resolve_provider: None,
            work_done_progress_options: Default::default(),
        }),
        ..ServerCapabilities::default()
    }
}

/// Whether a request can be answered from a snapshot that lacks the latest changes. Completion
/// takes only names from it, and comes right after a keystroke.
pub(crate) fn can_do_with_old_snapshot(view: &View, request: &Request) -> bool {
    let uri = request.params["textDocument"]["uri"].as_str();
    let document = uri.and_then(|uri| view.documents.get(uri));
    match request.method.as_str() {
        Completion::METHOD => document.is_some_and(|document| document.grammar.is_some()),
        method => method == ResolveCompletionItem::METHOD,
    }
}

pub(crate) fn answer(view: &View, request: Request) -> Response {
    let Request { id, method, params } = request;
    let result = catch_unwind(AssertUnwindSafe(|| dispatch(view, &method, params)));
    let failed = |_| {
        Err(error(
            ErrorCode::InternalError,
            format!("shardwright has failed at {method}"),
        ))
    };
    Response {
        id,
        response_result: result.unwrap_or_else(failed),
    }
}

fn dispatch(view: &View, method: &str, params: Json) -> Result<Json, ResponseError> {
    match method {
        Completion::METHOD => {
            call::<Completion>(params, |asked| Ok(completion::offer(view, &asked)))
        }
        ResolveCompletionItem::METHOD => {
            call::<ResolveCompletionItem>(params, |item| Ok(completion::resolve(view, item)))
        }
        HoverRequest::METHOD => call::<HoverRequest>(params, |asked| Ok(hover::at(view, &asked))),
        GotoDefinition::METHOD => {
            call::<GotoDefinition>(params, |asked| Ok(navigation::definition(view, &asked)))
        }
        References::METHOD => {
            call::<References>(params, |asked| Ok(navigation::references(view, &asked)))
        }
        PrepareRenameRequest::METHOD => {
            call::<PrepareRenameRequest>(params, |asked| rename::prepare(view, &asked))
        }
        Rename::METHOD => call::<Rename>(params, |asked| rename::rename(view, &asked)),
        CodeActionRequest::METHOD => {
            call::<CodeActionRequest>(params, |asked| Ok(fixes::offer(view, &asked)))
        }
        DocumentSymbolRequest::METHOD => {
            call::<DocumentSymbolRequest>(params, |asked| Ok(symbols::in_document(view, &asked)))
        }
        WorkspaceSymbolRequest::METHOD => call::<WorkspaceSymbolRequest>(params, |asked| {
            Ok(Some(symbols::in_shard(view, &asked)))
        }),
        DocumentLinkRequest::METHOD => {
            call::<DocumentLinkRequest>(params, |asked| Ok(places::links(view, &asked)))
        }
        _ => Err(error(
            ErrorCode::MethodNotFound,
            format!("shardwright does not answer {method}"),
        )),
    }
}

/// Has a handler answer. Its error is a message for the user.
fn call<M: Method>(
    params: Json,
    handler: impl FnOnce(M::Params) -> Result<M::Result, String>,
) -> Result<Json, ResponseError> {
    let params =
        serde_json::from_value(params).map_err(|cause| error(ErrorCode::InvalidParams, cause))?;
    let result = handler(params).map_err(|message| error(ErrorCode::RequestFailed, message))?;
    serde_json::to_value(result).map_err(|cause| error(ErrorCode::InternalError, cause))
}

fn error(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError {
        code: code as i32,
        message: message.to_string(),
        data: None,
    }
}
