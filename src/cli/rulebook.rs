//! `setsugekka rulebook`.

use clap::Args;

use super::console::Console;
use super::exit::Finished;
use super::searching::PageOption;
use crate::service;

/// Print the rules in force as tables, in words
///
/// 使用中のルールを、文章と表で表示します
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka rulebook --lang ja --set slash.rate=1.3 --format markdown"
)]
pub(super) struct Rulebook {
    #[command(flatten)]
    page: PageOption,
}

impl Rulebook {
    pub(super) fn run(&self, console: &Console) -> Finished {
        console.present(
            &service::rulebook(console.rules_in_force()?, &console.disk),
            self.page.path()?,
        )
    }
}
