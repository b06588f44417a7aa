//! The results of tests, properties and laws.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::{DiagnosticJson, diagnostics, number};
use crate::compile::Compiled;
use crate::report::verification::{MOST_IN_JSON, TestReport, spelt};
use crate::verify::{CheckKind, CheckResult, Proof, Record, Unseen};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct TestJson<'a> {
    passed: bool,
    interrupted: bool,
    results: Vec<ResultJson<'a>>,
    records: Vec<RecordJson<'a>>,
    never_activated: Vec<&'a str>,
    /// Those of `never_activated` that no battle can activate.
    cannot_be_activated: Vec<&'a str>,
    never_reached: Vec<UnreachedJson<'a>>,
    diagnostics: Vec<DiagnosticJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ResultJson<'a> {
    name: &'a str,
    passed: bool,
    unfinished: bool,
    counterexample: Option<[String; 2]>,
    kind: CheckKind,
    rules: String,
    fingerprint: &'a str,
    /// All that there are if it is proved, up to 2^53 − 1. Otherwise the random ones.
    cases: u64,
    hunted: u64,
    proved: bool,
    proved_up_to: Option<u64>,
    /// Whether a failing rule stopped some cases.
    stopped: bool,
    /// Whether no counterexample has fewer techniques.
    simplest: Option<bool>,
    diagnostic: Option<DiagnosticJson>,
    values: Option<IndexMap<&'a str, String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct UnreachedJson<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    unreachable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RecordJson<'a> {
    name: &'a str,
    /// `most` or `least`.
    kind: &'static str,
    /// `null`, as `pair` is, if no pair was found.
    value: Option<serde_json::Number>,
    exact: Option<String>,
    pair: Option<[String; 2]>,
    proved: bool,
    diagnostic: Option<DiagnosticJson>,
}

fn record<'a>(record: &'a Record, compiled: &Compiled) -> RecordJson<'a> {
    let best = record.best.as_ref();
    RecordJson {
        name: &record.title.en,
        kind: if record.is_most { "most" } else { "least" },
        value: best.map(|(value, _)| number(*value)),
        exact: best.map(|(value, _)| value.to_string()),
        pair: best
            .zip(compiled.duel().ok())
            .map(|((_, pair), rules)| pair.each_ref().map(|build| build.spell(rules))),
        proved: record.is_proved,
        diagnostic: record.fault.as_ref().map(Into::into),
    }
}

fn result<'a>(result: &'a CheckResult, compiled: &'a Compiled) -> ResultJson<'a> {
    let failure = result.failure.as_ref();
    let rules = compiled.duel().ok().map(Arc::as_ref);
    ResultJson {
        name: &result.title.en,
        passed: result.passed(),
        unfinished: result.is_unfinished(),
        counterexample: failure.and_then(|failure| spelt(failure, rules)),
        kind: result.kind,
        rules: compiled.recipe.name(),
        fingerprint: &compiled.fingerprint,
        cases: result.cases.min(MOST_IN_JSON) as u64,
        hunted: result.hunted,
        proved: result.is_proved(),
        proved_up_to: match result.proof {
            Proof::UpTo(bound) if failure.is_none() && !result.has_stopped_battles => Some(bound),
            _ => None,
        },
        stopped: result.has_stopped_battles,
        simplest: failure.map(|failure| failure.is_simplest),
        diagnostic: failure.map(|failure| (&failure.error).into()),
        values: failure.map(|failure| failure.readings().collect()),
    }
}

impl<'a> TestJson<'a> {
    /// One for all of them.
    pub(crate) fn new(reports: &[&'a TestReport]) -> Self {
        let runs = || reports.iter().map(|report| &report.verification);
        let results = reports.iter().flat_map(|TestReport { compiled, verification }| {
            verification.results.iter().map(|checked| result(checked, compiled))
        });
        let records = reports.iter().flat_map(|TestReport { compiled, verification }| {
            verification.records.iter().map(|found| record(found, compiled))
        });
        let techniques = reports.iter().flat_map(|TestReport { compiled, verification }| {
            verification.never_activated.iter().filter_map(|unseen| {
                Some((
                    &*compiled.duel().ok()?.techniques[unseen.what].about.name,
                    unseen.is_impossible,
                ))
            })
        });
        let places =
            runs().flat_map(|run| &run.never_reached).map(|Unseen { what, is_impossible }| {
                UnreachedJson {
                    file: &what.source.name,
                    line: what.line(),
                    column: what.column(),
                    unreachable: *is_impossible,
                }
            });
        TestJson {
            passed: runs().all(|run| run.passed()),
            interrupted: runs().any(|run| run.was_interrupted()),
            results: results.collect(),
            records: records.collect(),
            never_activated: techniques.clone().map(|(name, _)| name).collect(),
            cannot_be_activated: techniques
                .filter_map(|(name, is_impossible)| is_impossible.then_some(name))
                .collect(),
            never_reached: places.collect(),
            diagnostics: diagnostics(runs().flat_map(|run| &run.warnings)),
        }
    }
}
