//! The searches, on characters from the page.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::amend::Amendment;
use super::catalogue::amendment;
use super::characters::Sheet;
use super::shown::{Bilingual, Presenter};
use super::supervisor::Host;
use crate::analysis::{Effort, Narrowing, Starts, Targets, Wishes};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::lang::Lang;
use crate::report::Report;
use crate::report::formula::number_in_words;
use crate::report::json::appraisal::AppraisalJson;
use crate::report::json::search::{BalanceJson, SweepJson};
use crate::report::json::tune::TuneJson;
use crate::service;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Budget {
    narrowing: Narrowing,
    seconds: Option<f64>,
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Searched {
    shown: Bilingual,
    /// The strong builds that it found, for the next search to start from.
    pool: Vec<String>,
    /// What it suggests, as the page's controls would make it.
    patches: Vec<Patch>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Patch {
    /// In English and in Japanese, if it is one of several.
    label: Option<[String; 2]>,
    changes: Vec<Amendment>,
}

impl Searched {
    fn new(report: &impl Report, pool: Vec<String>, presenter: &Presenter) -> Searched {
        Searched {
            shown: presenter.in_both(|presenter| presenter.show(report)),
            pool,
            patches: Vec::new(),
        }
    }
}

pub(super) fn balance(
    compiled: &Arc<Compiled>,
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Searched, Error> {
    let report = service::balance(compiled, effort)?;
    Ok(Searched::new(&report, BalanceJson::new(&report).pool, presenter))
}

pub(super) fn sweep(
    compiled: &Arc<Compiled>,
    range: &str,
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Searched, Error> {
    let mut report = service::sweep(compiled, range, effort)?;
    let path = report.sweep.path.clone();
    let shown = presenter.in_both(|presenter| {
        report.sweep.path.clone_from(&path);
        let files = presenter.files(&report);
        report.sweep.path = number_in_words(&path, &report.rules, presenter.lang);
        presenter.show_page(&report.page(presenter.lang), files)
    });
    Ok(Searched { shown, pool: SweepJson::new(&report).pool, patches: Vec::new() })
}

pub(super) fn counter(
    compiled: &Arc<Compiled>,
    opponents: &[Sheet],
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Searched, Error> {
    let rules = compiled.duel()?;
    let opponents =
        opponents.iter().map(|sheet| sheet.character(rules)).collect::<Result<_, _>>()?;
    Ok(Searched::new(&service::counter(compiled, opponents, effort)?, vec![], presenter))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Reviewed {
    shown: Bilingual,
    /// Each change in English and in Japanese, with the character as it leaves it.
    edits: Vec<([String; 2], Sheet)>,
}

pub(super) fn review(
    compiled: &Arc<Compiled>,
    (sheet, against): (&Sheet, Option<&[Sheet]>),
    kept: &[String],
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Reviewed, Error> {
    let rules = compiled.duel()?;
    let characters = |sheets: &[Sheet]| sheets.iter().map(|sheet| sheet.character(rules)).collect();
    let against = against.map(characters).transpose()?;
    let report = service::review(compiled, sheet.character(rules)?, against, kept, effort)?;
    let edits = report.review.improvements.iter().map(|each| {
        let label = [Lang::En, Lang::Ja].map(|lang| report.steps(each, lang));
        (label, Sheet::of(&report.character.rebuilt(each.build.clone()), rules))
    });
    Ok(Reviewed {
        shown: presenter.in_both(|presenter| presenter.show(&report)),
        edits: edits.collect(),
    })
}

pub(super) fn tune(
    compiled: &Arc<Compiled>,
    wishes: &Wishes,
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Searched, Error> {
    let mut report = service::tune(compiled, wishes, effort)?;
    let changes = report.tuning.changes.clone();
    let shown = presenter.in_both(|presenter| {
        report.tuning.changes.clone_from(&changes);
        let files = presenter.files(&report);
        for change in &mut report.tuning.changes {
            change.path = number_in_words(&change.path, &report.rules, presenter.lang);
        }
        presenter.show_page(&report.page(presenter.lang), files)
    });
    let changes = Vec::from_iter(changes.iter().map(|change| amendment(change, compiled)));
    let patches = Vec::from_iter((!changes.is_empty()).then_some(Patch { label: None, changes }));
    Ok(Searched { shown, pool: TuneJson::new(&report).pool, patches })
}

/// An entrant must be legal under one set of rules or the other.
pub(super) fn diff(
    compiled: &[Arc<Compiled>; 2],
    sheets: Option<&[Sheet]>,
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Searched, Error> {
    let mut veterans = Vec::new();
    let mut newcomers = Vec::new();
    for sheet in sheets.unwrap_or_default() {
        match sheet.character(compiled[0].duel()?) {
            Ok(character) => veterans.push(character),
            Err(_) => newcomers.push(sheet.character(compiled[1].duel()?)?),
        }
    }
    let entrants = sheets.map(|_| [veterans, newcomers]);
    Ok(Searched::new(&service::diff(compiled, entrants, false, effort)?, vec![], presenter))
}

pub(super) fn appraise(
    compiled: &Arc<Compiled>,
    name: &str,
    effort: Effort<'_>,
    presenter: &Presenter,
) -> Result<Searched, Error> {
    let report = service::appraise(compiled, name, Targets::default(), effort)?;
    let patches = report.appraisal.advice.suggestions.iter().map(|attempt| Patch {
        label: Some([Lang::En, Lang::Ja].map(|lang| report.in_words(attempt, lang))),
        changes: attempt.changes.iter().map(|change| amendment(change, compiled)).collect(),
    });
    Ok(Searched {
        patches: patches.collect(),
        ..Searched::new(&report, AppraisalJson::new(&report).pool, presenter)
    })
}
