//! Runs generated cases in parallel, with the same outcome on any number of threads.

use proptest::strategy::ValueTree;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rayon::prelude::*;

use super::Sampling;

/// Each chunk has a seed of its own, and the outcome is looked at after each wave of chunks.
const CHUNK: u64 = 500;
const WAVE: u64 = 16;
const MOST_SHRINKS: usize = 200_000;

/// How many cases may be passed over for each one that is asked for.
const SPARES: u64 = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tried {
    Held,
    Failed,
    /// It says nothing either way, and another is drawn in its place.
    PassedOver,
}

pub(super) struct Sampled<V, N> {
    /// How many cases held.
    pub(super) held: u64,
    /// The first that failed, shrunk.
    pub(super) failure: Option<V>,
    /// What each chunk noted along the way.
    pub(super) notes: Vec<N>,
}

/// proptest's own runner is not used: it reads `PROPTEST_*` variables, and talks about them.
pub(super) fn sample<T: ValueTree + Send, N: Send>(
    draw: impl Fn(&mut TestRng) -> Option<T> + Sync,
    options: Sampling<'_>,
    new_notes: impl Fn() -> N + Sync,
    attempt: impl Fn(&T::Value, &mut N) -> Tried + Sync,
) -> Sampled<T::Value, N> {
    let run_chunk = |chunk: u64| {
        let mut rng = seeded(options.seed, chunk);
        let mut notes = new_notes();
        let mut held = 0;
        let wanted = CHUNK.min(options.cases - chunk * CHUNK);
        for _ in 0..wanted * (1 + SPARES) {
            if held == wanted || options.supervisor.is_cancelled() {
                break;
            }
            let Some(tree) = draw(&mut rng) else { continue };
            match attempt(&tree.current(), &mut notes) {
                Tried::Held => held += 1,
                Tried::PassedOver => {}
                Tried::Failed => return (held, Some(tree), notes),
            }
        }
        (held, None, notes)
    };
    let mut sampled = Sampled { held: 0, failure: None, notes: Vec::new() };
    let chunks = options.cases.div_ceil(CHUNK);
    for first in (0..chunks).step_by(WAVE as usize) {
        let wave: Vec<_> =
            (first..chunks.min(first + WAVE)).into_par_iter().map(run_chunk).collect();
        for (held, failure, mut notes) in wave {
            if sampled.failure.is_none() {
                sampled.held += held;
                let holds = |value: &_| {
                    options.supervisor.is_cancelled() || attempt(value, &mut notes) != Tried::Failed
                };
                sampled.failure = failure.map(|tree| shrunk(tree, holds));
            }
            sampled.notes.push(notes);
        }
        if sampled.failure.is_some() || options.supervisor.is_cancelled() {
            break;
        }
    }
    sampled
}

pub(super) fn shrunk<T: ValueTree>(
    mut tree: T,
    mut holds: impl FnMut(&T::Value) -> bool,
) -> T::Value {
    let mut simplest = tree.current();
    let mut may_go_on = tree.simplify();
    for _ in 0..MOST_SHRINKS {
        if !may_go_on {
            break;
        }
        let value = tree.current();
        may_go_on = if holds(&value) {
            tree.complicate()
        } else {
            simplest = value;
            tree.simplify()
        };
    }
    simplest
}

pub(super) fn seeded(seed: u64, chunk: u64) -> TestRng {
    let mut bytes = [0; 32];
    bytes[..8].copy_from_slice(&seed.to_le_bytes());
    bytes[8..16].copy_from_slice(&chunk.to_le_bytes());
    TestRng::from_seed(RngAlgorithm::ChaCha, &bytes)
}
