//! `setsugekka balance`.

use clap::Args;

use super::console::Console;
use super::exit::Finished;
use super::searching::{PageOption, Searching};
use crate::service;

/// Find the metagame: the mix of builds that nothing beats on average
///
/// メタゲームを調べます。平均して勝ち越せる相手のいない、ビルドの使い分けを求めます
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka balance --where \"mind <= 1\" --html balance.html")]
pub(super) struct Balance {
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    page: PageOption,
}

impl Balance {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let html = self.page.path()?;
        let report =
            self.searching.run(&compiled, console, |effort| service::balance(&compiled, effort))?;
        console.present(&report, html)
    }
}
