//! A whole event: round robins, a bracket, or the one and then the other.

mod bracket;
mod league;
mod seeding;
pub(super) mod shared;
mod tie_break;
pub(super) mod tournament;

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{SeedableRng, seq::SliceRandom};
use serde::Deserialize;

pub(crate) use self::bracket::{Bracket, Pairing};
pub(crate) use self::league::League;
pub(crate) use self::tie_break::TieBreak;
use self::tournament::{Match, Records, Standing, play_pairs};
use super::failure::Fallible;
use crate::character::{Build, Character};
use crate::host::{Portion, Supervisor};
use crate::ir::DuelRules;

#[derive(Default)]
pub(crate) struct Format {
    pub(crate) stages: Stages,
    pub(crate) seeding: Seeding,
    pub(crate) tie_breaks: Vec<TieBreak>,
    pub(crate) seed: u64,
    pub(crate) has_third_place: bool,
    /// Whether group mates meet in the bracket as late as can be.
    pub(crate) keeps_apart: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stages {
    #[default]
    RoundRobin,
    Knockout,
    /// A round robin in each group, from which the best go into a bracket.
    Groups {
        count: usize,
        advance: usize,
    },
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Seeding {
    /// By lot, from --seed
    #[default]
    Draw,
    /// The roster's first entrant is the top seed
    Order,
    /// By the standings of a round robin
    RoundRobin,
}

/// Where in the event a match was played.
#[derive(Clone, Copy)]
pub(crate) enum ContestPart {
    League(usize),
    Round(usize),
    ThirdPlace,
}

pub(crate) struct Contest {
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) entrants: Vec<Character>,
    pub(crate) leagues: Vec<League>,
    pub(crate) bracket: Option<Bracket>,
    /// Over the whole event. After a bracket, they go by how far each entrant got.
    pub(crate) standings: Vec<Standing>,
}

impl Format {
    pub(crate) fn league_count(&self) -> usize {
        match self.stages {
            Stages::RoundRobin => 1,
            Stages::Knockout => usize::from(self.seeding == Seeding::RoundRobin),
            Stages::Groups { count, .. } => count,
        }
    }

    /// The entrants before any match is played, with the top seed first.
    fn first_order(&self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        if self.stages != Stages::RoundRobin && self.seeding == Seeding::Draw {
            order.shuffle(&mut ChaCha8Rng::seed_from_u64(self.seed));
        }
        order
    }
}

/// Deals the seeds out to and fro, so that the groups are about as strong.
fn dealt(order: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut groups = vec![Vec::new(); count];
    for (pass, hand) in order.chunks(count.max(1)).enumerate().filter(|_| count > 0) {
        for (place, &entrant) in hand.iter().enumerate() {
            groups[if pass % 2 == 0 { place } else { count - 1 - place }].push(entrant);
        }
    }
    groups
}

fn builds(entrants: &[Character]) -> Vec<&Build> {
    entrants.iter().map(|entrant| &entrant.build).collect()
}

impl Contest {
    /// `will_list` says that every match will be asked for afterwards.
    pub(crate) fn play(
        rules: &Arc<DuelRules>,
        entrants: Vec<Character>,
        format: &Format,
        will_list: bool,
        supervisor: &dyn Supervisor,
    ) -> Fallible<Contest> {
        let builds = builds(&entrants);
        let order = format.first_order(entrants.len());
        let count = format.league_count();
        let play_league = |(index, members)| {
            let portion = Portion { whole: supervisor, index, count };
            League::play(rules, &builds, members, &format.tie_breaks, will_list, &portion)
        };
        let leagues = dealt(&order, count)
            .into_iter()
            .enumerate()
            .map(play_league)
            .collect::<Fallible<Vec<_>>>()?;
        let seeds = match (format.stages, &leagues[..]) {
            (Stages::RoundRobin, _) => None,
            (Stages::Knockout, []) => Some(order),
            (Stages::Knockout, _) => Some(seeding::seeds_from(&leagues, entrants.len(), false)),
            (Stages::Groups { advance, .. }, _) => {
                Some(seeding::seeds_from(&leagues, advance, format.keeps_apart))
            }
        };
        let play_round = |pairs: &[[usize; 2]]| play_pairs(rules, &builds, pairs, supervisor);
        let bracket = seeds
            .map(|seeds| Bracket::play(seeds, format.has_third_place, play_round))
            .transpose()?;
        let standings = match &bracket {
            Some(bracket) => final_standings(entrants.len(), &leagues, bracket),
            None => leagues.iter().flat_map(|league| league.standings.clone()).collect(),
        };
        Ok(Contest { rules: rules.clone(), entrants, leagues, bracket, standings })
    }

    /// The one entrant of the first rank, if there is only one.
    pub(crate) fn champion(&self) -> Option<usize> {
        let is_shared = self.standings.get(1).is_some_and(|second| second.rank == 1);
        self.standings.first().filter(|_| !is_shared).map(|first| first.entrant)
    }

    pub(crate) fn match_count(&self) -> usize {
        let in_bracket = self.bracket.as_ref().map_or(0, |bracket| bracket.matches().count());
        self.leagues.iter().map(League::match_count).sum::<usize>() + in_bracket
    }

    /// Each league's in turn, and then the bracket's.
    pub(crate) fn matches(&self) -> impl Iterator<Item = (ContestPart, Match)> + '_ {
        let in_leagues = self.leagues.iter().enumerate().flat_map(|(index, league)| {
            let builds = league.members.iter().map(|&member| &self.entrants[member].build);
            league
                .matches(&self.rules, builds.collect())
                .map(move |played| (ContestPart::League(index), played))
        });
        in_leagues.chain(self.bracket.iter().flat_map(Bracket::matches))
    }
}

/// By the round reached, and for those who reached none by their rank in their group.
fn final_standings(count: usize, leagues: &[League], bracket: &Bracket) -> Vec<Standing> {
    let mut records = Records::new(count);
    let mut reached = vec![0; count];
    for standing in leagues.iter().flat_map(|league| &league.standings) {
        records.add_standing(standing);
        reached[standing.entrant] = -(standing.rank as isize);
    }
    for (part, played) in bracket.matches() {
        records.add(&played);
        if let ContestPart::Round(round) = part {
            // Doubled, which leaves room for third place between the last two rounds.
            played.entrants.into_iter().for_each(|entrant| reached[entrant] = 2 * round as isize);
        }
    }
    if let Some(Pairing::Played { played, advances, .. }) = bracket.third_place {
        reached[played.entrants[advances]] += 1;
    }
    reached[bracket.champion] = isize::MAX;
    records.ranked_by(|standing| reached[standing.entrant])
}
