//! Results to stdout, and diagnostics and progress to stderr.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};

use super::exit::{Exit, Finished};
use super::options::{Format, Options};
use super::{files, interrupt};
use crate::compile::{Compiled, DEFAULT_DUEL, Recipe};
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::disk::Disk;
use crate::host::{Progress, Supervisor};
use crate::lang::{Lang, say};
use crate::report::Report;
use crate::report::output::{Document, json};
use crate::source::printable;
use crate::{limits, service};

pub(super) struct Console {
    pub(super) options: Options,
    pub(super) lang: Lang,
    pub(super) disk: Disk,
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Console {
    pub(super) fn new(options: Options) -> Console {
        if let Some(threads) = options.threads {
            // It fails only if a pool exists already, and none does.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        }
        let lang = options.lang();
        let disk = options.disk();
        Console { options, lang, disk, started: Instant::now(), bar: OnceLock::new() }
    }

    /// Loads rules, and shows their warnings.
    pub(super) fn load(&self, recipe: Recipe) -> Result<Arc<Compiled>, Error> {
        let compiled = service::compile(recipe, &self.disk)?;
        self.diagnose(&compiled.warnings);
        Ok(compiled)
    }

    pub(super) fn rules_in_force(&self) -> Result<Arc<Compiled>, Error> {
        self.load(self.options.recipe().or(DEFAULT_DUEL))
    }

    pub(super) fn print(
        &self,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.end_progress();
        let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match write(&mut stdout).and_then(|()| stdout.flush()) {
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

    /// Of a great many, shows the first and the last, and errors before warnings.
    pub(super) fn diagnose(&self, diagnostics: &[Diagnostic]) {
        let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        let mut shown: Vec<&Diagnostic> = diagnostics.iter().collect();
        let more = shown.len().saturating_sub(limits::DIAGNOSTICS);
        if more > 0 {
            shown.sort_by_key(|diagnostic| !diagnostic.is_error());
            shown.drain(limits::DIAGNOSTICS - 1..shown.len() - 1);
        }
        shown.iter().for_each(|diagnostic| self.remark(&diagnostic.render(self.lang, colour)));
        if more > 0 {
            self.remark(&say!(self.lang, "…and {more} more.\n", "ほか{more}件は省略しました。\n"));
        }
        let wants_rules = |found: &Diagnostic| match found.0.code {
            Code::UnknownTechnique => {
                found.file().is_none_or(|file| !service::is_rules_file(Path::new(file)))
            }
            Code::NoCharacter => {
                found.file().is_some_and(|file| service::is_rules_file(Path::new(file)))
            }
            _ => false,
        };
        if self.options.rules.is_empty() && diagnostics.iter().any(wants_rules) {
            self.remark(&say!(
                self.lang,
                "To read characters under rules of your own, add `--rules FILE`.\n",
                "自作のルールでキャラクターを読むには、「--rules ファイル名」を付けてください。\n"
            ));
        }
    }

    pub(super) fn wants_json(&self) -> bool {
        self.options.format == Format::Json
    }

    /// Prints a result in the format that was asked for, and writes its page if one was.
    pub(super) fn present(&self, report: &impl Report, html: Option<&Path>) -> Finished {
        match self.wants_json() {
            true => self.print(&|out| json::write(&report.json(), out))?,
            false => self.show(&report.document(self.lang))?,
        }
        self.write_page(report, html)
    }

    pub(super) fn write_page(&self, report: &impl Report, html: Option<&Path>) -> Finished {
        if let Some(path) = html {
            files::check_page_target(path)?;
            files::replace(path, &|out| report.page(self.lang).write_html(out))?;
            self.say_written(path);
        }
        Ok(Exit::Done)
    }

    pub(super) fn say_written(&self, path: &Path) {
        let path = printable(&path.display().to_string());
        self.remark(&say!(self.lang, "Wrote {path}\n", "{path} を書き出しました\n"));
    }

    pub(super) fn show(&self, document: &Document<'_>) -> Result<(), Error> {
        match self.options.format {
            Format::Markdown => self.print(&|out| document.write_markdown(out)),
            Format::Text | Format::Json => self.print(&|out| document.write_text(out)),
            Format::Csv if document.has_table() => self.print(&|out| {
                out.write_all(self.options.csv_mark().as_bytes())?;
                document.write_csv(out)
            }),
            Format::Csv => Err(problem!(
                Usage,
                "this result has no table to print as CSV",
                "この結果にはCSVにできる表がありません"
            )
            .into()),
        }
    }

    fn end_progress(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }

    /// Shows what went wrong, if anything did.
    pub(super) fn conclude(&self, finished: Finished) -> Exit {
        finished.unwrap_or_else(|error| {
            self.diagnose(&error.0);
            match &error.0[..] {
                [only] if only.0.code == Code::Cancelled => Exit::Interrupted,
                _ if error.is_rule_failure() => Exit::RuleFailed,
                _ => Exit::BadInput,
            }
        })
    }
}

impl Supervisor for Console {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        interrupt::was_interrupted()
    }

    fn tell(&self, finding: &crate::lang::Phrase) {
        let line = format!("{}\n", finding.get(self.lang));
        let write = || drop(io::stderr().write_all(line.as_bytes()));
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// indicatif draws only on a terminal; a quick run never shows a bar at all.
    fn report(&self, Progress { done, exploitability }: Progress) {
        if self.now() < Duration::from_millis(300) {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {msg}");
            ProgressBar::new(1000)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        bar.set_position((done * 1000.0) as u64);
        if let Some(score) = exploitability {
            bar.set_message(say!(
                self.lang,
                "exploitability {score:.4}",
                "勝ち越される幅 {score:.4}"
            ));
        }
    }
}
