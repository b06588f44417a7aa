//! The coloured cross-table, whose cells open their matches' logs.

use crate::lang::Lang;
use crate::report::output::json;
use crate::report::tournament::{Tournament, mark};

/// Past these sizes a page would be too heavy for a phone.
pub(crate) const MOST_WITH_LOGS: usize = 40;
pub(crate) const MOST_IN_CROSS_TABLE: usize = 200;

pub(crate) struct CrossTable {
    pub(super) rows: Vec<(String, Vec<Option<Meeting>>)>,
    /// Each match's log, as JSON that is safe inside a script element.
    pub(super) logs: Option<String>,
}

pub(super) struct Meeting {
    pub(super) index: usize,
    pub(super) mark: &'static str,
    pub(super) class: &'static str,
}

pub(super) fn class(score: i8) -> &'static str {
    ["loss", "draw", "win"][(score + 1) as usize]
}

impl CrossTable {
    /// `logs` are in the order of the tournament's matches.
    pub(crate) fn new(
        tournament: &Tournament<'_>,
        logs: Option<Vec<String>>,
        lang: Lang,
    ) -> CrossTable {
        let entrants = || tournament.standings.iter().map(|standing| standing.entrant);
        let meeting =
            |(index, score)| Meeting { index, mark: mark(score, lang), class: class(score) };
        let row = |own| {
            (
                tournament.name(own).to_owned(),
                entrants().map(|other| tournament.meeting(own, other).map(meeting)).collect(),
            )
        };
        CrossTable {
            rows: entrants().map(row).collect(),
            logs: logs.map(|logs| json::to_string(&logs)),
        }
    }
}
