//! The tests, with each counterexample as a replay.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::Host;
use super::shown::{Presenter, Shown};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::host::Supervisor;
use crate::service;
use crate::verify::{DEFAULT_CASES, Sampling};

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
    seconds: u32,
    host: &Host,
    presenter: &Presenter,
) -> Result<Tested, Error> {
    let time = Duration::from_secs(seconds.into());
    let report = service::test(
        compiled,
        Sampling { cases: DEFAULT_CASES, seed: 0, time, supervisor: host },
    )?;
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
