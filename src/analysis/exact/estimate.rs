//! The share of a spread's builds that win, from an even sample, where a count could not finish.

use super::{Lists, Search};
use crate::analysis::budget::BATTLE;
use crate::analysis::budget::Deadline;
use crate::analysis::failure::Fallible;
use crate::analysis::runner::{BattleRunner, Contender};
use crate::analysis::scope::random;
use crate::character::Build;
use crate::host::Unsupervised;
use crate::interpret::{Seat, Shape};

/// The work for all the samples of one search, which comes after its budget or its Ctrl-C.
pub(crate) const WORK: u64 = 20_000_000;
const MOST_SAMPLES: u32 = 4_000;
const FEWEST_SAMPLES: u32 = 20;
const WORK_OF_A_COUNT: u64 = 2_000;

#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Estimate {
    pub(crate) samples: u32,
    pub(crate) share: f64,
    /// Wilson's 95% interval.
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Estimate {
    /// `known` is the share that has been counted already.
    fn of(wins: u32, samples: u32, known: f64) -> Estimate {
        const Z: f64 = 1.96;
        let count = f64::from(samples);
        let share = f64::from(wins) / count;
        let scale = 1.0 + Z * Z / count;
        let centre = (share + Z * Z / (2.0 * count)) / scale;
        let reach =
            Z * (share * (1.0 - share) / count + Z * Z / (4.0 * count * count)).sqrt() / scale;
        let [share, low, high] =
            [share, centre - reach, centre + reach].map(|value| value.clamp(known.min(1.0), 1.0));
        Estimate { samples, share, low, high }
    }
}

impl<S: Shape> Search<'_, S> {
    /// Against the first opponent. `None` if `work` allows too few samples.
    pub(crate) fn estimate(
        &self,
        spread: usize,
        known: f64,
        work: u64,
        seed: u64,
    ) -> Fallible<Option<Estimate>> {
        let (stats, slots) = self.scope.spreads[spread];
        let rules = self.scope.rules;
        let opponent = &self.opposition.opponents[0].0;
        let work_of_a_draw = BATTLE + (slots * rules.techniques.len()) as u64 * 4;
        if work < work_of_a_draw * u64::from(FEWEST_SAMPLES) {
            return Ok(None);
        }
        let mut lists = Lists::new(self.scope, &stats, slots);
        let mut rng = random(seed, spread as u64);
        let (mut wins, mut samples, mut spent) = (0, 0, 0);
        while samples < MOST_SAMPLES && spent + lists.counts_made() as u64 * WORK_OF_A_COUNT < work
        {
            let Some(list) = lists.draw(&mut rng) else { break };
            let own = Contender::new(self.opposition.prepared, Build { stats, list })?;
            let mut runner: BattleRunner<'_, S> =
                BattleRunner::new(rules, &own, Deadline::on_cancel(&Unsupervised));
            wins += u32::from(runner.fight(&own, opponent)? == Some(Seat::A));
            samples += 1;
            spent += runner.work + work_of_a_draw;
        }
        Ok((samples >= FEWEST_SAMPLES).then(|| Estimate::of(wins, samples, known)))
    }
}
