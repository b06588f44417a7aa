//! `setsugekka review`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::entry_options::EntryOptions;
use super::exit::Finished;
use super::searching::{PageOption, Searching};
use crate::service;

/// Say how good a character is, why it loses, and what small change would help
///
/// キャラクターの強さと負ける理由を調べ、1〜2か所の変更を提案します
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka review characters/izayoi.txt --against characters --keep moon"
)]
pub(super) struct Review {
    /// A build such as 2/4/3:dagger,moon, a sheet file, or FILE#NAME
    ///
    /// 「2/4/3:短刀,月」のようなビルド、シートのファイル、または ファイル#名前
    build: PathBuf,
    /// Builds, sheets or rosters to meet [default: the metagame]
    ///
    /// 相手にするビルド、シート、参加者一覧 [省略時: メタゲーム]
    #[arg(long, value_name = "FILE", num_args = 1..)]
    against: Vec<PathBuf>,
    /// A technique that no change may drop; may be repeated
    ///
    /// 変更しても外さない術（複数可）
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    page: PageOption,
    #[command(flatten)]
    reading: EntryOptions,
}

impl Review {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let html = self.page.path()?;
        let entries = service::Entries { guidance: &self.reading.guidance(), files: &console.disk };
        let (character, warnings) = service::fighter(&compiled, &self.build, entries)?;
        console.diagnose(&warnings);
        let mut against = None;
        if !self.against.is_empty() {
            let roster = self.reading.roster(&compiled, &self.against, console)?;
            console.diagnose(&roster.warnings);
            against = Some(roster.whole()?);
        }
        let report = self.searching.run(&compiled, console, |effort| {
            service::review(&compiled, character, against, &self.keep, effort)
        })?;
        console.present(&report, html)
    }
}
