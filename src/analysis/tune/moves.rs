//! Which change to try next.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::candidate::{Bench, Candidate, Patch};
use super::knobs::Knob;
use super::targets::{self, Measure, Miss};

/// One knob, set to another of its places.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) knob: usize,
    pub(super) place: usize,
}

impl Move {
    pub(super) fn made_to(self, patch: &Patch) -> Patch {
        let mut patch = patch.clone();
        patch[self.knob] = self.place;
        patch
    }
}

/// What each knob has been seen to do: for each measure, its change for one step up.
pub(super) struct Experience {
    slopes: Vec<Vec<f64>>,
}

/// Before a knob is tried, a step is taken to move its own technique's share this much.
const FIRST_GUESS: f64 = 0.04;

fn figures(candidate: &Candidate) -> Vec<f64> {
    targets::figures(&candidate.equilibrium.metagame)
}

impl Experience {
    pub(super) fn new(bench: &Bench<'_>, start: &Candidate) -> Experience {
        let guess = |knob: &Knob| {
            let mut slopes = vec![0.0; figures(start).len()];
            if let Some(technique) = knob.technique {
                slopes[Measure::Share(technique).place()] =
                    if knob.is_cost() { -2.0 * FIRST_GUESS } else { FIRST_GUESS };
            }
            slopes
        };
        Experience { slopes: bench.knobs.iter().map(guess).collect() }
    }

    pub(super) fn learn(&mut self, knob: usize, [from, to]: [&Candidate; 2]) {
        let steps = to.patch[knob] as f64 - from.patch[knob] as f64;
        for (slope, (old, new)) in
            self.slopes[knob].iter_mut().zip(figures(from).into_iter().zip(figures(to)))
        {
            *slope = (*slope + (new - old) / steps) / 2.0;
        }
    }

    /// How much nearer the targets the move is expected to come.
    fn promise(&self, bench: &Bench<'_>, candidate: &Candidate, Move { knob, place }: Move) -> f64 {
        let steps = place as f64 - candidate.patch[knob] as f64;
        let now = figures(candidate);
        let expected: Vec<f64> = now
            .iter()
            .zip(&self.slopes[knob])
            .map(|(figure, slope)| figure + slope * steps)
            .collect();
        let total =
            |figures: &[f64]| bench.bounds.misses_of(figures).iter().map(Miss::size).sum::<f64>();
        // A share that is stuck at 0 or 1 teaches nothing, so its own knobs are always worth a try.
        let is_own =
            |miss: &Miss| bench.knobs[knob].technique.map(Measure::Share) == Some(miss.measure);
        let own =
            bench.bounds.misses_of(&now).into_iter().find(is_own).map_or(0.0, |miss| miss.size());
        total(&now) - total(&expected) + own / 4.0
    }

    /// Of the `moves`, the likeliest to help, give or take some chance.
    pub(super) fn choose(
        &self,
        bench: &Bench<'_>,
        candidate: &Candidate,
        moves: impl Iterator<Item = Move>,
        rng: &mut ChaCha8Rng,
    ) -> Option<Move> {
        let worth = |step: Move| {
            let patch = step.made_to(&candidate.patch);
            let stride = step.place.abs_diff(candidate.patch[step.knob]) as f64;
            let luck = rng.random::<f64>() * 0.02;
            (
                step,
                self.promise(bench, candidate, step) - bench.price(&patch) - 0.004 * stride + luck,
            )
        };
        moves.map(worth).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(step, _)| step)
    }
}
