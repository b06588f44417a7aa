//! Diagnostics as the page lists them.

use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, problem};
use crate::lang::Lang;
use crate::limits;
use crate::source::{Span, excerpt};

pub(super) fn problems<'a>(all: impl IntoIterator<Item = &'a Diagnostic>, lang: Lang) -> Value {
    let one = |found: &Diagnostic| {
        json!({
            "is_error": found.is_error(),
            "message": found.message(lang),
            "help": found.0.help.iter().map(|help| help.get(lang)).collect::<Value>(),
            "place": found.0.span.as_ref().and_then(place),
        })
    };
    all.into_iter().take(limits::DIAGNOSTICS).map(one).collect()
}

/// Text from a control has no name, or a flag's, and no place worth showing.
pub(super) fn place(span: &Span) -> Option<Value> {
    let source = &span.source;
    let line = excerpt(span.first_line().trim());
    let is_a_file = !source.name.is_empty() && !source.name.starts_with("--");
    is_a_file.then(|| json!({ "file": source.name, "line": span.line(), "quote": line }))
}

pub(super) fn malformed(error: &serde_json::Error) -> Diagnostic {
    problem!(Usage, "this cannot be read: {error}", "読み取れない値があります：{error}")
}
