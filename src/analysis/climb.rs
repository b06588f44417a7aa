//! Local search: finds good builds quickly, and proves nothing.

use std::collections::HashSet;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;

use super::budget::{BATTLE, Budget};
use super::failure::{Fallible, unless_stopped};
use super::opposition::Found;
use super::scope::{Scope, random};
use super::search::Search;
use super::usage::{Usage, only};
use crate::character::Build;
use crate::interpret::Shape;

/// A climber gives up after this much work, however many opponents there are.
const MOST_WORK: u64 = 200_000 * BATTLE;
/// Past the deadline it still does this much, so that an interrupted search has something to say.
const LEAST_WORK: u64 = MOST_WORK / 20;

impl<S: Shape> Search<'_, S> {
    /// Sends out `climbers`, most from one of `starts` and the rest from anywhere. Each tries
    /// `steps` changes, and reports the best build that it met outside `known`.
    pub(super) fn climb(
        &self,
        starts: &[Build],
        known: &HashSet<Build>,
        (climbers, steps): (u64, u32),
        budget: &mut Budget<'_>,
    ) -> Fallible<Vec<Found>> {
        let seed = budget.effort.seed;
        let first_stream = budget.spent();
        let run = |climber: u64| {
            let mut rng = random(seed, first_stream + climber);
            let start = match starts.is_empty() || climber % 4 == 3 {
                true => {
                    self.scope.random_build(rng.random_range(0..self.scope.spreads.len()), &mut rng)
                }
                false => starts[rng.random_range(0..starts.len())].clone(),
            };
            self.ascend(start, starts, known, steps, &mut rng)
        };
        let results: Vec<_> = (0..climbers as usize)
            .into_par_iter()
            .with_max_len(1)
            .map(|climber| run(climber as u64))
            .collect();
        let mut found = Vec::new();
        for result in results {
            let (best, work) = unless_stopped(result)?.unwrap_or_default();
            budget.spend(work);
            found.extend(best);
        }
        Ok(found)
    }

    /// The build without the copies that make no difference against the opponents, if there is time.
    pub(super) fn trimmed(&self, build: &Build, budget: &mut Budget<'_>) -> Fallible<Build> {
        let Some(usage) = unless_stopped(Usage::of(build, self.opposition, budget.deadline))?
        else {
            return Ok(build.clone());
        };
        budget.spend(usage.work);
        Ok(Some(only(build, usage.needed))
            .filter(|core| self.scope.allows(&core.list))
            .unwrap_or_else(|| build.clone()))
    }

    fn ascend(
        &self,
        start: Build,
        donors: &[Build],
        known: &HashSet<Build>,
        steps: u32,
        rng: &mut ChaCha8Rng,
    ) -> Fallible<(Option<Found>, u64)> {
        let opposition = self.opposition;
        let top = opposition.best_possible();
        let (order, mut work) = opposition.hardest_first(&[&start])?;
        let trial = opposition.score(&start, &order, top, f64::MIN)?;
        work += trial.work;
        let mut current = Found { score: trial.score, build: start };
        let mut best = (!known.contains(&current.build)).then(|| current.clone());
        let mut tried = HashSet::from([current.build.clone()]);
        for step in 0..steps {
            let build = mutated(&current.build, donors, self.scope, rng);
            if work > MOST_WORK || work > LEAST_WORK && opposition.deadline.is_past() {
                break;
            }
            if !tried.insert(build.clone()) {
                continue;
            }
            // Early on a small step down is allowed, to get off the peaks that are already known.
            let floor = current.score
                - top * 0.06 * f64::from(steps - step) / f64::from(steps) * rng.random::<f64>()
                - 1e-9;
            let Some(trial) = unless_stopped(opposition.score(&build, &order, top, floor))? else {
                break;
            };
            work += trial.work + 2 * BATTLE;
            if trial.score >= floor {
                current = Found { build, score: trial.score };
                if best.as_ref().is_none_or(|best| current.score > best.score)
                    && !known.contains(&current.build)
                {
                    best = Some(current.clone());
                }
            }
        }
        Ok((best, work))
    }
}

/// A legal build in scope, one or two changes away.
fn mutated(build: &Build, donors: &[Build], scope: &Scope<'_>, rng: &mut ChaCha8Rng) -> Build {
    let mut stats = build.stats;
    let mut list = build.list.clone();
    let techniques = scope.rules.techniques.len();
    let stat_count = scope.rules.stats.len();
    for _ in 0..1 + u32::from(rng.random_ratio(1, 3)) {
        let at = rng.random_range(0..=list.len());
        match rng.random_range(0..12) {
            0..=3 if at < list.len() => list[at] = rng.random_range(0..techniques),
            4..=6 if at < list.len() => {
                let moved = list.remove(at);
                list.insert(rng.random_range(0..=list.len()), moved);
            }
            7 if at < list.len() => {
                list.remove(at);
            }
            8 if !donors.is_empty() => {
                list.truncate(at);
                list.extend(donors[rng.random_range(0..donors.len())].list.iter().skip(at));
            }
            9 => {
                let [from, to] = [(); 2].map(|()| rng.random_range(0..stat_count));
                if stats[from] > 0 {
                    stats[from] -= 1;
                    stats[to] += 1;
                }
            }
            _ if techniques > 0 => list.insert(at, rng.random_range(0..techniques)),
            _ => {}
        }
    }
    let Some(slots) = scope.slots_of(&stats) else { return build.clone() };
    let mut changed = Build { stats, list };
    while changed.slots_used(scope.rules) > slots {
        changed.list.remove(rng.random_range(0..changed.list.len()));
    }
    let filling = if techniques > 0 && rng.random_ratio(3, 4) {
        slots - changed.slots_used(scope.rules)
    } else {
        0
    };
    for _ in 0..filling.min(2) {
        changed.list.push(rng.random_range(0..techniques));
    }
    changed.list.retain(|&technique| !scope.is_barred[technique]);
    Some(Build::fitted(stats, changed.list, scope.rules, slots))
        .filter(|changed| scope.allows(&changed.list))
        .unwrap_or_else(|| build.clone())
}
