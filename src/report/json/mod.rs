//! Each result as the types that `--format json` writes. docs/schema.json is generated from them.
//!
//! A key that has been released keeps its name and its type.

pub(crate) mod appraisal;
pub(crate) mod battle;
pub(crate) mod combat;
pub(crate) mod diff;
pub(crate) mod events;
pub(crate) mod files;
mod landscape;
pub(crate) mod review;
pub(crate) mod roster;
pub(crate) mod rulebook;
pub(crate) mod scene;
#[cfg(test)]
mod schema;
pub(crate) mod search;
mod summary;
pub(crate) mod tournament;
pub(crate) mod tune;
pub(crate) mod verification;

use serde::Serialize;

use crate::compile::Compiled;
use crate::diagnostic::{Diagnostic, Severity};
use crate::interpret::Seat;
use crate::lang::Lang;
use crate::number::Number;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Stamped<T> {
    /// Their files and settings.
    rules: String,
    fingerprint: String,
    #[serde(flatten)]
    result: T,
}

pub(crate) fn stamped<T>(rules: &Compiled, result: T) -> Stamped<T> {
    Stamped { rules: rules.recipe.name(), fingerprint: rules.fingerprint.clone(), result }
}

pub(crate) fn seat(seat: Option<Seat>) -> Option<usize> {
    seat.map(|seat| seat as usize)
}

/// An integer where it is whole.
fn number(number: Number) -> serde_json::Number {
    let decimal = || serde_json::Number::from_f64(number.to_f64()).unwrap_or(0.into());
    number.as_whole().map_or_else(decimal, Into::into)
}

/// Lines and columns count from 1, in characters.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct DiagnosticJson {
    severity: Severity,
    code: String,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    help: Vec<String>,
}

impl From<&Diagnostic> for DiagnosticJson {
    fn from(diagnostic: &Diagnostic) -> Self {
        DiagnosticJson {
            severity: diagnostic.severity(),
            code: diagnostic.code().to_owned(),
            message: diagnostic.message(Lang::En).to_owned(),
            file: diagnostic.file().map(str::to_owned),
            line: diagnostic.line(),
            column: diagnostic.column(),
            help: diagnostic.help_with_flags().map(|help| help.en).collect(),
        }
    }
}

fn diagnostics<'a>(all: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<DiagnosticJson> {
    all.into_iter().map(Into::into).collect()
}
