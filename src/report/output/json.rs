//! What all JSON results share. docs/json.md lists the keys.

use serde::Serialize;
use serde_json::{Value, json};

use crate::compile::Compiled;
use crate::diagnostic::Diagnostic;
use crate::interpret::Seat;
use crate::lang::Lang;
use crate::number::Number;

/// A result, under the name and fingerprint of its rules.
#[derive(Serialize)]
pub(crate) struct Stamped<T> {
    rules: String,
    fingerprint: String,
    #[serde(flatten)]
    result: T,
}

pub(crate) fn stamped<T: Serialize>(rules: &Compiled, result: T) -> Stamped<T> {
    Stamped { rules: rules.recipe.name(), fingerprint: rules.fingerprint.clone(), result }
}

/// Also escapes what would act on a terminal or end a `<script>`, which JSON allows raw.
pub(crate) fn to_string(value: &impl Serialize) -> String {
    let is_active = |c: char| matches!(c, '<' | '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let raw = serde_json::to_string_pretty(value).unwrap_or_default();
    let mut text = String::with_capacity(raw.len() + 1);
    for c in raw.chars().chain(['\n']) {
        if is_active(c) { text += &format!("\\u{:04x}", c as u32) } else { text.push(c) }
    }
    text
}

pub(crate) fn seat(seat: Option<Seat>) -> Option<usize> {
    seat.map(|seat| seat as usize)
}

/// An integer where it is whole.
pub(crate) fn number(number: Number) -> Value {
    number.as_whole().map_or_else(|| json!(number.to_f64()), Value::from)
}

pub(crate) fn diagnostic(diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "code": diagnostic.code(),
        "message": diagnostic.message(Lang::En),
        "file": diagnostic.file(),
        "line": diagnostic.line(),
        "column": diagnostic.column(),
        "help": diagnostic.0.help.iter().map(|help| &help.en).collect::<Vec<_>>(),
    })
}

pub(crate) fn diagnostics<'a>(all: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Value> {
    all.into_iter().map(diagnostic).collect()
}
