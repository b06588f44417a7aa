//! What beats a build.

use super::Report;
use super::certainty::{proof_time, scope_phrase, starts_line, why_cut_short};
use super::formula::build_cell;
use super::json::search::CounterJson;
use super::json::stamped;
use super::landscape::way_of_winning;
use super::output::{Cell, Chart, Document, Opens, Table, builds, figure, grouped, percent, words};
use crate::analysis::{Counters, Estimate, Narrowing, SpreadCount, Winner};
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
    let best = counters.counters.first().map_or(0, Winner::wins);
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
        document.table(winners(report, lang));
    }
    if count == 1 {
        by_spread(report, &mut document);
    }
    document
}

const MOST_BARS: usize = 12;
const MOST_NAMED: usize = 8;

pub(super) fn some_names<'a>(names: impl Iterator<Item = &'a str>, lang: Lang) -> String {
    let names = Vec::from_iter(names);
    let listed = lang.list(names.iter().take(MOST_NAMED));
    match names.len().saturating_sub(MOST_NAMED) {
        0 => listed,
        more => say!(lang, "{listed} and {more} more", "{listed}ほか{more}人"),
    }
}

fn winners<'a>(report: &CounterReport, lang: Lang) -> Table<'a> {
    let CounterReport { counters: Counters { counters: all, .. }, opponents, rules, .. } = report;
    // A list that only adds to an earlier one, and does no differently, says nothing new.
    let is_new = |&(place, winner): &(usize, &Winner)| {
        let holds = |list: &[usize]| list.iter().all(|held| winner.build.list.contains(held));
        !all[..place]
            .iter()
            .any(|earlier| earlier.results == winner.results && holds(&earlier.build.list))
    };
    let row = |(_, winner): (usize, &Winner)| {
        let way = winner.way.as_ref().map(|way| way_of_winning(way, rules, lang));
        let mut row =
            vec![figure(winner.wins()), against_the_first(Some(&winner.build), report, lang)];
        row.push(builds(way.unwrap_or_default(), Opens::Nothing));
        row.extend([-1, 0].map(|score| {
            let names = winner.with_result(score).map(|place| opponents[place].name.as_str());
            builds(some_names(names, lang), Opens::Nothing)
        }));
        row.truncate(if opponents.len() == 1 { 3 } else { 5 });
        row.split_off(usize::from(opponents.len() == 1))
    };
    let headers = [
        ("wins", "勝数"),
        ("build", "ビルド"),
        ("how it wins", "勝ち方"),
        ("loses to", "負ける相手"),
        ("draws with", "引き分ける相手"),
    ];
    let headers = if opponents.len() == 1 { &headers[1..3] } else { &headers[..] };
    Table::new(lang, headers, all.iter().enumerate().filter(is_new).map(row))
}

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
    let says_something = |count: &&SpreadCount| {
        count.wins + count.draws > 0 || count.estimate.is_some_and(|estimate| estimate.share > 0.0)
    };
    let (shown, others): (Vec<_>, Vec<_>) = counters.spreads.iter().partition(says_something);
    let hopeless = others.iter().filter(|count| count.is_complete).count();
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
    if hopeless > 0 {
        document.paragraph(match report.narrowing.using.is_empty() {
            true => say!(
                lang,
                "Every build of {hopeless} other spreads loses.",
                "ほかの{hopeless}通りの能力値では、どのビルドも負けます。"
            ),
            false => say!(
                lang,
                "In {hopeless} other spreads, no build wins by using that.",
                "ほかの{hopeless}通りの能力値には、その術を使って勝つビルドがありません。"
            ),
        });
    }
    if let open @ 1.. = others.len() - hopeless {
        document.paragraph(say!(
            lang,
            "In {open} unfinished spreads, no winner has been found yet.",
            "調べ終えていない{open}通りの能力値では、勝つビルドがまだ見つかっていません。"
        ));
    }
}
