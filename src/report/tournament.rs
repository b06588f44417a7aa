//! Standings, the cross-table and the list of matches.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::Report;
use super::html::{CrossTable, Page, Widget};
use super::output::{Document, Lazy, Table, build, figure, json, mark, words};
use crate::analysis::{Match, RoundRobin, Standing};
use crate::character::Rejected;
use crate::compile::Compiled;
use crate::lang::{Lang, say};

/// The largest cross-table that fits a terminal or a forum post.
const MOST_IN_PRINTED_TABLE: usize = 32;

pub(crate) struct TournamentReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) results: RoundRobin,
    pub(crate) left_out: Vec<Rejected>,
    pub(crate) lists_matches: bool,
    /// For its page, each match's packed log.
    pub(crate) logs: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Results<'a> {
    standings: Lazy<'a, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<Lazy<'a, MatchJson<'a>>>,
    skipped: Lazy<'a, Value>,
}

#[derive(Serialize)]
struct MatchJson<'a> {
    a: &'a str,
    b: &'a str,
    entrants: [usize; 2],
    winner: Option<usize>,
    turn: i32,
    life: [i32; 2],
}

impl Report for TournamentReport {
    fn json(&self) -> impl Serialize {
        let standing = |standing: &Standing| {
            json!({
                "rank": standing.rank,
                "name": self.name(standing.entrant),
                "build": self.build(standing.entrant),
                "wins": standing.wins,
                "draws": standing.draws,
                "losses": standing.losses,
                "points": points(standing),
                "entrant": standing.entrant,
            })
        };
        let played = |Match { entrants, winner, turn, lives }| {
            let [a, b] = entrants.map(|entrant| self.name(entrant));
            MatchJson { a, b, entrants, winner: json::seat(winner), turn, life: lives }
        };
        let skipped = |rejected: &Rejected| json!({ "name": rejected.name, "diagnostics": json::diagnostics(&rejected.errors) });
        let results = Results {
            standings: Lazy::new(move || self.results.standings.iter().map(standing)),
            matches: self
                .lists_matches
                .then(|| Lazy::new(move || self.results.matches().map(played))),
            skipped: Lazy::new(move || self.left_out.iter().map(skipped)),
        };
        json::stamped(&self.compiled, results)
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let mut document = self.standings(lang);
        match self.results.entrants.len() <= MOST_IN_PRINTED_TABLE {
            true => self.add_cross_table(&mut document),
            false => explain_missing_table(&mut document),
        }
        self.add_matches(&mut document);
        document
    }

    /// A page draws its own cross-table, which can be larger.
    fn page(&self, lang: Lang) -> Page<'_> {
        let mut document = self.standings(lang);
        let has_table = self.results.has_cross_table();
        if !has_table {
            explain_missing_table(&mut document);
        }
        self.add_matches(&mut document);
        let table = has_table.then(|| CrossTable::new(&self.results, self.logs.as_deref(), lang));
        Page { document, widget: table.map(Widget::CrossTable) }
    }
}

fn points(standing: &Standing) -> f64 {
    f64::from(standing.half_points()) / 2.0
}

fn explain_missing_table(document: &mut Document<'_>) {
    document.advice(
        "The roster is too large for a cross-table here, so it and the logs are left out. See --matches and --logs.",
        "参加者が多いため、ここには対戦表とログを載せていません。--matches や --logs を使ってください。",
    )
}

impl TournamentReport {
    fn name(&self, entrant: usize) -> &str {
        &self.results.entrants[entrant].name
    }

    fn build(&self, entrant: usize) -> String {
        self.results.entrants[entrant].build.spell(&self.results.rules)
    }

    /// The standings, and who was left out.
    fn standings(&self, lang: Lang) -> Document<'_> {
        let count = self.results.entrants.len();
        let title = say!(lang, "Round robin of {count}", "総当たり戦（{count}人）");
        let mut document = Document::new(title, &[&self.compiled], lang);
        let row = |standing @ &Standing { entrant, rank, wins, draws, losses }: &Standing| {
            let mut row = vec![figure(rank), words(self.name(entrant)), figure(points(standing))];
            row.extend([figure(wins), figure(draws), figure(losses), build(self.build(entrant))]);
            row
        };
        document.heading("Standings", "順位");
        let headers = [
            ("rank", "順位"),
            ("name", "名前"),
            ("points", "勝点"),
            ("wins", "勝"),
            ("draws", "分"),
            ("losses", "敗"),
            ("build", "ビルド"),
        ];
        document.table(Table::new(lang, &headers, self.results.standings.iter().map(row)));
        if !self.left_out.is_empty() {
            document.heading("Left out", "除外したエントリー");
            document.bullets(self.left_out.iter().map(|rejected| {
                let name =
                    rejected.name.as_deref().unwrap_or(lang.pick("(no name)", "（名前なし）"));
                let place =
                    rejected.span.as_ref().map(|span| format!(" ({span})")).unwrap_or_default();
                let why = lang.list(rejected.errors.iter().map(|error| error.message(lang)));
                say!(lang, "{name}{place}: {why}", "{name}{place}：{why}")
            }));
        }
        document
    }

    fn add_cross_table(&self, document: &mut Document<'_>) {
        let lang = document.lang;
        let standings = &self.results.standings;
        let row = |(place, own): (usize, &Standing)| {
            let meetings =
                standings.iter().map(|other| self.results.meeting(own.entrant, other.entrant));
            let mut row = vec![figure(place + 1), words(self.name(own.entrant))];
            row.extend(meetings.map(|met| figure(met.map_or("-", |(_, score)| mark(score, lang)))));
            row
        };
        let headers = [("no.", "番号"), ("name", "名前")];
        let mut table = Table::new(lang, &headers, standings.iter().enumerate().map(row));
        table.headers.extend((1..=standings.len()).map(|place| place.to_string()));
        document.heading("Cross-table (the row's result)", "対戦表（行の側から見た結果）");
        document.table(table);
    }

    fn add_matches<'a>(&'a self, document: &mut Document<'a>) {
        if !self.lists_matches {
            return;
        }
        let lang = document.lang;
        let row = move |Match { entrants, winner, turn, lives }| {
            let [a, b] = entrants.map(|entrant| words(self.name(entrant)));
            let winner = winner.map_or(lang.pick("(draw)", "（引き分け）"), |seat| {
                self.name(entrants[seat])
            });
            vec![a, b, words(winner), figure(turn), figure(lives[0]), figure(lives[1])]
        };
        let headers = [
            ("a", "A"),
            ("b", "B"),
            ("winner", "勝者"),
            ("turn", "ターン"),
            ("life_a", "Aの生命力"),
            ("life_b", "Bの生命力"),
        ];
        document.heading("Matches", "全試合");
        document.main_table(Table::lazy(
            lang,
            &headers,
            Lazy::new(move || self.results.matches().map(row)),
        ));
    }
}
