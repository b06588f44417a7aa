//! What a change of rules did.

use super::Report;
use super::battle::Story;
use super::certainty::{caveat, other_equilibria, scope_phrase, starts_line, state};
use super::formula::name_or_words;
use super::json::diff::DiffJson;
use super::json::stamped;
use super::output::{Cell, Document, Lazy, Opens, Table, builds, figure, words};
use super::rules::changes;
use super::shares::share_comparison;
use crate::analysis::{Basis, Diff, Flip, Narrowing, Parting, Share};
use crate::ir::About;
use crate::lang::{Lang, join, say};
use serde::Serialize;

/// How many rows of a long list are shown, unless all are asked for.
const SHOWN: usize = 20;

pub(crate) struct DiffReport {
    pub(crate) diff: Diff,
    pub(crate) narrowing: Narrowing,
    pub(crate) shows_all: bool,
}

impl Report for DiffReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.diff.compiled[1], DiffJson::new(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        document(self, lang)
    }
}

/// Each technique of either set of rules, with its share under each that has it.
pub(super) fn shares(diff: &Diff) -> Vec<(&About, [Option<Share>; 2])> {
    let rules = &diff.rules;
    let added = rules[1]
        .techniques
        .iter()
        .filter(|technique| rules[0].technique_named(&technique.about.name).is_none());
    let share = |name: &str, side: usize| {
        rules[side].technique_named(name).map(|id| diff.metagames[side].share(id))
    };
    rules[0]
        .techniques
        .iter()
        .chain(added)
        .map(|technique| (&technique.about, [0, 1].map(|side| share(&technique.about.name, side))))
        .collect()
}

fn document(DiffReport { diff, narrowing, shows_all }: &DiffReport, lang: Lang) -> Document<'_> {
    let mut document = Document::new(
        lang.pick("What the change does", "ルール変更の影響"),
        &[&diff.compiled[0], &diff.compiled[1]],
        lang,
    );
    let most = if *shows_all { usize::MAX } else { SHOWN };
    let more = |document: &mut Document, count: usize| {
        if let rest @ 1.. = count.saturating_sub(most) {
            document.paragraph(say!(lang, "…and {rest} more.", "ほか{rest}件。"));
            document.advice("--all lists them.", "--all ですべて表示します。");
        }
    };
    document.heading("Changes", "変更点");
    match &changes(&diff.compiled[0], &diff.compiled[1])[..] {
        [] => document.paragraph(lang.pick("None.", "ありません。")),
        changes => document.bullets(changes.iter().map(|change| change.text.get(lang).to_owned())),
    }
    technique_shares(diff, narrowing, &mut document);
    if !diff.illegal.is_empty() {
        document.heading("No longer legal", "使えなくなったビルド");
        let rows = diff.illegal.iter().take(most).map(|(character, error)| {
            let name = name_or_words(&character.name, &character.build, &diff.rules[0], lang);
            vec![words(name), words(error.0[0].message(lang))]
        });
        document.table(Table::new(lang, &[("name", "名前"), ("reason", "理由")], rows));
        more(&mut document, diff.illegal.len());
    }
    if !diff.newcomers.is_empty() {
        document.heading(
            "Legal only under the new rules, so not compared",
            "新ルールでのみ使えるビルド（比較の対象外）",
        );
        document.bullets(diff.newcomers.iter().take(most).map(|character| {
            name_or_words(&character.name, &character.build, &diff.rules[1], lang)
        }));
        more(&mut document, diff.newcomers.len());
    }

    document.heading("Matches that flip", "勝敗が変わる試合");
    let flips = diff.flips.len();
    let entrants = diff.entrants.len();
    let matches = entrants * entrants.saturating_sub(1) / 2;
    document.paragraph(say!(
        lang,
        "{flips} of the {matches} matches among {entrants} entrants end differently.",
        "{entrants}人の全{matches}試合のうち、{flips}試合の勝敗が変わります。"
    ));
    if let Basis::Roster { cut_from: Some(all), .. } = diff.basis {
        document.paragraph(say!(
            lang,
            "Incomplete: there was time for only the first {entrants} of the {all} entrants.",
            "未完了：時間内に比べられたのは、{all}人のうち先頭の{entrants}人だけです。"
        ));
    }
    if flips > 0 {
        let headers = [
            ("match", "試合"),
            ("old result", "旧ルールの結果"),
            ("new result", "新ルールの結果"),
            ("the logs part in turn", "展開が分かれるターン"),
            ("old log", "旧ルールの展開"),
            ("new log", "新ルールの展開"),
        ];
        let row = move |(flip, parting): (Flip, Option<Parting>)| {
            Some(flip_row(flip, &parting?, diff, lang))
        };
        let rows = Lazy::new(move || diff.partings(most).filter_map(row));
        document.table(Table { is_wordy: true, ..Table::lazy(lang, &headers, rows) });
        more(&mut document, flips);
    }

    let mut moved: Vec<_> = diff.standings[0]
        .iter()
        .zip(&diff.standings[1])
        .filter(|(old, new)| old.rank != new.rank)
        .collect();
    moved.sort_by_key(|(old, new)| std::cmp::Reverse(old.rank.abs_diff(new.rank)));
    if !moved.is_empty() {
        document.heading("Ranks that move", "順位の変動");
        let rows = moved.iter().take(most).map(|(old, new)| {
            vec![
                figure(old.rank),
                figure(new.rank),
                figure(format!("{:+}", old.rank as i64 - new.rank as i64)),
                words(entrant_name(old.entrant, diff, lang)),
            ]
        });
        document.table(Table::new(
            lang,
            &[("old", "旧"), ("new", "新"), ("change", "変動"), ("name", "名前")],
            rows,
        ));
        more(&mut document, moved.len());
    }
    document
}

fn technique_shares(diff: &Diff, narrowing: &Narrowing, document: &mut Document) {
    let lang = document.lang;
    let lines = match &diff.basis {
        Basis::Searched(equilibria) => {
            let scope = scope_phrase(narrowing, lang);
            document.heading(&format!("Technique shares{scope}"), &format!("術の採用率{scope}"));
            let [old, new] = equilibria.each_ref().map(|side| state(side, lang));
            let each = (old != new).then(|| {
                say!(
                    lang,
                    "The old is {old}, and the new {new}.",
                    "旧ルールは{old}、新ルールは{new}です。"
                )
            });
            [Some(caveat(equilibria.iter(), lang)), each, starts_line(equilibria[1].starts, lang)]
        }
        Basis::Roster { is_solved, .. } => {
            document.heading(
                "Techniques in the best mix of the entrants' builds",
                "参加者のビルドを最善の比率で使い分けたときの術の比重",
            );
            let meaning = say!(
                lang,
                "These are weights in the equilibrium among the roster's own builds, not how many entrants take each technique.",
                "参加者のビルドだけで求めた均衡での比重です。その術を選んだ参加者の割合ではありません。"
            );
            let unsolved = (!is_solved).then(|| {
                say!(
                    lang,
                    "Not settled: the time ran out before that equilibrium was found.",
                    "未確定：その均衡を求め終える前に、時間切れになりました。"
                )
            });
            [Some(meaning), unsolved, None]
        }
    };
    share_comparison(&shares(diff), document);
    document.bullets(lines.into_iter().flatten().chain([other_equilibria(lang)]));
}

fn entrant_name(entrant: usize, diff: &Diff, lang: Lang) -> String {
    let (name, [_, build]) = &diff.entrants[entrant];
    name_or_words(name, build, &diff.rules[1], lang)
}

fn flip_row(flip: Flip, sides: &Parting, diff: &Diff, lang: Lang) -> Vec<Cell> {
    let names = flip.entrants.map(|entrant| diff.entrants[entrant].0.as_str());
    // Unnamed builds are too long to repeat in every sentence.
    let short = if names.iter().any(|name| name.contains(':')) { ["A", "B"] } else { names };
    let stories = [0, 1].map(|side| Story::new(&diff.rules[side], &sides[side].0, short, lang));
    let [old, new] = [0, 1].map(|side| {
        let lines = stories[side].clone().lines(false);
        let lines: Vec<_> = lines.take_while(|line| line.event <= sides[side].1).collect();
        let told = lines.chunk_by(|one, next| one.event == next.event).last().unwrap_or_default();
        words(join(told.iter().map(|line| &line.bare).filter(|text| !text.is_empty()), " / "))
    });
    let [a, b] = flip.entrants.map(|entrant| entrant_name(entrant, diff, lang));
    let turn = sides[0].0.events[sides[0].1].0;
    let title = if short == names {
        stories[0].title()
    } else {
        say!(lang, "A {a} vs B {b}", "A {a} 対 B {b}")
    };
    let [old_result, new_result] = stories.map(|story| words(story.verdict()));
    let under_new_rules =
        flip.entrants.map(|entrant| diff.entrants[entrant].1[1].spell(&diff.rules[1]));
    vec![
        builds(title, Opens::Builds(under_new_rules.into())),
        old_result,
        new_result,
        figure(turn),
        old,
        new,
    ]
}
