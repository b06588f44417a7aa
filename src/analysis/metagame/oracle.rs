//! The double oracle: solve the game on a pool of builds, look for builds that beat its mix, add
//! them, and repeat until none is found.

use rand::rngs::ChaCha8Rng;

use super::pool::{Mix, Pool, ROOMY};
use crate::analysis::budget::Budget;
use crate::analysis::exact::{Findings, Goal, Search};
use crate::analysis::failure::Fallible;
use crate::analysis::hunt::archive::Archive;
use crate::analysis::hunt::{Depth, Ground};
use crate::analysis::opposition::{Found, Opposition, ZERO_SUM, keep_best};
use crate::analysis::scope::random;
use crate::character::Build;
use crate::interpret::Shape;

/// A mix is an equilibrium when nothing scores more than this against it.
pub(crate) const MARGIN: f64 = 1e-6;
/// While the archive finds builds that score this much, it is cheaper than the exact search.
const EASY_GAIN: f64 = 0.02;
/// A stage is done with when it finds nothing that scores this much.
const SMALL_GAIN: f64 = 0.005;
/// Builds that come this close are kept too: they are the likeliest to beat the next mix.
const NEAR_MISS: f64 = -0.01;
/// An exact search that has found a better build goes on for this much work, to find more.
const PATIENCE: u64 = 3_000_000;
const MOST_NEWCOMERS: usize = 150;
const OPENERS: usize = 64;
/// How many builds the archive tries in a round, for each of its niches.
const TRIES: usize = 6;
/// Every so many rounds of a wide search, a fresh hunt joins in.
const ROUNDS_TO_A_HUNT: usize = 3;

/// The first exact search keeps every build that scores this much. Later mixes are mostly beaten
/// by builds that came near to beating earlier ones, and the archive then has them at hand.
const RESERVE: f64 = -0.08;
const MOST_RESERVES: usize = 5_000;

/// The exact search is run with each of these discounts in turn. Only the last proves anything, and
/// only for that is the pool solved exactly.
const DISCOUNTS: [f64; 3] = [1.0, 0.7, 0.0];

/// A mix, and what has been found against it.
#[derive(Clone)]
pub(crate) struct Finding {
    pub(crate) mix: Mix,
    /// The best first.
    pub(crate) challengers: Vec<Found>,
    /// For each spread, whether the exact search covered it for this mix.
    pub(crate) searched: Vec<bool>,
}

impl Finding {
    pub(crate) fn best_score(&self) -> f64 {
        self.challengers.first().map_or(0.0, |best| best.score.max(0.0))
    }

    pub(crate) fn add(&mut self, mut more: Vec<Found>) {
        self.challengers.append(&mut more);
        keep_best(&mut self.challengers, MOST_NEWCOMERS, true);
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.best_score() <= MARGIN && self.searched.iter().all(|&is_searched| is_searched)
    }
}

/// When to stop improving a mix.
#[derive(Clone, Copy)]
pub(crate) struct Until {
    /// Nothing that is found scores more than this.
    pub(crate) score: f64,
    /// Or this share of the budget is gone.
    pub(crate) used: f64,
}

pub(crate) struct Oracle<'a, S: Shape> {
    ground: &'a Ground<'a>,
    pub(crate) pool: Pool<'a, S>,
    pub(crate) archive: Archive<'a>,
    pub(crate) rng: ChaCha8Rng,
}

impl<'a, S: Shape> Oracle<'a, S> {
    /// Each `stream` gives an independent search. The `seeds` must be in scope.
    pub(crate) fn new(
        ground: &'a Ground<'a>,
        seeds: &[Build],
        stream: u64,
        budget: &mut Budget<'_>,
    ) -> Fallible<Self> {
        let scope = ground.scope;
        let mut rng = random(budget.effort.seed, stream);
        let mut pool = Pool::new(ground.prepared);
        let openers = (0..OPENERS)
            .map(|index| scope.random_build(index * scope.spreads.len() / OPENERS, &mut rng));
        pool.admit(seeds.iter().take(ROOMY).cloned().chain(openers), budget)?;
        Ok(Oracle { ground, pool, archive: ground.archive(&mut rng), rng })
    }

    pub(crate) fn against(&self, mix: &Mix, budget: &Budget<'a>) -> Fallible<Opposition<'a, S>> {
        Opposition::new(self.ground.prepared, mix, ZERO_SUM, budget.deadline)
    }

    /// Solves the pool, and looks for nothing.
    pub(crate) fn solve(&mut self, is_exact: bool, budget: &mut Budget<'a>) -> Fallible<Finding> {
        let mix = self.pool.solve(is_exact, budget)?;
        let searched = vec![false; self.ground.scope.spreads.len()];
        Ok(Finding { mix, challengers: Vec::new(), searched })
    }

    /// Lets the archive look for what beats the mix, starting from these `hints` too.
    pub(crate) fn challenge(
        &mut self,
        finding: &mut Finding,
        hints: Vec<Build>,
        budget: &mut Budget<'a>,
    ) -> Fallible<()> {
        let opposition = self.against(&finding.mix, budget)?;
        self.archive.face(&opposition, opposition.builds().cloned().chain(hints), budget)?;
        self.archive.evolve(&opposition, TRIES * self.archive.niche_count(), budget)?;
        let mut finds = self.archive.finds(1.0);
        // Against a rough mix, even the pool's own builds score a little.
        finds.retain(|find| !self.pool.known.contains(&find.build));
        finding.add(finds);
        Ok(())
    }

    pub(crate) fn admit(&mut self, finding: &Finding, budget: &mut Budget<'a>) -> Fallible<()> {
        budget.exploitability = Some(finding.best_score());
        let near = finding.challengers.iter().filter(|found| found.score > 3.0 * NEAR_MISS);
        self.pool.admit(near.map(|found| found.build.clone()), budget)
    }

    /// Rough rounds with the archive alone. Gives the last mix that was challenged.
    pub(crate) fn approach(&mut self, until: Until, budget: &mut Budget<'a>) -> Fallible<Finding> {
        loop {
            let mut finding = self.solve(false, budget)?;
            self.challenge(&mut finding, Vec::new(), budget)?;
            self.admit(&finding, budget)?;
            if finding.best_score() <= until.score || budget.used() >= until.used {
                return Ok(finding);
            }
        }
    }

    /// Rough rounds with fresh hunts too, until so many hunts in a row, and their rounds, find little.
    pub(crate) fn search_widely(
        &mut self,
        until: Until,
        patience: usize,
        budget: &mut Budget<'a>,
    ) -> Fallible<()> {
        let mut quiet = 0;
        while budget.used() < until.used && quiet < patience {
            let mut best: f64 = 0.0;
            for round in 0..ROUNDS_TO_A_HUNT {
                if budget.used() >= until.used {
                    return Ok(());
                }
                let mut finding = self.solve(false, budget)?;
                let mut hints = Vec::new();
                if round == 0 {
                    let opposition = self.against(&finding.mix, budget)?;
                    let plan = (Depth::QUICK, &[][..]);
                    let catch = self.ground.hunt(&opposition, plan, &mut self.rng, budget)?;
                    hints.extend(catch.finds.into_iter().map(|find| find.build));
                }
                self.challenge(&mut finding, hints, budget)?;
                self.admit(&finding, budget)?;
                best = best.max(finding.best_score());
            }
            quiet = if best <= until.score { quiet + 1 } else { 0 };
        }
        Ok(())
    }

    /// Rounds with the exact search. With a score of [`MARGIN`], they end in a proof if they can.
    pub(crate) fn prove(&mut self, until: Until, budget: &mut Budget<'a>) -> Fallible<Finding> {
        let mut stage = 0;
        let mut wants_reserves = until.score <= MARGIN;
        let mut hints = Vec::new();
        loop {
            let is_rough = DISCOUNTS[stage] > 0.0;
            let mut finding = self.solve(!is_rough, budget)?;
            let easy = if is_rough { EASY_GAIN } else { SMALL_GAIN / 2.0 };
            for _ in 0..if is_rough { 1 } else { 2 } {
                if finding.best_score() < easy {
                    self.challenge(&mut finding, std::mem::take(&mut hints), budget)?;
                }
            }
            if finding.best_score() < easy {
                let is_deep = !is_rough && std::mem::take(&mut wants_reserves);
                let mut findings =
                    self.search(&finding.mix, (DISCOUNTS[stage], is_deep), until, budget)?;
                findings.best.retain(|found| !is_rough || !self.pool.known.contains(&found.build));
                hints.extend(findings.best.iter().map(|found| found.build.clone()));
                finding.add(findings.best);
                if !is_rough {
                    finding.searched = findings.is_finished;
                }
            }
            let best = finding.best_score();
            let is_enough = best <= until.score && (!is_rough || until.score > MARGIN);
            if is_enough || budget.used() >= until.used {
                return Ok(finding);
            }
            stage += usize::from(is_rough && best <= SMALL_GAIN);
            self.admit(&finding, budget)?;
        }
    }

    /// One exact search. Unless it `is_deep`, it stops soon after it has found a better build.
    fn search(
        &self,
        mix: &Mix,
        (discount, is_deep): (f64, bool),
        until: Until,
        budget: &mut Budget<'a>,
    ) -> Fallible<Findings> {
        let opposition = self.against(mix, budget)?;
        let floor = if is_deep { RESERVE } else { NEAR_MISS };
        let goal = Goal::Best { floor, most: MOST_RESERVES, raises: false };
        let patience = if is_deep { u64::MAX } else { budget.spent() + PATIENCE };
        let stop = |budget: &mut Budget<'_>, found: &[Found]| {
            let has_better = found.first().is_some_and(|best| best.score > MARGIN);
            Ok(has_better && budget.spent() > patience || budget.used() >= until.used)
        };
        Search { scope: self.ground.scope, opposition: &opposition }
            .run(goal, discount, budget, stop)
    }

    /// The work of one exact search against the mix.
    pub(crate) fn proof_cost(&self, mix: &Mix, budget: &mut Budget<'a>) -> Fallible<Option<f64>> {
        let opposition = self.against(mix, budget)?;
        let goal = Goal::Best { floor: NEAR_MISS, most: 1, raises: false };
        Search { scope: self.ground.scope, opposition: &opposition }.cost(&goal, budget)
    }
}
