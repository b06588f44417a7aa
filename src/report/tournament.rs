//! Standings, the cross-table and the list of matches.

use serde::Serialize;
use serde_json::{Value, json};

use super::output::{Cell, Document, Table, figure, json, words};
use crate::analysis::{Match, Standing};
use crate::character::Roster;
use crate::compile::Compiled;
use crate::interpret::Seat;
use crate::ir::DuelRules;
use crate::lang::{Lang, say};

pub(crate) struct Tournament<'a> {
    pub(crate) rules: &'a DuelRules,
    pub(crate) roster: &'a Roster,
    pub(crate) standings: &'a [Standing],
    /// Every match in the roster's order, or none if no output needs them.
    pub(crate) matches: &'a [Match],
}

#[derive(Serialize)]
struct Results<'a> {
    standings: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<Vec<Played<'a>>>,
    skipped: Vec<Value>,
}

#[derive(Serialize)]
struct Played<'a> {
    a: &'a str,
    b: &'a str,
    entrants: [usize; 2],
    winner: Option<usize>,
    turn: i32,
    life: [i32; 2],
}

/// ○, △ or ×, for a win, a draw or a loss.
pub(crate) fn mark(score: i8, lang: Lang) -> &'static str {
    lang.pick(["L", "D", "W"], ["×", "△", "○"])[(score + 1) as usize]
}

impl Tournament<'_> {
    pub(crate) fn name(&self, entrant: usize) -> &str {
        &self.roster.characters[entrant].name
    }

    /// The index of the two entrants' match, and what the first scored in it.
    pub(crate) fn meeting(&self, own: usize, other: usize) -> Option<(usize, i8)> {
        let (first, second) = (own.min(other), own.max(other));
        let index =
            first * (2 * self.standings.len() - first - 1) / 2 + (second - first).checked_sub(1)?;
        let seat = Seat::second_if(own == second);
        Some((
            index,
            self.matches.get(index)?.winner.map_or(0, |winner| if winner == seat { 1 } else { -1 }),
        ))
    }

    pub(crate) fn to_json(&self, lists_matches: bool) -> impl Serialize {
        let standing = |standing: &Standing| {
            let character = &self.roster.characters[standing.entrant];
            let Standing { rank, wins, draws, losses, entrant } = *standing;
            let points = f64::from(standing.half_points()) / 2.0;
            json!({
                "rank": rank,
                "name": character.name,
                "build": character.build.spell(self.rules),
                "wins": wins,
                "draws": draws,
                "losses": losses,
                "points": points,
                "entrant": entrant,
            })
        };
        let played = |played: &Match| {
            let [a, b] = played.entrants.map(|entrant| self.name(entrant));
            Played {
                a,
                b,
                entrants: played.entrants,
                winner: json::seat(played.winner),
                turn: played.turn,
                life: played.lives,
            }
        };
        let skipped = self.roster.rejected.iter().map(|rejected| {
            json!({
                "name": rejected.name,
                "diagnostics": json::diagnostics(&rejected.errors),
            })
        });
        Results {
            standings: self.standings.iter().map(standing).collect(),
            matches: lists_matches.then(|| self.matches.iter().map(played).collect()),
            skipped: skipped.collect(),
        }
    }

    /// The standings, and who was left out.
    pub(crate) fn document(&self, compiled: &Compiled, lang: Lang) -> Document {
        let count = self.standings.len();
        let mut document = Document::new(
            say!(lang, "Round robin of {count}", "総当たり戦（{count}人）"),
            &[compiled],
            lang,
        );
        let row = |standing: &Standing| {
            let character = &self.roster.characters[standing.entrant];
            let record = [standing.wins, standing.draws, standing.losses].map(figure);
            [
                figure(standing.rank),
                words(&character.name),
                figure(f64::from(standing.half_points()) / 2.0),
            ]
            .into_iter()
            .chain(record)
            .chain([words(character.build.spell(self.rules))])
            .collect()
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
        document.table(Table::new(lang, &headers, self.standings.iter().map(row)));
        if !self.roster.rejected.is_empty() {
            document.heading("Left out", "除外したエントリー");
            document.bullets(self.roster.rejected.iter().map(|rejected| {
                let (name, place) = (
                    rejected.name.as_deref().unwrap_or(lang.pick("(no name)", "（名前なし）")),
                    rejected.span.as_ref().map(|span| format!(" ({span})")).unwrap_or_default(),
                );
                format!(
                    "{name}{place}{}{}",
                    lang.pick(": ", "："),
                    lang.list(rejected.errors.iter().map(|error| error.message(lang)))
                )
            }));
        }
        document
    }

    pub(crate) fn add_cross_table(&self, document: &mut Document) {
        let lang = document.lang;
        let row = |(place, own): (usize, &Standing)| {
            let results = self.standings.iter().map(|other| {
                figure(
                    self.meeting(own.entrant, other.entrant)
                        .map_or("-", |(_, score)| mark(score, lang)),
                )
            });
            [figure(place + 1), words(self.name(own.entrant))]
                .into_iter()
                .chain(results)
                .collect::<Vec<Cell>>()
        };
        let mut table = Table::new(
            lang,
            &[("no.", "番号"), ("name", "名前")],
            self.standings.iter().enumerate().map(row),
        );
        table.headers.extend((1..=self.standings.len()).map(|place| place.to_string()));
        document.heading("Cross-table (the row's result)", "対戦表（行の側から見た結果）");
        document.table(table);
    }

    pub(crate) fn add_matches(&self, document: &mut Document) {
        let lang = document.lang;
        let row = |played: &Match| {
            let winner = played.winner.map_or(lang.pick("(draw)", "（引き分け）"), |winner| {
                self.name(played.entrants[winner])
            });
            let names = played.entrants.map(|entrant| words(self.name(entrant)));
            names
                .into_iter()
                .chain([words(winner), figure(played.turn)])
                .chain(played.lives.map(figure))
                .collect()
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
        document.main_table(Table::new(lang, &headers, self.matches.iter().map(row)));
    }
}
