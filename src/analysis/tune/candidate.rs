//! One patch, and what it does to the metagame.

use std::collections::HashSet;
use std::sync::Arc;

use super::knobs::Knob;
use super::targets::Bounds;
use crate::analysis::budget::{Budget, Effort, Subtask};
use crate::analysis::failure::Fallible;
use crate::analysis::metagame::balance::{Approach, Equilibrium, equilibrium};
use crate::analysis::metagame::plan::Rigour;
use crate::analysis::starts::Starts;
use crate::character::Build;
use crate::compile::Compiled;

/// Enough to find a fair build for a technique that nobody plays.
const MARGIN_WORK: u64 = 1_500_000;
/// The most work for a first look at a patch.
const ROUGH_WORK: u64 = 100_000_000;
/// The most of a time limit that judging one set of rules may take.
const JUDGING: f64 = 0.3;
/// What compiling and preparing the rules counts as.
const OVERHEAD: u64 = 500_000;

/// A place among its values for each knob.
pub(super) type Patch = Vec<usize>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precision {
    Rough,
    Close,
    /// What `balance` would find under the patch.
    Judged,
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) patch: Patch,
    pub(super) rules: Arc<Compiled>,
    pub(super) equilibrium: Equilibrium,
    pub(super) precision: Precision,
    /// From the targets.
    pub(super) distance: f64,
}

impl Candidate {
    pub(super) fn seems_met(&self) -> bool {
        self.distance == 0.0
    }
}

/// How the equilibria of one job's patches are found.
#[derive(Clone, Copy)]
pub(super) struct Method {
    /// Whether the unchanged game could be proven, so that the exact search is of use.
    pub(super) is_provable: bool,
}

impl Method {
    pub(super) fn solve(
        self,
        rules: &Compiled,
        (precision, seeds): (Precision, &[Build]),
        budget: &mut Budget<'_>,
    ) -> Fallible<Equilibrium> {
        let seeded = Approach { margin_work: Some(MARGIN_WORK), ..Approach::from(seeds) };
        let approach = match (precision, self.is_provable) {
            (Precision::Rough, _) => {
                Approach { rigour: Rigour::Rough(0.04), work: ROUGH_WORK, ..seeded }
            }
            (Precision::Close, true) => Approach { rigour: Rigour::Close(0.004), ..seeded },
            (Precision::Close, false) => {
                Approach { rigour: Rigour::Rough(0.02), work: 2 * ROUGH_WORK, ..seeded }
            }
            (Precision::Judged, true) => Approach { seeds: &[], ..seeded },
            (Precision::Judged, false) => seeded,
        };
        // No one patch may take so much of a time limit that few others are tried.
        let share = match precision {
            Precision::Rough => 1.0 / 30.0,
            Precision::Close => 1.0 / 15.0,
            Precision::Judged => JUDGING.min(1.0 - budget.used()).max(0.0) * 0.9,
        };
        let time = budget.effort.time.map(|time| time.mul_f64(share));
        let starts =
            if precision == Precision::Judged { budget.effort.starts } else { &Starts::default() };
        let effort = Effort { time, starts, supervisor: &Subtask(budget), ..budget.effort };
        let found = equilibrium(rules, effort, approach)?;
        budget.spend(found.work + OVERHEAD);
        Ok(found)
    }
}

/// Where patches are tried.
pub(super) struct Bench<'a> {
    pub(super) rules: &'a Arc<Compiled>,
    pub(super) knobs: &'a [Knob],
    pub(super) bounds: Bounds,
    pub(super) method: Method,
    pub(super) budget: Budget<'a>,
    pub(super) tried: HashSet<Patch>,
}

impl Bench<'_> {
    /// `None` if the rules do not work under the patch, or if it was stopped.
    pub(super) fn evaluate(
        &mut self,
        patch: &Patch,
        precision: Precision,
        like: &Candidate,
    ) -> Option<Candidate> {
        if self.budget.deadline.is_past() {
            return None;
        }
        if self.changes_in(patch) > 0 {
            self.tried.insert(patch.clone());
        }
        let settings =
            self.knobs.iter().zip(patch).filter_map(|(knob, &place)| knob.setting(place));
        let rules = self.rules.with_all(settings).ok()?;
        let equilibrium = self
            .method
            .solve(&rules, (precision, &like.equilibrium.pool), &mut self.budget)
            .ok()?;
        let distance = self.bounds.distance(&equilibrium);
        Some(Candidate { patch: patch.clone(), rules, equilibrium, precision, distance })
            .filter(|_| !self.budget.deadline.is_past())
    }

    /// The same patch, looked at more precisely.
    pub(super) fn retrial(&mut self, candidate: &Candidate) -> Option<Candidate> {
        let precision = if candidate.precision == Precision::Rough {
            Precision::Close
        } else {
            Precision::Judged
        };
        self.evaluate(&candidate.patch, precision, candidate)
    }

    pub(super) fn changes_in(&self, patch: &Patch) -> usize {
        self.knobs.iter().zip(patch).filter(|(knob, place)| **place != knob.home).count()
    }

    /// What a patch's size counts for, against its distance from the targets.
    pub(super) fn price(&self, patch: &Patch) -> f64 {
        let steps: usize =
            self.knobs.iter().zip(patch).map(|(knob, place)| place.abs_diff(knob.home)).sum();
        0.008 * self.changes_in(patch) as f64 + 0.001 * steps as f64
    }
}
