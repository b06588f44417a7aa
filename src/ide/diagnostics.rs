//! The problems of a document, their fixes, and how its tests came out.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::position::{Edit, Location, Range};
use super::workspace::{View, Workspace};
use crate::compile::{DEFAULT_COMBAT, DEFAULT_DUEL, Origin};
use crate::diagnostic::{Diagnostic, Fix};
use crate::entries::Guidance;
use crate::host::{Files, Supervisor};
use crate::ir::Game;
use crate::lang::{Lang, say};
use crate::limits;
use crate::mahoujin::Scene;
use crate::service::{self, CheckRequest};
use crate::source::{Folded, Span, excerpt, fold, key};
use crate::verify::{CheckResult, inspect, run_test};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Finding {
    pub(crate) range: Range,
    pub(crate) is_error: bool,
    pub(crate) code: String,
    /// With a line for each piece of help.
    pub(crate) message: String,
    /// Each one's title and edit.
    pub(crate) fixes: Vec<(String, Edit)>,
    #[serde(skip)]
    pub(crate) notes: Vec<(Location, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TestOutcome {
    /// Its title's.
    pub(crate) range: Range,
    /// `None` if it could not be run.
    pub(crate) passed: Option<bool>,
    pub(crate) summary: String,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Findings {
    pub(crate) problems: Vec<Finding>,
    pub(crate) tests: Vec<TestOutcome>,
    /// The problems in the files that it uses, each at its own place.
    #[serde(skip)]
    pub(crate) elsewhere: Vec<(Origin, Finding)>,
}

impl Workspace {
    /// The tests run until `supervisor` cancels them.
    pub(crate) fn check_rules(&self, path: &Path, supervisor: &dyn Supervisor) -> Findings {
        let lang = self.lang;
        let Some(view) = self.view(path) else {
            let problems = self
                .project(path)
                .analysis
                .problems
                .iter()
                .map(|problem| finding(problem, None, lang))
                .collect();
            return Findings { problems, ..Findings::default() };
        };
        let analysis = &view.project.analysis;
        let mut problems = analysis.problems.clone();
        let game = analysis.game.as_ref().filter(|_| analysis.is_sound());
        problems.extend(game.map_or(vec![], |game| inspect(game, &analysis.checks)));

        let mut findings = Findings::default();
        let is_own = |span: &Span| Arc::ptr_eq(&span.source, view.source());
        for check in
            analysis.checks.iter().filter(|check| !check.is_property && is_own(&check.span))
        {
            let result = game.and_then(|game| run_test(game, check, supervisor));
            let failure = result.as_ref().and_then(|result| result.failure.as_ref());
            problems.extend(failure.map(|failure| failure.explained(&check.span)));
            let passed = result.as_ref().map(|_| failure.is_none());
            let summary = summary(result.as_ref(), supervisor.is_cancelled(), lang);
            findings.tests.push(TestOutcome { range: Range::of(&check.span), passed, summary });
        }
        for problem in &problems {
            let found = finding(problem, Some(&view), lang);
            let Some(span) = problem.0.span.as_ref().filter(|span| !is_own(span)) else {
                findings.problems.push(found);
                continue;
            };
            findings.problems.extend(echo(problem, span, &view, lang));
            findings.elsewhere.extend(view.project.locate(span).map(|place| (place.origin, found)));
        }
        findings
    }

    /// A sheet or a scene, told apart by its lines.
    pub(crate) fn check_text(&self, path: &Path) -> Findings {
        let source = self.files.source(path, limits::ROSTER_BYTES);
        let is_scene = source.is_ok_and(|source| Scene::is_meant(&source));
        let fits = |game: &Game| matches!(game, Game::Combat(_)) == is_scene;
        let is_base_fit =
            service::analyse(self.base.clone(), &self.files, None).game.as_ref().is_some_and(fits);
        let default = if is_scene { DEFAULT_COMBAT } else { DEFAULT_DUEL };
        let base = if is_base_fit { self.base.clone() } else { Default::default() };
        let report = service::check(
            &CheckRequest {
                guidance: Guidance::default(),
                paths: &[path.to_owned()],
                base: base.or(default),
                seed: 0,
            },
            &self.files,
        );
        let name = path.display().to_string();
        let shown = |problem: &Diagnostic| match problem.file() {
            Some(file) if file != name => problem.is_error().then(|| Finding {
                range: Range::default(),
                fixes: vec![],
                message: located(problem, self.lang),
                ..finding(problem, None, self.lang)
            }),
            _ => Some(finding(problem, None, self.lang)),
        };
        let problems =
            report.diagnostics.iter().filter_map(shown).take(limits::DIAGNOSTICS).collect();
        Findings { problems, ..Findings::default() }
    }
}

fn finding(problem: &Diagnostic, view: Option<&View>, lang: Lang) -> Finding {
    let details = &problem.0;
    let lines = [&details.message].into_iter().chain(&details.help).map(|line| line.get(lang));
    let fix = |fix: &Fix| {
        let shown = excerpt(fix.replacement.trim());
        let edit = Edit::of(&fixed_span(fix, details.span.as_ref()?)?, &fix.replacement);
        Some((say!(lang, "Change to `{shown}`", "「{shown}」に直す"), edit))
    };
    let note = |(span, note): &(Span, crate::lang::Phrase)| {
        Some((view?.project.locate(span)?, note.get(lang).to_owned()))
    };
    Finding {
        range: details.span.as_ref().map(Range::of).unwrap_or_default(),
        is_error: problem.is_error(),
        code: problem.code().to_owned(),
        message: lines.collect::<Vec<_>>().join("\n"),
        fixes: details.fixes.iter().filter_map(fix).collect(),
        notes: details.notes.iter().filter_map(note).collect(),
    }
}

/// The last place on the line, up to the end of the problem, where the slip was typed.
fn fixed_span(fix: &Fix, span: &Span) -> Option<Span> {
    let Some(typed) = fix.typed.as_ref().filter(|typed| key(typed) != key(span.text())) else {
        return Some(span.clone());
    };
    let line_start = span.source.line_at(span.range().start).1.start;
    let folded = Folded::new(&span.source.span(line_start..span.range().end));
    let typed = fold(typed);
    folded.text.rfind(&typed).map(|start| folded.span(start..start + typed.len()))
}

fn located(problem: &Diagnostic, lang: Lang) -> String {
    let file =
        problem.file().map(Path::new).and_then(Path::file_name).unwrap_or_default().display();
    format!("{file}:{}: {}", problem.line().unwrap_or(1), problem.message(lang))
}

/// An error in a used file, shown at what causes it in this one, or else at the `use` line.
fn echo(problem: &Diagnostic, span: &Span, view: &View, lang: Lang) -> Option<Finding> {
    let loaded = &view.project.analysis.loaded;
    let file = loaded.file_of(span)?;
    let mut causes = problem
        .0
        .notes
        .iter()
        .map(|(span, _)| span)
        .filter(|span| Arc::ptr_eq(&span.source, view.source()));
    let used = loaded.files[view.file].uses.iter().find(|(_, used)| loaded.reaches(*used, file));
    let place = causes.next().or(used.map(|(span, _)| span).filter(|_| problem.is_error()))?;
    let notes = view.project.locate(span).map(|place| (place, problem.message(lang).to_owned()));
    Some(Finding {
        range: Range::of(place),
        message: located(problem, lang),
        fixes: vec![],
        notes: Vec::from_iter(notes),
        ..finding(problem, None, lang)
    })
}

fn summary(result: Option<&CheckResult>, ran_out_of_time: bool, lang: Lang) -> String {
    match result.map(|result| &result.failure) {
        Some(None) => say!(lang, "✓ passes", "✓ 成功"),
        Some(Some(failure)) => {
            let why = failure.values().unwrap_or_else(|| failure.error.message(lang).to_owned());
            say!(lang, "✗ fails: {why}", "✗ 失敗：{why}")
        }
        None if ran_out_of_time => {
            say!(lang, "not run: the tests take too long here", "未実行：時間がかかりすぎます")
        }
        None => {
            say!(lang, "not run until the errors are mended", "未実行：先にエラーを直してください")
        }
    }
}
