//! The server's life, its documents, and the diagnostics that it sends unasked.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::files::{BuiltInCopies, path_of, uri_below, uri_of};
use super::protocol::{ContentChange, DocumentParams, capabilities};
use crate::compile::{Origin, Recipe};
use crate::disk::Disk;
use crate::host::{Progress, Supervisor};
use crate::ide::{Finding, Findings, Location, Workspace, edited};
use crate::lang::Lang;
use crate::service::is_rules_file;

pub(super) type Reply = Result<Value, (ErrorCode, String)>;

pub(super) struct Document {
    pub(super) path: PathBuf,
    text: String,
    pub(super) is_rules: bool,
    version: Option<i64>,
}

pub(super) struct Server {
    pub(super) workspace: Workspace,
    /// By URI, as the client spells it.
    pub(super) documents: BTreeMap<String, Document>,
    pub(super) built_ins: BuiltInCopies,
    /// What the client can do; `None` before `initialize`.
    client: Option<Value>,
    /// The URIs of the workspace's folders.
    folders: Vec<String>,
    requests_made: i32,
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
            folders: Vec::new(),
            requests_made: 0,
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
            Message::Notification(notice) if notice.method == "initialized" => {
                self.watch_files(out)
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
        self.folders = folders
            .chain([&params["rootUri"]])
            .filter_map(Value::as_str)
            .map(str::to_owned)
            .collect();
        self.folders.dedup();
        self.workspace.folders = self.folders.iter().map(|uri| path_of(uri)).collect();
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
        if let Some(text) = id.text {
            let has_no_file_type = path.extension().is_none() || !id.uri.starts_with("file:");
            let is_rules = is_rules_file(&path)
                || has_no_file_type && id.language_id.as_deref() == Some("setsugekka");
            self.documents.insert(
                id.uri.clone(),
                Document { path: path.clone(), text, is_rules, version: None },
            );
        }
        if method == "textDocument/didClose" {
            self.documents.remove(&id.uri);
            self.workspace.close(&path);
        }
        if let Some(document) = self.documents.get_mut(&id.uri) {
            document.version = id.version;
            for ContentChange { range, text } in params.content_changes {
                document.text =
                    range.map(|range| edited(&document.text, range, &text)).unwrap_or(text);
            }
        }
        let twin = || self.documents.values().find(|other| other.path == path);
        if let Some(document) = self.documents.get(&id.uri).or_else(twin) {
            self.workspace.open(&path, &document.text);
        }
    }

    pub(super) fn client_offers(&self, capability: &str) -> bool {
        self.client.as_ref().and_then(|client| client.pointer(capability))
            == Some(&Value::Bool(true))
    }

    /// The client's reply is of no interest.
    fn ask(&mut self, method: &str, params: Value, out: &mut impl Write) -> io::Result<()> {
        self.requests_made += 1;
        Message::from(Request::new(self.requests_made.into(), method.to_owned(), params)).write(out)
    }

    /// So that a change to a used file that is not open is seen.
    fn watch_files(&mut self, out: &mut impl Write) -> io::Result<()> {
        if !self.client_offers("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            return Ok(());
        }
        let registration = json!({
            "id": "rules",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": [{ "globPattern": "**/*.rules" }] },
        });
        self.ask("client/registerCapability", json!({ "registrations": [registration] }), out)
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
        if self.client_offers("/workspace/codeLens/refreshSupport") {
            self.ask("workspace/codeLens/refresh", Value::Null, out)?;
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

    /// As the client spells it: that of an open document, or else one below a folder that it has named.
    pub(super) fn uri(&self, path: &Path) -> String {
        let files = self.workspace.files();
        let identity = files.identity(path);
        let exact = self.documents.iter().find(|(_, document)| document.path == path);
        let open = exact.or_else(|| {
            self.documents.iter().find(|(_, other)| files.identity(&other.path) == identity)
        });
        let beside_open = self.documents.keys().filter_map(|uri| Some(uri.rsplit_once('/')?.0));
        let below = |folder: &str| {
            Some(uri_below(folder, identity.strip_prefix(files.identity(&path_of(folder))).ok()?))
        };
        let mut folders = beside_open
            .chain(self.folders.iter().map(String::as_str))
            .filter(|uri| uri.starts_with("file://"));
        open.map(|(uri, _)| uri.clone())
            .or_else(|| folders.find_map(below))
            .unwrap_or_else(|| uri_of(&identity))
    }

    /// Whether one file is open twice, under two names, with two texts.
    pub(super) fn has_diverging_copies(&self) -> bool {
        let mut texts = BTreeMap::new();
        self.documents.values().any(|Document { path, text, .. }| {
            texts
                .insert(self.workspace.files().identity(path), text)
                .is_some_and(|other| other != text)
        })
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
