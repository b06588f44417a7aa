//! The tests, with each counterexample as a replay.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::Host;
use super::shown::Presenter;
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::host::Supervisor;
use crate::service;
use crate::verify::{DEFAULT_CASES, Sampling};

pub(super) fn test(
    compiled: &Arc<Compiled>,
    seconds: u32,
    host: &Host,
    presenter: &Presenter,
) -> Result<Value, Error> {
    let time = Duration::from_secs(seconds.into());
    let report = service::test(
        compiled,
        Sampling { cases: DEFAULT_CASES, seed: 0, time, supervisor: host },
    )?;
    host.go_on(1.0)?;
    let results = &report.verification.results;
    let replays = report
        .replays(presenter.lang)
        .map(|(title, replay)| json!({ "title": title, "battle": replay.0 }));
    Ok(json!({
        "shown": presenter.show(&report),
        "count": results.len(),
        "failed": results.iter().filter(|result| result.failure.is_some()).count(),
        "unproved": results.iter().filter(|result| result.failure.is_none() && !result.is_proved()).count(),
        "replays": replays.collect::<Value>(),
    }))
}
