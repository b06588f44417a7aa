//! The protocol's shapes, as far as this server reads and writes them.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::compile::Role;
use crate::ide::{Completion, CompletionKind, Heading, Highlight, Position, Range};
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
        "completionProvider": { "triggerCharacters": [".", "．", "の", "\"", "/", ":", "：", ",", "、"] },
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

fn symbol_kind(heading: &Heading) -> u8 {
    match heading.role {
        Some(Role::Declared(Kind::Game | Kind::Combat)) => 2,
        Some(Role::Declared(Kind::Stat)) => 7,
        Some(Role::Declared(Kind::School | Kind::Tag)) => 10,
        Some(Role::Declared(Kind::Status)) => 22,
        Some(Role::Declared(_)) => 5,
        Some(Role::Function) => 12,
        Some(Role::Param | Role::Local) => 14,
        None if heading.title.starts_with(char::is_alphabetic) => 8,
        None => 15,
    }
}

pub(super) fn nested_symbol(heading: &Heading) -> Value {
    json!({
        "name": heading.title,
        "detail": heading.keyword,
        "kind": symbol_kind(heading),
        "range": heading.range,
        "selectionRange": heading.title_range,
        "children": Value::from_iter(heading.members.iter().map(nested_symbol)),
    })
}

/// For a client that does not take nested symbols: the heading, and then its members.
pub(super) fn flat_symbols(heading: &Heading, uri: &str) -> Vec<Value> {
    let symbol = |heading: &Heading, container: Option<&str>| {
        let location = json!({ "uri": uri, "range": heading.range });
        json!({ "name": heading.title, "kind": symbol_kind(heading), "location": location, "containerName": container.unwrap_or_default() })
    };
    let members = heading.members.iter().map(|member| symbol(member, Some(&heading.title)));
    [symbol(heading, None)].into_iter().chain(members).collect()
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
