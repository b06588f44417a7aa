//! Results to stdout, and diagnostics and progress to stderr.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::options::{Format, Options};
use super::{Exit, Outcome, files};
use crate::analysis::Progress;
use crate::compile::{Compiled, DEFAULT_DUEL, Recipe, compile};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::lang::{Lang, phrase, say};
use crate::report::html::{Widget, page};
use crate::report::output::{Document, json};
use crate::source::printable;

pub(super) struct Console {
    pub(super) options: Options,
    pub(super) lang: Lang,
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Console {
    pub(super) fn new(options: Options) -> Console {
        if let Some(threads) = options.threads {
            // It fails only if a pool exists already, and none does.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        }
        Console { lang: options.lang(), options, started: Instant::now(), bar: OnceLock::new() }
    }

    /// Loads rules, and shows their warnings.
    pub(super) fn load(&self, recipe: Recipe) -> Result<Compiled, Error> {
        let compiled = compile(recipe)?;
        self.diagnose(&compiled.warnings);
        Ok(compiled)
    }

    pub(super) fn rules_in_force(&self) -> Result<Compiled, Error> {
        self.load(self.options.recipe(DEFAULT_DUEL))
    }

    pub(super) fn print(&self, text: &str) -> Result<(), Error> {
        self.end_progress();
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Diagnostic::io(Path::new("stdout"), &error).into())
            }
            _ => Ok(()),
        }
    }

    /// With stderr gone there is nowhere left to complain, so failure is ignored.
    pub(super) fn remark(&self, text: &str) {
        self.end_progress();
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub(super) fn diagnose<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
        let colour = io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        diagnostics
            .into_iter()
            .for_each(|diagnostic| self.remark(&diagnostic.render(self.lang, colour)));
    }

    pub(super) fn wants_json(&self) -> bool {
        self.options.format == Format::Json
    }

    /// Prints a result in the format that was asked for.
    pub(super) fn present<T: Serialize>(
        &self,
        rules: &Compiled,
        as_json: impl FnOnce() -> T,
        as_document: impl FnOnce() -> Document,
    ) -> Result<(), Error> {
        match self.wants_json() {
            true => self.print(&json::to_string(&json::stamped(rules, as_json()))),
            false => self.show(&as_document()),
        }
    }

    pub(super) fn show(&self, document: &Document) -> Result<(), Error> {
        let no_table = || {
            Diagnostic::new(
                Code::Usage,
                phrase!(
                    "this result has no table to print as CSV",
                    "この結果にはCSVにできる表がありません"
                ),
            )
        };
        self.print(&match self.options.format {
            Format::Markdown => document.to_markdown(),
            Format::Csv => document.to_csv().ok_or_else(no_table)?,
            Format::Text | Format::Json => document.to_text(),
        })
    }

    pub(super) fn write_page(
        &self,
        path: &Path,
        document: &Document,
        widget: Option<&Widget>,
    ) -> Result<(), Error> {
        files::check_page_target(path)?;
        files::replace(path, page(document, widget).as_bytes())?;
        let path = printable(&path.display().to_string());
        self.remark(&say!(self.lang, "Wrote {path}\n", "{path} を書き出しました\n"));
        Ok(())
    }

    /// For a report whose page is simply its document.
    pub(super) fn present_with_page<T: Serialize>(
        &self,
        rules: &Compiled,
        html: Option<&Path>,
        as_json: impl FnOnce() -> T,
        as_document: impl Fn() -> Document,
    ) -> Outcome {
        self.present(rules, as_json, &as_document)?;
        html.map_or(Ok(()), |path| self.write_page(path, &as_document(), None))?;
        Ok(Exit::Done)
    }

    /// indicatif draws only on a terminal; a quick run never shows a bar at all.
    pub(super) fn progress(&self, Progress { done, exploitability }: Progress) {
        if self.started.elapsed() < Duration::from_millis(300) {
            return;
        }
        let style = || {
            ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar())
        };
        let bar = self.bar.get_or_init(|| ProgressBar::new(1000).with_style(style()));
        bar.set_position((done * 1000.0) as u64);
        if let Some(score) = exploitability {
            bar.set_message(say!(
                self.lang,
                "exploitability {score:.4}",
                "付け入る余地 {score:.4}"
            ));
        }
    }

    fn end_progress(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }

    /// Shows what went wrong, if anything did.
    pub(super) fn conclude(&self, outcome: Outcome) -> Exit {
        outcome.unwrap_or_else(|error| {
            let exit = if error.is_rule_failure() { Exit::RuleFailed } else { Exit::BadInput };
            let recipe = self.options.recipe(DEFAULT_DUEL);
            self.diagnose(
                &error
                    .0
                    .into_iter()
                    .map(|diagnostic| recipe.with_repeat(diagnostic))
                    .collect::<Vec<_>>(),
            );
            exit
        })
    }
}
