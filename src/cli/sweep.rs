//! `setsugekka sweep`.

use clap::Args;

use super::console::Console;
use super::exit::Finished;
use super::searching::{PageOption, Searching};
use crate::analysis::Effort;
use crate::service;

/// Find the metagame at each value of a field or a param
///
/// 項目や param の値を少しずつ変えて、それぞれのメタゲームを調べます
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka sweep slash.rate=1..1.4:0.2 --where \"mind <= 1\"")]
pub(super) struct Sweep {
    /// What to vary; both ends are included
    ///
    /// 変える値と範囲（例：斬撃.rate=1..1.4:0.2）。両端を含みます
    #[arg(value_name = "PATH=FROM..TO:STEP")]
    range: String,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    page: PageOption,
}

impl Sweep {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let html = self.page.path()?;
        let sweep = |effort: Effort<'_>| service::sweep(&compiled, &self.range, effort);
        console.present(&self.searching.run(&compiled, console, sweep)?, html)
    }
}
