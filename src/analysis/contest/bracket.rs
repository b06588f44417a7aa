//! A single-elimination bracket.

use super::ContestPart;
use super::tournament::Match;
use crate::analysis::failure::Fallible;
use crate::interpret::Seat;

pub(crate) struct Bracket {
    /// Places in the roster, with the top seed first.
    pub(crate) seeds: Vec<usize>,
    /// Each from top to bottom, as it is drawn. Only the first has byes.
    pub(crate) rounds: Vec<Vec<Pairing>>,
    pub(crate) champion: usize,
    /// Between the losers of the semi-finals.
    pub(crate) third_place: Option<Pairing>,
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
    fn of(played: Match, seeds: [usize; 2]) -> Pairing {
        let advances = played.winner.unwrap_or(Seat::second_if(seeds[1] < seeds[0]));
        Pairing::Played { played, seeds, advances }
    }

    pub(crate) fn played(&self) -> Option<Match> {
        if let Pairing::Played { played, .. } = *self { Some(played) } else { None }
    }

    fn advancing_seed(&self) -> usize {
        match *self {
            Pairing::Bye { seed, .. } => seed,
            Pairing::Played { seeds, advances, .. } => seeds[advances],
        }
    }
}

/// The seeds from top to bottom, counted from 0, so that the best meet as late as can be.
pub(super) fn folded(size: usize) -> Vec<usize> {
    match size {
        ..=1 => vec![0],
        _ => folded(size / 2).into_iter().flat_map(|seed| [seed, size - 1 - seed]).collect(),
    }
}

impl Bracket {
    /// `play` gives the match of each pair of entrants. The top seeds get the byes.
    pub(super) fn play(
        seeds: Vec<usize>,
        has_third_place: bool,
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
                Some(played) => Pairing::of(played, *pair),
                None => Pairing::Bye { entrant: seeds[pair[0]], seed: pair[0] },
            };
            let round: Vec<Pairing> = pairs.iter().map(pairing).collect();
            field = round.iter().map(Pairing::advancing_seed).collect();
            rounds.push(round);
        }
        let mut third_place = None;
        if has_third_place
            && let [.., semi_finals, _] = &rounds[..]
            && let [
                Pairing::Played { seeds: top, advances: a, .. },
                Pairing::Played { seeds: bottom, advances: b, .. },
            ] = semi_finals[..]
        {
            let losers = [top[a.other()], bottom[b.other()]];
            let played = play(&[losers.map(|seed| seeds[seed])])?.pop();
            third_place = played.map(|played| Pairing::of(played, losers));
        }
        Ok(Bracket { champion: seeds[field[0]], seeds, rounds, third_place })
    }

    /// Round by round, and then the match for third place.
    pub(crate) fn matches(&self) -> impl Iterator<Item = (ContestPart, Match)> + '_ {
        let rounds = self.rounds.iter().enumerate().flat_map(|(round, pairings)| {
            pairings.iter().map(move |pairing| (ContestPart::Round(round), pairing))
        });
        let all =
            rounds.chain(self.third_place.iter().map(|pairing| (ContestPart::ThirdPlace, pairing)));
        all.filter_map(|(part, pairing)| Some((part, pairing.played()?)))
    }
}
