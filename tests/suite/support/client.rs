//! A client for the language server.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub(crate) struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
    last_id: i64,
    /// Those that the server has made.
    pub(crate) requests: Vec<Value>,
    /// The latest for each URI.
    diagnostics: BTreeMap<String, Vec<Value>>,
}

impl Client {
    pub(crate) fn start(mut command: Command, initialize: Value) -> Client {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut client = Client {
            server,
            replies,
            last_id: 0,
            requests: Vec::new(),
            diagnostics: BTreeMap::new(),
        };
        assert!(client.request("initialize", initialize)["result"]["capabilities"].is_object());
        client
    }

    pub(crate) fn send_raw(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(crate) fn send(&mut self, body: &str) {
        self.send_raw(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params })
                .to_string(),
        );
        let reply = self.reply();
        assert_eq!(reply["id"], self.last_id);
        reply
    }

    /// The next message that is not the server's own.
    pub(crate) fn reply(&mut self) -> Value {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert_ne!(self.replies.read_line(&mut header).unwrap(), 0, "the server ended");
            }
            let mut body = vec![0; header.split(':').nth(1).unwrap().trim().parse().unwrap()];
            self.replies.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            if message["method"].is_null() {
                return message;
            }
            self.requests.extend(message.get("id").map(|_| message.clone()));
            if let Some(list) = message["params"]["diagnostics"].as_array() {
                self.diagnostics
                    .insert(message["params"]["uri"].as_str().unwrap().into(), list.clone());
            }
        }
    }

    /// Opens the document, or replaces its text.
    pub(crate) fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// The server sends all that is due before it answers any request.
    pub(crate) fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        self.request("$/nothing", Value::Null);
        self.diagnostics.get(uri).cloned().unwrap_or_default()
    }

    /// Ends the server as a client should, and says whether it went well.
    pub(crate) fn stop(mut self) -> bool {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().success()
    }
}
