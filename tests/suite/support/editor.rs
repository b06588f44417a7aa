//! Documents in an editor, written with `‸` where the cursor is.

use serde_json::{Value, json};

use super::client::Client;
use super::{Folder, items, text};

pub(crate) struct Editor {
    pub(crate) folder: Folder,
    pub(crate) client: Client,
    /// The document that was last typed into, its text, and its cursor.
    pub(crate) uri: String,
    pub(crate) text: String,
    position: Value,
}

impl Editor {
    pub(crate) fn new(folder: Folder, locale: &str) -> Editor {
        let root = format!("file://{}", folder.path("").canonicalize().unwrap().display());
        let capabilities = json!({ "textDocument": {
            "completion": { "completionItem": { "snippetSupport": true } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        } });
        let client = Client::start(
            folder.command("lsp"),
            json!({ "locale": locale, "rootUri": root, "capabilities": capabilities }),
        );
        Editor { folder, client, uri: root, text: String::new(), position: Value::Null }
    }

    pub(crate) fn english() -> Editor {
        Editor::new(Folder::new(), "en")
    }

    pub(crate) fn uri_of(&self, name: &str) -> String {
        format!("file://{}/{name}", self.folder.path("").canonicalize().unwrap().display())
    }

    pub(crate) fn type_in(&mut self, name: &str, marked: &str) -> &mut Editor {
        let before = marked.split('‸').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.position = json!({ "line": before.matches('\n').count(), "character": column });
        self.uri = self.uri_of(name);
        self.text = marked.replace('‸', "");
        self.client.open(&self.uri, &self.text);
        self
    }

    /// `v.rules`: the official rules, then these lines.
    pub(crate) fn variant(&mut self, marked: &str) -> &mut Editor {
        self.type_in("v.rules", &format!("use \"setsugekka\"\n{marked}"))
    }

    /// The whole reply to a request at the cursor.
    pub(crate) fn ask_with(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri });
        params["position"] = self.position.clone();
        params["range"] = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 9999, "character": 0 } });
        self.client.request(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, method: &str) -> Value {
        let reply = self.ask_with(method, json!({}));
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].clone()
    }

    pub(crate) fn labels(&mut self) -> Vec<String> {
        items(&self.ask("completion")["items"])
            .iter()
            .map(|item| text(&item["label"]).to_owned())
            .collect()
    }

    pub(crate) fn problems(&mut self) -> Vec<Value> {
        self.client.diagnostics(&self.uri)
    }
}

/// The text with the edits made, counting columns in UTF-16 units as an editor does.
pub(crate) fn edited(original: &str, edits: &[Value]) -> String {
    let mut units: Vec<u16> = original.encode_utf16().collect();
    let offset = |position: &Value| {
        let above =
            original.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        above.map(|line| line.encode_utf16().count()).sum::<usize>()
            + position["character"].as_u64().unwrap() as usize
    };
    for edit in edits.iter().rev() {
        units.splice(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            text(&edit["newText"]).encode_utf16(),
        );
    }
    String::from_utf16(&units).unwrap()
}
