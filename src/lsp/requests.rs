//! The answers to requests about a document.

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::protocol::{
    DocumentParams, completion_item, flat_symbols, nested_symbol, semantic_tokens,
};
use super::server::{Document, Reply, Server};
use crate::ide::{CompletionKind, Position};
use crate::lang::{Phrase, phrase};

type Handler = fn(&Server, &Document, &DocumentParams) -> Reply;

fn required<T>(parameter: Option<T>, name: &str) -> Result<T, (ErrorCode, String)> {
    parameter.ok_or_else(|| (ErrorCode::InvalidParams, format!("missing field `{name}`")))
}

fn position(params: &DocumentParams) -> Result<Position, (ErrorCode, String)> {
    required(params.position, "position")
}

impl Server {
    pub(super) fn answer(&self, method: &str, params: Value) -> Reply {
        let handler: Handler = match method {
            "textDocument/completion" => Server::completion,
            "textDocument/hover" => Server::hover,
            "textDocument/definition" => Server::definition,
            "textDocument/references" => Server::references,
            "textDocument/prepareRename" => Server::prepare_rename,
            "textDocument/rename" => Server::rename,
            "textDocument/codeAction" => Server::quick_fixes,
            "textDocument/codeLens" => Server::test_results,
            "textDocument/documentSymbol" => Server::outline,
            "textDocument/formatting" => |server, document, _| {
                Ok(json!(Vec::from_iter(server.workspace.format(&document.path))))
            },
            "textDocument/semanticTokens/full" => |server, document, _| {
                Ok(semantic_tokens(&server.workspace.highlights(&document.path)))
            },
            _ => return Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        };
        let invalid = |reason: String| (ErrorCode::InvalidParams, reason);
        let params: DocumentParams =
            serde_json::from_value(params).map_err(|error| invalid(error.to_string()))?;
        match self.documents.get(&params.text_document.uri) {
            Some(document) if document.is_rules || method == "textDocument/codeAction" => {
                handler(self, document, &params)
            }
            Some(_) => Ok(Value::Null),
            None => Err(invalid("that document is not open".to_owned())),
        }
    }

    fn refused(&self, reason: Phrase) -> (ErrorCode, String) {
        (ErrorCode::RequestFailed, reason.get(self.workspace.lang).to_owned())
    }

    fn completion(&self, document: &Document, params: &DocumentParams) -> Reply {
        let (range, mut found) =
            self.workspace.completions(&document.path, position(params)?).unwrap_or_default();
        if !self.client_offers("/textDocument/completion/completionItem/snippetSupport") {
            found.retain(|item| item.kind != CompletionKind::Snippet);
        }
        let items: Value = found
            .iter()
            .enumerate()
            .map(|(order, item)| completion_item(item, range, order))
            .collect();
        // Each letter may switch an item between its name and its alias, so the client must ask again.
        Ok(json!({ "isIncomplete": true, "items": items }))
    }

    fn outline(&self, document: &Document, params: &DocumentParams) -> Reply {
        let headings = self.workspace.outline(&document.path);
        Ok(
            match self
                .client_offers("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")
            {
                true => headings.iter().map(nested_symbol).collect(),
                false => headings
                    .iter()
                    .flat_map(|heading| flat_symbols(heading, &params.text_document.uri))
                    .collect(),
            },
        )
    }

    fn hover(&self, document: &Document, params: &DocumentParams) -> Reply {
        let found = self.workspace.hover(&document.path, position(params)?);
        Ok(json!(found.map(|(range, lines)| json!({ "range": range, "contents": { "kind": "plaintext", "value": lines.join("\n") } }))))
    }

    fn definition(&self, document: &Document, params: &DocumentParams) -> Reply {
        let found = self.workspace.definition(&document.path, position(params)?);
        Ok(json!(found.and_then(|place| self.location(&place))))
    }

    fn references(&self, document: &Document, params: &DocumentParams) -> Reply {
        let with_declaration = params.context["includeDeclaration"] != false;
        let found = self.workspace.references(&document.path, position(params)?, with_declaration);
        Ok(found.iter().filter_map(|place| self.location(place)).collect())
    }

    fn prepare_rename(&self, document: &Document, params: &DocumentParams) -> Reply {
        let (range, name) = self
            .workspace
            .renamed_at(&document.path, position(params)?)
            .map_err(|reason| self.refused(reason))?;
        Ok(json!({ "range": range, "placeholder": name }))
    }

    fn rename(&self, document: &Document, params: &DocumentParams) -> Reply {
        if self.built_ins.holds(&document.path) {
            return Err(self.refused(phrase!(
                "the built-in rules cannot be changed",
                "組み込みルールは変更できません"
            )));
        }
        if self.has_diverging_copies() {
            return Err(self.refused(phrase!(
                "a file is open twice with different text; save or close one first",
                "同じファイルが別の内容で二つ開かれています。先に片方を保存するか閉じてください"
            )));
        }
        let new_name = required(params.new_name.as_ref(), "newName")?;
        let edits = self
            .workspace
            .rename(&document.path, position(params)?, new_name)
            .map_err(|reason| self.refused(reason))?;
        Ok(
            json!({ "changes": edits.iter().map(|(path, edits)| (self.uri(path), json!(edits))).collect::<Value>() }),
        )
    }

    fn quick_fixes(&self, document: &Document, params: &DocumentParams) -> Reply {
        let range = required(params.range, "range")?;
        let mut actions = Vec::new();
        for found in self.findings(document).problems {
            for (title, edit) in found
                .fixes
                .iter()
                .filter(|(_, edit)| found.range.touches(range) || edit.range.touches(range))
            {
                actions.push(json!({
                    "title": title,
                    "kind": "quickfix",
                    "isPreferred": true,
                    "diagnostics": [self.diagnostic(&found)],
                    "edit": { "changes": { &params.text_document.uri: [edit] } },
                }));
            }
        }
        Ok(actions.into())
    }

    /// A lens with no command is only a label.
    fn test_results(&self, document: &Document, _: &DocumentParams) -> Reply {
        let tests = self.findings(document).tests.into_iter();
        Ok(tests.map(|test| json!({ "range": test.range, "command": { "title": test.summary, "command": "" } })).collect())
    }
}
