//! The searches, on characters from the page.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::characters::Sheet;
use super::shown::Presenter;
use super::supervisor::Host;
use crate::analysis::Effort;
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::service;

#[derive(Deserialize)]
pub(super) struct Budget {
    condition: String,
    seconds: Option<u32>,
}

impl Budget {
    pub(super) fn effort<'a>(&'a self, host: &'a Host) -> Effort<'a> {
        Effort {
            condition: Some(self.condition.trim()).filter(|condition| !condition.is_empty()),
            seed: 0,
            time: self.seconds.map(|seconds| Duration::from_secs(seconds.into())),
            supervisor: host,
        }
    }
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
