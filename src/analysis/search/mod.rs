//! The exact search over every build in scope.
//!
//! A battle reads a list in only one way, so the list can be left undecided until a scan looks at
//! it. Each finished battle then stands for a whole set of builds. See docs/search.md.

mod count;
mod explorer;
mod opening;
mod pattern;
mod setup;

use std::collections::VecDeque;
use std::sync::OnceLock;

use rayon::prelude::*;

use self::explorer::{BranchPoint, Explorer};
use self::pattern::Pattern;
use self::setup::SpreadSetup;
use super::budget::Budget;
use super::failure::{Fallible, unless_stopped};
use super::opposition::{Found, Opposition, keep_best};
use super::scope::{Scope, random};
use crate::character::Spread;
use crate::diagnostic::{Diagnostic, problem};
use crate::interpret::{Full, Shape};
use crate::ir::DuelRules;
use crate::lang::phrase;

/// Tasks run side by side in batches, each for a fixed number of rounds.
const BATCH: usize = 64;
const QUANTUM: u64 = 40_000;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// Count the builds that beat, and draw with, the one opponent.
    Census,
    /// Find up to `most` builds that score above `floor`. With `raises`, the floor follows the
    /// best score found.
    Best { floor: f64, most: usize, raises: bool },
}

/// What the search learnt about one spread.
#[derive(Clone, Default)]
pub(super) struct Tally {
    pub(super) wins: u128,
    pub(super) draws: u128,
    /// In a census, the shortest winners.
    pub(super) simplest: Vec<Found>,
    pub(super) is_complete: bool,
}

pub(super) struct Findings {
    /// In the scope's order.
    pub(super) tallies: Vec<Tally>,
    pub(super) best: Vec<Found>,
}

/// How many legal lists a spread has, if that fits 128 bits.
pub(super) fn lists_of(rules: &DuelRules, spread: &Spread, slots: usize) -> Option<u128> {
    count::BuildCounter::<Full>::new(rules).builds(&Pattern::open(rules, spread, slots))
}

pub(super) fn too_many_to_count() -> Diagnostic {
    problem!(
        Limit,
        "there are too many builds to count: more than 10^38",
        "ビルドの数が10の38乗を超えていて、数えきれません"
    )
    .help(phrase!("narrow them with `--where`", "--where で絞り込んでください"))
}

pub(super) struct Search<'a, S: Shape> {
    pub(super) scope: &'a Scope<'a>,
    pub(super) opposition: &'a Opposition<'a, S>,
}

impl<S: Shape> Search<'_, S> {
    /// Searches the spreads with the fewest slots first, until all are done or `stop` says so.
    pub(super) fn run(
        &self,
        mut goal: Goal,
        budget: &mut Budget<'_>,
        stop: impl Fn(&Budget<'_>, &[Found]) -> bool,
    ) -> Fallible<Findings> {
        let spreads = self.scope.spreads.len();
        let setups: Vec<OnceLock<Fallible<SpreadSetup<'_, S>>>> =
            (0..spreads).map(|_| OnceLock::new()).collect();
        let mut queue: VecDeque<(usize, Option<Vec<BranchPoint<S>>>)> =
            (0..spreads).map(|spread| (spread, None)).collect();
        let mut findings = Findings { tallies: vec![Tally::default(); spreads], best: Vec::new() };
        // The spreads of tasks that the deadline cut off.
        let mut abandoned = Vec::new();
        while !queue.is_empty() && abandoned.is_empty() && !stop(budget, &findings.best) {
            let batch: Vec<_> = queue.drain(..BATCH.min(queue.len())).collect();
            let spreads_of_batch: Vec<usize> = batch.iter().map(|(spread, _)| *spread).collect();
            let explore = |(spread, stack): (usize, Option<Vec<BranchPoint<S>>>)| {
                let setup = setups[spread]
                    .get_or_init(|| self.setup(spread, goal))
                    .as_ref()
                    .map_err(Clone::clone)?;
                let mut explorer = Explorer::new(self, setup, goal, stack);
                explorer.run(QUANTUM)?;
                Ok(explorer.finish())
            };
            let results: Vec<Fallible<_>> =
                batch.into_par_iter().with_max_len(1).map(explore).collect();
            let mut unfinished = Vec::new();
            for (spread, result) in spreads_of_batch.into_iter().zip(results) {
                let Some(mut part) = unless_stopped(result)? else {
                    abandoned.push((spread, None));
                    continue;
                };
                budget.spend(part.work);
                findings.best.append(&mut part.best);
                let tally = &mut findings.tallies[spread];
                tally.wins += part.tally.wins;
                tally.draws += part.tally.draws;
                tally.simplest.append(&mut part.tally.simplest);
                keep_best(&mut tally.simplest, explorer::SIMPLEST, false);
                // The oldest branch point holds the most work, and becomes a task of its own.
                let newer = part.stack.split_off(part.stack.len().min(1));
                unfinished.extend(
                    [newer, part.stack]
                        .into_iter()
                        .filter(|stack| !stack.is_empty())
                        .map(|stack| (spread, Some(stack))),
                );
            }
            unfinished.into_iter().rev().for_each(|task| queue.push_front(task));
            if let Goal::Best { floor, most, raises } = &mut goal {
                keep_best(&mut findings.best, *most, !*raises);
                let bar =
                    if *raises { findings.best.first() } else { findings.best.get(*most - 1) };
                *floor = bar.map_or(*floor, |found| floor.max(found.score + 1e-9));
            }
        }
        findings.tallies.iter_mut().for_each(|tally| tally.is_complete = true);
        for (spread, _) in queue.into_iter().chain(abandoned) {
            findings.tallies[spread].is_complete = false;
        }
        Ok(findings)
    }

    fn setup(&self, spread: usize, goal: Goal) -> Fallible<SpreadSetup<'_, S>> {
        let mut rng = random(0, spread as u64);
        let tries = if matches!(goal, Goal::Census) { 0 } else { 24 };
        let sample: Vec<_> =
            (0..tries).map(|_| self.scope.random_build(spread, &mut rng)).collect();
        let (order, work) = self.opposition.hardest_first(&sample.iter().collect::<Vec<_>>())?;
        SpreadSetup::new(self.opposition.prepared, self.scope.spreads[spread], work, order)
    }
}
