//! The commands that check or write files.

use serde::Serialize;

use super::DiagnosticJson;
use crate::report::check::{CheckReport, Sound};
use crate::report::output::Lazy;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct CheckJson<'a> {
    /// The last that were sound.
    rules: Option<String>,
    fingerprint: Option<&'a str>,
    diagnostics: Lazy<'a, DiagnosticJson>,
}

impl<'a> CheckJson<'a> {
    pub(crate) fn new(report: &'a CheckReport) -> Self {
        let last = report.sound.iter().rev().find_map(|sound| match sound {
            Sound::Rules(compiled) => Some((compiled.recipe.name(), &*compiled.fingerprint)),
            Sound::Character { .. } | Sound::Scene { .. } => None,
        });
        let (rules, fingerprint) = last.unzip();
        let diagnostics = Lazy::new(|| report.diagnostics.iter().map(Into::into));
        CheckJson { rules, fingerprint, diagnostics }
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Started {
    pub(crate) written: Vec<String>,
    pub(crate) kept: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Formatted {
    pub(crate) changed: Vec<String>,
    /// With `--diff`, the lines of a unified diff of them all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) diff: Option<Vec<String>>,
    #[serde(skip)]
    pub(crate) is_rewritten: bool,
}
