//! Messages in and out. `lsp_server`'s own reader ends at the first bad message and allocates
//! whatever length it is told, so the framing is read here.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value as Json, json};
use shardwright_content::limits;

/// Room for the largest file that is read, with its escapes.
const MESSAGE_BYTES: u64 = 2 * limits::FILE_BYTES;
/// A longer line of headers is read in pieces.
const HEADER_BYTES: u64 = 4096;

/// Why a message is none of the protocol's.
pub(crate) struct Malformed {
    /// Its `id`, or null.
    id: Json,
    code: ErrorCode,
    cause: String,
}

impl Malformed {
    fn unparsed(cause: String) -> Malformed {
        Malformed {
            id: Json::Null,
            code: ErrorCode::ParseError,
            cause,
        }
    }

    /// Answers it. A `Response` cannot, since that needs a usable id.
    pub fn answer(self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.cause });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// The next message; none at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let length = read_headers(input)?;
    let mut body = input.take(length);
    if length > MESSAGE_BYTES {
        io::copy(&mut body, &mut io::sink()).ok()?;
        let cause = format!(
            "the message is past the limit of {} MiB",
            MESSAGE_BYTES >> 20
        );
        return Some(Err(Malformed::unparsed(cause)));
    }
    let mut bytes = Vec::new();
    body.read_to_end(&mut bytes).ok()?;
    Some(parse(&String::from_utf8_lossy(&bytes)))
}

/// The length of the next body. Anything before its header is passed over, so that one message with
/// a wrong length does not cost all later ones.
fn read_headers(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(HEADER_BYTES).read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        } else if line.trim().is_empty() && length.is_some() {
            return length;
        }
    }
}

fn parse(body: &str) -> Result<Message, Malformed> {
    let json: Json = serde_json::from_str(body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(body)))
        .map_err(|cause| Malformed::unparsed(format!("the message is no JSON: {cause}")))?;
    let id = json.get("id").cloned();
    let is_request = id.is_some() && json.get("method").is_some();
    match serde_json::from_value(json) {
        Ok(message) if is_request == matches!(message, Message::Request(_)) => Ok(message),
        _ => Err(Malformed {
            id: id.filter(|id| id.is_number() || id.is_string()).into(),
            code: ErrorCode::InvalidRequest,
            cause: "the message is no request, response or notification".to_owned(),
        }),
    }
}

/// An editor's text can have half of a UTF-16 pair. Refusing its message would put the document out
/// of step, so the half becomes U+FFFD, which is as long.
fn without_lone_surrogates(body: &str) -> String {
    let unit_at = |offset: usize| {
        let digits = body.get(offset..offset + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let mut mended = body.to_owned();
    let mut offset = 0;
    while let Some(found) = body
        .as_bytes()
        .get(offset..)
        .and_then(|rest| memchr::memchr(b'\\', rest))
    {
        offset += found;
        match (unit_at(offset), unit_at(offset + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => offset += 6,
            (Some(0xD800..0xE000), _) => mended.replace_range(offset..offset + 6, "\\uFFFD"),
            _ => {}
        }
        offset += 2;
    }
    mended
}
