//! The tests, with each counterexample as a replay.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Host;
use super::shown::{Presenter, Shown};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::host::Supervisor;
use crate::service;
use crate::verify::{DEFAULT_CASES, Sampling};

/// Few enough to be tried between two edits, on a phone too.
const BRIEF_CASES: u64 = 2_000;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Thoroughness {
    Brief,
    Full,
    /// With a minute more for the proofs.
    Minute,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Tested {
    shown: Shown,
    count: usize,
    failed: usize,
    unproved: usize,
    /// Each counterexample's title, and its battle as the replay's JSON.
    replays: Vec<(String, String)>,
}

pub(super) fn test(
    compiled: &Arc<Compiled>,
    thoroughness: Thoroughness,
    host: &Host,
    presenter: &Presenter,
) -> Result<Tested, Error> {
    let (cases, time) = match thoroughness {
        Thoroughness::Brief => (BRIEF_CASES, Duration::ZERO),
        Thoroughness::Full => (DEFAULT_CASES, Duration::ZERO),
        Thoroughness::Minute => (DEFAULT_CASES, Duration::from_secs(60)),
    };
    let report = service::test(compiled, Sampling { cases, seed: 0, time, supervisor: host })?;
    host.go_on(1.0)?;
    let results = &report.verification.results;
    let replays = report.replays(presenter.lang);
    let held = results.iter().filter(|result| result.failure.is_none());
    Ok(Tested {
        shown: presenter.show(&report),
        count: results.len(),
        failed: results.len() - held.clone().count(),
        unproved: held.filter(|result| !result.is_proved()).count(),
        replays: replays.map(|(title, replay)| (title.to_owned(), replay.0)).collect(),
    })
}
