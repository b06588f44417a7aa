//! The double oracle: solve the game on a pool of builds, look for builds that beat its mix, add
//! them, and repeat until none is found.

use super::budget::Budget;
use super::failure::Fallible;
use super::opposition::{Found, Opposition, ZERO_SUM, keep_best};
use super::pool::{Mix, Pool};
use super::scope::{Scope, random};
use super::search::{Goal, Search};
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::interpret::Shape;

/// A mix is an equilibrium when nothing scores more than this against it.
pub(super) const MARGIN: f64 = 1e-6;
/// The share of the budget kept for judging the last mix.
const RESERVE: f64 = 0.15;
/// While climbing finds builds that score this much, it is the cheaper way.
const EASY_GAIN: f64 = 0.02;
/// A stage is done with when it finds nothing that scores this much.
const SMALL_GAIN: f64 = 0.005;
/// Builds that come this close are kept too: they are the likeliest to beat the next mix.
const NEAR_MISS: f64 = -0.01;
/// A search that has found a better build goes on for this much work, to find more.
const PATIENCE: u64 = 2_000_000;
const MOST_NEWCOMERS: usize = 150;

/// The ways to look for a better build, from the cheapest to the one that proves.
#[derive(Clone, Copy)]
struct Stage {
    doubt: f64,
    /// It climbs first, and the pool is solved only roughly.
    is_rough: bool,
}

const STAGES: [Stage; 4] = [
    Stage { doubt: 1.0, is_rough: true },
    Stage { doubt: 0.7, is_rough: true },
    Stage { doubt: 0.4, is_rough: false },
    Stage { doubt: 0.0, is_rough: false },
];
const PROVING: usize = STAGES.len() - 1;

pub(super) struct Verdict {
    pub(super) mix: Mix,
    /// For each build of the mix, one of the pool that beats it.
    pub(super) conquerors: Vec<Option<Build>>,
    pub(super) best: Option<Found>,
    /// For each spread, whether the exact search covered it for this mix.
    pub(super) searched: Vec<bool>,
    pub(super) pool: Vec<Build>,
}

/// How sure the answer must be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rigour {
    /// Nothing that a quick look finds scores more than this.
    Within(f64),
    Proof,
}

fn best_score(found: &[Found]) -> f64 {
    found.first().map_or(0.0, |best| best.score.max(0.0))
}

pub(super) fn solve<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    scope: &'a Scope<'a>,
    seeds: &[Build],
    rigour: Rigour,
    budget: &mut Budget<'_>,
) -> Fallible<Verdict> {
    let mut pool = Pool::<S>::new(prepared);
    let mut rng = random(budget.effort.seed, u64::MAX);
    let openers =
        (0..64).map(|index| scope.random_build(index * scope.spreads.len() / 64, &mut rng));
    pool.admit(seeds.iter().filter(|seed| scope.contains(seed)).cloned().chain(openers), budget)?;
    let mut stage = 0;
    loop {
        let is_last = budget.used() >= 1.0 - RESERVE;
        if is_last {
            stage = PROVING;
        }
        let Stage { doubt, is_rough } = STAGES[stage];
        let mix = pool.solve(!is_rough, budget)?;
        let opposition = Opposition::<S>::new(prepared, &mix, ZERO_SUM, budget.deadline)?;
        let search = Search { scope, opposition: &opposition };
        let mut found =
            if is_rough || is_last { search.climbed(&pool, budget)? } else { Vec::new() };
        let mut searched = vec![false; scope.spreads.len()];
        let is_glance = matches!(rigour, Rigour::Within(slack) if slack >= EASY_GAIN);
        if is_last || best_score(&found) < EASY_GAIN && !is_glance {
            let floor = if is_last { best_score(&found).max(MARGIN) } else { NEAR_MISS };
            let goal = Goal::Best { floor, most: MOST_NEWCOMERS, raises: false };
            let patience = budget.spent() + PATIENCE;
            let stop = |budget: &Budget<'_>, found: &[Found]| {
                let has_enough = best_score(found) > MARGIN && budget.spent() > patience;
                let is_late = stage < PROVING && budget.used() >= 1.0 - RESERVE;
                budget.is_gone() || !is_last && (has_enough || is_late)
            };
            let mut findings = search.run(goal, doubt, budget, stop)?;
            // Against a rough mix, even the pool's own builds score a little.
            findings.best.retain(|found| !is_rough || !pool.known.contains(&found.build));
            found.append(&mut findings.best);
            keep_best(&mut found, MOST_NEWCOMERS, true);
            if stage == PROVING {
                searched = findings.is_finished;
            }
        }
        let best = best_score(&found);
        let is_good_enough = match rigour {
            Rigour::Within(slack) => best <= slack,
            Rigour::Proof => best <= MARGIN && stage == PROVING,
        };
        if is_good_enough || is_last || budget.is_gone() && !is_rough {
            let conquerors =
                mix.iter().map(|(build, _)| pool.conqueror_of(build).cloned()).collect();
            let best = found.into_iter().next();
            return Ok(Verdict {
                conquerors,
                mix,
                best,
                searched,
                pool: pool.builds().cloned().collect(),
            });
        }
        budget.exploitability = Some(best);
        if best <= if is_rough { SMALL_GAIN } else { MARGIN } {
            stage += 1;
        }
        found.retain(|found| found.score > 3.0 * NEAR_MISS);
        pool.admit(found.into_iter().map(|found| found.build), budget)?;
    }
}

impl<S: Shape> Search<'_, S> {
    /// Good builds from outside the pool, without the copies that they never use.
    fn climbed(&self, pool: &Pool<'_, S>, budget: &mut Budget<'_>) -> Fallible<Vec<Found>> {
        let starts: Vec<Build> =
            self.opposition.opponents.iter().map(|(opponent, _)| opponent.build.clone()).collect();
        let steps = 40 * self.scope.longest_list().clamp(1, 10) as u32;
        let mut found = self.climb(&starts, &pool.known, (32, steps), budget)?;
        for found in &mut found {
            found.build = self.trimmed(&found.build, budget)?;
        }
        found.retain(|found| !pool.known.contains(&found.build));
        keep_best(&mut found, MOST_NEWCOMERS, true);
        Ok(found)
    }
}
