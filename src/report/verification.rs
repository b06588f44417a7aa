//! The results of tests, properties and laws.

use serde_json::{Value, json};

use super::Report;
use super::battle::Story;
use super::command::fight_command;
use super::output::{Document, grouped, json};
use crate::compile::Compiled;
use crate::ir::DuelRules;
use crate::lang::{Lang, say};
use crate::source::excerpt;
use crate::verify::{CheckKind, CheckResult, Counterexample, Verification};
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::Arc;

/// How many lines of the log lead up to a failure.
const CONTEXT_LINES: usize = 14;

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
    /// One object for several files' results, under the first one's name.
    pub(crate) fn json_with(&self, others: &[TestReport]) -> impl Serialize + use<> {
        let all = std::iter::once(self).chain(others);
        let runs: Vec<_> = all.map(|report| (&*report.compiled, &report.verification)).collect();
        json::stamped(&self.compiled, to_json(&runs))
    }
}

fn spelt(failure: &Counterexample, rules: Option<&DuelRules>) -> Option<[String; 2]> {
    let (builds, rules) = failure.builds.as_ref().zip(rules)?;
    Some(builds.each_ref().map(|build| build.spell(rules)))
}

fn results_json(verification: &Verification, compiled: &Compiled) -> Vec<Value> {
    let result = |result: &CheckResult| {
        let failure = result.failure.as_ref();
        json!({
            "name": result.title.en,
            "passed": failure.is_none(),
            "counterexample": failure.and_then(|failure| spelt(failure, compiled.duel().ok().map(Arc::as_ref))),
            "kind": (["test", "property", "law"][result.kind as usize]),
            "rules": compiled.recipe.name(),
            "fingerprint": compiled.fingerprint,
            "cases": result.cases,
            "proved": failure.is_none() && result.is_exhaustive,
            "diagnostic": failure.map(|failure| json::diagnostic(&failure.error)),
            "values": failure.map(|failure| failure.readings().collect::<Value>()),
        })
    };
    verification.results.iter().map(result).collect()
}

fn to_json(runs: &[(&Compiled, &Verification)]) -> Value {
    let techniques = runs
        .iter()
        .filter_map(|(compiled, run)| Some((compiled.duel().ok().map(Arc::as_ref)?, run)));
    let techniques = techniques.flat_map(|(rules, run)| {
        run.never_activated.iter().map(|&id| json!(rules.techniques[id].about.name))
    });
    let places = runs.iter().flat_map(|(_, run)| &run.never_reached).map(
        |span| json!({ "file": span.source.name, "line": span.line(), "column": span.column() }),
    );
    json!({
        "passed": runs.iter().all(|(_, run)| run.passed()),
        "results": runs.iter().flat_map(|(compiled, run)| results_json(run, compiled)).collect::<Value>(),
        "never_activated": techniques.collect::<Value>(),
        "never_reached": places.collect::<Value>(),
        "diagnostics": json::diagnostics(runs.iter().flat_map(|(_, run)| &run.warnings)),
    })
}

fn document<'a>(verification: &Verification, compiled: &Compiled, lang: Lang) -> Document<'a> {
    let mut document = Document::new(lang.pick("Tests", "テスト"), &[compiled], lang);
    let rules = compiled.duel().ok().map(Arc::as_ref);
    document.verbatim(
        verification.results.iter().map(|result| summary(result, lang)).collect::<Vec<_>>(),
    );
    for (result, failure) in
        verification.results.iter().filter_map(|result| Some((result, result.failure.as_ref()?)))
    {
        let title = result.title.get(lang);
        document.heading(&format!("Failed: {title}"), &format!("失敗：{title}"));
        document.verbatim(explanation(title, failure, compiled, lang));
    }
    let techniques = rules.iter().flat_map(|rules| {
        verification.never_activated.iter().map(|&id| rules.techniques[id].about.label(lang))
    });
    let techniques = techniques
        .map(|name| say!(lang, "{name} was never activated", "{name}は一度も発動しませんでした"));
    let places = verification.never_reached.iter().map(|span| {
        let line = excerpt(span.first_line().trim());
        say!(
            lang,
            "{span} was never reached: {line}",
            "{span} には一度も到達しませんでした：{line}"
        )
    });
    let never: Vec<String> = techniques.chain(places).collect();
    if !never.is_empty() {
        document.heading("What never happened in any case", "どの例でも起きなかったこと");
        document.bullets(never);
    }
    let failed = verification.results.iter().filter(|result| result.failure.is_some()).count();
    let passed = verification.results.len() - failed;
    document.paragraph(say!(
        lang,
        "{passed} passed, {failed} failed",
        "成功{passed}件、失敗{failed}件"
    ));
    document
}

fn summary(result: &CheckResult, lang: Lang) -> String {
    let title = result.title.get(lang);
    let cases = grouped(result.cases.into());
    let kind = lang.pick(["test    ", "property", "law     "], ["テスト", "性質　", "法則　"])
        [result.kind as usize];
    match (&result.failure, result.kind, result.is_exhaustive) {
        (Some(_), ..) => say!(lang, "FAILED  {kind}  {title}", "失敗  {kind}  {title}"),
        (None, CheckKind::Test, _) => {
            say!(lang, "passed  {kind}  {title}", "成功  {kind}  {title}")
        }
        (None, _, true) => say!(
            lang,
            "proved  {kind}  {title} (all {cases} cases)",
            "証明  {kind}  {title}（全{cases}例）"
        ),
        (None, _, false) => say!(
            lang,
            "passed  {kind}  {title} ({cases} cases)",
            "成功  {kind}  {title}（{cases}例）"
        ),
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
        say!(lang, "Fighters:", "キャラクター："),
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
