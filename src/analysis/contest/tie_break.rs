//! Parting entrants who are level on points.

use serde::{Deserialize, Serialize};

use super::tournament::{Match, Standing, rank};
use crate::analysis::failure::Fallible;
use crate::interpret::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TieBreak {
    /// Points from the matches among those who are level
    #[cfg_attr(feature = "cli", value(aliases = ["h2h", "直接対決"]))]
    HeadToHead,
    /// The points of each opponent beaten, and half those of each one drawn with
    #[cfg_attr(feature = "cli", value(alias = "sb"))]
    SonnebornBerger,
    /// Life left, summed over all matches; a knockout leaves 0
    #[cfg_attr(feature = "cli", value(aliases = ["life-left", "生命力"]))]
    Life,
}

impl TieBreak {
    /// Ranks afresh each set of entrants that shares a rank.
    pub(super) fn apply(
        self,
        standings: &mut [Standing],
        matches: impl Iterator<Item = Fallible<Match>>,
    ) -> Fallible<()> {
        if standings.is_sorted_by(|a, b| a.rank < b.rank) {
            return Ok(());
        }
        let mut by_entrant = standings.to_vec();
        by_entrant.sort_by_key(|standing| standing.entrant);
        let mut quarters = vec![0; standings.len()];
        for played in matches {
            let played = played?;
            for seat in Seat::BOTH {
                let [own, other] =
                    [seat, seat.other()].map(|seat| &by_entrant[played.entrants[seat]]);
                quarters[own.entrant] += self.quarters(&played, seat, own, other);
            }
        }
        for level in standings.chunk_by_mut(|a, b| a.rank == b.rank) {
            let score = |standing: &Standing| quarters[standing.entrant];
            if level.iter().any(|standing| score(standing) != score(&level[0])) {
                rank(level, level[0].rank, score);
                level.iter_mut().for_each(|standing| {
                    standing.decided_by = Some((self, score(standing) as f64 / 4.0))
                });
            }
        }
        Ok(())
    }

    /// What one match adds to a seat's score, in quarters, so that it is whole.
    fn quarters(self, played: &Match, seat: Seat, own: &Standing, other: &Standing) -> u64 {
        let half_points = u64::from(played.half_points(seat));
        match self {
            TieBreak::HeadToHead => u64::from(own.rank == other.rank) * half_points * 2,
            TieBreak::SonnebornBerger => half_points * u64::from(other.half_points()),
            TieBreak::Life => u64::from(played.lives[seat].max(0).unsigned_abs()) * 4,
        }
    }
}
