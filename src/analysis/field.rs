//! Builds ready for bulk battles, with failures explained.

use std::collections::HashSet;

use crate::battle::{Armory, Battle, Entrant, Silent, explain_fault};
use crate::character::Build;
use crate::diagnostic::Diagnostic;
use crate::interpret::{Fault, Seat, Shape};

pub(super) type Failed = Diagnostic;

pub(super) struct Contender<'a, S: Shape> {
    pub(super) entrant: Entrant<'a, S>,
    pub(super) build: Build,
}

impl<'a, S: Shape> Contender<'a, S> {
    pub(super) fn new(armory: &'a Armory<'a>, build: Build) -> Result<Self, Failed> {
        match armory.entrant(&build) {
            Ok(entrant) => Ok(Contender { entrant, build }),
            Err(fault) => Err(explain_fault(armory.rules, [&build, &build], &fault)),
        }
    }

    pub(super) fn all<'b>(
        armory: &'a Armory<'a>,
        builds: impl IntoIterator<Item = &'b Build>,
    ) -> Result<Vec<Self>, Failed> {
        builds.into_iter().map(|build| Contender::new(armory, build.clone())).collect()
    }
}

/// Fights one battle after another in the same memory.
pub(super) struct Ring<'a, S: Shape> {
    armory: &'a Armory<'a>,
    pub(super) battle: Battle<'a, S, Silent>,
}

impl<'a, S: Shape> Ring<'a, S> {
    pub(super) fn new(armory: &'a Armory<'a>, anyone: &'a Contender<'a, S>) -> Self {
        Ring { armory, battle: Battle::new(armory.rules, [&anyone.entrant; 2], Silent) }
    }

    #[inline(always)]
    pub(super) fn fight(
        &mut self,
        a: &'a Contender<'a, S>,
        b: &'a Contender<'a, S>,
    ) -> Result<Option<Seat>, Failed> {
        self.play(&a.entrant, &b.entrant)
            .map_err(|fault| explain_fault(self.armory.rules, [&a.build, &b.build], &fault))
    }

    #[inline(never)]
    fn play(
        &mut self,
        a: &'a Entrant<'a, S>,
        b: &'a Entrant<'a, S>,
    ) -> Result<Option<Seat>, Fault> {
        self.battle.restart([a, b]);
        self.battle.play()
    }
}

/// 0 for a win by the first seat, 1 for a draw, 2 for a loss.
#[inline(always)]
pub(super) fn column(winner: Option<Seat>) -> usize {
    winner.map_or(1, |seat| seat as usize * 2)
}

/// Weighted opponents, and what each result against them is worth.
pub(super) struct Opposition<'a, S: Shape> {
    pub(super) opponents: Vec<(Contender<'a, S>, f64)>,
    /// How much less than a win each result is worth, by [`column`]. A win is worth 1.
    pub(super) shortfalls: [f64; 3],
}

impl<'a, S: Shape> Opposition<'a, S> {
    /// A draw is worth 0 and a loss -1.
    pub(super) const ZERO_SUM: [f64; 3] = [0.0, 1.0, 2.0];
    pub(super) const WINS_ONLY: [f64; 3] = [0.0, 1.0, 1.0];

    pub(super) fn new(
        armory: &'a Armory<'a>,
        mix: &[(Build, f64)],
        shortfalls: [f64; 3],
    ) -> Result<Self, Failed> {
        let opponents =
            mix.iter().map(|(build, weight)| Ok((Contender::new(armory, build.clone())?, *weight)));
        Ok(Opposition { opponents: opponents.collect::<Result<_, Failed>>()?, shortfalls })
    }

    /// The score of winning every battle.
    pub(super) fn best_possible(&self) -> f64 {
        self.opponents.iter().map(|(_, weight)| weight).sum()
    }

    /// Takes from `ceiling` what the build drops against `order`'s opponents, giving up once it
    /// is below `floor`.
    pub(super) fn score(
        &self,
        armory: &'a Armory<'a>,
        build: &Build,
        order: &[u32],
        mut ceiling: f64,
        floor: f64,
    ) -> Result<Trial, Failed> {
        let contender = Contender::new(armory, build.clone())?;
        let mut ring = Ring::new(armory, &contender);
        let mut battles = 0;
        for &index in order {
            let (opponent, weight) = &self.opponents[index as usize];
            ceiling -= weight * self.shortfalls[column(ring.fight(&contender, opponent)?)];
            battles += 1;
            if ceiling < floor {
                break;
            }
        }
        Ok(Trial { score: ceiling, battles })
    }

    /// The opponents, from the one that costs these builds most to the one that costs least.
    /// Meeting them in that order rules a similar build out soonest.
    pub(super) fn hardest_first(
        &self,
        armory: &'a Armory<'a>,
        builds: &[Build],
    ) -> Result<Vec<u32>, Failed> {
        let mut costs: Vec<f64> = self.opponents.iter().map(|(_, weight)| weight * 0.1).collect();
        for contender in &Contender::all(armory, builds)? {
            let mut ring = Ring::new(armory, contender);
            for (cost, (opponent, weight)) in costs.iter_mut().zip(&self.opponents) {
                *cost += weight * self.shortfalls[column(ring.fight(contender, opponent)?)];
            }
        }
        let mut order: Vec<u32> = (0..costs.len() as u32).collect();
        order.sort_by(|&a, &b| costs[b as usize].total_cmp(&costs[a as usize]));
        Ok(order)
    }
}

pub(super) struct Trial {
    /// Exact unless it is below the floor.
    pub(super) score: f64,
    pub(super) battles: u64,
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

/// What the state must have room for.
pub(super) fn longest_list<'b>(builds: impl IntoIterator<Item = &'b Build>) -> usize {
    builds.into_iter().map(|build| build.list.len()).max().unwrap_or(0)
}
