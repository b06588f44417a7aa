//! The search for a small patch under which every technique is worth playing. See docs/search.md.

mod candidate;
mod knobs;
mod moves;
mod targets;
mod tuner;

use std::collections::HashSet;
use std::sync::Arc;

use self::candidate::{Bench, Candidate, Method, Precision};
pub(super) use self::knobs::round_figures_near;
pub(crate) use self::targets::{Measure, Miss, Targets};
use self::tuner::Tuner;
use super::budget::{Budget, Effort};
use super::failure::Fallible;
use super::metagame::balance::Equilibrium;
use super::scope::Scope;
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::number::Number;

/// The default budget is this many proofs of the unchanged game, within these limits of work.
const PROOFS: u64 = 100;
const WORK: [u64; 2] = [3_000_000_000, 30_000_000_000];

/// What the caller wants of a tuning.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Wishes {
    pub(crate) targets: Targets,
    /// Each a `PATH=FROM..TO:STEP`.
    pub(crate) vary: Vec<String>,
    /// Each a technique, a school, a tag or a path.
    pub(crate) keep: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Adjustment {
    pub(crate) path: String,
    /// `None` if it was not a plain number.
    pub(crate) old: Option<Number>,
    pub(crate) new: Number,
}

pub(crate) struct Tuning {
    pub(crate) changes: Vec<Adjustment>,
    pub(crate) rules: Arc<Compiled>,
    pub(crate) before: Equilibrium,
    pub(crate) after: Equilibrium,
    pub(crate) misses: Vec<Miss>,
    /// The targets that are met, but that the far end of a share's range misses.
    pub(crate) crossings: Vec<Miss>,
    /// False if it was stopped before `after` could be more than an estimate.
    pub(crate) is_judged: bool,
    pub(crate) tried: usize,
    pub(crate) was_interrupted: bool,
}

impl Tuning {
    pub(crate) fn is_met(&self) -> bool {
        self.misses.is_empty() && self.is_judged && self.after.is_settled()
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.is_judged && self.before.is_settled() && self.after.is_settled()
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.is_judged && self.before.is_proven() && self.after.is_proven()
    }
}

pub(crate) fn tune(rules: &Arc<Compiled>, wishes: &Wishes, effort: Effort<'_>) -> Fallible<Tuning> {
    wishes.targets.check().map_err(Error::from)?;
    let knobs = &knobs::knobs(rules, &wishes.vary, &wishes.keep)?;
    let is_barred = Scope::new(rules, effort.narrowing)?.is_barred;
    let mut budget = Budget::new(effort, WORK[1]);
    let before =
        Method { is_provable: true }.solve(rules, (Precision::Judged, &[]), &mut budget)?;
    budget.allow_only((before.work * PROOFS).clamp(WORK[0], WORK[1]));
    let bounds = wishes.targets.bounds(&before.metagame, &is_barred);
    let start = Candidate {
        patch: knobs.iter().map(|knob| knob.home).collect(),
        rules: rules.clone(),
        distance: bounds.distance(&before),
        precision: if before.was_interrupted { Precision::Rough } else { Precision::Judged },
        equilibrium: before.clone(),
    };
    let method = Method { is_provable: before.is_proven() };
    let mut bench = Bench { rules, knobs, bounds, method, budget, tried: HashSet::new() };
    let best = Tuner::new(&mut bench, start).run();
    let change = |(knob, &place): (&knobs::Knob, &usize)| {
        Some(Adjustment { path: knob.path.clone(), old: knob.old, new: knob.values[place]? })
    };
    Ok(Tuning {
        changes: knobs.iter().zip(&best.patch).filter_map(change).collect(),
        misses: bench.bounds.misses(&best.equilibrium.metagame),
        crossings: bench.bounds.crossings(&best.equilibrium.metagame),
        is_judged: best.precision == Precision::Judged,
        rules: best.rules,
        before,
        after: best.equilibrium,
        tried: bench.tried.len(),
        was_interrupted: bench.budget.is_interrupted(),
    })
}
