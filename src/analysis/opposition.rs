//! Scoring a build against weighted opponents.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::budget::{Budget, Deadline};
use super::failure::{Fallible, unless_stopped};
use super::runner::{BattleRunner, Contender, column};
use super::scope::draws;
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::interpret::Shape;

/// How much less than a win each result is worth, by [`column`]. A win is worth 1.
pub(crate) type Shortfalls = [f64; 3];
/// A draw is worth 0 and a loss -1.
pub(crate) const ZERO_SUM: Shortfalls = [0.0, 1.0, 2.0];
pub(crate) const WINS_ONLY: Shortfalls = [0.0, 1.0, 1.0];

pub(crate) struct Opposition<'a, S: Shape> {
    pub(crate) prepared: &'a PreparedRules<'a>,
    pub(crate) opponents: Vec<(Contender<'a, S>, f64)>,
    pub(crate) shortfalls: Shortfalls,
    pub(crate) deadline: Deadline<'a>,
}

impl<'a, S: Shape> Opposition<'a, S> {
    pub(crate) fn new(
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
    pub(crate) fn best_possible(&self) -> f64 {
        self.opponents.iter().map(|(_, weight)| weight).sum()
    }

    /// Gives up once the build cannot reach `floor`.
    fn score(&self, build: &Build, floor: f64) -> Fallible<Scored> {
        let contender = Contender::new(self.prepared, build.clone())?;
        let mut runner: BattleRunner<'_, S> =
            BattleRunner::new(self.prepared.rules, &contender, self.deadline);
        let mut ceiling = self.best_possible();
        for (opponent, weight) in &self.opponents {
            ceiling -= weight * self.shortfalls[column(runner.fight(&contender, opponent)?)];
            if ceiling < floor {
                break;
            }
        }
        Ok(Scored { score: ceiling, work: runner.work })
    }

    /// Those of the builds that score at least `floor`, as far as there is time.
    pub(crate) fn above(
        &self,
        builds: &[Build],
        floor: f64,
        budget: &mut Budget<'_>,
    ) -> Fallible<Vec<Found>> {
        let trials: Vec<_> = builds.par_iter().map(|build| self.score(build, floor)).collect();
        let mut found = Vec::new();
        for (build, trial) in builds.iter().zip(trials) {
            let Some(Scored { score, work }) = unless_stopped(trial)? else { break };
            budget.spend(work);
            found.extend((score >= floor).then(|| Found { build: build.clone(), score }));
        }
        Ok(found)
    }

    pub(crate) fn builds(&self) -> impl Iterator<Item = &Build> {
        self.opponents.iter().map(|(opponent, _)| &opponent.build)
    }

    /// About `count` of the opponents, drawn by their weights.
    pub(crate) fn sample(&self, count: usize, rng: &mut ChaCha8Rng) -> Fallible<Self> {
        let mut shuffled: Vec<_> = self.opponents.iter().collect();
        shuffled.shuffle(rng);
        let weights = shuffled.iter().map(|(_, weight)| *weight);
        let drawn = draws(&weights.collect::<Vec<_>>(), count, rng).into_iter().zip(shuffled);
        let mix: Vec<(Build, f64)> = drawn
            .filter(|(times, _)| *times > 0.0)
            .map(|(times, (opponent, _))| (opponent.build.clone(), times))
            .collect();
        Opposition::new(self.prepared, &mix, self.shortfalls, self.deadline)
    }
}

struct Scored {
    /// Exact unless it is below the floor.
    score: f64,
    work: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) build: Build,
    pub(crate) score: f64,
}

/// Keeps the `most` best, the simpler first among equals. With `distinct`, builds of one spread
/// and one score count as one, since they nearly always play alike.
pub(crate) fn keep_best(found: &mut Vec<Found>, most: usize, distinct: bool) {
    let level = |found: &Found| (found.score * 1e10).round() as i64;
    found.sort_by(|a, b| {
        (level(b), a.build.list.len(), &a.build).cmp(&(level(a), b.build.list.len(), &b.build))
    });
    found.dedup_by(|a, b| a.build == b.build);
    let mut seen = HashSet::new();
    found.retain(|found| !distinct || seen.insert((level(found), found.build.stats)));
    found.truncate(most);
}
