//! `setsugekka tournament`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;
use rayon::prelude::*;

use super::console::Console;
use super::searching::Page;
use super::{Exit, Outcome, files};
use crate::analysis::{Match, Progress, matches, standings};
use crate::battle::{Armory, record};
use crate::character::Roster;
use crate::compile::Compiled;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::interpret::Preparation;
use crate::ir::Block;
use crate::lang::{phrase, say};
use crate::report::battle::{Detail, Story};
use crate::report::html::{CrossTable, MOST_IN_CROSS_TABLE, MOST_WITH_LOGS, Widget};
use crate::report::tournament::Tournament as Report;

/// The largest cross-table that fits a terminal or a forum post.
const MOST_IN_PRINTED_TABLE: usize = 32;

/// Play a round robin: 1 point a win, ½ a draw
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka tournament characters --logs logs --html results.html"
)]
pub(super) struct Tournament {
    /// Files and folders of sheets, one-line builds or CSV, or builds themselves
    #[arg(required = true)]
    roster: Vec<PathBuf>,
    /// Also list every match
    #[arg(long)]
    matches: bool,
    /// Write each match's log to a file in this folder
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Leave out the entries with errors, and list them
    #[arg(long)]
    skip_invalid: bool,
    #[command(flatten)]
    page: Page,
}

impl Tournament {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let (compiled, html, lang) = (console.rules_in_force()?, self.page.path()?, console.lang);
        let rules = compiled.duel()?;
        let roster = self.entrants(Roster::gather(&self.roster, rules), console)?;
        self.logs.as_deref().map(files::create_folder).transpose()?;
        let builds: Vec<_> = roster.characters.iter().map(|character| &character.build).collect();
        let standings = standings(rules, &builds, &|progress| console.progress(progress))?;
        let needs_matches =
            self.matches || self.logs.is_some() || builds.len() <= MOST_IN_CROSS_TABLE;
        let matches =
            if needs_matches { matches(rules, &builds, |played| played)? } else { Vec::new() };
        let report = Report { rules, roster: &roster, standings: &standings, matches: &matches };
        let scribe = Scribe {
            compiled: &compiled,
            armory: Armory::new(rules, Preparation::AsWritten),
            roster: &roster,
            console,
        };
        if let Some(folder) = &self.logs {
            scribe.write_logs(&matches, folder)?;
        }
        let too_large = say!(
            lang,
            "The roster is too large for a cross-table here, so it and the logs are left out. See --matches and --logs.",
            "参加者が多いため、ここには対戦表とログを載せていません。--matches や --logs を使ってください。"
        );
        // A page draws its own cross-table, which can be larger.
        let document = |is_page: bool| {
            let mut document = report.document(&compiled, lang);
            if builds.len() > if is_page { MOST_IN_CROSS_TABLE } else { MOST_IN_PRINTED_TABLE } {
                document.paragraph(&too_large);
            } else if !is_page {
                report.add_cross_table(&mut document);
            }
            if self.matches {
                report.add_matches(&mut document);
            }
            document
        };
        console.present(&compiled, || report.to_json(self.matches), || document(false))?;
        if let Some(path) = html {
            let logs = (builds.len() <= MOST_WITH_LOGS)
                .then(|| matches.par_iter().map(|played| scribe.log(played)).collect())
                .transpose()?;
            let widget = (builds.len() <= MOST_IN_CROSS_TABLE)
                .then(|| Widget::CrossTable(CrossTable::new(&report, logs, lang)));
            console.write_page(path, &document(true), widget.as_ref())?;
        }
        Ok(Exit::Done)
    }

    fn entrants(&self, mut roster: Roster, console: &Console) -> Result<Roster, Error> {
        roster.warn_of_namesakes();
        console.diagnose(&roster.warnings);
        let mut errors = roster.errors();
        // A path that is not there is a slip on the command line, not an entry to skip.
        let is_mistyped = errors.iter().any(|error| error.0.code == Code::Io);
        if self.skip_invalid && !is_mistyped {
            console.diagnose(&errors);
        } else if let Some(last) = errors.pop() {
            errors.push(if is_mistyped { last } else { last.help(phrase!("nothing was played; `--skip-invalid` plays without the entries that have errors", "試合は行っていません。--skip-invalid を付けると、エラーのあるエントリーを除いて実行します")) });
            return Err(Error(errors));
        }
        match roster.characters.len() {
            count @ 0..2 => Err(Diagnostic::new(
                Code::NoCharacter,
                phrase!(
                    "a tournament takes at least two entrants, and this roster has {count}",
                    "大会には二人以上必要ですが、参加者は{count}人です"
                ),
            )
            .into()),
            _ => Ok(roster),
        }
    }
}

struct Scribe<'a> {
    compiled: &'a Compiled,
    armory: Armory<'a>,
    roster: &'a Roster,
    console: &'a Console,
}

impl Scribe<'_> {
    fn log(&self, played: &Match) -> Result<String, Diagnostic> {
        let fighters = played.entrants.map(|entrant| &self.roster.characters[entrant]);
        let log = record(&self.armory, fighters.map(|fighter| &fighter.build), &Block::default())
            .map_err(|stopped| stopped.error)?;
        let story = Story::new(
            self.armory.rules,
            &log,
            fighters.map(|fighter| fighter.name.as_str()),
            self.console.lang,
        );
        Ok(story.document(self.compiled, fighters, Detail::Phases).to_text())
    }

    /// The entrants' numbers make each file's name unique; of their names, only letters and digits.
    fn write_logs(&self, matches: &[Match], folder: &Path) -> Result<(), Diagnostic> {
        let (digits, written) =
            (self.roster.characters.len().to_string().len(), AtomicUsize::new(0));
        matches.par_iter().try_for_each(|played| {
            let tame = |c: char| if c.is_alphanumeric() { c } else { '_' };
            let [a, b] = played.entrants.map(|entrant| {
                self.roster.characters[entrant].name.chars().take(24).map(tame).collect::<String>()
            });
            let [first, second] = played.entrants.map(|entrant| entrant + 1);
            let done = written.fetch_add(1, Ordering::Relaxed) as f64 / matches.len() as f64;
            self.console.progress(Progress { done, exploitability: None });
            files::replace(
                &folder.join(format!("{first:0digits$}-{second:0digits$}_{a}_vs_{b}.txt")),
                self.log(played)?.as_bytes(),
            )
        })
    }
}
