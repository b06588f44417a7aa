//! The exact search over every build in scope.
//!
//! A battle reads a list in only one way, so the list can be left undecided until a scan looks at
//! it. Each finished battle then stands for a whole set of builds. See docs/search.md.

mod count;
mod explorer;
mod pattern;

use std::collections::VecDeque;
use std::sync::OnceLock;

use rayon::prelude::*;

use self::explorer::{Explorer, Ground, Node};
use self::pattern::Pattern;
use super::budget::{BATTLE, Budget};
use super::field::{Failed, Found, Opposition, keep_best};
use super::scope::{Scope, random};
use crate::battle::Armory;
use crate::diagnostic::{Code, Diagnostic};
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

pub(super) struct Harvest {
    /// In the scope's order.
    pub(super) tallies: Vec<Tally>,
    pub(super) best: Vec<Found>,
}

/// How many legal lists fit in `slots`, if that fits 128 bits.
pub(super) fn lists_within(rules: &DuelRules, slots: usize) -> Option<u128> {
    count::Counter::<Full>::new(rules).builds(&Pattern::open(rules, slots))
}

pub(super) fn too_many_to_count() -> Diagnostic {
    Diagnostic::new(
        Code::Limit,
        phrase!(
            "there are too many builds to count: more than 10^38",
            "ビルドの数が10の38乗を超えていて、数えきれません"
        ),
    )
    .help(phrase!("narrow them with `--where`", "--where で絞り込んでください"))
}

pub(super) struct Search<'a, S: Shape> {
    pub(super) armory: &'a Armory<'a>,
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
    ) -> Result<Harvest, Failed> {
        let spreads = self.scope.spreads.len();
        let grounds: Vec<OnceLock<Result<Ground<'_, S>, Failed>>> =
            (0..spreads).map(|_| OnceLock::new()).collect();
        let mut queue: VecDeque<(usize, Option<Vec<Node<S>>>)> =
            (0..spreads).map(|spread| (spread, None)).collect();
        let mut harvest = Harvest { tallies: vec![Tally::default(); spreads], best: Vec::new() };
        while !queue.is_empty() && !stop(budget, &harvest.best) {
            let batch: Vec<_> = queue.drain(..BATCH.min(queue.len())).collect();
            let explore = |(spread, stack): (usize, Option<Vec<Node<S>>>)| {
                let ground = grounds[spread]
                    .get_or_init(|| self.ground(spread, goal))
                    .as_ref()
                    .map_err(Clone::clone)?;
                let mut explorer = Explorer::new(self, ground, goal, stack);
                explorer.run(QUANTUM)?;
                Ok((spread, explorer.finish()))
            };
            let results: Vec<Result<_, Failed>> =
                batch.into_par_iter().with_max_len(1).map(explore).collect();
            let mut unfinished = Vec::new();
            for result in results {
                let (spread, mut part) = result?;
                budget.spend(part.work);
                harvest.best.append(&mut part.best);
                let tally = &mut harvest.tallies[spread];
                (tally.wins, tally.draws) =
                    (tally.wins + part.tally.wins, tally.draws + part.tally.draws);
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
                keep_best(&mut harvest.best, *most, !*raises);
                let bar = if *raises { harvest.best.first() } else { harvest.best.get(*most - 1) };
                *floor = bar.map_or(*floor, |found| floor.max(found.score + 1e-9));
            }
        }
        harvest.tallies.iter_mut().for_each(|tally| tally.is_complete = true);
        queue.iter().for_each(|(spread, _)| harvest.tallies[*spread].is_complete = false);
        Ok(harvest)
    }

    fn ground(&self, spread: usize, goal: Goal) -> Result<Ground<'_, S>, Failed> {
        let mut rng = random(0, spread as u64);
        let tries = if matches!(goal, Goal::Census) { 0 } else { 24 };
        let sample: Vec<_> =
            (0..tries).map(|_| self.scope.random_build(spread, &mut rng)).collect();
        let order = self.opposition.hardest_first(self.armory, &sample)?;
        Ground::new(
            self.armory,
            self.scope.spreads[spread],
            BATTLE * (tries * order.len()) as u64,
            order,
        )
    }
}
