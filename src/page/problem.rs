//! Diagnostics as the page lists them.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Remedy, problem};
use crate::lang::Lang;
use crate::limits;
use crate::source::{Span, excerpt};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Problem {
    is_error: bool,
    message: String,
    help: Vec<String>,
    remedy: Option<Remedy>,
    place: Option<Place>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Place {
    file: String,
    line: usize,
    quote: String,
}

pub(super) fn problems<'a>(
    all: impl IntoIterator<Item = &'a Diagnostic>,
    lang: Lang,
) -> Vec<Problem> {
    let one = |found: &Diagnostic| Problem {
        is_error: found.is_error(),
        message: found.message(lang).to_owned(),
        help: found.0.help.iter().map(|help| help.get(lang).to_owned()).collect(),
        remedy: found.0.remedy.clone(),
        place: found.0.span.as_ref().and_then(place),
    };
    all.into_iter().take(limits::DIAGNOSTICS).map(one).collect()
}

/// Text from a control has no name, or a flag's, and no place worth showing.
pub(super) fn place(span: &Span) -> Option<Place> {
    let file = span.source.name.clone();
    let is_a_file = !file.is_empty() && !file.starts_with("--");
    is_a_file.then(|| Place { file, line: span.line(), quote: excerpt(span.first_line().trim()) })
}

pub(super) fn malformed(error: &serde_json::Error) -> Diagnostic {
    problem!(Usage, "this cannot be read: {error}", "読み取れない値があります：{error}")
}
