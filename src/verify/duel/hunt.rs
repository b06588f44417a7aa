//! Hunts for a counterexample that random cases would hardly ever meet.
//!
//! It keeps the pair that comes nearest to breaking each claim, for each niche of each fighter, and
//! tries small changes to those pairs. Finding nothing proves nothing.

use std::sync::Arc;

use indexmap::IndexMap;
use proptest::test_runner::TestRng;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::coverage::Coverage;
use super::distance::Distance;
use super::domain::{Domain, Pair};
use super::strategy::Drawer;
use super::trial::Trial;
use super::watch::{Approach, approach};
use crate::analysis::{Niches, Scope, mutated};
use crate::interpret::Seat;
use crate::ir::DuelRules;
use crate::verify::Sampling;
use crate::verify::runner::seeded;

/// Pairs are tried in chunks with seeds of their own, against the archive as it stood before the wave.
const CHUNK: u64 = 32;
const WAVE: u64 = 16;
/// Keeps these seeds apart from those of the random cases.
const FIRST_STREAM: u64 = 1 << 62;
const SPREAD_NICHES: usize = 97;
const MOST_GOALS: usize = 64;
/// A parent is the nearest of up to this many drawn from the niches.
const MOST_DRAWS: usize = 24;

/// A condition's place in the trial, and the comparisons that keep it from failing.
type Goal = (usize, u32);

#[derive(Clone)]
struct Elite {
    gap: f64,
    pair: Arc<Pair>,
}

/// A pair that has done as well as the elites of these niches.
struct Entry {
    goal: Goal,
    niches: Vec<usize>,
    elite: Elite,
}

#[derive(Default)]
pub(super) struct Hunted {
    /// The pairs that held.
    pub(super) held: u64,
    /// Not yet shrunk.
    pub(super) counterexample: Option<Pair>,
    /// The pair that came nearest to breaking the first condition.
    pub(super) nearest: Option<Pair>,
}

struct Hunter<'a> {
    trial: Trial<'a>,
    domain: &'a Domain<'a>,
    scope: &'a Scope<'a>,
    drawer: Drawer<&'a DuelRules>,
    niches: Niches<'a>,
    open_seats: Vec<Seat>,
    /// For each goal, by seat and niche.
    archive: IndexMap<Goal, IndexMap<usize, Elite>>,
}

/// Tries as many pairs as `options` asks for cases.
pub(super) fn hunt(
    trial: &Trial<'_>,
    domain: &Domain<'_>,
    scope: &Scope<'_>,
    options: Sampling<'_>,
    coverage: &mut Coverage,
) -> Hunted {
    let mut hunter = Hunter {
        trial: trial.for_hunting(),
        domain,
        scope,
        drawer: Drawer::new(domain.rules),
        niches: Niches::new(domain.rules, SPREAD_NICHES),
        open_seats: Seat::BOTH.into_iter().filter(|&seat| domain.fixed[seat].is_none()).collect(),
        archive: IndexMap::new(),
    };
    let mut hunted = Hunted::default();
    for wave in 0..options.cases.div_ceil(CHUNK * WAVE) {
        if hunted.counterexample.is_some() || options.supervisor.is_cancelled() {
            break;
        }
        let chunk = |chunk| hunter.chunk(seeded(options.seed, FIRST_STREAM + chunk), options);
        let chunks: Vec<_> = (wave * WAVE..(wave + 1) * WAVE).into_par_iter().map(chunk).collect();
        for (part, entries, seen) in chunks {
            hunted.held += part.held;
            hunted.counterexample = hunted.counterexample.or(part.counterexample);
            entries.into_iter().for_each(|entry| hunter.place(entry));
            coverage.absorb(&seen);
        }
    }
    let first = hunter.archive.iter().filter(|((condition, _), _)| *condition == 0);
    let nearest =
        first.flat_map(|(_, elites)| elites.values()).min_by(|a, b| a.gap.total_cmp(&b.gap));
    Hunted { nearest: nearest.map(|elite| Pair::clone(&elite.pair)), ..hunted }
}

impl Hunter<'_> {
    fn chunk(&self, mut rng: TestRng, options: Sampling<'_>) -> (Hunted, Vec<Entry>, Coverage) {
        let mut coverage = Coverage::new(self.domain.rules);
        let (mut hunted, mut entries) = (Hunted::default(), Vec::new());
        for _ in (0..CHUNK).take_while(|_| !options.supervisor.is_cancelled()) {
            let Some(pair) = self.child(&mut rng) else { continue };
            match approach(&self.trial, self.domain, pair.each_ref(), &mut coverage) {
                Ok(approach) => {
                    hunted.held += 1;
                    self.enter(Arc::new(pair), &approach, &mut entries);
                }
                Err(breach) if self.trial.sets_aside(&breach) => {}
                Err(_) => {
                    hunted.counterexample = Some(pair);
                    break;
                }
            }
        }
        (hunted, entries, coverage)
    }

    /// `None` if it does not meet `given`.
    fn child(&self, rng: &mut TestRng) -> Option<Pair> {
        if self.archive.is_empty() || rng.random_ratio(1, 20) {
            return self.drawer.pair_in(self.domain, rng);
        }
        let elites = &self.archive[rng.random_range(0..self.archive.len())];
        let draws = if rng.random() { 1 } else { rng.random_range(1..=MOST_DRAWS) };
        let mut any = || &elites[rng.random_range(0..elites.len())];
        let donor = any();
        let parent = (0..draws).map(|_| any()).min_by(|a, b| a.gap.total_cmp(&b.gap))?;
        let seat = *self.open_seats.choose(rng)?;
        let mut pair = Pair::clone(&parent.pair);
        pair[seat] = mutated(&pair[seat], &donor.pair[seat], self.scope, rng);
        Some(pair).filter(|pair| self.domain.contains(pair))
    }

    fn enter(&self, pair: Arc<Pair>, approach: &Approach, entries: &mut Vec<Entry>) {
        let mut niches = Vec::new();
        for (&seat, first) in self.open_seats.iter().zip([0, self.niches.count()]) {
            let build = &pair[seat];
            let spread = build
                .stats
                .iter()
                .fold(0, |sum, &stat| (sum * 11 + usize::from(stat)) % SPREAD_NICHES);
            let own = self.niches.of(build, spread, approach.paid_for[seat]);
            niches.extend(own.into_iter().map(|niche| first + niche));
        }
        for &(condition, Distance { obstacles, gap }) in &approach.nearest {
            let goal = (condition, obstacles);
            let elites = self.archive.get(&goal);
            // An equal one takes the place too, so that the search drifts across level ground.
            let is_open = |niche: &usize| {
                elites.and_then(|elites| elites.get(niche)).is_none_or(|elite| gap <= elite.gap)
            };
            let niches: Vec<usize> = niches.iter().copied().filter(is_open).collect();
            if !niches.is_empty() {
                entries.push(Entry { goal, niches, elite: Elite { gap, pair: pair.clone() } });
            }
        }
    }

    fn place(&mut self, Entry { goal, niches, elite }: Entry) {
        if self.archive.len() >= MOST_GOALS && !self.archive.contains_key(&goal) {
            return;
        }
        let elites = self.archive.entry(goal).or_default();
        for niche in niches {
            if elites.get(&niche).is_none_or(|old| elite.gap <= old.gap) {
                elites.insert(niche, elite.clone());
            }
        }
    }
}
