//! A tuned patch.

use serde::Serialize;

use super::number;
use super::search::{ScopeJson, ShareJson, scope, shares, spelt};
use crate::analysis::{Adjustment, Measure, Miss, StartsRead};
use crate::report::tune::TuneReport;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct TuneJson<'a> {
    met: bool,
    proven: bool,
    settled: bool,
    scope: ScopeJson<'a>,
    starts: StartsRead,
    interrupted: bool,
    tried: usize,
    changes: Vec<AdjustmentJson<'a>>,
    techniques: Vec<TunedShareJson<'a>>,
    misses: Vec<MissJson<'a>>,
    /// Targets that are met here, but missed in another answer that is as good.
    crossings: Vec<MissJson<'a>>,
    first_turn_knockouts: f64,
    old_first_turn_knockouts: f64,
    draws: f64,
    old_draws: f64,
    new_fingerprint: &'a str,
    pub(crate) pool: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct AdjustmentJson<'a> {
    path: &'a str,
    /// `null` if it was a formula.
    old: Option<serde_json::Number>,
    new: serde_json::Number,
    /// `new` as text, such as `4/3`.
    exact: String,
}

pub(super) fn adjustment(Adjustment { path, old, new }: &Adjustment) -> AdjustmentJson<'_> {
    AdjustmentJson { path, old: old.map(number), new: number(*new), exact: new.to_string() }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct TunedShareJson<'a> {
    #[serde(flatten)]
    share: ShareJson<'a>,
    old_share: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct MissJson<'a> {
    /// `share`, `first_turn_knockouts` or `draws`.
    measure: &'static str,
    name: Option<&'a str>,
    value: f64,
    bound: f64,
}

impl<'a> TuneJson<'a> {
    pub(crate) fn new(TuneReport { rules, tuning, narrowing, .. }: &'a TuneReport) -> Self {
        let (before, after) = (&tuning.before.metagame, &tuning.after.metagame);
        let miss = |&Miss { measure, value, bound }: &Miss| {
            let (measure, name) = match measure {
                Measure::Share(id) => ("share", Some(&*rules.techniques[id].about.name)),
                Measure::Knockouts => ("first_turn_knockouts", None),
                Measure::Draws => ("draws", None),
            };
            MissJson { measure, name, value, bound }
        };
        let techniques = shares(after, rules).zip(&before.shares);
        TuneJson {
            met: tuning.is_met(),
            proven: tuning.is_proven(),
            settled: tuning.is_settled(),
            scope: scope(narrowing),
            starts: tuning.before.starts,
            interrupted: tuning.was_interrupted,
            tried: tuning.tried,
            changes: tuning.changes.iter().map(adjustment).collect(),
            techniques: techniques
                .map(|(share, &old_share)| TunedShareJson { share, old_share })
                .collect(),
            misses: tuning.misses.iter().map(miss).collect(),
            crossings: tuning.crossings.iter().map(miss).collect(),
            first_turn_knockouts: after.first_turn_knockouts,
            old_first_turn_knockouts: before.first_turn_knockouts,
            draws: after.draws,
            old_draws: before.draws,
            new_fingerprint: &tuning.rules.fingerprint,
            pool: spelt(&tuning.after.pool, rules),
        }
    }
}
