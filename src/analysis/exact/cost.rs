//! What an exact search would cost, from a sample of its tree.
//!
//! The tree is walked a level at a time, keeping only a few branch points of each. If 64 are kept
//! of 640, each stands for ten, and the work below it counts ten times.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::explorer::{Explorer, Trail};
use super::seeker::Blocked;
use super::setup::{SpreadSetup, setup_work};
use super::{Goal, Pattern, Search};
use crate::analysis::budget::Budget;
use crate::analysis::failure::{Fallible, unless_stopped};
use crate::analysis::scope::{draws, random};
use crate::interpret::Shape;

/// How many stat spreads are sampled, and branch points kept of each level.
const SPREADS: usize = 64;
const WIDTH: usize = 384;
/// How many of one point's branches are held while a level is made.
const MOST_CHILDREN: usize = 8;
const MOST_BYTES: usize = 100 << 20;
/// In a short search, the sample has one branch point for this much of the work that is left.
const WORK_FOR_EACH: f64 = 2e6;
/// Past this much work, the levels so far give a figure that is too low.
const MOST_WORK: u64 = 40_000_000;

/// A spread's place among those sampled, a branch point, and how many it stands for.
type Sample<S> = (usize, Trail<S>, f64);

impl<S: Shape> Search<'_, S> {
    /// The work of [`Search::run`] without discount. `None` if there was no time to find out.
    pub(crate) fn cost(&self, goal: &Goal, budget: &mut Budget<'_>) -> Fallible<Option<f64>> {
        if budget.is_gone() {
            return Ok(None);
        }
        unless_stopped(self.sampled_cost(goal, budget))
    }

    fn sampled_cost(&self, goal: &Goal, budget: &mut Budget<'_>) -> Fallible<f64> {
        let seed = budget.effort.seed;
        let mut rng = random(seed, 0);
        let spreads = &self.scope.spreads;
        // From the end, since the spreads with the most slots cost the most.
        let stride = spreads.len().div_ceil(SPREADS);
        let (mut setups, mut stands_for) = (Vec::new(), Vec::new());
        for &(stats, slots) in spreads.iter().rev().step_by(stride) {
            let (passives, choices) =
                Pattern::<S>::open(self.scope, &stats, slots).draw_passives(self.scope, &mut rng);
            setups.push(SpreadSetup::new(
                self.opposition.prepared,
                self.scope,
                (stats, slots),
                &passives,
            )?);
            stands_for.push(stride as f64 * choices);
        }
        let level_bytes = MOST_CHILDREN * self.opposition.opponents.len() * size_of::<Blocked<S>>();
        let affordable = ((budget.work_left() / WORK_FOR_EACH) as usize).max(WIDTH / 8);
        let width = (MOST_BYTES / level_bytes.max(1)).min(affordable).clamp(2, WIDTH);
        let limit = budget.spent() + MOST_WORK;
        let mut total = 0.0;
        let mut level: Vec<Sample<S>> = Vec::new();
        let roots: Vec<_> = setups
            .par_iter()
            .map(|setup| Explorer::explore(self, setup, (goal, 0.0), None, 0))
            .collect();
        for (spread, root) in roots.into_iter().enumerate() {
            let mut root = root?;
            budget.spend(root.work);
            total += (root.work + setup_work(self.scope)) as f64 * stands_for[spread];
            let points = std::iter::from_fn(|| root.trail.split_newest());
            level.extend(points.map(|point| (spread, point, stands_for[spread])));
        }
        while !level.is_empty() && budget.spent() < limit {
            let stream = budget.spent();
            let branch_out = |(index, (spread, point, weight)): (usize, Sample<S>)| {
                let (mut children, work) =
                    Explorer::branch_out(self, &setups[spread], goal, point)?;
                let share = children.len() as f64 / children.len().min(MOST_CHILDREN) as f64;
                children.shuffle(&mut random(seed, stream + index as u64));
                let kept = children.into_iter().take(MOST_CHILDREN);
                let kept: Vec<_> = kept.map(|child| (spread, child, weight * share)).collect();
                Ok((kept, work, weight))
            };
            let parents = thinned(
                std::mem::take(&mut level),
                (width, self.opposition.best_possible()),
                &mut rng,
            );
            let results: Vec<Fallible<_>> =
                parents.into_par_iter().enumerate().map(branch_out).collect();
            for result in results {
                let (mut children, work, weight) = result?;
                budget.spend(work);
                total += work as f64 * weight;
                level.append(&mut children);
            }
        }
        Ok(total)
    }
}

/// At most `width` of them, which stand for as many as all did. Those with more to lose before
/// they are dropped have far more work below them, so they are drawn more often and count for less.
fn thinned<S: Shape>(
    level: Vec<Sample<S>>,
    (width, best): (usize, f64),
    rng: &mut ChaCha8Rng,
) -> Vec<Sample<S>> {
    if level.len() <= width {
        return level;
    }
    let size =
        |point: &Trail<S>| (3.0 * point.upper_bound() / best).exp() * point.open_battles() as f64;
    let weights: Vec<f64> = level.iter().map(|(_, point, weight)| weight * size(point)).collect();
    let share = weights.iter().sum::<f64>() / width as f64;
    let drawn =
        level.into_iter().zip(draws(&weights, width, rng)).filter(|(_, times)| *times > 0.0);
    let reweigh = |((spread, point, _), times): (Sample<S>, f64)| {
        let weight = times * share / size(&point);
        (spread, point, weight)
    };
    drawn.map(reweigh).collect()
}
