//! `setsugekka counter`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::entry_options::EntryOptions;
use super::exit::Finished;
use super::searching::Searching;
use crate::analysis::{Effort, Narrowing};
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
    /// Only the builds that really activate this in some battle, where --with asks that they hold it
    ///
    /// この術を実際に発動させるビルドだけを調べます（--with は、持っているだけでも数えます）
    #[arg(long, value_name = "NAME")]
    using: Vec<String>,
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
        let report = self.searching.run(&compiled, console, |effort| {
            let narrowing = &Narrowing { using: self.using.clone(), ..effort.narrowing.clone() };
            service::counter(&compiled, opponents, Effort { narrowing, ..effort })
        })?;
        console.present(&report, None)
    }
}
