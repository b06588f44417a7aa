//! `setsugekka appraise`.

use clap::Args;

use super::console::Console;
use super::exit::Finished;
use super::searching::{FairShares, PageOption, Searching};
use crate::service;

/// Say whether one technique is too strong, fair or too weak, and what would make it fair
///
/// ある術が強すぎるか、ちょうどよいか、弱すぎるかを判定し、直し方を提案します
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka appraise slash --where \"mind <= 1\"")]
pub(super) struct Appraise {
    /// A technique or a passive
    ///
    /// 術またはパッシブの名前
    name: String,
    #[command(flatten)]
    shares: FairShares,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    page: PageOption,
}

impl Appraise {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let html = self.page.path()?;
        let report = self.searching.run(&compiled, console, |effort| {
            service::appraise(&compiled, &self.name, self.shares.targets(), effort)
        })?;
        console.present(&report, html)
    }
}
