//! The results of tests, properties and laws.

use super::Report;
use super::battle::Story;
use super::command::fight_command;
use super::formula::build_cell;
use super::json::stamped;
use super::json::verification::TestJson;
use super::output::{Document, Opens, Part, Table, figure, grouped, words};
use crate::compile::Compiled;
use crate::ir::DuelRules;
use crate::lang::{Lang, join, say};
use crate::source::{Span, excerpt};
use crate::verify::{CheckKind, CheckResult, Counterexample, Proof, Record, Unseen, Verification};
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::Arc;

/// How many lines of the log lead up to a failure.
const CONTEXT_LINES: usize = 14;

/// The largest whole number that every reader of JSON keeps exact.
pub(super) const MOST_IN_JSON: u128 = (1 << 53) - 1;

pub(crate) struct TestReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) verification: Verification,
}

impl Report for TestReport {
    fn json(&self) -> impl Serialize {
        self.json_with(&[])
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        document(&self.verification, &self.compiled, lang)
    }
}

impl TestReport {
    /// The battle of each counterexample, under its check's title.
    #[cfg(any(test, feature = "page"))]
    pub(crate) fn replays(&self, lang: Lang) -> impl Iterator<Item = (&str, super::html::Replay)> {
        self.verification.results.iter().filter_map(move |result| {
            let (rules, failure) = (self.compiled.duel().ok()?, result.failure.as_ref()?);
            let fighters = failure
                .builds
                .clone()?
                .map(|build| crate::character::Character::unnamed(build, rules));
            let story = Story::new(rules, &failure.moment.as_ref()?.0, ["a", "b"], lang);
            Some((
                result.title.get(lang),
                super::html::Replay::new(&story, fighters.each_ref(), false),
            ))
        })
    }

    /// One object for several files' results, under the first one's name.
    pub(crate) fn json_with<'a>(&'a self, others: &'a [TestReport]) -> impl Serialize {
        stamped(&self.compiled, TestJson::new(&Vec::from_iter(std::iter::once(self).chain(others))))
    }
}

pub(super) fn spelt(failure: &Counterexample, rules: Option<&DuelRules>) -> Option<[String; 2]> {
    let (builds, rules) = failure.builds.as_ref().zip(rules)?;
    Some(builds.each_ref().map(|build| build.spell(rules)))
}

fn document<'a>(verification: &Verification, compiled: &Compiled, lang: Lang) -> Document<'a> {
    let mut document = Document::new(lang.pick("Tests", "テスト"), &[compiled], lang);
    let rules = compiled.duel().ok().map(Arc::as_ref);
    document.verbatim(
        verification
            .results
            .iter()
            .map(|result| summary(result, rules.is_some(), lang))
            .collect::<Vec<_>>(),
    );
    for (result, failure) in
        verification.results.iter().filter_map(|result| Some((result, result.failure.as_ref()?)))
    {
        let title = result.title.get(lang);
        document.heading(&format!("Failed: {title}"), &format!("失敗：{title}"));
        document.verbatim(explanation(title, failure, compiled, lang));
    }
    if let Some(rules) = rules.filter(|_| !verification.records.is_empty()) {
        document.heading("Records", "記録");
        document.parts.push(Part::Table(records(&verification.records, rules, lang)));
    }
    for (is_impossible, en, ja) in [
        (true, "What cannot happen in any battle", "どんな対戦でも起こらないこと"),
        (
            false,
            "What did not happen, though it may be possible",
            "起こりうるかもしれないが、今回は起きなかったこと",
        ),
    ] {
        let lines = gaps(verification, rules, is_impossible, lang);
        if !lines.is_empty() {
            document.heading(en, ja);
            document.bullets(lines);
        }
    }
    let failed = verification.results.iter().filter(|result| result.failure.is_some()).count();
    let passed = verification.results.iter().filter(|result| result.passed()).count();
    document.paragraph(match verification.results.len() - passed - failed {
        0 => say!(lang, "{passed} passed, {failed} failed", "成功{passed}件、失敗{failed}件"),
        open => say!(
            lang,
            "Interrupted: {passed} passed, {failed} failed, {open} unfinished",
            "中断しました。成功{passed}件、失敗{failed}件、未了{open}件"
        ),
    });
    document
}

fn records<'a>(all: &[Record], rules: &DuelRules, lang: Lang) -> Table<'a> {
    let row = |record: &Record| {
        let sureness = match (&record.fault, &record.best, record.is_proved) {
            (Some(fault), ..) => {
                let why = fault.message(lang);
                say!(
                    lang,
                    "not proved: it cannot be worked out for every pair ({why})",
                    "未証明：計算できない組み合わせがあります（{why}）"
                )
            }
            (_, None, true) => {
                say!(lang, "no pair meets its `given`", "前提を満たす組み合わせがありません")
            }
            (_, None, false) => {
                say!(lang, "no pair was found", "当てはまる組み合わせが見つかりません")
            }
            (.., true) => say!(
                lang,
                "proved: no pair does better",
                "証明済み：これを超える組み合わせはありません"
            ),
            (.., false) => {
                say!(lang, "not proved: only the best found", "未証明：見つかった範囲での記録です")
            }
        };
        let mut row = vec![words(record.title.get(lang))];
        let Some((value, pair)) = &record.best else {
            row.extend(["", &sureness, "", ""].map(words));
            return row;
        };
        let opens = match record.has_setup {
            true => Opens::Nothing,
            false => Opens::Builds(pair.iter().map(|build| build.spell(rules)).collect()),
        };
        row.extend([figure(value), words(sureness)]);
        row.extend(pair.iter().map(|build| build_cell(build, rules, lang).opening(opens.clone())));
        row
    };
    let headers =
        [("title", "題名"), ("record", "記録"), ("how sure", "確かさ"), ("a", "甲"), ("b", "乙")];
    Table { is_wordy: true, ..Table::new(lang, &headers, all.iter().map(row)) }
}

/// The block itself, on one line.
fn quoted(block: &Span) -> String {
    excerpt(&join(block.text().split_whitespace(), " ")).to_string()
}

fn gaps(
    verification: &Verification,
    rules: Option<&DuelRules>,
    is_impossible: bool,
    lang: Lang,
) -> Vec<String> {
    let techniques =
        verification.never_activated.iter().filter(|unseen| unseen.is_impossible == is_impossible);
    let techniques = techniques.filter_map(|unseen| {
        let name = rules?.techniques[unseen.what].about.label(lang);
        Some(match is_impossible {
            true => say!(lang, "{name} cannot be activated", "{name}は発動できません"),
            false => say!(lang, "{name} was never activated", "{name}は一度も発動しませんでした"),
        })
    });
    let blocks =
        verification.never_reached.iter().filter(|unseen| unseen.is_impossible == is_impossible);
    let blocks = blocks.map(|Unseen { what: span, .. }| {
        let block = quoted(span);
        match is_impossible {
            true => say!(
                lang,
                "{span} cannot be reached: {block}",
                "{span} が実行されることはありません：{block}"
            ),
            false => say!(
                lang,
                "{span} was never reached: {block}",
                "{span} は一度も実行されませんでした：{block}"
            ),
        }
    });
    techniques.chain(blocks).collect()
}

/// What is known of a property or law that did not fail.
fn extent(result: &CheckResult, is_duel: bool, lang: Lang) -> String {
    let cases = grouped(result.cases);
    let tried = match grouped(result.hunted.into()) {
        _ if result.hunted == 0 => say!(lang, "{cases} random cases", "ランダムな{cases}例"),
        hunted => say!(
            lang,
            "{cases} random cases and {hunted} aimed at breaking it",
            "ランダムな{cases}例と、反例を狙った{hunted}例"
        ),
    };
    match result.proof {
        _ if result.has_stopped_battles => say!(
            lang,
            "not proved: a failing rule stops some cases",
            "ルールの計算に失敗する例があり、証明はできていません"
        ),
        Proof::All if result.cases == 1 => say!(lang, "the only case", "全1例"),
        Proof::All if result.cases == u128::MAX => say!(lang, "all cases", "すべての例"),
        Proof::All if result.cases > MOST_IN_JSON => {
            let rounded = format!("{:.1e}", result.cases as f64).replace('e', " × 10^");
            say!(lang, "all {rounded} cases", "全 {rounded} 例")
        }
        Proof::All => say!(lang, "all {cases} cases", "全{cases}例"),
        Proof::UpTo(0) if is_duel => {
            say!(lang, "not proved; it held in {tried}", "未証明。{tried}では成立")
        }
        Proof::UpTo(1) if is_duel => say!(
            lang,
            "proved only up to 1 technique in all; it held in {tried} beyond",
            "証明は術が合計1個の場合まで。その先は{tried}で成立"
        ),
        Proof::UpTo(bound) if is_duel => say!(
            lang,
            "proved only up to {bound} techniques in all; it held in {tried} beyond",
            "証明は術が合計{bound}個の場合まで。その先は{tried}で成立"
        ),
        Proof::UpTo(bound) => say!(
            lang,
            "proved for open numbers up to {bound}; {cases} random cases beyond",
            "未指定の数値が{bound}以下なら証明済み。その先はランダムに{cases}例"
        ),
        Proof::None => say!(lang, "not proved; it held in {tried}", "未証明。{tried}では成立"),
    }
}

fn summary(result: &CheckResult, is_duel: bool, lang: Lang) -> String {
    let title = result.title.get(lang);
    let kind = lang.pick(["test    ", "property", "law     "], ["テスト", "性質　", "法則　"])
        [result.kind as usize];
    let extent = extent(result, is_duel, lang);
    match (&result.failure, result.kind) {
        (Some(_), _) => say!(lang, "FAILED  {kind}  {title}", "失敗  {kind}  {title}"),
        (None, CheckKind::Test) => say!(lang, "passed  {kind}  {title}", "成功  {kind}  {title}"),
        _ if result.is_unfinished() => {
            say!(lang, "stopped {kind}  {title} ({extent})", "未了  {kind}  {title}（{extent}）")
        }
        _ if result.is_proved() => {
            say!(lang, "proved  {kind}  {title} ({extent})", "証明  {kind}  {title}（{extent}）")
        }
        _ => say!(lang, "passed  {kind}  {title} ({extent})", "成功  {kind}  {title}（{extent}）"),
    }
}

fn explanation(
    title: &str,
    failure: &Counterexample,
    compiled: &Compiled,
    lang: Lang,
) -> Vec<String> {
    let rules = compiled.duel().ok().map(Arc::as_ref);
    let mut lines: Vec<String> =
        failure.error.render(lang, false).trim_end().lines().map(str::to_owned).collect();
    let mut section = |heading: String, body: Vec<String>| {
        if !body.is_empty() {
            lines.extend(
                [String::new(), heading]
                    .into_iter()
                    .chain(body.iter().map(|line| format!("  {line}"))),
            );
        }
    };
    section(
        say!(lang, "Values:", "そのときの値："),
        failure.readings().map(|(text, value)| format!("{text} = {value}")).collect(),
    );
    let builds = spelt(failure, rules);
    section(
        match failure.is_simplest {
            true => say!(
                lang,
                "Fighters (no counterexample has fewer techniques):",
                "キャラクター（これより術の少ない反例はありません）："
            ),
            false => say!(lang, "Fighters:", "キャラクター："),
        },
        builds.iter().flat_map(|[a, b]| [format!("a = {a}"), format!("b = {b}")]).collect(),
    );
    if let Some(((log, events), rules)) = failure.moment.as_ref().zip(rules) {
        let story = Story::new(rules, log, ["a", "b"], lang);
        let mut told = VecDeque::new();
        for line in story.lines(false).take_while(|line| line.event < *events) {
            told.push_back(line.text);
            told.drain(..told.len().saturating_sub(CONTEXT_LINES));
        }
        let turn = events
            .checked_sub(1)
            .and_then(|last| log.events.get(last))
            .map_or(1, |(turn, _)| *turn);
        section(
            say!(lang, "The moment, in turn {turn}:", "その場面（{turn}ターン目）："),
            told.into(),
        );
    }
    let repeat = match failure.has_setup {
        true => say!(
            lang,
            "The same fighters, without the setup:",
            "同じ対戦（setup なし）を見るには："
        ),
        false => say!(lang, "To see the whole battle:", "戦闘全体を見るには："),
    };
    section(repeat, builds.iter().map(|builds| fight_command(&compiled.recipe, builds)).collect());
    if !failure.test_lines.is_empty() {
        let body =
            failure.test_lines.iter().flat_map(|line| line.lines()).map(|line| format!("  {line}"));
        let head = format!(
            "test \"{}: {}\" {{",
            lang.pick("counterexample", "反例"),
            title.replace('"', "'")
        );
        section(
            say!(lang, "To keep it as a test:", "テストとして残すには："),
            [head].into_iter().chain(body).chain(["}".to_owned()]).collect(),
        );
    }
    lines
}
