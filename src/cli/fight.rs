//! `setsugekka fight`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::entry_options::EntryOptions;
use super::exit::Finished;
use super::searching::PageOption;
use crate::report::battle::Detail;
use crate::service;

/// Play one battle out, phase by phase
///
/// 1回の対戦を、フェイズごとに表示します
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka fight 十六夜=2/4/3:短刀,月,短刀 1/3/5:slash,smash --why"
)]
pub(super) struct Fight {
    /// A build such as 2/4/3:dagger,moon, a sheet file, or FILE#NAME
    ///
    /// 「2/4/3:短刀,月」のようなビルド、シートのファイル、または ファイル#名前
    a: PathBuf,
    /// The other fighter, given the same way
    ///
    /// 対戦相手。書き方は同じです
    b: PathBuf,
    /// Give the reason for each technique that is passed over
    ///
    /// 使わなかった術について、その理由も表示します
    #[arg(long)]
    why: bool,
    /// Print a line an action
    ///
    /// 1回の行動を1行で表示します
    #[arg(long, conflicts_with = "why")]
    brief: bool,
    #[command(flatten)]
    page: PageOption,
    #[command(flatten)]
    reading: EntryOptions,
}

impl Fight {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let html = self.page.path()?;
        let entries = service::Entries { guidance: &self.reading.guidance(), files: &console.disk };
        let (fighters, warnings) = service::fighters(&compiled, [&self.a, &self.b], entries)?;
        console.diagnose(&warnings);
        let detail = match (self.brief, self.why) {
            (true, _) => Detail::Brief,
            (_, true) => Detail::Reasons,
            _ => Detail::Phases,
        };
        console.present(&service::fight(&compiled, fighters, detail)?, html)
    }
}
