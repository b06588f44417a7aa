//! The server's life, its documents, and the diagnostics that it sends unasked.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::files::{BuiltInCopies, path_of, uri_of};
use super::protocol::{DocumentParams, capabilities};
use crate::compile::{Origin, Recipe};
use crate::disk::Disk;
use crate::host::{Progress, Supervisor};
use crate::ide::{Finding, Findings, Location, Workspace};
use crate::lang::Lang;
use crate::service::is_rules_file;

pub(super) type Reply = Result<Value, (ErrorCode, String)>;

pub(super) struct Document {
    pub(super) path: PathBuf,
    pub(super) is_rules: bool,
    version: Option<i64>,
}

pub(super) struct Server {
    pub(super) workspace: Workspace,
    /// By URI, as the client spells it.
    pub(super) documents: BTreeMap<String, Document>,
    pub(super) built_ins: BuiltInCopies,
    /// What the client can do; `None` before `initialize`.
    pub(super) client: Option<Value>,
    /// The URIs that have been given diagnostics.
    published: BTreeSet<String>,
    has_news: bool,
    pub(super) is_shut_down: bool,
    pub(super) has_exited: bool,
}

/// Calls off a document's tests before they make typing lag.
struct Patience(Instant);

impl Supervisor for Patience {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        self.now() > Duration::from_secs(2)
    }

    fn report(&self, _: Progress) {}
}

impl Server {
    pub(super) fn new(base: Recipe, disk: Disk, lang: Lang) -> Server {
        let mut workspace = Workspace::new(Some(Rc::new(disk)), lang);
        workspace.base = base;
        Server {
            workspace,
            documents: BTreeMap::new(),
            built_ins: BuiltInCopies::default(),
            client: None,
            published: BTreeSet::new(),
            has_news: false,
            is_shut_down: false,
            has_exited: false,
        }
    }

    pub(super) fn handle(&mut self, message: Message, out: &mut impl Write) -> io::Result<()> {
        match message {
            Message::Request(Request { id, method, params }) => {
                self.publish(out)?;
                let response = match self.request(&method, params) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, reason)) => Response::new_err(id, code as i32, reason),
                };
                Message::from(response).write(out)
            }
            // A notification cannot be answered, so what is wrong with one goes to the log.
            Message::Notification(Notification { method, params }) => {
                match self.notice(&method, params) {
                    Ok(()) => Ok(()),
                    Err(error) => notify(
                        "window/logMessage",
                        json!({ "type": 1, "message": format!("{method}: {error}") }),
                        out,
                    ),
                }
            }
            Message::Response(_) => Ok(()),
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Reply {
        let refuse = |code, reason: &str| Err((code, reason.to_owned()));
        match (method, &self.client) {
            _ if self.is_shut_down => refuse(ErrorCode::InvalidRequest, "the server is shut down"),
            ("initialize", None) => Ok(self.initialize(params)),
            ("initialize", Some(_)) => {
                refuse(ErrorCode::InvalidRequest, "the server is already initialized")
            }
            (_, None) => refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            ("shutdown", _) => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            _ => self.answer(method, params),
        }
    }

    fn initialize(&mut self, params: Value) -> Value {
        if let Some(locale) = params["locale"].as_str() {
            self.workspace.lang = Lang::of_locale(locale);
        }
        let folders = params["workspaceFolders"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|folder| &folder["uri"]);
        self.workspace.folders =
            folders.chain([&params["rootUri"]]).filter_map(Value::as_str).map(path_of).collect();
        self.workspace.folders.dedup();
        self.client = Some(params["capabilities"].clone());
        let info = json!({ "name": "setsugekka", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": capabilities(), "serverInfo": info })
    }

    fn notice(&mut self, method: &str, params: Value) -> Result<(), serde_json::Error> {
        match method {
            "exit" => self.has_exited = true,
            _ if self.client.is_none() => {}
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.workspace.touch();
                self.has_news = true;
            }
            "textDocument/didOpen" | "textDocument/didChange" | "textDocument/didClose" => {
                self.change(method, serde_json::from_value(params)?);
                self.has_news = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn change(&mut self, method: &str, params: DocumentParams) {
        let id = params.text_document;
        let path = path_of(&id.uri);
        if method == "textDocument/didClose" {
            self.documents.remove(&id.uri);
            return self.workspace.close(&path);
        }
        if let Some(text) = id.text {
            let is_untitled_rules =
                path.extension().is_none() && id.language_id.as_deref() == Some("setsugekka");
            let is_rules = is_rules_file(&path) || is_untitled_rules;
            self.workspace.edit(&path, None, text);
            self.documents.insert(id.uri.clone(), Document { path, is_rules, version: None });
        }
        if let Some(document) = self.documents.get_mut(&id.uri) {
            document.version = id.version;
            for change in params.content_changes {
                self.workspace.edit(&document.path, change.range, change.text);
            }
        }
    }

    pub(super) fn findings(&self, document: &Document) -> Findings {
        match document.is_rules {
            true => self.workspace.check_rules(&document.path, &Patience(Instant::now())),
            false => self.workspace.check_text(&document.path),
        }
    }

    /// Sends the diagnostics of every open document, and of the closed files that they use.
    pub(super) fn publish(&mut self, out: &mut impl Write) -> io::Result<()> {
        if !std::mem::take(&mut self.has_news) {
            return Ok(());
        }
        let mut all = BTreeMap::<String, Vec<Value>>::new();
        for (uri, document) in &self.documents {
            let Findings { problems, elsewhere, .. } = self.findings(document);
            all.insert(uri.clone(), problems.iter().map(|found| self.diagnostic(found)).collect());
            for (origin, found) in elsewhere {
                let Some(other) = origin
                    .path()
                    .map(|path| self.uri(path))
                    .filter(|other| !self.documents.contains_key(other))
                else {
                    continue;
                };
                let diagnostic = self.diagnostic(&found);
                let listed = all.entry(other).or_default();
                listed.extend((!listed.contains(&diagnostic)).then_some(diagnostic));
            }
        }
        for cleared in std::mem::replace(&mut self.published, all.keys().cloned().collect()) {
            all.entry(cleared).or_default();
        }
        for (uri, diagnostics) in all {
            let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
            if let Some(version) = self.documents.get(&uri).and_then(|document| document.version) {
                params["version"] = version.into();
            }
            notify("textDocument/publishDiagnostics", params, out)?;
        }
        // A test's result may have changed through another file.
        if self
            .client
            .as_ref()
            .is_some_and(|client| client["workspace"]["codeLens"]["refreshSupport"] == true)
        {
            Message::from(Request::new(
                0.into(),
                "workspace/codeLens/refresh".to_owned(),
                Value::Null,
            ))
            .write(out)?;
        }
        Ok(())
    }

    pub(super) fn diagnostic(&self, found: &Finding) -> Value {
        let note = |(place, message): &(Location, String)| {
            Some(json!({ "location": self.location(place)?, "message": message }))
        };
        json!({
            "range": found.range,
            "severity": if found.is_error { 1 } else { 2 },
            "code": found.code,
            "source": "setsugekka",
            "message": found.message,
            "relatedInformation": found.notes.iter().filter_map(note).collect::<Value>(),
        })
    }

    /// An open file goes by the URI that the client gave it.
    pub(super) fn uri(&self, path: &Path) -> String {
        let files = self.workspace.files();
        let identity = files.identity(path);
        let open =
            self.documents.iter().find(|(_, document)| files.identity(&document.path) == identity);
        open.map_or_else(|| uri_of(&identity), |(uri, _)| uri.clone())
    }

    pub(super) fn location(&self, place: &Location) -> Option<Value> {
        let uri = match &place.origin {
            Origin::Path(path) => self.uri(path),
            other => uri_of(&self.built_ins.path(&other.name())?),
        };
        Some(json!({ "uri": uri, "range": place.range }))
    }
}

fn notify(method: &str, params: Value, out: &mut impl Write) -> io::Result<()> {
    Message::from(Notification::new(method.to_owned(), params)).write(out)
}
