//! An event's results.

use serde::Serialize;

use super::roster::{SkippedJson, skipped};
use super::seat;
use crate::analysis::{ContestPart, League, Match, Pairing, Standing, TieBreak};
use crate::lang::Lang;
use crate::report::output::Lazy;
use crate::report::tournament::{TournamentReport, points, stage_name};

/// An entrant, a champion and a seed are places in the roster, from 0.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct TournamentJson<'a> {
    title: Option<&'a str>,
    /// `null` if the first rank is shared.
    champion: Option<usize>,
    champion_name: Option<&'a str>,
    standings: Lazy<'a, StandingJson<'a>>,
    groups: Lazy<'a, GroupJson<'a>>,
    seeds: &'a [usize],
    rounds: Lazy<'a, RoundJson<'a>>,
    third_place: Option<MatchJson<'a>>,
    /// With `--matches`.
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<Lazy<'a, MatchJson<'a>>>,
    skipped: Lazy<'a, SkippedJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StandingJson<'a> {
    rank: usize,
    name: &'a str,
    build: String,
    wins: u32,
    draws: u32,
    losses: u32,
    points: f64,
    entrant: usize,
    player: Option<&'a str>,
    decided_by: Option<TieBreak>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct GroupJson<'a> {
    entrants: &'a [usize],
    standings: Lazy<'a, StandingJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RoundJson<'a> {
    name: String,
    matches: Vec<MatchJson<'a>>,
    byes: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct MatchJson<'a> {
    a: &'a str,
    b: &'a str,
    entrants: [usize; 2],
    winner: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    advances: Option<usize>,
    turn: i32,
    life: [i32; 2],
}

pub(crate) fn results(report: &TournamentReport) -> TournamentJson<'_> {
    let contest = &report.results;
    let groups = if contest.bracket.is_some() { &contest.leagues[..] } else { &[] };
    let rounds = contest.bracket.as_ref().map_or(&[][..], |bracket| &bracket.rounds);
    let matches = move || contest.matches().map(|(_, played)| match_json(report, played));
    TournamentJson {
        title: report.title.as_deref(),
        champion: contest.champion(),
        champion_name: contest.champion().map(|champion| report.name(champion)),
        standings: standings(report, &contest.standings),
        groups: Lazy::new(move || groups.iter().map(|league| group(report, league))),
        seeds: contest.bracket.as_ref().map_or(&[], |bracket| &bracket.seeds),
        rounds: Lazy::new(move || {
            rounds.iter().enumerate().map(|(index, pairings)| round(report, index, pairings))
        }),
        third_place: contest
            .bracket
            .as_ref()
            .and_then(|bracket| decided(report, bracket.third_place.as_ref()?)),
        matches: report.lists_matches.then(|| Lazy::new(matches)),
        skipped: Lazy::new(move || report.left_out.iter().map(skipped)),
    }
}

fn standings<'a>(
    report: &'a TournamentReport,
    standings: &'a [Standing],
) -> Lazy<'a, StandingJson<'a>> {
    let standing = |standing: &Standing| StandingJson {
        rank: standing.rank,
        name: report.name(standing.entrant),
        build: report.build(standing.entrant),
        wins: standing.wins,
        draws: standing.draws,
        losses: standing.losses,
        points: points(standing),
        entrant: standing.entrant,
        player: report.results.entrants[standing.entrant].player.as_deref(),
        decided_by: standing.decided_by.map(|(tie_break, _)| tie_break),
    };
    Lazy::new(move || standings.iter().map(standing))
}

fn group<'a>(report: &'a TournamentReport, league: &'a League) -> GroupJson<'a> {
    GroupJson { entrants: &league.members, standings: standings(report, &league.standings) }
}

fn round<'a>(report: &'a TournamentReport, index: usize, pairings: &[Pairing]) -> RoundJson<'a> {
    let name = stage_name(&report.results, ContestPart::Round(index), Lang::En);
    let mut round = RoundJson { name, matches: Vec::new(), byes: Vec::new() };
    for pairing in pairings {
        match *pairing {
            Pairing::Bye { entrant, .. } => round.byes.push(entrant),
            Pairing::Played { .. } => round.matches.extend(decided(report, pairing)),
        }
    }
    round
}

/// `None` for a bye.
fn decided<'a>(report: &'a TournamentReport, pairing: &Pairing) -> Option<MatchJson<'a>> {
    let Pairing::Played { played, advances, .. } = *pairing else { return None };
    Some(MatchJson { advances: Some(advances as usize), ..match_json(report, played) })
}

fn match_json(report: &TournamentReport, played: Match) -> MatchJson<'_> {
    let Match { entrants, winner, turn, lives } = played;
    let [a, b] = entrants.map(|entrant| report.name(entrant));
    MatchJson { a, b, entrants, winner: seat(winner), advances: None, turn, life: lives }
}
