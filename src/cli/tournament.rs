//! `setsugekka tournament`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::exit::Finished;
use super::files;
use super::options::expanded;
use super::searching::PageOption;
use crate::diagnostic::Error;
use crate::report::Report;
use crate::report::tournament::TournamentReport;
use crate::service;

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
    page: PageOption,
}

impl Tournament {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let html = self.page.path()?;
        let mut roster = service::roster(&compiled, &expanded(&self.roster), &console.disk)?;
        roster.warn_of_namesakes();
        console.diagnose(&roster.warnings);
        service::admit(&roster, self.skip_invalid)?;
        console.diagnose(&roster.errors());
        self.logs.as_deref().map(files::create_folder).transpose()?;

        let mut report = service::tournament(&compiled, roster, self.matches, console)?;
        if let Some(folder) = &self.logs {
            write_logs(&report, folder, console)?;
        }
        report.logs = html.and_then(|_| service::pack_logs(&report, console.lang, console));
        console.present(&report, html)
    }
}

/// The entrants' numbers make each file's name unique; of their names, only letters and digits.
fn write_logs(report: &TournamentReport, folder: &Path, console: &Console) -> Result<(), Error> {
    let digits = report.results.entrants.len().to_string().len();
    let tame = |c: char| if c.is_alphanumeric() { c } else { '_' };
    let written = service::each_log(report, console, |played, fight| {
        let [a, b] = fight
            .fighters
            .each_ref()
            .map(|fighter| String::from_iter(fighter.name.chars().take(24).map(tame)));
        let [first, second] = played.entrants.map(|entrant| entrant + 1);
        let path = folder.join(format!("{first:0digits$}-{second:0digits$}_{a}_vs_{b}.txt"));
        Ok(files::replace(&path, &|out| fight.document(console.lang).write_text(out))?)
    });
    written.map(drop)
}
