//! How a build wins the battles that it wins.

use indexmap::IndexMap;

use super::usage::Usage;
use crate::battle::{Agent, Keep, PreparedRules, Summary, record};
use crate::character::Build;
use crate::interpret::Seat;
use crate::ir::Block;

/// How many wins are looked into.
const WINS: usize = 8;
/// A battle that takes more work than this is too long to log for the sake of a sentence.
pub(super) const LONGEST_LOGGED: u64 = 20_000;
/// A source of less of the damage than this is not named.
const NOTABLE: f64 = 0.2;

#[derive(Clone, Debug)]
pub(crate) struct WayOfWinning {
    /// The share of its wins that are knockouts.
    pub(crate) knockouts: f64,
    pub(crate) mean_turn: f64,
    /// What takes the losers' life, the most first.
    pub(crate) weapons: Vec<Agent>,
    /// What most often stops or softens their attacks.
    pub(crate) shield: Option<Agent>,
    pub(crate) cure: Option<Agent>,
}

#[derive(Default)]
struct Weights(IndexMap<Agent, f64>);

impl Weights {
    fn add(&mut self, amounts: impl Iterator<Item = (Agent, i64)>, weight: f64) {
        amounts.for_each(|(agent, amount)| {
            *self.0.entry(agent).or_default() += weight * amount as f64
        });
    }

    fn notable(mut self) -> Vec<Agent> {
        let total: f64 = self.0.values().sum();
        self.0.sort_by(|_, a, _, b| b.total_cmp(a));
        self.0
            .into_iter()
            .filter(|(_, weight)| *weight >= NOTABLE * total)
            .map(|(agent, _)| agent)
            .collect()
    }
}

impl WayOfWinning {
    /// `usage` is the build's against these opponents, of whom the heaviest come first.
    /// `None` if it beats none of them.
    pub(super) fn of<'b>(
        as_written: &PreparedRules<'_>,
        build: &Build,
        usage: &Usage,
        opponents: impl Iterator<Item = (&'b Build, f64)>,
    ) -> Option<WayOfWinning> {
        let [mut weapons, mut shields, mut cures] = [(); 3].map(|()| Weights::default());
        let [mut total, mut knockouts, mut turns] = [0.0; 3];
        let wins = usage.bouts.iter().zip(opponents).filter(|(bout, _)| bout.score > 0);
        for (index, (bout, (opponent, weight))) in wins.enumerate() {
            total += weight;
            knockouts += if bout.is_knockout() { weight } else { 0.0 };
            turns += weight * f64::from(bout.turn);
            if index < WINS
                && bout.work <= LONGEST_LOGGED
                && let Ok(log) =
                    record(as_written, [build, opponent], &Block::default(), Keep::Actions)
            {
                let [own, loser] = Seat::BOTH.map(|seat| Summary::of(&log, as_written.rules, seat));
                let dealt = loser.life_lost.into_iter().filter(|(blame, _)| !blame.is_own);
                weapons.add(dealt.map(|(blame, amount)| (blame.agent, amount)), weight);
                shields.add(loser.foiled.into_keys().map(|foiled| (foiled.by, 1)), weight);
                shields.add(loser.softened.into_keys().map(|by| (by, 1)), weight);
                cures.add(own.healed.into_iter(), weight);
            }
        }
        (total > 0.0).then(|| WayOfWinning {
            knockouts: knockouts / total,
            mean_turn: turns / total,
            weapons: weapons.notable(),
            shield: shields.notable().first().copied(),
            cure: cures.notable().first().copied(),
        })
    }
}
