//! A single-elimination bracket.

use super::league::League;
use super::tournament::{Match, Standing};
use crate::analysis::failure::Fallible;
use crate::interpret::Seat;

pub(crate) struct Bracket {
    /// Places in the roster, with the top seed first.
    pub(crate) seeds: Vec<usize>,
    /// Each from top to bottom, as it is drawn. Only the first has byes.
    pub(crate) rounds: Vec<Vec<Pairing>>,
    pub(crate) champion: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Pairing {
    Bye {
        entrant: usize,
        seed: usize,
    },
    /// After a draw, the higher seed advances.
    Played {
        played: Match,
        seeds: [usize; 2],
        advances: Seat,
    },
}

impl Pairing {
    fn advancing_seed(&self) -> usize {
        match *self {
            Pairing::Bye { seed, .. } => seed,
            Pairing::Played { seeds, advances, .. } => seeds[advances],
        }
    }
}

/// The seeds from top to bottom, counted from 0, so that the best meet as late as can be.
fn folded(size: usize) -> Vec<usize> {
    match size {
        ..=1 => vec![0],
        _ => folded(size / 2).into_iter().flat_map(|seed| [seed, size - 1 - seed]).collect(),
    }
}

impl Bracket {
    /// `play` gives the match of each pair of entrants. The top seeds get the byes.
    pub(super) fn play(
        seeds: Vec<usize>,
        play: impl Fn(&[[usize; 2]]) -> Fallible<Vec<Match>>,
    ) -> Fallible<Bracket> {
        let mut field = folded(seeds.len().next_power_of_two());
        let mut rounds = Vec::new();
        while field.len() > 1 {
            let pairs = field.as_chunks::<2>().0;
            let is_match = |pair: &[usize; 2]| pair[1] < seeds.len();
            let entrants =
                pairs.iter().filter(|pair| is_match(pair)).map(|pair| pair.map(|seed| seeds[seed]));
            let mut matches = play(&Vec::from_iter(entrants))?.into_iter();
            let pairing = |pair: &[usize; 2]| match is_match(pair).then(|| matches.next()).flatten()
            {
                Some(played) => {
                    let advances = played.winner.unwrap_or(Seat::second_if(pair[1] < pair[0]));
                    Pairing::Played { played, seeds: *pair, advances }
                }
                None => Pairing::Bye { entrant: seeds[pair[0]], seed: pair[0] },
            };
            let round: Vec<Pairing> = pairs.iter().map(pairing).collect();
            field = round.iter().map(Pairing::advancing_seed).collect();
            rounds.push(round);
        }
        Ok(Bracket { champion: seeds[field[0]], seeds, rounds })
    }

    /// Each with the index of its round.
    pub(super) fn matches(&self) -> impl Iterator<Item = (usize, Match)> + '_ {
        self.rounds.iter().enumerate().flat_map(|(round, pairings)| {
            pairings.iter().filter_map(move |pairing| match pairing {
                Pairing::Played { played, .. } => Some((round, *played)),
                Pairing::Bye { .. } => None,
            })
        })
    }
}

struct Qualifier {
    entrant: usize,
    league: usize,
}

/// The first `advance` of each league: all the winners, then all the runners-up, and so on, each
/// set by its points per match. Within a set, two change places to spare a first-round rematch.
pub(super) fn seeds_from(leagues: &[League], advance: usize) -> Vec<usize> {
    let per_match = |standing: &Standing| {
        f64::from(standing.half_points())
            / f64::from(standing.wins + standing.draws + standing.losses)
    };
    let placed = |place: usize| {
        let mut set: Vec<_> =
            leagues.iter().map(|league| league.standings[place]).zip(0..).collect();
        set.sort_by(|(a, _), (b, _)| per_match(b).total_cmp(&per_match(a)));
        set.into_iter().map(|(standing, league)| Qualifier { entrant: standing.entrant, league })
    };
    let mut seeds: Vec<Qualifier> = (0..advance).flat_map(placed).collect();
    let size = seeds.len().next_power_of_two();
    let would_meet_own = |seeds: &[Qualifier], seed: usize| {
        seeds.get(size - 1 - seed).is_some_and(|other| other.league == seeds[seed].league)
    };
    for seed in (size / 2..seeds.len()).rev() {
        let first = seed - seed % leagues.len();
        for other in (first..first + leagues.len()).rev() {
            if !would_meet_own(&seeds, seed) {
                break;
            }
            seeds.swap(seed, other);
            if would_meet_own(&seeds, seed) || would_meet_own(&seeds, other) {
                seeds.swap(seed, other);
            }
        }
    }
    seeds.into_iter().map(|qualifier| qualifier.entrant).collect()
}
