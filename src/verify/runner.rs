//! Runs generated cases in parallel, with the same outcome on any number of threads.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rayon::prelude::*;

use super::Options;

/// Each chunk has a seed of its own, and the outcome is looked at after each wave of chunks.
const CHUNK: u64 = 500;
const WAVE: u64 = 16;
const MOST_SHRINKS: usize = 200_000;

pub(super) struct Sampled<V, N> {
    /// How many cases held.
    pub(super) held: u64,
    /// The first failure of each chunk in the first wave that had any, shrunk.
    pub(super) failures: Vec<V>,
    /// What each chunk noted along the way.
    pub(super) notes: Vec<N>,
}

pub(super) fn sample<S, N>(
    strategy: &S,
    options: Options,
    new_notes: impl Fn() -> N + Sync,
    holds: impl Fn(&S::Value, &mut N) -> bool + Sync,
) -> Sampled<S::Value, N>
where
    S: Strategy<Value: Send> + Sync,
    N: Send,
{
    let run_chunk = |chunk: u64| {
        let (mut runner, mut notes, mut held) = (seeded(options.seed, chunk), new_notes(), 0);
        for _ in 0..CHUNK.min(options.cases - chunk * CHUNK) {
            let Ok(tree) = strategy.new_tree(&mut runner) else { break };
            if !holds(&tree.current(), &mut notes) {
                let failure = shrunk(tree, |value| holds(value, &mut notes));
                return (held, Some(failure), notes);
            }
            held += 1;
        }
        (held, None, notes)
    };
    let (mut sampled, chunks) = (
        Sampled { held: 0, failures: Vec::new(), notes: Vec::new() },
        options.cases.div_ceil(CHUNK),
    );
    for first in (0..chunks).step_by(WAVE as usize) {
        let wave: Vec<_> =
            (first..chunks.min(first + WAVE)).into_par_iter().map(run_chunk).collect();
        for (held, failure, notes) in wave {
            sampled.held += if sampled.failures.is_empty() { held } else { 0 };
            sampled.failures.extend(failure);
            sampled.notes.push(notes);
        }
        if !sampled.failures.is_empty() {
            break;
        }
    }
    sampled
}

pub(super) fn shrunk<T: ValueTree>(
    mut tree: T,
    mut holds: impl FnMut(&T::Value) -> bool,
) -> T::Value {
    let (mut simplest, mut may_go_on) = (tree.current(), tree.simplify());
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

/// The runner only draws values here, so nothing in `PROPTEST_*` can change the outcome.
fn seeded(seed: u64, chunk: u64) -> TestRunner {
    let mut bytes = [0; 32];
    bytes[..8].copy_from_slice(&seed.to_le_bytes());
    bytes[8..16].copy_from_slice(&chunk.to_le_bytes());
    let config =
        Config { failure_persistence: None, max_local_rejects: u32::MAX, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &bytes))
}
