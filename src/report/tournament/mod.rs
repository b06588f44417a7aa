//! An event's results: standings, cross-tables, the bracket's rounds and the list of matches.

mod labels;

use std::sync::Arc;

use serde::Serialize;

pub(crate) use self::labels::stage_name;
use self::labels::{format_name, rules_of_play, tie_break_name};
use super::Report;
use super::formula::build_cell;
use super::html::{ContestView, Page, Widget};
use super::json::stamped;
use super::json::tournament::results;
use super::output::{Document, Lazy, Opens, Part, Table, figure, mark, words};
use super::roster::add_left_out;
use crate::analysis::{Bracket, Contest, ContestPart, Format, League, Match, Pairing, Standing};
use crate::compile::Compiled;
use crate::entries::Rejected;
use crate::lang::{Lang, say};

/// The largest cross-table that fits a terminal or a forum post.
const MOST_IN_PRINTED_TABLE: usize = 32;

pub(crate) struct TournamentReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) title: Option<String>,
    pub(crate) format: Format,
    pub(crate) results: Contest,
    pub(crate) left_out: Vec<Rejected>,
    pub(crate) lists_matches: bool,
    /// For its page, each match's packed replay.
    pub(crate) replays: Option<Vec<String>>,
    /// Whether its page gives nothing away until it is asked to.
    pub(crate) hides_results: bool,
}

/// A page draws the cross-tables and the bracket itself.
#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Print,
    Page,
}

impl Report for TournamentReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, results(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        self.told(Medium::Print, lang)
    }

    fn page(&self, lang: Lang) -> Page<'_> {
        let view = ContestView::new(self, rules_of_play(self, lang), lang);
        Page { document: self.told(Medium::Page, lang), widget: Some(Widget::Contest(view)) }
    }
}

pub(super) fn points(standing: &Standing) -> f64 {
    f64::from(standing.half_points()) / 2.0
}

impl TournamentReport {
    pub(super) fn name(&self, entrant: usize) -> &str {
        &self.results.entrants[entrant].name
    }

    pub(super) fn build(&self, entrant: usize) -> String {
        self.results.entrants[entrant].build.spell(&self.results.rules)
    }

    fn told(&self, medium: Medium, lang: Lang) -> Document<'_> {
        let title = self.title.clone().unwrap_or_else(|| format_name(self, lang));
        let mut document = Document::new(title, &[&self.compiled], lang);
        if medium == Medium::Print {
            rules_of_play(self, lang).into_iter().for_each(|sentence| document.paragraph(sentence));
        }
        for (index, league) in self.results.leagues.iter().enumerate() {
            match self.results.bracket {
                Some(_) => document.parts.push(Part::Heading(stage_name(
                    &self.results,
                    ContestPart::League(index),
                    lang,
                ))),
                None => document.heading("Standings", "順位"),
            }
            document.table(self.standings(&league.standings, true, lang));
            self.add_cross_table(league, medium, &mut document);
        }
        if let Some(bracket) = &self.results.bracket {
            if medium == Medium::Print || !ContestView::draws(bracket) {
                self.add_rounds(bracket, &mut document);
            }
            let champion = self.name(bracket.champion);
            document.heading("Final standings", "最終順位");
            document.paragraph(say!(lang, "Champion: {champion}", "優勝：{champion}"));
            document.main_table(self.standings(&self.results.standings, false, lang));
        }
        add_left_out(&self.left_out, &mut document);
        if self.lists_matches {
            self.add_matches(&mut document);
        }
        document
    }

    fn standings(&self, standings: &[Standing], has_points: bool, lang: Lang) -> Table<'_> {
        let has_tie_breaks = has_points && !self.format.tie_breaks.is_empty();
        let row =
            |standing @ &Standing { entrant, rank, wins, draws, losses, decided_by }: &Standing| {
                let decider = decided_by.map(|(tie_break, score)| {
                    format!("{} {score}", tie_break_name(tie_break, lang))
                });
                let mut row = vec![figure(rank), words(self.name(entrant))];
                row.extend(has_points.then(|| figure(points(standing))));
                row.extend([wins, draws, losses].map(figure));
                row.extend(has_tie_breaks.then(|| words(decider.unwrap_or_default())));
                let Contest { entrants, rules, .. } = &self.results;
                row.push(
                    build_cell(&entrants[entrant].build, rules, lang)
                        .opening(Opens::Entrant(entrant)),
                );
                row
            };
        let mut headers = vec![("rank", "順位"), ("name", "名前")];
        headers.extend(has_points.then_some(("points", "勝点")));
        headers.extend([("wins", "勝"), ("draws", "分"), ("losses", "敗")]);
        headers.extend(has_tie_breaks.then_some(("decided by", "決め手")));
        headers.push(("build", "ビルド"));
        Table::new(lang, &headers, standings.iter().map(row))
    }

    fn add_cross_table(&self, league: &League, medium: Medium, document: &mut Document<'_>) {
        let lang = document.lang;
        let standings = &league.standings;
        match medium {
            Medium::Page if league.has_cross_table() => return,
            Medium::Print if standings.len() <= MOST_IN_PRINTED_TABLE => {}
            _ => {
                return document.advice(
                    "The roster is too large for a cross-table here, so it and the logs are left out. See --matches and --logs.",
                    "参加者が多いため、ここには対戦表とログを載せていません。--matches や --logs を使ってください。",
                );
            }
        }
        let row = |(place, own): (usize, &Standing)| {
            let meetings = standings.iter().map(|other| league.meeting(own.entrant, other.entrant));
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

    /// A line a pairing, each of which makes sense by itself in a post.
    fn add_rounds<'a>(&'a self, bracket: &'a Bracket, document: &mut Document<'a>) {
        let lang = document.lang;
        let line = move |pairing: &Pairing| match *pairing {
            Pairing::Bye { entrant, seed } => {
                let (name, seed) = (self.name(entrant), seed + 1);
                say!(lang, "{name} [{seed}] has a bye", "{name}［{seed}］は不戦勝")
            }
            Pairing::Played {
                played: Match { entrants, winner, turn, lives: [a_life, b_life] },
                seeds,
                advances,
            } => {
                let [a, b] = entrants.map(|entrant| self.name(entrant));
                let [a_seed, b_seed] = seeds.map(|seed| seed + 1);
                let name = self.name(entrants[advances]);
                let result = match winner {
                    Some(_) => say!(lang, "{name} wins", "{name}の勝ち"),
                    None => say!(
                        lang,
                        "a draw, so {name} advances as the higher seed",
                        "引き分けのため、シード上位の{name}が勝ち上がり"
                    ),
                };
                say!(
                    lang,
                    "{a} [{a_seed}] vs {b} [{b_seed}]: {result} (turn {turn}, life {a_life}:{b_life})",
                    "{a}［{a_seed}］対 {b}［{b_seed}］：{result}（{turn}ターン目、生命力{a_life}:{b_life}）"
                )
            }
        };
        let mut rounds = Vec::from_iter(
            (0..).map(ContestPart::Round).zip(bracket.rounds.iter().map(Vec::as_slice)),
        );
        if bracket.third_place.is_some() {
            rounds.insert(
                rounds.len() - 1,
                (ContestPart::ThirdPlace, bracket.third_place.as_slice()),
            );
        }
        for (part, round) in rounds {
            document.parts.push(Part::Heading(stage_name(&self.results, part, lang)));
            document.parts.push(Part::Bullets(Lazy::new(move || round.iter().map(line))));
        }
    }

    fn add_matches<'a>(&'a self, document: &mut Document<'a>) {
        let lang = document.lang;
        let has_stages = self.results.bracket.is_some();
        let row = move |(stage, Match { entrants, winner, turn, lives })| {
            let winner = winner.map_or(lang.pick("(draw)", "（引き分け）"), |seat| {
                self.name(entrants[seat])
            });
            let mut row =
                Vec::from_iter(has_stages.then(|| words(stage_name(&self.results, stage, lang))));
            row.extend(entrants.map(|entrant| words(self.name(entrant))));
            row.extend([words(winner), figure(turn), figure(lives[0]), figure(lives[1])]);
            row
        };
        let mut headers = Vec::from_iter(has_stages.then_some(("round", "ラウンド")));
        headers.extend([
            ("a", "A"),
            ("b", "B"),
            ("winner", "勝者"),
            ("turn", "ターン"),
            ("life_a", "Aの生命力"),
            ("life_b", "Bの生命力"),
        ]);
        document.heading("Matches", "全試合");
        document.main_table(Table::lazy(
            lang,
            &headers,
            Lazy::new(move || self.results.matches().map(row)),
        ));
    }
}
