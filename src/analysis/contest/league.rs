//! A finished round robin among some of the entrants.

use super::tie_break::TieBreak;
use super::tournament::{Match, Records, Standing, matches, records};
use crate::analysis::failure::Fallible;
use crate::character::Build;
use crate::host::{Supervisor, Unsupervised};
use crate::interpret::Seat;
use crate::ir::DuelRules;

/// Up to this many entrants, a league has a cross-table.
const MOST_IN_CROSS_TABLE: usize = 200;
/// Past this many, keeping the matches would take over 50 MB, so each pass plays them again.
const MOST_KEPT: usize = 3_000;

pub(crate) struct League {
    /// Their places in the roster, with the top seed first.
    pub(crate) members: Vec<usize>,
    pub(crate) standings: Vec<Standing>,
    kept: Option<Vec<Ending>>,
}

/// A match less its entrants, which its place in the list gives.
#[derive(Clone, Copy)]
struct Ending {
    winner: Option<Seat>,
    turn: i16,
    lives: [i32; 2],
}

/// A list of matches between members, by their places among the members.
type Pass<'a> = Box<dyn Iterator<Item = Fallible<Match>> + 'a>;

fn played<'a>(
    rules: &'a DuelRules,
    builds: Vec<&'a Build>,
    supervisor: &'a dyn Supervisor,
) -> Pass<'a> {
    Box::new(matches(rules, builds, supervisor).flat_map(|batch| {
        let (matches, failure) =
            batch.map_or_else(|failure| (vec![], Some(failure)), |matches| (matches, None));
        matches.into_iter().map(Ok).chain(failure.map(Err))
    }))
}

impl League {
    /// `all` are the builds of the whole roster.
    pub(super) fn play(
        rules: &DuelRules,
        all: &[&Build],
        members: Vec<usize>,
        tie_breaks: &[TieBreak],
        will_list: bool,
        supervisor: &dyn Supervisor,
    ) -> Fallible<League> {
        let builds: Vec<&Build> = members.iter().map(|&member| all[member]).collect();
        let mut league = League { members, standings: Vec::new(), kept: None };
        let most_kept =
            if will_list || !tie_breaks.is_empty() { MOST_KEPT } else { MOST_IN_CROSS_TABLE };
        let mut standings = if all.len() <= most_kept || builds.len() <= MOST_IN_CROSS_TABLE {
            let mut records = Records::new(builds.len());
            let mut kept = Vec::with_capacity(league.match_count());
            for played in played(rules, builds.clone(), supervisor) {
                let played = played?;
                records.add(&played);
                kept.push(Ending {
                    winner: played.winner,
                    turn: played.turn as i16,
                    lives: played.lives,
                });
            }
            league.kept = Some(kept);
            records.standings()
        } else {
            records(rules, &builds, supervisor)?.standings()
        };
        for tie_break in tie_breaks {
            tie_break.apply(&mut standings, league.pass(rules, builds.clone(), supervisor))?;
        }
        standings
            .iter_mut()
            .for_each(|standing| standing.entrant = league.members[standing.entrant]);
        Ok(League { standings, ..league })
    }

    pub(crate) fn match_count(&self) -> usize {
        self.members.len() * self.members.len().saturating_sub(1) / 2
    }

    fn pass<'a>(
        &'a self,
        rules: &'a DuelRules,
        builds: Vec<&'a Build>,
        supervisor: &'a dyn Supervisor,
    ) -> Pass<'a> {
        let Some(kept) = &self.kept else { return played(rules, builds, supervisor) };
        let count = self.members.len();
        let pairs = (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]));
        Box::new(pairs.zip(kept).map(|(entrants, &Ending { winner, turn, lives })| {
            Ok(Match { entrants, winner, turn: turn.into(), lives })
        }))
    }

    /// Playing them again cannot fail, since the standings took every one of them.
    pub(super) fn matches<'a>(
        &'a self,
        rules: &'a DuelRules,
        builds: Vec<&'a Build>,
    ) -> impl Iterator<Item = Match> + 'a {
        let pass = self.pass(rules, builds, &Unsupervised).flatten();
        pass.map(|played| Match {
            entrants: played.entrants.map(|place| self.members[place]),
            ..played
        })
    }

    pub(crate) fn has_cross_table(&self) -> bool {
        self.members.len() <= MOST_IN_CROSS_TABLE
    }

    /// Two entrants' match, by its index in this league's, and what the first scored in it.
    pub(crate) fn meeting(&self, own: usize, other: usize) -> Option<(usize, i8)> {
        let place = |entrant| self.members.iter().position(|&member| member == entrant);
        let (own, other) = (place(own)?, place(other)?);
        let first = own.min(other);
        let second = own.max(other);
        let index =
            first * (2 * self.members.len() - first - 1) / 2 + (second - first).checked_sub(1)?;
        let seat = Seat::second_if(own == second);
        let winner = self.kept.as_ref()?[index].winner;
        Some((index, winner.map_or(0, |winner| if winner == seat { 1 } else { -1 })))
    }
}
