//! A verdict on one technique.

use indexmap::IndexSet;
use serde::Serialize;

use super::search::{ScopeJson, scope};
use super::tune::{AdjustmentJson, adjustment};
use crate::analysis::{Appraisal, Attempt, Certainty, Rating, Share, StartsRead};
use crate::report::appraisal::AppraisalReport;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct AppraisalJson<'a> {
    name: &'a str,
    verdict: Rating,
    /// Whether the search is settled, and the verdict holds from `low` to `high`.
    sure: bool,
    proven: bool,
    settled: bool,
    /// The best score, from -1 to 1, of a build that uses it against the metagame without it.
    edge: Option<f64>,
    edge_exact: bool,
    edge_build: Option<String>,
    share: f64,
    low: f64,
    high: f64,
    /// The same score against the metagame with it.
    margin: Option<f64>,
    suggestions: Vec<AttemptJson<'a>>,
    tried: Vec<AttemptJson<'a>>,
    /// The other techniques whose shares it moves.
    shifts: Vec<ShiftJson<'a>>,
    best_builds: Vec<String>,
    /// Two builds whose battle shows it.
    battle: Option<[String; 2]>,
    scope: ScopeJson<'a>,
    starts: StartsRead,
    interrupted: bool,
    pub(crate) pool: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct AttemptJson<'a> {
    changes: Vec<AdjustmentJson<'a>>,
    share: f64,
    proven: bool,
    settled: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ShiftJson<'a> {
    name: &'a str,
    share: f64,
    /// Without the technique that is appraised.
    old_share: f64,
}

fn attempt(Attempt { changes, share, certainty }: &Attempt) -> AttemptJson<'_> {
    AttemptJson {
        changes: changes.iter().map(adjustment).collect(),
        share: share.value,
        proven: *certainty == Some(Certainty::Proven),
        settled: *certainty >= Some(Certainty::Settled),
    }
}

impl<'a> AppraisalJson<'a> {
    pub(crate) fn new(report: &'a AppraisalReport) -> Self {
        let AppraisalReport { rules, appraisal, battle, .. } = report;
        let Appraisal { with, without, edge, advice, .. } = appraisal;
        let Share { value: share, low, high } = appraisal.share();
        let shift = |id: usize| ShiftJson {
            name: &rules.techniques[id].about.name,
            share: with.metagame.shares[id],
            old_share: without.metagame.shares[id],
        };
        let pool = IndexSet::<_>::from_iter(with.pool.iter().chain(&without.pool));
        AppraisalJson {
            name: &rules.techniques[appraisal.technique].about.name,
            verdict: appraisal.rating,
            sure: report.is_sure(),
            proven: with.is_proven() && without.is_proven(),
            settled: with.is_settled() && without.is_settled(),
            edge: edge.best.as_ref().map(|(_, score)| *score),
            edge_exact: edge.is_exact,
            edge_build: edge.best.as_ref().map(|(build, _)| build.spell(rules)),
            share,
            low,
            high,
            margin: appraisal.margin().map(|(_, score)| *score),
            suggestions: advice.suggestions.iter().map(attempt).collect(),
            tried: advice.tried.iter().map(attempt).collect(),
            shifts: report.shifted().into_iter().map(shift).collect(),
            best_builds: appraisal.users().iter().map(|(build, _)| build.spell(rules)).collect(),
            battle: battle
                .as_ref()
                .map(|battle| battle.fighters.each_ref().map(|fighter| fighter.build.spell(rules))),
            scope: scope(&report.narrowing),
            starts: with.starts,
            interrupted: appraisal.was_interrupted,
            pool: pool.iter().map(|build| build.spell(rules)).collect(),
        }
    }
}
