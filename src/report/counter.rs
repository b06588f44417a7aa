//! What beats a build.

use super::Report;
use super::certainty::{proof_time, scope_phrase, starts_line, why_cut_short};
use super::formula::build_cell;
use super::json::search::CounterJson;
use super::json::stamped;
use super::output::{Cell, Chart, Document, Opens, Table, builds, figure, grouped, percent, words};
use crate::analysis::{Counters, Estimate, Narrowing, SpreadCount};
use crate::character::{Build, Character};
use crate::compile::Compiled;
use crate::ir::DuelRules;
use crate::lang::{Lang, join, say};
use serde::Serialize;
use std::sync::Arc;

pub(crate) struct CounterReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) narrowing: Narrowing,
    pub(crate) opponents: Vec<Character>,
    pub(crate) counters: Counters,
}

impl Report for CounterReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, CounterJson::new(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        document(self, lang)
    }
}

pub(super) fn spread_header(rules: &DuelRules, lang: Lang) -> String {
    join(rules.stats.iter().map(|stat| stat.about.label(lang)), "/")
}

fn document(report: &CounterReport, lang: Lang) -> Document<'_> {
    let CounterReport { compiled, opponents, counters, .. } = report;
    let count = opponents.len();
    let builds = grouped(counters.total(|spread| spread.builds));
    let title = match &opponents[..] {
        [Character { name, .. }] => say!(lang, "What beats {name}", "{name}に勝つビルド"),
        _ => say!(lang, "What does best against these {count}", "{count}人に最も多く勝つビルド"),
    };
    let mut document =
        Document::new(title + &scope_phrase(&report.narrowing, lang), &[compiled], lang);
    let [wins, draws] =
        [counters.total(|count| count.wins), counters.total(|count| count.draws)].map(grouped);
    let why = why_cut_short(counters.was_interrupted, lang);
    let open = counters.spreads.iter().filter(|count| !count.is_complete).count();
    let best = counters.counters.first().map_or(0, |(_, wins)| *wins);
    document.paragraph(match (count, counters.is_complete()) {
        (1, true) => say!(lang, "Of {builds} builds, exactly {wins} win and {draws} draw.", "全{builds}ビルドのうち、勝つのはちょうど{wins}、引き分けは{draws}です。"),
        (1, false) => say!(lang, "Incomplete. {why} with {open} stat spreads unfinished (marked ≥): of {builds} builds, at least {wins} win and at least {draws} draw. ", "未完了：{why}。{open}通りの能力値（≥印）が途中です。全{builds}ビルドのうち、少なくとも{wins}が勝ち、少なくとも{draws}が引き分けます。"),
        (_, true) => say!(lang, "Of {builds} builds, none beats more than {best} of the {count}; the search was exact.", "全{builds}ビルドを厳密に調べました。{count}人のうち勝てるのは最大{best}人です。"),
        (_, false) => say!(lang, "Incomplete. {why}: these are the best found among {builds} builds, and a better one may exist.", "未完了：{why}。全{builds}ビルドのうち見つかった範囲での最善で、もっと良いものがあるかもしれません。"),
    });
    let proof = counters.proof_seconds.map(|seconds| proof_time(seconds, lang));
    for line in proof.into_iter().chain(starts_line(counters.starts, lang)) {
        document.paragraph(line);
    }
    if !counters.is_complete() {
        document
            .advice("Use --time or --where to finish.", "--time か --where で続きを調べられます。");
    }
    if !counters.counters.is_empty() {
        if count == 1 {
            document.heading("The simplest winners", "最も単純な勝ち方")
        } else {
            document.heading("The best builds", "成績の良いビルド")
        }
        let rows = counters
            .counters
            .iter()
            .map(|(build, wins)| vec![figure(wins), against_the_first(Some(build), report, lang)]);
        document.table(Table::new(lang, &[("wins", "勝数"), ("build", "ビルド")], rows));
    }
    if count == 1 {
        by_spread(report, &mut document);
    }
    document
}

const MOST_BARS: usize = 12;

/// A build's cell, which opens its battle with the first opponent.
fn against_the_first(build: Option<&Build>, report: &CounterReport, lang: Lang) -> Cell {
    let Some(build) = build else { return builds("", Opens::Nothing) };
    let pair =
        std::iter::once(build).chain(report.opponents.first().map(|opponent| &opponent.build));
    let opens = Opens::Builds(pair.map(|build| build.spell(&report.rules)).collect());
    build_cell(build, &report.rules, lang).opening(opens)
}

fn by_spread(report: &CounterReport, document: &mut Document) {
    let CounterReport { counters, rules, .. } = report;
    let lang = document.lang;
    let has_estimates = counters.spreads.iter().any(|count| count.estimate.is_some());
    let estimated = |Estimate { share, low, high, .. }| {
        let [share, low, high] = [share, low, high].map(percent);
        say!(lang, "{share} ({low} to {high})", "{share}（{low}〜{high}）")
    };
    let row = |count: &SpreadCount| {
        let at_least = if count.is_complete { "" } else { "≥" };
        let [wins, draws] =
            [count.wins, count.draws].map(|found| figure(format!("{at_least}{}", grouped(found))));
        let share =
            figure(format!("{at_least}{}", percent(count.wins as f64 / count.builds as f64)));
        let simplest = against_the_first(count.simplest.as_ref(), report, lang);
        let mut row = vec![
            words(Build::bare(count.spread).spell_stats(rules)),
            figure(grouped(count.builds)),
            wins,
            share,
        ];
        row.extend(has_estimates.then(|| words(count.estimate.map(estimated).unwrap_or_default())));
        row.extend([draws, simplest]);
        row
    };
    let (shown, hopeless): (Vec<_>, Vec<_>) = counters
        .spreads
        .iter()
        .partition(|count| count.wins + count.draws > 0 || !count.is_complete);
    let stats = spread_header(rules, lang);
    let mut headers =
        vec![(&*stats, &*stats), ("builds", "ビルド数"), ("win", "勝ち"), ("share", "割合")];
    headers.extend(has_estimates.then_some(("estimate (95% interval)", "推定（95%区間）")));
    headers.extend([("draw", "引き分け"), ("simplest winner", "最も単純な勝ち方")]);
    document.heading("By stat spread", "能力値ごとの内訳");
    let share = |count: &&SpreadCount| {
        (Build::bare(count.spread).spell_stats(rules), count.wins as f64 / count.builds as f64)
    };
    let mut shares: Vec<_> = shown.iter().map(share).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let bars = shares.iter().take(MOST_BARS).map(|(stats, share)| (stats.as_str(), vec![*share]));
    document.chart(Chart::bars(&[], bars));
    document.main_table(Table::new(lang, &headers, shown.into_iter().map(row)));
    if let others @ 1.. = hopeless.len() {
        document.paragraph(say!(
            lang,
            "Every build of the other {others} spreads loses.",
            "残り{others}通りの能力値では、どのビルドも負けます。"
        ));
    }
}
