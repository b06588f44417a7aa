//! The coloured cross-table, whose cells open their matches' logs.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::analysis::RoundRobin;
use crate::lang::Lang;
use crate::report::output::{json, mark, result_class};

pub(crate) struct CrossTable {
    pub(super) rows: Vec<(String, Vec<Option<Meeting>>)>,
    /// Each match's packed log, as JSON.
    pub(super) logs: Option<String>,
}

pub(super) struct Meeting {
    pub(super) index: usize,
    /// Their places in the roster, in the order of their seats.
    pub(super) entrants: [usize; 2],
    pub(super) mark: &'static str,
    pub(super) class: &'static str,
}

/// A log as a page holds it: deflated, since logs repeat themselves, and then as base64.
pub(crate) fn packed(log: &str) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(log.as_bytes(), 6))
}

impl CrossTable {
    /// `logs` are in the order of the matches.
    pub(crate) fn new(results: &RoundRobin, logs: Option<&[String]>, lang: Lang) -> CrossTable {
        let entrants = || results.standings.iter().map(|standing| standing.entrant);
        let meeting = |own: usize, other: usize| {
            let (index, score) = results.meeting(own, other)?;
            let entrants = [own.min(other), own.max(other)];
            Some(Meeting { index, entrants, mark: mark(score, lang), class: result_class(score) })
        };
        let row = |own: usize| {
            let meetings = entrants().map(|other| meeting(own, other));
            (results.entrants[own].name.clone(), meetings.collect())
        };
        CrossTable {
            rows: entrants().map(row).collect(),
            logs: logs.map(|logs| json::compact(&logs)),
        }
    }
}
