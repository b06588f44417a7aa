//! What a search is for, and what it has found towards that.

use crate::analysis::opposition::{Found, keep_best};
use crate::ir::TechniqueId;

/// How many of the shortest winners a census keeps for each spread.
pub(super) const SIMPLEST: usize = 10;
/// A score must pass another by this to count as higher.
const HAIR: f64 = 1e-9;

#[derive(Clone)]
pub(crate) enum Goal {
    /// Count the builds that beat, and draw with, the one opponent.
    Census,
    /// Find up to `most` builds that score above `floor`. With `raises`, the floor follows the
    /// best score found.
    Best { floor: f64, most: usize, raises: bool },
    /// For each of these techniques, find the best of the builds that activate it against `share`
    /// of the weight.
    Margins { share: f64, leaders: Vec<Leader> },
}

/// A technique's best build so far.
#[derive(Clone)]
pub(crate) struct Leader {
    pub(crate) technique: TechniqueId,
    pub(crate) best: Option<Found>,
}

impl Leader {
    /// What a build must score to take the lead.
    pub(super) fn floor(&self) -> f64 {
        self.best.as_ref().map_or(f64::MIN, |best| best.score + HAIR)
    }
}

impl Goal {
    /// Keeps the best of `best`, and raises its floor to what a newcomer must beat.
    pub(super) fn raise_floor(&mut self, best: &mut Vec<Found>) {
        if let Goal::Best { floor, most, raises } = self {
            keep_best(best, *most, !*raises);
            let bar = if *raises { best.first() } else { best.get(*most - 1) };
            *floor = bar.map_or(*floor, |found| floor.max(found.score + HAIR));
        }
    }

    /// Raises its floors by what another part of the search has found.
    pub(super) fn learn(&mut self, other: Goal, best: &mut Vec<Found>) {
        self.raise_floor(best);
        if let (Goal::Margins { leaders, .. }, Goal::Margins { leaders: others, .. }) =
            (self, other)
        {
            for (leader, other) in leaders.iter_mut().zip(others) {
                if other.best.as_ref().is_some_and(|best| best.score >= leader.floor()) {
                    *leader = other;
                }
            }
        }
    }
}

/// What a census learnt about one spread.
#[derive(Clone, Default)]
pub(crate) struct WinCount {
    pub(crate) wins: u128,
    pub(crate) draws: u128,
    /// The shortest winners.
    pub(crate) simplest: Vec<Found>,
}

impl WinCount {
    pub(super) fn absorb(&mut self, mut other: WinCount) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.simplest.append(&mut other.simplest);
        keep_best(&mut self.simplest, SIMPLEST, false);
    }
}
