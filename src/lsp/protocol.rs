//! The protocol's shapes, as far as this server reads and writes them.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::ide::{Completion, CompletionKind, Heading, Highlight, Position, Range, Role};
use crate::vocabulary::Kind;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DocumentId {
    pub(super) uri: String,
    pub(super) language_id: Option<String>,
    pub(super) text: Option<String>,
    pub(super) version: Option<i64>,
}

/// The parameters of any message about one document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DocumentParams {
    pub(super) text_document: DocumentId,
    pub(super) position: Option<Position>,
    pub(super) range: Option<Range>,
    pub(super) new_name: Option<String>,
    #[serde(default)]
    pub(super) content_changes: Vec<ContentChange>,
    #[serde(default)]
    pub(super) context: Value,
}

#[derive(Deserialize)]
pub(super) struct ContentChange {
    pub(super) range: Option<Range>,
    pub(super) text: String,
}

pub(super) fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "completionProvider": { "triggerCharacters": [".", "．", "\"", "/", ":", "：", ",", "、"] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "codeLensProvider": {},
        "semanticTokensProvider": {
            "legend": { "tokenTypes": Highlight::ALL, "tokenModifiers": ["declaration"] },
            "full": true,
        },
    })
}

/// `order` keeps the list as it was made: the rules' own names before the language's words.
pub(super) fn completion_item(item: &Completion, range: Range, order: usize) -> Value {
    let kind = match item.kind {
        CompletionKind::Function => 3,
        CompletionKind::Field => 5,
        CompletionKind::Name => 6,
        CompletionKind::Keyword => 14,
        CompletionKind::Snippet => 15,
        CompletionKind::File => 17,
    };
    json!({
        "label": item.label,
        "kind": kind,
        "detail": item.detail,
        "documentation": item.documentation,
        "filterText": item.filter,
        "sortText": format!("{order:05}"),
        "insertTextFormat": if item.kind == CompletionKind::Snippet { 2 } else { 1 },
        "textEdit": { "range": range, "newText": item.text },
    })
}

pub(super) fn document_symbol(
    heading: &Heading,
    [title, whole]: [Range; 2],
    children: Vec<Value>,
) -> Value {
    let kind = match heading.role {
        Some(Role::Declared(Kind::Game | Kind::Combat)) => 2,
        Some(Role::Declared(Kind::Technique | Kind::Grade | Kind::Art)) => 5,
        Some(Role::Declared(Kind::Stat)) => 7,
        Some(Role::Declared(Kind::School | Kind::Tag)) => 10,
        Some(Role::Declared(Kind::Status)) => 22,
        Some(Role::Function) => 12,
        Some(Role::Param | Role::Local) => 14,
        None if heading.title.text().starts_with(char::is_alphabetic) => 8,
        None => 15,
    };
    json!({
        "name": heading.title.text(),
        "detail": heading.keyword,
        "kind": kind,
        "range": whole,
        "selectionRange": title,
        "children": children,
    })
}

/// Five numbers a token, with each position given from the one before.
pub(super) fn semantic_tokens(highlights: &[(Range, Highlight, bool)]) -> Value {
    let mut data = Vec::new();
    let mut last = Position::default();
    for &(Range { start, end }, highlight, is_declaration) in highlights {
        let column = start.character - if start.line == last.line { last.character } else { 0 };
        data.extend([start.line - last.line, column, end.character - start.character]);
        data.extend([highlight as usize, is_declaration.into()]);
        last = start;
    }
    json!({ "data": data })
}
