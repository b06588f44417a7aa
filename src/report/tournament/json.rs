//! An event's results as JSON.

use serde::Serialize;
use serde_json::{Value, json};

use super::{TournamentReport, points, stage_name};
use crate::analysis::{League, Match, Pairing, Stage, Standing};
use crate::lang::Lang;
use crate::report::output::{Lazy, json};
use crate::report::roster::rejected_json;

#[derive(Serialize)]
struct Results<'a> {
    title: Option<&'a str>,
    champion: Option<usize>,
    champion_name: Option<&'a str>,
    standings: Lazy<'a, Value>,
    groups: Lazy<'a, Group<'a>>,
    seeds: &'a [usize],
    rounds: Lazy<'a, Round<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<Lazy<'a, MatchJson<'a>>>,
    skipped: Lazy<'a, Value>,
}

#[derive(Serialize)]
struct Group<'a> {
    entrants: &'a [usize],
    standings: Lazy<'a, Value>,
}

#[derive(Serialize)]
struct Round<'a> {
    name: String,
    matches: Vec<MatchJson<'a>>,
    byes: Vec<usize>,
}

#[derive(Serialize)]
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

pub(super) fn results(report: &TournamentReport) -> impl Serialize {
    let contest = &report.results;
    let groups = if contest.bracket.is_some() { &contest.leagues[..] } else { &[] };
    let rounds = contest.bracket.as_ref().map_or(&[][..], |bracket| &bracket.rounds);
    let matches = move || contest.matches().map(|(_, played)| match_json(report, played));
    let results = Results {
        title: report.title.as_deref(),
        champion: contest.champion(),
        champion_name: contest.champion().map(|champion| report.name(champion)),
        standings: standings(report, &contest.standings),
        groups: Lazy::new(move || groups.iter().map(|league| group(report, league))),
        seeds: contest.bracket.as_ref().map_or(&[], |bracket| &bracket.seeds),
        rounds: Lazy::new(move || {
            rounds.iter().enumerate().map(|(index, pairings)| round(report, index, pairings))
        }),
        matches: report.lists_matches.then(|| Lazy::new(matches)),
        skipped: Lazy::new(move || report.left_out.iter().map(rejected_json)),
    };
    json::stamped(&report.compiled, results)
}

fn standings<'a>(report: &'a TournamentReport, standings: &'a [Standing]) -> Lazy<'a, Value> {
    let standing = |standing: &Standing| {
        json!({
            "rank": standing.rank,
            "name": report.name(standing.entrant),
            "build": report.build(standing.entrant),
            "wins": standing.wins,
            "draws": standing.draws,
            "losses": standing.losses,
            "points": points(standing),
            "entrant": standing.entrant,
            "player": report.results.entrants[standing.entrant].player,
            "decided_by": standing.decided_by.map(|(tie_break, _)| tie_break),
        })
    };
    Lazy::new(move || standings.iter().map(standing))
}

fn group<'a>(report: &'a TournamentReport, league: &'a League) -> Group<'a> {
    Group { entrants: &league.members, standings: standings(report, &league.standings) }
}

fn round<'a>(report: &'a TournamentReport, index: usize, pairings: &[Pairing]) -> Round<'a> {
    let name = stage_name(&report.results, Stage::Round(index), Lang::En);
    let mut round = Round { name, matches: Vec::new(), byes: Vec::new() };
    for pairing in pairings {
        match *pairing {
            Pairing::Bye { entrant, .. } => round.byes.push(entrant),
            Pairing::Played { played, advances, .. } => {
                round.matches.push(MatchJson {
                    advances: Some(advances as usize),
                    ..match_json(report, played)
                });
            }
        }
    }
    round
}

fn match_json(report: &TournamentReport, played: Match) -> MatchJson<'_> {
    let Match { entrants, winner, turn, lives } = played;
    let [a, b] = entrants.map(|entrant| report.name(entrant));
    MatchJson { a, b, entrants, winner: json::seat(winner), advances: None, turn, life: lives }
}
