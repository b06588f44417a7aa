//! Scoring a build against weighted opponents.

use std::collections::HashSet;

use rayon::prelude::*;

use super::budget::{Budget, Deadline};
use super::failure::{Fallible, unless_stopped};
use super::runner::{BattleRunner, Contender, column};
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::interpret::Shape;

/// How much less than a win each result is worth, by [`column`]. A win is worth 1.
pub(super) type Shortfalls = [f64; 3];
/// A draw is worth 0 and a loss -1.
pub(super) const ZERO_SUM: Shortfalls = [0.0, 1.0, 2.0];
pub(super) const WINS_ONLY: Shortfalls = [0.0, 1.0, 1.0];

pub(super) struct Opposition<'a, S: Shape> {
    pub(super) prepared: &'a PreparedRules<'a>,
    pub(super) opponents: Vec<(Contender<'a, S>, f64)>,
    pub(super) shortfalls: Shortfalls,
    pub(super) deadline: Deadline<'a>,
}

impl<'a, S: Shape> Opposition<'a, S> {
    pub(super) fn new(
        prepared: &'a PreparedRules<'a>,
        mix: &[(Build, f64)],
        shortfalls: Shortfalls,
        deadline: Deadline<'a>,
    ) -> Fallible<Self> {
        let mut opponents = Vec::new();
        for (build, weight) in mix {
            opponents.push((Contender::new(prepared, build.clone())?, *weight));
        }
        Ok(Opposition { prepared, opponents, shortfalls, deadline })
    }

    /// The score of winning every battle.
    pub(super) fn best_possible(&self) -> f64 {
        self.opponents.iter().map(|(_, weight)| weight).sum()
    }

    /// Takes from `ceiling` what the build drops against `order`'s opponents, giving up once it
    /// is below `floor`.
    pub(super) fn score(
        &self,
        build: &Build,
        order: &[u32],
        mut ceiling: f64,
        floor: f64,
    ) -> Fallible<Trial> {
        let contender = Contender::new(self.prepared, build.clone())?;
        let mut runner: BattleRunner<'_, S> =
            BattleRunner::new(self.prepared.rules, &contender, self.deadline);
        for &index in order {
            let (opponent, weight) = &self.opponents[index as usize];
            ceiling -= weight * self.shortfalls[column(runner.fight(&contender, opponent)?)];
            if ceiling < floor {
                break;
            }
        }
        Ok(Trial { score: ceiling, work: runner.work })
    }

    /// Those of the builds that score at least `floor`, as far as there is time.
    pub(super) fn above(
        &self,
        builds: &[Build],
        floor: f64,
        budget: &mut Budget<'_>,
    ) -> Fallible<Vec<Found>> {
        let order: Vec<u32> = (0..self.opponents.len() as u32).collect();
        let top = self.best_possible();
        let trials: Vec<_> =
            builds.par_iter().map(|build| self.score(build, &order, top, floor)).collect();
        let mut found = Vec::new();
        for (build, trial) in builds.iter().zip(trials) {
            let Some(Trial { score, work }) = unless_stopped(trial)? else { break };
            budget.spend(work);
            found.extend((score >= floor).then(|| Found { build: build.clone(), score }));
        }
        Ok(found)
    }

    /// The opponents, from the one that costs these builds most to the one that costs least, and
    /// the work of finding that out. Meeting them in that order rules a similar build out soonest.
    pub(super) fn hardest_first(&self, builds: &[&Build]) -> Fallible<(Vec<u32>, u64)> {
        let mut costs: Vec<f64> = self.opponents.iter().map(|(_, weight)| weight * 0.1).collect();
        let mut work = 0;
        for contender in &Contender::all(self.prepared, builds)? {
            let mut runner: BattleRunner<'_, S> =
                BattleRunner::new(self.prepared.rules, contender, self.deadline);
            for (cost, (opponent, weight)) in costs.iter_mut().zip(&self.opponents) {
                *cost += weight * self.shortfalls[column(runner.fight(contender, opponent)?)];
            }
            work += runner.work;
        }
        let mut order: Vec<u32> = (0..costs.len() as u32).collect();
        order.sort_by(|&a, &b| costs[b as usize].total_cmp(&costs[a as usize]));
        Ok((order, work))
    }
}

pub(super) struct Trial {
    /// Exact unless it is below the floor.
    pub(super) score: f64,
    pub(super) work: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Found {
    pub(super) build: Build,
    pub(super) score: f64,
}

/// Keeps the `most` best, the simpler first among equals. With `distinct`, builds of one spread
/// and one score count as one, since they nearly always play alike.
pub(super) fn keep_best(found: &mut Vec<Found>, most: usize, distinct: bool) {
    let level = |found: &Found| (found.score * 1e10).round() as i64;
    found.sort_by(|a, b| {
        (level(b), a.build.list.len(), &a.build).cmp(&(level(a), b.build.list.len(), &b.build))
    });
    found.dedup_by(|a, b| a.build == b.build);
    let mut seen = HashSet::new();
    found.retain(|found| !distinct || seen.insert((level(found), found.build.stats)));
    found.truncate(most);
}
