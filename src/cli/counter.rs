//! `setsugekka counter`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::entry_options::EntryOptions;
use super::exit::Finished;
use super::searching::Searching;
use crate::service;

/// Count the builds that beat a character, or find those that beat most of several
///
/// あるキャラクターに勝てるビルドを数えます。相手が複数なら、最も多く勝てるビルドを探します
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka counter 2/4/3:dagger,moon,dagger --where \"mind <= 3\""
)]
pub(super) struct Counter {
    /// Builds, sheets, FILE#NAME, or whole rosters
    ///
    /// ビルド、シート、ファイル#名前、または参加者一覧
    #[arg(required = true, value_name = "A")]
    opponents: Vec<PathBuf>,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    reading: EntryOptions,
}

impl Counter {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let roster = self.reading.roster(&compiled, &self.opponents, console)?;
        console.diagnose(&roster.warnings);
        let opponents = roster.whole()?;
        let report = self
            .searching
            .run(&compiled, console, |effort| service::counter(&compiled, opponents, effort))?;
        console.present(&report, None)
    }
}
