//! A finished round robin.

use std::sync::Arc;

use super::failure::Fallible;
use super::tournament::{Match, Records, Standing, matches, records};
use crate::character::{Build, Character};
use crate::host::{Supervisor, Unsupervised};
use crate::interpret::Seat;
use crate::ir::DuelRules;

/// Up to this many entrants, every match is kept for a cross-table.
const MOST_KEPT: usize = 200;

pub(crate) struct RoundRobin {
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) entrants: Vec<Character>,
    pub(crate) standings: Vec<Standing>,
    kept: Option<Vec<Match>>,
}

fn builds(entrants: &[Character]) -> Vec<&Build> {
    entrants.iter().map(|entrant| &entrant.build).collect()
}

impl RoundRobin {
    pub(crate) fn play(
        rules: &Arc<DuelRules>,
        entrants: Vec<Character>,
        supervisor: &dyn Supervisor,
    ) -> Fallible<RoundRobin> {
        let (records, kept) = if entrants.len() <= MOST_KEPT {
            let batches = matches(rules, builds(&entrants), supervisor);
            let kept = batches.collect::<Fallible<Vec<_>>>()?.concat();
            let mut records = Records::new(entrants.len());
            kept.iter().for_each(|played| records.add(played));
            (records, Some(kept))
        } else {
            (records(rules, &builds(&entrants), supervisor)?, None)
        };
        Ok(RoundRobin { rules: rules.clone(), entrants, standings: records.standings(), kept })
    }

    pub(crate) fn has_cross_table(&self) -> bool {
        self.kept.is_some()
    }

    /// The index of the two entrants' match, and what the first scored in it.
    pub(crate) fn meeting(&self, own: usize, other: usize) -> Option<(usize, i8)> {
        let first = own.min(other);
        let second = own.max(other);
        let index =
            first * (2 * self.entrants.len() - first - 1) / 2 + (second - first).checked_sub(1)?;
        let seat = Seat::second_if(own == second);
        let winner = self.kept.as_ref()?[index].winner;
        Some((index, winner.map_or(0, |winner| if winner == seat { 1 } else { -1 })))
    }

    /// In the roster's order. Those that were not kept are played again, which cannot fail, since
    /// the standings took every one of them.
    pub(crate) fn matches(&self) -> Box<dyn Iterator<Item = Match> + '_> {
        match &self.kept {
            Some(kept) => Box::new(kept.iter().copied()),
            None => Box::new(
                matches(&self.rules, builds(&self.entrants), &Unsupervised).flatten().flatten(),
            ),
        }
    }
}
