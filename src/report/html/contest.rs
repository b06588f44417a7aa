//! An event as a page draws it: the entrants, the bracket and the cross-tables, whose matches open.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::analysis::{Bracket, Contest, ContestPart, League, Pairing};
use crate::character::Character;
use crate::entries::listed;
use crate::interpret::Seat;
use crate::lang::{Lang, say};
use crate::report::formula::stats_line;
use crate::report::output::{json, mark, result_class};
use crate::report::tournament::{TournamentReport, stage_name};

/// Past this many entrants, only those with something to add to the standings get a card.
const MOST_CARDS: usize = 200;
const MOST_IN_DRAWN_BRACKET: usize = 512;

pub(crate) struct ContestView {
    pub(super) rules_of_play: Option<String>,
    pub(super) cards: Vec<Card>,
    pub(super) rounds: Vec<RoundView>,
    pub(super) third_place: Option<RoundView>,
    pub(super) hides_results: bool,
    /// Whether round robins come before the bracket, whose first round then gives them away.
    pub(super) is_seeded_by_results: bool,
    pub(super) cross_tables: Vec<CrossTable>,
    /// Each match's packed replay, as JSON.
    pub(super) replays: Option<String>,
}

pub(super) struct Card {
    pub(super) name: String,
    pub(super) player: Option<String>,
    pub(super) stats: String,
    pub(super) list: String,
    pub(super) notes: String,
}

pub(super) struct RoundView {
    pub(super) name: String,
    pub(super) pairings: Vec<PairingView>,
}

pub(super) struct PairingView {
    pub(super) sides: Vec<Side>,
    /// `None` for a bye.
    pub(super) opens: Option<Opening>,
    pub(super) result: String,
}

pub(super) struct Side {
    pub(super) seed: usize,
    pub(super) name: String,
    pub(super) is_out: bool,
}

pub(super) struct CrossTable {
    pub(super) title: String,
    pub(super) rows: Vec<(String, Vec<Option<Meeting>>)>,
}

/// How a match is found: among the replays, or by its entrants' places in the roster.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub(super) index: usize,
    pub(super) entrants: [usize; 2],
}

pub(super) struct Meeting {
    pub(super) opens: Opening,
    pub(super) mark: &'static str,
    pub(super) class: &'static str,
}

/// A replay as a page holds it: deflated, since battles repeat themselves, and then as base64.
pub(crate) fn packed(replay: &str) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(replay.as_bytes(), 6))
}

impl ContestView {
    pub(crate) fn draws(bracket: &Bracket) -> bool {
        bracket.seeds.len() <= MOST_IN_DRAWN_BRACKET
    }

    pub(crate) fn new(
        report: &TournamentReport,
        rules_of_play: Option<String>,
        lang: Lang,
    ) -> Self {
        let contest = &report.results;
        let has_card = |entrant: &&Character| {
            contest.entrants.len() <= MOST_CARDS
                || entrant.player.is_some()
                || !entrant.notes.is_empty()
        };
        let card = |entrant: &Character| Card {
            name: entrant.name.clone(),
            player: entrant.player.clone(),
            stats: stats_line(&entrant.build.stats, &contest.rules, lang),
            list: lang.list(listed(entrant, &contest.rules)),
            notes: entrant.notes.clone(),
        };
        let mut earlier = 0;
        let mut cross_tables = Vec::new();
        for (index, league) in contest.leagues.iter().enumerate() {
            cross_tables.extend(
                league
                    .has_cross_table()
                    .then(|| cross_table(contest, index, league, earlier, lang)),
            );
            earlier += league.match_count();
        }
        let bracket = contest.bracket.as_ref().filter(|bracket| ContestView::draws(bracket));
        let mut rounds = bracket.map_or(vec![], |bracket| rounds(contest, bracket, earlier, lang));
        let third_place =
            rounds.pop_if(|_| bracket.is_some_and(|bracket| bracket.third_place.is_some()));
        ContestView {
            rules_of_play,
            cards: contest.entrants.iter().filter(has_card).map(card).collect(),
            rounds,
            third_place,
            hides_results: report.hides_results,
            is_seeded_by_results: !contest.leagues.is_empty(),
            cross_tables,
            replays: report.replays.as_ref().map(json::compact),
        }
    }
}

/// `earlier` counts the matches that come before its own.
fn cross_table(
    contest: &Contest,
    index: usize,
    league: &League,
    earlier: usize,
    lang: Lang,
) -> CrossTable {
    let entrants = || league.standings.iter().map(|standing| standing.entrant);
    let meeting = |own: usize, other: usize| {
        let (index, score) = league.meeting(own, other)?;
        let opens = Opening { index: earlier + index, entrants: [own.min(other), own.max(other)] };
        Some(Meeting { opens, mark: mark(score, lang), class: result_class(score) })
    };
    let row = |own: usize| {
        (contest.entrants[own].name.clone(), entrants().map(|other| meeting(own, other)).collect())
    };
    let name = stage_name(contest, ContestPart::League(index), lang);
    let title = match contest.leagues.len() {
        1 => say!(lang, "Cross-table (the row's result)", "対戦表（行の側から見た結果）"),
        _ => say!(
            lang,
            "{name}: cross-table (the row's result)",
            "{name}の対戦表（行の側から見た結果）"
        ),
    };
    CrossTable { title, rows: entrants().map(row).collect() }
}

/// With the match for third place as one more.
fn rounds(contest: &Contest, bracket: &Bracket, mut earlier: usize, lang: Lang) -> Vec<RoundView> {
    let side = |entrant: usize, seed: usize, is_out| Side {
        seed: seed + 1,
        name: contest.entrants[entrant].name.clone(),
        is_out,
    };
    let mut view = |pairing: &Pairing| match *pairing {
        Pairing::Bye { entrant, seed } => PairingView {
            sides: vec![side(entrant, seed, false)],
            opens: None,
            result: say!(lang, "a bye", "不戦勝"),
        },
        Pairing::Played { played, seeds, advances } => {
            let sides =
                Seat::BOTH.map(|seat| side(played.entrants[seat], seeds[seat], seat != advances));
            let (turn, [a, b]) = (played.turn, played.lives);
            let result = match played.winner {
                Some(_) => say!(lang, "turn {turn}, life {a}:{b}", "{turn}ターン目　生命力{a}:{b}"),
                None => say!(lang, "a draw, to the higher seed", "引き分け（シード上位が進出）"),
            };
            let opens = Opening { index: earlier, entrants: played.entrants };
            earlier += 1;
            PairingView { sides: sides.into(), opens: Some(opens), result }
        }
    };
    let round = |(part, pairings): (ContestPart, &[Pairing])| RoundView {
        name: stage_name(contest, part, lang),
        pairings: pairings.iter().map(&mut view).collect(),
    };
    let third_place = bracket
        .third_place
        .iter()
        .map(|pairing| (ContestPart::ThirdPlace, std::slice::from_ref(pairing)));
    let rounds = (0..).map(ContestPart::Round).zip(bracket.rounds.iter().map(Vec::as_slice));
    rounds.chain(third_place).map(round).collect()
}
