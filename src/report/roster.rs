//! How the entries were read: who is in, where each came from, and what was passed over.

use std::sync::Arc;

use indexmap::IndexSet;
use serde::Serialize;

use super::Report;
use super::json::roster::RosterJson;
use super::json::stamped;
use super::output::{Document, Lazy, Opens, Part, Table, builds, figure, words};
use crate::character::Character;
use crate::compile::Compiled;
use crate::entries::{PassedOver, Rejected, Replacement, Roster, Why, listed};
use crate::ir::DuelRules;
use crate::lang::{Lang, say};
use crate::source::{Span, excerpt};

pub(crate) struct RosterReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) roster: Roster,
}

pub(crate) fn reason(why: Why, lang: Lang) -> &'static str {
    let (en, ja) = match why {
        Why::Chatter => ("talk", "雑談"),
        Why::PostHeader => ("a post's header", "投稿の見出し"),
        Why::Quotation => ("a quotation", "引用"),
        Why::Comment => ("a comment", "コメント"),
        Why::Ornament => ("a divider", "区切り線"),
        Why::BlankForm => ("a blank form", "記入用のひな形"),
        Why::Fragment => ("part of a sheet", "シートの断片"),
        Why::Preamble => ("above the table", "表の前書き"),
        Why::Column => ("an unused column", "使わない列"),
        Why::Row => ("a row with no build", "ビルドのない行"),
    };
    lang.pick(en, ja)
}

/// A row may hold cells that were not asked for, so it is never quoted.
pub(crate) fn quotation(passed: &PassedOver) -> String {
    if passed.why == Why::Row { String::new() } else { excerpt(passed.span.text()) }
}

fn lines(span: Option<&Span>) -> String {
    span.map_or(String::new(), |span| match (&span.source.name, span.line(), span.last_line()) {
        (file, first, last) if first == last => format!("{file}:{first}"),
        (file, first, last) => format!("{file}:{first}-{last}"),
    })
}

pub(super) fn add_left_out<'r>(
    left_out: impl IntoIterator<Item = &'r Rejected>,
    document: &mut Document<'_>,
) {
    let lang = document.lang;
    let line = |rejected: &Rejected| {
        let name = rejected.name.as_deref().unwrap_or(lang.pick("(no name)", "（名前なし）"));
        let place = rejected.span.as_ref().map(|span| format!(" ({span})")).unwrap_or_default();
        let reasons: IndexSet<_> =
            rejected.errors.iter().map(|error| error.message(lang)).collect();
        let why = lang.list(reasons);
        say!(lang, "{name}{place}: {why}", "{name}{place}：{why}")
    };
    let lines: Vec<String> = left_out.into_iter().map(line).collect();
    if !lines.is_empty() {
        document.heading("Left out", "除外したエントリー");
        document.bullets(lines);
    }
}

impl Report for RosterReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, RosterJson::new(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let roster = &self.roster;
        let count = roster.characters().count();
        let title = say!(lang, "Roster of {count}", "参加者一覧（{count}人）");
        let mut document = Document::new(title, &[&self.compiled], lang);
        document.table(self.entrants(lang));
        add_left_out(roster.rejected(), &mut document);
        if !roster.replaced.is_empty() {
            document.heading("Replaced", "差し替えたエントリー");
            document.bullets(roster.replaced.iter().map(|Replacement { name, old, new }| {
                let [old, new] = [old, new].map(|span| lines(span.as_ref()));
                say!(lang, "{name}: {old} by {new}", "{name}：{old} → {new}")
            }));
        }
        if !roster.passed_over.is_empty() {
            let line = move |passed: &PassedOver| {
                let (place, why, text) =
                    (lines(Some(&passed.span)), reason(passed.why, lang), quotation(passed));
                let flag = if passed.is_reported {
                    lang.pick(", please check", "・要確認")
                } else {
                    ""
                };
                say!(lang, "{place} ({why}{flag}) {text}", "{place}（{why}{flag}）{text}")
            };
            document.heading("Passed over", "読み飛ばしたところ");
            document
                .parts
                .push(Part::Bullets(Lazy::new(move || roster.passed_over.iter().map(line))));
        }
        document
    }
}

impl RosterReport {
    fn entrants(&self, lang: Lang) -> Table<'_> {
        let rules = &self.rules;
        let has_players = self.roster.characters().any(|character| character.player.is_some());
        let row = move |(character, number): (&Character, usize)| {
            let Character { name, player, build, span, .. } = character;
            let shown =
                format!("{}:{}", build.spell_stats(rules), listed(character, rules).join(","));
            let mut row = vec![figure(number), words(name)];
            row.extend(has_players.then(|| words(player.clone().unwrap_or_default())));
            row.extend([words(lines(span.as_ref())), builds(shown, Opens::Nothing)]);
            row
        };
        let mut headers = vec![("no.", "番号"), ("name", "名前")];
        headers.extend(has_players.then_some(("player", "PL")));
        headers.extend([("from", "場所"), ("build", "ビルド")]);
        Table::lazy(lang, &headers, Lazy::new(move || self.roster.characters().zip(1..).map(row)))
    }
}
