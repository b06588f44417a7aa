//! Reading messages in a way that outlives a bad one.
//!
//! lsp-server's own reader trusts any length, loses its place after a bad header, and does not say
//! which request it could not read.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Room for the largest roster, with every character escaped.
const MOST_BYTES: u64 = 512 << 20;
const LENGTH: &str = "content-length:";

/// The error reply to something that was not a message.
pub(super) struct Refusal {
    id: Value,
    code: ErrorCode,
    reason: String,
}

impl Refusal {
    fn unreadable(reason: impl ToString) -> Refusal {
        Refusal { id: Value::Null, code: ErrorCode::ParseError, reason: reason.to_string() }
    }

    /// lsp-server has no way to write the null id that such a reply may need.
    pub(super) fn write(self, out: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.reason });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        out.flush()
    }
}

/// `None` at the end of input.
pub(super) fn read(input: &mut impl BufRead) -> Option<Result<Message, Refusal>> {
    let mut length = None;
    let mut has_header = false;
    loop {
        let mut line = Vec::new();
        input.take(MOST_BYTES).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() && has_header {
            break;
        }
        has_header |= !line.trim().is_empty();
        // What is left of a message with a wrong length runs on into the next header.
        if let Some((_, value)) = line.rsplit_once(LENGTH) {
            length = value.trim().parse().ok().filter(|&length| length <= MOST_BYTES);
        }
    }
    let Some(length) = length else {
        return Some(Err(Refusal::unreadable("the Content-Length is missing or too large")));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    Some(parse(&body))
}

fn parse(body: &[u8]) -> Result<Message, Refusal> {
    let value: Value = serde_json::from_slice(body).map_err(Refusal::unreadable)?;
    let id = value.get("id").cloned();
    match serde_json::from_value(value) {
        Ok(Message::Notification(_)) if id.is_some() => {}
        Ok(message) => return Ok(message),
        Err(_) => {}
    }
    let id = id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default();
    Err(Refusal {
        id,
        code: ErrorCode::InvalidRequest,
        reason: "this is not a request or a notification".to_owned(),
    })
}
