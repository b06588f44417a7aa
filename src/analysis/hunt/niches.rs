//! The kinds of build that a search keeps one of each, so that it never stakes all on one idea.
//!
//! A build fills a niche for each pair of techniques that it really uses, one for each technique
//! with its highest stat, and one for its stat spread. Half of a combination is then kept, however
//! poorly it does alone, until a change supplies the other half. Its feats are niches too:
//! each status that it brings about, which keeps the links of a chain such as "with A, gain B", and
//! how hard each technique hits, which keeps a combination that works but has the wrong stats.

use super::feats::Feats;
use crate::character::Build;
use crate::interpret::{Seat, Shape};
use crate::ir::{DuelRules, Field, TechniqueId};

/// In a larger game, some niches share a place.
const MOST_PAIRS: usize = 769;
const MOST_WITH_STATS: usize = 251;
const MOST_SPREADS: usize = 251;

/// Stacks of 1, of up to 3, of up to 7, and of more each have a niche.
const LEVELS: usize = 4;
/// So does each power of two in what a technique does to the lead in life.
const SWINGS: usize = 10;
const MOST_SWINGS: usize = 1_021;
/// Room for all that one build fills, as a rule.
const USUAL_NICHES: usize = 48;

pub(crate) struct Niches<'r> {
    rules: &'r DuelRules,
    pairs: usize,
    with_stats: usize,
    spreads: usize,
    /// By technique: whether holding it may matter, used or not.
    works_unused: Vec<bool>,
}

impl<'r> Niches<'r> {
    pub(crate) fn new(rules: &'r DuelRules, spreads: usize) -> Niches<'r> {
        let techniques = rules.techniques.len();
        Niches {
            rules,
            pairs: (techniques * techniques.saturating_sub(1) / 2).min(MOST_PAIRS),
            with_stats: (techniques * rules.stats.len().max(1)).min(MOST_WITH_STATS),
            spreads: spreads.clamp(1, MOST_SPREADS),
            works_unused: (0..techniques).map(|id| rules.matters_unused(id)).collect(),
        }
    }

    /// Of those that [`Niches::of`] gives.
    pub(crate) fn count(&self) -> usize {
        self.pairs + self.with_stats + self.spreads
    }

    /// With those that [`Niches::of_feats`] gives.
    pub(crate) fn count_with_feats(&self) -> usize {
        self.first_swing() + (self.rules.techniques.len() * SWINGS).min(MOST_SWINGS)
    }

    fn first_swing(&self) -> usize {
        self.count() + 2 * self.rules.statuses.len() * (LEVELS + self.rules.stats.len())
    }

    pub(crate) fn of_feats<S: Shape>(&self, build: &Build, feats: &Feats<S>) -> Vec<usize> {
        let highest = LEVELS + self.highest_stat(build);
        let mut niches = Vec::new();
        let mut first = self.count();
        for seat in Seat::BOTH {
            for status in (0..self.rules.statuses.len()).map(Field::Stacks) {
                let stacks =
                    feats.peaks.as_ref().map_or(0, |peaks| peaks.field(seat, status, self.rules));
                if let Some(level) = stacks.checked_ilog2() {
                    niches.extend([first + (level as usize).min(LEVELS - 1), first + highest]);
                }
                first += LEVELS + self.rules.stats.len();
            }
        }
        let of_swings = feats.swings.iter().filter_map(|&(technique, swing)| {
            let level = swing.checked_ilog2()? as usize % SWINGS;
            Some(self.first_swing() + (technique * SWINGS + level) % MOST_SWINGS)
        });
        niches.extend(of_swings);
        niches
    }

    fn highest_stat(&self, build: &Build) -> usize {
        (0..self.rules.stats.len()).max_by_key(|&stat| build.stats[stat]).unwrap_or(0)
    }

    /// As bits, the copies that were paid for, and those that matter unused.
    pub(crate) fn copies_at_work(&self, build: &Build, paid_for: u64) -> u64 {
        let held = build.list.iter().zip(0..).filter(|(id, _)| self.works_unused[**id]);
        held.fold(paid_for, |copies, (_, copy)| copies | 1 << copy)
    }

    /// `spread` is the place of the build's stats among all in scope.
    pub(crate) fn of(&self, build: &Build, spread: usize, paid_for: u64) -> Vec<usize> {
        let copies = self.copies_at_work(build, paid_for);
        let at_work = build.list.iter().zip(0..).filter(|(_, copy)| copies >> copy & 1 != 0);
        let mut used: Vec<TechniqueId> = at_work.map(|(&technique, _)| technique).collect();
        used.sort_unstable();
        used.dedup();
        let stats = self.rules.stats.len().max(1);
        let highest = self.highest_stat(build);
        let mut niches = Vec::with_capacity(USUAL_NICHES);
        niches.push(self.pairs + self.with_stats + spread % self.spreads);
        for (place, &technique) in used.iter().enumerate() {
            niches.push(self.pairs + (technique * stats + highest) % self.with_stats);
            let pair = |other| (technique * (technique - 1) / 2 + other) % self.pairs;
            niches.extend(used[..place].iter().map(pair));
        }
        niches
    }
}
