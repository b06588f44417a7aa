//! The searches, on characters from the page.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::amend::KnobName;
use super::characters::Sheet;
use super::shown::Presenter;
use super::supervisor::Host;
use crate::analysis::{Effort, Narrowing, Starts, Wishes};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::report::Report;
use crate::service;

#[derive(Deserialize)]
pub(super) struct Budget {
    narrowing: Narrowing,
    seconds: Option<f64>,
    #[serde(default)]
    starts: Starts,
}

impl Budget {
    pub(super) fn effort<'a>(&'a self, host: &'a Host) -> Effort<'a> {
        Effort {
            narrowing: &self.narrowing,
            seed: 0,
            starts: &self.starts,
            time: self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            supervisor: host,
        }
    }
}

/// With the strong builds that it found, for the next search to start from.
pub(super) fn show(report: &impl Report, presenter: &Presenter) -> Value {
    let mut shown = presenter.show(report);
    shown["pool"] = json!(report.json())["pool"].take();
    shown
}

pub(super) fn counter(
    compiled: &Arc<Compiled>,
    opponents: &[Sheet],
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Value, Error> {
    let rules = compiled.duel()?;
    let opponents =
        opponents.iter().map(|sheet| sheet.character(rules)).collect::<Result<_, _>>()?;
    Ok(presenter.show(&service::counter(compiled, opponents, effort)?))
}

/// With each change as the page's controls would make it.
pub(super) fn tune(
    compiled: &Arc<Compiled>,
    wishes: &Wishes,
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Value, Error> {
    let report = service::tune(compiled, wishes, effort)?;
    let changes = report.tuning.changes.iter();
    let mut shown = show(&report, presenter);
    shown["changes"] = changes
        .map(|change| json!({ "knob": KnobName::at(&change.path), "value": change.new }))
        .collect();
    Ok(shown)
}

/// An entrant must be legal under one set of rules or the other.
pub(super) fn diff(
    compiled: &[Arc<Compiled>; 2],
    sheets: Option<&[Sheet]>,
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Value, Error> {
    let mut veterans = Vec::new();
    let mut newcomers = Vec::new();
    for sheet in sheets.unwrap_or_default() {
        match sheet.character(compiled[0].duel()?) {
            Ok(character) => veterans.push(character),
            Err(_) => newcomers.push(sheet.character(compiled[1].duel()?)?),
        }
    }
    let entrants = sheets.map(|_| [veterans, newcomers]);
    Ok(presenter.show(&service::diff(compiled, entrants, false, effort)?))
}
